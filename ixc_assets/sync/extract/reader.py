"""Performs each kind of reading, from IXC into staging."""

from dataclasses import dataclass

from psycopg2 import sql

from ixc_assets.config import StreamConfig
from ixc_assets.config.conditions import Conditions
from ixc_assets.keys import EVERY_KEY, Span, gaps
from ixc_assets.sources.protocol import Filter
from ixc_assets.sync.extract.backstop import read_closed_sessions
from ixc_assets.sync.extract.extraction import Extraction
from ixc_assets.sync.extract.fetcher import Fetcher
from ixc_assets.sync.extract.incremental import read_changes
from ixc_assets.sync.extract.open_rows import read_by_the_schema
from ixc_assets.sync.planning import filters
from ixc_assets.sync.planning.plan import Append, Delta, FullLoad, Plan, SomeRows
from ixc_assets.sync.planning.survey import SourceState
from ixc_assets.warehouse.db.tables import StreamTables, column_types
from ixc_assets.warehouse.etl import dead_letters, recheck_keys
from ixc_assets.warehouse.etl.checkpoints import VerifiedWindow
from ixc_assets.warehouse.staging.delete_candidates import DeleteCandidates
from ixc_assets.warehouse.staging.known_keys import KnownKeys
from ixc_assets.warehouse.target.inspection import StoredState
from ixc_assets.warehouse.target.sql_conditions import Matcher
from ixc_assets.warehouse.target.stored_rows import StoredRows


@dataclass(frozen=True)
class Reached:
    """How far a run read."""

    top_key: int
    """Every key up to this one has been asked for."""
    verified_window: VerifiedWindow | None = None


class Reader:
    def __init__(
        self,
        stream: StreamConfig,
        plan: Plan,
        state: StoredState,
        surveyed: SourceState,
        tables: StreamTables,
        fetcher: Fetcher,
    ) -> None:
        self.stream = stream
        self.plan = plan
        self.state = state
        self.tables = tables
        self.fetcher = fetcher
        self._db, staging = fetcher.staging.db, fetcher.staging
        self._opened_at = self._db.value("SELECT now()")
        is_full = isinstance(plan.reading, FullLoad)
        self.known_keys = (
            KnownKeys.staged(staging) if is_full else KnownKeys.merged(staging, tables)
        )
        self.candidates = DeleteCandidates(staging, tables, self.known_keys)
        table, rows = (staging.rows, staging.rows.as_sql) if is_full else (tables.main, tables.live)
        matcher = Matcher(staging.progress.names, column_types(self._db, table))
        self.stored = StoredRows(self._db, rows, table.key, matcher, stream.replication_key)
        self.extraction = Extraction(stream, plan, fetcher, self.candidates, self.stored)
        self._greatest_before = self.known_keys.greatest()
        can_replace_a_count = (
            surveyed.span == plan.counted
            and not state.keyless_dead_letters
            and self._greatest_before <= (fetcher.top_key or 0)
        )
        self.surveyed_count = surveyed.survey.total if can_replace_a_count else None

    def read(self) -> VerifiedWindow | None:
        """Returns a large part of the next window, if the next run can count it and skip reading it."""
        reading = self.plan.reading
        if isinstance(reading, SomeRows):
            self._some_rows(reading)
            return None
        verified_window = None
        if timestamps := self.plan.window_to_verify:
            # Counted before the reading, so that a row which comes later changes the count.
            verified_window = VerifiedWindow(
                *timestamps, self.fetcher.source.count(EVERY_KEY, Filter(*timestamps))
            )
        if isinstance(reading, FullLoad):
            self._full(reading)
        else:
            self._changes(reading, verified_window)
        return (
            verified_window
            if verified_window and verified_window.rows > self.plan.source.keys_per_request
            else None
        )

    def _full(self, load: FullLoad) -> None:
        # Keys above the staged ones may have been created since an earlier attempt passed them.
        loaded = Span(through=self._greatest_before)
        done = [
            Span(span.after, min(span.through, loaded.through))
            for span in self.fetcher.staging.progress.done
        ]
        self.fetcher.read(gaps(done), first_pass=True)
        if load.resume:
            if self.tables.exists:
                self.candidates.add_published_since(load.resume.started_at)
            read_changes(self.extraction, load.refresh, loaded, [], None)

    def _changes(self, reading: Delta | Append, verified_window: VerifiedWindow | None) -> None:
        greatest, asked = self._greatest_before, self.state.checkpoint.top_key
        # A row reloaded by hand may lie above keys that were never asked for.
        loaded = Span(through=greatest if asked is None else min(greatest, asked))
        top_key = self.fetcher.top_key
        newer = [Span(loaded.through)] if top_key is None or top_key > loaded.through else []
        if reading.refresh.dead_letters:
            self.candidates.add(dead_letters.open_keys(self._db, self.tables.stream))
        if (after := reading.refresh.late_keys_after) is not None and after < loaded.through:
            # Below the first stored key, IXC has purged its rows or never had any.
            self._find_late_rows(
                Span(max(after, self.known_keys.nth(loaded, 1) or 0), loaded.through)
            )
        read_changes(self.extraction, reading.refresh, loaded, newer, verified_window)
        if read_by_the_schema(self.stream, reading.refresh.recheck):
            # For the rows that were loaded before this `recheck` was set.
            still_open = recheck_keys.staged_rows(
                self._db, self.tables.stream, self.fetcher.staging.rows, self._opened_at
            )
            self._expect_rows_like(still_open, reading.refresh.recheck)
            self.extraction.look_up_candidates()
        if backstop := reading.refresh.backstop:
            read_closed_sessions(self.extraction, backstop, loaded)
            self.extraction.look_up_candidates()

    def _find_late_rows(self, recent: Span) -> None:
        """A row that committed late has a key that a run skipped. In a count, a delete would hide it."""
        held = self.known_keys.count(recent)
        if recent.through - recent.after - held <= max(self.plan.source.keys_per_request, held / 2):
            self.candidates.add(self.known_keys.missing(recent))
        else:  # Reading the rows costs IXC less than asking for so many keys.
            self.fetcher.read([recent])

    def _expect_rows_like(self, examples: sql.Composable, conditions: Conditions) -> None:
        if changed := read_by_the_schema(self.stream, conditions):
            self.candidates.add_unstaged(self.stored.keys_like(examples, changed, conditions))

    def _some_rows(self, reading: SomeRows) -> None:
        if reading.keys:
            self.candidates.add(self.candidates.as_query(reading.keys))
        else:
            self.candidates.add(self.stored.keys_within(reading.conditions))
            if filters.can_be_sent(reading.conditions):
                self.fetcher.read([EVERY_KEY], Filter(conditions=reading.conditions))
            self._expect_rows_like(self.fetcher.staging.rows.as_sql, reading.conditions)
        self.extraction.look_up_candidates()
