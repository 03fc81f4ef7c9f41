"""The commands and their options. Each imports its own module when it runs, so help is instant."""

import gc
import sys
from pathlib import Path
from typing import Annotated

import typer

from ixc_assets.errors import IxcAssetsError

app = typer.Typer(
    help="Keep a verified copy of IXC Provedor in PostgreSQL.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
db = typer.Typer(help="Manage the local PostgreSQL.", no_args_is_help=True)
app.add_typer(db, name="db")

ConfigFile = Annotated[
    Path | None,
    typer.Option("--config", "-c", help="Default: IXC_ASSETS_CONFIG, else ./clients.yml."),
]
Client = Annotated[str | None, typer.Option("--client", help="Only this client.")]
Streams = Annotated[
    list[str] | None, typer.Option("--stream", help="Only this stream. Repeatable.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Port = Annotated[int, typer.Option(min=1, max=65535, help="The UI's port on 127.0.0.1.")]


def _flag(name: str, text: str) -> object:
    return typer.Option(name, help=text)


@app.command()
def demo(
    no_ui: Annotated[bool, _flag("--no-ui", "Exit after the summary.")] = False, port: Port = 3000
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
def check(
    config: ConfigFile = None,
    client: Client = None,
    stream: Streams = None,
    report: Annotated[bool, _flag("--report", "Print a summary that is safe to share.")] = False,
) -> None:
    """Try IXC and the database out, without writing anything."""
    from ixc_assets.cli.check import run_check
    from ixc_assets.cli.selection import select

    raise typer.Exit(run_check(select(config, client, stream), report))


@app.command()
def sync(
    config: ConfigFile = None,
    client: Client = None,
    stream: Streams = None,
    full: Annotated[bool, _flag("--full", "Read every row, whatever the strategy.")] = False,
    allow_mass_delete: Annotated[
        bool, _flag("--allow-mass-delete", "Remove what IXC no longer lists, however much.")
    ] = False,
    accept_new_base_url: Annotated[
        bool, _flag("--accept-new-base-url", "Confirm that a changed base_url is the same IXC.")
    ] = False,
    accept_new_hash_key: Annotated[
        bool, _flag("--accept-new-hash-key", "Erase hashes made with an earlier key.")
    ] = False,
) -> None:
    """Sync now. Exits with 1 if a stream failed or does not match IXC."""
    from ixc_assets.cli.selection import select

    selection = select(config, client, stream)
    # Importing Dagster makes many objects that live to the end: not worth scanning, now or later.
    gc.disable()
    from ixc_assets.cli.sync import run_sync
    from ixc_assets.sync.report import Options

    gc.freeze()
    # Nor are a page's objects, which are freed with the page.
    gc.set_threshold(50_000)
    gc.enable()
    options = Options(full, allow_mass_delete, accept_new_base_url, accept_new_hash_key)
    raise typer.Exit(run_sync(selection, options))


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


@app.command()
def streams(as_json: AsJson = False) -> None:
    """List the streams that need only a name in clients.yml."""
    from ixc_assets.cli.streams import show_streams

    show_streams(as_json)


@db.command()
def url() -> None:
    """Start it if need be, and print its URL, with the password."""
    from ixc_assets.local_postgres import LocalPostgres

    print(LocalPostgres().url())


@db.command()
def stop() -> None:
    """Stop it. The data stays."""
    from ixc_assets.local_postgres import LocalPostgres

    print("Stopped." if LocalPostgres().stop() else "It was not running.")


def main() -> None:
    try:
        app(prog_name="ixc-assets")
    except IxcAssetsError as error:
        from ixc_assets.cli.terminal import complain

        complain(error)
        sys.exit(2)
