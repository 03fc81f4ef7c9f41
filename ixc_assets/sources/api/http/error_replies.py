"""Turns each reply from IXC that is not a listing into an error."""

from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

import httpx

from ixc_assets.errors import (
    AccessError,
    HeavyQueryError,
    SourceError,
    TransientError,
    UnknownRefusalError,
    UnreachableError,
)
from ixc_assets.sources.api.http.masking import masked, php_notice


class TryLaterError(AccessError):
    """IXC will accept this client later, but the wait is too long for this run."""

    can_retry = True


class WrongHourError(TryLaterError):
    """IXC refuses the API user at this time of day."""


class PhpNoticeError(TransientError, UnknownRefusalError):
    """PHP printed a message of its own into the reply."""


_QUERY_FAILED = "Ocorreu um erro ao processar"
_PHP_LIMITS = ("Allowed memory size of", "Maximum execution time of")
# Accents may be double-encoded, so messages are recognized by their ASCII parts.
_REFUSALS = {
    ("Seu IP", "liberado"): (
        AccessError,
        "IXC does not allow this machine's IP address.",
        "Add it to the API user's allowed networks in IXC.",
    ),
    ("Hor", "o permitido"): (
        WrongHourError,
        "IXC refuses the API user at this time of day.",
        "Set `allowed_hours` under `api` to the user's hours in IXC, or extend those hours.",
    ),
    ("Recurso", "dispon"): (
        SourceError,
        "IXC says that the resource is not available.",
        "Check `api_endpoint`, and that the API user's group has permission to list it.",
    ),
}


def refusal(message: str) -> SourceError:
    for parts, (kind, cause, fix) in _REFUSALS.items():
        if all(part in message for part in parts):
            return kind(cause, fix)
    if _QUERY_FAILED in message:
        return _too_heavy()
    return UnknownRefusalError(
        f"IXC refused the request, saying {masked(message)!r}.", "Check the API user's permissions."
    )


def not_a_listing(text: str) -> SourceError:
    """`text` is the part of the reply that is not JSON.

    It may contain rows, so only PHP's messages are quoted.
    """
    if error := _known_error_page(text):
        return error
    what = "it is a web page" if text.lstrip().startswith("<") else "it may be incomplete"
    return TransientError(
        f"IXC's reply is not a listing ({what}).",
        "Check that `base_url` is the address of the IXC server, not of a proxy or a login page.",
    )


def status_error(status: int, headers: httpx.Headers, body: bytes) -> SourceError:
    error = _status_error(status, headers, body)
    if isinstance(error, AccessError) and status != 401:
        return error.or_one_endpoint(f"answers HTTP {status}")
    return error


def _status_error(status: int, headers: httpx.Headers, body: bytes) -> SourceError:
    if status in (401, 403):
        return AccessError(
            f"IXC refused the token (HTTP {status}).",
            "Check `token`, and that its user is active and has web service access.",
        )
    if 300 <= status < 400:
        return AccessError(
            f"The server redirects (HTTP {status}), and the token is never sent to another address.",
            "Set `base_url` to the final address, usually its https:// form.",
        )
    if status == 429:
        return TransientError(
            "IXC is limiting requests (HTTP 429).",
            "Lower `max_concurrency`.",
            retry_after_s=_retry_after(headers),
        )
    if error := _known_error_page(body[:4096].decode(errors="replace")):
        return error
    if status == 504:
        return _too_heavy()
    if status >= 500 or status == 408:
        kind = UnreachableError if status in (502, 503) else TransientError
        return kind(
            f"IXC failed with HTTP {status}.",
            "Check that the server is healthy, then run again.",
            retry_after_s=_retry_after(headers),
        )
    return AccessError(
        f"IXC answered HTTP {status}.",
        "Check `base_url`. If it is correct, set `method: POST` under `api`, because some "
        "installations do not accept GET.",
    )


def server_time(headers: httpx.Headers) -> datetime:
    return _date(headers.get("date", "")) or datetime.now(UTC)


def _known_error_page(text: str) -> SourceError | None:
    if any(words in text[:4096] for words in (_QUERY_FAILED, *_PHP_LIMITS)):
        return _too_heavy()
    if notice := php_notice(text):
        return PhpNoticeError(
            f"IXC's reply contains a message from PHP, {notice!r}.",
            "Ask IXC support to fix it, or to turn off PHP's `display_errors`.",
        )
    return None


def _too_heavy() -> HeavyQueryError:
    return HeavyQueryError(
        "IXC could not process the query: either it is too heavy, or it uses a column that the "
        "endpoint does not have.",
        "Lower `page_size`, and check `pk_column`, `replication_key` and `filter_prefix`.",
    )


def _retry_after(headers: httpx.Headers) -> float:
    value = headers.get("retry-after", "")
    if value.replace(".", "", 1).isdecimal():
        return float(value)
    now = server_time(headers)
    return ((_date(value) or now) - now).total_seconds()


def _date(header: str) -> datetime | None:
    try:
        moment = parsedate_to_datetime(header)
    except (ValueError, OverflowError):
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
