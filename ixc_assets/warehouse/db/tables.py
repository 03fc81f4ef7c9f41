"""The tables of a run. In a SQL template, `{table}` is the table's name and `{table.key}` is its key."""

from collections.abc import Iterable
from dataclasses import dataclass

from psycopg2 import sql

from ixc_assets.records.columns import Column
from ixc_assets.warehouse.db.connection import Database

IS_MARKER = "conname ~ '^ixc_assets_[0-9a-f]+$'"
"""A SQL test of whether a row of `pg_constraint` marks a table as ours."""


@dataclass(frozen=True)
class Table:
    schema: str
    name: str
    key_name: str = "key"

    def __str__(self) -> str:
        return f"{self.schema}.{self.name}"

    @property
    def as_sql(self) -> sql.Identifier:
        return sql.Identifier(self.schema, self.name)

    @property
    def key(self) -> sql.Identifier:
        return sql.Identifier(self.key_name)

    @property
    def oid(self) -> sql.Composed:
        """Null if there is no such table."""
        parts = sql.Literal(self.schema), sql.Literal(self.name)
        return sql.SQL("to_regclass(format('%I.%I', {}, {}))").format(*parts)


@dataclass(frozen=True)
class StreamTables:
    stream: str
    main: Table
    history: Table
    reused: Table
    marker: str
    exists: bool
    has_archive: bool
    """Whether `main` has the column that marks the rows kept by `keep_deleted`."""

    @property
    def live(self) -> sql.Composable:
        """The rows of `main` that IXC still lists, for a FROM clause."""
        if not self.has_archive:
            return self.main.as_sql
        return sql.SQL("(SELECT * FROM {} WHERE _deleted_at IS NULL)").format(self.main.as_sql)


def column_types(db: Database, table: Table) -> dict[str, str]:
    """A table's columns, in order. Empty if there is no such table."""
    return dict(
        db.rows(
            """SELECT attname, replace(format_type(atttypid, atttypmod), ' without time zone', '')
               FROM pg_attribute WHERE attrelid = {table.oid} AND attnum > 0 AND NOT attisdropped
               ORDER BY attnum""",
            table=table,
        )
    )


def definitions(columns: Iterable[Column], each: str = "{} {}") -> sql.Composed:
    return sql.SQL(", ").join(
        sql.SQL(each).format(sql.Identifier(column.name), sql.SQL(column.type))
        for column in columns
    )


def add_columns(db: Database, table: Table, columns: list[Column]) -> None:
    if columns:
        db.run("ALTER TABLE {table} {added}", table=table, added=definitions(columns, "ADD {} {}"))


def count_rows(db: Database, rows: Table | sql.Composable) -> int:
    return int(db.value("SELECT count(*) FROM {rows} t", rows=rows))


def has_marker(db: Database, table: Table, marker: str) -> bool:
    query = "SELECT true FROM pg_constraint WHERE conrelid = {table.oid} AND conname = {marker}"
    return bool(db.value(query, table=table, marker=marker))
