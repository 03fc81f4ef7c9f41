import re
from datetime import UTC, datetime
from pathlib import Path

import dagster as dg
import pytest

from ixc_assets.cli.commands.status import show_status
from ixc_assets.cli.selection import Selection
from ixc_assets.config import load_config
from ixc_assets.simulator import faults
from ixc_assets.warehouse.etl.versioning import HEAD
from ixc_assets_tests.harness import CLIENT, is_page, read_health, rows
from ixc_assets_tests.unattended import FULL, daily_at, from_now

TITULOS = dg.AssetKey([CLIENT, "titulos"])


def state(isp):
    return read_health(isp.client())[0].state


@pytest.fixture
def synced(isp, daemon):
    isp.source.load(rows(300))
    isp.configure(page_size=100)
    isp.sync()


def test_a_stream_is_overdue_by_the_ticks_that_were_due(isp, daemon, synced):
    daemon.age(hours=30)
    now = datetime.now(UTC)
    today, in_three_days = now.isoweekday() % 7, (now.isoweekday() + 3) % 7
    isp.configure(schedule=f"*/15 * * * {today},{(today - 1) % 7}")
    assert state(isp) == "overdue"
    isp.configure(schedule=f"*/15 * * * {in_three_days}")
    assert state(isp) == "healthy"
    isp.configure(schedule="* * * * *", enabled=False)
    assert state(isp) == "paused"


def test_a_full_run_is_pending_by_the_config_as_it_is_now(isp, daemon, synced):
    daemon.age(days=3)
    isp.sync()
    assert state(isp) == "healthy"
    isp.configure(full_schedule=daily_at(from_now(hours=-12)))
    [health] = read_health(isp.client())
    assert (health.problems, (from_now() - health.last_full_at).days) == (["full run owed"], 3)
    isp.configure(strategy="full")
    assert state(isp) == "healthy"


def test_a_full_run_that_failed_stays_pending_after_a_delta(isp, daemon, synced):
    isp.on_request(is_page, lambda request: faults.server_error(), times=99)
    daemon.run(FULL)
    isp.ixc.intercept = None
    isp.sync()
    assert state(isp) == "full run owed"
    daemon.run(FULL)
    assert state(isp) == "healthy"


def test_a_long_load_that_advances_raises_no_alarm_and_a_stuck_one_does(isp, daemon, synced):
    isp.more_endpoints = [{"name": "logins", "page_size": 100}]
    isp.api["max_concurrency"] = 1
    isp.configure()
    isp.ixc.add_table("radusuarios", rows(300))
    daemon.run()
    daemon.age(days=3)
    with daemon.hanging(FULL, nth=3):
        states = sorted(health.state for health in read_health(isp.client()))
        assert states == ["healthy, loading", "overdue"]
        isp.sql("UPDATE etl.staged_loads SET progressed_at = now() - interval '1 hour'")
        assert [health.state for health in read_health(isp.client())] == ["overdue"] * 2


def test_a_failure_stands_while_its_retry_runs(isp, daemon, synced):
    isp.ixc.intercept = lambda request: faults.server_error()
    daemon.run()
    with daemon.hanging():
        assert state(isp) == "last run failed"
    assert state(isp) == "healthy"


def test_a_matches_source_that_fails_alone_is_unhealthy(isp, daemon, synced):
    isp.source.delete(150)
    daemon.run_checks(TITULOS)
    assert state(isp) == "differs from IXC"


@pytest.mark.empty_database
def test_an_etl_of_the_first_release_is_migrated_before_its_health_is_read(isp):
    versions = Path(__file__).parents[2] / "ixc_assets/warehouse/etl/migrations/versions"
    isp.sql(
        "CREATE SCHEMA etl; SET search_path = etl;"
        + (versions / "v0001_bookkeeping.py").read_text().split('"""')[3]
        + """CREATE TABLE ixc_assets_version AS SELECT '0001' AS version_num;
             INSERT INTO pipeline_runs (client, dagster_run_id) VALUES (%s, 'a');
             INSERT INTO stream_runs (run_id, client, stream, status, mode, finished_at, table_rows)
             VALUES (1, %s, 'titulos', 'success', 'full', now(), 5)""",
        CLIENT,
        CLIENT,
    )
    [health] = read_health(isp.client())
    assert (health.state, health.table_rows, bool(health.last_full_at)) == ("healthy", 5, True)
    assert isp.value("SELECT version_num FROM etl.ixc_assets_version") == HEAD


def test_status_shows_times_with_their_zone_and_a_paused_stream_as_no_fault(isp, synced, capsys):
    isp.settings["timezone"] = "America/Manaus"
    isp.more_endpoints = [{"name": "logins", "enabled": False}]
    isp.configure()
    assert show_status(Selection(load_config(isp.config)), as_json=False) == 0
    table = capsys.readouterr().out
    assert re.search(
        r"titulos +[\d-]{10} \d\d:\d\d -04 +every value .* healthy\s+logins .* paused", table
    )
