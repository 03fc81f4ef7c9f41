"""Reads spans of keys in parallel, by key and never by offset.

Each span is paged by one worker. Whenever a worker is idle, the next span to answer is cut at keys
guessed from the page it just brought, so the work follows the rows wherever they cluster.
"""

import math
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from itertools import pairwise

from ixc_assets.ixc.listing import EVERYTHING, Filter, Listing, Page
from ixc_assets.keys import Span

_SPARE_REQUESTS_A_PAGE = 0.2
_FIRST_PAGE_SIZE = 100


def read_pages(
    listing: Listing,
    spans: Iterable[Span],
    where: Filter = EVERYTHING,
    *,
    top_key: int | None = None,
    whole_table: bool = False,
) -> Generator[Page]:
    """Yields pages in any order. Their `covered` spans add up to `spans`.

    Without `top_key`, a hint of where the keys end, no span is cut. `whole_table` says that the
    first span is every key of a table, keyless rows included.
    """
    client = listing.client
    waiting = deque(spans)
    uncounted = set(waiting)
    running: dict[Future[Page], Span] = {}
    # A cut costs at most one short page, or two requests if it holds no row.
    spare_requests = float(client.api.max_concurrency)

    def start_waiting(size: int | None = None, keyless_too: bool = False) -> None:
        while waiting and len(running) < client.pace.concurrency:
            span = waiting.popleft()
            running[pool.submit(listing.page, span, where, size, keyless_too=keyless_too)] = span

    client.abandoned.clear()
    with ThreadPoolExecutor(client.api.max_concurrency, "ixc") as pool:
        try:
            # The other workers wait for the first page of a table, so it is a small one.
            start_waiting(_FIRST_PAGE_SIZE if whole_table else None, whole_table)
            while running:
                wait(running, return_when=FIRST_COMPLETED)
                future = next(future for future in running if future.done())
                span, page, size = running.pop(future), future.result(), client.pace.page_size
                if span in uncounted:
                    uncounted.remove(span)
                    spare_requests += _SPARE_REQUESTS_A_PAGE * page.unread / size
                elif not page.rest and page.covered.through < (top_key or 0):
                    spare_requests += min(1, len(page.rows) / size) if page.rows else -1
                if page.rest:
                    idle = client.pace.concurrency - len(running) - len(waiting) - 1
                    pieces = _cut(page, page.rest, min(idle, int(spare_requests)), size, top_key)
                    spare_requests -= len(pieces) - 1
                    waiting.extendleft(reversed(pieces))
                start_waiting()
                yield page
        except BaseException:
            client.abandoned.set()
            raise


def _cut(page: Page, rest: Span, most_cuts: int, page_size: int, top_key: int | None) -> list[Span]:
    keys = [key for key in page.keys if key is not None]
    pages = math.ceil(page.unread / page_size)
    pieces = min(most_cuts + 1, pages)
    if pieces < 2 or not keys or top_key is None:
        return [rest]
    width = min(rest.through, top_key) - rest.after
    recent_gap = (keys[-1] - keys[0]) / (len(keys) - 1) if len(keys) > 1 else 1
    even_gap = width / page.unread
    # Rows far denser here than on average are a cluster: an even cut would mostly find nothing.
    gap = recent_gap if even_gap > 2 * recent_gap else even_gap
    cuts = {
        rest.after + round(round(pages * piece / pieces) * page_size * gap)
        for piece in range(1, pieces)
    }
    inside = sorted(cut for cut in cuts if rest.after < cut < rest.after + width)
    return [Span(*edges) for edges in pairwise([rest.after, *inside, rest.through])]
