"""Brings what is stored in line with changed settings: erases, hashes and retypes columns."""

from collections.abc import Sequence
from dataclasses import dataclass

from psycopg2 import sql

from ixc_assets.records.columns import RESCUED, VALID_FROM, Column
from ixc_assets.records.copy_text import escape, to_cell
from ixc_assets.records.privacy import digest, key_fingerprint
from ixc_assets.warehouse.database import Database, names
from ixc_assets.warehouse.target import Target, column_types

_CONVERTED = sql.Identifier("pg_temp", "_ixc_converted")


@dataclass(frozen=True)
class Reshaping:
    erased: set[str]
    """No longer stored, or hashed in a way that no longer holds."""
    hashed: set[str]
    """Stored in clear until now."""
    retyped: set[str]

    @property
    def columns(self) -> set[str]:
        return self.erased | self.hashed | self.retyped


def reshape(target: Target, columns: Sequence[Column]) -> Reshaping:
    """Changes the table and its history alike, so that no change here looks like an edit in IXC."""
    layout, db = target.layout, target.db
    hashed_now = {column.name for column in columns if column.hashed}
    same_key = layout.hash_key == key_fingerprint(target.client.hash_key)
    outdated_hashes = set(layout.hashed) - (hashed_now if same_key else set())
    erased = (set(layout.stored) - {column.name for column in columns}) | outdated_hashes
    to_hash = (hashed_now & set(layout.stored)) - set(layout.hashed)
    retyped = set()
    tables = [(target.stream.name, [target.key])] * target.exists
    tables += [(target.stream.history_table, [target.key, VALID_FROM])] * target.has_history
    for name, identity in tables:
        table = target.qualified(name)
        present = column_types(db, table)
        _erase(db, table, sorted(erased & present.keys()))
        for column in columns:
            retype = present.get(column.name, column.type) != column.type
            if retype:
                retyped.add(column.name)
            if retype or column.name in to_hash & present.keys():
                key = target.client.hash_key if column.name in to_hash else None
                _convert(db.bound(t=table), identity, column, retype, key)
        if erased or to_hash:
            # The planner's statistics keep sample values.
            db.run("ANALYZE {t}", t=table)
    return Reshaping(erased, to_hash, retyped)


def _erase(db: Database, table: sql.Identifier, columns: list[str]) -> None:
    if columns:
        db.run(
            """UPDATE {t} SET {nulls}, _rescued = nullif(_rescued - {list}::text[], '{{}}')
               WHERE NOT ROW({columns}) IS NULL OR _rescued ?| {list}::text[]""",
            t=table,
            nulls=sql.SQL(", ").join(
                db.compose("{c} = NULL", c=sql.Identifier(c)) for c in columns
            ),
            columns=names(columns),
            list=columns,
        )


def _convert(
    db: Database, identity: list[str], column: Column, retype: bool, hash_key: bytes | None
) -> None:
    """Passes stored values through the same code as new ones. The hash key stays out of SQL."""
    db = db.bound(
        converted=_CONVERTED,
        identity=names(identity),
        column=sql.Identifier(column.name),
        name=column.name,
        type=sql.SQL(column.type),
    )
    db.run(
        """CREATE TABLE {converted} AS
           SELECT {identity}, NULL::{type} AS {column}, NULL::text AS _rescued FROM {t} LIMIT 0;
           DECLARE old_values CURSOR FOR
           SELECT concat_ws(chr(9), {identity}), coalesce({column}::text, _rescued ->> {name})
           FROM {t} WHERE {column} IS NOT NULL OR _rescued ? {name}"""
    )
    while rows := db.rows("FETCH 5000 FROM old_values"):
        lines = []
        for row_identity, value in rows:
            cell, misfit = to_cell(digest(hash_key, value) if hash_key else value, column.type)
            lines.append(f"{row_identity}\t{cell}\t{escape(misfit)}")
        db.copy(_CONVERTED, [*identity, column.name, RESCUED], "\n".join(lines).encode())
    db.run("CLOSE old_values")
    if retype:
        db.run("ALTER TABLE {t} ALTER {column} TYPE {type} USING NULL")
    db.run(
        """UPDATE {t} old SET {column} = new.{column}, _rescued = nullif(
               coalesce(old._rescued - {name}, '{{}}')
               || jsonb_strip_nulls(jsonb_build_object({name}, new._rescued)), '{{}}')
           FROM {converted} new WHERE ({old_identity}) = ({new_identity});
           DROP TABLE {converted}""",
        old_identity=names(identity, "old"),
        new_identity=names(identity, "new"),
    )
