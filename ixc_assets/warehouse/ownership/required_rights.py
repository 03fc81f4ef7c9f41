"""Finds the privileges that the role in `postgres_dsn` still needs in order to sync."""

from contextlib import closing

from ixc_assets.config import ClientConfig
from ixc_assets.errors import WarehouseError
from ixc_assets.warehouse.db.connection import connect
from ixc_assets.warehouse.etl.versioning import etl_version
from ixc_assets.warehouse.target.inspection import find_tables
from ixc_assets.warehouse.union_views.members import MEMBERS, is_union_view, refuse_used_schema

_MISSING_RIGHTS = """
    SELECT format('GRANT TEMPORARY ON DATABASE %I TO %I;', current_database(), current_user)
    WHERE NOT has_database_privilege(current_database(), 'TEMPORARY')
    UNION
    SELECT format('GRANT CREATE ON DATABASE %I TO %I;', current_database(), current_user)
    WHERE NOT has_database_privilege(current_database(), 'CREATE')
      AND (SELECT count(*) FROM pg_namespace WHERE nspname = ANY({schemas})) < cardinality({schemas})
    UNION
    SELECT format('GRANT USAGE, CREATE ON SCHEMA %I TO %I;', nspname, current_user)
    FROM pg_namespace WHERE nspname = ANY({schemas})
      AND NOT (has_schema_privilege(oid, 'USAGE') AND has_schema_privilege(oid, 'CREATE'))
    UNION
    SELECT format('ALTER TABLE %I.%I OWNER TO %I;', schemaname, tablename, current_user)
    FROM pg_tables WHERE schemaname = {schema} AND tablename = ANY({tables})
      AND NOT pg_has_role(tableowner, 'USAGE')
    UNION
    SELECT format('GRANT ALL ON ALL TABLES IN SCHEMA %I TO %I;', nspname, current_user)
    FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
    WHERE nspname = {etl_name} AND relname = 'checkpoints' AND NOT has_table_privilege(c.oid, 'UPDATE')
"""
# A role must own a union view to rewrite it, and the owner must be able to read every client's table.
_MISSING_UNION_RIGHTS = """
    WITH owners AS (
        SELECT DISTINCT relowner AS owner FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
        WHERE nspname = {union} AND (relname = {members} OR {is_ours}))
    SELECT format('GRANT %s TO %I;', owner::regrole, current_user)
    FROM owners WHERE NOT pg_has_role(owner, 'USAGE')
    UNION
    SELECT format('GRANT SELECT ON %I.%I TO %s;', nspname, relname, owner::regrole)
    FROM owners, pg_class c JOIN pg_namespace n ON n.oid = relnamespace
    WHERE nspname = {schema} AND relname = ANY({tables})
      AND NOT has_table_privilege(owner, c.oid, 'SELECT')
"""


def missing_rights(client: ClientConfig) -> list[str]:
    """The statements that grant what the role needs to sync. Raises on any other database problem."""
    with closing(connect(client)) as db:
        if db.value("SHOW transaction_read_only") == "on":
            raise WarehouseError(
                "The database is read-only.", "Set `postgres_dsn` to the primary server."
            )
        schemas = {client.schema_name, client.etl_schema, client.union_schema or client.etl_schema}
        grants = db.values(
            _MISSING_RIGHTS,
            schemas=sorted(schemas),
            schema=client.schema_name,
            etl_name=client.etl_schema,
            tables=[stream.name for stream in client.streams],
        )
        if client.union_schema:
            refuse_used_schema(db, client.union_schema)
            grants += db.values(
                _MISSING_UNION_RIGHTS,
                union=client.union_schema,
                members=MEMBERS,
                is_ours=is_union_view("c.oid"),
                schema=client.schema_name,
                tables=[stream.name for stream in client.streams],
            )
        if not grants:
            etl_version(db, client)
            for stream in client.streams:
                find_tables(db, client, stream)
        return sorted(grants)
