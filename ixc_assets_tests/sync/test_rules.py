"""The cursor, the guard, narrowing and conditions."""

from datetime import UTC, datetime, timedelta

import pytest

from ixc_assets.config.conditions import parse
from ixc_assets.config.values import Quota
from ixc_assets.keys import Span
from ixc_assets.records.matching import holds
from ixc_assets.sync.bisection import RangeCount, is_explained
from ixc_assets.sync.planning.cursor import next_cursor, rewind
from ixc_assets.sync.planning.delete_limits import DeletedRows, DeleteLimits
from ixc_assets.warehouse.etl.checkpoints import SourcePosition

NOON, AT = datetime(2026, 3, 10, 12), datetime(2026, 3, 10, 15, tzinfo=UTC)
LOOKBACK, HOUR = timedelta(minutes=15), timedelta(hours=1)


@pytest.mark.parametrize(
    ("age", "held_back"), [(0 * HOUR, True), (3.25 * HOUR, True), (3.26 * HOUR, False)]
)
def test_the_next_cursor_is_held_back_only_for_a_recent_timestamp(age, held_back):
    assert next_cursor(NOON - age, NOON, LOOKBACK) == NOON - age - LOOKBACK * held_back


@pytest.mark.parametrize(
    ("clock", "newest", "cursor"),
    [
        (NOON + HOUR, NOON, None),
        (NOON + 900 * HOUR, NOON + HOUR, None),
        (NOON + HOUR, NOON - 20 * HOUR, NOON - 20 * HOUR),
        (NOON - 5 * HOUR, NOON - 5 * HOUR, NOON - 6 * HOUR - LOOKBACK),
        (NOON, NOON, NOON - HOUR - LOOKBACK),
    ],
    ids=["on time", "ahead", "restored", "set back", "set back and caught up"],
)
def test_the_cursor_goes_back_only_when_ixc_did(clock, newest, cursor):
    back = rewind(
        NOON - LOOKBACK,
        SourcePosition(NOON, AT, NOON),
        SourcePosition(clock, AT + HOUR, newest),
        LOOKBACK,
    )
    assert (back and back.cursor) == cursor


@pytest.mark.parametrize(
    ("guard", "removal", "refused"),
    [
        (DeleteLimits(1000), DeletedRows(50), False),
        (DeleteLimits(1000), DeletedRows(51), True),
        (DeleteLimits(20), DeletedRows(10), False),
        (DeleteLimits(1), DeletedRows(1, empties_table=True), True),
        (DeleteLimits(1000), DeletedRows(11, whole_branch="setor"), True),
        (DeleteLimits(1000, keeps_rows=True), DeletedRows(900), False),
        (DeleteLimits(1000, keeps_rows=True), DeletedRows(11, whole_branch="setor"), True),
        (DeleteLimits(1000, Quota(100), keeps_rows=True), DeletedRows(101), True),
        (
            DeleteLimits(
                1000, keeps_rows=True, blocked_before=DeleteLimits(1000).blocked_delete(40)
            ),
            DeletedRows(40),
            True,
        ),
        (DeleteLimits(1000, keeps_rows=True), DeletedRows(1000, empties_table=True), True),
        (DeleteLimits(1000, is_confirmed=True), DeletedRows(1000, empties_table=True), False),
        (
            DeleteLimits(9000, blocked_before=DeleteLimits(1000).blocked_delete(150)),
            DeletedRows(150),
            True,
        ),
        (
            DeleteLimits(9000, blocked_before=DeleteLimits(1000).blocked_delete(150)),
            DeletedRows(40),
            False,
        ),
    ],
)
def test_the_guard(guard, removal, refused):
    assert bool(guard.objection(removal)) == refused


@pytest.mark.parametrize(
    ("before", "after", "held", "explained"),
    [
        (1000, 997, 1000, True),
        (1000, 1000, 999, False),
        (1000, 997, 1001, False),
        (1000, 989, 1000, False),
        (1_000_000, 999_901, 1_000_000, True),
        (1_000_000, 999_800, 1_000_000, False),
        (0, 5, 3, False),
    ],
)
def test_only_a_small_gap_within_ixcs_own_movement_is_explained(before, after, held, explained):
    assert is_explained(before, RangeCount(Span(), after, held)) == explained


@pytest.mark.parametrize(
    ("condition", "value", "expected"),
    [
        ("a > 9", "10.00", True),
        ("a in 1, 3", "2", False),
        ("a = cartao", "Cartão ", True),
        ("a <= 2026-01-31", "2026-01-31 00:00:01", True),
        ("a >= 2026-01-31 00:00", "2026-01-31", True),
        ("a < 2026-01-31", "0000-00-00", False),
        ("a != I", "", None),
        ("a >= 2026-01-31", "", False),
    ],
)
def test_a_value_is_judged_as_ixcs_database_would(condition, value, expected):
    assert holds(parse(condition)[0], value) is expected
