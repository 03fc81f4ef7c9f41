from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import dagster as dg
import pytest

from ixc_assets.config import load_config
from ixc_assets.config.addresses import Mailbox
from ixc_assets.diagnostics.check import report as shareable
from ixc_assets.diagnostics.check.mail_check import check_mail
from ixc_assets.diagnostics.health_report import take_report
from ixc_assets.errors import ConfigError
from ixc_assets.mail.delivery import deliver, send_by_hand, send_trial
from ixc_assets.mail.smtp import MailError
from ixc_assets.metrics.report import formats
from ixc_assets.metrics.report.document import month_report
from ixc_assets.monitoring.mail_rules import due_month, next_month, send_time
from ixc_assets_tests.harness import CLIENT, build_metrics, wait_for
from ixc_assets_tests.lifecycle import run
from ixc_assets_tests.mail_server import PASSWORD, USER, mail_server
from ixc_assets_tests.metrics.business import Business
from ixc_assets_tests.unattended import CATCH_UP, WATCH, selected

OWNER, PARTNER, CONSULTANT = "dono@example.com", "socio@example.com", "consultoria@example.com"


class Mailing:
    """A client whose `month` is due now, whatever today's date is."""

    def __init__(self, isp, server):
        self.isp, self.server = isp, server
        business = Business(isp)
        business.contract(data_ativacao="2020-01-10")
        isp.settings["timezone"] = isp.ixc.timezone = "UTC"
        isp.settings["report"] = {"from": USER, "smtp_url": server.url, "day": 1}
        business.use("contratos")
        business.sync()
        self.month = due_month(isp.client(), datetime.now(UTC))
        self.due_at = send_time(isp.client(), self.month)
        build_metrics(isp.client(), self.month)
        self.configure(to=[OWNER], copy_to=[CONSULTANT])
        take_report(isp.client(), now=self.due_at - timedelta(days=1))

    def configure(self, **report):
        self.isp.settings["report"] |= report
        self.isp.configure()

    def close_month(self):
        build_metrics(self.isp.client(), next_month(self.month))

    def mail(self, now=None):
        return take_report(self.isp.client(), now=now).mail

    def send(self):
        return send_by_hand(self.isp.client(), self.month)

    def cli(self, *arguments):
        return run(self.isp, "report", "--month", f"{self.month:%Y-%m}", *arguments)


@pytest.fixture
def waiting(isp):
    with mail_server("starttls") as server:
        yield Mailing(isp, server)


@pytest.fixture
def mailing(waiting):
    waiting.close_month()
    return waiting


def events(webhook):
    return [(each["event"], each["streams"]) for each in webhook.told]


def mail_runs(daemon, **later):
    return [each for each in daemon.watch(**later) if selected([each]) == [["report_mail"]]]


def test_the_watch_mails_each_recipient_once_beside_a_refused_one(daemon, webhook, mailing, isp):
    server, label = mailing.server, [f"{CLIENT}/report_mail"]
    mailing.configure(to=[OWNER, "typo@example.com"])
    server.refuses = {"typo@example.com"}
    assert daemon.run().success
    assert selected(daemon.tick(WATCH).run_requests) == [["report_mail"]]
    assert server.logins == []

    daemon.launch(mail_runs(daemon, minutes=1))
    daemon.launch(mail_runs(daemon, minutes=5))
    assert mail_runs(daemon, minutes=6) == []
    assert server.recipients == [[CONSULTANT, OWNER]]
    [shown] = isp.sql("SELECT * FROM etl.stream_health WHERE stream = 'report_mail'")
    assert (shown["state"], shown["healthy"]) == ("report not delivered", False)
    assert "refused address 2 of `to` (550 5.1.1)" in shown["error"]
    assert daemon.dashboard()[1][0] == ("(!) report_mail", "report not delivered")

    mailing.configure(to=[OWNER, PARTNER])
    daemon.launch(mail_runs(daemon, minutes=30))
    mailing.configure(to=[OWNER, PARTNER, "later@example.com"])
    assert mail_runs(daemon, minutes=31) == []
    assert server.recipients == [[CONSULTANT, OWNER], [PARTNER]]
    assert events(webhook) == [("report_not_delivered", label), ("recovered", label)]
    logs = [daemon.instance.all_logs(each.run_id) for each in daemon.instance.get_runs()]
    stored = str([logs, daemon.instance.get_runs(), webhook.told, shown])
    assert "example.com" not in stored
    assert "s3nha" not in stored


def test_a_waiting_month_is_not_sent_but_one_that_can_never_close_is_sent_by_hand(waiting, isp):
    noon = waiting.due_at + timedelta(hours=4)
    assert "waiting to close" in waiting.mail(noon).health.error
    assert not waiting.mail(noon).due_since
    this_month = datetime.now(UTC).date().replace(day=1)
    last_month = (this_month - timedelta(days=1)).replace(day=1)
    build_metrics(isp.client(), last_month)
    with pytest.raises(ConfigError, match="waiting to close"):
        send_by_hand(isp.client(), last_month)
    with pytest.raises(ConfigError, match="waiting to close"):
        send_trial(isp.client(), last_month, Mailbox(PARTNER))
    with pytest.raises(ConfigError, match="has not ended"):
        send_by_hand(isp.client(), this_month)
    assert waiting.server.logins == []
    assert send_by_hand(isp.client(), waiting.month.replace(year=2024)) == [CONSULTANT, OWNER]


def test_a_connection_that_drops_is_repeated_only_if_nothing_can_have_arrived(mailing, isp):
    server = mailing.server
    server.hangs_up = "early"
    with pytest.raises(MailError, match="connection to the mail server failed"):
        mailing.send()
    assert mailing.mail().due_since
    server.hangs_up, server.on_message = None, lambda: "451 4.3.0 Try later"
    with pytest.raises(MailError, match=r"refused the message \(451 4.3.0\)"):
        mailing.send()
    assert mailing.mail().due_since

    server.hangs_up, server.on_message = "late", lambda: None
    with pytest.raises(MailError, match="may have arrived"):
        mailing.send()
    server.hangs_up, mail = None, mailing.mail()
    assert (mail.due_since, mail.health.state) == (None, "report not delivered")
    assert deliver(isp.client(), mailing.month, [OWNER], "a run that was queued") == []
    assert mailing.send() == [CONSULTANT, OWNER]
    assert mailing.mail().health.state == "healthy"
    assert len(server.received) == 2
    assert server.message(0)["Message-ID"] == server.message(1)["Message-ID"]


def test_a_broken_logo_holds_the_mail_until_it_is_corrected(mailing, isp):
    mailing.configure(logo="missing.png")
    assert next(check_mail(isp.client(), {})).status == "failed"
    with pytest.raises(ConfigError, match=r"missing\.png"):
        mailing.send()
    mail = mailing.mail()
    assert mail.due_since
    assert "missing.png" in mail.health.error
    assert mailing.server.received == []


def test_a_process_that_is_killed_before_the_reply_does_not_send_it_twice(mailing, isp):
    process = isp.start_cli("report", "--month", f"{mailing.month:%Y-%m}", "--send")
    mailing.server.on_message = process.kill
    assert process.wait() < 0
    wait_for(lambda: "may have arrived" in (mailing.mail().health.error or ""))
    assert not mailing.mail().due_since


def test_senders_at_the_same_moment_send_one_message(mailing, isp):
    client, during = isp.client(), []

    def hold():
        waiters = "SELECT FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
        wait_for(lambda: len(isp.sql(waiters)) == 2, seconds=30)
        during.append(take_report(client).mail.health.error)

    mailing.server.on_message = hold
    with ThreadPoolExecutor() as pool:
        runs = [pool.submit(deliver, client, mailing.month, [OWNER, CONSULTANT], n) for n in "ab"]
        runs.append(pool.submit(mailing.send))
    assert sorted(len(each.result()) for each in runs) == [0, 0, 2]
    assert mailing.server.recipients == [[CONSULTANT, OWNER]]
    assert "may have arrived" not in str(during)


def test_names_stay_text_and_the_report_is_in_the_message(mailing, isp):
    name = 'Conexão "Já", Ltda.; de São João da Boa Vista e região, e arredores\r\nBcc: x'
    isp.settings["display_name"] = name
    mailing.configure(to=[f"{name} <{OWNER}>", f'Silva, "Zé" <{PARTNER}>'], prepared_by="Ana")
    mailing.send()
    message, report = mailing.server.message(), month_report(isp.client(), mailing.month)
    name = name.replace("\r\n", " ")
    assert message["Subject"] == f"{name}: relatório de {formats.month(mailing.month)}"
    assert [(each.display_name, each.addr_spec) for each in message["To"].addresses] == [
        (name, OWNER),
        ('Silva, "Zé"', PARTNER),
    ]
    assert (message["Cc"], message["From"], message["Bcc"]) == (CONSULTANT, USER, None)
    assert message["Date"].datetime
    assert message["Message-ID"].endswith("@example.com>")
    body = message.get_body(["plain"]).get_content()
    assert all(each in body for each in [*report.sentences, "Ana"])
    [attached] = message.iter_attachments()
    assert attached.get_filename().startswith("relatorio-conexao-ja-ltda")
    assert attached.get_content_type() in ("application/pdf", "text/html")


def test_the_command_sends_a_trial_and_then_the_delivery_once(mailing, isp):
    assert "as a trial" in mailing.cli("--send", "--to", PARTNER)
    assert (mailing.server.message()["To"], mailing.server.message()["Cc"]) == (PARTNER, None)
    assert isp.sql("SELECT FROM etl.stream_runs WHERE stream = 'report_mail'") == []
    assert mailing.mail().due_since
    assert "was mailed to" in mailing.cli("--send")
    assert not mailing.mail().due_since
    assert "already been mailed" in mailing.cli("--send")
    with pytest.raises(ConfigError, match="cannot be used with --branch"):
        mailing.cli("--send", "--branch", "1")
    with pytest.raises(ConfigError, match="only with --send"):
        mailing.cli("--to", PARTNER)
    with pytest.raises(ConfigError, match="needs --month"):
        run(isp, "report", "--send")
    assert mailing.server.recipients == [[PARTNER], [CONSULTANT, OWNER]]


def test_another_clients_owner_gets_nothing_and_check_says_who_does(daemon, webhook, mailing, isp):
    results = list(check_mail(isp.client(), {}))
    assert [each.status for each in results] == ["ok", "ok"]
    assert f"To: {OWNER}. Copies: {CONSULTANT}." in results[0].detail
    assert mailing.server.logins == ["TLS"]

    isp.more_clients["sul"] = {"report": {"to": [OWNER.upper(), PARTNER]}}
    isp.configure()
    client = load_config(isp.config).only(CLIENT).clients[CLIENT]
    assert daemon.run().success
    assert mail_runs(daemon, minutes=1) == []
    assert events(webhook) == [("report_not_delivered", [f"{CLIENT}/report_mail"])]
    with pytest.raises(ConfigError, match="another client has address 1 of `to`"):
        send_by_hand(client, mailing.month)
    with pytest.raises(ConfigError, match="under the `to` of sul"):
        send_trial(client, mailing.month, Mailbox(PARTNER))
    with pytest.raises(ConfigError, match="Name one with --client"):
        mailing.cli("--send")
    results += check_mail(client, {})
    assert results[2].lines == (f"{OWNER} is under the `to` of sul.",)
    assert "@" not in str([*map(shareable.line, results), webhook.told])
    assert PASSWORD not in str(results)
    assert mailing.server.received == []


def test_deliveries_follow_a_rename_and_end_with_forget(mailing, isp):
    mailing.send()
    isp.config.write_text(isp.config.read_text().replace(f"{CLIENT}:", "norte:"))
    run(isp, "rename", CLIENT, "norte")
    client = load_config(isp.config).clients["norte"]
    assert send_by_hand(client, mailing.month) == []
    run(isp, "forget", "--client", "norte", "--stream", "contratos", "--yes")
    tables = "SELECT client FROM etl.report_deliveries UNION ALL SELECT client FROM etl.report_recipients"
    assert [each["client"] for each in isp.sql(tables)] == ["norte"] * 4
    run(isp, "forget", "--client", "norte", "--yes")
    take_report(client)
    assert isp.sql(tables) == []


def test_a_reader_sees_no_address_and_a_lost_etl_repeats_no_mail(mailing, isp):
    mailing.send()
    run(isp, "reader", "--client", CLIENT)
    readable = """SELECT has_table_privilege(role, 'etl.report_deliveries', 'SELECT')
                      OR has_table_privilege(role, 'etl.report_recipients', 'SELECT') FROM etl.readers"""
    assert isp.value(readable) is False
    isp.sql("DROP SCHEMA etl CASCADE")
    isp.sync()
    build_metrics(isp.client())
    assert (mailing.mail().due_since, mailing.mail().health.state) == (None, "healthy")


def test_only_the_watch_drops_a_recipient_and_not_for_a_mistake(daemon, mailing, isp):
    mailing.configure(to=None)
    take_report(isp.client())
    mailing.configure(to=["not an address"])
    daemon.watch()
    mailing.configure(to=[OWNER])
    assert mailing.mail().due_since
    mailing.configure(to=None)
    daemon.watch()
    mailing.configure(to=[OWNER])
    assert (mailing.mail().due_since, mailing.mail().health.state) == (None, "healthy")


def test_materialize_sends_only_a_report_that_is_due_and_ready(daemon, waiting):
    def materialize():
        assert daemon.run(CATCH_UP, asset_selection=[dg.AssetKey([CLIENT, "report_mail"])]).success
        return len(waiting.server.received)

    assert materialize() == 0
    waiting.close_month()
    assert [materialize(), materialize()] == [1, 1]
