"""How many rows a run may remove without the user's confirmation. Pure."""

import sys
from dataclasses import dataclass

from ixc_assets.config.settings import SourceName
from ixc_assets.config.values import Quota
from ixc_assets.warehouse.etl.checkpoints import BlockedDelete

ALWAYS_ALLOWED = 10

_FIRST_SUSPICION: dict[SourceName, str] = {
    "api": "If the API user lost access to a branch, restore that access.",
    "mariadb": "If IXC's database is being restored, wait until that ends.",
}
_USUAL_QUOTA = Quota(ALWAYS_ALLOWED, percent=5)


@dataclass(frozen=True)
class DeletedRows:
    rows: int
    """Rows that only left `where` do not count, unless the user has changed `where`."""
    empties_table: bool = False
    whole_branch: str | None = None
    """The name of a branch column, if every row of one branch would go, and it has over 10 rows."""


@dataclass(frozen=True)
class DeleteLimits:
    table_rows: int
    max_deletes: Quota | None = None
    blocked_before: BlockedDelete | None = None
    is_confirmed: bool = False
    keeps_rows: bool = False
    allows_leaving_filter: bool = False
    """Whether a row that IXC has, outside `where`, may go without counting."""
    is_clock_far_ahead: bool = False
    """IXC's clock is over a day ahead, so a `where` with `N days ago` may have moved by mistake."""
    command: str = ""
    source: SourceName = "api"

    @property
    def limit(self) -> int:
        limit = (self.max_deletes or _USUAL_QUOTA).of(self.table_rows)
        if self.keeps_rows and not self.max_deletes:
            limit = sys.maxsize  # `keep_deleted` exists for purges of old rows.
        if self.blocked_before and self.blocked_before.max_deletes == str(self.max_deletes):
            return min(limit, self.blocked_before.tolerated)
        return limit

    def objection(self, deleted: DeletedRows) -> str | None:
        if self.is_confirmed or not deleted.rows:
            return None
        if deleted.empties_table:
            why = "which would empty it"
        elif deleted.whole_branch:
            why = f"among them every row of one `{deleted.whole_branch}`"
        elif deleted.rows > self.limit:
            why = "which is too many to remove without confirmation"
        else:
            return None
        return (
            f"IXC no longer lists {deleted.rows:,} of the table's {self.table_rows:,} rows, {why}, so "
            f"none was removed. {_FIRST_SUSPICION[self.source]} If the rows are really gone, or you "
            f"narrowed `where`, run {self.command}, or set `allow_mass_delete` in the Launchpad."
        )

    def blocked_delete(self, rows: int) -> BlockedDelete:
        """The delete must stay blocked if the table grows, or if a few of the rows come back."""
        return BlockedDelete(min(self.limit, rows // 2), str(self.max_deletes))
