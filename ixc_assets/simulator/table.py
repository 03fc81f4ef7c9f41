"""The rows behind one endpoint."""

import threading
from bisect import bisect_left, insort
from collections.abc import Iterable, Mapping

from ixc_assets import catalog
from ixc_assets.simulator import php_json
from ixc_assets.simulator.conditions import BadQuery, as_timestamp, condition_for, kind_of
from ixc_assets.simulator.listing import RowSearch, RowStore, select
from ixc_assets.simulator.request import Request
from ixc_assets.simulator.variants import Variant, with_day_first

Row = Mapping[str, str | None]


class SimulatedTable:
    """Safe to change while it is served: each call, and each reply, is atomic.

    `get`, `rows`, `keys` and `len` leave out what `add_unkeyed` and `add_repeat` added.
    """

    def __init__(self, endpoint: str, *, key: str | None = None, prefix: str | None = None) -> None:
        entry = catalog.entry_for(endpoint)
        self.key = key or entry.pk_column
        self.prefix = prefix or entry.filter_prefix
        self._update_column = entry.replication_key or "ultima_atualizacao"
        self.types = {name: kind for kind, names in entry.columns.items() for name in names}
        """The columns' types in IXC's database, as the catalog names them. Any other is text."""
        # As in a database, a column still exists after its rows are deleted.
        self._columns = {self.key, *self.types}
        self.types |= {self._update_column: "timestamp", self.key: "bigint"}
        self._storage = RowStore(self.key, self._update_column)
        self._lock = threading.RLock()

    def put(self, *rows: Row) -> None:
        """Insert or replace, by key."""
        with self._lock:
            storage = self._storage
            for row in rows:
                key = self._key_of(row)
                encoded = self._encode(row)
                if key not in storage.encoded:
                    insort(storage.sorted_keys, key)
                storage.encoded[key] = encoded
                storage.timestamps.put(key, as_timestamp(row.get(self._update_column)))
                storage.columns.put(key, row)

    def load(self, rows: Iterable[Row]) -> None:
        """`put` in bulk: takes the rows one at a time, and rebuilds the indexes once."""
        encoded, timestamps, columns = {}, {}, set[str]()
        for row in rows:
            key = self._key_of(row)
            encoded[key] = php_json.encode(row)
            timestamps[key] = as_timestamp(row.get(self._update_column))
            columns.update(row)
        with self._lock:
            self._columns |= columns
            self._storage.encoded.update(encoded)
            self._storage.sorted_keys = sorted(self._storage.encoded)
            self._storage.timestamps.put_many(timestamps)
            self._storage.columns.clear()

    def update(self, key: int, /, **values: str | None) -> None:
        """Change only these values. The update timestamp changes only if it is one of them."""
        with self._lock:
            row = php_json.decode(self._storage.encoded[key]) | values
            if self._key_of(row) != key:
                self.delete(key)
            self.put(row)

    def delete(self, *keys: int) -> None:
        with self._lock:
            storage = self._storage
            for key in keys:
                if storage.encoded.pop(key, None):
                    del storage.sorted_keys[bisect_left(storage.sorted_keys, key)]
                    storage.timestamps.discard(key)
                    storage.columns.discard(key)
                    storage.repeats.pop(key, None)

    def clear(self) -> None:
        with self._lock:
            self._storage = RowStore(self.key, self._update_column)

    def drop_column(self, name: str) -> None:
        """Take it out of every row. A filter on it then fails, as on any unknown column."""
        self._rewrite(name, None)

    def rename_column(self, old: str, new: str) -> None:
        self._rewrite(old, new)

    def add_unkeyed(self, row: Row) -> None:
        """List a row whose key acts as NULL: it sorts first and meets no filter on the key."""
        with self._lock:
            self._storage.unkeyed.append(self._encode(row))

    def clear_unkeyed(self) -> None:
        with self._lock:
            self._storage.unkeyed.clear()

    def add_repeat(self, row: Row) -> None:
        """List another row under an existing key, right after it, until that key is deleted."""
        key = self._key_of(row)
        with self._lock:
            if key not in self._storage.encoded:
                raise KeyError(key)
            self._storage.repeats.setdefault(key, []).append(self._encode(row))

    def get(self, key: int) -> dict[str, str | None] | None:
        with self._lock:
            encoded = self._storage.encoded.get(key)
        return php_json.decode(encoded) if encoded else None

    def rows(self) -> list[dict[str, str | None]]:
        with self._lock:
            encoded = [self._storage.encoded[key] for key in self._storage.sorted_keys]
        return list(map(php_json.decode, encoded))

    def keys(self) -> list[int]:
        with self._lock:
            return self._storage.sorted_keys.copy()

    def __len__(self) -> int:
        with self._lock:
            return len(self._storage.encoded)

    def select(self, request: Request, variant: Variant) -> tuple[int, list[bytes]]:
        """How many rows match the request, and those on its page, encoded."""
        if request.malformed or request.prefixes - {self.prefix}:
            raise BadQuery("malformed, or about another table")
        sort = request.sort or self.key
        with self._lock:
            conditions = [
                condition_for(term, self._type_of(term.column), variant) for term in request.terms
            ]
            query = RowSearch(
                conditions=[condition for condition in conditions if condition],
                sort=sort,
                sort_kind=kind_of(self._type_of(sort)),
                descending=request.descending,
                page=slice((request.page - 1) * request.rp, request.page * request.rp),
            )
            total, rows = select(self._storage, query)
        dates = [name for name, kind in self.types.items() if kind in variant.day_first_replies]
        return total, [with_day_first(row, dates) for row in rows] if dates else rows

    def _rewrite(self, old: str, new: str | None) -> None:
        def changed(encoded: bytes) -> Row:
            row = php_json.decode(encoded)
            if new is None:
                return {name: value for name, value in row.items() if name != old}
            return {new if name == old else name: value for name, value in row.items()}

        with self._lock:
            storage = self._storage
            self.load(map(changed, storage.encoded.values()))
            for rows in (storage.unkeyed, *storage.repeats.values()):
                rows[:] = [self._encode(changed(row)) for row in rows]
            self._columns.remove(old)
            if new:
                self.types[new] = self.types.get(old, "text")

    def _type_of(self, column: str) -> str:
        if column not in self._columns:
            raise BadQuery(f"unknown column {column}")
        return self.types.get(column, "text")

    def _key_of(self, row: Row) -> int:
        try:
            return int(row.get(self.key) or "")
        except ValueError:
            raise ValueError(f"a row with no integer {self.key!r} needs add_unkeyed()") from None

    def _encode(self, row: Row) -> bytes:
        self._columns.update(row)
        return php_json.encode(row)
