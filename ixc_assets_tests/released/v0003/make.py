"""Writes the .sql and .json files. Run it as a script, with PYTHONPATH at a checkout of c94e7be."""

import json
import os
import re
import subprocess
import tempfile
from contextlib import ExitStack, closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

import source

from ixc_assets.cli.instance import open_instance
from ixc_assets.config import load_config
from ixc_assets.defs.watch.tick import watch
from ixc_assets.errors import OutsideHoursError
from ixc_assets.local_postgres import LocalPostgres
from ixc_assets.local_postgres.binaries import find_binaries
from ixc_assets.metrics import build_metric, metrics_of
from ixc_assets.simulator import Simulator, faults
from ixc_assets.sync.options import Options
from ixc_assets.sync.session import Run
from ixc_assets.sync.verify.standalone import audit
from ixc_assets.warehouse.db.connection import connect
from ixc_assets.warehouse.db.locks import wait_for_stream
from ixc_assets_tests.harness import CLIENT, COMMAND, query, sync_stream, wait_for
from ixc_assets_tests.mariadb_server import MariaDb
from ixc_assets_tests.released.v0002.source import WATCH, webhook

HERE = Path(__file__).parent


def close_after_ten_customers(request):
    after = [int(term.value) for term in request.terms if (term.column, term.op) == ("id", ">")]
    if request.endpoint == "cliente" and max(after, default=0) >= 10:
        return faults.outside_hours()
    return None


def sync_a_past_day(config, days_ago):
    """No command can build the snapshot of a past day."""
    day = datetime.now(source.ZONE).date() - timedelta(days=days_ago)
    for client in config.clients.values():
        run = Run(f"{client.name} {day}", tuple(each.name for each in client.streams), Options())
        for stream in client.streams:
            with suppress(OutsideHoursError):
                sync_stream(client, stream, run)
        for metric in metrics_of(client):
            if metric.name != source.FAILED_METRIC:
                build_metric(client, metric, day)


def kill_a_run_before_its_metric(client, dsn):
    with closing(connect(client)) as db:
        wait_for_stream(db, CLIENT, source.UNREACHED_METRIC)
        process = subprocess.Popen(
            [*COMMAND, "sync", "--client", CLIENT, "--stream", "ordens_servico"]
        )
        waiting = "SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
        [blocked] = wait_for(lambda: query(dsn, waiting))
        process.kill()
        process.wait()
        query(dsn, "SELECT pg_terminate_backend(%s)", [blocked["pid"]])


def dump(program, *arguments):
    """Without comments and psql's own commands, any driver can run it."""
    text = subprocess.check_output([find_binaries() / program, *arguments], text=True)
    return re.sub(r"(?m)^(--.*|\\\w+ .*|)\n", "", text)


with ExitStack() as stack:
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    ixc = stack.enter_context(Simulator(port=source.PORT))
    posts = stack.enter_context(webhook())
    mariadb = stack.enter_context(closing(MariaDb()))
    postgres = LocalPostgres(folder)
    stack.callback(postgres.destroy)
    dsn, database = postgres.url(), mariadb.create_database()
    os.chdir(folder)
    os.environ.update(IXC_ASSETS_HOME=str(folder), WAREHOUSE_DSN=dsn, IXC_TOKEN=ixc.token)
    os.environ.update(IXC_DSN=mariadb.dsn(database))
    source.write_config(folder)
    config = load_config(folder / "clients.yml")
    client = config.clients[CLIENT]

    source.fill(ixc)
    for statement in source.MARIADB:
        mariadb.sql(statement, database=database)
    ixc.intercept = close_after_ten_customers
    for day, days_ago in enumerate(source.DAYS_WITH_SNAPSHOTS[:-1], 1):
        sync_a_past_day(config, days_ago)
        source.work_a_day(ixc, day)
    subprocess.run([*COMMAND, "reader", "--client", CLIENT], check=True, stdout=subprocess.DEVNULL)
    query(dsn, f"CREATE VIEW ixc.{source.FAILED_METRIC} AS SELECT 1 AS mine")
    subprocess.run([*COMMAND, "sync"])
    kill_a_run_before_its_metric(client, dsn)

    source.lose_a_city(ixc)
    audit(client, client.streams[-1], "a check alone", compare=True)
    query(
        dsn,
        """CREATE ROLE bi LOGIN; ALTER TABLE ixc.titulos ENABLE ROW LEVEL SECURITY;
           CREATE POLICY filial_1 ON ixc.titulos FOR SELECT TO bi USING (filial_id = 1)""",
    )
    subprocess.run([*COMMAND, "reader", "--client", CLIENT, "--role", "bi"], check=True)

    with open_instance() as instance:
        watch(instance, config, WATCH, datetime.now(UTC))
        with instance.run_storage.connect() as storage:
            ours = "SELECT key, value FROM kvs WHERE starts_with(key, 'ixc') ORDER BY key"
            values = dict(storage.exec_driver_sql(ours).all())
    (HERE / "warehouse.sql").write_text(dump("pg_dump", "--no-owner", "--inserts", dsn))
    roles = dump("pg_dumpall", "--roles-only", "--no-role-passwords", "--dbname", dsn)
    readers = re.findall(r"(?m)^.* ROLE (?:bi|ixc_reader_\w+)\b.*\n", roles)
    (HERE / "roles.sql").write_text("".join(readers))
    stored = {
        "made_at": datetime.now(UTC).isoformat(),
        "mariadb": f"{mariadb.port}/{database}",
        "alerts": [[post["event"], post["stream"]] for post in posts],
        "values": values,
    }
    (HERE / "dagster.json").write_text(json.dumps(stored, indent=2) + "\n")
