import os
import subprocess

import dagster as dg
import pytest

from ixc_assets.defs import build_definitions
from ixc_assets.defs.assembly import build_job
from ixc_assets.simulator import faults
from ixc_assets.sync.events import Advanced
from ixc_assets.sync.options import Options
from ixc_assets.sync.session import Run
from ixc_assets_tests.harness import CLIENT, NEEDS_EMAIL, free_port, row, rows, sync_stream

PAGE = dg.AssetKey([CLIENT, "stream_health"])


@pytest.fixture
def synced(isp, daemon):
    isp.source.load(rows(3))
    isp.sync()


def shown(daemon, **later):
    daemon.watch(**later)
    page = daemon.instance.get_latest_materialization_event(PAGE).asset_materialization
    *problems, _ = page.metadata.items()
    return "\n".join(f"{streams}: {text.value}" for streams, text in problems)


def test_the_dashboard_is_red_with_the_unhealthy_streams_marked_and_first(isp, daemon):
    isp.more_endpoints = ["clientes", {"name": "logins", "enabled": False}, "assuntos"]
    isp.use_schema(NEEDS_EMAIL)
    isp.source.put(row(1, email=""))
    isp.ixc.add_table("cliente", rows(2))
    daemon.run_by_hand()
    assert daemon.dashboard() == (
        False,
        [
            ("(!) titulos", "dead letters"),
            ("(!) assuntos", "last run failed"),
            ("clientes", "healthy"),
            ("logins", "paused"),
        ],
    )


def test_the_watch_keeps_the_dashboard_true_and_writes_only_when_it_changes(isp, daemon, synced):
    def refreshes():
        key = dg.AssetKey([CLIENT, "stream_health"])
        return len(daemon.instance.fetch_materializations(key, limit=99).records)

    isp.more_clients = {"broken": {"api": {}}}
    isp.configure()
    daemon.watch()
    daemon.watch(minutes=1)
    assert (daemon.dashboard(), refreshes()) == ((True, [("titulos", "healthy")]), 1)
    assert daemon.dashboard("broken") == (False, [("(!) *", "config error")])
    isp.source.put(row(301))
    daemon.run_by_hand()
    daemon.watch(hours=5)
    assert refreshes() == 1

    isp.sql(
        "UPDATE etl.stream_runs SET status = 'running'; UPDATE etl.pipeline_runs SET status = 'running'"
    )
    daemon.watch()
    assert daemon.dashboard() == (False, [("(!) titulos", "last run died")])
    assert isp.value("SELECT last_status FROM etl.stream_health") == "failed"
    isp.settings["postgres_dsn"] = f"postgres://127.0.0.1:{free_port()}/nothing"
    isp.configure()
    daemon.watch()
    assert daemon.dashboard() == (False, [("(!) *", "no database")])


def test_dead_letters_show_their_cause_and_the_command_that_lists_them(isp, daemon):
    isp.use_schema(NEEDS_EMAIL)
    isp.source.put(row(1, email="", obs="Maria"), row(2, email=""))
    daemon.run()
    text = shown(daemon)
    assert text.startswith("titulos (dead letters): 2 rows were rejected")
    assert ("email is empty" in text, "Maria" in text) == (True, False)
    assert f"dead-letters --client {CLIENT} --stream titulos" in text


@pytest.mark.parametrize(
    ("error", "next_step"),
    [(dg.DagsterExecutionInterruptedError, "sync --full"), (KeyError, "log in Dagster")],
)
def test_a_terminated_or_crashed_run_is_explained_with_no_class_name(
    isp, daemon, synced, error, next_step
):
    client, run = isp.client(), Run("stopped", ("titulos",), Options(full=True))

    def stop(event):
        if isinstance(event, Advanced):
            raise error

    with pytest.raises(error):
        sync_stream(client, client.streams[0], run, stop)
    text = shown(daemon)
    assert (next_step in text, error.__name__ in text) == (True, False)


@pytest.mark.empty_database
def test_late_streams_say_what_to_do(isp, daemon):
    assert "Wait for the schedule" in shown(daemon)
    isp.sync()
    isp.sql("UPDATE etl.stream_states SET full_asked_at = now() - interval '1 minute'")
    assert f"sync --full --client {CLIENT} --stream titulos" in shown(daemon)
    text = shown(daemon, days=3)
    assert ("daemon is running" in text, "sync --full" in text) == (True, True)


def test_the_page_follows_a_new_cause_of_the_same_state(isp, daemon, synced):
    for status, cause in ((503, "HTTP 503"), (401, '"token"')):
        isp.ixc.intercept = lambda request, status=status: faults.server_error(status)
        daemon.run()
        assert cause in shown(daemon)


def test_the_watch_replaces_a_check_result_that_a_run_left_out_of_date(isp, daemon, synced):
    daemon.watch()
    daemon.age(days=3)
    checks = dg.AssetSelection.checks_for_assets(PAGE)
    definitions = build_definitions(isp.config)
    job = dg.Definitions(jobs=[dg.define_asset_job("check", checks)])
    job = dg.Definitions.merge(definitions, job).resolve_job_def("check")
    job.execute_in_process(instance=daemon.instance)
    assert not daemon.dashboard()[0]
    isp.sync()
    daemon.watch()
    assert daemon.dashboard()[0]


def test_after_a_terminated_full_run_one_command_for_any_shell_mends_every_stream(
    isp, daemon, dagster_storage, monkeypatch
):
    def stop(event):
        if isinstance(event, Advanced):
            raise dg.DagsterExecutionInterruptedError

    isp.more_endpoints = ["clientes", "logins"]
    isp.configure()
    isp.source.load(rows(2))
    for endpoint in ("cliente", "radusuarios"):
        isp.ixc.add_table(endpoint, rows(2))
    monkeypatch.chdir(isp.folder)
    daemon.run()
    job = build_job(isp.client(), lambda stream: stop, Options(full=True))
    job.execute_in_process(instance=daemon.instance, raise_on_error=False)
    [advice] = shown(daemon).splitlines()
    assert "`" not in advice
    shell = {"shell": True, "cwd": "/", "env": os.environ | {"PATH": "/usr/bin:/bin"}}
    subprocess.run(advice.split('"')[1], check=True, capture_output=True, **shell)
    assert shown(daemon) == ""
