"""Reads the warehouse for read-only commands, without creating or migrating anything."""

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.local_postgres import LocalPostgres
from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.etl.versioning import HEAD, etl_version
from ixc_assets.warehouse.target.inspection import StoredState, find_tables, read_state


def has_warehouse(client: ClientConfig) -> bool:
    """Answers without connecting, because a connection would create the local warehouse."""
    return client.dsn is not None or LocalPostgres().exists()


def read_state_without_migrating(
    db: Database, client: ClientConfig, stream: StreamConfig
) -> StoredState:
    """If the `etl` schema is missing or needs a migration, this returns only the tables."""
    if etl_version(db, client) == HEAD:
        return read_state(db, client, stream)
    table, history = find_tables(db, client, stream)
    return StoredState(table=table, history=history)
