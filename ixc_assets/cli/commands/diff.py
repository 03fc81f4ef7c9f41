from typing import Annotated

import typer

from ixc_assets.cli.options import Client, ConfigFile
from ixc_assets.cli.terminal import print_table, say
from ixc_assets.keys import LAST


def diff(
    stream: Annotated[str, typer.Option(help="The stream that the row belongs to.")],
    key: Annotated[int, typer.Option(min=0, max=LAST, help="The key of the row, usually its id.")],
    config: ConfigFile = None,
    client: Client = None,
) -> None:
    """Compare one row in IXC with its copy, and show the columns that differ."""
    from ixc_assets.cli.selection import select
    from ixc_assets.diagnostics.diff import diff_row
    from ixc_assets.sync.options import Options, sync_command

    selection = select(config, client, [stream])
    selection.refuse_too_wide(Options(keys=(key,)))
    for error in selection.config.broken.values():
        raise error
    [(owner, [chosen])] = selection.clients()
    found = diff_row(owner, chosen, key)
    if found.differences:
        rows = ((d.column, _shown(d.in_ixc), _shown(d.in_table)) for d in found.differences)
        print_table(("Column", "In IXC", "In the table"), rows)
    say(found.summary, "bold")
    if not found.agrees and found.can_reload:
        say(f"To reload it, run {sync_command(owner, chosen).removesuffix('`')} --key {key}`")
    raise typer.Exit(int(not found.agrees))


def _shown(value: str | None) -> str:
    if value is None:
        return "(null)"
    # Two values may differ only in a space at the end.
    return value if value == value.strip() else f'"{value}"'
