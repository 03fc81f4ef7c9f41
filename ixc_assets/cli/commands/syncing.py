"""The command that loads rows."""

import gc
from typing import Annotated

import typer

from ixc_assets.cli.commands.options import Client, ConfigFile, Streams, flag

app = typer.Typer()


@app.command()
def sync(
    config: ConfigFile = None,
    client: Client = None,
    stream: Streams = None,
    full: Annotated[bool, flag("--full", "Read every row, whatever the strategy.")] = False,
    allow_mass_delete: Annotated[
        bool, flag("--allow-mass-delete", "Remove what IXC no longer lists, however much.")
    ] = False,
    accept_new_base_url: Annotated[
        bool, flag("--accept-new-base-url", "Confirm that a changed base_url is the same IXC.")
    ] = False,
    accept_new_hash_key: Annotated[
        bool, flag("--accept-new-hash-key", "Erase hashes made with an earlier key.")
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
