"""Finds a client to forget: in its own database or, if it has left the config, in every known one.

An installation is one `etl` schema. Only this config's installations are searched, because another
one may have a client of the same name.
"""

from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from ixc_assets.admin.forget_transaction import ForgetPlan, plan_forget
from ixc_assets.config.locations import ClientLocation, database_label
from ixc_assets.config.resolved import Dsn
from ixc_assets.errors import ConfigError, WarehouseError
from ixc_assets.local_postgres import LocalPostgres
from ixc_assets.sync.load_locations import installations_noted_anywhere, noted_installations
from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.db.tables import Table, column_types
from ixc_assets.warehouse.etl.versioning import VERSION_TABLE, migrate
from ixc_assets.warehouse.ownership.installations import installations, installations_with
from ixc_assets.warehouse.ownership.inventory import connect_to


class Search:
    def __init__(
        self,
        connections: ExitStack,
        config: Path,
        locations: Mapping[str, ClientLocation | ConfigError],
        client: str,
        stream: str | None,
    ) -> None:
        self._connections = connections
        self._config = config
        self._client = client
        self._stream = stream
        self._own = locations.get(client)
        self._others = {name: location for name, location in locations.items() if name != client}
        self._other_locations = [
            location for location in self._others.values() if isinstance(location, ClientLocation)
        ]
        self._in_use = {schema for location in self._other_locations for schema in location.schemas}
        self._elsewhere: dict[object, str] = {}
        self._looked_in: set[object] = set()
        self._found_in: set[object] = set()
        self.plans: list[tuple[Database, ForgetPlan]] = []
        self.searched: list[str] = []
        self.errors: list[str] = []

    @property
    def other_installations(self) -> list[str]:
        """The other installations that have a client of this name."""
        return [name for key, name in self._elsewhere.items() if key not in self._looked_in]

    def run(self, only: Dsn | None) -> None:
        own = self._own
        if only:
            self._look_in(
                replace(own, dsn=only)
                if isinstance(own, ClientLocation)
                else self._unconfigured_in(only)
            )
        elif isinstance(own, ConfigError):
            raise own
        elif not own:
            self._look_everywhere()
        elif own.dsn or LocalPostgres().exists():
            self._look_in(own)

    def _unconfigured_in(self, dsn: Dsn | None) -> ClientLocation:
        return ClientLocation(self._client, dsn, is_configured=False)

    def _look_everywhere(self) -> None:
        dsns: list[Dsn | None] = [None] if LocalPostgres().exists() else []
        for name, other in self._others.items():
            if isinstance(other, ConfigError):
                self.errors.append(f"the database of {name}: {other}")
            elif other.dsn and other.dsn not in dsns:
                dsns.append(other.dsn)
        failures = {}
        for dsn in dsns:
            try:
                self._look_in(self._unconfigured_in(dsn))
            except WarehouseError as error:
                failures[database_label(dsn)] = error
        # A database that one role could not read may have been read by another role.
        self.errors += [f"{db}: {why}" for db, why in failures.items() if db not in self.searched]

    def _look_in(self, location: ClientLocation) -> None:
        label = location.database
        with connect_to(location) as db:
            # Two different DSNs may point to the same database.
            database = tuple(db.row("SELECT pg_postmaster_start_time(), current_database()"))
            with_client = installations_with(db, location.name)
            ours = self._our_installations(db, location, with_client)
        for schema in sorted(with_client):
            self._elsewhere.setdefault((database, schema), f"`{schema}` in {label}")
        for schema in sorted(ours):
            key = (database, schema)
            if key not in self._found_in and self._plan(replace(location, etl_schema=schema)):
                self._found_in.add(key)
            self._looked_in.add(key)
        if label not in self.searched:
            self.searched.append(label)

    def _our_installations(
        self, db: Database, location: ClientLocation, with_client: set[str]
    ) -> set[str]:
        if location.is_configured:
            return {location.etl_schema}
        label = location.database
        if noted := noted_installations(self._config, location):
            ours, is_sure = noted, len(noted) == 1
        else:
            # With no record of what this config loaded here, there must be only one candidate.
            shared = {n.etl_schema for n in self._other_locations if n.database == label}
            ours = shared & with_client or shared or installations(db) or {location.etl_schema}
            # A record for another address may be for this same database.
            expected = installations_noted_anywhere(self._config, location.name) or ours
            is_sure = len(with_client) < 2 and (bool(shared) or len(ours) == 1)
            is_sure = is_sure and bool(ours & expected)
        if with_client and not is_sure:
            names = ", ".join(f"`{schema}`" for schema in sorted(with_client))
            raise ConfigError(
                f"Nothing was removed, because it is not known which installation in {label} "
                f"belongs to this config. A client named `{location.name}` is in {names}.",
                "Put the client back in the config with its `etl_schema`, and run `forget` again.",
            )
        return ours if is_sure else set()

    def _plan(self, location: ClientLocation) -> bool:
        """Returns whether there is anything to remove."""
        with ExitStack() as stack:
            db = stack.enter_context(connect_to(location))
            if column_types(db, Table(location.etl_schema, VERSION_TABLE)):
                migrate(db, location, self._config, lambda blocker: None)
            plan = plan_forget(db, location, self._stream, self._in_use)
            if not plan.is_empty:
                self._connections.push(stack.pop_all())
                self.plans.append((db, plan))
        return not plan.is_empty
