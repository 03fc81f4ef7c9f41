"""Posts one event. A webhook's URL is a secret, so it never appears in an error or a log."""

import time

import httpx

from ixc_assets.errors import ConfigError
from ixc_assets.proxies import SocksHandshakeGuard, proxy_for
from ixc_assets.webhooks.services import Payload, Post, post_for

_TIMEOUT_S = 10
_MAX_WAIT_S = 5


def send(url: str, payload: Payload) -> str | None:
    """Returns None if it was delivered, or else a short reason. It never raises."""
    proxy = None
    try:
        proxy = proxy_for(url)
        post = post_for(httpx.URL(url), payload)
        # Use the transport directly, because httpx's client logs each URL.
        with httpx.HTTPTransport(proxy=proxy.url if proxy else None) as transport:
            reply = _post(transport, post)
            if (wait_s := _retry_after(reply)) is not None:
                time.sleep(wait_s)
                reply = _post(transport, post)
        if reply.is_success:
            return None
        failure = f"HTTP {reply.status_code}"
    except ConfigError as error:
        return error.cause.removesuffix(".")
    except Exception as error:
        failure = type(error).__name__
    return f"{failure}, through {proxy}" if proxy else failure


def _post(transport: httpx.HTTPTransport, post: Post) -> httpx.Response:
    request = httpx.Request(
        "POST",
        post.url,
        json=post.body,
        headers={"User-Agent": "ixc-assets", "Accept": "*/*"},
        extensions={"timeout": httpx.Timeout(_TIMEOUT_S).as_dict(), "trace": SocksHandshakeGuard()},
    )
    if post.url.userinfo:
        request = next(httpx.BasicAuth(post.url.username, post.url.password).auth_flow(request))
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
