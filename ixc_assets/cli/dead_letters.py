from collections.abc import Iterator
from contextlib import closing
from dataclasses import asdict
from typing import Any

from ixc_assets.cli.selection import Selection
from ixc_assets.cli.terminal import complain, print_json, print_table, say
from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.errors import WarehouseError
from ixc_assets.monitoring.health import shown
from ixc_assets.warehouse.db.connection import connect
from ixc_assets.warehouse.etl import dead_letter_causes
from ixc_assets.warehouse.etl.versioning import etl_version


def show_dead_letters(selection: Selection, limit: int, as_json: bool) -> int:
    problems = [str(error) for error in selection.config.broken.values()]
    report: list[dict[str, Any]] = []
    for client, streams in selection.clients():
        try:
            report += _read(client, streams, limit)
        except WarehouseError as error:
            problems.append(f"{client.name}: {error}")
    if as_json:
        print_json(report)
    elif not (report or problems):
        say("No open dead letters.")
    else:
        for stream in report:
            _print(stream)
    for problem in problems:
        complain(problem)
    return int(bool(problems))


def _read(
    client: ClientConfig, streams: list[StreamConfig], limit: int
) -> Iterator[dict[str, Any]]:
    with closing(connect(client)) as db:
        db.run("SET timezone = {zone}", zone=client.timezone.key)
        for stream in streams if etl_version(db, client) else ():
            if (summary := dead_letter_causes.summarize(db, stream.name)).count:
                yield {
                    "client": client.name,
                    "stream": stream.name,
                    "open": summary.count,
                    "causes": [asdict(cause) for cause in summary.causes],
                    "letters": dead_letter_causes.list_dead_letters(db, stream.name, limit),
                }


def _print(stream: dict[str, Any]) -> None:
    say(f"{stream['client']}/{stream['stream']}: {stream['open']:,} open", "bold")
    groups = ([cause["text"], cause["letters"]] for cause in stream["causes"])
    print_table(("Cause", "Letters"), groups)
    if letters := stream["letters"]:
        say("")
        print_table(("Key", "Since", "Errors"), map(_row, letters))
    if len(letters) < stream["open"]:
        say(f"{stream['open'] - len(letters):,} more: raise --limit to list them.")
    say("")


def _row(letter: dict[str, Any]) -> list[object]:
    return [
        letter["key"][:19],
        shown(letter["created_at"]),
        "; ".join(error["msg"] for error in letter["errors"]),
    ]
