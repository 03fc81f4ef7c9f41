"""Looks at the warehouse for commands that write nothing: it creates and migrates nothing."""

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.local_postgres import LocalPostgres
from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.etl.versioning import HEAD, etl_version
from ixc_assets.warehouse.target.inspection import StoredState, find_tables, read_state


def has_warehouse(client: ClientConfig) -> bool:
    """Connecting would create the local one."""
    return client.dsn is not None or LocalPostgres().exists()


def read_state_as_is(db: Database, client: ClientConfig, stream: StreamConfig) -> StoredState:
    """Only the tables, where `etl` is missing or awaits a migration."""
    if etl_version(db, client) == HEAD:
        return read_state(db, client, stream)
    table, history = find_tables(db, client, stream)
    return StoredState(table=table, history=history)
