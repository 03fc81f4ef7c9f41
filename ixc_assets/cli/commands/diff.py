from __future__ import annotations

import sys
from contextlib import ExitStack
from dataclasses import asdict
from itertools import islice
from typing import TYPE_CHECKING, Annotated

import typer

from ixc_assets.cli.options import AsJson, Client, ConfigFile
from ixc_assets.cli.terminal import print_json, print_table, say
from ixc_assets.errors import ConfigError, OutsideHoursError
from ixc_assets.keys import LAST

if TYPE_CHECKING:
    from ixc_assets.config import ClientConfig, StreamConfig
    from ixc_assets.diagnostics.diff.many_rows import RowsDiff

_MOST_KEYS = 50
_KINDS = {
    "only_in_ixc": "Only in IXC",
    "only_in_table": "Only in the table",
    "other_values": "With other values",
    "rejected": "Rejected (see `ixc-assets dead-letters`)",
}


def diff(
    stream: Annotated[str, typer.Option(help="The stream to compare.")],
    where: Annotated[
        list[str] | None,
        typer.Option(
            help='Compare only the rows that meet a condition, such as "status = R". You can repeat it.'
        ),
    ] = None,
    sums: Annotated[
        list[str] | None,
        typer.Option("--sum", help="Add up this column on both sides. You can repeat this option."),
    ] = None,
    key: Annotated[
        int | None,
        typer.Option(
            min=0, max=LAST, help="Compare only this row, and show the values that differ."
        ),
    ] = None,
    config: ConfigFile = None,
    client: Client = None,
    as_json: AsJson = False,
) -> None:
    """Compare rows in IXC with their copy. It changes nothing, and exits with 1 if any row differs."""
    from ixc_assets.cli.selection import select

    if key is not None and (where or sums):
        raise ConfigError("--key cannot be used with --where or --sum.", "Remove one of them.")
    owner, chosen = select(config, client, [stream]).only_stream()
    try:
        if key is not None:
            raise typer.Exit(show_row(owner, chosen, key, as_json))
        raise typer.Exit(show_rows(owner, chosen, where or [], sums or [], as_json))
    except OutsideHoursError as closed:
        summary = f"Nothing was compared. {closed.cause}"
    if as_json:
        print_json({"client": owner.name, "stream": stream, "agrees": None, "summary": summary})
    else:
        say(summary, "yellow")
    raise typer.Exit(2)  # A script must not take this for agreement.


def show_row(client: ClientConfig, stream: StreamConfig, key: int, as_json: bool) -> int:
    from ixc_assets.diagnostics.diff import diff_row

    found = diff_row(client, stream, key)
    if as_json:
        print_json({"client": client.name, "stream": stream.name, "key": key, **asdict(found)})
        return int(not found.agrees)
    if found.differences:
        rows = ((d.column, _shown(d.in_ixc), _shown(d.in_table)) for d in found.differences)
        print_table(("Column", "In IXC", "In the table"), rows)
    say(found.summary, "bold")
    if not found.agrees and found.can_reload:
        say(f"To reload it, run {_sync_command(client, stream, '--key', str(key))}")
    return int(not found.agrees)


def show_rows(
    client: ClientConfig, stream: StreamConfig, where: list[str], sums: list[str], as_json: bool
) -> int:
    from ixc_assets.cli.progress import StreamProgress, progress_bar
    from ixc_assets.diagnostics.diff import diff_rows
    from ixc_assets.diagnostics.diff.document import json_pieces

    with ExitStack() as stack:
        with progress_bar() as bar:
            emit = StreamProgress(bar, client.name, stream.name).start()
            found = stack.enter_context(diff_rows(client, stream, where, sums, emit))
        if as_json:
            sys.stdout.writelines(json_pieces(client, stream, found))
        else:
            _print_totals(f"{client.name}/{stream.name}", found)
            _print_differences(found)
            if sum(found.counts.values()) > found.counts["rejected"]:
                options = [word for each in where for word in ("--where", each)] or ["--full"]
                say(f"To reload them, run {_sync_command(client, stream, *options)}")
        return int(not found.agrees)


def _print_totals(subject: str, found: RowsDiff) -> None:
    from ixc_assets.diagnostics.diff.document import exact
    from ixc_assets.monitoring.explanations import shown

    say(f"{subject}, at {shown(found.compared_at)}", "bold")
    say(f"Conditions: {'; '.join(found.conditions) or 'none'}")
    if found.stream_where:
        say(f"The stream's `where`: {'; '.join(found.stream_where)}")
    totals = [
        ("Rows", *map(int, asdict(found.rows).values())),
        *((f"Sum of {name}", *exact(total).values()) for name, total in found.sums.items()),
    ]
    print_table(("", "In IXC", "In the table", "Difference"), totals)
    for note in found.notes:
        say(note, "yellow")


def _print_differences(found: RowsDiff) -> None:
    for kind, count in found.counts.items():
        if count:
            rows = islice(found.differing(kind), _MOST_KEYS)
            keys = ", ".join("(no usable key)" if r.key is None else str(r.key) for r in rows)
            more = (
                f", and {count - _MOST_KEYS:,} more that --json lists" if count > _MOST_KEYS else ""
            )
            say(f"{_KINDS[kind]}: {count:,}. Keys: {keys}{more}")
    if found.columns:
        columns = ", ".join(f"{name} ({rows:,})" for name, rows in found.columns.items())
        say(f"Columns that differ: {columns}")
    if not found.agrees:
        say(f"Rows that differ: {sum(found.counts.values()):,}.", "bold")
    elif found.rows.in_ixc:
        say("IXC and the table agree in every row.", "bold")
    else:
        say("Neither IXC nor the table has such rows.", "bold")


def _sync_command(client: ClientConfig, stream: StreamConfig, *options: str) -> str:
    from ixc_assets.shell_commands import command

    return (
        f"`{command(client, 'sync', '--client', client.name, '--stream', stream.name, *options)}`"
    )


def _shown(value: str | None) -> str:
    if value is None:
        return "(null)"
    # Two values may differ only in a space at the end.
    return value if value == value.strip() else f'"{value}"'
