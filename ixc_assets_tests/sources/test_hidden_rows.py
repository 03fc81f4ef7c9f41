"""A filter that IXC misreads, so that it matches too little."""

from dataclasses import replace

import pytest

from ixc_assets.diagnostics.check.client_check import check_client
from ixc_assets.diagnostics.diff import diff_row
from ixc_assets.errors import SourceError
from ixc_assets.simulator import Term, faults
from ixc_assets_tests.harness import STAMP, is_lookup, row, rows

MISSES = "misses rows that it should find"


def hide(isp, column, *keys):
    """Any filter on the column leaves these rows out."""

    def intercept(request):
        if not any(term.column == column for term in request.terms):
            return None
        without = Term("id", "NI", ",".join(map(str, keys)))
        return isp.ixc.answer(replace(request, terms=(*request.terms, without)))

    isp.ixc.intercept = intercept


@pytest.mark.parametrize("hidden", [[7], range(1, 21)], ids=["one", "all"])
@pytest.mark.empty_database
def test_a_first_load_and_check_refuse_a_where_that_hides_rows(isp, hidden):
    isp.configure(where=["status = A"])
    isp.source.load(rows(20))
    hide(isp, "status", *hidden)
    assert any(f.status == "failed" and MISSES in f.detail for f in check_client(isp.client()))
    with pytest.raises(SourceError, match=f"`status` {MISSES}"):
        isp.sync()
    assert not isp.types()


def test_hidden_rows_outside_the_sample_are_not_taken_for_empty_values(isp):
    isp.configure(where=["filial_id != 1"])
    isp.source.load(rows(2000, filial_id="2"))
    hide(isp, "filial_id", 700)
    with pytest.raises(SourceError, match=MISSES):
        isp.sync()


@pytest.mark.parametrize("keep_deleted", [False, True])
@pytest.mark.parametrize("full", [False, True], ids=["delta", "full"])
def test_a_row_that_where_starts_to_hide_is_not_removed(isp, full, keep_deleted):
    isp.configure(where=["status = A"], keep_deleted=keep_deleted)
    isp.source.load(rows(300))
    isp.sync()
    before = isp.table()
    hide(isp, "status", 150)
    with pytest.raises(SourceError, match=MISSES):
        isp.sync(full=full, allow_mass_delete=True)
    assert isp.table() == before
    with pytest.raises(SourceError, match=MISSES):
        diff_row(isp.client(), isp.client().streams[0], 150)


def test_a_new_row_that_where_hides_is_noticed_by_the_next_day(isp):
    isp.configure(where=["status = A"])
    isp.source.load(rows(20))
    isp.sync()
    isp.source.put(row(21))
    hide(isp, "status", 21)
    isp.pass_time(days=1)
    with pytest.raises(SourceError, match=MISSES):
        isp.sync()


def test_a_row_that_comes_back_between_two_requests_is_not_hidden_and_stays(isp):
    isp.configure(where=["status = A"])
    isp.source.load(rows(20))
    isp.sync()
    isp.source.update(7, status="R")
    isp.on_request(
        lambda request: is_lookup(request) and len(request.terms) == 1,
        lambda request: isp.source.update(7, status="A"),
    )
    assert (isp.sync().changes.deleted, len(isp.keys())) == (0, 20)


def test_a_recheck_of_the_users_that_hides_rows_fails(isp):
    isp.configure(recheck=["status = A"])
    isp.source.load(rows(20))
    isp.sync()
    hide(isp, "status", 7)
    isp.pass_time(days=1)
    with pytest.raises(SourceError, match=MISSES):
        isp.sync()


def test_a_default_recheck_that_hides_rows_falls_back_to_reading_every_row(isp):
    isp.configure(recheck=None)
    isp.source.load(row(key, status="RA"[key % 2]) for key in range(1, 21))
    isp.sync()
    isp.source.update(8, status="A")
    hide(isp, "status", 7, 8)
    isp.pass_time(days=1)
    isp.sync()
    assert (isp.column("status")[7], "reads every row" in isp.told()) == ("A", True)


def test_a_row_reopened_during_the_recheck_is_not_hidden(isp):
    isp.configure(recheck=["status = A"])
    isp.source.load(rows(20))
    isp.sync()
    isp.source.update(7, status="R")
    isp.on_request(is_lookup, lambda request: isp.source.update(7, status="A", obs="back"))
    isp.pass_time(days=1)
    assert (isp.sync().mismatch, isp.column("obs")[6]) == (None, "back")


def test_the_rows_of_a_where_option_are_proved_too(isp):
    isp.source.load(rows(20, status="R"))
    isp.sync()
    isp.source.update(7, status="A")
    hide(isp, "status", 7)
    with pytest.raises(SourceError, match=MISSES):
        isp.sync(where=("status = A",))


def test_a_cursor_that_hides_the_newest_edit_is_not_followed(isp):
    isp.source.load(rows(20))
    isp.sync()
    isp.source.update(19, **{STAMP: "2026-03-01 00:00:00"})
    isp.edit(20, status="R")
    hide(isp, STAMP, 20)
    with pytest.raises(SourceError, match=f"`{STAMP}` {MISSES}"):
        isp.sync()
    isp.configure(strategy=None)
    assert (isp.sync().full, isp.column("status")[19]) == (True, "R")


@pytest.mark.parametrize("where", ["documento != x", "documento = abc", "documento in abc, d"])
def test_a_where_that_hides_every_match_fails_when_no_sampled_row_meets_it(isp, where):
    isp.configure(where=[where])
    isp.source.load(row(k, documento="abc" if 150 < k < 250 else "") for k in range(1, 801))
    hide(isp, "documento", *range(151, 250))
    with pytest.raises(SourceError, match=MISSES):
        isp.sync()


def test_a_where_that_no_row_meets_loads_nothing(isp):
    isp.configure(where=["documento = abc"])
    isp.source.load(rows(400, documento="other"))
    assert isp.sync().extracted == 0


def test_hidden_rows_are_distinguished_from_empty_values_when_there_are_both(isp):
    isp.configure(where=["filial_id != 1"])
    isp.source.load(row(k, filial_id="2" if k > 5 else None) for k in range(1, 1001))
    hide(isp, "filial_id", 700)
    with pytest.raises(SourceError, match=MISSES):
        isp.sync()


def test_a_where_works_and_is_proved_on_a_table_too_large_to_count(isp):
    isp.api["max_retries"] = 0
    isp.configure(where=["data_vencimento >= 2026-03-01"])
    isp.source.load(row(k, data_vencimento=f"2026-0{2 + (k > 280)}-15") for k in range(1, 301))
    refused = []

    def refuse_whole_table(request):
        if any(term.value not in ("", "-1", "0") for term in request.terms):
            return hiding and hiding(request)
        refused.append(request)
        return faults.too_heavy()

    isp.sync()
    hiding, isp.ixc.intercept = None, refuse_whole_table
    assert isp.sync(full=True).table_rows == 20
    refused.clear()
    assert (isp.sync().mode, refused) == ("delta", [])
    isp.source.put(row(301, data_vencimento="2026-03-15"))
    hide(isp, "data_vencimento", 301)
    hiding, isp.ixc.intercept = isp.ixc.intercept, refuse_whole_table
    with pytest.raises(SourceError, match=MISSES):
        isp.sync(full=True)
