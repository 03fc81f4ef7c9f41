"""Cron schedules: their spelling, their defaults, and how stale they let a table get."""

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
    text = " ".join(str(value).lower().split())
    if text in (OFF, "false", "never"):
        return OFF
    text = _SHORTHANDS.get(text, text)
    try:
        if len(text.split()) == 5 and overdue_after(text):
            return text
    except (CronSimError, ValueError):
        pass
    raise ValueError('write five cron fields in quotes, such as "0 2 * * *", or off.')


def default_schedules(client: str) -> tuple[str, str]:
    """A nightly and a weekly time, spread by the client's name so that adding one moves no other."""
    hour, minute = divmod(zlib.crc32(client.encode()) % 180, 60)
    return f"{minute} {hour + 1} * * *", f"{minute} {hour + 2} * * 0"


@cache
def overdue_after(cron: str) -> timedelta:
    """The longest wait between two ticks, plus time to run."""
    ticks: list[datetime] = []
    for tick in islice(CronSim(cron, _START), 12_000):
        ticks.append(tick)
        if len(ticks) > 12 and tick - ticks[0] > timedelta(days=8):
            break
    longest = max(later - earlier for earlier, later in pairwise(ticks))
    return longest + max(_TIME_TO_RUN, longest / 4)


def due_after(cron: str, moment: datetime, zone: ZoneInfo) -> datetime:
    """When the first tick after `moment` counts as missed."""
    first, second = (
        tick.astimezone(UTC) for tick in islice(CronSim(cron, moment.astimezone(zone)), 2)
    )
    return first + max(_TIME_TO_RUN, (second - first) / 4)
