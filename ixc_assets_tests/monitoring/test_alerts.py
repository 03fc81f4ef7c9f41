import threading
from concurrent.futures import ThreadPoolExecutor

import dagster as dg
import pytest

from ixc_assets.config import load_config
from ixc_assets.defs.alerts import send_alerts
from ixc_assets.diagnostics.health_report import take_report
from ixc_assets.monitoring.problems import RunContext
from ixc_assets.simulator import faults
from ixc_assets_tests.harness import CLIENT, NEEDS_EMAIL, free_port, rows, wait_for
from ixc_assets_tests.stand_ins import stand_in
from ixc_assets_tests.unattended import SYNC, Status

TITULOS = dg.AssetKey([CLIENT, "titulos"])


@pytest.fixture(autouse=True)
def source(isp, daemon, webhook):
    isp.source.load(rows(100, email="a@b"))


def events(webhook):
    return [payload["event"] for payload in webhook.told]


def go_down(isp, status=503):
    isp.ixc.intercept = lambda request: faults.server_error(status)


def test_an_outage_of_35_streams_is_one_alert_and_one_recovery(isp, daemon, webhook):
    isp.more_endpoints = [{"name": f"s{n}", "api_endpoint": "fn_areceber"} for n in range(34)]
    isp.configure()
    go_down(isp)
    with dg.DagsterInstance.ephemeral() as quick:
        run = daemon.job(SYNC).execute_in_process
        run(instance=quick, raise_on_error=False)
        daemon.watch()
        go_down(isp, 502)
        run(instance=quick, raise_on_error=False, asset_selection=[TITULOS])
        daemon.watch(minutes=5)
        isp.ixc.intercept = None
        isp.sync()
        daemon.watch(minutes=10)
        assert events(webhook) == ["stream_failed"]
        run(instance=quick)
    daemon.watch(minutes=11)
    daemon.watch(minutes=12)
    alert, recovery = webhook.told
    assert (len(alert["streams"]), recovery["streams"]) == (35, alert["streams"])
    assert (recovery["event"], alert["client"], alert["stream"]) == ("recovered", CLIENT, "titulos")
    assert "s33" in alert["text"]
    assert "503" in alert["text"]


def test_an_open_incident_has_a_daily_reminder_and_hides_no_new_one(isp, daemon, webhook):
    isp.more_endpoints = ["logins"]
    isp.settings["schedule"] = "off"
    isp.configure()
    daemon.run()
    for hours in (0, 23, 25, 26):
        daemon.watch(hours=hours)
    assert [(told["stream"], told.get("reminder")) for told in webhook.told] == [
        ("logins", None),
        ("logins", True),
    ]
    go_down(isp)
    daemon.run(asset_selection=[TITULOS])
    daemon.watch(hours=27)
    assert [told["streams"] for told in webhook.told[2:]] == [[f"{CLIENT}/titulos"]]


def test_an_outage_that_turns_into_a_wrong_token_alerts_again(isp, daemon, webhook):
    for status in (503, 401, 401):
        go_down(isp, status)
        daemon.run()
        daemon.watch()
    assert events(webhook) == ["stream_failed"] * 2
    assert "`token`" in webhook.told[1]["text"]


def test_sync_alerts_with_no_daemon_in_the_keys_of_the_first_release(isp, daemon, webhook):
    isp.use_schema(NEEDS_EMAIL)
    daemon.run_by_hand()
    assert not webhook.told
    isp.edit(100, email="")
    isp.source.delete(*range(1, 60))
    daemon.run_by_hand()
    daemon.run_by_hand()
    daemon.watch()
    mismatch, dead_letters = webhook.told
    assert events(webhook) == ["mismatch", "dead_letters"]
    assert mismatch["run_id"] == daemon.instance.get_runs()[1].run_id
    assert "--allow-mass-delete" in mismatch["text"]
    expected = {"client": CLIENT, "stream": "titulos", "new": 1, "open": 1}
    assert dead_letters.items() >= expected.items()
    isp.edit(100, email="a@b")
    daemon.run_by_hand()
    assert [(told["event"], told["from"]) for told in webhook.told[2:]] == [
        ("recovered", "dead_letters")
    ]


def test_a_failed_delivery_fails_nothing_and_is_tried_again_in_order(isp, daemon, webhook):
    webhook.status = 500
    go_down(isp)
    [warning] = daemon.run_by_hand()
    assert "HTTP 500" in warning
    assert webhook.address not in warning
    isp.ixc.intercept = None
    daemon.run_by_hand()
    webhook.status = 200
    daemon.watch()
    daemon.watch()
    assert events(webhook) == ["stream_failed", "recovered"]


def test_processes_that_see_the_same_trouble_send_one_alert(isp, daemon, webhook):
    isp.sync()
    healthy = take_report(isp.client())
    go_down(isp)
    daemon.run()
    report = take_report(isp.client())

    def send(report):
        return send_alerts(daemon.instance, [report], RunContext(), time_limit_s=20)

    with ThreadPoolExecutor(6) as pool:
        sent = [str(each) for deliveries in pool.map(send, [report] * 6) for each in deliveries]
    assert sent == [f"Sent the `stream_failed` alert for {CLIENT}/titulos."]
    assert send(healthy) == []
    assert events(webhook) == ["stream_failed"]


@pytest.mark.empty_database
def test_a_warehouse_that_is_down_is_one_alert_for_all_its_clients(isp, daemon, webhook):
    def point_at(dsn):
        isp.settings["postgres_dsn"] = dsn
        block = {**isp.settings, "schema_name": "other", "api": isp.api, "endpoints": ["logins"]}
        isp.more_clients = {"other": block}
        isp.configure()
        daemon.watch()
        daemon.watch()

    point_at(f"postgres://127.0.0.1:{free_port()}/nothing")
    point_at(isp.dsn)
    assert events(webhook) == ["stream_failed", "recovered"]
    assert webhook.told[0]["text"].startswith(f"{CLIENT}; other: Cannot connect to PostgreSQL")


def test_a_dead_run_alerts_and_recovers_only_once_its_streams_have_synced(isp, daemon, webhook):
    isp.sync()
    daemon.age(minutes=10)
    daemon.record(SYNC, Status.STARTED)
    daemon.watch(minutes=2)
    daemon.watch(minutes=3)
    assert events(webhook) == ["stream_failed"]
    assert "died" in webhook.told[0]["text"]
    isp.sync()
    daemon.age(minutes=-4)
    daemon.watch(minutes=5)
    assert events(webhook) == ["stream_failed", "recovered"]


@pytest.mark.empty_database
def test_a_stream_alerts_once_overdue_even_if_it_never_ran(isp, daemon, webhook):
    daemon.watch()
    daemon.watch(hours=26)
    assert not webhook.told
    daemon.watch(hours=28)
    assert ["scheduled sync did not happen" in told["text"] for told in webhook.told] == [True]


@pytest.mark.empty_database
def test_a_check_run_alone_before_the_first_load_is_no_alert(isp, daemon, webhook):
    daemon.run_checks(TITULOS)
    daemon.watch()
    assert not webhook.told


def test_a_lost_secret_alerts_once_and_recovers(isp, daemon, webhook):
    isp.sync()
    for token in ("${NOT_SET}", "${NOT_SET}", isp.ixc.token):
        isp.api["token"] = token
        isp.configure()
        daemon.watch()
    assert events(webhook) == ["stream_failed", "recovered"]
    assert "NOT_SET is not set" in webhook.told[0]["text"]


def test_a_warehouse_that_turns_read_only_alerts_and_fails_status(isp, daemon, webhook):
    isp.sync()
    isp.sql(f"ALTER DATABASE {isp.dsn.rpartition('/')[2]} SET default_transaction_read_only = on")
    daemon.watch()
    assert "does not accept writes" in webhook.told[0]["text"]
    assert isp.cli("status").returncode == 1


def test_four_short_outages_are_two_alerts_and_two_recoveries(isp, daemon, webhook):
    for minute in range(0, 8, 2):
        go_down(isp)
        with pytest.raises(Exception, match="503"):
            isp.sync()
        daemon.watch(minutes=minute)
        isp.ixc.intercept = None
        isp.sync()
        daemon.watch(minutes=minute + 1)
    daemon.watch(minutes=65)
    assert events(webhook) == ["stream_failed", "recovered", "stream_failed"]
    daemon.watch(minutes=68)
    assert events(webhook) == ["stream_failed", "recovered"] * 2


def test_the_incident_of_a_renamed_client_is_closed(isp, daemon, webhook):
    go_down(isp)
    daemon.run_by_hand()
    isp.config.write_text(isp.config.read_text().replace(CLIENT, "novo-nome"))
    daemon.watch()
    daemon.watch()
    alert, recovery = webhook.told
    assert (recovery["event"], recovery["streams"]) == ("recovered", alert["streams"])
    assert "renamed or removed" in recovery["text"]


@pytest.mark.empty_database
def test_an_incident_stays_open_until_its_client_leaves_its_own_config(isp, daemon, webhook):
    def send_for(client):
        send_alerts(daemon.instance, [take_report(client)], RunContext(), time_limit_s=20)

    unreachable = f"postgres://127.0.0.1:{free_port()}/nothing"
    block = {"postgres_dsn": unreachable, "api": dict(isp.api), "endpoints": ["logins"]}
    isp.more_clients = {"other": block | {"webhook_url": webhook.url}}
    isp.configure()
    daemon.watch()
    send_for(isp.client())
    isp.more_clients["other"]["retention_day"] = 30
    isp.configure()
    send_for(isp.client())
    isp.more_clients = {}
    isp.configure()
    another_config = isp.config.with_name("another.yml")
    another_config.write_text(isp.config.read_text())
    send_for(load_config(another_config).clients[CLIENT])
    assert events(webhook) == ["stream_failed"]
    send_for(isp.client())
    assert [(told["event"], told["client"]) for told in webhook.told[1:]] == [
        ("recovered", "other")
    ]


def test_a_webhook_that_hangs_is_not_waited_for_and_gets_the_alert_once(isp, daemon):
    released = threading.Event()

    def send(time_limit_s):
        return send_alerts(daemon.instance, [report], RunContext(), time_limit_s)

    with stand_in(lambda request: released.wait(60) and (200, {}, b"")) as slow:
        isp.settings["webhook_url"] = f"http://{slow.address}/hook"
        isp.configure()
        go_down(isp)
        daemon.run()
        report = take_report(isp.client())
        assert [each.failure for each in send(1)] == ["no answer in time"]
        wait_for(lambda: slow.received)
        assert send(20) == []
        released.set()
        assert len(slow.received) == 1
