"""Lists everything that an installation stores for one client. It uses markers, so `etl` may be gone."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Any

from psycopg2 import sql

from ixc_assets import catalog
from ixc_assets.config.locations import ClientLocation
from ixc_assets.errors import WarehouseError
from ixc_assets.warehouse.db.connection import Database, connect
from ixc_assets.warehouse.db.locks import release_locks
from ixc_assets.warehouse.db.tables import IS_MARKER, Table, column_types
from ixc_assets.warehouse.etl.load_progress import name_prefix
from ixc_assets.warehouse.etl.versioning import VERSION_TABLE
from ixc_assets.warehouse.ownership.installations import owner_of
from ixc_assets.warehouse.target.layout import marker

# Each table of `etl` that has a `client` column, and the name of its stream column. Tables that
# foreign keys refer to come last, so rows can be deleted in this order.
_ETL_TABLES = {
    "dead_letters": "stream",
    "deleted_rows": "stream",
    "checkpoints": "pipeline",
    "checksums": "stream",
    "findings": "stream",
    "verdicts": "stream",
    "recheck_keys": "stream",
    "erasures": None,
    "report_deliveries": None,
    "report_recipients": None,
    "sources": None,
    "staged_loads": "stream",
    "stream_states": "stream",
    "stream_runs": "stream",
    "pipeline_runs": None,
}
_MARKED = f"""
    SELECT nspname AS schema, relname AS name, conname AS marker,
           convalidated AS is_validated,
           (SELECT relname FROM pg_index JOIN pg_class i ON i.oid = indexrelid
            WHERE indrelid = c.oid AND indisprimary) AS key_index
    FROM pg_constraint JOIN pg_class c ON c.oid = conrelid JOIN pg_namespace n ON n.oid = relnamespace
    WHERE {IS_MARKER} AND coninhcount = 0 AND relpersistence <> 't'
    ORDER BY c.oid
"""
_OTHER_OWNER = """SELECT tableowner FROM pg_tables WHERE NOT pg_has_role(tableowner, 'USAGE')
                    AND (schemaname, tablename) = ({table.schema}, {table.name})"""


@dataclass(frozen=True)
class EtlTable:
    table: Table
    stream_column: str | None


@dataclass(frozen=True)
class Inventory:
    tables: Mapping[Table, str]
    """The stream of each main, `_history` and `_reused` table."""
    staging: Mapping[Table, str]
    copies: Mapping[Table, str]
    """Tables that the user made with CREATE TABLE LIKE, which also copies our marker."""
    records: list[EtlTable]
    streams: frozenset[str]

    @property
    def every_table(self) -> list[Table]:
        return [*self.tables, *self.staging]

    def only(self, stream: str | None) -> "Inventory":
        tables, staging, copies = (
            {t: owner for t, owner in group.items() if stream in (None, owner)}
            for group in (self.tables, self.staging, self.copies)
        )
        streams = self.streams & {stream} if stream else self.streams
        return Inventory(tables, staging, copies, self.records, streams)


@contextmanager
def connect_to(location: ClientLocation) -> Iterator[Database]:
    with closing(connect(location)) as db:
        try:
            yield db
        finally:
            release_locks(db)


def take_inventory(db: Database, location: ClientLocation) -> Inventory:
    records = _etl_tables(db, location)
    recorded = {
        stream
        for each in records
        if each.stream_column
        for stream in db.values(
            "SELECT DISTINCT {column} FROM {table} WHERE client = {client}",
            column=sql.Identifier(each.stream_column),
            table=each.table,
        )
    }
    marked = db.rows(_MARKED)
    # A marker is a hash, so the stream must be guessed. A renamed table's index keeps its name.
    guesses = {name for found in marked for name in _stream_names(found)}
    guesses |= {*recorded, *location.streams, *catalog.entries()}
    streams_by_marker = {marker(location.name, stream): stream for stream in guesses}
    owned = [
        (found, stream)
        for found in marked
        if (stream := streams_by_marker.get(found.marker))
        and owner_of(db, location.name, stream, found.schema, location.home) == location.etl_schema
    ]
    tables, copies = _split_off_user_copies(location, owned)
    prefixes = {name_prefix(location, stream): stream for stream in guesses}
    staging = {
        Table(schema, name): prefixes[prefix]
        for schema, name, prefix in db.rows(
            """SELECT schemaname, tablename, substring(tablename FROM '^_ixc_staging_[0-9a-f]+')
               FROM pg_tables WHERE starts_with(tablename, '_ixc_staging_') ORDER BY 1, 2"""
        )
        if prefix in prefixes
    }
    streams = frozenset({*recorded, *tables.values(), *staging.values()})
    return Inventory(tables, staging, copies, records, streams)


def refuse_other_owner(db: Database, table: Table, fix: str) -> None:
    if owner := db.value(_OTHER_OWNER, table=table):
        raise WarehouseError(f"{table} belongs to the role {owner}.", fix)


def _etl_tables(db: Database, location: ClientLocation) -> list[EtlTable]:
    if not column_types(db, Table(location.etl_schema, VERSION_TABLE)):
        return []
    every = (EtlTable(Table(location.etl_schema, n), column) for n, column in _ETL_TABLES.items())
    return [each for each in every if column_types(db, each.table)]


def _stream_names(found: Any) -> Iterator[str]:
    for name in (found.name, re.sub(r"_pkey\d*$", "", found.key_index or "")):
        yield from (name, name.removesuffix("_history"), name.removesuffix("_reused"))


def _split_off_user_copies(
    location: ClientLocation, owned: list[tuple[Any, str]]
) -> tuple[dict[Table, str], dict[Table, str]]:
    """Separates our tables from the copies that a user made.

    The marker is NOT VALID on a main table, and valid on a copy. A `_history` or `_reused` table
    also has a valid marker, so it is recognized by its name and schema.
    """
    homes = {location.schema_name, *(found.schema for found, _ in owned if not found.is_validated)}
    groups: dict[bool, dict[Table, str]] = defaultdict(dict)
    for found, stream in owned:
        is_in_place = found.schema in homes and stream in _stream_names(found)
        groups[is_in_place or not found.is_validated][Table(found.schema, found.name)] = stream
    return groups[True], groups[False]
