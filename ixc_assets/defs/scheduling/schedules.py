"""A schedule for each distinct time of a client's streams. The watch starts what a tick skips."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

import dagster as dg

from ixc_assets.config import ClientConfig, Config
from ixc_assets.defs import names
from ixc_assets.defs.config.live import LiveConfig
from ixc_assets.defs.internals.schedules import stopped_schedules
from ixc_assets.defs.metrics import keys_with_metrics
from ixc_assets.defs.scheduling.runs import Runs
from ixc_assets.defs.streams.jobs import FULL_CONFIG, PRIORITY_TAG
from ixc_assets.diagnostics.health_report import take_report
from ixc_assets.markdown import as_markdown
from ixc_assets.monitoring.slots import Launch, Workload
from ixc_assets.monitoring.timetables import Timetable, needs_no_full, timetables

TickResult = list[dg.RunRequest] | dg.SkipReason


def client_schedules(client: ClientConfig, config: LiveConfig) -> list[dg.ScheduleDefinition]:
    return [_schedule(timetable, config) for timetable in timetables(client)]


def run_request(launch: Launch, tags: dict[str, str] | None = None) -> dg.RunRequest:
    client, full = launch.timetable.client.name, launch.timetable.full
    own = {names.CLIENT_TAG: client, PRIORITY_TAG: "0"} | ({names.FULL_TAG: "true"} if full else {})
    return dg.RunRequest(
        run_key=f"{launch.timetable.name} {launch.weight.value}",
        run_config=FULL_CONFIG if full else None,
        asset_selection=keys_with_metrics(launch.timetable.client, launch.streams),
        tags=own | launch.weight.tags | (tags or {}),
    )


def _schedule(timetable: Timetable, config: LiveConfig) -> dg.ScheduleDefinition:
    def tick(context: dg.ScheduleEvaluationContext) -> Iterator[Any]:
        result = _tick(context.instance, timetable, config.current())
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


def _tick(instance: dg.DagsterInstance, loaded: Timetable, config: Config) -> TickResult:
    if error := config.broken.get(loaded.client.name):
        return dg.SkipReason(f"The streams will start when the config is corrected. {error}")
    client = config.clients.get(loaded.client.name)
    timetable = client and next((t for t in timetables(client) if t.name == loaded.name), None)
    if not timetable:
        return dg.SkipReason(f"The config no longer schedules these streams. {names.RELOAD}")
    if loaded.former_name != loaded.name and loaded.name in stopped_schedules(
        instance, {loaded.name: loaded.former_name}
    ):
        return dg.SkipReason("This schedule is stopped. Turn it on to sync its streams.")
    now, hours_of = datetime.now(UTC), timetable.client.hours_of
    if not (allowed := [stream for stream in timetable.streams if hours_of(stream).is_open(now)]):
        notice = hours_of(timetable.streams[0]).notice(now)
        return dg.SkipReason(f"{notice} The streams will start then.")
    runs = Runs(instance, [timetable.client])
    unfinished, report = runs.unfinished(), take_report(timetable.client)
    if report.error:
        return dg.SkipReason(f"The streams will start when the warehouse answers. {report.error}")
    # Only a stream that did not end well can have been stopped.
    has_failures = any(each.ended and each.ended.went_wrong for each in report.activity.values())
    workload = Workload(unfinished, runs.stopped() if has_failures else [], now)
    wanted = {
        stream.name: report.activity[stream.name]
        for stream in allowed
        if not (timetable.full and needs_no_full(stream, report.activity[stream.name]))
    }
    if not wanted:
        return dg.SkipReason("The ordinary schedule of these streams already reads every row.")
    due = {n: each for n, each in wanted.items() if not workload.is_under_way(timetable, n, each)}
    requests = [run_request(launch) for launch in workload.launches(timetable, due)]
    return requests or dg.SkipReason("Another run of these streams is queued or in progress.")
