"""The Dagster instance that every command shares."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager

import dagster as dg
import psycopg2
from filelock import FileLock

from ixc_assets.cli.instance_settings import install_settings, settings_file
from ixc_assets.defs.internals.instance import hold_connections
from ixc_assets.defs.storage import storage_dsn
from ixc_assets.errors import ConfigError, WarehouseError


@contextmanager
def open_instance() -> Iterator[dg.DagsterInstance]:
    """The instance at DAGSTER_HOME. If that is not set, it is set to our own instance."""
    settings = settings_file()
    folder = settings.parent
    os.environ["DAGSTER_HOME"] = str(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # Also keeps two first runs from creating Dagster's tables at once.
        with FileLock(folder / "ixc-assets.lock"):
            install_settings()
            if is_our_storage := "ixc_assets.defs.storage" in settings.read_text():
                _try_storage()
            instance = dg.DagsterInstance.get()
    except OSError as error:
        raise ConfigError(
            f"Cannot write to {folder}: {error.strerror}.", "Set IXC_ASSETS_HOME to another folder."
        ) from None
    with instance:
        if is_our_storage:
            hold_connections(instance)
        yield instance


def _try_storage() -> None:
    """Dagster would retry a wrong address for a while, and end in a long traceback."""
    try:
        with closing(psycopg2.connect(**{"connect_timeout": 15, **storage_dsn()})):  # type: ignore[call-overload]
            pass
    except psycopg2.Error as error:
        cause = " ".join(str(error).split())
        raise WarehouseError(
            f"Cannot reach Dagster's storage: {cause}. Check DAGSTER_PG_URL."
        ) from None
