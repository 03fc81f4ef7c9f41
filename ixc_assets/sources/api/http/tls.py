"""Which certificates are trusted: the public authorities', those of `ca_bundle`, or one pinned."""

import hashlib
import ssl
from functools import cache
from pathlib import Path

import httpx

from ixc_assets.errors import AccessError, ConfigError

_PIN = "pin the certificate. `ixc-assets check` shows it and the `tls_fingerprint` line to paste."
_TRUST = f"Set `ca_bundle` to the PEM file of its certificate authority, or {_PIN}"
_JUST_PIN = f"If it is the ISP's own, {_PIN}"
_OTHER_NAME = (
    "is not valid for the host name in `base_url`",
    f"Use a host name that the certificate lists, or {_PIN}",
)
_NO_CHAIN = ("is served without its chain, or comes from an unknown authority", _TRUST)
# By OpenSSL's X509_V_ERR codes.
_FAULTS = {
    2: _NO_CHAIN,
    9: ("is not valid yet", f"Check this machine's clock, or {_PIN}"),
    10: ("has expired", f"Ask the server's administrator to renew it, or {_PIN}"),
    18: ("is self-signed", _JUST_PIN),
    19: ("comes from a private authority", _TRUST),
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
        return _pinned(fingerprint)
    if not ca_bundle:
        return httpx.create_ssl_context()
    try:
        context = ssl.create_default_context(cafile=ca_bundle)
    except OSError:
        raise ConfigError(
            "`ca_bundle` is not a certificate file in PEM format.",
            "Set it to a file that has a BEGIN CERTIFICATE line.",
        ) from None
    # Any certificate in the file is trusted, even one that is no root, or is made sloppily.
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
        error.verify_code, (f"is not trusted ({error.verify_message})", _JUST_PIN)
    )
    return CertificateError(f"The server's TLS certificate {fault}.", fix)


def _pinned(fingerprint: str) -> ssl.SSLContext:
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
        """Used inside the tunnel of a proxy that speaks TLS itself."""

        def do_handshake(self) -> None:
            super().do_handshake()
            check(self.getpeercert(binary_form=True))

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    context.sslsocket_class = PinnedSocket
    context.sslobject_class = PinnedObject
    return context
