"""`ixc-assets streams`: the catalog, or all that it knows of one stream."""

from dataclasses import asdict

from ixc_assets import catalog
from ixc_assets.cli.terminal import print_json, print_table, say
from ixc_assets.errors import ConfigError, suggestion


def show_streams(as_json: bool) -> None:
    entries = catalog.entries().items()
    if as_json:
        print_json([{"name": name, **asdict(entry)} for name, entry in entries])
    else:
        rows = ([name, e.api_endpoint, e.strategy, e.description] for name, e in entries)
        print_table(("Name", "IXC endpoint", "Strategy", "Holds"), rows)


def show_stream(given: str, as_json: bool) -> None:
    name, entry = _find(given)
    if as_json:
        print_json({"name": name, **asdict(entry)})
        return
    say(name, "bold")
    say(entry.table_comment)
    follows = f", by {entry.replication_key}" if entry.strategy == "delta" else ""
    say(f"Strategy: {entry.strategy}{follows}")
    say(f"Read again each day: {' and '.join(entry.recheck) or 'nothing'}")
    if entry.strategy != "full":
        say(f"Weekly full run: {'yes' if entry.weekly_full else 'no'}")
    say("")
    columns = sorted((name.lower(), kind) for kind, of in entry.columns.items() for name in of)
    rows = [(name, kind, _about(entry, name)) for name, kind in dict(columns).items()]
    print_table(("Column", "Type", "Notes"), sorted(rows, key=lambda row: not row[2]))


def _find(given: str) -> tuple[str, catalog.Entry]:
    entries = catalog.entries()
    for name, entry in entries.items():
        if given.lower() in (name, entry.api_endpoint):
            return name, entry
    raise ConfigError(
        f"`{given}` is not in the catalog.{suggestion(given, entries)}",
        "`ixc-assets streams` lists the names.",
    )


def _about(entry: catalog.Entry, column: str) -> str:
    if column in map(str.lower, entry.secrets):
        return "A secret: not stored."
    if entry.fields and column not in entry.fields:
        return ""
    marks = {"Indexed.": entry.indexed, "Personal data.": map(str.lower, entry.personal)}
    notes = [entry.comment_on(column), *(mark for mark, of in marks.items() if column in of)]
    return " ".join(filter(None, notes))
