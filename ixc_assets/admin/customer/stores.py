"""Every place that holds rows of a client's streams, and which of its columns are private."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

from ixc_assets import catalog
from ixc_assets.admin.customer.links import CUSTOMER, CUSTOMERS, LINKS, Link
from ixc_assets.catalog import Entry
from ixc_assets.catalog.metrics import METRIC_TABLES
from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.config.locations import ClientLocation
from ixc_assets.records.columns import DELETED_AT, REPLACED_AT, RESCUED, VALID_FROM
from ixc_assets.records.privacy import is_secret, key_fingerprint
from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.db.tables import Table, column_types
from ixc_assets.warehouse.etl.checkpoints import read_checkpoint
from ixc_assets.warehouse.ownership.inventory import Inventory, refuse_other_owner, take_inventory
from ixc_assets.warehouse.target.layout import METRIC, Layout, marker, read_layout
from ixc_assets.warehouse.target.policies import refuse_hidden_rows

NUMBER_TYPES = {"bigint", "integer", "smallint", "numeric", "double precision"}


class Kind(Enum):
    MAIN = auto()
    HISTORY = auto()
    REUSED = auto()
    STAGING = auto()
    DEAD_LETTERS = auto()
    STAGED_DEAD_LETTERS = auto()


@dataclass(frozen=True, eq=False)
class Store:
    stream: str
    settings: StreamConfig | None
    """None if the stream has left the config."""
    entry: Entry
    kind: Kind
    table: Table
    types: Mapping[str, str]
    layout: Layout
    has_old_hashes: bool = False
    """Whether they were made with another key."""
    is_synced: bool = True
    """Whether runs still write to it."""

    @cached_property
    def subject(self) -> str:
        """The stream's name in the catalog, or else its endpoint."""
        endpoint = self.entry.api_endpoint.lower()
        known = (
            name for name, entry in catalog.entries().items() if entry.api_endpoint == endpoint
        )
        return next(known, f"/{endpoint}")

    @property
    def has_records(self) -> bool:
        """Whether each row is one JSON value."""
        return self.kind in (Kind.DEAD_LETTERS, Kind.STAGED_DEAD_LETTERS)

    @property
    def is_staged(self) -> bool:
        return self.kind in (Kind.STAGING, Kind.STAGED_DEAD_LETTERS)

    @property
    def label(self) -> str:
        if self.is_staged:
            return f"the unfinished load of {self.stream}"
        return f"the dead letters of {self.stream}" if self.has_records else str(self.table)

    @property
    def keeps_past_rows(self) -> bool:
        return self.kind is Kind.HISTORY or DELETED_AT in self.types

    @cached_property
    def _ixc_names(self) -> dict[str, str]:
        return {name: ixc_name for ixc_name, name in self.layout.names.items()}

    def column(self, ixc_name: str) -> str | None:
        """The column that has this value, if it can be compared with another table's."""
        if self.has_records:
            return ixc_name
        name = self.layout.names.get(ixc_name, ixc_name)
        is_readable = self.types.get(name) in {*NUMBER_TYPES, "text"}
        is_ours = not self.layout.stored or name in self.layout.stored
        is_outdated = self.has_old_hashes and name in self.layout.hashed
        return name if is_readable and is_ours and not is_outdated else None

    @cached_property
    def links(self) -> dict[Link, str]:
        """The links that it can follow, with their columns."""
        wanted = LINKS.get(self.subject, [CUSTOMER])
        return {link: name for link in wanted if (name := self.column(link.column))}

    @property
    def names_its_customer(self) -> bool:
        return any(link.parent == CUSTOMERS for link in self.links)

    def is_secret(self, name: str) -> bool:
        return name != self.table.key_name and is_secret(
            self._ixc_names.get(name, name), self.entry
        )

    def is_private(self, name: str) -> bool:
        """An id stays even as a hash, because it keeps the row apart from other customers' rows."""
        ixc_name = self._ixc_names.get(name, name)
        ids = {column for link, column in self.links.items() if link.target == "id"}
        if name in {self.table.key_name, RESCUED, *ids}:
            return False
        chosen = self.settings
        return bool(
            self.entry.is_personal(ixc_name)
            or self.is_secret(name)
            or name in self.layout.hashed
            or self.types.get(name) == "jsonb"
            or (chosen and ixc_name.lower() in chosen.hash | chosen.exclude | chosen.keep_personal)
        )

    @cached_property
    def private(self) -> frozenset[str]:
        return frozenset(() if self.has_records else filter(self.is_private, self.types))

    @cached_property
    def outdated(self) -> frozenset[str]:
        """The private columns that runs no longer update, even in a current row."""
        layout = self.layout
        unlisted = {layout.names.get(ixc_name) for ixc_name in layout.unlisted}
        if self.kind is Kind.HISTORY and layout.tracked:
            unlisted |= self.private - set(layout.tracked)
        return self.private & unlisted


def inventory_of(db: Database, client: ClientConfig) -> Inventory:
    streams = frozenset(stream.name for stream in client.streams)
    location = ClientLocation(
        client.name, client.dsn, client.schema_name, client.etl_schema, client.union_schema, streams
    )
    return take_inventory(db, location)


def find_stores(db: Database, client: ClientConfig, found: Inventory) -> list[Store]:
    """It leaves out the metrics, which have no personal values."""
    streams = sorted(found.streams - set(METRIC_TABLES))
    stores = [each for name in streams for each in _of_stream(db, client, name, found.only(name))]
    for store in stores:
        if store.kind is not Kind.DEAD_LETTERS:
            # Policies may hide rows from any other role, and its ANALYZE would do nothing.
            refuse_other_owner(db, store.table, "Set `postgres_dsn` to that role.")
        refuse_hidden_rows(db, store.table)
    return stores


def _of_stream(
    db: Database, client: ClientConfig, stream: str, found: Inventory
) -> Iterator[Store]:
    settings = next((each for each in client.streams if each.name == stream), None)
    entry = catalog.entries().get(stream) or catalog.entry_for(stream)
    entry = settings.entry if settings else entry
    key = (settings.pk_column if settings else entry.pk_column).lower()
    # A staging table has no layout of its own.
    assumed = Layout(hashed=sorted(settings.hash if settings else ()))
    letters = Table(client.etl_schema, "dead_letters", "key_value")
    base = Store(stream, settings, entry, Kind.DEAD_LETTERS, letters, {}, assumed)
    for table in found.tables:
        layout = read_layout(db, table, marker(client.name, stream)) or assumed
        if layout.source == METRIC:
            return
        types, kind = column_types(db, table), Kind.MAIN
        is_synced = bool(settings) and table == Table(client.schema_name, stream)
        if REPLACED_AT in types:
            kind = Kind.REUSED
        elif VALID_FROM in types:
            kind = Kind.HISTORY
            is_synced = read_checkpoint(db, stream).history_is_current or bool(
                settings and settings.history
            )
        yield replace(
            base,
            kind=kind,
            table=replace(table, key_name=layout.key or key),
            types=types,
            layout=layout,
            has_old_hashes=layout.hash_key not in (None, key_fingerprint(client.hash_key)),
            is_synced=is_synced,
        )
    for table in found.staging:
        if table.name.endswith("_rejected"):
            staged = replace(table, key_name=letters.key_name)
            yield replace(base, kind=Kind.STAGED_DEAD_LETTERS, table=staged)
        elif RESCUED in (types := column_types(db, table)):
            yield replace(base, kind=Kind.STAGING, table=replace(table, key_name=key), types=types)
    any_letter = "SELECT true FROM {t} WHERE client = {client} AND stream = {stream} LIMIT 1"
    if found.records and db.value(any_letter, t=letters, stream=stream):
        yield replace(base, is_synced=bool(settings))
