"""Deletes: which go through, which are refused, and for how long."""

import pytest

from ixc_assets.config.values import quota
from ixc_assets.sync.planning.delete_limits import DeletedRows, DeleteLimits
from ixc_assets_tests.harness import is_lookup, row, rows

both_ways = pytest.mark.parametrize("full", [False, True], ids=["delta", "full"])


def loaded(isp, count):
    isp.source.load(rows(count))
    isp.sync()
    isp.forget_requests()


@pytest.mark.parametrize(
    ("count", "max_deletes", "limit"),
    [(1000, None, 50), (12, None, 10), (100, None, 10), (1000, "30%", 300), (1000, 2, 2)],
)
def test_the_most_rows_that_may_go(count, max_deletes, limit):
    limits = DeleteLimits(count, max_deletes and quota(max_deletes))
    assert [bool(limits.objection(DeletedRows(n))) for n in (limit, limit + 1)] == [False, True]


@both_ways
@pytest.mark.parametrize(
    ("count", "gone", "max_deletes", "refused"),
    [(400, 20, None, False), (400, 21, None, True), (100, 30, "30%", False), (3, 3, "100%", True)],
)
def test_one_guard_for_delta_and_full_alike(isp, count, gone, max_deletes, refused, full):
    isp.configure(max_deletes=max_deletes)
    loaded(isp, count)
    isp.source.delete(*range(1, gone + 1))
    outcome = isp.sync(full=full)
    assert (bool(outcome.mismatch), outcome.changes.deleted) == (refused, 0 if refused else gone)


@both_ways
def test_a_one_row_table_can_have_its_row_replaced(isp, full):
    loaded(isp, 1)
    isp.source.delete(1)
    isp.source.put(row(2))
    assert not isp.sync(full=full).mismatch
    assert isp.keys() == [2]


@both_ways
def test_a_refusal_loads_the_changes_removes_nothing_and_skips_no_hidden_edit(isp, full):
    loaded(isp, 5000)
    isp.edit(10, status="edited while hidden")
    hidden = [isp.source.get(key) for key in range(1, 751)]
    isp.source.delete(*range(1, 751))
    isp.pass_time(days=1)
    isp.edit(900, status="R")
    outcome = isp.sync(full=full)
    assert "sync --client minha-empresa --stream titulos --allow-mass-delete" in outcome.mismatch
    assert (outcome.table_rows, outcome.changes.updated) == (5000, 1)
    assert outcome.requests <= 12
    isp.source.put(*hidden)
    assert not isp.sync().mismatch
    assert isp.column("status")[9] == "edited while hidden"


def test_a_delete_stays_blocked_through_full_runs_and_the_tables_growth_until_confirmed(isp):
    loaded(isp, 1000)
    isp.source.delete(*range(1, 151))
    assert isp.sync().mismatch
    assert isp.sync(full=True).mismatch
    isp.source.load(map(row, range(1001, 5001)))
    assert [bool(isp.sync(full=full).mismatch) for full in (False, False, True)] == [True] * 3
    assert (len(isp.keys()), isp.health()["matches_source"]) == (5000, False)
    assert isp.sync(allow_mass_delete=True).changes.deleted == 150
    isp.source.delete(*range(200, 400))
    assert isp.sync().changes.deleted == 200


def test_a_delete_stays_blocked_even_with_reconcile_off(isp):
    isp.configure(reconcile=False)
    loaded(isp, 1000)
    isp.source.delete(*range(1, 151))
    assert [bool(isp.sync(full=full).mismatch) for full in (False, True, False)] == [
        False,
        True,
        True,
    ]


@pytest.mark.parametrize(
    "hidden", [range(1, 20_001), range(5000, 20_001)], ids=["all", "the latest"]
)
def test_a_refusal_does_not_make_ixc_list_the_table(isp, hidden):
    loaded(isp, 20_000)
    isp.source.delete(*hidden)
    assert isp.sync().mismatch
    assert isp.ixc.rows_served < 100
    assert len(isp.ixc.requests) < 60


@pytest.mark.both_sources
def test_raising_max_deletes_is_a_confirmation(isp):
    loaded(isp, 1000)
    isp.source.delete(*range(1, 151))
    assert isp.sync().mismatch
    isp.configure(max_deletes=150)
    assert isp.sync().changes.deleted == 150


@both_ways
@pytest.mark.parametrize(
    ("branch", "size", "gone", "refused"),
    [
        ("7", 11, 11, True),
        ("7", 10, 10, False),
        ("7", 12, 11, False),
        ("0", 11, 11, False),
        ("", 11, 11, False),
    ],
)
def test_all_the_rows_of_one_branch_are_not_removed_unasked(isp, branch, size, gone, refused, full):
    isp.source.load(row(key, filial_id=branch if key <= size else "1") for key in range(1, 1001))
    isp.sync()
    isp.source.delete(500, *range(1, gone + 1))
    outcome = isp.sync(full=full)
    assert outcome.changes.deleted == (0 if refused else gone + 1)
    assert ("one `filial_id`" in (outcome.mismatch or "")) == refused


@pytest.mark.both_sources
def test_a_lost_branch_stays_refused_when_it_gets_a_new_row(isp):
    isp.source.load(row(key, filial_id="7" if key <= 30 else "1") for key in range(1, 1001))
    isp.sync()
    isp.source.delete(*range(1, 31))
    assert isp.sync().mismatch
    isp.source.put(row(1001, filial_id="7"))
    assert isp.sync().table_rows == 1001


@pytest.mark.both_sources
def test_the_guard_also_sees_deletes_that_the_first_count_hides(isp):
    loaded(isp, 300)
    isp.source.delete(*range(1, 21))
    isp.sql("DELETE FROM ixc.titulos WHERE id BETWEEN 100 AND 114")
    outcome = isp.sync()
    assert "20 of" in outcome.mismatch
    assert outcome.table_rows == 300


def test_a_repair_during_a_refusal_is_made_once_and_again_when_the_rows_return(isp):
    isp.source.load(rows(1000, valor="1"))
    isp.sync()
    hidden = [isp.source.get(key) for key in range(1, 151)]
    isp.source.delete(*range(1, 151))
    isp.sql("ALTER TABLE ixc.titulos DROP valor")
    assert [(o.full, bool(o.mismatch)) for o in (isp.sync(), isp.sync())] == [
        (True, True),
        (False, True),
    ]
    isp.source.put(*hidden)
    assert not isp.sync().mismatch
    assert (isp.column("valor"), isp.sync().full) == ([1] * 1000, False)


def test_with_reconcile_off_a_recheck_does_not_remove_a_hidden_branchs_open_rows(isp):
    isp.configure(reconcile=False, recheck=["status = A"])
    isp.source.load(row(key, status="R" if key % 20 else "A") for key in range(1, 1001))
    isp.sync()
    isp.source.delete(*range(1, 301))
    isp.pass_time(days=1)
    assert isp.sync().mismatch
    assert len(isp.keys()) == 1000


def test_a_full_load_blocks_many_deletes_without_asking_for_each_and_counts_them_as_held(isp):
    loaded(isp, 1000)
    isp.source.delete(*range(1, 801))
    counts = isp.sync(full=True).comparison
    assert (counts.source_rows, counts.held_rows) == (200, 1000)
    assert not any(map(is_lookup, isp.ixc.requests))


def test_a_full_load_does_not_search_for_the_rows_that_the_window_slid_past(isp):
    isp.configure(where=["data_vencimento >= 10 days ago"])
    isp.source.load(
        row(key, data_vencimento="2026-03-01" if key <= 50 else "2026-03-10")
        for key in range(1, 101)
    )
    isp.sync()
    isp.pass_time(days=3)
    isp.source.delete(*range(1, 51))
    assert isp.sync(full=True).changes.deleted == 50
