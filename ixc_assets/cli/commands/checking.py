"""Commands that try IXC out, and write nothing."""

from typing import Annotated

import typer

from ixc_assets.cli.commands.options import Client, ConfigFile, Streams, flag

app = typer.Typer()


@app.command()
def check(
    config: ConfigFile = None,
    client: Client = None,
    stream: Streams = None,
    report: Annotated[bool, flag("--report", "Print a summary that is safe to share.")] = False,
) -> None:
    """Try IXC and the database out, without writing anything."""
    from ixc_assets.cli.check import run_check
    from ixc_assets.cli.selection import select

    raise typer.Exit(run_check(select(config, client, stream), report))
