"""Notices a first load that starts over, while the stream's tables are somewhere else.

The home folder keeps a file for each database that a stream was loaded into, named by its host, port
and database. It holds the `etl_schema`, which `forget` needs once the client has left the config.
That is still known after the stream has left the database, so a second `forget` does not guess.
"""

import hashlib
import shutil
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote, unquote

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.config.locations import ClientLocation, database_label, read_locations
from ixc_assets.errors import IxcAssetsError
from ixc_assets.home import home
from ixc_assets.local_postgres import LocalPostgres
from ixc_assets.shell_commands import command
from ixc_assets.sources import describe_source
from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.db.tables import Table, column_types, count_rows
from ixc_assets.warehouse.ownership.inventory import connect_to, take_inventory

_HOW_TO_MOVE = (
    'To keep the history, stop and follow "Moving to another PostgreSQL" in docs/clients.md.'
)


def note_run(
    db: Database, client: ClientConfig, stream: StreamConfig, has_table: bool
) -> list[str]:
    """Remembers this database. Returns the warnings for a run that has no table in it."""
    warnings = [] if has_table else starting_over(db, client, stream)
    folder, here = _folder(client.config_file, client.name) / stream.name, _file(client)
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        (folder / here).write_text(client.etl_schema, "utf-8")
        for other in folder.iterdir():
            if has_table and other.name != here:
                former = _former(client.config_file, client.name)
                _keep(former / other.name, other.read_text("utf-8"))
                other.unlink()
    return warnings


def starting_over(db: Database, client: ClientConfig, stream: StreamConfig) -> list[str]:
    """For a stream that has no table: a warning for each place that has it. Writes nothing."""
    warnings = [*_in_other_databases(client, stream), *_in_this_database(db, client, stream)]
    if client.metrics:
        return [f"{each} The `kpi_` and `memoria_` tables must be moved too." for each in warnings]
    return warnings


def noted_installations(config: Path, place: ClientLocation) -> set[str]:
    """The `etl` schemas under which this config last loaded the client into this database."""
    files = (folder / _file(place) for folder in _entries(_folder(config, place.name)))
    return _schemas_in(files) or _schemas_in([_former(config, place.name) / _file(place)])


def installations_noted_anywhere(config: Path, client: str) -> set[str]:
    folders = [*_entries(_folder(config, client)), _former(config, client)]
    return _schemas_in(file for folder in folders for file in _entries(folder))


def rename(config: Path, old: str, new: str) -> None:
    for folder in (_folder, _former):
        with suppress(OSError):
            if folder(config, old).exists():
                shutil.rmtree(folder(config, new), ignore_errors=True)
                folder(config, old).rename(folder(config, new))


def forget(config: Path, place: ClientLocation, stream: str | None) -> None:
    client = _folder(config, place.name)
    with suppress(OSError):
        _keep(_former(config, place.name) / _file(place), place.etl_schema)
        for folder in [client / stream] if stream else list(client.iterdir()):
            (folder / _file(place)).unlink(missing_ok=True)
            with suppress(OSError):
                folder.rmdir()
        client.rmdir()


def _keep(file: Path, etl_schema: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(etl_schema, "utf-8")


def _entries(folder: Path) -> list[Path]:
    with suppress(OSError):
        return list(folder.iterdir())
    return []


def _schemas_in(files: Iterable[Path]) -> set[str]:
    with suppress(OSError):
        return {file.read_text("utf-8") for file in files if file.exists()} - {""}
    return set()


def _in_other_databases(client: ClientConfig, stream: StreamConfig) -> Iterator[str]:
    with suppress(IxcAssetsError):
        if client.dsn and (held := _held_locally(client, stream)):
            yield f"This starts over: the local PostgreSQL still has {held}. {_HOW_TO_MOVE}"
    with suppress(OSError):
        for file in sorted((_folder(client.config_file, client.name) / stream.name).iterdir()):
            if unquote(file.name) not in (database_label(client.dsn), database_label(None)):
                yield (
                    f"This starts over: `postgres_dsn` pointed to {unquote(file.name)} before, and the "
                    f"table, its cursor and any history stayed there. {_HOW_TO_MOVE}"
                )


def _held_locally(client: ClientConfig, stream: StreamConfig) -> str | None:
    """Asks the server itself, which also knows what was loaded before any file was kept."""
    if not LocalPostgres().exists():
        return None
    place = ClientLocation(client.name, None, client.schema_name, client.etl_schema)
    with connect_to(place) as db:
        tables = take_inventory(db, place).only(stream.name).tables
        # Another config on this machine may have a client of the same name.
        if not tables or client.name not in _clients_of_this_ixc(db, client, stream):
            return None
        return " and ".join(f"{table} ({count_rows(db, table):,} rows)" for table in tables)


def _in_this_database(db: Database, client: ClientConfig, stream: StreamConfig) -> Iterator[str]:
    clients = set(_clients_of_this_ixc(db, client, stream))
    if client.name in clients:
        place = ClientLocation(client.name, client.dsn, client.schema_name, client.etl_schema)
        tables = take_inventory(db, place).only(stream.name).tables
        if elsewhere := [str(table) for table in tables if table.schema != client.schema_name]:
            yield (
                f"This starts over in the schema {client.schema_name}, and leaves "
                f"{' and '.join(elsewhere)} behind. To keep the history, drop the new tables and "
                "move the old ones with ALTER TABLE ... SET SCHEMA."
            )
    if not (others := clients - {client.name}):
        return
    # The same IXC under a name that has left the config is an unfinished rename.
    with suppress(IxcAssetsError):
        for other in sorted(others - read_locations(client.config_file).keys()):
            yield (
                f"This starts over: the database has this IXC as `{other}`, which is not in the "
                "config. If it is one client, stop the schedules and run "
                f"`{command(client, 'forget', '--client', client.name)}`. Then call it "
                f"`{other}` in the config, or run "
                f"`{command(client, 'rename', other, client.name)}`."
            )


def _clients_of_this_ixc(db: Database, client: ClientConfig, stream: StreamConfig) -> list[str]:
    if not column_types(db, checkpoints := Table(client.etl_schema, "checkpoints")):
        return []
    return db.values(
        "SELECT client FROM {table} WHERE pipeline = {stream} AND metadata ->> 'base_url' = {url}",
        table=checkpoints,
        stream=stream.name,
        url=describe_source(client, stream.source).address,
    )


def _folder(config: Path, client: str) -> Path:
    of_config = hashlib.sha256(bytes(config.resolve())).hexdigest()[:16]
    # The folder's name is a stored format.
    return home() / "whereabouts" / of_config / quote(client, safe="")


def _former(config: Path, client: str) -> Path:
    """For the databases that the client has left. It does not show a forgotten client's name."""
    name = hashlib.sha256(client.encode()).hexdigest()[:16]
    return _folder(config, client).with_name(f".former-{name}")


def _file(client: ClientConfig | ClientLocation) -> str:
    return quote(database_label(client.dsn), safe="")
