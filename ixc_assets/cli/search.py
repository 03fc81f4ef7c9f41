"""Finds a client to forget: in its own database, or in every known one once it has left the config."""

from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import replace

from ixc_assets.config.places import Place, database_label
from ixc_assets.config.resolved import Dsn
from ixc_assets.errors import ConfigError, WarehouseError
from ixc_assets.local_postgres import LocalPostgres
from ixc_assets.warehouse.belongings import connect_to, etl_schemas
from ixc_assets.warehouse.database import Database
from ixc_assets.warehouse.forgetting import Removal, plan_removal
from ixc_assets.warehouse.tables import Table


class Search:
    def __init__(
        self,
        connections: ExitStack,
        places: Mapping[str, Place | ConfigError],
        client: str,
        stream: str | None,
    ) -> None:
        self._connections = connections
        self._client = client
        self._stream = stream
        self._own = places.get(client)
        self._others = {name: place for name, place in places.items() if name != client}
        self._in_use = {s for p in self._others.values() if isinstance(p, Place) for s in p.schemas}
        self._found_in: set[object] = set()
        self.removals: list[tuple[Database, Removal]] = []
        self.searched: list[str] = []
        self.faults: list[str] = []

    def run(self, only: Dsn | None) -> None:
        own = self._own
        if only:
            self._look_in(replace(own, dsn=only) if isinstance(own, Place) else self._in(only))
        elif isinstance(own, ConfigError):
            raise own
        elif not own:
            self._look_everywhere()
        elif own.dsn or LocalPostgres().exists():
            self._plan([own])
            self.searched.append(database_label(own.dsn))

    def _in(self, dsn: Dsn | None) -> Place:
        return Place(self._client, dsn)

    def _look_everywhere(self) -> None:
        dsns: list[Dsn | None] = [None] if LocalPostgres().exists() else []
        for name, other in self._others.items():
            if isinstance(other, ConfigError):
                self.faults.append(f"the database of {name}: {other}")
            elif other.dsn and other.dsn not in dsns:
                dsns.append(other.dsn)
        refusals = {}
        for dsn in dsns:
            try:
                self._look_in(self._in(dsn))
            except WarehouseError as error:
                refusals[database_label(dsn)] = error
        # One role may be refused what another is allowed.
        self.faults += [f"{db}: {why}" for db, why in refusals.items() if db not in self.searched]

    def _look_in(self, place: Place) -> None:
        with connect_to(place) as db:
            # Two DSNs may spell one database.
            database = tuple(db.row("SELECT pg_postmaster_start_time(), current_database()"))
            schemas = etl_schemas(db, place.name) or [place.etl_schema]
        if database not in self._found_in and self._plan(
            [replace(place, etl_schema=schema) for schema in schemas]
        ):
            self._found_in.add(database)
        if (label := database_label(place.dsn)) not in self.searched:
            self.searched.append(label)

    def _plan(self, places: list[Place]) -> bool:
        """They differ only in `etl_schema`. Returns whether there is anything to remove."""
        listed: list[Table] = []
        planned = []
        for place in places:
            with ExitStack() as stack:
                db = stack.enter_context(connect_to(place))
                removal = plan_removal(db, place, self._stream, self._in_use, listed)
                if not removal.is_empty:
                    self._connections.push(stack.pop_all())
                    planned.append((db, removal))
                    listed += removal.found.every_table
        self.removals += planned
        return bool(planned)
