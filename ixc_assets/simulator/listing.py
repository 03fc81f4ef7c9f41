"""Answers a query from the indexes, or by a scan if some keys are missing or repeated."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

from ixc_assets.simulator import php_json
from ixc_assets.simulator.column_index import ColumnIndex
from ixc_assets.simulator.conditions import Kind, Predicate, comparable, key_span, timestamp_span
from ixc_assets.simulator.timestamp_index import TimestampIndex


@dataclass(frozen=True)
class RowSearch:
    conditions: list[Predicate]
    sort: str
    sort_kind: Kind
    descending: bool
    page: slice

    def bounds_on(self, column: str) -> list[Predicate]:
        return [each for each in self.conditions if each.column == column and each.is_bound]


@dataclass
class RowStore:
    """Rows are kept as the JSON that will be sent, so a page is one join."""

    key: str
    update_column: str
    encoded: dict[int, bytes] = field(default_factory=dict)
    sorted_keys: list[int] = field(default_factory=list)
    timestamps: TimestampIndex = field(default_factory=TimestampIndex)
    unkeyed: list[bytes] = field(default_factory=list)
    repeats: dict[int, list[bytes]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.columns = ColumnIndex(self.encoded)


def select(storage: RowStore, query: RowSearch) -> tuple[int, list[bytes]]:
    """How many rows match, and those on the page."""
    if storage.unkeyed or storage.repeats:
        rows = _scan(storage, query)
        return len(rows), rows[query.page]
    key_bounds, timestamp_bounds = (
        query.bounds_on(storage.key),
        query.bounds_on(storage.update_column),
    )
    only_bounds = len(key_bounds) + len(timestamp_bounds) == len(query.conditions)
    if not only_bounds or query.sort not in (storage.key, storage.update_column):
        found = _in_order(storage, query, _filtered_keys(storage, query))
        return len(found), list(map(storage.encoded.__getitem__, found[query.page]))

    keys: Iterable[int]
    if timestamp_bounds or query.sort == storage.update_column:
        matches = storage.timestamps.find(timestamp_span(timestamp_bounds), key_span(key_bounds))
        in_order = matches.by_key if query.sort == storage.key else matches.by_timestamp
        total = len(matches)
        keys = islice(in_order(query.descending), query.page.start, query.page.stop)
    else:
        positions = _positions(storage.sorted_keys, key_bounds)
        total = len(positions)
        page = (positions[::-1] if query.descending else positions)[query.page]
        keys = map(storage.sorted_keys.__getitem__, page)
    return total, list(map(storage.encoded.__getitem__, keys))


def _filtered_keys(storage: RowStore, query: RowSearch) -> list[int]:
    on_key = [condition for condition in query.conditions if condition.column == storage.key]
    others = tuple(condition for condition in query.conditions if condition.column != storage.key)
    if not others:
        return _keys_meeting(storage.sorted_keys, on_key)
    if any(condition.op == "IN" for condition in on_key):
        # A few rows by key, which is no reason to index a whole column.
        keys = _keys_meeting(storage.sorted_keys, on_key)
        return [key for key in keys if _meets(storage.encoded[key], [*others])]
    if timestamp_bounds := query.bounds_on(storage.update_column):
        matches = storage.timestamps.find(timestamp_span(timestamp_bounds), key_span(on_key))
        rest = (condition for condition in others if condition not in timestamp_bounds)
        return storage.columns.among(_keys_meeting(list(matches.by_key()), on_key), rest)
    return _keys_meeting(storage.columns.matching(others), on_key)


def _in_order(storage: RowStore, query: RowSearch, keys: list[int]) -> list[int]:
    if query.sort != storage.key:
        values = storage.columns.values(query.sort)
        keys = sorted(keys, key=lambda key: _rank(values[key], query))
    return keys[::-1] if query.descending else keys


def _scan(storage: RowStore, query: RowSearch) -> list[bytes]:
    on_key = [condition for condition in query.conditions if condition.column == storage.key]
    keys = _keys_meeting(storage.sorted_keys, on_key)
    rows = [
        row
        for key in (reversed(keys) if query.descending else keys)
        for row in (storage.encoded[key], *storage.repeats.get(key, ()))
    ]
    if not on_key:
        rows = rows + storage.unkeyed if query.descending else storage.unkeyed + rows

    others = [condition for condition in query.conditions if condition.column != storage.key]
    if others:
        rows = [row for row in rows if _meets(row, others)]
    if query.sort != storage.key:
        rows.sort(
            key=lambda row: _rank(php_json.decode(row).get(query.sort), query),
            reverse=query.descending,
        )
    return rows


def _keys_meeting(sorted_keys: list[int], on_key: list[Predicate]) -> list[int]:
    listed = next((condition for condition in on_key if condition.op == "IN"), None)
    if listed:
        wanted = sorted(set(map(int, listed.operands)))
        places = ((bisect_left(sorted_keys, key), key) for key in wanted)
        keys = [key for place, key in places if sorted_keys[place : place + 1] == [key]]
        rest = [condition for condition in on_key if condition is not listed]
    else:
        positions = _positions(sorted_keys, on_key)
        keys = sorted_keys[positions.start : positions.stop]
        rest = [condition for condition in on_key if not condition.is_bound]
    for condition in rest:
        keys = [key for key in keys if condition.holds(str(key))]
    return keys


def _positions(sorted_keys: list[int], on_key: list[Predicate]) -> range:
    start, stop = key_span(on_key)
    return range(bisect_left(sorted_keys, start), bisect_left(sorted_keys, stop))


def _meets(encoded: bytes, conditions: list[Predicate]) -> bool:
    row = php_json.decode(encoded)
    return all(condition.holds(row.get(condition.column)) for condition in conditions)


def _rank(text: str | None, query: RowSearch) -> tuple[object, ...]:
    value = comparable(text, query.sort_kind)
    return () if value is None else (value,)  # NULL sorts first.
