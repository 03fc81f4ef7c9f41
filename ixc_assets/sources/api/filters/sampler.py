"""Reads one column of a few rows, to test a filter with values that are known to exist."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass

from ixc_assets.errors import HeavyQueryError
from ixc_assets.sources.api.http.client import FilterTerm, Query
from ixc_assets.sources.api.http.replies import ListingReply

ROWS_IN_KEY_ORDER = 100

Terms = tuple[FilterTerm, ...]


@dataclass(frozen=True)
class Sampler:
    key: str
    ask: Callable[[Query], ListingReply]

    def values(self, query: Query, column: str) -> dict[str, str]:
        """The column's values, by key."""
        rows = self.ask(query).rows
        pairs = zip(rows.column(self.key), rows.column(column), strict=True)
        return {key: value for key, value in pairs if key.isdecimal()}

    def values_unless_too_heavy(self, query: Query, column: str) -> dict[str, str] | None:
        with suppress(HeavyQueryError):
            return self.values(query, column)
        return None

    def key_in(self, keys: Iterable[str]) -> FilterTerm:
        return FilterTerm(self.key, "IN", ",".join(keys))
