from collections.abc import Mapping
from typing import Any

from dagster_postgres import DagsterPostgresStorage
from sqlalchemy import URL, QueuePool, event

from ixc_assets.config import config_path, values
from ixc_assets.config.document import environment
from ixc_assets.errors import ConfigError
from ixc_assets.local_postgres.server import DAGSTER, LocalPostgres

_APPLICATION = "ixc-assets storage"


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


@event.listens_for(QueuePool, "connect")
def _stay_open(connection: Any, _: Any) -> None:
    """The server must not end a connection that idles in a pool: Dagster would fail on its next use.

    Dagster makes its engines anew as it goes, so only a listener on every pool reaches them all.
    """
    parameters = getattr(connection, "get_dsn_parameters", None)
    is_ours = parameters and parameters().get("application_name") == _APPLICATION
    if is_ours and connection.server_version >= 140000:
        with connection.cursor() as cursor:
            cursor.execute("SET idle_session_timeout = 0")
        connection.commit()


def storage_dsn() -> dict[str, str]:
    given = environment(config_path()).get("DAGSTER_PG_URL")
    try:
        return values.dsn(given.strip() if given else LocalPostgres().url(DAGSTER))
    except ValueError as error:
        raise ConfigError(f"DAGSTER_PG_URL: {error}") from None
