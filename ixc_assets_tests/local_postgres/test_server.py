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

from ixc_assets.errors import WarehouseError, WarehouseUnavailableError
from ixc_assets.local_postgres import LocalPostgres, disk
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

    assert [db("stop"), db("stop")] == [
        "The local PostgreSQL was stopped.",
        "The local PostgreSQL was not running.",
    ]
    with socket.create_server(("127.0.0.1", int(parse_dsn(url)["port"]))):
        assert query(postgres.url(), "TABLE kept") == [{"word": "ação"}]


def test_a_data_folder_of_another_major_version_names_that_version(server):
    postgres, home = server
    postgres.url()
    postgres.stop()
    version = home / "postgres" / "data" / "PG_VERSION"
    real = version.read_text()
    version.write_text("99\n")
    with pytest.raises(WarehouseError, match="created by PostgreSQL 99"):
        postgres.url()
    version.write_text(real)


def test_a_private_home_folder_stays_private(tmp_path):
    postgres = LocalPostgres(tmp_path)
    try:
        assert query(postgres.url(), "SELECT 1")
        assert stat.S_IMODE(tmp_path.stat().st_mode) == 0o700
    finally:
        postgres.destroy()


def test_it_has_room_for_eight_runs_dagster_and_readers(postgres):
    [setting] = query(postgres.url(), "SHOW max_connections")
    assert int(setting["max_connections"]) >= 8 * 3 + 150


@pytest.fixture
def small_disk():
    folder = Path(tempfile.mkdtemp())
    mount = ["mount", "-t", "tmpfs", "-o", "size=200m,mode=755", "tmpfs", folder]
    if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
        folder.rmdir()
        pytest.skip("this user may not mount a small disk")
    yield folder
    LocalPostgres(folder).destroy()
    subprocess.run(["umount", "--lazy", folder], check=True)
    folder.rmdir()


def fill(folder):
    with (folder / "filler").open("wb") as filler:
        os.posix_fallocate(filler.fileno(), 0, shutil.disk_usage(folder).free)
    return folder / "filler"


def test_a_full_disk_is_named_and_freeing_it_is_enough(small_disk):
    postgres = LocalPostgres(small_disk)
    filler = fill(small_disk)
    with pytest.raises(WarehouseUnavailableError, match="disk is full"):
        postgres.url()
    filler.unlink()
    query(postgres.url(), "CREATE TABLE kept AS SELECT 1 AS one")
    assert postgres.full_disk() is None
    url = postgres.url()
    filler = fill(small_disk)
    with pytest.raises(psycopg2.Error):
        query(url, "INSERT INTO kept SELECT generate_series(1, 1000000)")
    assert "disk is full" in str(postgres.full_disk())
    postgres.stop()
    with pytest.raises(WarehouseUnavailableError, match="disk is full"):
        postgres.url()
    filler.unlink()
    assert query(postgres.url(), "TABLE kept") == [{"one": 1}]


def test_a_failure_to_start_reports_a_full_disk_only_when_it_is_full(server, monkeypatch):
    postgres, home = server
    postgres.url()
    postgres.stop()
    (home / "postgres" / "data" / "postgresql.auto.conf").write_text("not a setting")
    with pytest.raises(WarehouseError, match="failed in pg_ctl"):
        postgres.url()
    assert postgres.full_disk() is None
    monkeypatch.setattr(disk, "free_bytes", lambda folder: 2**20)
    with pytest.raises(WarehouseUnavailableError, match="disk is full: 1 MB"):
        postgres.url()
    assert "disk is full" in str(postgres.full_disk())
