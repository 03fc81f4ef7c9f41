"""Moves rows from IXC into staging. Fetching, cleaning and COPY overlap, a page or so apart."""

import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta

from ixc_assets.errors import TransientError
from ixc_assets.keys import EVERY_KEY, Span
from ixc_assets.records.batch import Batch, BatchMaker
from ixc_assets.rows import Rows
from ixc_assets.sources.api.filters import proofs
from ixc_assets.sources.api.listing import EVERYTHING, Filter, Listing, Page
from ixc_assets.sources.api.paging import read_pages
from ixc_assets.sync.events import Advanced, Listener
from ixc_assets.sync.planning.column_guard import ColumnGuard
from ixc_assets.warehouse.staging.staging_tables import Staging

_LOOKUP_ATTEMPTS = 3
_PAGES_QUEUED_FOR_COPY = 3


class Fetcher:
    def __init__(
        self,
        listing: Listing,
        top_key: int | None,
        guard: ColumnGuard,
        maker: BatchMaker,
        staging: Staging,
        emit: Listener,
        expected_rows: int | None,
        on_rows: Callable[[Rows], None],
    ) -> None:
        self.listing = listing
        self.top_key = top_key
        self.staging = staging
        self.cleaning_time = timedelta()
        self._guard = guard
        self._maker = maker
        self.emit = emit
        self._expected_rows = expected_rows
        self._on_rows = on_rows
        self._control_key = top_key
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
        pages = read_pages(
            self.listing, spans, where, top_key=self.top_key, whole_table=whole_table
        )

        def write(page: Page, batch: Batch) -> None:
            self._write(page.rows, batch, page.covered if first_pass else None)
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
        """Stages the rows with these keys, and returns the keys that IXC does not have.

        A row known to exist is asked for with them. A reply without that witness proves nothing,
        which keeps any run of false empty replies from passing for deletes. A row that `where`
        leaves out is asked for again without it, so a filter that hides rows removes none.
        """
        for attempt in range(_LOOKUP_ATTEMPTS):
            if attempt or self._control_key is None:
                self._control_key = self.listing.survey().top_key or self._control_key
            control_key = [] if self._control_key is None else [self._control_key]
            asked = Filter(keys=sorted({*keys, *control_key}))
            pages = list(read_pages(self.listing, [EVERY_KEY], asked))
            listed = {key for page in pages for key in page.keys}
            absent = [key for key in keys if key not in listed]
            is_whole = listed.issuperset(control_key) and not any(
                p.unread and not p.rest for p in pages
            )
            if is_whole and not self._any_meets_where(absent):
                for page in pages:
                    on_listed(self._stage_only(set(keys), page))
                return absent
        raise TransientError(
            "IXC stopped listing rows that it had just listed, so no delete can be confirmed.",
            "Nothing was changed; run again.",
        )

    def outside_the_filter(self, keys: list[int]) -> list[int]:
        """Of keys that `look_up` found absent, those that IXC still has outside `where`."""
        pages = read_pages(self.listing.within(()), [EVERY_KEY], Filter(keys=keys))
        return [key for page in pages for key in page.keys if key is not None]

    def _any_meets_where(self, unlisted: list[int]) -> bool:
        """True if a row has just come back into `where`. Raises if IXC hides it."""
        where = self.listing.where
        meeting = proofs.look_up_meeting(self.listing, where, unlisted) if where else {}
        proofs.prove_listed(self.listing, where, meeting)
        return bool(meeting)

    def _stage_only(self, keys: set[int], page: Page) -> Rows:
        numbers = [number for number, key in enumerate(page.keys) if key in keys]
        rows = page.rows.pick(numbers)
        self._write(rows, self._clean(rows, [page.keys[n] for n in numbers]), None)
        return rows

    def _clean(self, rows: Rows, keys: list[int | None]) -> Batch:
        started = time.perf_counter()
        if rows and rows.names != self._checked_names:
            self._guard.check(rows.names)
            self._checked_names = rows.names
        batch = self._maker.make(rows if rows else Rows((), []), keys)
        if self._control_key is None:
            self._control_key = max(batch.keys, default=None)
        self.cleaning_time += timedelta(seconds=time.perf_counter() - started)
        return batch

    def _write(self, rows: Rows, batch: Batch, done: Span | None) -> None:
        if done or batch.extracted:
            self._on_rows(rows)
            self.staging.write(batch, done)
            self.emit(Advanced(self.staging.progress.extracted, self._expected_rows))
