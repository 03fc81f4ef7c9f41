import re
from datetime import timedelta

import pytest
import yaml

from ixc_assets.diagnostics.check import estimate
from ixc_assets.diagnostics.check.client_check import check_client
from ixc_assets.diagnostics.check.sample_check import likely_type
from ixc_assets.simulator import Provider, faults
from ixc_assets_tests.harness import NEEDS_EMAIL, NOON, STAMP, row, rows


def check(isp):
    return {finding.topic: finding for finding in check_client(isp.client())}


def failed(isp):
    return {topic: found.detail for topic, found in check(isp).items() if found.status == "failed"}


def use(isp, **endpoint):
    isp.endpoint = endpoint
    isp.configure()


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
    assert {finding.topic for finding in check_client(isp.client()) if finding.status != "ok"} == {
        "TLS"
    }
    damage(isp)
    first = next(finding for finding in check_client(isp.client()) if finding.status == "failed")
    assert first.topic == topic
    assert fix in first.detail


def test_every_default_passes_on_a_healthy_ixc_and_nothing_is_written(isp):
    Provider(isp.ixc, customers=10)
    isp.more_endpoints = ["contratos", "ordens_servico", "atendimentos", "contratos_descontos"]
    use(isp, name="titulos")
    findings = list(check_client(isp.client()))
    assert [finding for finding in findings if finding.status == "failed"] == []
    assert [finding.status for finding in findings if finding.topic == "recheck"] == ["ok"] * 4
    assert "in 5 streams" in findings[-1].detail
    assert isp.everything_stored() == "[]"


@pytest.mark.parametrize("setting", ["where", "recheck"])
def test_a_condition_that_ixc_ignores_or_lacks_fails(isp, setting):
    isp.source.load(row(key, status="R" if key == 5 else "A") for key in range(1, 11))
    isp.configure(**{setting: ["status = A"]})
    assert check(isp)[setting].status == "ok"
    isp.ixc.ignored_filters = {"status"}
    assert "ignored the condition on `status`" in str(failed(isp))
    isp.configure(**{setting: ["stauts = A"]})
    assert "Did you mean `status`" in str(failed(isp))


def test_a_condition_that_finds_nothing_fails(isp):
    isp.source.load(rows(10))
    isp.configure(recheck=["status = A"])
    isp.ixc.intercept = lambda r: faults.empty() if "status" in str(r.terms) else None
    assert "misses rows" in failed(isp)["recheck"]


@pytest.mark.parametrize(
    "damage", [lambda isp: isp.source.drop_column(STAMP), ignore(STAMP)], ids=["lacks", "ignores"]
)
def test_only_a_chosen_delta_fails_without_an_update_timestamp(isp, damage):
    isp.source.load(rows(10))
    damage(isp)
    assert failed(isp)
    use(isp, name="titulos")
    assert not failed(isp)
    assert "A nightly run reads all 10 rows." in check(isp)["estimate"].detail


def test_a_default_recheck_on_an_excluded_column_is_only_noted(isp):
    isp.source.load(rows(10))
    use(isp, name="titulos", exclude=["status"])
    assert not failed(isp)
    assert "left out" in check(isp)["settings"].detail


def test_check_reports_what_a_sync_would_refuse_because_of_the_stored_table(isp):
    isp.source.load(rows(10, obs="Maria"))
    isp.configure(hash=["obs"])
    isp.sync()
    before = isp.everything_stored()
    isp.source.rename_column("obs", "nota")
    found = check(isp)["settings"]
    assert (found.status, found.shareable) == ("failed", False)
    assert "--accept-new-columns" in found.detail
    assert isp.everything_stored() == before


def test_the_estimate_counts_the_rows_of_a_nightly_run(isp):
    isp.source.load(row(key, status="A" if key % 10 == 0 else "R") for key in range(1, 301))
    for key in range(1, 8):
        isp.edit(key)
    use(isp, name="titulos")
    assert re.match(
        r"IXC has 300 rows. A first load takes less than a minute at the measured speed of [\d,]+ "
        r"rows per second. A nightly run reads the changed rows \(7 in the last 24 h\) and 30 rows",
        check(isp)["estimate"].detail,
    )


def test_the_estimate_counts_open_sessions_which_ixc_cannot_filter(isp):
    stops = ["", "", "", str(NOON), "2026-01-01 10:00:00"]
    sessions = [{"radacctid": str(key), "acctstoptime": stop} for key, stop in enumerate(stops, 1)]
    isp.ixc.add_table("radacct", sessions)
    use(isp, name="conexoes")
    assert not failed(isp)
    assert check(isp)["estimate"].detail.endswith("(1 in the last 24 h) and 3 rows to recheck.")


@pytest.mark.parametrize(
    ("column", "start"), [("data_vencimento", "data_venc"), ("outra", "id >=")]
)
def test_a_load_that_takes_more_than_a_night_gets_a_where_that_works(
    isp, monkeypatch, column, start
):
    monkeypatch.setattr(estimate, "NIGHT", timedelta(seconds=0.5))
    isp.source.load(row(k, **{column: str(NOON.date() - timedelta(3000 - k))}) for k in range(3000))
    isp.configure(page_size=50)
    isp.ixc.latency = (0, 0.0005)
    found = check(isp)["estimate"]
    [where] = yaml.safe_load(found.lines[0])["where"]
    promised = int(re.search(r"limits it to ([\d,]+) rows", found.detail)[1].replace(",", ""))
    assert where.startswith(start)
    isp.ixc.latency = (0, 0)
    isp.configure(where=[where])
    assert 0 < isp.sync().table_rows == promised <= 1000


def test_no_where_is_suggested_or_accepted_without_the_open_rows_that_it_leaves_out(
    isp, monkeypatch
):
    monkeypatch.setattr(estimate, "NIGHT", timedelta(seconds=0.5))
    isp.source.load(
        row(k, status="RA"[k <= 7], data_vencimento=str(NOON.date() - timedelta(3000 - k)))
        for k in range(1, 3001)
    )
    isp.configure(page_size=50)
    isp.ixc.latency = (0, 0.0005)
    found = check(isp)["estimate"]
    assert "leaves out rows that are still open: 7." in found.detail
    isp.ixc.latency = (0, 0)
    isp.configure(**yaml.safe_load(found.lines[0]))
    assert "leaves out rows that are still open: 7." in check(isp)["left out"].detail


def test_the_load_time_is_computed_from_the_speed():
    assert estimate.format_duration(estimate.Estimate(9_000_000, 200, 0, "").full_load) == "12.5 h"
    assert estimate.format_duration(estimate.Estimate(48_000, 200, 0, "").full_load) == "4 min"


def test_the_schema_is_run_on_the_sample_and_no_value_is_shown(isp):
    isp.use_schema(f"""{NEEDS_EMAIL}
    @field_validator("email")
    def known(cls, value):
        assert "@" in value, f"{{value}} has no domain"
        return value""")
    isp.source.load([row(1, email=""), row(2, email="mariazinha"), row(3, email="a@example.com")])
    found = check(isp)["schema"]
    assert (found.status, found.detail[:17]) == ("note", "It rejects 2 of 3")
    assert found.lines == ("1: email is empty", "1: email: … has no domain")
    isp.source.delete(3)
    assert "rejects all 2" in failed(isp)["schema"]


def test_the_types_suggested_outside_the_catalog_can_be_pasted(isp):
    values = {
        "id_pop": "3",
        "cep": "13010000",
        "custo": "9.90",
        "dia": "2026-01-02",
        "senha": "1.5",
    }
    isp.ixc.add_table("radpop", rows(3, **values))
    use(isp, name="pops", api_endpoint="radpop")
    found = check(isp)
    assert found["columns"].detail.endswith(
        "cep, custo, dia, senha. These will not be stored: senha."
    )
    pasted = yaml.safe_load("\n".join(found["types"].lines))
    assert pasted == {"types": {"id_pop": "bigint", "custo": "numeric", "dia": "date"}}
    isp.configure(**pasted)
    assert not isp.sync().rescued
    assert "types" not in check(isp)


@pytest.mark.parametrize(
    ("name", "values", "kind"),
    [
        ("id_x", ["1", "007"], None),
        ("quando", ["0000-00-00 00:00:00", ""], "timestamp"),
        ("dia", ["0000-00-00 00:00:00", "2026-01-02"], "date"),
        ("valor", ["1.50", "grátis"], None),
        ("vazio", [""], None),
    ],
)
def test_a_type_is_suggested_only_where_every_value_fits(name, values, kind):
    assert likely_type(name, values) == kind


def test_a_paused_stream_is_not_tested(isp):
    isp.configure(enabled=False)
    assert (list(check(isp)), isp.ixc.requests) == (["paused"], [])


def test_check_stops_once_ixc_refuses_us(isp):
    isp.source.load(rows(10))
    isp.more_endpoints = ["clientes"]
    isp.configure()
    isp.on_request(lambda request: True, lambda request: faults.ip_blocked(), nth=5, times=99)
    assert (list(failed(isp)), len(isp.ixc.requests)) == (["connection"], 5)


def test_check_holds_one_of_the_clients_connections_during_each_request(isp):
    isp.source.load(rows(10))
    locks = set()
    held = """SELECT count(*) FROM pg_locks JOIN pg_database d ON d.oid = database
              WHERE locktype = 'advisory' AND datname = current_database()"""
    isp.ixc.intercept = lambda request: locks.add(isp.value(held))
    check(isp)
    assert locks == {1}
