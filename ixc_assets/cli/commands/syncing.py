"""The command that loads rows."""

import gc
from typing import Annotated

import typer

from ixc_assets.cli.commands.options import Client, ConfigFile, Streams, flag
from ixc_assets.keys import LAST

app = typer.Typer()


@app.command()
def sync(
    config: ConfigFile = None,
    client: Client = None,
    stream: Streams = None,
    full: Annotated[bool, flag("--full", "Read every row, whatever the strategy.")] = False,
    key: Annotated[
        list[int] | None, typer.Option(min=0, max=LAST, help="Reload only this row. Repeatable.")
    ] = None,
    where: Annotated[
        list[str] | None,
        typer.Option(help='Reload only these rows, as "status in A, P". Repeatable.'),
    ] = None,
    allow_mass_delete: Annotated[
        bool, flag("--allow-mass-delete", "Remove what IXC no longer lists, however much.")
    ] = False,
    accept_erasure: Annotated[
        bool,
        flag("--accept-erasure", "Erase history or archived rows that the settings leave out."),
    ] = False,
    accept_new_columns: Annotated[
        bool,
        flag("--accept-new-columns", "Confirm that new columns are not a private one, renamed."),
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
    from ixc_assets.sync.options import Options

    options = Options(
        full=full,
        allow_mass_delete=allow_mass_delete,
        accept_erasure=accept_erasure,
        accept_new_base_url=accept_new_base_url,
        accept_new_columns=accept_new_columns,
        accept_new_hash_key=accept_new_hash_key,
        keys=tuple(key or ()),
        where=tuple(where or ()),
    )
    selection = select(config, client, stream)
    selection.refuse_too_wide(options)
    # Importing Dagster makes many objects that live to the end: not worth scanning, now or later.
    gc.disable()
    from ixc_assets.cli.sync import run_sync

    gc.freeze()
    # Nor are a page's objects, which are freed with the page.
    gc.set_threshold(50_000)
    gc.enable()
    raise typer.Exit(run_sync(selection, options))
