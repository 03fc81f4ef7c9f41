"""Turns a network failure into an error that gives the cause and the fix."""

import socket
import ssl
from collections.abc import Iterator

import httpx

from ixc_assets.errors import (
    AccessError,
    HeavyQueryError,
    IxcAssetsError,
    SourceError,
    TransientError,
    UnknownRefusalError,
    UnreachableError,
)
from ixc_assets.proxies import Proxy
from ixc_assets.sources.tls import PinMismatch, certificate_error

_PROXY_FIX = "Check that proxy and its password, or add IXC's host to `NO_PROXY`."


class NoAnswerError(HeavyQueryError):
    """Either the query is too heavy or the server hangs."""


class ProxyError(SourceError):
    """Its message names the proxy."""


class ProxyRefusalError(ProxyError, AccessError):
    pass


class ProxyUnreachableError(ProxyError, UnreachableError):
    """The proxy is down, or it cannot reach IXC."""


class ProxyDisconnectError(ProxyError, TransientError):
    pass


def is_shareable(error: IxcAssetsError) -> bool:
    """Whether the message contains no host name and no text from IXC."""
    return not isinstance(error, UnknownRefusalError | ProxyError)


def causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__


def network_error(error: Exception, proxy: Proxy | None) -> SourceError:
    if isinstance(error, httpx.ReadTimeout):
        return NoAnswerError(
            "IXC did not answer in time.",
            "Increase `timeout_s`, or lower `page_size` and `max_concurrency`.",
        )
    os_error = next((cause for cause in causes(error) if isinstance(cause, OSError)), None)
    if isinstance(os_error, ssl.SSLCertVerificationError | PinMismatch):
        return certificate_error(os_error)
    if isinstance(error, httpx.ConnectError) and type(os_error) is ssl.SSLError:
        return _handshake_error(str(os_error.reason))
    if isinstance(error, httpx.ProxyError) and proxy:
        status = str(error)[:3]
        if status.isdecimal():
            return proxy_refusal(proxy, int(status))
        kind = ProxyUnreachableError if "could not connect" in str(error) else ProxyRefusalError
        return kind(f"Cannot reach IXC through {proxy}, which refused the request.", _PROXY_FIX)
    if isinstance(error, httpx.ConnectError | httpx.ConnectTimeout):
        cause, fix = _connect_fault(error, os_error)
        if proxy:
            return ProxyUnreachableError(f"Cannot reach IXC through {proxy}: {cause}.", _PROXY_FIX)
        return UnreachableError(f"Cannot connect to IXC: {cause}.", fix)
    if proxy:
        return ProxyDisconnectError(
            f"The connection to IXC broke ({type(error).__name__}), through {proxy}.", _PROXY_FIX
        )
    return TransientError(
        f"The connection to IXC broke ({type(error).__name__}).",
        "Check the network, then run again.",
    )


def proxy_refusal(proxy: Proxy, status: int) -> AccessError:
    kind = ProxyUnreachableError if status >= 500 or status in (408, 429) else ProxyRefusalError
    return kind(f"Cannot reach IXC through {proxy}, which answered HTTP {status}.", _PROXY_FIX)


def hang_error(proxy: Proxy | None) -> UnreachableError:
    cause = "IXC accepts connections but does not answer, even to a request for one row"
    if proxy:
        return ProxyUnreachableError(f"{cause}, through {proxy}.", _PROXY_FIX)
    return UnreachableError(f"{cause}.", "Check that the server is healthy, then run again.")


def _handshake_error(reason: str) -> SourceError:
    if reason in ("WRONG_VERSION_NUMBER", "RECORD_LAYER_FAILURE"):
        return AccessError("The server does not use TLS on that port.", "Check `base_url`.")
    return AccessError(
        f"The TLS handshake with the server failed ({reason}).",
        "Check `base_url`, and that the server offers TLS 1.2 or later.",
    )


def _connect_fault(error: Exception, os_error: OSError | None) -> tuple[str, str]:
    if isinstance(error, httpx.ConnectTimeout):
        return (
            "the attempt to connect timed out",
            "Check that the server is running, and that its firewall allows this machine.",
        )
    if isinstance(os_error, socket.gaierror):
        return (
            "the host's name was not found",
            "Check its spelling in `base_url`, and this machine's DNS.",
        )
    if isinstance(os_error, ConnectionRefusedError):
        return (
            "the connection was refused",
            "Check the port in `base_url`, and that IXC's web server is running.",
        )
    reason = os_error.strerror if os_error and not isinstance(os_error, ssl.SSLError) else None
    return (
        (reason or "the connection was closed").lower(),
        "Check `base_url`, and that the firewall allows this machine.",
    )
