"""Settings with every default applied. Secrets stay out of reprs."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import timedelta
from pathlib import Path
from typing import Literal
from zoneinfo import ZoneInfo

from pydantic import BaseModel, Field

from ixc_assets.catalog import Entry
from ixc_assets.config.allowed_hours import ALWAYS, AllowedHours
from ixc_assets.config.report import ReportConfig
from ixc_assets.config.settings import EndpointSettings, HistorySettings, SourceName
from ixc_assets.config.values import MariaDbLogin
from ixc_assets.errors import ConfigError, suggestion

Dsn = Mapping[str, str]
"""libpq connection parameters."""


@dataclass(frozen=True)
class SourceConfig:
    max_concurrency: int
    max_retries: int
    backoff_factor: float
    timeout: timedelta
    ca_bundle: Path | None
    tls_fingerprint: str | None
    """The SHA-256 of the only certificate to trust, in bare lower-case hex."""
    busy_hours: AllowedHours | None


@dataclass(frozen=True)
class ApiConfig(SourceConfig):
    base_url: str
    token: str = field(repr=False)
    """In base64, as the Authorization header takes it."""
    method: Literal["GET", "POST"]
    allowed_hours: AllowedHours = ALWAYS


@dataclass(frozen=True)
class MariaDbConfig(SourceConfig):
    dsn: MariaDbLogin
    tls: bool
    tls_verify_by_password: bool


class StreamConfig(EndpointSettings):
    """Column names in its lists and conditions are in lower case."""

    source: SourceName
    table: str | None
    """The table in IXC's database. None for a stream that uses the API."""
    follows_table_rule: bool
    """Whether the source has only the rows of `table` that meet the entry's `table_rule`."""
    model: type[BaseModel] | None
    """The `schema` of its `Stream`."""
    entry: Entry = Field(repr=False)
    chosen: frozenset[str]
    """The settings that the user gave. If one cannot work, the run fails. A default falls back instead."""

    def omits_as_personal(self, column: str) -> bool:
        """Whether `personal: exclude` leaves the column out."""
        return (
            self.personal == "exclude"
            and column.lower() not in self.hash | self.keep_personal
            and self.entry.is_personal(column)
        )

    def narrowing(self, where: Collection[str]) -> set[str]:
        """The conditions that may leave out rows which the entry's `table_rule` would keep."""
        return set(where).difference(self.entry.table_rule.get("always", ()))

    @property
    def history_columns(self) -> frozenset[str] | None:
        return self.history.columns if isinstance(self.history, HistorySettings) else None

    @property
    def history_table(self) -> str:
        return f"{self.name}_history"

    @property
    def reused_table(self) -> str:
        """For the rows that `keep_deleted` kept, and whose keys IXC gave to other rows."""
        return f"{self.name}_reused"


@dataclass(frozen=True)
class ClientConfig:
    name: str
    identifier: str
    config_file: Path
    dsn: Dsn | None = field(repr=False)
    """None for the local PostgreSQL."""
    schema_name: str
    etl_schema: str
    union_schema: str | None
    timezone: ZoneInfo
    schedule: str | None
    full_schedule: str | None
    retention: timedelta
    webhook_url: str | None = field(repr=False)
    heartbeat_url: str | None = field(repr=False)
    hash_key: bytes = field(repr=False)
    api: ApiConfig | None
    mariadb: MariaDbConfig | None
    streams: tuple[StreamConfig, ...]
    """Includes the paused streams. If the client is paused, all its streams are."""
    display_name: str = ""
    """The ISP's name. It is `name`, unless the config gives one."""
    report: ReportConfig = field(default_factory=ReportConfig)
    metrics: bool = False
    not_churn: tuple[int, ...] | None = None
    """The reasons for cancelling that do not count as churn. None leaves that to IXC."""

    def hours_of(self, stream: StreamConfig) -> AllowedHours:
        return self.api.allowed_hours if self.api and stream.source == "api" else ALWAYS

    def with_retries(self, at_most: int) -> "ClientConfig":
        api, mariadb = self.api, self.mariadb
        return replace(
            self,
            api=api and replace(api, max_retries=min(at_most, api.max_retries)),
            mariadb=mariadb and replace(mariadb, max_retries=min(at_most, mariadb.max_retries)),
        )


@dataclass(frozen=True)
class ClientWithoutSecrets:
    """A client that lacks only its secrets. Its tables can be described, though it cannot sync."""

    client: ClientConfig
    """With placeholders for what is not set."""
    has_database: bool


@dataclass(frozen=True)
class Config:
    path: Path
    clients: Mapping[str, ClientConfig]
    broken: Mapping[str, ConfigError]
    """Clients whose settings could not be loaded. They do not stop the others."""
    without_secrets: Mapping[str, ClientWithoutSecrets] = field(default_factory=dict)
    """The broken clients whose only error is a secret that is not set."""

    def with_placeholders(self) -> "Config":
        """For describing the tables, as in CI, where secrets may be unset. Never sync with it."""
        clients = {name: incomplete.client for name, incomplete in self.without_secrets.items()}
        broken = {name: error for name, error in self.broken.items() if name not in clients}
        return Config(self.path, {**self.clients, **clients}, broken)

    def streams_named(
        self, names: Collection[str] | None
    ) -> Iterator[tuple[ClientConfig, list[StreamConfig]]]:
        """Each client that has any of these streams, with those streams. No names means all."""
        for client in self.clients.values():
            if streams := [each for each in client.streams if not names or each.name in names]:
                yield client, streams

    def only(self, client: str | None) -> "Config":
        """The config with only this client, or the whole config for None."""
        if client is None:
            return self
        if client in self.broken:
            without_secrets = {
                name: each for name, each in self.without_secrets.items() if name == client
            }
            return Config(self.path, {}, {client: self.broken[client]}, without_secrets)
        if client not in self.clients:
            known = [*self.clients, *self.broken]
            hint = suggestion(client, known) or f" Its clients are: {', '.join(known)}."
            raise ConfigError(f"{self.path} has no client `{client}`.", hint.strip())
        return Config(self.path, {client: self.clients[client]}, {})
