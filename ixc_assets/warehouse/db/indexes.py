"""The indexes that we build. A B-tree refuses a value of over about 2,700 bytes."""

from collections.abc import Iterable

from psycopg2 import errorcodes, sql

from ixc_assets.config import StreamConfig
from ixc_assets.records.columns import Columns
from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.db.tables import Table


def indexed_columns(stream: StreamConfig, columns: Columns) -> list[str]:
    """The columns that `indexes` or the catalog wants indexed, by their names in the table."""
    wanted = {*stream.indexes, *map(str.lower, stream.entry.indexed)}
    return [
        column.name for ixc_name, column in columns.stored.items() if ixc_name.lower() in wanted
    ]


def ensure_indexes(db: Database, table: Table, columns: Iterable[str]) -> None:
    """Indexes each column that is not yet the first column of an index. This does not block readers.

    Call it inside a transaction.
    """
    for name, is_text in db.rows(
        """SELECT attname, atttypid = 'text'::regtype AS is_text FROM pg_attribute
           WHERE attrelid = {table.oid} AND attname = ANY({columns}) AND NOT EXISTS (
               SELECT FROM pg_index WHERE indrelid = attrelid AND indkey[0] = attnum
                 AND indisvalid AND indpred IS NULL)""",
        table=table,
        columns=list(columns),
    ):
        create = db.compose("CREATE INDEX ON {table}", table=table)
        column = sql.Identifier(name)
        if not run_unless_too_long(db, db.compose("{create} ({c})", create=create, c=column)):
            # These methods accept values of any length. They are slower to build, and a hash index
            # is slow when values repeat.
            method = sql.SQL("spgist" if is_text else "hash")
            db.run("{create} USING {method} ({c})", create=create, method=method, c=column)


def drop_text_index(db: Database, table: Table, column: str) -> None:
    """Drops the column's SP-GiST index before a type change, because that index accepts only text."""
    for name in db.values(
        """SELECT relname FROM pg_index JOIN pg_class c ON c.oid = indexrelid
           JOIN pg_am a ON a.oid = relam JOIN pg_attribute ON (attrelid, attnum) = (indrelid, indkey[0])
           WHERE indrelid = {table.oid} AND attname = {column} AND amname = 'spgist'""",
        table=table,
        column=column,
    ):
        db.run("DROP INDEX {index}", index=Table(table.schema, name))


def run_unless_too_long(db: Database, statement: sql.Composable) -> bool:
    """Returns False, and undoes the statement, if a value is too long for an index."""
    return db.succeeds(statement, unless=errorcodes.PROGRAM_LIMIT_EXCEEDED)
