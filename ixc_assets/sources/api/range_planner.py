"""Decides which range of keys each request asks for. It sends no request itself.

For every reply, IXC counts all rows in the requested range, so a range is limited to a few dozen
pages. Keys can be sparse or clustered, so the width of each range is based on the replies so far.
"""

import math
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from ixc_assets.keys import Span
from ixc_assets.sources.protocol import Page

_PAGES_PER_RANGE = 20
_MAX_PAGES_PER_RANGE = 30
_SPARE_REQUESTS_PER_PAGE = 0.15
_GROWTH = 16


@dataclass
class _LargeSpan:
    """A span with too many rows for one request. Smaller ranges are taken from its start."""

    span: Span
    rows: int
    keys_per_row: float
    """The expected distance between keys at the start of the span."""
    is_calibrated: bool
    """Whether `keys_per_row` predicted the last range well. If not, one range is taken at a time."""
    page_size: int
    unanswered: int = 0
    sparse_ranges: int = 0


class RangePlanner:
    """`top_key` is a hint of where the keys end. Without it, no span is split."""

    def __init__(self, spans: Iterable[Span], top_key: int | None, workers: int) -> None:
        self._waiting = deque(spans)
        self._uncounted = set(self._waiting)
        self._top_key = top_key
        self._large_spans: list[_LargeSpan] = []
        self._parents: dict[Span, _LargeSpan] = {}
        # Splitting a span for an idle worker costs one short page at most, or two requests if the
        # new part has no rows. This is the budget for those extra requests.
        self._spare_requests = float(workers)

    def next_span(self) -> Span | None:
        """None if every span has been requested, or if the next one depends on a reply."""
        if self._waiting:
            return self._waiting.popleft()
        ready = (each for each in self._large_spans if each.is_calibrated or not each.unanswered)
        return self._take_range(large) if (large := next(ready, None)) else None

    def answered(self, span: Span, page: Page, page_size: int, idle_workers: int) -> None:
        counted = len(page.rows) + page.unread
        parent = self._parents.pop(span, None)
        is_cluster = parent is not None and 2 * counted > parent.rows
        if parent:
            self._calibrate(parent, span, counted)
        if span in self._uncounted:
            self._uncounted.remove(span)
            self._spare_requests += _SPARE_REQUESTS_PER_PAGE * page.unread / page_size
        elif not page.rest and page.covered.through < (self._top_key or 0):
            self._spare_requests += min(1, len(page.rows) / page_size) if page.rows else -1
        if not page.rest:
            return
        keys = [key for key in page.keys if key is not None]
        if not (keys and page.unread and self._width(page.rest) > 0):
            self._waiting.appendleft(page.rest)
            return
        average = self._width(page.rest) / page.unread
        recent = (keys[-1] - keys[0]) / (len(keys) - 1) if len(keys) > 1 else 1
        # If rows are much denser here than on average, they are a cluster. Then a split into equal
        # parts may give empty ranges.
        is_uniform = average <= 2 * recent
        if page.unread > _MAX_PAGES_PER_RANGE * page_size:
            keys_per_row = recent if is_cluster and not is_uniform else average
            self._large_spans.append(
                _LargeSpan(page.rest, page.unread, keys_per_row, is_uniform, page_size)
            )
            return
        idle = 0 if self._large_spans else idle_workers - len(self._waiting) - 1
        pages = math.ceil(page.unread / page_size)
        pieces = min(min(idle, int(self._spare_requests)) + 1, pages)
        parts = self._split(
            page.rest, pages, pieces, page_size * (average if is_uniform else recent)
        )
        self._spare_requests -= len(parts) - 1
        self._waiting.extendleft(reversed(parts))

    def _split(self, span: Span, pages: int, pieces: int, keys_per_page: float) -> list[Span]:
        offsets = {
            round(round(pages * piece / pieces) * keys_per_page) for piece in range(1, pieces)
        }
        inside = sorted(span.after + offset for offset in offsets if 0 < offset < self._width(span))
        return [Span(*edges) for edges in pairwise([span.after, *inside, span.through])]

    def _take_range(self, large: _LargeSpan) -> Span:
        span = large.span
        width = max(1, round(_PAGES_PER_RANGE * large.page_size * large.keys_per_row))
        if width >= self._width(span) or large.rows <= _PAGES_PER_RANGE * large.page_size:
            self._large_spans.remove(large)
        else:
            span, large.span = (
                Span(span.after, span.after + width),
                Span(span.after + width, span.through),
            )
        self._parents[span] = large
        large.unanswered += 1
        return span

    def _calibrate(self, large: _LargeSpan, span: Span, counted: int) -> None:
        wanted = _PAGES_PER_RANGE * large.page_size
        large.unanswered -= 1
        large.rows -= counted
        large.is_calibrated = wanted / 2 <= counted <= wanted * 2
        large.sparse_ranges = 0 if counted >= wanted / _GROWTH else large.sparse_ranges + 1
        assumed_rows = wanted / _GROWTH ** min(2, large.sparse_ranges) if large.sparse_ranges else 0
        keys_per_row = self._width(span) / max(counted, assumed_rows)
        average = self._width(large.span) / max(1, large.rows)
        large.keys_per_row = (
            average if counted > 2 * wanted else min(keys_per_row, max(average, large.keys_per_row))
        )

    def _width(self, span: Span) -> int:
        return 0 if self._top_key is None else min(span.through, self._top_key) - span.after
