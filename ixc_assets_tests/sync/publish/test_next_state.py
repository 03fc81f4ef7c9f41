"""Where the cursor goes, and what is done or pending, after each kind of run."""

from dataclasses import replace
from datetime import timedelta

import pytest

from ixc_assets.findings import Finding, FindingCode
from ixc_assets.keys import Span
from ixc_assets.sources.protocol import Newest
from ixc_assets.sync.planning.fingerprints import staging_fingerprint
from ixc_assets.sync.planning.planner import make_plan
from ixc_assets.sync.publish.next_state import Reached, next_state
from ixc_assets.sync.verify.judgement import CountComparison, Verification
from ixc_assets.warehouse.etl.checkpoints import (
    BlockedDelete,
    DailyPosition,
    SourcePosition,
    VerifiedWindow,
)
from ixc_assets.warehouse.etl.load_progress import Progress, StagedLoad
from ixc_assets.warehouse.etl.stream_states import LastDone
from ixc_assets_tests.planning import CLOCK, DAY, HOUR, NAMES, NOW, SOURCE, TYPES

AGREE = Verification(CountComparison(100, 100))
DIFFER = Verification(
    CountComparison(100, 90), (Finding(FindingCode.COUNTS_DIFFER, "They differ."),)
)
BLOCKED = Verification(
    CountComparison(60, 100), (Finding(FindingCode.DELETES_BLOCKED, "Many."),), 40
)
STALE = replace(AGREE, findings=(Finding(FindingCode.STALE_REPLICA, "It has stopped."),))
OLD_CURSOR, NEW_CURSOR = CLOCK - DAY, CLOCK - timedelta(minutes=15)
SEAL, OLD_MARK = (
    VerifiedWindow(CLOCK, CLOCK, 400),
    SourcePosition(CLOCK - HOUR, NOW - HOUR, CLOCK - HOUR),
)
FULL, REPAIR = {"options": {"full": True}}, {"checkpoint": {"settings_fingerprint": None}}
YESTERDAY = {"last_done": LastDone(NOW - DAY, NOW - DAY)}
PENDING = {
    "checkpoint": {"blocked_delete": BlockedDelete(3, "None", is_reload_pending=True)},
    "rows": 140,
}


@pytest.fixture
def after(situation):
    def after(verification, top_key=120, **change):
        client, stream, state, source, options = situation(**change)
        plan = make_plan(client, stream, state, source, options)
        return next_state(client, stream, state, plan, Reached(top_key, SEAL), verification, NOW)

    return after


@pytest.mark.parametrize("run", [{}, FULL])
def test_a_run_that_agrees_advances_and_ends_a_refusal(after, run):
    stood = {
        "blocked_delete": BlockedDelete(3, "None"),
        "top_key_fell": True,
        "source_address": None,
    }
    new = after(AGREE, checkpoint=stood, **run).checkpoint
    assert (new.cursor, new.top_key, new.verified_window, new.blocked_delete) == (
        NEW_CURSOR,
        120,
        SEAL,
        None,
    )
    assert (new.position.clock, new.where_day, new.top_key_fell) == (CLOCK, CLOCK.date(), False)
    assert new.settings_fingerprint
    assert new.source_address


@pytest.mark.parametrize("run", [{}, FULL])
@pytest.mark.parametrize("found", [DIFFER, BLOCKED])
def test_a_mismatch_holds_the_cursor_and_has_everything_counted_again(after, found, run):
    new = after(found, checkpoint={"verified_window": SEAL, "position": OLD_MARK}, **run)
    held = new.checkpoint
    assert (held.cursor, held.verified_window, held.position, held.daily) == (
        OLD_CURSOR,
        None,
        OLD_MARK,
        None,
    )
    assert (bool(held.settings_fingerprint), held.where_day, new.last_done["counted_at"]) == (
        True,
        None,
        None,
    )
    assert held.blocked_delete == (
        BlockedDelete(10, "None", CLOCK.date()) if found is BLOCKED else None
    )


def test_a_delta_never_moves_the_cursor_back_unless_ixc_went_back(after):
    near = CLOCK - timedelta(minutes=5)
    assert after(AGREE, checkpoint={"cursor": near}).checkpoint.cursor == near
    restored = replace(SOURCE, newest=Newest(CLOCK - 3 * DAY, {}, 0))
    for found in (AGREE, DIFFER):
        assert after(found, source=restored).checkpoint.cursor == CLOCK - 3 * DAY


def test_append_leaves_the_cursor_and_a_reload_of_some_rows_leaves_everything(after, situation):
    new = after(
        AGREE, endpoint={"strategy": "append"}, checkpoint={"position": OLD_MARK}
    ).checkpoint
    assert (new.cursor, new.position, new.top_key) == (OLD_CURSOR, OLD_MARK, 120)
    some = after(Verification(), options={"keys": (1,)})
    assert (some.checkpoint, some.last_done) == (situation()[2].checkpoint, {})


@pytest.mark.parametrize("reconcile", [True, False])
def test_a_first_load_that_came_up_short_has_no_cursor(after, reconcile):
    new = after(DIFFER, table=None, endpoint={"reconcile": reconcile}).checkpoint
    assert (new.cursor, bool(new.position)) == (None, reconcile)


def test_a_repair_that_came_up_short_is_still_pending(after):
    assert after(DIFFER, **REPAIR).checkpoint.settings_fingerprint is None
    assert after(AGREE, **REPAIR).checkpoint.settings_fingerprint


@pytest.mark.parametrize(
    ("run", "is_pending"),
    [
        ({}, False),
        (FULL, False),
        (REPAIR, True),
        ({"checkpoint": {"cursor": None}}, True),
        (PENDING, True),
    ],
)
def test_blocked_rows_that_miss_a_needed_full_load_have_it_pending(after, run, is_pending):
    new = after(BLOCKED, **run).checkpoint
    assert (new.blocked_delete.is_reload_pending, bool(new.settings_fingerprint)) == (
        is_pending,
        True,
    )
    assert bool(new.position) == (new.cursor is None)


@pytest.mark.parametrize(
    ("options", "reloads"),
    [({}, True), ({"full": True}, False), ({"allow_mass_delete": True}, False)],
)
def test_their_return_calls_for_that_load(after, options, reloads):
    assert (
        after(AGREE, options=options, **PENDING).checkpoint.settings_fingerprint is None
    ) == reloads


@pytest.mark.parametrize(
    ("found", "run", "done"),
    [
        (AGREE, {}, {"counted_at"}),
        (AGREE, {"source": replace(SOURCE, span=Span(80))}, set()),
        (AGREE, YESTERDAY, {"counted_at", "rechecked_at"}),
        (BLOCKED, YESTERDAY, {"rechecked_at"}),
        (DIFFER, YESTERDAY, set()),
        (DIFFER, FULL, set()),
        (BLOCKED, FULL, {"rechecked_at", "last_full_at"}),
        (AGREE, FULL, {"counted_at", "rechecked_at", "last_full_at"}),
        (
            AGREE,
            {"endpoint": {"strategy": "full"}},
            {"counted_at", "rechecked_at", "last_full_at"},
        ),
    ],
)
def test_what_counts_as_done(after, found, run, done):
    new = after(found, **run).last_done
    assert {name for name, value in new.items() if value} == {"strategy", *done}
    assert ("full_asked_at" in new) == ("last_full_at" in done)


@pytest.mark.parametrize(
    ("run", "top_key", "expected"),
    [
        ({}, 120, DailyPosition(OLD_CURSOR, 100, 80)),
        (FULL, 120, DailyPosition(NEW_CURSOR, 100, 80)),
        (YESTERDAY, 120, DailyPosition(NEW_CURSOR, 120, 100)),
        (YESTERDAY, 80, DailyPosition(NEW_CURSOR, 80, 80)),
        ({}, 79, DailyPosition(NEW_CURSOR, 79, -1)),
    ],
)
def test_the_recent_keys_move_on_once_a_day(after, run, top_key, expected):
    stood = {"daily": DailyPosition(OLD_CURSOR, 100, 80)}
    assert after(AGREE, top_key, checkpoint=stood, **run).checkpoint.daily == expected


def test_a_refusal_with_no_load_pending_calls_for_none(after):
    stood = {"blocked_delete": BlockedDelete(3, "None")}
    assert after(AGREE, checkpoint=stood).checkpoint.settings_fingerprint
    assert not after(BLOCKED, checkpoint=stood).checkpoint.blocked_delete.is_reload_pending
    append = {"endpoint": {"strategy": "append"}, "checkpoint": {"cursor": None}}
    assert not after(BLOCKED, **append).checkpoint.blocked_delete.is_reload_pending


def test_the_cursor_stays_when_ixc_has_no_timestamp_to_move_it_to(after):
    new = after(AGREE, source=replace(SOURCE, newest=Newest(None, {}, 0)))
    assert new.checkpoint.cursor == OLD_CURSOR


def test_a_delta_that_completes_a_short_first_load_gets_a_cursor_only_if_it_agrees(after):
    short = {"checkpoint": {"cursor": None, "position": OLD_MARK}}
    assert after(DIFFER, **short).checkpoint.cursor is None
    assert after(AGREE, **short).checkpoint.cursor == NEW_CURSOR


def test_the_window_of_a_resumed_load_does_not_set_the_cursor(after, settings, situation):
    progress = Progress(CLOCK - 2 * DAY, NAMES, SourcePosition(CLOCK - HOUR, NOW - HOUR))
    progress = replace(progress, source_address=settings()[0].api.base_url)
    staged = StagedLoad(
        "staged", staging_fingerprint(*settings()), progress, TYPES, NOW - HOUR, NOW
    )
    assert make_plan(*situation(staged=staged, **FULL)).reading.resume
    assert after(DIFFER, staged=staged, **FULL).checkpoint.cursor == OLD_CURSOR
    staged = replace(staged, progress=replace(progress, next_cursor=CLOCK))
    assert after(AGREE, staged=staged, **FULL).checkpoint.cursor == NEW_CURSOR


@pytest.mark.parametrize(("days_ago", "is_done"), [(6, False), (7, True)])
def test_the_weekly_reading_of_sessions_is_noted_only_when_it_was_made(
    situation, days_ago, is_done
):
    client, stream, state, source, options = situation(
        last_done=LastDone(NOW - DAY, NOW - DAY, reread_at=NOW - days_ago * DAY)
    )
    stream = stream.model_copy(update={"entry": replace(stream.entry, modified_column="obs")})
    plan = make_plan(client, stream, state, source, options)
    done = next_state(client, stream, state, plan, Reached(120), AGREE, NOW).last_done
    assert ("reread_at" in done) == is_done


@pytest.mark.parametrize(
    ("found", "options", "stands"),
    [(AGREE, {}, False), (BLOCKED, {}, True), (Verification(), {"keys": (1,)}, True)],
)
def test_a_fall_of_the_top_key_stands_until_a_whole_run_agrees(after, found, options, stands):
    stood = {"top_key_fell": True}
    new = after(found, endpoint={"keep_deleted": True}, options=options, checkpoint=stood)
    assert new.checkpoint.top_key_fell == stands


@pytest.mark.parametrize("run", [{}, FULL])
@pytest.mark.parametrize(
    "found", [STALE, replace(BLOCKED, findings=BLOCKED.findings + STALE.findings)]
)
def test_a_run_on_a_stale_replica_completes_no_work(after, run, found):
    new = after(found, **run)
    assert new.checkpoint.cursor == OLD_CURSOR
    assert new.last_done == {"strategy": "delta", "counted_at": None}


def test_a_full_run_on_a_replica_that_is_older_than_the_table_takes_the_cursor_back(after):
    source = replace(SOURCE, newest=Newest(CLOCK - 3 * DAY, {}, 1))
    assert after(STALE, source=source, **FULL).checkpoint.cursor == CLOCK - 3 * DAY


def test_a_first_load_from_a_stale_replica_is_repeated_if_nothing_else_would_repair_it(after):
    first = {"table": None, "endpoint": {"reconcile": False, "strategy": "append"}}
    assert after(AGREE, **first).checkpoint.settings_fingerprint
    assert not after(STALE, **first).checkpoint.settings_fingerprint


def test_closed_sessions_do_not_count_as_read_on_a_stale_replica(after):
    sessions = {"endpoint": {"name": "conexoes", "strategy": "append"}, **FULL}
    assert after(AGREE, **sessions).checkpoint.modified_since
    new = after(STALE, **sessions)
    assert (new.checkpoint.modified_since, new.last_done.get("reread_at")) == (None, None)
