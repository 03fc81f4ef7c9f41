import gc
import os
import shutil
import sys
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path

import dagster as dg
import pytest
from psycopg2.extensions import parse_dsn

from ixc_assets.local_postgres import LocalPostgres
from ixc_assets.simulator import Simulator
from ixc_assets.warehouse.db.connection import connect
from ixc_assets.warehouse.etl.versioning import migrate
from ixc_assets_tests.drills.new_servers import NewServers
from ixc_assets_tests.harness import NOON, Isp, create_database, drop_database, query
from ixc_assets_tests.ixc_database import IxcDatabase
from ixc_assets_tests.mariadb_server import SMALL, MariaDb
from ixc_assets_tests.mirror import Mirror, MirroredIsp
from ixc_assets_tests.unattended import daemon, instances, webhook  # noqa: F401

MEMORY = Path("/dev/shm")
QUICK_SETTINGS = {
    "fsync": "off",
    "full_page_writes": "off",
    "wal_level": "minimal",
    "max_wal_senders": "0",
    "max_wal_size": "256MB",
    # Creating or dropping a database goes through all the buffers.
    "shared_buffers": "32MB",
}
START_WITHOUT_ETL = {"cli", "diagnostics", "project", "released"}
"""The folders whose tests mostly begin before the first sync, or restore an older `etl`."""


def pytest_addoption(parser):
    parser.addoption("--mariadb", action="store_true", help="use MariaDB in every test with `isp`")
    parser.addoption(
        "--new-servers",
        help="run only the MariaDB and reader tests, on the servers unpacked in this folder",
    )


def pytest_configure(config):
    if folder := config.getoption("new_servers"):
        config.pluginmanager.register(NewServers(Path(folder)))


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
def postgres():
    has_room = os.access(MEMORY, os.W_OK) and shutil.disk_usage(MEMORY).free > 4 * 2**30
    with ExitStack() as stack:
        folder = tempfile.TemporaryDirectory(prefix="ixc-tests-", dir=MEMORY if has_room else None)
        home = Path(stack.enter_context(folder))
        home.chmod(0o711)  # Under root, the server runs as another user.
        patch = stack.enter_context(pytest.MonkeyPatch.context())
        for name in list(os.environ):
            if name.startswith(("IXC_", "DAGSTER_")) and name != "IXC_ASSETS_PG_BIN":
                patch.delenv(name)
        patch.setenv("IXC_ASSETS_HOME", str(home))
        server = LocalPostgres(home)
        stack.callback(server.destroy)
        allow_quick_logins(url := server.url())
        for name, value in QUICK_SETTINGS.items():
            query(url, f"ALTER SYSTEM SET {name} = %s", [value])
        server.stop()
        server.url()
        yield server


@pytest.fixture(scope="session")
def migrated_template(postgres, tmp_path_factory):
    """The name of a database that has only a new `etl`."""
    dsn = create_database(postgres)
    with Simulator() as simulator:
        client = Isp(simulator, dsn, tmp_path_factory.mktemp("template")).client()
    with closing(connect(client)) as db:
        migrate(db, client, client.config_file, print)
    # VACUUM spares each copy some work on the catalog, but removes a cache that the next login writes.
    query(dsn, "VACUUM (FREEZE, ANALYZE) pg_class, pg_attribute, pg_type, pg_depend, pg_constraint")
    query(dsn, "SELECT")
    return dsn.rpartition("/")[2]


@pytest.fixture
def template(request):
    """What the warehouse of `isp` is a copy of."""
    if request.path.parent.name in START_WITHOUT_ETL or request.node.get_closest_marker(
        "empty_database"
    ):
        return "template1"
    return request.getfixturevalue("migrated_template")


@pytest.fixture(scope="session")
def mariadb():
    with closing(MariaDb(*SMALL, "--skip-ssl")) as server:
        yield server


@pytest.fixture
def source_name():
    return "api"


@pytest.fixture
def isp(postgres, template, source_name, tmp_path, monkeypatch, request):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    dsn = create_database(postgres, template)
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
