"""A metric's asset body: runs its SQL file on the streams and the run log as they were at one moment."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from ixc_assets.catalog.metrics.metric import Metric
from ixc_assets.config import ClientConfig
from ixc_assets.config.metrics import inputs_of
from ixc_assets.errors import quoted
from ixc_assets.metrics.inputs import Inputs, read_inputs
from ixc_assets.metrics.notes import Note, NoteCode, notes_from_json, null_columns
from ixc_assets.metrics.table import Content, find_table, refuse_other_table
from ixc_assets.sync.options import sync_command
from ixc_assets.sync.session import TableSession
from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.db.tables import Table, has_marker
from ixc_assets.warehouse.target.layout import marker


@dataclass(frozen=True)
class Calculation:
    """The asset's output."""

    session: TableSession
    metric: Metric
    day: date
    notes: list[Note]
    content: Content | None
    why_skipped: str | None = None
    """Why there is no content."""


def calculate(session: TableSession, metric: Metric, today: date | None = None) -> Calculation:
    """`today` replaces the client's date, so that a test can build past days."""
    db, client = session.db, session.client
    with session.recording_failure():
        refuse_other_table(db, client, metric)
        tables = [
            table
            for _, stream in inputs_of(client, metric)
            if has_marker(
                db,
                table := Table(client.schema_name, stream.name),
                marker(client.name, stream.name),
            )
        ]
        with db.transaction():
            db.run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            # Before the first query: a table that is rewritten after it would seem empty.
            for table in tables:
                db.run("LOCK TABLE {table} IN ACCESS SHARE MODE", table=table)
            inputs = read_inputs(db, client, metric)
            day = today or inputs.now.astimezone(client.timezone).date()
            if inputs.obstacles:
                result = "No snapshot was taken." if metric.is_snapshot else "It was not built."
                why = " ".join([result, *(note.reason for note in inputs.obstacles)])
                notes = [note for note in inputs.notes if note not in inputs.obstacles]
                return Calculation(session, metric, day, notes, None, why)
            content = _run(db, client, inputs, day)
        calculation = Calculation(session, metric, day, content.notes, content)
        if loss := _loss_of_snapshot(session, metric, content):
            return replace(calculation, content=None, why_skipped=loss)
        return calculation


def _run(db: Database, client: ClientConfig, inputs: Inputs, day: date) -> Content:
    metric = inputs.metric
    synced = [
        moment
        for source in metric.inputs
        if metric.gives_figures(source) and (moment := inputs.streams[source.name].synced_at)
    ]
    if not metric.is_snapshot:
        # Nothing is known of the months after the last sync, so they must not show zeros.
        day = min(day, synced[0].astimezone(client.timezone).date())
    tables = {name: stream.rows for name, stream in inputs.streams.items()}
    found = db.rows(metric.sql, today=db.compose("({day})", day=day), **tables)
    nulls = null_columns(inputs.notes)
    rows = [
        {name: None if name in nulls else getattr(row, name) for name in metric.own_columns}
        for row in found
    ]
    if metric.figures <= nulls and not rows:  # The reason needs a row.
        rows = [{metric.period: day.replace(day=1) if metric.period == "mes" else day}]
    notes = [*inputs.notes, *_counted_notes(client, inputs, found[0] if found else None)]
    return Content(day, rows, notes, min(synced))


def _counted_notes(client: ClientConfig, inputs: Inputs, row: Any) -> Iterator[Note]:
    """A SQL file returns, in extra columns, how many rows it could not count properly.

    `without_x` has the number of rows that need a date in the column `x`, and have none.
    """
    metric, shown = inputs.metric, inputs.metric.figures - null_columns(inputs.notes)
    source, stream = inputs_of(client, metric)[0]
    undated = [(NoteCode.UNDATED_ROWS, c, fed, f"without_{c}") for c, fed in source.reads.items()]
    declared = [(NoteCode(code), None, fed, code) for code, fed in metric.checks.items()]
    for code, column, fed, name in [*undated, *declared]:
        if (count := getattr(row, name, 0)) and (figures := metric.in_order(shown & {*fed})):
            yield Note(code, stream.name, column, figures, int(count))


def _loss_of_snapshot(session: TableSession, metric: Metric, content: Content) -> str | None:
    """A snapshot cannot be fetched again, so it is guarded as a history is."""
    db, client = session.db, session.client
    if session.options.accept_erasure or not (
        metric.is_snapshot and find_table(db, client, metric)
    ):
        return None
    stored = db.row(
        """SELECT to_jsonb(t) -> '_notes' AS notes, (SELECT max(dia) FROM {table}) AS last_day
           FROM {table} t WHERE dia = {day} LIMIT 1""",
        table=session.table,
        day=content.day,
    )
    if not stored:
        return None
    were_null = null_columns(notes_from_json(stored.notes))
    if stored.last_day > content.day:
        cause = f"there is a later one, of {stored.last_day}. Check `timezone` and the clock"
    elif lost := metric.figures & null_columns(content.notes) - were_null:
        cause = f"a new one would have no {quoted(lost)}"
    else:
        return None
    command = sync_command(client, inputs_of(client, metric)[0][1], "accept_erasure")
    return (
        f"The snapshot of {content.day} was not replaced, because {cause}. To replace it anyway, "
        f"run {command}."
    )
