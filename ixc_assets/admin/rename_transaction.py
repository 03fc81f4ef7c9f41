"""Renames everything that a client has in a database, in one transaction."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import Protocol

from psycopg2 import sql

from ixc_assets.admin.locks import lock_tables
from ixc_assets.config.locations import ClientLocation
from ixc_assets.errors import WarehouseError
from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.db.tables import Table
from ixc_assets.warehouse.etl.checkpoints import read_checkpoint, write_checkpoint
from ixc_assets.warehouse.etl.load_progress import name_prefix
from ixc_assets.warehouse.ownership import user_objects
from ixc_assets.warehouse.ownership.inventory import Inventory
from ixc_assets.warehouse.readers import grants, registry
from ixc_assets.warehouse.target.layout import marker
from ixc_assets.warehouse.union_views import rewrite
from ixc_assets.warehouse.union_views.members import memberships

# Copies the old schema's USAGE grants and default privileges to the new schema.
_GRANTS = """
    WITH rights AS (
        SELECT 'GRANT USAGE ON SCHEMA ' || quote_ident({target}) AS statement, grantee
        FROM pg_namespace, aclexplode(nspacl) WHERE nspname = {source} AND privilege_type = 'USAGE'
        UNION ALL
        SELECT format('ALTER DEFAULT PRIVILEGES FOR ROLE %s IN SCHEMA %I GRANT %s ON TABLES',
                      defaclrole::regrole, {target}, privilege_type), grantee
        FROM pg_default_acl JOIN pg_namespace n ON n.oid = defaclnamespace, aclexplode(defaclacl)
        WHERE nspname = {source} AND defaclobjtype = 'r' AND pg_has_role(defaclrole, 'USAGE'))
    SELECT statement || ' TO ' || CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END
    FROM rights
"""


class Fingerprints(Protocol):
    """What each stored fingerprint of a stream becomes."""

    def settings(self, stream: str, stored: str) -> str: ...

    def staging(self, stream: str, stored: str) -> str: ...


@dataclass(frozen=True)
class RenamePlan:
    old: ClientLocation
    """Its schema is the one that has the tables now."""
    new: ClientLocation
    found: Inventory

    @property
    def moved(self) -> list[Table]:
        source, target = self.old.schema_name, self.new.schema_name
        return [table for table in self.found.every_table if table.schema == source != target]


def rename(
    db: Database,
    plan: RenamePlan,
    fingerprints: Fingerprints,
    schemas_in_use: Collection[str],
    on_blocked: Callable[[str], None],
) -> None:
    """`db` is connected as the old name, and holds the locks of the streams."""
    for table in plan.moved:
        taken = replace(table, schema=plan.new.schema_name)
        if db.value("SELECT {table.oid}", table=taken):
            raise WarehouseError(
                f"{taken} already exists, so nothing was changed.",
                "Give the client another `schema_name`, or rename that table if nothing else uses it.",
            )
    old, new = plan.old.name, plan.new.name
    with db.transaction():
        # Read first, because the rows in `etl` may be the only proof of who owns the tables.
        joined = memberships(db, old, home=plan.old.home)
        if plan.found.records:
            _update_fingerprints(db, plan, fingerprints)
            _rename_records(db, plan)
        # Locked last, because readers have to wait from here on.
        tables = plan.found.every_table
        lock_tables(
            db, tables, lambda: rewrite.rename(db, old, new, joined, on_blocked), on_blocked
        )
        if plan.moved:
            _move_tables(db, plan, schemas_in_use)
        if old != new:
            _rename_markers(db, plan)
            registry.rename_client(db, new)
        # A schema that already existed does not have the readers' USAGE. A table that they could not
        # read is left to its next run, which protects it first.
        for reader in [*registry.readers_of(db, new), *registry.readers_of(db, None)]:
            moved = (_moved(plan, table) for table in plan.found.tables)
            grants.grant(db, reader, [each for each in moved if grants.can_read(db, reader, each)])


def _update_fingerprints(db: Database, plan: RenamePlan, fingerprints: Fingerprints) -> None:
    for stream in db.values("SELECT pipeline FROM {etl}.checkpoints WHERE client = {client}"):
        if stored := read_checkpoint(db, stream).settings_fingerprint:
            write_checkpoint(db, stream, settings_fingerprint=fingerprints.settings(stream, stored))
    for load in db.rows("SELECT * FROM {etl}.staged_loads WHERE client = {client}"):
        table = _moved(plan, Table(load.schema_name, load.table_name))
        db.run(
            """UPDATE {etl}.staged_loads
               SET schema_name = {schema}, table_name = {name}, fingerprint = {fingerprint}
               WHERE client = {client} AND stream = {stream}""",
            stream=load.stream,
            schema=table.schema,
            name=_staging_name(plan, table, load.stream),
            fingerprint=fingerprints.staging(load.stream, load.fingerprint),
        )


def _rename_records(db: Database, plan: RenamePlan) -> None:
    if (new := plan.new.name) == plan.old.name:
        return
    tables = [each.table for each in plan.found.records]
    # The caller has checked that the new name has only failed runs, and no data.
    for table in tables:
        db.run("DELETE FROM {table} WHERE client = {new}", table=table, new=new)
    for table in tables:
        db.run("UPDATE {table} SET client = {new} WHERE client = {client}", table=table, new=new)


def _move_tables(db: Database, plan: RenamePlan, schemas_in_use: Collection[str]) -> None:
    source, target = plan.old.schema_name, plan.new.schema_name
    schemas = {"source": sql.Identifier(source), "target": sql.Identifier(target)}
    becomes_empty = source not in schemas_in_use and user_objects.contains_only(
        db, source, plan.moved
    )
    is_new = not db.value("SELECT true FROM pg_namespace WHERE nspname = {name}", name=target)
    if becomes_empty and is_new:
        db.run("ALTER SCHEMA {source} RENAME TO {target}", **schemas)
        return
    if is_new:
        db.run("CREATE SCHEMA {target}", **schemas)
        for grant in db.values(_GRANTS, source=source, target=target):
            db.run("{grant}", grant=sql.SQL(grant))
    for table in plan.moved:
        db.run("ALTER TABLE {table} SET SCHEMA {target}", table=table, **schemas)
    if becomes_empty:
        db.run("DROP SCHEMA {source}", **schemas)


def _rename_markers(db: Database, plan: RenamePlan) -> None:
    for table, stream in plan.found.tables.items():
        db.run(
            "ALTER TABLE {table} RENAME CONSTRAINT {old} TO {new}",
            table=_moved(plan, table),
            old=sql.Identifier(marker(plan.old.name, stream)),
            new=sql.Identifier(marker(plan.new.name, stream)),
        )
    for table, stream in plan.found.staging.items():
        db.run(
            "ALTER TABLE {table} RENAME TO {name}",
            table=_moved(plan, table),
            name=sql.Identifier(_staging_name(plan, table, stream)),
        )


def _moved(plan: RenamePlan, table: Table) -> Table:
    moves = table.schema == plan.old.schema_name
    return replace(table, schema=plan.new.schema_name) if moves else table


def _staging_name(plan: RenamePlan, table: Table, stream: str) -> str:
    old, new = (name_prefix(location, stream) for location in (plan.old, plan.new))
    return table.name.replace(old, new)
