from pathlib import Path
from typing import Annotated

import typer

from ixc_assets.cli.options import Client, ConfigFile, Streams, flag
from ixc_assets.cli.terminal import print_error, print_warning


def dbt_sources(
    config: ConfigFile = None,
    client: Client = None,
    stream: Streams = None,
    database_of: Annotated[
        str | None,
        flag("--database-of", "Use only the clients that are in this client's database."),
    ] = None,
) -> None:
    """Print a sources.yml for dbt."""
    raise typer.Exit(print_sources(config, client, stream, database_of))


def print_sources(
    config: Path | None, client: str | None, streams: list[str] | None, database_of: str | None
) -> int:
    from ixc_assets.cli.selection import select
    from ixc_assets.dbt.discovery import discover_tables
    from ixc_assets.dbt.sources_file import sources_yaml

    selected = select(config, client, streams).config
    tables = discover_tables(selected, streams, database_of, print_warning)
    errors = selected.with_placeholders().broken.values()
    for error in errors:
        print_error(error)
    print(sources_yaml(tables), end="")
    return int(bool(errors))
