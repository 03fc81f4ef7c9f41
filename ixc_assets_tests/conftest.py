import os
import sys

import dagster as dg
import pytest

from ixc_assets.local_postgres import LocalPostgres
from ixc_assets.simulator import Simulator
from ixc_assets_tests.harness import NOON, Isp, create_database, drop_database, query


@pytest.fixture(scope="session")
def postgres(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(("IXC_", "DAGSTER_")) and name != "IXC_ASSETS_PG_BIN":
                patch.delenv(name)
        patch.setenv("IXC_ASSETS_HOME", str(home))
        server = LocalPostgres(home)
        query(server.url(), "ALTER SYSTEM SET fsync = off")
        query(server.url(), "SELECT pg_reload_conf()")
        yield server
        server.destroy()


@pytest.fixture
def isp(postgres, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    dsn = create_database(postgres)
    with Simulator() as simulator:
        simulator.clock = NOON
        yield Isp(simulator, dsn, tmp_path)
        assert not simulator.writes
    drop_database(postgres, dsn)


@pytest.fixture
def dagster_storage(postgres, monkeypatch):
    """An empty database as Dagster's storage, for the commands that a test starts."""
    dsn = create_database(postgres)
    monkeypatch.setenv("DAGSTER_PG_URL", dsn)
    yield dsn
    drop_database(postgres, dsn)


@pytest.fixture
def instance():
    with dg.DagsterInstance.ephemeral() as ephemeral:
        yield ephemeral
