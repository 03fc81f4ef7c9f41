"""`ixc-assets dbt-sources`."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

import yaml

from ixc_assets.cli.selection import select
from ixc_assets.cli.terminal import complain
from ixc_assets.config import ClientConfig, load_config
from ixc_assets.config.locations import database_label
from ixc_assets.dbt.sources_file import sources
from ixc_assets.dbt.tables import SourceTable, expected_table, stored_tables
from ixc_assets.errors import ConfigError, WarehouseError, WarehouseUnavailableError

_HEADING = "# Printed by `ixc-assets dbt-sources`. Print it again when the config changes.\n"


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True


def print_sources(
    config: Path | None, only: str | None, streams: list[str] | None, database_of: str | None
) -> int:
    selection = select(config, only, streams)
    unplaced = {
        name for name, each in selection.config.without_secrets.items() if not each.has_database
    }
    selection = replace(selection, config=selection.config.with_placeholders())
    beside = load_config(config).only(database_of).with_placeholders() if database_of else None
    chosen = list(selection.clients())
    if beside and beside.broken:
        raise next(iter(beside.broken.values()))
    if beside:
        location = database_label(beside.clients[database_of or ""].dsn)
        chosen = [
            (client, wanted) for client, wanted in chosen if database_label(client.dsn) == location
        ]
    _refuse_several_databases([client for client, _ in chosen], unplaced)

    tables: list[SourceTable] = []
    unread, is_down = [], False
    for client, wanted in chosen:
        found = [expected_table(client, stream) for stream in wanted]
        if is_down or client.name in unplaced:
            unread.append(client.name)
        else:
            try:
                found = stored_tables(client, found)
            except WarehouseError as error:
                complain(error.cause, "Warning", "yellow")
                unread.append(client.name)
                is_down = isinstance(error, WarehouseUnavailableError)
        tables += found
    if unread:
        note = (
            f"The database was not read for {', '.join(unread)}, so the columns are the catalog's."
        )
        complain(note, "Warning", "yellow")
    for fault in selection.config.broken.values():
        complain(fault)
    print(_HEADING + yaml.dump(sources(tables), Dumper=_Dumper, sort_keys=False, width=100), end="")
    return 1 if selection.config.broken else 0


def _refuse_several_databases(clients: list[ClientConfig], unplaced: Collection[str]) -> None:
    placed = [client for client in reversed(clients) if client.name not in unplaced]
    firsts = sorted({database_label(client.dsn): client.name for client in placed}.values())
    if len(firsts) > 1:
        raise ConfigError(
            f"The clients are in {len(firsts)} databases, and a dbt project reads one.",
            f"Choose it with --database-of and one of: {', '.join(firsts)}.",
        )
