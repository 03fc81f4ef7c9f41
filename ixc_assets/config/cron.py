"""Cron schedules: their syntax, their defaults, and when a tick counts as missed."""

import zlib
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import islice
from typing import NamedTuple
from zoneinfo import ZoneInfo

from cronsim import CronSim, CronSimError

from ixc_assets.config.allowed_hours import ALWAYS, AllowedHours

OFF = "off"

_SHORTHANDS = {
    "@hourly": "0 * * * *",
    "@daily": "0 0 * * *",
    "@weekly": "0 0 * * 0",
    "@monthly": "0 0 1 * *",
}
_START = datetime(2024, 1, 1)
_TIME_TO_RUN = timedelta(hours=1)


class Schedules(NamedTuple):
    schedule: str
    full_schedule: str


def parse(value: object) -> str:
    """The schedule, written so that Dagster and the rules below interpret it in the same way."""
    text = " ".join(str(value).lower().split())
    if text in (OFF, "false", "never"):
        return OFF
    fields = _SHORTHANDS.get(text, text).split()
    try:
        if len(fields) == 5 and overdue_after(text := _unambiguous(*fields)):
            return text
    except (CronSimError, ValueError):
        pass
    raise ValueError('write five cron fields in quotes, such as "0 2 * * *", or off.')


def _unambiguous(minute: str, hour: str, day: str, month: str, weekday: str) -> str:
    if "#" in weekday:
        day = "*"  # As Dagster takes it.
    # Given both kinds of day, Dagster ticks on either. cronsim wants both if one begins with *.
    if "*" not in (day, weekday):
        day, weekday = day.replace("*", "1-31"), weekday.replace("*", "0-6")
    return f"{minute} {hour} {day} {month} {weekday}"


def default_schedules(client: str, hours: AllowedHours = ALWAYS) -> Schedules:
    """A nightly and a weekly time, spread by the client's name so that adding one moves no other."""
    spread, zone = zlib.crc32(client.encode()) % 180, ZoneInfo(hours.timezone)
    nightly = _START.replace(hour=1, tzinfo=zone) + timedelta(minutes=spread)
    weekly = nightly + _TIME_TO_RUN
    if hours.open_time(nightly, weekly + _TIME_TO_RUN) < 2 * _TIME_TO_RUN:
        # Far from midnight, or a metric's daily snapshot would fall now on one day and now on the next.
        hours = hours.within_one_day()
        # Early in the hours, but not at their very start, because IXC's clock may be behind.
        third = min(hours.length / 3, 3 * _TIME_TO_RUN)
        nightly = datetime.combine(_START, hours.start) + third * (spread + 20) / 200
        weekly = nightly + min(third, _TIME_TO_RUN)
    return Schedules(
        f"{nightly.minute} {nightly.hour} * * *", f"{weekly.minute} {weekly.hour} * * 0"
    )


def next_tick(cron: str, moment: datetime, zone: ZoneInfo) -> datetime:
    return next(CronSim(cron, moment.astimezone(zone))).astimezone(UTC)


def due_after(
    cron: str, moment: datetime, zone: ZoneInfo, hours: AllowedHours = ALWAYS
) -> datetime:
    """When the first tick after `moment` counts as missed."""
    tick = next_tick(cron, moment, zone)
    before = next(CronSim(cron, tick.astimezone(zone), reverse=True)).astimezone(UTC)
    return _missed_at(tick, min(tick - before, next_tick(cron, tick, zone) - tick), hours)


@cache
def overdue_after(cron: str, hours: AllowedHours = ALWAYS) -> timedelta:
    """The longest time after a successful run until `due_after` counts a tick as missed."""
    ticks: list[datetime] = []
    for tick in islice(CronSim(cron, _START), 12_000):
        ticks.append(tick.replace(tzinfo=UTC))
        if len(ticks) > 12 and ticks[-1] - ticks[0] > timedelta(days=8):
            break
    hours = replace(hours, timezone="UTC")  # Like the ticks, which are times on the wall clock.
    return max(
        _missed_at(tick, min(tick - before, following - tick), hours) - hours.next_open(before)
        for before, tick, following in zip(ticks, ticks[1:], ticks[2:], strict=False)
    )


def _missed_at(tick: datetime, wait: timedelta, hours: AllowedHours) -> datetime:
    """A tick outside the hours waits for them, and the last hour of its grace is within them."""
    grace = max(_TIME_TO_RUN, wait / 4)
    return hours.after(hours.next_open(tick) + grace - _TIME_TO_RUN, _TIME_TO_RUN)
