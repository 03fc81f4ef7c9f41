"""Fetches MariaDB's certificate without trusting it, and recognises one that MariaDB generated."""

from dataclasses import replace

from ixc_assets.config import MariaDbConfig
from ixc_assets.errors import AccessError
from ixc_assets.sources.certificate import Certificate, describe
from ixc_assets.sources.mariadb.connection import CONNECT_ERRORS, log_in
from ixc_assets.sources.tls import PinMismatch

_GENERATED = ("Subject: CN=MariaDB Server", "Issuer: CN=MariaDB Server")


def fetch_certificate(config: MariaDbConfig) -> Certificate | None:
    """Returns None if the TLS handshake fails. The login is not sent."""
    # An empty fingerprint never matches, so the handshake raises an error with the certificate.
    pinned = replace(config, tls=True, tls_fingerprint="", tls_verify_by_password=False)
    try:
        log_in(pinned).close()
    except CONNECT_ERRORS as error:
        cause = getattr(error, "original_exception", None)
        if isinstance(cause, PinMismatch) and cause.certificate:
            return describe(cause.certificate)
    return None


def generated_certificate_error(config: MariaDbConfig) -> AccessError | None:
    """None unless the server has the certificate that MariaDB 11.4 and later make for themselves."""
    certificate = fetch_certificate(config)
    if not certificate or certificate.description[:2] != _GENERATED:
        return None
    fix = "Set `tls_verify_by_password: true` under `mariadb`."
    if config.tls_fingerprint or config.ca_bundle:
        # Anyone can make such a certificate, to persuade the user to give up a stricter setting.
        fix = (
            "Ask the database's administrator whether the server has a certificate file. Only if it "
            f"has none, replace `{'tls_fingerprint' if config.tls_fingerprint else 'ca_bundle'}` "
            "with `tls_verify_by_password: true`."
        )
    return AccessError(
        "The server's TLS certificate is one that MariaDB generates again at each start.", fix
    )
