"""With Dagster's own scheduler, in this process."""

import logging
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from operator import attrgetter

import dagster as dg
import pytest
from dagster._core.definitions.timestamp import TimestampWithTimezone
from dagster._core.remote_origin import InProcessCodeLocationOrigin
from dagster._core.test_utils import (
    InProcessTestWorkspaceLoadTarget,
    create_test_daemon_workspace_context,
)
from dagster._core.types.loadable_target_origin import LoadableTargetOrigin
from dagster._scheduler.scheduler import launch_scheduled_runs

from ixc_assets.defs.names import health_key
from ixc_assets.simulator import faults
from ixc_assets_tests.harness import CLIENT, rows, wait_for
from ixc_assets_tests.stand_ins import stand_in
from ixc_assets_tests.unattended import SYNC, Status, from_now, selected

# The scheduler itself reads a property that Dagster has deprecated.
pytestmark = pytest.mark.filterwarnings("ignore:.*environment_vars.*:DeprecationWarning")

HOURLY = f"{SYNC}_schedule_0_x_x_x_x"


class Scheduler:
    def __init__(self, workspace):
        self.workspace, self.instance = workspace, workspace.instance
        [self.location] = workspace.create_request_context().code_locations
        [self.repository] = self.location.get_repositories().values()

    def iterate(self, threads=None, **later):
        futures, log = {}, logging.getLogger("scheduler")
        list(
            launch_scheduled_runs(
                self.workspace, log, from_now(**later), {}, threads, None, futures
            )
        )
        return futures.values()

    def preview(self, name):
        """As the web server does for Preview tick result."""
        moment = TimestampWithTimezone(from_now(minutes=1).timestamp(), "UTC")
        handle = self.repository.handle
        return self.location.get_schedule_execution_data(self.instance, handle, name, moment, None)

    def state(self, name):
        [state] = [each for each in self.instance.all_instigator_state() if each.name == name]
        return state


@pytest.fixture
def load(isp, daemon, monkeypatch):
    isp.source.load(rows(3))
    isp.sync()
    monkeypatch.setenv("IXC_ASSETS_CONFIG", str(isp.config))
    origin = InProcessCodeLocationOrigin(
        LoadableTargetOrigin(module_name="ixc_assets.definitions"), location_name="ixc"
    )
    with ExitStack() as stack:

        def load():
            target = InProcessTestWorkspaceLoadTarget(origin)
            workspace = create_test_daemon_workspace_context(target, daemon.instance)
            return Scheduler(stack.enter_context(workspace))

        yield load


def fail(isp, daemon):
    isp.ixc.intercept = lambda request: faults.server_error()
    daemon.run()
    isp.ixc.intercept = None
    daemon.age(minutes=5)


def test_a_preview_sends_and_changes_nothing_and_the_daemons_tick_does(isp, daemon, webhook, load):
    fail(isp, daemon)
    scheduler = load()
    for _ in range(2):
        assert selected(scheduler.preview("ixc_watch").run_requests) == [["titulos"]]
    stored = daemon.instance.daemon_cursor_storage.get_cursor_values({"ixc_watch"})
    dashboard = daemon.instance.get_latest_materialization_event(health_key(CLIENT))
    assert (webhook.told, stored, dashboard) == ([], {}, None)
    scheduler.iterate()
    scheduler.iterate(minutes=1)
    [retry] = daemon.instance.get_runs(dg.RunsFilter(statuses=[Status.QUEUED]))
    assert "Sent the `stream_failed` alert" in retry.tags["ixc/tick"]
    assert len(webhook.told) == 1


def test_a_preview_does_not_record_a_death(isp, daemon, load):
    isp.sql(
        """UPDATE etl.stream_runs SET status = 'running', finished_at = NULL;
           UPDATE etl.pipeline_runs SET status = 'running', finished_at = NULL"""
    )
    scheduler = load()
    for name in ("ixc_watch", f"{SYNC}_schedule"):
        scheduler.preview(name)
    assert isp.sql("SELECT status FROM etl.stream_runs") == [{"status": "running"}]
    daemon.watch()
    assert isp.sql("SELECT status FROM etl.stream_runs") == [{"status": "failed"}]


def test_other_schedules_do_not_wait_for_a_slow_tick_of_the_watch(isp, daemon, load):
    arrived, released = threading.Event(), threading.Event()

    def slowly(request):
        arrived.set()
        released.wait(60)
        return 200, {}, b""

    settings = daemon.instance.get_scheduler_settings()
    assert settings["use_threads"]
    with stand_in(slowly) as webhook, ThreadPoolExecutor(settings["num_workers"]) as threads:
        isp.settings |= {"webhook_url": f"http://{webhook.address}/", "schedule": "* * * * *"}
        isp.configure()
        fail(isp, daemon)
        scheduler = load()
        wait(scheduler.iterate(threads))
        ticks = scheduler.iterate(threads, minutes=1)
        wait_for(arrived.is_set)
        done, waiting = wait(ticks, return_when="FIRST_COMPLETED")
        queued = daemon.instance.get_runs(dg.RunsFilter(statuses=[Status.QUEUED]))
        released.set()
    assert (len(done), len(waiting), [run.job_name for run in queued]) == (1, 1, [SYNC])


def test_the_watch_leaves_a_missed_tick_to_a_schedule_that_has_yet_to_evaluate_it(daemon, load):
    daemon.age(hours=5)
    scheduler = load()
    scheduler.iterate(hours=-4)
    assert not daemon.watch()
    scheduler.instance.delete_instigator_state(
        *attrgetter("instigator_origin_id", "selector_id")(scheduler.state(f"{SYNC}_schedule"))
    )
    assert daemon.watch()


@pytest.mark.empty_database
def test_a_schedule_keeps_its_name_when_a_stream_is_added_above_another(isp, daemon):
    def names(*streams):
        isp.more_endpoints = [{"name": name, "schedule": "0 * * * *"} for name in streams]
        isp.configure()
        return {schedule.name for schedule in daemon.load().schedule_defs}

    assert HOURLY in names("logins")
    assert names("logins") == names("clientes", "logins")
