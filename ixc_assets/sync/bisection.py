"""Finds where two counts differ by bisecting key ranges. Each cut costs one small request."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ixc_assets.keys import Span, merged

_REQUESTS_TO_FIND_A_ROW = 5
"""Where reading a range costs less than this for each difference, halving it saves nothing."""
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
    """The spans that differ. Counting and then reading them costs at most a little more than a full read."""
    # Halving a smaller range would cost more than the rows that it saves.
    leaf = min(2 * request_cost, max(1, page_size * 7 // 10))
    requests_a_row = 1 / request_cost + 1 / page_size

    def is_dense(half: RangeCount) -> bool:
        return half.held * requests_a_row < half.difference * _REQUESTS_TO_FIND_A_ROW

    found, waiting = [], [whole]
    while waiting:
        range_count = waiting.pop()
        span, held = range_count.span, range_count.held
        middle = nth_held(span, held // 2) if min(held, range_count.source) > leaf else None
        if middle is None or middle >= span.through:
            found.append(span)
            continue
        lower_span = Span(span.after, middle)
        lower = RangeCount(lower_span, count_source(lower_span), count_held(lower_span))
        upper = RangeCount(
            Span(middle, span.through), range_count.source - lower.source, held - lower.held
        )
        # A larger range is cut anyway, because its differences may lie in a few clusters.
        if held <= _DENSE_RANGE_PAGES * page_size and is_dense(lower) and is_dense(upper):
            found.append(span)
        else:
            waiting += [half for half in (lower, upper) if half.difference]
    return merged(found)


def describe(spans: Sequence[Span], key: str) -> str:
    more = f" and {len(spans) - _SPANS_TO_NAME} more ranges" if len(spans) > _SPANS_TO_NAME else ""
    return f"`{key}` {', '.join(map(str, spans[:_SPANS_TO_NAME]))}{more}"


def is_explained(source_before: int, after: RangeCount) -> bool:
    """Whether a small gap is no more than IXC's own count moved during a round of repairs."""
    low, high = sorted((source_before, after.source))
    is_small = after.difference <= max(_GAP_ALWAYS_SMALL, after.source * _SMALL_SHARE)
    return is_small and 0 < low <= after.held <= high
