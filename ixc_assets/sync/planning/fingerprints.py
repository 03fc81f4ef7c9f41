"""Fingerprints of the settings that stored rows were made under. Both are stored formats."""

import hashlib
from collections.abc import Iterator
from dataclasses import make_dataclass

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.records.privacy import key_fingerprint
from ixc_assets.records.schema import schema_fingerprint


def shape(client: ClientConfig, stream: StreamConfig) -> str:
    """Changes with any setting that only a full load can apply to every row."""
    return _shape(client, stream, stream.replication_key)


def fits_shape(stored: str | None, client: ClientConfig, stream: StreamConfig) -> bool:
    """Gaining an update column changes no stored row."""
    return stored in (shape(client, stream), _shape(client, stream, None))


def staging_fingerprint(client: ClientConfig, stream: StreamConfig) -> str:
    """Changes with anything that makes staged pages unfit to carry on from.

    Neither a new token nor a move to HTTPS makes another IXC. If the token sees other rows, the
    counts at the end of the load find them.
    """
    server = client.api.base_url.partition("://")[2]
    return _staging(client, stream, stream.replication_key, (server,), None)


def fits_staging(stored: str, client: ClientConfig, stream: StreamConfig) -> bool:
    return stored in (staging_fingerprint(client, stream), *_released_staging(client, stream))


def _released_staging(client: ClientConfig, stream: StreamConfig) -> Iterator[str]:
    """As 0.2.0 made it, with the token, and as 0.1.0 did, with its catalog entry too."""
    login = (client.api.base_url, client.api.token)
    yield _staging(client, stream, stream.replication_key, login, None)
    fields = ["api_endpoint", "filter_prefix", "description", "pk_column", "replication_key"]
    fields += ["strategy", "fields", "secrets", "harmless", "personal", "columns"]
    entry = {name: getattr(stream.entry, name) for name in fields}
    as_released = make_dataclass("Entry", fields)
    for defaults in ({}, {"strategy": "full"}, {"strategy": "full", "replication_key": None}):
        for timestamp in (stream.replication_key, None):
            yield _staging(client, stream, timestamp, login, as_released(**entry | defaults))


def _shape(client: ClientConfig, stream: StreamConfig, timestamp: str | None) -> str:
    return _fingerprint(
        client.schema_name,
        stream.api_endpoint,
        timestamp,
        stream.fields and sorted(stream.fields),
        sorted(stream.exclude),
        sorted(stream.hash),
        sorted(stream.types.items()),
        key_fingerprint(client.hash_key) if stream.hash else None,
        *sorted(map(str, stream.where)),
    )


def _staging(
    client: ClientConfig,
    stream: StreamConfig,
    timestamp: str | None,
    source: tuple[str, ...],
    entry: object,
) -> str:
    return _fingerprint(
        _shape(client, stream, timestamp),
        schema_fingerprint(stream.model),
        (*source, client.timezone.key),
        (stream.pk_column, stream.filter_prefix, stream.lookback, entry),
    )


def _fingerprint(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]
