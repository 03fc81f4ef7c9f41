"""Takes the lock that DDL needs in short attempts, because a waiting lock blocks all later readers."""

import time
from collections.abc import Callable, Sequence
from datetime import timedelta

from psycopg2 import errorcodes

from ixc_assets.errors import WarehouseUnavailableError
from ixc_assets.warehouse.db.connection import Database, literals
from ixc_assets.warehouse.db.tables import Table

MAX_LOCK_WAIT = timedelta(minutes=2)
# PostgreSQL cancels an autovacuum only for a lock request that has waited for one second.
ATTEMPT_MS = 1200
PAUSE = timedelta(seconds=2)

OnBlocked = Callable[[str], None]
"""It receives a description of the session that holds the lock."""


def try_lock(db: Database, tables: Sequence[Table], within_ms: int = ATTEMPT_MS) -> bool:
    """Call it inside a transaction. The exclusive lock lasts until the transaction ends."""
    statements = db.compose(
        "SET LOCAL statement_timeout = {ms}; LOCK TABLE {tables}; SET LOCAL statement_timeout = 0",
        ms=within_ms,
        tables=literals(tables),
    )
    return db.succeeds(statements, unless=errorcodes.QUERY_CANCELED)


def lock(db: Database, tables: Sequence[Table], on_blocked: Callable[[str], None]) -> None:
    retry_while_locked(db, tables, lambda: try_lock(db, tables), on_blocked)


def retry_while_locked(
    db: Database,
    tables: Sequence[Table],
    attempt: Callable[[], bool],
    on_blocked: Callable[[str], None],
) -> None:
    deadline = time.monotonic() + MAX_LOCK_WAIT.total_seconds()
    reported = None
    while not attempt():
        if (blocker := _blocker(db, tables) or reported or "another session") != reported:
            on_blocked(reported := blocker)
        if time.monotonic() > deadline:
            raise WarehouseUnavailableError(
                f"{tables[0]} must be altered, but it has been locked for two minutes by {blocker}.",
                "Wait for that session to finish, or end it with pg_terminate_backend.",
            )
        time.sleep(PAUSE.total_seconds())


def _blocker(db: Database, tables: Sequence[Table]) -> str | None:
    """Describes the oldest session with a lock on a table. It omits the query, which may quote a row."""
    db.run("SELECT pg_stat_clear_snapshot()")
    found = db.row(
        """SELECT pid, usename, application_name FROM pg_locks JOIN pg_stat_activity USING (pid)
           WHERE granted AND relation IN ({oids}) AND datname = current_database()
             AND pid <> pg_backend_pid() ORDER BY xact_start LIMIT 1""",
        oids=literals(table.oid for table in tables),
    )
    return found and f"process {found.pid} (user {found.usename}, {found.application_name!r})"
