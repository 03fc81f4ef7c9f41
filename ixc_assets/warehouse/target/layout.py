"""Metadata about a table that its PostgreSQL definition does not show, such as hashed columns.

It is stored as JSON in the comment on the table's marker constraint. So it stays with the table
through a rename, a dump and a restore, even if `etl` is lost. Every role can read a comment, so a
layout must not hold a value of a row or of a condition, or a digest of one.
"""

import hashlib
from dataclasses import dataclass, field

import msgspec
from psycopg2 import sql

from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.db.tables import Table

METRIC = "metric"
"""The `source` of a table that is calculated from the streams."""


@dataclass(frozen=True)
class Origin:
    """What a metric's table has from one stream, apart from figures."""

    copies: dict[str, list[str]]
    """Each column of the stream, with the table's columns that show its value."""
    names: list[str]
    """Those of them that hold the stream's names, and not ids or codes."""
    has_rows: bool = False
    """Whether its rows are the stream's, one by one, and can be made again from them."""


@dataclass(frozen=True)
class Layout:
    """The field names are stored as JSON keys. Lists use the table's column names, unless noted."""

    key: str | None = None
    names: dict[str, str] = field(default_factory=dict)
    """Column names, by IXC's spelling."""
    stored: list[str] = field(default_factory=list)
    default_types: dict[str, str] = field(default_factory=dict)
    """The type that each column has if no setting gives one."""
    hashed: list[str] = field(default_factory=list)
    hash_key: str | None = None
    """The fingerprint of the hash key."""
    schema: str = ""
    """The pydantic schema's fingerprint."""
    validated: list[str] = field(default_factory=list)
    settled: list[str] = field(default_factory=list)
    """Columns that a full load wrote for every row, with the settings that still apply."""
    tracked: list[str] = field(default_factory=list)
    listed: list[str] = field(default_factory=list)
    """Every column that IXC ever listed, stored or not, in its spelling."""
    unlisted: list[str] = field(default_factory=list)
    """Stored columns that IXC has stopped listing, in its spelling."""
    withheld: list[str] = field(default_factory=list)
    """New columns of another source that wait for the user to accept them, in IXC's spelling."""
    source: str = "api"
    etl_schema: str | None = None
    schema_name: str | None = None
    """With `etl_schema`, it records which installation last wrote the table, and in which schema."""
    made_from: dict[str, Origin] = field(default_factory=dict)
    """Only for a metric: each stream that any of its rows came from."""
    is_snapshot: bool = False
    """Whether it has rows that cannot be calculated again."""


def marker(client: str, stream: str) -> str:
    """The name of a constraint that marks a table as this stream's."""
    return f"ixc_assets_{hashlib.sha256(f'{client}/{stream}'.encode()).hexdigest()[:16]}"


def parse_layout(comment: str | None) -> Layout | None:
    try:
        return msgspec.json.decode(comment or "", type=Layout)
    except msgspec.DecodeError:
        return None


def read_layout(db: Database, table: Table, marker: str) -> Layout | None:
    """None if the table does not have this marker."""
    return parse_layout(_comment(db, table, marker))


def write_layout(db: Database, table: Table, marker: str, layout: Layout) -> None:
    """It compares the text, so that nothing else stays in a comment that came back with a restore."""
    if (comment := msgspec.json.encode(layout).decode()) != _comment(db, table, marker):
        db.run(
            "COMMENT ON CONSTRAINT {marker} ON {table} IS {comment}",
            marker=sql.Identifier(marker),
            table=table,
            comment=comment,
        )


def _comment(db: Database, table: Table, marker: str) -> str | None:
    query = """SELECT obj_description(oid, 'pg_constraint') FROM pg_constraint
               WHERE conrelid = {table.oid} AND conname = {marker}"""
    comment: str | None = db.value(query, table=table, marker=marker)
    return comment
