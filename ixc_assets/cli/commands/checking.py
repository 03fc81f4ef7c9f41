"""Commands that try IXC out, and write nothing."""

from typing import Annotated

import typer

from ixc_assets.cli.commands.options import Client, ConfigFile, Streams, flag
from ixc_assets.keys import LAST

app = typer.Typer()


@app.command()
def check(
    config: ConfigFile = None,
    client: Client = None,
    stream: Streams = None,
    report: Annotated[bool, flag("--report", "Print a summary that is safe to share.")] = False,
    send_test: Annotated[bool, flag("--send-test", "Send one alert to webhook_url.")] = False,
) -> None:
    """Try IXC and the database out, and estimate the load. Writes nothing."""
    from ixc_assets.cli.check import run_check
    from ixc_assets.cli.selection import select

    raise typer.Exit(run_check(select(config, client, stream), report, send_test))


@app.command()
def diff(
    stream: Annotated[str, typer.Option(help="The row's stream.")],
    key: Annotated[int, typer.Option(min=0, max=LAST, help="The row's key.")],
    config: ConfigFile = None,
    client: Client = None,
) -> None:
    """Show the columns in which one row differs between IXC and its table."""
    from ixc_assets.cli.diff import run_diff
    from ixc_assets.cli.selection import select

    raise typer.Exit(run_diff(select(config, client, [stream]), key))
