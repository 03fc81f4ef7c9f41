"""A metric's table. It has a stream's marker, so `rename`, `forget` and the union views treat it as one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime

import msgspec
from psycopg2 import sql

from ixc_assets.config import ClientConfig
from ixc_assets.errors import WarehouseError
from ixc_assets.metrics.metric import Metric
from ixc_assets.metrics.notes import Note, notes_to_json
from ixc_assets.warehouse.db import ddl
from ixc_assets.warehouse.db.connection import Database, names
from ixc_assets.warehouse.db.tables import Table, column_types
from ixc_assets.warehouse.ownership.installations import refuse_foreign_table
from ixc_assets.warehouse.target.layout import METRIC, Layout, marker, read_layout, write_layout
from ixc_assets.warehouse.target.policies import is_secured, refuse_hidden_rows
from ixc_assets.warehouse.union_views.rewrite import OnBlocked


@dataclass(frozen=True)
class Content:
    day: date
    rows: Sequence[Mapping[str, object]]
    notes: list[Note]
    as_of: datetime
    is_secured: bool
    """Whether one of its streams has row-level security."""


def table_of(client: ClientConfig, metric: Metric) -> Table:
    return Table(client.schema_name, metric.name)


def find_table(db: Database, client: ClientConfig, metric: Metric) -> Table | None:
    table = table_of(client, metric)
    layout = read_layout(db, table, marker(client.name, metric.name))
    return table if layout and layout.source == METRIC else None


def refuse_other_table(db: Database, client: ClientConfig, metric: Metric) -> None:
    table = table_of(client, metric)
    if find_table(db, client, metric):
        refuse_foreign_table(db, client.name, metric.name, table)
        refuse_hidden_rows(db, table)
    elif db.value("SELECT {table.oid}", table=table):
        raise WarehouseError(
            f"{table} exists, and this metric did not create it.",
            "Rename it, or set `metrics: false`.",
        )


def write(
    db: Database, client: ClientConfig, metric: Metric, content: Content, on_blocked: OnBlocked
) -> None:
    """Replaces the day's rows of a snapshot, or else all rows. Call it inside a transaction."""
    table = table_of(client, metric)
    _prepare(db, client, metric, on_blocked)
    # The figures cover every row, so a reader whom a policy limits must not see them by default.
    if content.is_secured and not is_secured(db, table):
        ddl.lock(db, [table], on_blocked)
        db.run("ALTER TABLE {table} ENABLE ROW LEVEL SECURITY", table=table)
    db.run(
        "DELETE FROM {table}" + " WHERE dia = {day}" * metric.is_snapshot,
        table=table,
        day=content.day,
    )
    db.run(
        """INSERT INTO {table} ({own}, _notes, _as_of, _synced_at)
           SELECT {own}, {notes}::jsonb, {as_of}, now() FROM json_to_recordset({rows}) r ({types})""",
        table=table,
        own=names(metric.own_columns),
        types=_definitions(metric, list(metric.own_columns), "{} {}"),
        notes=notes_to_json(content.notes),
        as_of=content.as_of,
        rows=msgspec.json.encode(content.rows).decode(),
    )


def _prepare(db: Database, client: ClientConfig, metric: Metric, on_blocked: OnBlocked) -> None:
    table, our_marker = table_of(client, metric), marker(client.name, metric.name)
    if not find_table(db, client, metric):
        db.run(
            "CREATE TABLE {table} (); ALTER TABLE {table} ADD CONSTRAINT {marker} CHECK (true) NOT VALID",
            table=table,
            marker=sql.Identifier(our_marker),
        )
    present = column_types(db, table)
    if missing := [name for name in metric.columns if name not in present]:
        ddl.lock(db, [table], on_blocked)
        db.run("ALTER TABLE {t} {added}", t=table, added=_definitions(metric, missing, "ADD {} {}"))
    layout = Layout(
        key=metric.period,
        names={name: name for name in metric.columns},
        source=METRIC,
        etl_schema=client.etl_schema,
        schema_name=client.schema_name,
    )
    if read_layout(db, table, our_marker) != layout:
        write_layout(db, table, our_marker, layout)


def _definitions(metric: Metric, columns: Sequence[str], each: str) -> sql.Composed:
    return sql.SQL(", ").join(
        sql.SQL(each).format(sql.Identifier(name), sql.SQL(metric.columns[name].type))
        for name in columns
    )
