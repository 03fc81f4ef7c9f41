"""A sandbox installation shares a database and a client name with production, and never affects it."""

import shutil
from pathlib import Path

import pytest

from ixc_assets.errors import ConfigError, WarehouseError
from ixc_assets.sync.options import Options
from ixc_assets.sync.session import Run, open_session
from ixc_assets.warehouse.db.connection import connect
from ixc_assets.warehouse.ownership.required_rights import missing_rights
from ixc_assets.warehouse.union_views.members import memberships
from ixc_assets_tests import released
from ixc_assets_tests.harness import CLIENT, create_database, row, rows
from ixc_assets_tests.lifecycle import add_client, all_of, edit_config, run, schemas, sync

pytestmark = pytest.mark.empty_database

SANDBOX = {"schema_name": "sandbox", "etl_schema": "sandbox_etl", "union_schema": None}


@pytest.fixture(autouse=True)
def home(isp, monkeypatch):
    monkeypatch.setenv("IXC_ASSETS_HOME", str(isp.folder / "home"))
    return isp.folder / "home"


@pytest.fixture
def production(isp):
    """Returns a function that reads all of production. `isp` then has the sandbox's config, unsynced."""
    isp.source.load(rows(3))
    isp.settings |= {"schema_name": "minha_empresa", "union_schema": "todos"}
    isp.configure(history=True)
    isp.sync()
    isp.config = isp.folder / "sandbox.yml"
    configure(isp, **SANDBOX)
    return lambda: [all_of(isp, schema) for schema in ("minha_empresa", "etl", "todos")]


def configure(isp, **settings):
    isp.settings |= settings
    isp.configure()


def forget(isp, *arguments):
    return run(isp, "forget", "--client", CLIENT, "--yes", *arguments)


def remove_signatures(isp):
    """Leaves the layouts as 0.2.0 wrote them."""
    for found in isp.sql(
        """SELECT format('COMMENT ON CONSTRAINT %I ON %s IS %L', conname, conrelid::regclass,
                  obj_description(oid, 'pg_constraint')::jsonb - 'etl_schema' - 'schema_name') AS sql
           FROM pg_constraint WHERE conname ~ '^ixc_assets_[0-9a-f]+$'"""
    ):
        isp.sql(found["sql"])


def lose_oids(isp):
    """Simulates a restore, after which the stored oids match no table."""
    for etl in ("etl", "sandbox_etl"):
        isp.sql(
            f"UPDATE {etl}.checkpoints SET metadata = metadata #- '{{table,oid}}' #- '{{history,oid}}'"
        )


@pytest.mark.parametrize("past", [[], [remove_signatures], [remove_signatures, lose_oids]])
def test_forgetting_a_client_that_left_the_sandbox_removes_only_sandbox_tables(
    isp, production, past
):
    add_client(isp, "outra", etl_schema="sandbox_etl")
    isp.sync()
    for change in past:
        change(isp)
    before = production()
    edit_config(isp, lambda config: config.pop(CLIENT))
    assert "The installation `etl` in" in forget(isp)
    assert "sandbox" not in schemas(isp)
    assert CLIENT not in str(all_of(isp, "sandbox_etl"))
    with pytest.raises(ConfigError, match="No data of"):
        forget(isp)
    assert production() == before


def test_an_empty_config_forgets_only_what_it_is_known_to_have_loaded(isp, production):
    isp.sync()
    before = production()
    isp.config.write_text("")
    (isp.folder / ".env").write_text(f"DSN={isp.dsn}\n")
    forget(isp, "--dsn-variable", "DSN")
    assert "sandbox" not in schemas(isp)
    isp.sql("DROP SCHEMA sandbox_etl CASCADE")
    with pytest.raises(ConfigError, match="No data of"):
        forget(isp, "--dsn-variable", "DSN")
    assert production() == before


@pytest.mark.parametrize("is_noted", [True, False])
@pytest.mark.parametrize("is_beside", [True, False], ids=["same database", "another database"])
def test_another_clients_etl_schema_does_not_lead_forget_to_production(
    isp, production, postgres, home, is_beside, is_noted
):
    add_client(isp, "outra", **({} if is_beside else {"postgres_dsn": create_database(postgres)}))
    isp.sync()
    before = production()
    edit_config(isp, lambda config: config.pop(CLIENT))
    (isp.folder / ".env").write_text(f"DSN={isp.dsn}\n")
    if is_noted:
        forget(isp, "--dsn-variable", "DSN")
    else:
        shutil.rmtree(home)
        with pytest.raises(ConfigError, match="not known which installation"):
            forget(isp, "--dsn-variable", "DSN")
    assert ("sandbox" not in schemas(isp), production()) == (is_noted, before)


def test_tables_whose_etl_was_dropped_are_not_another_installations(isp, production):
    isp.sql("DROP SCHEMA etl CASCADE")
    before = production()
    add_client(isp, "outra", etl_schema="sandbox_etl")
    isp.sync()
    edit_config(isp, lambda config: config.pop(CLIENT))
    forget(isp)
    assert production() == before


@pytest.mark.parametrize("is_signed", [True, False])
@pytest.mark.parametrize("union", [None, "sandbox_todos"])
def test_a_sandbox_syncs_renames_and_forgets_without_touching_production(
    isp, production, union, is_signed
):
    if not is_signed:
        remove_signatures(isp)
    before = production()
    configure(isp, union_schema=union)
    isp.sync()
    if not is_signed:
        remove_signatures(isp)
    db = connect(isp.client())
    assert [each.view.schema for each in memberships(db, CLIENT)] == [union] * bool(union)
    db.close()
    run(isp, "rename", CLIENT, "nova")
    assert not union or isp.value("SELECT _client FROM sandbox_todos.titulos") == "nova"
    edit_config(isp, lambda config: config.update(nova=config.pop(CLIENT)))
    assert sync(isp, "nova").mode == "delta"
    run(isp, "rename", "nova", CLIENT)
    isp.configure()
    forget(isp)
    assert "sandbox" not in schemas(isp)
    assert production() == before


def test_the_same_name_in_the_same_union_is_refused_and_another_name_joins(isp, production):
    before = production()
    configure(isp, union_schema="todos")
    isp.sync()
    [error] = isp.sql("SELECT error FROM sandbox_etl.stream_runs")
    assert "from another installation, whose `etl_schema` is `etl`" in error["error"]
    assert production() == before

    add_client(isp, "outra", etl_schema="sandbox_etl", schema_name="outra", union_schema="todos")
    sync(isp, "outra")
    assert isp.value("SELECT count(DISTINCT _client) FROM todos.titulos") == 2
    forget(isp)
    edit_config(isp, lambda config: config.pop(CLIENT))
    with pytest.raises(ConfigError, match="another installation"):
        run(isp, "rename", "outra", CLIENT)


def test_a_table_of_another_installation_is_refused_until_it_is_released(isp, production):
    before = production()
    configure(isp, schema_name="minha_empresa", union_schema="todos")
    for attempt in (isp.sync, lambda: missing_rights(isp.client())):
        with pytest.raises(
            WarehouseError, match="another installation, whose `etl_schema` is `etl`"
        ):
            attempt()
    forget(isp)
    assert production() == before

    page = (Path(__file__).parents[2] / "docs" / "clients.md").read_text()
    isp.sql(page[page.index("DELETE FROM etl") :].partition("```")[0])
    isp.configure(types={"status": "jsonb"})
    assert isp.sync(accept_erasure=True).mode == "full"
    assert len(isp.sql("TABLE minha_empresa.titulos_history")) == 3
    assert len(isp.sql("TABLE todos.titulos")) == 3


@pytest.mark.parametrize("release", ["v0001", "v0002"])
def test_a_restored_warehouse_of_an_earlier_release_does_not_belong_to_the_sandbox(isp, release):
    isp.sql((Path(released.__file__).with_name(release) / "warehouse.sql").read_text())
    isp.source.load(rows(3))
    theirs = schemas(isp)
    before = {schema: all_of(isp, schema) for schema in theirs}
    configure(isp, etl_schema="sandbox_etl")
    with pytest.raises(WarehouseError, match="another installation"):
        isp.sync()
    configure(isp, **SANDBOX)
    isp.sync()
    forget(isp)
    assert {schema: all_of(isp, schema) for schema in theirs} == before


def test_a_renamed_etl_schema_keeps_working(isp, production):
    isp.sql("ALTER SCHEMA etl RENAME TO books")
    configure(isp, schema_name="minha_empresa", etl_schema="books", union_schema="todos")
    assert isp.sync().mode == "delta"
    assert len(isp.sql("TABLE todos.titulos")) == 3


def test_a_sandbox_may_start_from_a_copy_of_productions_table(isp, production):
    isp.sql(
        """CREATE SCHEMA sandbox; CREATE TABLE sandbox.titulos (LIKE minha_empresa.titulos INCLUDING ALL);
           INSERT INTO sandbox.titulos TABLE minha_empresa.titulos"""
    )
    assert isp.sync().changes.unchanged == 3


def test_a_run_of_one_does_not_lock_the_stream_of_the_other(isp, production):
    sandbox = isp.client()
    configure(isp, schema_name="minha_empresa", etl_schema="etl")
    with open_session(sandbox, sandbox.streams[0], Run("r", ("titulos",), Options()), print):
        assert isp.sync()


def test_the_table_of_reused_keys_is_renamed_and_forgotten_with_its_stream(isp):
    isp.source.load(rows(3))
    del isp.settings["schema_name"]
    isp.configure(keep_deleted=True)
    isp.sync()
    isp.source.delete(2)
    isp.sync(full=True)
    isp.source.load([row(2, status="R")])
    isp.sync(full=True)
    run(isp, "rename", CLIENT, "nova")
    assert set(all_of(isp, "nova")) == {"titulos", "titulos_reused"}
    edit_config(isp, lambda config: config.update(nova=config.pop(CLIENT)))
    run(isp, "forget", "--client", "nova", "--yes")
    assert schemas(isp) == {"etl"}
