"""A client's streams, grouped by when they are due. Each group is one Dagster schedule."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.config.cron import next_tick
from ixc_assets.monitoring.health import is_read_in_full
from ixc_assets.warehouse.etl.activity import Activity

_CRON_IN_WORDS = str.maketrans({" ": "_", "*": "x", "/": "by", ",": "and", "-": "to", "#": "no"})


@dataclass(frozen=True)
class Schedule:
    name: str
    """Dagster knows a stopped schedule by its name, so the name depends on no stream."""
    client: ClientConfig
    cron: str
    full: bool
    streams: tuple[StreamConfig, ...]

    def missed_tick(self, since: datetime, now: datetime) -> datetime | None:
        """The first tick after `since`, if its time has passed."""
        tick = next_tick(self.cron, since, self.client.timezone)
        return tick if tick < now else None


def schedules_of(client: ClientConfig) -> list[Schedule]:
    found = []
    for full, usual in ((False, client.schedule), (True, client.full_schedule)):
        by_time = defaultdict(list)
        for stream in client.streams:
            if cron := stream.full_schedule if full else stream.schedule:
                by_time[cron].append(stream)
        for cron, streams in by_time.items():
            name = f"{client.identifier}_{'full' if full else 'sync'}_schedule"
            if cron != usual:
                name += "_" + cron.replace("*/", "every").translate(_CRON_IN_WORDS)
            due = [s for s in streams if s.enabled and not (full and needs_no_full(s, Activity()))]
            if due:
                found.append(Schedule(name, client, cron, full, tuple(due)))
    return found


def needs_no_full(stream: StreamConfig, activity: Activity) -> bool:
    return bool(stream.schedule) and is_read_in_full(stream, activity)
