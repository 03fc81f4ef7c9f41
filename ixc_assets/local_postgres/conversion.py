"""Changes the warehouse's locale. PostgreSQL can do that only by copying the database.

The original is renamed first, so that nothing can write to it during the copy. The copy then takes
its name in one transaction. If the conversion stops before that, `databases.set_up` undoes it.
"""

import os
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path

import psycopg2.errors
from psycopg2.extensions import cursor as Cursor

from ixc_assets.errors import WarehouseError
from ixc_assets.local_postgres.databases import (
    COPY,
    ORIGINAL,
    REPLACED,
    WAREHOUSE,
    create,
    session,
)
from ixc_assets.local_postgres.locales import Locale
from ixc_assets.local_postgres.state import USER, State

_MAX_WAL_BYTES = 4 * 2**30
_UNCHANGED = "Nothing was changed."

# Builds the SQL that copies what a dump leaves out: the database's owner, connection limit,
# comment, privileges and settings.
_COPY_PROPERTIES = f"""
    WITH original AS (SELECT * FROM pg_database WHERE datname = '{ORIGINAL}')
    SELECT format('ALTER DATABASE {COPY} OWNER TO %s; ALTER DATABASE {COPY} CONNECTION LIMIT %s;
                   COMMENT ON DATABASE {COPY} IS %L; REVOKE ALL ON DATABASE {COPY} FROM PUBLIC;',
                  datdba::regrole, datconnlimit, shobj_description(oid, 'pg_database'))
           || (SELECT coalesce(string_agg(format('GRANT %s ON DATABASE {COPY} TO %s %s;',
                          privilege_type, CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END,
                          CASE WHEN is_grantable THEN 'WITH GRANT OPTION' END), ' '), '')
               FROM aclexplode(coalesce(datacl, acldefault('d', datdba))))
           || format('INSERT INTO pg_db_role_setting SELECT d.oid, setrole, setconfig
                      FROM pg_db_role_setting, pg_database d WHERE setdatabase = %s AND datname = %L',
                     oid, '{COPY}')
    FROM original
"""
_TABLES = """
    SELECT format('%I.%I', nspname, relname) FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
    WHERE relkind = 'r' AND nspname !~ '^(pg_|information_schema$)'
      AND NOT EXISTS (SELECT FROM pg_depend WHERE objid = c.oid AND deptype = 'e')
"""


def convert(state: State, locale: Locale, binaries: Path, free_bytes: int) -> None:
    with session(state) as cursor:
        cursor.execute("SET application_name = %s", [COPY])
        _check_preconditions(cursor, free_bytes)
        try:
            cursor.execute(f"ALTER DATABASE {WAREHOUSE} RENAME TO {ORIGINAL}")
        except psycopg2.errors.ObjectInUse:
            raise _in_use_error(cursor) from None
        create(cursor, COPY, locale.options)
        _copy(state, binaries)
        if _row_counts(state, COPY) != _row_counts(state, ORIGINAL):
            raise WarehouseError(
                "The copy of the local database does not have the same rows.",
                f"{_UNCHANGED} Run `ixc-assets db convert` again.",
            )
        with session(state, COPY) as copy:
            copy.execute("ANALYZE")
        cursor.execute(_COPY_PROPERTIES)
        [(properties,)] = cursor.fetchall()
        # A single query runs as a single transaction.
        cursor.execute(
            f"""{properties}; ALTER DATABASE {ORIGINAL} RENAME TO {REPLACED};
                ALTER DATABASE {COPY} RENAME TO {WAREHOUSE}"""
        )


def _check_preconditions(cursor: Cursor, free_bytes: int) -> None:
    cursor.execute(
        """SELECT pg_database_size(oid),
                  EXISTS (SELECT FROM pg_replication_slots WHERE datoid = d.oid)
                  OR EXISTS (SELECT FROM pg_subscription WHERE subdbid = d.oid)
           FROM pg_database d WHERE datname = %s""",
        [WAREHOUSE],
    )
    [(size, replicates)] = cursor.fetchall()
    if replicates:
        raise WarehouseError(
            "The local database has a replication slot or a subscription, which a copy would break.",
            "Drop it, run `ixc-assets db convert`, and create it again.",
        )
    needed = size + min(size, _MAX_WAL_BYTES)
    if free_bytes < needed:
        raise WarehouseError(
            f"Converting needs {needed // 2**20:,} MB of disk space, but only {free_bytes // 2**20:,} MB "
            "are free.",
            "Free some space, then run `ixc-assets db convert` again.",
        )


def _in_use_error(cursor: Cursor) -> WarehouseError:
    cursor.execute(
        "SELECT DISTINCT application_name FROM pg_stat_activity WHERE datname = %s", [WAREHOUSE]
    )
    names = ", ".join(repr(name) if name else "a program with no name" for (name,) in cursor)
    return WarehouseError(
        f"The local database is in use by {names or 'a program that has just disconnected'}.",
        "Stop every sync and close other programs, then run `ixc-assets db convert` again.",
    )


def _copy(state: State, binaries: Path) -> None:
    environment = {
        "PGHOST": "127.0.0.1",
        "PGPORT": str(state.port),
        "PGUSER": USER,
        "PGPASSWORD": state.password,
        # pg_dump and pg_restore turn off the other timeouts themselves.
        "PGOPTIONS": "-c idle_session_timeout=0 -c default_transaction_read_only=off",
        "PATH": os.defpath,
        "LC_ALL": "C",
    }
    with ExitStack() as stack:
        errors = stack.enter_context(tempfile.TemporaryFile("w+", errors="replace"))
        dump = stack.enter_context(
            subprocess.Popen(
                [binaries / "pg_dump", "--format=custom", "--compress=0", ORIGINAL],
                stdout=subprocess.PIPE,
                stderr=errors,
                env=environment,
            )
        )
        restore = subprocess.run(
            [binaries / "pg_restore", "--exit-on-error", f"--dbname={COPY}"],
            stdin=dump.stdout,
            stderr=errors,
            env=environment,
        )
        assert dump.stdout
        if not restore.returncode:
            dump.stdout.read()
        dump.stdout.close()
        if dump.wait() or restore.returncode:
            errors.seek(0)
            # Show only the first error line, because the following lines can quote a row.
            cause = next(
                (line.strip() for line in errors if "error: " in line), "it was interrupted"
            )
            raise WarehouseError(
                f"The local database could not be copied: {cause}.",
                f"{_UNCHANGED} Fix that problem, then run `ixc-assets db convert` again.",
            )


def _row_counts(state: State, database: str) -> dict[str, int]:
    counts = {}
    with session(state, database) as cursor:
        cursor.execute(_TABLES)
        for (table,) in cursor.fetchall():
            cursor.execute(f"SELECT count(*) FROM ONLY {table}")
            [(counts[table],)] = cursor.fetchall()
    return counts
