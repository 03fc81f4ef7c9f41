"""JSON as PHP writes it: ASCII only, with escaped slashes."""

import json
from typing import Any

import msgspec

_encode_as_utf8 = msgspec.json.Encoder().encode


def encode(value: object) -> bytes:
    try:
        encoded = _encode_as_utf8(value)
    except UnicodeEncodeError:  # A lone surrogate.
        encoded = _encode_slowly(value)
    if not encoded.isascii():
        encoded = _escape_accents(encoded) or _encode_slowly(value)
    return encoded.replace(b"/", b"\\/")


def decode(encoded: bytes) -> Any:
    try:
        return msgspec.json.decode(encoded)
    except msgspec.DecodeError:  # Only the standard library reads a lone surrogate.
        return json.loads(encoded)


def _escape_accents(encoded: bytes) -> bytes | None:
    """Uses Python's fast escapes. None if a backslash or an emoji would make them invalid JSON."""
    if b"\\" in encoded:
        return None
    escaped = encoded.decode().encode("ascii", "backslashreplace")
    return None if b"\\U" in escaped else escaped.replace(b"\\x", b"\\u00")


def _encode_slowly(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()
