"""A metric's table. It has a stream's marker, so `rename`, `forget` and the union views treat it as one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime

import msgspec
from psycopg2 import sql

from ixc_assets.catalog.metrics.metric import Metric
from ixc_assets.config import ClientConfig
from ixc_assets.config.metrics import inputs_of
from ixc_assets.errors import WarehouseError
from ixc_assets.metrics.notes import Note, notes_to_json
from ixc_assets.sync.session import TableSession
from ixc_assets.warehouse.db import ddl
from ixc_assets.warehouse.db.connection import Database, names
from ixc_assets.warehouse.db.tables import Table, column_types
from ixc_assets.warehouse.ownership.installations import refuse_foreign_table
from ixc_assets.warehouse.target.layout import (
    METRIC,
    Layout,
    Origin,
    marker,
    read_layout,
    write_layout,
)
from ixc_assets.warehouse.target.policies import refuse_hidden_rows


@dataclass(frozen=True)
class Content:
    day: date
    rows: Sequence[Mapping[str, object]]
    notes: list[Note]
    as_of: datetime


def find_table(db: Database, client: ClientConfig, metric: Metric) -> Table | None:
    table = Table(client.schema_name, metric.name)
    layout = read_layout(db, table, marker(client.name, metric.name))
    return table if layout and layout.source == METRIC else None


def refuse_other_table(db: Database, client: ClientConfig, metric: Metric) -> None:
    table = Table(client.schema_name, metric.name)
    if find_table(db, client, metric):
        refuse_foreign_table(db, client.name, metric.name, table)
        refuse_hidden_rows(db, table)
    elif db.value("SELECT {table.oid}", table=table):
        raise WarehouseError(
            f"{table} exists, and this metric did not create it.",
            "Rename it, or set `metrics: false`.",
        )


def prepare_table(session: TableSession, metric: Metric, *, gets_rows: bool) -> Layout | None:
    """Creates the table if it gets rows, and updates its layout. None if there is no table."""
    db, client, table = session.db, session.client, session.table
    our_marker = marker(client.name, metric.name)
    old = read_layout(db, table, our_marker)
    if not (gets_rows or old):
        return None
    if not old:
        db.run(
            "CREATE TABLE {table} (); ALTER TABLE {table} ADD CONSTRAINT {marker} CHECK (true) NOT VALID",
            table=table,
            marker=sql.Identifier(our_marker),
        )
    present = column_types(db, table)
    if missing := [name for name in metric.columns if name not in present]:
        ddl.lock(db, [table], session.on_blocked)
        db.run("ALTER TABLE {t} {added}", t=table, added=_definitions(metric, missing, "ADD {} {}"))
    # While earlier rows stay, the streams that they came from still count.
    made_from = dict(old.made_from) if old and (metric.is_snapshot or not gets_rows) else {}
    for source, stream in inputs_of(client, metric):
        copies = {c: [n for n in fed if n not in metric.figures] for c, fed in source.reads.items()}
        made_from[stream.name] = Origin({c: of for c, of in copies.items() if of}, [*source.names])
    layout = Layout(
        key=metric.period,
        names={name: name for name in metric.columns},
        stored=sorted(metric.columns),
        source=METRIC,
        etl_schema=client.etl_schema,
        schema_name=client.schema_name,
        made_from=made_from,
        is_snapshot=metric.is_snapshot,
    )
    if layout != old:
        write_layout(db, table, our_marker, layout)
    return layout


def write_rows(session: TableSession, metric: Metric, content: Content) -> None:
    """Replaces the day's rows of a snapshot, or else all rows."""
    session.db.run(
        """DELETE FROM {table} WHERE {period} = {day} OR NOT {is_snapshot};
           INSERT INTO {table} ({own}, _notes, _as_of, _synced_at)
           SELECT {own}, {notes}::jsonb, {as_of}, now() FROM json_to_recordset({rows}) r ({types})""",
        table=session.table,
        period=sql.Identifier(metric.period),
        day=content.day,
        is_snapshot=metric.is_snapshot,
        own=names(metric.own_columns),
        types=_definitions(metric, list(metric.own_columns), "{} {}"),
        notes=notes_to_json(content.notes),
        as_of=content.as_of,
        rows=msgspec.json.encode(content.rows).decode(),
    )


def _definitions(metric: Metric, columns: Sequence[str], each: str) -> sql.Composed:
    return sql.SQL(", ").join(
        sql.SQL(each).format(sql.Identifier(name), sql.SQL(metric.columns[name].type))
        for name in columns
    )
