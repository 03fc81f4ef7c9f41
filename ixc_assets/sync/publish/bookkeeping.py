"""Writes what a publish leaves for the next run to plan from, and its line in the run log."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, datetime

from ixc_assets.findings import FindingCode, with_code
from ixc_assets.sync.outcome import Outcome
from ixc_assets.sync.publish.next_state import next_state
from ixc_assets.sync.stage import Staged
from ixc_assets.warehouse.db.tables import has_marker
from ixc_assets.warehouse.etl import checksums, stream_states
from ixc_assets.warehouse.etl.checkpoints import TableSignature, write_checkpoint
from ixc_assets.warehouse.etl.findings import replace_findings
from ixc_assets.warehouse.etl.run_log import RunLog
from ixc_assets.warehouse.target.inspection import read_signature
from ixc_assets.warehouse.target.layout import Layout, write_layout


def write_state(
    staged: Staged, layout: Layout, rows: int, misfits: Mapping[str, int], moment: datetime
) -> datetime | None:
    """Returns the cursor."""
    session, state, tables = staged.session, staged.state, staged.tables
    db, client, stream = session.db, session.client, session.stream
    has_history = bool(state.history or stream.history)
    for table, exists in (
        (tables.main, True),
        (tables.history, has_history),
        (tables.reused, state.reused or has_marker(db, tables.reused, tables.marker)),
    ):
        if exists:
            write_layout(db, table, tables.marker, layout)
    after = next_state(
        client, stream, state, staged.plan, staged.reached, staged.verification, datetime.now(UTC)
    )
    checkpoint = replace(
        after.checkpoint,
        rows=rows,
        misfits=dict(misfits),
        changed_at=moment,
        table=read_signature(db, tables.main),
        history=read_signature(db, tables.history) if has_history else TableSignature(),
        history_is_current=bool(stream.history),
    )
    write_checkpoint(db, stream.name, checkpoint)
    if staged.plan.reading.is_full or not staged.staging.checksums:
        checksums.clear(db, stream.name)
    if staged.staging.checksums:
        checksums.replace_blocks(db, stream.name, staged.staging.checksums.table)
    if "rechecked_at" in after.last_done and not staged.verification.mismatch:
        staged.open_rows.forget_closed()
    if after.last_done:
        stream_states.update(db, stream.name, **after.last_done)
    return checkpoint.cursor


def log_success(log: RunLog, outcome: Outcome) -> None:
    counts = outcome.comparison
    is_unreconciled = with_code(FindingCode.NOT_RECONCILED, outcome.findings)
    is_known = outcome.mismatch or (counts and not is_unreconciled)
    if outcome.mode != "rows":  # Some rows say nothing of the whole table.
        replace_findings(log.db, log.name, outcome.findings)
    log.finish_with(
        "success",
        outcome.findings,
        stage="VERIFY",
        **outcome.row_counts,
        rows_changed_without_stamp=outcome.changes.missed_by_cursor,
        table_rows=outcome.table_rows,
        source_rows=counts.source_rows if counts and counts.counts_every_key else None,
        matches_source=not outcome.mismatch if is_known else None,
        proof=outcome.verification.proof,
        new_dead_letters=outcome.new_dead_letters,
        rescued_values=sum(outcome.rescued.values()),
        cursor_before=outcome.cursor_before,
        cursor_after=outcome.cursor_after,
        timings={stage.lower(): took.total_seconds() for stage, took in outcome.timings.items()},
    )
