from dataclasses import replace
from datetime import date, datetime
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import pytest

from ixc_assets.config import load_config
from ixc_assets.config.metrics import metrics_of
from ixc_assets.monitoring.incidents import advance
from ixc_assets.monitoring.mail_health import MailState, judge_mail
from ixc_assets.monitoring.mail_rules import CloseState, due_month, first_months
from ixc_assets.monitoring.problems import RunContext, observe
from ixc_assets.monitoring.report import Report
from ixc_assets.monitoring.retries import Tries, plan_retries
from ixc_assets.monitoring.runs import RunFacts, RunStatus
from ixc_assets.monitoring.slots import Weight, Workload
from ixc_assets.warehouse.etl.activity import Activity, Attempt

JANUARY, FEBRUARY, MARCH = (date(2026, month, 1) for month in (1, 2, 3))
OWNER = "dono@example.com"
CLOSED, WAITING = CloseState(True, MARCH, True), CloseState(True)


def at(text):
    return datetime.fromisoformat(f"2026-{text}").replace(tzinfo=ZoneInfo("America/Sao_Paulo"))


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    path = tmp_path_factory.mktemp("config") / "clients.yml"
    path.write_text(
        f"""a:
          api: {{base_url: ixc.test, token: "1:x"}}
          metrics: true
          endpoints: [contratos, titulos, planos_produtos, contratos_descontos, contratos_acrescimos]
          report: {{to: {OWNER}, from: r@example.com, smtp_url: "smtp://localhost"}}"""
    )
    return load_config(path).clients["a"]


def on_day(client, day):
    return replace(client, report=replace(client.report, day=day))


def built(moment):
    return Activity(success=Attempt("success", None, moment, moment, "run", cursor_after=moment))


def judge(client, now, close=CLOSED, **builds):
    activity = {each.name: built(at("03-01 02:00")) for each in metrics_of(client)}
    activity |= {name: built(at(moment)) for name, moment in builds.items()}
    return judge_mail(client, MailState([OWNER], [], close), activity, at(now))


@pytest.mark.parametrize(
    ("day", "zone", "now", "month"),
    [
        (3, "America/Sao_Paulo", "03-03 07:59", JANUARY),
        (3, "America/Sao_Paulo", "03-03 08:00", FEBRUARY),
        (3, "America/Manaus", "03-03 08:00", JANUARY),
        (3, "America/Sao_Paulo", "04-02 12:00", FEBRUARY),
        (31, "America/Sao_Paulo", "02-28 08:00", JANUARY),
        (31, "America/Sao_Paulo", "03-30 12:00", JANUARY),
        (1, "America/Sao_Paulo", "01-01 07:00", date(2025, 11, 1)),
    ],
)
def test_a_month_is_due_from_the_morning_of_the_day_until_the_next_is(
    client, day, zone, now, month
):
    assert due_month(replace(on_day(client, day), timezone=ZoneInfo(zone)), at(now)) == month


@pytest.mark.parametrize(
    ("known", "delivered", "first"),
    [
        pytest.param({}, {}, MARCH, id="to was set after the day"),
        pytest.param({"b": JANUARY}, {"b": True}, MARCH, id="added after the delivery"),
        pytest.param({"typo": JANUARY}, {}, FEBRUARY, id="a refused address was corrected"),
        pytest.param({OWNER: MARCH}, {}, MARCH, id="a later day brings no older month"),
        pytest.param({OWNER: date(2026, 4, 1)}, {}, MARCH, id="the new day is still to come"),
    ],
)
def test_the_first_month_of_a_recipient(client, known, delivered, first):
    assert first_months(client, known, delivered, FEBRUARY) == {OWNER: first}


@pytest.mark.parametrize(
    ("close", "builds", "cause"),
    [
        (WAITING, {}, "waiting to close"),
        (CloseState(True, date(2026, 3, 2)), {}, "waiting for its debt"),
        (CLOSED, {"kpi_faturamento": "02-28 02:00"}, "`kpi_faturamento`"),
        (CLOSED, {"memoria_fechamentos": "03-01 03:00"}, "`fato_contratos_mes`"),
        (CLOSED, {"fato_contratos_mes": "03-01 03:00"}, "`kpi_movimento_mrr`"),
    ],
)
def test_a_month_that_is_not_ready_is_not_sent_and_becomes_unhealthy(client, close, builds, cause):
    early, late = (judge(client, now, close, **builds) for now in ("03-03 08:00", "03-03 10:00"))
    assert (early.due_since, early.health.state) == (None, "waiting for its streams")
    assert (late.due_since, late.health.state) == (None, "report not delivered")
    assert cause in late.health.error


def test_a_close_that_can_no_longer_get_its_debt_is_sent(client):
    assert judge(client, "03-03 08:00", CloseState(True, MARCH)).due_since == at("03-03 08:00")


@pytest.mark.parametrize(
    ("close", "now"), [(CloseState(), "03-20 12:00"), (WAITING, "04-01 12:00")]
)
def test_a_month_that_can_never_close_is_never_due(client, close, now):
    mail = judge(client, now, close)
    assert (mail.due_since, mail.health.state) == (None, "healthy")


def test_a_report_that_the_daemon_missed_is_unhealthy_and_still_due(client):
    mail = judge(client, "03-20 12:00")
    assert mail.due_since
    assert "daemon is running" in mail.health.error


def test_a_paused_client_gets_no_mail_and_one_without_metrics_is_unhealthy(client):
    streams = tuple(each.model_copy(update={"enabled": False}) for each in client.streams)
    paused = judge(replace(client, streams=streams), "03-20 12:00")
    assert (paused.due_since, paused.health.state) == (None, "paused")
    without = judge(replace(client, metrics=False), "03-20 12:00")
    assert not without.due_since
    assert "`metrics: true`" in without.health.error


@pytest.mark.parametrize(("code", "alerts"), [("mail_server", 0), ("mail_refused", 1)])
def test_only_a_fault_of_the_server_joins_another_clients_incident(client, code, alerts):
    now = at("03-03 08:05")
    activity = {each.name: built(at("03-01 02:00")) for each in metrics_of(client)}
    activity |= {each.name: Activity() for each in client.streams}
    activity["report_mail"] = Activity(ended=Attempt("failed", None, now, now, "run", "No.", code))
    state = MailState([OWNER], [], CLOSED)
    reports = (Report(replace(client, name=name), now, activity, mail_state=state) for name in "ab")
    a, b = (observe(each, RunContext()) for each in reports)
    incidents, _, [first] = advance([], [], [a], now)
    assert first["streams"] == ["a/report_mail"]
    assert len(advance(incidents, [], [a, b], now)[2]) == alerts


def test_thirty_clients_take_turns_in_two_long_slots(client):
    now, mail = at("03-03 08:05"), judge(client, "03-03 08:05")
    clients = [replace(client, name=f"c{n}", identifier=f"c{n}") for n in range(30)]
    reports = [SimpleNamespace(client=each, mail=mail, metrics={}) for each in clients]

    def started(running=(), tries={}):  # noqa: B006
        facts = {"id": "", "status": RunStatus.STARTED, "created_at": now}
        runs = [RunFacts(streams={"": (name, "report_mail")}, **facts) for name in running]
        launches = plan_retries([], reports, tries, Workload(runs, [], now))
        assert all(each.weight is Weight.LONG for each in launches)
        return [each.client.name for each in launches]

    assert started() == ["c0", "c1"]
    assert started(["c0"]) == ["c1"]
    assert started(["c0", "c1"]) == []
    assert started(tries={"c0_mail/report_mail": Tries(1, at("03-03 08:01"))}) == ["c1", "c2"]
