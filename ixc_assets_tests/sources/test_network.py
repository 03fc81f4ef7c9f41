import gzip
import json
import socket
import threading
import tracemalloc
from contextlib import ExitStack, suppress
from dataclasses import replace
from datetime import timedelta

import pytest

from ixc_assets.errors import (
    AccessError,
    ConfigError,
    HeavyQueryError,
    TransientError,
    UnreachableError,
)
from ixc_assets.proxies import proxy_for
from ixc_assets.sources.api.http.client import Query
from ixc_assets.sources.api.http.network_errors import is_shareable
from ixc_assets.sources.api.http.transport import MAX_REPLY_BYTES
from ixc_assets_tests.ixc_clients import LISTING, ONE_ROW, ask, configured, failure, lists
from ixc_assets_tests.stand_ins import closed_port, only_loopback, stand_in  # noqa: F401

pytestmark = pytest.mark.usefixtures("only_loopback")


def impatient(client):
    return replace(client, api=replace(client.api, timeout=timedelta(seconds=0.3)))


def test_cookies_are_never_sent(tmp_path):
    with stand_in(lambda request: (200, {"Set-Cookie": "IXC_Session=1; path=/"}, LISTING)) as ixc:
        ask(configured(tmp_path, f"http://{ixc.address}"), times=2)
    assert [request.headers["Cookie"] for request in ixc.received] == [None, None]


@pytest.mark.parametrize("layers", [1, 2])
def test_compressed_replies_are_read_and_a_bomb_is_refused_in_bounded_memory(tmp_path, layers):
    bodies = [gzip.compress(LISTING), gzip.compress(bytes(4 * MAX_REPLY_BYTES), 1)]
    bodies = [gzip.compress(body) if layers == 2 else body for body in bodies]
    headers = {"Content-Encoding": ", ".join(["gzip"] * layers)}
    with stand_in(lambda request: (200, headers, bodies.pop(0))) as ixc:
        client = configured(tmp_path, f"http://{ixc.address}", max_retries=0)
        assert ask(client).total == 1
        tracemalloc.start()
        error = failure(client)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    assert "limit of 64 MB" in str(error)
    assert peak < 2.5 * MAX_REPLY_BYTES


def test_a_wrong_name_a_refusal_and_a_connect_timeout_each_have_their_message(tmp_path):
    with ExitStack() as stack:
        full = stack.enter_context(socket.create_server(("127.0.0.1", 0), backlog=0))
        # Once its queue is full, a listener lets further attempts go unanswered.
        with suppress(TimeoutError):
            for _ in range(300):
                stack.enter_context(socket.create_connection(full.getsockname(), 0.1))
        addresses = {
            "name was not found": "ixc.invalid",
            "was refused": stack.enter_context(closed_port()),
            "timed out": f"127.0.0.1:{full.getsockname()[1]}",
        }
        errors = {
            words: failure(impatient(configured(tmp_path, f"http://{address}", max_retries=0)))
            for words, address in addresses.items()
        }
    for words, error in errors.items():
        assert type(error) is UnreachableError
        assert words in error.cause
    assert len({error.fix for error in errors.values()}) == 3


@pytest.mark.parametrize(
    ("query", "answers_a_key", "kind", "requests"),
    [
        (ONE_ROW, False, UnreachableError, 2),
        (Query((), "id"), False, UnreachableError, 3),
        (ONE_ROW, True, HeavyQueryError, 3),
    ],
    ids=["hangs", "hangs during a load", "is only slow to count"],
)
def test_a_server_that_hangs_is_down_and_a_slow_table_is_not(
    tmp_path, query, answers_a_key, kind, requests
):
    over = threading.Event()

    def answer(request):
        if not (answers_a_key and json.loads(request.body)["oper"] == "="):
            over.wait()
        return lists(request)

    with stand_in(answer) as ixc:
        error = failure(impatient(configured(tmp_path, f"http://{ixc.address}")), query)
        over.set()
    assert isinstance(error, kind)
    assert isinstance(error, AccessError) is not answers_a_key
    assert len(ixc.received) == requests


@pytest.mark.parametrize(
    "reply",
    [
        (200, {}, '{"type": "error", "message": "Horário não permitido!"}'.encode()),
        (429, {"Retry-After": "3600"}, b""),
        (503, {"Retry-After": "3600"}, b""),
    ],
)
def test_a_long_wait_ends_the_run_and_is_left_to_a_later_one(tmp_path, reply):
    with stand_in(lambda request: reply) as ixc:
        error = failure(configured(tmp_path, f"http://{ixc.address}"))
    assert isinstance(error, AccessError)
    assert error.can_retry
    assert not isinstance(error, TransientError)
    assert len(ixc.received) == 1


@pytest.mark.parametrize("variable", ["http_proxy", "ALL_PROXY"])
@pytest.mark.parametrize("scheme", ["http", "socks5", "socks4"])
def test_loopback_goes_direct(tmp_path, monkeypatch, variable, scheme):
    with stand_in(lists) as ixc, closed_port() as proxy:
        monkeypatch.setenv(variable, f"{scheme}://{proxy}")
        assert ask(configured(tmp_path, f"http://{ixc.address}")).total == 1


@pytest.mark.parametrize("scheme", ["http", "socks5"])
def test_another_host_is_reached_through_the_proxy(tmp_path, monkeypatch, scheme):
    with stand_in(lists, socks=scheme == "socks5") as proxy:
        monkeypatch.setenv("ALL_PROXY", f"{scheme}://{proxy.address}")
        assert ask(configured(tmp_path, "http://ixc.invalid")).total == 1
    assert [request.host for request in proxy.received] == ["ixc.invalid"]


@pytest.mark.parametrize("scheme", ["http", "https"])
@pytest.mark.parametrize("status", [403, 407, 502])
def test_a_proxys_refusal_names_it_and_not_the_token(tmp_path, monkeypatch, scheme, status):
    with stand_in(lambda request: (status, {}, b""), tunnels=status) as proxy:
        monkeypatch.setenv(f"{scheme}_proxy", f"http://ana:hunter2@{proxy.address}")
        error = failure(configured(tmp_path, f"{scheme}://ixc.invalid", max_retries=0))
    assert f"the proxy http://{proxy.address} (from `{scheme.upper()}_PROXY`)" in error.cause
    assert f"HTTP {status}" in error.cause
    assert not any(word in str(error) for word in ("token", "hunter2"))
    assert isinstance(error, AccessError)
    assert error.can_retry is (status == 502)
    assert not is_shareable(error)


@pytest.mark.parametrize("scheme", ["http", "socks5"])
def test_a_proxy_that_is_down_or_silent_is_named(tmp_path, monkeypatch, scheme):
    client = impatient(configured(tmp_path, "https://ixc.invalid", max_retries=0))
    with closed_port() as closed, socket.create_server(("127.0.0.1", 0)) as silent:
        for address in (closed, f"127.0.0.1:{silent.getsockname()[1]}"):
            monkeypatch.setenv("ALL_PROXY", f"{scheme}://ana:hunter2@{address}")
            error = failure(client)
            assert isinstance(error, UnreachableError)
            assert f"the proxy {scheme}://{address} " in error.cause


def test_a_socks_proxy_that_is_something_else_is_named(tmp_path, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as server:

        def answer_as_a_web_server():
            with server.accept()[0] as connection:
                connection.recv(64)
                connection.sendall(b"HTTP/1.1 400 Bad Request\r\n\r\n")

        threading.Thread(target=answer_as_a_web_server).start()
        monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{server.getsockname()[1]}")
        error = failure(configured(tmp_path, "https://ixc.invalid", max_retries=0))
    assert "the proxy socks5://" in error.cause


@pytest.mark.parametrize(
    "value", ["socks4://proxy.invalid", "http://ana:12/hunter2@proxy.invalid", "http://[", "a:b"]
)
def test_a_proxy_setting_that_cannot_be_used_is_named_but_not_shown(tmp_path, monkeypatch, value):
    monkeypatch.setenv("ALL_PROXY", value)
    error = failure(configured(tmp_path, "https://ixc.invalid"))
    assert isinstance(error, ConfigError)
    assert error.cause == "`ALL_PROXY` is not the address of an HTTP or SOCKS5 proxy."


@pytest.mark.parametrize(
    ("no_proxy", "host", "direct"),
    [
        ("", "localhost", True),
        ("", "[::1]", True),
        ("", "127.0.0.1.invalid", False),
        ("*", "ixc.invalid", True),
        ("a.invalid, .isp.invalid", "ixc.isp.invalid", True),
        ("isp.invalid", "otherisp.invalid", False),
        ("ixc.invalid:8443", "ixc.invalid:8443", True),
        ("192.0.2.0/24", "192.0.2.7", True),
    ],
)
def test_hosts_in_no_proxy_are_reached_directly(monkeypatch, no_proxy, host, direct):
    monkeypatch.setenv("HTTPS_PROXY", "proxy.invalid:3128")
    monkeypatch.setenv("NO_PROXY", no_proxy)
    assert (proxy_for(f"https://{host}/") is None) is direct
