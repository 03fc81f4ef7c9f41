"""What a table's own definition cannot say of it.

It is the comment on the table's marker constraint, so it follows the table through a rename, a
dump and a restore, whatever becomes of `etl`.
"""

import hashlib
from dataclasses import dataclass, field

import msgspec
from psycopg2 import sql

from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.db.tables import Table


@dataclass(frozen=True)
class Layout:
    """Lists hold column names as in the table, unless they say otherwise."""

    key: str | None = None
    names: dict[str, str] = field(default_factory=dict)
    """Column names, by IXC's spelling."""
    stored: list[str] = field(default_factory=list)
    hashed: list[str] = field(default_factory=list)
    hash_key: str | None = None
    """The key's fingerprint."""
    schema: str = ""
    """The pydantic schema's fingerprint."""
    validated: list[str] = field(default_factory=list)
    settled: list[str] = field(default_factory=list)
    """Columns that a full load wrote for every row, under the rules still in force."""
    tracked: list[str] = field(default_factory=list)
    listed: list[str] = field(default_factory=list)
    """Every column that IXC ever listed, stored or not, in its spelling."""
    unlisted: list[str] = field(default_factory=list)
    """Stored columns that IXC has stopped listing, in its spelling."""
    where: list[str] = field(default_factory=list)
    """The filter that the rows were last made to agree with."""
    etl_schema: str | None = None
    schema_name: str | None = None
    """These two are the signature of the installation that last wrote the table, and where."""


def marker(client: str, stream: str) -> str:
    """The name of a constraint that marks a table as this stream's."""
    return f"ixc_assets_{hashlib.sha256(f'{client}/{stream}'.encode()).hexdigest()[:16]}"


def parse_layout(comment: str | None) -> Layout | None:
    try:
        return msgspec.json.decode(comment or "", type=Layout)
    except msgspec.DecodeError:
        return None


def write_layout(db: Database, table: Table, marker: str, layout: Layout) -> None:
    db.run(
        "COMMENT ON CONSTRAINT {marker} ON {table} IS {layout}",
        marker=sql.Identifier(marker),
        table=table,
        layout=msgspec.json.encode(layout).decode(),
    )
