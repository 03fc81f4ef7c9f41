"""A stream's table as a run finds it: whether it is ours, and how it was last written."""

import hashlib
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from functools import cached_property

from psycopg2 import sql

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.errors import WarehouseError
from ixc_assets.records.columns import Column, Columns
from ixc_assets.warehouse.database import Database
from ixc_assets.warehouse.etl_schema import etl_version


@dataclass(frozen=True)
class Layout:
    """What the table's own definition cannot say. Lists hold column names as in the table."""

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
    history_is_current: bool = False


class Target:
    """Templates on its `db` may also use `{stream}`, `{table}`, `{history}` and `{key}`."""

    def __init__(self, db: Database, client: ClientConfig, stream: StreamConfig) -> None:
        self.client = client
        self.stream = stream
        self.db = db.bound(stream=stream.name, schema_name=client.schema_name)
        self.exists = self._owns(stream.name, wanted=True)
        self.has_history = self._owns(stream.history_table, wanted=bool(stream.history))
        self.layout = self._read_layout() if self.exists or self.has_history else Layout()
        self.key = Columns(stream, self.layout.names).key.name
        self.db = self.db.bound(
            table=self.qualified(stream.name),
            history=self.qualified(stream.history_table),
            key=sql.Identifier(self.key),
        )

    def __str__(self) -> str:
        return f"{self.client.schema_name}.{self.stream.name}"

    @property
    def marker(self) -> str:
        """The name of a constraint that marks the table as this stream's, and survives a dump."""
        owner = f"{self.client.name}/{self.stream.name}"
        return f"ixc_assets_{hashlib.sha256(owner.encode()).hexdigest()[:16]}"

    def qualified(self, table: str) -> sql.Identifier:
        return sql.Identifier(self.client.schema_name, table)

    @cached_property
    def rows(self) -> int:
        """The row count before the run writes."""
        return int(self.db.value("SELECT count(*) FROM {table}")) if self.exists else 0

    def rescued_values(self) -> dict[str, int]:
        """How many values did not fit, by column."""
        query = """SELECT k.name, count(*) FROM {table} t, jsonb_object_keys(t._rescued) k(name)
                   WHERE t._rescued IS NOT NULL GROUP BY 1 ORDER BY 2 DESC, 1"""
        return dict(self.db.rows(query))

    def write_layout(self, layout: Layout) -> None:
        if layout != self.layout:
            self.db.run(
                """INSERT INTO {etl}.table_layouts VALUES ({schema_name}, {stream}, {layout})
                   ON CONFLICT (schema_name, table_name) DO UPDATE SET layout = excluded.layout""",
                layout=asdict(layout),
            )

    def _read_layout(self) -> Layout:
        if not etl_version(self.db, self.client):
            return Layout()
        stored = self.db.value(
            """SELECT layout FROM {etl}.table_layouts
               WHERE schema_name = {schema_name} AND table_name = {stream}"""
        )
        return Layout(**stored or {})

    def _owns(self, table: str, *, wanted: bool) -> bool:
        marked = self.db.value(
            """SELECT EXISTS (SELECT FROM pg_constraint WHERE conrelid = c.oid AND conname = {mark})
               FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
               WHERE nspname = {schema_name} AND relname = {name}""",
            name=table,
            mark=self.marker,
        )
        if wanted and marked is False:
            raise WarehouseError(
                f"{self.client.schema_name}.{table} exists, and this stream did not create it. "
                "Choose another `name` or `schema_name`, or rename that table."
            )
        return bool(marked)


def column_types(db: Database, table: sql.Identifier) -> dict[str, str]:
    """A table's columns, in order."""
    return dict(
        db.rows(
            """SELECT attname, replace(format_type(atttypid, atttypmod), ' without time zone', '')
               FROM pg_attribute WHERE attrelid = {name} AND attnum > 0 AND NOT attisdropped
               ORDER BY attnum""",
            name=table_oid(db, table),
        )
    )


def table_oid(db: Database, table: sql.Identifier) -> sql.Composable:
    schema, name = table.strings
    return db.compose("format('%I.%I', {schema}, {name})::regclass", schema=schema, name=name)


def definitions(columns: Iterable[Column], each: str = "{} {}") -> sql.Composed:
    return sql.SQL(", ").join(
        sql.SQL(each).format(sql.Identifier(column.name), sql.SQL(column.type))
        for column in columns
    )


def add_columns(db: Database, table: sql.Identifier, columns: list[Column]) -> None:
    if columns:
        db.run("ALTER TABLE {t} {added}", t=table, added=definitions(columns, "ADD {} {}"))
