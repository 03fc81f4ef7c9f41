"""Filters and sorts by any column without decoding the rows again for each request."""

import sys
from collections.abc import Iterable, Mapping
from functools import cache

from ixc_assets.simulator import php_json
from ixc_assets.simulator.conditions import Predicate

_FILTERS_KEPT = 8


class ColumnIndex:
    """Indexes a column when it is first used, and keeps that index up to date."""

    def __init__(self, encoded: Mapping[int, bytes]) -> None:
        self._encoded = encoded
        self._values: dict[str, dict[int, str | None]] = {}
        self._matches: dict[tuple[Predicate, ...], list[int]] = {}

    def put(self, key: int, row: Mapping[str, str | None]) -> None:
        self._matches.clear()
        for column, values in self._values.items():
            values[key] = row.get(column)

    def discard(self, key: int) -> None:
        self._matches.clear()
        for values in self._values.values():
            del values[key]

    def clear(self) -> None:
        self._matches.clear()
        self._values.clear()

    def values(self, column: str) -> Mapping[int, str | None]:
        if column not in self._values:
            found = ((key, php_json.decode(row).get(column)) for key, row in self._encoded.items())
            self._values[column] = {
                key: sys.intern(value) if isinstance(value, str) else value for key, value in found
            }
        return self._values[column]

    def among(self, keys: list[int], conditions: Iterable[Predicate]) -> list[int]:
        for condition in conditions:
            values, holds = self.values(condition.column), cache(condition.holds)
            keys = [key for key in keys if holds(values[key])]
        return keys

    def matching(self, conditions: tuple[Predicate, ...]) -> list[int]:
        """All the keys that meet the conditions, in order. Paging asks for them many times."""
        if conditions not in self._matches:
            if len(self._matches) >= _FILTERS_KEPT:
                self._matches.clear()
            self._matches[conditions] = self.among(sorted(self._encoded), conditions)
        return self._matches[conditions]
