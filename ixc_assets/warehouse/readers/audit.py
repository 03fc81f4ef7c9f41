"""Finds what a reader can do apart from our grants, such as through PUBLIC or another role."""

from collections.abc import Sequence

from psycopg2 import sql

from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.db.tables import IS_MARKER, Table
from ixc_assets.warehouse.etl.versioning import VERSION_TABLE
from ixc_assets.warehouse.readers.registry import Reader
from ixc_assets.warehouse.union_views.members import MEMBERS, is_union_view

_HAS_ROWS_OF_A_CLIENT = f"""(
    EXISTS (SELECT FROM pg_constraint WHERE conrelid = c.oid AND {IS_MARKER})
    OR {{is_union_view}})"""
_IS_INTERNAL = """(
    starts_with(c.relname, '_ixc_staging_') OR c.relname = {members}
    OR c.relnamespace IN (SELECT relnamespace FROM pg_class WHERE relname = {version}))"""
# A role can take the privileges of any role that it is a member of, with SET ROLE. USAGE on the
# schema is not tested, because a later run may grant it.
_EXCESS = """
    WITH own AS (SELECT * FROM pg_roles WHERE pg_has_role({role}, oid, 'MEMBER')),
    ours AS (
        SELECT c.oid, format('%I.%I', nspname, relname) AS name, {is_internal} AS is_internal,
               (nspname::text, relname::text) IN (
                   SELECT * FROM unnest({schemas}::text[], {names}::text[])) AS is_granted
        FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
        WHERE relkind IN ('r', 'v') AND {is_ours})
    SELECT 'administer the server' FROM own WHERE rolsuper OR rolcreaterole OR rolreplication
    UNION
    SELECT 'use the server''s files or programs' FROM own
    WHERE rolname IN ('pg_read_server_files', 'pg_write_server_files', 'pg_execute_server_program')
    UNION
    SELECT 'change ' || name FROM ours, own
    WHERE has_table_privilege(own.oid, ours.oid, 'DELETE, TRUNCATE, TRIGGER')
       OR has_any_column_privilege(own.oid, ours.oid, 'INSERT, UPDATE')
    UNION
    SELECT 'read ' || name FROM ours, own
    WHERE has_any_column_privilege(own.oid, ours.oid, 'SELECT')
      AND NOT is_granted AND (is_internal OR {has_one_client})
    ORDER BY 1
"""
_HIDDEN = """
    SELECT format('%I.%I', nspname, relname) FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
    WHERE (nspname::text, relname::text) IN (SELECT * FROM unnest({schemas}::text[], {names}::text[]))
      AND relrowsecurity AND NOT (SELECT rolbypassrls FROM pg_roles WHERE rolname = {role})
      AND NOT EXISTS (
          SELECT FROM pg_policy, unnest(polroles) role
          WHERE polrelid = c.oid AND polpermissive AND polcmd IN ('r', '*')
            AND CASE role WHEN 0 THEN true ELSE pg_has_role({role}, role, 'USAGE') END)
    ORDER BY 1
"""


def is_ours(db: Database) -> sql.Composed:
    """A SQL test of whether any installation created `c`, a row of `pg_class`."""
    has_rows = db.compose(_HAS_ROWS_OF_A_CLIENT, is_union_view=is_union_view("c.oid"))
    return db.compose("({a} OR {b})", a=has_rows, b=_is_internal(db))


def excess_rights(db: Database, reader: Reader, granted: Sequence[Table]) -> list[str]:
    """What the role can do to our tables and should not, each as a phrase such as "read etl.checksums"."""
    return db.values(
        _EXCESS,
        is_ours=is_ours(db),
        is_internal=_is_internal(db),
        has_one_client=bool(reader.client),
        **_parts(reader, granted),
    )


def hidden_by_policies(db: Database, reader: Reader, granted: Sequence[Table]) -> list[str]:
    """The tables that have row-level security, and no policy that shows this role a row."""
    return db.values(_HIDDEN, **_parts(reader, granted))


def bypasses_policies(db: Database, reader: Reader) -> bool:
    query = "SELECT true FROM pg_roles WHERE rolbypassrls AND pg_has_role({role}, oid, 'MEMBER')"
    return bool(db.value(query, role=reader.role))


def schemas_open_to(db: Database, reader: Reader) -> list[str]:
    """Where the role can create tables. PostgreSQL 14 lets every role do so in `public`."""
    return db.values(
        """SELECT quote_ident(nspname) FROM pg_namespace
           WHERE nspname !~ '^pg_' AND has_schema_privilege({role}, oid, 'CREATE') ORDER BY 1""",
        role=reader.role,
    )


def _is_internal(db: Database) -> sql.Composed:
    return db.compose(_IS_INTERNAL, members=MEMBERS, version=VERSION_TABLE)


def _parts(reader: Reader, tables: Sequence[Table]) -> dict[str, object]:
    return {
        "role": reader.role,
        "schemas": [table.schema for table in tables],
        "names": [table.name for table in tables],
    }
