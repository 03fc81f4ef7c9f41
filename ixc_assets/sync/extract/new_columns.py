"""Adds the columns that a run needs, in a short transaction of its own, so that no reader waits long."""

from dataclasses import replace

from ixc_assets.records.columns import DELETED_AT, RESCUED, SYNCED_AT, Column, Columns
from ixc_assets.sync.session import Session
from ixc_assets.warehouse.db import ddl
from ixc_assets.warehouse.db.tables import StreamTables, Table, add_columns, column_types
from ixc_assets.warehouse.etl.checkpoints import read_checkpoint, write_checkpoint
from ixc_assets.warehouse.target.first_load import add_synced_at, analyze_sparse_columns
from ixc_assets.warehouse.target.history import tracked_columns
from ixc_assets.warehouse.target.inspection import StoredState
from ixc_assets.warehouse.target.layout import write_layout

_RESCUED = Column("", RESCUED, "jsonb", hashed=False)
_DELETED_AT = Column("", DELETED_AT, "timestamptz", hashed=False)


def add_missing_columns(
    session: Session, state: StoredState, tables: StreamTables, columns: Columns
) -> StreamTables:
    db, stream, stored = session.db, session.stream, list(columns.stored.values())
    copies = {
        tables.history: stream.history and state.history and tracked_columns(stream, stored),
        tables.reused: stream.keep_deleted and state.reused and stored,
    }
    for copy, wanted in copies.items():
        if wanted and (missing := _missing(session, copy, [*wanted, _RESCUED])):
            with db.transaction():
                ddl.lock(db, [copy], session.on_blocked)
                add_columns(db, copy, missing)
    tables = replace(tables, has_archive=tables.has_archive or stream.keep_deleted)
    if not state.table:
        return tables
    own = [_RESCUED, _DELETED_AT] if stream.keep_deleted else [_RESCUED]
    missing = _missing(session, tables.main, [*stored, *own])
    lacks_synced_at = SYNCED_AT not in column_types(db, tables.main)
    if missing or lacks_synced_at:
        with db.transaction():
            ddl.lock(db, [tables.main], session.on_blocked)
            add_columns(db, tables.main, missing)
            if layout := state.table.layout:
                # Otherwise, if this run failed, the new columns would look like the user's own.
                write_layout(db, tables.main, tables.marker, replace(layout, names=columns.names))
            if lacks_synced_at:
                _add_synced_at(session, tables.main)
        if _DELETED_AT in missing:
            analyze_sparse_columns(db, tables)
    return tables


def _missing(session: Session, table: Table, wanted: list[Column]) -> list[Column]:
    present = column_types(session.db, table)
    return [column for column in wanted if column.name not in present]


def _add_synced_at(session: Session, table: Table) -> None:
    db, checkpoint = session.db, read_checkpoint(session.db, session.stream.name)
    moment = db.value(
        "SELECT greatest(now(), {last}::timestamptz + '1 us')", last=checkpoint.changed_at
    )
    add_synced_at(db, table, moment)
    has_rows = db.value("SELECT EXISTS (SELECT FROM {table})", table=table)
    signature = replace(checkpoint.table, written_at=moment if has_rows else None)
    write_checkpoint(db, session.stream.name, table=signature, changed_at=moment)
