import itertools
import math
import random

import pytest

from ixc_assets.errors import SourceError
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


@pytest.mark.both_sources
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
    isp.on_request(is_page, lambda request: faults.empty(), nth=2, times=4)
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


def delete_a_row_at(isp, matches):
    doomed = iter(random.Random(0).sample(range(1, 20_000), 1000))
    fresh = itertools.count(20_001)

    def churn(request):
        isp.source.delete(next(doomed))
        isp.source.put(row(next(fresh), **{STAMP: ""}))

    isp.on_request(matches, churn, times=math.inf)


def is_whole_count(request):
    return (
        request.rp == 1
        and [term.op for term in request.terms] == ["<="]
        and int(request.terms[0].value) >= 20_000
    )


@pytest.mark.parametrize("full", [False, True])
def test_a_small_gap_that_changes_during_the_run_explain_passes_and_says_so(isp, full):
    loaded(isp, 20_000)
    isp.source.delete(5)
    delete_a_row_at(isp, is_whole_count)
    outcome = isp.sync(full=full)
    comparison = outcome.comparison
    assert not outcome.findings
    assert comparison.held_rows == comparison.source_rows + 1
    for words in (f"{comparison.source_rows:,}", f"{comparison.held_rows:,}", "during the run"):
        assert words in outcome.summary
    isp.ixc.intercept = None
    assert isp.sync().verification.description.startswith("The counts agree. Values")
    assert isp.keys() == isp.source.keys()


def test_a_larger_gap_fails_and_holds_the_cursor_even_while_ixc_is_in_use(isp):
    isp.configure(page_size=200)
    loaded(isp, 20_000)
    cursor = isp.cursor()
    isp.edit(1)
    isp.source.delete(*range(100, 20_000, 1000))
    delete_a_row_at(isp, bool)
    outcome = isp.sync()
    comparison = outcome.comparison
    assert comparison.held_rows > comparison.source_rows + 10
    assert f"{comparison.source_rows:,}" in outcome.mismatch
    assert (isp.cursor(), isp.health()["matches_source"], isp.health()["can_retry"]) == (
        cursor,
        False,
        True,
    )


@pytest.mark.parametrize("concurrency", [1, 4])
def test_two_false_empty_pages_in_five_load_every_row_or_fail_with_both_counts(isp, concurrency):
    isp.api["max_concurrency"] = concurrency
    isp.configure(page_size=100)
    isp.source.load(rows(5000))
    pages = itertools.count()
    isp.on_request(
        is_page, lambda _: faults.empty() if next(pages) % 5 >= 3 else None, times=math.inf
    )
    outcome = isp.sync()
    assert (
        outcome.table_rows == 5000
        or f"5,000 rows and the copy accounts for {outcome.table_rows:,}" in outcome.mismatch
    )
    assert outcome.table_rows == 5000 or concurrency > 1


def test_a_full_load_that_fails_on_page_two_changes_nothing(isp):
    loaded(isp, 1000)
    table, cursor = isp.table(), isp.cursor()
    isp.edit(1, status="R")
    isp.on_request(is_page, lambda request: faults.server_error(500), nth=2, times=math.inf)
    with pytest.raises(SourceError, match="HTTP 500"):
        isp.sync(full=True)
    assert (isp.table(), isp.cursor()) == (table, cursor)


def test_counts_that_cannot_agree_fail_within_bounds_and_say_where(isp):
    loaded(isp, 8000)
    isp.edit(5, status="R")

    def count_a_phantom(request):
        limits = {
            term.op: int(term.value)
            for term in request.terms
            if term.column == "id" and term.op != "IN"
        }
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
    assert isp.health()["can_retry"] is False


def test_a_key_that_is_not_unique_fails_the_check(isp):
    isp.source.load(rows(30))
    for key in range(1, 31):
        isp.source.add_repeat(row(key, status="R"))
    assert "does not identify a row" in isp.sync().mismatch


def test_a_full_run_reports_edits_that_moved_no_timestamp(isp):
    loaded(isp, 10)
    isp.source.update(2, status="R")
    isp.edit(3, status="R", novo="x")
    isp.sync()
    assert isp.column("status")[1] == "A"
    isp.source.update(4, novo="filled in by an upgrade of IXC")
    isp.edit(5, status="R")
    changes = isp.sync(full=True).changes
    assert (changes.updated, changes.missed_by_cursor) == (3, 1)


def test_a_first_load_that_came_up_short_is_completed_by_counts(isp):
    isp.source.load(rows(3000))

    def count_one_more(request):
        reply = isp.ixc.answer(request).json()
        return Reply.of(reply | {"total": int(reply["total"]) + 1}) if request.rp == 1 else None

    isp.ixc.intercept = count_one_more
    assert isp.sync().mismatch
    assert isp.cursor() is None
    isp.ixc.intercept = None
    isp.edit(1, status="R")
    outcome = isp.sync()
    assert (outcome.full, outcome.mismatch, isp.column("status")[0]) == (False, None, "R")


def test_a_full_load_that_a_look_up_completes_has_no_mismatch(isp):
    isp.configure(reconcile=False)
    loaded(isp, 20)
    isp.ixc.intercept = lambda request: hide(isp, request, 7) if is_page(request) else None
    assert not isp.sync(full=True).findings
