import re
import types
from contextlib import closing

import dagster as dg
import pytest

from ixc_assets.defs import build_definitions
from ixc_assets.simulator import faults
from ixc_assets.warehouse.db.connection import connect
from ixc_assets.warehouse.db.locks import try_lock_stream
from ixc_assets_tests.harness import CLIENT, NEEDS_EMAIL, is_page, row, rows

TITULOS = dg.AssetKey([CLIENT, "titulos"])
SYNC, FULL = "minha_empresa_sync", "minha_empresa_full"
ALLOW = {"resources": {"ixc_options": {"config": {"allow_mass_delete": True}}}}
WARN, ERROR = dg.AssetCheckSeverity.WARN, dg.AssetCheckSeverity.ERROR


def run(isp, instance, job=SYNC, **arguments):
    job = build_definitions(isp.config).resolve_job_def(job)
    return job.execute_in_process(instance=instance, raise_on_error=False, **arguments)


def checks(result):
    return {c.check_name: c for c in result.get_asset_check_evaluations() if c.asset_key == TITULOS}


def values(event):
    return {name: value.value for name, value in event.metadata.items()}


def test_a_materialization_shows_what_the_run_did(isp, instance):
    isp.source.load(rows(5))
    run(isp, instance)
    isp.edit(1, status="R")
    isp.source.put(row(6))
    isp.source.delete(2)
    result = run(isp, instance, FULL)
    [event] = result.asset_materializations_for_node("minha_empresa__titulos")
    shown = values(event)
    expected = {"dagster/table_name": "ixc.titulos", "dagster/row_count": 5, "mode": "full"}
    expected |= {"rows_extracted": 5, "rows_inserted": 1, "rows_updated": 1, "rows_unchanged": 3}
    expected |= {"rows_deleted": 1, "cursor_before": "2026-01-01 00:00:05"}
    assert shown.items() >= (expected | {"cursor_after": "2026-03-10 11:45:00"}).items()
    assert shown.keys() >= {
        "requests",
        *(f"{s}_seconds" for s in ("extract", "validate", "load", "verify")),
    }
    assert shown["dagster/column_schema"].columns[0].name == "id"
    status = shown["dagster/column_schema"].columns[1]
    assert (status.name, status.type, "partly" in status.description) == ("status", "text", True)
    assert [check.passed for check in checks(result).values()] == [True] * 3
    assert all(check.target_materialization_data for check in checks(result).values())
    repaired = values(checks(result)["matches_source"])
    assert (
        repaired.items() >= {"source_rows": 5, "table_rows": 5, "deleted_rows_removed": 1}.items()
    )


@pytest.mark.parametrize(("allowed", "passed"), [(None, False), (2, True)])
def test_dead_letters_turn_their_check_red_and_never_fail_the_run(isp, instance, allowed, passed):
    isp.use_schema(NEEDS_EMAIL)
    isp.configure(max_dead_letters=allowed)
    isp.source.put(row(1, email="a@b", valor="x"), *(row(k, email="", obs="Maria") for k in (2, 3)))
    result = run(isp, instance)
    dead_letters, rescued = checks(result)["dead_letters"], checks(result)["rescued_values"]
    assert (result.success, dead_letters.passed, dead_letters.severity) == (True, passed, ERROR)
    assert values(dead_letters).items() >= {"open_dead_letters": 2, "new_dead_letters": 2}.items()
    [cause] = dead_letters.metadata["commonest_errors"].records
    assert cause.data == {
        "cause": "email is empty",
        "rows": 2,
        "sample_keys": "2, 3",
    }
    assert "Maria" not in str(dead_letters)
    assert (rescued.passed, values(rescued)["rescued_values"]) == (False, 1)


def test_matches_source_warns_of_edits_without_an_update_timestamp_and_fails_on_a_mismatch(
    isp, instance
):
    isp.source.load(rows(100))
    run(isp, instance)
    isp.source.update(1, status="R")
    check = checks(run(isp, instance, FULL))["matches_source"]
    assert (check.passed, check.severity, values(check)["rows_changed_without_stamp"]) == (
        False,
        WARN,
        1,
    )
    isp.source.delete(*range(1, 51))
    check = checks(run(isp, instance))["matches_source"]
    assert (check.passed, check.severity) == (False, ERROR)
    assert checks(run(isp, instance, run_config=ALLOW))["matches_source"].passed


def test_a_delta_that_does_not_reconcile_stays_green_and_claims_no_match_it_has_not_seen(
    isp, instance
):
    isp.more_endpoints = ["assuntos"]
    isp.configure(reconcile=False)
    isp.source.load(rows(30))
    run(isp, instance)
    result = run(isp, instance)
    assert (result.success, [check.passed for check in checks(result).values()]) == (
        False,
        [True] * 3,
    )
    isp.source.delete(2)
    check = checks(run(isp, instance))["matches_source"]
    assert (check.passed, check.severity, isp.health()["matches_source"]) == (False, WARN, None)


def check_alone(isp, instance):
    definitions = build_definitions(isp.config)
    selection = dg.AssetSelection.checks_for_assets(TITULOS)
    return dg.materialize(
        definitions.assets, resources=definitions.resources, selection=selection, instance=instance
    )


@pytest.mark.empty_database
def test_the_checks_run_alone_repair_nothing_and_their_verdict_shows_in_the_health(isp, instance):
    assert {check.severity for check in checks(check_alone(isp, instance)).values()} == {WARN}
    isp.source.load(rows(3000))
    run(isp, instance)
    isp.source.delete(2000)
    before = isp.row_versions(), isp.cursor()
    result = check_alone(isp, instance)
    assert not result.get_asset_materialization_events()
    assert [check.passed for check in checks(result).values()] == [True, True, False]
    assert '"id" 1876 to 2250' in checks(result)["matches_source"].description
    assert ((isp.row_versions(), isp.cursor()), isp.health()["matches_source"]) == (before, False)


@pytest.mark.both_sources
def test_assets_under_a_key_prefix_sync_and_feed_a_downstream_asset(isp, instance):
    @dg.asset(ins={"table": dg.AssetIn(key=["raw", *TITULOS.path])})
    def counted(table):
        return len(list(table.rows()))

    isp.source.load(rows(3))
    definitions, module = build_definitions(isp.config), types.ModuleType("theirs")
    module.ours = [
        a for a in definitions.assets if isinstance(a, dg.AssetsDefinition) and TITULOS in a.keys
    ]
    prefixed = dg.load_assets_from_modules([module], key_prefix="raw")
    result = dg.materialize(
        [*prefixed, counted], resources=definitions.resources, instance=instance
    )
    assert result.output_for_node("counted") == 3
    assert [check.passed for check in result.get_asset_check_evaluations()] == [True] * 3


def test_the_full_job_reads_in_full_whatever_its_config(isp, instance):
    isp.source.load(rows(3))
    run(isp, instance)
    isp.source.update(1, status="R")
    run(isp, instance, FULL, run_config=ALLOW)
    assert isp.column("status")[0] == "R"


@pytest.mark.empty_database
def test_an_override_in_the_launchpad_does_not_reach_two_clients(isp, instance):
    isp.more_clients = {
        "outra": {"postgres_dsn": isp.dsn, "api": dict(isp.api), "endpoints": ["titulos"]}
    }
    isp.configure()
    definitions = build_definitions(isp.config)
    with pytest.raises(dg.Failure, match="would reach several clients"):
        dg.materialize(definitions.assets, ALLOW, instance, definitions.resources)
    assert not isp.ixc.requests


@pytest.mark.parametrize(
    ("reply", "can_retry"), [(faults.server_error(503), True), (faults.ip_blocked(), False)]
)
def test_once_ixc_is_down_or_refuses_us_the_run_ends_and_every_full_run_stays_pending(
    isp, instance, reply, can_retry
):
    isp.api["max_retries"] = 1
    isp.more_endpoints = ["assuntos", "clientes", "logins"]
    isp.configure()
    isp.ixc.intercept = lambda request: reply
    assert not run(isp, instance, FULL).success
    assert len(isp.ixc.requests) == (5 if can_retry else 1)
    health = isp.sql(
        "SELECT last_status, can_retry, full_asked_at IS NOT NULL AS asked FROM etl.stream_health"
    )
    assert health == [{"last_status": "failed", "can_retry": can_retry, "asked": True}] * 4


def test_quick_streams_go_first_and_each_ends_with_a_line_of_what_it_did(isp, instance):
    isp.more_endpoints = ["conexoes", "setores"]
    isp.configure()
    isp.source.load(rows(2))
    for endpoint in ("radacct", "empresa_setor"):
        isp.ixc.add_table(endpoint)
    isp.on_request(is_page, lambda request: faults.server_error(500))
    result = run(isp, instance)
    order = isp.value("SELECT array_agg(stream ORDER BY id) FROM etl.stream_runs")
    assert order == ["setores", "titulos", "conexoes"]
    lines = [
        entry.user_message for entry in instance.all_logs(result.run_id) if not entry.dagster_event
    ]
    assert any("HTTP 500" in line and "Trying again" in line for line in lines)
    results = [line for line in lines if line.startswith("Full: read")]
    assert len(results) == 3
    assert re.match(
        r"Full: read 2 rows .* 2 new, 0 changed, 0 deleted.*The counts agree", results[1]
    )


@pytest.mark.parametrize("why", ["another run is syncing it", "it is paused"])
def test_a_busy_or_paused_stream_is_skipped_with_its_checks_as_they_stood(isp, instance, why):
    isp.source.load(rows(2))
    run(isp, instance)
    isp.forget_requests()
    with closing(connect(isp.client())) as other_run:
        isp.configure(enabled=False) if "paused" in why else try_lock_stream(
            other_run, CLIENT, "titulos"
        )
        result = run(isp, instance)
    assert (result.success, result.get_asset_materialization_events(), isp.ixc.requests) == (
        True,
        [],
        [],
    )
    assert [check.passed for check in checks(result).values()] == [True] * 3
    assert f"This stream was skipped, because {why}." in [
        entry.user_message for entry in instance.all_logs(result.run_id)
    ]
    assert isp.sql("SELECT DISTINCT status FROM etl.pipeline_runs") == [{"status": "success"}]


def test_a_failed_publish_frees_the_lock_for_the_next_stream(isp, instance):
    isp.more_endpoints = ["vendas"]
    isp.configure()
    isp.source.put(row(1))
    sales = isp.ixc.add_table("vd_saida", rows(1))
    run(isp, instance)
    isp.sql("ALTER TABLE ixc.titulos ADD CHECK (id = 1)")
    isp.source.put(row(2))
    sales.put(row(2))
    failure = run(isp, instance).failure_data_for_node("minha_empresa__titulos")
    assert "violates check constraint" in failure.user_failure_data.description
    assert isp.value("SELECT count(*) FROM ixc.vendas") == 2
