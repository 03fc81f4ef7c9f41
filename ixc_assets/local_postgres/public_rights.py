"""Takes away what PostgreSQL allows every role by default. We do that only on our own server."""

from ixc_assets.local_postgres.databases import DAGSTER, WAREHOUSE, session
from ixc_assets.local_postgres.state import State

# The roles that exist keep each right, as a grant of their own.
_STATEMENTS = f"""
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


def revoke_public_rights(state: State) -> None:
    with session(state, WAREHOUSE) as cursor:
        cursor.execute(_STATEMENTS)
        if statements := " ".join(statement for (statement,) in cursor):
            cursor.execute(statements)
