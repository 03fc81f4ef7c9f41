"""Fetches the API's certificate without trusting it."""

import httpx

from ixc_assets.config import ApiConfig
from ixc_assets.proxies import proxy_for
from ixc_assets.sources.api.http.network_errors import causes
from ixc_assets.sources.api.http.transport import NETWORK_ERRORS, timeout_extensions
from ixc_assets.sources.certificate import Certificate, describe
from ixc_assets.sources.tls import PinMismatch, tls_context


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
                    return describe(cause.certificate)
    return None
