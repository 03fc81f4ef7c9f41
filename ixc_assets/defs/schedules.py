"""A schedule for each distinct time of a client's streams. What a tick leaves, the watch picks up."""

from collections.abc import Collection, Iterator
from datetime import UTC, datetime
from typing import Any

import dagster as dg

from ixc_assets.config import ClientConfig
from ixc_assets.defs import names
from ixc_assets.defs.reports import take_report
from ixc_assets.defs.runs import Runs
from ixc_assets.defs.slots import Slots
from ixc_assets.defs.timetables import Timetable, needs_no_full, timetables
from ixc_assets.markdown import as_markdown

_Tick = list[dg.RunRequest] | dg.SkipReason


def client_schedules(
    client: ClientConfig, neighbours: Collection[ClientConfig]
) -> list[dg.ScheduleDefinition]:
    """`neighbours` are all the clients that share the run slots."""
    return [_schedule(timetable, neighbours) for timetable in timetables(client)]


def _schedule(timetable: Timetable, neighbours: Collection[ClientConfig]) -> dg.ScheduleDefinition:
    def tick(context: dg.ScheduleEvaluationContext) -> Iterator[Any]:
        result = _tick(context.instance, timetable, neighbours)
        yield from result if isinstance(result, list) else [result]

    streams = ", ".join(stream.name for stream in timetable.streams)
    return dg.ScheduleDefinition(
        name=timetable.name,
        job_name=names.job_name(timetable.client.name, full=timetable.full),
        description=as_markdown(f"{'Full load' if timetable.full else 'Sync'} of {streams}."),
        cron_schedule=timetable.cron,
        execution_timezone=timetable.client.timezone.key,
        execution_fn=tick,
        default_status=dg.DefaultScheduleStatus.RUNNING,
    )


def _tick(
    instance: dg.DagsterInstance, timetable: Timetable, neighbours: Collection[ClientConfig]
) -> _Tick:
    runs = Runs(instance, neighbours)
    unfinished = runs.unfinished()
    report = take_report(timetable.client)
    if report.error:
        return dg.SkipReason(f"It will start once the warehouse answers. {report.error}")
    # Only a stream that did not end well can have been stopped.
    has_faults = any(each.ended and each.ended.went_wrong for each in report.activity.values())
    slots = Slots(instance, unfinished, runs.stopped() if has_faults else [], datetime.now(UTC))
    wanted = {
        stream.name: report.activity[stream.name]
        for stream in timetable.streams
        if not (timetable.full and needs_no_full(stream, report.activity[stream.name]))
    }
    if not wanted:
        return dg.SkipReason("Their ordinary schedule reads these streams in full.")
    due = {
        name: each for name, each in wanted.items() if not slots.is_under_way(timetable, name, each)
    }
    if not due:
        return dg.SkipReason("Another run of these streams is still going.")
    requests = [launch.request() for launch in slots.admit(timetable, due)]
    return requests or dg.SkipReason("Held back until a long run ends. It will start by itself.")
