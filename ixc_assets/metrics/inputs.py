"""Inspects a metric's streams: their rows as the SQL file reads them, and their faults. It writes nothing."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime

from psycopg2 import sql

from ixc_assets.catalog.metrics.metric import Input, Metric
from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.config.metrics import stream_of
from ixc_assets.findings import FindingCode, with_code
from ixc_assets.metrics import values
from ixc_assets.metrics.notes import Note, NoteCode
from ixc_assets.monitoring.metric_health import bars, flaws_of
from ixc_assets.records.columns import DELETED_AT, RESCUED, Columns
from ixc_assets.warehouse.db.connection import Database, literals
from ixc_assets.warehouse.db.tables import Table, column_types
from ixc_assets.warehouse.etl.activity import Activity, read_activity
from ixc_assets.warehouse.etl.checkpoints import read_checkpoint
from ixc_assets.warehouse.target.layout import Layout, marker, read_layout
from ixc_assets.warehouse.target.policies import refuse_hidden_rows


@dataclass(frozen=True)
class InputRows:
    rows: sql.Composable
    """A subquery with every column that the metric reads. One that is missing is null."""
    notes: list[Note]
    synced_at: datetime | None = None
    """None if the stream has no table."""


@dataclass(frozen=True)
class Inputs:
    metric: Metric
    streams: Mapping[str, InputRows]
    """By their names in the SQL file."""
    now: datetime

    @property
    def notes(self) -> list[Note]:
        return [note for stream in self.streams.values() for note in stream.notes]

    @property
    def obstacles(self) -> list[Note]:
        """Why the metric cannot be built."""
        return [
            note
            for source in self.metric.inputs
            for note in self.streams[source.name].notes
            if bars(self.metric, note.code, is_required=source.is_required)
        ]


def read_inputs(db: Database, client: ClientConfig, metric: Metric) -> Inputs:
    """`etl` must have its current version."""
    activities, now = read_activity(db, client), db.value("SELECT now()")
    streams = {
        each.name: _read(db, client, metric, each, activities, now) for each in metric.inputs
    }
    return Inputs(metric, streams, now)


def _read(
    db: Database,
    client: ClientConfig,
    metric: Metric,
    source: Input,
    activities: Mapping[str, Activity],
    now: datetime,
) -> InputRows:
    stream = stream_of(client, source)
    if not stream:
        return _absent(db, metric, source, NoteCode.STREAM_MISSING, source.name)
    table, activity = Table(client.schema_name, stream.name), activities[stream.name]
    layout = read_layout(db, table, marker(client.name, stream.name))
    if not (layout and activity.success):
        return _absent(db, metric, source, NoteCode.NEVER_SYNCED, stream.name)
    refuse_hidden_rows(db, table)
    stored = _StoredTable(db, stream, source, table, layout)
    problems = list(stored.column_problems())
    if metric.gives_figures(source):
        flaws = flaws_of(client, stream, activity, now)
        checkpoint = read_checkpoint(db, stream.name)
        # Another number of rows means that someone changed the table after the sync.
        was_changed = checkpoint.rows not in (None, stored.row_count)
        dead_letters = activity.open_dead_letters
        found = {
            NoteCode.WHERE: bool(stream.narrowing(checkpoint.where)),
            NoteCode.DEAD_LETTERS: bool(dead_letters),
            NoteCode.NOT_RECONCILED: bool(with_code(FindingCode.NOT_RECONCILED, activity.findings)),
            NoteCode.STALE: "stale" in flaws,
            NoteCode.DIFFERS: "differs" in flaws or was_changed,
        }
        counts = {NoteCode.DEAD_LETTERS: dead_letters}
        problems += [(code, None, counts.get(code)) for code in found if found[code]]
    all_fed = source.feeds & metric.figures
    notes = [
        Note(code, stream.name, column, metric.in_order(fed), count)
        for code, column, count in problems
        if (fed := source.reads[column] if column else all_fed)
    ]
    return InputRows(stored.rows(), notes, activity.success.last_seen_at)


def _absent(db: Database, metric: Metric, source: Input, code: NoteCode, stream: str) -> InputRows:
    rows = db.compose("(SELECT {columns} WHERE false)", columns=_select_list(source, {}))
    return InputRows(rows, [Note(code, stream, figures=metric.in_order(source.feeds))])


def _select_list(source: Input, usable: Mapping[str, sql.Composable]) -> sql.Composed:
    def column(name: str) -> sql.Composed:
        kind = values.expected_type(source.name, name)
        value = usable.get(name, sql.SQL(f"NULL::{kind}"))
        value = values.without_placeholder_dates(value, kind)
        return sql.SQL("{} AS {}").format(value, sql.Identifier(name))

    return literals(map(column, ["id", *source.reads]))


class _StoredTable:
    def __init__(
        self, db: Database, stream: StreamConfig, source: Input, table: Table, layout: Layout
    ) -> None:
        self._db, self._stream, self._source, self._layout = db, stream, source, layout
        self._types = column_types(db, table)
        self._names = {ixc_name.lower(): name for ixc_name, name in layout.names.items()}
        live = " WHERE _deleted_at IS NULL" if DELETED_AT in self._types else ""
        self._from = db.compose("FROM {table}" + live, table=table)
        self._unusable = {c: code for c in source.reads if (code := self._why_unusable(c))}
        self._usable = {
            column: values.converted(
                name, self._types[name], values.expected_type(source.name, column)
            )
            for column in ["id", *source.reads]
            if column not in self._unusable and (name := self._names.get(column, "")) in self._types
        }
        counts = [self._count_values(column) for column in self._usable]
        self.row_count, *found = db.row(
            "SELECT {counts} {rows}",
            counts=literals([sql.SQL("count(*)"), *counts]),
            rows=self._from,
        )
        self._counts = dict(zip(self._usable, found, strict=True))

    def rows(self) -> sql.Composed:
        columns = _select_list(self._source, self._usable)
        return self._db.compose("(SELECT {columns} {rows})", columns=columns, rows=self._from)

    def column_problems(self) -> Iterator[tuple[NoteCode, str | None, int | None]]:
        # IXC lists no columns for a table that has no rows, and none is needed.
        if self.row_count:
            yield from ((code, column, None) for column, code in self._unusable.items())
        for column, (readable, unreadable) in self._counts.items():
            if unreadable and column != "id":
                code = NoteCode.UNREADABLE_VALUES if readable else NoteCode.COLUMN_UNREADABLE
                yield code, column, unreadable

    def _why_unusable(self, column: str) -> NoteCode | None:
        layout, name = self._layout, self._names.get(column)
        if not Columns(self._stream, {}).keeps(column):
            return NoteCode.COLUMN_EXCLUDED
        if column in self._stream.hash or name in layout.hashed:
            return NoteCode.COLUMN_HASHED
        if _has(layout.unlisted, column):
            return NoteCode.COLUMN_UNLISTED
        if name in layout.stored and name in self._types:
            return None
        if _has(layout.listed, column):
            return NoteCode.COLUMN_EXCLUDED
        is_filter = column in self._source.filters
        return NoteCode.FILTER_MISSING if is_filter else NoteCode.COLUMN_MISSING

    def _count_values(self, column: str) -> sql.Composed:
        """How many can be read, and how many cannot. The sync moved some of those to `_rescued`."""
        return self._db.compose(
            """ARRAY[count({value}), count(*) FILTER (
                   WHERE {value} IS NULL AND ({stored} IS NOT NULL OR {rescued} ? {name}))] AS {alias}""",
            alias=sql.Identifier(column),
            value=self._usable[column],
            stored=sql.Identifier(self._names[column]),
            rescued=sql.Identifier(RESCUED),
            name=self._names[column],
        )


def _has(ixc_names: Collection[str], column: str) -> bool:
    return column in map(str.lower, ixc_names)
