"""Applies the delete limits to the rows that a run would remove."""

from dataclasses import dataclass, replace

from ixc_assets.keys import EVERY_KEY, Span
from ixc_assets.sync.bisection import RangeCount
from ixc_assets.sync.extract.extraction import Extraction
from ixc_assets.sync.planning.delete_limits import ALWAYS_ALLOWED, DeletedRows
from ixc_assets.warehouse.db.tables import column_types
from ixc_assets.warehouse.target.stored_rows import StoredRows


@dataclass(frozen=True)
class DeleteObjection:
    rows: int
    message: str


@dataclass(frozen=True)
class DeleteGuard:
    run: Extraction

    def allow_aged_out(self, staged: StoredRows) -> None:
        """For a full load: allows removing the rows that are now too old for `where`."""
        if (
            self.run.tables.exists
            and self.run.plan.sliding
            and self.run.plan.delete_limits.allows_leaving_filter
        ):
            matcher = replace(staged.matcher, types=column_types(staged.db, self.run.tables.main))
            table = replace(staged, rows=self.run.tables.live, matcher=matcher)
            self.run.candidates.mark_left_filter(table.keys_outside(self.run.plan.sliding))

    def block_unseen(self, unseen: int, source_rows: int) -> DeleteObjection | None:
        """If the counts alone show that too many rows are gone, the run does not search for them."""
        limits = self.run.plan.delete_limits
        # Only a search separates rows that left `where` from deleted rows. One a day is enough.
        was_searched = (
            limits.blocked_before
            and limits.blocked_before.day == self.run.plan.position.clock.date()
        )
        if limits.allows_leaving_filter and not was_searched:
            return None
        deleted = DeletedRows(self.run.candidates.rows_to_delete() + unseen, not source_rows)
        return self._block(deleted)

    def may_be_part_of_more(self, recent: RangeCount) -> bool:
        """Whether the limits would block these deletes if the recent keys were the whole table."""
        limits = replace(self.run.plan.delete_limits, table_rows=recent.held)
        return bool(limits.objection(self._deleted_rows(recent.span)))

    def block_confirmed(self) -> DeleteObjection | None:
        limits, candidates = self.run.plan.delete_limits, self.run.candidates
        if limits.allows_leaving_filter and limits.objection(self._deleted_rows()):
            for keys in candidates.batches(self.run.plan.source.keys_per_request, confirmed=True):
                candidates.mark_left_filter(
                    candidates.as_query(self.run.fetcher.outside_the_filter(keys))
                )
        return self._block(self._deleted_rows())

    def _deleted_rows(self, span: Span = EVERY_KEY) -> DeletedRows:
        candidates, staging, limits = (
            self.run.candidates,
            self.run.staging,
            self.run.plan.delete_limits,
        )
        if (
            self.run.plan.sliding
            and limits.is_clock_far_ahead
            and limits.table_rows
            and candidates.would_empty_the_table()
        ):
            return DeletedRows(limits.table_rows, empties_table=True)
        if not (rows := candidates.rows_to_delete()):
            return DeletedRows(0)
        names, stored = staging.progress.names, column_types(staging.db, staging.rows)
        branches = [names[s] for s in self.run.stream.entry.branches if names.get(s) in stored]
        lost = (
            name
            for name in branches
            if rows > ALWAYS_ALLOWED and candidates.largest_lost_group(name, ALWAYS_ALLOWED, span)
        )
        return DeletedRows(rows, candidates.would_empty_the_table(), next(lost, None))

    def _block(self, deleted: DeletedRows) -> DeleteObjection | None:
        objection = self.run.plan.delete_limits.objection(deleted)
        return DeleteObjection(deleted.rows, objection) if objection else None
