"""Takes samples of a client's stored rows, in the columns that a source should have too."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass

from psycopg2 import sql

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.errors import WarehouseError
from ixc_assets.records.columns import Columns
from ixc_assets.records.privacy import key_fingerprint
from ixc_assets.records.schema import schema_columns
from ixc_assets.records.types import TYPES
from ixc_assets.sync.identity.evidence import Record, comparable
from ixc_assets.sync.planning.fingerprints import staging_fingerprint
from ixc_assets.warehouse.db.connection import Database, names
from ixc_assets.warehouse.db.tables import Table
from ixc_assets.warehouse.target.inspection import read_state, stream_tables
from ixc_assets.warehouse.target.layout import Layout

_SAMPLE_SIZE = 100


@dataclass(frozen=True)
class StoredTable:
    """A stream's table, or the pages of its unfinished first load."""

    stream: StreamConfig
    rows: sql.Composable
    row_count: int
    layout: Layout
    column_types: Mapping[str, str]
    source_address: str

    def comparable_columns(self, hash_key: bytes) -> dict[str, str]:
        """The type of each column that holds IXC's value or its hash, by IXC's spelling."""
        layout, types, keeps = self.layout, self.column_types, Columns(self.stream, {}).keeps
        usable = set(layout.settled or layout.stored) - {layout.key, *layout.validated}
        if layout.hash_key != key_fingerprint(hash_key):
            usable -= set(layout.hashed)
        # PostgreSQL rewrites the text of a jsonb value.
        usable = {name for name in usable if types.get(name) in TYPES.keys() - {"jsonb"}}
        return {
            ixc_name: types[name]
            for ixc_name, name in layout.names.items()
            if name in usable and keeps(ixc_name) and ixc_name not in layout.unlisted
        }

    def sample(self, db: Database, types: Mapping[str, str]) -> dict[int, Record]:
        """Spread over the keys, because old rows are purged together and new ones edited together."""
        found = db.rows(
            """SELECT t.{key} AS key, ARRAY[{cells}]::text[] AS cells FROM {rows} t WHERE t.{key} IN (
                   SELECT min(key) FROM (
                       SELECT t.{key}, ntile({size}) OVER (ORDER BY t.{key}) FROM {rows} t
                   ) parts (key, part) GROUP BY part)""",
            key=names([str(self.layout.key)]),
            cells=names((self.layout.names[name] for name in types), "t"),
            rows=self.rows,
            size=_SAMPLE_SIZE,
        )
        return {
            key: {
                name: comparable(cell or "", types[name])
                for name, cell in zip(types, cells, strict=True)
            }
            for key, cells in found
        }


def stored_tables(db: Database, client: ClientConfig) -> Iterator[StoredTable]:
    """Those that have rows, of paused streams too."""
    for stream in client.streams:
        with suppress(WarehouseError):  # The stream's own run reports what is wrong with its table.
            table = _stored_table(db, client, stream)
            if (
                table
                and table.row_count
                and table.column_types.get(str(table.layout.key)) == "bigint"
            ):
                yield table


def _stored_table(db: Database, client: ClientConfig, stream: StreamConfig) -> StoredTable | None:
    state = read_state(db, client, stream)
    tables, load = stream_tables(client, stream, state), state.staged
    if state.table and state.layout.key == tables.main.key_name:
        address, columns = state.checkpoint.source_address or "", state.table.columns
        return StoredTable(stream, tables.live, state.rows, state.layout, columns, address)
    if not (load and load.fingerprint == staging_fingerprint(client, stream)):
        return None
    given, in_schema = dict(load.progress.names), schema_columns(stream.model)
    layout = Layout(
        key=tables.main.key_name,
        names=given,
        stored=[name for ixc_name, name in given.items() if ixc_name.lower() not in in_schema],
        hashed=[name for ixc_name, name in given.items() if ixc_name.lower() in stream.hash],
        hash_key=key_fingerprint(client.hash_key),
    )
    rows = Table(client.schema_name, load.table_name).as_sql
    return StoredTable(
        stream, rows, load.progress.extracted, layout, load.columns, load.progress.source_address
    )
