"""Writes the staged rows, and what the plan says of columns, to the table and its history."""

from dataclasses import replace
from datetime import datetime
from functools import partial

from psycopg2 import sql

from ixc_assets.config.conditions import Condition
from ixc_assets.records.columns import DELETED_AT, SYNCED_AT
from ixc_assets.sync.events import Warned
from ixc_assets.sync.extract.open_rows import read_by_the_schema
from ixc_assets.sync.planning import filters
from ixc_assets.sync.planning.fingerprints import are_same_settings
from ixc_assets.sync.stage import Staged
from ixc_assets.warehouse.db.indexes import ensure_indexes, indexed_columns
from ixc_assets.warehouse.db.tables import column_types
from ixc_assets.warehouse.etl import dead_letters, recheck_keys
from ixc_assets.warehouse.target import history, reused_keys
from ixc_assets.warehouse.target.first_load import promote_staging
from ixc_assets.warehouse.target.merge import (
    Changes,
    EditDetection,
    keep_unlisted_values,
    remove_rows,
    replace_rows,
    touched_keys,
)
from ixc_assets.warehouse.target.schema_evolution import change_columns, clear_statistics
from ixc_assets.warehouse.target.sql_conditions import Matcher


def load(staged: Staged, moment: datetime) -> Changes:
    """The tables whose types change must be locked already."""
    db, stream, tables, staging = (
        staged.session.db,
        staged.session.stream,
        staged.tables,
        staged.staging,
    )
    _change_columns(staged, moment)
    if not tables.exists:
        changes = promote_staging(db, staging.rows, tables, moment)
    else:
        if staged.state.has_archived_rows and not stream.keep_deleted:
            db.run("DELETE FROM {table} WHERE _deleted_at IS NOT NULL", table=tables.main)
        keep_unlisted_values(staging, tables.main)
        if stream.keep_deleted:
            _set_reused_keys_aside(staged, moment)
        deleted = remove_rows(db, tables, moment, keep=stream.keep_deleted)
        columns = list(staged.columns.stored.values())
        changes = replace(
            replace_rows(staging, tables, columns, moment, _edit_detection(staged)), deleted=deleted
        )
    indexed = indexed_columns(stream, staged.columns)
    ensure_indexes(db, tables.main, [SYNCED_AT, DELETED_AT, *indexed])
    return changes


def write_history(staged: Staged, table_rows: int | None) -> None:
    """`table_rows` is None when the table is too large to count in this run."""
    db, stream, state, plan = staged.session.db, staged.session.stream, staged.state, staged.plan
    if not stream.history:
        return
    columns = list(staged.columns.stored.values())
    tracked = history.tracked_columns(stream, columns)
    if not state.history:
        history.create_history(db, staged.tables, tracked)
    known: set[str] = set()
    if state.history:
        # The open versions have no value for a column that was dropped and is back.
        known = state.history.columns.keys() - plan.columns.history.erased
        known &= set(state.history.layout.tracked) if state.history.layout else known
    is_current = (
        state.checkpoint.history_is_current and plan.columns.history_is_unaltered and state.history
    )
    record = partial(
        history.record_history,
        db,
        staged.tables,
        [column.name for column in tracked if column.name in known],
        [column.name for column in tracked if column.name not in known],
        [column.name for column in columns if column not in tracked],
    )
    if not is_current or plan.reading.is_full:
        record(None)
        return
    record(touched_keys(db))
    if table_rows is not None and history.open_versions(db, staged.tables) != table_rows:
        # Someone removed rows by hand, so keys that this run did not touch differ too.
        record(None)


def _set_reused_keys_aside(staged: Staged, moment: datetime) -> None:
    if rows := reused_keys.copy_to_reused(
        staged.staging,
        staged.tables,
        list(staged.columns.stored.values()),
        moment,
        has_table=bool(staged.state.reused),
        live_rows_after=staged.verification.reused_after,
    ):
        message = f"IXC lists other values under the keys of {rows:,} kept rows."
        staged.session.emit(Warned(f"{message} The old rows are now in {staged.tables.reused}."))


def _change_columns(staged: Staged, moment: datetime) -> None:
    session, plan, tables = staged.session, staged.plan.columns, staged.tables
    client, stream, db = session.client, session.stream, session.db
    for table, column_changes in plan.column_changes_by_table(tables).items():
        change_columns(
            db, table, column_changes, list(staged.columns.stored.values()), client.hash_key, moment
        )
        if column_changes.columns:
            clear_statistics(db, table, sorted(column_changes.columns))
    erased = plan.table.erased | plan.history.erased | plan.reused.erased
    if erased or not (
        plan.table_is_unaltered
        and are_same_settings(staged.state.checkpoint.settings_fingerprint, client, stream)
    ):

        def may_keep(ixc_name: str, is_hashed: bool) -> bool:
            is_outdated = plan.names.get(ixc_name) in erased
            in_clear = ixc_name.lower() in stream.hash and not is_hashed
            return staged.columns.keeps(ixc_name) and not (is_outdated or in_clear)

        dead_letters.scrub(db, stream.name, may_keep)


def _edit_detection(staged: Staged) -> EditDetection:
    """How to tell an edit that the stream's strategy would have missed."""
    plan, stream, cursor = staged.plan, staged.session.stream, staged.state.checkpoint.cursor
    reading = plan.reading
    window = reading.cursor_window
    went_back = window and window.rewind
    if (
        plan.strategy == "full"
        or reading.is_repair
        or went_back
        or (plan.strategy == "delta" and not cursor)
    ):
        return EditDetection()
    db, names = staged.session.db, staged.columns.names
    matcher = Matcher(names, column_types(db, staged.staging.rows))
    by_cursor: sql.Composable = sql.SQL("false")
    if plan.strategy == "delta":
        since = (
            Condition(
                str(stream.replication_key), ">=", (str(window.since if window else cursor),)
            ),
        )
        # An update timestamp that went back means a restore, which a delta finds.
        by_cursor = db.compose(
            "({recent} OR s.{timestamp} < t.{timestamp})",
            recent=matcher.all_of(since, "s"),
            timestamp=sql.Identifier(names[str(stream.replication_key)]),
        )
    now_listed = plan.recheck if filters.can_be_sent(plan.recheck) else ()
    by_recheck = sql.SQL("({} OR {})").format(
        matcher.all_of(plan.recheck), matcher.all_of(now_listed, "s")
    )
    if read_by_the_schema(stream, plan.recheck):
        open_keys = recheck_keys.as_query(db, stream.name)
        by_recheck = db.compose("s.{t.key} IN ({keys})", t=staged.tables.main, keys=open_keys)
    # The reading of closed sessions and the daily proof exist to find such edits, so they are expected.
    is_expected = reading.refresh.closed_sessions or plan.proves_values_daily
    return EditDetection(plan.columns.settled, by_cursor, True if is_expected else by_recheck)
