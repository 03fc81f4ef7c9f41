"""Gives all that a client has in a database to another name, in one transaction."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import Protocol

from psycopg2 import sql

from ixc_assets.admin.locking import lock_tables
from ixc_assets.config.locations import ClientLocation
from ixc_assets.errors import WarehouseError
from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.db.tables import Table
from ixc_assets.warehouse.etl.load_progress import name_prefix
from ixc_assets.warehouse.ownership import user_objects
from ixc_assets.warehouse.ownership.inventory import Inventory
from ixc_assets.warehouse.target.layout import marker
from ixc_assets.warehouse.union_views import rewrite
from ixc_assets.warehouse.union_views.members import memberships

# Who may enter the old schema, and who gets its future tables.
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

    def shape(self, stream: str, stored: str) -> str: ...

    def staging(self, stream: str, stored: str) -> str: ...


@dataclass(frozen=True)
class Renaming:
    old: ClientLocation
    """Its schema is where the tables are."""
    new: ClientLocation
    found: Inventory

    @property
    def moved(self) -> list[Table]:
        source, target = self.old.schema_name, self.new.schema_name
        return [table for table in self.found.every_table if table.schema == source != target]


def rename(
    db: Database,
    renaming: Renaming,
    fingerprints: Fingerprints,
    schemas_in_use: Collection[str],
    on_blocked: Callable[[str], None],
) -> None:
    """`db` is the old name's, and holds the streams' locks."""
    for table in renaming.moved:
        taken = replace(table, schema=renaming.new.schema_name)
        if db.value("SELECT {table.oid}", table=taken):
            raise WarehouseError(
                f"{taken} exists already, so nothing was changed.",
                "Give the client another `schema_name`, or rename that table if nothing else uses it.",
            )
    old, new = renaming.old.name, renaming.new.name
    with db.transaction():
        # First, since the records may be all that tells whose they are.
        joined = memberships(db, old, home=renaming.old.home)
        if renaming.found.records:
            _refit(db, renaming, fingerprints)
            _rename_records(db, renaming)
        # Last, since readers wait from here on.
        tables = renaming.found.every_table
        lock_tables(
            db, tables, lambda: rewrite.rename(db, old, new, joined, on_blocked), on_blocked
        )
        if renaming.moved:
            _move_tables(db, renaming, schemas_in_use)
        if old != new:
            _rename_marks(db, renaming)


def _refit(db: Database, renaming: Renaming, fingerprints: Fingerprints) -> None:
    for stream, shape in db.rows(
        """SELECT pipeline, metadata ->> 'shape' FROM {etl}.checkpoints
           WHERE client = {client} AND metadata ->> 'shape' IS NOT NULL"""
    ):
        db.run(
            """UPDATE {etl}.checkpoints SET metadata = metadata || {change}
               WHERE client = {client} AND pipeline = {stream}""",
            stream=stream,
            change={"shape": fingerprints.shape(stream, shape)},
        )
    for load in db.rows("SELECT * FROM {etl}.staged_loads WHERE client = {client}"):
        table = _moved(renaming, Table(load.schema_name, load.table_name))
        db.run(
            """UPDATE {etl}.staged_loads
               SET schema_name = {schema}, table_name = {name}, fingerprint = {fingerprint}
               WHERE client = {client} AND stream = {stream}""",
            stream=load.stream,
            schema=table.schema,
            name=_staging_name(renaming, table, load.stream),
            fingerprint=fingerprints.staging(load.stream, load.fingerprint),
        )
    for table in renaming.moved:
        db.run(
            """DELETE FROM {etl}.table_layouts WHERE (schema_name, table_name) = ({target}, {t.name});
               UPDATE {etl}.table_layouts SET schema_name = {target}
               WHERE (schema_name, table_name) = ({t.schema}, {t.name})""",
            t=table,
            target=renaming.new.schema_name,
        )


def _rename_records(db: Database, renaming: Renaming) -> None:
    if (new := renaming.new.name) == renaming.old.name:
        return
    tables = [each.table for each in renaming.found.records]
    # The caller saw to it that these are only runs that failed, waiting for this rename.
    for table in tables:
        db.run("DELETE FROM {table} WHERE client = {new}", table=table, new=new)
    for table in tables:
        db.run("UPDATE {table} SET client = {new} WHERE client = {client}", table=table, new=new)


def _move_tables(db: Database, renaming: Renaming, schemas_in_use: Collection[str]) -> None:
    source, target = renaming.old.schema_name, renaming.new.schema_name
    schemas = {"source": sql.Identifier(source), "target": sql.Identifier(target)}
    is_vacated = source not in schemas_in_use and user_objects.holds_only(
        db, source, renaming.moved
    )
    is_new = not db.value("SELECT true FROM pg_namespace WHERE nspname = {name}", name=target)
    if is_vacated and is_new:
        db.run("ALTER SCHEMA {source} RENAME TO {target}", **schemas)
        return
    if is_new:
        db.run("CREATE SCHEMA {target}", **schemas)
        for grant in db.values(_GRANTS, source=source, target=target):
            db.run("{grant}", grant=sql.SQL(grant))
    for table in renaming.moved:
        db.run("ALTER TABLE {table} SET SCHEMA {target}", table=table, **schemas)
    if is_vacated:
        db.run("DROP SCHEMA {source}", **schemas)


def _rename_marks(db: Database, renaming: Renaming) -> None:
    for table, stream in renaming.found.tables.items():
        db.run(
            "ALTER TABLE {table} RENAME CONSTRAINT {old} TO {new}",
            table=_moved(renaming, table),
            old=sql.Identifier(marker(renaming.old.name, stream)),
            new=sql.Identifier(marker(renaming.new.name, stream)),
        )
    for table, stream in renaming.found.staging.items():
        db.run(
            "ALTER TABLE {table} RENAME TO {name}",
            table=_moved(renaming, table),
            name=sql.Identifier(_staging_name(renaming, table, stream)),
        )


def _moved(renaming: Renaming, table: Table) -> Table:
    moves = table.schema == renaming.old.schema_name
    return replace(table, schema=renaming.new.schema_name) if moves else table


def _staging_name(renaming: Renaming, table: Table, stream: str) -> str:
    old, new = (name_prefix(location, stream) for location in (renaming.old, renaming.new))
    return table.name.replace(old, new)
