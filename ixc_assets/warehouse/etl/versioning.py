"""Creates and migrates the bookkeeping schema."""

from pathlib import Path

from psycopg2 import errorcodes, sql

from ixc_assets.config import ClientConfig, load_config
from ixc_assets.errors import ConfigError, WarehouseError
from ixc_assets.session_settings import apply_settings
from ixc_assets.warehouse.db import ddl
from ixc_assets.warehouse.db.connection import Address, Database, open_connection
from ixc_assets.warehouse.db.ddl import OnBlocked
from ixc_assets.warehouse.db.locks import lock_id
from ixc_assets.warehouse.db.tables import Table

_MIGRATIONS = Path(__file__).with_name("migrations")
HEAD = max(path.name[1:5] for path in _MIGRATIONS.glob("versions/v*.py"))
VERSION_TABLE = "ixc_assets_version"


def etl_version(db: Database, client: Address) -> str | None:
    """None if the schema is missing or empty. Raises if another program or a newer release wrote it."""
    tables = db.values(
        """SELECT relname FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace
           WHERE nspname = {schema}""",
        schema=client.etl_schema,
    )
    if not tables:
        return None
    if VERSION_TABLE not in tables:
        raise WarehouseError(
            f"The schema `{client.etl_schema}` contains tables that ixc-assets did not create.",
            "Set `etl_schema` to the name of a new or empty schema.",
        )
    version = str(db.value("SELECT version_num FROM {etl}.{t}", t=sql.Identifier(VERSION_TABLE)))
    if version > HEAD:
        raise WarehouseError(
            f"The schema `{client.etl_schema}` was written by a newer ixc-assets.",
            "Upgrade ixc-assets on this machine.",
        )
    return version


def ensure_schema(db: Database, name: str) -> None:
    # CREATE SCHEMA IF NOT EXISTS needs the right to create even when the schema exists.
    with db.transaction():
        db.run("SELECT pg_advisory_xact_lock({lock})", lock=lock_id("schema", name))
        if not db.value("SELECT true FROM pg_namespace WHERE nspname = {name}", name=name):
            db.run("CREATE SCHEMA {name}", name=sql.Identifier(name))


def migrate(db: Database, client: Address, config: Path, on_blocked: OnBlocked) -> None:
    """Creates the schema, or brings it to the current version."""
    if etl_version(db, client) != HEAD:
        ensure_schema(db, client.etl_schema)
        altered = [
            Table(client.etl_schema, name)
            for name in ("stream_runs", "stream_health", "dead_letters", "pipeline_runs")
        ]
        ddl.retry_while_locked(db, altered, lambda: _try_to_upgrade(client, config), on_blocked)


def migrate_if_present(
    db: Database, client: Address, config: Path, on_blocked: OnBlocked = lambda blocker: None
) -> bool:
    """For a command that reads the schema. Returns whether there is one."""
    if (version := etl_version(db, client)) not in (None, HEAD):
        migrate(db, client, config, on_blocked)
    return bool(version)


def _clients(config: Path) -> list[ClientConfig]:
    """A migration converts the records of other clients too, without their settings if it must."""
    try:
        return list(load_config(config).clients.values())
    except ConfigError:
        return []


def _try_to_upgrade(client: Address, config_file: Path) -> bool:
    import sqlalchemy
    from alembic import command
    from alembic.config import Config

    engine = sqlalchemy.create_engine(
        "postgresql+psycopg2://",
        creator=lambda: open_connection(client),
        poolclass=sqlalchemy.NullPool,
    )
    sqlalchemy.event.listen(engine, "connect", lambda connection, _: apply_settings(connection))
    config = Config()
    scripts = str(_MIGRATIONS)
    config.set_main_option("script_location", scripts.replace("%", "%%"))
    try:
        with engine.begin() as connection:
            connection.execute(
                sqlalchemy.text(
                    """SELECT pg_advisory_xact_lock(:lock),
                              set_config('search_path', quote_ident(:schema), true)"""
                ),
                {"lock": lock_id("schema", client.etl_schema), "schema": client.etl_schema},
            )
            connection.exec_driver_sql(f"SET LOCAL lock_timeout = {ddl.ATTEMPT_MS}")
            config.attributes.update(
                connection=connection, schema=client.etl_schema, clients=_clients(config_file)
            )
            command.upgrade(config, HEAD)
    except sqlalchemy.exc.DBAPIError as error:
        if getattr(error.orig, "pgcode", None) in (
            errorcodes.LOCK_NOT_AVAILABLE,
            errorcodes.DEADLOCK_DETECTED,
        ):
            return False
        cause = str(error.orig).partition("\n")[0]
        raise WarehouseError(
            f"Cannot set up the schema `{client.etl_schema}`: {cause}.",
            "Check that the role in `postgres_dsn` has the CREATE privilege on that schema.",
        ) from None
    return True
