"""Cron schedules: their syntax, their defaults, and when a tick counts as missed."""

import zlib
from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import islice, pairwise
from zoneinfo import ZoneInfo

from cronsim import CronSim, CronSimError

OFF = "off"

_SHORTHANDS = {
    "@hourly": "0 * * * *",
    "@daily": "0 0 * * *",
    "@weekly": "0 0 * * 0",
    "@monthly": "0 0 1 * *",
}
_START = datetime(2024, 1, 1)
_TIME_TO_RUN = timedelta(hours=1)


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


def default_schedules(client: str) -> tuple[str, str]:
    """A nightly and a weekly time, spread by the client's name so that adding one moves no other."""
    hour, minute = divmod(zlib.crc32(client.encode()) % 180, 60)
    return f"{minute} {hour + 1} * * *", f"{minute} {hour + 2} * * 0"


def next_tick(cron: str, moment: datetime, zone: ZoneInfo) -> datetime:
    return next(CronSim(cron, moment.astimezone(zone))).astimezone(UTC)


def due_after(cron: str, moment: datetime, zone: ZoneInfo) -> datetime:
    """When the first tick after `moment` counts as missed."""
    tick = next_tick(cron, moment, zone)
    before = next(CronSim(cron, tick.astimezone(zone), reverse=True)).astimezone(UTC)
    return tick + _grace(min(tick - before, next_tick(cron, tick, zone) - tick))


@cache
def overdue_after(cron: str) -> timedelta:
    """The longest time after a successful run until `due_after` counts a tick as missed."""
    ticks: list[datetime] = []
    for tick in islice(CronSim(cron, _START), 12_000):
        ticks.append(tick)
        if len(ticks) > 12 and tick - ticks[0] > timedelta(days=8):
            break
    waits = [later - earlier for earlier, later in pairwise(ticks)]
    return max(wait + _grace(min(wait, following)) for wait, following in pairwise(waits))


def _grace(wait: timedelta) -> timedelta:
    return max(_TIME_TO_RUN, wait / 4)
