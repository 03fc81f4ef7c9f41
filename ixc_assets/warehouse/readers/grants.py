"""Grants each table to its readers, one by one.

Default privileges would also reach the staging tables, and the tables of another client in the
same schema.
"""

from collections.abc import Sequence

from psycopg2 import sql

from ixc_assets.errors import WarehouseError
from ixc_assets.warehouse.db.connection import Database, literals
from ixc_assets.warehouse.db.tables import Table
from ixc_assets.warehouse.readers.audit import is_ours
from ixc_assets.warehouse.readers.registry import Reader, readers

_MISSING = """
    WITH wanted AS (
        SELECT c.oid, relname, relnamespace, nspname FROM pg_class c
        JOIN pg_namespace n ON n.oid = relnamespace WHERE c.oid IN ({oids}) AND {is_ours})
    SELECT format('GRANT CONNECT ON DATABASE %I TO %I;', current_database(), {role})
    WHERE NOT has_database_privilege({role}, current_database(), 'CONNECT')
    UNION
    SELECT format('GRANT USAGE ON SCHEMA %I TO %I;', nspname, {role})
    FROM wanted WHERE NOT has_schema_privilege({role}, relnamespace, 'USAGE')
    UNION
    SELECT format('GRANT SELECT ON %I.%I TO %I;', nspname, relname, {role})
    FROM wanted WHERE NOT has_table_privilege({role}, oid, 'SELECT')
    ORDER BY 1
"""


def share_with_readers(
    db: Database, tables: Sequence[Table], union_views: Sequence[Table]
) -> WarehouseError | None:
    """Call it inside a transaction. Returns why a reader was left without access."""
    try:
        with db.transaction():
            left = [
                statement
                for reader in readers(db)
                if reader.client in (db.client_name, None)
                for statement in grant(
                    db, reader, [*tables, *(() if reader.client else union_views)]
                )
            ]
    except WarehouseError as error:
        return WarehouseError(
            f"The readers were not given access. {error.cause}", "The next run will try again."
        )
    return not_granted(left) if left else None


def grant(db: Database, reader: Reader, tables: Sequence[Table]) -> list[str]:
    """Skips any table that is missing or is the user's. Returns the statements that had no effect."""

    def missing() -> list[str]:
        oids = literals(table.oid for table in tables)
        return db.values(_MISSING, oids=oids, is_ours=is_ours(db), role=reader.role)

    if not (statements := tables and missing()):
        return []
    # A GRANT by a role that may only use the object does nothing, and raises no error.
    db.run("{statements}", statements=sql.SQL(" ".join(statements)))
    return missing()


def can_read(db: Database, reader: Reader, table: Table) -> bool:
    query = "SELECT has_table_privilege({r.role}, {table.oid}, 'SELECT')"
    return bool(db.value(query, r=reader, table=table))


def not_granted(statements: Sequence[str]) -> WarehouseError:
    return WarehouseError(
        "The role in `postgres_dsn` may not grant everything that a reader needs.",
        f"Ask the database's administrator to run: {' '.join(statements)}",
    )
