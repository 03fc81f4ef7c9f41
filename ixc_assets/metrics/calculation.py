"""Runs a metric's SQL file, on the streams' tables and the run log as they were at one moment."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from ixc_assets.config import ClientConfig
from ixc_assets.metrics.metric import Metric
from ixc_assets.metrics.notes import Note, NoteCode, null_columns
from ixc_assets.metrics.status import Status, status_of
from ixc_assets.metrics.table import Content
from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.db.tables import Table, has_marker
from ixc_assets.warehouse.target.layout import marker


@dataclass(frozen=True)
class Calculation:
    status: Status
    day: date
    content: Content | None
    """None if the status has obstacles."""


def calculate(
    db: Database, client: ClientConfig, metric: Metric, today: date | None
) -> Calculation:
    tables = [
        table
        for stream in metric.streams_of(client)
        if has_marker(
            db, table := Table(client.schema_name, stream.name), marker(client.name, stream.name)
        )
    ]
    with db.transaction():
        db.run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        # Before the first query: a table that is rewritten after it would seem empty.
        for table in tables:
            db.run("LOCK TABLE {table} IN ACCESS SHARE MODE", table=table)
        status = status_of(db, client, metric)
        day = today or status.now.astimezone(client.timezone).date()
        return Calculation(status, day, None if status.obstacles else _run(db, client, status, day))


def _run(db: Database, client: ClientConfig, status: Status, day: date) -> Content:
    metric, readings = status.metric, status.readings
    synced: list[datetime] = [
        moment
        for source in metric.inputs
        if metric.gives_figures(source) and (moment := readings[source.name].synced_at)
    ]
    if not metric.is_snapshot:
        # Nothing is known of the months after the last sync, so they must not show zeros.
        day = min(day, synced[0].astimezone(client.timezone).date())
    tables = {name: reading.rows for name, reading in readings.items()}
    found = db.rows(metric.sql, today=db.compose("({day})", day=day), **tables)
    nulls = null_columns(status.notes)
    rows = [
        {name: None if name in nulls else getattr(row, name) for name in metric.own_columns}
        for row in found
    ]
    if metric.figures <= nulls and not rows:  # The reason needs a row.
        rows = [{metric.period: day.replace(day=1) if metric.period == "mes" else day}]
    notes = [*status.notes, *_counted_notes(client, status, found[0] if found else None)]
    is_secured = any(reading.is_secured for reading in readings.values())
    return Content(day, rows, notes, min(synced), is_secured)


def _counted_notes(client: ClientConfig, status: Status, row: Any) -> Iterator[Note]:
    """A SQL file returns, in extra columns, how many rows it could not count properly.

    `without_x` has the number of rows that need a date in the column `x`, and have none.
    """
    metric, shown = status.metric, status.metric.figures - null_columns(status.notes)
    counted = [
        (NoteCode.UNDATED_ROWS, column, fed, getattr(row, f"without_{column}", 0))
        for column, fed in metric.inputs[0].reads.items()
    ]
    money = [name for name, kind in metric.types.items() if kind == "numeric"]
    unpriced = (NoteCode.UNPRICED_CONTRACTS, None, money, getattr(row, "unpriced_contracts", 0))
    churn = (
        NoteCode.UNDATED_CHURN,
        None,
        ["churn", "taxa_churn"],
        getattr(row, "undated_churn", 0),
    )
    for code, column, fed, count in [*counted, unpriced, churn]:
        if count and (figures := metric.in_order(shown.intersection(fed))):
            yield Note(code, metric.streams_of(client)[0].name, column, figures, int(count))
