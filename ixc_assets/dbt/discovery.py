"""Chooses the tables of one database, and reads their columns from it where it can."""

from collections.abc import Callable, Collection, Sequence

from ixc_assets.config import ClientConfig, Config, load_config
from ixc_assets.config.locations import database_label
from ixc_assets.dbt.tables import DbtTable, expected_table, stored_tables
from ixc_assets.errors import ConfigError, WarehouseError, WarehouseUnavailableError


def discover_tables(
    config: Config,
    streams: Collection[str] | None,
    database_of: str | None,
    warn: Callable[[str], None],
) -> list[DbtTable]:
    """It works without secrets, as in CI. The catalog then gives the columns."""
    without_dsn = {name for name, each in config.without_secrets.items() if not each.has_database}
    chosen = list(config.with_placeholders().streams_named(streams))
    if database_of:
        database = _database_of(config, database_of)
        chosen = [
            (client, wanted) for client, wanted in chosen if database_label(client.dsn) == database
        ]
    _refuse_several_databases([client for client, _ in chosen if client.name not in without_dsn])

    tables: list[DbtTable] = []
    unread, is_down = [], False
    for client, wanted in chosen:
        found = [expected_table(client, stream) for stream in wanted]
        if is_down or client.name in without_dsn:
            unread.append(client.name)
        else:
            try:
                found = stored_tables(client, found)
            except WarehouseError as error:
                warn(error.cause)
                unread.append(client.name)
                is_down = isinstance(error, WarehouseUnavailableError)
        tables += found
    if unread:
        warn(
            f"The database was not read for {', '.join(unread)}, so the columns come from the catalog."
        )
    return tables


def _database_of(config: Config, client: str) -> str:
    # Loaded again, because --client may have left this client out.
    alone = load_config(config.path).only(client).with_placeholders()
    for error in alone.broken.values():
        raise error
    return database_label(alone.clients[client].dsn)


def _refuse_several_databases(clients: Sequence[ClientConfig]) -> None:
    firsts = sorted(
        {database_label(client.dsn): client.name for client in reversed(clients)}.values()
    )
    if len(firsts) > 1:
        raise ConfigError(
            f"The clients are in {len(firsts)} databases, but a dbt project reads only one.",
            f"Choose the database with --database-of and one of: {', '.join(firsts)}.",
        )
