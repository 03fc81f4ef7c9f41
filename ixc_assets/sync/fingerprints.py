"""Fingerprints of the settings that stored rows were made under. Both are stored formats."""

import hashlib
from dataclasses import make_dataclass

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.records.privacy import key_fingerprint
from ixc_assets.records.schema import schema_fingerprint

# A load staged under `etl` version 0001 has its catalog entry, with these fields, in its fingerprint.
_ENTRY_FIELDS_0001 = [
    "api_endpoint",
    "filter_prefix",
    "description",
    "pk_column",
    "replication_key",
]
_ENTRY_FIELDS_0001 += ["strategy", "fields", "secrets", "harmless", "personal", "columns"]
_Entry0001 = make_dataclass("Entry", _ENTRY_FIELDS_0001)


def shape(client: ClientConfig, stream: StreamConfig) -> str:
    """Changes with any setting that only a full load can apply to every row."""
    return _shape(client, stream, stream.replication_key)


def fits_shape(stored: str | None, client: ClientConfig, stream: StreamConfig) -> bool:
    """Gaining an update column changes no stored row."""
    return stored in (shape(client, stream), _shape(client, stream, None))


def staging_fingerprint(client: ClientConfig, stream: StreamConfig) -> str:
    """Changes with anything that makes staged pages unfit to carry on from."""
    return _staging(client, stream, stream.replication_key, None)


def fits_staging(stored: str, client: ClientConfig, stream: StreamConfig) -> bool:
    entry = {name: getattr(stream.entry, name) for name in _ENTRY_FIELDS_0001}
    return stored == staging_fingerprint(client, stream) or any(
        stored == _staging(client, stream, stamp, _Entry0001(**entry | defaults))
        for stamp in (stream.replication_key, None)
        for defaults in (
            {},
            {"strategy": "full"},
            {"strategy": "full", "replication_key": None},
        )
    )


def _shape(client: ClientConfig, stream: StreamConfig, stamp: str | None) -> str:
    return _fingerprint(
        client.schema_name,
        stream.api_endpoint,
        stamp,
        stream.fields and sorted(stream.fields),
        sorted(stream.exclude),
        sorted(stream.hash),
        sorted(stream.types.items()),
        key_fingerprint(client.hash_key) if stream.hash else None,
        *sorted(map(str, stream.where)),
    )


def _staging(client: ClientConfig, stream: StreamConfig, stamp: str | None, entry: object) -> str:
    return _fingerprint(
        _shape(client, stream, stamp),
        schema_fingerprint(stream.model),
        (client.api.base_url, client.api.token, client.timezone.key),
        (stream.pk_column, stream.filter_prefix, stream.lookback, entry),
    )


def _fingerprint(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]
