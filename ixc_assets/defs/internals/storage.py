"""Dagster's own storage: its key-value table, and the results of checks."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import dagster as dg
import sqlalchemy as sa

_VALUES = sa.table("kvs", sa.column("key"), sa.column("value"))
_CHECKS = sa.table("asset_check_executions", sa.column("run_id"), sa.column("asset_key"))


def read_value(instance: dg.DagsterInstance, key: str) -> str | None:
    return instance.daemon_cursor_storage.get_cursor_values({key}).get(key)


def write_value(instance: dg.DagsterInstance, key: str, value: str) -> None:
    instance.daemon_cursor_storage.set_cursor_values({key: value})


def swap_value(instance: dg.DagsterInstance, key: str, old: str | None, new: str) -> bool:
    """Writes only if the value is still `old`, so that only one of two processes succeeds."""
    storage: Any = instance.run_storage
    change = _VALUES.update().where(_VALUES.c.key == key, _VALUES.c.value == old)
    statement = _VALUES.insert().values(key=key) if old is None else change
    with suppress(sa.exc.IntegrityError), storage.connect() as connection:
        return bool(connection.execute(statement.values(value=new)).rowcount or old is None)
    return False


def latest_check_description(instance: dg.DagsterInstance, key: dg.AssetCheckKey) -> str | None:
    latest = instance.event_log_storage.get_latest_asset_check_execution_by_key([key]).get(key)
    return getattr(latest and latest.evaluation, "description", None)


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
