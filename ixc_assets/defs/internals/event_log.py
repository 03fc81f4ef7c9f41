"""Reads and writes a run's log from outside its steps."""

import time
from collections.abc import Callable

import dagster as dg

_Type = dg.DagsterEventType
_RUN_ENDS = (_Type.RUN_SUCCESS, _Type.RUN_FAILURE, _Type.RUN_CANCELED)


def events_of_run(
    instance: dg.DagsterInstance, run_id: str, kinds: set[dg.DagsterEventType]
) -> list[dg.DagsterEvent]:
    records = instance.get_records_for_run(run_id, of_type=kinds).records
    return [record.event_log_entry.get_dagster_event() for record in records]


def write_to_log(instance: dg.DagsterInstance, run: dg.DagsterRun, level: int, text: str) -> None:
    entry = dg.EventLogEntry(None, level, text, run.run_id, time.time(), job_name=run.job_name)  # type: ignore[no-untyped-call]
    instance.handle_new_event(entry)


def when_run_ends(instance: dg.DagsterInstance, run_id: str, call: Callable[[], None]) -> None:
    """It works only in the process that executes the run."""

    def on_event(event: dg.EventLogEntry) -> None:
        if event.dagster_event_type in _RUN_ENDS:
            call()

    instance.add_event_listener(run_id, on_event)
