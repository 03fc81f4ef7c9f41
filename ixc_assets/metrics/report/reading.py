"""Reads a client's metrics from the warehouse. It writes nothing."""

from contextlib import closing
from datetime import date

from psycopg2 import sql

from ixc_assets.config import ClientConfig
from ixc_assets.errors import WarehouseError
from ixc_assets.local_postgres import LocalPostgres
from ixc_assets.metrics import METRICS, Status, read_status
from ixc_assets.metrics.metric import AS_OF
from ixc_assets.metrics.report import wording
from ixc_assets.metrics.report.data import ClientData, MetricData
from ixc_assets.warehouse.db.connection import Database, connect


def read_client(client: ClientConfig, today: date, since: date) -> ClientData:
    not_built = WarehouseError(
        "No metric has been calculated yet.",
        f"Run `ixc-assets sync --client {client.name}`. `ixc-assets check` shows which streams "
        "the metrics need.",
    )
    # A connection would create the local warehouse.
    if not (client.dsn or LocalPostgres().exists()):
        raise not_built
    with closing(connect(client)) as db:
        statuses = read_status(db, client)
        if not any(status.table for status in statuses):
            raise not_built
        return {s.metric.name: _read_metric(db, client, s, today, since) for s in statuses}


def unread_client(today: date) -> ClientData:
    return {m.name: MetricData(m, today, absence=wording.CLIENT_UNREAD) for m in METRICS}


def _read_metric(
    db: Database, client: ClientConfig, status: Status, today: date, since: date
) -> MetricData:
    metric = status.metric
    # A table whose streams were removed from the config is no longer updated.
    if not status.table or metric.missing_streams(client):
        return MetricData(
            metric, today, absence=wording.causes(status.obstacles) or wording.NOT_BUILT
        )
    found = db.run(
        """WITH span AS (SELECT min({period}) AS first, max({period}) AS last FROM {table})
           SELECT t.*, span.first AS _first FROM {table} t, span
           WHERE t.{period} >= least({since}, span.last) ORDER BY t.{period}""",
        table=status.table,
        period=sql.Identifier(metric.period),
        since=since,
    )
    columns = [column.name for column in found.description or ()]
    rows = [dict(zip(columns, row, strict=True)) for row in found]
    if not rows:
        nulls = [
            note for note in status.notes if note.makes_null and metric.figures & {*note.figures}
        ]
        return MetricData(metric, today, absence=wording.causes(nulls) or wording.NO_ROWS)
    for row in rows:
        row[AS_OF] = row[AS_OF].astimezone(client.timezone)
    synced_at = status.readings[metric.inputs[0].name].synced_at
    counted_at = None
    if synced_at and synced_at <= rows[-1]["_synced_at"]:
        counted_at = synced_at.astimezone(client.timezone)
    return MetricData(
        metric, today, rows, rows[0]["_first"], obstacles=status.obstacles, counted_at=counted_at
    )
