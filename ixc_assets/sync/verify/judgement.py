"""Turns the evidence about a stream into findings, for a sync and for the check run alone. Pure."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from ixc_assets.errors import quoted
from ixc_assets.findings import Finding, FindingCode, Severity, at_least, message_of, with_code
from ixc_assets.keys import BEFORE_FIRST, EVERY_KEY, LAST, Span
from ixc_assets.sync.bisection import RangeCount, describe, is_explained

Occasion = Literal["full load", "incremental run", "check alone"]
ValueComparison = Literal["read", "checksums"]

FEW_VALUES = 10
"""Up to this many values of a column may fail to fit its type, and be only a warning."""

_FEW_REPEATS = 10


@dataclass(frozen=True)
class CountComparison:
    source_rows: int
    held_rows: int
    """Rows in the table, plus those that exist only as dead letters or as repeats of a key."""
    span: Span = EVERY_KEY
    """The keys that were counted."""
    differing: tuple[Span, ...] = ()
    """Where the counts were last found to differ."""
    source_rows_before_repair: int | None = None
    """IXC's count before those ranges were read again. None if they were not."""
    missing_rows_loaded: int = 0
    repeated_rows: int = 0

    @property
    def counts_every_key(self) -> bool:
        return self.span.after == BEFORE_FIRST

    def __str__(self) -> str:
        return f"IXC counts {self.source_rows:,} rows and the copy accounts for {self.held_rows:,}"


@dataclass(frozen=True)
class Verification:
    comparison: CountComparison | None = None
    """None when only some rows were reloaded."""
    findings: tuple[Finding, ...] = ()
    blocked_deletes: int = 0
    reused_after: int = LAST
    """The rows that changed above this key may be other rows, under keys given out again."""
    values: ValueComparison | None = None
    """How this run compared every value with IXC's, if it did."""
    values_proved_before: datetime | None = None
    open_dead_letters: int = 0

    @property
    def mismatch(self) -> str | None:
        return message_of(at_least(Severity.MISMATCH, self.findings))

    @property
    def is_source_stale(self) -> bool:
        return bool(with_code(FindingCode.STALE_REPLICA, self.findings))

    @property
    def proof(self) -> Literal["values", "counts"] | None:
        """What was shown to agree with IXC. This is a stored format."""
        if (
            self.mismatch
            or not self.comparison
            or with_code(FindingCode.NOT_RECONCILED, self.findings)
        ):
            return None
        return "values" if self.values else "counts"

    @property
    def description(self) -> str:
        """What the comparison showed."""
        if self.mismatch or not self.comparison:
            return self.mismatch or ""
        return f"{self._of_the_counts(self.comparison)} {self._of_the_values()}".strip()

    def _of_the_values(self) -> str:
        if self.proof == "values":
            how = " by checksum" if self.values == "checksums" else ", by reading every row"
            return f"Every value was proved{how}{self._exceptions()}."
        if before := self.values_proved_before:
            return (
                f"Values were not compared. Every value was last proved at {before:%Y-%m-%d %H:%M}."
            )
        return "Values were not compared."

    def _exceptions(self) -> str:
        """Where the table may differ from IXC in spite of the proof."""
        places = {
            "the columns that IXC no longer lists": with_code(
                FindingCode.COLUMN_UNLISTED, self.findings
            ),
            "the rows that are dead letters": self.open_dead_letters,
        }
        found = " and ".join(place for place, holds in places.items() if holds)
        return found and f", except in {found}"

    def _of_the_counts(self, counts: CountComparison) -> str:
        text = "The counts agree."
        if counts.source_rows != counts.held_rows:
            text = message_of(with_code(FindingCode.NOT_RECONCILED, self.findings)) or (
                f"{counts}. Rows that changed in IXC during the run explain the gap."
            )
        if counts.counts_every_key:
            return text
        return (
            f"{text} Only recent keys were counted, from {counts.span.after + 1}. An older row "
            "that was deleted is found by the next day's first run."
        )


def judge_counts(counts: CountComparison, key: str, occasion: Occasion) -> Verification:
    finding = _count_finding(counts, key, occasion)
    return Verification(counts, (finding,) if finding else ())


def _count_finding(counts: CountComparison, key: str, occasion: Occasion) -> Finding | None:
    if counts.repeated_rows > max(_FEW_REPEATS, counts.held_rows / 100):
        return Finding(
            FindingCode.KEY_NOT_UNIQUE,
            f"{counts.repeated_rows:,} rows repeat or lack a key, so `{key}` does not identify a "
            "row. Set `pk_column` to a unique column.",
        )
    if counts.source_rows == counts.held_rows:
        return None
    if (before := counts.source_rows_before_repair) is not None:
        after = RangeCount(counts.span, counts.source_rows, counts.held_rows)
        if is_explained(before, after):
            return None
        return Finding(
            FindingCode.COUNTS_DIFFER,
            f"{counts}, even after reading {describe(counts.differing, key)} again. Run again. If "
            "the error repeats, run `ixc-assets check`: IXC's totals do not agree with the rows it lists.",
            # If IXC's count is still changing, or missing rows were found, a retry may succeed.
            can_retry=before != counts.source_rows or bool(counts.missing_rows_loaded),
        )
    if occasion == "check alone":
        return Finding(
            FindingCode.COUNTS_DIFFER,
            f"{counts}. They differ at {describe(counts.differing, key)}. Materialize the asset to "
            "bring it up to date.",
        )
    if occasion == "full load" and counts.source_rows > counts.held_rows:
        return Finding(
            FindingCode.COUNTS_DIFFER,
            f"IXC counts {counts.source_rows:,} rows and the load read {counts.held_rows:,}. Run "
            "again, or turn `reconcile` on to find and repair the difference.",
            can_retry=True,
        )
    return Finding(
        FindingCode.NOT_RECONCILED,
        f"{counts}. With `reconcile: false`, the difference stays until the next full run.",
    )


def judge_checksums(differing: Sequence[Span], key: str) -> tuple[Finding, ...]:
    """`differing` are the spans whose checksums no repair could make agree."""
    if not differing:
        return ()
    message = (
        f"IXC's checksums differ from the copy's, even after reading {describe(differing, key)} "
        "again. Run `ixc-assets sync --full`. If the error returns, IXC's database gives checksums "
        "that do not agree with its rows: check any proxy in front of it."
    )
    return (Finding(FindingCode.VALUES_DIFFER, message, can_retry=True),)


def judge_columns(unlisted: Collection[str], misfits: Mapping[str, int]) -> tuple[Finding, ...]:
    """`misfits` is what `count_misfits` returned."""
    findings = []
    if unlisted:
        findings.append(
            Finding(
                FindingCode.COLUMN_UNLISTED,
                f"IXC has stopped listing {quoted(unlisted)}. The stored values stay, but they "
                "will not change, and new rows get null. If IXC renamed the column, use the new one "
                "in your queries. Then rename the old column in the table to keep its values as "
                "your own, or name it in `exclude` to erase them.",
            )
        )
    if unfit := [name for name, count in misfits.items() if count > FEW_VALUES]:
        findings.append(
            Finding(
                FindingCode.VALUES_DO_NOT_FIT,
                f"Most values that IXC sent for {quoted(unfit)} do not fit the column's type, so "
                "they loaded as null. `_rescued` has them. Set a type that fits in `types`, such "
                "as `text`. If IXC is sending good values again, run `ixc-assets sync --full`.",
            )
        )
    return tuple(findings)


@dataclass(frozen=True)
class ValuesRead:
    """The non-empty values of one column that a full load read, or that another run wrote."""

    fitting: int
    misfits: int


def count_misfits(
    before: Mapping[str, int],
    read: Mapping[str, ValuesRead],
    stored_before: Mapping[str, int],
    stored: Mapping[str, int],
) -> dict[str, int]:
    """For each column, the values that failed to fit while most did. Small runs add up, and a count
    above `FEW_VALUES` stays until those values have left the table."""
    counts = {}
    for name, in_table in stored.items():
        count, values = before.get(name, 0), read.get(name, ValuesRead(0, 0))
        if values.misfits > values.fitting:
            count += values.misfits
        elif values.fitting and count <= FEW_VALUES:
            count = 0
        else:
            count -= max(0, stored_before.get(name, 0) - in_table)
        if count > 0:
            counts[name] = min(count, in_table)
    return counts


def judge_edits(unnoticed: int) -> tuple[Finding, ...]:
    if not unnoticed:
        return ()
    message = (
        f"Rows that changed without a new update timestamp: {unnoticed:,}. They are correct now, but "
        "neither the cursor nor `recheck` finds such edits. If that matters, name those rows in "
        "`recheck`, or use `strategy: full`."
    )
    return (Finding(FindingCode.EDITS_WITHOUT_TIMESTAMP, message),)
