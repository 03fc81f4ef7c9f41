"""Reads spans of keys in parallel, by key and never by offset."""

from collections.abc import Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

from ixc_assets.keys import Span
from ixc_assets.sources.api.listing import Listing
from ixc_assets.sources.api.range_planner import RangePlanner
from ixc_assets.sources.protocol import EVERYTHING, Filter, Page

_FIRST_PAGE_SIZE = 100
_ATTEMPTS_IF_ROWS_EXPECTED = 2


def read_pages(
    listing: Listing,
    spans: Iterable[Span],
    where: Filter = EVERYTHING,
    *,
    top_key: int | None = None,
    whole_table: bool = False,
) -> Generator[Page]:
    client = listing.client
    ranges = RangePlanner(spans, top_key, client.api.max_concurrency)
    running: dict[Future[Page], Span] = {}

    span_with_rows: Span | None = None

    def fetch(span: Span, size: int | None, keyless_too: bool, expects_rows: bool) -> Page:
        """With `expects_rows`, IXC has just counted rows in this span, so an empty reply is retried."""
        for _ in range(_ATTEMPTS_IF_ROWS_EXPECTED if expects_rows else 1):
            if (page := listing.page(span, where, size, keyless_too=keyless_too)).rows:
                break
        return page

    def start_more(size: int | None = None, keyless_too: bool = False) -> None:
        while len(running) < client.throttle.concurrency and (span := ranges.next_span()):
            running[pool.submit(fetch, span, size, keyless_too, span == span_with_rows)] = span

    client.cancelled.clear()
    with ThreadPoolExecutor(client.api.max_concurrency, "ixc") as pool:
        try:
            # The other workers wait for the first page of a table, so it is a small one.
            start_more(_FIRST_PAGE_SIZE if whole_table else None, whole_table)
            while running:
                wait(running, return_when=FIRST_COMPLETED)
                future = next(future for future in running if future.done())
                span, page, size = running.pop(future), future.result(), client.throttle.page_size
                if page.rest and not (whole_table and len(page.rows) == _FIRST_PAGE_SIZE):
                    size = min(size, len(page.rows))  # The server may limit the page size.
                ranges.answered(span, page, size, client.throttle.concurrency - len(running))
                span_with_rows = page.rest
                start_more()
                yield page
        except BaseException:
            client.cancelled.set()
            raise
