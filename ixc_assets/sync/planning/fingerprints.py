"""Fingerprints of the settings that stored rows were made under. Both are stored formats."""

import hashlib

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.records.privacy import key_fingerprint
from ixc_assets.records.schema import schema_fingerprint


def settings_fingerprint(client: ClientConfig, stream: StreamConfig) -> str:
    """Changes with any setting that only a full load can apply to every row."""
    return _of_settings(client, stream, stream.replication_key)


def are_same_settings(stored: str | None, client: ClientConfig, stream: StreamConfig) -> bool:
    """Gaining an update column changes no stored row."""
    return stored in (settings_fingerprint(client, stream), _of_settings(client, stream, None))


def staging_fingerprint(client: ClientConfig, stream: StreamConfig) -> str:
    """Changes with any setting that makes staged pages unfit to continue from.

    The token is not one. If a new token sees other rows, the counts at the end of the load find them.
    """
    return _fingerprint(
        settings_fingerprint(client, stream),
        schema_fingerprint(stream.model),
        client.timezone.key,
        stream.pk_column,
        stream.filter_prefix,
        stream.lookback,
    )


def _of_settings(client: ClientConfig, stream: StreamConfig, timestamp: str | None) -> str:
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
        *{stream.table} - {None, stream.api_endpoint},
        *(stream.entry.table_rule.items() if stream.follows_table_rule else ()),
        *(
            [("keep_personal", *sorted(stream.keep_personal))]
            if stream.personal == "exclude"
            else []
        ),
    )


def _fingerprint(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]
