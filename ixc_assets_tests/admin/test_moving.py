"""Moving a warehouse, with the commands that docs/clients.md gives."""

import os
import re
import subprocess
import sys
from datetime import date
from pathlib import Path

import pytest

from ixc_assets.local_postgres import LocalPostgres
from ixc_assets.local_postgres.binaries import find_binaries
from ixc_assets.sync.events import Warned
from ixc_assets_tests.admin.test_readers import health_of, readable, role_of, url_of
from ixc_assets_tests.harness import (
    CLIENT,
    build_metrics,
    create_database,
    drop_database,
    query,
    rows,
)
from ixc_assets_tests.lifecycle import all_of, fill_warehouse, run, sync

PAGE = (Path(__file__).parents[2] / "docs" / "clients.md").read_text()
COPY, CLEAR_AWAY = re.findall(r"```sh\n(.*?)```", PAGE.partition("## Moving")[2], re.S)


@pytest.fixture(scope="module")
def old_home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("old-home")
    yield folder
    LocalPostgres(folder).destroy()


@pytest.fixture
def new_dsn(isp, old_home, monkeypatch):
    """The ISP has lived in the local PostgreSQL. The new database's owner is no superuser."""
    monkeypatch.setenv("IXC_ASSETS_HOME", str(old_home))
    database = isp.dsn.rpartition("/")[2]
    isp.sql(
        f"CREATE ROLE {database} LOGIN PASSWORD 'p'; ALTER DATABASE {database} OWNER TO {database}"
    )
    dsn = f"postgresql://{database}:p@{isp.dsn.partition('@')[2]}"
    monkeypatch.setenv("WAREHOUSE_DSN", dsn)
    del isp.settings["postgres_dsn"]
    isp.dsn = LocalPostgres().url()
    isp.sql("DROP SCHEMA IF EXISTS etl, minha_empresa CASCADE")
    fill_warehouse(isp)
    return dsn


def shell(isp, commands):
    path = os.pathsep.join([str(Path(sys.executable).parent), str(find_binaries()), os.defpath])
    environment = os.environ | {"PATH": path}
    subprocess.run(["sh", "-ec", commands], cwd=isp.folder, env=environment, check=True)


def point_at(isp, dsn):
    isp.dsn = isp.settings["postgres_dsn"] = dsn
    isp.configure()


def filed(isp):
    return [(letter["key"], letter["created_at"]) for letter in isp.letters()]


def warnings(isp):
    return " ".join(str(event) for event in isp.events if isinstance(event, Warned))


@pytest.mark.empty_database
def test_after_the_documented_move_the_next_run_carries_on(isp, new_dsn):
    before, letters = all_of(isp, "minha_empresa"), filed(isp)
    shell(isp, COPY)
    point_at(isp, new_dsn)
    assert (isp.sync().mode, warnings(isp)) == ("delta", "")
    assert (all_of(isp, "minha_empresa"), filed(isp)) == (before, letters)
    assert sync(isp, CLIENT, "vendas").resumed
    assert not warnings(isp)

    shell(isp, f"{CLEAR_AWAY.rstrip()} --yes")
    assert CLIENT not in isp.everything_stored(LocalPostgres().url())
    assert all_of(isp, "minha_empresa")["titulos_history"] == before["titulos_history"]


@pytest.mark.parametrize("options", ["", "--schema=minha_empresa"])
@pytest.mark.empty_database
def test_snapshots_and_readers_continue_after_the_move(isp, postgres, new_dsn, options):
    def days(dsn):
        return len(query(dsn, "SELECT DISTINCT dia FROM minha_empresa.kpi_inadimplencia"))

    isp.settings["metrics"] = True
    isp.configure()
    build_metrics(isp.client(), date(2026, 3, 9))
    old_url = url_of(isp)
    shell(isp, COPY.replace("pg_dump", f"pg_dump {options}"))
    query(postgres.url(), f"ALTER ROLE {role_of(new_dsn)} CREATEROLE")
    point_at(isp, new_dsn)
    isp.sync()
    build_metrics(isp.client())
    new_url = url_of(isp)
    assert (days(old_url), days(new_url)) == (1, 2)
    assert readable(new_url) == readable(old_url)
    assert health_of(new_url) == {CLIENT}


def test_the_documented_database_sorts_in_portuguese(postgres):
    [statement] = re.findall(r"CREATE DATABASE.*?;", PAGE, re.S)
    query(postgres.url(), statement.replace("warehouse OWNER ixc", "moved"))
    dsn = postgres.url().rpartition("/")[0] + "/moved"
    assert query(dsn, "SELECT 'Ângela' < 'Zé' AND 'JOÃO' ILIKE 'joão' AS ok") == [{"ok": True}]
    drop_database(postgres, dsn)


@pytest.mark.empty_database
def test_changing_only_the_dsn_says_so_and_the_history_can_still_be_moved(isp, new_dsn):
    history = all_of(isp, "minha_empresa")["titulos_history"]
    point_at(isp, new_dsn)
    isp.sync()
    assert "the local PostgreSQL still has minha_empresa.titulos (19 rows)" in warnings(isp)
    assert "titulos_history (21 rows)" in warnings(isp)
    assert re.search(r'"(.*)" in docs/clients.md', warnings(isp))[1] in PAGE

    run(isp, "forget", "--client", CLIENT, "--dsn-variable", "WAREHOUSE_DSN", "--yes")
    shell(isp, COPY.replace("pg_dump", "pg_dump --schema=minha_empresa"))
    assert (isp.sync().mode, warnings(isp)) == ("full", "")
    assert all_of(isp, "minha_empresa")["titulos_history"] == history
    assert len(isp.letters()) == 1


def test_a_client_that_left_the_config_is_found_in_the_local_database(isp, new_dsn):
    isp.config.write_text("")
    LocalPostgres().stop()
    assert "from the local PostgreSQL" in run(isp, "forget", "--client", CLIENT, "--yes")
    assert CLIENT not in isp.everything_stored(LocalPostgres().url())


def test_leaving_any_other_database_says_so_once_and_no_secret_is_kept(isp, postgres, monkeypatch):
    monkeypatch.setenv("IXC_ASSETS_HOME", str(isp.folder / "home"))
    isp.source.load(rows(3))
    isp.sync()
    assert not warnings(isp)
    old, new = isp.dsn, create_database(postgres)
    point_at(isp, new)
    isp.sync()
    assert f"`postgres_dsn` pointed to {old.partition('@')[2]} before" in warnings(isp)
    isp.sync()
    query(new, "DROP TABLE ixc.titulos")
    isp.sync()
    assert not warnings(isp)
    kept = [(path, path.is_file() and path.read_text()) for path in isp.folder.glob("home/**/*")]
    assert re.search(r":(\w+)@", old)[1] not in str(kept)
    assert not LocalPostgres().exists()
    drop_database(postgres, new)
