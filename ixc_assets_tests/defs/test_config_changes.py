"""The config is edited, well or badly, while Dagster runs."""

import stat

import dagster as dg
import pytest
from psycopg2.extensions import make_dsn

from ixc_assets.cli.dagster_server import serve
from ixc_assets.cli.instance import open_instance
from ixc_assets.defs import build_definitions
from ixc_assets.defs.config import last_loaded
from ixc_assets.defs.config.live import LiveConfig
from ixc_assets.defs.watch.tick import watch
from ixc_assets.errors import ConfigError
from ixc_assets.simulator import faults
from ixc_assets_tests.defs.test_host_project import TITULOS, counter, materialize
from ixc_assets_tests.harness import CLIENT, rows
from ixc_assets_tests.unattended import SYNC, WATCH, Daemon, from_now, selected


def misspelt_setting(isp):
    isp.config.write_text(isp.config.read_text().replace("timezone:", "time_zone:"))
    return "time_zone"


def misspelt_webhook(isp):
    isp.config.write_text(isp.config.read_text().replace("webhook_url:", "webhok_url:"))
    return "webhok_url"


def misspelt_stream(isp):
    isp.config.write_text(isp.config.read_text().replace("titulos", "titulo"))
    return "`titulo` is not in the catalog"


def stray_brace(isp):
    isp.config.write_text(isp.config.read_text() + "}\n")
    return "not valid YAML"


def restart():
    last_loaded._in_this_process.clear()


def events(webhook):
    return [told["event"] for told in webhook.told]


def another_client(isp, **settings):
    block = {"postgres_dsn": isp.dsn, "api": dict(isp.api), "endpoints": ["titulos"]}
    isp.more_clients = {"other": block | settings}
    isp.configure()


@pytest.fixture(autouse=True)
def synced(isp):
    isp.source.load(rows(3))


@pytest.mark.parametrize("typo", [misspelt_setting, misspelt_webhook, misspelt_stream, stray_brace])
def test_a_typo_alerts_once_and_recovers_when_it_is_corrected(isp, daemon, webhook, typo):
    isp.sync()
    live = LiveConfig(last_loaded.load_or_recall(isp.config))
    cause = typo(isp)
    for minutes in (0, 1):
        watch(daemon.instance, live.current(), WATCH, from_now(minutes=minutes))
    assert (events(webhook), cause in webhook.told[0]["text"]) == (["stream_failed"], True)
    isp.configure()
    watch(daemon.instance, live.current(), WATCH, from_now(minutes=2))
    assert events(webhook) == ["stream_failed", "recovered"]


def misspelt_client_name(isp):
    isp.config.write_text(isp.config.read_text().replace(f"{CLIENT}:", f"i{CLIENT}:"))
    return f"i{CLIENT}"


def misspelt_stream_name(isp):
    isp.configure(name="titulso", api_endpoint="fn_areceber")
    return "titulso"


@pytest.mark.parametrize("typo", [misspelt_client_name, misspelt_stream_name])
def test_a_typo_that_makes_a_valid_new_name_alerts_too(isp, daemon, webhook, typo):
    isp.sync()
    loaded, correct = daemon.load(), isp.config.read_text()

    def tick():
        # The daemon's log key. With any other, the tick is a preview.
        with dg.ScheduleEvaluationContext(
            daemon.instance.get_ref(), None, log_key=["", WATCH, "1"], repository_def=loaded
        ) as context:
            loaded.get_schedule_def(WATCH).evaluate_tick(context)

    tick()
    new_name = typo(isp)
    tick()
    tick()
    [alert] = webhook.told
    assert f"Dagster has not loaded `{new_name}`" in alert["text"]
    assert "config error" in str(daemon.dashboard())
    isp.config.write_text(correct)
    tick()
    assert events(webhook) == ["stream_failed", "recovered"]


@pytest.mark.empty_database
def test_a_stream_that_is_only_added_or_only_removed_is_no_typo(isp):
    isp.more_endpoints = ["logins"]
    isp.configure()
    live = LiveConfig(last_loaded.load_or_recall(isp.config))
    for endpoints in ([], ["logins", "planos"]):
        isp.more_endpoints = endpoints
        isp.configure()
        assert live.replaced_names(from_now()) == []


def test_a_typo_during_an_outage_has_its_own_alert(isp, daemon, webhook):
    isp.sync()
    isp.ixc.intercept = lambda request: faults.server_error()
    daemon.run()
    daemon.watch(minutes=1)
    cause = misspelt_setting(isp)
    daemon.watch(minutes=5)
    assert [cause in told["text"] for told in webhook.told] == [False, True]


def test_a_typo_in_one_clients_dsn_does_not_stop_the_watch(isp, daemon, webhook):
    isp.sync()
    dsn = make_dsn(isp.dsn, connect_timeout="10s")
    another_client(isp, postgres_dsn=dsn, webhook_url=webhook.url)
    daemon.watch()
    [alert] = webhook.told
    assert (alert["streams"], "connect_timeout" in alert["text"]) == (["other/*"], True)


@pytest.mark.empty_database
def test_an_env_file_that_breaks_alerts_although_it_holds_the_storages_address(
    isp, webhook, dagster_storage, monkeypatch, tmp_path
):
    monkeypatch.setenv("DAGSTER_HOME", str(tmp_path / "dagster"))
    monkeypatch.setenv("IXC_ASSETS_CONFIG", str(isp.config))
    monkeypatch.delenv("DAGSTER_PG_URL")
    env_file = isp.config.with_name(".env")
    env_file.write_text(f"DAGSTER_PG_URL='{dagster_storage}'\n")
    with open_instance() as instance:
        Daemon(isp, instance).watch()
    env_file.write_bytes("# configuração\n".encode("latin-1"))
    with dg.DagsterInstance.from_ref(instance.get_ref()) as reopened:
        Daemon(isp, reopened).watch()
    assert [".env" in told["text"] for told in webhook.told] == [True]


@pytest.mark.empty_database
def test_a_typo_alerts_once_for_all_clients_after_a_restart(isp, daemon, webhook):
    another_client(isp, webhook_url=webhook.url)
    daemon.watch()
    stray_brace(isp)
    for minutes in (1, 2):
        restart()
        assert daemon.load().has_schedule_def(WATCH)
        daemon.watch(minutes=minutes)
    [alert] = webhook.told
    assert alert["streams"] == [f"{CLIENT}/*", "other/*"]
    assert stat.S_IMODE(last_loaded._file(isp.config).stat().st_mode) == 0o600


@pytest.mark.empty_database
def test_a_typo_alerts_on_a_machine_that_never_loaded_the_config(isp, daemon, webhook):
    misspelt_setting(isp)
    restart()
    daemon.watch()
    assert events(webhook) == ["stream_failed"]


@pytest.mark.empty_database
def test_a_file_that_never_loaded_is_an_error(isp):
    stray_brace(isp)
    restart()
    with pytest.raises(ConfigError, match="not valid YAML"):
        build_definitions(isp.config)


@pytest.mark.empty_database
def test_dev_alerts_once_when_it_restarts_with_a_typo(
    isp, webhook, dagster_storage, monkeypatch, tmp_path
):
    monkeypatch.setenv("DAGSTER_HOME", str(tmp_path / "dagster"))
    monkeypatch.setenv("IXC_ASSETS_CONFIG", str(isp.config))
    with open_instance() as instance:
        Daemon(isp, instance).watch()
    stray_brace(isp)
    for _ in range(2):
        restart()
        assert serve(last_loaded.load_or_recall(isp.config), port=0) == 2
    assert events(webhook) == ["stream_failed"]
    assert webhook.address not in isp.everything_stored(dagster_storage)


@pytest.mark.empty_database
def test_a_schedule_launches_nothing_while_its_client_has_a_typo(isp, daemon):
    loaded = daemon.load()
    cause = misspelt_setting(isp)
    assert cause in daemon.tick(repository=loaded).skip_message


@pytest.mark.empty_database
def test_the_other_streams_go_on_when_one_is_removed_with_no_reload(isp, daemon):
    isp.more_endpoints = ["logins", {"name": "planos", "schedule": "0 * * * *"}]
    isp.configure()
    loaded = daemon.load()
    isp.more_endpoints = ["clientes"]
    isp.configure()
    [request] = daemon.tick(repository=loaded).run_requests
    assert selected([request]) == [["titulos"]]
    assert daemon.run(asset_selection=request.asset_selection).success
    hourly = daemon.tick(f"{SYNC}_schedule_0_x_x_x_x", loaded)
    assert "no longer schedules" in hourly.skip_message


@pytest.mark.empty_database
def test_the_watch_follows_a_pause_but_only_the_streams_and_times_that_were_loaded(isp, daemon):
    live = LiveConfig(last_loaded.load_or_recall(isp.config))
    isp.more_endpoints = ["logins"]
    isp.configure(enabled=False, schedule="* * * * *")
    [stream] = live.current().clients[CLIENT].streams
    assert (stream.enabled, stream.schedule) == (False, isp.settings["schedule"])


@pytest.mark.empty_database
def test_a_client_that_was_loaded_with_a_typo_stays_broken_until_a_reload(isp, daemon):
    misspelt_setting(isp)
    live = LiveConfig(last_loaded.load_or_recall(isp.config))
    isp.configure()
    assert "Reload" in str(live.current().broken[CLIENT])


@pytest.mark.parametrize(("typo", "ran_before"), [(misspelt_setting, 0), (misspelt_stream, 1)])
@pytest.mark.empty_database
def test_a_typo_upstream_of_a_host_asset_is_named_and_the_other_clients_run(
    isp, daemon, typo, ran_before
):
    another_client(isp, endpoints=["logins"])
    isp.ixc.add_table("radusuarios", rows(3))
    if ran_before:
        daemon.watch()
    cause = typo(isp)
    restart()
    definitions = dg.Definitions.merge(build_definitions(isp.config), counter(CLIENT))
    dg.Definitions.validate_loadable(definitions)
    assert definitions.resolve_schedule_def(WATCH), "the watch keeps its name"
    assert materialize(definitions, daemon.instance, ["other", "logins"]).success
    failed = materialize(definitions, daemon.instance, TITULOS)
    failure = failed.failure_data_for_node("minha_empresa__titulos").user_failure_data
    assert cause in failure.description
