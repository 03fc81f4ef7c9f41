"""One table of IXC's database as a `Source`. Its filters are SQL, so they need no proof."""

import heapq
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from ixc_assets.config import ClientConfig, MariaDbConfig, StreamConfig
from ixc_assets.config.conditions import Conditions
from ixc_assets.keys import BEFORE_FIRST, EVERY_KEY, Span, merged, parse_key
from ixc_assets.records.columns import Columns
from ixc_assets.records.matching import OPPOSITES
from ixc_assets.records.sanitize import as_iso_date, as_timestamps, parse_timestamp
from ixc_assets.records.selection import ColumnSelection, needed_columns
from ixc_assets.rows import Rows
from ixc_assets.sources.mariadb.checksums import ServerChecksums
from ixc_assets.sources.mariadb.conditions import as_moment, condition_sql, with_type
from ixc_assets.sources.mariadb.paging import PageReader
from ixc_assets.sources.mariadb.query import RecentKeys, TableQuery
from ixc_assets.sources.mariadb.replication import read_replication
from ixc_assets.sources.mariadb.row_format import RowFormat
from ixc_assets.sources.mariadb.server import Server
from ixc_assets.sources.mariadb.table import SourceTable, read_table
from ixc_assets.sources.mariadb.table_rule import with_rule
from ixc_assets.sources.protocol import (
    EVERYTHING,
    Filter,
    Newest,
    Page,
    SourceInfo,
    Survey,
    TakeConnection,
)
from ixc_assets.sources.retries import OnRetry

_KEYS_PER_REQUEST = 1_000
_REQUEST_COST = 350
_NEWEST_ROWS = 10


def describe_mariadb(config: MariaDbConfig) -> SourceInfo:
    return SourceInfo(
        config.dsn.address,
        config.max_concurrency,
        config.busy_hours,
        _KEYS_PER_REQUEST,
        _REQUEST_COST,
        has_checksums=True,
    )


@contextmanager
def open_mariadb(
    client: ClientConfig,
    stream: StreamConfig,
    connection: TakeConnection,
    on_retry: OnRetry | None,
) -> Iterator["MariaDbSource"]:
    assert client.mariadb
    with closing(Server(client.mariadb, connection, on_retry)) as server:
        table = with_rule(server, read_table(server, stream), stream)
        needed = needed_columns(stream, tuple(table.columns), Columns(stream, {}).keeps)
        yield MariaDbSource(
            stream, server, table, RowFormat(stream, table, ColumnSelection(needed))
        )


@dataclass(frozen=True)
class MariaDbSource:
    stream: StreamConfig
    server: Server
    table: SourceTable
    row_format: RowFormat
    where: Conditions = ()
    recent_keys: RecentKeys = field(default_factory=dict)

    @property
    def info(self) -> SourceInfo:
        return describe_mariadb(self.server.config)

    @property
    def requests(self) -> int:
        return self.server.statements

    @property
    def checksums(self) -> ServerChecksums | None:
        if self.row_format.selection.salt is None:
            return None
        return ServerChecksums(self._query(), self.row_format.checksum)

    def selecting(self, selection: ColumnSelection) -> "MariaDbSource":
        return replace(self, row_format=RowFormat(self.stream, self.table, selection))

    def within(self, where: Conditions) -> "MariaDbSource":
        return replace(self, where=where)

    def typed(self, conditions: Conditions) -> Conditions:
        return tuple(with_type(each, self.table.column(each.column)) for each in conditions)

    def survey(self, span: Span | None = None) -> Survey:
        query, table = self._query(), self.table
        # Before any row is read: a replica that catches up later does not make those rows current.
        replication = read_replication(self.server)
        [(now,)] = self.server.rows("SELECT UTC_TIMESTAMP()")
        scan = query.each_range(span or EVERY_KEY, f"COUNT(*), MAX({table.key.sql})")
        found = [row for _, rows in scan.values() for row in rows]
        total = sum(int(count) for count, _ in found)
        total += 0 if span else int(query.keyless("COUNT(*)")[0][0])
        top_key = max((int(key) for _, key in found if key is not None), default=None)
        timestamp = ""
        if table.timestamp and top_key is not None:
            top = query.select(table.timestamp.sql, f"{table.key.sql} = {top_key}")
            timestamp = "".join(_timestamp(value) for (value,) in self.server.rows(top))
        server_time = datetime.fromisoformat(now.decode()).replace(tzinfo=UTC)
        staleness = replication.finding if replication else None
        columns, types = tuple(table.columns), table.stored_types
        return Survey(total, top_key, columns, server_time, timestamp, types, staleness)

    def count(self, span: Span, where: Filter = EVERYTHING, *, expects_rows: bool = False) -> int:
        return _total(self._query(where), span, "COUNT(*)")

    def newest(self, where: Filter) -> Newest:
        query = self._query(where)
        values = f"{as_moment(query.timestamp)}, {self.table.key.sql}"
        if query.has_timestamp_index and not self.where:
            latest = query.select(values, "TRUE", f"ORDER BY 1 DESC LIMIT {_NEWEST_ROWS}")
            found = list(self.server.rows(latest))
        else:
            # With the cast, the server cannot choose to read the whole index for one range of keys.
            order = f"ORDER BY CAST({as_moment(query.timestamp)} AS DATETIME) DESC"
            scan = query.each_range(EVERY_KEY, values, f"{order} LIMIT {_NEWEST_ROWS}")
            in_ranges = (row for _, rows in scan.values() for row in rows)
            found = heapq.nlargest(_NEWEST_ROWS, in_ranges, key=lambda row: row[0] or b"")
        parsed = (
            (parse_key((k or b"").decode()), parse_timestamp(_timestamp(t))) for t, k in found
        )
        by_key = {key: moment for key, moment in parsed if moment and key is not None}
        return Newest(max(by_key.values(), default=None), by_key, self.count(EVERY_KEY, where))

    def page(self, span: Span, where: Filter, size: int | None, *, keyless_too: bool) -> Page:
        query = self._query(where)
        reader = PageReader(query, self.row_format, size or self.stream.page_size)
        keyless = reader.keyless_lines() if keyless_too else []
        for covered, _, lines in query.scan(merged([span]), reader.ask).values_in_key_order():
            if lines and covered.through < span.through:
                rest = Span(covered.through, span.through)
                return reader.page(Span(span.after, rest.after), rest, [*keyless, *lines])
            keyless += lines
        return reader.page(span, None, keyless)

    def pages(
        self,
        spans: Iterable[Span],
        where: Filter = EVERYTHING,
        *,
        top_key: int | None = None,
        whole_table: bool = False,
    ) -> Generator[Page]:
        if not (spans := list(spans)):
            return
        query = self._query(where)
        size = self.stream.page_size if "page_size" in self.stream.chosen else None
        reader = PageReader(query, self.row_format, size)
        keyless = reader.keyless_lines() if whole_table else []
        with closing(query.scan(spans, reader.ask).values()) as answers:
            for covered, rest, lines in answers:
                yield reader.page(covered, rest, [*keyless, *lines])
                keyless = []

    def look_up(self, keys: Sequence[int]) -> Iterable[Page]:
        return self.pages([EVERY_KEY], Filter(keys=keys)) if keys else []

    def prove_filter(self, conditions: Conditions, near_key: int = BEFORE_FIRST) -> None:
        """There is nothing to prove, because the server itself applies the SQL condition."""

    def prove_with(self, conditions: Conditions, rows: Sequence[Rows]) -> None:
        """There is nothing to prove, because the server itself applies the SQL condition."""

    def count_empty_values(self) -> dict[str, int]:
        found = {}
        for condition in self.typed(self.where):
            # With `=` or `in`, the user expects rows with no value to be left out.
            if opposite := OPPOSITES.get(condition.operator):
                column = self.table.column(condition.column)
                both = (condition, replace(condition, operator=opposite))
                either = " OR ".join(condition_sql(each, column) for each in both)
                others = tuple(each for each in self.where if each.column != condition.column)
                query = self.within(others)._query()
                found[condition.column] = _total(query, EVERY_KEY, f"SUM(({either}) IS NOT TRUE)")
        return {column: rows for column, rows in found.items() if rows}

    def _query(self, where: Filter = EVERYTHING) -> TableQuery:
        conditions = self.typed((*self.where, *where.conditions))
        return TableQuery(
            self.server, self.table, replace(where, conditions=conditions), self.recent_keys
        )


def _total(query: TableQuery, span: Span, aggregate: str) -> int:
    return sum(int(rows[0][0] or 0) for _, rows in query.each_range(span, aggregate).values())


def _timestamp(value: bytes | None) -> str:
    return as_timestamps([as_iso_date((value or b"").decode(errors="replace"))])[0]
