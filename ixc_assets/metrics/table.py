"""A metric's table. It has a stream's marker, so `rename`, `forget` and the union views treat it as one."""

from collections.abc import Collection, Iterable, Sequence

from psycopg2 import sql

from ixc_assets.catalog.metrics.metric import Metric
from ixc_assets.config import ClientConfig
from ixc_assets.errors import WarehouseError
from ixc_assets.metrics.lineage import origins_of
from ixc_assets.sync.session import TableSession
from ixc_assets.warehouse.db import ddl
from ixc_assets.warehouse.db.connection import Database, literals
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


def prepare_table(
    session: TableSession, metric: Metric, quoted: Collection[str], *, gets_rows: bool
) -> Layout | None:
    """Creates the table if it gets rows, and updates its layout. None if there is no table.

    `quoted` are the streams whose sums are in its notes.
    """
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
        db.run(
            "ALTER TABLE {t} {added}",
            t=table,
            added=column_definitions(metric, missing, "ADD {} {}"),
        )
    # While earlier rows stay, the streams that they came from still count.
    earlier = old.made_from if old and (metric.is_irreplaceable or not gets_rows) else {}
    made_from = {name: Origin({}, []) for name in quoted} | earlier | origins_of(client, metric)
    layout = Layout(
        key=metric.period,
        names={name: name for name in metric.columns},
        stored=sorted(metric.columns),
        source=METRIC,
        etl_schema=client.etl_schema,
        schema_name=client.schema_name,
        made_from=made_from,
        is_snapshot=metric.is_irreplaceable,
    )
    if layout != old:
        write_layout(db, table, our_marker, layout)
    return layout


def typed_rows(
    db: Database,
    table: Table | None,
    metric: Metric,
    columns: Iterable[str],
    unread: Collection[str] = (),
) -> sql.Composed:
    """A subquery. A column that is `unread`, or that the table lacks, is null."""
    present = column_types(db, table).keys() - {*unread} if table else set()
    values = (
        db.compose(
            "{value}::{type} AS {name}",
            value=sql.Identifier(name) if name in present else None,
            type=sql.SQL(metric.own_columns[name].type),
            name=sql.Identifier(name),
        )
        for name in dict.fromkeys(columns)
    )
    rows = db.compose("FROM {table}" if table else "WHERE false", table=table)
    return db.compose("(SELECT {values} {rows})", values=literals(values), rows=rows)


def column_definitions(metric: Metric, columns: Sequence[str], each: str) -> sql.Composed:
    return sql.SQL(", ").join(
        sql.SQL(each).format(sql.Identifier(name), sql.SQL(metric.columns[name].type))
        for name in columns
    )
