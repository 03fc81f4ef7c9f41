"""Reads the stored state that a plan depends on: the tables themselves, and their records in `etl`."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.errors import WarehouseError
from ixc_assets.keys import BEFORE_FIRST
from ixc_assets.records.columns import DELETED_AT, SYNCED_AT, VALID_FROM, Columns
from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.db.tables import StreamTables, Table, column_types, count_rows
from ixc_assets.warehouse.etl import dead_letters
from ixc_assets.warehouse.etl.checkpoints import Checkpoint, TableSignature, read_checkpoint
from ixc_assets.warehouse.etl.load_progress import StagedLoad, read_staged_load
from ixc_assets.warehouse.etl.stream_states import LastDone, read_last_done
from ixc_assets.warehouse.ownership.installations import refuse_foreign_table
from ixc_assets.warehouse.target.layout import Layout, marker, parse_layout
from ixc_assets.warehouse.target.policies import refuse_hidden_rows
from ixc_assets.warehouse.union_views.members import is_union_view, shared_schema_error

LARGE_TABLE = 1_000_000
"""Above this many rows, only the day's first run counts them all."""


@dataclass(frozen=True)
class TableState:
    columns: Mapping[str, str]
    layout: Layout | None = None
    """None if the comment that stores it is missing or invalid."""
    signature: TableSignature = field(default_factory=TableSignature)
    views: Mapping[str, str] = field(default_factory=dict)
    """A user's view that uses the column, by column."""
    cascading: str | None = None
    """A table whose foreign key acts when a row of this one is deleted."""
    triggers: tuple[str, ...] = ()
    """The user's triggers on DELETE or UPDATE."""


@dataclass(frozen=True)
class StoredState:
    now: datetime = field(default_factory=lambda: datetime.now(UTC))
    table: TableState | None = None
    history: TableState | None = None
    checkpoint: Checkpoint = field(default_factory=Checkpoint)
    last_done: LastDone = field(default_factory=LastDone)
    staged: StagedLoad | None = None
    rows: int = 0
    has_archived_rows: bool = False
    open_dead_letters: int = 0
    keyless_dead_letters: int = 0
    reused: TableState | None = None
    top_key: int = BEFORE_FIRST
    """The table's greatest key, not counting archived rows."""

    @property
    def is_large(self) -> bool:
        return self.rows > LARGE_TABLE

    @property
    def tables(self) -> list[TableState]:
        return [table for table in (self.table, self.history, self.reused) if table]

    @property
    def layout(self) -> Layout:
        return next((table.layout for table in self.tables if table.layout), Layout())


def read_state(db: Database, client: ClientConfig, stream: StreamConfig) -> StoredState:
    table, history = find_tables(db, client, stream)
    checkpoint = read_checkpoint(db, stream.name)
    state = StoredState(
        table=table,
        history=history,
        reused=_find(
            db,
            Table(client.schema_name, stream.reused_table),
            marker(client.name, stream.name),
            wanted=False,
        ),
        checkpoint=checkpoint,
        last_done=read_last_done(db, stream.name),
        staged=read_staged_load(db, stream.name),
        open_dead_letters=dead_letters.count_open(db, stream.name),
        keyless_dead_letters=dead_letters.count_keyless(db, stream.name),
    )
    if not table:
        return state
    tables = stream_tables(client, stream, state)
    is_large = (checkpoint.rows or 0) > LARGE_TABLE
    archived = "SELECT EXISTS (SELECT FROM {table} WHERE _deleted_at IS NOT NULL)"
    state = replace(
        state,
        rows=checkpoint.rows or 0 if is_large else count_rows(db, tables.live),
        has_archived_rows=tables.has_archive and db.value(archived, table=tables.main),
    )
    if table.columns.get(tables.main.key_name) == "bigint":  # Planning refuses any other type.
        top_key = db.value("SELECT max({t.main.key}) FROM {t.live} t", t=tables)
        state = replace(state, top_key=BEFORE_FIRST if top_key is None else top_key)
    return state


def stream_tables(client: ClientConfig, stream: StreamConfig, state: StoredState) -> StreamTables:
    key = Columns(stream, state.layout.names).key.name
    return StreamTables(
        stream=stream.name,
        main=Table(client.schema_name, stream.name, key),
        history=Table(client.schema_name, stream.history_table, key),
        reused=Table(client.schema_name, stream.reused_table, key),
        marker=marker(client.name, stream.name),
        exists=bool(state.table),
        has_archive=bool(state.table and DELETED_AT in state.table.columns),
    )


def find_tables(
    db: Database, client: ClientConfig, stream: StreamConfig
) -> tuple[TableState | None, TableState | None]:
    """The table and its history. Raises if a table that we did not create has one of their names.

    It works without the `etl` schema.
    """
    if client.union_schema in (client.schema_name, client.etl_schema):
        raise shared_schema_error(client.union_schema or "")
    refuse_foreign_table(db, client.name, stream.name, Table(client.schema_name, stream.name))
    our_marker = marker(client.name, stream.name)
    return (
        _find(db, Table(client.schema_name, stream.name), our_marker, wanted=True),
        _find(
            db, Table(client.schema_name, stream.history_table), our_marker, bool(stream.history)
        ),
    )


def read_signature(db: Database, table: Table) -> TableSignature:
    found = db.rows(
        """SELECT attrelid::bigint AS oid, attname, attnum FROM pg_attribute
           WHERE attrelid = {table.oid} AND attnum > 0 AND NOT attisdropped""",
        table=table,
    )
    positions = {column.attname: column.attnum for column in found}
    written_at = None
    if VALID_FROM in positions:
        written_at = db.value("SELECT max(coalesce(_valid_to, _valid_from)) FROM {t}", t=table)
    elif SYNCED_AT in positions:
        written_at = db.value("SELECT max(_synced_at) FROM {t}", t=table)
    return TableSignature(written_at, found[0].oid if found else None, positions)


def next_synced_at(db: Database, checkpoint: Checkpoint, written_at: datetime | None) -> datetime:
    """Later than any `_synced_at` given out before, even if the server's clock was set back."""
    moment: datetime = db.value(
        "SELECT greatest(clock_timestamp(), greatest({a}::timestamptz, {b}::timestamptz) + '2 us')",
        a=checkpoint.changed_at,
        b=written_at,
    )
    return moment


def _find(db: Database, table: Table, our_marker: str, wanted: bool) -> TableState | None:
    found = db.row(
        """SELECT m.oid IS NOT NULL AS marked, obj_description(m.oid, 'pg_constraint') AS comment,
                  (SELECT min(conrelid::regclass::text) FROM pg_constraint
                   WHERE confrelid = c.oid AND confdeltype IN ('c', 'n', 'd')) AS cascading,
                  -- In `tgtype`, 8 is DELETE and 16 is UPDATE.
                  ARRAY(SELECT tgname::text FROM pg_trigger WHERE tgrelid = c.oid AND NOT tgisinternal
                          AND tgenabled <> 'D' AND tgtype & 24 <> 0 ORDER BY 1) AS triggers
           FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
           LEFT JOIN pg_constraint m ON m.conrelid = c.oid AND m.conname = {our_marker}
           WHERE nspname = {table.schema} AND relname = {table.name}""",
        table=table,
        our_marker=our_marker,
    )
    if found and wanted and not found.marked:
        raise WarehouseError(
            f"{table} exists, and this stream did not create it.",
            "Choose another `name` or `schema_name`, or rename that table.",
        )
    if not (found and found.marked):
        return None
    refuse_hidden_rows(db, table)
    views = db.rows(
        """SELECT attname, ev_class::regclass::text FROM pg_depend
           JOIN pg_rewrite r ON classid = 'pg_rewrite'::regclass AND r.oid = objid
           JOIN pg_attribute ON (attrelid, attnum) = (refobjid, refobjsubid)
           WHERE refclassid = 'pg_class'::regclass AND refobjid = {table.oid} AND NOT {is_ours}""",
        table=table,
        is_ours=is_union_view("r.ev_class"),
    )
    return TableState(
        columns=column_types(db, table),
        layout=parse_layout(found.comment),
        signature=read_signature(db, table),
        views=dict(views),
        cascading=found.cascading,
        triggers=tuple(found.triggers),
    )
