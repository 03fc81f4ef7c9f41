"""`make campaign`: real `ixc-assets sync` processes, killed, starved and overlapped at random."""

import argparse
import os
import random
import signal
import tempfile
import threading
import time
from collections import Counter
from contextlib import closing, suppress
from datetime import timedelta
from pathlib import Path

import psycopg2

from ixc_assets.local_postgres import LocalPostgres
from ixc_assets.simulator import Simulator, faults
from ixc_assets_tests.drills.campaign_mariadb import STREAM, FailingMariaDb
from ixc_assets_tests.harness import NOON, STAMP, Isp, row, rows, wait_for

RUNS_BETWEEN_COMPARISONS = 20
# Beside `titulos`, which is a plain delta with history.
MORE_STREAMS = {
    "fn_apagar": {"name": "contas_pagar", "strategy": "append", "recheck": ["fase = A"]},
    "vd_saida": {
        "name": "vendas",
        "recheck": ["fase = A"],
        "where": ["grupo = 1"],
        "keep_deleted": True,
    },
}
FAULTS = {
    "cut connection": lambda honest: faults.cut_connection(),
    "truncated body": faults.truncated,
    "garbled body": faults.garbled,
    "429": lambda honest: faults.rate_limited(0.1),
    "5xx": lambda honest: faults.server_error(502),
    "too heavy": lambda honest: faults.too_heavy(),
    "false empty page": lambda honest: faults.empty(),
}
# One statement is one snapshot: the table must be what the last publish says, and stay so.
SNAPSHOT = """
    SELECT run.id, run.table_rows, found.* FROM (
        SELECT count(*), md5(string_agg(t::text, '' ORDER BY id)) FROM ixc.titulos t) found,
    (SELECT id, table_rows FROM etl.stream_runs WHERE status = 'success' AND stream = 'titulos'
     ORDER BY id DESC LIMIT 1) run
"""


class Campaign:
    def __init__(self, isp, postgres, seed):
        self.isp = isp
        self.postgres = postgres
        self.random = random.Random(seed)
        self.counts = Counter()
        self.errors = Counter(
            dict.fromkeys(["lost", "doubled", "stale", "torn reads", "left staged"], 0)
        )
        self.over = threading.Event()
        self._changing = threading.Lock()
        self._top = len(isp.source)
        self._ever_held = set()
        self.mariadb = FailingMariaDb(isp.ixc, self.random, self.counts)

    def disturb(self, request):
        if self.random.random() < 0.1:
            self.change_ixc()
        if self.random.random() < 0.06:
            name = self.random.choice(list(FAULTS))
            self.counts[name] += 1
            return FAULTS[name](self.isp.ixc.answer(request))
        return None

    def change_ixc(self):
        with self._changing:
            self.isp.ixc.clock += timedelta(minutes=20)
            doomed, *edited = self.random.sample(self.isp.source.keys(), 20)
            self._top += 1
            for key in edited:
                self.isp.edit(key, status=f"edit {self._top}")
            self.isp.source.put(
                row(self._top, **{STAMP: self.random.choice(["", self.isp.ixc.now_as_text()])})
            )
            self.isp.source.delete(doomed)
            for endpoint in MORE_STREAMS:
                self._change_another(self.isp.ixc.tables[endpoint])
            self.mariadb.change()

    def _change_another(self, table):
        """Open rows keep their update timestamp. Rows that get one also enter and leave `where`."""
        doomed, *edited = self.random.sample(table.keys(), 8)
        has_update_timestamp = table.prefix == "vd_saida"
        for key in edited:
            values = {"status": f"edit {self._top}", "fase": self.random.choice("AAF")}
            if has_update_timestamp and self.random.random() < 0.5:
                table.update(
                    key,
                    **values,
                    grupo=self.random.choice("112"),
                    **{STAMP: self.isp.ixc.now_as_text()},
                )
            elif table.get(key)["fase"] == "A":
                table.update(key, **values)
        table.put(row(self._top, fase="A", grupo="1", **{STAMP: self.isp.ixc.now_as_text()}))
        table.delete(doomed)

    def round(self):
        self.change_ixc()
        seen = len(self.isp.ixc.requests)
        overlap = self.random.random() < 0.25
        self.counts["overlaps"] += overlap
        options = (self.random.choice([[], [], ["--full"]]) for _ in range(1 + overlap))
        processes = [self.isp.start_cli("sync", *given) for given in options]
        # Most of a process's life is start-up, so the random moment is counted from its first request.
        wait_for(lambda: len(self.isp.ixc.requests) > seen or processes[0].poll() is not None)
        time.sleep(self.random.uniform(0, self.random.choice([0.5, 2.5])))
        event = self.random.choice(["kill -9"] * 4 + ["restart", "crash", None, None, None])
        if event and processes[0].poll() is None:
            self.counts[event if event == "kill -9" else f"PostgreSQL {event}"] += 1
            {"kill -9": processes[0].kill, "restart": self.restart, "crash": self.crash}[event]()
        for process in processes:
            self.counts["runs"] += 1
            self.counts["runs that exited with 0"] += process.wait(300) == 0

    def restart(self):
        self.postgres.stop()
        wait_for(self._is_up)

    def crash(self):
        """PostgreSQL answers the death of one backend by dropping all and replaying its log."""
        with closing(psycopg2.connect(self.isp.dsn)) as connection:
            os.kill(connection.get_backend_pid(), signal.SIGKILL)
        time.sleep(0.2)
        wait_for(self._is_up)

    def _is_up(self):
        with suppress(Exception):
            return self.postgres.url()

    def read_continually(self):
        digests = {}
        while not self.over.wait(0.02):
            with suppress(
                psycopg2.OperationalError, psycopg2.errors.UndefinedTable, psycopg2.InterfaceError
            ):
                [seen] = self.isp.sql(SNAPSHOT)
                self.counts["reads"] += 1
                whole = seen["count"] == seen["table_rows"]
                steady = digests.setdefault(seen["id"], seen["md5"]) == seen["md5"]
                self.errors["torn reads"] += not (whole and steady)

    def compare_after_a_quiet_delta(self):
        self.isp.ixc.intercept = None
        self.isp.pass_time(days=1)
        self.mariadb.set_the_clock()
        tables = [self.isp.ixc.tables[endpoint] for endpoint in ("fn_areceber", *MORE_STREAMS)]
        for number, table in enumerate([*tables, self.mariadb]):
            # Deletes may have piled up past the guard while runs kept failing.
            while self.isp.sync(number, allow_mass_delete=True).full:
                pass
            self._compare(self.isp.client().streams[number], table.rows())
        # An unfinished full load waits for the next one. Nothing else may be left.
        waiting = tuple(load["table_name"] for load in self.isp.sql("TABLE etl.staged_loads"))
        staged = (table["tablename"] for table in self.isp.staging_tables())
        self.errors["left staged"] += sum(not name.startswith(waiting) for name in staged)
        self.counts["comparisons"] += 1
        print(f"{self.counts['runs']} runs: {dict(self.errors)}", flush=True)

    def _compare(self, stream, listed):
        live = "_deleted_at IS NULL" if stream.keep_deleted else "true"
        columns = f"id::text, status, coalesce({STAMP}::text, '') AS {STAMP}"
        table = self.isp.sql(f"SELECT {columns} FROM ixc.{stream.name} WHERE {live}")
        stored = {found["id"]: found for found in table}
        source = {
            each["id"]: {name: each[name] for name in ("id", "status", STAMP)}
            for each in listed
            if not stream.where or each["grupo"] == "1"
        }
        self.errors["doubled"] += len(table) - len(stored)
        self.errors["lost"] += len(source.keys() - stored.keys())
        self.errors["stale"] += sum(source.get(key) != found for key, found in stored.items())
        if stream.keep_deleted:
            ever = {each["id"] for each in self.isp.sql(f"SELECT id FROM ixc.{stream.name}")}
            self.errors["lost"] += len(self._ever_held - ever)
            self._ever_held |= ever

    def play(self, runs):
        threads = [
            threading.Thread(target=self.read_continually, daemon=True),
            threading.Thread(target=self.mariadb.disturb_until, args=[self.over], daemon=True),
        ]
        for thread in threads:
            thread.start()
        while self.counts["runs"] < runs:
            self.isp.ixc.intercept = self.disturb
            pause = min(runs, self.counts["runs"] + RUNS_BETWEEN_COMPARISONS)
            while self.counts["runs"] < pause:
                self.round()
            with self.mariadb.lock:
                self.compare_after_a_quiet_delta()
        assert all(thread.is_alive() for thread in threads)
        self.over.set()
        for thread in threads:
            thread.join()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Simulator() as simulator:
        os.environ.update(
            IXC_ASSETS_HOME=folder, IXC_ASSETS_CONFIG="", DAGSTER_HOME="", DAGSTER_PG_URL=""
        )
        postgres = LocalPostgres()
        try:
            simulator.clock, simulator.latency = NOON, (0.01, 0)
            isp = Isp(simulator, postgres.url(), Path(folder))
            for endpoint in MORE_STREAMS:
                simulator.add_table(
                    endpoint, (row(k, fase="AFF"[k % 3], grupo="1") for k in range(1, 2001))
                )
            isp.source.load(rows(10_000))
            campaign = Campaign(isp, postgres, arguments.seed)
            with closing(campaign.mariadb):
                isp.settings["mariadb"] = campaign.mariadb.settings
                by_api = {"source": "api", "page_size": 200}
                isp.more_endpoints = [*(each | by_api for each in MORE_STREAMS.values()), STREAM]
                isp.configure(history=True, **by_api)
                campaign.play(arguments.runs)
        finally:
            postgres.destroy()
    print(dict(campaign.counts))
    raise SystemExit(any(campaign.errors.values()))


if __name__ == "__main__":
    main()
