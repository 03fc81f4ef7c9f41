"""Handles staged values that are too long for an index, so that they do not fail the whole publish."""

from collections.abc import Callable
from dataclasses import dataclass

from psycopg2 import sql

from ixc_assets.config import StreamConfig
from ixc_assets.records.columns import Columns
from ixc_assets.warehouse.db import ddl
from ixc_assets.warehouse.db.connection import names
from ixc_assets.warehouse.db.indexes import indexed_columns, run_unless_too_long
from ixc_assets.warehouse.db.tables import StreamTables, Table, column_types
from ixc_assets.warehouse.staging.staging_tables import Staging

_BYTES_THAT_ALWAYS_FIT = 1000
_TEST_TABLE = Table("pg_temp", "_ixc_index_test")


@dataclass(frozen=True)
class _Index:
    name: str
    definition: str
    """The index's definition, starting at USING."""
    columns: list[str]
    """The staged columns that it reads, and that can be long."""
    is_plain: bool
    """Whether it has the same form as an index built by `ensure_indexes`."""


def handle_long_values(
    staging: Staging,
    tables: StreamTables,
    stream: StreamConfig,
    columns: Columns,
    on_blocked: Callable[[str], None],
) -> None:
    """Makes sure that no index rejects a staged value during the publish.

    If the index is ours, it is dropped, and the publish builds one that accepts any length. If it
    is the user's, it stays, and the rows that it rejects become dead letters.
    """
    db, indexed = staging.db, indexed_columns(stream, columns)
    for table in (tables.history, tables.main) if stream.history else (tables.main,):
        for index in _limited_indexes(staging, table):
            with db.transaction():
                if not (keys := _refused_keys(staging, table, index)):
                    continue
                if table == tables.main and index.is_plain and index.columns[0] in indexed:
                    ddl.lock(db, [table], on_blocked)
                    db.run("DROP INDEX {index}", index=Table(table.schema, index.name))
                else:
                    _reject(staging, index, keys)


def _limited_indexes(staging: Staging, table: Table) -> list[_Index]:
    types = column_types(staging.db, staging.rows)
    can_be_long = [n for n in staging.progress.names.values() if types.get(n) in ("text", "jsonb")]
    found = staging.db.rows(
        """SELECT relname, definition, columns, NOT indisunique AND relname ~ '_idx[0-9]*$'
                  AND definition = format('USING btree (%I)', columns[1]) AS is_plain
           FROM pg_index JOIN pg_class c ON c.oid = indexrelid JOIN pg_am am ON am.oid = relam,
           LATERAL substr(pg_get_indexdef(indexrelid), 1 + length(format(
               'CREATE %sINDEX %I ON %I.%I ', CASE WHEN indisunique THEN 'UNIQUE ' END,
               relname, {table.schema}, {table.name}))) definition,
           LATERAL (SELECT array_agg(attname::text) AS columns FROM pg_attribute
                    WHERE attrelid = indrelid AND attname = ANY({can_be_long})
                      AND (attnum = ANY(indkey) OR attnum IN (
                          SELECT refobjsubid FROM pg_depend WHERE refobjid = indrelid
                            AND (classid, objid) = ('pg_class'::regclass, indexrelid)))) used
           WHERE indrelid = {table.oid} AND columns IS NOT NULL
             AND amname NOT IN ('spgist', 'hash') ORDER BY is_plain""",
        table=table,
        can_be_long=can_be_long,
    )
    return [_Index(*row) for row in found]


def _refused_keys(staging: Staging, table: Table, index: _Index) -> list[int]:
    """Tests the long values on a copy of the index, because the limit applies after compression."""
    db, rows = staging.db, staging.rows
    long = db.values(
        "SELECT {rows.key} AS key FROM {rows} WHERE octet_length(concat({columns})) > {limit}",
        rows=rows,
        columns=names(index.columns),
        limit=_BYTES_THAT_ALWAYS_FIT,
    )
    if not long:
        return []
    staged = column_types(db, rows)
    as_written = db.compose(
        "SELECT {columns} FROM {rows} s LEFT JOIN {table} t ON false",
        columns=sql.SQL(", ").join(
            sql.Identifier("s" if name in staged else "t", name) for name in column_types(db, table)
        ),
        rows=rows,
        table=table,
    )
    db.run(
        "CREATE TABLE {test_table} AS {as_written} LIMIT 0; CREATE INDEX ON {test_table} {definition}",
        test_table=_TEST_TABLE,
        as_written=as_written,
        definition=sql.SQL(index.definition),
    )

    def refused(keys: list[int]) -> list[int]:
        insert = "INSERT INTO {test_table} {as_written} WHERE s.{rows.key} = ANY({keys})"
        parts = {"test_table": _TEST_TABLE, "as_written": as_written, "rows": rows, "keys": keys}
        if run_unless_too_long(db, db.compose(insert, **parts)):
            return []
        half = len(keys) // 2
        return refused(keys[:half]) + refused(keys[half:]) if half else keys

    keys = refused(long)
    db.run("DROP TABLE {test_table}", test_table=_TEST_TABLE)
    return keys


def _reject(staging: Staging, index: _Index, keys: list[int]) -> None:
    staging.db.run(
        """WITH refused AS (DELETE FROM {rows} s WHERE {rows.key} = ANY({keys})
                            RETURNING {rows.key} AS key, to_jsonb(s.*) AS cells, _rescued)
           INSERT INTO {rejected} (key, key_value, record, errors)
           SELECT refused.key, refused.key,
                  jsonb_object_agg(source, coalesce(cells ->> name, _rescued ->> name, '')),
                  jsonb_build_array({error}::jsonb || jsonb_build_object('loc', (
                      array_agg(source ORDER BY octet_length(cells ->> name) DESC NULLS LAST)
                      FILTER (WHERE name = ANY({columns})))[:1]))
           FROM refused, jsonb_each_text({names}) names(source, name)
           WHERE cells ? name GROUP BY refused.key""",
        rows=staging.rows,
        rejected=staging.rejected,
        keys=keys,
        names=dict(staging.progress.names),
        columns=index.columns,
        error={
            "type": "too_long_for_index",
            "msg": f"The value is too long for the index {index.name}.",
        },
    )
