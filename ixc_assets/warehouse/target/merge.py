"""LOAD and VERIFY: merges the staged rows into the table by DELETE + INSERT on the key."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

from psycopg2 import sql

from ixc_assets.errors import ErrorCode, WarehouseError
from ixc_assets.records.columns import DELETED_AT, RESCUED, SYNCED_AT, Column
from ixc_assets.warehouse.db.connection import Database, names
from ixc_assets.warehouse.db.tables import StreamTables, Table
from ixc_assets.warehouse.staging.staging_tables import ABSENT, Staging

_CHANGED = Table("pg_temp", "_ixc_changed")


class VerifyError(WarehouseError):
    error_code = ErrorCode.VERIFY_FAILED


@dataclass(frozen=True)
class Changes:
    inserted: int
    updated: int = 0
    unchanged: int = 0
    deleted: int = 0
    missed_by_cursor: int = 0
    """Updated rows that the cursor would not have found."""
    missed_by_recheck: int = 0
    """Of those rows, the ones that a recheck would not have found either."""


@dataclass(frozen=True)
class EditDetection:
    """SQL tests of how an edit could have been found. The old row is `t`, and the new row is `s`."""

    settled: Collection[str] = ()
    """The columns where a different value means that the row was edited in IXC."""
    by_cursor: sql.Composable | bool = False
    by_recheck: sql.Composable | bool = False


def keep_unlisted_values(staging: Staging, table: Table) -> None:
    """If IXC returned a row without some column, the row keeps the stored value of that column."""
    if not (lacking := staging.progress.lacking):
        return
    kept = sql.SQL("{c} = CASE WHEN {name} = ANY(s._unlisted) THEN t.{c} ELSE s.{c} END")
    staging.db.run(
        """UPDATE {rows} s SET {values}, _rescued = nullif(
               coalesce(s._rescued - s._unlisted, '{{}}') || coalesce((
                   SELECT jsonb_object_agg(key, value) FROM jsonb_each(t._rescued)
                   WHERE key = ANY(s._unlisted)), '{{}}'), '{{}}')
           FROM {table} t WHERE t.{table.key} = s.{table.key} AND s._unlisted IS NOT NULL
             AND ({differs} OR t._rescued ?| s._unlisted)""",
        rows=staging.rows,
        table=table,
        values=sql.SQL(", ").join(
            kept.format(c=sql.Identifier(name), name=sql.Literal(name)) for name in lacking
        ),
        differs=_differ(lacking),
    )


def remove_rows(db: Database, tables: StreamTables, moment: datetime, *, keep: bool) -> int:
    """Deletes, or marks as deleted, the rows confirmed absent, and logs their keys."""
    remove = "DELETE FROM {table} t USING {absent} a WHERE"
    if keep:
        remove = """UPDATE {table} t SET _deleted_at = {moment}, _synced_at = {moment}
                    FROM {absent} a WHERE _deleted_at IS NULL AND"""
    return db.run(
        f"""WITH removed AS ({remove} t.{{table.key}} = a.key AND a.confirmed RETURNING a.key)
            INSERT INTO {{etl}}.deleted_rows SELECT {{client}}, {{stream}}, key, {{moment}} FROM removed""",
        table=tables.main,
        absent=ABSENT,
        stream=tables.stream,
        moment=moment,
    ).rowcount


def replace_rows(
    staging: Staging,
    tables: StreamTables,
    columns: Sequence[Column],
    moment: datetime,
    detection: EditDetection,
) -> Changes:
    """Writes only the rows that differ, and keeps the values in columns that the user added."""
    db, our_columns = staging.db, [*(column.name for column in columns), RESCUED]
    edited: sql.Composable | bool = False
    if detection.settled:
        edited = _differ(detection.settled)
    db.run(
        """ANALYZE {rows} ({rows.key});
           CREATE TABLE {changed} AS
           SELECT s.{rows.key} AS key, t.{rows.key} IS NOT NULL AS existed,
                  {edited} AND {detection.by_cursor} IS NOT true AS missed_by_cursor,
                  {detection.by_recheck} IS true AS rechecked
           FROM {rows} s LEFT JOIN {live} t ON t.{rows.key} = s.{rows.key} WHERE {differs};
           ANALYZE {changed}""",
        rows=staging.rows,
        changed=_CHANGED,
        live=tables.live,
        differs=_differ(our_columns),
        edited=edited,
        detection=detection,
    )
    counts = db.row(
        """SELECT count(*) FILTER (WHERE NOT existed) AS inserted,
                  count(*) FILTER (WHERE existed) AS updated,
                  count(*) FILTER (WHERE existed AND missed_by_cursor) AS missed_by_cursor,
                  count(*) FILTER (WHERE existed AND missed_by_cursor AND NOT rechecked) AS missed_by_recheck,
                  (SELECT count(*) FROM {rows}) - count(*) AS unchanged
           FROM {changed}""",
        rows=staging.rows,
        changed=_CHANGED,
    )
    user_columns = _user_columns(db, tables.main, [*our_columns, SYNCED_AT, DELETED_AT])
    # DELETE and INSERT share one statement, so that a user's foreign key stays valid. The ORDER BY
    # makes PostgreSQL finish the DELETE before it starts the INSERT.
    db.run(
        """WITH old AS (DELETE FROM {table} t USING {changed} c WHERE t.{table.key} = c.key
                        RETURNING {returned})
           INSERT INTO {table} (_synced_at, {all}) OVERRIDING SYSTEM VALUE
           SELECT {moment}, {values} FROM old JOIN {rows} s ON s.{table.key} = old.{table.key}
           ORDER BY s.{table.key} + 0;
           INSERT INTO {table} (_synced_at, {our_columns})
           SELECT {moment}, {staged} FROM {rows} s JOIN {changed} c ON c.key = s.{table.key}
           WHERE NOT c.existed AND NOT EXISTS (SELECT FROM {table} t WHERE t.{table.key} = c.key)""",
        table=tables.main,
        rows=staging.rows,
        changed=_CHANGED,
        moment=moment,
        returned=names([tables.main.key_name, *user_columns], "t"),
        all=names([*our_columns, *user_columns]),
        values=sql.SQL(", ").join(
            [names(our_columns, "s"), *(sql.Identifier("old", name) for name in user_columns)]
        ),
        our_columns=names(our_columns),
        staged=names(our_columns, "s"),
    )
    return Changes(**counts._asdict())


def touched_keys(db: Database) -> sql.Composable:
    """A query of the keys that were written or removed."""
    query = "SELECT key FROM {changed} UNION ALL SELECT key FROM {absent} WHERE confirmed"
    return db.compose(query, changed=_CHANGED, absent=ABSENT)


def verify(
    staging: Staging, tables: StreamTables, columns: Sequence[Column], changes: Changes
) -> None:
    """Reads the written rows back, and raises unless they explain every extracted row."""
    db, progress = staging.db, staging.progress
    loaded, not_removed = changes.inserted, 0
    if tables.exists:
        loaded, not_removed = db.row(
            """SELECT (SELECT count(*) FROM {changed} c JOIN {rows} s ON s.{rows.key} = c.key
                       JOIN {live} t ON t.{rows.key} = c.key WHERE NOT ({differs})) AS loaded,
                      (SELECT count(*) FROM {absent} a JOIN {live} t ON t.{rows.key} = a.key
                       WHERE a.confirmed) AS not_removed""",
            changed=_CHANGED,
            absent=ABSENT,
            rows=staging.rows,
            live=tables.live,
            differs=_differ([*(column.name for column in columns), RESCUED]),
        )
    rejected = staging.rejected_rows()
    if (
        not_removed
        or progress.extracted != loaded + changes.unchanged + rejected + progress.repeated
    ):
        raise verify_error(
            tables.main,
            f"{progress.extracted:,} rows were extracted, of which {loaded:,} were loaded, "
            f"{changes.unchanged:,} were unchanged, {rejected:,} were rejected and "
            f"{progress.repeated:,} were repeated. {not_removed:,} deleted rows are still in the table",
        )


def verify_error(table: Table, finding: str) -> VerifyError:
    return VerifyError(
        f"VERIFY failed, so nothing was changed: {finding}.",
        f"Check whether a trigger, a rule or another program changes the rows of {table}.",
    )


def rescued_values(db: Database, table: Table) -> dict[str, int]:
    """How many values did not fit, by column."""
    query = """SELECT k.name, count(*) FROM {table} t, jsonb_object_keys(t._rescued) k(name)
               WHERE t._rescued IS NOT NULL GROUP BY 1 ORDER BY 2 DESC, 1"""
    return dict(db.rows(query, table=table))


def values_written(
    db: Database, tables: StreamTables, columns: Collection[str], since: datetime | None
) -> dict[str, tuple[int, int]]:
    """By column, how many values fit its type and how many did not, in the rows written since then."""
    if not columns:
        return {}
    counts = (
        db.compose("count({c}), count(_rescued -> {name})", c=sql.Identifier(name), name=name)
        for name in columns
    )
    found = db.value(
        "SELECT ARRAY[{counts}] FROM {live} t WHERE {since} IS NULL OR _synced_at >= {since}",
        counts=sql.SQL(", ").join(counts),
        live=tables.live,
        since=since,
    )
    return {name: (found[2 * n], found[2 * n + 1]) for n, name in enumerate(columns)}


def _differ(columns: Collection[str]) -> sql.Composed:
    differ = sql.SQL("ROW({}) IS DISTINCT FROM ROW({})")
    return differ.format(names(columns, "s"), names(columns, "t"))


def _user_columns(db: Database, table: Table, our_columns: list[str]) -> list[str]:
    return db.values(
        """SELECT attname FROM pg_attribute WHERE attrelid = {table.oid} AND attnum > 0
             AND NOT attisdropped AND attgenerated = '' AND attname <> ALL({our_columns})""",
        table=table,
        our_columns=our_columns,
    )
