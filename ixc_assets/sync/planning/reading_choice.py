"""Chooses what a run reads: every row, the changes, the new keys or some rows. Pure."""

from dataclasses import replace
from datetime import date, datetime, timedelta

from ixc_assets.config import conditions
from ixc_assets.config.conditions import Condition
from ixc_assets.errors import ConfigError
from ixc_assets.records.schema import schema_fingerprint
from ixc_assets.sync.options import sync_command
from ixc_assets.sync.planning import filters
from ixc_assets.sync.planning.cursor import (
    ZONE_SPREAD,
    first_position,
    next_cursor,
    rewind,
)
from ixc_assets.sync.planning.plan import (
    Append,
    ClosedSessions,
    Delta,
    FullLoad,
    ReadingPlan,
    Refresh,
    SomeRows,
    Window,
)
from ixc_assets.sync.planning.repair import reason_to_repair
from ixc_assets.sync.planning.situation import Situation
from ixc_assets.warehouse.etl.checkpoints import SourcePosition
from ixc_assets.warehouse.etl.load_progress import StagedLoad

_RECENT_SESSIONS = timedelta(days=30)
_REREAD_EVERY = timedelta(days=7)
_REREAD_SESSIONS = timedelta(days=10)
OLDEST_PAGES_WITHOUT_TIMESTAMP = timedelta(hours=6)


def choose_reading(run: Situation) -> ReadingPlan:
    state, checkpoint, cursor = run.state, run.state.checkpoint, _cursor(run)
    repair = reason_to_repair(
        run.client,
        run.stream,
        state,
        run.columns,
        run.recheck,
        listed=run.surveyed.columns,
        source_rows=run.surveyed.survey.total,
    )
    if run.options.only_some_rows:
        return _some_rows(run, repair if state.table else "the table does not exist yet")
    reasons = {
        "the run asked for one": run.options.full,
        "the strategy is full": run.strategy == "full",
        "the table does not exist yet": not state.table,
        str(repair): repair,
        "IXC's greatest key has gone down": run.top_key_fell and run.options.accept_erasure,
        "there is no cursor": run.strategy == "delta" and not cursor,
    }
    holding = (reason for reason, holds in reasons.items() if holds)
    if reason := next(holding, run.proof.reason_to_read_all):
        return _full_load(run, FullLoad(reason, is_repair=bool(repair)))
    schema_changed = state.layout.schema != schema_fingerprint(run.stream.model)
    refresh = replace(
        _daily(run, run.is_today(state.last_done.rechecked_at), checkpoint.where_day),
        # A few dead letters cost one request. Many are read again only for a new schema.
        dead_letters=schema_changed or state.open_dead_letters <= run.source.keys_per_request,
    )
    window = _delta_window(run, cursor) if cursor and run.strategy == "delta" else None
    refresh = replace(refresh, window=window, compares_checksums=run.proof.is_due)
    if not run.proof.is_daily:
        refresh = replace(refresh, closed_sessions=_closed_sessions(run, window))
    if run.counts_every_key and not run.proof.is_due:
        daily = checkpoint.daily or first_position(cursor, state.top_key)
        refresh = replace(refresh, late_keys_after=daily.recent_after)
    return Delta(refresh=refresh) if window else Append(refresh=refresh)


def _delta_window(run: Situation, cursor: datetime) -> Window:
    checkpoint = run.state.checkpoint
    window = _window(run, cursor, checkpoint.position)
    last_whole_count = (checkpoint.daily and checkpoint.daily.cursor) or cursor
    if run.counts_every_key and run.state.is_large and last_whole_count < cursor:
        # Since then only recent keys were counted, so IXC may have hidden edits to old ones.
        return replace(window, since=min(window.since, last_whole_count))
    if not (run.surveyed.newest and checkpoint.cursor) or window.rewind:
        return window
    verified = checkpoint.verified_window
    usable = verified if verified and verified.since == cursor else None
    return replace(window, expected=run.surveyed.newest.total, verified_window=usable)


def _closed_sessions(run: Situation, window: Window | None) -> ClosedSessions | None:
    checkpoint, clock = run.state.checkpoint, run.position.clock.replace(microsecond=0)
    modified, ended = run.stream.entry.modified_column, run.stream.entry.replication_key
    if checkpoint.closed_sessions_day == clock.date() or not (
        modified and ended and ended in run.listed
    ):
        return None
    since = checkpoint.modified_since or clock - timedelta(days=1) - ZONE_SPREAD
    is_modified = Condition(modified, ">=", (str(min(since, window.since if window else clock)),))
    reread_at = run.wall_clock(run.state.last_done.reread_at)
    is_due = not reread_at or not timedelta() <= clock.date() - reread_at.date() < _REREAD_EVERY
    # After a long pause, the weekly reading goes as much further back.
    last_reread = min(reread_at or clock, clock - _REREAD_EVERY)
    return ClosedSessions(
        ended,
        ended_before=window.since if window and run.stream.replication_key == ended else clock,
        recent_since=clock - _RECENT_SESSIONS,
        modified=(is_modified,) if modified in run.listed else (),
        ended_since=last_reread - (_REREAD_SESSIONS - _REREAD_EVERY) if is_due else None,
    )


def _cursor(run: Situation) -> datetime | None:
    state, position = run.state, run.state.checkpoint.position
    if position and not state.checkpoint.cursor:
        # The first load missed rows. Those that it read are current, and counts find the rest.
        return next_cursor(position.newest, position.clock, run.stream.lookback)
    return state.checkpoint.cursor


def _window(run: Situation, cursor: datetime, then: SourcePosition | None) -> Window:
    if back := rewind(cursor, then, run.position, run.stream.lookback):
        return Window(back.cursor, rewind=back)
    return Window(
        cursor, latest_edits=then.latest if then and then.newest != run.position.newest else {}
    )


def _daily(run: Situation, is_rechecked: bool, where_day: date | None) -> Refresh:
    where = run.stream.where
    moved = where_day != run.position.clock.date() and any(c.days_ago is not None for c in where)
    entered = filters.entered_since(where, run.listed, where_day) if moved and where_day else []
    return Refresh(None, () if is_rechecked else run.recheck, moved, tuple(entered))


def _full_load(run: Situation, load: FullLoad) -> FullLoad:
    if not (staged := run.resumable_load):
        return load
    state, then = run.state, staged.progress.position
    began = then.clock if then else run.position.clock - (state.now - staged.started_at)
    refresh = _daily(run, began.date() == run.position.clock.date(), began.date())
    if run.proof.selection.salt is not None:  # The checksums find every change to those pages.
        return replace(load, resume=staged, refresh=replace(refresh, compares_checksums=True))
    if run.surveyed.newest:
        since = staged.progress.next_cursor or began - ZONE_SPREAD - run.stream.lookback
        window = _window(run, since.replace(microsecond=0), then)
        return replace(load, resume=staged, refresh=replace(refresh, window=window))
    if state.table and _age(run, staged, began) > OLDEST_PAGES_WITHOUT_TIMESTAMP:
        return load
    return replace(load, resume=staged, refresh=refresh)


def _age(run: Situation, staged: StagedLoad, began: datetime) -> timedelta:
    now, hours = run.state.now, run.client.hours_of(run.stream)
    by_our_clock, by_the_source = now - staged.started_at, run.position.clock - began
    if hours.is_always:
        return max(by_our_clock, abs(by_the_source))
    # Measured from its last page, or a load that needs more than one night would never end.
    return max(hours.open_time(staged.progressed_at, now), abs(by_the_source - by_our_clock))


def _some_rows(run: Situation, reason_to_reload: str | None) -> SomeRows:
    if reason_to_reload:
        raise ConfigError(
            f"Single rows cannot be reloaded, because {reason_to_reload}.",
            f"Run {sync_command(run.client, run.stream)} first.",
        )
    try:
        wanted = conditions.parse(run.options.where)
    except ValueError as error:
        raise ConfigError(f"--where: {error}") from None
    filters.refuse_unusable(run.stream, "--where", wanted, run.listed)
    return SomeRows(
        keys=run.options.keys,
        conditions=filters.resolve(wanted, run.listed, run.position.clock.date()),
    )
