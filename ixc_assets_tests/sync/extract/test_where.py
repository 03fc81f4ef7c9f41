"""`where` and `keep_deleted`."""

from datetime import datetime, timedelta

import pytest

from ixc_assets.errors import ConfigError, SourceError
from ixc_assets_tests.harness import NOON, row, rows

both_ways = pytest.mark.parametrize("full", [False, True], ids=["delta", "full"])


@pytest.fixture
def an_invoice_a_day(isp):
    """Key 100 is due today, in branch 1; the keys before it, a day earlier each."""
    isp.source.load(
        row(key, data_vencimento=str(NOON.date() + timedelta(key - 100)), filial_id=str(key % 3))
        for key in range(1, 201)
    )


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        (["data_vencimento >= 3 days ago", "data_vencimento < 2026-03-12"], [97, 98, 99, 100, 101]),
        (["filial_id in 0, 2", "id <= 6"], [2, 3, 5, 6]),
        (["Filial_ID != 1", "id > 196", "status = a"], [197, 198, 200]),
        (["data_vencimento = 0 days ago"], [100]),
        (["ultima_atualizacao < 2026-01-01 00:00:03"], [1, 2]),
        (["id > 900"], []),
    ],
)
def test_ixc_does_the_filtering_and_every_count_respects_it(isp, an_invoice_a_day, where, expected):
    isp.configure(where=where)
    for _ in ("first load", "delta"):
        isp.forget_requests()
        outcome = isp.sync()
        assert (isp.keys(), outcome.comparison.source_rows, outcome.mismatch) == (
            expected,
            len(expected),
            None,
        )
        assert isp.value("SELECT max(rows_extracted) FROM etl.stream_runs") == len(expected)
    assert isp.ixc.rows_served < 30 or not expected  # With no row, each run is a full one.


def test_a_filter_that_ixc_ignores_stores_nothing(isp, an_invoice_a_day):
    isp.configure(where=["filial_id = 2"])
    isp.ixc.ignored_filters = {"filial_id"}
    with pytest.raises(SourceError, match="ignored the condition on `filial_id`"):
        isp.sync()
    assert not isp.types()


@both_ways
@pytest.mark.parametrize("days", [1, 25, 60])
def test_a_window_slides_at_both_ends_without_alarming_the_guard(isp, an_invoice_a_day, full, days):
    isp.configure(where=["data_vencimento >= 30 days ago", "data_vencimento <= 0 days ago"])
    isp.sync()
    isp.pass_time(days=days)
    outcome = isp.sync(full=full)
    assert (outcome.mismatch, outcome.full) == (None, full)
    assert isp.keys() == list(range(70 + days, 101 + days))


@both_ways
@pytest.mark.both_sources
def test_rows_enter_and_leave_by_edits_but_deletes_still_count(isp, full):
    isp.configure(where=["status = A"])
    isp.source.load(row(key, status="AR"[key > 100]) for key in range(1, 201))
    isp.sync()
    for key in range(1, 41):
        isp.edit(key, status="R")
    isp.edit(150, status="A")
    assert not isp.sync(full=full).mismatch
    assert isp.keys() == [*range(41, 101), 150]
    isp.source.delete(*range(41, 61))
    assert "20 of" in isp.sync(full=full).mismatch


def test_narrowing_by_hand_is_a_mass_delete_and_widening_brings_the_rows(isp, an_invoice_a_day):
    isp.sync()
    isp.configure(where=["filial_id = 1"])
    for full in (False, False, True):
        assert "--allow-mass-delete" in isp.sync(full=full).mismatch
        assert len(isp.keys()) == 200
    assert isp.sync(allow_mass_delete=True).table_rows == 67
    isp.configure(where=["filial_id in 1, 2"])
    assert isp.sync().table_rows == 134


@both_ways
def test_keep_deleted_keeps_purged_rows_with_no_alarm_and_at_no_later_cost(isp, full):
    isp.configure(keep_deleted=True, history=True, recheck=["status = A"])
    isp.source.load(rows(200))
    isp.sync()
    quiet = isp.sync().requests
    isp.source.delete(*range(1, 151))
    outcome = isp.sync(full=full)
    assert (outcome.mismatch, outcome.changes.deleted, outcome.table_rows) == (None, 150, 50)
    assert [bool(moment) for moment in isp.column("_deleted_at")] == [True] * 150 + [False] * 50
    assert isp.value("SELECT count(*) FROM ixc.titulos_history WHERE _valid_to IS NULL") == 50
    assert isp.sync().requests == quiet
    isp.pass_time(days=1)
    assert isp.sync().requests == quiet + 1
    assert (isp.sync(full=True).changes.deleted, len(isp.keys())) == (0, 200)
    assert isp.value("SELECT count(*) FROM etl.deleted_rows") == 150

    isp.source.put(row(7, status="back"))
    isp.sync()
    assert (isp.column("status")[6], isp.column("_deleted_at")[6]) == ("back", None)


@pytest.mark.both_sources
def test_keep_deleted_keeps_rows_that_leave_the_filter(isp, an_invoice_a_day):
    isp.configure(where=["data_vencimento >= 30 days ago"], keep_deleted=True)
    isp.sync()
    isp.pass_time(days=20)
    assert (isp.sync().table_rows, isp.keys()[0]) == (111, 70)


@pytest.mark.parametrize("change", [{"keep_deleted": False}, {"fields": ["obs"]}])
@pytest.mark.both_sources
def test_an_archive_is_not_erased_unasked(isp, change):
    isp.configure(keep_deleted=True)
    isp.source.load(rows(5, obs="x"))
    isp.sync()
    isp.source.delete(1)
    isp.sync()
    isp.configure(**change)
    with pytest.raises(ConfigError, match="--accept-erasure"):
        isp.sync()
    assert isp.column("status") == ["A"] * 5
    isp.sync(accept_erasure=True)
    assert isp.value("SELECT count(status) FROM ixc.titulos WHERE id = 1") == 0


def test_a_mass_delete_override_does_not_erase_an_archive(isp):
    isp.configure(keep_deleted=True)
    isp.source.load(rows(5))
    isp.sync()
    isp.source.delete(1)
    isp.sync()
    isp.configure(keep_deleted=None)
    with pytest.raises(ConfigError, match="--accept-erasure"):
        isp.sync(allow_mass_delete=True)


@both_ways
def test_a_clock_far_ahead_does_not_slide_a_window_off_the_table(isp, an_invoice_a_day, full):
    isp.configure(where=["data_vencimento >= 30 days ago"])
    isp.sync()
    isp.ixc.clock = datetime.now() + timedelta(days=365)
    assert "would empty it" in isp.sync(full=full).mismatch
    isp.ixc.clock = NOON
    assert not isp.sync().mismatch
    assert isp.keys() == list(range(70, 201))


def test_hidden_rows_are_not_taken_for_leavers_and_are_searched_for_once_a_day(isp):
    isp.configure(where=["obs = 'cartão '"])
    isp.source.load(rows(3000, obs="cartão "))
    isp.sync()
    isp.source.delete(*range(1, 3000, 3))
    assert isp.sync(full=True).mismatch
    isp.forget_requests()
    assert isp.sync().mismatch
    assert isp.ixc.rows_served < 100
