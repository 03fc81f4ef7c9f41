"""Whatever hides or erases a stream's rows reaches every table that was made from them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from psycopg2 import sql

from ixc_assets.catalog.metrics import METRIC_TABLES
from ixc_assets.errors import WarehouseError
from ixc_assets.warehouse.db.connection import Address, Database
from ixc_assets.warehouse.db.ddl import OnBlocked
from ixc_assets.warehouse.db.tables import Table, column_types, has_marker
from ixc_assets.warehouse.etl.load_progress import staging_tables
from ixc_assets.warehouse.target import policies
from ixc_assets.warehouse.target.layout import Origin, marker, parse_layout, read_layout


@dataclass(frozen=True)
class DerivedTable:
    """A metric's table, as one of its streams sees it."""

    table: Table
    origin: Origin
    is_snapshot: bool


def derived_tables(db: Database, stream: str, schema: str) -> list[DerivedTable]:
    """It asks the tables and not the config, because a metric may be off, or may read another stream now."""
    found = db.rows(
        """SELECT nspname, relname, obj_description(m.oid, 'pg_constraint') AS comment
           FROM pg_constraint m JOIN pg_class c ON c.oid = conrelid
           JOIN pg_namespace n ON n.oid = relnamespace
           WHERE conname = ANY({markers}::name[]) AND NOT convalidated ORDER BY 1, 2""",
        markers=[marker(db.client_name, name) for name in METRIC_TABLES],
    )
    return [
        DerivedTable(Table(row.nspname, row.relname), layout.made_from[stream], layout.is_snapshot)
        for row in found
        if (layout := parse_layout(row.comment))
        and stream in layout.made_from
        and (row.nspname == schema or layout.etl_schema == db.etl_schema)
    ]


def copies_of(db: Database, name: str, table: Table) -> list[Table]:
    """Its `_history` and `_reused` tables."""
    beside = (Table(table.schema, name + suffix) for suffix in ("_history", "_reused"))
    return [copy for copy in beside if has_marker(db, copy, marker(db.client_name, name))]


def protect(
    db: Database, client: Address, name: str, table: Table, on_blocked: OnBlocked | None = None
) -> dict[Table, WarehouseError]:
    """Extends row-level security from this table to those made from it, and to it from its streams.

    Returns the tables that are still open. Give `on_blocked` to wait for their readers, but not
    while holding a lock that those readers need.
    """
    if not (layout := read_layout(db, table, marker(client.name, name))):
        return {}
    keyed, is_secured = (
        Table(table.schema, table.name, str(layout.key)),
        policies.is_secured(db, table),
    )
    steps = {
        copy: partial(policies.copy_policies, db, copy, keyed, on_blocked)
        for copy in copies_of(db, name, table)
    }
    for staging in staging_tables(db, client, name):
        steps[staging] = partial(policies.protect_staging, db, staging, table)
    # A figure covers every row, so a reader whom a policy limits must not see it by default.
    closed = [each.table for each in derived_tables(db, name, table.schema)] if is_secured else []
    if any(policies.is_secured(db, Table(table.schema, stream)) for stream in layout.made_from):
        closed.append(table)
    steps |= {each: partial(policies.hide_all_rows, db, each, on_blocked) for each in closed}
    still_open = {}
    for each, step in steps.items():
        try:
            with db.transaction():
                step()
        except WarehouseError as error:
            still_open[each] = error
    return still_open if is_secured or closed else {}


def has_values(db: Database, table: Table, column: str) -> bool:
    """False if the user dropped the column."""
    policies.refuse_hidden_rows(db, table)
    query = "SELECT true FROM {table} WHERE {column} IS NOT NULL LIMIT 1"
    is_there = column in column_types(db, table)
    return is_there and bool(db.value(query, table=table, column=sql.Identifier(column)))


def clear_columns(db: Database, table: Table, columns: Iterable[str]) -> None:
    for column in (each for each in columns if has_values(db, table, each)):
        db.run(
            # The statistics hold values too.
            "UPDATE {table} SET {c} = NULL WHERE {c} IS NOT NULL; ANALYZE {table} ({c})",
            table=table,
            c=sql.Identifier(column),
        )
