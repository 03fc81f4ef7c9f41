"""Makes a run's plan from the settings, the stored state, the survey and the options. Pure."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.errors import quoted
from ixc_assets.keys import EVERY_KEY
from ixc_assets.sync.options import Options, sync_command
from ixc_assets.sync.planning import filters
from ixc_assets.sync.planning.column_plan import plan_columns
from ixc_assets.sync.planning.cursor import (
    next_cursor,
)
from ixc_assets.sync.planning.delete_limits import DeleteLimits
from ixc_assets.sync.planning.plan import (
    Plan,
)
from ixc_assets.sync.planning.reading_choice import choose_reading
from ixc_assets.sync.planning.situation import Situation
from ixc_assets.sync.planning.survey import SourceState
from ixc_assets.warehouse.target.inspection import StoredState


def surveys_recent_keys_only(stream: StreamConfig, state: StoredState, options: Options) -> bool:
    """IXC counts the whole filter for every reply, which is too much for each run of a large table."""
    return state.is_large and stream.strategy != "full" and not options.full


def make_plan(
    client: ClientConfig,
    stream: StreamConfig,
    state: StoredState,
    surveyed: SourceState,
    options: Options,
) -> Plan:
    """Call `check_preconditions` first."""
    columns = plan_columns(client, stream, state, surveyed.columns, options, surveyed.survey.types)
    run = Situation(client, stream, state, surveyed, options, columns)
    position = run.position
    reading = choose_reading(run)
    limit = next_cursor(position.newest, position.clock, stream.lookback)
    counts_all = reading.is_full or run.counts_every_key
    return Plan(
        source=run.source,
        reading=reading,
        strategy=run.strategy,
        columns=run.columns,
        selection=run.proof.selection_for(is_full=reading.is_full),
        proves_values_daily=run.proof.is_daily,
        delete_limits=_delete_limits(run),
        position=position,
        next_cursor=limit and limit.replace(microsecond=0),
        window_to_verify=_window_to_verify(run, limit),
        open_rows=run.open_rows,
        recheck_may_fall_back="recheck" not in stream.chosen,
        sliding=filters.resolve(
            tuple(c for c in stream.where if c.days_ago is not None),
            run.listed,
            position.clock.date(),
        ),
        counted=EVERY_KEY if counts_all else run.surveyed.span,
        is_first_of_the_day=not run.is_today(state.last_done.counted_at),
        # Only a count can show that the rows of a blocked delete are back.
        reconciles=stream.reconcile or bool(state.checkpoint.blocked_delete),
        keeps_staged_load=run.resumable_load is not None,
        top_key_fell=run.top_key_fell,
        warnings=tuple(_warnings(run)),
    )


def _warnings(run: Situation) -> Iterator[str]:
    stream, surveyed, columns = run.stream, run.surveyed, run.columns
    yield from columns.guard.warnings(surveyed.columns)
    if run.strategy != stream.strategy and surveyed.cursor_error:
        yield f"{surveyed.cursor_error.cause} So this stream is read in full."
    if run.strategy != "full":
        yield from run.proof.warnings
        if stream.recheck and not (run.proof.is_daily or run.recheck):
            why = filters.objection(stream, stream.recheck, surveyed.columns)
            yield f"The default `recheck` is left out: it has a condition on {why}."
    keeps = columns.columns().keeps
    not_stored = [b for b in set(stream.entry.branches) & set(columns.listed) if not keeps(b)]
    if not_stored and stream.source == "api":
        yield (
            f"{quoted(not_stored)} is not stored. So if the API user loses access to a small "
            "branch or sector, its rows look like ordinary deletes. Add the column to `fields`, "
            "or take it out of `exclude`."
        )
    if run.state.table and (triggers := run.state.table.triggers):
        yield (
            f"The table has a DELETE or UPDATE trigger of yours: {quoted(triggers)}. An edit in "
            "IXC is loaded as a DELETE and an INSERT, so it fires DELETE triggers and never "
            "UPDATE triggers. To follow changes, use `_synced_at` and `etl.deleted_rows`."
        )


def _delete_limits(run: Situation) -> DeleteLimits:
    stream, state = run.stream, run.state
    is_same_where = state.checkpoint.where == sorted(map(str, stream.where))
    return DeleteLimits(
        table_rows=state.rows,
        max_deletes=stream.max_deletes,
        blocked_before=state.checkpoint.blocked_delete,
        is_confirmed=run.options.allow_mass_delete,
        keeps_rows=stream.keep_deleted,
        allows_leaving_filter=bool(stream.where) and is_same_where,
        is_clock_far_ahead=run.surveyed.survey.server_time - state.now > timedelta(days=1),
        command=sync_command(run.client, stream, "allow_mass_delete"),
        source=stream.source,
    )


def _window_to_verify(run: Situation, limit: datetime | None) -> tuple[datetime, datetime] | None:
    """The update timestamps of the next window that are too old for a late commit to get."""
    newest, position = run.surveyed.newest, run.position
    if not (limit and newest and newest.timestamp and newest.total > run.stream.page_size):
        return None
    since = max(limit, run.state.checkpoint.cursor or limit)
    until = min(newest.timestamp, position.clock - run.stream.lookback - timedelta(seconds=1))
    return (since, until) if since <= until and run.strategy == "delta" else None
