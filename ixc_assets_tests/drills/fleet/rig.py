"""The simulated ISPs, and the `ixc-assets dev` that syncs them."""

import os
import signal
import subprocess
import time
from contextlib import suppress
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import yaml

from ixc_assets.local_postgres.server import DAGSTER, LocalPostgres
from ixc_assets.simulator import Simulator
from ixc_assets_tests.harness import COMMAND, STAMP, free_port, query, row, rows, wait_for
from ixc_assets_tests.services import asset_names, start

MAX_CONCURRENCY = 2
ENDPOINTS = {"logins": "radusuarios", "planos": "vd_contratos", "titulos": "fn_areceber"}
_SECONDS_A_ROW = 0.01


class Fleet:
    """Every ISP has `logins` due every two minutes. A third also have a long first load."""

    def __init__(self, stack, folder, clients, minutes, webhook_url):
        self.stack, self.folder, self.webhook_url = stack, folder, webhook_url
        self.postgres = LocalPostgres(folder / "home")
        stack.callback(self.postgres.destroy)
        self.warehouse, self.storage = self.postgres.url(), self.postgres.url(DAGSTER)
        self.isps = {f"isp{n:02}": stack.enter_context(Simulator()) for n in range(1, clients + 1)}
        self.token = self.isps["isp01"].token
        self.long = [*self.isps][: max(2, clients // 3)]
        for number, (name, isp) in enumerate(self.isps.items()):
            isp.add_table(ENDPOINTS["logins"], rows(30))
            isp.add_table(ENDPOINTS["planos"], rows(5))
            if name in self.long:
                share = 0.35 if number % 2 else 0.2
                seconds = share * max(minutes, 10) * 60
                isp.add_table(
                    ENDPOINTS["titulos"], rows(int(seconds * MAX_CONCURRENCY / _SECONDS_A_ROW))
                )
        self.service, self.peak_megabytes, self.peak_processes = None, 0, 0
        for name in list(os.environ):
            if name.startswith(("IXC_", "DAGSTER_")) and name != "IXC_ASSETS_PG_BIN":
                del os.environ[name]
        os.environ["IXC_ASSETS_HOME"] = str(folder / "home")

    def onboard(self):
        """The small tables are synced by hand, and the long loads left to a tick that is near."""
        self._write_config("off")
        command = [*COMMAND, "sync", "--stream", "logins", "--stream", "planos"]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        assert not done.returncode, done.stdout + done.stderr
        tick = datetime.now(ZoneInfo("America/Sao_Paulo")) + timedelta(seconds=110)
        self._write_config(f"{tick.minute} {tick.hour} * * *")
        for isp in self.isps.values():
            isp.latency = (0.05, _SECONDS_A_ROW)

    def _write_config(self, nightly):
        config = {}
        for name, isp in self.isps.items():
            api = {
                "base_url": isp.base_url,
                "token": self.token,
                "max_concurrency": MAX_CONCURRENCY,
            }
            config[name] = {
                "postgres_dsn": self.warehouse,
                "schedule": nightly,
                "full_schedule": "off",
                "webhook_url": self.webhook_url,
                "api": api,
                "endpoints": [
                    {"name": "planos"},
                    {"name": "logins", "schedule": "*/2 * * * *", "lookback": "1m"},
                    *[{"name": "titulos", "page_size": 100}] * (name in self.long),
                ],
            }
        (self.folder / "clients.yml").write_text(yaml.safe_dump(config))

    def start_service(self):
        port = free_port()
        self.service = start(self.stack, [*COMMAND, "dev", "--port", str(port)], self.folder)
        url = f"http://127.0.0.1:{port}"
        wait_for(lambda: time.sleep(1) or self.service.poll() is not None or asset_names(url), 240)
        assert self.service.poll() is None, "`ixc-assets dev` did not start"

    def stop_service(self):
        if self.service and self.service.poll() is None:
            self.service.send_signal(signal.SIGTERM)
            with suppress(subprocess.TimeoutExpired):
                self.service.wait(90)

    def processes(self):
        """The resident kilobytes of the service and each of its descendants."""
        listing = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,rss="], text=True)
        table = [tuple(map(int, line.split())) for line in listing.splitlines()]
        found = {pid: size for pid, _, size in table if pid == self.service.pid}
        while more := {pid: size for pid, up, size in table if up in found and pid not in found}:
            found |= more
        return found

    def measure_memory(self):
        sizes = self.processes().values()
        self.peak_megabytes = max(self.peak_megabytes, sum(sizes) // 1024)
        self.peak_processes = max(self.peak_processes, len(sizes))

    def work(self, turn):
        for isp in self.isps.values():
            logins, updated = isp.tables[ENDPOINTS["logins"]], {STAMP: isp.now_as_text()}
            logins.update(1 + turn % 20, status=f"turn {turn}", **updated)
            if turn % 4 == 0:
                logins.put(row(1000 + turn, **updated))

    def wrong_tables(self, but):
        wrong = []
        for name, isp in self.isps.items():
            for stream, endpoint in ENDPOINTS.items():
                if name == but or endpoint not in isp.tables:
                    continue
                table = f"{name}.{stream}"
                [found] = query(self.warehouse, "SELECT to_regclass(%s) AS oid", [table])
                statement = f"SELECT id::text, status, {STAMP}::text FROM {table} t ORDER BY t.id"
                if (
                    not found["oid"]
                    or query(self.warehouse, statement) != isp.tables[endpoint].rows()
                ):
                    wrong.append(table)
        return wrong
