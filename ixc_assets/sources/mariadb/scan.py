"""Runs one statement for each range of keys, in parallel. Each range is sized to take about a second."""

import threading
from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Generic, TypeVar

from ixc_assets.checksums import block_of, span_of
from ixc_assets.errors import HeavyQueryError
from ixc_assets.keys import Span
from ixc_assets.sources.mariadb.server import Server
from ixc_assets.sources.mariadb.table import SourceTable

T = TypeVar("T")

_TARGET_S = 1.0
_FEWEST_ROWS = 10
_FIRST_ROWS = 10_000
# Rows that are not in the server's memory can be ten times slower than the last range was.
_MOST_ROWS = 200_000
_MOST_KEYS = 2_000
_GROWTH = 4
_SHRINKAGE = 8


@dataclass(frozen=True)
class Answer(Generic[T]):
    value: T
    seconds: float
    rest: Span | None = None
    """The part of the range that the statement did not reach."""


class Scan(Generic[T]):
    """`ask` gets a range, and the SQL condition for its keys.

    With `keys`, which are sorted, only those rows are visited. With `whole_blocks`, each range
    ends where a checksum block ends.
    """

    def __init__(
        self,
        server: Server,
        table: SourceTable,
        spans: Iterable[Span],
        ask: Callable[[Span, str], Answer[T]],
        keys: Sequence[int] | None = None,
        *,
        whole_blocks: bool = False,
    ) -> None:
        self._server = server
        self._table = table
        self._ask = ask
        self._keys = keys
        self._whole_blocks = whole_blocks
        self._uncut = deque(spans)
        self._unfinished: deque[Span] = deque()
        self._rows = _FIRST_ROWS if keys is None else _MOST_KEYS
        self._most_rows = _MOST_ROWS if keys is None else _MOST_KEYS
        self._target_s = min(_TARGET_S, server.time_limit_s / _GROWTH)
        self._cutting = threading.Lock()

    def values(self) -> Generator[T]:
        """In any order."""
        workers = self._server.config.max_concurrency
        running: set[Future[Answer[T] | None]] = set()

        def start_more() -> None:
            while len(running) < workers and (self._uncut or self._unfinished):
                running.add(pool.submit(self._step))

        with ExitStack() as stack:
            stack.callback(self._server.cancelled.clear)  # After the workers have ended.
            pool = stack.enter_context(ThreadPoolExecutor(workers, "mariadb"))
            try:
                start_more()
                while running:
                    done = next(iter(wait(running, return_when=FIRST_COMPLETED).done))
                    running.remove(done)
                    answer = done.result()
                    start_more()
                    if answer:
                        yield answer.value
            except BaseException:
                self._server.cancelled.set()
                raise

    def values_in_key_order(self) -> Generator[T]:
        """One statement at a time, and only when the next value is asked for."""
        while self._uncut or self._unfinished:
            if answer := self._step():
                yield answer.value

    def _step(self) -> Answer[T] | None:
        span, rows = None, self._rows
        try:
            with self._cutting:
                if not (
                    span := self._unfinished.popleft() if self._unfinished else self._cut(rows)
                ):
                    return None
            answer = self._ask(span, self._key_condition(span))
        except HeavyQueryError:
            if rows <= _FEWEST_ROWS:
                raise
            with self._cutting:
                self._rows = self._most_rows = max(_FEWEST_ROWS, rows // _SHRINKAGE)
                self._uncut.extendleft([span] if span else [])
            return None
        with self._cutting:
            fitting = int(rows * self._target_s / max(answer.seconds, 0.001))
            # A statement that stopped early does not show that a larger range would be quick.
            most = min(self._most_rows, self._rows if answer.rest else rows * _GROWTH)
            self._rows = max(_FEWEST_ROWS, min(fitting, most))
            self._unfinished.extend([answer.rest] if answer.rest else [])
        return answer

    def _cut(self, rows: int) -> Span | None:
        """Takes a range of about that many rows, however sparse the keys are."""
        if not self._uncut:
            return None
        span = self._uncut[0]
        last = self._nth_key(span, rows)
        if last is not None and self._whole_blocks:
            last = span_of(block_of(last)).through
        if last is None or last >= span.through:
            return self._uncut.popleft()
        self._uncut[0] = Span(last, span.through)
        return Span(span.after, last)

    def _nth_key(self, span: Span, position: int) -> int | None:
        if self._keys is not None:
            keys = self._keys_in(span)
            return keys[position - 1] if position < len(keys) else None
        if span.through - span.after <= position:
            return None
        table = self._table
        # Finding the key costs as much as a count does. Checksums cost more, and need the true size.
        if (dense := table.dense_keys) and not self._whole_blocks and span.after < dense.through:
            return max(span.after, dense.after) + position
        found = self._server.rows(
            f"SELECT {table.key.sql} FROM {table.sql} WHERE {self._key_condition(span)} "
            f"ORDER BY 1 LIMIT {position - 1}, 1"
        )
        return int(found[0][0]) if found else None

    def _key_condition(self, span: Span) -> str:
        if self._keys is None:
            return span_sql(self._table, span)
        keys = ",".join(map(str, self._keys_in(span)))
        return f"{self._table.key.sql} IN ({keys})" if keys else "FALSE"

    def _keys_in(self, span: Span) -> Sequence[int]:
        keys = self._keys or ()
        return keys[bisect_right(keys, span.after) : bisect_right(keys, span.through)]


def span_sql(table: SourceTable, span: Span) -> str:
    return f"{table.key.sql} > {span.after} AND {table.key.sql} <= {span.through}"
