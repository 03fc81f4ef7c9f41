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
from ixc_assets.sync.planning.delete_limits import Removal
from ixc_assets.sync.planning.plan import Plan, Refresh, Window
from ixc_assets.warehouse.etl import recheck_keys
from ixc_assets.warehouse.etl.checkpoints import Seal
from ixc_assets.warehouse.staging.delete_candidates import Absences
from ixc_assets.warehouse.target.stored_rows import HeldRows

_WINDOW_ATTEMPTS = 3
_FIRST_STEP_BACK = 20
_SECOND = timedelta(seconds=1)


@dataclass(frozen=True)
class Refresher:
    stream: StreamConfig
    plan: Plan
    fetcher: Fetcher
    absences: Absences
    held: HeldRows
    tell: Listener

    def refresh(self, refresh: Refresh, loaded: Span, newer: list[Span], seal: Seal | None) -> None:
        """`newer` are read whole. `seal` is a count that was just taken."""
        window = refresh.window and self._look_back(refresh.window)
        # Every suspect that some reading lists is cleared, and only the rest are asked for by key.
        if refresh.where_slid:
            outside = self.held.keys_outside(self.plan.sliding)
            self.absences.suspect(outside, left_filter=self.plan.guard.excuses_leavers)
        if read_by_the_schema(self.stream, refresh.recheck):
            self.absences.suspect(recheck_keys.as_query(self.held.db, self.stream.name))
        elif refresh.recheck:
            self.absences.suspect(self.held.keys_within(refresh.recheck))
        if window:
            self._read_window(window, loaded, newer, seal)
        else:
            self.fetcher.read(newer)
        for conditions in refresh.entered:
            self.fetcher.read([loaded], Filter(conditions=conditions))
        if filters.can_be_sent(refresh.recheck):
            self._recheck(refresh.recheck, loaded)
        self.confirm()
        if window and self.plan.mark.newest and self._is_any_undone(window.witnesses):
            self._walk_back()

    def confirm(self, on_listed: Callable[[Rows], None] = lambda rows: None) -> None:
        for keys in self.absences.batches(MAX_KEYS_A_REQUEST, confirmed=False):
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
                self.tell(Warned(f"The default `recheck` reads every row. {error.cause} {advice}"))
                self.fetcher.read([loaded])
            else:
                fallback = "The default `recheck` reads only the rows that we hold under it."
                self.tell(Warned(f"{fallback} {error.cause}"))
            return False
        return True

    def _look_back(self, window: Window) -> Window:
        if not (back := window.rewind):
            return window
        self.absences.suspect(self.held.keys_within(self._stamped(">", back.held_after)))
        # What was edited since the clock was put right is stamped after the last sound row we hold.
        sound = self.held.newest_stamp(self.plan.mark.clock) if back.clock_went_back else None
        return (
            replace(window, since=min(window.since, sound - self.stream.lookback))
            if sound
            else window
        )

    def _read_window(
        self, window: Window, loaded: Span, newer: list[Span], seal: Seal | None
    ) -> None:
        if (sealed := window.seal) and window.expected is not None:
            self._read_since(sealed.until + _SECOND, window.expected - sealed.rows, loaded, newer)
            if self._holds(sealed, seal):
                return
        self._read_since(window.since, window.expected, loaded, newer)

    def _read_since(
        self, since: datetime, expected: int | None, loaded: Span, newer: list[Span]
    ) -> None:
        """Counts confirm the reading, since a falsely empty page would otherwise go unseen."""
        listing, newest = self.fetcher.listing, self.plan.mark.newest or since
        # Edits from now on are stamped above the ceiling, so the part below it only shrinks.
        ceiling = self.plan.ceiling or since
        read: Counter[datetime] = Counter()

        def tally(page: Page) -> None:
            stamps = [stamp for stamp in listing.stamps(page.rows) if stamp >= str(since)]
            read.update({end: sum(s <= str(end) for s in stamps) for end in (ceiling, newest)})

        def count(until: datetime) -> int:
            return listing.count(EVERY_KEY if newer else loaded, Filter(since, until))

        expected = count(newest) if expected is None else expected
        for attempt in range(_WINDOW_ATTEMPTS):
            read.clear()
            self.fetcher.read(newer, on_staged=tally)
            if loaded.through >= 0:
                self.fetcher.read([loaded], Filter(since), on_staged=tally)
            if read[newest] < expected:
                # Rows may have been edited again, or deleted. A zero may be one more false reply.
                expected = count(newest) or (0 if attempt else expected)
            is_whole = ceiling <= since or min(1, read[ceiling]) <= count(ceiling) <= read[ceiling]
            if is_whole and read[newest] >= expected:
                return
        raise TransientError(
            f"IXC counts more rows changed since {since} than it lists, so edits could be missed.",
            "Nothing was changed. Run `ixc-assets check`, or use `strategy: full`.",
        )

    def _holds(self, sealed: Seal, fresh: Seal | None) -> bool:
        """Whether IXC has just the rows in the sealed range that it had when they were read."""
        same_range = fresh and (fresh.since, fresh.until) == (sealed.since, sealed.until)
        stamps = Filter(sealed.since, sealed.until)
        rows = fresh.rows if fresh and same_range else self.fetcher.listing.count(EVERY_KEY, stamps)
        within = (*self._stamped(">=", sealed.since), *self._stamped("<=", sealed.until))
        return rows + self.held.count_restaged(self.fetcher.staging.rows, within) == sealed.rows

    def _is_any_undone(self, edits: Mapping[int, datetime]) -> bool:
        """Whether one of these rows is gone, or has an older stamp than it had."""
        now = self.held.stamps_of(list(edits), self.fetcher.staging.rows)
        unseen = sorted(edits.keys() - now.keys())
        if not unseen:
            # If every one has a new stamp, their keys may have been given out again.
            return bool(edits) and not any(now[key] == str(stamp) for key, stamp in edits.items())
        still_there = Filter(since=min(edits[key] for key in unseen), keys=unseen)
        return self.fetcher.listing.count(EVERY_KEY, still_there) < len(unseen)

    def _walk_back(self) -> None:
        """A restore undoes the latest edits, so read them again until one has stayed as it was."""
        step, read = _FIRST_STEP_BACK, 0
        while stamps := self.held.latest(read, step, self.plan.mark.clock):
            self.absences.suspect_unstaged(self.absences.listed(stamps))
            self.confirm()
            oldest = min(stamps, key=stamps.__getitem__)
            if self.held.stamps_of([oldest], self.fetcher.staging.rows) == {oldest: stamps[oldest]}:
                return
            if self.plan.guard.objection(Removal(self.absences.rows_at_stake())):
                return  # The refusal holds the cursor, so a later run walks on.
            read, step = read + step, min(4 * step, 50_000)

    def _stamped(self, operator: str, moment: datetime) -> Conditions:
        return (Condition(str(self.stream.replication_key), operator, (str(moment),)),)
