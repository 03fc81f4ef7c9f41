"""`ixc-assets reader`, judged by what its URL can really do."""

import re
import uuid
from contextlib import closing
from pathlib import Path

import psycopg2
import pytest
from psycopg2.extensions import make_dsn, parse_dsn
from typer.testing import CliRunner

from ixc_assets.admin.readers import reader_url
from ixc_assets.cli.app import app
from ixc_assets.errors import ConfigError, WarehouseError
from ixc_assets.local_postgres import LocalPostgres
from ixc_assets_tests.harness import CLIENT, create_database, drop_database, query, row, rows
from ixc_assets_tests.lifecycle import add_client, edit_config, fill_warehouse, run, sync

HEALTH = "etl.stream_health"


def reader(isp, *arguments):
    given = ["reader", *(arguments or ["--client", CLIENT]), "--config", str(isp.config)]
    result = CliRunner().invoke(app, given, catch_exceptions=False)
    # With an empty URL, libpq would connect to its default server.
    assert "--remove" in given or result.stdout.startswith("postgresql://"), result.output
    return result


def url_of(isp, *arguments):
    return reader(isp, *arguments).stdout.strip()


def role_of(url):
    return parse_dsn(url)["user"]


def readable(url):
    """Tries every table and view in the database."""
    found = set()
    with closing(psycopg2.connect(url)) as connection, connection.cursor() as cursor:
        connection.autocommit = True
        cursor.execute(
            """SELECT format('%I.%I', nspname, relname) FROM pg_class JOIN pg_namespace n
               ON n.oid = relnamespace WHERE relkind IN ('r', 'v') AND nspname !~ '^(pg_|inform)'"""
        )
        for (name,) in cursor.fetchall():
            try:
                cursor.execute(f"SELECT FROM {name}")
            except psycopg2.errors.InsufficientPrivilege:
                continue
            found.add(name)
    return found


def health_of(url):
    return {found["client"] for found in query(url, f"SELECT client FROM {HEALTH}")}


def exists(isp, role):
    return bool(isp.sql("SELECT FROM pg_roles WHERE rolname = %s", role))


def new_role(isp, options=""):
    name = f"role_{uuid.uuid4().hex}"
    isp.sql(f"CREATE ROLE {name} LOGIN PASSWORD 'p' {options}")
    return name, f"postgresql://{name}:p@{isp.dsn.partition('@')[2]}"


def sync_as_owner(isp, options=""):
    """The role in `postgres_dsn` owns the database, and is no superuser."""
    name, dsn = new_role(isp, options)
    isp.sql(f"ALTER DATABASE {isp.dsn.rpartition('/')[2]} OWNER TO {name}")
    isp.settings["postgres_dsn"] = dsn
    isp.configure()
    return name


@pytest.fixture(autouse=True)
def some_rows(isp):
    isp.source.load(rows(3))


def test_a_reader_sees_its_client_and_nothing_else_even_in_a_shared_schema(isp):
    isp.settings["union_schema"] = "todos"
    fill_warehouse(isp, "ixc")
    isp.ixc.add_table("cliente", rows(2))
    add_client(isp, "outra", schema_name="ixc", union_schema="todos", endpoints=["clientes"])
    isp.sql("CREATE TABLE ixc.mine (); CREATE TABLE public.runs ()")
    url = url_of(isp)
    sync(isp, "outra", "clientes")
    assert isp.staging_tables()
    assert readable(url) == {"ixc.titulos", "ixc.titulos_history", HEALTH}
    assert health_of(url) == {CLIENT}
    assert health_of(isp.dsn) == {CLIENT, "outra"}
    assert sync(isp, CLIENT, "vendas").resumed
    assert readable(url) == {"ixc.titulos", "ixc.titulos_history", "ixc.vendas", HEALTH}
    for statement in ("DELETE FROM ixc.titulos", "CREATE TABLE ixc.t ()", "CREATE SCHEMA s"):
        with pytest.raises(psycopg2.errors.InsufficientPrivilege):
            query(url, f"SET transaction_read_only = off; {statement}")


@pytest.mark.empty_database
def test_a_reader_made_before_the_first_sync_gets_later_and_reloaded_tables(isp):
    sync_as_owner(isp, "CREATEROLE")
    url = url_of(isp)
    isp.configure(history=True, keep_deleted=True)
    isp.sql("CREATE SCHEMA mine")
    isp.sync()
    isp.source.delete(2)
    isp.sync(full=True)
    isp.source.load([row(2, status="other")])
    isp.sync(full=True, accept_erasure=True)
    everything = {"ixc.titulos", "ixc.titulos_history", "ixc.titulos_reused", HEALTH}
    assert readable(url) == everything
    isp.sql("DROP TABLE ixc.titulos")
    isp.sync()
    assert readable(url) == everything


def test_a_table_of_the_users_with_the_name_of_a_history_is_not_granted(isp):
    isp.sync()
    isp.sql("CREATE TABLE ixc.titulos_history ()")
    url = url_of(isp)
    isp.sync()
    assert readable(url) == {"ixc.titulos", HEALTH}


def test_the_reader_of_all_gets_later_clients_and_a_union_view_that_is_created_again(isp):
    isp.settings["union_schema"] = "todos"
    add_client(isp, "outra", union_schema="todos")
    isp.sync()
    sync(isp, "outra")
    url = url_of(isp, "--all")
    assert readable(url) == {"ixc.titulos", "outra.titulos", "todos.titulos", HEALTH}
    isp.sql("DROP VIEW todos.titulos")
    add_client(isp, "nova", union_schema="todos")
    sync(isp, "nova")
    assert len(query(url, "TABLE todos.titulos")) == 9
    assert "nova.titulos" in readable(url)
    assert health_of(url) == {CLIENT, "outra", "nova"}
    run(isp, "forget", "--client", "outra", "--yes")
    assert len(query(url, "TABLE todos.titulos")) == 6


def test_each_database_and_installation_has_its_own_role(isp, postgres):
    other = create_database(postgres)
    long_name = "x" * 50
    add_client(isp, long_name, postgres_dsn=other)
    add_client(isp, "teste", etl_schema="etl2", postgres_dsn=isp.dsn)
    for name in (CLIENT, long_name, "teste"):
        sync(isp, name)
    assert [readable(url) for url in url_of(isp, "--all").split()] == [
        {"ixc.titulos", HEALTH},
        {"teste.titulos", "etl2.stream_health"},
        {f"{long_name}.titulos", HEALTH},
    ]
    assert health_of(url_of(isp, "--client", long_name)) == {long_name}
    drop_database(postgres, other)


def test_a_second_run_keeps_the_password_and_restores_the_grants(isp):
    isp.sync()
    url = url_of(isp)
    isp.sql(f"REVOKE ALL ON ixc.titulos FROM {role_of(url)}")
    again = reader(isp)
    assert again.stdout.strip() == re.sub(r":\w+@", "@", url)
    assert "--new-password" in again.stderr
    assert "ixc.titulos" in readable(url)

    newer = url_of(isp, "--client", CLIENT, "--new-password")
    assert (role_of(newer), health_of(newer)) == (role_of(url), {CLIENT})
    with pytest.raises(psycopg2.OperationalError, match="password"):
        health_of(url)

    reader(isp, "--client", CLIENT, "--remove")
    assert not exists(isp, role_of(url))
    with pytest.raises(ConfigError, match="no such reader"):
        reader(isp, "--client", CLIENT, "--remove")


@pytest.mark.empty_database
def test_the_password_reaches_neither_the_servers_log_nor_a_table(isp):
    isp.sql(f"ALTER DATABASE {isp.dsn.rpartition('/')[2]} SET log_statement = 'all'")
    result = reader(isp)
    login = parse_dsn(result.stdout.strip())
    log = (Path(isp.value("SHOW data_directory")).parent / "server.log").read_text()
    assert f'ALTER ROLE "{login["user"]}" PASSWORD' in log
    assert login["password"] not in log + isp.everything_stored() + result.stderr


@pytest.mark.empty_database
def test_without_createrole_it_uses_a_role_that_the_administrator_made(isp):
    sync_as_owner(isp)
    isp.sync()
    with pytest.raises(WarehouseError, match=r"CREATE ROLE bi LOGIN.*--role bi"):
        reader(isp)
    name, url = new_role(isp)
    isp.sql(f"CREATE TABLE public.mine (); GRANT SELECT ON public.mine TO {name}")
    as_role = ("--client", CLIENT, "--role", name)
    assert url_of(isp, *as_role) == url.replace(":p@", "@")
    assert readable(url) == {"ixc.titulos", HEALTH, "public.mine"}
    with pytest.raises(ConfigError, match="did not create the role"):
        reader(isp, *as_role, "--new-password")
    run(isp, "forget", "--client", CLIENT, "--yes")
    assert readable(url) == {"public.mine"}


@pytest.mark.empty_database
def test_a_schema_that_the_administrator_owns_gives_the_statement_to_ask_for(isp):
    owner = sync_as_owner(isp, "CREATEROLE")
    isp.sql(f"CREATE SCHEMA ixc; GRANT USAGE, CREATE ON SCHEMA ixc TO {owner}")
    isp.sync()
    result = reader(isp)
    isp.sync()
    assert "GRANT USAGE ON SCHEMA ixc" in isp.told()
    isp.sql(result.stderr.partition("administrator to run: ")[2].splitlines()[0])
    assert "ixc.titulos" in readable(result.stdout.strip())


def test_a_role_that_could_do_more_is_refused(isp):
    add_client(isp, "outra")
    sync(isp, "outra")
    theirs = role_of(url_of(isp, "--client", "outra"))
    refusals = {
        theirs: "already a reader of other data",
        new_role(isp, f"NOINHERIT IN ROLE {theirs}")[0]: "can read outra.titulos",
        new_role(isp, "IN ROLE pg_read_all_data")[0]: "read etl.checksums",
        new_role(isp, "SUPERUSER")[0]: "administer the server",
        'no"body': "does not exist",
    }
    for role, message in refusals.items():
        with pytest.raises(WarehouseError, match=message):
            reader(isp, "--client", CLIENT, "--role", role)
    isp.sql("GRANT SELECT ON etl.dead_letters TO PUBLIC")
    with pytest.raises(WarehouseError, match=r"No reader was added.*read etl\.dead_letters"):
        reader(isp)
    assert isp.value("SELECT count(*) FROM etl.readers") == 1


@pytest.mark.empty_database
def test_a_role_that_only_has_a_readers_name_gets_nothing(isp):
    role = role_of(url_of(isp))
    isp.sql(f"DROP OWNED BY {role}; DROP ROLE {role}; CREATE ROLE {role} LOGIN PASSWORD 'p'")
    isp.sync()
    assert role_of(url_of(isp)) != role
    run(isp, "forget", "--client", CLIENT, "--yes")
    assert readable(f"postgresql://{role}:p@{isp.dsn.partition('@')[2]}") == set()


def test_a_copy_of_the_database_does_not_change_the_originals_reader(isp, postgres):
    isp.sync()
    url, original = url_of(isp), isp.dsn.rpartition("/")[2]
    query(postgres.url(), f"CREATE DATABASE {original}_copy TEMPLATE {original}")
    isp.settings["postgres_dsn"] = f"{isp.dsn}_copy"
    isp.configure()
    assert role_of(url_of(isp, "--client", CLIENT, "--new-password")) != role_of(url)
    run(isp, "forget", "--client", CLIENT, "--yes")
    assert health_of(url) == {CLIENT}
    drop_database(postgres, f"{isp.dsn}_copy")


def test_health_stays_limited_for_a_member_a_renamed_role_and_a_probing_query(isp):
    add_client(isp, "outra")
    isp.sync()
    sync(isp, "outra")
    url = url_of(isp)
    assert health_of(new_role(isp, f"IN ROLE {role_of(url)}")[1]) == {CLIENT}
    assert query(url, f"SELECT 1 FROM {HEALTH} WHERE nullif(client, '{CLIENT}')::int = 1") == []
    name, by_hand = new_role(isp)
    isp.sql(f"GRANT USAGE ON SCHEMA etl TO {name}; GRANT SELECT ON {HEALTH} TO {name}")
    assert health_of(by_hand) == {CLIENT, "outra"}
    isp.sql(f"ALTER ROLE {role_of(url)} RENAME TO {name}_2")
    assert health_of(url.replace(role_of(url), f"{name}_2")) == set()


def test_policies_limit_a_reader_and_a_policy_that_names_it_is_reported_on_removal(isp):
    isp.settings["union_schema"] = "todos"
    isp.configure(history=True)
    isp.sync()
    isp.sql("ALTER TABLE ixc.titulos ENABLE ROW LEVEL SECURITY")
    result = reader(isp, "--all")
    url = result.stdout.strip()
    assert "hides every row of ixc.titulos" in result.stderr
    isp.sql(f"CREATE POLICY one ON ixc.titulos TO {role_of(url)} USING (id = 1)")
    isp.sync()
    for table in ("ixc.titulos", "ixc.titulos_history", "todos.titulos"):
        assert query(url, f"SELECT id FROM {table}") == [{"id": 1}]
    result = reader(isp, "--all", "--remove")
    assert (result.exit_code, "it cannot log in" in result.stderr) == (1, True)
    with pytest.raises(psycopg2.OperationalError):
        health_of(url)


@pytest.mark.empty_database
def test_a_reader_follows_rename_and_goes_with_forget(isp):
    sync_as_owner(isp, "CREATEROLE")
    del isp.settings["schema_name"]
    isp.configure()
    isp.sync()
    url = url_of(isp)
    query(isp.settings["postgres_dsn"], "CREATE SCHEMA nova")
    run(isp, "rename", CLIENT, "nova")
    assert (readable(url), health_of(url)) == ({"nova.titulos", HEALTH}, {"nova"})

    edit_config(isp, lambda config: config.update(nova=config[CLIENT]))
    isp.sync()
    assert readable(url) == {"nova.titulos", HEALTH}
    assert role_of(url_of(isp)) != role_of(url)

    run(isp, "forget", "--client", "nova", "--stream", "titulos", "--yes")
    sync(isp, "nova")
    assert readable(url) == {"nova.titulos", HEALTH}
    assert f"the reader {role_of(url)}" in run(isp, "forget", "--client", "nova", "--yes")
    assert not exists(isp, role_of(url))


def test_on_the_local_postgresql_it_cannot_enter_dagsters_database_or_create_anything(
    isp, monkeypatch, request
):
    monkeypatch.setenv("IXC_ASSETS_HOME", str(isp.folder / "home"))
    request.addfinalizer(LocalPostgres().destroy)
    del isp.settings["postgres_dsn"]
    isp.configure()
    isp.dsn = LocalPostgres().url()
    _, older = new_role(isp)
    isp.sync()
    result = reader(isp)
    url = result.stdout.strip()
    assert (readable(url), "Warning" in result.stderr) == ({"ixc.titulos", HEALTH}, False)
    with pytest.raises(psycopg2.OperationalError, match="CONNECT"):
        query(url.replace("/warehouse", "/dagster"), "SELECT 1")
    with pytest.raises(psycopg2.errors.InsufficientPrivilege):
        query(url, "SET transaction_read_only = off; CREATE TEMP TABLE t ()")
    query(older, "CREATE TEMP TABLE t ()")

    rules = Path(isp.value("SHOW hba_file"))
    rules.write_text("host all ixc 127.0.0.1/32 scram-sha-256")
    LocalPostgres().stop()
    assert "allow the role in `pg_hba.conf`" in reader(isp, "--all").stderr


@pytest.mark.parametrize(
    "arguments", [["--remove"], ["--all", "--client", CLIENT], ["--client", ""]]
)
@pytest.mark.empty_database
def test_it_needs_exactly_one_of_client_and_all(isp, arguments):
    with pytest.raises(ConfigError, match="--client NAME or --all"):
        reader(isp, *arguments)


@pytest.mark.parametrize(
    ("grant", "excess"),
    [
        ("pg_read_server_files", "files or programs"),
        ("pg_write_server_files", "files or programs"),
        ("pg_execute_server_program", "files or programs"),
        ("INSERT ON ixc.titulos", "change ixc.titulos"),
        ("UPDATE (status) ON ixc.titulos", "change ixc.titulos"),
    ],
)
def test_a_role_that_can_write_or_reach_the_server_is_refused(isp, grant, excess):
    isp.source.load(rows(1))
    isp.sync()
    role, _ = new_role(isp)
    isp.sql(f"GRANT {grant} TO {role}")
    with pytest.raises(WarehouseError, match=f"No reader was added.*{excess}"):
        reader(isp, "--client", CLIENT, "--role", role)


@pytest.mark.empty_database
def test_a_role_that_bypasses_the_policies_gets_a_warning(isp):
    warnings = (
        reader(isp, "--all", "--role", new_role(isp, how)[0]).stderr for how in ("", "BYPASSRLS")
    )
    assert ["no policy limits what it reads" in each for each in warnings] == [False, True]


def test_the_url_keeps_how_to_verify_the_server_and_none_of_the_owners_credentials(isp):
    shared = {"sslmode": "disable", "sslrootcert": "/my certs/a+b&c.pem", "sslcrl": "/crl.pem"}
    own = {"sslkey": "/k", "sslcert": "/c", "sslpassword": "p", "passfile": "/p", "options": "-e"}
    isp.settings["postgres_dsn"] = make_dsn(isp.dsn, **shared, **own)
    isp.configure()
    found, owners = parse_dsn(url_of(isp)), parse_dsn(isp.dsn)
    assert found.pop("user") != owners.pop("user")
    assert found.pop("password") != owners.pop("password")
    assert found == owners | shared


@pytest.mark.parametrize(
    ("dsn", "servers"),
    [
        ("", "host=/run port=1"),
        ("host=a,::1 port=2,3 target_session_attrs=read-write", None),
        ("host=a,b hostaddr=192.0.2.1,192.0.2.2", "port=1,1"),
    ],
)
def test_the_url_names_every_server(dsn, servers):
    url = reader_url(parse_dsn(dsn), ("/run", 1, "dw"), "bi", None)
    assert parse_dsn(url) == parse_dsn(f"{dsn} {servers or ''} dbname=dw user=bi")
