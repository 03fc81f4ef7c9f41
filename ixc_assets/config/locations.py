"""Where each client's tables are. It reads nothing else, so it needs no token and no `Stream`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ixc_assets.config import values
from ixc_assets.config.document import SettingError, environment, expand, read_document
from ixc_assets.config.names import identifier
from ixc_assets.config.resolved import Dsn
from ixc_assets.errors import ConfigError


@dataclass(frozen=True)
class ClientLocation:
    name: str
    dsn: Dsn | None = field(default=None, repr=False)
    """None for the local PostgreSQL."""
    chosen_schema: str | None = None
    etl_schema: str = "etl"
    union_schema: str | None = None
    streams: frozenset[str] = frozenset()
    """The streams named in the YAML, which leaves out any that only a `Stream` class names."""
    is_configured: bool = True

    @property
    def database(self) -> str:
        return database_label(self.dsn)

    @property
    def schema_name(self) -> str:
        return self.chosen_schema or identifier(self.name)

    @property
    def home(self) -> str | None:
        """Its schema, unless it has left the config: then another installation may have that one."""
        return self.schema_name if self.is_configured else None

    @property
    def schemas(self) -> set[str]:
        return {self.schema_name, self.etl_schema, *filter(None, [self.union_schema])}


def read_locations(path: Path) -> dict[str, ClientLocation | ConfigError]:
    document, variables = read_document(path), environment(path)
    content = document.content if isinstance(document.content, dict) else {}
    locations: dict[str, ClientLocation | ConfigError] = {}
    for name, block in content.items():
        if not name.startswith("x-"):
            try:
                locations[name] = _location(
                    name, block if isinstance(block, dict) else {}, variables
                )
            except SettingError as error:
                locations[name] = document.error(error.location, error.problem)
    return locations


def database_label(dsn: Dsn | None) -> str:
    """A name for the database that contains no password."""
    if not dsn:
        return "the local PostgreSQL"
    server = dsn.get("host") or dsn.get("hostaddr") or dsn.get("service") or "localhost"
    return f"{server}:{dsn.get('port', '5432')}/{dsn.get('dbname') or dsn.get('user', '')}"


def _location(name: str, block: dict[str, Any], variables: Mapping[str, str]) -> ClientLocation:
    def setting(key: str) -> str | None:
        value = expand(block.get(key), variables, (name, key))
        return None if value is None else str(value).strip()

    try:
        dsn = None if (address := setting("postgres_dsn")) is None else values.dsn(address)
    except ValueError as error:
        raise SettingError((name, "postgres_dsn"), str(error)) from None
    entries = block["endpoints"] if isinstance(block.get("endpoints"), list) else []
    named = (e.get("name") or e.get("api_endpoint") if isinstance(e, dict) else e for e in entries)
    return ClientLocation(
        name=name,
        dsn=dsn,
        chosen_schema=setting("schema_name"),
        etl_schema=setting("etl_schema") or "etl",
        union_schema=setting("union_schema"),
        streams=frozenset(stream for stream in named if isinstance(stream, str)),
    )
