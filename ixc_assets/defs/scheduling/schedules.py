"""A schedule for each distinct time of a client's streams. The watch starts what a tick skips."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

import dagster as dg

from ixc_assets.config import ClientConfig, Config
from ixc_assets.defs import names
from ixc_assets.defs.config.live import LiveConfig
from ixc_assets.defs.metrics import keys_with_metrics
from ixc_assets.defs.scheduling.runs import Runs
from ixc_assets.defs.streams.jobs import FULL_CONFIG, PRIORITY_TAG
from ixc_assets.diagnostics.health_report import take_report
from ixc_assets.markdown import as_markdown
from ixc_assets.monitoring.schedules import Schedule, needs_no_full, schedules_of
from ixc_assets.monitoring.slots import Launch, Workload

TickResult = list[dg.RunRequest] | dg.SkipReason


def client_schedules(client: ClientConfig, config: LiveConfig) -> list[dg.ScheduleDefinition]:
    return [_schedule(schedule, config) for schedule in schedules_of(client)]


def run_request(launch: Launch, tags: dict[str, str] | None = None) -> dg.RunRequest:
    client, full = launch.client.name, launch.full
    own = {names.CLIENT_TAG: client, PRIORITY_TAG: "0"} | ({names.FULL_TAG: "true"} if full else {})
    return dg.RunRequest(
        run_key=f"{launch.source} {launch.weight.value}",
        run_config=FULL_CONFIG if full else None,
        asset_selection=keys_with_metrics(launch.client, launch.tables),
        tags=own | launch.weight.tags | (tags or {}),
    )


def _schedule(schedule: Schedule, config: LiveConfig) -> dg.ScheduleDefinition:
    def tick(context: dg.ScheduleEvaluationContext) -> Iterator[Any]:
        result = _tick(context.instance, schedule, config.current())
        yield from result if isinstance(result, list) else [result]

    streams = ", ".join(stream.name for stream in schedule.streams)
    return dg.ScheduleDefinition(
        name=schedule.name,
        job_name=names.job_name(schedule.client.name, full=schedule.full),
        description=as_markdown(f"{'Full load' if schedule.full else 'Sync'} of {streams}."),
        cron_schedule=schedule.cron,
        execution_timezone=schedule.client.timezone.key,
        execution_fn=tick,
        default_status=dg.DefaultScheduleStatus.RUNNING,
    )


def _tick(instance: dg.DagsterInstance, loaded: Schedule, config: Config) -> TickResult:
    if error := config.broken.get(loaded.client.name):
        return dg.SkipReason(f"The streams will start when the config is corrected. {error}")
    client = config.clients.get(loaded.client.name)
    schedule = client and next((t for t in schedules_of(client) if t.name == loaded.name), None)
    if not schedule:
        return dg.SkipReason(f"The config no longer schedules these streams. {names.RELOAD}")
    now, hours_of = datetime.now(UTC), schedule.client.hours_of
    if not (allowed := [stream for stream in schedule.streams if hours_of(stream).is_open(now)]):
        notice = hours_of(schedule.streams[0]).notice(now)
        return dg.SkipReason(f"{notice} The streams will start then.")
    runs = Runs(instance, [schedule.client])
    unfinished, report = runs.unfinished(), take_report(schedule.client, preview=True)
    if report.error:
        return dg.SkipReason(f"The streams will start when the warehouse answers. {report.error}")
    # Only a stream that did not end well can have been stopped.
    has_failures = any(each.ended and each.ended.went_wrong for each in report.activity.values())
    workload = Workload(unfinished, runs.stopped() if has_failures else [], now)
    wanted = {
        stream.name: report.activity[stream.name]
        for stream in allowed
        if not (schedule.full and needs_no_full(stream, report.activity[stream.name]))
    }
    if not wanted:
        return dg.SkipReason("The ordinary schedule of these streams already reads every row.")
    due = {n: each for n, each in wanted.items() if not workload.is_under_way(schedule, n, each)}
    requests = [run_request(launch) for launch in workload.launches(schedule, due)]
    return requests or dg.SkipReason("Another run of these streams is queued or in progress.")
