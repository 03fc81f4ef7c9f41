"""`ixc-assets rename`. The config may have either name: it is read, and never written."""

from dataclasses import dataclass, replace
from pathlib import Path

from ixc_assets.admin.locking import lock_streams
from ixc_assets.admin.renaming import Renaming, rename
from ixc_assets.cli.terminal import say
from ixc_assets.config import ClientConfig, Config, cron, load_config
from ixc_assets.config.loading import CLIENT_NAME, CLIENT_NAME_RULE, identifier
from ixc_assets.config.locations import ClientLocation, database_label, read_locations
from ixc_assets.errors import ConfigError, WarehouseError
from ixc_assets.local_postgres import LocalPostgres
from ixc_assets.shell_commands import command
from ixc_assets.sync import load_locations
from ixc_assets.sync.events import Blocked
from ixc_assets.sync.planning import fingerprints
from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.ownership.inventory import Inventory, connect_to, take_inventory


@dataclass(frozen=True)
class _Fingerprints:
    """The schema is part of both. One that did not fit before is left, and still asks for a load."""

    before: ClientConfig
    after: ClientConfig

    def shape(self, stream: str, stored: str) -> str:
        for each in self.after.streams:
            if each.name == stream and fingerprints.fits_shape(stored, self.before, each):
                return fingerprints.shape(self.after, each)
        return stored

    def staging(self, stream: str, stored: str) -> str:
        for each in self.after.streams:
            if each.name == stream and fingerprints.fits_staging(stored, self.before, each):
                return fingerprints.staging_fingerprint(self.after, each)
        return stored


def run_rename(given: Path | None, old: str, new: str) -> None:
    config = load_config(given)
    client = _configured(config, old, new)
    locations = {
        n: p for n, p in read_locations(config.path).items() if isinstance(p, ClientLocation)
    }
    streams = frozenset(stream.name for stream in client.streams)
    target = replace(locations.pop(client.name), name=new, streams=streams)
    in_use = {schema for other in locations.values() for schema in other.schemas} | target.schemas
    if target.schema_name == target.etl_schema:
        raise ConfigError(f"`{new}` would share the schema of `etl`.", "Choose another name.")
    if not (client.dsn or LocalPostgres().exists()):
        raise _nothing_to_rename(old, target)
    with (
        connect_to(replace(target, name=old)) as db,
        connect_to(target) as new_db,
    ):
        found = take_inventory(db, replace(target, name=old))
        lock_streams(db, old, found, found.streams | streams)
        present = take_inventory(new_db, target)
        lock_streams(new_db, new, present, found.streams | present.streams | streams)
        found = take_inventory(db, replace(target, name=old))
        owner, connection = old, db
        if _has_data(new_db, present):
            if _has_data(db, found):
                raise _taken(client, old, new)
            # Done before. Only the schema may be left to move.
            owner, connection, found = new, new_db, present
        elif not (found.streams or found.every_table):
            raise _nothing_to_rename(old, target)
        source = _schema_of(found, owner, target, client)
        renaming = Renaming(replace(target, name=owner, chosen_schema=source), target, found)
        before, after = (replace(client, schema_name=s) for s in (source, target.schema_name))
        refit = _Fingerprints(before, after)
        rename(connection, renaming, refit, in_use, lambda blocker: say(Blocked(blocker)))
    load_locations.rename(config.path, old, new)
    _report(client, old, renaming)


def _configured(config: Config, old: str, new: str) -> ClientConfig:
    if not CLIENT_NAME.fullmatch(new) or new.startswith("x-"):
        raise ConfigError(
            f"`{new}` will not do: {CLIENT_NAME_RULE}", "Choose another, not starting with x-."
        )
    if old == new:
        raise ConfigError("The two names are the same.", "Give the old one, then the new one.")
    names = {*config.clients, *config.broken}
    if {old, new} <= names:
        raise ConfigError(
            f"{config.path} has both `{old}` and `{new}`.",
            "Keep one block for this client, under either name.",
        )
    for twin in (name for name in names - {old, new} if identifier(name) == identifier(new)):
        raise ConfigError(f"`{new}` is too like `{twin}`.", "Choose another name.")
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
            "Set `schema_name` to the one in use, then run this again.",
        )
    return schemas.pop() if schemas else target.schema_name


def _nothing_to_rename(old: str, target: ClientLocation) -> WarehouseError:
    return WarehouseError(
        f"There is nothing of `{old}` in {database_label(target.dsn)}.",
        "Check the old name. A client that never synced is renamed in the config alone.",
    )


def _taken(client: ClientConfig, old: str, new: str) -> WarehouseError:
    return WarehouseError(
        f"`{new}` has data of its own in {database_label(client.dsn)}, so nothing was changed.",
        f"If it only started over under its new name, remove that with "
        f"`{command(client, 'forget', '--client', new)}`, then run "
        f"`{command(client, 'rename', old, new)}`.",
    )


def _report(client: ClientConfig, old: str, renaming: Renaming) -> None:
    new, source, target = renaming.new.name, renaming.old.schema_name, renaming.new.schema_name
    if renaming.old.name == new:
        say(f"There is nothing of `{old}` left to rename, and `{new}` has its tables.")
    else:
        say(f"Renamed `{old}` to `{new}`, with its tables, cursors, history and dead letters.")
    if renaming.moved:
        say(
            f"The tables moved from the schema {source} to {target}. Views follow them, but queries "
            f"and BI tools must use the new name. To keep the old one, set `schema_name: {source}` "
            "and run this again."
        )
        if left := sorted(set(renaming.found.tables.values()) - renaming.new.streams):
            say(f"Not in the config, so read in full if they come back: {', '.join(left)}.")
    defaults = zip(
        ("schedule", "full_schedule"), *map(cron.default_schedules, (old, new)), strict=True
    )
    for setting, before, after in defaults:
        if before != after and getattr(client, setting) == (
            after if client.name == new else before
        ):
            say(f'The default `{setting}` follows the name: it goes from "{before}" to "{after}".')
    say("In Dagster's UI, past runs stay under the old name, and a stopped schedule starts again.")
    if client.name == old:
        say(
            f"Now change `{old}:` to `{new}:` in {client.config_file}. Until then, a run would load "
            f"`{old}` afresh.",
            "bold yellow",
        )
