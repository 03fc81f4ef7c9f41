"""What a metric declares about its SQL file: the columns that it reads, and those that it gives."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from importlib.resources import files
from typing import Literal

from ixc_assets import catalog
from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.warehouse.union_views.columns import CLIENT

NOTES, AS_OF = "_notes", "_as_of"


@dataclass(frozen=True)
class Column:
    type: str
    comment: str
    is_figure: bool = True
    """False for a key or a name."""


_BOOKKEEPING = {
    NOTES: Column(
        "jsonb", "Why a figure is null or may be wrong. Null if there is no reason.", False
    ),
    AS_OF: Column(
        "timestamp with time zone",
        "When the least recent of the figures' streams was synced.",
        False,
    ),
    "_synced_at": Column("timestamp with time zone", "When this row was written.", False),
}


@dataclass(frozen=True)
class Input:
    """One stream, as a metric reads it."""

    name: str
    """Its name in the catalog, and in the SQL file."""
    reads: Mapping[str, Collection[str]]
    """Each column, with the metric's columns that are null without it. A fallback has none."""
    filters: Collection[str] = ()
    """The columns that only leave rows out, and that some versions of IXC do not list."""
    is_required: bool = True

    @property
    def feeds(self) -> set[str]:
        return {name for fed in self.reads.values() for name in fed}

    def stream_of(self, client: ClientConfig) -> StreamConfig | None:
        """The client may have given it another name, or may load the endpoint twice."""
        endpoint = catalog.entries()[self.name].api_endpoint
        streams = (stream for stream in client.streams if stream.api_endpoint == endpoint)
        return min(streams, key=lambda s: (s.name != self.name, bool(s.where)), default=None)


@dataclass(frozen=True)
class Metric:
    name: str
    description: str
    period: Literal["mes", "dia"]
    own_columns: Mapping[str, Column]
    inputs: tuple[Input, ...]
    """The first is the stream whose rows are counted."""
    is_snapshot: bool = False

    @property
    def sql(self) -> str:
        return (files(__package__) / "sql" / f"{self.name}.sql").read_text("utf-8")

    @property
    def columns(self) -> dict[str, Column]:
        return {**self.own_columns, **_BOOKKEEPING}

    @property
    def types(self) -> dict[str, str]:
        return {name: column.type for name, column in self.columns.items()}

    @property
    def figures(self) -> set[str]:
        return {name for name, column in self.own_columns.items() if column.is_figure}

    @property
    def streams(self) -> list[str]:
        return [each.name for each in self.inputs]

    def describe(self, column: str) -> str | None:
        """The comment of a column, or of the table when given ''."""
        found = self.columns.get(column)
        return found.comment if found else None if column else self.description

    def describe_union(self, column: str) -> str | None:
        if not column:
            return f"The rows of every client, told apart by _client. {self.description}"
        if column == CLIENT:
            return "The client that the row belongs to. Ids hold only within one client."
        return self.describe(column)

    def in_order(self, columns: Collection[str]) -> tuple[str, ...]:
        return tuple(name for name in self.own_columns if name in columns)

    def gives_figures(self, source: Input) -> bool:
        """False for a stream that only gives names."""
        return bool(source.feeds & self.figures)

    def missing_streams(self, client: ClientConfig) -> list[str]:
        return [i.name for i in self.inputs if i.is_required and not i.stream_of(client)]

    def streams_of(self, client: ClientConfig) -> list[StreamConfig]:
        return [stream for each in self.inputs if (stream := each.stream_of(client))]

    def needed_streams(self, client: ClientConfig) -> list[StreamConfig]:
        """Those whose failure stops the metric."""
        needed = (
            each
            for each in self.inputs
            if each.is_required or (self.is_snapshot and self.gives_figures(each))
        )
        return [stream for each in needed if (stream := each.stream_of(client))]
