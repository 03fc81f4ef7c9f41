"""What a plan is made from, and the facts that follow from it. Pure."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from ixc_assets.catalog import Strategy
from ixc_assets.config import ClientConfig, StreamConfig, conditions
from ixc_assets.errors import AccessError
from ixc_assets.keys import BEFORE_FIRST
from ixc_assets.sources import describe_source
from ixc_assets.sources.protocol import SourceInfo
from ixc_assets.sync.options import Options
from ixc_assets.sync.planning import filters
from ixc_assets.sync.planning.column_guard import listed_before
from ixc_assets.sync.planning.column_plan import ColumnPlan
from ixc_assets.sync.planning.fingerprints import staging_fingerprint
from ixc_assets.sync.planning.proof import ProofPlan, plan_proof
from ixc_assets.sync.planning.survey import SourceState
from ixc_assets.warehouse.etl.checkpoints import SourcePosition
from ixc_assets.warehouse.etl.load_progress import StagedLoad
from ixc_assets.warehouse.target.inspection import StoredState


@dataclass(frozen=True)
class Situation:
    client: ClientConfig
    stream: StreamConfig
    state: StoredState
    surveyed: SourceState
    options: Options
    columns: ColumnPlan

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
        is_done_today = self.is_today(self.state.last_done.values_proved_at) or bool(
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
        if filters.objection(stream, stream.recheck, self.listed):
            return ()
        return filters.resolve(stream.recheck, self.listed, self.position.clock.date())

    @cached_property
    def listed(self) -> Collection[str]:
        return self.surveyed.columns or listed_before(self.state.layout)

    @cached_property
    def resumable_load(self) -> StagedLoad | None:
        """An unfinished load whose pages this run can continue from."""
        staged = self.state.staged
        if not (
            staged
            and staged.fingerprint == staging_fingerprint(self.client, self.stream)
            and self.source.is_at(staged.progress.source_address)
            and staged.progress.checksum_version == self.proof.selection.checksum_version
        ):
            return None
        names, listed = staged.progress.names, staged.progress.listed
        columns = self.columns.columns(names)
        wanted = {(column.name, column.type) for column in columns.stored.values()}
        present = {(name, kind) for name, kind in staged.columns.items() if name in names.values()}
        # The staged pages lack a column that IXC has added since, or has listed again.
        added = set(filter(columns.keeps, self.surveyed.columns)) - set(listed or names)
        return staged if present <= wanted and not (added and self.state.table) else None

    @cached_property
    def top_key_fell(self) -> bool:
        now, before = self.surveyed.survey.top_key, self.state.top_key
        has_fallen = (BEFORE_FIRST if now is None else now) < before
        return self.stream.keep_deleted and (has_fallen or self.state.checkpoint.top_key_fell)

    @cached_property
    def counts_every_key(self) -> bool:
        state = self.state
        is_asked = bool(self.options.overrides or state.checkpoint.blocked_delete)
        return is_asked or self.proof.is_due or not self.is_today(state.last_done.counted_at)

    def is_today(self, moment: datetime | None) -> bool:
        then = self.wall_clock(moment)
        return then is not None and then.date() == self.position.clock.date()

    def wall_clock(self, moment: datetime | None) -> datetime | None:
        return moment and moment.astimezone(self.client.timezone).replace(
            tzinfo=None, microsecond=0
        )
