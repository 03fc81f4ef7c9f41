"""Gives a role read-only access to one client or to all, and takes it away."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from itertools import cycle
from urllib.parse import quote, urlencode

from psycopg2.extensions import parse_dsn

from ixc_assets.config import ClientConfig, Config
from ixc_assets.config.locations import ClientLocation, database_label
from ixc_assets.errors import ConfigError, WarehouseError
from ixc_assets.local_postgres import LocalPostgres
from ixc_assets.warehouse.db.connection import Database, connect, open_connection
from ixc_assets.warehouse.db.ddl import OnBlocked
from ixc_assets.warehouse.db.locks import lock_id
from ixc_assets.warehouse.db.tables import Table
from ixc_assets.warehouse.etl.versioning import migrate
from ixc_assets.warehouse.ownership.inventory import take_inventory
from ixc_assets.warehouse.readers import audit, grants, registry, roles
from ixc_assets.warehouse.readers.registry import Reader
from ixc_assets.warehouse.target.policies import is_secured
from ixc_assets.warehouse.target.protection import protect
from ixc_assets.warehouse.union_views.members import memberships

_MAX_NAMED = 5
_SHARED_PARAMETERS = (
    *("hostaddr", "target_session_attrs", "load_balance_hosts", "requirepeer"),
    *("sslmode", "sslrootcert", "sslcrl", "sslcrldir", "sslsni", "sslnegotiation"),
    *("ssl_min_protocol_version", "ssl_max_protocol_version", "channel_binding", "gssencmode"),
)
"""How to reach the server and verify it. Others, such as `options`, can hold the owner's identity."""


@dataclass(frozen=True)
class Installation:
    """Clients with the same database and `etl` schema. A reader belongs to one installation."""

    clients: Sequence[ClientConfig]
    client: str | None
    """Whose reader is meant. None for the reader of every client."""

    @property
    def database(self) -> str:
        return database_label(self.clients[0].dsn)


@dataclass(frozen=True)
class ReaderAccess:
    reader: Reader
    url: str = field(repr=False)
    has_password: bool
    warnings: list[str]


def installations(config: Config, client: str | None) -> list[Installation]:
    config = config.only(client)
    if not config.clients:
        raise next(iter(config.broken.values()))
    groups: dict[tuple[object, ...], list[ClientConfig]] = {}
    for each in config.clients.values():
        with closing(connect(each)) as db:
            # Two different DSNs may point to the same database.
            database = db.row("SELECT pg_postmaster_start_time(), current_database()")
        groups.setdefault((*database, each.etl_schema), []).append(each)
    return [Installation(clients, client) for clients in groups.values()]


def give_access(
    installation: Installation,
    role: str | None,
    new_password: bool,
    on_blocked: Callable[[str], None],
) -> ReaderAccess:
    """Running it again grants what is missing, and keeps the password unless a new one is asked for."""
    first = installation.clients[0]
    with closing(connect(first)) as db:
        migrate(db, first, first.config_file, on_blocked)
        if not first.dsn:
            LocalPostgres().revoke_public_rights()
        still_open = _protect(db, first, on_blocked)
        with _changing_readers(db):
            known = _known_reader(db, installation.client, role)
            reader = known or _new_reader(db, installation.client, role)
            if new_password and not reader.is_managed:
                raise ConfigError(
                    f"ixc-assets did not create the role `{reader.role}`, so it does not change "
                    "its password.",
                    "Ask the database's administrator to change it.",
                )
            needs_password = reader.is_managed and (new_password or not known)
            password = roles.set_password(db, reader) if needs_password else None
            tables = _tables(db, first, reader)
            excess = _excess(db, reader, tables)
            if excess and not known:
                raise WarehouseError(f"No reader was added. {excess.cause}", excess.fix)
            left = grants.grant(db, reader, [each for each in tables if each not in still_open])
        warnings = [str(excess)] if excess else []
        for client in installation.clients[1:]:
            # Only a client's own role may be able to grant its tables.
            try:
                with closing(connect(client)) as own:
                    still_open |= _protect(own, client, on_blocked)
                    with _changing_readers(own):
                        tables += (more := _tables(own, client, reader))
                        left += grants.grant(own, reader, [t for t in more if t not in still_open])
            except WarehouseError as error:  # The new password must still be shown.
                warnings.append(f"The tables of {client.name} were not granted. {error}")
        warnings += [str(grants.not_granted(sorted(set(left))))] if left else []
        warnings += [
            f"{table} was not granted, because row-level security does not protect it yet. {why}"
            for table, why in still_open.items()
            if table in tables
        ]
        warnings += _limits(db, reader, tables)
        url = reader_url(first.dsn or {}, db.address, reader.role, password)
    return ReaderAccess(
        reader, url, bool(password), warnings + (_try_to_log_in(url) if password else [])
    )


def remove_access(installation: Installation, role: str | None) -> tuple[Reader, str | None] | None:
    """Returns the reader, and what is left for the user to do. None if there is no such reader."""
    with closing(connect(installation.clients[0])) as db, _changing_readers(db):
        reader = _known_reader(db, installation.client, role)
        return (reader, roles.remove_reader(db, reader)) if reader else None


@contextmanager
def _changing_readers(db: Database) -> Iterator[None]:
    with db.transaction():
        db.run("SELECT pg_advisory_xact_lock({lock})", lock=lock_id("readers"))
        yield


def _known_reader(db: Database, client: str | None, role: str | None) -> Reader | None:
    found = registry.readers_of(db, client)
    return next((each for each in found if (each.role == role if role else each.is_managed)), None)


def _new_reader(db: Database, client: str | None, role: str | None) -> Reader:
    reader = roles.existing_role(db, role, client) if role else roles.create_role(db, client)
    registry.register(db, reader)
    if reader not in registry.readers(db):
        raise WarehouseError(
            f"The role in `postgres_dsn` does not own the tables of `{db.etl_schema}`.",
            "Run this command with the role that owns them in `postgres_dsn`.",
        )
    return reader


def _own_tables(db: Database, client: ClientConfig) -> Mapping[Table, str]:
    streams = frozenset(stream.name for stream in client.streams)
    location = ClientLocation(
        client.name, client.dsn, client.schema_name, client.etl_schema, streams=streams
    )
    return take_inventory(db, location).tables


def _protect(db: Database, client: ClientConfig, on_blocked: OnBlocked) -> dict[Table, str]:
    """A policy may be newer than the last run. Returns why each table is still open."""
    still_open: dict[Table, str] = {}
    for table, name in _own_tables(db, client).items():
        if table.name == name:
            errors = protect(db, client, name, table, on_blocked)
            still_open |= {each: str(error) for each, error in errors.items()}
    for each in memberships(db, client.name, home=client.schema_name):
        if each.table and each.is_shown and not each.hides_rows and is_secured(db, each.table):
            still_open[each.view] = "Run `ixc-assets sync`."
    return still_open


def _tables(db: Database, client: ClientConfig, reader: Reader) -> list[Table]:
    joined = [] if reader.client else memberships(db, client.name, home=client.schema_name)
    return [
        Table(client.etl_schema, "stream_health"),
        *_own_tables(db, client),
        *(each.view for each in joined if each.is_shown),
    ]


def _excess(db: Database, reader: Reader, tables: Sequence[Table]) -> WarehouseError | None:
    if not (rights := audit.excess_rights(db, reader, tables)):
        return None
    return WarehouseError(
        f"Because of privileges that ixc-assets did not grant, the reader can {_some(rights)}.",
        "Revoke those privileges from PUBLIC, from the role, or from the roles that it is a member of.",
    )


def _limits(db: Database, reader: Reader, tables: Sequence[Table]) -> Iterator[str]:
    if audit.bypasses_policies(db, reader):
        yield (
            f"The role `{reader.role}` has BYPASSRLS, so no policy limits what it reads. If it should "
            f"see only some rows, run ALTER ROLE {reader.role} NOBYPASSRLS."
        )
    if hidden := audit.hidden_by_policies(db, reader, tables):
        yield (
            f"Row-level security hides every row of {_some(hidden)} from this reader. Name "
            f"`{reader.role}` in a policy, and then run `ixc-assets sync`."
        )
    for schema in audit.schemas_open_to(db, reader):
        yield (
            f"The reader can create tables in the schema {schema}. To prevent that, ask the schema's "
            f"owner to revoke CREATE on it, from PUBLIC or from `{reader.role}`."
        )


def _some(phrases: Sequence[str]) -> str:
    more = len(phrases) - _MAX_NAMED
    return ", ".join(phrases[:_MAX_NAMED]) + (f" and {more:,} more" if more > 0 else "")


def reader_url(
    dsn: Mapping[str, str], address: tuple[str, int, str], role: str, password: str | None
) -> str:
    """`address` fills in what `dsn` leaves to libpq. The URL has none of the credentials in `dsn`."""
    host, port, database = address
    hosts = (dsn.get("host") or dsn.get("hostaddr") or host).split(",")
    ports = (dsn.get("port") or str(port)).split(",")
    servers = ",".join(map(_server, hosts, cycle(ports)))
    kept = {key: value for key, value in dsn.items() if key in _SHARED_PARAMETERS}
    login = quote(role, safe="") + (f":{password}" if password else "")
    query = f"?{urlencode(kept, safe='/', quote_via=quote)}" if kept else ""
    return f"postgresql://{login}@{servers}/{quote(database, safe='')}{query}"


def _server(host: str, port: str) -> str:
    if host.startswith(("/", "@")):
        host = quote(host, safe="")
    elif ":" in host:
        host = f"[{host}]"
    return f"{host}:{port}" if port else host


def _try_to_log_in(url: str) -> list[str]:
    try:
        open_connection(ClientLocation("reader", parse_dsn(url))).close()
    except WarehouseError as error:
        return [
            f"The reader could not log in from this machine. {error.cause} Ask the database's "
            "administrator to allow the role in `pg_hba.conf`."
        ]
    return []
