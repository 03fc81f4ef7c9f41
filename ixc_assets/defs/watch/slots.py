"""Frees run slots: those of dead runs, and those of long runs that keep short runs waiting."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, timedelta

import dagster as dg

from ixc_assets.config import ClientConfig
from ixc_assets.defs import names
from ixc_assets.defs.internals import runs as dagster_runs
from ixc_assets.defs.internals.instance import start_timeout, tag_limit
from ixc_assets.defs.scheduling.runs import PREEMPTED, OurRun
from ixc_assets.monitoring.dead_runs import SignsOfLife, is_dead
from ixc_assets.monitoring.report import Report
from ixc_assets.monitoring.runs import RunStatus
from ixc_assets.monitoring.slots import LONG_TAG, Weight, long_runs, to_preempt
from ixc_assets.warehouse.etl.liveness import SILENCE

_DEAD = "The process of this run no longer exists. Its scheduled streams will be tried again."
_PREEMPTED = (
    "This run was terminated because long runs held too many run slots. "
    "It will start again when a slot for a long run is free."
)


def silent_runs(
    instance: dg.DagsterInstance, runs: Iterable[OurRun], now: datetime
) -> list[OurRun]:
    launched = (run for run in runs if run.status is not RunStatus.QUEUED)
    return [run for run in launched if _silence(instance, run, now) > SILENCE]


def end_if_dead(
    instance: dg.DagsterInstance,
    run: OurRun,
    reports: Mapping[str, Report],
    unreadable_since: Mapping[str, datetime],
    now: datetime,
) -> bool:
    signs = SignsOfLife(
        is_connected=any(run.id in reports[client].connected_runs for client in run.clients),
        warehouses_unreadable_for=[
            now - since for client, since in unreadable_since.items() if client in run.clients
        ],
        start_timeout=start_timeout(instance),
        retry_wait=dagster_runs.wait_before_retry(instance, run.id),
        steps_in_progress=dagster_runs.steps_in_progress(instance, run.id),
        # Read again, because the run may have logged while the reports were taken.
        silent_for=_silence(instance, run, now),
    )
    latest = instance.get_run_by_id(run.id)
    if not latest or latest.is_finished or not is_dead(run, signs):
        return False
    dagster_runs.end_run(instance, latest, _DEAD)
    return True


def limit_long_runs(
    instance: dg.DagsterInstance,
    runs: Sequence[OurRun],
    clients: Mapping[str, ClientConfig],
    now: datetime,
) -> list[OurRun]:
    """Tags the runs that turned out long, so that the queue counts them. Returns the preempted."""
    if (limit := tag_limit(instance, LONG_TAG)) is None:
        return []  # The queue would start a preempted run again at once.
    for long in long_runs(runs, now):
        if not long.is_tagged_long:
            dagster_runs.tag_run(instance, long.id, Weight.LONG.tags)
    chosen = {run.id for run in to_preempt(runs, clients, limit, now)}
    preempted = [run for run in runs if run.id in chosen]
    for run in preempted:
        dagster_runs.tag_run(instance, run.id, {names.STOPPED_TAG: PREEMPTED})
        dagster_runs.terminate(instance, run.run, _PREEMPTED)
    return preempted


def _silence(instance: dg.DagsterInstance, run: OurRun, now: datetime) -> timedelta:
    return now - (dagster_runs.last_event_at(instance, run.id) or run.created_at)
