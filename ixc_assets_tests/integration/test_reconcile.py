import itertools
import math
import random

import pytest

from ixc_assets.errors import MassDeleteError, SourceError
from ixc_assets.simulator import Reply, faults
from ixc_assets_tests.harness import STAMP, is_lookup, is_page, row, rows


def loaded(isp, count):
    isp.source.load(rows(count))
    isp.sync()
    isp.forget_requests()


def hide(isp, request, *keys):
    """The honest reply, as if these rows did not exist."""
    kept = [isp.source.get(key) for key in keys]
    isp.source.delete(*keys)
    reply = isp.ixc.answer(request)
    isp.source.put(*kept)
    return reply


def test_a_delta_removes_deleted_rows_and_heals_those_removed_by_hand(isp):
    loaded(isp, 5000)
    isp.source.delete(1, 5000)
    isp.sql("DELETE FROM ixc.titulos WHERE id IN (2000, 2001, 2002)")
    outcome = isp.sync()
    assert (outcome.changes.deleted, outcome.comparison.missing_rows_loaded) == (2, 3)
    assert (outcome.comparison.source_rows, outcome.mismatch) == (4998, None)
    assert isp.keys() == isp.source.keys()


def test_three_deletes_in_a_million_rows_cost_few_requests_and_rows(isp):
    isp.configure(page_size=10_000)
    loaded(isp, 1_000_000)
    isp.configure(page_size=None)
    isp.source.delete(17, 400_003, 999_000)
    outcome = isp.sync()
    assert (outcome.changes.deleted, outcome.table_rows) == (3, 999_997)
    assert outcome.requests <= 80
    assert isp.ixc.rows_served <= 2000


@pytest.mark.parametrize("missing", [10, 60, 200, 5000])
def test_scattered_differences_cost_little_more_than_a_full_read(isp, missing):
    isp.configure(page_size=100)
    loaded(isp, 20_000)
    keys = random.Random(missing).sample(range(1, 20_000), missing)
    isp.sql("DELETE FROM ixc.titulos WHERE id = ANY(%s)", keys)
    outcome = isp.sync()
    assert outcome.table_rows == 20_000
    assert outcome.requests <= 1.35 * 200
    assert isp.ixc.rows_served <= 1.01 * 20_000


@pytest.mark.parametrize("false_replies", [1, 2, 4])
@pytest.mark.parametrize("nth", [1, 3])
def test_false_empty_pages_neither_truncate_a_first_load_nor_delete_rows(isp, nth, false_replies):
    isp.api["max_concurrency"] = 1
    isp.configure(page_size=10)
    isp.source.load(rows(50))
    for _ in ("first load", "later load"):
        isp.on_request(is_page, lambda request: faults.empty(), nth, false_replies)
        assert not isp.sync(full=True).mismatch
        assert isp.keys() == isp.source.keys()


def test_without_reconciliation_a_short_full_load_is_still_reported(isp):
    isp.api["max_concurrency"] = 1
    isp.configure(page_size=10, reconcile=False)
    isp.source.load(rows(50))
    isp.on_request(is_page, lambda request: faults.empty(), nth=2, times=2)
    assert "IXC counts 50 rows" in isp.sync().mismatch
    assert isp.cursor() is None


@pytest.mark.parametrize("full", [False, True])
def test_a_row_is_removed_only_when_a_second_reply_confirms_its_absence(isp, full):
    isp.api["max_concurrency"] = 1
    isp.configure()
    loaded(isp, 20)
    isp.ixc.intercept = lambda request: None if is_lookup(request) else hide(isp, request, 7)
    assert isp.sync(full=full).changes.deleted == 0
    assert 7 in isp.keys()


def test_a_source_that_seems_empty_at_first_still_brings_its_new_rows(isp):
    loaded(isp, 20)
    isp.source.put(row(21, **{STAMP: ""}))
    isp.on_request(bool, lambda request: faults.empty(), times=2)
    assert isp.sync().table_rows == 21


@pytest.mark.parametrize("seems_empty_at_first", [False, True])
def test_empty_replies_never_confirm_a_delete(isp, seems_empty_at_first):
    loaded(isp, 20)
    isp.source.delete(7)
    isp.on_request(
        lambda request: is_lookup(request) or (request.descending and seems_empty_at_first),
        lambda request: faults.empty(),
        times=math.inf,
    )
    with pytest.raises(SourceError, match="no delete can be confirmed"):
        isp.sync()
    assert 7 in isp.keys()


@pytest.mark.parametrize("full", [False, True])
def test_changes_in_ixc_during_every_request_do_not_fail_a_run(isp, full):
    isp.configure(page_size=200)
    loaded(isp, 20_000)
    doomed = iter(random.Random(0).sample(range(1, 20_000), 1000))
    fresh = itertools.count(20_001)

    def churn(request):
        isp.source.delete(next(doomed))
        isp.source.put(row(next(fresh), **{STAMP: ""}))

    isp.ixc.intercept = churn
    assert not isp.sync(full=full, allow_mass_delete=True).mismatch
    isp.ixc.intercept = None
    isp.sync(allow_mass_delete=True)
    assert isp.keys() == isp.source.keys()


@pytest.mark.parametrize("remaining", [0, 400, 799])
def test_a_full_load_refuses_to_remove_too_much_unless_allowed(isp, remaining):
    loaded(isp, 1000)
    table, cursor = isp.table(), isp.cursor()
    isp.source.delete(*range(remaining + 1, 1001))
    with pytest.raises(MassDeleteError, match=f"{1000 - remaining:,} of.*--allow-mass-delete"):
        isp.sync(full=True)
    assert (isp.table(), isp.cursor(), isp.staging_tables()) == (table, cursor, [])
    assert isp.sync(full=True, allow_mass_delete=True).table_rows == remaining


def test_a_full_load_that_fails_on_page_two_changes_nothing(isp):
    loaded(isp, 1000)
    table, cursor = isp.table(), isp.cursor()
    isp.edit(1, status="R")
    isp.on_request(is_page, lambda request: faults.server_error(500), nth=2, times=math.inf)
    with pytest.raises(SourceError, match="HTTP 500"):
        isp.sync(full=True)
    assert (isp.table(), isp.cursor()) == (table, cursor)


@pytest.mark.parametrize(
    ("count", "gone", "full", "refused"),
    [
        (1000, 200, True, False),
        (12, 10, True, False),
        (100, 10, False, False),
        (100, 11, False, True),
        (2000, 20, False, False),
        (2000, 21, False, True),
        (3, 3, False, True),
    ],
)
def test_the_guards_thresholds(isp, count, gone, full, refused):
    loaded(isp, count)
    isp.source.delete(*range(1, gone + 1))
    outcome = isp.sync(full=full)
    assert (bool(outcome.mismatch), outcome.changes.deleted) == (refused, 0 if refused else gone)


def test_a_token_that_loses_a_branch_removes_nothing_and_skips_no_hidden_edit(isp):
    loaded(isp, 5000)
    isp.edit(10, status="edited while hidden")
    hidden = [isp.source.get(key) for key in range(1, 501)]
    isp.source.delete(*range(1, 501))
    isp.pass_time(days=1)
    isp.edit(900, status="R")
    outcome = isp.sync()
    assert "--allow-mass-delete" in outcome.mismatch
    assert (outcome.table_rows, outcome.changes.updated) == (5000, 1)
    assert outcome.requests <= 7
    isp.source.put(*hidden)
    assert not isp.sync().mismatch
    assert isp.column("status")[9] == "edited while hidden"


def test_the_guard_also_sees_deletes_that_the_first_count_hides(isp):
    loaded(isp, 300)
    isp.source.delete(*range(1, 21))
    isp.sql("DELETE FROM ixc.titulos WHERE id BETWEEN 100 AND 114")
    outcome = isp.sync()
    assert "20 of" in outcome.mismatch
    assert outcome.table_rows == 300


def test_counts_that_cannot_agree_fail_within_bounds_and_say_where(isp):
    loaded(isp, 8000)
    isp.edit(5, status="R")

    def count_a_phantom(request):
        limits = {term.op: int(term.value) for term in request.terms if term.column == "id"}
        unstamped = all(term.column == "id" for term in request.terms)
        reply = isp.ixc.answer(request).json()
        if unstamped and limits.get(">", -1) < 6000 <= limits.get("<=", math.inf):
            reply["total"] = int(reply["total"]) + 1
        return Reply.of(reply)

    isp.ixc.intercept = count_a_phantom
    outcome = isp.sync()
    assert "`id` 5501 to 6000" in outcome.mismatch
    assert outcome.changes.updated == 1
    assert outcome.requests < 40


def test_a_key_that_is_not_unique_fails_the_check(isp):
    isp.source.load(rows(30))
    for key in range(1, 31):
        isp.source.add_repeat(row(key, status="R"))
    assert "does not identify a row" in isp.sync().mismatch


def test_a_full_run_reports_edits_that_moved_no_stamp(isp):
    loaded(isp, 10)
    isp.source.update(2, status="R")
    isp.edit(3, status="R", novo="x")
    isp.sync()
    assert isp.column("status")[1] == "A"
    isp.source.update(4, novo="filled in by an upgrade of IXC")
    isp.edit(5, status="R")
    changes = isp.sync(full=True).changes
    assert (changes.updated, changes.unstamped) == (3, 1)
