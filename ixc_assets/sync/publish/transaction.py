"""The IO manager's step: rows, dead letters, history and cursor, in one transaction."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from functools import partial

from ixc_assets.errors import WarehouseError
from ixc_assets.findings import FindingCode, Severity, with_code
from ixc_assets.keys import EVERY_KEY
from ixc_assets.records.columns import VALID_FROM, VALID_TO
from ixc_assets.sync.events import NewColumns, Published, Warned
from ixc_assets.sync.extract.new_columns import add_missing_columns
from ixc_assets.sync.outcome import Outcome
from ixc_assets.sync.planning.column_guard import listed_before
from ixc_assets.sync.publish import bookkeeping, descriptions
from ixc_assets.sync.publish.finishing import finish_table, write_comments
from ixc_assets.sync.publish.hidden_copies import erase_hidden_copies
from ixc_assets.sync.publish.loading import load, write_history
from ixc_assets.sync.publish.next_layout import next_layout
from ixc_assets.sync.publish.union_view import lock_for_retyping
from ixc_assets.sync.stage import Staged
from ixc_assets.sync.verify.judgement import ValuesRead, count_misfits, judge_columns, judge_edits
from ixc_assets.warehouse.db.comments import Describe
from ixc_assets.warehouse.db.tables import column_types, count_rows
from ixc_assets.warehouse.etl import dead_letter_causes, dead_letters, load_progress
from ixc_assets.warehouse.etl.findings import read_findings
from ixc_assets.warehouse.staging.long_values import handle_long_values
from ixc_assets.warehouse.target.inspection import next_synced_at
from ixc_assets.warehouse.target.layout import Layout
from ixc_assets.warehouse.target.merge import (
    rescued_values,
    values_written,
    verify,
    verify_error,
)
from ixc_assets.warehouse.union_views.columns import BOOKKEEPING


def publish(staged: Staged) -> Outcome:
    session, db = staged.session, staged.session.db
    with session.recording_failure():
        session.log.update(stage="LOAD")
        staged = replace(
            staged, tables=add_missing_columns(session, staged.state, staged.tables, staged.columns)
        )
        handle_long_values(
            staged.staging, staged.tables, session.stream, staged.columns, session.on_blocked
        )
        layout = next_layout(staged)
        with db.transaction():
            outcome = _load_and_verify(staged, layout)
    with suppress(WarehouseError):  # The next run sweeps too.
        load_progress.drop_orphan_tables(db, session.client, session.stream.name)
    _describe(staged, layout, outcome)
    _report_new_columns(staged, layout)
    for finding in outcome.findings:
        # The run's summary has what the counts showed.
        if finding.code.severity < Severity.MISMATCH and finding.code != FindingCode.NOT_RECONCILED:
            session.emit(Warned(finding.message))
    session.emit(Published(outcome))
    return outcome


def _load_and_verify(staged: Staged, layout: Layout) -> Outcome:
    session, plan, tables, staging = staged.session, staged.plan, staged.tables, staged.staging
    db, stream, started = session.db, session.stream.name, time.perf_counter()
    full = plan.reading.is_full
    counts_all = plan.counted == EVERY_KEY
    before = count_rows(db, tables.live) if counts_all and tables.exists else staged.state.rows
    written_at = staged.state.table.signature.written_at if staged.state.table else None
    moment = next_synced_at(staged.session.db, staged.state.checkpoint, written_at)
    rejected = staging.rejected_rows()
    read_everything = full and not staged.verification.mismatch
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
    ]
    if not counts_all and not with_code(FindingCode.NOT_RECONCILED, findings):
        # Only a count of every key can show that the difference is gone.
        findings += with_code(FindingCode.NOT_RECONCILED, read_findings(db, stream))
    erase_hidden_copies(session)
    findings += finish_table(session, layout, union_was_emptied=union_was_emptied)
    outcome = Outcome(
        mode=plan.reading.mode,
        resumed=bool(plan.reading.resume),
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


def _describe(staged: Staged, layout: Layout, outcome: Outcome) -> None:
    stream, tables = staged.session.stream, staged.tables
    entry = descriptions.entry_of(stream)
    synced = {"", *layout.stored, *BOOKKEEPING, VALID_FROM, VALID_TO}

    def of_synced_columns(describe: Callable[..., str | None]) -> Describe:
        return lambda column: describe(entry, layout.hashed, column) if column in synced else None

    wanted = {tables.main: of_synced_columns(descriptions.of_table)}
    if stream.history or staged.state.history:
        wanted[tables.history] = of_synced_columns(descriptions.of_history)
    of_union = partial(descriptions.of_union, stream.entry)
    write_comments(staged.session, wanted, of_union, outcome.findings)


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
