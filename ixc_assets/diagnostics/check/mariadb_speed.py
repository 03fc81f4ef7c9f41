"""Measures a few thousand rows as a sync reads them from MariaDB, and as the server checksums them."""

import time
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass
from datetime import timedelta

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.keys import EVERY_KEY, Span
from ixc_assets.records.batch import BatchMaker
from ixc_assets.records.selection import with_checksums
from ixc_assets.sources.protocol import Source
from ixc_assets.sync.planning.plan import Plan

_ENOUGH_ROWS = 20_000
_ENOUGH_S = 1.5


@dataclass(frozen=True)
class MariaDbSpeed:
    rows_per_second: float
    """Of reading and converting."""
    checksums: timedelta | None
    """For every row. None if the stream has no checksums."""


def measure_speed(
    client: ClientConfig,
    stream: StreamConfig,
    source: Source,
    plan: Plan,
    first_key: int,
    rows: int,
) -> MariaDbSpeed:
    columns, selection = plan.columns.columns(), plan.selection
    if plan.proves_values_daily:
        selection = with_checksums(stream, selection.columns, columns.keeps, client.hash_key)
    source, span = source.selecting(selection), Span(first_key - 1)
    maker = BatchMaker(stream, columns, client.hash_key)
    # The server also passes over the rows that `where` leaves out.
    started = time.perf_counter()
    if source.where:
        source.count(EVERY_KEY)
    scan_s = time.perf_counter() - started

    def read() -> Generator[int]:
        with closing(source.pages([span])) as pages:
            yield from (maker.make(page.rows, page.keys).extracted for page in pages)

    def checksum() -> Generator[int]:
        assert source.checksums
        with closing(source.checksums.of_blocks(span)) as ranges:
            yield from (sum(block.rows for block in blocks.values()) for _, blocks in ranges)

    speed = rows / (scan_s + rows / _rows_per_second(read()))
    if not source.checksums:
        return MariaDbSpeed(speed, None)
    return MariaDbSpeed(speed, timedelta(seconds=scan_s + rows / _rows_per_second(checksum())))


def _rows_per_second(steps: Generator[int]) -> float:
    started, rows, seconds = time.perf_counter(), 0, 0.0
    with closing(steps):
        for more in steps:
            rows, seconds = rows + more, time.perf_counter() - started
            if rows >= _ENOUGH_ROWS or (rows and seconds >= _ENOUGH_S):
                break
    return max(rows, 1) / max(seconds, 0.001)
