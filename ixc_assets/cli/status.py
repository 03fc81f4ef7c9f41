from dataclasses import asdict
from itertools import groupby

from ixc_assets.cli.selection import Selection
from ixc_assets.cli.terminal import complain, plain, print_json, print_table
from ixc_assets.errors import WarehouseError
from ixc_assets.monitoring.health import (
    CONFIG_ERROR,
    NO_DATABASE,
    StreamHealth,
    read_health,
    shown,
    unreadable,
)

_HEADERS = ("Last success", "Last full", "Recheck", "Cursor", "Rows", "Dead", "State")


def show_status(selection: Selection, as_json: bool) -> int:
    report = [
        unreadable(name, CONFIG_ERROR, error) for name, error in selection.config.broken.items()
    ]
    for client, streams in selection.clients():
        names = [stream.name for stream in streams]
        is_whole = len(streams) == len(client.streams)
        try:
            report += [each for each in read_health(client) if is_whole or each.stream in names]
        except WarehouseError as error:
            if not any(stream.enabled for stream in streams):
                report += [StreamHealth(client.name, name, paused=True) for name in names]
                continue
            report.append(unreadable(client.name, NO_DATABASE, error))
    if as_json:
        print_json([asdict(health) | {"healthy": not health.problems} for health in report])
    else:
        for name, of_client in groupby(report, lambda health: health.client):
            print_table((name, *_HEADERS), map(_row, of_client))
        for health in report:
            if health.error:
                subject = f"{health.client}/{health.stream}: "
                complain(subject + health.error.removeprefix(subject))
    return int(any(health.problems for health in report))


def _row(health: StreamHealth) -> list[object]:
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
