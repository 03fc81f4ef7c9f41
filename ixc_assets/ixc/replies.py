"""Tells what an HTTP reply from IXC means. What cannot be read is an error, never an empty table."""

import json
import re
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import lru_cache
from types import GenericAlias
from typing import Any

import httpx
import msgspec

from ixc_assets.errors import (
    AccessError,
    HeavyQueryError,
    SourceError,
    TransientError,
    UnknownRefusalError,
)
from ixc_assets.rows import NULL, Rows, row_type

_UNREADABLE = (
    "IXC's reply is not a listing (it may have been cut short). Check that `base_url` is the IXC "
    "server itself, not a proxy's or a login page."
)
_HEAVY = (
    "IXC could not process the query: either it is too heavy, or the endpoint lacks a column that "
    "it names. Lower `page_size`, and check `pk_column`, `replication_key` and `filter_prefix`."
)
_QUERY_FAILED = "Ocorreu um erro ao processar"
_TOKEN_LIKE = re.compile(r"[A-Za-z0-9+/=:]{24,}")
# Accents may be double-encoded, so messages are known by their ASCII parts.
_REFUSALS = {
    ("Seu IP", "liberado"): (
        AccessError,
        "IXC does not allow this machine's IP address. Add it to the API user's allowed networks "
        "in IXC.",
    ),
    ("Hor", "o permitido"): (
        AccessError,
        "IXC refuses the API user at this time of day. Widen the user's hours in IXC, or move the "
        "`schedule`.",
    ),
    ("Recurso", "dispon"): (
        SourceError,
        "IXC says that the resource is not available. Check `api_endpoint`, and that the API "
        "user's group may list it.",
    ),
}


@dataclass(frozen=True)
class Reply:
    total: int
    """Rows that match the whole filter, not only this page."""
    rows: Rows
    server_time: datetime


def read_reply(status: int, headers: httpx.Headers, body: bytes, names: tuple[str, ...]) -> Reply:
    """`names` are the columns that the last reply had. It is much faster if this one has the same."""
    if status != 200:
        raise _status_error(status, headers, body)
    try:
        listing = _decoder(names).decode(body)
        total, rows = str(listing.total), Rows(names, listing.registros)
    except (ValueError, RecursionError):
        total, rows = _read_irregular(body)
    if not (total.isascii() and total.isdigit() and len(total) < 19):
        raise TransientError(_UNREADABLE)
    return Reply(int(total), rows, _date(headers.get("date")) or datetime.now(UTC))


@lru_cache(maxsize=64)
def _decoder(names: tuple[str, ...]) -> msgspec.json.Decoder[Any]:
    envelope = [
        ("total", int | str),
        ("registros", GenericAlias(list, row_type(len(names), names))),
    ]
    return msgspec.json.Decoder(msgspec.defstruct("Listing", envelope))


def _read_irregular(body: bytes) -> tuple[str, Rows]:
    """Errors, empty listings, new columns, and rows with nulls, bare numbers or half an emoji."""
    try:
        envelope = json.loads(body, parse_int=str, parse_float=str, parse_constant=str)
    except (ValueError, RecursionError):
        heavy = _QUERY_FAILED.encode() in body[:4096]
        raise (HeavyQueryError(_HEAVY) if heavy else TransientError(_UNREADABLE)) from None
    if not isinstance(envelope, dict):
        raise TransientError(_UNREADABLE)
    if envelope.get("type") == "error":
        raise _refusal(str(envelope.get("message")))
    if envelope.get("rows"):
        raise SourceError(
            "IXC lists this endpoint as unnamed cells, which cannot be matched to columns. Ask IXC "
            "support for a version that lists it with names, or remove the stream."
        )
    rows = envelope.get("registros") or []
    if not (isinstance(rows, list) and all(isinstance(row, dict) for row in rows)):
        raise TransientError(_UNREADABLE)
    records = [{_text(name): _text(value) for name, value in row.items()} for row in rows]
    return str(envelope.get("total")), Rows.of(records)


def _text(value: Any) -> str:
    if value is None:
        return NULL
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    if text.isascii():
        return text
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _refusal(message: str) -> SourceError:
    for parts, (kind, explanation) in _REFUSALS.items():
        if all(part in message for part in parts):
            return kind(explanation)
    if _QUERY_FAILED in message:
        return HeavyQueryError(_HEAVY)
    quoted = _TOKEN_LIKE.sub("***", message[:1000])[:200]
    return UnknownRefusalError(
        f"IXC refused the request, saying {quoted!r}. Check the API user's permissions."
    )


def _status_error(status: int, headers: httpx.Headers, body: bytes) -> SourceError:
    if status in (401, 403):
        return AccessError(
            f"IXC refused the token (HTTP {status}). Check `token`, and that its user is active "
            "and has web service access."
        )
    if 300 <= status < 400:
        return AccessError(
            f"The server redirects (HTTP {status}), and the token is never sent on. Set `base_url` "
            "to the final address, usually its https:// form."
        )
    if status == 429:
        return TransientError(
            "IXC is limiting requests (HTTP 429). Lower `max_concurrency`.",
            retry_after_s=_retry_after(headers),
        )
    if status == 504 or _QUERY_FAILED.encode() in body[:4096]:
        return HeavyQueryError(_HEAVY)
    if status >= 500 or status == 408:
        return TransientError(
            f"IXC failed with HTTP {status}. Check that the server is healthy, then run again.",
            retry_after_s=_retry_after(headers),
        )
    return AccessError(
        f"IXC answered HTTP {status}. Check `base_url`. If it is right, set `method: POST` under "
        "`api`: some installations do not list by GET."
    )


def _retry_after(headers: httpx.Headers) -> float:
    value = headers.get("retry-after", "")
    if value.replace(".", "", 1).isdecimal():
        return float(value)
    now = _date(headers.get("date")) or datetime.now(UTC)
    return ((_date(value) or now) - now).total_seconds()


def _date(header: str | None) -> datetime | None:
    try:
        moment = parsedate_to_datetime(header or "")
    except ValueError:
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
