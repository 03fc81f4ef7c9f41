"""Locks out a client's runs and readers, to change all its tables at once."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress

from ixc_assets.errors import WarehouseUnavailableError
from ixc_assets.warehouse.db import ddl
from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.db.locks import try_lock_stream
from ixc_assets.warehouse.db.tables import Table
from ixc_assets.warehouse.etl.liveness import end_dead_runs
from ixc_assets.warehouse.ownership.inventory import Inventory


class _StillLockedError(Exception):
    """It undoes the attempt, which releases the views."""


def try_lock_streams(db: Database, found: Inventory, streams: Collection[str]) -> bool:
    """If it succeeds, no run of these tables can start until the connection is closed."""
    # Between two tables, a run holds no lock.
    live = end_dead_runs(db) if found.records else []
    is_free = not any(name in streams for run in live for name in run.tables_left)
    return is_free and all(try_lock_stream(db, db.client_name, name) for name in sorted(streams))


def lock_streams(db: Database, found: Inventory, streams: Collection[str]) -> None:
    if not try_lock_streams(db, found, streams):
        raise WarehouseUnavailableError(
            f"A run of `{db.client_name}` is in progress, so nothing was changed.",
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
        with suppress(_StillLockedError), db.transaction():
            rewrite_views()
            if tables and not ddl.try_lock(db, tables):
                raise _StillLockedError
            return True
        return False

    ddl.retry_while_locked(db, tables, attempt, on_blocked)
