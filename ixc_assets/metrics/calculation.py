"""A metric's asset body: runs its SQL file on its inputs and the run log as they were at one moment."""

from dataclasses import dataclass
from datetime import date

from psycopg2 import sql

from ixc_assets.catalog.metrics.metric import Metric
from ixc_assets.config.metrics import needed_streams, tables_read
from ixc_assets.errors import quoted
from ixc_assets.metrics.facts import StagedFacts, stage_facts
from ixc_assets.metrics.inputs import Inputs, read_inputs
from ixc_assets.metrics.notes import Note, notes_to_json, null_columns
from ixc_assets.metrics.summaries import Summary, summarize
from ixc_assets.metrics.table import find_table, refuse_other_table, typed_rows
from ixc_assets.sync.options import sync_command
from ixc_assets.sync.session import TableSession
from ixc_assets.warehouse.db.tables import Table, has_marker
from ixc_assets.warehouse.target.layout import marker

# Every join is of whole tables, and a table that was just loaded may have no statistics yet.
_SETTINGS = """SET TRANSACTION ISOLATION LEVEL REPEATABLE READ;
               SET LOCAL enable_nestloop = off; SET LOCAL work_mem = '32MB'"""


@dataclass(frozen=True)
class Calculation:
    """The asset's output."""

    session: TableSession
    metric: Metric
    day: date
    notes: list[Note]
    content: Summary | StagedFacts | None
    why_skipped: str | None = None
    """Why there is no content."""


def calculate(session: TableSession, metric: Metric, today: date | None = None) -> Calculation:
    """`today` replaces the client's date, so that a test or the demo can build past days."""
    db, client = session.db, session.client
    with session.recording_failure():
        refuse_other_table(db, client, metric)
        tables = [
            table
            for name in (*tables_read(client, metric), metric.name)
            if has_marker(db, table := Table(client.schema_name, name), marker(client.name, name))
        ]
        with db.transaction():
            db.run(_SETTINGS)
            # Before the first query: a table that is rewritten after it would seem empty.
            for table in tables:
                db.run("LOCK TABLE {table} IN ACCESS SHARE MODE", table=table)
            inputs = read_inputs(db, client, metric, today)
            notes = [note for note in inputs.notes if note not in inputs.obstacles]
            if inputs.obstacles:
                result = "No snapshot was taken." if metric.is_snapshot else "It was not built."
                why = " ".join([result, *(note.reason for note in inputs.obstacles)])
                return Calculation(session, metric, inputs.day, [], None, why)
            stored = typed_rows(db, find_table(db, client, metric), metric, metric.own_columns)
            if loss := _loss(session, metric, inputs, stored):
                return Calculation(session, metric, inputs.day, notes, None, loss)
            query = db.compose(
                metric.sql,
                today=db.compose("({day})", day=inputs.day),
                not_churn=db.compose(
                    "{ids}::bigint[]", ids=None if client.not_churn is None else [*client.not_churn]
                ),
                notes=db.compose(
                    "{notes}::jsonb",
                    notes=notes_to_json(n for n in notes if metric.figures & {*n.figures}),
                ),
                previous=stored,
                **inputs.rows,
            )
            content: Summary | StagedFacts = (
                stage_facts(session, metric, query, stored, notes)
                if metric.key
                else summarize(session, metric, query, inputs)
            )
        return Calculation(session, metric, inputs.day, content.notes, content)


def _loss(
    session: TableSession, metric: Metric, inputs: Inputs, stored: sql.Composable
) -> str | None:
    """Snapshots and closes cannot be fetched again, so they are guarded as a history is."""
    db, client = session.db, session.client
    if session.options.accept_erasure or not metric.needs_fresh:
        return None
    period = sql.Identifier(metric.period)
    latest = db.value("SELECT max({period}) FROM {stored} t", period=period, stored=stored)
    replaced = inputs.day if metric.is_snapshot else latest

    def has_values(column: str) -> bool:
        query = "SELECT true FROM {stored} t WHERE {period} = {day} AND {c} IS NOT NULL LIMIT 1"
        parts = {"stored": stored, "period": period, "day": replaced, "c": sql.Identifier(column)}
        return bool(db.value(query, **parts))

    if latest and latest > replaced and has_values(metric.period):
        cause = f"there is a later one, of {latest}. Check `timezone` and the clock"
    elif lost := [name for name in inputs.vital & null_columns(inputs.notes) if has_values(name)]:
        cause = f"a new one would have no {quoted(sorted(lost))}"
    else:
        return None
    command = sync_command(client, needed_streams(client, metric)[0], "accept_erasure")
    what = f"snapshot of {replaced}" if metric.is_snapshot else f"record of {replaced:%Y-%m}"
    return f"The {what} was not replaced, because {cause}. To replace it anyway, run {command}."
