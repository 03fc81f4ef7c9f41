"""Each scenario prints its figures beside its target, and says whether that is met."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from statistics import median

import yaml

from benchmarks.mariadb import drivers, load, nights
from benchmarks.mariadb.source import DATABASE, is_installed, started
from benchmarks.mariadb.tables import INVOICES, fill_invoices
from benchmarks.metrics.scenario import time_builds
from benchmarks.report import OURS, Panel, print_detail, print_result
from benchmarks.runner import ROOT, Run, Runner
from benchmarks.week import sizes
from benchmarks.week.scenario import Week
from ixc_assets import catalog

DLT_VARIANTS = {"arrow": "dlt, sanitizing in Arrow kernels", "python": "dlt, sanitizing in Python"}

_LOAD_DEFINITIONS = """
import psycopg2, socket
psycopg2.connect = socket.socket.connect = None  # Any network or database call now fails.
from ixc_assets.definitions import defs
defs().get_repository_def().load_all_definitions()
"""


@dataclass
class Scenarios:
    runner: Runner
    repeats: int
    share: float
    """The fraction of the rows to use."""
    other_checkout: Path | None
    panels: list[Panel] = field(default_factory=list)

    def _rows(self, count: int) -> int:
        return round(count * self.share)

    def _seconds(self, label: str, run: Callable[[], Run]) -> float:
        runs = [run() for _ in range(self.repeats)]
        times, last = ", ".join(f"{each.seconds:.1f}" for each in runs), runs[-1]
        print_detail(
            f"{label}: {times} s; {last.peak_mb:.0f} MB, {last.load.requests} requests, "
            f"simulator {last.simulator_cpu_s:.1f} CPU s"
        )
        return median(each.seconds for each in runs)

    def _compare_with_dlt(self, title: str, target: float) -> float:
        runner = self.runner
        times = {OURS: self._seconds(OURS, runner.first_load)}
        for cleaner, peer in DLT_VARIANTS.items():
            times[peer] = self._seconds(peer, lambda cleaner=cleaner: runner.dlt(cleaner))
            ratio, differing = times[peer] / times[OURS], runner.differing_rows()
            text = f"{title}: {ratio:.2f} times {peer} (target {target}); {differing} rows differ"
            print_result(ratio >= target and not differing, text)
        bars = {name: (seconds, f"{seconds:.1f} s") for name, seconds in times.items()}
        self.panels.append(Panel(f"Time for a first load of {title}", bars))
        return times[OURS]

    def week(self) -> None:
        self.panels.append(Week(self.runner, self.share).run())
        sizes.runs_without_changes(self.runner, self.share, self.repeats)
        sizes.recheck_memory(self.runner, self.share)

    def mariadb_load(self) -> None:
        with started(self.runner) as source:
            self.panels.append(load.compare_first_loads(source, self._rows(500_000), self.repeats))

    def mariadb_night(self) -> None:
        with started(self.runner) as source:
            nights.night(source, self._rows(2_000_000), self.repeats)

    def mariadb_scale(self) -> None:
        with started(self.runner) as source:
            nights.scale(source, self._rows(10_000_000), self.repeats)

    def mariadb_drivers(self) -> None:
        with started(self.runner) as source:
            drivers.compare_drivers(source, self._rows(500_000), self.repeats)

    def metrics(self) -> None:
        with started(self.runner) as source:
            time_builds(source, self._rows(200_000))

    def release(self) -> None:
        runner, rows = self.runner, self._rows(500_000)
        runner.ixc.fill(10)
        runner.first_load(self.other_checkout)  # Compiles its modules.
        runner.ixc.fill(rows)
        self._compare_checkouts(f"{rows:,} rows from the API", runner.first_load)
        runner.ixc.fill(10)
        if not is_installed():
            return
        with started(runner) as source:
            fill_invoices(source.server, DATABASE, rows)
            source.flush()
            from_mariadb = partial(source.first_load, INVOICES)
            self._compare_checkouts(f"{rows:,} rows from MariaDB", from_mariadb)

    def _compare_checkouts(self, what: str, first_load: Callable[[Path], Run]) -> None:
        checkouts = {"this": ROOT, "the other": self.other_checkout}
        times: dict[str, list[float]] = {name: [] for name in checkouts}
        for repeat in range(self.repeats):
            for name in sorted(checkouts, reverse=bool(repeat % 2)):
                times[name].append(first_load(checkouts[name]).seconds)
        for name, seconds in times.items():
            print_detail(f"{name} checkout: {', '.join(f'{each:.1f}' for each in seconds)} s")
        ratio = median(times["this"]) / median(times["the other"])
        text = f"a first load of {what} takes {ratio:.2f} times as long as in the other checkout"
        print_result(ratio <= 1, f"{text} (target 1)")

    def indexes(self) -> None:
        """No setting turns the default indexes off, so they are built again and timed alone."""
        runner, rows, shares = self.runner, self._rows(500_000), []
        runner.ixc.fill(rows)
        for _ in range(self.repeats):
            whole = runner.first_load().seconds
            indexes = runner.sql(
                """SELECT indexrelid::regclass, pg_get_indexdef(indexrelid) FROM pg_index
                   WHERE indrelid = 'isp.titulos'::regclass AND NOT indisunique"""
            )
            assert indexes
            runner.sql(f"DROP INDEX {', '.join(name for name, _ in indexes)}")
            started = time.perf_counter()
            for _, definition in indexes:
                runner.sql(definition.replace("CREATE INDEX", "CREATE INDEX CONCURRENTLY"))
            building = time.perf_counter() - started
            print_detail(
                f"the load: {whole:.1f} s; its {len(indexes)} indexes alone: {building:.2f} s"
            )
            shares.append(building / (whole - building))
        text = f"the default indexes add {median(shares):.0%} to a first load of {rows:,} rows"
        print_result(median(shares) <= 0.15, f"{text} (target 15%)")

    def throughput(self) -> None:
        self.runner.ixc.fill(rows := self._rows(500_000))
        plain = self._compare_with_dlt(f"{rows:,} rows, no latency", 3)
        schema = "benchmarks.schemas:TenFields"
        share = plain / self._seconds(
            "with a schema", lambda: self.runner.first_load(stream=schema)
        )
        print_result(
            share >= 0.7, f"a ten-field schema keeps {share:.0%} of the speed (target 70%)"
        )

    def latency(self) -> None:
        runner, rows, per_reply, per_row = self.runner, self._rows(100_000), 0.1, 0.0005
        runner.ixc.fill(rows)
        runner.ixc.set_latency(per_reply, per_row)
        self._compare_with_dlt(f"{rows:,} rows, slow replies", 3.3)
        runner.ixc.set_latency(0, 0)
        ideal = (rows / 1000 * per_reply + rows * per_row) / 4
        took = float(runner.last_run("timings ->> 'extract'"))
        print_result(
            took <= 1.1 * ideal, f"extraction took {took:.1f} s; four connections allow {ideal} s"
        )

    def scale(self) -> None:
        runner = self.runner
        small, large = self._rows(200_000), self._rows(2_000_000)
        loads, rejections, deltas = {}, {}, {}
        for rows in (small, large):
            runner.ixc.fill(rows)
            rejections[rows] = runner.first_load(stream="benchmarks.schemas:RejectAll")
            loads[rows] = runner.first_load()
            quiet = runner.sync()
            written = runner.last_run("rows_inserted + rows_updated + rows_deleted")
            requests = quiet.load.requests
            text = f"no changes in {rows:,} rows: {requests} requests, {written} rows written"
            print_result(requests <= 7 and not written, text)
            deltas[rows] = self._seconds(f"delta of 1,000 in {rows:,}", self._delta)
            runner.sync(history=True)
            ratio = self._seconds("with history", lambda: self._delta(history=True)) / deltas[rows]
            print_result(ratio <= 1.5, f"history makes it {ratio:.2f} times as long (target 1.5)")
        ratio = deltas[large] / deltas[small]
        print_result(
            ratio <= 2, f"the delta takes {ratio:.2f} times as long on the larger table (target 2)"
        )
        for label, runs in (("loaded", loads), ("rejected", rejections)):
            for rows, run in runs.items():
                print_detail(f"{rows:,} {label}: {run.seconds:.1f} s, {run.peak_mb:.0f} MB")
            growth = runs[large].seconds / runs[small].seconds
            print_result(
                growth <= 11, f"ten times the rows {label} take {growth:.1f} times as long"
            )
        peaks = [run.peak_mb for run in (*loads.values(), *rejections.values())]
        text = f"peak memory is {min(peaks):.0f} to {max(peaks):.0f} MB (target: under 300, within 20%)"
        print_result(max(peaks) < min(300, 1.2 * min(peaks)), text)

    def _delta(self, **endpoint: object) -> Run:
        self.runner.ixc.edit(1000)
        run = self.runner.sync(**endpoint)
        assert self.runner.last_run("mode = 'delta' AND rows_updated = 1000")
        return run

    def definitions(self) -> None:
        times = {}
        for clients in (1, 50):
            api = {"base_url": "https://ixc.example.com", "token": "1:abc"}
            streams = list(catalog.entries())[:30]
            config = {
                f"isp-{n}": {"api": dict(api), "endpoints": [{"name": name} for name in streams]}
                for n in range(clients)
            }
            self.runner.config.write_text(yaml.safe_dump(config))
            label = f"definitions of {clients} clients"
            times[clients] = self._seconds(
                label, lambda: self.runner.python("-c", _LOAD_DEFINITIONS)
            )
        ratio = times[50] / times[1]
        print_result(
            ratio <= 3,
            f"50 clients of 30 streams load in {ratio:.2f} times the time of one client (target 3)",
        )
