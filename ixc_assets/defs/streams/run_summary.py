"""The last message in a run's log, which says what happened to all its streams."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import dagster as dg

from ixc_assets.defs import names
from ixc_assets.defs.internals.event_log import events_of_run, when_run_ends, write_to_log
from ixc_assets.defs.internals.runs import planned_steps
from ixc_assets.defs.streams.failures import CAUSE

RESOURCE = "ixc_run_summary"

_Type = dg.DagsterEventType
_STEP_ENDS = {_Type.STEP_SUCCESS, _Type.STEP_FAILURE, _Type.STEP_SKIPPED}
_RESULTS = {_Type.ASSET_MATERIALIZATION, _Type.ASSET_CHECK_EVALUATION}
_STEP_PROCESS = _Type.STEP_WORKER_STARTED
_ROW_COUNTS = {
    "rows_inserted": "new",
    "rows_updated": "changed",
    "rows_deleted": "deleted",
    "rows_rejected": "rejected",
}


@dg.resource(description="Writes a summary at the end of the run's log.")
def run_summary(context: dg.InitResourceContext) -> Iterator[None]:
    """Dagster has no hook for the end of a run, but it closes resources after the last step."""
    yield
    instance, run = context.instance, context.run
    if not (instance and run and run.execution_plan_snapshot_id):
        return
    planned = planned_steps(instance, run.execution_plan_snapshot_id, names.CLIENT_TAG)
    is_metric = planned_steps(instance, run.execution_plan_snapshot_id, names.METRIC_TAG)
    steps = {s for s, is_ours in planned.items() if is_ours and not s.endswith(names.HEALTH_CHECK)}
    streams = {step for step in steps if not is_metric[step]}
    events = events_of_run(instance, run.run_id, {*_STEP_ENDS, *_RESULTS, _STEP_PROCESS})
    events = [event for event in events if event.step_key in steps]
    failures, checks = _failures(events), _failed_checks(events)
    level = logging.ERROR if failures else logging.WARNING if checks else logging.INFO
    of_streams = [event for event in events if event.step_key in streams]
    totals = _totals(of_streams, len(streams))
    text = "\n".join([f"Summary: {totals}", *failures, *checks])
    write = partial(write_to_log, instance, run, level, text)
    if not _data(events, _STEP_PROCESS):
        # The UI opens a log at its end, and Dagster's last events can fill the screen.
        when_run_ends(instance, run.run_id, write)
    elif streams <= {event.step_key for event in events if event.event_type in _STEP_ENDS}:
        # Each step has its own process and resources, so the last one writes it.
        write()


def _totals(events: Sequence[dg.DagsterEvent], streams: int) -> str:
    synced = [data.materialization.metadata for data in _data(events, _Type.ASSET_MATERIALIZATION)]
    failed = len(_data(events, _Type.STEP_FAILURE))
    if not (synced or failed):
        return "This run synced no stream."
    rows = ", ".join(
        f"{sum(each[key].value for each in synced):,} {word}" for key, word in _ROW_COUNTS.items()
    )
    return (
        f"{len(synced)} of {streams} stream{'s' * (streams != 1)} synced, and {failed} "
        f"failed. Rows: {rows}."
    )


def _failures(events: Sequence[dg.DagsterEvent]) -> list[str]:
    """One line for each cause, because an outage fails every stream with the same message."""
    by_cause = defaultdict(list)
    for event in events:
        if event.is_step_failure:
            ours = event.step_failure_data.user_failure_data
            cause = ours.metadata.get(CAUSE) if ours else None
            text = cause.value if cause else "The step's own log has the error."
            by_cause[text].append(str(event.step_key))
    return [f"Failed: {', '.join(streams)}. {cause}" for cause, streams in by_cause.items()]


def _failed_checks(events: Sequence[dg.DagsterEvent]) -> list[str]:
    return [
        f"The check `{each.check_name}` of {each.asset_key.to_user_string()} failed. "
        f"{each.description}"
        for each in _data(events, _Type.ASSET_CHECK_EVALUATION)
        if not each.passed
    ]


def _data(events: Sequence[dg.DagsterEvent], kind: dg.DagsterEventType) -> list[Any]:
    return [event.event_specific_data for event in events if event.event_type == kind]
