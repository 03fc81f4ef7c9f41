"""Some fields are kept in `etl`'s JSON under other names. Those names are a stored format."""

from collections.abc import Mapping
from typing import Any

_STORED_NAMES = {
    "source_address": "base_url",
    "position": "mark",
    "verified_window": "seal",
    "blocked_delete": "refusal",
    "is_reload_pending": "owes_reload",
    "next_cursor": "ceiling",
    "settings_fingerprint": "shape",
    "closed_sessions_day": "backstop_day",
}
_FIELD_NAMES = {stored: field for field, stored in _STORED_NAMES.items()}


def to_stored(fields: Mapping[str, Any]) -> dict[str, Any]:
    return _renamed(fields, _STORED_NAMES)


def from_stored(stored: Mapping[str, Any]) -> dict[str, Any]:
    return _renamed(stored, _FIELD_NAMES)


def _renamed(values: Mapping[str, Any], names: Mapping[str, str]) -> dict[str, Any]:
    """It goes down only into renamed fields, since other keys may be the names of IXC's columns."""
    return {
        names.get(name, name): _renamed(value, names)
        if name in names and isinstance(value, dict)
        else value
        for name, value in values.items()
    }
