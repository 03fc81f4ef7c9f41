"""Runs the week three ways: ixc-assets with the catalog's defaults, a full read, and dlt."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import timedelta

from benchmarks.report import OURS, Panel, print_detail, print_result
from benchmarks.runner import Run, Runner
from benchmarks.simulator_process import Load
from benchmarks.week import simulator_tasks
from benchmarks.week.isp import DAY
from benchmarks.week.rows import ENTRIES, STREAMS
from ixc_assets.config import load_config

FULL_READ = "a nightly full read"
DLT = "dlt with a cursor"
NIGHTS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

_QUARTER = timedelta(minutes=15)
_SCHEMAS = {OURS: "isp", DLT: "peer"}

Loads = Mapping[str, Load]


class Week:
    def __init__(self, runner: Runner, scale: float) -> None:
        self._runner = runner
        self._call = runner.ixc.call
        self._scale = scale
        self._nights: dict[str, list[Loads]] = defaultdict(list)
        self._stale: dict[str, list[Mapping[str, int]]] = defaultdict(list)

    def run(self) -> Panel:
        self._call(simulator_tasks.create_isp, self._scale)
        self._first_loads()
        for name in NIGHTS:
            self._call(simulator_tasks.work, DAY)
            self._night(name)
        panel = self._compare_nights()
        self._fifteen_minutes_later()
        self._sundays_full_run()
        self._scattered_deletes()
        return panel

    def _first_loads(self) -> None:
        runner = self._runner
        runner.sql("DROP SCHEMA IF EXISTS isp, etl, peer, peer_staging CASCADE")
        runner.configure(*STREAMS.values())
        load, rows = runner.cli("sync").load, sum(self._call(simulator_tasks.row_counts).values())
        times = load.counted / rows
        text = f"a full load of {rows:,} rows made IXC count {load.counted:,}"
        print_result(times <= 25, f"{text}: {times:.1f} times as many (target 25); {_cost(load)}")
        self._dlt()

    def _night(self, name: str) -> None:
        ixc = self._runner.ixc
        self._nights[OURS].append(self._runner.cli("sync").loads)
        self._nights[DLT].append(self._dlt().loads)
        self._stale[FULL_READ].append(self._call(simulator_tasks.read_in_full))
        self._nights[FULL_READ].append(ixc.take_usage()[0])
        stale = self._call(simulator_tasks.stale_rows, self._runner.dsn, list(_SCHEMAS.values()))
        for who, schema in _SCHEMAS.items():
            self._stale[who].append(stale[schema])
        results = (
            f"{who} {_total(nights[-1]).erp_seconds:,.0f} ERP seconds, "
            f"{sum(self._stale[who][-1].values()):,} stale"
            for who, nights in self._nights.items()
        )
        print_detail(f"{name}: {'; '.join(results)}")

    def _compare_nights(self) -> Panel:
        count = len(NIGHTS)
        for endpoint, stream in STREAMS.items():
            load = _total(*({endpoint: night[endpoint]} for night in self._nights[OURS]))
            stale = (f"{who} {nights[-1][endpoint]:,}" for who, nights in self._stale.items())
            print_detail(
                f"{stream}, an average night: {load.erp_seconds / count:,.0f} ERP seconds, "
                f"{load.requests / count:.0f} requests, {load.rows / count:,.0f} rows. "
                f"Stale by Sunday: {', '.join(stale)}"
            )
        means = {who: _total(*nights).erp_seconds / count for who, nights in self._nights.items()}
        worst = {who: max(sum(n.values()) for n in nights) for who, nights in self._stale.items()}
        ratios = [
            _total(full).erp_seconds / _total(ours).erp_seconds
            for full, ours in zip(self._nights[FULL_READ], self._nights[OURS], strict=True)
        ]
        print_result(
            means[FULL_READ] / means[OURS] >= 12.5 and not worst[OURS],
            f"an average night costs {means[OURS]:,.0f} ERP seconds, "
            f"{means[FULL_READ] / means[OURS]:.1f} times fewer "
            f"than a full read (target 12.5), and {min(ratios):.1f} on the worst night; "
            f"at most {worst[OURS]:,} rows stale",
        )
        bars = {
            who: (means[who], f"{means[who]:,.0f} ERP seconds, {worst[who]:,} rows stale")
            for who in (OURS, FULL_READ, DLT)
        }
        return Panel("A night's load on the ERP of a 10,000-contract ISP", bars)

    def _fifteen_minutes_later(self) -> None:
        self._call(simulator_tasks.work, _QUARTER)
        run = self._runner.cli("sync")
        each = ", ".join(f"{STREAMS[name]} {run.loads[name].requests}" for name in STREAMS)
        text = f"a run 15 minutes later: {_cost(run.load)} (target 30 requests): {each}"
        print_result(run.load.requests <= 30, text)

    def _sundays_full_run(self) -> None:
        self._call(simulator_tasks.work, 3 * _QUARTER)
        streams = load_config(self._runner.config).clients["isp"].streams
        due = [each.name for each in streams if each.full_schedule and each.strategy != "full"]
        full = Load()
        if due:
            full = self._runner.cli("sync", "--full", *(f"--stream={name}" for name in due)).load
        print_detail(f"Sunday's full run, of {', '.join(due) or 'no stream'}: {_cost(full)}")
        weeks = {who: _total(*nights).erp_seconds for who, nights in self._nights.items()}
        ours = weeks[OURS] + full.erp_seconds
        print_result(
            weeks[FULL_READ] / ours >= 6.5,
            f"a week costs {ours:,.0f} ERP seconds, {weeks[FULL_READ] / ours:.1f} times fewer than seven "
            f"full reads, at {weeks[FULL_READ]:,.0f} (target 6.5); {DLT} costs {weeks[DLT]:,.0f}",
        )

    def _scattered_deletes(self) -> None:
        stream, rows = STREAMS[ENTRIES], self._call(simulator_tasks.row_counts)[ENTRIES]
        for count in (count for count in (0, 1, 10, 100, 1_000) if count < rows / 25):
            self._call(simulator_tasks.delete, ENTRIES, count)
            self._call(simulator_tasks.pass_time, _QUARTER)
            load = self._runner.cli("sync", "--stream", stream).load
            assert self._runner.last_run("rows_deleted") == count
            print_detail(f"{count:,} scattered deletes in {rows:,} rows: {_cost(load)}")

    def _dlt(self) -> Run:
        runner, ixc = self._runner, self._runner.ixc
        arguments = (ixc.base_url, ixc.token, runner.dsn, str(runner.folder / "dlt-week"))
        return runner.python("-m", "benchmarks.week.dlt_cursor", *arguments)


def _total(*nights: Loads) -> Load:
    return sum((load for night in nights for load in night.values()), Load())


def _cost(load: Load) -> str:
    return f"{load.requests:,} requests, {load.rows:,} rows, {load.erp_seconds:,.0f} ERP seconds"
