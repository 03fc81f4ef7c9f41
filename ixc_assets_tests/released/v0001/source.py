"""The IXC and the config that warehouse.sql was made from."""

from datetime import datetime, timedelta

# A checkpoint and an unfinished load both remember the address, so it is fixed.
PORT = 18471
CLOCK = datetime(2026, 3, 10, 12)
STAMP = "ultima_atualizacao"

SCHEMA = """\
from pydantic import BaseModel

from ixc_assets import Stream


class Cliente(BaseModel):
    id: int
    email: str


class Clientes(Stream):
    schema = Cliente
"""

CONFIG = """\
minha-empresa:
  postgres_dsn: ${WAREHOUSE_DSN}
  schema_name: ixc
  hash_key: a key that is long enough
  api:
    base_url: http://127.0.0.1:18471
    token: ${IXC_TOKEN}
    max_concurrency: 1
    backoff_factor: 0
  endpoints:
    - name: clientes
      stream: released_streams:Clientes
      hash: [cnpj_cpf]
      exclude: [nome_mae]
      history: true
    - name: contratos
      history: {columns: [status]}
    - name: titulos
    - name: vendas
    - name: conexoes
    - name: ordens_servico_mensagens
    - name: cidades
    - name: movimentos_financeiros
      page_size: 5
"""


def write_config(folder):
    (folder / "released_streams.py").write_text(SCHEMA)
    (folder / "clients.yml").write_text(CONFIG)


def _day(key):
    return str(datetime(2026, 1, 1) + timedelta(days=key))


def fill(ixc):
    ixc.clock = CLOCK
    tables = {
        "cliente": lambda key: {
            "razao": f"Cliente {key}",
            "email": "" if key in (3, 4) else f"c{key}@example.com",
            "cnpj_cpf": f"{key:03}.456.789-00",
            "nome_mae": "Maria",
            STAMP: _day(key),
        },
        "cliente_contrato": lambda key: {"status": "A", "id_cliente": str(key), STAMP: _day(key)},
        "fn_areceber": lambda key: {
            "status": "RA"[key > 15],
            "valor": "1,50" if key == 2 else "99.90",
            STAMP: _day(key),
        },
        "vd_saida": lambda key: {"status": "F", STAMP: _day(key)},
        "su_oss_chamado_mensagem": lambda key: {"mensagem": f"Olá {key}"},
        "cidade": lambda key: {"nome": f"São João {key}"},
        "fn_movim_finan": lambda key: {"credito": f"{key}.00", STAMP: _day(key)},
    }
    for endpoint, values in tables.items():
        ixc.add_table(endpoint, ({"id": str(key), **values(key)} for key in range(1, 21)))
    ixc.add_table(
        "radacct",
        ({"radacctid": str(k), "acctstoptime": _day(k) if k < 18 else ""} for k in range(1, 21)),
    )


def change(ixc):
    ixc.clock += timedelta(days=1)
    now = {STAMP: ixc.clock.isoformat(" ", "seconds")}
    ixc.tables["cliente"].update(1, razao="Cliente Um", **now)
    ixc.tables["cliente"].update(3, email="c3@example.com", **now)
    ixc.tables["cliente"].delete(5)
    ixc.tables["cliente_contrato"].update(2, status="I", **now)
    ixc.clock += timedelta(hours=6)
