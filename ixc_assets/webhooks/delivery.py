"""Sends one request. Its URL is a secret, so it never appears in an error or a log."""

import time
from collections.abc import Callable

import httpx

from ixc_assets.errors import ConfigError
from ixc_assets.proxies import SocksHandshakeGuard, proxy_for
from ixc_assets.webhooks.services import Payload, post_for

_TIMEOUT_S = 10
_MAX_WAIT_S = 5


def send(url: str, payload: Payload) -> str | None:
    """Returns None if it was delivered, or else a short reason. It never raises."""
    return _deliver("POST", url, lambda address: post_for(address, payload))


def ping(url: str) -> str | None:
    """Sends a heartbeat, which is a GET to the address as it is. The result is that of `send`."""
    return _deliver("GET", url, lambda address: (address, None))


def _deliver(
    method: str, url: str, prepare: Callable[[httpx.URL], tuple[httpx.URL, Payload | None]]
) -> str | None:
    proxy = None
    try:
        proxy = proxy_for(url)
        address, body = prepare(httpx.URL(url))
        # Use the transport directly, because httpx's client logs each URL.
        with httpx.HTTPTransport(proxy=proxy.url if proxy else None) as transport:
            reply = _request(transport, method, address, body)
            if (wait_s := _retry_after(reply)) is not None:
                time.sleep(wait_s)
                reply = _request(transport, method, address, body)
        if reply.is_success:
            return None
        failure = f"HTTP {reply.status_code}"
    except ConfigError as error:
        return error.cause.removesuffix(".")
    except Exception as error:
        failure = type(error).__name__
    return f"{failure}, through {proxy}" if proxy else failure


def _request(
    transport: httpx.HTTPTransport, method: str, url: httpx.URL, body: Payload | None
) -> httpx.Response:
    request = httpx.Request(
        method,
        url,
        json=body,
        headers={"User-Agent": "ixc-assets", "Accept": "*/*"},
        extensions={"timeout": httpx.Timeout(_TIMEOUT_S).as_dict(), "trace": SocksHandshakeGuard()},
    )
    if url.userinfo:
        request = next(httpx.BasicAuth(url.username, url.password).auth_flow(request))
    reply = transport.handle_request(request)
    reply.close()
    return reply


def _retry_after(reply: httpx.Response) -> float | None:
    """The seconds to wait before one retry, or None for no retry.

    Clients that share a chat often fail together, and the services accept about one post per
    second.
    """
    seconds = reply.headers.get("retry-after", "1")
    if reply.status_code != 429 or not seconds.replace(".", "", 1).isdecimal():
        return None
    return float(seconds) if float(seconds) <= _MAX_WAIT_S else None
