"""A client's streams, grouped by when they are due. Each group is one Dagster schedule."""

from collections import defaultdict
from dataclasses import dataclass

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.defs import names
from ixc_assets.monitoring.health import is_read_in_full
from ixc_assets.warehouse.etl.activity import Activity


@dataclass(frozen=True)
class Timetable:
    name: str
    client: ClientConfig
    cron: str
    full: bool
    streams: tuple[StreamConfig, ...]


def timetables(client: ClientConfig) -> list[Timetable]:
    found = []
    for full, usual in ((False, client.schedule), (True, client.full_schedule)):
        by_time = defaultdict(list)
        for stream in client.streams:
            if cron := stream.full_schedule if full else stream.schedule:
                by_time[cron].append(stream)
        for cron, streams in by_time.items():
            # Named before any stream is left out: Dagster knows a stopped schedule by its name.
            suffix = "schedule" if cron == usual else f"schedule_{streams[0].name}"
            name = f"{names.job_name(client.name, full=full)}_{suffix}"
            due = [s for s in streams if s.enabled and not (full and needs_no_full(s, Activity()))]
            if due:
                found.append(Timetable(name, client, cron, full, tuple(due)))
    return found


def needs_no_full(stream: StreamConfig, activity: Activity) -> bool:
    return bool(stream.schedule) and is_read_in_full(stream, activity)
