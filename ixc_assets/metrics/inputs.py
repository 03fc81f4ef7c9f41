"""Inspects what a metric reads: the rows as its SQL file gets them, and their faults. It writes nothing."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date, datetime

from psycopg2 import sql

from ixc_assets.catalog.metrics import METRICS
from ixc_assets.catalog.metrics.metric import Input, Metric
from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.config.metrics import inputs_of, required_streams, stream_of, table_of
from ixc_assets.findings import FindingCode, with_code
from ixc_assets.metrics.lineage import paths_to
from ixc_assets.metrics.notes import Note, NoteCode, notes_from_json
from ixc_assets.metrics.stream_rows import StreamRows, no_rows
from ixc_assets.metrics.table import find_table, typed_rows
from ixc_assets.monitoring.health import OVERDUE, judge_stream
from ixc_assets.monitoring.metric_health import flaws_of
from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.db.tables import Table
from ixc_assets.warehouse.etl.activity import read_activity
from ixc_assets.warehouse.etl.checkpoints import read_checkpoint
from ixc_assets.warehouse.target.layout import marker, read_layout
from ixc_assets.warehouse.target.policies import refuse_hidden_rows

_NOT_FRESH = (NoteCode.STALE, NoteCode.DIFFERS)
_NO_TABLE = (NoteCode.STREAM_MISSING, NoteCode.NEVER_SYNCED, NoteCode.NOT_BUILT)


@dataclass(frozen=True)
class Inputs:
    rows: Mapping[str, sql.Composable]
    """A subquery for each input, by its name in the SQL file."""
    notes: list[Note]
    obstacles: list[Note]
    """Why the metric cannot be built."""
    day: date
    """The last day that the counted rows cover. Nothing is known of a later one."""
    as_of: datetime
    """When the least recent of the figures' streams was synced."""
    vital: set[str]
    """The figures that come from the streams that must be fresh."""


def read_inputs(
    db: Database, client: ClientConfig, metric: Metric, today: date | None = None
) -> Inputs:
    """`etl` must have its current version. `today` replaces the client's date."""
    return _Reader(db, client, metric, today).read()


class _Reader:
    def __init__(
        self, db: Database, client: ClientConfig, metric: Metric, today: date | None
    ) -> None:
        self._db, self._client, self._metric = db, client, metric
        self._activity = read_activity(db, client)
        self._now: datetime = db.value("SELECT now()")
        self._day = self._last_day(today or self._now.astimezone(client.timezone).date())

    def read(self) -> Inputs:
        client, metric = self._client, self._metric
        rows, notes = {}, list[Note]()
        for source in inputs_of(client, metric):
            read = self._of_metric if source.name in METRICS else self._of_stream
            rows[source.name], found = read(source)
            notes += found
        notes = self._merged(notes)
        paths = [path for path in paths_to(client, metric) if path.source.role != "lookup"]
        streams = {path.stream.name for path in paths if path.fed & metric.figures}
        parents = (each.name for each in metric.inputs if each.name in METRICS and each.feeds)
        times = (self._succeeded_at(name) for name in (*streams, *parents))
        fed = (path.fed for path in paths if path.source.name in metric.needs_fresh)
        return Inputs(
            rows,
            notes,
            self._obstacles(notes),
            self._day,
            min(filter(None, times), default=self._now),
            metric.figures & set().union(*fed),
        )

    def _succeeded_at(self, table: str | None) -> datetime | None:
        activity = self._activity.get(table or "")
        return activity.success.last_seen_at if activity and activity.success else None

    def _last_day(self, today: date) -> date:
        name = self._metric.inputs[0].name
        if name in METRICS:
            built = name in self._activity and self._activity[name].success
            return min(today, built.cursor_after.date()) if built and built.cursor_after else today
        stream = stream_of(self._client, name)
        synced_at = (
            stream and NoteCode.STALE in self._flaws(stream) and self._succeeded_at(stream.name)
        )
        return (
            min(today, synced_at.astimezone(self._client.timezone).date()) if synced_at else today
        )

    def _obstacles(self, notes: Collection[Note]) -> list[Note]:
        client, metric = self._client, self._metric
        if absent := [
            note for each in required_streams(metric.name) for note in self._absence(each)
        ]:
            return absent
        required = {table_of(client, name) for name in metric.required_inputs}
        fresh = {table_of(client, name) for name in metric.needs_fresh}
        fresh |= METRICS.keys() if fresh else set()
        return [
            note
            for note in notes
            if (note.code in _NO_TABLE and note.stream in required)
            or (note.code in _NOT_FRESH and note.stream in fresh)
        ]

    def _absence(self, name: str) -> list[Note]:
        if not (stream := stream_of(self._client, name)):
            return [Note(NoteCode.STREAM_MISSING, name)]
        return [] if self._succeeded_at(stream.name) else [Note(NoteCode.NEVER_SYNCED, stream.name)]

    def _flaws(self, stream: StreamConfig) -> list[NoteCode]:
        found = flaws_of(self._client, stream, self._activity[stream.name], self._now)
        return [NoteCode(each) for each in found if each in _NOT_FRESH]

    def _merged(self, notes: Collection[Note]) -> list[Note]:
        """One cause may arrive through several inputs. A doubt about a name or an id is no news."""
        metric, figures = self._metric, defaultdict[Note, set[str]](set)
        for note in notes:
            figures[replace(note, figures=())] |= {*note.figures}
        return [
            replace(note, figures=metric.in_order(fed))
            for note, fed in figures.items()
            if fed & (metric.own_columns.keys() if note.makes_null else metric.figures)
        ]

    def _of_stream(self, source: Input) -> tuple[sql.Composable, list[Note]]:
        db, client, stream = self._db, self._client, stream_of(self._client, source.name)
        name, feeds = stream.name if stream else source.name, tuple(source.feeds)
        table = Table(client.schema_name, name)
        layout = (
            stream
            and self._succeeded_at(name)
            and read_layout(db, table, marker(client.name, name))
        )
        if not (stream and layout):
            code = NoteCode.NEVER_SYNCED if stream else NoteCode.STREAM_MISSING
            code = NoteCode.STREAM_IGNORED if source.role == "supplement" else code
            return no_rows(db, source), [Note(code, name, figures=feeds)]
        activity = self._activity[name]
        if source.role == "lookup":
            health = judge_stream(client, stream, activity, False, self._now)
            if health.paused or health.has_failed or OVERDUE in health.problems:
                return no_rows(db, source), [Note(NoteCode.NOT_READY, name, figures=feeds)]
        refuse_hidden_rows(db, table)
        stored = StreamRows(db, stream, source, table, layout)
        row_count, problems = stored.inspect()
        may_be_in_the_table = bool(client.mariadb) and stream.source == "api"
        notes = [
            Note(code, name, column, tuple(source.reads[column]), count).with_advice(
                may_be_in_the_table=may_be_in_the_table, has_not_churn=client.not_churn is not None
            )
            for code, column, count in problems
        ]
        if source.role != "lookup":
            checkpoint, flaws = read_checkpoint(db, name), self._flaws(stream)
            found = {
                NoteCode.WHERE: stream.narrowing(checkpoint.where),
                NoteCode.DEAD_LETTERS: activity.open_dead_letters,
                NoteCode.NOT_RECONCILED: with_code(FindingCode.NOT_RECONCILED, activity.findings),
                NoteCode.STALE: NoteCode.STALE in flaws,
                # Another number of rows means that someone changed the table after the sync.
                NoteCode.DIFFERS: NoteCode.DIFFERS in flaws
                or checkpoint.rows not in (None, row_count),
            }
            counts = {NoteCode.DEAD_LETTERS: activity.open_dead_letters}
            notes += [
                Note(code, name, None, feeds, counts.get(code)) for code in found if found[code]
            ]
        return stored.subquery, notes

    def _of_metric(self, source: Input) -> tuple[sql.Composable, list[Note]]:
        db, parent = self._db, METRICS[source.name]
        # After `forget --stream`, the table is still there, with no rows.
        absent = self._absence(required_streams(parent.name)[0])
        is_built = self._succeeded_at(parent.name) and not absent
        table = find_table(db, self._client, parent) if is_built else None
        if table:
            refuse_hidden_rows(db, table)
            notes = list(self._notes_of(parent))
        else:
            [cause] = absent or [Note(NoteCode.NOT_BUILT, parent.name)]
            notes = [replace(cause, figures=tuple(parent.own_columns))]
        unread, inherited = set[str](), []
        for note in notes:
            concerned = {*note.figures}
            if note.makes_null or note.code in (*_NOT_FRESH, NoteCode.WHERE):
                unread |= concerned & {*source.witnesses}
            if note.code in _NOT_FRESH:
                unread |= concerned & {*source.only_if_fresh}
                concerned -= {*source.only_if_fresh}
            inherited.append(replace(note, figures=tuple(source.fed_by(concerned))))
        columns = [*parent.key, *source.reads, *source.witnesses]
        return typed_rows(db, table, parent, columns, unread), inherited

    def _notes_of(self, parent: Metric) -> Iterator[Note]:
        """Those of its last build, and what has happened to its streams since then."""
        activity, counted = self._activity[parent.name], required_streams(parent.name)[0]
        assert activity.success
        built, synced_at = activity.success, self._succeeded_at(table_of(self._client, counted))
        # Its stream is up to date, but that run was killed, or has not reached this table yet.
        is_behind = synced_at and synced_at > built.started_at
        is_older = built.cursor_after and built.cursor_after.date() < self._day
        if activity.ended != built or (is_behind and is_older):
            yield Note(NoteCode.STALE, parent.name, figures=tuple(parent.figures))
        if parent.is_memory:  # Today's faults say nothing about its older rows.
            return
        yield from notes_from_json(built.notes)
        for path in paths_to(self._client, parent):
            if path.source.role != "lookup" and not path.is_remembered:
                for code in self._flaws(path.stream):
                    yield Note(code, path.stream.name, figures=tuple(path.fed))
