"""Answers a query on stored rows: from the indexes where it can, by a scan where it cannot."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

from ixc_assets.simulator import php_json
from ixc_assets.simulator.conditions import Condition, Kind, comparable, key_span, stamp_span
from ixc_assets.simulator.stamp_index import StampIndex


@dataclass(frozen=True)
class Query:
    conditions: list[Condition]
    sort: str
    sort_kind: Kind
    descending: bool
    page: slice

    def bounds_on(self, column: str) -> list[Condition]:
        return [each for each in self.conditions if each.column == column and each.is_bound]


@dataclass
class Storage:
    """Rows are kept as the JSON that will be sent, so a page is one join."""

    key: str
    stamp: str
    encoded: dict[int, bytes] = field(default_factory=dict)
    sorted_keys: list[int] = field(default_factory=list)
    stamps: StampIndex = field(default_factory=StampIndex)
    unkeyed: list[bytes] = field(default_factory=list)
    repeats: dict[int, list[bytes]] = field(default_factory=dict)


def select(storage: Storage, query: Query) -> tuple[int, list[bytes]]:
    """How many rows match, and those on the page."""
    key_bounds, stamp_bounds = query.bounds_on(storage.key), query.bounds_on(storage.stamp)
    indexes_suffice = (
        len(key_bounds) + len(stamp_bounds) == len(query.conditions)
        and query.sort in (storage.key, storage.stamp)
        and not (storage.unkeyed or storage.repeats)
    )
    if not indexes_suffice:
        rows = _scan(storage, query)
        return len(rows), rows[query.page]

    keys: Iterable[int]
    if stamp_bounds or query.sort == storage.stamp:
        matches = storage.stamps.find(stamp_span(stamp_bounds), key_span(key_bounds))
        in_order = matches.by_key if query.sort == storage.key else matches.by_stamp
        total = len(matches)
        keys = islice(in_order(query.descending), query.page.start, query.page.stop)
    else:
        positions = _positions(storage, key_bounds)
        total = len(positions)
        page = (positions[::-1] if query.descending else positions)[query.page]
        keys = map(storage.sorted_keys.__getitem__, page)
    return total, list(map(storage.encoded.__getitem__, keys))


def _scan(storage: Storage, query: Query) -> list[bytes]:
    keys = _candidate_keys(storage, query)
    rows = [
        row
        for key in (reversed(keys) if query.descending else keys)
        for row in (storage.encoded[key], *storage.repeats.get(key, ()))
    ]
    if not any(condition.column == storage.key for condition in query.conditions):
        rows = rows + storage.unkeyed if query.descending else storage.unkeyed + rows

    others = [condition for condition in query.conditions if condition.column != storage.key]
    if others:
        rows = [row for row in rows if _meets(row, others)]
    if query.sort != storage.key:
        rows.sort(key=lambda row: _rank(row, query), reverse=query.descending)
    return rows


def _candidate_keys(storage: Storage, query: Query) -> list[int]:
    """The keys that meet every condition on the key, in order."""
    on_key = [condition for condition in query.conditions if condition.column == storage.key]
    listed = next((condition.operands for condition in on_key if condition.op == "IN"), None)
    if listed is not None:
        keys = sorted(storage.encoded.keys() & set(map(int, listed)))
    else:
        positions = _positions(storage, query.bounds_on(storage.key))
        keys = storage.sorted_keys[positions.start : positions.stop]
        on_key = [condition for condition in on_key if not condition.is_bound]
    for condition in on_key:
        keys = [key for key in keys if condition.holds(str(key))]
    return keys


def _positions(storage: Storage, key_bounds: list[Condition]) -> range:
    start, stop = key_span(key_bounds)
    return range(bisect_left(storage.sorted_keys, start), bisect_left(storage.sorted_keys, stop))


def _meets(encoded: bytes, conditions: list[Condition]) -> bool:
    row = php_json.decode(encoded)
    return all(condition.holds(row.get(condition.column)) for condition in conditions)


def _rank(encoded: bytes, query: Query) -> tuple[object, ...]:
    value = comparable(php_json.decode(encoded).get(query.sort), query.sort_kind)
    return () if value is None else (value,)  # NULL sorts first.
