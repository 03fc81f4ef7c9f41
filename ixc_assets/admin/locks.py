"""Locks out a client's runs and readers, to change all its tables at once."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from ixc_assets.errors import WarehouseUnavailableError
from ixc_assets.warehouse.db import ddl
from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.db.locks import try_lock_stream
from ixc_assets.warehouse.db.tables import Table
from ixc_assets.warehouse.etl.run_log import DEAD_RUN_TIMEOUT
from ixc_assets.warehouse.ownership.inventory import Inventory


def lock_streams(db: Database, client: str, found: Inventory, streams: Collection[str]) -> None:
    """No run of these streams can start until the connection is closed."""
    is_free = all(try_lock_stream(db, client, stream) for stream in sorted(streams))
    for log in (each.table for each in found.records if each.table.name == "pipeline_runs"):
        # Between two streams, a run holds no lock.
        is_free &= not db.value(
            """SELECT EXISTS (
                   SELECT FROM {runs} p JOIN {steps} s ON s.run_id = p.id
                   WHERE p.client = {name} AND p.status = 'running' GROUP BY p.id
                   HAVING bool_and(s.status <> 'running') AND max(s.finished_at) > now() - {pause})""",
            runs=log,
            steps=replace(log, name="stream_runs"),
            name=client,
            pause=DEAD_RUN_TIMEOUT,
        )
    if not is_free:
        raise WarehouseUnavailableError(
            f"A run of `{client}` is in progress, so nothing was changed.",
            "Wait for it to finish, or terminate it in Dagster's UI. Then run this command again.",
        )


def lock_tables(
    db: Database,
    tables: Sequence[Table],
    rewrite_views: Callable[[], None],
    on_blocked: Callable[[str], None],
) -> None:
    """Locks the union views and then the tables, as readers do. It holds no lock while it waits."""

    def attempt() -> bool:
        db.run("SAVEPOINT locking")
        rewrite_views()
        if not (is_locked := not tables or ddl.try_lock(db, tables)):
            db.run("ROLLBACK TO locking")
        return is_locked

    ddl.retry_while_locked(db, tables, attempt, on_blocked)
