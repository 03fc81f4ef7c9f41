"""Dagster's own tables: its key-value store, and the deletion of old records."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import dagster as dg
import sqlalchemy as sa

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
