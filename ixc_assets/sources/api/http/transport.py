"""Sends one request to IXC and receives the reply, within limits of time and size.

It uses httpx's transport directly, which keeps no cookie and follows no redirect. With IXC's
session cookie, PHP could serve our requests one at a time.
"""

import time
import zlib
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass
from datetime import timedelta

import httpx
import socksio

from ixc_assets.config import ApiConfig
from ixc_assets.errors import ConfigError, HeavyQueryError, TransientError
from ixc_assets.proxies import SocksHandshakeGuard, proxy_for
from ixc_assets.sources.api.http.network_errors import (
    ProxyRefusalError,
    causes,
    network_error,
    proxy_refusal,
)
from ixc_assets.sources.certificate import Certificate, describe
from ixc_assets.sources.tls import PinMismatch, tls_context

MAX_REPLY_BYTES = 64 * 2**20

_MAX_CONNECT_TIME = timedelta(seconds=15)
_MAX_COMPRESSION_LAYERS = 3
_GZIP_OR_ZLIB = zlib.MAX_WBITS | 32

_NETWORK_ERRORS = (httpx.HTTPError, socksio.SOCKSError)


@dataclass(frozen=True)
class Response:
    status: int
    headers: httpx.Headers
    body: bytes
    waited: timedelta
    """The time until the headers arrived."""


class Transport:
    def __init__(self, api: ApiConfig) -> None:
        if api.tls_fingerprint and not api.base_url.startswith("https://"):
            raise ConfigError(
                "`tls_fingerprint` is set, but `base_url` does not use TLS.",
                "Write the address with https://.",
            )
        self._api = api
        self.proxy = proxy_for(api.base_url)
        self._http = httpx.HTTPTransport(
            verify=tls_context(api.ca_bundle, api.tls_fingerprint),
            proxy=self.proxy.url if self.proxy else None,
            limits=httpx.Limits(max_connections=api.max_concurrency),
        )

    def close(self) -> None:
        self._http.close()

    def send(self, endpoint: str, body: Mapping[str, str]) -> Response:
        started = time.monotonic()
        try:
            with closing(self._http.handle_request(self._request(endpoint, body))) as response:
                waited = timedelta(seconds=time.monotonic() - started)
                content = _read(response, started + self._api.timeout.total_seconds())
        except _NETWORK_ERRORS as error:
            raise network_error(error, self.proxy) from None
        self._raise_for_proxy_status(response.status_code)
        content = _decompressed(content, response.headers)
        return Response(response.status_code, response.headers, content, waited)

    def _request(self, endpoint: str, body: Mapping[str, str]) -> httpx.Request:
        headers = {
            "Authorization": f"Basic {self._api.token}",
            # Without this header a POST inserts a record.
            "ixcsoft": "listar",
            "User-Agent": "ixc-assets",
            "Accept": "*/*",
            "Accept-Encoding": "gzip",
        }
        try:
            return httpx.Request(
                self._api.method,
                f"{self._api.base_url}/{endpoint}",
                headers=headers,
                json=body,
                extensions=_timeout_extensions(self._api),
            )
        except (httpx.InvalidURL, UnicodeError):
            raise ConfigError(
                "`base_url` is not a valid address.", "Write it as https://host/webservice/v1."
            ) from None

    def _raise_for_proxy_status(self, status: int) -> None:
        """Raises for an error status from an HTTP proxy.

        With an http:// `base_url` there is no tunnel, so the proxy's own replies look like IXC's.
        """
        proxy = self.proxy
        if not proxy or proxy.url.startswith("socks") or self._api.base_url.startswith("https"):
            return
        fault = f"answers HTTP {status}"
        if status == 407:
            raise proxy_refusal(proxy, status)
        if status in (502, 503):
            raise proxy_refusal(proxy, status).or_one_endpoint(fault)
        if status == 403:
            raise ProxyRefusalError(
                f"Cannot reach IXC through {proxy}: it, or IXC behind it, answered HTTP 403.",
                "Add IXC's host to `NO_PROXY`, or use an https:// `base_url`. With HTTPS, the "
                "error shows which of the two refused.",
            ).or_one_endpoint(fault)


def _timeout_extensions(api: ApiConfig) -> dict[str, object]:
    """The timeouts, as the `extensions` of an httpx request."""
    connect = min(_MAX_CONNECT_TIME, api.timeout)
    timeout = httpx.Timeout(api.timeout.total_seconds(), connect=connect.total_seconds())
    return {"timeout": timeout.as_dict(), "trace": SocksHandshakeGuard()}


def _read(response: httpx.Response, deadline: float) -> bytes:
    chunks = []
    size = 0
    for chunk in response.iter_raw():
        chunks.append(chunk)
        size += len(chunk)
        _check_size(size)
        if time.monotonic() > deadline:
            raise httpx.ReadTimeout("The reply is arriving too slowly.")
    return b"".join(chunks)


def _decompressed(content: bytes, headers: httpx.Headers) -> bytes:
    """Decompresses with a size limit, which httpx does not have."""
    encodings = headers.get_list("content-encoding", split_commas=True)
    layers = sum(encoding.lower() in ("gzip", "x-gzip", "deflate") for encoding in encodings)
    for _ in range(min(layers, _MAX_COMPRESSION_LAYERS)):
        try:
            content = zlib.decompressobj(_GZIP_OR_ZLIB).decompress(content, MAX_REPLY_BYTES + 1)
        except zlib.error:
            raise TransientError(
                "IXC's reply could not be decompressed.",
                "Check any proxy in front of IXC, then run again.",
            ) from None
        _check_size(len(content))
    return content


def _check_size(size: int) -> None:
    if size > MAX_REPLY_BYTES:
        raise HeavyQueryError(
            f"A reply from IXC is larger than the limit of {MAX_REPLY_BYTES // 2**20} MB.",
            "Lower `page_size`.",
        )


def fetch_certificate(api: ApiConfig) -> Certificate | None:
    """Returns None if the TLS handshake fails. No request is sent, so the token is not sent."""
    if not api.base_url.startswith("https://"):
        return None
    proxy = proxy_for(api.base_url)
    # An empty fingerprint never matches, so the handshake raises an error that contains the
    # certificate.
    context = tls_context(None, "")
    with httpx.HTTPTransport(verify=context, proxy=proxy.url if proxy else None) as transport:
        try:
            transport.handle_request(
                httpx.Request("HEAD", api.base_url, extensions=_timeout_extensions(api))
            )
        except _NETWORK_ERRORS as error:
            for cause in causes(error):
                if isinstance(cause, PinMismatch) and cause.certificate:
                    return describe(cause.certificate)
    return None
