"""Placeholders for secrets that are not set, so that a client's tables can still be described."""

import zlib
from collections.abc import Mapping
from typing import Any

from ixc_assets.config.document import SettingError, expand

_NO_KEY = "not a key, and never used"
_OF_TLS = {"ca_bundle": None, "tls_fingerprint": None}
_OF_A_SOURCE: dict[str, dict[str, str | None]] = {
    "api": {"base_url": "https://unset.invalid", "token": "0:unset", **_OF_TLS},
    "mariadb": {"dsn": "mariadb://unset@unset.invalid", **_OF_TLS},
}


def with_placeholders(block: Any, variables: Mapping[str, str]) -> Any:
    """The client's block, with a placeholder for each secret that names a variable that is not set."""
    if not isinstance(block, dict):
        return block
    # Clients that name the same variable share a database.
    dsn = f"host=unset.invalid dbname={zlib.crc32(str(block.get('postgres_dsn')).encode())}"
    placeholders = {
        "postgres_dsn": dsn,
        "webhook_url": None,
        "heartbeat_url": None,
        "hash_key": _NO_KEY,
    }
    block = block | {"hash_key": block.get("hash_key") or _NO_KEY}
    sources = {
        name: block[name] | _unset(block[name], of_the_source, variables)
        for name, of_the_source in _OF_A_SOURCE.items()
        if isinstance(block.get(name), dict)
    }
    return block | _unset(block, placeholders, variables) | sources


def _unset(
    settings: Mapping[str, Any],
    placeholders: Mapping[str, str | None],
    variables: Mapping[str, str],
) -> dict[str, str | None]:
    found = {}
    for name, placeholder in placeholders.items():
        try:
            expand(settings.get(name), variables, ())
        except SettingError:
            found[name] = placeholder
    return found
