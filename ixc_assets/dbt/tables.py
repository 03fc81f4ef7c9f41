"""The tables to describe to dbt: as they are in the database, or else as the catalog expects them."""

from collections.abc import Callable, Collection, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial

from ixc_assets.catalog import Entry
from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.records.columns import DELETED_AT, RESCUED, VALID_FROM, VALID_TO, Columns
from ixc_assets.sync.publish import descriptions
from ixc_assets.warehouse.db.comments import Describe
from ixc_assets.warehouse.db.connection import connect
from ixc_assets.warehouse.target.history import tracked_columns
from ixc_assets.warehouse.target.inspection import find_tables
from ixc_assets.warehouse.target.layout import Layout
from ixc_assets.warehouse.union_views.columns import BOOKKEEPING, shown_columns


@dataclass(frozen=True)
class DbtTable:
    client: ClientConfig
    stream: StreamConfig
    layout: Layout
    columns: dict[str, str]
    history_columns: dict[str, str]

    @property
    def key(self) -> str:
        return str(self.layout.key)

    @property
    def asset_key(self) -> list[str]:
        return [self.client.name, self.stream.name]

    @property
    def cron(self) -> str | None:
        return (self.stream.schedule or self.stream.full_schedule) if self.stream.enabled else None

    @property
    def union_columns(self) -> dict[str, str]:
        shown = shown_columns(self.layout, self.columns)
        return {name: self.columns[column] for name, column in shown.items()}

    def describe(self, how: Callable[[Entry, Collection[str], str], str | None]) -> Describe:
        return partial(how, descriptions.entry_of(self.stream), self.layout.hashed)


def expected_table(client: ClientConfig, stream: StreamConfig) -> DbtTable:
    columns = Columns(stream, {})
    known = {name.lower() for names in stream.entry.columns.values() for name in names}
    columns.add(sorted({*known, *stream.types, *stream.hash} - {stream.pk_column.lower()}))
    stored = list(columns.stored.values())
    layout = Layout(
        key=columns.key.name,
        names=columns.names,
        stored=[column.name for column in stored],
        hashed=[column.name for column in stored if column.hashed],
    )
    ours = {name: BOOKKEEPING[name] for name in BOOKKEEPING if name != DELETED_AT}
    ours |= {DELETED_AT: BOOKKEEPING[DELETED_AT]} if stream.keep_deleted else {}
    versions = dict.fromkeys([VALID_FROM, VALID_TO], "timestamp with time zone")
    tracked = {column.name: column.type for column in tracked_columns(stream, stored)}
    return DbtTable(
        client,
        stream,
        layout,
        {column.name: column.type for column in stored} | ours,
        tracked | {RESCUED: "jsonb"} | versions,
    )


def stored_tables(client: ClientConfig, expected: Sequence[DbtTable]) -> list[DbtTable]:
    """A table that does not exist yet keeps its expected columns."""
    found = []
    with closing(connect(client)) as db:
        for each in expected:
            table, history = find_tables(db, client, each.stream)
            if table and table.layout:
                each = replace(each, layout=table.layout, columns=dict(table.columns))
            found.append(replace(each, history_columns=dict(history.columns)) if history else each)
    return found
