"""Shows a server's certificate, so that a person can decide whether to pin it."""

import hashlib
import warnings
from contextlib import suppress
from dataclasses import dataclass

import httpx
from cryptography import x509

from ixc_assets.config import ApiConfig
from ixc_assets.proxies import proxy_for
from ixc_assets.sources.api.http.network_errors import causes
from ixc_assets.sources.api.http.transport import NETWORK_ERRORS, timeout_extensions
from ixc_assets.sources.tls import PinMismatch, tls_context

_MAX_LINE_LENGTH = 300


@dataclass(frozen=True)
class Certificate:
    description: tuple[str, ...]
    """Text from the server, with control characters escaped. It is safe to print."""
    pin: str
    """The line to paste under `api`."""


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
                httpx.Request("HEAD", api.base_url, extensions=timeout_extensions(api))
            )
        except NETWORK_ERRORS as error:
            for cause in causes(error):
                if isinstance(cause, PinMismatch) and cause.certificate:
                    return _describe(cause.certificate)
    return None


def _describe(der: bytes) -> Certificate:
    fingerprint = hashlib.sha256(der).digest().hex(":").upper()
    try:
        # Self-made certificates often break a rule of X.509, and the library warns about each one.
        with warnings.catch_warnings(action="ignore"):
            lines = _lines(x509.load_der_x509_certificate(der))
    except (ValueError, x509.InvalidVersion, x509.DuplicateExtension):
        lines = ["Its fields cannot be read."]
    return Certificate(tuple(map(_printable, lines)), f'tls_fingerprint: "{fingerprint}"')


def _lines(certificate: x509.Certificate) -> list[str]:
    names: list[object] = []
    with suppress(x509.ExtensionNotFound):
        listed = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        names += listed.get_values_for_type(x509.DNSName)
        names += listed.get_values_for_type(x509.IPAddress)
    start, end = certificate.not_valid_before_utc, certificate.not_valid_after_utc
    return [
        f"Subject: {certificate.subject.rfc4514_string()}",
        f"Issuer: {certificate.issuer.rfc4514_string()}",
        f"Names: {', '.join(map(str, names)) or 'none'}",
        f"Valid: {start:%Y-%m-%d %H:%M} to {end:%Y-%m-%d %H:%M} UTC",
    ]


def _printable(line: str) -> str:
    shown = "".join(c if c.isprintable() else repr(c)[1:-1] for c in line[:_MAX_LINE_LENGTH])
    return f"{shown}…" if len(line) > _MAX_LINE_LENGTH else shown
