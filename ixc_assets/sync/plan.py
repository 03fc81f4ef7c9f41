"""Decides between a full load and a delta, and refuses what would mix or leak data."""

import hashlib
from collections.abc import Collection, Iterator

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.errors import ConfigError, suggestion
from ixc_assets.records.columns import Columns
from ixc_assets.records.privacy import key_fingerprint
from ixc_assets.records.schema import schema_columns, schema_fingerprint
from ixc_assets.sync.report import Options
from ixc_assets.warehouse.checkpoints import Checkpoint
from ixc_assets.warehouse.target import Target


def shape(client: ClientConfig, stream: StreamConfig) -> str:
    """Changes with any setting that only a full load can apply to every row."""
    return _fingerprint(
        client.schema_name,
        stream.api_endpoint,
        stream.replication_key,
        stream.fields and sorted(stream.fields),
        sorted(stream.exclude),
        sorted(stream.hash),
        sorted(stream.types.items()),
        key_fingerprint(client.hash_key) if stream.hash else None,
    )


def staging_fingerprint(client: ClientConfig, stream: StreamConfig) -> str:
    """Changes with anything that makes staged pages unfit to carry on from."""
    return _fingerprint(
        shape(client, stream),
        schema_fingerprint(stream.model),
        (client.api.base_url, client.api.token, client.timezone.key),
        (stream.pk_column, stream.filter_prefix, stream.lookback, stream.entry),
    )


def refuse_mixing(target: Target, checkpoint: Checkpoint, options: Options) -> None:
    client, layout = target.client, target.layout
    if layout.key not in (None, target.key):
        raise ConfigError(
            f"{target} is keyed by `{layout.key}`, not `{target.key}`. Restore `pk_column`, or give "
            "the stream a new `name`."
        )
    if checkpoint.base_url not in (None, client.api.base_url) and not options.accept_new_base_url:
        raise ConfigError(
            f"`base_url` has changed since {target} was loaded. If it is the same IXC at a new "
            "address, run `ixc-assets sync --accept-new-base-url` once. If it is another IXC, make "
            "it a new client."
        )
    key_changed = layout.hash_key not in (None, key_fingerprint(client.hash_key))
    if target.stream.hash and key_changed and not options.accept_new_hash_key:
        raise ConfigError(
            f"The hash key is not the one that {target} was hashed with. Restore it. If it is lost, "
            "`ixc-assets sync --accept-new-hash-key` erases the old hashes and loads new ones."
        )


def reason_for_full(
    target: Target, checkpoint: Checkpoint, columns: Columns, options: Options
) -> str | None:
    """None if a delta will do."""
    stream = target.stream
    reasons = {
        "the run asked for one": options.full,
        "the strategy is full": stream.strategy == "full",
        "the table does not exist yet": not target.exists,
        "there is no cursor": not checkpoint.cursor,
        "`base_url` changed": checkpoint.base_url != target.client.api.base_url,
        "the column settings changed": checkpoint.shape != shape(target.client, stream),
        # Filled in over several runs, it would look like an edit of each row.
        "IXC added a column, which the history needs for every row": stream.history
        and not columns.names.keys() <= target.layout.names.keys(),
    }
    return next((reason for reason, holds in reasons.items() if holds), None)


def check_columns(stream: StreamConfig, listed: Collection[str]) -> Iterator[str]:
    """Yields warnings for settings that name no column. Raises where that would do harm."""
    if not listed:
        return
    if stream.strategy == "delta" and stream.replication_key not in listed:
        raise ConfigError(
            f"The listing has no `{stream.replication_key}`, which a delta needs. Use `strategy: "
            "full`, or name its update column in `replication_key`."
        )
    from_catalog = (name for names in stream.entry.columns.values() for name in names)
    known = {name.lower() for name in (*listed, *from_catalog)} | schema_columns(stream.model)
    settings = {
        "hash": stream.hash,
        "exclude": stream.exclude,
        "fields": stream.fields or (),
        "types": stream.types,
        "history": stream.history_columns or (),
    }
    for setting, names in settings.items():
        for name in sorted(set(names) - known):
            hint = suggestion(name, known)
            problem = f"`{setting}` names `{name}`, which the listing does not have.{hint}"
            # These slips would store what was meant to stay out, or miss history for good.
            if setting in ("hash", "history") or (setting == "exclude" and hint):
                raise ConfigError(f"{problem} Correct it, or remove it.")
            yield problem


def _fingerprint(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]
