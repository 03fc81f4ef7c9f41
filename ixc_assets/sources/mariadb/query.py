"""The rows of one table that meet a filter, and how to visit them at the least cost to the server."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from ixc_assets.errors import ConfigError
from ixc_assets.keys import LAST, Span, parse_key
from ixc_assets.records.matching import Period
from ixc_assets.sources.mariadb.conditions import condition_sql, period_sql
from ixc_assets.sources.mariadb.scan import Answer, Scan
from ixc_assets.sources.mariadb.server import Server
from ixc_assets.sources.mariadb.table import SourceTable, TableColumn
from ixc_assets.sources.protocol import Filter

T = TypeVar("T")
ResultRows = Sequence[tuple[Any, ...]]

_MOST_KEYS_FROM_AN_INDEX = 20_000


@dataclass(frozen=True)
class Query:
    server: Server
    table: SourceTable
    where: Filter
    """With the stream's own conditions, and with their types."""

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
        where = " AND ".join(filter(None, [keys, self._period(), *conditions]))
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
        """A few recent edits are found in the update column's index, without a scan of the table."""
        if not (self.where.since and self.has_timestamp_index):
            return None
        found = self.server.rows(
            f"SELECT {self.table.key.sql} FROM {self.table.sql} WHERE {self._period()} "
            f"ORDER BY {self.timestamp.sql} LIMIT {_MOST_KEYS_FROM_AN_INDEX}"
        )
        if len(found) == _MOST_KEYS_FROM_AN_INDEX:
            return None
        keys = (parse_key(key.decode()) for (key,) in found if key)
        return sorted(key for key in keys if key is not None)
