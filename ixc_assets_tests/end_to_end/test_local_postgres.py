import os
import shutil
import socket
import stat
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psycopg2
import pytest
from psycopg2.extensions import parse_dsn

from ixc_assets.errors import WarehouseError
from ixc_assets.local_postgres import LocalPostgres
from ixc_assets_tests.harness import COMMAND, query

AWKWARD = 'meu diretório "$HOME"'


@pytest.fixture
def server():
    """In a folder that every user can enter, with an awkward name."""
    parent = Path(tempfile.mkdtemp())
    parent.chmod(0o755)
    postgres = LocalPostgres(parent / AWKWARD)
    yield postgres, parent / AWKWARD
    postgres.destroy()
    shutil.rmtree(parent)


def test_it_starts_once_is_private_and_keeps_its_data_across_a_stop(server):
    postgres, home = server

    def db(command):
        environment = os.environ | {"IXC_ASSETS_HOME": str(home)}
        return subprocess.check_output(
            [*COMMAND, "db", command], env=environment, text=True
        ).strip()

    with ThreadPoolExecutor() as pool:
        [url] = set(pool.map(db, ["url"] * 3))
    query(url, "CREATE TABLE kept AS SELECT 'ação' AS word")
    assert query(url, "SHOW listen_addresses") == [{"listen_addresses": "127.0.0.1"}]
    assert {rule["auth_method"] for rule in query(url, "TABLE pg_hba_file_rules")} == {
        "scram-sha-256"
    }
    assert stat.S_IMODE((home / "postgres.json").stat().st_mode) == 0o600
    with pytest.raises(psycopg2.OperationalError, match="password"):
        psycopg2.connect(url, password="guess")

    assert [db("stop"), db("stop")] == ["Stopped.", "It was not running."]
    with socket.create_server(("127.0.0.1", int(parse_dsn(url)["port"]))):
        assert query(postgres.url(), "TABLE kept") == [{"word": "ação"}]


def test_a_data_folder_of_another_major_version_names_that_version(server):
    postgres, home = server
    postgres.url()
    postgres.stop()
    version = home / "postgres" / "data" / "PG_VERSION"
    real = version.read_text()
    version.write_text("99\n")
    with pytest.raises(WarehouseError, match="made by PostgreSQL 99"):
        postgres.url()
    version.write_text(real)


def test_a_private_home_folder_stays_private(postgres):
    assert stat.S_IMODE(Path(os.environ["IXC_ASSETS_HOME"]).stat().st_mode) == 0o700
