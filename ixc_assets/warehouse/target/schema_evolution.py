"""Applies changed settings to the stored rows: erases columns, hashes them or changes their type."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from psycopg2 import errorcodes, sql

from ixc_assets.records.columns import REPLACED_AT, RESCUED, SYNCED_AT, VALID_FROM, Column
from ixc_assets.records.copy_text import escape, to_cell
from ixc_assets.records.privacy import digest
from ixc_assets.records.sanitize import sanitize
from ixc_assets.records.types import TYPES
from ixc_assets.warehouse.db.connection import Database, literals, names
from ixc_assets.warehouse.db.indexes import drop_text_index
from ixc_assets.warehouse.db.tables import Table, column_types

DIGEST = "^[0-9a-f]{64}$"

_CONVERTED = Table("pg_temp", "_ixc_converted")
"""Its column `Value` has a capital, which no key's name has."""


@dataclass(frozen=True)
class ColumnChanges:
    erased: frozenset[str] = frozenset()
    """No longer stored, or hashed with settings that no longer apply."""
    hashed: frozenset[str] = frozenset()
    """Stored as plain text until now."""
    maybe_clear: frozenset[str] = frozenset()
    """Must be hashed, but the layout does not say whether they already are."""
    retyped: frozenset[str] = frozenset()

    @property
    def columns(self) -> frozenset[str]:
        return self.erased | self.hashed | self.maybe_clear | self.retyped


def change_columns(
    db: Database,
    table: Table,
    column_changes: ColumnChanges,
    columns: Sequence[Column],
    hash_key: bytes,
    moment: datetime,
) -> None:
    """Call it for the table and for each of its copies, so that no change looks like an edit in IXC."""
    if not column_changes.columns:
        return
    present = column_types(db, table)
    identity = [table.key_name, *{VALID_FROM, REPLACED_AT} & present.keys()]
    set_synced_at = db.compose(", _synced_at = {m}" if SYNCED_AT in present else "", m=moment)
    _erase(db, table, sorted(column_changes.erased), set_synced_at)
    for column in columns:
        if (
            column.name
            in column_changes.hashed | column_changes.maybe_clear | column_changes.retyped
        ):
            _convert(db, table, identity, column, column_changes, hash_key)
            _apply(
                db, table, identity, column, column.name in column_changes.retyped, set_synced_at
            )


def is_reversible(db: Database, table: Table, column: Column) -> bool:
    """Whether every stored value could be converted to the column's new type and back without loss."""
    old_type = column_types(db, table)[column.name]
    fit, is_same = TYPES[column.type].fit, True
    with db.transaction():
        db.run(
            """DECLARE old_values CURSOR FOR SELECT DISTINCT
                   coalesce({text}, _rescued ->> {name}) AS value, {column} IS NULL AS is_rescued
               FROM {table} WHERE {column} IS NOT NULL OR _rescued ? {name}""",
            text=_as_text(sql.Identifier(column.name), old_type),
            column=sql.Identifier(column.name),
            name=column.name,
            table=table,
        )
        while is_same and (rows := db.rows("FETCH 5000 FROM old_values")):
            # A value that does not fit goes to `_rescued` as it is.
            fitted = {row: cell for row in rows if (cell := fit(sanitize(row.value)))}
            converted = db.values(
                """SELECT {text} FROM unnest({cells}::text[]::{type}[]) WITH ORDINALITY t(cell, place)
                   ORDER BY place""",
                text=_as_text(sql.Identifier("cell"), column.type),
                cells=list(fitted.values()),
                type=sql.SQL(column.type),
            )
            is_same = all(
                _is_same(row.value, new, "text" if row.is_rescued else old_type)
                for row, new in zip(fitted, converted, strict=True)
            )
    return is_same


def _is_same(old: str, new: str, old_type: str) -> bool:
    fit = TYPES.get(old_type, TYPES["text"]).fit
    before, after = fit(old), fit(new)
    if old_type == "numeric" and before and after:
        return Decimal(before) == Decimal(after)
    return before == after


def _as_text(value: sql.Composable, kind: str) -> sql.Composable:
    """The value as IXC writes it, so that a column converted back to text does not look edited."""
    if kind == "boolean":
        return sql.SQL("CASE {} WHEN true THEN 'S' WHEN false THEN 'N' END").format(value)
    return sql.SQL("{}::text").format(value)


def _erase(db: Database, table: Table, columns: list[str], set_synced_at: sql.Composable) -> None:
    if columns:
        db.run(
            """UPDATE {table} SET ({columns}) = ROW({nulls}),
                   _rescued = nullif(_rescued - {list}::text[], '{{}}') {set_synced_at}
               WHERE NOT ROW({columns}) IS NULL OR _rescued ?| {list}::text[]""",
            table=table,
            nulls=literals([None] * len(columns)),
            columns=names(columns),
            list=columns,
            set_synced_at=set_synced_at,
        )


def _convert(
    db: Database,
    table: Table,
    identity: list[str],
    column: Column,
    column_changes: ColumnChanges,
    hash_key: bytes,
) -> None:
    """Converts the stored values in Python, like new ones. So the hash key is never sent to PostgreSQL."""
    db.run(
        """CREATE TABLE {converted} AS
           SELECT {identity}, NULL::{type} AS "Value", NULL::text AS _rescued FROM {table} LIMIT 0;
           DECLARE old_values CURSOR FOR
           SELECT identity, value, {always} OR {if_clear} AND value !~ {digest} AS to_hash FROM (
               SELECT concat_ws(chr(9), {identity}) AS identity,
                      coalesce({text}, _rescued ->> {name}) AS value FROM {table}) t
           WHERE value IS NOT NULL""",
        converted=_CONVERTED,
        table=table,
        identity=names(identity),
        text=_as_text(sql.Identifier(column.name), column_types(db, table)[column.name]),
        name=column.name,
        type=sql.SQL(column.type),
        always=column.name in column_changes.hashed,
        if_clear=column.name in column_changes.maybe_clear,
        digest=DIGEST,
    )
    while rows := db.rows("FETCH 5000 FROM old_values"):
        lines = []
        for row_identity, value, to_hash in rows:
            value = digest(hash_key, value) if to_hash else value
            cell, rescued = to_cell(value, column.type, column.keeps_zeros)
            lines.append(f"{row_identity}\t{cell}\t{escape(rescued)}")
        db.copy(_CONVERTED.as_sql, [*identity, "Value", RESCUED], "\n".join(lines).encode())
    db.run(
        "CLOSE old_values; CREATE INDEX ON {converted} ({identity}); ANALYZE {converted}",
        converted=_CONVERTED,
        identity=names(identity),
    )


def _apply(
    db: Database,
    table: Table,
    identity: list[str],
    column: Column,
    retype: bool,
    set_synced_at: sql.Composable,
) -> None:
    parts = {"table": table, "converted": _CONVERTED, "column": sql.Identifier(column.name)}
    if retype:
        drop_text_index(db, table, column.name)
        # The type and the values change in one statement, so the user's NOT NULL and CHECK
        # constraints are never violated.
        look_up = db.compose(
            'SELECT "Value" FROM {converted} WHERE ({identity}) = ({arguments})',
            arguments=sql.SQL(", ".join(["$1", "$2"][: len(identity)])),
            converted=_CONVERTED,
            identity=names(identity),
        )
        db.run(
            """CREATE FUNCTION pg_temp._ixc_value({arguments}) RETURNS {type} LANGUAGE sql STABLE
               RETURN ({look_up});
               ALTER TABLE {table} ALTER {column} TYPE {type} USING pg_temp._ixc_value({identity});
               DROP FUNCTION pg_temp._ixc_value({arguments})""",
            arguments=sql.SQL(", ".join(["bigint", "timestamptz"][: len(identity)])),
            type=sql.SQL(column.type),
            look_up=look_up,
            identity=names(identity),
            **parts,
        )
    db.run(
        """UPDATE {table} old SET {column} = new."Value", _rescued = nullif(
               coalesce(old._rescued - {name}, '{{}}')
               || jsonb_strip_nulls(jsonb_build_object({name}, new._rescued)), '{{}}') {set_synced_at}
           FROM {converted} new WHERE ({old_identity}) = ({new_identity})
             AND ({retype} OR (old.{column}, old._rescued ->> {name})
                              IS DISTINCT FROM (new."Value", new._rescued));
           DROP TABLE {converted}""",
        name=column.name,
        set_synced_at=set_synced_at,
        retype=retype,
        old_identity=names(identity, "old"),
        new_identity=names(identity, "new"),
        **parts,
    )


def clear_statistics(db: Database, table: Table, columns: Sequence[str]) -> None:
    """Removes old values from the planner's statistics, which keep samples of each column.

    ANALYZE does not clear the statistics of an empty table, but setting the column's type again
    does.
    """
    db.run("ANALYZE {table}", table=table)
    if not db.value("SELECT EXISTS (SELECT FROM {table})", table=table):
        types = column_types(db, table)
        for column in db.values(
            """SELECT attname FROM pg_stats WHERE (schemaname, tablename) = ({t.schema}, {t.name})
                 AND attname = ANY({columns}) AND null_frac < 1""",
            t=table,
            columns=[*columns, RESCUED],
        ):
            set_same_type = db.compose(
                "ALTER TABLE {table} ALTER {column} TYPE {type}",
                table=table,
                column=sql.Identifier(column),
                type=sql.SQL(types[column]),
            )
            if not db.succeeds(set_same_type, unless=errorcodes.FEATURE_NOT_SUPPORTED):
                # A view uses the column, so ANALYZE gets one row to look at.
                db.run(
                    "INSERT INTO {t} ({t.key}) VALUES (0); ANALYZE {t}; DELETE FROM {t}", t=table
                )
                return
