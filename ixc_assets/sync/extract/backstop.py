"""For sessions, which have no update timestamp and no weekly full run: reads closed ones again."""

from dataclasses import dataclass
from datetime import datetime

from ixc_assets.config.conditions import Condition, Conditions
from ixc_assets.errors import HeavyQueryError, IgnoredFilterError
from ixc_assets.keys import Span
from ixc_assets.sources.api.listing import Filter
from ixc_assets.sync.bisection import RangeCount, find_differences
from ixc_assets.sync.events import Warned
from ixc_assets.sync.extract.fetcher import Fetcher
from ixc_assets.sync.planning.plan import Backstop
from ixc_assets.warehouse.staging.delete_candidates import DeleteCandidates
from ixc_assets.warehouse.staging.known_keys import KnownKeys
from ixc_assets.warehouse.target.stored_rows import StoredRows

# Later than a zero date, which IXC may list for a session that is open.
_EARLIEST = datetime(1971, 1, 1)


@dataclass(frozen=True)
class BackstopReader:
    backstop: Backstop
    fetcher: Fetcher
    candidates: DeleteCandidates
    held: StoredRows
    page_size: int

    def read(self, loaded: Span) -> None:
        """Call it after the cursor's reading. The caller confirms the keys that it suspects."""
        # The cursor's reading has listed these, unless they are open again.
        just_ended = Condition(self.backstop.ended, ">=", (str(self.backstop.ended_before),))
        self.candidates.add_unstaged(self.held.keys_within((just_ended,)))
        if since := self.backstop.ended_since:
            ended = self._ended(since)
            self.candidates.add_unstaged(self.held.keys_within(ended))
            self.fetcher.read([loaded], Filter(conditions=ended))
        if self.backstop.modified:
            try:
                self._read_modified(self.backstop.modified, loaded)
            except (HeavyQueryError, IgnoredFilterError) as error:
                column = self.backstop.modified[0].column
                self.fetcher.emit(
                    Warned(
                        f"IXC could not filter by `{column}`, so changes to closed sessions wait "
                        f"for the weekly reading of the last ten days. {error.cause}"
                    )
                )

    def _read_modified(self, modified: Conditions, loaded: Span) -> None:
        """IXC has no index on that column, so every request is limited to recent keys."""
        db, ended = self.held.db, self._ended(_EARLIEST)
        too_old = (Condition(self.backstop.ended, "<", (str(self.backstop.recent_since),)),)
        # By their number, so that one session with a wrong date cannot move the bound far.
        old_rows = KnownKeys.of(db, self.held.keys_within(too_old)).count(loaded)
        last_old = old_rows and KnownKeys.of(db, self.held.every_key).nth(loaded, old_rows)
        recent = Span(last_old or loaded.after, loaded.through)
        if recent.after >= recent.through:
            return
        self.fetcher.read([recent], Filter(conditions=(*modified, *ended)))
        # No filter finds a session that is open again, but the closed ones are then too few.
        staging = self.fetcher.staging
        closed = KnownKeys.meeting(self.held, staging, ended)

        def count(span: Span) -> int:
            return self.fetcher.listing.count(span, Filter(conditions=ended))

        range_count = RangeCount(recent, count(recent), closed.count(recent))
        if range_count.difference:
            spans = find_differences(range_count, self.page_size, count, closed.count, closed.nth)
            self.fetcher.read(spans, Filter(conditions=modified))

    def _ended(self, since: datetime) -> Conditions:
        """Leaves out the sessions that the cursor has just fetched."""
        column, before = self.backstop.ended, self.backstop.ended_before
        return Condition(column, ">=", (str(since),)), Condition(column, "<", (str(before),))
