from __future__ import annotations

from dataclasses import asdict
from itertools import groupby
from typing import TYPE_CHECKING

import typer

from ixc_assets.cli.options import AsJson, Client, ConfigFile, Streams
from ixc_assets.cli.terminal import plain, print_error, print_json, print_streams

if TYPE_CHECKING:
    from ixc_assets.cli.selection import Selection
    from ixc_assets.monitoring.health import StreamHealth

_HEADERS = (
    "Last\nsuccess",
    "Last\nfull run",
    "Last\nrecheck",
    "Cursor",
    "Rows in\ntable",
    "Dead\nletters",
    "State",
)


def status(
    config: ConfigFile = None,
    client: Client = None,
    stream: Streams = None,
    as_json: AsJson = False,
) -> None:
    """Show the health of each stream. The exit code is 1 if any stream is unhealthy."""
    from ixc_assets.cli.selection import select

    raise typer.Exit(show_status(select(config, client, stream), as_json))


def show_status(selection: Selection, as_json: bool) -> int:
    from ixc_assets.diagnostics.health_report import take_report
    from ixc_assets.monitoring.health import CONFIG_ERROR, unreadable

    report = [
        unreadable(name, CONFIG_ERROR, error) for name, error in selection.config.broken.items()
    ]
    for client, streams in selection.clients():
        report += take_report(client).health_of(streams)
    if as_json:
        print_json([asdict(health) | {"healthy": not health.problems} for health in report])
    else:
        for name, of_client in groupby(report, lambda health: health.client):
            print_streams(name, _HEADERS, map(_row, of_client))
        for health in report:
            if health.error:
                subject = f"{health.client}/{health.stream}: "
                print_error(subject + health.error.removeprefix(subject))
    return int(any(health.problems for health in report))


def _row(health: StreamHealth) -> list[object]:
    from ixc_assets.monitoring.health import shown

    return [
        health.stream,
        shown(health.last_success_at),
        health.last_full_at and health.last_full_at.date(),
        health.rechecked_at and health.rechecked_at.date(),
        health.cursor and health.cursor[:16],
        health.table_rows,
        health.open_dead_letters,
        plain(health.state, "red" if health.problems else "" if health.paused else "green"),
    ]
