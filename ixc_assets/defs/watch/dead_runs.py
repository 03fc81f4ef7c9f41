"""Frees run slots: of runs whose process is gone, and of long runs that crowd the short ones out."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, timedelta

import dagster as dg

from ixc_assets.config import ClientConfig
from ixc_assets.defs import names
from ixc_assets.defs.internals.instance import run_slots, start_timeout
from ixc_assets.defs.internals.runs import (
    end_run,
    last_event_at,
    steps_in_progress,
    tag_run,
    terminate,
    wait_before_retry,
)
from ixc_assets.defs.runs import TO_MAKE_ROOM, OurRun
from ixc_assets.defs.slots import most_long_runs
from ixc_assets.defs.watch.memory import Memory
from ixc_assets.monitoring.report import Report

SILENCE = timedelta(seconds=90)
"""A live run is off the warehouse only between two streams, and then it is logging."""
SILENCE_WITH_NO_WITNESS = timedelta(minutes=3, seconds=30)

_ONE_LOOK = timedelta(seconds=90)
"""A single look at the warehouse can fail while a run is well."""
_Status = dg.DagsterRunStatus
_GONE = "The run's process is gone. Scheduled streams are tried again."
_CROWDING = "Stopped, because long runs hold too many slots. It carries on once one is free."


def suspects(instance: dg.DagsterInstance, runs: Iterable[OurRun], now: datetime) -> list[OurRun]:
    launched = (run for run in runs if run.run.status != _Status.QUEUED)
    return [run for run in launched if _silence(instance, run, now) > SILENCE]


def end_if_dead(
    instance: dg.DagsterInstance,
    suspect: OurRun,
    reports: Mapping[str, Report],
    memory: Memory,
    now: datetime,
) -> bool:
    witnesses = [reports[client] for client in suspect.clients]
    if any(suspect.id in report.connected_runs for report in witnesses):
        return False
    unseen = [memory.unseen_since[c] for c in suspect.clients if c in memory.unseen_since]
    if any(now - since < _ONE_LOOK for since in unseen):
        return False
    allowed = SILENCE_WITH_NO_WITNESS if unseen else SILENCE
    allowed += wait_before_retry(instance, suspect.id)
    if not suspect.started_at:
        # It may be waiting for a worker, for as long as the instance lets it.
        allowed = max(SILENCE, start_timeout(instance))
    elif suspect.has_other_steps:
        # Nothing tells a host project's slow step from a dead one.
        steps = steps_in_progress(instance, suspect.id)
        if not steps or not steps <= suspect.streams.keys():
            return False
    run = instance.get_run_by_id(suspect.id)
    if not run or run.is_finished or _silence(instance, suspect, now) <= allowed:
        return False
    end_run(instance, run, _GONE)
    return True


def make_room(
    instance: dg.DagsterInstance,
    runs: Sequence[OurRun],
    clients: Mapping[str, ClientConfig],
    now: datetime,
) -> list[OurRun]:
    """For runs that no tick could know to be long. The youngest give way, as they lose least."""
    slots = run_slots(instance)
    if not slots or not any(r.run.status == _Status.QUEUED and not r.is_long(now) for r in runs):
        return []
    long = [run for run in runs if run.run.status == _Status.STARTED and run.has_gone_on(now)]
    long.sort(key=lambda run: run.started_at or now, reverse=True)
    excess = max(0, len(long) - most_long_runs(slots))
    giving_way = [run for run in long if _can_be_resumed(run, clients)][:excess]
    for run in giving_way:
        tag_run(instance, run.id, {names.STOPPED_TAG: TO_MAKE_ROOM})
        terminate(instance, run.run, _CROWDING)
    return giving_way


def _can_be_resumed(run: OurRun, clients: Mapping[str, ClientConfig]) -> bool:
    if run.has_other_steps or run.options - {"full"} or names.BY_HAND_TAG in run.run.tags:
        return False
    return any(
        run.syncs(name, stream.name) and (stream.full_schedule if run.full else stream.schedule)
        for name in run.clients
        for stream in clients[name].streams
    )


def _silence(instance: dg.DagsterInstance, run: OurRun, now: datetime) -> timedelta:
    return now - (last_event_at(instance, run.id) or run.created_at)
