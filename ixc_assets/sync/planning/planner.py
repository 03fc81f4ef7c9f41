"""Makes a run's plan from the settings, the stored state, the survey and the options. Pure."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from functools import cached_property

from ixc_assets.catalog import Strategy
from ixc_assets.config import ClientConfig, StreamConfig, conditions
from ixc_assets.errors import AccessError, ConfigError
from ixc_assets.keys import BEFORE_FIRST, EVERY_KEY
from ixc_assets.records.schema import schema_fingerprint
from ixc_assets.sources import describe_source
from ixc_assets.sources.protocol import SourceInfo
from ixc_assets.sync.options import Options, sync_command
from ixc_assets.sync.planning import filters, warnings
from ixc_assets.sync.planning.backstop_plan import plan_backstop
from ixc_assets.sync.planning.column_guard import listed_before
from ixc_assets.sync.planning.column_plan import ColumnPlan, plan_columns
from ixc_assets.sync.planning.cursor import (
    ZONE_SPREAD,
    first_position,
    next_cursor,
    rewind,
)
from ixc_assets.sync.planning.delete_limits import DeleteLimits
from ixc_assets.sync.planning.plan import (
    Append,
    Backstop,
    Delta,
    FullLoad,
    Plan,
    Reading,
    Refresh,
    SomeRows,
    Window,
)
from ixc_assets.sync.planning.proof import ProofPlan, plan_proof
from ixc_assets.sync.planning.repair import reason_to_repair
from ixc_assets.sync.planning.resume import resumable_load
from ixc_assets.sync.planning.survey import SourceState
from ixc_assets.warehouse.etl.checkpoints import SourcePosition
from ixc_assets.warehouse.etl.load_progress import StagedLoad
from ixc_assets.warehouse.target.inspection import LARGE_TABLE, StoredState

OLDEST_PAGES_WITHOUT_TIMESTAMP = timedelta(hours=6)


def surveys_recent_keys_only(stream: StreamConfig, state: StoredState, options: Options) -> bool:
    """IXC counts the whole filter for every reply, which is too much for each run of a large table."""
    return state.rows > LARGE_TABLE and stream.strategy != "full" and not options.full


def make_plan(
    client: ClientConfig,
    stream: StreamConfig,
    state: StoredState,
    surveyed: SourceState,
    options: Options,
) -> Plan:
    """Call `check_preconditions` first."""
    columns = plan_columns(client, stream, state, surveyed.columns, options)
    return _Planner(client, stream, state, surveyed, options, columns).plan()


@dataclass(frozen=True)
class _Planner:
    client: ClientConfig
    stream: StreamConfig
    state: StoredState
    surveyed: SourceState
    options: Options
    columns: ColumnPlan

    def plan(self) -> Plan:
        stream, state, position = self.stream, self.state, self.position
        reading = self._reading()
        limit = next_cursor(position.newest, position.clock, stream.lookback)
        counts_all = isinstance(reading, FullLoad) or self._counts_every_key
        return Plan(
            source=self.source,
            reading=reading,
            strategy=self.strategy,
            columns=self.columns,
            selection=self.proof.selection_for(is_full=isinstance(reading, FullLoad)),
            proves_values_daily=self.proof.is_daily,
            delete_limits=self._delete_limits(),
            position=position,
            next_cursor=limit and limit.replace(microsecond=0),
            window_to_verify=self._window_to_verify(limit),
            open_rows=self.open_rows,
            recheck_may_fall_back="recheck" not in stream.chosen,
            sliding=filters.resolve(
                tuple(c for c in stream.where if c.days_ago is not None),
                self._listed,
                position.clock.date(),
            ),
            counted=EVERY_KEY if counts_all else self.surveyed.span,
            is_first_of_the_day=not self._is_today(state.last_done.counted_at),
            # Only a count can show that the rows of a blocked delete are back.
            reconciles=stream.reconcile or bool(state.checkpoint.blocked_delete),
            keeps_staged_load=self._resumable_load is not None,
            top_key_fell=self._top_key_fell,
            warnings=(
                *self.columns.guard.warnings(self.surveyed.columns),
                *warnings.about_the_strategy(stream, self.surveyed, self.strategy),
                *(() if self.strategy == "full" else self._daily_warnings()),
                *warnings.about_the_table(stream, state, self.columns),
            ),
        )

    def _daily_warnings(self) -> Iterable[str]:
        if self.proof.is_daily:
            return self.proof.warnings
        return warnings.about_the_recheck(self.stream, self.surveyed, self.recheck)

    def _delete_limits(self) -> DeleteLimits:
        stream, state = self.stream, self.state
        is_same_where = state.layout.where == sorted(map(str, stream.where))
        return DeleteLimits(
            table_rows=state.rows,
            max_deletes=stream.max_deletes,
            blocked_before=state.checkpoint.blocked_delete,
            is_confirmed=self.options.allow_mass_delete,
            keeps_rows=stream.keep_deleted,
            allows_leaving_filter=bool(stream.where) and is_same_where,
            is_clock_far_ahead=self.surveyed.survey.server_time - state.now > timedelta(days=1),
            command=sync_command(self.client, stream, "allow_mass_delete"),
            source=stream.source,
        )

    @cached_property
    def source(self) -> SourceInfo:
        return describe_source(self.client, self.stream.source)

    @cached_property
    def position(self) -> SourcePosition:
        clock, newest = self.surveyed.survey.wall_clock(self.client.timezone), self.surveyed.newest
        if not newest:
            return SourcePosition(clock, self.state.now)
        return SourcePosition(clock, self.state.now, newest.timestamp, newest.by_key)

    @cached_property
    def strategy(self) -> Strategy:
        stream, error = self.stream, self.surveyed.cursor_error
        if stream.strategy != "delta" or not error:
            return stream.strategy
        # A temporary error is no reason to read in full a table that has a cursor.
        is_temporary = isinstance(error, AccessError) or (
            error.can_retry and self.state.checkpoint.cursor
        )
        if is_temporary or "strategy" in stream.chosen:
            raise error
        return "full"

    @cached_property
    def proof(self) -> ProofPlan:
        checkpoint, today = self.state.checkpoint, self.position.clock.date()
        # While deletes are blocked, the proof cannot succeed, so it is tried only once a day.
        was_blocked = checkpoint.blocked_delete and checkpoint.blocked_delete.day == today
        is_done_today = self._is_today(self.state.last_done.values_proved_at) or bool(
            was_blocked and not self.options.allow_mass_delete
        )
        return plan_proof(
            self.client,
            self.stream,
            self.source,
            self.columns,
            checkpoint,
            is_done_today=is_done_today,
        )

    @cached_property
    def recheck(self) -> conditions.Conditions:
        return () if self.proof.is_daily else self.open_rows

    @cached_property
    def open_rows(self) -> conditions.Conditions:
        stream, listed = self.stream, self.surveyed.columns
        if "recheck" in stream.chosen:
            filters.refuse_unusable(stream, "recheck", stream.recheck, listed)
        if filters.objection(stream, stream.recheck, self._listed):
            return ()
        return filters.resolve(stream.recheck, self._listed, self.position.clock.date())

    @cached_property
    def _listed(self) -> Collection[str]:
        return self.surveyed.columns or listed_before(self.state.layout)

    @cached_property
    def _resumable_load(self) -> StagedLoad | None:
        return resumable_load(
            self.client,
            self.stream,
            self.state,
            self.columns,
            self.surveyed.columns,
            self.proof.selection.checksum_version,
        )

    @cached_property
    def _top_key_fell(self) -> bool:
        now, before = self.surveyed.survey.top_key, self.state.top_key
        has_fallen = (BEFORE_FIRST if now is None else now) < before
        return self.stream.keep_deleted and (has_fallen or self.state.checkpoint.top_key_fell)

    @cached_property
    def _counts_every_key(self) -> bool:
        state = self.state
        is_asked = bool(self.options.overrides or state.checkpoint.blocked_delete)
        return is_asked or self.proof.is_due or not self._is_today(state.last_done.counted_at)

    def _reading(self) -> Reading:
        state, checkpoint, cursor = self.state, self.state.checkpoint, self._cursor()
        repair = reason_to_repair(
            self.client,
            self.stream,
            state,
            self.columns,
            self.recheck,
            listed=self.surveyed.columns,
            source_rows=self.surveyed.survey.total,
        )
        if self.options.only_some_rows:
            return self._some_rows(repair if state.table else "the table does not exist yet")
        reasons = {
            "the run asked for one": self.options.full,
            "the strategy is full": self.strategy == "full",
            "the table does not exist yet": not state.table,
            str(repair): repair,
            "IXC's greatest key has gone down": self._top_key_fell and self.options.accept_erasure,
            "there is no cursor": self.strategy == "delta" and not cursor,
        }
        holding = (reason for reason, holds in reasons.items() if holds)
        if reason := next(holding, self.proof.reason_to_read_all):
            return self._full_load(FullLoad(reason, is_repair=bool(repair)))
        schema_changed = state.layout.schema != schema_fingerprint(self.stream.model)
        refresh = replace(
            self._daily(self._is_today(state.last_done.rechecked_at), checkpoint.where_day),
            # A few dead letters cost one request. Many are read again only for a new schema.
            dead_letters=schema_changed or state.open_dead_letters <= self.source.keys_per_request,
        )
        window = self._delta_window(cursor) if cursor and self.strategy == "delta" else None
        refresh = replace(refresh, window=window, compares_checksums=self.proof.is_due)
        if not self.proof.is_daily:
            refresh = replace(refresh, backstop=self._backstop(window))
        if self._counts_every_key and not self.proof.is_due:
            daily = checkpoint.daily or first_position(cursor, state.top_key)
            refresh = replace(refresh, late_keys_after=daily.recent_after)
        return Delta(refresh) if window else Append(refresh)

    def _delta_window(self, cursor: datetime) -> Window:
        checkpoint = self.state.checkpoint
        window = self._window(cursor, checkpoint.position)
        last_whole_count = (checkpoint.daily and checkpoint.daily.cursor) or cursor
        if self._counts_every_key and self.state.rows > LARGE_TABLE and last_whole_count < cursor:
            # Since then only recent keys were counted, so IXC may have hidden edits to old ones.
            return replace(window, since=min(window.since, last_whole_count))
        if not (self.surveyed.newest and checkpoint.cursor) or window.rewind:
            return window
        verified = checkpoint.verified_window
        usable = verified if verified and verified.since == cursor else None
        return replace(window, expected=self.surveyed.newest.total, verified_window=usable)

    def _backstop(self, window: Window | None) -> Backstop | None:
        checkpoint, clock = self.state.checkpoint, self.position.clock.replace(microsecond=0)
        if checkpoint.backstop_day == clock.date():
            return None
        since = checkpoint.modified_since or clock - timedelta(days=1) - ZONE_SPREAD
        return plan_backstop(
            self.stream,
            self._listed,
            clock,
            cursor=window.since if window else None,
            modified_since=min(since, window.since if window else clock),
            reread_at=self._wall_clock(self.state.last_done.reread_at),
        )

    def _cursor(self) -> datetime | None:
        state, position = self.state, self.state.checkpoint.position
        if position and not state.checkpoint.cursor:
            # The first load missed rows. Those that it read are current, and counts find the rest.
            return next_cursor(position.newest, position.clock, self.stream.lookback)
        return state.checkpoint.cursor

    def _window(self, cursor: datetime, then: SourcePosition | None) -> Window:
        if back := rewind(cursor, then, self.position, self.stream.lookback):
            return Window(back.cursor, rewind=back)
        return Window(
            cursor, latest_edits=then.latest if then and then.newest != self.position.newest else {}
        )

    def _daily(self, is_rechecked: bool, where_day: date | None) -> Refresh:
        where = self.stream.where
        slid = where_day != self.position.clock.date() and any(
            c.days_ago is not None for c in where
        )
        entered = (
            filters.entered_since(where, self._listed, where_day) if slid and where_day else []
        )
        return Refresh(None, () if is_rechecked else self.recheck, slid, tuple(entered))

    def _full_load(self, load: FullLoad) -> FullLoad:
        if not (staged := self._resumable_load):
            return load
        state, then = self.state, staged.progress.position
        began = then.clock if then else self.position.clock - (state.now - staged.started_at)
        refresh = self._daily(began.date() == self.position.clock.date(), began.date())
        if self.proof.selection.salt is not None:  # The checksums find every change to those pages.
            return replace(load, resume=staged, refresh=replace(refresh, compares_checksums=True))
        if self.surveyed.newest:
            since = staged.progress.next_cursor or began - ZONE_SPREAD - self.stream.lookback
            window = self._window(since.replace(microsecond=0), then)
            return replace(load, resume=staged, refresh=replace(refresh, window=window))
        if state.table and self._age(staged, began) > OLDEST_PAGES_WITHOUT_TIMESTAMP:
            return load
        return replace(load, resume=staged, refresh=refresh)

    def _age(self, staged: StagedLoad, began: datetime) -> timedelta:
        now, hours = self.state.now, self.client.hours_of(self.stream)
        by_our_clock, by_the_source = now - staged.started_at, self.position.clock - began
        if hours.is_always:
            return max(by_our_clock, abs(by_the_source))
        # Measured from its last page, or a load that needs more than one night would never end.
        return max(hours.open_time(staged.progressed_at, now), abs(by_the_source - by_our_clock))

    def _some_rows(self, reason_to_reload: str | None) -> SomeRows:
        if reason_to_reload:
            raise ConfigError(
                f"Single rows cannot be reloaded, because {reason_to_reload}.",
                f"Run {sync_command(self.client, self.stream)} first.",
            )
        try:
            wanted = conditions.parse(self.options.where)
        except ValueError as error:
            raise ConfigError(f"--where: {error}") from None
        filters.refuse_unusable(self.stream, "--where", wanted, self._listed)
        return SomeRows(
            self.options.keys, filters.resolve(wanted, self._listed, self.position.clock.date())
        )

    def _window_to_verify(self, limit: datetime | None) -> tuple[datetime, datetime] | None:
        """The update timestamps of the next window that are too old for a late commit to get."""
        newest, position = self.surveyed.newest, self.position
        if not (limit and newest and newest.timestamp and newest.total > self.stream.page_size):
            return None
        since = max(limit, self.state.checkpoint.cursor or limit)
        until = min(newest.timestamp, position.clock - self.stream.lookback - timedelta(seconds=1))
        return (since, until) if since <= until and self.strategy == "delta" else None

    def _is_today(self, moment: datetime | None) -> bool:
        then = self._wall_clock(moment)
        return then is not None and then.date() == self.position.clock.date()

    def _wall_clock(self, moment: datetime | None) -> datetime | None:
        return moment and moment.astimezone(self.client.timezone).replace(
            tzinfo=None, microsecond=0
        )
