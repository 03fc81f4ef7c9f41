"""Estimates how many rows a stream reads from IXC, and how long that takes."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from ixc_assets.catalog import Strategy
from ixc_assets.config import StreamConfig
from ixc_assets.config.conditions import Condition, Conditions
from ixc_assets.diagnostics.check.results import CheckResult
from ixc_assets.diagnostics.check.sample import Sample
from ixc_assets.keys import EVERY_KEY
from ixc_assets.records.sanitize import parse_timestamp
from ixc_assets.sources.protocol import Filter, Source
from ixc_assets.sync.extract.filter_checks import open_rows_left_out
from ixc_assets.sync.planning import filters
from ixc_assets.sync.planning.survey import SourceState

NIGHT = timedelta(hours=8)

_SHORT_LOAD = timedelta(seconds=20)
_WINDOWS_IN_DAYS = (7, 30, 90, 180, 365, 730, 1825)
# Date columns that show how old a row is. Those that IXC indexes come first.
_AGE_COLUMNS = (
    "data_vencimento",
    "acctstarttime",
    "data",
    "data_emissao",
    "data_abertura",
    "data_criacao",
)


@dataclass(frozen=True)
class Estimate:
    rows: int
    rows_per_second: float
    nightly_rows: int
    """Only the rows that can be counted in advance."""
    nightly_description: str
    checksums: timedelta | None = None
    """How long the server takes to compute those of every row."""

    @property
    def full_load(self) -> timedelta:
        return timedelta(seconds=self.rows / self.rows_per_second)


@dataclass(frozen=True)
class Estimator:
    stream: StreamConfig
    source: Source
    surveyed: SourceState
    now: datetime
    sample: Sample

    def estimate(
        self, strategy: Strategy, recheck: Conditions, checksums: timedelta | None = None
    ) -> Estimate:
        rows, speed = self.surveyed.survey.total, max(self.sample.rows_per_second, 0.01)
        if strategy == "full":
            return Estimate(rows, speed, rows, f"all {rows:,} rows")
        nightly, description = 0, "the new rows"
        if strategy == "delta":
            nightly = self._count(Filter(self.now - timedelta(days=1), self.now))
            description = f"the changed rows ({nightly:,} in the last 24 h)"
        if recheck:
            rechecked = self._rows_to_recheck(recheck)
            nightly += rechecked or 0
            description += (
                f" and {'the' if rechecked is None else f'{rechecked:,}'} rows to recheck"
            )
        if checksums:
            duration = format_duration(checksums)
            description += f", and proves every value by checksum, which takes MariaDB {duration}"
        if self.stream.full_schedule:
            description += ". A scheduled full run reads every row"
        return Estimate(rows, speed, nightly, description, checksums)

    def result(self, estimate: Estimate, connections: int, is_loaded: bool) -> CheckResult:
        detail = (
            f"IXC has {estimate.rows:,} rows. A {'full' if is_loaded else 'first'} load takes "
            f"{format_duration(estimate.full_load)} at the measured speed of "
            f"{estimate.rows_per_second:,.0f} rows per second."
        )
        if self.stream.source == "mariadb" and estimate.full_load >= _SHORT_LOAD:
            detail += (
                " That is for reading and converting. PostgreSQL needs more time to store them."
            )
        if connections > 1 and estimate.full_load >= timedelta(hours=1):
            quickest = format_duration(estimate.full_load / connections)
            detail += f" That is with one connection. With {connections}, it may take {quickest}."
        detail += f" A nightly run reads {estimate.nightly_description}."
        if estimate.full_load <= NIGHT or is_loaded:
            return CheckResult(self.stream, "estimate", "ok", detail)
        condition, rows = self._suggest_limit(int(NIGHT.total_seconds() * estimate.rows_per_second))
        where = ", ".join(f'"{each}"' for each in (*self.stream.where, condition))
        duration = format_duration(timedelta(seconds=rows / estimate.rows_per_second))
        detail += (
            " The first load would take more than one night. "
            f"The `where` below limits it to {rows:,} rows and "
            f"{duration}.{self._open_rows_warning(condition)}"
        )
        return CheckResult(self.stream, "estimate", "note", detail, lines=(f"where: [{where}]",))

    def _open_rows_warning(self, condition: Condition) -> str:
        source, listed, today = self.source, self.surveyed.columns, self.now.date()
        limited = source.within((*source.where, *filters.resolve((condition,), listed, today)))
        rows = open_rows_left_out(self.stream, source, limited, listed, today)
        if rows is None:
            return " It leaves out the older rows, even those that are still open."
        if not rows:
            return " Today, every row that is still open is inside that limit."
        return (
            f" It leaves out rows that are still open: {rows:,}. They will be missing from your "
            "totals. To keep them, add no `where`: the first load continues on the next nights."
        )

    def _rows_to_recheck(self, recheck: Conditions) -> int | None:
        if filters.can_be_sent(recheck):
            return self._count(Filter(conditions=recheck))
        if [condition.column for condition in recheck] == [self.stream.replication_key]:
            dated = self._count(Filter(since=datetime(1971, 1, 1)))
            return max(0, self.surveyed.survey.total - dated)
        return None

    def _suggest_limit(self, max_rows: int) -> tuple[Condition, int]:
        """Finds the longest period with at most `max_rows` rows.

        Short periods are tried first, because they are cheaper to count.
        """
        best = None
        column = self._age_column()
        for days in _WINDOWS_IN_DAYS if column else ():
            window = Condition(str(column), ">=", days_ago=days)
            sent = filters.resolve((window,), self.surveyed.columns, self.now.date())
            rows = self._count(Filter(conditions=sent))
            if rows > max_rows:
                break
            best = (window, rows) if rows else None
        if best:
            return best
        # Keys are unique, so this range has at most `max_rows` rows.
        first = (self.surveyed.survey.top_key or 0) - max_rows + 1
        newest = Condition(self.stream.pk_column, ">=", (str(first),))
        return newest, self._count(Filter(conditions=(newest,)))

    def _age_column(self) -> str | None:
        listed = self.surveyed.columns
        for name in _AGE_COLUMNS:
            is_usable = not filters.objection(self.stream, (Condition(name, ">="),), listed)
            if is_usable and any(map(parse_timestamp, self.sample.rows.column(name))):
                return name
        return None

    def _count(self, where: Filter) -> int:
        return self.source.count(EVERY_KEY, where)


def total_estimate(estimates: Sequence[Estimate]) -> CheckResult:
    duration = format_duration(sum((estimate.full_load for estimate in estimates), timedelta()))
    detail = (
        f"IXC has {sum(each.rows for each in estimates):,} rows in {len(estimates)} streams, and "
        f"loading them takes {duration}. A nightly run reads about "
        f"{sum(each.nightly_rows for each in estimates):,} rows, plus the new rows of any `append` stream."
    )
    if checksums := sum((each.checksums or timedelta() for each in estimates), timedelta()):
        detail += f" Its checksums take MariaDB {format_duration(checksums)}."
    return CheckResult(None, "estimate", "ok", detail)


def format_duration(duration: timedelta) -> str:
    minutes = duration / timedelta(minutes=1)
    if minutes < 1:
        return "less than a minute"
    return f"{minutes:.0f} min" if minutes < 59.5 else f"{minutes / 60:,.1f} h"
