"""An ISP to test against: a simulated IXC, a real database and a config that joins them."""

import os
import shutil
import socket
import subprocess
import sys
import threading
import time
import uuid
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import cycle, islice

import pytest
import yaml

from ixc_assets.config import load_config
from ixc_assets.config.metrics import metrics_of
from ixc_assets.diagnostics.health_report import take_report
from ixc_assets.metrics.calculation import calculate
from ixc_assets.metrics.publish import publish_metric
from ixc_assets.sync.options import Options
from ixc_assets.sync.publish.transaction import publish
from ixc_assets.sync.session import Run, open_metric_session, open_session
from ixc_assets.sync.stage import extract
from ixc_assets_tests.databases import create_database, drop_database, query, quick_query  # noqa: F401

CLIENT = "minha-empresa"
STAMP = "ultima_atualizacao"
NOON = datetime(2026, 3, 10, 12)
COMMAND = [sys.executable, "-m", "ixc_assets"]
HASH_KEY = "a key that is long enough"
PORTS = cycle(range(FIRST_PORT := 10_000 + os.getpid() % 200 * 100, FIRST_PORT + 100))

NEEDS_EMAIL = """
class Schema(BaseModel):
    id: int
    email: str
"""


def row(key, **values):
    """By default, update timestamps are a second apart, over a month ago."""
    stamp = datetime(2026, 1, 1) + timedelta(seconds=key % 2_000_000)
    return {"id": str(key), "status": "A", STAMP: str(stamp), **values}


def rows(count, **values):
    return (row(key, **values) for key in range(1, count + 1))


def wait_for(condition, seconds=90):
    """It asks less often as time passes, to leave the processor to what it waits for."""
    start = time.monotonic()
    while not (result := condition()):
        waited = time.monotonic() - start
        assert waited < seconds, "gave up waiting"
        time.sleep(min(0.01 + waited / 20, 0.5))
    return result


def free_port():
    """Below the ports that the system gives out, so that it is still free when a slow server starts."""
    for port in islice(PORTS, 100):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise AssertionError("no port is free")


def program(name):
    path = shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin")
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return path


def is_page(request):
    """A request that reads rows in key order, as opposed to a count or a look-up."""
    return request.rp > 1 and not request.descending and not is_lookup(request)


def is_lookup(request):
    return any(term.op == "IN" for term in request.terms)


def sync_stream(client, stream, run, emit=lambda event: None):
    """As the asset and the IO manager do, without Dagster's overhead. None if it was skipped."""
    with open_session(client, stream, run, emit) as session:
        return session and publish(extract(session))


def read_health(client):
    return take_report(client).health


def build_metric(client, metric, today=None, **options):
    run = Run(uuid.uuid4().hex, (), Options(**options))
    with open_metric_session(client, metric.name, run, lambda event: None) as session:
        return publish_metric(calculate(session, metric, today))


def build_metrics(client, today=None):
    return [build_metric(client, metric, today) for metric in metrics_of(client)]


class Isp:
    """One stream by default: the table `ixc.titulos`, from `fn_areceber`, by delta."""

    def __init__(self, simulator, dsn, folder):
        self.ixc = simulator
        self.dsn = dsn
        self.folder = folder
        self.config = folder / "clients.yml"
        self.source = simulator.add_table("fn_areceber")
        self.api = {"base_url": simulator.base_url, "token": simulator.token, "backoff_factor": 0}
        self.endpoint = {"name": "titulos", "strategy": "delta", "recheck": []}
        self.settings = {"postgres_dsn": dsn, "schema_name": "ixc", "hash_key": HASH_KEY}
        self.more_endpoints = []
        self.more_clients = {}
        self.events = []
        self.configure()

    def configure(self, **endpoint):
        """Writes the config again. A setting given as None is removed."""
        self.endpoint = {k: v for k, v in (self.endpoint | endpoint).items() if v is not None}
        endpoints = [self.endpoint, *self.more_endpoints]
        block = {**self.settings, **self.sources(), "endpoints": endpoints}
        self.config.write_text(
            yaml.dump({CLIENT: block, **self.more_clients}, Dumper=yaml.CSafeDumper)
        )

    def sources(self):
        return {"api": self.api}

    def use_schema(self, source):
        """`source` defines a pydantic model named Schema."""
        module = f"streams_{uuid.uuid4().hex}"
        (self.folder / f"{module}.py").write_text(
            "from datetime import *\nfrom decimal import Decimal\nfrom pydantic import *\n"
            f"from ixc_assets import Stream\n{source}\nclass Rows(Stream):\n    schema = Schema\n"
        )
        self.configure(stream=f"{module}:Rows")

    def client(self):
        config = load_config(self.config)
        if CLIENT in config.broken:
            raise config.broken[CLIENT]
        return config.clients[CLIENT]

    def sync(self, stream=0, **options):
        """Syncs one stream, by its position in the config, and keeps what it told in `events`."""
        client = self.client()
        run = Run(uuid.uuid4().hex, (client.streams[stream].name,), Options(**options))
        self.events = events = []
        return sync_stream(client, client.streams[stream], run, events.append)

    def told(self):
        return "\n".join(map(str, self.events))

    def health(self):
        take_report(self.client())  # As the end of a step in Dagster does.
        [found] = self.sql("SELECT * FROM etl.stream_health WHERE stream = 'titulos'")
        return found | {"judged_at": None}

    def cli(self, *arguments, **variables):
        return subprocess.run(
            [*COMMAND, *arguments],
            cwd=self.folder,
            env=os.environ | variables,
            capture_output=True,
            text=True,
        )

    def start_cli(self, *arguments):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        return subprocess.Popen([*COMMAND, *arguments], cwd=self.folder, **quiet)

    def edit(self, key, **values):
        self.source.update(key, **{STAMP: self.ixc.now_as_text(), **values})

    def pass_time(self, **duration):
        self.ixc.clock += timedelta(**duration)

    def on_request(self, matches, action, nth=1, times=1):
        """From the nth matching request, calls `action`, which may return a reply of its own."""
        seen = []
        lock = threading.Lock()

        def intercept(request):
            if not matches(request):
                return None
            with lock:
                seen.append(request)
                due = nth <= len(seen) < nth + times
            return action(request) if due else None

        self.ixc.intercept = intercept

    def forget_requests(self):
        self.ixc.reset_counters()

    def sql(self, statement, *parameters):
        return quick_query(self.dsn, statement, parameters or None)

    def value(self, statement, *parameters):
        return next(iter(self.sql(statement, *parameters)[0].values()))

    def table(self):
        found = self.sql("SELECT * FROM ixc.titulos ORDER BY id")
        return [{name: v for name, v in each.items() if name != "_synced_at"} for each in found]

    def column(self, name):
        return [found[name] for found in self.table()]

    def keys(self):
        return self.value("SELECT coalesce(array_agg(id ORDER BY id), '{}') FROM ixc.titulos")

    def types(self, table="titulos"):
        statement = """SELECT column_name, udt_name FROM information_schema.columns
                       WHERE table_schema = 'ixc' AND table_name = %s"""
        return {found["column_name"]: found["udt_name"] for found in self.sql(statement, table)}

    def row_versions(self):
        """Changes if the table is recreated or any of its rows is written."""
        return self.sql("SELECT tableoid, ctid, xmin FROM ixc.titulos ORDER BY id")

    def cursor(self):
        return self.value("SELECT max(metadata ->> 'replication_key_value') FROM etl.checkpoints")

    def letters(self):
        return self.sql(
            "SELECT * FROM etl.dead_letters WHERE resolved_at IS NULL ORDER BY key_value"
        )

    def staging_tables(self):
        return self.sql(
            "SELECT tablename FROM pg_tables WHERE tablename ~ '^_ixc' AND schemaname !~ '^pg_'"
        )

    def everything_stored(self, dsn=None):
        dsn = dsn or self.dsn
        tables = quick_query(
            dsn,
            """SELECT format('%I.%I', schemaname, tablename) AS name FROM pg_tables
               WHERE schemaname !~ '^(pg_|information_schema)'""",
        )
        return str([quick_query(dsn, f"SELECT t::text FROM {table['name']} t") for table in tables])
