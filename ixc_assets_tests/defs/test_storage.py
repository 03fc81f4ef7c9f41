"""On dagster-postgres, as every installation has it."""

import math
import time
import zlib
from datetime import UTC, datetime, timedelta

import dagster as dg
import pytest

from ixc_assets.cli.instance import open_instance
from ixc_assets.cli.selection import select
from ixc_assets.cli.sync_runner import run_sync
from ixc_assets.defs.internals.storage import read_value, swap_value
from ixc_assets.simulator.reply import Reply
from ixc_assets.sync.options import Options
from ixc_assets_tests.harness import CLIENT, query, row, rows
from ixc_assets_tests.unattended import SYNC, Daemon, Status

TITULOS = dg.AssetKey([CLIENT, "titulos"])


@pytest.fixture
def daemon(isp, dagster_storage, monkeypatch, tmp_path):
    database = dagster_storage.rpartition("/")[2]
    for setting in ("idle_session_timeout = '300ms'", "timezone = 'America/Manaus'"):
        query(dagster_storage, f"ALTER DATABASE {database} SET {setting}")
    monkeypatch.setenv("DAGSTER_HOME", str(tmp_path / "dagster"))
    monkeypatch.setenv("IXC_ASSETS_CONFIG", str(isp.config))  # A command sets it for good.
    isp.source.load(rows(3))
    with open_instance() as instance:
        yield Daemon(isp, instance)


def test_slow_pages_outlast_an_idle_session_timeout_and_the_run_shows_under_its_job(isp, daemon):
    isp.ixc.latency = (0.4, 0)
    daemon.run_by_hand()
    time.sleep(0.4)
    in_the_location = dg.RunsFilter(
        job_name=SYNC, tags={".dagster/repository": "__repository__@ixc"}
    )
    [run] = daemon.instance.get_runs(in_the_location)
    assert (run.is_success, run.remote_job_origin.location_name) == (True, "ixc")


@pytest.mark.empty_database
def test_a_runs_time_is_right_on_a_server_in_another_time_zone(daemon):
    daemon.record(SYNC, Status.QUEUED)
    [record] = daemon.instance.get_run_records()
    assert abs(record.create_timestamp - datetime.now(UTC)) < timedelta(hours=1)


@pytest.mark.empty_database
def test_the_daemons_unpooled_connections_get_our_settings_and_the_web_server_keeps_its_own(daemon):
    def settings(instance):
        with instance.run_storage.connect() as connection:
            names = ("timezone", "statement_timeout")
            return [connection.exec_driver_sql(f"SHOW {name}").scalar() for name in names]

    with dg.DagsterInstance.get() as instance:
        assert settings(instance) == ["UTC", "0"]
        instance.optimize_for_webserver(statement_timeout=15000, pool_recycle=5, max_overflow=1)
        assert settings(instance) == ["UTC", "15s"]


def test_the_values_of_where_are_stored_nowhere(isp, daemon, dagster_storage):
    def sync_where(value):
        options = Options(where=(f"cnpj_cpf = '{value}'",))
        return run_sync(select(isp.config), options)

    cpf, unknown = "123.456.789-09", "Maria da Silva"
    isp.source.load([row(1, cnpj_cpf=cpf), row(2, cnpj_cpf="1"), row(3, cnpj_cpf="2")])
    isp.sync()
    for key in (1, 2):
        isp.source.update(key, status="R")
    assert (sync_where(cpf), isp.column("status")) == (0, ["R", "A", "A"])
    assert sync_where(unknown) == 0
    echo = Reply.of({"type": "error", "message": f"Valor inválido: {unknown}"})
    isp.on_request(lambda request: unknown in str(request.terms), lambda _: echo, times=math.inf)
    assert sync_where(unknown) == 1

    isp.sql("DROP TABLE ixc.titulos")
    stored = isp.everything_stored() + isp.everything_stored(dagster_storage)
    bodies = query(dagster_storage, "SELECT snapshot_body FROM snapshots")
    stored += str([zlib.decompress(each["snapshot_body"]) for each in bodies])
    assert "Valor inv" in stored
    assert (cpf in stored, unknown in stored) == (False, False)


def test_a_run_of_where_is_not_repeated_without_its_conditions(isp, daemon):
    isp.sync()
    run_sync(select(isp.config), Options(where=("id = 1",), allow_mass_delete=True))
    [first] = daemon.instance.get_runs()
    isp.source.delete(2, 3)
    again = daemon.run(run_config=first.run_config, tags=first.tags)
    failure = again.failure_data_for_node("minha_empresa__titulos").user_failure_data
    assert ("Run that command again" in failure.description, isp.keys()) == (True, [1, 2, 3])


@pytest.mark.empty_database
def test_a_value_is_swapped_only_over_the_one_that_was_read(daemon):
    tries = [(None, "a"), (None, "b"), ("b", "c"), ("a", "d")]
    swapped = [swap_value(daemon.instance, "key", old, new) for old, new in tries]
    assert (swapped, read_value(daemon.instance, "key")) == (
        [True, False, False, True],
        "d",
    )
