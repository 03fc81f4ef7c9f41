"""Reads spans of keys in parallel, by key and never by offset."""

from collections.abc import Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

from ixc_assets.keys import Span
from ixc_assets.sources.api.listing import Listing
from ixc_assets.sources.api.range_planner import RangePlanner
from ixc_assets.sources.protocol import EVERYTHING, Filter, Page

_FIRST_PAGE_SIZE = 100
_ATTEMPTS_AT_A_PROMISED_SPAN = 2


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

    promised: Span | None = None

    def fetch(span: Span, size: int | None, keyless_too: bool, is_promised: bool) -> Page:
        """IXC has just counted rows in a promised span, so an empty reply is likely a false one."""
        for _ in range(_ATTEMPTS_AT_A_PROMISED_SPAN if is_promised else 1):
            if (page := listing.page(span, where, size, keyless_too=keyless_too)).rows:
                break
        return page

    def start_more(size: int | None = None, keyless_too: bool = False) -> None:
        while len(running) < client.throttle.concurrency and (span := ranges.next_span()):
            running[pool.submit(fetch, span, size, keyless_too, span == promised)] = span

    client.abandoned.clear()
    with ThreadPoolExecutor(client.api.max_concurrency, "ixc") as pool:
        try:
            # The other workers wait for the first page of a table, so it is a small one.
            start_more(_FIRST_PAGE_SIZE if whole_table else None, whole_table)
            while running:
                wait(running, return_when=FIRST_COMPLETED)
                future = next(future for future in running if future.done())
                span, page, size = running.pop(future), future.result(), client.throttle.page_size
                if page.rest and not (whole_table and len(page.rows) == _FIRST_PAGE_SIZE):
                    size = min(size, len(page.rows))  # The server may cap its pages.
                ranges.answered(span, page, size, client.throttle.concurrency - len(running))
                promised = page.rest
                start_more()
                yield page
        except BaseException:
            client.abandoned.set()
            raise
