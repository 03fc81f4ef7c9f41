"""What a run is told, and what it tells."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from ixc_assets.warehouse.causes import OpenLetters
from ixc_assets.warehouse.load import Changes

WAITING = "Waiting for another run of this client to finish its stream."
RESUMING = "Resuming a full load"


@dataclass(frozen=True)
class Options:
    full: bool = False
    allow_mass_delete: bool = False
    accept_new_base_url: bool = False
    accept_new_hash_key: bool = False


@dataclass(frozen=True)
class Comparison:
    source_rows: int
    held_rows: int
    """Rows in the table, plus those that exist only as dead letters or as repeats of a key."""
    missing_rows_loaded: int = 0
    problem: str | None = None


@dataclass(frozen=True)
class Outcome:
    full: bool
    resumed: bool
    extracted: int
    rejected: int
    repeated: int
    changes: Changes
    table_rows: int
    column_types: dict[str, str]
    cursor_before: datetime | None
    cursor_after: datetime | None
    requests: int
    timings: dict[str, timedelta]
    comparison: Comparison | None
    """None when the stream does not reconcile and nothing seemed wrong."""
    new_letters: int
    open_letters: OpenLetters
    rescued: dict[str, int]

    @property
    def mode(self) -> str:
        return "full" if self.full else "delta"

    @property
    def mismatch(self) -> str | None:
        return self.comparison.problem if self.comparison else None

    @property
    def stamp_warning(self) -> str | None:
        if not self.changes.unstamped:
            return None
        return (
            f"Rows that changed without their stamp moving: {self.changes.unstamped:,}. They are "
            "right now, but a delta misses such edits. If that matters, use `strategy: full`."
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


class Observer:
    """Hears of a run as it goes. This one ignores it all."""

    def say(self, message: str) -> None:
        pass

    def warn(self, message: str) -> None:
        pass

    def advance(self, rows_read: int, rows_expected: int | None) -> None:
        pass

    def published(self, outcome: Outcome) -> None:
        pass
