"""Puts the commands together."""

import sys

import typer

from ixc_assets.cli.commands import (
    checking,
    database,
    lifecycle,
    modelling,
    operating,
    starting,
    syncing,
)
from ixc_assets.errors import IxcAssetsError

app = typer.Typer(
    help="Keep a verified copy of IXC Provedor in PostgreSQL.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for group in (starting, checking, syncing, operating, modelling, lifecycle):
    app.add_typer(group.app)
app.add_typer(database.app, name="db")


def main() -> None:
    try:
        app(prog_name="ixc-assets")
    except IxcAssetsError as error:
        from ixc_assets.cli.terminal import complain

        complain(error)
        sys.exit(2)
