"""What `SimulatorProcess.call` runs in the simulator's process. It uses nothing of the product's sync."""

import io
from collections.abc import Iterable, Mapping
from contextlib import closing
from datetime import timedelta

import psycopg2

from benchmarks.pages import pages
from benchmarks.simulator_process import simulator
from benchmarks.week.isp import DAY, SUNDAY_NIGHT, Isp
from benchmarks.week.rows import INVOICES, SESSIONS, STREAMS, ZERO_TIMESTAMP, invoice, session
from ixc_assets.simulator import invoices

_isps: list[Isp] = []


def create_isp(scale: float) -> None:
    _isps[:] = [Isp(simulator(), scale)]


def work(duration: timedelta) -> None:
    _isps[0].work(duration)


def delete(endpoint: str, count: int) -> None:
    _isps[0].delete(endpoint, count)


def row_counts() -> dict[str, int]:
    return {endpoint: len(table) for endpoint, table in simulator().tables.items()}


def read_in_full() -> dict[str, int]:
    """The cheapest full read: pages of 1,000, and no other request. Returns its stale rows."""
    ixc, stale = simulator(), {}
    for endpoint, table in ixc.tables.items():
        copy = [row for page in pages(ixc.base_url, ixc.token, endpoint, table.key) for row in page]
        truth = table.rows()
        stale[endpoint] = 0 if copy == truth else _differing(_lines(copy), _lines(truth))
    return stale


def stale_rows(dsn: str, schemas: list[str]) -> dict[str, dict[str, int]]:
    """By schema and endpoint, the rows that are missing, left over or different in any value."""
    stale: dict[str, dict[str, int]] = {schema: {} for schema in schemas}
    with closing(psycopg2.connect(dsn)) as connection:
        for endpoint, table in simulator().tables.items():
            rows = table.rows()
            truth, columns = _lines(rows), ", ".join(rows[0])
            for schema in schemas:
                stored = io.BytesIO()
                select = f"SELECT {columns} FROM {schema}.{STREAMS[endpoint]}"
                connection.cursor().copy_expert(f"COPY ({select}) TO STDOUT (NULL '')", stored)
                lines = stored.getvalue().decode().replace(ZERO_TIMESTAMP, "").splitlines()
                stale[schema][endpoint] = _differing(lines, truth)
    return stale


def fill_with_paid_invoices(count: int) -> None:
    step = 365 * DAY / count
    times = (SUNDAY_NIGHT - DAY - step * (count - number) for number in range(count))
    _only(INVOICES, (invoice(key, when, False) for key, when in enumerate(times, 1)))


def fill_with_open_rows(endpoint: str, count: int) -> None:
    """Invoices have their real width here, since memory depends on it."""
    if endpoint == SESSIONS:
        _only(SESSIONS, (session(key, SUNDAY_NIGHT - DAY, key > 1) for key in range(1, count + 2)))
    else:
        _only(INVOICES, (row | {"status": "A"} for row in invoices(count, now=SUNDAY_NIGHT)))


def pass_time(duration: timedelta) -> None:
    simulator().clock = simulator().now() + duration


def _only(endpoint: str, rows: Iterable[Mapping[str, str]]) -> None:
    simulator().tables.clear()
    simulator().clock = SUNDAY_NIGHT
    simulator().add_table(endpoint, rows)


def _lines(rows: Iterable[Mapping[str, str]]) -> list[str]:
    """Each row's values, key first. A zero timestamp is no value, however a table spells that."""
    return (
        "\n".join("\t".join(row.values()) for row in rows).replace(ZERO_TIMESTAMP, "").splitlines()
    )


def _differing(stored: list[str], truth: list[str]) -> int:
    distinct = set(stored)
    keys = {line.partition("\t")[0] for line in distinct.symmetric_difference(truth)}
    return len(keys) + len(stored) - len(distinct)
