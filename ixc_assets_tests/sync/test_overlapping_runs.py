"""Runs of one client at the same time: its streams' locks, and its IXC's connections."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from itertools import pairwise

import pytest

from ixc_assets_tests.harness import is_page, rows, wait_for

pytestmark = pytest.mark.empty_database


@pytest.fixture
def three_streams(isp):
    isp.more_endpoints = [{"name": name, "page_size": 10} for name in ("clientes", "logins")]
    isp.configure(page_size=10)
    for endpoint in ("fn_areceber", "cliente", "radusuarios"):
        isp.ixc.add_table(endpoint, rows(300))


def test_a_stream_that_another_run_has_is_skipped_and_the_command_waits_for_it(isp):
    isp.source.load(rows(5))
    isp.sync()
    read, go_on = threading.Event(), threading.Event()

    def hold_the_old_rows(request):
        reply = isp.ixc.answer(request)
        read.set()
        go_on.wait(60)
        return reply

    isp.on_request(is_page, hold_the_old_rows)
    with ThreadPoolExecutor() as pool:
        full = pool.submit(isp.sync, full=True)
        read.wait(60)
        isp.edit(2, status="R")
        assert isp.sync() is None
        command = pool.submit(isp.cli, "sync")
        wait_for(lambda: isp.value("SELECT count(finished_at) FROM etl.pipeline_runs") == 3)
        go_on.set()
        full.result()
    assert "Waiting for another run" in command.result().stderr
    assert (command.result().returncode, isp.column("status")) == (0, ["A", "R", "A", "A", "A"])


@pytest.mark.parametrize("most", [1, 3])
def test_streams_overlap_and_together_never_pass_the_concurrency(isp, three_streams, most):
    isp.api["max_concurrency"] = most
    isp.configure()
    isp.ixc.latency = (0.01, 0)
    with ThreadPoolExecutor() as pool:
        assert [outcome.table_rows for outcome in pool.map(isp.sync, range(3))] == [300] * 3
    endpoints = [request.endpoint for request in isp.ixc.requests]
    assert sum(a != b for a, b in pairwise(endpoints)) > 10
    assert isp.ixc.peak_concurrency == most


def test_a_short_run_gets_its_share_within_a_few_replies(isp, three_streams):
    isp.api["max_concurrency"] = 2
    isp.configure(page_size=2)
    isp.sync(1)
    isp.forget_requests()
    isp.ixc.latency = (0.05, 0)
    with ThreadPoolExecutor() as pool:
        long_load = pool.submit(isp.sync)
        wait_for(lambda: isp.ixc.peak_concurrency == 2)
        isp.sync(1)
        assert not long_load.done()
        assert "Another run is using this IXC" in isp.told()
        isp.ixc.latency = (0, 0)
    turns = [n for n, request in enumerate(isp.ixc.requests) if request.endpoint == "cliente"]
    assert min(later - earlier for earlier, later in pairwise(turns)) <= 4


@pytest.mark.parametrize(
    ("hours", "clock", "most"),
    [("08:00-20:00", 12, 1), ("08:00-20:00", 20, 4), ("22:00-06:00", 1, 1)],
)
def test_in_busy_hours_all_full_loads_share_one_connection(isp, three_streams, hours, clock, most):
    isp.api["busy_hours"] = hours
    isp.configure()
    isp.ixc.clock = datetime(2026, 3, 10, clock)
    pages, peak, lock = [], [], threading.Lock()

    def count_pages_at_once(request):
        if is_page(request):
            with lock:
                pages.append(request)
                peak.append(len(pages))
            threading.Event().wait(0.02)
            with lock:
                pages.pop()

    isp.ixc.intercept = count_pages_at_once
    with ThreadPoolExecutor() as pool:
        list(pool.map(isp.sync, range(2)))
    assert max(peak) == most
