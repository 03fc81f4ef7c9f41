import math
import random
import threading
import time

import pytest

from ixc_assets.errors import SourceError
from ixc_assets.keys import BEFORE_FIRST, LAST, Span, gaps
from ixc_assets.simulator import faults
from ixc_assets.sources.api.http.throttle import Throttle
from ixc_assets_tests.harness import STAMP, is_page, row, rows

KEY_SHAPES = {
    "dense": range(1, 10_001),
    "sparse": sorted(random.Random(1).sample(range(1, 10**9), 10_000)),
    "two clusters": [*range(1, 301), *range(9_000_000, 9_009_700)],
    "one outlier": [*range(1, 10_000), 10**15],
    "many clusters": [10**6 * cluster + n for cluster in range(40) for n in range(250)],
    "widening": [n**4 for n in range(1, 10_001)],
}


def test_gaps_are_the_keys_that_spans_leave_out():
    assert gaps([]) == [Span()]
    assert gaps([Span(5, 9), Span(BEFORE_FIRST, 2), Span(9, 12)]) == [Span(2, 5), Span(12, LAST)]


@pytest.mark.parametrize("change", ["edit", "delete"])
def test_a_change_to_a_row_already_read_skips_no_other(isp, change):
    isp.configure(page_size=2, reconcile=False)
    isp.source.load(rows(4))
    action = {"edit": lambda _: isp.edit(1), "delete": lambda _: isp.source.delete(1)}[change]
    isp.on_request(is_page, action, nth=2)
    isp.sync()
    assert isp.keys() == [1, 2, 3, 4]
    assert {request.page for request in isp.ixc.requests} == {1}


def test_thousands_of_rows_with_one_update_timestamp_all_arrive(isp):
    isp.source.load(rows(2500))
    isp.sync()
    isp.source.load(rows(2500, status="R", **{STAMP: "2026-03-01 00:00:00"}))
    assert isp.sync().changes.updated == 2500


def test_a_server_that_caps_pages_still_gives_every_row(isp):
    isp.configure(reconcile=False)
    isp.ixc.page_cap = 100
    isp.source.load(rows(1234))
    assert isp.sync().table_rows == 1234


def test_a_server_that_repeats_one_page_gets_a_prompt_error(isp):
    isp.configure(page_size=10)
    isp.source.load(rows(50))
    first = []

    def replay(request):
        first.append(isp.ixc.answer(request))
        return first[0]

    isp.on_request(is_page, replay, times=math.inf)
    with pytest.raises(SourceError, match="Paging stalled"):
        isp.sync()
    assert len(isp.ixc.requests) < 10


def test_an_ignored_grid_param_is_noticed(isp):
    isp.configure(page_size=10)
    isp.source.load(row(key * key) for key in range(1, 200))
    isp.ixc.ignored_filters = {"grid_param"}
    with pytest.raises(SourceError, match="ignored (a|the) filter"):
        isp.sync()


@pytest.mark.parametrize("page_size", [2, 7, 1000])
def test_a_key_listed_twice_loads_once_as_the_later_row(isp, page_size):
    isp.configure(page_size=page_size)
    isp.source.load(rows(9))
    isp.source.add_repeat(row(7, status="R"))
    outcome = isp.sync()
    assert (isp.keys(), isp.column("status")[6]) == (isp.source.keys(), "R")
    assert outcome.repeated >= 1
    assert not outcome.mismatch
    assert not isp.sync().mismatch


@pytest.mark.parametrize("shape", KEY_SHAPES)
def test_all_workers_read_whatever_the_keys_and_waste_few_requests(isp, shape):
    isp.configure(page_size=100)
    isp.ixc.latency = (0.005, 0)
    # On a busy machine, a reply must wait until the other workers have sent their requests.
    isp.on_request(
        lambda request: is_page(request) and isp.ixc.peak_concurrency < 4,
        lambda request: time.sleep(0.1),
        times=math.inf,
    )
    edited = {"status": "R", STAMP: isp.ixc.now_as_text()}
    for mode, values in {"full": {}, "delta": edited}.items():
        isp.source.load(row(key, **values) for key in KEY_SHAPES[shape])
        isp.forget_requests()
        outcome = isp.sync()
        assert (outcome.mode, outcome.changes.inserted + outcome.changes.updated) == (mode, 10_000)
        assert isp.ixc.peak_concurrency == 4
        assert outcome.requests <= 1.2 * 100 + 10


@pytest.mark.parametrize("status", [200, 504])
def test_a_heavy_page_is_retried_smaller_and_grows_back(isp, status):
    isp.api["max_concurrency"] = 1
    isp.configure(page_size=80)
    isp.source.load(rows(1500))
    isp.on_request(is_page, lambda request: faults.too_heavy(status), nth=2, times=2)
    assert isp.sync().table_rows == 1500
    sizes = [request.rp for request in isp.ixc.requests if is_page(request)]
    assert sizes[1:4] == [80, 40, 20]
    assert sizes[-1] == 80


def test_a_page_that_times_out_is_retried_smaller(isp):
    isp.api |= {"timeout_s": 1, "max_concurrency": 1}
    isp.configure(page_size=100)
    isp.source.load(rows(150))
    hung = threading.Event()
    isp.on_request(is_page, lambda request: hung.wait(30) and None)
    assert isp.sync().table_rows == 150
    hung.set()
    assert [request.rp for request in isp.ixc.requests if is_page(request)][:2] == [100, 50]


def test_concurrency_drops_when_the_server_is_slow_or_fails_and_then_recovers():
    throttle = Throttle(max_concurrency=4, page_size=1000)
    for seconds in (1, 1.2, 3, 3):
        throttle.answered(1000, seconds)
    assert throttle.concurrency == 2
    throttle.failed(pause_s=0)
    assert throttle.concurrency == 1
    for _ in range(30):
        throttle.answered(1000, 1)
    assert throttle.concurrency == 4
