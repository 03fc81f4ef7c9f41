"""What a publish leaves for the next run to plan from."""

from dataclasses import replace
from datetime import UTC, datetime

from ixc_assets.config import cron
from ixc_assets.keys import EVERY_KEY
from ixc_assets.records.privacy import key_fingerprint
from ixc_assets.records.schema import schema_columns, schema_fingerprint
from ixc_assets.sync.column_guard import listed_before
from ixc_assets.sync.extract import Staged
from ixc_assets.sync.fingerprints import shape
from ixc_assets.sync.outcome import Comparison, Outcome
from ixc_assets.sync.plan import Append, Delta, FullLoad, SomeRows
from ixc_assets.warehouse import stream_states
from ixc_assets.warehouse.checkpoints import Checkpoint, Trace, write_checkpoint
from ixc_assets.warehouse.history import tracked_columns
from ixc_assets.warehouse.layout import Layout, forget_recorded_layout, write_layout
from ixc_assets.warehouse.runs import RunLog
from ixc_assets.warehouse.state import read_trace


def settled_columns(staged: Staged) -> list[str]:
    """The columns that a full load wrote for every row, under the rules still in force."""
    old, plan, model = staged.state.layout, staged.plan.columns, staged.session.stream.model
    unsettled = set(plan.table.columns)
    if old.schema != schema_fingerprint(model):
        unsettled |= {*_validated(staged), *old.validated}
    stored = {column.name for column in staged.columns.stored.values()}
    return [name for name in old.settled if name in stored - unsettled]


def next_layout(staged: Staged) -> Layout:
    client, stream = staged.session.client, staged.session.stream
    old, plan, reading = staged.state.layout, staged.plan.columns, staged.plan.reading
    columns = list(staged.columns.stored.values())
    stored = sorted(column.name for column in columns)
    hashed = sorted(
        {column.name for column in columns if column.hashed} | plan.still_hashed & set(stored)
    )
    listed_now = {*plan.listed, *staged.staging.progress.listed}
    listed = listed_before(old) | listed_now
    unlisted = listed - listed_now if listed_now else set(old.unlisted)
    if not isinstance(reading, FullLoad):
        unlisted = {*unlisted, *old.unlisted}
    history = staged.state.history and staged.state.history.layout
    tracked = [name for name in (history or old).tracked if name not in plan.history.erased]
    if stream.history:
        tracked = sorted(column.name for column in tracked_columns(stream, columns))
    comparison = staged.verdict.comparison
    is_refused = comparison is None or comparison.refused_rows
    return Layout(
        key=staged.tables.main.key_name,
        names=staged.columns.names,
        stored=stored,
        hashed=hashed,
        hash_key=(key_fingerprint(client.hash_key) if stream.hash else old.hash_key)
        if hashed
        else None,
        # Until the letters have had their turn, a new schema must go on looking new.
        schema=old.schema if isinstance(reading, SomeRows) else schema_fingerprint(stream.model),
        validated=_validated(staged),
        settled=stored if isinstance(reading, FullLoad) else settled_columns(staged),
        tracked=tracked,
        listed=sorted(listed),
        unlisted=sorted(source for source in unlisted if source in staged.columns.stored),
        where=old.where if is_refused else sorted(map(str, stream.where)),
    )


def write_state(staged: Staged, layout: Layout, rows: int, moment: datetime) -> datetime | None:
    """Returns the cursor."""
    db, stream, state, tables = (
        staged.session.db,
        staged.session.stream,
        staged.state,
        staged.tables,
    )
    has_history = bool(state.history or stream.history)
    is_recorded = forget_recorded_layout(db, tables.main)
    for table, found in ((tables.main, state.table), (tables.history, state.history))[
        : 1 + has_history
    ]:
        if is_recorded or not found or found.layout != layout:
            write_layout(db, table, tables.marker, layout)
    checkpoint = replace(
        _next_position(staged),
        rows=rows,
        changed_at=moment,
        table=read_trace(db, tables.main),
        history=read_trace(db, tables.history) if has_history else Trace(),
        history_is_current=bool(stream.history),
    )
    write_checkpoint(db, stream.name, checkpoint)
    if not isinstance(staged.plan.reading, SomeRows):
        stream_states.note(db, stream.name, strategy=staged.plan.strategy, **_chores_done(staged))
    return checkpoint.cursor


def log_success(log: RunLog, outcome: Outcome) -> None:
    comparison = outcome.comparison
    log.finish(
        "success",
        stage="VERIFY",
        **outcome.row_counts,
        rows_changed_without_stamp=outcome.changes.unstamped,
        table_rows=outcome.table_rows,
        source_rows=comparison.source_rows if comparison and comparison.span.after < 0 else None,
        matches_source=not comparison.problem if comparison and not comparison.unrepaired else None,
        error=outcome.mismatch,
        can_retry=comparison.can_retry if comparison and comparison.problem else None,
        new_dead_letters=outcome.new_letters,
        rescued_values=sum(outcome.rescued.values()),
        cursor_before=outcome.cursor_before,
        cursor_after=outcome.cursor_after,
        timings={stage.lower(): took.total_seconds() for stage, took in outcome.timings.items()},
    )


def _validated(staged: Staged) -> list[str]:
    in_schema = schema_columns(staged.session.stream.model)
    return sorted(c.name for c in staged.columns.stored.values() if c.source.lower() in in_schema)


def _next_position(staged: Staged) -> Checkpoint:
    client, stream = staged.session.client, staged.session.stream
    plan, verdict, old = staged.plan, staged.verdict, staged.state.checkpoint
    reading, comparison = plan.reading, verdict.comparison
    if isinstance(reading, SomeRows) or not comparison:
        return old
    now = replace(
        old, base_url=client.api.base_url, shape=shape(client, stream), top_key=verdict.top_key
    )
    window = reading.refresh.window
    if comparison.problem:
        return _held_back(staged, comparison, now)
    if (
        old.refusal
        and old.refusal.owes_reload
        and not (isinstance(reading, FullLoad) or plan.guard.lifted)
    ):
        now = replace(now, shape=None)
    cursor = plan.ceiling
    if isinstance(reading, Delta) and window:
        cursor = max(window.since, cursor or window.since)
    elif isinstance(reading, Append):
        cursor = old.cursor
    return replace(
        now,
        cursor=cursor,
        mark=old.mark if isinstance(reading, Append) else plan.mark,
        seal=verdict.seal,
        refusal=None,
        where_day=plan.mark.clock.date(),
    )


def _held_back(staged: Staged, comparison: Comparison, now: Checkpoint) -> Checkpoint:
    """Rows that IXC hides now may hold edits, which a moved cursor would skip for good."""
    plan, reading, old = staged.plan, staged.plan.reading, staged.state.checkpoint
    now = replace(now, seal=None)
    if isinstance(reading, Delta) and reading.refresh.window and old.cursor:
        now = replace(now, cursor=min(old.cursor, reading.refresh.window.since))
    is_full = isinstance(reading, FullLoad)
    is_repair = isinstance(reading, FullLoad) and reading.is_repair
    if comparison.refused_rows:
        lacks_a_cursor = is_full and not old.cursor
        owes_reload = is_repair or lacks_a_cursor or bool(old.refusal and old.refusal.owes_reload)
        refusal = plan.guard.refusal(comparison.refused_rows)
        refusal = replace(refusal, day=plan.mark.clock.date(), owes_reload=owes_reload)
        return replace(now, refusal=refusal, mark=plan.mark if lacks_a_cursor else old.mark)
    if not staged.tables.exists:
        return replace(now, cursor=None, mark=plan.mark if plan.reconciles else None)
    return replace(now, shape=None) if is_repair else now


def _chores_done(staged: Staged) -> dict[str, datetime | None]:
    client, stream, plan = staged.session.client, staged.session.stream, staged.plan
    reading, comparison = plan.reading, staged.verdict.comparison
    began = plan.mark.clock.replace(tzinfo=client.timezone)
    done: dict[str, datetime | None] = {}
    if comparison and comparison.problem:
        done["counted_at"] = None
    elif plan.counted == EVERY_KEY:
        done["counted_at"] = began
    is_whole = comparison and (comparison.refused_rows or not comparison.problem)
    if isinstance(reading, Delta | Append) and reading.refresh.recheck and is_whole:
        done["rechecked_at"] = began
    last_full = staged.state.chores.last_full_at
    if isinstance(reading, FullLoad) and is_whole:
        last_full = datetime.now(UTC)
        done |= {"rechecked_at": began, "last_full_at": last_full, "full_asked_at": None}
    weekly = plan.strategy != "full" and stream.full_schedule
    done["full_due_at"] = (
        cron.due_after(weekly, last_full, client.timezone) if weekly and last_full else None
    )
    return done
