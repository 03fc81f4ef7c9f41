"""Decides which keys each request asks for. Pure.

IXC counts a request's whole range for every reply, so ranges are kept to a few dozen pages. Keys
can be sparse or clustered, so the width of the next range follows from the replies so far.
"""

import math
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from ixc_assets.keys import Span
from ixc_assets.sources.protocol import Page

_PAGES_A_RANGE = 20
_MOST_PAGES_A_RANGE = 30
_SPARE_REQUESTS_A_PAGE = 0.15
_GROWTH = 16


@dataclass
class _Reserve:
    """Keys that hold too many rows to be asked for at once. Ranges are carved off its front."""

    span: Span
    rows: int
    gap: float
    """Keys to a row, as expected at the front."""
    proven: bool
    """Until the gap has proved right, one range is carved at a time."""
    page_size: int
    unanswered: int = 0
    misses: int = 0


class RangePlanner:
    """Without `top_key`, a hint of where the keys end, no span is cut."""

    def __init__(self, spans: Iterable[Span], top_key: int | None, workers: int) -> None:
        self._waiting = deque(spans)
        self._uncounted = set(self._waiting)
        self._top_key = top_key
        self._reserves: list[_Reserve] = []
        self._carved: dict[Span, _Reserve] = {}
        # A cut for an idle worker costs at most one short page, or two requests if it holds no row.
        self._spare_requests = float(workers)

    def next_span(self) -> Span | None:
        """None if nothing can be asked until a reply has come, or all has been."""
        if self._waiting:
            return self._waiting.popleft()
        ready = (each for each in self._reserves if each.proven or not each.unanswered)
        return self._carve(reserve) if (reserve := next(ready, None)) else None

    def answered(self, span: Span, page: Page, page_size: int, idle_workers: int) -> None:
        counted = len(page.rows) + page.unread
        parent = self._carved.pop(span, None)
        is_cluster = parent is not None and 2 * counted > parent.rows
        if parent:
            self._learn(parent, span, counted)
        if span in self._uncounted:
            self._uncounted.remove(span)
            self._spare_requests += _SPARE_REQUESTS_A_PAGE * page.unread / page_size
        elif not page.rest and page.covered.through < (self._top_key or 0):
            self._spare_requests += min(1, len(page.rows) / page_size) if page.rows else -1
        if not page.rest:
            return
        keys = [key for key in page.keys if key is not None]
        if not (keys and page.unread and self._width(page.rest) > 0):
            self._waiting.appendleft(page.rest)
            return
        even = self._width(page.rest) / page.unread
        recent = (keys[-1] - keys[0]) / (len(keys) - 1) if len(keys) > 1 else 1
        # Rows far denser here than on average are a cluster: an even cut may find nothing.
        is_even = even <= 2 * recent
        if page.unread > _MOST_PAGES_A_RANGE * page_size:
            gap = recent if is_cluster and not is_even else even
            self._reserves.append(_Reserve(page.rest, page.unread, gap, is_even, page_size))
            return
        idle = 0 if self._reserves else idle_workers - len(self._waiting) - 1
        pages = math.ceil(page.unread / page_size)
        pieces = min(min(idle, int(self._spare_requests)) + 1, pages)
        cut = self._cut(page.rest, pages, pieces, page_size * (even if is_even else recent))
        self._spare_requests -= len(cut) - 1
        self._waiting.extendleft(reversed(cut))

    def _cut(self, span: Span, pages: int, pieces: int, keys_a_page: float) -> list[Span]:
        offsets = {round(round(pages * piece / pieces) * keys_a_page) for piece in range(1, pieces)}
        inside = sorted(span.after + offset for offset in offsets if 0 < offset < self._width(span))
        return [Span(*edges) for edges in pairwise([span.after, *inside, span.through])]

    def _carve(self, reserve: _Reserve) -> Span:
        span = reserve.span
        width = max(1, round(_PAGES_A_RANGE * reserve.page_size * reserve.gap))
        if width >= self._width(span) or reserve.rows <= _PAGES_A_RANGE * reserve.page_size:
            self._reserves.remove(reserve)
        else:
            span, reserve.span = (
                Span(span.after, span.after + width),
                Span(span.after + width, span.through),
            )
        self._carved[span] = reserve
        reserve.unanswered += 1
        return span

    def _learn(self, reserve: _Reserve, span: Span, counted: int) -> None:
        wanted = _PAGES_A_RANGE * reserve.page_size
        reserve.unanswered -= 1
        reserve.rows -= counted
        reserve.proven = wanted / 2 <= counted <= wanted * 2
        reserve.misses = 0 if counted >= wanted / _GROWTH else reserve.misses + 1
        most = wanted / _GROWTH ** min(2, reserve.misses) if reserve.misses else 0
        gap = self._width(span) / max(counted, most)
        even = self._width(reserve.span) / max(1, reserve.rows)
        reserve.gap = even if counted > 2 * wanted else min(gap, max(even, reserve.gap))

    def _width(self, span: Span) -> int:
        return 0 if self._top_key is None else min(span.through, self._top_key) - span.after
