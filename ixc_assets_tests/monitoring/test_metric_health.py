"""When a metric is healthy, waiting, due or behind. These tests need no server."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
import yaml

from ixc_assets.config import load_config
from ixc_assets.config.metrics import metrics_of
from ixc_assets.findings import Finding, FindingCode
from ixc_assets.monitoring.incidents import advance
from ixc_assets.monitoring.mail_rules import CLOSES
from ixc_assets.monitoring.metric_health import flaws_of
from ixc_assets.monitoring.problems import RunContext, observe
from ixc_assets.monitoring.report import Report
from ixc_assets.monitoring.retries import count_tries, plan_retries
from ixc_assets.monitoring.runs import RunFacts, RunStatus
from ixc_assets.monitoring.slots import Workload
from ixc_assets.warehouse.etl.activity import Activity, Attempt
from ixc_assets.warehouse.etl.liveness import LiveRun

MONDAY = datetime(2026, 3, 2, tzinfo=UTC)
INVOICES, DEBT, CASH = "fato_titulos", "kpi_inadimplencia", "kpi_recebimentos"
WAITING, BEHIND = "waiting for its streams", "metric behind"
MARIADB = {"mariadb": {"dsn": "mysql://user:secret@isp.invalid/ixcprovedor"}}


@pytest.fixture
def configure(tmp_path):
    def client(titulos=(), **settings):
        block = {
            "timezone": "UTC",
            "schedule": "0 2 * * *",
            "full_schedule": "off",
            "metrics": True,
            "api": {"base_url": "https://isp.invalid", "token": "1:abc"},
            "endpoints": [{"name": "titulos", **dict(titulos)}, "recebimentos"],
        }
        (tmp_path / "clients.yml").write_text(yaml.safe_dump({"isp": block | settings}))
        return load_config(tmp_path / "clients.yml").clients["isp"]

    return client


def at(hour):
    return MONDAY + timedelta(hours=hour)


def attempt(hour, status="success", **more):
    return Attempt(status, "delta", at(hour), at(hour), "run", **more)


def synced(hour, then=None, **more):
    success = attempt(hour)
    return Activity(latest=then or success, ended=then or success, success=success, **more)


def built(hour, then=None):
    success = attempt(hour, cursor_after=at(hour).replace(hour=0, minute=0, tzinfo=None))
    return Activity(latest=then or success, ended=then or success, success=success)


YESTERDAY = -22
QUEUED = (LiveRun("run", ["titulos"], is_full=False),)
FAILURE = attempt(2, "failed", error="IXC is down.", can_retry=True)
MISMATCH = (Finding(FindingCode.COUNTS_DIFFER, "The counts differ."),)


def report(client, hour, titulos=None, debt=None, receipts=None, invoices=None):
    """The other metrics were built right after their streams."""
    titulos, receipts = titulos or synced(YESTERDAY), receipts or synced(YESTERDAY)
    after_titulos, after_receipts = (
        built((each.success.started_at - MONDAY) / timedelta(hours=1))
        if each.success
        else Activity()
        for each in (titulos, receipts)
    )
    activity = {
        "titulos": titulos,
        "recebimentos": receipts,
        INVOICES: invoices or after_titulos,
        "fato_recebimentos": after_receipts,
        "kpi_faturamento": after_titulos,
        DEBT: debt or built(YESTERDAY),
        CASH: built(hour),
    }
    return Report(client, at(hour), activity)


def state(*arguments, **activities):
    return report(*arguments, **activities).metrics[DEBT].health.state


@pytest.mark.parametrize(
    ("hour", "titulos", "expected"),
    [
        (1, synced(YESTERDAY), WAITING),
        (7.9, synced(YESTERDAY), WAITING),
        (8.1, synced(YESTERDAY), BEHIND),
        (20, synced(YESTERDAY, live_runs=QUEUED), WAITING),
        (3, synced(YESTERDAY, FAILURE), BEHIND),
        (3, synced(YESTERDAY, FAILURE, live_runs=QUEUED), BEHIND),
        (3, synced(2, findings=MISMATCH), BEHIND),
        (10, synced(YESTERDAY, postponed=attempt(9, "postponed")), WAITING),
    ],
    ids=[
        "early",
        "maybe queued",
        "missed",
        "running",
        "failed",
        "retrying",
        "differs",
        "postponed",
    ],
)
def test_a_missing_snapshot_is_healthy_only_while_its_stream_is_expected(
    configure, hour, titulos, expected
):
    assert state(configure(), hour, titulos) == expected


@pytest.mark.parametrize(
    ("titulos", "settings", "cause"),
    [
        ({"enabled": False}, {}, "`titulos` is paused"),
        ({"schedule": "0 2 * * 0"}, {}, "--stream titulos --config"),
        ({"schedule": "off"}, {}, "no further run"),
        ({"strategy": "append", "recheck": []}, {}, "--stream titulos --full"),
        ({"strategy": "append", "recheck": [], "source": "mariadb"}, MARIADB, None),
        ({"schedule": "0 23 * * *"}, {}, None),
        ({"schedule": "off", "full_schedule": "0 2 * * *"}, {}, None),
    ],
)
def test_a_config_that_gives_no_snapshot_today_alerts_at_once(configure, titulos, settings, cause):
    last = synced(-0.9 if "23" in titulos.get("schedule", "") else YESTERDAY)
    found = report(
        configure(titulos, **settings),
        6,
        replace(last, last_full_at=last.ended.started_at),
        built(-0.5),
    )
    alerts = [each for each in observe(found, RunContext()).problems if each.stream == DEBT]
    assert [(each.event, cause in each.text) for each in alerts] == (
        [("metric_behind", True)] if cause else []
    )


def test_a_tick_that_the_allowed_hours_put_off_until_tomorrow_is_no_run_today(configure):
    api = {"base_url": "https://isp.invalid", "token": "1:abc", "allowed_hours": "00:00-06:00"}
    client = configure({"schedule": "0 12 * * 1"}, api=api)
    assert state(client, 1) == BEHIND


def test_a_paused_client_is_healthy(configure):
    found = report(configure(enabled=False), 12, synced(YESTERDAY, FAILURE))
    assert {each.state for each in found.health} == {"paused"}


def test_a_failure_after_todays_snapshot_belongs_to_the_stream_alone(configure):
    assert state(configure(), 12, synced(1, FAILURE), built(1)) == "healthy"


def test_a_new_client_alerts_only_when_its_first_run_fails(configure):
    new = report(configure(), 12, Activity(), Activity(), synced(2))
    assert new.metrics[DEBT].health.state == "never synced"
    assert DEBT not in {each.stream for each in observe(new, RunContext()).problems}
    assert state(configure(), 12, Activity(live_runs=QUEUED), Activity()) == WAITING
    assert state(configure(), 12, Activity(latest=FAILURE, ended=FAILURE), Activity()) == BEHIND


def test_a_preempted_stream_does_not_alert_for_its_metric(configure):
    stopped = attempt(2, "failed", error_code="interrupted", can_retry=True)
    run = RunFacts(id="run", status=RunStatus.FINISHED, streams={}, created_at=at(1))
    found = report(configure(), 3, synced(YESTERDAY, stopped))
    events = [
        {each.event for each in observe(found, RunContext(stopped=[each])).problems}
        for each in (run, replace(run, was_preempted=True))
    ]
    assert events == [{"stream_failed", "metric_behind"}, set()]


def test_a_metric_that_was_not_reached_is_due_at_once_and_behind_after_ten_minutes(configure):
    soon, later = (report(configure(), hour, synced(2)).metrics[DEBT] for hour in (2.1, 2.2))
    assert (soon.health.state, later.health.state) == (WAITING, BEHIND)
    assert soon.due_since == later.due_since == at(2)
    in_a_live_run = attempt(2, is_run_alive=True)
    titulos = Activity(ended=in_a_live_run, success=in_a_live_run)
    assert state(configure(), 3, titulos) == WAITING


def test_an_obstacle_that_only_the_build_saw_is_reported(configure):
    skipped = attempt(2.1, "skipped", error="No snapshot was taken.")
    found = report(configure(), 3, synced(2), built(YESTERDAY, skipped)).metrics[DEBT]
    assert (found.health.error, bool(found.due_since)) == ("No snapshot was taken.", True)


def test_a_metric_without_snapshots_waits_for_the_retry_of_its_stream(configure):
    found = report(configure(), 3, receipts=synced(1, FAILURE)).metrics[CASH]
    assert (found.health.state, found.due_since) == ("healthy", None)


@pytest.mark.parametrize(("hour", "flaws"), [(4.9, []), (5.1, ["stale"])])
def test_a_sync_before_midnight_counts_for_six_hours(configure, hour, flaws):
    client = configure()
    assert flaws_of(client, client.streams[0], synced(-1), at(hour)) == flaws


def test_a_failed_metric_is_retried_alone_with_growing_waits(configure):
    client, tries, minutes = configure(), {}, []
    for minute in range(70):
        found = report(client, 2 + minute / 60, synced(1), built(YESTERDAY, FAILURE))
        launches = plan_retries([], [found], tries, Workload([], [], found.taken_at))
        tries = count_tries(tries, [], {"isp": found}, [], launches, found.taken_at)
        minutes += [(minute, each.tables) for each in launches]
    assert minutes == [(minute, [DEBT]) for minute in (1, 3, 7, 15, 31, 61)]


@pytest.mark.parametrize(
    "settings", [{"full_schedule": "0 3 * * 1"}, {"schedule": "0 2 * * 1"}], ids=["full", "weekly"]
)
def test_the_long_grace_of_a_weekly_run_does_not_hide_a_missed_snapshot(configure, settings):
    assert [state(configure(**settings), hour) for hour in (7, 10)] == [WAITING, BEHIND]


@pytest.mark.parametrize(
    ("cron", "first", "last"), [("0 7-19 * * *", -17, -5), ("30 * * * *", -23.5, -0.5)]
)
def test_the_runs_after_yesterdays_proof_were_not_missed(configure, cron, first, last):
    titulos = {"strategy": "append", "recheck": [], "source": "mariadb", "schedule": cron}
    ran = synced(last + 0.01, last_proof_at=at(first + 0.01))
    assert state(configure(titulos, **MARIADB), 0.1, ran, built(last + 0.02)) == WAITING


@pytest.mark.parametrize(("tick", "waits_until"), [(19, 22), (23, 23.25)])
def test_an_evening_tick_that_did_not_run_alerts_before_midnight(configure, tick, waits_until):
    client, last = configure({"schedule": f"0 {tick} * * *"}), tick - 23.99
    hours = (waits_until - 0.01, waits_until + 0.01)
    assert [state(client, hour, synced(last), built(last)) for hour in hours] == [WAITING, BEHIND]


@pytest.mark.parametrize(
    "then", [attempt(2, "failed", error_code="died", can_retry=True), None], ids=["died", "late"]
)
def test_one_outage_is_one_alert_for_the_metrics_of_all_clients(configure, then):
    clients = [replace(configure(), name=name) for name in ("a", "b", "c")]
    seen = [observe(report(each, 20, synced(YESTERDAY, then)), RunContext()) for each in clients]
    _, _, sent = advance([], [], seen, at(20))
    assert [each["streams"] for each in sent if each["event"] == "metric_behind"] == [
        [f"{each.name}/{DEBT}" for each in clients]
    ]


def test_a_metric_that_was_just_turned_on_is_built_without_an_alert(configure):
    found = report(configure(), 12, synced(2), Activity(), synced(2))
    assert (found.metrics[DEBT].health.state, found.metrics[DEBT].due_since) == (
        "never synced",
        at(2),
    )
    assert DEBT not in {each.stream for each in observe(found, RunContext()).problems}


def test_a_table_that_fails_holds_back_those_made_from_it_with_one_alert(configure):
    found = report(configure(), 3, synced(2), invoices=built(YESTERDAY, FAILURE))
    assert {name for name, each in found.metrics.items() if each.due_since} == {INVOICES}
    _, _, [alert] = advance([], [], [observe(found, RunContext())], at(3))
    assert set(alert["streams"]) == {f"isp/{name}" for name in (INVOICES, DEBT, "kpi_faturamento")}


def test_a_metric_is_due_when_a_table_that_it_reads_was_built_after_it(configure):
    found = report(configure(), 3, synced(1), built(1), invoices=built(2))
    assert found.metrics[DEBT].due_since == at(2)


@pytest.mark.parametrize(("day", "is_behind"), [(7, False), (8, True)])
def test_a_close_that_a_paused_stream_holds_back_for_a_week_alerts(configure, day, is_behind):
    client = configure(endpoints=["contratos", {"name": "planos_produtos", "enabled": False}])
    hour = 24 * (day - 2) + 3
    activity = {metric.name: built(hour) for metric in metrics_of(client)}
    activity |= {"contratos": synced(hour), "planos_produtos": synced(-72), CLOSES: built(-72)}
    health = Report(client, at(hour), activity).metrics[CLOSES].health
    assert ("`planos_produtos` is paused" in (health.error or "")) == is_behind
