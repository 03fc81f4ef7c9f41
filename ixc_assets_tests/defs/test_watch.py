import hashlib
import socket
import threading

import dagster as dg
import pytest
from dagster._core.scheduler.instigation import (
    InstigatorState,
    InstigatorStatus,
    InstigatorType,
    ScheduleInstigatorData,
)

from ixc_assets import TableRef
from ixc_assets.config import load_config
from ixc_assets.defs import build_definitions
from ixc_assets.defs.internals.storage import write_value
from ixc_assets.defs.scheduling.runs import Runs
from ixc_assets.defs.watch.tick import watch
from ixc_assets.diagnostics import health_report
from ixc_assets.simulator import faults
from ixc_assets_tests.harness import CLIENT, free_port, is_page, read_health, rows, wait_for
from ixc_assets_tests.unattended import (
    FULL,
    LOCATION,
    QUIET,
    SYNC,
    WATCH,
    Status,
    daily_at,
    from_now,
    selected,
)

TITULOS = dg.AssetKey([CLIENT, "titulos"])


@pytest.fixture(autouse=True)
def synced(isp, daemon):
    isp.source.load(rows(100))
    isp.sync()


def fail(isp, daemon, reply, job=SYNC):
    isp.ixc.intercept = lambda request: reply
    assert not daemon.run(job).success
    isp.ixc.intercept = None


def test_dead_runs_are_ended_however_they_were_launched_and_no_other_projects(isp, daemon):
    theirs = dg.Definitions([dg.asset(name="theirs")(lambda: 1)]).resolve_job_def("__ASSET_JOB")
    runs = [
        daemon.record(SYNC, Status.STARTED),
        daemon.record("__ASSET_JOB", Status.STARTED, keys=[TITULOS]),
        daemon.record("__ASSET_JOB", Status.STARTED),
        daemon.record(FULL, Status.CANCELING),
        daemon.record(SYNC, Status.STARTING),
        daemon.record(SYNC, Status.QUEUED),
        daemon.record(theirs, Status.STARTED),
    ]
    before = [*map(daemon.status, runs)]
    daemon.watch(minutes=1)
    assert [*map(daemon.status, runs)] == before
    daemon.watch(minutes=4)
    ended = [Status.FAILURE] * 3 + [Status.CANCELED, Status.FAILURE]
    assert [*map(daemon.status, runs)] == ended + before[5:]


def test_another_projects_asset_with_a_step_of_our_name_is_left_alone(isp, daemon):
    namesake = dg.asset(key=["minha_empresa", "titulos"])(lambda: 1)
    run = daemon.record(dg.Definitions([namesake]).resolve_job_def("__ASSET_JOB"), Status.STARTED)
    daemon.watch(minutes=10)
    assert daemon.status(run) == Status.STARTED


def test_one_failed_look_at_the_warehouse_fails_no_run(isp, daemon):
    run = daemon.record(SYNC, Status.STARTED)
    isp.settings["postgres_dsn"] = f"postgres://127.0.0.1:{free_port()}/nothing"
    isp.configure()
    daemon.watch(minutes=10)
    assert daemon.status(run) == Status.STARTED


def test_a_dead_run_frees_its_slot_even_with_the_warehouse_down(isp, daemon):
    run = daemon.record(SYNC, Status.STARTED)
    isp.settings["postgres_dsn"] = f"postgres://127.0.0.1:{free_port()}/nothing"
    isp.configure()
    daemon.watch(minutes=2)
    assert daemon.status(run) == Status.STARTED
    daemon.watch(minutes=4)
    assert daemon.status(run) == Status.FAILURE


def test_a_silent_run_that_is_alive_is_left_alone(isp, daemon):
    with daemon.hanging() as run:
        daemon.watch(hours=1)
        assert daemon.status(run) == Status.STARTED


def test_a_host_projects_slow_step_after_ours_is_left_alone(isp, daemon):
    arrived, released = threading.Event(), threading.Event()

    @dg.asset(ins={"titulos": dg.AssetIn(key=TITULOS)})
    def slow(titulos: TableRef) -> None:
        arrived.set()
        released.wait(60)

    both = dg.Definitions(assets=[slow], jobs=[dg.define_asset_job("both", [TITULOS, slow.key])])
    job = dg.Definitions.merge(build_definitions(isp.config), both).resolve_job_def("both")
    thread = threading.Thread(target=job.execute_in_process, args=(QUIET, daemon.instance))
    thread.start()
    wait_for(arrived.is_set)
    daemon.watch(hours=1)
    [run] = daemon.instance.get_runs()
    released.set()
    thread.join()
    assert run.status == Status.STARTED


def test_a_failed_sync_is_tried_again_with_growing_waits_until_it_succeeds(isp, daemon):
    fail(isp, daemon, faults.server_error())
    asked = {minute: daemon.watch(minutes=minute) for minute in range(17)}
    assert [minute for minute, requests in asked.items() if requests] == [1, 3, 7, 15]
    daemon.launch(asked[15])
    assert read_health(isp.client())[0].state == "healthy"
    assert not daemon.watch(minutes=60)


def test_a_failure_that_needs_a_person_waits_for_the_next_tick(isp, daemon):
    fail(isp, daemon, faults.server_error(401))
    assert not daemon.watch(minutes=30)
    isp.source.delete(*range(1, 60))
    daemon.run()
    assert read_health(isp.client())[0].state == "differs from IXC"
    assert not daemon.watch(minutes=30)


def test_a_failed_full_run_is_tried_again_in_full(isp, daemon):
    isp.configure(full_schedule=daily_at(from_now(hours=-3)))
    isp.on_request(is_page, lambda request: faults.server_error(), times=99)
    daemon.run(FULL)
    isp.ixc.intercept = None
    [retry] = daemon.watch(minutes=1)
    assert retry.tags["ixc/full"] == "true"
    isp.sync()
    isp.source.update(5, status="silent edit")
    daemon.launch(daemon.watch(minutes=3))
    assert (isp.column("status")[4], read_health(isp.client())[0].state) == (
        "silent edit",
        "healthy",
    )


def test_a_missed_tick_is_made_up_but_a_new_stream_waits_for_its_first(isp, daemon):
    daemon.age(hours=5)
    isp.more_endpoints = ["logins"]
    isp.configure()
    daemon.watch(minutes=-10)
    assert selected(daemon.watch(minutes=10)) == [["titulos"]]


def test_nothing_restarts_what_a_person_terminated_or_turned_off(isp, daemon):
    fail(isp, daemon, faults.server_error())
    terminated = daemon.record(SYNC, Status.CANCELED)
    assert not daemon.watch(minutes=5)
    daemon.instance.delete_run(terminated)
    assert daemon.watch(minutes=5)

    daemon.instance.add_instigator_state(
        InstigatorState(
            LOCATION.get_instigator_origin(f"{SYNC}_schedule"),
            InstigatorType.SCHEDULE,
            InstigatorStatus.STOPPED,
            ScheduleInstigatorData("* * * * *"),
        )
    )
    assert not daemon.watch(minutes=60)


def test_a_full_job_that_was_materialized_and_terminated_stays_stopped(isp, daemon):
    isp.configure(full_schedule=daily_at(from_now(hours=-3)))
    isp.on_request(is_page, lambda request: faults.server_error(), times=99)
    daemon.run(FULL)
    isp.ixc.intercept = None
    terminated = daemon.record(FULL, Status.CANCELED, bare=True)
    run = daemon.instance.get_run_by_id(terminated)
    assert ("ixc/full" in run.tags, run.run_config) == (False, {})
    assert not daemon.watch(minutes=5)
    isp.sync()
    assert not daemon.watch(minutes=10)
    daemon.instance.delete_run(terminated)
    assert daemon.watch(minutes=15)[0].tags["ixc/full"] == "true"


def test_a_termination_is_forgotten_once_the_stream_has_synced_again(isp, daemon):
    daemon.record(SYNC, Status.CANCELED)
    isp.sync()
    fail(isp, daemon, faults.server_error())
    assert selected(daemon.watch(minutes=1)) == [["titulos"]]


def test_a_tick_that_launches_runs_says_what_it_did(isp, daemon, webhook):
    fail(isp, daemon, faults.server_error())
    dead = daemon.record(SYNC, Status.STARTED)
    assert daemon.watch(minutes=4)
    for told in (
        "started 1 stream or metric after a failed run",
        f"Run {dead[:8]} was ended",
        "Sent the",
    ):
        assert told in daemon.notes


def break_alerting(daemon, webhook):
    key = f"ixc_alerts_{hashlib.sha256(webhook.url.encode()).hexdigest()[:32]}"
    write_value(daemon.instance, key, "not JSON")


def test_an_exception_in_alerting_fails_the_tick_after_the_other_tasks(daemon, webhook):
    break_alerting(daemon, webhook)
    dead = daemon.record(SYNC, Status.STARTED)
    with pytest.raises(dg.Failure, match="Sending alerts failed with DecodeError"):
        daemon.watch(minutes=4)
    assert (daemon.status(dead), daemon.dashboard()[0]) == (Status.FAILURE, True)


def test_retries_go_on_while_alerting_fails(isp, daemon, webhook):
    fail(isp, daemon, faults.server_error())
    break_alerting(daemon, webhook)
    config = load_config(isp.config)
    [retry] = watch(daemon.instance, config, WATCH, from_now(minutes=1))
    assert "Sending alerts failed" in retry.tags["ixc/tick"]
    with pytest.raises(dg.Failure, match="Sending alerts failed"):
        watch(daemon.instance, config, WATCH, from_now(minutes=4))
    assert watch(daemon.instance, config, WATCH, from_now(minutes=5))


def test_the_newest_long_runs_are_preempted_when_they_hold_every_slot(isp, daemon, monkeypatch):
    crowd = [daemon.record(SYNC, Status.STARTED) for _ in range(8)]
    monkeypatch.setattr(health_report.liveness, "is_connected", lambda db, run_id: True)
    daemon.watch(minutes=3)
    assert {*map(daemon.status, crowd)} == {Status.STARTED}, "no one is waiting"
    assert len(daemon.instance.get_runs(dg.RunsFilter(tags={"ixc/long": "true"}))) == 8
    daemon.record(SYNC, Status.QUEUED)
    daemon.watch(minutes=3)
    assert [*map(daemon.status, crowd)] == [Status.STARTED] * 6 + [Status.CANCELING] * 2
    stopped = Runs(daemon.instance, [isp.client()]).stopped()
    assert {run.id for run in stopped if run.was_preempted} == set(crowd[6:])


def test_thirty_clients_wait_once_for_a_warehouse_that_never_answers(isp, daemon, monkeypatch):
    monkeypatch.setattr(health_report, "_timed_out", {})
    with socket.create_server(("127.0.0.1", 0)) as mute:
        dsn = f"postgres://127.0.0.1:{mute.getsockname()[1]}/x?connect_timeout=2"
        block = {"postgres_dsn": dsn, "api": dict(isp.api), "endpoints": ["logins"]}
        isp.more_clients = {f"isp{number}": block for number in range(30)}
        isp.configure()
        daemon.watch()
        mute.setblocking(False)
        mute.accept()[0].close()
        with pytest.raises(BlockingIOError):
            mute.accept()
    assert (daemon.dashboard()[0], daemon.dashboard("isp29")[0]) == (True, False)
