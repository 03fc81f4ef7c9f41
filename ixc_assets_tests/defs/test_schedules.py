import socket
from datetime import timedelta

import dagster as dg
import pytest
from dagster._utils.tags import TagConcurrencyLimitsCounter

from ixc_assets.defs import build_definitions
from ixc_assets_tests.harness import CLIENT, free_port, read_health, rows
from ixc_assets_tests.unattended import (
    CATCH_UP,
    FULL,
    SYNC,
    WATCH,
    Status,
    selected,
)

TITULOS = dg.AssetKey([CLIENT, "titulos"])


@pytest.mark.empty_database
def test_the_code_location_loads_offline_with_these_assets_jobs_and_schedules(isp, monkeypatch):
    isp.settings |= {"schedule": "0 2 * * *", "timezone": "America/Manaus"}
    isp.settings["postgres_dsn"] = f"postgres://127.0.0.1:{free_port()}/nothing"
    isp.more_endpoints = [{"name": "logins", "schedule": "*/30 * * * *", "full_schedule": "off"}]
    isp.more_clients = {"unset": {"api": {"token": "${NOT_SET}"}}}
    isp.configure(description="*not* [markdown](x)")
    monkeypatch.setattr(socket, "socket", None)
    repository = build_definitions(isp.config).get_repository_def()
    repository.load_all_definitions()

    graph = repository.asset_graph
    assert sorted(key.to_user_string() for key in graph.get_all_asset_keys()) == [
        "minha-empresa/logins",
        "minha-empresa/stream_health",
        "minha-empresa/titulos",
        "unset/config_error",
        "unset/stream_health",
    ]
    assert set(repository.job_names) == {"__ASSET_JOB", "unset_sync", SYNC, FULL, CATCH_UP}
    found = {s.name: s for s in repository.schedule_defs if s.name.startswith("minha")}
    assert found.keys() == {
        f"{SYNC}_schedule",
        f"{SYNC}_schedule_every30_x_x_x_x",
        f"{FULL}_schedule",
    }
    assert found[f"{SYNC}_schedule"].cron_schedule == "0 2 * * *"
    assert {(s.execution_timezone, s.default_status.name) for s in found.values()} == {
        ("America/Manaus", "RUNNING")
    }
    assert repository.get_schedule_def(WATCH).cron_schedule == "* * * * *"
    assert not repository.sensor_defs
    titulos = graph.get(TITULOS)
    assert (titulos.group_name, titulos.kinds) == ("minha_empresa", {"ixc", "postgres"})
    assert titulos.description == r"\*not\* \[markdown\](x)"
    assert titulos.freshness_policy.fail_window.to_timedelta() == timedelta(hours=30)
    assert "is not set" in graph.get(dg.AssetKey(["unset", "config_error"])).description


@pytest.mark.empty_database
def test_a_cron_form_that_dagster_lacks_breaks_only_its_client(isp):
    isp.more_clients = {"other": {"api": dict(isp.api), "endpoints": ["logins"]}}
    isp.configure(schedule="0 2 LW * *")
    keys = build_definitions(isp.config).resolve_all_asset_keys()
    assert {dg.AssetKey([CLIENT, "config_error"]), dg.AssetKey(["other", "logins"])} < set(keys)


@pytest.mark.empty_database
def test_a_schedule_runs_only_its_own_streams_and_a_paused_one_has_none(isp, daemon):
    isp.settings["full_schedule"] = "0 3 * * 0"
    isp.more_endpoints = [
        {"name": "logins", "schedule": "*/30 * * * *"},
        {"name": "clientes", "enabled": False},
        {"name": "contratos", "enabled": False, "schedule": "0 * * * *"},
    ]
    isp.configure()
    assert selected(daemon.tick().run_requests) == [["titulos"]]
    [weekly] = daemon.tick(f"{FULL}_schedule").run_requests
    assert (selected([weekly]), weekly.tags["ixc/full"]) == ([["logins", "titulos"]], "true")
    assert not [s for s in build_definitions(isp.config).schedules if "contratos" in s.name]
    assert [health.state for health in read_health(isp.client())][2:] == ["paused"] * 2


def test_the_weekly_run_leaves_out_what_is_read_in_full_anyway(isp, daemon):
    isp.settings["full_schedule"] = "0 3 * * 0"
    isp.more_endpoints = [
        {"name": "planos", "strategy": "full"},
        {"name": "cidades", "strategy": "full", "schedule": "off"},
    ]
    isp.configure()
    isp.source.load(rows(3))
    isp.sync()
    assert selected(daemon.tick(f"{FULL}_schedule").run_requests) == [["cidades", "titulos"]]
    isp.sql(
        """DELETE FROM etl.stream_states;
           INSERT INTO etl.stream_states (client, stream, strategy) VALUES (%s, 'titulos', 'full')""",
        CLIENT,
    )
    assert selected(daemon.tick(f"{FULL}_schedule").run_requests) == [["cidades"]]


def test_a_tick_leaves_out_a_locked_stream_and_one_that_is_queued(isp, daemon):
    isp.source.load(rows(3))
    with daemon.hanging():
        assert "in progress" in daemon.tick().skip_message
        isp.more_endpoints = ["logins"]
        isp.configure()
        assert selected(daemon.tick().run_requests) == [["logins"]]
    daemon.record(SYNC, Status.QUEUED, keys=[TITULOS])
    assert selected(daemon.tick().run_requests) == [["logins"]]


def test_dagsters_queue_keeps_slots_free_of_the_long_runs_that_ticks_launch(isp, daemon):
    isp.source.load(rows(3))
    isp.sync()
    isp.more_endpoints = ["clientes"]
    isp.settings["full_schedule"] = "0 3 * * 0"
    isp.configure()
    short, first_load = daemon.tick().run_requests
    [full] = daemon.tick(f"{FULL}_schedule").run_requests
    assert selected([short, first_load]) == [["titulos"], ["clientes"]]
    limits = daemon.instance.get_concurrency_config().run_queue_config.tag_concurrency_limits

    def can_start(*in_progress):
        queue = TagConcurrencyLimitsCounter(limits, list(in_progress))
        return [not queue.is_blocked(request) for request in (short, first_load, full)]

    assert can_start(*[full] * 3) == [True, True, True]
    assert can_start(*[full] * 4) == [True, True, False]
    assert can_start(*[full] * 3, *[first_load] * 3) == [True, False, False]


@pytest.mark.empty_database
def test_a_queued_full_run_does_not_delay_ordinary_runs_and_is_not_queued_twice(isp, daemon):
    isp.configure(full_schedule="0 3 * * 0")
    daemon.record(FULL, Status.QUEUED)
    assert selected(daemon.tick().run_requests) == [["titulos"]]
    name = f"{FULL}_schedule_0_3_x_x_0"
    assert "queued or in progress" in daemon.tick(name).skip_message


def test_five_clients_frequent_streams_pass_four_long_loads_of_their_own(isp, daemon):
    frequent = {"name": "logins", "schedule": "*/2 * * * *"}
    isp.ixc.add_table("radusuarios", rows(3))
    others = [f"isp{number}" for number in range(4)]
    block = {"postgres_dsn": isp.dsn, "api": dict(isp.api), "endpoints": ["titulos", frequent]}
    isp.more_clients = dict.fromkeys(others, block)
    isp.endpoint = frequent
    isp.configure()
    clients = [CLIENT, *others]
    daemon.run("__ASSET_JOB", asset_selection=[dg.AssetKey([name, "logins"]) for name in clients])
    for name in others:
        daemon.record(f"{name}_full", Status.STARTED)
    for name in clients:
        schedule = f"{name.replace('-', '_')}_sync_schedule_every2_x_x_x_x"
        [request] = daemon.tick(schedule).run_requests
        assert (selected([request]), "ixc/long" in request.tags) == ([["logins"]], False)


def test_a_stream_that_usually_takes_long_runs_apart_from_the_quick_ones(isp, daemon):
    isp.more_endpoints = ["logins"]
    isp.configure()
    isp.source.load(rows(3))
    isp.ixc.add_table("radusuarios", rows(3))
    daemon.run()
    slow = "UPDATE etl.stream_runs SET started_at = started_at - interval '1 hour' WHERE stream = 'logins'"
    isp.sql(slow)
    assert selected(daemon.tick().run_requests) == [["logins", "titulos"]], (
        "a first load says nothing"
    )
    daemon.run()
    isp.sql(slow)
    quick, long = daemon.tick().run_requests
    assert (selected([quick, long]), "ixc/long" in quick.tags, "ixc/long" in long.tags) == (
        [["titulos"], ["logins"]],
        False,
        True,
    )


@pytest.mark.empty_database
def test_a_tick_takes_no_slot_while_the_warehouse_is_down(isp, daemon):
    isp.settings["postgres_dsn"] = f"postgres://127.0.0.1:{free_port()}/nothing"
    isp.configure()
    assert "Cannot connect to PostgreSQL" in daemon.tick().skip_message
