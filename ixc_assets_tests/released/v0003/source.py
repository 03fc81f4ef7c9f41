"""The IXC, its MariaDB and the config that the files beside this one were made from."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from ixc_assets_tests.released.v0002.source import CLOCK, PORT, STAMP

ZONE = ZoneInfo("America/Sao_Paulo")
DOCUMENT = "123"
FAILED_METRIC, UNREACHED_METRIC = "kpi_recebimentos", "kpi_ordens_servico"
DAYS_WITH_SNAPSHOTS = (4, 3, 1, 0)
"""Counted back from the day of the last sync."""

CONFIG = f"""\
x-shared: &shared
  postgres_dsn: ${{WAREHOUSE_DSN}}
  union_schema: todos
  hash_key: a key that is long enough
  webhook_url: http://127.0.0.1:18474/hook
  metrics: true

x-api: &api
  base_url: http://127.0.0.1:{PORT}
  token: ${{IXC_TOKEN}}
  max_concurrency: 1
  backoff_factor: 0

minha-empresa:
  <<: *shared
  schema_name: ixc
  api: *api
  endpoints:
    - name: contratos
    - name: planos
    - name: planos_produtos
    - name: contratos_descontos
    - name: contratos_acrescimos
    - name: titulos
      history: {{columns: [status, filial_id]}}
    - name: recebimentos
    - name: ordens_servico
    - name: funcionarios
      fields: [funcionario]
    - name: vendas
      max_deletes: 2
    - name: cidades

sul:
  <<: *shared
  api: *api
  endpoints:
    - name: titulos
      where: ["documento = {DOCUMENT}"]

oeste:
  <<: *shared
  mariadb:
    dsn: ${{IXC_DSN}}
  endpoints:
    - name: titulos
      strategy: append
      hash: [obs]

norte:
  <<: *shared
  metrics: false
  api:
    <<: *api
    allowed_hours: "@HOURS@"
  endpoints:
    - name: clientes
      page_size: 5
"""

# Its keys are in four blocks of checksums.
MARIADB = (
    f"""CREATE TABLE fn_areceber (
        id int PRIMARY KEY, status char(1), valor_aberto decimal(15,2), data_vencimento date,
        liberado char(1), estornado char(1), titulo_renegociado char(1), id_contrato int, obs text,
        {STAMP} timestamp NULL)""",
    """INSERT INTO fn_areceber
       SELECT seq * 50, if(seq > 15, 'A', 'R'), 10 * seq, '2026-01-10', 'S', 'N', 'N', seq,
              concat('Parcela nº ', seq), '2026-01-01' + INTERVAL seq DAY FROM seq_1_to_20""",
)


def write_config(folder, opens=-8, closes=0.1):
    """The allowed hours of `norte` are counted from now."""
    start, end = (datetime.now(ZONE) + timedelta(hours=each) for each in (opens, closes))
    (folder / "clients.yml").write_text(CONFIG.replace("@HOURS@", f"{start:%H:%M}-{end:%H:%M}"))


def _day(key):
    return str(datetime(2026, 1, 1) + timedelta(days=key))


def city(key):
    return {"id": str(key), "nome": f"São João {key}"}


def fill(ixc):
    ixc.clock = CLOCK

    def add(endpoint, count, values):
        rows = ({"id": key, **values(key), STAMP: _day(key)} for key in range(1, count + 1))
        ixc.add_table(endpoint, ({name: str(v) for name, v in row.items()} for row in rows))

    add("cliente", 20, lambda key: {"razao": f"Cliente {key}"})
    add("cliente_contrato", 6, _contract)
    add("vd_contratos", 2, lambda key: {"nome": f"Fibra {300 * key}"})
    add("vd_contratos_produtos", 2, _product)
    add("cliente_contrato_descontos", 1, _adjustment)
    add("cliente_contrato_acrescimos", 1, _adjustment)
    add("fn_areceber", 8, _invoice)
    add("fn_areceber_baixas", 4, _receipt)
    add("su_oss_chamado", 4, _order)
    add("funcionarios", 2, lambda key: {"funcionario": ("Ana Lima", "Bruno Reis")[key - 1]})
    add("vd_saida", 8, lambda key: {"status": "F"})
    ixc.add_table("cidade", map(city, range(1, 6)))


def _contract(key):
    """The last one has no plan, and so no price."""
    dates = ("data_acesso_desativado", "data_cancelamento", "data_negativacao")
    return dict.fromkeys(dates, "0000-00-00") | {
        "status": "A",
        "status_internet": "CA" if key == 2 else "A",
        "id_vd_contrato": 0 if key == 6 else 1 + key % 2,
        "data_ativacao": "2026-01-10",
        "motivo_cancelamento": 0,
    }


def _product(key):
    return {"id_vd_contrato": key, "id_contrato": 0, "valor_unit": f"{50 * key}.00", "qtde": 1}


def _adjustment(key):
    amount = {"valor": "5.00", "percentual": "0.00", "data_validade": "0000-00-00"}
    return {"id_contrato": key, "id_vd_contrato_produtos": 2, **amount}


def _invoice(key):
    return {
        "status": "A",
        "valor_aberto": "100.00",
        "data_vencimento": "2026-01-10",
        "liberado": "S",
        "estornado": "N",
        "titulo_renegociado": "N",
        "id_contrato": key,
        "filial_id": 1 + key % 2,
        "documento": DOCUMENT if key > 5 else key,
    }


def _receipt(key):
    amounts = {"credito": "100.00", "valor_liquido_recebido": "98.50"}
    return {"data": _day(key)[:10], "tipo_lanc": "R", "tipo_recebimento": "P", **amounts}


def _order(key):
    times = {"data_abertura": _day(key), "data_fechamento": _day(key + 1)}
    return {"status": "F", "id_assunto": 1, "id_tecnico": 1 + key % 2, **times}


def work_a_day(ixc, day):
    """An invoice is paid on each day, and the contract without a price gets one on the second."""
    ixc.clock += timedelta(days=1)
    now = {STAMP: ixc.now_as_text()}
    ixc.tables["fn_areceber"].update(day, status="R", **now)
    if day == 2:
        ixc.tables["cliente_contrato"].update(6, id_vd_contrato="1", **now)
    if day == 3:
        ixc.tables["vd_saida"].delete(1, 2, 3, 4)
    ixc.clock += timedelta(hours=6)


def lose_a_city(ixc):
    """After the last sync, so that only a check has seen it."""
    ixc.tables["cidade"].delete(2)


def change(ixc):
    for day in range(1, len(DAYS_WITH_SNAPSHOTS)):
        work_a_day(ixc, day)
    lose_a_city(ixc)
