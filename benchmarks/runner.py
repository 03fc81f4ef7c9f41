"""Runs whole processes against one simulator and one PostgreSQL, and measures them."""

import os
import subprocess
import sys
import time
import uuid
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psycopg2
import yaml

from benchmarks.simulator_process import Load, SimulatorProcess
from ixc_assets.local_postgres import LocalPostgres

ROOT = Path(__file__).parent.parent

# On Linux, a child's peak memory starts at its parent's. So a very small process is the parent.
_LAUNCH = """
import os, sys
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[2], sys.argv[2:], os.environ), 0)
with open(sys.argv[1], "w") as peak:
    peak.write(str(usage.ru_maxrss))
sys.exit(status != 0)
"""


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_mb: float
    loads: dict[str, Load]
    """By endpoint."""
    simulator_cpu_s: float

    @property
    def load(self) -> Load:
        return sum(self.loads.values(), Load())


class Runner:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.ixc = SimulatorProcess()
        self.postgres = LocalPostgres(folder)
        self.dsn = self.postgres.url()
        self.config = folder / "clients.yml"
        clean = {k: v for k, v in os.environ.items() if not k.startswith(("DAGSTER_", "IXC_"))}
        clean.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package is compiled only once.
        self._environment = clean | {
            "IXC_ASSETS_HOME": str(folder),
            "IXC_ASSETS_CONFIG": str(self.config),
            "RUNTIME__DLTHUB_TELEMETRY": "false",
            "DLT_DATA_DIR": str(folder / "dlt"),
        }

    def close(self) -> None:
        self.ixc.close()
        self.postgres.destroy()

    def sql(self, statement: str) -> list[tuple[Any, ...]]:
        with closing(psycopg2.connect(self.dsn)) as connection:
            connection.autocommit = True
            cursor = connection.cursor()
            cursor.execute(statement)
            return cursor.fetchall() if cursor.description else []

    def first_load(self, checkout: Path = ROOT, **endpoint: object) -> Run:
        self.sql("DROP SCHEMA IF EXISTS isp, etl CASCADE")
        return self.sync(checkout, **endpoint)

    def sync(self, checkout: Path = ROOT, **endpoint: object) -> Run:
        self.configure({"name": "titulos", "strategy": "delta", **endpoint})
        self.vacuum()
        return self.python("-m", "ixc_assets", "sync", checkout=checkout)

    def configure(self, *endpoints: object) -> None:
        api = {"base_url": self.ixc.base_url, "token": self.ixc.token}
        self.config.write_text(yaml.safe_dump({"isp": {"api": api, "endpoints": list(endpoints)}}))

    def cli(self, *arguments: str) -> Run:
        return self.python("-m", "ixc_assets", *arguments)

    def dlt(self, cleaner: str) -> Run:
        self.sql("DROP SCHEMA IF EXISTS peer CASCADE")
        self.vacuum()
        state = str(self.folder / uuid.uuid4().hex)
        ixc = self.ixc
        return self.python(
            "-m", "benchmarks.dlt_full_load", ixc.base_url, ixc.token, self.dsn, state, cleaner
        )

    def last_run(self, expression: str) -> Any:
        return self.sql(f"SELECT {expression} FROM etl.stream_runs ORDER BY id DESC LIMIT 1")[0][0]

    def differing_rows(self) -> int:
        """Rows that are not in both our table and dlt's, value for value."""
        [(columns,)] = self.sql(
            """SELECT string_agg(column_name, ', ') FROM information_schema.columns
               WHERE table_schema = 'isp' AND table_name = 'titulos' AND column_name !~ '^_'"""
        )
        ours, theirs = (f"SELECT {columns} FROM {schema}.titulos" for schema in ("isp", "peer"))
        [(count,)] = self.sql(
            f"""SET timezone = 'UTC'; SELECT count(*) FROM (
                    ({ours} EXCEPT ALL {theirs}) UNION ALL ({theirs} EXCEPT ALL {ours})) t"""
        )
        return int(count)

    def vacuum(self) -> None:
        """So that a timed run does not pay for the dirty pages or the vacuum of the one before."""
        self.sql("VACUUM ANALYZE")
        self.sql("CHECKPOINT")

    def python(self, *arguments: str, checkout: Path = ROOT) -> Run:
        return self.measure([sys.executable, *arguments], {"PYTHONPATH": str(checkout)}, checkout)

    def measure(
        self, command: list[str], variables: dict[str, str] | None = None, folder: Path = ROOT
    ) -> Run:
        environment = self._environment | (variables or {})
        _, cpu = self.ixc.take_usage()
        log, peak = self.folder / "output.log", self.folder / "peak"
        launch = [sys.executable, "-IS", "-c", _LAUNCH, str(peak), *command]
        started = time.perf_counter()
        with log.open("w") as output:
            process = subprocess.run(
                launch, cwd=folder, env=environment, stdout=output, stderr=output
            )
        seconds = time.perf_counter() - started
        if process.returncode:
            raise SystemExit(log.read_text())
        loads, cpu_after = self.ixc.take_usage()
        peak_mb = int(peak.read_text()) * (1 if sys.platform == "darwin" else 1024) / 1e6
        return Run(seconds, peak_mb, loads, cpu_after - cpu)
