"""Finds where two counts differ by bisecting key ranges. Each cut costs one small request."""

import heapq
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ixc_assets.keys import Span, merged

_CUTS_A_PAGE = 0.1
_DENSE_RANGE_PAGES = 16
_SPANS_TO_NAME = 5
_GAP_ALWAYS_SMALL = 10
_SMALL_SHARE = 0.0001


@dataclass(frozen=True)
class RangeCount:
    span: Span
    source: int
    held: int

    @property
    def difference(self) -> int:
        return abs(self.source - self.held)


def find_differences(
    whole: RangeCount,
    page_size: int,
    request_cost: int,
    count_source: Callable[[Span], int],
    count_held: Callable[[Span], int],
    nth_held: Callable[[Span, int], int | None],
) -> list[Span]:
    """The spans that differ. The counts are limited, so the whole costs little more than a full read."""
    # Halving a smaller range would cost more than the rows that it saves.
    leaf = min(2 * request_cost, max(1, page_size * 7 // 10))
    size = max(whole.held, leaf)
    cuts = _CUTS_A_PAGE * size / page_size + 3 * math.log2(2 * size / leaf)
    found = []
    waiting = [(0, whole.span, whole)]
    while waiting:
        *_, range_count = heapq.heappop(waiting)
        span = range_count.span
        worth_cutting = cuts >= 1 and range_count.held > leaf and range_count.source > leaf
        middle = nth_held(span, range_count.held // 2) if worth_cutting else None
        if middle is None or middle >= span.through:
            found.append(span)
            continue
        cuts -= 1
        lower_span = Span(span.after, middle)
        lower = RangeCount(lower_span, count_source(lower_span), count_held(lower_span))
        upper = RangeCount(
            Span(middle, span.through),
            range_count.source - lower.source,
            range_count.held - lower.held,
        )
        pages = range_count.held / page_size
        # Differences all over a small range: more cuts would save nothing.
        if pages <= _DENSE_RANGE_PAGES and min(lower.difference, upper.difference) > max(
            2, pages / 2
        ):
            found.append(span)
            continue
        for half in (lower, upper):
            if half.difference:
                heapq.heappush(waiting, (-half.held, half.span, half))
    return merged(found)


def describe(spans: Sequence[Span], key: str) -> str:
    more = f" and {len(spans) - _SPANS_TO_NAME} more ranges" if len(spans) > _SPANS_TO_NAME else ""
    return f"`{key}` {', '.join(map(str, spans[:_SPANS_TO_NAME]))}{more}"


def is_explained(source_before: int, after: RangeCount) -> bool:
    """Whether a small gap is no more than IXC's own count moved during a round of repairs."""
    low, high = sorted((source_before, after.source))
    is_small = after.difference <= max(_GAP_ALWAYS_SMALL, after.source * _SMALL_SHARE)
    return is_small and 0 < low <= after.held <= high
