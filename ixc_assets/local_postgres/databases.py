"""The databases of the local server. The caller must hold the server's lock file to change them."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

import psycopg2
from psycopg2.extensions import cursor as Cursor

from ixc_assets.errors import WarehouseUnavailableError
from ixc_assets.local_postgres.locales import best_locale
from ixc_assets.local_postgres.state import State
from ixc_assets.session_settings import SETTINGS, apply_settings

WAREHOUSE = "warehouse"
DAGSTER = "dagster"

# The temporary names of a locale conversion. The original becomes REPLACED when its copy is ready.
ORIGINAL = "_ixc_unconverted"
COPY = "_ixc_draft"
REPLACED = "_ixc_replaced"

_SETTINGS = SETTINGS | {"default_transaction_read_only": "off"}
# The roles that exist keep each right, as a grant of their own.
_REVOKE_PUBLIC_RIGHTS = f"""
    WITH rights AS (
        SELECT format('%s ON DATABASE %I', privilege_type, datname) AS what
        FROM pg_database, aclexplode(coalesce(datacl, acldefault('d', datdba)))
        WHERE grantee = 0 AND (datname, privilege_type) <> ('{WAREHOUSE}', 'CONNECT')
          AND datname IN ('{WAREHOUSE}', '{DAGSTER}', 'postgres', 'template1')
        UNION ALL
        SELECT 'CREATE ON SCHEMA public' FROM pg_namespace, aclexplode(nspacl)
        WHERE nspname = 'public' AND grantee = 0 AND privilege_type = 'CREATE')
    SELECT format('GRANT %s TO %I;', what, rolname) FROM rights, pg_roles
    WHERE NOT rolsuper AND rolname !~ '^(pg|ixc_reader)_'
    UNION ALL
    SELECT format('REVOKE %s FROM PUBLIC;', what) FROM rights
"""


@contextmanager
def session(state: State, database: str = "postgres") -> Iterator[Cursor]:
    try:
        connection = psycopg2.connect(state.url(database), client_encoding="UTF8")
        with closing(connection):
            connection.autocommit = True
            apply_settings(connection, _SETTINGS)
            yield connection.cursor()
    except psycopg2.Error as error:
        cause = error.diag.message_primary or " ".join(str(error).split())
        raise WarehouseUnavailableError(
            f"The local PostgreSQL failed: {cause}.", "Run `ixc-assets db stop`, then try again."
        ) from None


def set_up(state: State) -> None:
    """Cleans up after any interrupted conversion, then creates the missing databases."""
    with session(state) as cursor:
        _clean_up_conversion(cursor)
        existing = _existing(cursor)
        if WAREHOUSE not in existing:
            options = best_locale(cursor).options
            if DAGSTER not in existing:
                _recreate_template(cursor, options)
            create(cursor, WAREHOUSE, options)
        if DAGSTER not in existing:
            create(cursor, DAGSTER)


def create(cursor: Cursor, database: str, options: str = "") -> None:
    cursor.execute(f"CREATE DATABASE {database} TEMPLATE template0 {options}")


def revoke_public_rights(state: State) -> None:
    """Takes away what PostgreSQL allows every role by default. We do that only on our own server."""
    with session(state, WAREHOUSE) as cursor:
        cursor.execute(_REVOKE_PUBLIC_RIGHTS)
        if statements := " ".join(statement for (statement,) in cursor):
            cursor.execute(statements)


def _clean_up_conversion(cursor: Cursor) -> None:
    # The statements and programs of a killed conversion may still be running.
    cursor.execute(
        """SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity
           WHERE datname IN %s OR application_name = %s""",
        [(ORIGINAL, COPY), COPY],
    )
    existing = _existing(cursor)
    if ORIGINAL in existing and WAREHOUSE not in existing:
        cursor.execute(f"ALTER DATABASE {ORIGINAL} RENAME TO {WAREHOUSE}")
    for database in existing & {COPY, REPLACED}:
        cursor.execute(f"DROP DATABASE {database} WITH (FORCE)")


def _existing(cursor: Cursor) -> set[str]:
    cursor.execute("SELECT datname FROM pg_database")
    return {name for (name,) in cursor}


def _recreate_template(cursor: Cursor, options: str) -> None:
    """Gives the same locale to the databases that users create later. Only for a new server."""
    if "template1" in _existing(cursor):
        cursor.execute("ALTER DATABASE template1 IS_TEMPLATE false")
        cursor.execute("DROP DATABASE template1")
    create(cursor, "template1", f"{options} IS_TEMPLATE true")
