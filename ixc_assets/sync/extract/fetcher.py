"""Moves rows from IXC into staging. Fetching, cleaning and COPY run at the same time."""

import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from datetime import timedelta

from ixc_assets.keys import BEFORE_FIRST, EVERY_KEY, Span
from ixc_assets.records.batch import Batch, BatchMaker
from ixc_assets.rows import Rows
from ixc_assets.sources.protocol import EVERYTHING, Filter, Page, Source
from ixc_assets.sync.events import Advanced, Listener
from ixc_assets.sync.planning.column_guard import ColumnGuard
from ixc_assets.warehouse.staging.staging_tables import Staging

_PAGES_QUEUED_FOR_COPY = 3


class Fetcher:
    def __init__(
        self,
        source: Source,
        top_key: int | None,
        guard: ColumnGuard,
        maker: BatchMaker,
        staging: Staging,
        emit: Listener,
        expected_rows: int | None,
        on_rows: Callable[[Rows], None],
    ) -> None:
        self.source = source
        self.top_key = top_key
        self.staging = staging
        self.cleaning_time = timedelta()
        self._guard = guard
        self._maker = maker
        self.emit = emit
        self._expected_rows = expected_rows
        self._on_rows = on_rows
        self._checked_names: tuple[str, ...] = ()

    def read(
        self,
        spans: list[Span],
        where: Filter = EVERYTHING,
        *,
        first_pass: bool = False,
        on_staged: Callable[[Page], None] = lambda page: None,
    ) -> None:
        """A `first_pass` is a full load's, over keys not staged yet. A later run can resume it."""
        whole_table = first_pass and spans == [EVERY_KEY]
        pages = self.source.pages(spans, where, top_key=self.top_key, whole_table=whole_table)

        def write(page: Page, batch: Batch) -> None:
            self._write(page, batch, page.covered if first_pass else None)
            on_staged(page)

        writing: deque[Future[None]] = deque()
        with closing(pages), ThreadPoolExecutor(1, "copy") as writer:
            for page in pages:
                batch = self._clean(page.rows, page.keys)
                writing.append(writer.submit(write, page, batch))
                if len(writing) > _PAGES_QUEUED_FOR_COPY:
                    writing.popleft().result()
            for last in writing:
                last.result()

    def look_up(
        self, keys: list[int], on_listed: Callable[[Rows], None] = lambda rows: None
    ) -> list[int]:
        """Stages the rows with these keys, and returns the keys that the source does not have."""
        listed: set[int | None] = set()
        for page in self.source.look_up(keys):
            on_listed(self._stage_only(set(keys), page))
            listed.update(page.keys)
        return [key for key in keys if key not in listed]

    def read_keyless(self) -> None:
        """Stages the rows that have no usable key. They are all rejected."""
        page = self.source.page(Span(through=BEFORE_FIRST), EVERYTHING, None, keyless_too=True)
        self._write(page, self._clean(page.rows, page.keys), None)

    def outside_the_filter(self, keys: list[int]) -> list[int]:
        """Of keys that `look_up` found absent, those that the source still has outside `where`."""
        pages = self.source.within(()).pages([EVERY_KEY], Filter(keys=keys))
        return [key for page in pages for key in page.keys if key is not None]

    def _stage_only(self, keys: set[int], page: Page) -> Rows:
        numbers = [number for number, key in enumerate(page.keys) if key in keys]
        page = replace(
            page,
            rows=page.rows.pick(numbers),
            keys=[page.keys[number] for number in numbers],
            checksums=page.checksums and [page.checksums[number] for number in numbers],
        )
        self._write(page, self._clean(page.rows, page.keys), None)
        return page.rows

    def _clean(self, rows: Rows, keys: list[int | None]) -> Batch:
        started = time.perf_counter()
        if rows and rows.names != self._checked_names:
            self._guard.check(rows.names)
            self._checked_names = rows.names
        batch = self._maker.make(rows if rows else Rows((), []), keys)
        self.cleaning_time += timedelta(seconds=time.perf_counter() - started)
        return batch

    def _write(self, page: Page, batch: Batch, done: Span | None) -> None:
        if done or batch.extracted:
            self._on_rows(page.rows)
            pairs = zip(page.keys, page.checksums, strict=False)
            self.staging.write(batch, done, {key: value for key, value in pairs if key is not None})
            self.emit(Advanced(self.staging.progress.extracted, self._expected_rows))
