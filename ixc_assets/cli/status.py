from dataclasses import asdict
from itertools import groupby

from ixc_assets.cli.selection import Selection
from ixc_assets.cli.terminal import complain, plain, print_json, print_table
from ixc_assets.errors import WarehouseError
from ixc_assets.warehouse.health import StreamHealth, read_health

_HEADERS = ("Last success", "Cursor", "Rows", "Match", "Dead", "State")


def show_status(selection: Selection, as_json: bool) -> int:
    report = [
        StreamHealth(name, "*", error=str(error), problems=["config error"])
        for name, error in selection.config.broken.items()
    ]
    for client, streams in selection.clients():
        names = [stream.name for stream in streams]
        try:
            report += [health for health in read_health(client) if health.stream in names]
        except WarehouseError as error:
            report.append(
                StreamHealth(client.name, "*", error=str(error), problems=["no database"])
            )
    if as_json:
        print_json([asdict(health) | {"healthy": not health.problems} for health in report])
    else:
        for name, of_client in groupby(report, lambda health: health.client):
            print_table((name, *_HEADERS), map(_row, of_client))
        for health in report:
            if health.error:
                complain(f"{health.client}/{health.stream}: {health.error}")
    return int(any(health.problems for health in report))


def _row(health: StreamHealth) -> list[object]:
    return [
        health.stream,
        health.last_success_at and f"{health.last_success_at:%Y-%m-%d %H:%M}",
        health.cursor and health.cursor[:16],
        health.table_rows,
        {True: "yes", False: "no", None: None}[health.matches_source],
        health.open_dead_letters,
        plain(", ".join(health.problems), "red") if health.problems else plain("healthy", "green"),
    ]
