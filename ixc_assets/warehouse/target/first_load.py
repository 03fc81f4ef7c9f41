"""Publishes a first load by renaming the staging table, so the rows are not written twice."""

from datetime import datetime

from psycopg2 import sql

from ixc_assets.records.columns import DELETED_AT, RESCUED
from ixc_assets.warehouse.db import ddl
from ixc_assets.warehouse.db.connection import Database, names
from ixc_assets.warehouse.db.privileges import grant_defaults
from ixc_assets.warehouse.db.tables import StreamTables, Table, column_types, count_rows
from ixc_assets.warehouse.target.merge import Changes


def promote_staging(db: Database, rows: Table, tables: StreamTables, moment: datetime) -> Changes:
    table = tables.main
    if ddl.try_lock(db, [rows]):
        db.run(
            """ALTER TABLE {rows} RESET (autovacuum_enabled), SET LOGGED, DISABLE ROW LEVEL SECURITY;
               ALTER TABLE {rows} RENAME TO {name}""",
            rows=rows,
            name=sql.Identifier(table.name),
        )
        _rename_indexes(db, table)
        grant_defaults(db, table)
    else:  # A backup has locked the staging table, so the rows are copied.
        copy = (
            "CREATE TABLE {table} (LIKE {rows} INCLUDING INDEXES); INSERT INTO {table} TABLE {rows}"
        )
        db.run(copy, table=table, rows=rows)
    db.run(
        "ALTER TABLE {table} ADD CONSTRAINT {marker} CHECK (true) NOT VALID",
        table=table,
        marker=sql.Identifier(tables.marker),
    )
    add_synced_at(db, table, moment)
    if tables.has_archive:
        db.run("ALTER TABLE {table} ADD _deleted_at timestamptz", table=table)
    analyze_sparse_columns(db, tables)
    return Changes(inserted=count_rows(db, table))


def add_synced_at(db: Database, table: Table, moment: datetime) -> None:
    """PostgreSQL gives the existing rows a constant default without rewriting them."""
    db.run(
        """ALTER TABLE {table} ADD _synced_at timestamptz DEFAULT {moment};
           ALTER TABLE {table} ALTER _synced_at DROP DEFAULT""",
        table=table,
        moment=moment,
    )


def analyze_sparse_columns(db: Database, tables: StreamTables) -> None:
    """Tells the planner that `_rescued` and `_deleted_at` are mostly null, to avoid full scans."""
    sparse_columns = [RESCUED, DELETED_AT] if tables.has_archive else [RESCUED]
    db.run(
        "ANALYZE {table} ({sparse_columns})",
        table=tables.main,
        sparse_columns=names(sparse_columns),
    )


def _rename_indexes(db: Database, table: Table) -> None:
    """PostgreSQL named them after the staging table."""
    for index, is_primary in db.rows(
        """SELECT relname, indisprimary FROM pg_index JOIN pg_class c ON c.oid = indexrelid
           WHERE indrelid = {table.oid}""",
        table=table,
    ):
        name = f"{table.name}_{'pkey' if is_primary else 'rescued'}"
        if not column_types(db, Table(table.schema, name)):
            rename = "ALTER INDEX {old} RENAME TO {new}"
            db.run(rename, old=Table(table.schema, index), new=sql.Identifier(name))
