"""A metric's stored rows, and the rules that tell a zero from a value that is not known."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property
from typing import Any, NamedTuple

from ixc_assets.catalog.metrics.metric import AS_OF, NOTES, Metric
from ixc_assets.metrics.notes import Note, NoteCode, notes_from_json
from ixc_assets.metrics.report import formats, wording
from ixc_assets.metrics.report.formats import Number, Unit
from ixc_assets.metrics.report.months import last_day, month_of
from ixc_assets.metrics.report.page import Cell

Row = Mapping[str, Any]
_UNITS = {"money": formats.MONEY, "rate": formats.RATE, "hours": formats.HOURS}


class Measure(NamedTuple):
    label: str
    column: str
    unit: Unit


@dataclass(frozen=True)
class Value:
    amount: Number | None
    missing: str = ""
    """Why the amount is None."""
    doubts: frozenset[tuple[NoteCode, str]] = frozenset()
    """What may distort it, and in which stream."""

    def cell(self, unit: Unit, detail: str = "") -> Cell:
        if self.amount is None:
            return Cell("", missing=self.missing)
        return Cell(unit.text(self.amount), detail, is_doubtful=bool(self.doubts))


@dataclass(frozen=True)
class MetricData:
    metric: Metric
    today: date
    rows: Sequence[Row] = ()
    """Oldest first, with `_as_of` in the client's time zone."""
    first: date | None = None
    """The table's first month or day, which may be before `rows`."""
    absence: str = ""
    """Why there are no rows."""
    obstacles: Sequence[Note] = ()
    """Why the metric cannot be built now."""
    counted_at: datetime | None = None
    """When the stream whose rows were counted was synced, if known. `_as_of` may be a lookup table's."""

    @property
    def as_of(self) -> datetime:
        moment: datetime = self.rows[-1][AS_OF]
        return moment

    @cached_property
    def through(self) -> date:
        """The last day that the rows cover. Nothing is known of a later day."""
        synced_on = (self.counted_at or self.as_of).date()
        return min(self.today, self.days[-1] if self.metric.is_snapshot else synced_on)

    @cached_property
    def is_stale(self) -> bool:
        """Yesterday's data is normal until tonight's sync."""
        return bool(self.rows) and self.through < self.today - timedelta(1)

    @property
    def month_of_levels(self) -> date:
        """Until a month's first sync, the current levels are those of the last month's last day."""
        return month_of(self.through if self.rows and not self.is_stale else self.today)

    @cached_property
    def by_day(self) -> Mapping[date, Sequence[Row]]:
        """In a monthly table, the day is the first of the month."""
        found = defaultdict(list)
        for row in self.rows:
            found[row[self.metric.period]].append(row)
        return dict(found)

    @cached_property
    def days(self) -> list[date]:
        return list(self.by_day)

    def measure(self, figure: str) -> Measure:
        column = self.metric.columns[figure]
        return Measure(column.label, figure, _UNITS.get(str(column.unit), formats.COUNT))

    def phrase(self, name: str) -> str:
        column = self.metric.columns[name]
        return column.phrase or column.label.lower()

    def notes_on(self, day: date) -> list[Note]:
        """Each snapshot has its own notes. Any other table has the same ones in all its rows."""
        row = self.by_day[day][0] if self.metric.is_snapshot else self.rows[-1]
        # Old data is shown with its date, so a note that it is old would add nothing.
        return [
            n for n in notes_from_json(row[NOTES]) if n.code != NoteCode.STALE or not self.is_stale
        ]

    def is_partial(self, month: date) -> bool:
        return month == month_of(self.through)

    def rows_between(self, start: date, end: date) -> list[Row]:
        end = min(end, self.through)
        return [row for day in self.days if start <= day <= end for row in self.by_day[day]]

    def last_snapshot_in(self, month: date) -> date | None:
        return max((day for day in self.days if month_of(day) == month), default=None)

    def in_month(
        self, column: str, month: date, only: Callable[[Row], bool] | None = None
    ) -> Value:
        """The total of the month's rows, or of its last snapshot."""
        if not self.rows:
            return Value(None, self.absence)
        if not self.metric.is_snapshot:
            return self.between(column, month, last_day(month), only)
        if day := self.last_snapshot_in(month):
            return self.total(column, filter(only, self.by_day[day]), day)
        if self.first and month < self.first:
            return Value(None, f"As medições começaram em {formats.day(self.first)}.")
        return Value(None, f"Não há medição de {formats.month(month)}.")

    def between(
        self, column: str, start: date, end: date, only: Callable[[Row], bool] | None = None
    ) -> Value:
        if start > self.through:
            return Value(None, f"Os dados vão só até {formats.day(self.through)}.")
        if self.first and end < month_of(self.first):
            return Value(None, f"Não há registros antes de {formats.month(self.first)}.")
        return self.total(column, filter(only, self.rows_between(start, end)), start)

    def total(self, column: str, rows: Iterable[Row], day: date) -> Value:
        notes = [note for note in self.notes_on(day) if column in note.figures]
        if causes := [wording.cause(note) for note in notes if note.makes_null]:
            return Value(None, causes[0])
        amounts = [row[column] for row in rows]
        if None in amounts:
            return Value(None, wording.empty_value(column))
        return Value(sum(amounts), doubts=frozenset((note.code, note.stream) for note in notes))


ClientData = Mapping[str, MetricData]
"""By the metric's name."""
