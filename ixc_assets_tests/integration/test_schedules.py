import json
import socket
import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import dagster as dg
import pytest

from ixc_assets.cli.instance import open_instance
from ixc_assets.defs import build_definitions, schedules
from ixc_assets.simulator import faults
from ixc_assets_tests.harness import CLIENT, NEEDS_EMAIL, free_port, is_page, row, rows, wait_for

TITULOS = dg.AssetKey([CLIENT, "titulos"])
SYNC, FULL = "minha_empresa_sync", "minha_empresa_full"
WARN, ERROR = dg.AssetCheckSeverity.WARN, dg.AssetCheckSeverity.ERROR


def run(isp, instance, job=SYNC, **arguments):
    job = build_definitions(isp.config).resolve_job_def(job)
    return job.execute_in_process(instance=instance, raise_on_error=False, **arguments)


def tick(isp, instance, name=f"{SYNC}_schedule"):
    repository = build_definitions(isp.config).get_repository_def()
    with dg.build_schedule_context(instance, repository_def=repository) as context:
        return repository.get_schedule_def(name).evaluate_tick(context)


@pytest.fixture
def stored_instance(tmp_path):
    with dg.DagsterInstance.local_temp(
        str(tmp_path), {"telemetry": {"enabled": False}}
    ) as instance:
        yield instance


@pytest.fixture
def webhook(isp):
    told = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            told.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_error(500)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever).start()
        isp.settings["webhook_url"] = f"http://127.0.0.1:{server.server_port}/hook"
        yield told
        server.shutdown()


def test_the_code_location_loads_offline_with_these_assets_jobs_and_schedules(isp, monkeypatch):
    isp.settings |= {"schedule": "0 2 * * *", "timezone": "America/Manaus"}
    isp.settings["postgres_dsn"] = f"postgres://127.0.0.1:{free_port()}/nothing"
    isp.more_endpoints = [{"name": "logins", "schedule": "*/30 * * * *", "full_schedule": "off"}]
    isp.more_clients = {"broken": {"api": {"token": "${NOT_SET}"}}}
    isp.configure(description="*not* [markdown](x)")
    monkeypatch.setattr(socket, "socket", None)
    repository = build_definitions(isp.config).get_repository_def()
    repository.load_all_definitions()

    graph = repository.asset_graph
    assert sorted(key.to_user_string() for key in graph.get_all_asset_keys()) == [
        "broken/config_error",
        "minha-empresa/logins",
        "minha-empresa/stream_health",
        "minha-empresa/titulos",
    ]
    assert set(repository.job_names) == {"__ASSET_JOB", "broken_sync", SYNC, FULL}
    found = {s.name: s for s in repository.schedule_defs if s.name.startswith("minha")}
    assert found.keys() == {f"{SYNC}_schedule", f"{SYNC}_schedule_logins", f"{FULL}_schedule"}
    assert found[f"{SYNC}_schedule"].cron_schedule == "0 2 * * *"
    assert {(s.execution_timezone, s.default_status.name) for s in found.values()} == {
        ("America/Manaus", "RUNNING")
    }
    titulos = graph.get(TITULOS)
    assert (titulos.group_name, titulos.kinds) == ("minha_empresa", {"ixc", "postgres"})
    assert titulos.description == r"\*not\* \[markdown\](x)"
    assert titulos.freshness_policy.fail_window.to_timedelta() == timedelta(hours=30)
    assert "is not set" in graph.get(dg.AssetKey(["broken", "config_error"])).description


def test_a_cron_form_that_dagster_lacks_breaks_only_its_client(isp):
    isp.more_clients = {"other": {"api": dict(isp.api), "endpoints": ["logins"]}}
    isp.configure(schedule="0 2 LW * *")
    keys = build_definitions(isp.config).resolve_all_asset_keys()
    assert {dg.AssetKey([CLIENT, "config_error"]), dg.AssetKey(["other", "logins"])} < set(keys)


def test_a_failed_stream_stops_no_other_and_the_dashboard_shows_both(isp, instance):
    isp.more_endpoints = ["assuntos", "clientes"]
    isp.use_schema(NEEDS_EMAIL)
    isp.source.put(row(1, email=""))
    isp.ixc.add_table("cliente", rows(2))
    assert not run(isp, instance).success
    assert isp.sql("SELECT status FROM etl.pipeline_runs") == [{"status": "failed"}]
    event = instance.get_latest_materialization_event(dg.AssetKey([CLIENT, "stream_health"]))
    shown = event.asset_materialization.metadata["streams"].records
    assert [(r.data["stream"], r.data["state"], r.data["open letters"]) for r in shown] == [
        ("titulos", "dead letters", 1),
        ("assuntos", "last run failed", 0),
        ("clientes", "healthy", 0),
    ]
    view = "SELECT array_agg(open_dead_letters ORDER BY stream) FROM etl.stream_health"
    assert isp.value(view) == [0, 0, 1]

    assert run(isp, instance, asset_selection=[TITULOS]).success
    assert isp.value("SELECT status FROM etl.pipeline_runs ORDER BY id DESC") == "success"


def test_the_webhook_hears_of_trouble_and_its_own_failure_fails_nothing(isp, instance, webhook):
    isp.use_schema(NEEDS_EMAIL)
    isp.source.load(rows(30, email="a@b"))
    run(isp, instance)
    assert not webhook
    isp.edit(30, email="")
    isp.source.delete(*range(1, 20))
    assert run(isp, instance).success
    isp.ixc.intercept = lambda request: faults.ip_blocked()
    run(isp, instance)
    assert [(told["event"], told["stream"]) for told in webhook] == [
        ("mismatch", "titulos"),
        ("dead_letters", "titulos"),
        ("stream_failed", "titulos"),
    ]
    assert "IP address" in webhook[-1]["text"]

    isp.ixc.intercept = None
    isp.settings["webhook_url"] = f"http://127.0.0.1:{free_port()}/"
    isp.configure()
    assert run(isp, instance).success


def test_a_schedule_runs_only_its_own_streams(isp, stored_instance):
    isp.more_endpoints = [{"name": "logins", "schedule": "*/30 * * * *"}]
    isp.configure()
    assert tick(isp, stored_instance).run_requests[0].asset_selection == [TITULOS]
    [weekly] = tick(isp, stored_instance, f"{FULL}_schedule").run_requests
    assert not weekly.asset_selection
    assert weekly.run_config["resources"]["ixc_options"]["config"]["full"]


def test_ticks_skip_a_long_run_and_a_dead_one_does_not_block_them(
    isp, dagster_storage, monkeypatch
):
    monkeypatch.setenv("DAGSTER_HOME", "")
    monkeypatch.setattr(schedules, "SILENCE_OF_A_DEAD_RUN", timedelta())
    isp.source.load(rows(3))
    hung = threading.Event()
    isp.on_request(is_page, lambda request: hung.wait(60) and None)
    process = isp.start_cli("sync")
    wait_for(lambda: any(map(is_page, isp.ixc.requests)))
    with open_instance() as instance:
        [long_run] = instance.get_runs()
        instance.add_run_tags(long_run.run_id, {schedules.SCHEDULE_TAG: f"{SYNC}_schedule"})
        assert "still going" in tick(isp, instance).skip_message
        assert tick(isp, instance, f"{FULL}_schedule").run_requests
        process.kill()
        process.wait()
        wait_for(lambda: tick(isp, instance).run_requests)
        assert instance.get_run_by_id(long_run.run_id).is_failure
    hung.set()
