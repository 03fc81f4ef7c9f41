"""Retries, run slots and dead runs. These tests need no server."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest

from ixc_assets.config import load_config
from ixc_assets.monitoring.dead_runs import SignsOfLife, is_dead
from ixc_assets.monitoring.report import Report
from ixc_assets.monitoring.retries import count_tries, find_behind, plan_retries
from ixc_assets.monitoring.runs import RunFacts, RunStatus
from ixc_assets.monitoring.schedules import schedules_of
from ixc_assets.monitoring.slots import Weight, Workload, to_preempt
from ixc_assets.warehouse.etl.activity import Activity, Attempt

START = datetime(2026, 3, 2, 12, tzinfo=UTC)
CONFIG = """
isp:
  timezone: UTC
  schedule: "0 2 1 * *"
  full_schedule: "0 3 1 * *"
  api: {base_url: "https://isp.invalid", token: "1:abc"}
  endpoints: [titulos, {name: logins, schedule: "off", full_schedule: "off"}]
"""


@pytest.fixture
def client(tmp_path):
    (tmp_path / "clients.yml").write_text(CONFIG)
    return load_config(tmp_path / "clients.yml").clients["isp"]


def at(minute):
    return START + timedelta(minutes=minute)


def attempt(status, started=0, ended=0, mode="delta", can_retry=True):
    return Attempt(status, mode, at(started), at(ended), "run", can_retry=can_retry)


def after(ended, **more):
    success = ended if ended.status == "success" else attempt("success", -99, -99)
    return Activity(latest=ended, ended=ended, success=success, last_full_at=at(-99), **more)


def failed_full():
    failure = attempt("failed", mode="full")
    return after(failure, latest_full=failure, full_asked_at=START)


def run(name="run", status=RunStatus.STARTED, started=0, stream="titulos", **facts):
    streams = {"step": ("isp", stream)}
    started_at = None if status in (RunStatus.QUEUED, RunStatus.STARTING) else at(started)
    times = {"created_at": at(started), "started_at": started_at}
    return RunFacts(id=name, status=status, streams=streams, **times, **facts)


def retries(client, activity, minutes, stopped=()):
    """What the watch launches at each of these minutes, if no launch changes anything."""
    tries, found, every = {}, {}, schedules_of(client)
    for minute in minutes:
        now = at(minute)
        reports = {"isp": Report(client, now, {"titulos": activity})}
        behind = list(find_behind(every, reports, stopped, {}, now))
        launches = plan_retries(behind, [], tries, Workload([], stopped, now))
        tries = count_tries(tries, every, reports, behind, launches, now)
        if launches:
            [found[minute]] = launches
    return found


def waits(minutes):
    return [later - earlier for earlier, later in pairwise([0, *minutes])]


def test_the_wait_before_a_retry_doubles_up_to_thirty_minutes(client):
    assert waits(retries(client, after(attempt("failed")), range(100))) == [1, 2, 4, 8, 16, 30, 30]


def test_the_wait_before_a_full_retry_doubles_up_to_twelve_hours(client):
    found = retries(client, failed_full(), range(42 * 60))
    assert waits(found)[-4:] == [256, 512, 720, 720]
    assert {(each.full, each.weight) for each in found.values()} == {(True, Weight.BULK)}


def test_a_failure_that_needs_a_person_is_not_retried(client):
    assert not retries(client, after(attempt("failed", can_retry=False)), range(60))


def test_a_preempted_run_starts_again_as_a_long_one_and_a_terminated_one_does_not(client):
    activity = after(attempt("failed", started=-3))
    terminated = run(status=RunStatus.FINISHED, started=-3, ended_at=START)
    assert not retries(client, activity, range(60), [terminated])
    preempted = replace(terminated, was_preempted=True)
    assert retries(client, activity, [1], [preempted])[1].weight is Weight.LONG


def test_a_run_that_dies_after_a_terminated_one_is_retried_in_a_minute(client):
    terminated = run(status=RunStatus.FINISHED, started=-20, ended_at=at(-10))
    assert [*retries(client, after(attempt("failed")), [0, 1], [terminated])] == [1]


def test_a_terminated_full_run_stays_stopped_until_another_full_run_starts(client):
    terminated = run(status=RunStatus.FINISHED, full=True, ended_at=at(1))
    delta = attempt("success", 2, 2)
    after_a_delta = replace(failed_full(), latest=delta, ended=delta, success=delta)
    assert not retries(client, after_a_delta, range(3, 60), [terminated])
    assert retries(client, failed_full(), [1], [replace(terminated, ended_at=at(-1))])


@pytest.mark.parametrize(
    ("facts", "may_be_preempted"),
    [
        ({}, True),
        ({"full": True}, True),
        ({"is_from_command": True}, False),
        ({"has_overrides": True}, False),
        ({"has_other_steps": True}, False),
        ({"only_checks": True}, False),
        ({"stream": "logins"}, False),
        ({"stream": "logins", "full": True}, False),
    ],
)
def test_the_watch_preempts_only_a_run_that_it_can_start_again(client, facts, may_be_preempted):
    runs = [run("old"), run("new", started=1, **facts), run("waiting", RunStatus.QUEUED)]
    [chosen] = to_preempt(runs, {"isp": client}, 1, at(5))
    assert chosen.id == ("new" if may_be_preempted else "old")


def test_no_run_is_preempted_within_the_limit_or_for_another_long_run(client):
    long, clients = [run("one"), run("two")], {"isp": client}
    assert not to_preempt([*long, run(status=RunStatus.QUEUED)], clients, 2, at(5))
    assert not to_preempt([*long, run(status=RunStatus.QUEUED)], clients, 1, at(1))
    assert not to_preempt(
        [*long, run(status=RunStatus.QUEUED, is_tagged_long=True)], clients, 1, at(5)
    )


def seconds(count):
    return timedelta(seconds=count)


@pytest.mark.parametrize(
    ("facts", "signs", "allowed"),
    [
        ({}, {}, 90),
        ({}, {"warehouses_unreadable_for": [seconds(120)]}, 210),
        ({}, {"retry_wait": seconds(600)}, 690),
        ({"status": RunStatus.STARTING}, {"start_timeout": seconds(3600)}, 3600),
        ({"has_other_steps": True}, {"steps_in_progress": ["step"]}, 90),
    ],
)
def test_a_run_is_dead_after_so_many_seconds_of_silence(facts, signs, allowed):
    silences = (SignsOfLife(silent_for=seconds(allowed + more), **signs) for more in (0, 1))
    assert [is_dead(run(**facts), each) for each in silences] == [False, True]


@pytest.mark.parametrize(
    ("facts", "signs"),
    [
        ({}, {"is_connected": True}),
        ({}, {"warehouses_unreadable_for": [seconds(60)]}),
        ({"has_other_steps": True}, {"steps_in_progress": ["step", "theirs"]}),
        ({"has_other_steps": True}, {}),
    ],
)
def test_a_run_that_may_be_alive_is_not_dead(facts, signs):
    assert not is_dead(run(**facts), SignsOfLife(silent_for=timedelta(days=1), **signs))


def test_an_unreadable_warehouse_is_a_problem_only_for_streams_that_are_not_paused(client):
    paused = client.streams[0].model_copy(update={"enabled": False})
    report = Report(replace(client, streams=(paused, client.streams[1])), START, error="Down.")
    assert [each.state for each in report.health] == ["no database"]
    assert [each.state for each in report.health_of([paused])] == ["paused"]


def test_a_stream_that_does_not_fit_in_the_short_run_is_queued_only_once(client):
    schedule, slowish = schedules_of(client)[0], timedelta(seconds=90)
    due = dict.fromkeys(["logins", "titulos"], after(attempt("success"), usual_time=slowish))
    first = Workload([], [], at(15)).launches(schedule, due)
    assert [(each.weight, each.tables) for each in first] == [
        (Weight.SHORT, ["logins"]),
        (Weight.LONG, ["titulos"]),
    ]
    waiting = run(status=RunStatus.QUEUED, started=15, is_tagged_long=True)
    assert Workload([waiting], [], at(30)).launches(schedule, due) == first[:1]
