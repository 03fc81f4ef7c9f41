"""Reads the rows of a range of keys as pages of about the same number of bytes."""

from collections.abc import Sequence

from ixc_assets.errors import ConfigError
from ixc_assets.keys import Span, parse_keys
from ixc_assets.sources.mariadb.query import TableQuery
from ixc_assets.sources.mariadb.row_format import RowFormat
from ixc_assets.sources.mariadb.scan import Answer
from ixc_assets.sources.mariadb.server import Result, ResultTooLargeError
from ixc_assets.sources.protocol import Page

_FIRST_PAGE_ROWS = 100
_MOST_ROWS = 10_000
_PAGE_BYTES = 2_000_000
_MOST_BYTES = 4 * _PAGE_BYTES
"""Rows can be far wider than the ones that a page's size was based on."""
_BYTES_FOR_A_CELL = 2
"""An empty cell takes memory too."""
_MOST_KEYLESS_ROWS = 1_000

Lines = list[bytes | None]


class PageReader:
    """Threads may share it."""

    def __init__(self, query: TableQuery, row_format: RowFormat, size: int | None = None) -> None:
        """Without a `size`, it follows from the width of the rows."""
        self._query = query
        self._format = row_format
        self._fixed_size = size
        self._size = _FIRST_PAGE_ROWS

    def ask(self, span: Span, keys: str) -> Answer[tuple[Span, Span | None, Lines]]:
        size, result = self._first_rows(keys, self._fixed_size or self._size)
        lines = [line for (line,) in result.rows]
        if lines:
            cells = len(self._query.table.columns) * _BYTES_FOR_A_CELL
            width = sum(map(len, filter(None, lines))) // len(lines) + cells
            self._size = max(1, min(_MOST_ROWS, _PAGE_BYTES // width))
        rest = None
        if len(lines) == size:
            [last] = self.page(span, None, lines[-1:]).keys
            assert last is not None
            if last < span.through:
                span, rest = Span(span.after, last), Span(last, span.through)
        return Answer((span, rest, lines), result.seconds, rest)

    def _first_rows(self, keys: str, size: int) -> tuple[int, Result]:
        """Also returns the size that it asked for, which is smaller if the rows were too wide."""
        query = self._query
        while True:
            ending = f"ORDER BY {query.table.key.sql} LIMIT {size}"
            statement = query.select(self._format.line, keys, ending)
            try:
                return size, query.server.run(statement, _MOST_BYTES)
            except ResultTooLargeError as error:
                size = error.fitting

    def keyless_lines(self) -> Lines:
        found = self._query.keyless(self._format.line, f"LIMIT {_MOST_KEYLESS_ROWS + 1}")
        if len(found) > _MOST_KEYLESS_ROWS:
            raise ConfigError(
                f"More than {_MOST_KEYLESS_ROWS:,} rows have a null, negative or very large value in "
                f"`{self._query.table.key.name}`, so it cannot be the key.",
                "Set `pk_column` to the table's primary key.",
            )
        return [line for (line,) in found]

    def page(self, covered: Span, rest: Span | None, lines: Sequence[bytes | None]) -> Page:
        rows, checksums = self._format.read(lines)
        keys = parse_keys(rows.column(self._query.table.key.name))
        return Page(rows, keys, covered, rest, 0, checksums)
