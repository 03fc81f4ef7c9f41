import gc
import sys
from typing import Annotated

import typer

from ixc_assets.cli.options import Client, ConfigFile, Streams, flag
from ixc_assets.keys import LAST


def sync(
    config: ConfigFile = None,
    client: Client = None,
    stream: Streams = None,
    full: Annotated[
        bool, flag("--full", "Read every row, whatever the stream's strategy is.")
    ] = False,
    key: Annotated[
        list[int] | None,
        typer.Option(
            min=0, max=LAST, help="Reload only the row with this key. You can repeat this option."
        ),
    ] = None,
    where: Annotated[
        list[str] | None,
        typer.Option(
            help='Reload only the rows that match, such as "status in A, P". You can repeat this option.'
        ),
    ] = None,
    allow_mass_delete: Annotated[
        bool,
        flag(
            "--allow-mass-delete",
            "Delete the rows that IXC no longer has, even if they are very many.",
        ),
    ] = False,
    accept_erasure: Annotated[
        bool,
        flag("--accept-erasure", "Confirm that new settings may erase history or archived rows."),
    ] = False,
    accept_new_columns: Annotated[
        bool,
        flag(
            "--accept-new-columns",
            "Confirm that a new column is not a hashed or excluded column with a new name.",
        ),
    ] = False,
    accept_new_base_url: Annotated[
        bool, flag("--accept-new-base-url", "Confirm that a new address or source is the same IXC.")
    ] = False,
    accept_new_hash_key: Annotated[
        bool,
        flag(
            "--accept-new-hash-key", "Confirm that hashes made with an earlier key may be erased."
        ),
    ] = False,
) -> None:
    """Sync now. The exit code is 1 if a stream fails or does not match IXC."""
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
    # Importing Dagster creates many permanent objects, which the garbage collector need not scan.
    gc.disable()
    from ixc_assets.cli.sync_runner import run_sync

    gc.freeze()
    # The objects of a page are freed with the page, so collections can be rare.
    gc.set_threshold(50_000)
    gc.enable()
    # By default, the thread that runs COPY waits 5 ms for the interpreter after each statement.
    sys.setswitchinterval(0.0005)
    raise typer.Exit(run_sync(selection, options))
