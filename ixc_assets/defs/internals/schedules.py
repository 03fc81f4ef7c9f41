"""The state and the ticks of schedules."""

from collections import defaultdict
from collections.abc import Collection
from datetime import UTC, datetime
from typing import Any

import dagster as dg
from dagster._core.remote_origin import RegisteredCodeLocationOrigin, RemoteRepositoryOrigin
from dagster._core.scheduler.instigation import TickStatus
from dagster._core.storage.tags import REPOSITORY_LABEL_TAG


def file_under_location(instance: dg.DagsterInstance, run_id: str, schedules: set[str]) -> None:
    """Once it starts, shows a run made in this process in the location that has those schedules."""

    def on_event(event: dg.EventLogEntry) -> None:
        started = event.dagster_event_type == dg.DagsterEventType.RUN_START
        if started and (run := instance.get_run_by_id(run_id)):
            known = [state.origin.repository_origin for state in _schedules(instance, schedules)]
            own = RemoteRepositoryOrigin(RegisteredCodeLocationOrigin("ixc"), "__repository__")
            origin = (known[0] if known else own).get_job_origin(run.job_name)
            instance.add_run_tags(
                run_id, {REPOSITORY_LABEL_TAG: origin.repository_origin.get_label()}
            )
            instance.run_storage.replace_job_origin(run, origin)

    instance.add_event_listener(run_id, on_event)


def is_preview(context: dg.ScheduleEvaluationContext) -> bool:
    """Only the daemon gives a log key that ends in the id of a stored tick."""
    return not (context.log_key and context.log_key[-1].isdigit())


def stopped_schedules(instance: dg.DagsterInstance, names: Collection[str]) -> set[str]:
    return {state.name for state in _schedules(instance, names) if not state.is_running}


def evaluated_until(instance: dg.DagsterInstance, names: Collection[str]) -> dict[str, datetime]:
    """For each schedule that the daemon knows, the time up to which it has finished its ticks."""
    moments: dict[str, list[float]] = defaultdict(list)
    for state in _schedules(instance, names):
        data = state.instigator_data
        ticks = instance.get_ticks(state.instigator_origin_id, state.selector_id, limit=1)
        finished = (tick.timestamp - (tick.status == TickStatus.STARTED) for tick in ticks)
        moments[state.name] += filter(
            None, [data.start_timestamp, data.last_iteration_timestamp, *finished]
        )
    return {name: datetime.fromtimestamp(max(of), UTC) for name, of in moments.items() if of}


def purge_ticks(instance: dg.DagsterInstance, schedule: str, before: datetime) -> None:
    for state in _schedules(instance, {schedule}):
        instance.purge_ticks(state.instigator_origin_id, state.selector_id, before.timestamp())


def _schedules(instance: dg.DagsterInstance, names: Collection[str]) -> list[Any]:
    states = instance.all_instigator_state() if names and instance.schedule_storage else []
    return [state for state in states if state.name in names]
