"""`make celery`: the files of deploy/celery, with Redis and two workers, one of which is killed."""

import os
import secrets
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path

import psycopg2
import yaml

from ixc_assets.local_postgres.server import DAGSTER, LocalPostgres
from ixc_assets.simulator import Simulator
from ixc_assets_tests.harness import COMMAND, STAMP, free_port, query, row, wait_for
from ixc_assets_tests.services import kill, serving, start

DEPLOY = Path(__file__).parents[2] / "deploy" / "celery"
CLIENTS = [f"isp_{number}" for number in range(1, 5)]
ROWS = 4000


def machine(folder):
    """A home folder of its own, as another machine would have."""
    shutil.copytree(DEPLOY, folder)
    settings = yaml.safe_load((folder / "dagster.yaml").read_text())
    settings["run_monitoring"]["poll_interval_seconds"] = 5
    (folder / "dagster.yaml").write_text(yaml.safe_dump(settings))
    variables = dict.fromkeys(["HOME", "DAGSTER_HOME", "IXC_ASSETS_HOME"], str(folder))
    return variables | {"PYTHONPATH": f"{folder}{os.pathsep}{DEPLOY.parents[1]}"}


def rows_or_none(dsn, statement):
    with suppress(psycopg2.errors.UndefinedTable):
        return query(dsn, statement)


def sync_under_run_monitoring(simulator, folder, storage):
    """No Celery task carries a run of `sync`, and the daemon's monitoring must take that well."""
    simulator.latency = (3, 0)
    command = [*COMMAND, "sync", "--full", "--client", CLIENTS[0]]
    subprocess.run(command, env=os.environ | machine(folder / "by-hand"), check=True)
    [beat] = query(storage, "SELECT body FROM daemon_heartbeats WHERE daemon_type = 'MONITORING'")
    assert "KeyError" not in beat["body"]
    by_hand = "SELECT status FROM runs JOIN run_tags USING (run_id) WHERE key = 'ixc/command'"
    assert query(storage, by_hand) == [{"status": "SUCCESS"}]
    print("A run of `sync` went by under run monitoring.")


def drill(stack, folder):
    postgres = LocalPostgres(folder)
    stack.callback(postgres.destroy)
    warehouse, storage = postgres.url(), postgres.url(DAGSTER)
    port, password = free_port(), secrets.token_hex()
    (folder / "redis.conf").write_text(
        f'bind 127.0.0.1\nport {port}\nrequirepass {password}\nsave ""\n'
    )
    start(stack, ["redis-server", "redis.conf"], folder)

    simulators, config = {}, {}
    for client in CLIENTS:
        simulator = simulators[client] = stack.enter_context(Simulator())
        simulator.add_table("fn_areceber", (row(key, status=client) for key in range(1, ROWS + 1)))
        simulator.latency = (0.8, 0)
        config[client] = {
            "postgres_dsn": warehouse,
            "schedule": "* * * * *",
            "api": {"base_url": simulator.base_url, "token": simulator.token},
            "endpoints": [{"name": "titulos", "strategy": "delta", "page_size": 100}],
        }
    (folder / "clients.yml").write_text(yaml.safe_dump(config))
    os.environ.update(
        IXC_ASSETS_CONFIG=str(folder / "clients.yml"),
        DAGSTER_PG_URL=storage,
        CELERY_URL=f"redis://:{password}@127.0.0.1:{port}/0",
    )
    celery = [
        sys.executable,
        "-m",
        "celery",
        "--app",
        "dagster_celery.app",
        "worker",
        "--concurrency=1",
    ]
    workers = [
        start(stack, [*celery, f"--hostname={name}@localhost"], folder / name, **variables)
        for name in ("worker1", "worker2")
        for variables in [machine(folder / name)]
    ]
    stack.enter_context(serving([*COMMAND, "dev"], folder, **machine(folder / "scheduler")))

    print("Waiting for the schedules, and for both workers to be mid-load.", flush=True)
    loading = "SELECT client FROM etl.staged_loads WHERE (progress -> 'extracted')::int BETWEEN 200 AND 3000"
    wait_for(lambda: len(rows_or_none(warehouse, loading) or ()) == 2, seconds=300)
    kill(workers[0])
    print("Killed worker1. Waiting for worker2 to finish everything.", flush=True)
    done = "SELECT 1 FROM etl.stream_health WHERE matches_source"
    wait_for(lambda: len(query(warehouse, done)) == len(CLIENTS), seconds=600)

    for client, simulator in simulators.items():
        table = query(
            warehouse,
            f"SELECT id::text, status, {STAMP}::text FROM {client}.titulos t ORDER BY t.id",
        )
        assert table == simulator.tables["fn_areceber"].rows(), client
        print(f"{client}: {len(table):,} rows right, {simulator.rows_served:,} served")
    sync_under_run_monitoring(simulators[CLIENTS[0]], folder, storage)
    [died] = query(warehouse, "SELECT client FROM etl.stream_runs WHERE status = 'failed'")
    assert query(storage, "SELECT 1 FROM runs WHERE status = 'FAILURE'")
    print(f"The run of {died['client']} died with its worker, and a later tick finished the load.")


if __name__ == "__main__":
    if not shutil.which("redis-server"):
        raise SystemExit(
            "This needs redis-server: `apt install redis-server` or `brew install redis`."
        )
    with tempfile.TemporaryDirectory() as temporary, ExitStack() as cleanup:
        drill(cleanup, Path(temporary))
