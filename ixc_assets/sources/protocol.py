"""The questions that a sync asks of a source, and their answers. A sync knows a source only by these."""

from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, tzinfo
from typing import Protocol

from ixc_assets.config.conditions import Conditions
from ixc_assets.config.values import Hours
from ixc_assets.keys import BEFORE_FIRST, Span
from ixc_assets.rows import Rows


@dataclass(frozen=True)
class SourceInfo:
    """What is known of a source without asking it."""

    address: str
    """It holds no secret. A run records it, so that rows of two IXCs are never mixed."""
    max_concurrency: int
    busy_hours: Hours | None
    keys_per_request: int
    """The most keys that one look-up may name."""
    request_cost: int
    """One request costs the source as much as listing this many rows."""

    def is_at(self, address: str) -> bool:
        """A move to HTTPS does not make it another server."""
        return address.partition("://")[2] == self.address.partition("://")[2]


@dataclass(frozen=True)
class Filter:
    """Limits beyond a span of keys. Update timestamps are inclusive."""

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
    """All the rows updated in that period."""


@dataclass(frozen=True)
class Survey:
    total: int
    top_key: int | None
    columns: tuple[str, ...]
    server_time: datetime
    top_timestamp: str = ""
    """The top row's update column, as it came."""

    def wall_clock(self, timezone: tzinfo) -> datetime:
        """The server's time as it would write it in a row."""
        return self.server_time.astimezone(timezone).replace(tzinfo=None)


@dataclass(frozen=True)
class Page:
    rows: Rows
    keys: list[int | None]
    covered: Span
    """These rows are all that the source holds in this span."""
    rest: Span | None
    """What is left of the span that was asked for."""
    unread: int
    """Rows that the source counts beyond this page. With no `rest`, it counts them but lists none."""


class Source(Protocol):
    """One stream's rows. Every answer is limited to `where`, and is checked against its filter."""

    @property
    def info(self) -> SourceInfo: ...

    @property
    def where(self) -> Conditions: ...

    @property
    def requests(self) -> int:
        """How many it has sent so far."""

    def within(self, where: Conditions) -> "Source":
        """The same source, with these conditions in place of its own."""

    def typed(self, conditions: Conditions) -> Conditions:
        """The conditions, each with the type that its column has in the source."""

    def survey(self, span: Span | None = None) -> Survey:
        """Without a span, it counts the rows that have no usable key too."""

    def count(self, span: Span, where: Filter = EVERYTHING, *, expects_rows: bool = False) -> int:
        """`expects_rows` says that a zero would be a surprise, and is worth confirming."""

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

    def look_up(self, keys: Sequence[int]) -> list[Page]:
        """The rows with these keys, and maybe others. A key that is missing is certainly absent."""

    def prove_filter(self, conditions: Conditions, near_key: int = BEFORE_FIRST) -> None:
        """Raises if the conditions hide rows. `near_key` limits the proof to the newest rows."""

    def prove_with(self, conditions: Conditions, rows: Sequence[Rows]) -> None:
        """The same, with rows that were just read."""

    def count_empty_values(self) -> dict[str, int]:
        """By column, the rows that `where` leaves out only because they have no value in it."""
