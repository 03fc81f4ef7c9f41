"""Decides where the cursor goes, and what is done or still pending, after a verified run. Pure."""

from dataclasses import dataclass, replace
from datetime import datetime

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.keys import EVERY_KEY
from ixc_assets.sync.extract.reader import Reached
from ixc_assets.sync.planning.cursor import ZONE_SPREAD, first_position, next_cursor
from ixc_assets.sync.planning.fingerprints import settings_fingerprint
from ixc_assets.sync.planning.plan import Plan
from ixc_assets.sync.verify.judgement import Verification
from ixc_assets.warehouse.etl.checkpoints import (
    Checkpoint,
    DailyPosition,
    SourcePosition,
)
from ixc_assets.warehouse.target.inspection import StoredState


@dataclass(frozen=True)
class NextState:
    checkpoint: Checkpoint
    last_done: dict[str, object]
    """The columns of `etl.stream_states` that change."""


def next_state(
    client: ClientConfig,
    stream: StreamConfig,
    state: StoredState,
    plan: Plan,
    reached: Reached,
    verification: Verification,
    now: datetime,
) -> NextState:
    old = replace(state.checkpoint, checksum_version=plan.selection.checksum_version)
    if plan.reading.is_partial:
        return NextState(replace(old, top_key_fell=plan.top_key_fell), {})
    checkpoint = replace(
        old,
        source_address=plan.source.address,
        where=old.where if verification.blocked_deletes else sorted(map(str, stream.where)),
        settings_fingerprint=settings_fingerprint(client, stream),
        top_key=reached.top_key,
        verified_window=None,
        top_key_fell=plan.top_key_fell and bool(verification.mismatch),
    )
    if stream.entry.modified_column and (position := _closed_sessions_position(plan, verification)):
        since = next_cursor(position.newest, position.clock, stream.lookback)
        since = since or position.clock - ZONE_SPREAD - stream.lookback
        checkpoint = replace(
            checkpoint,
            closed_sessions_day=position.clock.date(),
            modified_since=since.replace(microsecond=0),
        )
    if verification.mismatch:
        checkpoint = _held_back(checkpoint, plan, verification, is_first_load=not state.table)
    else:
        checkpoint = _advanced(checkpoint, plan, reached)
    return NextState(checkpoint, _last_done(client, stream, state, plan, verification, now))


def _position_when_reading_began(plan: Plan) -> SourcePosition:
    """The first pages of a resumed load are as old as its first attempt."""
    resumed = plan.reading.resume
    return (resumed.progress.position if resumed else None) or plan.position


def _closed_sessions_position(plan: Plan, verification: Verification) -> SourcePosition | None:
    """When closed sessions were read, if this run read them. For a load, that is when it began."""
    has_read_them = plan.reading.is_full or plan.reading.refresh.closed_sessions
    is_current = has_read_them and not verification.is_source_stale
    return _position_when_reading_began(plan) if is_current else None


def _advanced(old: Checkpoint, plan: Plan, reached: Reached) -> Checkpoint:
    reading = plan.reading
    cursor = plan.next_cursor
    if window := reading.cursor_window:
        cursor = max(window.since, cursor or window.since)
    elif not reading.moves_cursor:
        cursor = old.cursor
    # The blocked rows are back, and they missed a full load that the table needed.
    is_reload_pending = (
        old.blocked_delete
        and old.blocked_delete.is_reload_pending
        and not (reading.is_full or plan.delete_limits.is_confirmed)
    )
    return replace(
        old,
        cursor=cursor,
        position=plan.position if reading.moves_cursor else old.position,
        settings_fingerprint=None if is_reload_pending else old.settings_fingerprint,
        daily=_daily(old.daily, plan, cursor, reached.top_key),
        verified_window=reached.verified_window,
        blocked_delete=None,
        where_day=plan.position.clock.date(),
    )


def _daily(
    old: DailyPosition | None, plan: Plan, cursor: datetime | None, top_key: int
) -> DailyPosition:
    if not old or top_key < old.recent_after:
        return first_position(cursor, top_key)
    if plan.is_first_of_the_day:
        return DailyPosition(cursor, top_key, min(old.top_key, top_key))
    return replace(old, cursor=cursor) if plan.reading.is_full else old


def _held_back(
    old: Checkpoint, plan: Plan, verification: Verification, *, is_first_load: bool
) -> Checkpoint:
    """Rows that IXC hides now may hold edits, which a moved cursor would skip permanently."""
    reading = plan.reading
    if reading.cursor_window and old.cursor:
        old = replace(old, cursor=min(old.cursor, reading.cursor_window.since))
    if verification.is_source_stale:
        # The replica may be older than the table, and then this run has undone some edits.
        if old.cursor and plan.next_cursor:
            old = replace(old, cursor=min(old.cursor, plan.next_cursor))
        if is_first_load and not plan.reconciles:
            old = replace(old, settings_fingerprint=None)
    if verification.blocked_deletes:
        lacks_a_cursor = reading.is_full and not old.cursor
        blocked_delete = replace(
            plan.delete_limits.blocked_delete(verification.blocked_deletes),
            day=plan.position.clock.date(),
            is_reload_pending=reading.is_repair
            or lacks_a_cursor
            or bool(old.blocked_delete and old.blocked_delete.is_reload_pending),
        )
        return replace(
            old,
            blocked_delete=blocked_delete,
            position=plan.position if lacks_a_cursor else old.position,
        )
    if is_first_load:
        return replace(old, cursor=None, position=plan.position if plan.reconciles else None)
    return replace(old, settings_fingerprint=None) if reading.is_repair else old


def _last_done(
    client: ClientConfig,
    stream: StreamConfig,
    state: StoredState,
    plan: Plan,
    verification: Verification,
    now: datetime,
) -> dict[str, object]:
    reading, began = plan.reading, plan.position.clock.replace(tzinfo=client.timezone)
    done: dict[str, object] = {"strategy": plan.strategy}
    if verification.mismatch:
        done["counted_at"] = None
    elif plan.counted == EVERY_KEY:
        done["counted_at"] = began
    if verification.proof == "values":
        since = plan.position if plan.compares_checksums else _position_when_reading_began(plan)
        done["values_proved_at"] = since.clock.replace(tzinfo=client.timezone)
    # Blocked deletes leave no row of IXC unread.
    is_whole = bool(verification.blocked_deletes) or not verification.mismatch
    is_whole = is_whole and not verification.is_source_stale
    is_full, refresh = reading.is_full, reading.refresh
    if is_whole and is_full:
        done |= {"last_full_at": now, "full_asked_at": None}
    if is_whole and (is_full or refresh.recheck):
        done["rechecked_at"] = began
    # It is too heavy to repeat in every run while a mismatch lasts.
    is_reread = is_full or (refresh.closed_sessions and refresh.closed_sessions.ended_since)
    position = _closed_sessions_position(plan, verification)
    if is_reread and stream.entry.modified_column and position:
        done["reread_at"] = position.clock.replace(tzinfo=client.timezone)
    return done
