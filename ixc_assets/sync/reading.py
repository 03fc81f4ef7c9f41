"""Carries out each kind of reading, up to a verdict on the counts and on the deletes."""

from dataclasses import dataclass, replace

from ixc_assets.config import StreamConfig
from ixc_assets.ixc.listing import MAX_KEYS_A_REQUEST, Filter
from ixc_assets.keys import EVERY_KEY, Span, gaps
from ixc_assets.sync import filters
from ixc_assets.sync.fetcher import Fetcher
from ixc_assets.sync.narrowing import Tally
from ixc_assets.sync.outcome import Comparison
from ixc_assets.sync.plan import Append, Delta, FullLoad, Plan, SomeRows
from ixc_assets.sync.reconcile import Reconciler
from ixc_assets.sync.refresh import Refresher
from ixc_assets.sync.removals import Removals
from ixc_assets.sync.survey import Source
from ixc_assets.warehouse import dead_letters
from ixc_assets.warehouse.absences import Absences
from ixc_assets.warehouse.checkpoints import Seal
from ixc_assets.warehouse.held_rows import HeldRows
from ixc_assets.warehouse.holdings import Holdings
from ixc_assets.warehouse.matching import Matcher
from ixc_assets.warehouse.state import StoredState
from ixc_assets.warehouse.tables import StreamTables, column_types


@dataclass(frozen=True)
class Verdict:
    comparison: Comparison | None
    seal: Seal | None
    top_key: int
    """Every key up to this one has been asked for."""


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
        self._stream = stream
        self._plan = plan
        self._state = state
        self._source = source
        self._tables = tables
        self._fetcher = fetcher
        self._db, staging = fetcher.staging.db, fetcher.staging
        is_full = isinstance(plan.reading, FullLoad)
        self._holdings = Holdings.staged(staging) if is_full else Holdings.merged(staging, tables)
        self._absences = Absences(staging, tables, self._holdings)
        self._reconciler = Reconciler(stream, fetcher, self._holdings, self._absences, plan.counted)
        table, rows = (staging.rows, staging.rows.as_sql) if is_full else (tables.main, tables.live)
        matcher = Matcher(staging.progress.names, column_types(self._db, table))
        self._held = HeldRows(self._db, rows, table.key, matcher, stream.replication_key)
        self._removals = Removals(stream, plan, tables, fetcher, self._absences)
        self._refresher = Refresher(stream, plan, fetcher, self._absences, self._held, fetcher.tell)

    def read(self) -> Verdict:
        reading = self._plan.reading
        if isinstance(reading, SomeRows):
            return Verdict(self._some_rows(reading), None, 0)
        seal = None
        if stamps := self._plan.to_seal:
            # Counted before the reading, so that a row which comes later changes the count.
            seal = Seal(*stamps, self._fetcher.listing.count(EVERY_KEY, Filter(*stamps)))
        comparison = (
            self._full(reading) if isinstance(reading, FullLoad) else self._changes(reading, seal)
        )
        worth_keeping = seal is not None and seal.rows > MAX_KEYS_A_REQUEST
        return Verdict(comparison, seal if worth_keeping else None, self._holdings.greatest())

    def _full(self, load: FullLoad) -> Comparison:
        staging, reconciler = self._fetcher.staging, self._reconciler
        # Keys above the staged ones may have been created since an earlier attempt passed them.
        loaded = Span(through=self._holdings.greatest())
        done = [
            Span(span.after, min(span.through, loaded.through)) for span in staging.progress.done
        ]
        self._fetcher.read(gaps(done), first_pass=True)
        if load.resume:
            if self._tables.exists:
                self._absences.suspect_published_since(load.resume.started_at)
            self._refresher.refresh(load.refresh, loaded, [], None)
        # A long load's survey is too old to stand for a count.
        comparison = self._compare(reconciler.tally())
        self._absences.suspect_unstaged(Holdings.published(self._db, self._tables).as_sql)
        self._removals.excuse_aged_out(self._held)
        if not comparison.problem and (refusal := self._removals.refuse_unseen(0, comparison)):
            return refusal
        extracted = staging.progress.extracted
        self._refresher.confirm()
        if comparison.problem and staging.progress.extracted > extracted:
            comparison = self._compare(reconciler.tally())
        return self._removals.judge(comparison)

    def _changes(self, reading: Delta | Append, seal: Seal | None) -> Comparison:
        state, source, top_key = self._state, self._source, self._fetcher.top_key
        greatest, asked = self._holdings.greatest(), state.checkpoint.top_key
        # A row reloaded by hand may lie above keys that were never asked for.
        loaded = Span(through=greatest if asked is None else min(greatest, asked))
        newer = [Span(loaded.through)] if top_key is None or top_key > loaded.through else []
        if reading.refresh.letters:
            self._absences.suspect(dead_letters.open_keys(self._db, self._tables.stream))
        self._refresher.refresh(reading.refresh, loaded, newer, seal)
        stands_for_a_count = (
            source.span == self._plan.counted
            and not state.keyless_letters
            and greatest <= (top_key or 0)
        )
        tally = self._reconciler.tally(source.survey.total if stands_for_a_count else None)
        comparison = self._settle(tally)
        if (
            tally.span.after >= 0
            and not comparison.problem
            and self._removals.may_be_part_of_more(tally)
        ):
            self._reconciler.count_everything()
            comparison = self._settle(self._reconciler.tally())
        return comparison if comparison.refused_rows else self._removals.judge(comparison)

    def _settle(self, tally: Tally) -> Comparison:
        if self._plan.reconciles or self._absences.rows_at_stake():
            letters = self._state.open_letters + self._fetcher.staging.rejected_rows()
            unseen = max(0, tally.held - letters - tally.source)
            if unseen and (
                refusal := self._removals.refuse_unseen(unseen, self._reconciler.comparison(tally))
            ):
                return refusal
        return self._compare(tally)

    def _some_rows(self, reading: SomeRows) -> Comparison | None:
        if reading.keys:
            self._absences.suspect(self._absences.listed(reading.keys))
        else:
            self._absences.suspect(self._held.keys_within(reading.conditions))
            if filters.can_be_sent(reading.conditions):
                self._fetcher.read([EVERY_KEY], Filter(conditions=reading.conditions))
        self._refresher.confirm()
        comparison = self._removals.judge(Comparison(0, 0))
        return comparison if comparison.problem else None

    def _compare(self, tally: Tally) -> Comparison:
        if self._plan.reconciles:
            return self._reconciler.repair(tally, self._refresher.confirm)
        comparison = self._reconciler.comparison(tally)
        if not (isinstance(self._plan.reading, FullLoad) and tally.source > tally.held):
            return replace(comparison, unrepaired=bool(tally.difference))
        problem = (
            f"IXC counts {tally.source:,} rows and the load read {tally.held:,}. Run again, or turn "
            "`reconcile` on to find and repair the difference."
        )
        return replace(comparison, problem=problem, can_retry=True)
