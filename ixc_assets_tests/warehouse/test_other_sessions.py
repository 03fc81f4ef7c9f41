"""Readers, backups and subscribers of the warehouse, and its disk."""

import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from datetime import timedelta
from pathlib import Path

import psycopg2
import pytest

from ixc_assets.errors import SourceError, WarehouseError
from ixc_assets.local_postgres import LocalPostgres
from ixc_assets.local_postgres.binaries import find_binaries
from ixc_assets.simulator import faults
from ixc_assets.warehouse.db import ddl
from ixc_assets_tests.harness import is_page, query, rows, wait_for


@pytest.fixture(autouse=True)
def short_attempts(monkeypatch):
    monkeypatch.setattr(ddl, "PAUSE", timedelta(milliseconds=300))


@contextmanager
def open_transaction(isp, statement):
    with closing(psycopg2.connect(isp.dsn, application_name="metabase")) as connection:
        connection.cursor().execute(statement)
        yield connection


def is_waiting(isp):
    return isp.value("SELECT count(*) FROM pg_locks WHERE locktype = 'relation' AND NOT granted")


@pytest.mark.parametrize("change", ["a new column", "a new type"])
def test_readers_are_not_blocked_by_ddl_that_waits_for_a_long_transaction(isp, change):
    isp.source.load(rows(3, peso="1"))
    isp.sync()
    isp.edit(1, novo="x") if change == "a new column" else isp.configure(types={"peso": "int"})
    with ThreadPoolExecutor() as pool, open_transaction(isp, "TABLE ixc.titulos") as long_reader:
        run = pool.submit(isp.sync)
        wait_for(lambda: is_waiting(isp))
        # It gets its rows although the long transaction is still open.
        assert len(isp.sql("SET lock_timeout = '20s'; TABLE ixc.titulos")) == 3
        wait_for(lambda: "'metabase'" in isp.told())
        assert not run.done()
        long_reader.rollback()
        assert not run.result().mismatch


def test_a_change_that_stays_blocked_fails_the_run_and_names_the_blocker(isp, monkeypatch):
    monkeypatch.setattr(ddl, "MAX_LOCK_WAIT", timedelta())
    isp.source.load(rows(3))
    isp.sync()
    isp.edit(1, novo="x")
    with open_transaction(isp, "TABLE ixc.titulos") as reader:
        blocker = rf"process {reader.get_backend_pid()} \(user ixc, 'metabase'\)"
        with pytest.raises(WarehouseError, match=blocker):
            isp.sync()
    assert isp.health()["can_retry"]


@pytest.mark.parametrize("is_first", [True, False])
def test_a_slow_backup_that_begins_during_a_full_load_harms_neither(isp, is_first):
    isp.configure(history=True)
    isp.source.load(rows(3000, obs="x" * 100))
    if not is_first:
        isp.sync()
    dumps = []

    def start_a_backup(request):
        wait_for(lambda: isp.value("SELECT (progress -> 'extracted')::int FROM etl.staged_loads"))
        # No one reads its output yet, so it stalls with its locks held.
        dumps.append(
            subprocess.Popen([find_binaries() / "pg_dump", isp.dsn], stdout=subprocess.PIPE)
        )
        dumps[0].stdout.peek(1)

    isp.api["max_concurrency"] = 1
    isp.configure()
    isp.on_request(is_page, start_a_backup, nth=3)
    isp.edit(1, status="R")
    assert isp.sync(full=True).table_rows == 3000
    assert dumps[0].poll() is None
    isp.edit(2, status="R")
    assert isp.sync(full=True).changes.updated == 1
    assert b"dump complete" in dumps[0].communicate()[0]
    assert dumps[0].returncode == 0
    assert not isp.sync().full
    assert (isp.column("status")[:3], isp.staging_tables()) == (["R", "R", "A"], [])


@pytest.fixture
def own_server(isp, tmp_path):
    server = LocalPostgres(tmp_path / "server")
    query(server.url(), "ALTER SYSTEM SET wal_level = logical")
    server.stop()
    isp.dsn = isp.settings["postgres_dsn"] = server.url()
    isp.api["max_concurrency"] = 1
    isp.configure(page_size=10, history=True)
    isp.source.load(rows(50))
    yield server
    server.destroy()


def test_a_subscriber_keeps_up_and_with_none_a_load_resumes_after_a_crash(isp, own_server):
    isp.on_request(is_page, lambda request: faults.server_error(401), nth=4)
    with pytest.raises(SourceError):
        isp.sync()
    log = Path(isp.value("SHOW data_directory")).with_name("server.log")
    starts = log.read_text().count("ready to accept")
    with closing(psycopg2.connect(isp.dsn)) as connection:
        # When one backend is killed, PostgreSQL ends all of them and replays its log.
        os.kill(connection.get_backend_pid(), signal.SIGKILL)
    wait_for(lambda: log.read_text().count("ready to accept") > starts)
    assert isp.sync().resumed

    replica = own_server.url("dagster")
    schema = subprocess.check_output([find_binaries() / "pg_dump", "--schema-only", isp.dsn])
    subprocess.run([find_binaries() / "psql", "-q", replica], input=schema, check=True)
    isp.sql("CREATE PUBLICATION everything FOR ALL TABLES")
    isp.sql("SELECT pg_create_logical_replication_slot('replica', 'pgoutput')")
    query(
        replica,
        "CREATE SUBSCRIPTION replica CONNECTION %s PUBLICATION everything WITH (create_slot = false)",
        [isp.dsn],
    )
    wait_for(
        lambda: query(
            replica, "SELECT bool_and(srsubstate = 'r') AS ready FROM pg_subscription_rel"
        )[0]["ready"]
    )
    isp.edit(1, status="R")
    isp.source.delete(2)
    isp.sync(full=True)
    table = "SELECT * FROM ixc.titulos ORDER BY id"
    wait_for(lambda: query(replica, table) == isp.sql(table))
    query(replica, "DROP SUBSCRIPTION replica")
    assert len(query(replica, table)) == 49


def test_a_full_disk_is_reported_and_the_staging_space_is_freed(isp):
    isp.api["max_concurrency"] = 1
    isp.configure(page_size=10)
    isp.source.load(rows(50))

    def fill_the_disk(request):
        wait_for(
            lambda: isp.value("SELECT (progress -> 'extracted')::int FROM etl.staged_loads") == 20
        )
        isp.sql(f"""CREATE FUNCTION no_space() RETURNS trigger LANGUAGE plpgsql
                    AS $$ BEGIN RAISE disk_full USING MESSAGE = 'could not extend file'; END $$;
                    CREATE TRIGGER no_space BEFORE INSERT
                    ON ixc.{isp.value("SELECT table_name FROM etl.staged_loads")}
                    EXECUTE FUNCTION no_space()""")

    isp.on_request(is_page, fill_the_disk, nth=3)
    with pytest.raises(WarehouseError, match="disk is full"):
        isp.sync()
    assert (isp.staging_tables(), isp.health()["can_retry"]) == ([], True)
