"""What a run did."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from ixc_assets.findings import Finding, FindingCode, Severity, at_least, message_of, with_code
from ixc_assets.sync.verify.judgement import CountComparison, Verification
from ixc_assets.warehouse.etl.dead_letter_causes import OpenDeadLetters
from ixc_assets.warehouse.target.merge import Changes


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
    verification: Verification
    new_dead_letters: int
    open_dead_letters: OpenDeadLetters
    rescued: Mapping[str, int]

    @property
    def full(self) -> bool:
        return self.mode == "full"

    @property
    def comparison(self) -> CountComparison | None:
        return self.verification.comparison

    @property
    def findings(self) -> tuple[Finding, ...]:
        return self.verification.findings

    @property
    def mismatch(self) -> str | None:
        return self.verification.mismatch

    @property
    def failure(self) -> str | None:
        return message_of(at_least(Severity.FAILURE, self.findings))

    @property
    def missed_edits_warning(self) -> str | None:
        return message_of(with_code(FindingCode.EDITS_WITHOUT_TIMESTAMP, self.findings))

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
    def rejection_warning(self) -> str:
        rows = "1 row was" if self.rejected == 1 else f"{self.rejected:,} rows were"
        causes = "; ".join(f"{c.text} ({c.letters:,})" for c in self.open_dead_letters.causes)
        why = f" The causes of this stream's dead letters are: {causes}." if causes else ""
        return f"{rows} rejected and not loaded.{why}"

    @property
    def summary(self) -> str:
        changes = self.changes
        return (
            f"{self.mode.capitalize()}: read {self.extracted:,} rows in {self.requests:,} requests and "
            f"{self.duration.total_seconds():.1f} s; {changes.inserted:,} new, {changes.updated:,} "
            f"changed, {changes.deleted:,} deleted, {self.rejected:,} rejected. The table has "
            f"{self.table_rows:,} rows. {self.verification.description}"
        ).strip()
