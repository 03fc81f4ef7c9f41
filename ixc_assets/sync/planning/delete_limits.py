"""How many rows a run may remove without the user's word. Pure."""

import sys
from dataclasses import dataclass

from ixc_assets.config.values import Quota
from ixc_assets.warehouse.etl.checkpoints import BlockedDelete

ALWAYS_ALLOWED = 10

_USUAL_QUOTA = Quota(ALWAYS_ALLOWED, percent=5)


@dataclass(frozen=True)
class DeletedRows:
    rows: int
    """Those that left a filter which the user has not changed do not count."""
    empties_table: bool = False
    whole_branch: str | None = None
    """A column, for one of whose values more than 10 rows would go and none remain."""


@dataclass(frozen=True)
class DeleteLimits:
    table_rows: int
    max_deletes: Quota | None = None
    standing: BlockedDelete | None = None
    lifted: bool = False
    keeps_rows: bool = False
    allows_leaving_filter: bool = False
    """Whether a row that IXC has, outside `where`, may go without counting."""
    doubts_the_day: bool = False
    """IXC's clock is far ahead of ours, so a window may have slid only by mistake."""
    command: str = ""

    @property
    def limit(self) -> int:
        limit = (self.max_deletes or _USUAL_QUOTA).of(self.table_rows)
        if self.keeps_rows and not self.max_deletes:
            limit = sys.maxsize  # A purge of old rows is what an archive is for.
        if self.standing and self.standing.max_deletes == str(self.max_deletes):
            return min(limit, self.standing.tolerated)
        return limit

    def objection(self, deleted: DeletedRows) -> str | None:
        if self.lifted or not deleted.rows:
            return None
        if deleted.empties_table:
            why = "which would empty it"
        elif deleted.whole_branch:
            why = f"among them every row of one `{deleted.whole_branch}`"
        elif deleted.rows > self.limit:
            why = "too many to remove unasked"
        else:
            return None
        return (
            f"IXC no longer lists {deleted.rows:,} of the table's {self.table_rows:,} rows, {why}, so "
            "none was removed. If the API user lost sight of a branch, restore its access. If the "
            f"rows are really gone, or you narrowed `where`, run {self.command}, or set "
            "`allow_mass_delete` in the Launchpad."
        )

    def blocked_delete(self, rows: int) -> BlockedDelete:
        """It must outlast the table's growth, and the return of a few of the rows."""
        return BlockedDelete(min(self.limit, rows // 2), str(self.max_deletes))
