import random
from bisect import bisect_right
from collections import deque

import pytest

from ixc_assets.keys import Span, merged
from ixc_assets.sources.api.range_planner import RangePlanner
from ixc_assets.sources.protocol import Page

PAGE, WORKERS = 100, 4


def heavy_tailed(count):
    draw, key = random.Random(2), 0
    return [key := key + min(10**12, int(draw.paretovariate(0.7))) for _ in range(count)]


SHAPES = {
    "dense": lambda n: range(1, n + 1),
    "sparse": lambda n: sorted(random.Random(1).sample(range(1, 10**12), n)),
    "two clusters": lambda n: [*range(1, 301), *range(9 * 10**9, 9 * 10**9 + n - 300)],
    "two halves": lambda n: [*range(n // 2), *range(10**12, 10**12 + n // 2)],
    "one outlier": lambda n: [*range(1, n), 10**15],
    "small clusters": lambda n: [10**6 * (k // 250) + k % 250 for k in range(n)],
    "large clusters": lambda n: [10**9 * (k // 7000) + k % 7000 for k in range(n)],
    "clusters and an outlier": lambda n: [
        *(10**6 * (k // 250) + k % 250 for k in range(n - 1)),
        10**18,
    ],
    "widening": lambda n: [k**3 for k in range(1, n + 1)],
    "narrowing": lambda n: [n**3 - k**3 for k in range(n, 0, -1)],
    "purged past": lambda n: [*range(1, n * 10, 100), *range(n * 10, n * 10 + n - n // 10)],
    "heavy tailed": heavy_tailed,
}


def read(keys):
    """Returns the covered spans, the requests and the sum of their totals."""
    planner, running, covered = RangePlanner([Span()], keys[-1], WORKERS), deque(), []
    requests = counted = 0
    while True:
        while len(running) < WORKERS and (span := planner.next_span()):
            running.append(span)
        if not running:
            return covered, requests, counted
        span = running.popleft()
        first, end = bisect_right(keys, span.after), bisect_right(keys, span.through)
        listed = list(keys[first : min(end, first + PAGE)])
        unread = end - first - len(listed)
        rest = Span(listed[-1], span.through) if unread else None
        page = Page(listed, listed, Span(span.after, listed[-1]) if rest else span, rest, unread)
        requests, counted = requests + (1 if listed else 2), counted + end - first
        covered.append(page.covered)
        planner.answered(span, page, PAGE, WORKERS - len(running))


@pytest.mark.parametrize("rows", [3000, 10_000, 130_000, 600_000])
@pytest.mark.parametrize("shape", SHAPES)
def test_every_key_is_asked_for_once_in_few_requests_that_count_little(shape, rows):
    covered, requests, counted = read(SHAPES[shape](rows))
    assert merged(covered) == [Span()]
    assert sum(span.through - span.after for span in covered) == Span().through - Span().after
    # A run's survey and counts take the rest of the promised 25.
    assert counted <= 21 * rows
    assert requests <= 1.25 * rows / PAGE + 10
