"""Changes the members of the union views, inside the caller's transaction.

An advisory lock allows one writer of a view at a time. A writer locks the view before any table, in
the same order as readers do. An attempt that has to wait releases all its locks, so it causes
neither a long wait nor a deadlock.
"""

from collections.abc import Callable, Sequence
from datetime import timedelta

from psycopg2 import errorcodes

from ixc_assets.errors import WarehouseError
from ixc_assets.warehouse.db import ddl
from ixc_assets.warehouse.db.connection import Database, StatementError
from ixc_assets.warehouse.db.ddl import OnBlocked
from ixc_assets.warehouse.db.locks import lock_id
from ixc_assets.warehouse.db.tables import Table
from ixc_assets.warehouse.union_views.columns import ViewColumn
from ixc_assets.warehouse.union_views.members import Membership, add_member, remove_member
from ixc_assets.warehouse.union_views.view import empty_view, write_view

# Two of these waits are shorter than `deadlock_timeout`, after which PostgreSQL might cancel a reader.
_WAIT = timedelta(milliseconds=400)
_LOCK_ERRORS = (errorcodes.LOCK_NOT_AVAILABLE, errorcodes.DEADLOCK_DETECTED)


def move(
    db: Database,
    client: str,
    old: Sequence[Membership],
    new: Sequence[Membership],
    on_blocked: OnBlocked,
    new_name: str | None = None,
) -> list[ViewColumn]:
    """Replaces a client's memberships. Returns the compatibility columns that this created."""
    views = sorted({membership.view for membership in (*old, *new)}, key=str)
    compatibility_columns: list[ViewColumn] = []

    def work() -> None:
        for membership in old:
            remove_member(db, client, membership.view)
        for membership in new:
            add_member(db, new_name or client, membership)
        compatibility_columns[:] = [column for view in views for column in write_view(db, view)]

    _with_view_locks(db, views, work, on_blocked)
    return compatibility_columns


def leave(db: Database, client: str, joined: Sequence[Membership], on_blocked: OnBlocked) -> None:
    """Removes these tables of a client from the views. Call it before locking any table."""
    move(db, client, joined, [], on_blocked)


def rename(
    db: Database, old: str, new: str, joined: Sequence[Membership], on_blocked: OnBlocked
) -> None:
    """Changes `_client`. Call it before locking any table: the views follow a table that moves."""
    move(db, old, joined, [each for each in joined if each.table], on_blocked, new)


def detach_and_lock(
    db: Database, views: Sequence[Table], tables: Sequence[Table], on_blocked: OnBlocked
) -> None:
    """Detaches the tables from the views and locks them, so that a column can change type.

    Call `move` later in the same transaction.
    """

    def work() -> None:
        for table in tables:
            # This lock cancels an autovacuum, and does not block readers while it waits.
            db.run("SET LOCAL lock_timeout = {ms}", ms=ddl.ATTEMPT_MS)
            db.run("LOCK TABLE {table} IN SHARE UPDATE EXCLUSIVE MODE", table=table)
        _set_short_lock_timeout(db)
        for view in views:
            empty_view(db, view)
        for table in tables:
            db.run("LOCK TABLE {table}", table=table)

    _with_view_locks(db, views, work, on_blocked, tables)


def _with_view_locks(
    db: Database,
    views: Sequence[Table],
    work: Callable[[], None],
    on_blocked: OnBlocked,
    tables: Sequence[Table] = (),
) -> None:
    if not views:
        return
    previous_timeout = db.value("SHOW lock_timeout")

    def attempt() -> bool:
        try:
            with db.transaction():
                _set_short_lock_timeout(db)
                for view in views:
                    db.run("SELECT pg_advisory_xact_lock({id})", id=lock_id("union", str(view)))
                work()
        except Exception as error:
            if isinstance(error, StatementError) and error.code in _LOCK_ERRORS:
                return False
            raise _explained(error, views[0]) from None
        db.run("SET LOCAL lock_timeout = {wait}", wait=previous_timeout)
        return True

    ddl.retry_while_locked(db, [*views, *tables], attempt, on_blocked)


def _set_short_lock_timeout(db: Database) -> None:
    db.run("SET LOCAL lock_timeout = {ms}", ms=_WAIT // timedelta(milliseconds=1))


def _explained(error: Exception, view: Table) -> Exception:
    if not isinstance(error, StatementError) or error.can_retry:
        return error
    fix = f"Drop the view {view}. The next run will create it again."
    if error.code == errorcodes.INSUFFICIENT_PRIVILEGE:
        fix = error.fix
    return WarehouseError(f"The union view {view} cannot be written. {error.cause}", fix)
