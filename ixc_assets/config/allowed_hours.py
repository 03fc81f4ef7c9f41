"""Some hours of each day, as in `allowed_hours` and `busy_hours`. Pure: the time is always a parameter."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime, time, timedelta
from itertools import count, takewhile
from zoneinfo import ZoneInfo

_DAY = timedelta(days=1)


@dataclass(frozen=True)
class AllowedHours:
    """They may run past midnight. A stored format, in the progress of an unfinished load."""

    start: time
    end: time
    timezone: str

    def __str__(self) -> str:
        return f"{self.start:%H:%M}-{self.end:%H:%M}"

    @property
    def is_always(self) -> bool:
        return self.start == self.end

    @property
    def length(self) -> timedelta:
        start, end = (datetime.combine(datetime.min, each) for each in (self.start, self.end))
        return (end - start) % _DAY or _DAY

    def within_one_day(self) -> "AllowedHours":
        """If they run past midnight, their longer side."""
        sides = replace(self, start=time()), replace(self, end=time())
        return max(sides, key=lambda side: side.length) if time() < self.end < self.start else self

    def is_open(self, moment: datetime) -> bool:
        return self.next_open(moment) == moment

    def next_open(self, moment: datetime) -> datetime:
        """`moment` itself, if it is within the hours."""
        return moment if self.is_always else next(self._periods(moment))[0]

    def open_time(self, since: datetime, until: datetime) -> timedelta:
        if self.is_always:
            return max(until - since, timedelta())
        periods = takewhile(lambda period: period[0] < until, self._periods(since))
        return sum((min(end, until) - start for start, end in periods), timedelta())

    def after(self, moment: datetime, open_time: timedelta) -> datetime:
        """When so much open time has passed since `moment`."""
        if self.is_always:
            return moment + open_time
        for start, end in self._periods(moment):
            if open_time < end - start:
                break
            open_time -= end - start
        return start + open_time

    def notice(self, moment: datetime) -> str:
        opening = self.next_open(moment).astimezone(ZoneInfo(self.timezone))
        return (
            f"The API can be used only in its `allowed_hours`, {self} in {self.timezone}. "
            f"The next time is {opening:%Y-%m-%d at %H:%M}."
        )

    def _periods(self, since: datetime) -> Iterator[tuple[datetime, datetime]]:
        """The open periods from `since` on. They are in UTC, where subtraction gives real time."""
        zone, since = ZoneInfo(self.timezone), since.astimezone(UTC)
        for days in count(-1):
            opening = datetime.combine(since.astimezone(zone) + days * _DAY, self.start, zone)
            start, end = opening.astimezone(UTC), (opening + self.length).astimezone(UTC)
            if end > max(start, since):
                yield max(start, since), end


ALWAYS = AllowedHours(time(), time(), "UTC")
