"""Asks the server for checksums, so that the values need not cross the network."""

from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass

from ixc_assets.checksums import BLOCK_BITS, BlockSum, span_of
from ixc_assets.keys import Span, merged
from ixc_assets.sources.mariadb.query import Query
from ixc_assets.sources.mariadb.scan import span_sql

_BLOCKS_A_STATEMENT = 8


@dataclass(frozen=True)
class ServerChecksums:
    query: Query
    checksum: str
    """The SQL expression for one row."""

    def of_blocks(self, span: Span) -> Generator[tuple[Span, dict[int, BlockSum]]]:
        # A row that is too large has a null checksum. Its block then differs, and reading it fails.
        values = f"{self.query.table.key.sql} >> {BLOCK_BITS}, COUNT(*), SUM({self.checksum})"
        scan = self.query.each_range(span, values, "GROUP BY 1 ORDER BY NULL", whole_blocks=True)
        with closing(scan.values()) as ranges:
            for part, found in ranges:
                yield part, {int(b): BlockSum(int(n), int(total or -1)) for b, n, total in found}

    def of_rows(self, blocks: Sequence[int]) -> dict[int, int]:
        query, table = self.query, self.query.table
        checksums: dict[int, int] = {}
        for start in range(0, len(blocks), _BLOCKS_A_STATEMENT):
            spans = merged(map(span_of, blocks[start : start + _BLOCKS_A_STATEMENT]))
            keys = f"({' OR '.join(span_sql(table, span) for span in spans)})"
            found = query.server.rows(query.select(f"{table.key.sql}, {self.checksum}", keys))
            checksums |= {int(key): int(checksum or -1) for key, checksum in found}
        return checksums
