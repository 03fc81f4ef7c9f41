"""One stream of a client at a time, by an advisory lock that ends with the connection."""

import hashlib
from collections.abc import Callable
from contextlib import suppress

from ixc_assets.errors import WarehouseError
from ixc_assets.warehouse.database import Database

# Waiting in PostgreSQL's queue is fair; short waits keep the run open to interruption.
_WAIT_A_LITTLE = """
    DO $$ BEGIN
        SET LOCAL lock_timeout = '1s';
        PERFORM pg_advisory_lock({lock});
    EXCEPTION WHEN lock_not_available THEN NULL;
    END $$
"""


def lock_id(*name: str) -> int:
    return int.from_bytes(hashlib.sha256(repr(("ixc-assets", *name)).encode()).digest()[:7])


def lock_client(db: Database, client: str, on_wait: Callable[[], None]) -> None:
    if not try_lock_client(db, client):
        on_wait()
        while not try_lock_client(db, client):
            db.run(_WAIT_A_LITTLE, lock=lock_id("client", client))


def try_lock_client(db: Database, client: str) -> bool:
    return bool(db.value("SELECT pg_try_advisory_lock({lock})", lock=lock_id("client", client)))


def unlock_client(db: Database, client: str) -> None:
    db.run("SELECT pg_advisory_unlock({lock})", lock=lock_id("client", client))


def release_locks(db: Database) -> None:
    """Closing the connection would too, but a moment after the next stream asks."""
    with suppress(WarehouseError):
        db.run("SELECT pg_advisory_unlock_all()")


def is_client_locked(db: Database, client: str) -> bool:
    return bool(
        db.value(
            """SELECT EXISTS (
                   SELECT FROM pg_locks JOIN pg_database d ON d.oid = database
                   WHERE locktype = 'advisory' AND datname = current_database()
                     AND (classid::bigint << 32) + objid::bigint = {lock})""",
            lock=lock_id("client", client),
        )
    )
