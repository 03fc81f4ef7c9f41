"""LOAD and VERIFY: the staged rows reach the table by DELETE + INSERT on the key."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from psycopg2 import sql

from ixc_assets.errors import WarehouseError
from ixc_assets.records.columns import RESCUED, Column
from ixc_assets.warehouse.database import Database, names
from ixc_assets.warehouse.staging import Staging
from ixc_assets.warehouse.target import add_columns, column_types, table_oid

_CHANGED = sql.Identifier("pg_temp", "_ixc_changed")


@dataclass(frozen=True)
class Changes:
    inserted: int
    updated: int = 0
    unchanged: int = 0
    deleted: int = 0
    unstamped: int = 0
    """Updated rows whose stamp had not moved."""


def adopt_staging(staging: Staging) -> Changes:
    """A first load: the staging table becomes the table, with no second pass over the rows."""
    db, target = staging.db, staging.target
    inserted = db.value("SELECT count(*) FROM {staged}")
    db.run(
        """ALTER TABLE {staged} ADD CONSTRAINT {marker} CHECK (true) NOT VALID, RESET (autovacuum_enabled);
           ALTER TABLE {staged} RENAME TO {name}""",
        marker=sql.Identifier(target.marker),
        name=sql.Identifier(target.stream.name),
    )
    # PostgreSQL named the indexes after the staging table, whose name the next full load reuses.
    for index, is_primary in db.rows(
        """SELECT relname, indisprimary FROM pg_index JOIN pg_class c ON c.oid = indexrelid
           WHERE indrelid = {oid}""",
        oid=table_oid(db, target.qualified(target.stream.name)),
    ):
        name = f"{target.stream.name}_{'pkey' if is_primary else 'rescued'}"
        taken = "SELECT to_regclass(format('%I.%I', {schema_name}, {name}))"
        if not db.value(taken, name=name):
            rename = "ALTER INDEX {old} RENAME TO {new}"
            db.run(rename, old=target.qualified(index), new=sql.Identifier(name))
    return Changes(inserted)


def replace_rows(staging: Staging, columns: Sequence[Column], settled: Collection[str]) -> Changes:
    """Writes only the rows that differ. `settled` columns can reveal an edit that moved no stamp."""
    target = staging.target
    table = target.qualified(target.stream.name)
    _refuse_cascades(staging.db, table)
    present = column_types(staging.db, table)
    add_columns(staging.db, table, [column for column in columns if column.name not in present])
    db = _comparing(staging, columns)
    stamp = next((c.name for c in columns if c.source == target.stream.replication_key), None)
    unstamped: sql.Composable = sql.SQL("false")
    if stamp and settled:
        unstamped = db.compose(
            "{t_stamp} IS NOT DISTINCT FROM {s_stamp} AND ROW({t}) IS DISTINCT FROM ROW({s})",
            t_stamp=names([stamp], "t"),
            s_stamp=names([stamp], "s"),
            t=names(settled, "t"),
            s=names(settled, "s"),
        )
    db.run(
        """ANALYZE {staged} ({key});
           CREATE TABLE {changed} AS
           SELECT s.{key} AS key, t.{key} IS NOT NULL AS existed, {unstamped} AS unstamped
           FROM {staged} s LEFT JOIN {table} t ON t.{key} = s.{key} WHERE {differs};
           ANALYZE {changed}""",
        unstamped=unstamped,
    )
    counts = db.row(
        """SELECT count(*) FILTER (WHERE NOT existed) AS inserted,
                  count(*) FILTER (WHERE existed) AS updated,
                  count(*) FILTER (WHERE existed AND unstamped) AS unstamped,
                  (SELECT count(*) FROM {staged}) - count(*) AS unchanged
           FROM {changed}"""
    )
    deleted = db.run(
        "DELETE FROM {table} t USING {absent} a WHERE t.{key} = a.key AND a.confirmed"
    ).rowcount
    db.run(
        """DELETE FROM {table} t USING {changed} c WHERE t.{key} = c.key AND c.existed;
           INSERT INTO {table} ({all}) SELECT {staged_values}
           FROM {staged} s JOIN {changed} c ON c.key = s.{key}"""
    )
    return Changes(deleted=deleted, **counts._asdict())


def touched_keys(staging: Staging) -> sql.Composable:
    """A query of the keys that `replace_rows` wrote or removed."""
    query = "SELECT key FROM {changed} UNION ALL SELECT key FROM {absent} WHERE confirmed"
    return staging.db.compose(query, changed=_CHANGED)


def verify(staging: Staging, columns: Sequence[Column], changes: Changes) -> int:
    """Reads the table back and accounts for every extracted row. Returns the table's row count."""
    db, progress = _comparing(staging, columns), staging.progress
    loaded = table_rows = db.value("SELECT count(*) FROM {table}")
    if staging.target.exists:
        loaded = db.value(
            """SELECT count(*) FROM {changed} c JOIN {staged} s ON s.{key} = c.key
               JOIN {table} t ON t.{key} = c.key WHERE NOT ({differs})"""
        )
    rejected = staging.rejected_rows()
    expected_rows = staging.target.rows + changes.inserted - changes.deleted
    accounted = loaded + changes.unchanged + rejected + progress.repeated
    if progress.extracted != accounted or table_rows != expected_rows:
        raise WarehouseError(
            f"VERIFY failed, so nothing was changed: {progress.extracted:,} rows were extracted, but "
            f"{loaded:,} loaded, {changes.unchanged:,} unchanged, {rejected:,} rejected and "
            f"{progress.repeated:,} repeated; the table has {table_rows:,} rows and should have "
            f"{expected_rows:,}. Look for a trigger, rule or other writer on {staging.target}."
        )
    return int(table_rows)


def _comparing(staging: Staging, columns: Sequence[Column]) -> Database:
    every = [*(column.name for column in columns), RESCUED]
    staged, stored = names(every, "s"), names(every, "t")
    return staging.db.bound(
        changed=_CHANGED,
        all=names(every),
        staged_values=staged,
        differs=sql.SQL("ROW({}) IS DISTINCT FROM ROW({})").format(staged, stored),
    )


def _refuse_cascades(db: Database, table: sql.Identifier) -> None:
    dependant = db.value(
        """SELECT conrelid::regclass::text FROM pg_constraint
           WHERE confrelid = {oid} AND confdeltype IN ('c', 'n', 'd')""",
        oid=table_oid(db, table),
    )
    if dependant:
        raise WarehouseError(
            f"A foreign key on {dependant} acts ON DELETE of this table's rows, and every update "
            "here is a delete and an insert. Make that key NO ACTION DEFERRABLE INITIALLY DEFERRED."
        )
