import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.parse import quote

import psycopg2
import pytest
from psycopg2.extensions import parse_dsn

from ixc_assets.errors import ConfigError, WarehouseError
from ixc_assets.simulator import Simulator
from ixc_assets.sync.options import Options
from ixc_assets.sync.session import Run
from ixc_assets.warehouse.db.connection import connect
from ixc_assets.warehouse.etl.liveness import is_connected
from ixc_assets.warehouse.ownership.required_rights import missing_rights
from ixc_assets_tests.harness import free_port, is_page, program, row, rows, sync_stream, wait_for

pytestmark = pytest.mark.empty_database


def test_views_indexes_and_grants_survive_a_full_load_and_no_read_is_empty(isp):
    isp.source.load(rows(3000))
    isp.sync()
    isp.sql("""CREATE VIEW painel AS SELECT * FROM ixc.titulos;
               CREATE MATERIALIZED VIEW resumo AS SELECT count(*) FROM ixc.titulos;
               CREATE INDEX por_status ON ixc.titulos (status); GRANT SELECT ON ixc.titulos TO PUBLIC""")
    isp.source.load(rows(3000, status="R", novo="x"))
    seen = set()
    with ThreadPoolExecutor() as pool, closing(psycopg2.connect(isp.dsn)) as reader:
        reader.autocommit = True
        cursor = reader.cursor()
        load = pool.submit(isp.sync, full=True)
        while not load.done():
            cursor.execute("SELECT count(*), count(DISTINCT status) FROM painel")
            seen.add(cursor.fetchone())
    assert (load.result().changes.updated, seen) == (3000, {(3000, 1)})
    isp.sql("REFRESH MATERIALIZED VIEW resumo; REINDEX INDEX ixc.por_status")
    assert isp.value("SELECT has_table_privilege('public', 'ixc.titulos', 'SELECT')")


def test_a_kill_between_delete_and_insert_loses_nothing(isp):
    isp.source.load(rows(5))
    isp.sync()
    before = isp.table()
    isp.edit(2, status="R")
    isp.sql("""CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql
               AS 'BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NULL; END';
               CREATE TRIGGER stall BEFORE INSERT ON ixc.titulos EXECUTE FUNCTION stall()""")
    with closing(psycopg2.connect(isp.dsn)) as gate:
        gate.cursor().execute("SELECT pg_advisory_lock(1)")
        process = isp.start_cli("sync")
        wait_for(lambda: isp.value("SELECT count(*) FROM pg_locks WHERE objid = 1 AND NOT granted"))
        assert isp.table() == before
        process.kill()
        process.wait()
    assert isp.table() == before
    isp.sync()
    assert isp.column("status") == ["A", "R", "A", "A", "A"]


@pytest.mark.parametrize("mode", ["transaction", "session"])
def test_pgbouncer_is_refused_by_name_before_any_write_unless_in_session_mode(isp, mode):
    server, port = parse_dsn(isp.dsn), free_port()
    settings = isp.folder / "pgbouncer.ini"
    settings.write_text(
        f"[databases]\npooled = {' '.join(f'{key}={value}' for key, value in server.items())}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        f"auth_type = any\npool_mode = {mode}\napplication_name_add_host = 1\n"
    )
    isp.settings["postgres_dsn"] = f"postgres://anyone@127.0.0.1:{port}/pooled"
    isp.configure()
    isp.source.put(row(1))
    as_user = ["--user=nobody"] if os.geteuid() == 0 else []
    command = [program("pgbouncer"), *as_user, settings]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as pooler:
        try:
            assert any("listening on" in line for line in pooler.stderr)
            if mode == "session":
                client, seen = isp.client(), []
                with closing(connect(client)) as watch:
                    isp.on_request(is_page, lambda _: seen.append(is_connected(watch, "live")))
                    outcome = sync_stream(
                        client, client.streams[0], Run("live", ("titulos",), Options())
                    )
                    assert (outcome.table_rows, seen, is_connected(watch, "live")) == (
                        1,
                        [True],
                        False,
                    )
            else:
                with pytest.raises(WarehouseError, match="PgBouncer, in transaction mode"):
                    isp.sync()
                assert isp.everything_stored() == "[]"
        finally:
            pooler.kill()


@pytest.mark.parametrize("table", ["titulos", "titulos_history"])
def test_a_table_that_we_did_not_create_is_refused(isp, table):
    isp.configure(history=True)
    isp.sql(f"CREATE SCHEMA ixc; CREATE TABLE ixc.{table} AS SELECT 7 AS id")
    with pytest.raises(WarehouseError, match=f"ixc.{table} exists, and this stream did not create"):
        isp.sync()
    assert isp.sql(f"TABLE ixc.{table}") == [{"id": 7}]


def test_a_foreign_etl_schema_is_refused_and_etl_schema_picks_another(isp):
    isp.sql("CREATE SCHEMA etl; CREATE TABLE etl.checkpoints (theirs int)")
    isp.source.put(row(1))
    with pytest.raises(WarehouseError, match="`etl_schema`"):
        isp.sync()
    isp.settings |= {"etl_schema": 'Etl "%s" {x}', "schema_name": "it's: %d"}
    isp.configure(history=True)
    assert [isp.sync().full, isp.sync().full] == [True, False]
    assert isp.value("SELECT count(*) FROM pg_tables WHERE schemaname = 'etl'") == 1


def test_an_etl_schema_from_a_newer_release_is_refused(isp):
    isp.sync()
    isp.sql("UPDATE etl.ixc_assets_version SET version_num = '9999'")
    with pytest.raises(WarehouseError, match="newer ixc-assets"):
        isp.sync()


def test_a_changed_base_url_is_refused_until_confirmed_and_then_read_in_full(isp):
    isp.source.load(rows(3))
    isp.sync()
    with Simulator() as moved:
        moved.add_table("fn_areceber", rows(3, status="R"))
        isp.api["base_url"] = moved.base_url
        isp.configure()
        with pytest.raises(ConfigError, match="--accept-new-base-url"):
            isp.sync(full=True)
        assert not moved.requests
        assert [isp.sync(accept_new_base_url=True).full, isp.sync().full] == [True, False]
    assert isp.column("status") == ["R"] * 3


def test_a_changed_key_is_refused(isp):
    isp.source.put(row(1, id_cliente="5"))
    isp.sync()
    isp.configure(pk_column="id_cliente")
    with pytest.raises(ConfigError, match="keyed by `id`"):
        isp.sync()


def test_a_cascading_foreign_key_is_refused_before_it_deletes_the_users_rows(isp):
    isp.source.put(row(1))
    isp.sync()
    isp.sql("""CREATE TABLE notas (id bigint REFERENCES ixc.titulos ON DELETE CASCADE);
               INSERT INTO notas VALUES (1)""")
    isp.edit(1, status="R")
    with pytest.raises(WarehouseError, match="foreign key on notas"):
        isp.sync()
    assert isp.value("SELECT count(*) FROM notas") == 1


@pytest.mark.parametrize("spell", [str, quote], ids=["raw", "percent-encoded"])
def test_a_role_with_special_characters_in_its_password_syncs_once_it_has_the_rights_that_check_names(
    isp, spell
):
    role, password = f"role_{free_port()}", "p@ss: w/o#r?d%$&\\é'"
    isp.sql(f"CREATE ROLE {role} LOGIN PASSWORD %s", password)
    isp.settings["postgres_dsn"] = (
        f"postgres://{role}:{spell(password)}@{isp.dsn.partition('@')[2]}"
    )
    isp.configure()
    isp.source.put(row(1))
    with pytest.raises(WarehouseError, match="permission denied.*ixc-assets check"):
        isp.sync()
    [grant] = missing_rights(isp.client())
    isp.sql(grant)
    assert isp.sync().table_rows == 1
    assert not missing_rights(isp.client())
