"""The time of a run with no changes, and the memory of a recheck, as tables grow."""

from datetime import timedelta
from statistics import median

from benchmarks.report import print_detail, print_result
from benchmarks.runner import Runner
from benchmarks.week import simulator_tasks
from benchmarks.week.isp import DAY
from benchmarks.week.rows import INVOICES, SESSIONS, STREAMS


def runs_without_changes(runner: Runner, scale: float, repeats: int) -> None:
    seconds = {}
    small, large = round(20_000 * scale), round(2_000_000 * scale)
    for rows in (small, large):
        runner.ixc.call(simulator_tasks.fill_with_paid_invoices, rows)
        _first_load(runner, INVOICES)
        runner.vacuum()
        runs = []
        for _ in range(repeats):
            runner.ixc.call(simulator_tasks.pass_time, timedelta(minutes=15))
            runs.append(runner.cli("sync"))
        times, load = ", ".join(f"{run.seconds:.2f}" for run in runs), runs[-1].load
        print_detail(
            f"no changes in {rows:,} rows: {times} s; {load.requests} requests, {load.counted:,} counted"
        )
        seconds[rows] = median(run.seconds for run in runs)
    ratio = seconds[large] / seconds[small]
    text = (
        f"a run with no changes on {large:,} rows takes {ratio:.2f} times as long as on {small:,}"
    )
    print_result(ratio <= 1.3, f"{text} (target 1.3)")


def recheck_memory(runner: Runner, scale: float) -> None:
    rows, peaks = round(100_000 * scale), []
    for endpoint in (INVOICES, SESSIONS):
        runner.ixc.call(simulator_tasks.fill_with_open_rows, endpoint, rows)
        _first_load(runner, endpoint)
        runner.ixc.call(simulator_tasks.pass_time, DAY)
        run = runner.cli("sync")
        assert runner.last_run("mode") != "full"
        assert run.load.rows >= rows, "the open rows were not read again"
        print_detail(f"recheck of {STREAMS[endpoint]}: {run.seconds:.1f} s, {run.peak_mb:.0f} MB")
        peaks.append(run.peak_mb)
    text = f"peak memory with {rows:,} rows to recheck is {max(peaks):.0f} MB (target: under 300)"
    print_result(max(peaks) < 300, text)


def _first_load(runner: Runner, endpoint: str) -> None:
    runner.sql("DROP SCHEMA IF EXISTS isp, etl CASCADE")
    runner.configure(STREAMS[endpoint])
    runner.cli("sync")
