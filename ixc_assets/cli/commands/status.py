from __future__ import annotations

from dataclasses import asdict
from itertools import groupby
from typing import TYPE_CHECKING, Annotated

import typer

from ixc_assets.cli.options import AsJson, Client, ConfigFile, Streams, flag
from ixc_assets.cli.terminal import plain, print_error, print_json, print_streams, say

if TYPE_CHECKING:
    from ixc_assets.cli.selection import Selection
    from ixc_assets.monitoring.health import Health

_HEADERS = (
    "Last\nsuccess",
    "It\nproved",
    "Every value\nproved",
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
    unhealthy: Annotated[bool, flag("--unhealthy", "Show only the unhealthy streams.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show the health of each stream and metric. The exit code is 1 if any is unhealthy."""
    from ixc_assets.cli.selection import select

    raise typer.Exit(show_status(select(config, client, stream), as_json, unhealthy))


def show_status(selection: Selection, as_json: bool, only_unhealthy: bool = False) -> int:
    from ixc_assets.diagnostics.health_report import take_report
    from ixc_assets.monitoring.explanations import load_progress
    from ixc_assets.monitoring.health import CONFIG_ERROR, unreadable

    report = [
        unreadable(name, CONFIG_ERROR, error) for name, error in selection.config.broken.items()
    ]
    for client, streams in selection.clients():
        report += take_report(client).health_of(streams)
    if only_unhealthy:
        report = [health for health in report if health.problems]
    if as_json:
        print_json([asdict(health) | {"healthy": not health.problems} for health in report])
    elif not report:
        say("No stream is unhealthy.", "green")
    else:
        for name, of_client in groupby(report, lambda health: health.client):
            print_streams(name, _HEADERS, map(_row, of_client))
        for health in report:
            if progress := load_progress(health):
                say(f"{health.client}/{health.stream}: {progress}")
        for health in report:
            if health.error:
                subject = f"{health.client}/{health.stream}: "
                print_error(subject + health.error.removeprefix(subject))
    return int(any(health.problems for health in report))


def _row(health: Health) -> list[object]:
    from ixc_assets.monitoring.explanations import shown, shown_proof

    return [
        health.stream,
        shown(health.last_success_at),
        shown_proof(health.proof) if health.last_success_at and health.strategy else None,
        health.values_proved_at and f"{health.values_proved_at:%Y-%m-%d %H:%M}",
        health.last_full_at and health.last_full_at.date(),
        health.rechecked_at and health.rechecked_at.date(),
        health.cursor and health.cursor[:16],
        health.table_rows,
        health.open_dead_letters,
        plain(health.state, "red" if health.problems else "" if health.paused else "green"),
    ]
