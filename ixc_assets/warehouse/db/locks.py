"""Advisory locks that allow one run of a stream at a time. They end with the connection."""

import hashlib
from contextlib import suppress

from ixc_assets.errors import WarehouseError
from ixc_assets.warehouse.db.connection import Database


def lock_id(*name: str) -> int:
    return int.from_bytes(hashlib.sha256(repr(("ixc-assets", *name)).encode()).digest()[:7])


def _stream_lock(db: Database, client: str, stream: str) -> int:
    return lock_id("stream", db.etl_schema, client, stream)


def try_lock_stream(db: Database, client: str, stream: str) -> bool:
    lock = _stream_lock(db, client, stream)
    return bool(db.value("SELECT pg_try_advisory_lock({lock})", lock=lock))


def wait_for_stream(db: Database, client: str, stream: str) -> None:
    db.run("SELECT pg_advisory_lock({lock})", lock=_stream_lock(db, client, stream))


def unlock_stream(db: Database, client: str, stream: str) -> None:
    db.run("SELECT pg_advisory_unlock({lock})", lock=_stream_lock(db, client, stream))


def release_locks(db: Database) -> None:
    """Closing the connection also releases them, but with a delay that could block the next run."""
    with suppress(WarehouseError):
        db.run("SELECT pg_advisory_unlock_all()")


def is_stream_locked(db: Database, client: str, stream: str) -> bool:
    return is_held(db, _stream_lock(db, client, stream))


def is_held(db: Database, lock: int) -> bool:
    return bool(
        db.value(
            """SELECT EXISTS (
                   SELECT FROM pg_locks JOIN pg_database d ON d.oid = database
                   WHERE locktype = 'advisory' AND datname = current_database()
                     AND (classid::bigint << 32) + objid::bigint = {lock})""",
            lock=lock,
        )
    )
