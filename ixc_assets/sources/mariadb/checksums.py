"""Asks the server for checksums, so that the values need not cross the network."""

from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from ixc_assets.checksums import BLOCK_BITS, BlockSum, span_of
from ixc_assets.errors import HeavyQueryError
from ixc_assets.keys import Span, merged
from ixc_assets.sources.mariadb.query import ResultRows, TableQuery
from ixc_assets.sources.mariadb.scan import span_sql

_BLOCKS_A_STATEMENT = 8
_BY_BLOCK = "GROUP BY 1 ORDER BY NULL"


@dataclass(frozen=True)
class ServerChecksums:
    query: TableQuery
    checksum: str
    """The SQL expression for one row."""

    def of_blocks(self, span: Span) -> Generator[tuple[Span, dict[int, BlockSum]]]:
        scan = self.query.each_range(span, self._sums, _BY_BLOCK, whole_blocks=True)
        with closing(scan.values()) as ranges:
            for part, found in ranges:
                yield part, _block_sums(found)

    def sums_of(self, blocks: Sequence[int]) -> dict[int, BlockSum]:
        return _block_sums(self._select(blocks, self._sums, _BY_BLOCK))

    def of_rows(self, blocks: Sequence[int]) -> dict[int, int]:
        found = self._select(blocks, f"{self.query.table.key.sql}, {self.checksum}")
        return {int(key): int(checksum or -1) for key, checksum in found}

    @property
    def _sums(self) -> str:
        key = self.query.table.key.sql
        return f"{key} >> {BLOCK_BITS}, COUNT(*), SUM({key}), SUM({self.checksum})"

    def _select(self, blocks: Sequence[int], values: str, ending: str = "") -> ResultRows:
        query, found = self.query, list[tuple[Any, ...]]()
        size = _BLOCKS_A_STATEMENT
        while blocks:
            spans = merged(map(span_of, blocks[:size]))
            keys = f"({' OR '.join(span_sql(query.table, span) for span in spans)})"
            try:
                found += query.server.rows(query.select(values, keys, ending))
                blocks = blocks[size:]
            except HeavyQueryError:
                if size == 1:
                    raise
                size = 1
        return found


def _block_sums(found: ResultRows) -> dict[int, BlockSum]:
    # A row that is too large has a null checksum. Its block then differs, and reading it fails.
    return {int(block): BlockSum(*(int(each or -1) for each in sums)) for block, *sums in found}
