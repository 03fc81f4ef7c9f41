"""Settings with every default applied. Secrets stay out of reprs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path
from typing import Literal
from zoneinfo import ZoneInfo

from pydantic import BaseModel

from ixc_assets.catalog import Entry
from ixc_assets.config import cron
from ixc_assets.errors import ConfigError, suggestion

Dsn = Mapping[str, str]
"""libpq connection parameters."""


@dataclass(frozen=True)
class ApiConfig:
    base_url: str
    token: str = field(repr=False)
    """In base64, as the Authorization header takes it."""
    max_concurrency: int
    max_retries: int
    backoff_factor: float
    timeout: timedelta
    ca_bundle: Path | None
    method: Literal["GET", "POST"]


@dataclass(frozen=True)
class StreamConfig:
    """Column names in `fields`, `exclude`, `hash`, `types` and `history_columns` are lower case."""

    name: str
    api_endpoint: str
    description: str
    strategy: Literal["full", "delta"]
    pk_column: str
    filter_prefix: str
    replication_key: str | None
    page_size: int
    fields: frozenset[str] | None
    exclude: frozenset[str]
    hash: frozenset[str]
    types: Mapping[str, str]
    history: bool
    history_columns: frozenset[str] | None
    reconcile: bool
    lookback: timedelta
    max_dead_letters: int
    schedule: str | None
    full_schedule: str | None
    schema: type[BaseModel] | None
    entry: Entry = field(repr=False)

    @property
    def history_table(self) -> str:
        return f"{self.name}_history"

    @property
    def overdue_after(self) -> timedelta | None:
        """How long it may go without a success. None if it has no schedule."""
        schedule = self.schedule or self.full_schedule
        return cron.overdue_after(schedule) if schedule else None


@dataclass(frozen=True)
class ClientConfig:
    name: str
    identifier: str
    dsn: Dsn | None = field(repr=False)
    """None for the local PostgreSQL."""
    schema_name: str
    etl_schema: str
    timezone: ZoneInfo
    schedule: str | None
    full_schedule: str | None
    retention: timedelta
    webhook_url: str | None = field(repr=False)
    hash_key: bytes = field(repr=False)
    api: ApiConfig
    streams: tuple[StreamConfig, ...]


@dataclass(frozen=True)
class Config:
    path: Path
    clients: Mapping[str, ClientConfig]
    broken: Mapping[str, ConfigError]
    """Clients whose settings could not be loaded. They do not stop the others."""

    def only(self, client: str | None) -> "Config":
        """The config cut down to one client, or whole for None."""
        if client is None:
            return self
        if client in self.broken:
            return Config(self.path, {}, {client: self.broken[client]})
        if client not in self.clients:
            known = [*self.clients, *self.broken]
            hint = suggestion(client, known) or f" It has: {', '.join(known)}."
            raise ConfigError(f"{self.path} has no client `{client}`.{hint}")
        return Config(self.path, {client: self.clients[client]}, {})
