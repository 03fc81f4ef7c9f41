from typing import Annotated, Any

import typer

from ixc_assets.cli.options import AsJson, Client, ConfigFile, Streams
from ixc_assets.cli.terminal import print_error, print_json, print_table, say
from ixc_assets.errors import WarehouseError


def dead_letters(
    config: ConfigFile = None,
    client: Client = None,
    stream: Streams = None,
    limit: Annotated[
        int, typer.Option(min=0, help="How many dead letters to list for each stream.")
    ] = 20,
    as_json: AsJson = False,
) -> None:
    """List the rejected rows (dead letters), and count them by cause."""
    from ixc_assets.cli.selection import select
    from ixc_assets.diagnostics.open_dead_letters import open_dead_letters

    selection = select(config, client, stream)
    errors = [str(error) for error in selection.config.broken.values()]
    report: list[dict[str, Any]] = []
    for each, streams in selection.clients():
        try:
            report += open_dead_letters(each, streams, limit)
        except WarehouseError as error:
            errors.append(f"{each.name}: {error}")
    if as_json:
        print_json(report)
    elif not (report or errors):
        say("There are no open dead letters.")
    else:
        for of_stream in report:
            _print(of_stream)
    for message in errors:
        print_error(message)
    raise typer.Exit(int(bool(errors)))


def _print(stream: dict[str, Any]) -> None:
    from ixc_assets.monitoring.explanations import shown

    say(f"Open dead letters of {stream['client']}/{stream['stream']}: {stream['open']:,}", "bold")
    print_table(
        ("Cause", "Rows"), ([cause["text"], cause["letters"]] for cause in stream["causes"])
    )
    if listed := stream["letters"]:
        say("")
        rows = (
            [
                each["key"][:19],
                shown(each["created_at"]),
                "; ".join(error["msg"] for error in each["errors"]),
            ]
            for each in listed
        )
        print_table(("Key", "Rejected since", "Errors"), rows)
    if len(listed) < stream["open"]:
        say(f"Not listed: {stream['open'] - len(listed):,}. Use a higher --limit to see them.")
    say("")
