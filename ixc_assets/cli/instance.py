"""The Dagster instance that every command shares."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.resources import files
from pathlib import Path

import dagster as dg
import psycopg2
from filelock import FileLock

from ixc_assets.defs.internals.instance import hold_connections
from ixc_assets.defs.storage import storage_dsn
from ixc_assets.errors import ConfigError, WarehouseError
from ixc_assets.home import home


def packaged(name: str) -> Path:
    return Path(str(files("ixc_assets.defs") / name))


@contextmanager
def open_instance() -> Iterator[dg.DagsterInstance]:
    """The instance at DAGSTER_HOME if the user has one, else our own, which it then points at."""
    folder = Path(os.environ.get("DAGSTER_HOME") or home() / "dagster").expanduser()
    os.environ["DAGSTER_HOME"] = str(folder.absolute())
    settings = folder / "dagster.yaml"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # Also keeps two first runs from creating Dagster's tables at once.
        with FileLock(folder / "ixc-assets.lock"):
            if not settings.exists():
                settings.write_bytes(packaged("dagster.yaml").read_bytes())
            if is_our_storage := "ixc_assets.defs.storage" in settings.read_text():
                _try_storage()
            instance = dg.DagsterInstance.get()
    except OSError as error:
        raise ConfigError(
            f"Cannot write to {folder}: {error.strerror}. Point IXC_ASSETS_HOME at another folder."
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
