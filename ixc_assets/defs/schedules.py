"""A schedule for each distinct time of a client's streams. A tick never queues behind its own run."""

import time
from collections import defaultdict
from contextlib import closing

import dagster as dg

from ixc_assets.config import ClientConfig
from ixc_assets.defs import names
from ixc_assets.defs.options import run_config
from ixc_assets.errors import WarehouseError
from ixc_assets.sync.report import Options
from ixc_assets.warehouse.database import connect
from ixc_assets.warehouse.runs import SILENCE_OF_A_DEAD_RUN, is_connected

SCHEDULE_TAG = "ixc/schedule"

_UNFINISHED = [
    dg.DagsterRunStatus.QUEUED,
    dg.DagsterRunStatus.STARTING,
    dg.DagsterRunStatus.STARTED,
]


def client_schedules(client: ClientConfig) -> list[dg.ScheduleDefinition]:
    schedules = []
    for full, usual in ((False, client.schedule), (True, client.full_schedule)):
        by_time = defaultdict(list)
        for stream in client.streams:
            if cron := stream.full_schedule if full else stream.schedule:
                by_time[cron].append(stream.name)
        for cron, streams in by_time.items():
            suffix = "schedule" if cron == usual else f"schedule_{streams[0]}"
            name = f"{names.job_name(client.name, full=full)}_{suffix}"
            schedules.append(_schedule(client, name, cron, streams, full))
    return schedules


def _schedule(
    client: ClientConfig, name: str, cron: str, streams: list[str], full: bool
) -> dg.ScheduleDefinition:
    def tick(context: dg.ScheduleEvaluationContext) -> dg.RunRequest | dg.SkipReason:
        for run in _live_runs(context.instance, client):
            if run.tags.get(SCHEDULE_TAG) == name:
                return dg.SkipReason(f"Run {run.run_id[:8]} of this schedule is still going.")
        some = len(streams) < len(client.streams)
        return dg.RunRequest(
            run_config=run_config(Options(full=full)),
            asset_selection=[dg.AssetKey([client.name, s]) for s in streams] if some else None,
            tags={SCHEDULE_TAG: name},
        )

    return dg.ScheduleDefinition(
        name=name,
        job_name=names.job_name(client.name, full=full),
        description=names.as_markdown(
            f"{'Full load' if full else 'Sync'} of {', '.join(streams)}."
        ),
        cron_schedule=cron,
        execution_timezone=client.timezone.key,
        execution_fn=tick,
        default_status=dg.DefaultScheduleStatus.RUNNING,
    )


def _live_runs(instance: dg.DagsterInstance, client: ClientConfig) -> list[dg.DagsterRun]:
    """The client's unfinished runs, after failing those whose process is gone."""
    live = []
    for run in instance.get_runs(
        dg.RunsFilter(statuses=_UNFINISHED, tags={names.CLIENT_TAG: client.name})
    ):
        if run.status == dg.DagsterRunStatus.STARTED and _is_dead(instance, client, run):
            instance.report_run_failed(run, "The run's process is gone. The next run carries on.")
        else:
            live.append(run)
    return live


def _is_dead(instance: dg.DagsterInstance, client: ClientConfig, run: dg.DagsterRun) -> bool:
    try:
        with closing(connect(client)) as db:
            if is_connected(db, run.run_id):
                return False
    except WarehouseError:
        return False
    events = instance.get_records_for_run(run.run_id, limit=1, ascending=False).records
    return not events or time.time() - events[0].timestamp > SILENCE_OF_A_DEAD_RUN.total_seconds()
