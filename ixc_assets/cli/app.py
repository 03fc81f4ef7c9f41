"""Registers the commands, in the order that `--help` lists them."""

import sys
from typing import Annotated

import typer

from ixc_assets.cli.commands import customer, db
from ixc_assets.cli.commands.check import check
from ixc_assets.cli.commands.dbt_sources import dbt_sources
from ixc_assets.cli.commands.dead_letters import dead_letters
from ixc_assets.cli.commands.demo import demo
from ixc_assets.cli.commands.dev import dev
from ixc_assets.cli.commands.diff import diff
from ixc_assets.cli.commands.forget import forget
from ixc_assets.cli.commands.init import init
from ixc_assets.cli.commands.reader import reader
from ixc_assets.cli.commands.rename import rename
from ixc_assets.cli.commands.report import report
from ixc_assets.cli.commands.status import status
from ixc_assets.cli.commands.streams import streams
from ixc_assets.cli.commands.sync import sync
from ixc_assets.cli.terminal import print_error, say
from ixc_assets.errors import IxcAssetsError

app = typer.Typer(
    help="Keep a verified copy of IXC Provedor in PostgreSQL.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (
    demo,
    init,
    streams,
    check,
    sync,
    dev,
    status,
    report,
    dead_letters,
    diff,
    dbt_sources,
    reader,
    rename,
    forget,
):
    app.command()(command)
app.add_typer(customer.app, name="customer")
app.add_typer(db.app, name="db")


def _show_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        say(f"ixc-assets {version('ixc-assets')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    try:
        app(prog_name="ixc-assets")
    except IxcAssetsError as error:
        print_error(error)
        sys.exit(2)
