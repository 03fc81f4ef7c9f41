"""The IXC, the webhook and the config that warehouse.sql and dagster.json were made from."""

import json
import threading
from contextlib import contextmanager
from datetime import datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

# Checkpoints and unfinished loads remember IXC's address, and incidents the webhook's.
PORT, WEBHOOK_PORT = 18473, 18474
CLOCK = datetime(2026, 3, 10, 12)
STAMP = "ultima_atualizacao"
WATCH = "ixc_watch"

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
x-shared: &shared
  postgres_dsn: ${WAREHOUSE_DSN}
  union_schema: todos
  hash_key: a key that is long enough
  api:
    base_url: http://127.0.0.1:18473
    token: ${IXC_TOKEN}
    max_concurrency: 1
    backoff_factor: 0

minha-empresa:
  <<: *shared
  schema_name: ixc
  webhook_url: http://127.0.0.1:18474/hook
  endpoints:
    - name: clientes
      stream: streams_of_v0002:Clientes
      hash: [cnpj_cpf]
      exclude: [nome_mae]
      history: true
    - name: contratos
      history: {columns: [status]}
      where: ["status in A, I"]
    - name: titulos
      indexes: [obs]
    - name: ordens_servico
      keep_deleted: true
    - name: vendas
      max_deletes: 6
    - name: conexoes
    - name: cidades
    - name: movimentos_financeiros
      page_size: 5

sul:
  <<: *shared
  endpoints: [titulos]
"""
REFUSED_SALES = range(1, 9)


def write_config(folder):
    (folder / "streams_of_v0002.py").write_text(SCHEMA)
    (folder / "clients.yml").write_text(CONFIG)


def _day(key):
    return str(datetime(2026, 1, 1) + timedelta(days=key))


def sale(key):
    return {"id": str(key), "status": "F", STAMP: _day(key)}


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
        "cliente_contrato": lambda key: {
            "status": "AD"[key > 17],
            "id_cliente": str(key),
            STAMP: _day(key),
        },
        "fn_areceber": lambda key: {
            "status": "RA"[key > 15],
            "valor": "1,50" if key == 2 else "99.90",
            "obs": f"Parcela {key}",
            STAMP: _day(key),
        },
        "su_oss_chamado": lambda key: {"status": "F", "mensagem": f"Olá {key}", STAMP: _day(key)},
        "vd_saida": sale,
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
    ixc.tables["su_oss_chamado"].delete(1, 2, 3)
    ixc.tables["vd_saida"].delete(*REFUSED_SALES)
    ixc.clock += timedelta(hours=6)


@contextmanager
def webhook():
    """Gives the list of what was posted to it."""
    posts = []

    class Receiver(BaseHTTPRequestHandler):
        def do_POST(self):
            posts.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(204)
            self.end_headers()

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", WEBHOOK_PORT), Receiver) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield posts
        finally:
            server.shutdown()
