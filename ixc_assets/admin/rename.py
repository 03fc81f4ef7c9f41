"""Renames a client. The config may have the old name or the new one, and is never changed."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from ixc_assets.admin.locks import lock_streams
from ixc_assets.admin.rename_transaction import RenamePlan, rename
from ixc_assets.config import ClientConfig, Config, cron, load_config
from ixc_assets.config.allowed_hours import ALWAYS
from ixc_assets.config.locations import ClientLocation, database_label, read_locations
from ixc_assets.config.names import CLIENT_NAME, CLIENT_NAME_RULE, identifier
from ixc_assets.errors import ConfigError, WarehouseError
from ixc_assets.local_postgres import LocalPostgres
from ixc_assets.shell_commands import command
from ixc_assets.sync import load_locations
from ixc_assets.sync.planning import fingerprints
from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.etl.versioning import migrate_if_present
from ixc_assets.warehouse.ownership.inventory import Inventory, connect_to, take_inventory


@dataclass(frozen=True)
class _Fingerprints:
    """Both include the schema's name. One that was already out of date stays so, to cause a full run."""

    before: ClientConfig
    after: ClientConfig

    def settings(self, stream: str, stored: str) -> str:
        for each in self.after.streams:
            if each.name == stream and fingerprints.are_same_settings(stored, self.before, each):
                return fingerprints.settings_fingerprint(self.after, each)
        return stored

    def staging(self, stream: str, stored: str) -> str:
        for each in self.after.streams:
            if each.name == stream and stored == fingerprints.staging_fingerprint(
                self.before, each
            ):
                return fingerprints.staging_fingerprint(self.after, each)
        return stored


def rename_client(
    given: Path | None, old: str, new: str, on_blocked: Callable[[str], None]
) -> tuple[ClientConfig, RenamePlan]:
    """Returns the client as the config has it, and what was done."""
    config = load_config(given)
    client = _configured(config, old, new)
    locations = {
        n: p for n, p in read_locations(config.path).items() if isinstance(p, ClientLocation)
    }
    streams = frozenset(stream.name for stream in client.streams)
    target = replace(locations.pop(client.name), name=new, streams=streams)
    in_use = {schema for other in locations.values() for schema in other.schemas} | target.schemas
    if target.schema_name == target.etl_schema:
        raise ConfigError(
            f"`{new}` would use the same schema as `etl_schema`.", "Choose another name."
        )
    if not (client.dsn or LocalPostgres().exists()):
        raise _nothing_to_rename(old, target)
    with (
        connect_to(replace(target, name=old)) as db,
        connect_to(target) as new_db,
    ):
        migrate_if_present(db, target, config.path, on_blocked)
        found = take_inventory(db, replace(target, name=old))
        lock_streams(db, found, found.streams | streams)
        present = take_inventory(new_db, target)
        lock_streams(new_db, present, found.streams | present.streams | streams)
        found = take_inventory(db, replace(target, name=old))
        owner, connection = old, db
        if _has_data(new_db, present):
            if _has_data(db, found):
                raise _name_in_use(client, old, new)
            # The client was already renamed. Its tables may still need to move to another schema.
            owner, connection, found = new, new_db, present
        elif not (found.streams or found.every_table):
            raise _nothing_to_rename(old, target)
        source = _schema_of(found, owner, target, client)
        plan = RenamePlan(replace(target, name=owner, chosen_schema=source), target, found)
        before, after = (replace(client, schema_name=s) for s in (source, target.schema_name))
        updated = _Fingerprints(before, after)
        rename(connection, plan, updated, in_use, on_blocked)
    load_locations.rename(config.path, old, new)
    return client, plan


def changed_schedules(client: ClientConfig, old: str, new: str) -> Iterator[tuple[str, str, str]]:
    """Each setting that uses its default, which depends on the name, with its old and new value."""
    hours = client.api.allowed_hours if client.api else ALWAYS
    times = (cron.default_schedules(name, hours) for name in (old, new))
    defaults = zip(cron.Schedules._fields, *times, strict=True)
    for setting, before, after in defaults:
        if before != after and getattr(client, setting) == (
            after if client.name == new else before
        ):
            yield setting, before, after


def _configured(config: Config, old: str, new: str) -> ClientConfig:
    if not CLIENT_NAME.fullmatch(new) or new.startswith("x-"):
        raise ConfigError(
            f"`{new}` is not a valid name: {CLIENT_NAME_RULE}",
            "Choose another name, which does not start with x-.",
        )
    if old == new:
        raise ConfigError(
            "The two names are the same.", "Give the old name first, then the new one."
        )
    names = {*config.clients, *config.broken}
    if {old, new} <= names:
        raise ConfigError(
            f"{config.path} has both `{old}` and `{new}`.",
            "Keep one block for this client, under either name.",
        )
    for similar in (name for name in names - {old, new} if identifier(name) == identifier(new)):
        raise ConfigError(f"`{new}` is too similar to `{similar}`.", "Choose another name.")
    name = new if new in names else old
    for error in config.only(name).broken.values():
        raise error
    return config.clients[name]


def _has_data(db: Database, found: Inventory) -> bool:
    """Runs that failed before they loaded anything do not count."""
    return bool(found.every_table) or any(
        db.value("SELECT EXISTS (SELECT FROM {t} WHERE client = {client})", t=each.table)
        for each in found.records
        if each.table.name in ("checkpoints", "dead_letters", "deleted_rows")
    )


def _schema_of(found: Inventory, owner: str, target: ClientLocation, client: ClientConfig) -> str:
    schemas = {table.schema for table in found.every_table} - {target.etl_schema}
    for likely in (client.schema_name, identifier(owner)):
        if likely in schemas:
            return likely
    if len(schemas) > 1:
        raise WarehouseError(
            f"`{owner}` has tables in several schemas: {', '.join(sorted(schemas))}.",
            "Set `schema_name` to the one in use, then run this command again.",
        )
    return schemas.pop() if schemas else target.schema_name


def _nothing_to_rename(old: str, target: ClientLocation) -> WarehouseError:
    return WarehouseError(
        f"No data of `{old}` was found in {target.database}.",
        "Check the old name. If the client has never synced, just change its name in the config.",
    )


def _name_in_use(client: ClientConfig, old: str, new: str) -> WarehouseError:
    return WarehouseError(
        f"`{new}` already has data in {database_label(client.dsn)}, so nothing was changed.",
        f"If that is only a new load of the same client under its new name, remove it with "
        f"`{command(client, 'forget', '--client', new)}`, then run "
        f"`{command(client, 'rename', old, new)}`.",
    )
