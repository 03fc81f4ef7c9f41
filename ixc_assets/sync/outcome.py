"""What a run did."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from ixc_assets.keys import BEFORE_FIRST, EVERY_KEY, Span
from ixc_assets.warehouse.causes import OpenLetters
from ixc_assets.warehouse.load import Changes


@dataclass(frozen=True)
class Comparison:
    source_rows: int
    held_rows: int
    """Rows in the table, plus those that exist only as dead letters or as repeats of a key."""
    missing_rows_loaded: int = 0
    problem: str | None = None
    refused_rows: int = 0
    """The deletes that the guard refused, if that is the problem."""
    can_retry: bool = False
    """Whether the problem may pass by itself."""
    span: Span = EVERY_KEY
    """The keys that were counted."""
    unrepaired: bool = False
    """The counts differ, and `reconcile: false` leaves that to a full run."""

    @property
    def description(self) -> str:
        counts = (
            f"IXC counts {self.source_rows:,} rows and the copy accounts for {self.held_rows:,}"
        )
        scope = ""
        if self.span.after > BEFORE_FIRST:
            scope = (
                f" Only recent keys were counted, from {self.span.after + 1}: an older delete waits "
                "for the next day's first run."
            )
        if self.problem:
            return self.problem
        if self.unrepaired:
            return f"{counts}. With `reconcile: false`, that waits for the next full run.{scope}"
        if self.source_rows != self.held_rows:
            return f"{counts}. Rows that changed in IXC during the run explain the gap.{scope}"
        return f"The counts agree.{scope}"


@dataclass(frozen=True)
class Outcome:
    mode: str
    resumed: bool
    extracted: int
    rejected: int
    repeated: int
    changes: Changes
    table_rows: int
    column_types: Mapping[str, str]
    cursor_before: datetime | None
    cursor_after: datetime | None
    requests: int
    timings: Mapping[str, timedelta]
    comparison: Comparison | None
    """None when only some rows were reloaded, and nothing was refused."""
    new_letters: int
    open_letters: OpenLetters
    rescued: Mapping[str, int]

    @property
    def full(self) -> bool:
        return self.mode == "full"

    @property
    def mismatch(self) -> str | None:
        return self.comparison.problem if self.comparison else None

    @property
    def stamp_warning(self) -> str | None:
        if not self.changes.unwatched:
            return None
        return (
            f"Rows that changed without their stamp moving: {self.changes.unwatched:,}. They are "
            "right now, but neither the cursor nor `recheck` finds such edits. If that matters, "
            "name those rows in `recheck`, or use `strategy: full`."
        )

    @property
    def duration(self) -> timedelta:
        # Validation overlaps the extraction.
        return sum((t for stage, t in self.timings.items() if stage != "VALIDATE"), timedelta())

    @property
    def row_counts(self) -> dict[str, int]:
        return {
            "rows_extracted": self.extracted,
            "rows_inserted": self.changes.inserted,
            "rows_updated": self.changes.updated,
            "rows_unchanged": self.changes.unchanged,
            "rows_deleted": self.changes.deleted,
            "rows_rejected": self.rejected,
            "rows_repeated": self.repeated,
        }

    @property
    def summary(self) -> str:
        changes = self.changes
        return (
            f"{self.mode.capitalize()}: read {self.extracted:,} rows in {self.requests:,} requests and "
            f"{self.duration.total_seconds():.1f} s; {changes.inserted:,} new, {changes.updated:,} "
            f"changed, {changes.deleted:,} gone, {self.rejected:,} rejected. The table has "
            f"{self.table_rows:,} rows. {self.comparison.description if self.comparison else ''}"
        ).strip()
