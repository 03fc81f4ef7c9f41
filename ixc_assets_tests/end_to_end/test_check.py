import pytest

from ixc_assets.simulator import Reply, faults
from ixc_assets.sync.preflight import preflight
from ixc_assets_tests.harness import STAMP, free_port, row, rows


def reply_always(reply):
    return lambda isp: setattr(isp.ixc, "intercept", lambda request: reply)


def ignore(name):
    return lambda isp: isp.ixc.ignored_filters.add(name)


@pytest.mark.parametrize(
    ("damage", "topic", "fix"),
    [
        (reply_always(faults.server_error(401)), "connection", "`token`"),
        (reply_always(faults.ip_blocked()), "connection", "allowed networks"),
        (lambda isp: isp.ixc.tables.clear(), "access", "`api_endpoint`"),
        (lambda isp: isp.source.add_repeat(row(3)), "key", "`pk_column`"),
        (ignore("id"), "key", "`filter_prefix`"),
        (ignore("grid_param"), "grid_param", "`grid_param`"),
        (ignore(STAMP), "cursor filter", "`strategy: full`"),
        (
            lambda isp: isp.source.update(1, **{STAMP: "2026-03-10 13:00:00"}),
            "timezone",
            "`timezone`",
        ),
        (
            lambda isp: isp.sql("CREATE SCHEMA etl CREATE TABLE theirs ()"),
            "database",
            "`etl_schema`",
        ),
    ],
)
def test_check_finds_each_fault_and_names_its_fix(isp, damage, topic, fix):
    isp.source.load(rows(10))
    isp.edit(2)
    assert {finding.topic for finding in preflight(isp.client()) if finding.status != "ok"} == {
        "TLS"
    }
    damage(isp)
    first = next(finding for finding in preflight(isp.client()) if finding.status == "failed")
    assert first.topic == topic
    assert fix in first.detail


def test_the_report_withholds_ixcs_own_words(isp):
    isp.ixc.intercept = lambda request: Reply.of({"type": "error", "message": "Maria bloqueada"})
    assert "Maria" in isp.cli("check").stdout
    assert "fn_areceber, access: (withheld)" in isp.cli("check", "--report").stdout


def test_the_report_holds_no_host_secret_name_or_row_value(isp):
    isp.source.load(row(key, obs="Maria") for key in range(777_001, 777_010))
    isp.ixc.ignored_filters = {"id"}
    isp.settings["postgres_dsn"] = f"postgres://someone:canary@127.0.0.1:{free_port()}/x"
    isp.configure()
    result = isp.cli("check", "--report")
    assert result.returncode == 1
    assert "fn_areceber, access: 9 rows" in result.stdout
    for private in ("127.0.0.1", "canary", "someone", isp.ixc.token, "minha", "Maria", "777"):
        assert private not in result.stdout + result.stderr
