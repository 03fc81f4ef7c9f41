"""Servers that are stricter than the usual one, or that write things in another way."""

from datetime import date, datetime, timedelta

import pytest

from ixc_assets.diagnostics.check.client_check import check_client
from ixc_assets.errors import ConfigError, SourceError
from ixc_assets.simulator import Variant, faults
from ixc_assets_tests.harness import NOON, STAMP, row, rows

BOTH = {"date", "timestamp"}
VARIANTS = {
    "strict": Variant(),
    "rows as an object": Variant(rows_as_object=True),
    "day first in replies": Variant(day_first_replies=BOTH),
    "dates day first, or ignored": Variant(day_first_filters={"date"}),
    "dates day first, or nothing": Variant(
        day_first_filters={"date"}, wrong_date_format="matches nothing"
    ),
    "all day first, or ignored": Variant(day_first_replies=BOTH, day_first_filters=BOTH),
    "all day first, or nothing": Variant(
        day_first_replies=BOTH, day_first_filters=BOTH, wrong_date_format="matches nothing"
    ),
}
ELEVEN = "documento in " + ", ".join(f"d{number}" for number in range(11))


def failed_checks(isp):
    return [finding.detail for finding in check_client(isp.client()) if finding.status == "failed"]


def text_lists(isp):
    return [t for r in isp.ixc.requests for t in r.terms if t.op == "IN" and t.column != "id"]


@pytest.mark.parametrize("where", [[], ["data_vencimento >= 20 days ago"]], ids=["all", "where"])
@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.empty_database
def test_check_and_a_nightly_run_pass_at_the_defaults(isp, variant, where):
    isp.ixc.variant = VARIANTS[variant]
    isp.configure(strategy=None, recheck=None, where=where)
    isp.source.load(
        row(key, status="RA"[key % 2], data_vencimento=str(NOON.date() + timedelta(key - 30)))
        for key in range(1, 41)
    )
    assert not failed_checks(isp)
    isp.sync()
    isp.pass_time(days=1)
    isp.source.update(20, status="A")
    isp.source.update(21, status="R")
    isp.edit(22, status="C")
    outcome = isp.sync()
    assert (outcome.mode, outcome.mismatch, outcome.changes.updated) == ("delta", None, 3)
    assert isp.keys() == list(range(11 if where else 1, 41))
    assert isp.column("data_vencimento")[-1] == date(2026, 3, 20)
    assert isp.value(f"SELECT {STAMP} FROM ixc.titulos WHERE id = 22") == isp.ixc.clock


def test_the_default_recheck_is_one_request_and_no_list(isp):
    isp.configure(recheck=None)
    isp.source.load(row(key, status="RAPC"[key % 4]) for key in range(1, 41))
    isp.sync()
    quiet = isp.sync().requests
    isp.pass_time(days=1)
    assert (isp.sync().requests, text_lists(isp)) == (quiet + 1, [])


@pytest.mark.parametrize("setting", ["where", "recheck", "--where"])
@pytest.mark.empty_database
def test_a_list_of_texts_is_one_request_for_each_distinct_value(isp, setting):
    listed = ["status in A, a, P"]
    isp.configure(page_size=20, **({} if setting == "--where" else {setting: listed}))
    isp.source.load(row(k, status="A" if k % 3 else "PR"[k % 2]) for k in range(1, 151))
    assert not failed_checks(isp)
    isp.sync()
    isp.pass_time(days=1)
    isp.source.update(3, status="P")
    isp.source.update(9, status="a")
    isp.forget_requests()
    outcome = isp.sync(where=tuple(listed) if setting == "--where" else ())
    expected = [r for r in isp.source.rows() if setting != "where" or r["status"] != "R"]
    assert (outcome.mismatch, isp.column("status")) == (None, [r["status"] for r in expected])
    sent = {(t.op, t.value) for r in isp.ixc.requests for t in r.terms if t.column == "status"}
    assert sent == {("=", "A"), ("=", "P")}


def test_a_rare_value_in_a_list_does_not_make_ixc_send_rows_again(isp):
    isp.configure(where=["status in A, P"], page_size=50, strategy="full")
    isp.source.load(row(key, status="P" if key % 10 else "A") for key in range(1, 2001))
    outcome = isp.sync()
    assert (outcome.table_rows, outcome.extracted) == (2000, 2000)
    assert isp.ixc.rows_served < 2600


def test_a_row_that_moves_between_two_values_of_a_list_is_loaded_once(isp):
    isp.configure(where=["status in A, P"])
    isp.source.load(row(key, status="AP"[key % 2]) for key in range(1, 11))
    isp.on_request(
        lambda r: r.rp > 1 and r.sort == "id" and r.terms and r.terms[-1].value == "P",
        lambda r: isp.source.update(2, status="P"),
    )
    outcome = isp.sync()
    assert (outcome.mismatch, outcome.extracted, isp.column("status")[1]) == (None, 10, "P")


def test_a_list_of_numbers_is_sent_as_it_is(isp):
    isp.configure(where=["filial_id in 1, 2"])
    isp.source.load(row(key, filial_id=str(key)) for key in range(1, 5))
    assert isp.sync().table_rows == 2
    assert {term.value for term in text_lists(isp)} == {"1,2"}


@pytest.mark.parametrize(
    "where", [[ELEVEN], ["documento in d1, d2, d3, d4", "status in A, P, X"]], ids=["11", "4 by 3"]
)
def test_past_ten_combinations_a_list_is_sent_only_if_ixc_takes_it(isp, where):
    isp.configure(where=where)
    isp.source.load(row(key, documento=f"d{key}") for key in range(1, 21))
    with pytest.raises(ConfigError, match="does not accept a list of values for `documento`"):
        isp.sync()
    isp.ixc.intercept = lambda r: faults.empty() if "d1,d" in str(r.terms) else None
    with pytest.raises(ConfigError, match="does not accept a list"):
        isp.sync()
    isp.ixc.intercept, isp.ixc.variant.takes_text_lists = None, True
    assert isp.sync().table_rows == (10 if where == [ELEVEN] else 4)


def test_dates_that_turn_day_first_stay_dates_and_text_stays_text(isp):
    values = {"data_vencimento": "2026-03-25", "baixa_data": "2026-03-01 08:30:00"}
    isp.source.load(rows(3, **values, data_cancelamento="0000-00-00", obs="25/03/2026"))
    isp.use_schema("class Schema(BaseModel):\n    data_vencimento: date")
    isp.sync()
    before = isp.table()
    isp.ixc.variant.day_first_replies = BOTH
    outcome = isp.sync(full=True)
    assert (isp.table(), outcome.changes.updated, isp.letters()) == (before, 0, [])
    assert (before[0]["data_vencimento"], before[0]["obs"]) == (date(2026, 3, 25), "25/03/2026")


def test_a_column_typed_as_a_date_is_read_day_first_but_never_month_first(isp):
    isp.configure(types={"visita": "timestamp"})
    isp.source.load([row(1, visita="25/03/2026 08:30"), row(2, visita="03/25/2026")])
    isp.sync()
    assert isp.column("visita") == [datetime(2026, 3, 25, 8, 30), None]
    assert isp.column("_rescued") == [None, {"visita": "03/25/2026"}]


@pytest.mark.parametrize("wrong_format", ["ignored", "matches nothing"])
def test_a_cursor_on_a_date_column_finds_its_date_format(isp, wrong_format):
    isp.ixc.variant = Variant(day_first_filters={"date"}, wrong_date_format=wrong_format)
    isp.configure(replication_key="data_emissao")
    isp.source.load(row(key, data_emissao=f"2026-02-{key:02}") for key in range(1, 21))
    isp.sync()
    isp.pass_time(days=1)
    isp.source.update(1, status="R", data_emissao="2026-03-11")
    outcome = isp.sync()
    assert (outcome.mode, outcome.changes.updated, outcome.extracted) == ("delta", 1, 2)


def test_a_date_that_ixc_accepts_in_no_format_is_never_an_empty_result(isp):
    isp.configure(where=["data_vencimento >= 2026-01-01"])
    isp.source.load(rows(3, data_vencimento="2026-03-25"))
    isp.ixc.intercept = lambda r: faults.empty() if "data_vencimento" in str(r.terms) else None
    with pytest.raises(SourceError, match="`data_vencimento` misses rows"):
        isp.sync()


def test_invalid_dates_that_sort_highest_do_not_hide_the_date_format(isp):
    isp.ixc.variant = VARIANTS["dates day first, or nothing"]
    days = ["2099-00-00"] * 10 + ["2025-01-15"] * 140 + ["2026-03-15"] * 50 + ["2025-01-15"] * 200
    isp.source.load(row(key, data_vencimento=day) for key, day in enumerate(days, 1))
    march = ("data_vencimento >= 2026-03-01", "data_vencimento <= 2026-03-31")
    isp.sync()
    assert isp.sync(where=march).extracted == 50
    isp.configure(where=list(march))
    assert isp.sync(allow_mass_delete=True).table_rows == 50


@pytest.mark.parametrize("distinct", [0, 1, 11])
def test_a_list_still_works_when_the_newest_rows_have_no_value(isp, distinct):
    isp.ixc.variant.takes_text_lists = True
    isp.configure(where=[ELEVEN])
    isp.source.load(row(k, documento=f"d{k}" if k <= distinct else "") for k in range(1, 121))
    assert isp.sync().extracted == min(distinct, 10)


def test_a_stored_day_first_date_outside_the_catalog_is_rechecked(isp):
    isp.source.types["prazo"] = "date"
    isp.ixc.variant = Variant(day_first_replies={"date"})
    isp.source.load(rows(3, prazo="2026-03-25"))
    isp.configure(recheck=["prazo >= 2026-03-20"])
    isp.sync()
    isp.pass_time(days=1)
    isp.source.update(2, prazo="2026-01-15", status="R")
    isp.sync()
    assert isp.column("status")[1] == "R"
