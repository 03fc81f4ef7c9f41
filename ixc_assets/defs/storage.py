import os
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from dagster_postgres import DagsterPostgresStorage
from sqlalchemy import URL, Pool, event

from ixc_assets.config import config_path, values
from ixc_assets.config.document import environment
from ixc_assets.errors import ConfigError
from ixc_assets.local_postgres.server import DAGSTER, LocalPostgres
from ixc_assets.session_settings import SETTINGS, apply_settings

_APPLICATION = "ixc-assets storage"
# Dagster lets the server fill in times with no zone, and reads them back as UTC.
_SETTINGS = SETTINGS | {"timezone": "UTC"}


class Storage(DagsterPostgresStorage):
    """dagster-postgres at DAGSTER_PG_URL, in any usual spelling, or else on the local PostgreSQL.

    Resolving the address here also keeps its password out of `dagster.yaml` and of process lists.
    """

    @classmethod
    def config_type(cls) -> Any:
        return {}

    @classmethod
    def from_config_value(cls, inst_data: Any, config_value: Mapping[str, Any]) -> "Storage":
        dsn = storage_dsn() | {"application_name": _APPLICATION}
        login = dsn.pop("user", None), dsn.pop("password", None)
        url = URL.create("postgresql+psycopg2", *login, database=dsn.pop("dbname", None), query=dsn)
        return cls(url.render_as_string(hide_password=False), inst_data=inst_data)


@event.listens_for(Pool, "connect")
def _on_connect(connection: Any, _: Any) -> None:
    """Dagster keeps creating new engines, so only a listener on every pool reaches them all.

    The web server sets its own `statement_timeout` after this.
    """
    parameters = getattr(connection, "get_dsn_parameters", None)
    if parameters and parameters().get("application_name") == _APPLICATION:
        apply_settings(connection, _SETTINGS)


def storage_dsn() -> dict[str, str]:
    given = os.environ.get("DAGSTER_PG_URL") or _url_in_env_file(config_path())
    try:
        return values.dsn(given.strip() if given else LocalPostgres().url(DAGSTER))
    except ValueError as error:
        raise ConfigError(f"DAGSTER_PG_URL: {error}") from None


@cache
def _url_in_env_file(config: Path) -> str | None:
    """Read once, because each tick opens the storage, and must still alert if `.env` breaks."""
    return environment(config).get("DAGSTER_PG_URL")
