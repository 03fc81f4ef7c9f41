"""The interface between a sync and a source. A sync uses nothing else of a source."""

from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from typing import Protocol

from ixc_assets.checksums import BlockSum
from ixc_assets.config.allowed_hours import AllowedHours
from ixc_assets.config.conditions import Conditions
from ixc_assets.findings import Finding
from ixc_assets.keys import BEFORE_FIRST, Span
from ixc_assets.records.selection import ColumnSelection
from ixc_assets.rows import Rows

TakeConnection = Callable[[], AbstractContextManager[object]]
"""Each request is sent inside it. It may wait until a connection is free."""


@dataclass(frozen=True)
class SourceInfo:
    """The facts about a source that need no request."""

    address: str
    """It contains no secret. A run records it, so that rows of two IXC servers are never mixed."""
    max_concurrency: int
    busy_hours: AllowedHours | None
    keys_per_request: int
    """The maximum number of keys in one look-up."""
    request_cost: int
    """One request costs the source as much as listing this many rows."""
    has_checksums: bool = False

    def is_at(self, address: str) -> bool:
        """Ignores the scheme, because a change from HTTP to HTTPS does not change the server."""
        return address.partition("://")[2] == self.address.partition("://")[2]


@dataclass(frozen=True)
class Filter:
    """What rows must match, in addition to a span of keys.

    `since` and `until` are inclusive limits on the update timestamp.
    """

    since: datetime | None = None
    until: datetime | None = None
    keys: Sequence[int] = ()
    conditions: Conditions = ()
    """With columns in IXC's spelling, and dates in place of `N days ago`."""


EVERYTHING = Filter()


@dataclass(frozen=True)
class Newest:
    """The latest update timestamps in a period."""

    timestamp: datetime | None
    by_key: dict[int, datetime]
    total: int
    """The number of rows updated in that period."""


@dataclass(frozen=True)
class Survey:
    total: int
    top_key: int | None
    columns: tuple[str, ...]
    server_time: datetime
    top_timestamp: str = ""
    """The update timestamp of the row with the highest key, as text."""
    types: Mapping[str, str] = field(default_factory=dict)
    """The PostgreSQL type for each column, if the source knows its columns' types."""
    staleness: Finding | None = None
    """Set if the source is a copy of IXC that may lack its recent changes."""

    def wall_clock(self, timezone: tzinfo) -> datetime:
        """The server's local time, in the form of an update timestamp."""
        return self.server_time.astimezone(timezone).replace(tzinfo=None)


@dataclass(frozen=True)
class Page:
    rows: Rows
    keys: list[int | None]
    covered: Span
    """The source has no other rows in this span."""
    rest: Span | None
    """The part of the requested span that has not been read yet."""
    unread: int
    """How many rows the source counts after this page, if it counts them.

    If there is no `rest`, the source counted these rows but did not list them.
    """
    checksums: Sequence[int] = ()
    """One for each row, if the source's selection has a salt."""


class Checksums(Protocol):
    """Checksums that the source's server computes. They equal those of the same rows in a `Page`."""

    def of_blocks(self, span: Span) -> Generator[tuple[Span, dict[int, BlockSum]]]:
        """Yields parts of the span in any order, with the blocks that have rows. No block is split."""

    def sums_of(self, blocks: Sequence[int]) -> dict[int, BlockSum]:
        """Those that have rows."""

    def of_rows(self, blocks: Sequence[int]) -> dict[int, int]:
        """By key."""


class Source(Protocol):
    """One stream's rows. Every answer is limited to `where`, and is checked against its filter."""

    @property
    def info(self) -> SourceInfo: ...

    @property
    def where(self) -> Conditions: ...

    @property
    def requests(self) -> int:
        """The number of requests sent so far."""

    @property
    def checksums(self) -> Checksums | None:
        """None unless the source can compute them, and its selection has a salt."""

    def selecting(self, selection: ColumnSelection) -> "Source":
        """The same source, which needs to send values only for these columns."""

    def within(self, where: Conditions) -> "Source":
        """The same source, with these conditions in place of its own."""

    def typed(self, conditions: Conditions) -> Conditions:
        """The conditions, each with the type that its column has in the source."""

    def survey(self, span: Span | None = None) -> Survey:
        """Counts the rows and finds the highest key.

        Without a span, rows with no usable key count too.
        """

    def count(self, span: Span, where: Filter = EVERYTHING, *, expects_rows: bool = False) -> int:
        """With `expects_rows`, a count of zero is unexpected, so the source confirms it."""

    def newest(self, where: Filter) -> Newest: ...

    def page(self, span: Span, where: Filter, size: int | None, *, keyless_too: bool) -> Page:
        """The first rows of a span: at most `size`, or as many as one request should bring."""

    def pages(
        self,
        spans: Iterable[Span],
        where: Filter = EVERYTHING,
        *,
        top_key: int | None = None,
        whole_table: bool = False,
    ) -> Generator[Page]:
        """Yields pages in any order. Their `covered` spans add up to `spans`.

        `top_key` is a hint of where the keys end. With `whole_table`, the one span is every key,
        and the rows that have no usable key come too.
        """

    def look_up(self, keys: Sequence[int]) -> Iterable[Page]:
        """Returns the rows with these keys, and maybe others.

        If a key is not in the result, the source certainly has no such row.
        """

    def prove_filter(self, conditions: Conditions, near_key: int = BEFORE_FIRST) -> None:
        """Raises if the conditions hide rows. `near_key` limits the proof to the newest rows."""

    def prove_with(self, conditions: Conditions, rows: Sequence[Rows]) -> None:
        """Like `prove_filter`, but it uses rows that were just read."""

    def count_empty_values(self) -> dict[str, int]:
        """By column, the rows that `where` leaves out only because they have no value in it."""
