"""`<name>_reused`: rows archived by `keep_deleted` whose keys IXC has since given to other rows."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from psycopg2 import sql

from ixc_assets.errors import WarehouseError
from ixc_assets.records.columns import RESCUED, Column
from ixc_assets.warehouse.db.connection import Database, names
from ixc_assets.warehouse.db.tables import StreamTables, column_types, definitions
from ixc_assets.warehouse.staging.staging_tables import Staging


def last_keys(db: Database, tables: StreamTables, through: int, count: int) -> sql.Composable:
    """A query of the table's greatest keys up to `through`, archived ones included."""
    query = "SELECT {t.key} FROM {t} WHERE {t.key} <= {through} ORDER BY 1 DESC LIMIT {count}"
    return db.compose(query, t=tables.main, through=through, count=count)


def changes_at_top_keys(
    staging: Staging, tables: StreamTables, columns: Sequence[str], is_open: sql.Composable
) -> Any:
    """Finds the greatest staged key whose row is unchanged, and counts the changed rows above it."""
    return staging.db.row(
        """WITH pairs AS (
               SELECT t.{t.key} AS key, {loses} AS is_changed, {is_open} IS true AS is_open
               FROM {rows} s JOIN {t} t ON t.{t.key} = s.{t.key}
           ), unchanged AS (SELECT max(key) AS last FROM pairs WHERE NOT is_changed)
           SELECT (TABLE unchanged) AS last_unchanged, count(*) AS changed,
                  count(*) FILTER (WHERE NOT is_open) AS changed_and_closed
           FROM pairs WHERE key > coalesce((TABLE unchanged), -1)""",
        loses=_loses_a_value([tables.main.key_name, *columns]),
        is_open=is_open,
        rows=staging.rows,
        t=tables.main,
    )


def copy_to_reused(
    staging: Staging,
    tables: StreamTables,
    columns: Sequence[Column],
    moment: datetime,
    *,
    has_table: bool,
    live_rows_after: int,
) -> int:
    """Copies to `_reused` the rows whose values are about to be replaced, and returns how many.

    It takes archived rows, and live rows with a key above `live_rows_after`.
    """
    db, our_columns = staging.db, [*(column.name for column in columns), RESCUED]
    replaced = db.compose(
        """FROM {rows} s JOIN {t} t ON t.{t.key} = s.{t.key}
           WHERE (t.{t.key} > {after} OR t._deleted_at IS NOT NULL) AND {loses}""",
        rows=staging.rows,
        t=tables.main,
        after=live_rows_after,
        loses=_loses_a_value(our_columns),
    )
    if not has_table:
        if not db.value("SELECT EXISTS (SELECT {replaced})", replaced=replaced):
            return 0
        _create(db, tables, columns)
    return db.run(
        """INSERT INTO {reused} ({our_columns}, _deleted_at, _replaced_at)
           SELECT {values}, coalesce(t._deleted_at, {moment}), {moment} {replaced}""",
        reused=tables.reused,
        our_columns=names(our_columns),
        values=names(our_columns, "t"),
        moment=moment,
        replaced=replaced,
    ).rowcount


def _create(db: Database, tables: StreamTables, columns: Sequence[Column]) -> None:
    if column_types(db, tables.reused):
        raise WarehouseError(
            f"{tables.reused} exists, and this stream did not create it. The stream needs that name "
            "for the archived rows whose keys IXC has used again.",
            "Rename that table, then sync again.",
        )
    db.run(
        """CREATE TABLE {reused} (
               {columns}, _rescued jsonb, _deleted_at timestamptz, _replaced_at timestamptz,
               PRIMARY KEY ({reused.key}, _replaced_at),
               CONSTRAINT {marker} CHECK (_replaced_at >= _deleted_at))""",
        reused=tables.reused,
        columns=definitions(columns),
        marker=sql.Identifier(tables.marker),
    )


def _loses_a_value(columns: Sequence[str]) -> sql.Composable:
    """Whether the stored row `t` has a value that the staged row `s` does not."""
    test = sql.SQL("({t} IS NOT NULL AND {t} IS DISTINCT FROM {s})")
    tests = [test.format(t=sql.Identifier("t", c), s=sql.Identifier("s", c)) for c in columns]
    return sql.SQL("({})").format(sql.SQL(" OR ").join(tests))
