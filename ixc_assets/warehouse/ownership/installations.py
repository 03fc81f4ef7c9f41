"""Finds which installation a stream's tables belong to. Its `etl` schema identifies an installation.

A marker contains only the client and the stream, and two installations may use the same names. So
each publish also writes the `etl` schema into the table's layout. If that is missing (an earlier
release wrote the table) or the table has moved to another schema, the table belongs to the
installation whose checkpoint describes it.
"""

from collections.abc import Sequence
from typing import Any

import msgspec
from psycopg2 import sql

from ixc_assets.catalog.metrics import METRIC_TABLES
from ixc_assets.errors import WarehouseError
from ixc_assets.records.columns import SYNCED_AT
from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.db.tables import IS_MARKER, Table, column_types
from ixc_assets.warehouse.etl.checkpoints import TableSignature
from ixc_assets.warehouse.etl.versioning import VERSION_TABLE
from ixc_assets.warehouse.target.layout import marker, parse_layout

# The stream's own table comes first, then its history, then any copy that a user made.
_MARKED = """
    SELECT c.oid::bigint, nspname AS schema, relname AS name,
           obj_description(m.oid, 'pg_constraint') AS comment,
           has_schema_privilege(n.oid, 'USAGE') AND has_table_privilege(c.oid, 'SELECT') AS is_readable
    FROM pg_constraint m JOIN pg_class c ON c.oid = conrelid JOIN pg_namespace n ON n.oid = relnamespace
    WHERE conname = {marker} AND relpersistence <> 't'
    ORDER BY convalidated, relname <> {stream} || '_history', c.oid
"""
_ETL_SCHEMAS = """
    SELECT nspname, has_schema_privilege(n.oid, 'USAGE') AND has_table_privilege(c.oid, 'SELECT')
    FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
    WHERE relname = 'checkpoints'
      AND EXISTS (SELECT FROM pg_class WHERE relnamespace = n.oid AND relname = {version})
    ORDER BY nspname <> {our_etl}, nspname
"""


def owner_of(
    db: Database, client: str, stream: str, schema: str | None, home: str | None = None
) -> str | None:
    """The `etl` schema that owns the stream's tables in `schema`, or None if it cannot be determined.

    `home` is the client's `schema_name`. In that schema, this installation takes over any table
    that no other installation claims.
    """
    marked = db.rows(_MARKED, marker=marker(client, stream), stream=stream)
    here = [table for table in marked if table.schema == schema]
    layouts = filter(None, (parse_layout(table.comment) for table in here))
    recorded_owner = next((each.etl_schema for each in layouts if each.schema_name == schema), None)
    if recorded_owner == db.etl_schema:
        return recorded_owner
    checkpoints = _checkpoints(db, client, stream)
    if recorded_owner in checkpoints:
        return recorded_owner
    for etl, signatures in checkpoints.items():
        if _describes(db, signatures, here, marked):
            return etl
    # When nothing says whose a table is, we leave it to any other installation that may have it.
    for etl, signatures in checkpoints.items() if here and not any(t.comment for t in here) else ():
        if etl != db.etl_schema and signatures and not signatures[0].oid:
            return etl
    if home and schema == home:
        return db.etl_schema
    return recorded_owner or (None if checkpoints.keys() - {db.etl_schema} else db.etl_schema)


def refuse_foreign_table(db: Database, client: str, stream: str, table: Table) -> None:
    owner = owner_of(db, client, stream, table.schema, home=table.schema)
    if owner != db.etl_schema:
        raise WarehouseError(
            f"{table} belongs to another installation, whose `etl_schema` is `{owner}`. "
            f"This client's `etl_schema` is `{db.etl_schema}`.",
            "Give this client another `schema_name`. If you meant to change its `etl_schema`, see "
            '"Two installations in one database" in docs/clients.md.',
        )


def installations(db: Database) -> set[str]:
    """Every installation in the database, including those of which only the tables are left."""
    comments = db.values(
        f"""SELECT obj_description(oid, 'pg_constraint') FROM pg_constraint
           WHERE {IS_MARKER}"""
    )
    layouts = filter(None, map(parse_layout, comments))
    return {*_etl_schemas(db), *(each.etl_schema for each in layouts if each.etl_schema)}


def installations_with(db: Database, client: str) -> set[str]:
    """The installations that have records of the client, among those that this role can read."""
    has_records = """SELECT EXISTS (SELECT FROM {s}.pipeline_runs WHERE client = {name}
                              UNION ALL SELECT FROM {s}.checkpoints WHERE client = {name})"""
    return {
        schema
        for schema, is_readable in _etl_schemas(db).items()
        if is_readable and db.value(has_records, s=sql.Identifier(schema), name=client)
    }


def _etl_schemas(db: Database) -> dict[str, bool]:
    """Every `etl` schema, ours first, and whether this role can read it."""
    return dict(db.rows(_ETL_SCHEMAS, version=VERSION_TABLE, our_etl=db.etl_schema))


def _checkpoints(db: Database, client: str, stream: str) -> dict[str, list[TableSignature]]:
    """The signatures of the table and its history, by installation. Empty if we cannot read its `etl`."""
    found: dict[str, list[TableSignature]] = {}
    for etl, is_readable in _etl_schemas(db).items():
        if not is_readable:
            found[etl] = []
        elif row := db.row(
            """SELECT metadata -> 'table' AS main, metadata -> 'history' AS history
               FROM {s}.checkpoints WHERE client = {name} AND pipeline = {stream}""",
            s=sql.Identifier(etl),
            name=client,
            stream=stream,
        ):
            found[etl] = [msgspec.convert(signature or {}, TableSignature) for signature in row]
        elif stream in METRIC_TABLES and db.value(
            "SELECT EXISTS (SELECT FROM {s}.checkpoints WHERE client = {name})",
            s=sql.Identifier(etl),
            name=client,
        ):
            found[etl] = []  # A metric has no checkpoint, so those of its client's streams count.
    return found


def _describes(
    db: Database, signatures: Sequence[TableSignature], here: Sequence[Any], marked: Sequence[Any]
) -> bool:
    oids = {signature.oid for signature in signatures}
    if known := [table for table in marked if table.oid in oids]:
        return any(table in here for table in known)
    # A restore gives every table a new oid, and keeps the time of its last write.
    if not (signatures and signatures[0].written_at and here and here[0].is_readable):
        return False
    table = Table(here[0].schema, here[0].name)
    return SYNCED_AT in column_types(db, table) and bool(
        db.value("SELECT max(_synced_at) = {at} FROM {t}", t=table, at=signatures[0].written_at)
    )
