"""Describes a server's certificate, so that a person can decide whether to pin it."""

import hashlib
import warnings
from contextlib import suppress
from dataclasses import dataclass

from cryptography import x509

_MAX_LINE_LENGTH = 300


@dataclass(frozen=True)
class Certificate:
    description: tuple[str, ...]
    """Text from the server, with control characters escaped. It is safe to print."""
    pin: str
    """The line to paste under `api` or `mariadb`."""


def describe(der: bytes) -> Certificate:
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
