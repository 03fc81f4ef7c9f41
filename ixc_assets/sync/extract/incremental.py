"""Reads again the held rows that may have changed: by stamp, by `recheck` and as `where` slides."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from ixc_assets.config import StreamConfig
from ixc_assets.config.conditions import Condition, Conditions
from ixc_assets.errors import HeavyQueryError, IgnoredFilterError, TransientError
from ixc_assets.keys import EVERY_KEY, Span
from ixc_assets.rows import Rows
from ixc_assets.sources.api.filters import proofs
from ixc_assets.sources.api.filters.filter_errors import HiddenRowsError
from ixc_assets.sources.api.listing import MAX_KEYS_A_REQUEST, Filter, Page
from ixc_assets.sync.events import Listener, Warned
from ixc_assets.sync.extract.fetcher import Fetcher
from ixc_assets.sync.extract.open_rows import read_by_the_schema
from ixc_assets.sync.planning import filters
from ixc_assets.sync.planning.delete_limits import DeletedRows
from ixc_assets.sync.planning.plan import Plan, Refresh, Window
from ixc_assets.warehouse.etl import recheck_keys
from ixc_assets.warehouse.etl.checkpoints import VerifiedWindow
from ixc_assets.warehouse.staging.delete_candidates import DeleteCandidates
from ixc_assets.warehouse.target.stored_rows import StoredRows

_WINDOW_ATTEMPTS = 3
_FIRST_STEP_BACK = 20
_SECOND = timedelta(seconds=1)


@dataclass(frozen=True)
class IncrementalReader:
    stream: StreamConfig
    plan: Plan
    fetcher: Fetcher
    candidates: DeleteCandidates
    held: StoredRows
    emit: Listener

    def refresh(
        self,
        refresh: Refresh,
        loaded: Span,
        newer: list[Span],
        verified_window: VerifiedWindow | None,
    ) -> None:
        """`newer` are read whole. `seal` is a count that was just taken."""
        window = refresh.window and self._look_back(refresh.window)
        # Every suspect that some reading lists is cleared, and only the rest are asked for by key.
        if refresh.where_slid:
            outside = self.held.keys_outside(self.plan.sliding)
            self.candidates.add(outside, left_filter=self.plan.guard.allows_leaving_filter)
        if read_by_the_schema(self.stream, refresh.recheck):
            self.candidates.add(recheck_keys.as_query(self.held.db, self.stream.name))
        elif refresh.recheck:
            self.candidates.add(self.held.keys_within(refresh.recheck))
        if window:
            self._read_window(window, loaded, newer, verified_window)
        else:
            self.fetcher.read(newer)
        for conditions in refresh.entered:
            self.fetcher.read([loaded], Filter(conditions=conditions))
        if filters.can_be_sent(refresh.recheck):
            self._recheck(refresh.recheck, loaded)
        self.confirm()
        if window and self.plan.position.newest and self._is_any_undone(window.latest_edits):
            self._walk_back()

    def confirm(self, on_listed: Callable[[Rows], None] = lambda rows: None) -> None:
        for keys in self.candidates.batches(MAX_KEYS_A_REQUEST, confirmed=False):
            self.fetcher.staging.confirm_absent(self.fetcher.look_up(keys, on_listed))

    def _recheck(self, recheck: Conditions, loaded: Span) -> None:
        listing, asked = self.fetcher.listing, Filter(conditions=recheck)
        missed: dict[int, Mapping[str, str]] = {}

        def collect(rows: Rows) -> None:
            if len(missed) < MAX_KEYS_A_REQUEST:
                missed.update(proofs.rows_meeting(listing, recheck, rows))

        def prove_and_read_again() -> None:
            proofs.prove_listed(listing, recheck, missed)
            # IXC lists them now: they were edited meanwhile, or a reply was falsely empty.
            self.fetcher.read([loaded], asked)

        if self._or_fall_back(lambda: self.fetcher.read([loaded], asked), loaded):
            # The suspects that remain were not listed, so none of them should meet the conditions.
            self.confirm(collect)
            if missed:
                self._or_fall_back(prove_and_read_again, loaded)

    def _or_fall_back(self, use_recheck: Callable[[], None], loaded: Span) -> bool:
        """Whether IXC's filter could be used."""
        try:
            use_recheck()
        except (HeavyQueryError, IgnoredFilterError) as error:
            if not self.plan.recheck_may_fall_back:
                raise
            if isinstance(error, HiddenRowsError):
                advice = "To avoid that, give the stream another `recheck`, or `recheck: []`."
                self.emit(Warned(f"The default `recheck` reads every row. {error.cause} {advice}"))
                self.fetcher.read([loaded])
            else:
                fallback = "The default `recheck` reads only the rows that we hold under it."
                self.emit(Warned(f"{fallback} {error.cause}"))
            return False
        return True

    def _look_back(self, window: Window) -> Window:
        if not (back := window.rewind):
            return window
        self.candidates.add(self.held.keys_within(self._updated(">", back.held_after)))
        # What was edited since the clock was put right is stamped after the last sound row we hold.
        sound = (
            self.held.newest_timestamp(self.plan.position.clock) if back.clock_went_back else None
        )
        return (
            replace(window, since=min(window.since, sound - self.stream.lookback))
            if sound
            else window
        )

    def _read_window(
        self,
        window: Window,
        loaded: Span,
        newer: list[Span],
        verified_window: VerifiedWindow | None,
    ) -> None:
        if (verified := window.verified_window) and window.expected is not None:
            self._read_since(
                verified.until + _SECOND, window.expected - verified.rows, loaded, newer
            )
            if self._holds(verified, verified_window):
                return
        self._read_since(window.since, window.expected, loaded, newer)

    def _read_since(
        self, since: datetime, expected: int | None, loaded: Span, newer: list[Span]
    ) -> None:
        """Counts confirm the reading, since a falsely empty page would otherwise go unseen."""
        listing, newest = self.fetcher.listing, self.plan.position.newest or since
        # Edits from now on are stamped above the ceiling, so the part below it only shrinks.
        next_cursor = self.plan.next_cursor or since
        read: Counter[datetime] = Counter()

        def range_count(page: Page) -> None:
            timestamps = [
                timestamp for timestamp in listing.timestamps(page.rows) if timestamp >= str(since)
            ]
            read.update(
                {end: sum(s <= str(end) for s in timestamps) for end in (next_cursor, newest)}
            )

        def count(until: datetime) -> int:
            return listing.count(EVERY_KEY if newer else loaded, Filter(since, until))

        expected = count(newest) if expected is None else expected
        for attempt in range(_WINDOW_ATTEMPTS):
            read.clear()
            self.fetcher.read(newer, on_staged=range_count)
            if loaded.through >= 0:
                self.fetcher.read([loaded], Filter(since), on_staged=range_count)
            if read[newest] < expected:
                # Rows may have been edited again, or deleted. A zero may be one more false reply.
                expected = count(newest) or (0 if attempt else expected)
            is_whole = (
                next_cursor <= since
                or min(1, read[next_cursor]) <= count(next_cursor) <= read[next_cursor]
            )
            if is_whole and read[newest] >= expected:
                return
        raise TransientError(
            f"IXC counts more rows changed since {since} than it lists, so edits could be missed.",
            "Nothing was changed. Run `ixc-assets check`, or use `strategy: full`.",
        )

    def _holds(self, verified: VerifiedWindow, fresh: VerifiedWindow | None) -> bool:
        """Whether IXC has just the rows in the sealed range that it had when they were read."""
        same_range = fresh and (fresh.since, fresh.until) == (verified.since, verified.until)
        timestamps = Filter(verified.since, verified.until)
        rows = (
            fresh.rows
            if fresh and same_range
            else self.fetcher.listing.count(EVERY_KEY, timestamps)
        )
        within = (*self._updated(">=", verified.since), *self._updated("<=", verified.until))
        return rows + self.held.count_restaged(self.fetcher.staging.rows, within) == verified.rows

    def _is_any_undone(self, edits: Mapping[int, datetime]) -> bool:
        """Whether one of these rows is gone, or has an older stamp than it had."""
        now = self.held.timestamps_of(list(edits), self.fetcher.staging.rows)
        unseen = sorted(edits.keys() - now.keys())
        if not unseen:
            # If every one has a new stamp, their keys may have been given out again.
            return bool(edits) and not any(
                now[key] == str(timestamp) for key, timestamp in edits.items()
            )
        still_there = Filter(since=min(edits[key] for key in unseen), keys=unseen)
        return self.fetcher.listing.count(EVERY_KEY, still_there) < len(unseen)

    def _walk_back(self) -> None:
        """A restore undoes the latest edits, so read them again until one has stayed as it was."""
        step, read = _FIRST_STEP_BACK, 0
        while timestamps := self.held.latest(read, step, self.plan.position.clock):
            self.candidates.add_unstaged(self.candidates.listed(timestamps))
            self.confirm()
            oldest = min(timestamps, key=timestamps.__getitem__)
            if self.held.timestamps_of([oldest], self.fetcher.staging.rows) == {
                oldest: timestamps[oldest]
            }:
                return
            if self.plan.guard.objection(DeletedRows(self.candidates.rows_at_stake())):
                return  # The refusal holds the cursor, so a later run walks on.
            read, step = read + step, min(4 * step, 50_000)

    def _updated(self, operator: str, moment: datetime) -> Conditions:
        return (Condition(str(self.stream.replication_key), operator, (str(moment),)),)
