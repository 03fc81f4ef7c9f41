"""What the search for deletes costs IXC, with the reading of the spans that it finds."""

import math
import random
from bisect import bisect_right

import pytest

from ixc_assets.keys import Span
from ixc_assets.sync.bisection import RangeCount, find_differences

ROWS, PAGE = 340_000, 1000
REQUEST_S, ROW_S = 1.4, 0.004
FULL_READ_S = ROWS / PAGE * REQUEST_S + ROWS * ROW_S


def erp_seconds(deleted):
    deleted, counted = sorted(deleted), []

    def held(span):
        return span.through - span.after

    def in_ixc(span):
        return held(span) - bisect_right(deleted, span.through) + bisect_right(deleted, span.after)

    spans = find_differences(
        RangeCount(Span(0, ROWS), ROWS - len(deleted), ROWS),
        PAGE,
        round(REQUEST_S / ROW_S),
        lambda span: counted.append(span) or in_ixc(span),
        held,
        lambda span, position: span.after + position,
    )
    assert sum(held(span) - in_ixc(span) for span in spans) == len(deleted)
    pages = sum(max(1, math.ceil(in_ixc(span) / PAGE)) for span in spans)
    return (len(counted) + pages) * REQUEST_S + sum(map(in_ixc, spans)) * ROW_S


@pytest.mark.parametrize(
    ("deletes", "most"),
    [
        (1, 17),
        (3, 50),
        (40, 450),
        (100, 900),
        (300, FULL_READ_S * 1.06),
        (1000, FULL_READ_S * 1.06),
        (30_000, FULL_READ_S * 1.06),
    ],
)
def test_scattered_deletes_never_cost_much_more_than_a_full_read(deletes, most):
    for seed in range(5):
        assert erp_seconds(random.Random(seed).sample(range(1, ROWS + 1), deletes)) <= most
    assert erp_seconds(range(ROWS, 0, -ROWS // deletes)) <= most


def test_many_deletes_in_a_few_places_cost_little():
    deleted = [key for start in (10_000, 200_000) for key in range(start, start + 3000)]
    assert erp_seconds(deleted) <= 100
