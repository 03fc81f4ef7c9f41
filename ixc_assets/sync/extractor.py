"""Moves rows from IXC into staging. Fetching, cleaning and COPY overlap, a page or so apart."""

import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta

from ixc_assets.errors import SourceError
from ixc_assets.ixc.listing import EVERYTHING, Filter, Listing, Page, Survey
from ixc_assets.ixc.paging import read_pages
from ixc_assets.keys import Span
from ixc_assets.records.batch import Batch, BatchMaker
from ixc_assets.records.sanitize import parse_stamp
from ixc_assets.rows import Rows
from ixc_assets.sync.report import Observer
from ixc_assets.warehouse.staging import Staging

_LOOKUP_ATTEMPTS = 3
_PAGES_QUEUED_FOR_COPY = 3


class Extractor:
    def __init__(
        self,
        listing: Listing,
        survey: Survey,
        maker: BatchMaker,
        staging: Staging,
        observer: Observer,
    ) -> None:
        self.listing = listing
        self.survey = survey
        self.staging = staging
        self.cleaning_time = timedelta()
        self._maker = maker
        self._observer = observer
        self._witness = survey.top_key

    def read(
        self,
        spans: list[Span],
        where: Filter = EVERYTHING,
        *,
        first_pass: bool = False,
        on_staged: Callable[[Page], None] = lambda page: None,
    ) -> None:
        """A `first_pass` reads keys that are not staged yet, and is what a later run can resume."""
        whole_table = first_pass and self.staging.full and spans == [Span()]
        pages = read_pages(
            self.listing, spans, where, top_key=self.survey.top_key, whole_table=whole_table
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

    def look_up(self, keys: list[int]) -> list[int]:
        """Stages the rows with these keys, and returns the keys that IXC does not have.

        A row known to exist is asked for with them. A reply without that witness proves nothing,
        which keeps any run of false empty replies from passing for deletes.
        """
        for attempt in range(_LOOKUP_ATTEMPTS):
            if attempt or self._witness is None:
                self._witness = self.listing.survey().top_key or self._witness
            witness = [] if self._witness is None else [self._witness]
            asked = Filter(keys=sorted({*keys, *witness}))
            pages = list(read_pages(self.listing, [Span()], asked))
            listed = {key for page in pages for key in page.keys}
            if listed.issuperset(witness) and not any(p.unread and not p.rest for p in pages):
                for page in pages:
                    self._stage_only(set(keys), page)
                return [key for key in keys if key not in listed]
        raise SourceError(
            "IXC stopped listing rows that it had just listed, so no delete can be confirmed. "
            "Nothing was changed; run again."
        )

    def _stage_only(self, keys: set[int], page: Page) -> None:
        numbers = [number for number, key in enumerate(page.keys) if key in keys]
        rows = page.rows.pick(numbers)
        self._write(rows, self._clean(rows, [page.keys[number] for number in numbers]), None)

    def _clean(self, rows: Rows, keys: list[int | None]) -> Batch:
        started = time.perf_counter()
        batch = self._maker.make(rows, keys)
        if self._witness is None:
            self._witness = max(batch.keys, default=None)
        self.cleaning_time += timedelta(seconds=time.perf_counter() - started)
        return batch

    def _write(self, rows: Rows, batch: Batch, done: Span | None) -> None:
        stamps = map(parse_stamp, sorted(self.listing.stamps(rows), reverse=True))
        self.staging.write(batch, next(filter(None, stamps), None), done)
        expected = self.survey.total if self.staging.full else None
        self._observer.advance(self.staging.progress.extracted, expected)
