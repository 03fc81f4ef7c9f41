"""The IO manager's step: rows, dead letters, history and cursor, in one transaction."""

import time
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta

from ixc_assets.errors import IxcAssetsError, WarehouseError
from ixc_assets.keys import EVERY_KEY
from ixc_assets.sync import record
from ixc_assets.sync.column_guard import listed_before, quoted
from ixc_assets.sync.comments import write_comments
from ixc_assets.sync.events import NewColumns, Published, Warned
from ixc_assets.sync.extract import Staged
from ixc_assets.sync.loading import load, write_history
from ixc_assets.sync.outcome import Comparison, Outcome
from ixc_assets.sync.plan import FullLoad
from ixc_assets.sync.prepare import widen
from ixc_assets.sync.unions import lock_for_retyping, update_union
from ixc_assets.warehouse import causes, dead_letters, staged_loads
from ixc_assets.warehouse.layout import Layout
from ixc_assets.warehouse.load import failed_to_verify, rescued_values, verify
from ixc_assets.warehouse.tables import column_types, count_rows


def publish(staged: Staged) -> Outcome:
    session, db = staged.session, staged.session.db
    with session.recording_failure():
        session.log.note(stage="LOAD")
        staged = replace(staged, tables=widen(session, staged.state, staged.tables, staged.columns))
        layout = record.next_layout(staged)
        with db.transaction():
            outcome, union_is_behind = _load_and_verify(staged, layout)
    with suppress(WarehouseError):  # The next run sweeps too.
        staged_loads.sweep(db, session.client, session.stream.name)
    write_comments(staged, layout, has_union=not union_is_behind)
    _tell_of_columns(staged, layout)
    session.tell(Published(outcome))
    return outcome


def _load_and_verify(staged: Staged, layout: Layout) -> tuple[Outcome, bool]:
    """Also returns whether the union view was left behind."""
    session, plan, tables, staging = staged.session, staged.plan, staged.tables, staged.staging
    db, stream, started = session.db, session.stream.name, time.perf_counter()
    full = plan.reading if isinstance(plan.reading, FullLoad) else None
    comparison = staged.verdict.comparison
    counts_all = plan.counted == EVERY_KEY
    before = count_rows(db, tables.live) if counts_all and tables.exists else staged.state.rows
    moment = _moment(staged)
    rejected = staging.rejected_rows()
    read_everything = bool(full and comparison and not comparison.problem)
    new_letters = dead_letters.file_letters(
        staging, stream, session.log.run_id, read_everything=read_everything
    )
    union_was_emptied = lock_for_retyping(staged)
    changes = load(staged, moment)
    table_rows = before + changes.inserted - changes.deleted
    write_history(staged, table_rows if counts_all else None)
    loaded = time.perf_counter()

    verify(staging, tables, list(staged.columns.stored.values()), changes)
    is_changed = tables.exists and (changes.inserted or changes.updated or changes.deleted)
    if counts_all and is_changed and (found := count_rows(db, tables.live)) != table_rows:
        raise failed_to_verify(
            tables.main, f"the table has {found:,} rows and should have {table_rows:,}"
        )
    cursor = record.write_state(staged, layout, table_rows, moment)
    if full or not plan.keeps_staged_load:
        staged_loads.forget(db, stream)
    spent = {"LOAD": loaded - started, "VERIFY": time.perf_counter() - loaded}
    letters, rescued = causes.summarize(db, stream), rescued_values(db, tables.main)
    # Last, since the view's readers wait from here to the commit.
    if behind := update_union(staged, layout, union_was_emptied):
        comparison = _with_problem(staged, behind)
    outcome = Outcome(
        mode=plan.reading.mode,
        resumed=bool(full and full.resume),
        extracted=staging.progress.extracted,
        rejected=rejected,
        repeated=staging.progress.repeated,
        changes=changes,
        table_rows=table_rows,
        column_types=column_types(db, tables.main),
        cursor_before=staged.state.checkpoint.cursor,
        cursor_after=cursor,
        requests=staged.requests,
        timings={**staged.timings, **{stage: timedelta(seconds=s) for stage, s in spent.items()}},
        comparison=comparison,
        new_letters=new_letters,
        open_letters=letters,
        rescued=rescued,
    )
    record.log_success(session.log, outcome)
    return outcome, bool(behind)


def _with_problem(staged: Staged, error: IxcAssetsError) -> Comparison | None:
    """A union view that lacks rows or columns is a copy that does not match IXC."""
    problem = f"The table is loaded, but its union view is behind. {error}"
    if not (found := staged.verdict.comparison):  # Only some rows were reloaded.
        staged.session.tell(Warned(problem))
        return None
    if found.problem:
        return replace(found, problem=f"{found.problem} {problem}")
    return replace(found, problem=problem, can_retry=error.can_retry, unrepaired=False)


def _moment(staged: Staged) -> datetime:
    """Later than any `_synced_at` given out before, even if the server's clock was set back."""
    state = staged.state
    moment: datetime = staged.session.db.value(
        "SELECT greatest(clock_timestamp(), greatest({a}::timestamptz, {b}::timestamptz) + '2 us')",
        a=state.checkpoint.changed_at,
        b=state.table and state.table.trace.written_at,
    )
    return moment


def _tell_of_columns(staged: Staged, layout: Layout) -> None:
    before, columns, tell = staged.state.layout, staged.columns, staged.session.tell
    if new := [
        s for s in layout.listed if s not in listed_before(before) and s not in before.names
    ]:
        tell(
            NewColumns(
                [s for s in new if columns.keeps(s)],
                [s for s in new if not columns.keeps(s)],
                not staged.tables.exists,
            )
        )
    if layout.unlisted:
        way_out = "Drop the column from the table"
        if staged.session.client.union_schema:  # The view would refuse the DROP.
            way_out = "Name the column in `exclude`, which erases it,"
        tell(
            Warned(
                f"IXC has stopped listing {quoted(layout.unlisted)}. The stored values are kept, and "
                f"will not change. {way_out} to end this warning."
            )
        )
