from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg2
import pytest

from ixc_assets.errors import ConfigError, WarehouseError
from ixc_assets.simulator import Simulator
from ixc_assets.sync.options import Options
from ixc_assets.sync.session import Run, open_session
from ixc_assets.warehouse.db import ddl
from ixc_assets_tests.harness import CLIENT, query, wait_for
from ixc_assets_tests.lifecycle import (
    add_client,
    all_of,
    edit_config,
    fill_warehouse,
    restore_first_release,
    rows_by_client,
    run,
    schemas,
    share_a_union,
    sync,
)
from ixc_assets_tests.released.v0001 import source

OLD_SCHEMA = "minha_empresa"


def rename(isp, old=CLIENT, new="nova"):
    return run(isp, "rename", old, new)


def rename_in_config(isp, **settings):
    edit_config(isp, lambda config: config.update(nova=config.pop(CLIENT) | settings))


def counts(isp):
    return {name: len(rows) for name, rows in all_of(isp, "etl").items() if name[0] != "_"}


@pytest.mark.parametrize("schema", [None, "ixc"])
@pytest.mark.parametrize("config_first", [True, False])
def test_a_renamed_client_carries_on_where_it_was(isp, schema, config_first):
    fill_warehouse(isp, schema)
    before, records, cursor = all_of(isp, schema or OLD_SCHEMA), counts(isp), isp.cursor()
    assert records["dead_letters"]
    assert records["deleted_rows"]
    if config_first:
        rename_in_config(isp)
    written = isp.config.read_text()

    said = rename(isp)

    assert isp.config.read_text() == written
    assert (f"change `{CLIENT}:` to `nova:`" in said) != config_first
    assert ("moved from the schema minha_empresa to nova" in said) == (not schema)
    assert "The default `schedule` depends on the name" in said
    assert schemas(isp) == {"etl", schema or "nova"}
    assert (counts(isp), isp.cursor()) == (records, cursor)
    assert CLIENT not in str(all_of(isp, "etl"))
    if not config_first:
        rename_in_config(isp)
    assert sync(isp, "nova").mode == "delta"
    assert sync(isp, "nova", "vendas").resumed
    assert "starts over" not in isp.told()
    after = all_of(isp, schema or "nova")
    assert all(after[name] == before[name] for name in ("titulos", "titulos_history"))
    assert (len(after["vendas"]), isp.staging_tables()) == (30, [])


@pytest.mark.empty_database
def test_a_warehouse_of_the_first_release_is_renamed_as_it_is(isp, monkeypatch):
    restore_first_release(isp)
    source.write_config(isp.folder)
    history = all_of(isp, "ixc")["clientes_history"]
    with Simulator(port=source.PORT) as ixc:
        source.fill(ixc)
        source.change(ixc)
        monkeypatch.setenv("WAREHOUSE_DSN", isp.dsn)
        monkeypatch.setenv("IXC_TOKEN", ixc.token)
        rename_in_config(isp, schema_name=None)
        rename(isp)
        assert sync(isp, "nova", "clientes").mode == "delta"
        assert sync(isp, "nova", "movimentos_financeiros").resumed
    assert all_of(isp, "nova")["clientes_history"] == history


@pytest.mark.parametrize("has_a_view", [True, False])
def test_views_and_readers_rights_follow_the_tables(isp, has_a_view):
    fill_warehouse(isp)
    role = f"bi_{isp.dsn[-8:]}"
    isp.sql(
        f"""CREATE ROLE {role}; GRANT USAGE ON SCHEMA minha_empresa TO {role};
            GRANT SELECT ON minha_empresa.titulos TO {role};
            ALTER DEFAULT PRIVILEGES IN SCHEMA minha_empresa GRANT SELECT ON TABLES TO {role}"""
    )
    view = "minha_empresa.mine" if has_a_view else "public.mine"
    isp.sql(f"CREATE VIEW {view} AS SELECT id FROM minha_empresa.titulos")
    rename(isp)
    isp.sql("CREATE TABLE nova.later ()")
    assert isp.value(f"SELECT count(*) FROM {view}") == 19
    assert query(isp.dsn, f"SET ROLE {role}; TABLE nova.later; TABLE nova.titulos")


def test_the_old_schema_can_be_had_back(isp):
    fill_warehouse(isp)
    rename(isp)
    rename_in_config(isp, schema_name=OLD_SCHEMA)
    assert "moved from the schema nova to minha_empresa" in rename(isp)
    assert sync(isp, "nova").mode == "delta"
    assert sync(isp, "nova", "vendas").resumed
    assert "moved" not in rename(isp)


def test_changing_only_the_schema_says_what_it_leaves_and_the_fix_works(isp):
    fill_warehouse(isp)
    history = all_of(isp, OLD_SCHEMA)["titulos_history"]
    isp.settings["schema_name"] = "ixc"
    isp.configure()
    isp.sync()
    assert "leaves minha_empresa.titulos and minha_empresa.titulos_history behind" in isp.told()
    for table in ("titulos", "titulos_history"):
        isp.sql(f"DROP TABLE ixc.{table}; ALTER TABLE minha_empresa.{table} SET SCHEMA ixc")
    isp.sync()
    assert all_of(isp, "ixc")["titulos_history"] == history


def test_a_client_that_shares_the_schema_stays_in_it(isp):
    fill_warehouse(isp)
    add_client(
        isp,
        "outra",
        schema_name=OLD_SCHEMA,
        endpoints=[{"api_endpoint": "fn_areceber", "name": "dela"}],
    )
    sync(isp, "outra", "dela")
    rename(isp)
    assert list(all_of(isp, OLD_SCHEMA)) == ["dela"]
    assert sync(isp, "outra", "dela").mode == "delta"


def test_streams_that_left_the_config_come_along(isp):
    fill_warehouse(isp)
    history = all_of(isp, OLD_SCHEMA)["titulos_history"]
    rename_in_config(isp)
    whole = isp.config.read_text()
    edit_config(isp, lambda config: config["nova"]["endpoints"].pop(0))
    assert "if you add them again: titulos" in rename(isp)
    isp.config.write_text(whole)
    sync(isp, "nova")
    assert all_of(isp, "nova")["titulos_history"] == history


def test_settings_that_changed_with_the_name_still_get_their_full_load(isp):
    fill_warehouse(isp)
    isp.configure(exclude=["cpf"])
    rename_in_config(isp)
    rename(isp)
    assert sync(isp, "nova").mode == "full"


def test_a_new_name_that_started_over_is_told_how_to_get_its_past_back(isp):
    fill_warehouse(isp)
    history = all_of(isp, OLD_SCHEMA)["titulos_history"]
    rename_in_config(isp)
    sync(isp, "nova")
    assert f"ixc-assets rename {CLIENT} nova" in isp.told()
    with pytest.raises(WarehouseError, match=r"already has data.*forget --client nova"):
        rename(isp)
    run(isp, "forget", "--client", "nova", "--yes")
    rename(isp)
    assert sync(isp, "nova").mode == "delta"
    assert all_of(isp, "nova")["titulos_history"] == history


def test_runs_that_failed_under_the_new_name_are_not_in_the_way(isp):
    fill_warehouse(isp, "ixc")
    rename_in_config(isp)
    with pytest.raises(WarehouseError, match="did not create it"):
        sync(isp, "nova", full=True)
    rename(isp)
    assert sync(isp, "nova").mode == "delta"


def test_a_run_in_progress_stops_it_even_between_two_streams(isp):
    fill_warehouse(isp)
    client, both = isp.client(), Run("both", ("titulos", "vendas"), Options())
    with open_session(client, client.streams[0], both, print) as session:
        with pytest.raises(WarehouseError, match="in progress"):
            rename(isp)
        session.log.finish("success")
    with pytest.raises(WarehouseError, match="in progress"):
        rename(isp)


def test_it_waits_for_a_reader_and_giving_up_changes_nothing(isp, monkeypatch):
    fill_warehouse(isp)
    monkeypatch.setattr(ddl, "MAX_LOCK_WAIT", ddl.MAX_LOCK_WAIT * 0)
    before = isp.everything_stored()
    with closing(psycopg2.connect(isp.dsn, application_name="metabase")) as reader:
        reader.cursor().execute("TABLE minha_empresa.titulos_history")
        with pytest.raises(WarehouseError, match="metabase"):
            rename(isp)
    assert isp.everything_stored() == before


def test_a_connection_lost_half_way_changes_nothing(isp):
    fill_warehouse(isp)
    before = all_of(isp, "etl"), all_of(isp, OLD_SCHEMA)
    isp.sql(
        """CREATE FUNCTION die() RETURNS event_trigger LANGUAGE plpgsql
           AS 'BEGIN PERFORM pg_terminate_backend(pg_backend_pid()); END';
           CREATE EVENT TRIGGER die ON ddl_command_end WHEN TAG IN ('ALTER TABLE') EXECUTE FUNCTION die()"""
    )
    with pytest.raises(WarehouseError, match="was lost"):
        rename(isp)
    assert (all_of(isp, "etl"), all_of(isp, OLD_SCHEMA)) == before


def test_names_that_cannot_work_are_refused(isp):
    fill_warehouse(isp)
    add_client(isp, "outra")
    isp.sql("CREATE SCHEMA tomada; CREATE TABLE tomada.titulos ()")
    before = isp.everything_stored()
    for old, new, words in [
        (CLIENT, "São João", "not a valid name"),
        (CLIENT, "x-nova", "not a valid name"),
        (CLIENT, CLIENT, "the same"),
        (CLIENT, "outra", "has both"),
        (CLIENT, "Outra", "too similar to `outra`"),
        (CLIENT, "etl", "same schema as `etl_schema`"),
        (CLIENT, "tomada", "tomada.titulos already exists"),
        ("minha-emprsa", "nova", "Did you mean `minha-empresa`"),
        ("outra", "nova", "No data of `outra`"),
    ]:
        with pytest.raises((ConfigError, WarehouseError), match=words):
            rename(isp, old, new)
    assert isp.everything_stored() == before


def test_the_union_views_show_the_new_name(isp):
    share_a_union(isp)
    rename(isp)
    assert rows_by_client(isp) == {"nova": 19, "outra": 19}
    rename_in_config(isp)
    assert sync(isp, "nova").mode == "delta"
    assert rows_by_client(isp) == {"nova": 19, "outra": 19}


def test_while_it_waits_for_a_table_the_union_view_can_be_read(isp):
    share_a_union(isp)
    with ThreadPoolExecutor() as pool, closing(psycopg2.connect(isp.dsn)) as reader:
        reader.cursor().execute("TABLE minha_empresa.titulos_history")
        renaming = pool.submit(rename, isp)
        wait_for(lambda: isp.sql("SELECT pid FROM pg_locks WHERE NOT granted"))
        assert rows_by_client(isp) == {CLIENT: 19, "outra": 19}
        reader.rollback()
        assert "Waiting to alter a table" in renaming.result()
    assert rows_by_client(isp) == {"nova": 19, "outra": 19}
