"""Gathers what the delete guard needs to know."""

from dataclasses import dataclass, replace

from ixc_assets.config import StreamConfig
from ixc_assets.keys import EVERY_KEY, Span
from ixc_assets.sync.bisection import RangeCount
from ixc_assets.sync.extract.fetcher import Fetcher
from ixc_assets.sync.planning.delete_limits import ALWAYS_ALLOWED, DeletedRows
from ixc_assets.sync.planning.plan import Plan
from ixc_assets.warehouse.db.tables import StreamTables, column_types
from ixc_assets.warehouse.staging.delete_candidates import DeleteCandidates
from ixc_assets.warehouse.target.stored_rows import StoredRows


@dataclass(frozen=True)
class DeleteObjection:
    rows: int
    message: str


@dataclass(frozen=True)
class DeleteGuard:
    stream: StreamConfig
    plan: Plan
    tables: StreamTables
    fetcher: Fetcher
    candidates: DeleteCandidates

    def allow_aged_out(self, staged: StoredRows) -> None:
        """For a full load: the table's rows that the window has slid past."""
        if (
            self.tables.exists
            and self.plan.sliding
            and self.plan.delete_limits.allows_leaving_filter
        ):
            matcher = replace(staged.matcher, types=column_types(staged.db, self.tables.main))
            table = replace(staged, rows=self.tables.live, matcher=matcher)
            self.candidates.mark_left_filter(table.keys_outside(self.plan.sliding))

    def block_unseen(self, unseen: int, source_rows: int) -> DeleteObjection | None:
        """Where the counts alone show too many rows gone, IXC is spared the search for them."""
        guard = self.plan.delete_limits
        # Only a search tells rows that left the filter from deleted ones. One a day will do.
        was_searched = guard.standing and guard.standing.day == self.plan.position.clock.date()
        if guard.allows_leaving_filter and not was_searched:
            return None
        deleted = DeletedRows(self.candidates.rows_at_stake() + unseen, not source_rows)
        return self._block(deleted)

    def may_be_part_of_more(self, recent: RangeCount) -> bool:
        """Whether the guard would refuse these deletes if the recent keys were the whole table."""
        guard = replace(self.plan.delete_limits, table_rows=recent.held)
        return bool(guard.objection(self._deleted_rows(recent.span)))

    def block_confirmed(self) -> DeleteObjection | None:
        guard, candidates = self.plan.delete_limits, self.candidates
        if guard.allows_leaving_filter and guard.objection(self._deleted_rows()):
            for keys in candidates.batches(self.plan.source.keys_per_request, confirmed=True):
                candidates.mark_left_filter(
                    candidates.listed(self.fetcher.outside_the_filter(keys))
                )
        return self._block(self._deleted_rows())

    def _deleted_rows(self, span: Span = EVERY_KEY) -> DeletedRows:
        candidates, staging, guard = self.candidates, self.fetcher.staging, self.plan.delete_limits
        if (
            self.plan.sliding
            and guard.doubts_the_day
            and guard.table_rows
            and candidates.would_empty_the_table()
        ):
            return DeletedRows(guard.table_rows, empties_table=True)
        if not (rows := candidates.rows_at_stake()):
            return DeletedRows(0)
        names, stored = staging.progress.names, column_types(staging.db, staging.rows)
        branches = [names[s] for s in self.stream.entry.branches if names.get(s) in stored]
        lost = (
            name
            for name in branches
            if rows > ALWAYS_ALLOWED and candidates.largest_lost_group(name, ALWAYS_ALLOWED, span)
        )
        return DeletedRows(rows, candidates.would_empty_the_table(), next(lost, None))

    def _block(self, deleted: DeletedRows) -> DeleteObjection | None:
        objection = self.plan.delete_limits.objection(deleted)
        return DeleteObjection(deleted.rows, objection) if objection else None
