"""Fetches MariaDB's certificate without trusting it."""

from dataclasses import replace

import pymysql

from ixc_assets.config import MariaDbConfig
from ixc_assets.sources.certificate import Certificate, describe
from ixc_assets.sources.mariadb.server import connect
from ixc_assets.sources.tls import PinMismatch


def fetch_certificate(config: MariaDbConfig) -> Certificate | None:
    """Returns None if the TLS handshake fails. The login is not sent."""
    try:
        # An empty fingerprint never matches, so the handshake raises an error with the certificate.
        connect(replace(config, tls=True, tls_fingerprint="")).close()
    except pymysql.Error as error:
        cause = getattr(error, "original_exception", None)
        if isinstance(cause, PinMismatch) and cause.certificate:
            return describe(cause.certificate)
    return None
