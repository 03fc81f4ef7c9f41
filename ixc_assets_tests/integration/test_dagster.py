import dagster as dg
import pytest

from ixc_assets.defs import build_definitions
from ixc_assets_tests.harness import CLIENT, NEEDS_EMAIL, row, rows

TITULOS = dg.AssetKey([CLIENT, "titulos"])
SYNC, FULL = "minha_empresa_sync", "minha_empresa_full"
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
    assert shown["dagster/column_schema"].columns[0] == dg.TableColumn("id", "bigint")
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
    letters, rescued = checks(result)["dead_letters"], checks(result)["rescued_values"]
    assert (result.success, letters.passed, letters.severity) == (True, passed, ERROR)
    assert values(letters).items() >= {"open_dead_letters": 2, "new_dead_letters": 2}.items()
    [cause] = letters.metadata["commonest_errors"].records
    assert cause.data == {
        "text": "email is empty",
        "field": "email",
        "error": "string_type",
        "letters": 2,
        "sample_keys": "2, 3",
    }
    assert "Maria" not in str(letters)
    assert (rescued.passed, values(rescued)["rescued_values"]) == (False, 1)


def test_matches_source_warns_of_unstamped_edits_and_fails_on_a_mismatch(isp, instance):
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
    allow = {"resources": {"ixc_options": {"config": {"allow_mass_delete": True}}}}
    assert checks(run(isp, instance, run_config=allow))["matches_source"].passed


def test_a_delta_that_does_not_reconcile_claims_no_match(isp, instance):
    isp.configure(reconcile=False)
    isp.source.load(rows(3))
    run(isp, instance)
    result = run(isp, instance)
    assert (result.success, set(checks(result))) == (True, {"dead_letters", "rescued_values"})


def test_the_checks_run_alone_and_write_nothing(isp, instance):
    isp.source.load(rows(3000))
    run(isp, instance)
    isp.source.delete(2000)
    before = isp.everything_stored()
    definitions = build_definitions(isp.config)
    only_checks = dg.AssetSelection.checks_for_assets(TITULOS)
    result = dg.materialize(
        definitions.assets,
        resources=definitions.resources,
        selection=only_checks,
        instance=instance,
    )
    assert not result.get_asset_materialization_events()
    assert [check.passed for check in checks(result).values()] == [True, True, False]
    assert "`id` 1876 to 2250" in checks(result)["matches_source"].description
    assert isp.everything_stored() == before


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
