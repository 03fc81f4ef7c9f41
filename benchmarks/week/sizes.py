"""What a frequent run and a day's recheck cost our own side, as tables grow."""

from datetime import timedelta
from statistics import median

from benchmarks.report import detail, verdict
from benchmarks.rig import Rig
from benchmarks.week import backstage
from benchmarks.week.isp import DAY
from benchmarks.week.rows import INVOICES, SESSIONS, STREAMS


def quiet_runs(rig: Rig, scale: float, repeats: int) -> None:
    seconds = {}
    small, large = round(20_000 * scale), round(2_000_000 * scale)
    for rows in (small, large):
        rig.source.call(backstage.fill_with_paid_invoices, rows)
        _first_load(rig, INVOICES)
        rig.settle()
        runs = []
        for _ in range(repeats):
            rig.source.call(backstage.pass_time, timedelta(minutes=15))
            runs.append(rig.cli("sync"))
        times, load = ", ".join(f"{run.seconds:.2f}" for run in runs), runs[-1].load
        detail(f"quiet on {rows:,}: {times} s; {load.requests} requests, {load.counted:,} counted")
        seconds[rows] = median(run.seconds for run in runs)
    ratio = seconds[large] / seconds[small]
    text = f"a quiet run on {large:,} rows takes {ratio:.2f} times as long as on {small:,}"
    verdict(ratio <= 1.3, f"{text} (target 1.3)")


def recheck_memory(rig: Rig, scale: float) -> None:
    rows, peaks = round(100_000 * scale), []
    for endpoint in (INVOICES, SESSIONS):
        rig.source.call(backstage.fill_with_open_rows, endpoint, rows)
        _first_load(rig, endpoint)
        rig.source.call(backstage.pass_time, DAY)
        run = rig.cli("sync")
        assert rig.last_run("mode") != "full"
        assert run.load.rows >= rows, "the open rows were not read again"
        detail(f"recheck of {STREAMS[endpoint]}: {run.seconds:.1f} s, {run.peak_mb:.0f} MB")
        peaks.append(run.peak_mb)
    text = f"peak memory with {rows:,} rows to recheck is {max(peaks):.0f} MB (target: under 300)"
    verdict(max(peaks) < 300, text)


def _first_load(rig: Rig, endpoint: str) -> None:
    rig.sql("DROP SCHEMA IF EXISTS isp, etl CASCADE")
    rig.configure(STREAMS[endpoint])
    rig.cli("sync")
