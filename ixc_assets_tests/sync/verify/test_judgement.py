"""From evidence to findings."""

import pytest

from ixc_assets.findings import FindingCode as Code
from ixc_assets.keys import Span
from ixc_assets.sync.verify.judgement import (
    CountComparison,
    ValuesRead,
    Verification,
    count_misfits,
    judge_columns,
    judge_counts,
    judge_edits,
)

FULL, INCREMENTAL, ALONE = "full load", "incremental run", "check alone"


def repaired(source, held, before, **more):
    return CountComparison(source, held, source_rows_before_repair=before, **more)


@pytest.mark.parametrize(
    ("counts", "occasion", "expected"),
    [
        (CountComparison(9, 9), FULL, []),
        (CountComparison(9, 9), ALONE, []),
        (CountComparison(9, 8), ALONE, [(Code.COUNTS_DIFFER, False)]),
        (CountComparison(8, 9), ALONE, [(Code.COUNTS_DIFFER, False)]),
        (CountComparison(9, 8), FULL, [(Code.COUNTS_DIFFER, True)]),
        (CountComparison(8, 9), FULL, [(Code.NOT_RECONCILED, False)]),
        (CountComparison(9, 8), INCREMENTAL, [(Code.NOT_RECONCILED, False)]),
        (repaired(997, 1000, 1000), INCREMENTAL, []),
        (repaired(1000, 999, 1000), INCREMENTAL, [(Code.COUNTS_DIFFER, False)]),
        (repaired(1000, 900, 1001), INCREMENTAL, [(Code.COUNTS_DIFFER, True)]),
        (repaired(1000, 900, 1000, missing_rows_loaded=1), FULL, [(Code.COUNTS_DIFFER, True)]),
        (repaired(5, 3, 0), INCREMENTAL, [(Code.COUNTS_DIFFER, True)]),
        (CountComparison(100, 100, repeated_rows=10), FULL, []),
        (CountComparison(100, 100, repeated_rows=11), FULL, [(Code.KEY_NOT_UNIQUE, False)]),
        (CountComparison(5000, 5000, repeated_rows=50), FULL, []),
        (CountComparison(5000, 5000, repeated_rows=51), FULL, [(Code.KEY_NOT_UNIQUE, False)]),
    ],
)
def test_what_the_counts_show(counts, occasion, expected):
    found = judge_counts(counts, "id", occasion)
    assert [(each.code, each.can_retry) for each in found.findings] == expected
    assert bool(found.mismatch) == any(code != Code.NOT_RECONCILED for code, _ in expected)


@pytest.mark.parametrize(
    ("counts", "words"),
    [
        (
            CountComparison(9, 9, Span(99)),
            "The counts agree. Only recent keys were counted, from 100.",
        ),
        (CountComparison(9, 8), "`reconcile: false`"),
        (repaired(997, 1000, 1000), "changed in IXC during the run"),
        (repaired(9, 5, 9, differing=(Span(3, 7),)), "reading `id` 4 to 7 again"),
    ],
)
def test_the_description_says_what_was_counted(counts, words):
    assert words in judge_counts(counts, "id", INCREMENTAL).description


@pytest.mark.parametrize(
    ("before", "fitting", "misfits", "in_table", "after"),
    [
        (0, 10, 11, 11, 11),
        (0, 11, 11, 11, 0),
        (0, 1000, 30, 30, 0),
        (6, 0, 6, 12, 12),
        (6, 0, 6, 6, 6),
        (6, 0, 0, 6, 6),
        (10, 1, 0, 10, 0),
        (11, 100, 0, 11, 11),
        (50, 100, 0, 3, 3),
        (50, 100, 40, 50, 50),
    ],
)
def test_misfits_add_up_while_they_prevail_and_stand_while_they_are_stored(
    before, fitting, misfits, in_table, after
):
    read = {"a": ValuesRead(fitting, misfits)} if fitting or misfits else {}
    found = count_misfits({"a": before} if before else {}, read, {"a": before}, {"a": in_table})
    assert found == ({"a": after} if after else {})


def test_only_over_ten_misfits_an_unlisted_column_or_a_missed_edit_is_a_finding():
    assert judge_columns([], {"a": 10}) == judge_edits(0) == ()
    unlisted, unfit = judge_columns(["c"], {"a": 10, "b": 11})
    assert (unlisted.code, "`c`" in unlisted.message) == (Code.COLUMN_UNLISTED, True)
    assert (unfit.code, "for `b` do not" in unfit.message) == (Code.VALUES_DO_NOT_FIT, True)
    assert [each.code for each in judge_edits(1)] == [Code.EDITS_WITHOUT_TIMESTAMP]


def test_a_whole_count_and_no_count_need_no_more_words():
    assert judge_counts(CountComparison(9, 9), "id", FULL).description.startswith(
        "The counts agree."
    )
    assert Verification().description == ""


def test_old_odd_values_do_not_keep_a_corrected_column_unhealthy():
    assert count_misfits({"a": 100}, {"a": ValuesRead(500, 12)}, {"a": 112}, {"a": 12}) == {}
