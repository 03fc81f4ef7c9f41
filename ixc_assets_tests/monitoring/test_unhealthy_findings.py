"""What leaves the rows loaded, and still makes a stream unhealthy and alerts once."""

import dagster as dg
import pytest

from ixc_assets.cli.commands.status import show_status
from ixc_assets.cli.selection import Selection
from ixc_assets.config import load_config
from ixc_assets.simulator import faults
from ixc_assets_tests.harness import CLIENT, read_health, row, rows

TITULOS = dg.AssetKey([CLIENT, "titulos"])


@pytest.fixture(autouse=True)
def source(isp, daemon, webhook):
    isp.source.load(rows(50, valor_aberto="99.90"))


def events(webhook):
    return [payload["event"] for payload in webhook.told]


def problems(isp):
    return {each.stream: each.problems for each in read_health(isp.client()) if each.problems}


def red_checks(result):
    failed = (check for check in result.get_asset_check_evaluations() if not check.passed)
    ours = (check for check in failed if check.asset_key == TITULOS)
    return [check.check_name for check in ours if check.severity == dg.AssetCheckSeverity.ERROR]


def sync_and_watch(isp, daemon):
    outcome = isp.sync()
    daemon.watch()
    return outcome


@pytest.mark.parametrize("way_out", ["exclude", "rename"])
def test_a_column_that_ixc_stops_listing(isp, daemon, webhook, way_out):
    isp.settings["union_schema"] = "todos"
    isp.configure()
    isp.sync()
    isp.source.rename_column("valor_aberto", "saldo")
    isp.edit(1, status="R")
    for _ in range(2):
        assert not sync_and_watch(isp, daemon).failure
        assert problems(isp) == {"titulos": ["column no longer listed"]}
    assert red_checks(daemon.run()) == ["matches_source"]
    assert (isp.column("status")[0], events(webhook)) == ("R", ["column_unlisted"])
    assert "`valor_aberto`" in webhook.told[0]["text"]
    assert [each["code"] for each in isp.health()["findings"]] == ["column_unlisted"]
    if way_out == "exclude":
        isp.configure(exclude=["valor_aberto"])
    else:
        isp.sql("ALTER TABLE ixc.titulos RENAME valor_aberto TO aberto_antigo")
    sync_and_watch(isp, daemon)
    assert (problems(isp), events(webhook)) == ({}, ["column_unlisted", "recovered"])
    assert way_out == "exclude" or all(isp.column("aberto_antigo"))


@pytest.mark.parametrize("way_out", ["types", "mended in IXC"])
def test_a_column_whose_values_stop_fitting(isp, daemon, webhook, way_out):
    isp.sync()
    for keys, expected in ((range(1, 7), {}), (range(7, 13), {"titulos": ["values do not fit"]})):
        isp.pass_time(minutes=1)
        for key in keys:
            isp.edit(key, valor_aberto="99,90")
        assert not sync_and_watch(isp, daemon).failure
        assert problems(isp) == expected
    isp.pass_time(hours=5)
    isp.edit(20)
    assert red_checks(daemon.run()) == ["rescued_values"]
    daemon.watch()
    assert events(webhook) == ["values_do_not_fit"]
    if way_out == "types":
        isp.configure(types={"valor_aberto": "text"})
    else:
        isp.source.load(rows(50, valor_aberto="99.90"))
    isp.sync(full=True)
    daemon.watch()
    assert (problems(isp), events(webhook)) == ({}, ["values_do_not_fit", "recovered"])


def test_a_few_odd_values_stay_a_warning(isp, daemon):
    isp.source.load(rows(25, valor_aberto="junk"))
    assert (red_checks(daemon.run()), problems(isp)) == ([], {})


@pytest.mark.empty_database
def test_a_union_member_that_is_no_longer_synced(isp, daemon, webhook, capsys):
    other = {"name": "outros", "api_endpoint": "fn_areceber"}
    isp.settings["union_schema"] = "todos"

    def configure(*more):
        isp.more_endpoints = list(more)
        isp.configure()
        daemon.watch()
        return show_status(Selection(load_config(isp.config), ()), as_json=False)

    configure(other)
    isp.sync(0), isp.sync(1)
    assert [configure(), configure()] == [1, 1]
    assert problems(isp) == {"outros": ["no longer synced"]}
    assert "forget --client minha-empresa --stream outros" in webhook.told[0]["text"]
    assert daemon.dashboard()[1][0] == ("(!) outros", "no longer synced")
    assert configure(other | {"enabled": False}) == 0
    assert events(webhook) == ["union_member_not_synced", "recovered"]


def test_a_union_view_that_is_behind_has_a_check_of_its_own(isp, daemon):
    isp.settings["union_schema"] = "todos"
    isp.configure()
    isp.sync()
    isp.source.load(rows(50, valor_aberto="1", novo="x"))
    isp.sql("ALTER VIEW todos.titulos RENAME TO antes; CREATE TABLE todos.titulos ()")
    assert red_checks(daemon.run()) == ["union_view"]
    assert (problems(isp), isp.health()["matches_source"]) == (
        {"titulos": ["union view behind"]},
        True,
    )


def test_the_check_alone_passes_after_a_new_row_and_rewrites_no_run(isp, daemon, webhook):
    isp.sync()
    log = isp.sql("SELECT * FROM etl.stream_runs")
    isp.source.put(row(51))
    assert (red_checks(daemon.run_checks(TITULOS)), problems(isp)) == ([], {})
    isp.sql("DELETE FROM ixc.titulos WHERE id = 7")
    assert red_checks(daemon.run_checks(TITULOS)) == ["matches_source"]
    assert problems(isp) == {"titulos": ["differs from IXC"]}
    assert isp.sql("SELECT * FROM etl.stream_runs") == log
    isp.sync()
    assert problems(isp) == {}


def test_the_run_log_keeps_the_code_of_an_error(isp):
    isp.ixc.intercept = lambda request: faults.ip_blocked()
    with pytest.raises(Exception, match="IP address"):
        isp.sync()
    assert isp.health()["error_code"] == "access_denied"


def test_a_delete_or_update_trigger_is_named_by_the_run(isp):
    isp.sync()
    isp.sql("""CREATE FUNCTION f() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END';
               CREATE TRIGGER a AFTER INSERT ON ixc.titulos FOR EACH ROW EXECUTE FUNCTION f();
               CREATE TRIGGER b AFTER UPDATE ON ixc.titulos FOR EACH ROW EXECUTE FUNCTION f();
               CREATE TRIGGER c AFTER DELETE ON ixc.titulos EXECUTE FUNCTION f()""")
    isp.sync()
    assert "trigger of yours: `b`, `c`." in isp.told()


def test_an_odd_row_that_every_run_reads_again_counts_once(isp):
    isp.source.load(row(key, valor_aberto="junk") for key in range(39, 51))
    for _ in range(12):
        assert not isp.sync().findings


def test_a_full_run_does_not_clear_values_that_still_do_not_fit(isp):
    isp.sync()
    for key in range(1, 16):
        isp.edit(key, valor_aberto="1,0")
    for full in (False, True):
        assert [each.code for each in isp.sync(full=full).findings] == ["values_do_not_fit"]


def test_old_odd_values_do_not_keep_a_mended_column_unhealthy(isp):
    isp.source.load(rows(12, valor_aberto="junk"))
    isp.sync()
    for value in ("1,0", "1.0"):
        for key in range(21, 36):
            isp.edit(key, valor_aberto=value)
        assert bool(isp.sync().findings) == (value == "1,0")
