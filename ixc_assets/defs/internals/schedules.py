"""The state and the ticks of schedules."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

import dagster as dg
from dagster._core.remote_origin import RegisteredCodeLocationOrigin, RemoteRepositoryOrigin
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


def stopped_schedules(instance: dg.DagsterInstance, names: Collection[str]) -> set[str]:
    return {state.name for state in _schedules(instance, names) if not state.is_running}


def purge_ticks(instance: dg.DagsterInstance, schedule: str, before: datetime) -> None:
    for state in _schedules(instance, {schedule}):
        instance.purge_ticks(state.instigator_origin_id, state.selector_id, before.timestamp())


def _schedules(instance: dg.DagsterInstance, names: Collection[str]) -> list[Any]:
    states = instance.all_instigator_state() if instance.schedule_storage else []
    return [state for state in states if state.name in names]
