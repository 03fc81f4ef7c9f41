"""Clears a customer's private values from every row that IXC no longer has, in one transaction."""

import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime

from psycopg2 import sql

from ixc_assets.admin.customer.erasure_plan import Erasure, plan_erasure
from ixc_assets.admin.customer.search import find_customer, snapshot
from ixc_assets.admin.customer.stores import Store, inventory_of
from ixc_assets.admin.customer.versions import Version, filled_columns, is_among
from ixc_assets.admin.locks import try_lock_streams
from ixc_assets.catalog.metrics import METRIC_TABLES
from ixc_assets.config import ClientConfig
from ixc_assets.errors import WarehouseError
from ixc_assets.records.columns import RESCUED, SYNCED_AT
from ixc_assets.sync.events import Blocked
from ixc_assets.warehouse.db import ddl
from ixc_assets.warehouse.db.connection import Database, StatementError
from ixc_assets.warehouse.db.locks import release_locks
from ixc_assets.warehouse.etl import dead_letters, load_progress
from ixc_assets.warehouse.etl.checkpoints import read_checkpoint, write_checkpoint
from ixc_assets.warehouse.target.inspection import next_synced_at, read_signature
from ixc_assets.warehouse.target.schema_evolution import clear_statistics


def preview(
    db: Database, client: ClientConfig, customer_id: int, streams: Collection[str]
) -> Erasure:
    with snapshot(db):
        return plan_erasure(find_customer(db, client, customer_id), streams, client.hash_key)


def erase(
    db: Database,
    client: ClientConfig,
    customer_id: int,
    streams: Collection[str],
    tell: Callable[[str], None],
) -> Erasure:
    """It searches again, because a run may have changed the rows since the preview."""
    _wait_for_runs(db, client, tell)
    with snapshot(db):
        erasure = plan_erasure(find_customer(db, client, customer_id), streams, client.hash_key)
        groups = defaultdict(list)
        for version, columns in erasure.cleared.items():
            groups[version.store, columns].append(version)
        for (store, columns), versions in groups.items():
            with _explained(store):
                _clear(db, store, columns, versions)
        for store in erasure.discarded:
            ddl.lock(db, [store.table], lambda blocker: tell(str(Blocked(blocker))))
        for stream in {store.stream for store in erasure.discarded}:
            load_progress.discard(db, client, stream)
        # Also where no row was found: the statistics may have a row that IXC changed or deleted.
        for store in erasure.stores:
            if not (store.has_records or store.is_staged):
                with _explained(store):
                    clear_statistics(db, store.table, sorted(store.private))
        db.run(
            """INSERT INTO {etl}.erasures (client, customer_id, streams)
               VALUES ({client}, {id}, {streams})""",
            id=customer_id,
            streams=sorted(set(streams)) or None,
        )
    release_locks(db)
    return erasure


def _wait_for_runs(db: Database, client: ClientConfig, tell: Callable[[str], None]) -> None:
    """It holds no lock while it waits, because a run skips a stream that is locked."""
    found = inventory_of(db, client)
    streams = found.streams.union(each.name for each in client.streams) - set(METRIC_TABLES)
    is_told = False
    while not try_lock_streams(db, found, streams):
        release_locks(db)
        if not is_told:
            tell(f"Waiting for a run of `{client.name}` to finish.")
        is_told = True
        time.sleep(1)


def _clear(db: Database, store: Store, columns: frozenset[str], versions: list[Version]) -> None:
    if store.has_records:
        dead_letters.erase(db, is_among(db, versions))
        return
    generated = db.values(
        "SELECT attname FROM pg_attribute WHERE attrelid = {t.oid} AND attgenerated <> ''",
        t=store.table,
    )
    ours = sorted(columns.difference(generated))
    changes = [db.compose("{c} = NULL", c=sql.Identifier(name)) for name in ours]
    if RESCUED in store.types and RESCUED not in ours:
        changes.append(db.compose("_rescued = nullif(_rescued - {c}::text[], '{{}}')", c=ours))
    if SYNCED_AT in store.types:
        changes.append(db.compose("_synced_at = {at}", at=_record_moment(db, store)))
    are_clear = db.values(
        "UPDATE {table} t SET {changes} WHERE {chosen} RETURNING NOT {filled} && {ours}::text[]",
        table=store.table,
        changes=sql.SQL(", ").join(changes),
        chosen=is_among(db, versions),
        filled=filled_columns(db, store),
        ours=ours,
    )
    if sum(are_clear) != len(versions):
        raise WarehouseError(
            f"Nothing was erased, because a trigger or a policy kept the values in {store.table}.",
            "Disable it, then run this command again.",
        )


def _record_moment(db: Database, store: Store) -> datetime:
    """Incremental models copy the erasure by it. The checkpoint must expect it, or it means a restore."""
    checkpoint, found = read_checkpoint(db, store.stream), read_signature(db, store.table)
    moment = next_synced_at(db, checkpoint, found.written_at)
    if found.written_at and found.written_at == checkpoint.table.written_at:
        signature = replace(checkpoint.table, written_at=moment)
        write_checkpoint(db, store.stream, table=signature, changed_at=moment)
    return moment


@contextmanager
def _explained(store: Store) -> Iterator[None]:
    try:
        yield
    except StatementError as error:
        raise WarehouseError(
            f"Nothing was erased, because {store.table} could not be changed. {error.cause}",
            f"{error.fix} Then run this command again.",
        ) from None
