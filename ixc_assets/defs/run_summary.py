"""The last message in a run's log, which says what happened to all its streams and metrics."""

import logging
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Any

import dagster as dg

from ixc_assets.config.endpoints import REPORT_MAIL
from ixc_assets.defs import names
from ixc_assets.defs.internals.event_log import events_of_run, when_run_ends, write_to_log
from ixc_assets.defs.internals.runs import planned_steps, steps_in_progress, steps_to_be_skipped
from ixc_assets.defs.scheduling.runs import PREEMPTED
from ixc_assets.defs.steps import CAUSE

RESOURCE = "ixc_run_summary"

_Type = dg.DagsterEventType
_STEP_ENDS = {_Type.STEP_SUCCESS, _Type.STEP_FAILURE, _Type.STEP_SKIPPED}
_RESULTS = {_Type.ASSET_MATERIALIZATION, _Type.ASSET_CHECK_EVALUATION}
_STEP_PROCESS = _Type.STEP_WORKER_STARTED
_TERMINATED = (dg.DagsterRunStatus.CANCELING, dg.DagsterRunStatus.CANCELED)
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
    no_tables = names.HEALTH_CHECK, f"__{REPORT_MAIL}"
    steps = {s for s, is_ours in planned.items() if is_ours and not s.endswith(no_tables)}
    metrics = {step for step in steps if is_metric[step]}
    events = events_of_run(instance, run.run_id, {*_STEP_ENDS, *_RESULTS, _STEP_PROCESS})
    events = [event for event in events if event.step_key in steps]
    stopped = {str(event.step_key) for event in events if is_interruption(event)}
    unfinished = steps - {e.step_key for e in events if e.event_type in _STEP_ENDS} | stopped
    events = [event for event in events if not is_interruption(event)]

    def write() -> None:
        failures, checks = _failures(events), _failed_checks(events)
        latest = instance.get_run_by_id(run.run_id) or run
        is_cut_short = stopped or (unfinished and latest.status in _TERMINATED)
        ending = [_termination(latest, unfinished)] if is_cut_short else []
        totals = f"Summary: {_totals(events, steps - metrics)}{_metric_totals(events, metrics)}"
        level = logging.ERROR if failures else logging.WARNING if checks or ending else logging.INFO
        write_to_log(instance, run, level, "\n".join([totals, *ending, *failures, *checks]))

    if not _data(events, _STEP_PROCESS):
        # The UI opens a log at its end, and Dagster's last events can fill the screen.
        when_run_ends(instance, run.run_id, write)
    elif not _has_steps_to_come(
        instance, run.run_id, unfinished - stopped, is_stopped=bool(stopped)
    ):
        # Each step has its own process and resources, so the last one writes it.
        write()


def is_interruption(event: dg.DagsterEvent) -> bool:
    error = getattr(event.event_specific_data, "error", None)
    return bool(error and "Interrupt" in str(error.cls_name))


def _has_steps_to_come(
    instance: dg.DagsterInstance, run_id: str, unfinished: set[str], *, is_stopped: bool
) -> bool:
    """A step that has not started never will, if the run was stopped or one of its inputs gave no output."""
    if is_stopped:
        return bool(unfinished & steps_in_progress(instance, run_id))
    return bool(unfinished - steps_to_be_skipped(instance, run_id))


def _termination(run: dg.DagsterRun, unfinished: Collection[str]) -> str:
    if run.tags.get(names.STOPPED_TAG) == PREEMPTED:
        how = "This run was terminated to free its run slot. The watch will start the rest again."
    elif run.status in _TERMINATED or names.BY_HAND_TAG in run.tags:
        how = (
            "This run was terminated, and will not restart. Its streams wait for their next "
            "scheduled time, and the watch builds the metrics that are ready."
        )
    else:
        how = "This run was stopped, as by a restart. The watch will retry its scheduled streams."
    return f"{how} It did not finish or reach: {', '.join(sorted(unfinished))}."


def _totals(events: Sequence[dg.DagsterEvent], streams: Collection[str]) -> str:
    events = [event for event in events if event.step_key in streams]
    synced = [data.materialization.metadata for data in _data(events, _Type.ASSET_MATERIALIZATION)]
    failed = len(_data(events, _Type.STEP_FAILURE))
    if not (synced or failed):
        return "This run synced no stream."
    rows = ", ".join(
        f"{sum(each[key].value for each in synced):,} {word}" for key, word in _ROW_COUNTS.items()
    )
    noun = "stream" if len(streams) == 1 else "streams"
    return f"{len(synced)} of {len(streams)} {noun} synced, and {failed} failed. Rows: {rows}."


def _metric_totals(events: Sequence[dg.DagsterEvent], metrics: set[str]) -> str:
    built = metrics & {e.step_key for e in events if e.event_type == _Type.ASSET_MATERIALIZATION}
    totals = f" Metrics: {len(built)} of {len(metrics)} built." if metrics else ""
    return totals + (
        f" Not built: {', '.join(sorted(metrics - built))}." if metrics - built else ""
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
