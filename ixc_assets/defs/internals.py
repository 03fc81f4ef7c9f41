"""What we need of a Dagster instance and its public API lacks. Check each when Dagster is upgraded."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

import dagster as dg
import sqlalchemy as sa
from dagster._core.remote_origin import RegisteredCodeLocationOrigin, RemoteRepositoryOrigin
from dagster._core.storage.tags import REPOSITORY_LABEL_TAG

_RUNLESS = ""
_VALUES = sa.table("kvs", sa.column("key"), sa.column("value"))
_EVENTS = sa.table(
    "event_logs",
    *map(sa.column, ["id", "run_id", "asset_key", "dagster_event_type"]),
    sa.column("timestamp", sa.DateTime),
)
_EVENT_TAGS = sa.table("asset_event_tags", sa.column("event_id"))
_CHECKS = sa.table(
    "asset_check_executions",
    *map(sa.column, ["id", "run_id", "asset_key", "check_name", "evaluation_event_storage_id"]),
    sa.column("evaluation_event_timestamp", sa.DateTime),
)
_MOST_AT_ONCE = 500


def run_slots(instance: dg.DagsterInstance) -> int | None:
    queue = instance.get_concurrency_config().run_queue_config
    return queue.max_concurrent_runs if queue and queue.max_concurrent_runs > 0 else None


def start_timeout(instance: dg.DagsterInstance) -> timedelta:
    return timedelta(seconds=instance.run_monitoring_start_timeout_seconds)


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


def read_value(instance: dg.DagsterInstance, key: str) -> str | None:
    return instance.daemon_cursor_storage.get_cursor_values({key}).get(key)


def write_value(instance: dg.DagsterInstance, key: str, value: str) -> None:
    instance.daemon_cursor_storage.set_cursor_values({key: value})


def swap_value(instance: dg.DagsterInstance, key: str, old: str | None, new: str) -> bool:
    """Writes only over `old`, so that of two processes one wins."""
    storage: Any = instance.run_storage
    change = _VALUES.update().where(_VALUES.c.key == key, _VALUES.c.value == old)
    statement = _VALUES.insert().values(key=key) if old is None else change
    with suppress(sa.exc.IntegrityError), storage.connect() as connection:
        return bool(connection.execute(statement.values(value=new)).rowcount or old is None)
    return False


def runs_of_latest_checks(instance: dg.DagsterInstance, keys: list[dg.AssetCheckKey]) -> set[str]:
    latest = instance.event_log_storage.get_latest_asset_check_execution_by_key(keys)
    return {execution.run_id for execution in latest.values()}


def delete_check_executions(
    instance: dg.DagsterInstance, run_id: str, keys: Iterable[dg.AssetKey]
) -> None:
    """`delete_run` leaves them behind. Naming the assets is what lets an index find them."""
    storage: Any = instance.event_log_storage
    mine = _CHECKS.c.asset_key.in_([key.to_string() for key in keys])
    with storage.index_connection() as connection:
        connection.execute(_CHECKS.delete().where(mine, _CHECKS.c.run_id == run_id))


def delete_runless_events(
    instance: dg.DagsterInstance, keys: Iterable[dg.AssetKey], before: datetime
) -> bool:
    """Spares the latest of each kind for each asset. False if there are more to delete."""
    storage: Any = instance.event_log_storage
    assets, cutoff = [key.to_string() for key in keys], before.astimezone(UTC).replace(tzinfo=None)
    with storage.index_connection() as connection:

        def superseded(table: Any, kind: str, moment: str, event: str) -> list[Any]:
            mine = table.c.asset_key.in_(assets), table.c.run_id == _RUNLESS
            latest = sa.select(sa.func.max(table.c.id)).where(*mine)
            latest = latest.group_by(table.c.asset_key, table.c[kind]).correlate(None)
            old = sa.select(table.c.id, table.c[event].label("event")).where(
                *mine, table.c[moment] < cutoff, table.c.id.not_in(latest)
            )
            return list(connection.execute(old.limit(_MOST_AT_ONCE)))

        events = superseded(_EVENTS, "dagster_event_type", "timestamp", "id")
        checks = superseded(
            _CHECKS, "check_name", "evaluation_event_timestamp", "evaluation_event_storage_id"
        )
        if ids := [row.event for row in events + checks]:
            connection.execute(_EVENT_TAGS.delete().where(_EVENT_TAGS.c.event_id.in_(ids)))
            connection.execute(_EVENTS.delete().where(_EVENTS.c.id.in_(ids)))
            connection.execute(_CHECKS.delete().where(_CHECKS.c.id.in_([row.id for row in checks])))
    return max(len(events), len(checks)) < _MOST_AT_ONCE


def hold_connections(instance: dg.DagsterInstance) -> None:
    """Dagster would open a new connection for each event."""
    instance.optimize_for_webserver(statement_timeout=0, pool_recycle=5, max_overflow=4)
