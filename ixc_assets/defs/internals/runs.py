"""Reading a run's steps and events, and ending a run."""

from datetime import UTC, datetime, timedelta
from typing import Any

import dagster as dg


def planned_steps(instance: dg.DagsterInstance, plan_id: str, tag: str) -> dict[str, bool]:
    """Each step to execute, and whether its op has the tag."""
    plan = instance.get_execution_plan_snapshot(plan_id)
    tagged = {step.key for step in plan.steps if tag in (step.tags or {})}
    return {key: key in tagged for key in plan.step_keys_to_execute}


def wait_before_retry(instance: dg.DagsterInstance, run_id: str) -> timedelta:
    """Under a host project's retry policy, a live run sleeps for this long."""
    kind = dg.DagsterEventType.STEP_UP_FOR_RETRY
    retries: list[Any] = list(instance.get_records_for_run(run_id, of_type=kind).records)
    waits = (r.event_log_entry.dagster_event.step_retry_data.seconds_to_wait or 0 for r in retries)
    return timedelta(seconds=max(waits, default=0))


def steps_in_progress(instance: dg.DagsterInstance, run_id: str) -> set[str]:
    steps = instance.get_run_step_stats(run_id)
    return {step.step_key for step in steps if step.start_time and not step.end_time}


def steps_to_be_skipped(instance: dg.DagsterInstance, run_id: str) -> set[str]:
    """Those with an input from a step that ended without materializing its asset, or will be skipped."""
    run = instance.get_run_by_id(run_id)
    if not (run and run.execution_plan_snapshot_id):
        return set()
    stats = instance.get_run_step_stats(run_id)
    empty = {step.step_key for step in stats if step.end_time and not step.materialization_events}
    steps = instance.get_execution_plan_snapshot(run.execution_plan_snapshot_id).steps
    inputs = {
        step.key: {k for each in step.inputs for k in each.upstream_step_keys} for step in steps
    }
    skipped: set[str] = set()
    while more := {key for key, of in inputs.items() if of & (empty | skipped)} - skipped:
        skipped |= more
    return skipped


def last_event_at(instance: dg.DagsterInstance, run_id: str) -> datetime | None:
    events = instance.get_records_for_run(run_id, limit=1, ascending=False).records
    return datetime.fromtimestamp(events[0].timestamp, UTC) if events else None


def end_run(instance: dg.DagsterInstance, run: dg.DagsterRun, why: str) -> None:
    if run.status == dg.DagsterRunStatus.CANCELING:
        instance.report_run_canceled(run, why)
    else:
        instance.report_run_failed(run, why)


def tag_run(instance: dg.DagsterInstance, run_id: str, tags: dict[str, str]) -> None:
    instance.add_run_tags(run_id, tags)


def terminate(instance: dg.DagsterInstance, run: dg.DagsterRun, why: str) -> None:
    instance.report_engine_event(why, run)
    instance.run_launcher.terminate(run.run_id)
