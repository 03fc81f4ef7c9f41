"""A first load of invoices: ours, with its proof, beside pgloader's, Sling's and dlt's."""

from collections import defaultdict
from functools import partial
from statistics import median

from benchmarks.mariadb.peers import Loader, peers
from benchmarks.mariadb.source import DATABASE, Source
from benchmarks.mariadb.tables import INVOICES, fill_invoices
from benchmarks.report import OURS, Panel, print_detail, print_not_measured, print_result
from benchmarks.runner import Run


def compare_first_loads(source: Source, rows: int, repeats: int) -> Panel:
    fill_invoices(source.server, DATABASE, rows)
    source.flush()
    loaders = {OURS: Loader(partial(source.sync, INVOICES), f"isp.{INVOICES.stream}")}
    others = peers(source, rows)
    for name, peer in others.items():
        if peer.is_installed:
            loaders[name] = peer
        else:
            print_not_measured(name, peer.how_to_install)
    runs = _in_turns(source, loaders, repeats)
    times = {name: median(run.seconds for run in each) for name, each in runs.items()}
    ours, measured = times[OURS], [name for name in others if name in times]
    for name in measured:
        text = f"a first load of {rows:,} invoices takes {ours:.1f} s, and {times[name]:.1f} s"
        print_result(ours < times[name], f"{text} with {name} (target: faster)")
    if best := min(measured, key=times.__getitem__, default=None):
        share = ours / times[best]
        text = f"it takes {share:.0%} of the time of {best}, the best of {len(measured)} measured"
        print_result(share <= 0.8, f"{text} (target 80%)")
    peak = max(run.peak_mb for run in runs[OURS])
    print_result(peak < 200, f"its peak memory is {peak:.0f} MB (target: under 200)")
    bars = {
        name: (seconds, f"{seconds:.1f} s, {max(run.peak_mb for run in runs[name]):,.0f} MB")
        for name, seconds in times.items()
    }
    return Panel(f"Time for a first load of {rows:,} rows from MariaDB", bars)


def _in_turns(source: Source, loaders: dict[str, Loader], repeats: int) -> dict[str, list[Run]]:
    runs: dict[str, list[Run]] = defaultdict(list)
    names = list(loaders)
    for repeat in range(repeats):
        for name in names[:: -1 if repeat % 2 else 1]:
            source.empty_the_warehouse()
            source.runner.vacuum()
            runs[name].append(run := loaders[name].load())
            table = loaders[name].table
            assert source.matches(INVOICES, table), f"{name} has another count or sum than MariaDB"
            indexes = "" if repeat else f"; indexes: {_indexes(source, table)}"
            print_detail(f"{name}: {run.seconds:.1f} s, {run.peak_mb:.0f} MB{indexes}")
        # A peer that takes over twice as long as the best needs no second run.
        best = min(each[0].seconds for each in runs.values())
        names = [name for name in names if name == OURS or runs[name][0].seconds <= 2 * best]
    return runs


def _indexes(source: Source, table: str) -> str:
    found = source.runner.sql(
        f"""SELECT split_part(pg_get_indexdef(indexrelid), ' USING btree ', 2) FROM pg_index
            WHERE indrelid = '{table}'::regclass ORDER BY indexrelid"""
    )
    return ", ".join(index for (index,) in found) or "none"
