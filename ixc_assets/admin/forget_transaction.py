"""Removes a client, or one of its streams, from a database, in one transaction."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from psycopg2 import sql

from ixc_assets.admin.locks import lock_streams, lock_tables
from ixc_assets.catalog.metrics import METRIC_TABLES
from ixc_assets.config.locations import ClientLocation
from ixc_assets.errors import WarehouseError
from ixc_assets.warehouse.db.connection import Database, literals
from ixc_assets.warehouse.db.locks import release_locks
from ixc_assets.warehouse.db.tables import Table
from ixc_assets.warehouse.ownership import user_objects
from ixc_assets.warehouse.ownership.inventory import EtlTable, Inventory, take_inventory
from ixc_assets.warehouse.readers import registry, roles
from ixc_assets.warehouse.readers.registry import Reader
from ixc_assets.warehouse.target.protection import clear_columns, derived_tables, has_values
from ixc_assets.warehouse.union_views import rewrite
from ixc_assets.warehouse.union_views.members import memberships

_OTHER_OWNER = """SELECT tableowner FROM pg_tables WHERE NOT pg_has_role(tableowner, 'USAGE')
                    AND (schemaname, tablename) = ({table.schema}, {table.name})"""


@dataclass(frozen=True)
class ForgetPlan:
    location: ClientLocation
    stream: str | None
    found: Inventory
    rows: Mapping[Table, int]
    """The number of rows to delete from each table of `etl` that has any."""
    schemas: list[str]
    """The schemas that become empty."""
    views: list[Table]
    """The union views that include the client."""
    user_additions: Mapping[Table, Sequence[str]]
    """For each table, what the user has added to it, such as indexes."""
    readers: list[Reader]
    copied_names: Mapping[Table, Sequence[str]]
    """For each metric that stays, its columns that still have names from the stream."""
    copied_rows: Sequence[Table]
    """The metrics that have a row for each of the stream's."""

    @property
    def is_empty(self) -> bool:
        return not (
            self.found.every_table
            or self.rows
            or self.views
            or self.readers
            or self.copied_names
            or self.copied_rows
        )


def plan_forget(
    db: Database, location: ClientLocation, stream: str | None, schemas_in_use: Collection[str]
) -> ForgetPlan:
    location = replace(location, streams=location.streams | {stream}) if stream else location
    found = take_inventory(db, location).only(stream)
    for table in found.every_table:
        if owner := db.value(_OTHER_OWNER, table=table):
            raise WarehouseError(
                f"{table} belongs to the role {owner}.",
                "Put that role's DSN in a variable, and name it with --dsn-variable.",
            )
    count = "SELECT count(*) FROM {table} WHERE {ours}"
    rows = {
        each.table: db.value(count, table=each.table, ours=_condition(db, each, stream))
        for each in found.records
    }
    schemas = {*filter(None, [location.home]), *(table.schema for table in found.every_table)}
    emptied = [
        schema
        for schema in sorted(schemas - {*schemas_in_use, location.etl_schema})
        if not stream and user_objects.contains_only(db, schema, found.every_table)
    ]
    views = [
        membership.view for membership in memberships(db, location.name, stream, home=location.home)
    ]
    added = {table: user_objects.additions(db, table) for table in found.tables}
    rows = {table: count for table, count in rows.items() if count}
    readers = [] if stream else registry.readers_of(db, location.name)
    names = _copied_names(db, location, stream) if stream else {}
    copies = _copied_rows(db, location, stream) if stream else []
    return ForgetPlan(location, stream, found, rows, emptied, views, added, readers, names, copies)


def _copied_rows(db: Database, location: ClientLocation, stream: str) -> list[Table]:
    derived = derived_tables(db, stream, location.schema_name)
    return [d.table for d in derived if d.origin.has_rows and has_values(db, d.table, "_synced_at")]


def _copied_names(db: Database, location: ClientLocation, stream: str) -> dict[Table, list[str]]:
    return {
        each.table: names
        for each in derived_tables(db, stream, location.schema_name)
        if (names := [name for name in each.origin.names if has_values(db, each.table, name)])
    }


def refuse_dependents(db: Database, plan: ForgetPlan) -> None:
    tables = plan.found.every_table
    if dependents := user_objects.dependents(db, tables):
        raise WarehouseError(
            f"Nothing was removed, because these objects depend on the tables: {'; '.join(dependents)}.",
            "Drop or change them, then run this command again.",
        )


def remove(db: Database, plan: ForgetPlan, on_blocked: Callable[[str], None]) -> list[str]:
    """Removes what was listed, and no table that has appeared since. Returns what the user must do."""
    location, stream, tables = plan.location, plan.stream, plan.found.every_table
    # A metric that is being built would bring back the names that are cleared here.
    streams = {stream, *METRIC_TABLES} if stream else plan.found.streams | location.streams
    lock_streams(db, plan.found, streams)
    with db.transaction():
        if set(take_inventory(db, location).only(stream).every_table) != set(tables):
            raise WarehouseError(
                "Nothing was removed, because the tables have changed since they were listed.",
                "Run this command again.",
            )
        # Read first, because the rows in `etl` may be the only proof of who owns the tables.
        joined = memberships(db, location.name, stream, home=location.home)
        _delete_records(db, plan)
        for table, names in _copied_names(db, location, stream).items() if stream else ():
            clear_columns(db, table, names)
        for table in _copied_rows(db, location, stream) if stream else ():
            db.run("DELETE FROM {table}", table=table)
        lock_tables(
            db, tables, lambda: rewrite.leave(db, location.name, joined, on_blocked), on_blocked
        )
        if tables:
            refuse_dependents(db, plan)
            db.run("DROP TABLE {tables}", tables=literals(tables))
        for schema in plan.schemas:
            if user_objects.contains_only(db, schema, ()):
                db.run("DROP SCHEMA {schema}", schema=sql.Identifier(schema))
        left = [roles.remove_reader(db, reader) for reader in plan.readers]
        if not stream:
            registry.forget_client(db)
    release_locks(db)
    return list(filter(None, left))


def _condition(db: Database, records: EtlTable, stream: str | None) -> sql.Composed:
    if not stream:
        return db.compose("client = {client}")
    if records.stream_column:
        column = sql.Identifier(records.stream_column)
        return db.compose("client = {client} AND {column} = {stream}", column=column, stream=stream)
    if records.table.name != "pipeline_runs":
        return db.compose("false")
    return db.compose(
        """client = {client} AND id IN (
               SELECT run_id FROM {etl}.stream_runs WHERE client = {client}
               GROUP BY run_id HAVING bool_and(stream = {stream}))""",
        stream=stream,
    )


def _delete_records(db: Database, plan: ForgetPlan) -> None:
    found = plan.found
    # The rows in `stream_runs` identify a stream's runs, so they are deleted last.
    for each in sorted(found.records, key=lambda each: each.table.name == "stream_runs"):
        ours = _condition(db, each, plan.stream)
        db.run("DELETE FROM {table} WHERE {ours}", table=each.table, ours=ours)
