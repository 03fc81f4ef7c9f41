import pytest
from typer import testing

from ixc_assets.errors import ConfigError, WarehouseError
from ixc_assets.sync.options import Options
from ixc_assets.sync.session import Run, open_session
from ixc_assets_tests.harness import CLIENT, free_port
from ixc_assets_tests.lifecycle import (
    CPF,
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


@pytest.fixture(autouse=True)
def no_local_server(isp, monkeypatch):
    monkeypatch.setenv("IXC_ASSETS_HOME", str(isp.folder / "home"))
    yield
    assert not (isp.folder / "home" / "postgres.json").exists()


def forget(isp, *arguments, client=CLIENT):
    return run(isp, "forget", "--client", client, "--yes", *arguments)


def leave_the_config(isp):
    edit_config(isp, lambda config: config.pop(CLIENT))


def traces(isp):
    return {name for name, rows in all_of(isp, "etl").items() if rows} - {"ixc_assets_version"}


def test_nothing_of_the_client_is_left(isp):
    fill_warehouse(isp)
    run(isp, "reader", "--client", CLIENT)
    isp.sql("INSERT INTO etl.checksums VALUES (%s, 'titulos', 0, 0, 0, '')", CLIENT)
    isp.sql(
        "INSERT INTO etl.findings VALUES (%s, 'titulos', true, 1, 'counts_differ', '', false)",
        CLIENT,
    )
    isp.sql("INSERT INTO etl.report_recipients VALUES (%s, 'a@example.com', now())", CLIENT)
    isp.sql("INSERT INTO etl.report_deliveries VALUES (%s, now(), 'a@b', now(), true)", CLIENT)
    run(isp, "status")
    run(isp, "customer", "erase", "1", "--yes")
    # A new table of `etl` must be filled here, and so shown to be emptied.
    assert set(all_of(isp, "etl")) - traces(isp) <= {
        "ixc_assets_version",
        "recheck_keys",
        *(table["tablename"] for table in isp.staging_tables()),
    }
    said = forget(isp)
    for words in (
        "the table minha_empresa.titulos\n",
        "minha_empresa.titulos_history",
        "an unfinished load of vendas",
        "1 row of etl.dead_letters",
        "the schema minha_empresa",
        "its next run will load it again",
        "backups",
    ):
        assert words in said
    assert (traces(isp), schemas(isp), isp.staging_tables()) == (set(), {"etl"}, [])
    assert CPF not in isp.everything_stored()
    assert CLIENT not in str(list(isp.folder.glob("home/**/*")))
    assert isp.sync().mode == "full"
    assert "starts over" not in isp.told()


@pytest.mark.parametrize(("stream", "other"), [("titulos", "vendas"), ("vendas", "titulos")])
def test_one_stream_goes_and_the_others_stay(isp, stream, other):
    fill_warehouse(isp)
    forget(isp, "--stream", stream)
    assert stream not in str([all_of(isp, "etl"), all_of(isp, "minha_empresa")])
    assert isp.value("SELECT count(*) FROM etl.pipeline_runs") == 1 + (other == "titulos")
    outcome = sync(isp, CLIENT, other)
    assert outcome.resumed or outcome.mode == "delta"


def test_a_client_that_left_is_found_through_the_others_and_they_are_untouched(isp):
    fill_warehouse(isp, "shared")
    others = ["minha-empresa-2", "minha", "Minha_Empresa2"]
    for name in others:
        add_client(isp, name, postgres_dsn=f"{isp.dsn}?application_name={name}")
        sync(isp, name)
    leave_the_config(isp)
    before = {schema: all_of(isp, schema) for schema in schemas(isp) - {"shared"}}
    said = forget(isp)
    assert said.count("will be removed from") == 1
    assert "load it again" not in said
    after = {schema: all_of(isp, schema) for schema in schemas(isp)}
    etl = {
        name: [row for row in rows if f"{CLIENT}," not in row]
        for name, rows in before["etl"].items()
        if not name.startswith("_ixc")
    }
    assert after == before | {"etl": etl}


def test_a_database_that_cannot_be_searched_is_named(isp):
    fill_warehouse(isp)
    add_client(isp, "down", postgres_dsn=f"postgresql://u:secret@127.0.0.1:{free_port()}/gone")
    add_client(isp, "unset", postgres_dsn="${NOT_SET}")
    add_client(isp, "up")
    leave_the_config(isp)
    said = forget(isp)
    assert "/gone: Cannot connect" in said
    assert "NOT_SET is not set" in said
    assert "secret" not in said
    assert not traces(isp)


@pytest.mark.parametrize("config", ["", "# no one is left\n"])
@pytest.mark.empty_database
def test_a_database_in_no_config_is_named_by_a_variable(isp, config):
    isp.settings["etl_schema"] = "books"
    fill_warehouse(isp, "ixc")
    isp.config.write_text(config)
    with pytest.raises(ConfigError, match=r"No data of .* --dsn-variable"):
        forget(isp)
    with pytest.raises(ConfigError, match="does not name a variable") as refusal:
        forget(isp, "--dsn-variable", isp.dsn)
    assert isp.dsn not in str(refusal.value)
    (isp.folder / ".env").write_text(f"OLD_DSN={isp.dsn}\n")
    forget(isp, "--dsn-variable", "OLD_DSN")
    assert schemas(isp) == {"books"}
    assert CLIENT not in isp.everything_stored()


def test_it_needs_no_token_no_hash_key_and_no_stream_class(isp):
    fill_warehouse(isp)
    isp.api["token"] = "${NOT_SET}"
    isp.configure(stream="gone:Rows")
    forget(isp)
    assert not traces(isp)


def test_the_marker_finds_renamed_tables_without_etl(isp):
    fill_warehouse(isp, "ixc")
    isp.configure(name="minhas_faturas", api_endpoint="fn_areceber")
    isp.sync()
    add_client(isp, "outra")
    leave_the_config(isp)
    isp.sql(
        """DROP SCHEMA etl CASCADE; ALTER TABLE ixc.minhas_faturas RENAME TO old;
           ALTER TABLE ixc.minhas_faturas_history RENAME TO older"""
    )
    forget(isp)
    assert not schemas(isp)


@pytest.mark.empty_database
def test_a_warehouse_of_the_first_release_is_forgotten_as_it_is(isp):
    restore_first_release(isp)
    isp.sql("ALTER TABLE ixc.vendas ADD nota text; DROP TABLE ixc.cidades")
    assert "ixc.vendas, with your own column nota" in forget(isp)
    assert (traces(isp), schemas(isp), isp.staging_tables()) == (set(), {"etl"}, [])


@pytest.mark.parametrize(
    ("statement", "named"),
    [
        ("CREATE VIEW mine AS SELECT id FROM ixc.titulos", "view public.mine"),
        ("CREATE MATERIALIZED VIEW m AS TABLE ixc.titulos_history", "materialized view public.m"),
        ("CREATE TABLE notes (id bigint REFERENCES ixc.titulos)", "notes_id_fkey on public.notes"),
        ("CREATE TABLE child () INHERITS (ixc.titulos)", "table public.child"),
        ("CREATE FUNCTION f(ixc.titulos) RETURNS int RETURN 1", "function public.f"),
    ],
)
def test_what_a_user_built_on_a_table_stops_it(isp, statement, named):
    fill_warehouse(isp, "ixc")
    isp.sql(f"SET search_path = public; {statement}")
    before = isp.everything_stored()
    with pytest.raises(WarehouseError, match=f"Nothing was removed.*{named}"):
        forget(isp)
    assert isp.everything_stored() == before


def test_a_users_tables_and_copies_stay_and_their_columns_are_listed(isp):
    fill_warehouse(isp, "ixc")
    isp.sql(
        """CREATE SCHEMA saved; ALTER TABLE ixc.titulos ADD nota text;
           CREATE TABLE ixc.copy (LIKE ixc.titulos INCLUDING ALL);
           CREATE TABLE saved.titulos (LIKE ixc.titulos INCLUDING ALL);
           CREATE TABLE saved.titulos_history (LIKE ixc.titulos_history INCLUDING ALL);
           CREATE TABLE ixc.vendas (id int); CREATE TABLE etl.notes AS SELECT 'minha-empresa' client"""
    )
    said = forget(isp)
    assert "ixc.titulos, with your own column nota" in said
    assert "ixc.copy is kept" in said
    assert set(all_of(isp, "ixc")) == {"copy", "vendas"}
    assert set(all_of(isp, "saved")) == {"titulos", "titulos_history"}
    assert traces(isp) == {"notes"}


def test_another_installation_with_the_same_client_name_is_left_alone(isp):
    fill_warehouse(isp, "production")
    before = all_of(isp, "etl"), all_of(isp, "production")
    isp.settings |= {"schema_name": "trial", "etl_schema": "trial_etl"}
    isp.configure()
    isp.sync()
    forget(isp)
    assert (all_of(isp, "etl"), all_of(isp, "production")) == before
    assert "trial" not in schemas(isp)


def test_it_asks_first(isp, monkeypatch):
    fill_warehouse(isp)
    before = isp.everything_stored()
    with pytest.raises(ConfigError, match="no terminal"):
        run(isp, "forget", "--client", CLIENT, answer="y\n")
    monkeypatch.setattr(testing._NamedTextIOWrapper, "isatty", lambda _: True)
    assert "Nothing was removed" in run(isp, "forget", "--client", CLIENT, answer="\n")
    assert "Name one stream" in forget(isp, "--stream", "")
    assert isp.everything_stored() == before
    run(isp, "forget", "--client", CLIENT, answer="y\n")
    assert not traces(isp)


def test_a_run_in_progress_stops_it(isp):
    fill_warehouse(isp)
    client = isp.client()
    running = open_session(client, client.streams[0], Run("r", ("titulos",), Options()), print)
    with running, pytest.raises(WarehouseError, match="in progress"):
        forget(isp)
    assert "titulos" in all_of(isp, "minha_empresa")


@pytest.mark.parametrize("only", [(), ("--stream", "titulos")])
def test_it_leaves_the_union_views_and_a_users_view_on_them_survives(isp, only):
    share_a_union(isp)
    assert "its part of the view todos.titulos" in forget(isp, *only)
    assert rows_by_client(isp) == {"outra": 19}
    assert CLIENT not in str(all_of(isp, "todos"))
    forget(isp, client="outra")
    assert rows_by_client(isp) == {}
