"""Getting started."""

from typing import Annotated

import typer

from ixc_assets.cli.commands.options import AsJson, ConfigFile, Port, flag

app = typer.Typer()


@app.command()
def demo(
    no_ui: Annotated[bool, flag("--no-ui", "Exit after the summary.")] = False, port: Port = 3000
) -> None:
    """Sync a simulated IXC, then show the runs in Dagster's UI."""
    from ixc_assets.cli.demo import run_demo

    raise typer.Exit(run_demo(None if no_ui else port))


@app.command()
def init(
    config: ConfigFile = None,
    client: Annotated[str, typer.Option(help="A short name for the ISP.")] = "minha-empresa",
    base_url: Annotated[str, typer.Option(help="The IXC server.")] = "https://ixc.example.com",
) -> None:
    """Write a clients.yml with the core tables, and a private .env for the token."""
    from ixc_assets.cli.init import write_project

    write_project(config, client, base_url)


@app.command()
def streams(
    name: Annotated[str | None, typer.Argument(help="Show this one's columns and codes.")] = None,
    as_json: AsJson = False,
) -> None:
    """List the streams that need only a name in clients.yml, or explain one."""
    from ixc_assets.cli.streams import show_stream, show_streams

    if name is None:
        show_streams(as_json)
    else:
        show_stream(name, as_json)
