"""How many rows a run may remove without the user's word."""

from dataclasses import dataclass

from ixc_assets.errors import MassDeleteError

_ALWAYS_ALLOWED = 10
_FULL_PERCENT = 20
_DELTA_PERCENT = 1


@dataclass(frozen=True)
class Guard:
    table_rows: int
    full: bool
    lifted: bool

    def allow(self, removals: int) -> None:
        percent = _FULL_PERCENT if self.full else _DELTA_PERCENT
        too_many = removals > _ALWAYS_ALLOWED and removals * 100 > self.table_rows * percent
        if not self.lifted and (too_many or removals >= self.table_rows > 0):
            raise MassDeleteError(
                f"IXC no longer lists {removals:,} of the table's {self.table_rows:,} rows, too many "
                "to remove unasked, so none was. If the API user lost sight of a branch, restore "
                "its access. If the rows are really gone, run `ixc-assets sync --allow-mass-delete`, "
                "or set `allow_mass_delete` in the Launchpad."
            )
