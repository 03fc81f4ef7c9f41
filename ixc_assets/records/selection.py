"""Decides which columns a database sends, and how the checksums that cover them are keyed."""

import hashlib
import hmac
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from ixc_assets.config.loading import MIN_HASH_KEY_LENGTH
from ixc_assets.config.resolved import StreamConfig
from ixc_assets.records.schema import schema_columns, schema_fingerprint


@dataclass(frozen=True)
class ColumnSelection:
    columns: tuple[str, ...]
    """Those that are stored, or that the schema reads. A source may leave any other one empty."""
    salt: str | None = field(default=None, repr=False)
    """Part of every checksum. None if there must be no checksums."""
    is_keyed: bool = False
    """Whether the salt is secret. If not, a checksum must not cover anything private."""

    @property
    def checksum_version(self) -> str | None:
        """Two checksums can be compared only if this is the same for both."""
        return self.salt and hashlib.sha256(self.salt.encode()).hexdigest()[:16]


def needed_columns(
    stream: StreamConfig, listed: Sequence[str], keeps: Callable[[str], bool]
) -> tuple[str, ...]:
    in_schema = schema_columns(stream.model)
    return tuple(name for name in listed if keeps(name) or name.lower() in in_schema)


def with_checksums(
    stream: StreamConfig, listed: Sequence[str], keeps: Callable[[str], bool], hash_key: bytes
) -> ColumnSelection:
    """With an unkeyed checksum and the clear columns, a reader could try every CPF."""
    columns = needed_columns(stream, listed, keeps)
    is_keyed = len(hash_key) >= MIN_HASH_KEY_LENGTH
    # A schema may read a column that is not stored, or mask a value before it is stored.
    if not is_keyed and (stream.hash or stream.model):
        return ColumnSelection(columns)
    # The hash key itself is never sent to IXC. The NUL keeps the salt from equalling a stored hash.
    cells = (name if name in columns else "" for name in listed)
    # Another schema may store other values for the same row, so it starts new checksums.
    subject = "\0".join(["checksums", schema_fingerprint(stream.model), *cells]).encode()
    salt = hmac.digest(hash_key if is_keyed else b"", subject, "sha256").hex()[:32]
    return ColumnSelection(columns, salt, is_keyed)
