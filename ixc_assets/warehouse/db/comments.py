"""Writes comments on tables and columns.

Our comments end with a checksum, so we never overwrite one that a user wrote or edited.
"""

import hashlib
import re
from collections.abc import Callable, Iterable, Mapping
from datetime import timedelta

from psycopg2 import errorcodes, sql

from ixc_assets.warehouse.db.connection import Database, StatementError
from ixc_assets.warehouse.db.tables import Table

Describe = Callable[[str], str | None]
"""The text for a column, or for the table itself when given ''."""

_WAIT = timedelta(milliseconds=100)


def read_comments(db: Database, tables: Iterable[Table]) -> dict[Table, dict[str, str | None]]:
    """By column name, with '' for the table itself. Empty for a table that does not exist."""
    found: dict[Table, dict[str, str | None]] = {table: {} for table in tables}
    listed = list(found)
    for row in db.rows(
        """SELECT place, a.name, description
           FROM unnest({schemas}::name[], {names}::name[]) WITH ORDINALITY t(schema, name, place)
           JOIN pg_namespace n ON nspname = schema
           JOIN pg_class c ON relnamespace = n.oid AND relname = t.name
           CROSS JOIN LATERAL (
               SELECT 0 AS number, '' AS name UNION ALL SELECT attnum, attname FROM pg_attribute
               WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped) a
           LEFT JOIN pg_description
                  ON (objoid, classoid, objsubid) = (c.oid, 'pg_class'::regclass, number)""",
        schemas=[table.schema for table in listed],
        names=[table.name for table in listed],
    ):
        found[listed[row.place - 1]][row.name] = row.description
    return found


def write_comment(
    db: Database, table: Table, column: str, comment: str | None, *, is_view: bool
) -> None:
    target = db.compose("VIEW {table}" if is_view else "TABLE {table}", table=table)
    if column:
        target = db.compose("COLUMN {c}", c=sql.Identifier(table.schema, table.name, column))
    db.run("COMMENT ON {target} IS {comment}", target=target, comment=comment)


def update_comments(db: Database, wanted: Mapping[Table, Describe], view: Table | None) -> None:
    """Call it outside a transaction. A table that VACUUM has locked is skipped until the next run."""
    for table, found in read_comments(db, wanted).items():
        texts = {name: _with_checksum(wanted[table](name)) for name in found}
        stale = [name for name in found if found[name] != texts[name] and _is_ours(found[name])]
        if not stale:
            continue
        try:
            with db.transaction():
                db.run("SET LOCAL lock_timeout = {ms}", ms=_WAIT // timedelta(milliseconds=1))
                for name in stale:
                    write_comment(db, table, name, texts[name], is_view=table == view)
        except StatementError as error:
            if error.code != errorcodes.LOCK_NOT_AVAILABLE:
                raise


def _with_checksum(text: str | None) -> str | None:
    return text and f"{text} [ixc-assets {hashlib.sha256(text.encode()).hexdigest()[:4]}]"


def _is_ours(comment: str | None) -> bool:
    return not comment or comment == _with_checksum(re.sub(r" \[ixc-assets \w+\]$", "", comment))
