"""`ixc-assets diff`: one row, in IXC and in the table."""

from ixc_assets.cli.selection import Selection
from ixc_assets.cli.terminal import print_table, say
from ixc_assets.diagnostics.diff import diff_row
from ixc_assets.sync.options import Options, sync_command


def run_diff(selection: Selection, key: int) -> int:
    selection.refuse_too_wide(Options(keys=(key,)))
    for error in selection.config.broken.values():
        raise error
    [client] = selection.config.clients.values()
    [stream] = (each for each in client.streams if [each.name] == selection.stream_names)
    diff = diff_row(client, stream, key)
    if diff.differences:
        rows = ((d.column, _shown(d.in_ixc), _shown(d.in_table)) for d in diff.differences)
        print_table(("Column", "IXC", "Table"), rows)
    say(diff.summary, "bold")
    if not diff.agrees and diff.can_reload:
        say(f"To reload it: {sync_command(client, stream).removesuffix('`')} --key {key}`")
    return int(not diff.agrees)


def _shown(value: str | None) -> str:
    if value is None:
        return "(null)"
    # Two values may differ only in a space at the end.
    return value if value == value.strip() else f'"{value}"'
