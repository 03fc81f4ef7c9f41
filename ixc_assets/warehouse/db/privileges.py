"""Revokes and restores the grants that default privileges give on a new table."""

from psycopg2 import sql

from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.db.tables import Table

# Role names come quoted from PostgreSQL.
_GRANTEE = "CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END"


def revoke_from_others(db: Database, table: Table) -> None:
    """Revokes every privilege from every role except the table's owner."""
    for grantee in db.values(
        f"""SELECT DISTINCT {_GRANTEE} FROM pg_class c, LATERAL (
                SELECT relacl UNION ALL SELECT attacl FROM pg_attribute WHERE attrelid = c.oid
            ) acls(acl), aclexplode(acl)
            WHERE c.oid = {{table.oid}} AND grantee <> relowner""",
        table=table,
    ):
        db.run("REVOKE ALL ON {table} FROM {role} CASCADE", table=table, role=sql.SQL(grantee))


def grant_defaults(db: Database, table: Table) -> None:
    """Grants the default privileges that the table would get if its owner created it now."""
    for right, grantee, is_grantable in db.rows(
        f"""SELECT privilege_type, {_GRANTEE}, is_grantable FROM pg_class c
            JOIN pg_default_acl ON defaclrole = relowner AND defaclnamespace IN (0, relnamespace),
            aclexplode(defaclacl)
            WHERE c.oid = {{table.oid}} AND defaclobjtype = 'r' AND grantee <> relowner""",
        table=table,
    ):
        db.run(
            "GRANT {right} ON {table} TO {role} {option}",
            right=sql.SQL(right),
            table=table,
            role=sql.SQL(grantee),
            option=sql.SQL("WITH GRANT OPTION" if is_grantable else ""),
        )
