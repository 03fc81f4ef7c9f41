"""Everything that a run will do. `planner.py` makes the plan, and the other steps follow it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import ClassVar

from ixc_assets.catalog import Strategy
from ixc_assets.config.conditions import Conditions
from ixc_assets.keys import Span
from ixc_assets.records.selection import ColumnSelection
from ixc_assets.sources.protocol import SourceInfo
from ixc_assets.sync.planning.column_plan import ColumnPlan
from ixc_assets.sync.planning.cursor import Rewind
from ixc_assets.sync.planning.delete_limits import DeleteLimits
from ixc_assets.warehouse.etl.checkpoints import SourcePosition, VerifiedWindow
from ixc_assets.warehouse.etl.load_progress import StagedLoad


@dataclass(frozen=True)
class Window:
    """The rows whose update timestamp is at or after the cursor."""

    since: datetime
    expected: int | None = None
    """IXC counted at least this many before the reading, if the survey could tell."""
    latest_edits: Mapping[int, datetime] = field(default_factory=dict)
    """The latest edits that the last run saw. If one is undone, IXC was restored from a backup."""
    rewind: Rewind | None = None
    verified_window: VerifiedWindow | None = None
    """A part that need not be read again if IXC still counts as many rows in it."""


@dataclass(frozen=True)
class ClosedSessions:
    """What to read again of the sessions that are closed."""

    ended: str
    """The column that says when a session ended."""
    ended_before: datetime
    """The cursor fetches those that ended from here on."""
    recent_since: datetime
    modified: Conditions = ()
    """Read each day: the recent sessions that were modified."""
    ended_since: datetime | None = None
    """Read each week: every session that ended from this time on."""


@dataclass(frozen=True)
class Refresh:
    """What to read again of the rows already held, in the table or in a resumed load."""

    window: Window | None = None
    recheck: Conditions = ()
    where_moved: bool = False
    """A `where` with `N days ago` has moved to another day."""
    entered: tuple[Conditions, ...] = ()
    """Filters for the rows that came into `where` when it moved."""
    dead_letters: bool = False
    late_keys_after: int | None = None
    """The run asks for the keys above this one that the table lacks, since a count could miss them."""
    closed_sessions: ClosedSessions | None = None
    compares_checksums: bool = False

    @property
    def daily_work(self) -> str:
        """The end of a sentence about the run."""
        if self.compares_checksums:
            return ", with the daily comparison of checksums"
        return ", with the daily recheck" if self.recheck else ""


@dataclass(frozen=True, kw_only=True)
class ReadingPlan:
    """Which rows a run reads."""

    mode: ClassVar[str]
    is_full: ClassVar[bool] = False
    is_partial: ClassVar[bool] = False
    """Only the rows with these `keys`, or that meet these `conditions`. It proves nothing."""
    moves_cursor: ClassVar[bool] = False
    refresh: Refresh = Refresh()
    is_repair: bool = False
    """The table is wrong until a full load has read everything."""
    resume: StagedLoad | None = None
    keys: tuple[int, ...] = ()
    conditions: Conditions = ()

    @property
    def cursor_window(self) -> Window | None:
        """A delta's. The window of a resumed load starts at its first attempt, not at the cursor."""
        return None if self.is_full else self.refresh.window


@dataclass(frozen=True)
class FullLoad(ReadingPlan):
    mode = "full"
    is_full = moves_cursor = True
    reason: str

    def __str__(self) -> str:
        return f"Full load: {self.reason}."


class Delta(ReadingPlan):
    mode = "delta"
    moves_cursor = True

    def __str__(self) -> str:
        since = self.refresh.window and self.refresh.window.since
        return f"Delta from {since}{self.refresh.daily_work}."


class Append(ReadingPlan):
    mode = "append"

    def __str__(self) -> str:
        return f"New keys{self.refresh.daily_work}."


class SomeRows(ReadingPlan):
    mode = "rows"
    is_partial = True

    def __str__(self) -> str:
        return "Reloading only the rows asked for."


@dataclass(frozen=True)
class Plan:
    source: SourceInfo
    reading: ReadingPlan
    strategy: Strategy
    """It differs from the stream's if the default strategy cannot work on this IXC."""
    columns: ColumnPlan
    selection: ColumnSelection
    """It has a salt only if this run can keep every stored checksum correct."""
    proves_values_daily: bool
    delete_limits: DeleteLimits
    position: SourcePosition
    next_cursor: datetime | None
    """Where the cursor goes if all is well."""
    window_to_verify: tuple[datetime, datetime] | None
    open_rows: Conditions
    """The stream's `recheck`: the rows that are expected to change."""
    recheck_may_fall_back: bool
    """Whether the run continues, with the stored rows alone, if IXC cannot filter by `recheck`."""
    sliding: Conditions
    """The conditions of `where` that say `N days ago`, as of today."""
    counted: Span
    is_first_of_the_day: bool
    reconciles: bool
    keeps_staged_load: bool
    top_key_fell: bool
    """Only under `keep_deleted`: IXC's greatest key is below one that it listed before."""
    warnings: tuple[str, ...]

    @property
    def recheck(self) -> Conditions:
        return () if self.proves_values_daily else self.open_rows

    @property
    def compares_checksums(self) -> bool:
        return self.reading.refresh.compares_checksums
