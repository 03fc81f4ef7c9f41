"""A large ISP in MariaDB: the simulator invents a small one, and the server repeats its subscribers."""

from datetime import datetime

from benchmarks.mariadb.source import Source
from benchmarks.mariadb.tables import BY_KIND, load_originals
from ixc_assets import catalog
from ixc_assets.catalog.metrics import METRICS
from ixc_assets.simulator import Provider, Simulator

INVOICES_A_CONTRACT = 15
STREAMS = sorted({each.name for metric in METRICS.values() for each in metric.inputs} - {*METRICS})

_ORIGINAL_CONTRACTS = 2_000
_YEARS = 6
_INVOICES_KEPT = 22
"""Young contracts have fewer, so this gives a little more than INVOICES_A_CONTRACT."""
_OWNED_BY = {
    "clientes": "id",
    "contratos": "id",
    "titulos": "id",
    "recebimentos": "id",
    "ordens_servico": "id",
    "planos_produtos": "id_contrato",
    "contratos_servicos": "id",
    "contratos_descontos": "id",
    "contratos_acrescimos": "id",
}
"""A row is repeated if this column is not zero. The plans' products and the lookups are shared."""
_REFERS_TO = {
    "id_cliente": "clientes",
    "id_contrato": "contratos",
    "id_contrato_kit": "contratos",
    "id_receber": "titulos",
}
_STAMP = "ultima_atualizacao"

Rows = list[dict[str, str]]


def fill(source: Source, contracts: int, now: datetime) -> None:
    copies = -(-contracts // _ORIGINAL_CONTRACTS)
    originals = _invent(contracts // copies, now)
    spans = {name: int(rows[-1]["id"]) - int(rows[0]["id"]) + 1 for name, rows in originals.items()}
    for stream, rows in originals.items():
        entry, names = catalog.entries()[stream], list(rows[0])
        table, types = entry.filter_prefix, _types(entry, names)
        columns = ", ".join(f"`{name}` {kind}" for name, kind in types.items())
        source.sql(f"CREATE OR REPLACE TABLE originals ({columns})")
        source.sql(load_originals(source.server, names, rows))
        source.sql(f"CREATE OR REPLACE TABLE {table} LIKE originals")
        for copy in range(copies if stream in _OWNED_BY else 1):
            shifts = {name: copy * spans[to] for name, to in (_REFERS_TO | {"id": stream}).items()}
            values = (f"IF({n}, {n} + {shifts[n]}, {n})" if n in shifts else n for n in names)
            source.sql(
                f"""INSERT INTO {table} ({", ".join(names)}) SELECT {", ".join(values)}
                    FROM originals WHERE {_OWNED_BY[stream] if copy else "true"}"""
            )
        if _STAMP in types:
            source.sql(f"ALTER TABLE {table} ADD INDEX ({_STAMP})")
        source.sql(f"ANALYZE TABLE {table}")
    source.sql("DROP TABLE originals")


def change(source: Source, contracts: int, now: datetime) -> None:
    """A day's work. About one contract in forty pays an invoice, and as many get a new one."""
    day, stamp, many = f"DATE '{now.date()}'", f"{_STAMP} = '{now}'", contracts // 40 + 1
    few = contracts // 1_000 + 1
    [(invoice,)] = source.sql("SELECT max(id) FROM fn_areceber")
    [(receipt,)] = source.sql("SELECT max(id) FROM fn_movim_finan")
    paid = f"FROM fn_areceber WHERE {stamp} AND status = 'R'"
    for statement in (
        f"""UPDATE fn_areceber SET status = 'R', valor_recebido = valor, valor_aberto = 0,
                pagamento_data = {day}, {stamp}
            WHERE status = 'A' AND liberado = 'S' ORDER BY CRC32(id) LIMIT {many}""",
        f"""INSERT INTO fn_movim_finan (id, id_receber, filial_id, data, credito,
                valor_liquido_recebido, tipo_lanc, tipo_recebimento, {_STAMP})
            SELECT {receipt} + ROW_NUMBER() OVER (), id, filial_id, {day}, valor, valor, 'R', 'P',
                   {_STAMP} {paid}""",
        f"""INSERT INTO fn_areceber (id, id_cliente, id_contrato, filial_id, status, liberado,
                data_vencimento, valor, valor_aberto, {_STAMP})
            SELECT {invoice} + ROW_NUMBER() OVER (), id_cliente, id_contrato, filial_id, 'A', 'S',
                   {day} + INTERVAL 20 DAY, valor, valor, {_STAMP} {paid}""",
        f"""UPDATE cliente_contrato SET status = 'I', status_internet = 'D', motivo_cancelamento = 1,
                data_cancelamento = {day}, data_acesso_desativado = {day}, {stamp}
            WHERE status = 'A' ORDER BY CRC32(id) LIMIT {few}""",
        f"""UPDATE cliente_contrato SET id_vd_contrato = 3, {stamp}
            WHERE status = 'A' AND id_vd_contrato <> 3 ORDER BY CRC32(id) LIMIT {few}""",
        f"""UPDATE su_oss_chamado SET status = 'F', data_fechamento = '{now}', {stamp}
            WHERE status <> 'F' ORDER BY CRC32(id) LIMIT {3 * few}""",
    ):
        source.sql(statement)


def _invent(contracts: int, now: datetime) -> dict[str, Rows]:
    simulator = Simulator()
    simulator.clock = now
    Provider(simulator, contracts, invoices_kept=_INVOICES_KEPT, years=_YEARS)
    rows = {
        stream: [
            {name.lower(): value or "" for name, value in row.items()}
            for row in simulator.tables[catalog.entries()[stream].api_endpoint].rows()
        ]
        for stream in STREAMS
    }
    # The surplus is spread over the years, and spares the months that MRR is checked against.
    year = str(now.replace(year=now.year - 1, day=1).date())
    old = [row["id"] for row in rows["titulos"] if row["data_vencimento"] < year]
    surplus = len(rows["titulos"]) - INVOICES_A_CONTRACT * contracts
    dropped = {old[number * len(old) // surplus] for number in range(surplus)}
    for stream, column in (("titulos", "id"), ("recebimentos", "id_receber")):
        rows[stream] = [row for row in rows[stream] if row[column] not in dropped]
    return rows


def _types(entry: catalog.Entry, names: list[str]) -> dict[str, str]:
    """Every column that the catalog knows. Those that the simulator does not fill are null."""
    kinds = dict.fromkeys(names, "text") | entry.column_types
    types = {name: BY_KIND.get(kind, "varchar(100)") for name, kind in kinds.items()}
    types |= dict.fromkeys(entry.yes_or_no, "enum('S', 'N')")
    types |= {_STAMP: "timestamp NULL"} if _STAMP in types else {}
    return types | {"id": "int NOT NULL PRIMARY KEY"}
