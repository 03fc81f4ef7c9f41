"""The nightly proof: what it finds, what it costs, and how it grows with the table."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from statistics import median

from benchmarks.mariadb.source import DATABASE, MONEY, USER, Source
from benchmarks.mariadb.tables import INVOICES, NARROW, Table, fill_invoices, fill_narrow
from benchmarks.report import print_detail, print_result
from benchmarks.runner import Run

CHANGES = 100
"""A night has this many edits, and as many deletes."""


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_mb: float
    bytes_sent: int


@dataclass(frozen=True)
class Nights:
    first_load: Cost
    night: Cost
    """The median time, and the most memory and bytes."""
    all_found: bool


def night(source: Source, rows: int, repeats: int) -> None:
    fill_invoices(source.server, DATABASE, rows)
    result = _load_then_nights(source, INVOICES, rows, repeats)
    _print_found(result, rows)
    share = result.night.bytes_sent / result.first_load.bytes_sent
    print_result(share <= 0.03, f"a night reads {share:.1%} of a first load's bytes (target 3%)")
    share = result.night.seconds / result.first_load.seconds
    print_result(share <= 0.5, f"a night takes {share:.0%} of a first load's time (target 50%)")


def scale(source: Source, large: int, repeats: int) -> None:
    source.sql("SET GLOBAL log_output = 'TABLE', long_query_time = 0, slow_query_log = 1")
    results = []
    for rows in (large // 10, large):
        fill_narrow(source.server, DATABASE, rows)
        results.append(_load_then_nights(source, NARROW, rows, repeats))
        _print_found(results[-1], rows)
    for label, (few, many) in {
        "a first load": [result.first_load for result in results],
        "a night": [result.night for result in results],
    }.items():
        growth = many.seconds / few.seconds
        text = f"{label} of ten times the rows takes {growth:.1f} times as long (target 11)"
        print_result(growth <= 11, text)
        text = f"its peak memory goes from {few.peak_mb:.0f} to {many.peak_mb:.0f} MB"
        is_flat = many.peak_mb < min(300, 1.2 * few.peak_mb)
        print_result(is_flat, f"{text} (target: under 300, within 20%)")
    [(count, longest)] = source.sql(
        f"SELECT count(*), max(query_time) FROM mysql.slow_log WHERE user_host LIKE '{USER}[%'"
    )
    seconds = longest.total_seconds()
    text = f"the longest of {count:,} statements took the server {seconds:.2f} s (target: under 5)"
    print_result(seconds < 5, text)


def _load_then_nights(source: Source, table: Table, rows: int, repeats: int) -> Nights:
    source.flush()
    load = _cost(source, f"first load of {rows:,} rows", partial(source.first_load, table))
    copy = f"isp.{table.stream}"
    assert source.matches(table, copy), "the first load has another count or sum than MariaDB"
    keys = random.Random(0).sample(range(1, rows + 1), 2 * CHANGES * repeats)
    costs, found = [], []
    for repeat in range(repeats):
        tonight = list(map(str, keys[repeat::repeats]))
        edited, deleted = ", ".join(tonight[:CHANGES]), ", ".join(tonight[CHANGES:])
        source.sql(
            f"""UPDATE {table.name} SET valor = valor + 900, ultima_atualizacao = ultima_atualizacao
                WHERE id IN ({edited})"""
        )
        source.sql(f"DELETE FROM {table.name} WHERE id IN ({deleted})")
        source.runner.sql(
            """UPDATE etl.stream_states SET values_proved_at = values_proved_at - interval '1 day',
                                            counted_at = counted_at - interval '1 day'"""
        )
        costs.append(_cost(source, "a night", partial(source.sync, table)))
        changed = f"SELECT id, {MONEY} FROM {{}} WHERE id IN ({edited}, {deleted}) ORDER BY id"
        found.append(
            source.sql(changed.format(table.name)) == source.runner.sql(changed.format(copy))
            and source.matches(table, copy)
        )
    summary = Cost(
        median(cost.seconds for cost in costs),
        max(cost.peak_mb for cost in costs),
        max(cost.bytes_sent for cost in costs),
    )
    return Nights(load, summary, all(found))


def _cost(source: Source, label: str, sync: Callable[[], Run]) -> Cost:
    before = source.status("Bytes_sent")
    run = sync()
    sent = source.status("Bytes_sent") - before
    print_detail(f"{label}: {run.seconds:.1f} s, {run.peak_mb:.0f} MB; {sent / 1e6:,.2f} MB sent")
    return Cost(run.seconds, run.peak_mb, sent)


def _print_found(result: Nights, rows: int) -> None:
    text = f"{CHANGES} unstamped edits and {CHANGES} deletes in {rows:,} rows"
    print_result(result.all_found, f"{text}: {'all' if result.all_found else 'not all'} found")
