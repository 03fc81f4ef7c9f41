"""Decides which certificates to trust: public ones, those in `ca_bundle`, or one that is pinned."""

import hashlib
import ssl
from functools import cache
from pathlib import Path

import httpx

from ixc_assets.errors import AccessError, ConfigError

_HOW_TO_PIN = (
    "pin the certificate. `ixc-assets check` shows it and the `tls_fingerprint` line to paste."
)
_CA_BUNDLE_FIX = f"Set `ca_bundle` to the PEM file of its certificate authority, or {_HOW_TO_PIN}"
_PIN_FIX = f"If it is the ISP's own, {_HOW_TO_PIN}"
_OTHER_NAME = (
    "is not valid for the host name in the config",
    f"Use a host name that the certificate lists, or {_HOW_TO_PIN}",
)
_NO_CHAIN = ("is served without its chain, or comes from an unknown authority", _CA_BUNDLE_FIX)
# By OpenSSL's X509_V_ERR codes.
_FAULTS = {
    2: _NO_CHAIN,
    9: ("is not valid yet", f"Check this machine's clock, or {_HOW_TO_PIN}"),
    10: ("has expired", f"Ask the server's administrator to renew it, or {_HOW_TO_PIN}"),
    18: ("is self-signed", _PIN_FIX),
    19: ("comes from a private authority", _CA_BUNDLE_FIX),
    20: _NO_CHAIN,
    21: _NO_CHAIN,
    62: _OTHER_NAME,
    64: _OTHER_NAME,
}


class CertificateError(AccessError):
    """The server's certificate is not trusted, so nothing was sent."""


class PinMismatch(ssl.SSLError):
    certificate: bytes


@cache
def tls_context(ca_bundle: Path | None, fingerprint: str | None) -> ssl.SSLContext:
    if fingerprint is not None:
        return _pinned_context(fingerprint)
    if not ca_bundle:
        return httpx.create_ssl_context()
    try:
        context = ssl.create_default_context(cafile=ca_bundle)
    except OSError:
        raise ConfigError(
            "`ca_bundle` is not a certificate file in PEM format.",
            "Set it to a file that has a BEGIN CERTIFICATE line.",
        ) from None
    # Trust any certificate in the file, even if it is not a root or does not follow X.509 strictly.
    context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    return context


def certificate_error(error: ssl.SSLCertVerificationError | PinMismatch) -> CertificateError:
    if isinstance(error, PinMismatch):
        return CertificateError(
            "The server's TLS certificate is not the one that `tls_fingerprint` pins.",
            "Ask the server's administrator whether it was replaced. Only if it was, run "
            "`ixc-assets check` and paste the new line that it prints.",
        )
    fault, fix = _FAULTS.get(
        error.verify_code, (f"is not trusted ({error.verify_message})", _PIN_FIX)
    )
    return CertificateError(f"The server's TLS certificate {fault}.", fix)


def _pinned_context(fingerprint: str) -> ssl.SSLContext:
    """The pin is checked as part of each handshake, so no connection can be used without it."""

    def check(certificate: bytes | None) -> None:
        if not certificate or hashlib.sha256(certificate).hexdigest() != fingerprint:
            mismatch = PinMismatch("The certificate is not the pinned one.")
            mismatch.certificate = certificate or b""
            raise mismatch

    class PinnedSocket(ssl.SSLSocket):
        def do_handshake(self, block: bool = False) -> None:
            super().do_handshake(block)
            check(self.getpeercert(binary_form=True))

    class PinnedObject(ssl.SSLObject):
        """Used inside the tunnel of an HTTPS proxy."""

        def do_handshake(self) -> None:
            super().do_handshake()
            check(self.getpeercert(binary_form=True))

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    context.sslsocket_class = PinnedSocket
    context.sslobject_class = PinnedObject
    return context
