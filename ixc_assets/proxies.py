"""Chooses the proxy for a URL from the environment. Requests to this machine use no proxy."""

import ipaddress
import urllib.request
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from ixc_assets.errors import ConfigError

_SCHEMES = ("http", "https", "socks5", "socks5h")


@dataclass(frozen=True)
class Proxy:
    url: str = field(repr=False)
    address: str
    """The URL without its user and password."""
    variable: str

    def __str__(self) -> str:
        return f"the proxy {self.address} (from `{self.variable}`)"


def proxy_for(url: str) -> Proxy | None:
    target = urlsplit(url)
    host = target.hostname or ""
    proxies = urllib.request.getproxies()
    scheme = next((name for name in (target.scheme, "all") if proxies.get(name)), None)
    if not scheme or _is_loopback(host) or _is_exempt(host, target.port, proxies.get("no", "")):
        return None
    return _parse(proxies[scheme], f"{scheme.upper()}_PROXY")


class SocksHandshakeGuard:
    """The `trace` extension of one request, which works around two faults of httpcore.

    Its SOCKS handshake has no timeout, and it leaves the socket open if the handshake fails.
    """

    def __call__(self, event: str, info: dict[str, Any]) -> None:
        if event == "socks.connect_tcp.complete":
            self._stream = stream = info["return_value"]
            stream.read = partial(stream.read, timeout=stream.get_extra_info("socket").gettimeout())
        elif event == "socks.setup_socks5_connection.failed":
            self._stream.close()


def _parse(value: str, variable: str) -> Proxy:
    url = value if "://" in value else f"http://{value}"
    try:
        parts = urlsplit(url)
        # Part of a password with an unescaped `/`, `?` or `#` would be parsed as the host, and then
        # shown in messages.
        is_intact = url.rstrip("/").endswith(parts.netloc) and url.isprintable()
        if is_intact and parts.scheme in _SCHEMES and parts.hostname and parts.port != 0:
            return Proxy(url, f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}", variable)
    except ValueError:
        pass
    raise ConfigError(
        f"`{variable}` is not the address of an HTTP or SOCKS5 proxy.",
        "Write it as http://host:port or socks5://host:port, and URL-encode the password if there "
        "is one. To use no proxy, unset it.",
    )


def _is_loopback(host: str) -> bool:
    return f".{host.rstrip('.')}".endswith(".localhost") or any(
        _is_within(host, network) for network in ("127.0.0.0/8", "::1")
    )


def _is_exempt(host: str, port: int | None, no_proxy: str) -> bool:
    for entry in no_proxy.lower().replace(",", " ").split():
        name = entry.rpartition("://")[2].lstrip("*.")
        if entry == "*" or _is_within(host, name):
            return True
        if any(f".{target}".endswith(f".{name}") for target in (host, f"{host}:{port}")):
            return True
    return False


def _is_within(host: str, network: str) -> bool:
    try:
        return ipaddress.ip_address(host) in ipaddress.ip_network(network, strict=False)
    except ValueError:
        return False
