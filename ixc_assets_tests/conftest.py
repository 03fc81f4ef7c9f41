import gc
import os
import sys
from contextlib import closing
from pathlib import Path

import dagster as dg
import pytest
from psycopg2.extensions import parse_dsn

from ixc_assets.local_postgres import LocalPostgres
from ixc_assets.simulator import Simulator
from ixc_assets_tests.harness import NOON, Isp, create_database, drop_database, query
from ixc_assets_tests.ixc_database import IxcDatabase
from ixc_assets_tests.mariadb_server import MariaDb
from ixc_assets_tests.mirror import Mirror, MirroredIsp
from ixc_assets_tests.unattended import daemon, webhook  # noqa: F401


def pytest_addoption(parser):
    parser.addoption("--mariadb", action="store_true", help="use MariaDB in every test with `isp`")


def pytest_collection_finish():
    """The garbage collector would scan every imported module again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_generate_tests(metafunc):
    if "source_name" not in metafunc.fixturenames:
        return
    has_mark = metafunc.definition.get_closest_marker
    is_asked = metafunc.config.getoption("mariadb") and "erp" not in metafunc.fixturenames
    if is_asked or has_mark("only_mariadb"):
        metafunc.parametrize("source_name", ["mariadb"])
    elif has_mark("both_sources"):
        metafunc.parametrize("source_name", ["api", "mariadb"])


def allow_quick_logins(url):
    """SCRAM is slow on purpose, and the tests connect tens of thousands of times."""
    password = parse_dsn(url)["password"]
    rules = Path(query(url, "SHOW hba_file")[0]["hba_file"])
    rules.write_text(rules.read_text().replace("scram-sha-256", "md5"))
    query(url, "SELECT pg_reload_conf()")
    query(url, "SET password_encryption = md5; ALTER ROLE CURRENT_USER PASSWORD %s", [password])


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
        allow_quick_logins(server.url())
        query(server.url(), "SELECT pg_reload_conf()")
        yield server
        server.destroy()


@pytest.fixture(scope="session")
def mariadb():
    with closing(MariaDb()) as server:
        yield server


@pytest.fixture
def source_name():
    return "api"


@pytest.fixture
def isp(postgres, source_name, tmp_path, monkeypatch, request):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    dsn = create_database(postgres)
    with Simulator() as simulator:
        simulator.clock = NOON
        if source_name == "api":
            yield Isp(simulator, dsn, tmp_path)
        else:
            with closing(Mirror(simulator, request.getfixturevalue("mariadb"))) as mirror:
                yield MirroredIsp(simulator, dsn, tmp_path, mirror)
        assert not simulator.writes
    drop_database(postgres, dsn)


@pytest.fixture
def erp(isp, mariadb):
    with closing(IxcDatabase(isp, mariadb)) as database:
        yield database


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
