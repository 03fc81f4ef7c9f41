"""Each scenario prints its figures beside its target, and says whether that is met."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

import yaml

from benchmarks.report import US, Panel, detail, verdict
from benchmarks.rig import ROOT, Rig, Run
from benchmarks.week import sizes
from benchmarks.week.scenario import Week
from ixc_assets import catalog

PEERS = {"arrow": "dlt, sanitizing in Arrow kernels", "python": "dlt, sanitizing in Python"}

_LOAD_DEFINITIONS = """
import psycopg2, socket
psycopg2.connect = socket.socket.connect = None  # Any network or database call now fails.
from ixc_assets.definitions import defs
defs().get_repository_def().load_all_definitions()
"""


@dataclass
class Scenarios:
    rig: Rig
    repeats: int
    share: float
    """Of the rows."""
    other_checkout: Path | None
    panels: list[Panel] = field(default_factory=list)

    def _rows(self, count: int) -> int:
        return round(count * self.share)

    def _seconds(self, label: str, run: Callable[[], Run]) -> float:
        runs = [run() for _ in range(self.repeats)]
        times, last = ", ".join(f"{each.seconds:.1f}" for each in runs), runs[-1]
        detail(
            f"{label}: {times} s; {last.peak_mb:.0f} MB, {last.load.requests} requests, "
            f"simulator {last.simulator_cpu_s:.1f} CPU s"
        )
        return median(each.seconds for each in runs)

    def _race(self, title: str, target: float) -> float:
        rig = self.rig
        times = {US: self._seconds(US, rig.first_load)}
        for cleaner, peer in PEERS.items():
            times[peer] = self._seconds(peer, lambda cleaner=cleaner: rig.dlt(cleaner))
            ratio, differing = times[peer] / times[US], rig.differing_rows()
            text = f"{title}: {ratio:.2f} times {peer} (target {target}); {differing} rows differ"
            verdict(ratio >= target and not differing, text)
        bars = {name: (seconds, f"{seconds:.1f} s") for name, seconds in times.items()}
        self.panels.append(Panel(f"Time for a first load of {title}", bars))
        return times[US]

    def week(self) -> None:
        self.panels.append(Week(self.rig, self.share).run())
        sizes.quiet_runs(self.rig, self.share, self.repeats)
        sizes.recheck_memory(self.rig, self.share)

    def release(self) -> None:
        rows, checkouts = self._rows(500_000), {"this": ROOT, "the other": self.other_checkout}
        self.rig.source.fill(10)
        self.rig.first_load(self.other_checkout)  # Compiles its modules.
        self.rig.source.fill(rows)
        times: dict[str, list[float]] = {name: [] for name in checkouts}
        for repeat in range(self.repeats):
            for name in sorted(checkouts, reverse=bool(repeat % 2)):
                times[name].append(self.rig.first_load(checkouts[name]).seconds)
        for name, seconds in times.items():
            detail(f"{name} checkout: {', '.join(f'{each:.1f}' for each in seconds)} s")
        ratio = median(times["this"]) / median(times["the other"])
        text = f"a first load of {rows:,} rows takes {ratio:.2f} times as long as in the other"
        verdict(ratio <= 1, f"{text} (target 1)")

    def indexes(self) -> None:
        """No setting turns the default indexes off, so they are built again and timed alone."""
        rig, rows, shares = self.rig, self._rows(500_000), []
        rig.source.fill(rows)
        for _ in range(self.repeats):
            whole = rig.first_load().seconds
            indexes = rig.sql(
                """SELECT indexrelid::regclass, pg_get_indexdef(indexrelid) FROM pg_index
                   WHERE indrelid = 'isp.titulos'::regclass AND NOT indisunique"""
            )
            assert indexes
            rig.sql(f"DROP INDEX {', '.join(name for name, _ in indexes)}")
            started = time.perf_counter()
            for _, definition in indexes:
                rig.sql(definition.replace("CREATE INDEX", "CREATE INDEX CONCURRENTLY"))
            building = time.perf_counter() - started
            detail(f"the load: {whole:.1f} s; its {len(indexes)} indexes alone: {building:.2f} s")
            shares.append(building / (whole - building))
        text = f"the default indexes add {median(shares):.0%} to a first load of {rows:,} rows"
        verdict(median(shares) <= 0.15, f"{text} (target 15%)")

    def throughput(self) -> None:
        self.rig.source.fill(rows := self._rows(500_000))
        plain = self._race(f"{rows:,} rows, no latency", 3)
        schema = "benchmarks.schemas:TenFields"
        share = plain / self._seconds("with a schema", lambda: self.rig.first_load(stream=schema))
        verdict(share >= 0.7, f"a ten-field schema keeps {share:.0%} of the speed (target 70%)")

    def latency(self) -> None:
        rig, rows, per_reply, per_row = self.rig, self._rows(100_000), 0.1, 0.0005
        rig.source.fill(rows)
        rig.source.set_latency(per_reply, per_row)
        self._race(f"{rows:,} rows, slow replies", 3.3)
        rig.source.set_latency(0, 0)
        ideal = (rows / 1000 * per_reply + rows * per_row) / 4
        took = float(rig.last_run("timings ->> 'extract'"))
        verdict(
            took <= 1.1 * ideal, f"extraction took {took:.1f} s; four connections allow {ideal} s"
        )

    def scale(self) -> None:
        rig = self.rig
        small, large = self._rows(200_000), self._rows(2_000_000)
        loads, rejections, deltas = {}, {}, {}
        for rows in (small, large):
            rig.source.fill(rows)
            rejections[rows] = rig.first_load(stream="benchmarks.schemas:RejectAll")
            loads[rows] = rig.first_load()
            quiet = rig.sync()
            written = rig.last_run("rows_inserted + rows_updated + rows_deleted")
            requests = quiet.load.requests
            text = f"no changes in {rows:,} rows: {requests} requests, {written} rows written"
            verdict(requests <= 7 and not written, text)
            deltas[rows] = self._seconds(f"delta of 1,000 in {rows:,}", self._delta)
            rig.sync(history=True)
            ratio = self._seconds("with history", lambda: self._delta(history=True)) / deltas[rows]
            verdict(ratio <= 1.5, f"history makes it {ratio:.2f} times as long (target 1.5)")
        ratio = deltas[large] / deltas[small]
        verdict(ratio <= 2, f"the delta takes {ratio:.2f} times as long on the larger (target 2)")
        for label, runs in (("loaded", loads), ("rejected", rejections)):
            for rows, run in runs.items():
                detail(f"{rows:,} {label}: {run.seconds:.1f} s, {run.peak_mb:.0f} MB")
            growth = runs[large].seconds / runs[small].seconds
            verdict(growth <= 11, f"ten times the rows {label} take {growth:.1f} times as long")
        peaks = [run.peak_mb for run in (*loads.values(), *rejections.values())]
        text = f"peak memory is {min(peaks):.0f} to {max(peaks):.0f} MB (target: under 300, within 20%)"
        verdict(max(peaks) < min(300, 1.2 * min(peaks)), text)

    def _delta(self, **endpoint: object) -> Run:
        self.rig.source.edit(1000)
        run = self.rig.sync(**endpoint)
        assert self.rig.last_run("mode = 'delta' AND rows_updated = 1000")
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
            self.rig.config.write_text(yaml.safe_dump(config))
            label = f"definitions of {clients} clients"
            times[clients] = self._seconds(label, lambda: self.rig.python("-c", _LOAD_DEFINITIONS))
        ratio = times[50] / times[1]
        verdict(
            ratio <= 3, f"50 clients of 30 streams load in {ratio:.2f} times one's time (target 3)"
        )
