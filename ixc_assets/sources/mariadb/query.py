"""The rows of one table that meet a filter, and how to visit them at the least cost to the server."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import chain, islice
from typing import Any, TypeVar

from ixc_assets.errors import ConfigError
from ixc_assets.keys import EVERY_KEY, LAST, Span, parse_key
from ixc_assets.records.matching import Period
from ixc_assets.sources.mariadb.conditions import condition_sql, period_sql
from ixc_assets.sources.mariadb.scan import Answer, Scan
from ixc_assets.sources.mariadb.server import Server
from ixc_assets.sources.mariadb.table import SourceTable, TableColumn
from ixc_assets.sources.protocol import Filter

T = TypeVar("T")
ResultRows = Sequence[tuple[Any, ...]]
RecentKeys = dict[datetime, list[int] | None]
"""The keys of the rows that were updated since a time, or None if there are too many."""

_MOST_RECENT_KEYS = 20_000


@dataclass(frozen=True)
class TableQuery:
    server: Server
    table: SourceTable
    where: Filter
    """With the stream's own conditions, and with their types."""
    recent_keys: RecentKeys
    """All the queries of one run share it."""

    @property
    def timestamp(self) -> TableColumn:
        if not self.table.timestamp:
            raise ConfigError(
                f"The table `{self.table.name}` has no update column.",
                "Use `strategy: full` or `append`, or name its update column in `replication_key`.",
            )
        return self.table.timestamp

    @property
    def has_timestamp_index(self) -> bool:
        return self.timestamp.is_indexed and self.timestamp.kind == "moment"

    def select(self, values: str, keys: str, ending: str = "") -> str:
        table = self.table
        conditions = [condition_sql(c, table.column(c.column)) for c in self.where.conditions]
        where = " AND ".join(filter(None, [keys, self._period(), table.rule, *conditions]))
        return f"SELECT {values} FROM {table.sql} WHERE {where} {ending}".strip()

    def scan(
        self,
        spans: Iterable[Span],
        ask: Callable[[Span, str], Answer[T]],
        *,
        whole_blocks: bool = False,
    ) -> Scan[T]:
        keys = sorted(set(self.where.keys)) if self.where.keys else self._keys_in_the_period()
        return Scan(self.server, self.table, spans, ask, keys, whole_blocks=whole_blocks)

    def each_range(
        self, span: Span, values: str, ending: str = "", *, whole_blocks: bool = False
    ) -> Scan[tuple[Span, ResultRows]]:
        def ask(part: Span, keys: str) -> Answer[tuple[Span, ResultRows]]:
            result = self.server.run(self.select(values, keys, ending))
            return Answer((part, result.rows), result.seconds)

        return self.scan([span], ask, whole_blocks=whole_blocks)

    def keyless(self, values: str, ending: str = "") -> ResultRows:
        """From the rows whose key is null, negative or too large for a bigint."""
        key = self.table.key.sql
        keys = f"({key} IS NULL OR {key} < 0 OR {key} > {LAST})"
        return self.server.rows(self.select(values, keys, ending))

    def _period(self) -> str:
        period = Period(self.where.since, self.where.until)
        return period_sql(self.timestamp, period) if any(period) else ""

    def _keys_in_the_period(self) -> list[int] | None:
        """The table is searched for recent edits only once, because that may read all of it.

        An edit that comes after the search is later than the next cursor, so the next run finds it.
        """
        if not (since := self.where.since):
            return None
        for searched, keys in self.recent_keys.items():
            if searched >= since if keys is None else searched <= since:
                return keys
        self.recent_keys[since] = replace(self, where=Filter(since))._search_for_keys()
        return self.recent_keys[since]

    def _search_for_keys(self) -> list[int] | None:
        key, limit = self.table.key.sql, f"LIMIT {_MOST_RECENT_KEYS}"
        found: list[tuple[Any, ...]] = []

        def ask(part: Span, keys: str) -> Answer[ResultRows]:
            result = self.server.run(self.select(key, keys, limit))
            return Answer(result.rows, result.seconds)

        if self.has_timestamp_index:
            by_the_index = f"ORDER BY {self.timestamp.sql} {limit}"
            found += self.server.rows(self.select(key, "TRUE", by_the_index))
        else:
            with closing(Scan(self.server, self.table, [EVERY_KEY], ask).values()) as ranges:
                found += islice(chain.from_iterable(ranges), _MOST_RECENT_KEYS)
        if len(found) == _MOST_RECENT_KEYS:
            return None
        parsed = (parse_key(text.decode()) for (text,) in found if text)
        return sorted(each for each in parsed if each is not None)
