"""Opens the two sides of a comparison: the stream's source and its table."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.diagnostics.stored_state import has_warehouse, read_state_without_migrating
from ixc_assets.errors import ConfigError, SourceError, about
from ixc_assets.keys import Span
from ixc_assets.records.columns import Column
from ixc_assets.records.privacy import is_secret
from ixc_assets.sources import open_source
from ixc_assets.sources.protocol import Source
from ixc_assets.sync.connection_limiter import ConnectionLimiter
from ixc_assets.sync.events import Listener, Retried, ignore
from ixc_assets.sync.options import Options, sync_command
from ixc_assets.sync.planning.column_plan import ColumnPlan, plan_columns
from ixc_assets.sync.planning.preconditions import check_preconditions
from ixc_assets.warehouse.db.connection import Database, connect
from ixc_assets.warehouse.db.tables import StreamTables
from ixc_assets.warehouse.target.inspection import StoredState, stream_tables

# A comparison writes nothing, so it needs no confirmation. The other preconditions still apply,
# because without them it could be wrong or show private values.
_READ_ONLY_OPTIONS = Options(accept_erasure=True)


@dataclass(frozen=True)
class Sides:
    client: ClientConfig
    stream: StreamConfig
    source: Source
    """Not limited by the stream's `where`."""
    limiter: ConnectionLimiter
    db: Database
    state: StoredState

    @property
    def tables(self) -> StreamTables:
        return stream_tables(self.client, self.stream, self.state)

    def plan_columns(self, listed: tuple[str, ...]) -> ColumnPlan:
        return plan_columns(self.client, self.stream, self.state, listed, _READ_ONLY_OPTIONS)

    def is_private(self, column: Column) -> bool:
        entry, name = self.stream.entry, column.ixc_name
        return column.hashed or entry.is_personal(name) or is_secret(name, entry)


@contextmanager
def open_sides(
    client: ClientConfig, stream: StreamConfig, emit: Listener = ignore
) -> Iterator[Sides]:
    """It does not take the stream's lock, because a scheduled run would then skip the stream."""
    with about(client.name, stream.name):
        if not has_warehouse(client):
            raise _never_synced(client, stream)
        with (
            closing(connect(client)) as db,
            closing(ConnectionLimiter(client, stream.source, emit)) as limiter,
        ):
            state = read_state_without_migrating(db, client, stream)
            if not state.table:
                raise _never_synced(client, stream)
            check_preconditions(client, stream, state, _READ_ONLY_OPTIONS)
            with open_source(
                client, stream, limiter.take, lambda error, wait: emit(Retried(error.cause, wait))
            ) as source:
                # Only a database can be a replica, and the API would pay a request to say so.
                if stream.source == "mariadb" and (stale := source.survey(Span(0, 1)).staleness):
                    raise SourceError(stale.message)
                yield Sides(client, stream, source, limiter, db, state)


def _never_synced(client: ClientConfig, stream: StreamConfig) -> ConfigError:
    return ConfigError("There is no table to compare with.", f"Run {sync_command(client, stream)}.")
