"""Reads IXC's replies into rows. What cannot be read is an error, never an empty table."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache, partial
from types import GenericAlias
from typing import Any

import httpx
import msgspec

from ixc_assets.catalog import Entry
from ixc_assets.errors import SourceError
from ixc_assets.records.embedded import drop_secrets
from ixc_assets.records.privacy import is_secret
from ixc_assets.records.sanitize import rewrite_dates
from ixc_assets.rows import NULL, Rows, mark_nulls, row_type
from ixc_assets.sources.api.http.error_replies import (
    not_a_listing,
    refusal,
    server_time,
    status_error,
)


@dataclass(frozen=True)
class ListingReply:
    total: int
    """Rows that match the whole filter, not only this page."""
    rows: Rows
    server_time: datetime


class _Number(str):
    """A JSON number, kept as the exact text that IXC sent."""


class ReplyReader:
    """Reads one endpoint's replies.

    It is much faster when a reply has the same columns as the previous one.
    """

    def __init__(self, entry: Entry, date_columns: Collection[str] = ()) -> None:
        """The values of `date_columns` (lower-case names) are converted to ISO format."""
        self._date_columns = date_columns
        self._is_secret = lru_cache(maxsize=4096)(partial(is_secret, entry=entry))
        self._names: tuple[str, ...] = ()
        self._had_nulls = False

    def read(self, status: int, headers: httpx.Headers, body: bytes) -> ListingReply:
        if status != 200:
            raise status_error(status, headers, body)
        try:
            total, rows = self._read_regular(body) or _read_irregular(body)
        except RecursionError:
            raise not_a_listing("") from None
        if not (total.isascii() and total.isdigit() and len(total) < 19):
            raise not_a_listing("")
        self._names = rows.names or self._names
        # The envelope and each row have one `{`. If there are more, a value may contain JSON, and
        # that JSON may contain secrets.
        if _has_more_braces(body, len(rows) + 1):
            drop_secrets(rows, self._is_secret)
        rewrite_dates(rows, self._date_columns)
        return ListingReply(int(total), rows, server_time(headers))

    def _read_regular(self, body: bytes) -> tuple[str, Rows] | None:
        names = self._names
        # Decoding with nulls is 25% slower, so it is tried first only if the last reply had a null.
        for nulls in (True,) if self._had_nulls else (False, True):
            try:
                listing = _decoder(names, nulls).decode(body)
            except ValueError:
                continue
            self._had_nulls = nulls and mark_nulls(listing.registros)
            return str(listing.total), Rows(names, listing.registros)
        return None


def _has_more_braces(body: bytes, count: int) -> bool:
    # Several times quicker than `bytes.count`.
    position, find = 0, body.find
    for _ in range(count + 1):
        position = find(b"{", position) + 1
        if not position:
            return False
    return True


@lru_cache(maxsize=64)
def _decoder(names: tuple[str, ...], nulls: bool) -> msgspec.json.Decoder[Any]:
    rows = GenericAlias(list, row_type(len(names), names, nulls=nulls))
    return msgspec.json.Decoder(
        msgspec.defstruct("Listing", [("total", int | str), ("registros", rows)])
    )


def _read_irregular(body: bytes) -> tuple[str, Rows]:
    """The slow path.

    It reads errors, empty listings, new columns, and rows with numbers, objects or invalid
    characters.
    """
    text = body.decode("utf-8-sig", "replace")
    try:
        envelope = json.loads(text, parse_int=_Number, parse_float=_Number, parse_constant=str)
    except json.JSONDecodeError as error:
        inside_json = text.lstrip().startswith("{") and error.msg != "Extra data"
        raise not_a_listing("" if inside_json else text[error.pos :]) from None
    if not isinstance(envelope, dict):
        raise not_a_listing("")
    if envelope.get("type") == "error":
        raise refusal(_text(envelope.get("message")))
    if envelope.get("rows"):
        raise SourceError(
            "IXC lists this endpoint without column names, so its rows cannot be loaded.",
            "Ask IXC support for a version that sends column names, or remove the stream.",
        )
    rows = envelope.get("registros") or []
    if isinstance(rows, dict):  # PHP writes a list in this way when its positions have gaps.
        rows = list(rows.values())
    if not (isinstance(rows, list) and all(isinstance(row, dict) for row in rows)):
        raise not_a_listing("")
    records = [{_text(name): _text(value) for name, value in row.items()} for row in rows]
    return str(envelope.get("total")), Rows.of(records)


def _text(value: Any) -> str:
    if value is None:
        return NULL
    text = str(value) if isinstance(value, str) else _json(value)
    if text.isascii():
        return text
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _json(value: Any) -> str:
    """Like `json.dumps`, but numbers keep their exact digits, which a float could lose."""
    if isinstance(value, list):
        return f"[{', '.join(map(_json, value))}]"
    if isinstance(value, dict):
        members = map("{}: {}".format, map(_json, value), map(_json, value.values()))
        return f"{{{', '.join(members)}}}"
    return value if isinstance(value, _Number) else json.dumps(value, ensure_ascii=False)
