from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from ixc_assets.cli.options import AsJson
from ixc_assets.cli.terminal import print_json, print_table, say

if TYPE_CHECKING:
    from ixc_assets.catalog import Entry


def streams(
    name: Annotated[
        str | None, typer.Argument(help="Show the columns and codes of this stream.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the streams in the catalog, which need only a name in clients.yml, or describe one."""
    from ixc_assets import catalog

    if name is None:
        _print_catalog(catalog.entries(), as_json)
    else:
        _print_stream(*catalog.look_up(name), as_json)


def _print_catalog(entries: Mapping[str, Entry], as_json: bool) -> None:
    if as_json:
        print_json([{"name": name, **asdict(entry)} for name, entry in entries.items()])
    else:
        rows = ([name, e.api_endpoint, e.strategy, e.description] for name, e in entries.items())
        print_table(("Name", "IXC endpoint", "Strategy", "Description"), rows)


def _print_stream(name: str, entry: Entry, as_json: bool) -> None:
    from ixc_assets.catalog.entry import types_by_name

    if as_json:
        print_json({"name": name, **asdict(entry)})
        return
    say(name, "bold")
    say(entry.table_comment)
    follows = f", by the column {entry.replication_key}" if entry.strategy == "delta" else ""
    say(f"Strategy: {entry.strategy}{follows}")
    say(f"Rows that are read again each day (`recheck`): {' and '.join(entry.recheck) or 'none'}")
    if entry.strategy != "full":
        say(f"Weekly full run: {'yes' if entry.weekly_full else 'no'}")
    say("")
    inferred = types_by_name(entry.table_columns)
    rows = [
        (name, f"{kind} *" if name in inferred else kind, _notes(entry, name))
        for name, kind in sorted(entry.column_types.items())
    ]
    print_table(("Column", "Type", "Notes"), sorted(rows, key=lambda row: not row[2]))
    if inferred:
        say(
            "* Your IXC may not have this column. With MariaDB, it gets the type that it has there."
        )


def _notes(entry: Entry, column: str) -> str:
    from ixc_assets.records.privacy import is_secret

    if is_secret(column, entry):
        return "This is a secret, so it is not stored."
    if entry.fields and column not in entry.fields:
        return ""
    marks = {"Indexed.": column in entry.indexed, "Personal data.": entry.is_personal(column)}
    notes = [entry.comment_on(column), *(mark for mark, applies in marks.items() if applies)]
    return " ".join(filter(None, notes))
