"""All that an installation holds of one client, found by our marks, so even without `etl`."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Any

from psycopg2 import sql

from ixc_assets import catalog
from ixc_assets.config.locations import ClientLocation
from ixc_assets.warehouse.db.connection import Database, connect
from ixc_assets.warehouse.db.locks import release_locks
from ixc_assets.warehouse.db.tables import Table, column_types
from ixc_assets.warehouse.etl.load_progress import name_prefix
from ixc_assets.warehouse.etl.versioning import VERSION_TABLE, etl_version
from ixc_assets.warehouse.ownership.installations import owner_of
from ixc_assets.warehouse.target.layout import marker

# Each table of `etl` that has a `client`, and its column for the stream. The cited come last.
_RECORDS = {
    "dead_letters": "stream",
    "deleted_rows": "stream",
    "checkpoints": "pipeline",
    "recheck_keys": "stream",
    "staged_loads": "stream",
    "stream_states": "stream",
    "stream_runs": "stream",
    "pipeline_runs": None,
}
_MARKED = """
    SELECT nspname AS schema, relname AS name, conname AS marker,
           convalidated AS is_validated,
           (SELECT relname FROM pg_index JOIN pg_class i ON i.oid = indexrelid
            WHERE indrelid = c.oid AND indisprimary) AS key_index
    FROM pg_constraint JOIN pg_class c ON c.oid = conrelid JOIN pg_namespace n ON n.oid = relnamespace
    WHERE conname ~ '^ixc_assets_[0-9a-f]{{16}}$' AND coninhcount = 0 AND relpersistence <> 't'
    ORDER BY c.oid
"""


@dataclass(frozen=True)
class Records:
    """A table of `etl`."""

    table: Table
    stream_column: str | None


@dataclass(frozen=True)
class Inventory:
    tables: Mapping[Table, str]
    """Tables, and those that we keep beside them, each with its stream."""
    staging: Mapping[Table, str]
    copies: Mapping[Table, str]
    """The user's own, which got our marker from CREATE TABLE LIKE."""
    records: list[Records]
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
def connect_to(place: ClientLocation) -> Iterator[Database]:
    with closing(connect(place)) as db:
        try:
            yield db
        finally:
            release_locks(db)


def take_inventory(db: Database, place: ClientLocation) -> Inventory:
    records = _records(db, place)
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
    guesses |= {*recorded, *place.streams, *catalog.entries()}
    streams_by_marker = {marker(place.name, stream): stream for stream in guesses}
    ours = [
        (found, stream)
        for found in marked
        if (stream := streams_by_marker.get(found.marker))
        and owner_of(db, place.name, stream, found.schema, place.home) == place.etl_schema
    ]
    tables, copies = _tell_from_copies(place, ours)
    prefixes = {name_prefix(place, stream): stream for stream in guesses}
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


def _records(db: Database, place: ClientLocation) -> list[Records]:
    """Of whichever version `etl` is at, so that nothing has to be migrated first."""
    if not column_types(db, Table(place.etl_schema, VERSION_TABLE)):
        return []
    etl_version(db, place)
    every = (Records(Table(place.etl_schema, name), column) for name, column in _RECORDS.items())
    return [each for each in every if column_types(db, each.table)]


def _stream_names(found: Any) -> Iterator[str]:
    for name in (found.name, re.sub(r"_pkey\d*$", "", found.key_index or "")):
        yield from (name, name.removesuffix("_history"), name.removesuffix("_reused"))


def _tell_from_copies(
    place: ClientLocation, ours: list[tuple[Any, str]]
) -> tuple[dict[Table, str], dict[Table, str]]:
    """A table's marker is NOT VALID, and a copy's is not. A history goes by its name and schema."""
    homes = {place.schema_name, *(found.schema for found, _ in ours if not found.is_validated)}
    groups: dict[bool, dict[Table, str]] = defaultdict(dict)
    for found, stream in ours:
        is_in_place = found.schema in homes and stream in _stream_names(found)
        groups[is_in_place or not found.is_validated][Table(found.schema, found.name)] = stream
    return groups[True], groups[False]
