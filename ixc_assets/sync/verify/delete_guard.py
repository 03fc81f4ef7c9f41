"""Gathers what the delete guard needs to know."""

from dataclasses import dataclass, replace

from ixc_assets.config import StreamConfig
from ixc_assets.keys import EVERY_KEY, Span
from ixc_assets.sources.api.listing import MAX_KEYS_A_REQUEST
from ixc_assets.sync.bisection import Tally
from ixc_assets.sync.extract.fetcher import Fetcher
from ixc_assets.sync.planning.delete_limits import ALWAYS_ALLOWED, Removal
from ixc_assets.sync.planning.plan import Plan
from ixc_assets.warehouse.db.tables import StreamTables, column_types
from ixc_assets.warehouse.staging.delete_candidates import Absences
from ixc_assets.warehouse.target.stored_rows import HeldRows


@dataclass(frozen=True)
class BlockedDelete:
    rows: int
    message: str


@dataclass(frozen=True)
class Removals:
    stream: StreamConfig
    plan: Plan
    tables: StreamTables
    fetcher: Fetcher
    absences: Absences

    def excuse_aged_out(self, staged: HeldRows) -> None:
        """For a full load: the table's rows that the window has slid past."""
        if self.tables.exists and self.plan.sliding and self.plan.guard.excuses_leavers:
            matcher = replace(staged.matcher, types=column_types(staged.db, self.tables.main))
            table = replace(staged, rows=self.tables.live, matcher=matcher)
            self.absences.excuse(table.keys_outside(self.plan.sliding))

    def block_unseen(self, unseen: int, source_rows: int) -> BlockedDelete | None:
        """Where the counts alone show too many rows gone, IXC is spared the search for them."""
        guard = self.plan.guard
        # Only a search tells rows that left the filter from deleted ones. One a day will do.
        was_searched = guard.standing and guard.standing.day == self.plan.mark.clock.date()
        if guard.excuses_leavers and not was_searched:
            return None
        removal = Removal(self.absences.rows_at_stake() + unseen, not source_rows)
        return self._block(removal)

    def may_be_part_of_more(self, recent: Tally) -> bool:
        """Whether the guard would refuse these deletes if the recent keys were the whole table."""
        guard = replace(self.plan.guard, table_rows=recent.held)
        return bool(guard.objection(self._removal(recent.span)))

    def block_confirmed(self) -> BlockedDelete | None:
        guard, absences = self.plan.guard, self.absences
        if guard.excuses_leavers and guard.objection(self._removal()):
            for keys in absences.batches(MAX_KEYS_A_REQUEST, confirmed=True):
                absences.excuse(absences.listed(self.fetcher.outside_the_filter(keys)))
        return self._block(self._removal())

    def _removal(self, span: Span = EVERY_KEY) -> Removal:
        absences, staging, guard = self.absences, self.fetcher.staging, self.plan.guard
        if (
            self.plan.sliding
            and guard.doubts_the_day
            and guard.table_rows
            and absences.would_empty_the_table()
        ):
            return Removal(guard.table_rows, empties_table=True)
        if not (rows := absences.rows_at_stake()):
            return Removal(0)
        names, stored = staging.progress.names, column_types(staging.db, staging.rows)
        branches = [names[s] for s in self.stream.entry.branches if names.get(s) in stored]
        lost = (
            name
            for name in branches
            if rows > ALWAYS_ALLOWED and absences.largest_lost_group(name, ALWAYS_ALLOWED, span)
        )
        return Removal(rows, absences.would_empty_the_table(), next(lost, None))

    def _block(self, removal: Removal) -> BlockedDelete | None:
        objection = self.plan.guard.objection(removal)
        return BlockedDelete(removal.rows, objection) if objection else None
