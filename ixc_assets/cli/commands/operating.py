"""Running the schedules, and seeing how they fare."""

from typing import Annotated

import typer

from ixc_assets.cli.commands.options import AsJson, Client, ConfigFile, Port, Streams

app = typer.Typer()


@app.command()
def dev(config: ConfigFile = None, port: Port = 3000) -> None:
    """Serve Dagster's UI and run the schedules, until Ctrl-C."""
    from ixc_assets.cli.dev import serve
    from ixc_assets.cli.selection import select

    raise typer.Exit(serve(select(config).config, port))


@app.command()
def status(
    config: ConfigFile = None,
    client: Client = None,
    stream: Streams = None,
    as_json: AsJson = False,
) -> None:
    """Show each stream's health. Exits with 1 if one is unhealthy."""
    from ixc_assets.cli.selection import select
    from ixc_assets.cli.status import show_status

    raise typer.Exit(show_status(select(config, client, stream), as_json))


@app.command()
def dead_letters(
    config: ConfigFile = None,
    client: Client = None,
    stream: Streams = None,
    limit: Annotated[int, typer.Option(min=0, help="Letters to list for each stream.")] = 20,
    as_json: AsJson = False,
) -> None:
    """Group the rejected rows by cause, and list them."""
    from ixc_assets.cli.dead_letters import show_dead_letters
    from ixc_assets.cli.selection import select

    raise typer.Exit(show_dead_letters(select(config, client, stream), limit, as_json))
