"""The IO manager's step: rows, dead letters, history and cursor, in one transaction."""

import time
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta

from ixc_assets.errors import WarehouseError
from ixc_assets.findings import MISMATCHES, Finding, FindingCode
from ixc_assets.keys import EVERY_KEY
from ixc_assets.sync.events import NewColumns, Published, Warned
from ixc_assets.sync.extract.new_columns import add_missing_columns
from ixc_assets.sync.outcome import Outcome
from ixc_assets.sync.planning.column_guard import listed_before
from ixc_assets.sync.planning.plan import FullLoad
from ixc_assets.sync.publish import bookkeeping
from ixc_assets.sync.publish.comments import write_comments
from ixc_assets.sync.publish.loading import load, write_history
from ixc_assets.sync.publish.next_layout import next_layout
from ixc_assets.sync.publish.readers import grant_to_readers
from ixc_assets.sync.publish.row_security import exposed_views, protect_copies, protect_copies_early
from ixc_assets.sync.publish.union_view import lock_for_retyping, update_union
from ixc_assets.sync.stage import Staged
from ixc_assets.sync.verify.judgement import ValuesRead, count_misfits, judge_columns, judge_edits
from ixc_assets.warehouse.db.tables import column_types, count_rows
from ixc_assets.warehouse.etl import dead_letter_causes, dead_letters, load_progress
from ixc_assets.warehouse.staging.long_values import handle_long_values
from ixc_assets.warehouse.target.layout import Layout
from ixc_assets.warehouse.target.merge import (
    rescued_values,
    values_written,
    verify,
    verify_error,
)


def publish(staged: Staged) -> Outcome:
    session, db = staged.session, staged.session.db
    with session.recording_failure():
        session.log.update(stage="LOAD")
        staged = replace(
            staged, tables=add_missing_columns(session, staged.state, staged.tables, staged.columns)
        )
        protect_copies_early(staged)
        handle_long_values(
            staged.staging, staged.tables, session.stream, staged.columns, session.on_blocked
        )
        layout = next_layout(staged)
        with db.transaction():
            outcome = _load_and_verify(staged, layout)
    with suppress(WarehouseError):  # The next run sweeps too.
        load_progress.drop_orphan_tables(db, session.client, session.stream.name)
    union_is_behind = any(each.code == FindingCode.UNION_BEHIND for each in outcome.findings)
    write_comments(staged, layout, has_union=not union_is_behind)
    _report_new_columns(staged, layout)
    for finding in outcome.findings:
        # The run's summary has what the counts showed.
        if finding.code not in (*MISMATCHES, FindingCode.NOT_RECONCILED):
            session.emit(Warned(finding.message))
    session.emit(Published(outcome))
    return outcome


def _load_and_verify(staged: Staged, layout: Layout) -> Outcome:
    session, plan, tables, staging = staged.session, staged.plan, staged.tables, staged.staging
    db, stream, started = session.db, session.stream.name, time.perf_counter()
    full = plan.reading if isinstance(plan.reading, FullLoad) else None
    counts_all = plan.counted == EVERY_KEY
    before = count_rows(db, tables.live) if counts_all and tables.exists else staged.state.rows
    moment = _moment(staged)
    rejected = staging.rejected_rows()
    read_everything = bool(full and not staged.verification.mismatch)
    rescued_before = rescued_values(db, tables.main) if tables.exists else {}
    new_dead_letters = dead_letters.write_dead_letters(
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
        raise verify_error(
            tables.main, f"the table has {found:,} rows and should have {table_rows:,}"
        )
    rescued = rescued_values(db, tables.main)
    columns = rescued.keys() & set(layout.stored)
    written = values_written(db, tables, columns, None if full else moment)
    read = {name: ValuesRead(*counts) for name, counts in written.items()}
    misfits = count_misfits(staged.state.checkpoint.misfits, read, rescued_before, rescued)
    cursor = bookkeeping.write_state(staged, layout, table_rows, misfits, moment)
    if full or not plan.keeps_staged_load:
        load_progress.delete_record(db, stream)
    spent = {"LOAD": loaded - started, "VERIFY": time.perf_counter() - loaded}
    open_dead_letters = dead_letter_causes.summarize(db, stream)
    findings = [
        *staged.verification.findings,
        *judge_columns(layout.unlisted, misfits),
        *judge_edits(changes.missed_by_recheck),
        *protect_copies(staged),
    ]
    # Last, since the view's readers wait from here to the commit.
    if behind := update_union(staged, layout, union_was_emptied):
        message = f"The table is loaded, but its union view is behind. {behind}"
        findings.append(Finding(FindingCode.UNION_BEHIND, message, behind.can_retry))
        findings += exposed_views(staged, behind.can_retry)
    grant_to_readers(staged, findings)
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
        verification=replace(
            staged.verification, findings=tuple(findings), open_dead_letters=open_dead_letters.count
        ),
        new_dead_letters=new_dead_letters,
        open_dead_letters=open_dead_letters,
        rescued=rescued,
    )
    bookkeeping.log_success(session.log, outcome)
    return outcome


def _moment(staged: Staged) -> datetime:
    """Later than any `_synced_at` given out before, even if the server's clock was set back."""
    state = staged.state
    moment: datetime = staged.session.db.value(
        "SELECT greatest(clock_timestamp(), greatest({a}::timestamptz, {b}::timestamptz) + '2 us')",
        a=state.checkpoint.changed_at,
        b=state.table and state.table.signature.written_at,
    )
    return moment


def _report_new_columns(staged: Staged, layout: Layout) -> None:
    before, columns, emit = staged.state.layout, staged.columns, staged.session.emit
    if new := [
        s for s in layout.listed if s not in listed_before(before) and s not in before.names
    ]:
        emit(
            NewColumns(
                [s for s in new if columns.keeps(s)],
                [s for s in new if not columns.keeps(s)],
                not staged.tables.exists,
            )
        )
