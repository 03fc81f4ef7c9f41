from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from typer import testing

from ixc_assets.admin.customer.erase import erase
from ixc_assets.errors import ConfigError, SourceError, WarehouseError
from ixc_assets.simulator import faults
from ixc_assets.sync.options import Options
from ixc_assets.sync.publish.transaction import publish
from ixc_assets.sync.session import Run, open_session
from ixc_assets.sync.stage import extract
from ixc_assets.warehouse.db.connection import connect
from ixc_assets.warehouse.target.layout import marker
from ixc_assets_tests.admin.customer.office import KEEPS_ALL
from ixc_assets_tests.harness import CLIENT, NEEDS_EMAIL, is_page, row, rows, wait_for
from ixc_assets_tests.lifecycle import all_of, edit_config, run


def invoice(key, customer, name):
    values = {"obs": name, "email": f"{name}@x", "valor": "10.50", "documento": f"doc {key}"}
    return row(key, id_cliente=str(customer), **values)


@pytest.fixture
def invoices(isp, office):
    """Invoice 1 was edited, 2 was deleted, and 3 is another customer's deleted invoice."""
    isp.source.load(
        [invoice(1, 1, "zana"), invoice(2, 1, "zana"), invoice(3, 2, "zbia"), invoice(9, 2, "zbia")]
    )
    isp.configure(**KEEPS_ALL)
    isp.sync()
    isp.edit(1, obs="", email="")
    isp.source.delete(2, 3)
    isp.sync()
    return isp


@pytest.mark.both_sources
def test_the_next_sync_is_an_ordinary_one_and_brings_nothing_back(invoices, office):
    isp = invoices
    figures = """SELECT id, id_cliente, valor, documento, _valid_from, _valid_to
                 FROM ixc.titulos_history ORDER BY 1, 5"""
    before, watermark = isp.sql(figures), isp.value("SELECT max(_synced_at) FROM ixc.titulos")
    said = office.erase()
    assert "ixc.titulos: 1 row\n  ixc.titulos_history: 2 rows" in said
    assert isp.sql("SELECT id FROM ixc.titulos WHERE _synced_at > %s", watermark) == [{"id": 2}]
    assert isp.sql("SELECT client, customer_id, streams FROM etl.erasures") == [
        {"client": CLIENT, "customer_id": 1, "streams": None}
    ]
    outcome = isp.sync()
    assert (outcome.full, outcome.changes.updated, outcome.findings) == (False, 0, ())
    isp.sync(full=True)
    assert isp.sql(figures) == before
    assert "zana" not in office.dump()
    assert office.values("titulos", "obs") == ["zbia", "zbia"]


def test_hashes_secrets_rescued_values_and_resolved_dead_letters_are_erased(isp, office):
    more = {"senha": "zana", "data_emissao": "zana"}
    isp.source.load([invoice(1, 1, "zana") | more, invoice(2, 2, "zbia") | dict.fromkeys(more, "")])
    isp.configure(history=True, hash=["documento"], fields=list(isp.source.get(1)))
    isp.use_schema(
        NEEDS_EMAIL + "    @field_validator('email')\n    def known(cls, value):\n"
        "        assert '@' in value, value\n        return value\n"
    )
    isp.sync()
    hashed = isp.column("documento")[0]
    isp.edit(1, email="zana")
    isp.edit(2, email="zbia")
    isp.sync()
    assert "the dead letters of titulos: 1 row (" in office.erase().partition("IXC still lists")[2]
    assert isp.letters()[0]["record"]["obs"] == "zana"
    isp.edit(1, email="@", obs="", documento="", senha="", data_emissao="")
    isp.sync()
    office.erase()
    dump = office.dump()
    assert ("zana" in dump, hashed in dump) == (False, False)
    assert isp.letters()[0]["record"]["email"] == "zbia"


def test_values_that_no_run_updates_are_erased_from_current_rows(isp, office):
    isp.source.load([invoice(1, 1, "zana"), invoice(2, 2, "zbia")])
    isp.configure(history=True)
    isp.sync()
    isp.source.drop_column("obs")
    isp.sync(full=True)
    assert "ixc.titulos: 1 row (email)" in office.erase()
    isp.sync(full=True)
    assert office.values("titulos_history", "obs") == office.values("titulos", "obs") == ["zbia"]
    assert isp.value("SELECT count(*) FROM ixc.titulos_history") == 2
    isp.configure(history=False)
    isp.edit(1, email="")
    isp.sync()
    office.erase()
    assert "zana" not in office.dump()


@pytest.mark.parametrize("has_view", [False, True])
def test_the_statistics_of_an_empty_table_are_cleared(isp, office, has_view):
    isp.source.load(rows(3, id_cliente="1", obs="zana"))
    isp.sync()
    isp.sql("ANALYZE ixc.titulos")
    isp.source.clear()
    isp.sync(allow_mass_delete=True)
    if has_view:
        isp.sql("CREATE VIEW public.mine AS TABLE ixc.titulos")
    assert "zana" in office.dump()
    assert "No row of customer 1 was found" in office.erase()
    assert ("zana" in office.dump(), isp.keys()) == (False, [])


def test_only_an_unfinished_load_with_the_customers_values_is_discarded(isp, office):
    isp.api["max_concurrency"] = 1
    isp.source.load(rows(30, id_cliente="1", obs="zana"))
    isp.configure(page_size=5)
    isp.on_request(is_page, lambda request: faults.unavailable(request.endpoint), nth=3, times=99)
    with pytest.raises(SourceError):
        isp.sync()
    isp.ixc.intercept = None
    assert list(office.export()["streams"]["titulos"]) == ["unfinished_load"]
    office.erase(customer=2)
    assert isp.staging_tables()
    assert "the unfinished load of titulos, which will start again" in office.erase()
    assert "zana" not in office.dump()
    assert not isp.sync().resumed


@pytest.mark.parametrize(
    ("obstacle", "message"),
    [
        (
            "ALTER TABLE ixc.titulos_history ADD CHECK (obs IS NOT NULL) NOT VALID",
            "Nothing was erased, because ixc.titulos_history could not be changed",
        ),
        (
            """CREATE FUNCTION keep() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN old; END';
               CREATE TRIGGER keep BEFORE UPDATE ON ixc.titulos_history
               FOR EACH ROW EXECUTE FUNCTION keep()""",
            "a trigger or a policy kept the values in ixc.titulos_history",
        ),
    ],
)
def test_nothing_changes_if_one_table_refuses(invoices, office, obstacle, message):
    invoices.sql(obstacle)
    before = invoices.everything_stored()
    with pytest.raises(WarehouseError, match=message):
        office.erase()
    assert invoices.everything_stored() == before


def test_a_role_that_cannot_see_or_analyze_every_row_is_refused(invoices, office):
    role = invoices.dsn.rpartition("/")[2]
    invoices.sql(
        f"""CREATE ROLE {role} LOGIN PASSWORD 'x'; GRANT USAGE ON SCHEMA ixc, etl TO {role};
            GRANT ALL ON ALL TABLES IN SCHEMA ixc, etl TO {role}"""
    )
    dsn = f"postgresql://{role}:x@{invoices.dsn.rpartition('@')[2]}"
    edit_config(invoices, lambda config: config[CLIENT].update(postgres_dsn=dsn))
    with pytest.raises(WarehouseError, match="belongs to the role"):
        office.erase()
    invoices.sql(
        f"""ALTER TABLE ixc.titulos OWNER TO {role};
            ALTER TABLE ixc.titulos_history OWNER TO {role},
                ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY"""
    )
    with pytest.raises(WarehouseError, match="hide rows"):
        office.export()


def test_the_users_objects_are_named_and_metrics_are_left_alone(invoices, office):
    invoices.settings["union_schema"] = "todos"
    invoices.configure()
    invoices.sync()
    invoices.sql(
        f"""CREATE VIEW public.inner_view AS TABLE todos.titulos;
            CREATE MATERIALIZED VIEW public.frozen AS TABLE public.inner_view;
            CREATE TABLE public.backup (LIKE ixc.titulos INCLUDING ALL);
            ALTER TABLE ixc.titulos ADD nome_upper text GENERATED ALWAYS AS (upper(obs)) STORED;
            CREATE TABLE ixc.fato_x AS SELECT 1 AS id_cliente, 'plan' AS nome, now() AS _deleted_at;
            ALTER TABLE ixc.fato_x ADD CONSTRAINT {marker(CLIENT, "fato_x")} CHECK (true) NOT VALID;
            COMMENT ON CONSTRAINT {marker(CLIENT, "fato_x")} ON ixc.fato_x IS '{{"source": "metric"}}'"""
    )
    said = office.erase()
    for name in (
        "view public.inner_view",
        "materialized view public.frozen",
        "table public.backup",
    ):
        assert f"  {name}\n" in said
    assert ("todos" in said, "fato_x" in said) == (False, False)
    assert office.values("fato_x", "nome") == ["plan"]
    assert office.values("titulos", "nome_upper") == ["ZBIA", "ZBIA"]


def test_it_waits_for_a_run_and_erases_what_that_run_archived(invoices, office):
    client, told = invoices.client(), []
    invoices.edit(1, obs="zana")
    invoices.sync()
    invoices.source.delete(1)
    once = Run("running", ("titulos",), Options())
    with closing(connect(client)) as db, ThreadPoolExecutor() as pool:
        with open_session(client, client.streams[0], once, lambda event: None) as session:
            erasing = pool.submit(erase, db, client, 1, (), told.append)
            wait_for(lambda: told)
            publish(extract(session))
        erasing.result()
    assert told == [f"Waiting for a run of `{CLIENT}` to finish."]
    assert "zana" not in office.dump()


def test_it_erases_nothing_without_a_yes_or_with_a_wrong_stream(invoices, office, monkeypatch):
    before = invoices.everything_stored()
    with pytest.raises(ConfigError, match="Add --yes"):
        run(invoices, "customer", "erase", "1")
    with pytest.raises(ConfigError, match="Did you mean `titulos`"):
        office.erase("--stream", "titulo")
    with pytest.raises(ConfigError, match="no stream ``"):
        office.erase("--stream", "")
    monkeypatch.setattr(testing._NamedTextIOWrapper, "isatty", lambda _: True)
    assert "Nothing was erased." in run(invoices, "customer", "erase", "1", answer="n\n")
    assert invoices.everything_stored() == before


def test_the_record_follows_a_rename_and_outlives_a_forgotten_stream(invoices, office):
    office.erase("--stream", "titulos")
    edit_config(invoices, lambda config: config.update(nova=config.pop(CLIENT)))
    run(invoices, "rename", CLIENT, "nova")
    run(invoices, "forget", "--client", "nova", "--stream", "titulos", "--yes")
    [record] = all_of(invoices, "etl")["erasures"]
    assert record.startswith("(nova,1,{titulos},")


def test_the_exit_code_is_0_although_ixc_still_lists_values_and_1_without_a_file(invoices):
    erased = invoices.cli("customer", "erase", "2", "--yes")
    assert (erased.returncode, "IXC still lists" in erased.stdout) == (0, True)
    assert invoices.cli("customer", "export", "404", "--output", "404.json").returncode == 1
