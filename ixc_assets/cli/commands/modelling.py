"""Commands for the tools that read the tables."""

from typing import Annotated

import typer

from ixc_assets.cli.commands.options import Client, ConfigFile, Streams, flag

app = typer.Typer()


@app.command()
def dbt_sources(
    config: ConfigFile = None,
    client: Client = None,
    stream: Streams = None,
    database_of: Annotated[
        str | None, flag("--database-of", "Only the clients in this client's database.")
    ] = None,
) -> None:
    """Print a sources.yml for dbt."""
    from ixc_assets.cli.dbt import print_sources

    raise typer.Exit(print_sources(config, client, stream, database_of))
