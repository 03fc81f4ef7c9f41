"""Carries out each kind of reading, from IXC into staging."""

from psycopg2 import sql

from ixc_assets.config import StreamConfig
from ixc_assets.config.conditions import Conditions
from ixc_assets.keys import EVERY_KEY, Span, gaps
from ixc_assets.sources.api.listing import MAX_KEYS_A_REQUEST, Filter
from ixc_assets.sync.extract.backstop import BackstopReader
from ixc_assets.sync.extract.fetcher import Fetcher
from ixc_assets.sync.extract.incremental import Refresher
from ixc_assets.sync.extract.open_rows import read_by_the_schema
from ixc_assets.sync.planning import filters
from ixc_assets.sync.planning.plan import Append, Delta, FullLoad, Plan, SomeRows
from ixc_assets.sync.planning.survey import Source
from ixc_assets.warehouse.db.tables import StreamTables, column_types
from ixc_assets.warehouse.etl import dead_letters, recheck_keys
from ixc_assets.warehouse.etl.checkpoints import Seal
from ixc_assets.warehouse.staging.delete_candidates import Absences
from ixc_assets.warehouse.staging.known_keys import Holdings
from ixc_assets.warehouse.target.inspection import StoredState
from ixc_assets.warehouse.target.sql_conditions import Matcher
from ixc_assets.warehouse.target.stored_rows import HeldRows


class Reader:
    def __init__(
        self,
        stream: StreamConfig,
        plan: Plan,
        state: StoredState,
        source: Source,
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
        self.holdings = Holdings.staged(staging) if is_full else Holdings.merged(staging, tables)
        self.absences = Absences(staging, tables, self.holdings)
        table, rows = (staging.rows, staging.rows.as_sql) if is_full else (tables.main, tables.live)
        matcher = Matcher(staging.progress.names, column_types(self._db, table))
        self.held = HeldRows(self._db, rows, table.key, matcher, stream.replication_key)
        self.refresher = Refresher(stream, plan, fetcher, self.absences, self.held, fetcher.tell)
        self._greatest_before = self.holdings.greatest()
        stands_for_a_count = (
            source.span == plan.counted
            and not state.keyless_letters
            and self._greatest_before <= (fetcher.top_key or 0)
        )
        self.surveyed_count = source.survey.total if stands_for_a_count else None

    def read(self) -> Seal | None:
        """Returns a part of the next window that is worth not reading again."""
        reading = self.plan.reading
        if isinstance(reading, SomeRows):
            self._some_rows(reading)
            return None
        seal = None
        if stamps := self.plan.to_seal:
            # Counted before the reading, so that a row which comes later changes the count.
            seal = Seal(*stamps, self.fetcher.listing.count(EVERY_KEY, Filter(*stamps)))
        if isinstance(reading, FullLoad):
            self._full(reading)
        else:
            self._changes(reading, seal)
        return seal if seal and seal.rows > MAX_KEYS_A_REQUEST else None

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
                self.absences.suspect_published_since(load.resume.started_at)
            self.refresher.refresh(load.refresh, loaded, [], None)

    def _changes(self, reading: Delta | Append, seal: Seal | None) -> None:
        greatest, asked = self._greatest_before, self.state.checkpoint.top_key
        # A row reloaded by hand may lie above keys that were never asked for.
        loaded = Span(through=greatest if asked is None else min(greatest, asked))
        top_key = self.fetcher.top_key
        newer = [Span(loaded.through)] if top_key is None or top_key > loaded.through else []
        if reading.refresh.letters:
            self.absences.suspect(dead_letters.open_keys(self._db, self.tables.stream))
        if (after := reading.refresh.late_keys_after) is not None and after < loaded.through:
            # Below the first key that we hold, IXC has purged its rows or never had any.
            self._find_late_rows(
                Span(max(after, self.holdings.nth(loaded, 1) or 0), loaded.through)
            )
        self.refresher.refresh(reading.refresh, loaded, newer, seal)
        if read_by_the_schema(self.stream, reading.refresh.recheck):
            # For the rows that were loaded before this `recheck` was set.
            still_open = recheck_keys.among(
                self._db, self.tables.stream, self.fetcher.staging.rows, self._opened_at
            )
            self._suspect_rows_like(still_open, reading.refresh.recheck)
            self.refresher.confirm()
        if backstop := reading.refresh.backstop:
            page_size = self.stream.page_size
            BackstopReader(backstop, self.fetcher, self.absences, self.held, page_size).read(loaded)
            self.refresher.confirm()

    def _find_late_rows(self, recent: Span) -> None:
        """A row that committed late has a key that we skipped. In a count, a delete would hide it."""
        held = self.holdings.count(recent)
        if recent.through - recent.after - held <= max(MAX_KEYS_A_REQUEST, held / 2):
            self.absences.suspect(self.holdings.skipped(recent))
        else:  # Reading the rows costs IXC less than asking for so many keys.
            self.fetcher.read([recent])

    def _suspect_rows_like(self, examples: sql.Composable, conditions: Conditions) -> None:
        if changed := read_by_the_schema(self.stream, conditions):
            self.absences.suspect_unstaged(self.held.keys_like(examples, changed, conditions))

    def _some_rows(self, reading: SomeRows) -> None:
        if reading.keys:
            self.absences.suspect(self.absences.listed(reading.keys))
        else:
            self.absences.suspect(self.held.keys_within(reading.conditions))
            if filters.can_be_sent(reading.conditions):
                self.fetcher.read([EVERY_KEY], Filter(conditions=reading.conditions))
            self._suspect_rows_like(self.fetcher.staging.rows.as_sql, reading.conditions)
        self.refresher.confirm()
