"""Builds a `kpi_` table, whose few rows each carry their notes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import msgspec
from psycopg2 import sql

from ixc_assets.catalog.metrics.metric import NOTES, Metric
from ixc_assets.config.metrics import table_of
from ixc_assets.metrics.inputs import Inputs
from ixc_assets.metrics.notes import Note, NoteCode, notes_from_json, notes_to_json, null_columns
from ixc_assets.metrics.table import column_definitions
from ixc_assets.sync.session import TableSession
from ixc_assets.warehouse.db.connection import names
from ixc_assets.warehouse.db.tables import Table
from ixc_assets.warehouse.target.policies import is_secured


@dataclass(frozen=True)
class Summary:
    session: TableSession
    metric: Metric
    inputs: Inputs
    rows: Sequence[Mapping[str, object]]
    notes: list[Note]
    """Those of the latest rows."""

    def write(self) -> tuple[int, int, list[Note]]:
        """Replaces the day's rows of a snapshot, or else all rows. It returns what `StagedFacts` does."""
        metric = self.metric
        total = self.session.db.value(
            """DELETE FROM {table} WHERE {period} = {day} OR NOT {is_snapshot};
               INSERT INTO {table} ({own}, _notes, _as_of, _synced_at)
               SELECT {own}, _notes::jsonb, {as_of}, now()
               FROM json_to_recordset({rows}) r ({types}, _notes text);
               SELECT count(*) FROM {table}""",
            table=self.session.table,
            period=sql.Identifier(metric.period),
            day=self.inputs.day,
            is_snapshot=metric.is_snapshot,
            own=names(metric.own_columns),
            types=column_definitions(metric, list(metric.own_columns), "{} {}"),
            as_of=self.inputs.as_of,
            rows=msgspec.json.encode(self.rows).decode(),
        )
        return len(self.rows), total, self.notes


def summarize(
    session: TableSession, metric: Metric, query: sql.Composable, inputs: Inputs
) -> Summary:
    db, nulls = session.db, null_columns(inputs.notes)
    found = db.rows("SELECT * FROM ({query}) q ORDER BY 1", query=query)
    shared = [*inputs.notes, *(_witness_note(session, metric, found[0], nulls) if found else ())]
    usual, latest, rows = notes_to_json(shared), list[Note](), list[dict[str, object]]()
    for number, row in enumerate(found, 1 - len(found)):
        own = [note for note in _notes_of_close(metric, row) if note not in shared]
        latest += own if number >= -1 else ()
        values = {
            name: None if name in nulls else getattr(row, name) for name in metric.own_columns
        }
        rows.append(values | {NOTES: notes_to_json([*shared, *own]) if own else usual})
    if not rows and any(metric.figures & {*note.figures} for note in shared):
        day = inputs.day.replace(day=1) if metric.period == "mes" else inputs.day
        rows.append({metric.period: day, NOTES: usual})  # The notes need a row.
    return Summary(session, metric, inputs, rows, [*dict.fromkeys([*shared, *latest])])


def _witness_note(
    session: TableSession, metric: Metric, row: Any, nulls: set[str]
) -> Iterator[Note]:
    """The SQL file gives both sums in an extra column, if they are too far apart."""
    client, sums = session.client, getattr(row, NoteCode.DIFFERS_FROM_INVOICES, None)
    money = {name for name, column in metric.own_columns.items() if column.unit == "money"}
    if sums and (figures := metric.in_order(money - nulls)):
        invoices = str(table_of(client, "titulos"))
        note = Note(NoteCode.DIFFERS_FROM_INVOICES, invoices, figures=figures)
        # With the sums, the invoices' row-level security would have to close this table.
        is_open = not is_secured(session.db, Table(client.schema_name, invoices))
        yield replace(note, amount=sums[0], invoiced=sums[1]) if is_open else note


def _notes_of_close(metric: Metric, row: Any) -> Iterator[Note]:
    figures = metric.in_order(metric.figures)
    for note in notes_from_json(getattr(row, "close_notes", None)):
        if "mrr" in note.figures:
            yield replace(note, figures=figures)
    if days := getattr(row, NoteCode.LATE_CLOSE, None):
        yield Note(NoteCode.LATE_CLOSE, "memoria_fechamentos", None, figures, days)
