import os
import subprocess
from contextlib import closing
from pathlib import Path

import psycopg2
import pytest

from ixc_assets.errors import WarehouseError
from ixc_assets.local_postgres import LocalPostgres, disk, locales
from ixc_assets.local_postgres.binaries import find_binaries
from ixc_assets_tests import released
from ixc_assets_tests.harness import COMMAND, query, wait_for

RELEASED = Path(released.__file__).with_name("v0001") / "warehouse.sql"
NAMES = ["Álvaro", "Ana", "Ângela", "bia", "Çelso", "Érica", "Zé"]
USERS_OWN = """
    CREATE VIEW public.nomes AS SELECT id, razao FROM ixc.clientes;
    CREATE TABLE public."Minhas notas" (id serial PRIMARY KEY, nota text UNIQUE);
    INSERT INTO public."Minhas notas" (nota) VALUES ('JOÃO'), ('joão');
    GRANT USAGE ON SCHEMA ixc TO "Painel BI"; GRANT SELECT ON public.nomes TO "Painel BI";
    ALTER DEFAULT PRIVILEGES IN SCHEMA ixc GRANT SELECT ON TABLES TO "Painel BI";
    REVOKE CONNECT ON DATABASE warehouse FROM PUBLIC;
    GRANT CONNECT ON DATABASE warehouse TO "Painel BI" WITH GRANT OPTION;
    COMMENT ON DATABASE warehouse IS 'it''s 100% ours';
    ALTER DATABASE warehouse SET timezone = 'America/Manaus';
    ALTER ROLE "Painel BI" IN DATABASE warehouse SET search_path = ixc, public;
"""
PROPERTIES = """
    SELECT datdba, shobj_description(oid, 'pg_database'),
           (SELECT array_agg(a::text ORDER BY a::text COLLATE "C") FROM unnest(datacl) a) AS rights,
           (SELECT jsonb_object_agg(setrole, setconfig) FROM pg_db_role_setting
            WHERE setdatabase = d.oid) AS settings
    FROM pg_database d WHERE datname = 'warehouse'
"""


def folds(url):
    statement = """SELECT 'JOÃO' ILIKE '%joão%' AND upper('ação') = 'AÇÃO' AND lower('É') = 'é'
                          AND 'JOÃO' ~* 'joão' AND 'ção' ~ '^\\w+$' AS folds"""
    return query(url, statement)[0]["folds"]


def sorts(url):
    found = query(url, "SELECT unnest(%s) AS name ORDER BY 1", [NAMES[::-1]])
    return [row["name"] for row in found] == NAMES


def contents(url):
    dump = subprocess.check_output([find_binaries() / "pg_dump", url], text=True)
    lines = [line for line in dump.splitlines() if "restrict " not in line]
    return lines, query(url, PROPERTIES)


def databases(url):
    return {row["datname"] for row in query(url, "SELECT datname FROM pg_database")}


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("locale")
    url = LocalPostgres(folder).url()
    query(url, "ALTER SYSTEM SET fsync = off")
    query(url, """SELECT pg_reload_conf(); CREATE ROLE "Painel BI" LOGIN PASSWORD 'reader'""")
    yield folder
    LocalPostgres(folder).destroy()


@pytest.fixture
def older(home):
    """As 0.1.0 made and filled it, with a user's own objects."""
    postgres = LocalPostgres(home)
    url = postgres.url()
    query(postgres.url("dagster"), "DROP DATABASE warehouse WITH (FORCE)")
    query(postgres.url("dagster"), "CREATE DATABASE warehouse TEMPLATE template0 LOCALE 'C'")
    query(url, RELEASED.read_text())
    query(url, USERS_OWN)
    if "db stop" in postgres.locale_advice():
        pytest.skip("this machine has no locale but C")
    return postgres, url


def test_a_new_database_supports_portuguese_or_says_what_the_machine_lacks(postgres):
    url, advice = postgres.url(), postgres.locale_advice() or ""
    assert folds(url) is ("JOÃO" not in advice)
    assert sorts(url) is ("Ângela" not in advice)
    assert not advice or "no better locale" in advice
    [server] = query(
        url,
        """SELECT current_setting('server_version_num')::int >= 150000
                  AND EXISTS (SELECT FROM pg_collation WHERE collname = 'pt-BR-x-icu') AS has_icu""",
    )
    assert not (server["has_icu"] and advice)
    template = postgres.url("template1")
    assert (folds(template), sorts(template)) == (folds(url), sorts(url))


@pytest.mark.parametrize("system_locales", [("xx_XX", "C"), ("xx_XX",)])
def test_a_machine_without_icu_or_a_language_still_gets_a_database(
    tmp_path, monkeypatch, system_locales
):
    monkeypatch.setattr(locales, "_SYSTEM_LOCALES", system_locales)
    monkeypatch.setattr(locales, "ICU_DATABASES_SINCE", 10**7)
    postgres = LocalPostgres(tmp_path)
    assert postgres.locale_advice() is None
    assert not list(tmp_path.iterdir())
    try:
        url = postgres.url()
        assert not sorts(url)
        assert folds(url) is ("JOÃO" not in postgres.locale_advice())
        assert "sorts 'Ângela' after 'Zé'. This machine has no better" in postgres.locale_advice()
        assert not postgres.convert()
    finally:
        postgres.destroy()


def test_converting_keeps_everything_and_the_url(older, home):
    postgres, url = older
    before, names = contents(url), databases(url)
    assert not folds(url)
    assert postgres.locale_advice().endswith("Run `ixc-assets db convert`.")
    environment = os.environ | {"IXC_ASSETS_HOME": str(home)}
    assert "was converted." in subprocess.check_output(
        [*COMMAND, "db", "convert"], env=environment, text=True
    )
    assert (postgres.url(), contents(url), databases(url)) == (url, before, names)
    assert folds(url)
    assert sorts(url) is (postgres.locale_advice() is None)
    with closing(psycopg2.connect(url, user="Painel BI", password="reader")) as reader:
        cursor = reader.cursor()
        cursor.execute("SELECT count(*) FROM nomes")
        assert cursor.fetchone()[0] > 10
    assert not postgres.convert()


def test_a_conversion_that_is_killed_is_undone_and_can_be_repeated(older, home):
    postgres, url = older
    admin = postgres.url("dagster")
    query(
        url,
        """CREATE FUNCTION public.slow() RETURNS boolean LANGUAGE sql AS
           $$SELECT pg_sleep(CASE current_database() WHEN 'warehouse' THEN 0 ELSE 600 END) IS NOT NULL$$;
           ALTER TABLE public."Minhas notas" ADD CONSTRAINT slow CHECK (public.slow())""",
    )
    before, names = contents(url), databases(url)
    environment = os.environ | {"IXC_ASSETS_HOME": str(home)}
    with subprocess.Popen([*COMMAND, "db", "convert"], env=environment) as converting:
        try:
            wait_for(
                lambda: query(
                    admin, "SELECT pid FROM pg_stat_activity WHERE wait_event = 'PgSleep'"
                )
            )
            with pytest.raises(psycopg2.OperationalError):
                query(url, "SELECT 'no one can write to the original meanwhile'")
        finally:
            converting.kill()
    assert (postgres.url(), contents(url), databases(url)) == (url, before, names)
    query(url, "DROP FUNCTION public.slow CASCADE")
    assert postgres.convert()


def test_a_conversion_that_cannot_be_done_changes_nothing(older, monkeypatch):
    postgres, url = older
    query(url, 'CREATE UNIQUE INDEX folded ON public."Minhas notas" (lower(nota))')
    before, names = contents(url), databases(url)
    with pytest.raises(
        WarehouseError, match='unique index "folded".*Nothing was changed'
    ) as raised:
        postgres.convert()
    assert "joão" not in str(raised.value)
    with (
        closing(psycopg2.connect(url, application_name="ixc-assets 7")),
        pytest.raises(WarehouseError, match="in use by 'ixc-assets 7'"),
    ):
        postgres.convert()
    query(url, "CREATE TABLE big AS SELECT repeat('x', 1000) FROM generate_series(1, 25000)")
    monkeypatch.setattr(disk, "free_bytes", lambda folder: 50 * 2**20)
    with pytest.raises(WarehouseError, match="Converting needs .* MB of disk space"):
        postgres.convert()
    query(url, "DROP TABLE big")
    assert (contents(url), databases(url)) == (before, names)
