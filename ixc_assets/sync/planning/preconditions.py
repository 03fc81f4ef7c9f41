"""Refuses, before any request to IXC, a run that would mix, lose or leak data. Pure."""

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.errors import ConfigError, WarehouseError
from ixc_assets.records.columns import Columns
from ixc_assets.records.privacy import key_fingerprint
from ixc_assets.sync.options import Options, sync_command
from ixc_assets.sync.planning import filters
from ixc_assets.sync.planning.erasure import dropped_archive, refuse_unconfirmed
from ixc_assets.warehouse.target.inspection import StoredState


def check_preconditions(
    client: ClientConfig, stream: StreamConfig, state: StoredState, options: Options
) -> None:
    table = f"{client.schema_name}.{stream.name}"
    key = Columns(stream, state.layout.names).key.name
    if state.layout.key not in (None, key):
        raise ConfigError(
            f"{table} is keyed by `{state.layout.key}`, not `{key}`.",
            "Restore `pk_column`, or give the stream a new `name`.",
        )
    if state.table and state.table.columns.get(key) != "bigint":
        raise WarehouseError(
            f"{table} has no bigint column `{key}`, its key.",
            "Restore that column, or drop the table so that the next run loads it again.",
        )
    if state.table and state.table.cascading:
        raise WarehouseError(
            f"A foreign key on {state.table.cascading} acts ON DELETE of this table's rows, and every "
            "update here is a delete and an insert.",
            "Make that key NO ACTION.",
        )
    used_keys = {t.layout.hash_key for t in state.tables if t.layout}
    key_changed = used_keys - {None, key_fingerprint(client.hash_key)}
    if stream.hash and key_changed and not options.accept_new_hash_key:
        raise ConfigError(
            f"The hash key is not the one that {table} was hashed with.",
            f"Restore it. If it is lost, {sync_command(client, stream, 'accept_new_hash_key')} erases "
            "the old hashes and loads new ones.",
        )
    if state.has_archived_rows and not stream.keep_deleted:
        refuse_unconfirmed(client, stream, options, [dropped_archive(table)])
    filters.refuse_unusable(stream, "where", stream.where, ())
    if "recheck" in stream.chosen:
        filters.refuse_unusable(stream, "recheck", stream.recheck, ())
