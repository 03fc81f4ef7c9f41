"""Fills MariaDB with invented rows. The server copies them, which is quicker than sending them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from ixc_assets.catalog import entry_for
from ixc_assets.simulator import invoices
from ixc_assets_tests.mariadb_server import MariaDb


@dataclass(frozen=True)
class Table:
    name: str
    stream: str
    settings: dict[str, str] = field(default_factory=dict)


INVOICES = Table("fn_areceber", "titulos")
NARROW = Table(
    "movimentos",
    "movimentos",
    {"table": "movimentos", "strategy": "delta", "replication_key": "ultima_atualizacao"},
)

_ORIGINAL_ROWS = 50_000
_STAMP = "timestamp NOT NULL DEFAULT CURRENT_TIMESTAMP ON UPDATE CURRENT_TIMESTAMP"
BY_KIND = {"bigint": "int", "numeric": "decimal(15,2)", "date": "date", "timestamp": "datetime"}
_YES_OR_NO = """estornado liberado libera_periodo impresso arquivo_remessa_baixado titulo_protestado
    parcela_proporcional titulo_importado aguardando_confirmacao_pagamento parcelado_cartao
    recebido_via_pix"""
_ENTRY = entry_for(INVOICES.name)
_TYPES = {
    **{
        name: BY_KIND.get(kind, "varchar(100)")
        for kind, names in _ENTRY.columns.items()
        for name in names
    },
    **dict.fromkeys(_YES_OR_NO.split(), "enum('S', 'N')"),
    **{name: f"enum{tuple(codes)}" for name, codes in _ENTRY.codes.items()},
    "id": "int NOT NULL PRIMARY KEY",
    "obs": "text",
    "gateway_link": "varchar(255)",
    "ultima_atualizacao": _STAMP,
}
_INDEXED = """id_cliente status liberado data_vencimento pagamento_data data_cancelamento
    ultima_atualizacao"""


def fill_invoices(server: MariaDb, database: str, rows: int) -> None:
    """The simulator's invoices, with null for each zero date, which some loaders cannot read."""
    originals = min(rows, _ORIGINAL_ROWS)
    names = list(next(invoices(1)))
    table = INVOICES.name
    for statement in (
        f"CREATE OR REPLACE TABLE originals ({', '.join(f'{n} {_TYPES[n]}' for n in names)})",
        load_originals(server, names, invoices(originals)),
        f"CREATE OR REPLACE TABLE {table} LIKE originals",
        *(_copy(names, after, rows) for after in range(0, rows, originals)),
        "DROP TABLE originals",
        f"ALTER TABLE {table} {', '.join(f'ADD INDEX ({name})' for name in _INDEXED.split())}",
        f"ANALYZE TABLE {table}",
    ):
        server.sql(statement, database=database)


def fill_narrow(server: MariaDb, database: str, rows: int) -> None:
    table = NARROW.name
    for statement in (
        f"""CREATE OR REPLACE TABLE {table} (
                id int NOT NULL PRIMARY KEY, id_conta int, valor decimal(15,2),
                documento varchar(20), ultima_atualizacao {_STAMP})""",
        f"""INSERT INTO {table}
            SELECT seq, CRC32(seq) % 500, CRC32(seq) % 100000 / 100, HEX(CRC32(seq)),
                   NOW() - INTERVAL 3 DAY - INTERVAL ({rows} - seq) * 10 SECOND
            FROM seq_1_to_{rows}""",
        f"ALTER TABLE {table} ADD INDEX (ultima_atualizacao)",
        f"ANALYZE TABLE {table}",
    ):
        server.sql(statement, database=database)


def load_originals(server: MariaDb, names: list[str], rows: Iterable[Mapping[str, str]]) -> str:
    """Writes the rows to a file, and returns the statement that loads it into `originals`."""
    file = server.folder / "originals.tsv"
    with file.open("w", encoding="utf-8") as lines:
        lines.writelines("\t".join(_cell(row[name]) for name in names) + "\n" for row in rows)
    into = f"INTO TABLE originals CHARACTER SET utf8mb4 ({', '.join(names)})"
    return f"LOAD DATA LOCAL INFILE '{file}' {into}"


def _copy(names: list[str], after: int, rows: int) -> str:
    """Each copy has its own keys and its own customers."""
    shifts = {"id": after, "boleto": after, "id_cliente": after // 40, "id_contrato": after // 40}
    values = ", ".join(f"{name} + {shifts[name]}" if name in shifts else name for name in names)
    return f"INSERT INTO {INVOICES.name} SELECT {values} FROM originals WHERE id <= {rows - after}"


def _cell(value: str) -> str:
    if not value or value.startswith("0000-00-00"):
        return r"\N"
    return value.replace("\\", r"\\").replace("\t", r"\t").replace("\n", r"\n")
