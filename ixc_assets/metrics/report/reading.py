"""Reads a client's metrics from the warehouse."""

from contextlib import closing
from datetime import date, datetime, time

from psycopg2 import sql

from ixc_assets.catalog.metrics import METRICS
from ixc_assets.catalog.metrics.metric import AS_OF, Metric
from ixc_assets.config import ClientConfig
from ixc_assets.config.metrics import metrics_of
from ixc_assets.errors import WarehouseError
from ixc_assets.local_postgres import LocalPostgres
from ixc_assets.metrics.inputs import read_inputs
from ixc_assets.metrics.report import wording
from ixc_assets.metrics.report.data import ClientData, MetricData
from ixc_assets.metrics.table import find_table
from ixc_assets.warehouse.db.connection import Database, connect
from ixc_assets.warehouse.etl.versioning import migrate

_SHOWN = [metric for metric in METRICS.values() if metric.report]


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
        if not any(find_table(db, client, metric) for metric in _SHOWN):
            raise not_built
        migrate(db, client, client.config_file, lambda blocker: None)
        return {each.name: _read_metric(db, client, each, today, since) for each in _SHOWN}


def unread_client(today: date) -> ClientData:
    return {m.name: MetricData(m, today, absence=wording.CLIENT_UNREAD) for m in _SHOWN}


def _read_metric(
    db: Database, client: ClientConfig, metric: Metric, today: date, since: date
) -> MetricData:
    inputs, table = read_inputs(db, client, metric), find_table(db, client, metric)
    # A table whose streams were removed from the config is no longer updated.
    if not table or metric not in metrics_of(client):
        return MetricData(
            metric, today, absence=wording.causes(inputs.obstacles) or wording.NOT_BUILT
        )
    found = db.run(
        """WITH span AS (SELECT min({period}) AS first, max({period}) AS last FROM {table})
           SELECT t.*, span.first AS _first FROM {table} t, span
           WHERE t.{period} >= least({since}, span.last) ORDER BY t.{period}""",
        table=table,
        period=sql.Identifier(metric.period),
        since=since,
    )
    columns = [column.name for column in found.description or ()]
    rows = [dict(zip(columns, row, strict=True)) for row in found]
    if not rows:
        nulls = [
            note for note in inputs.notes if note.makes_null and metric.figures & {*note.figures}
        ]
        return MetricData(metric, today, absence=wording.causes(nulls) or wording.NO_ROWS)
    for row in rows:
        row[AS_OF] = row[AS_OF].astimezone(client.timezone)
    counted_at = datetime.combine(inputs.day, time())
    return MetricData(
        metric, today, rows, rows[0]["_first"], obstacles=inputs.obstacles, counted_at=counted_at
    )
