"""Whatever protects or erases a stream's rows reaches the tables made from them."""

from contextlib import closing
from datetime import date, timedelta

import psycopg2
import pytest

from ixc_assets.catalog.metrics import METRICS
from ixc_assets.errors import SourceError, WarehouseError
from ixc_assets.sync.options import Options
from ixc_assets.sync.session import Run, open_metric_session
from ixc_assets_tests.admin.test_readers import new_role, readable, reader
from ixc_assets_tests.harness import CLIENT, build_metric, build_metrics, query, read_health
from ixc_assets_tests.lifecycle import run
from ixc_assets_tests.metrics.business import STREAMS

DEBT = "kpi_inadimplencia"
MRR_STREAMS = ("contratos", "planos_produtos", "contratos_descontos", "contratos_acrescimos")


@pytest.fixture
def limited(business):
    """The role, and its URL. Its policy is newer than the last run."""
    isp = business.isp
    isp.settings["union_schema"] = "todos"
    for branch in (1, 2):
        business.invoice(filial_id=branch)
    business.use(titulos={"history": True})
    business.sync()
    business.build(DEBT)
    role, url = new_role(isp)
    isp.sql(f"""ALTER TABLE ixc.titulos ENABLE ROW LEVEL SECURITY;
                CREATE POLICY one ON ixc.titulos FOR SELECT TO {role} USING (filial_id = 1)""")
    return role, url


def seen(url):
    tables = ("ixc.titulos", "ixc.titulos_history", f"ixc.{DEBT}", f"todos.{DEBT}")
    return [len(query(url, f"TABLE {table}")) for table in tables]


def test_a_sync_that_builds_no_metric_closes_it_to_a_limited_reader(business, limited):
    role, url = limited
    business.isp.settings["metrics"] = False
    business.use()
    business.sync()
    business.isp.sql(f"GRANT pg_read_all_data TO {role}")
    assert seen(url) == [1, 1, 0, 0]


def test_a_sync_that_fails_closes_it_too(business, limited):
    role, url = limited
    del business.isp.ixc.tables["fn_areceber"]
    with pytest.raises(SourceError):
        business.sync()
    business.isp.sql(f"GRANT pg_read_all_data TO {role}")
    assert seen(url) == [1, 1, 0, 0]


def test_a_build_that_takes_no_snapshot_closes_it_too(business, limited):
    role, url = limited
    business.isp.sql("UPDATE etl.stream_runs SET status = 'failed' WHERE stream = 'titulos'")
    assert business.build(DEBT).rows is None
    business.isp.sql(f"GRANT pg_read_all_data TO {role}")
    assert seen(url)[2:] == [0, 0]


def test_reader_protects_before_it_grants(business, limited):
    role, url = limited
    reader(business.isp, "--all", "--role", role)
    assert seen(url) == [1, 1, 0, 0]


def test_a_table_that_cannot_be_protected_is_not_granted(business, limited, monkeypatch):
    isp, (role, url) = business.isp, limited
    monkeypatch.setattr("ixc_assets.warehouse.db.ddl.try_lock.__defaults__", (10,))
    monkeypatch.setattr("ixc_assets.warehouse.db.ddl.MAX_LOCK_WAIT", timedelta())
    with closing(psycopg2.connect(isp.dsn)) as backup:
        backup.cursor().execute(f"LOCK ixc.{DEBT} IN ACCESS SHARE MODE")
        warning = reader(isp, "--client", CLIENT, "--role", role).stderr
        assert f"ixc.{DEBT} was not granted" in warning
        assert [each.code for each in business.build(DEBT).findings] == ["policy_not_enforced"]
    run(isp, "rename", CLIENT, "nova")
    protected = {"ixc.titulos", "ixc.titulos_history", "ixc.fato_titulos"}
    assert readable(url) == {*protected, "etl.stream_health"}


@pytest.fixture
def with_plans(business):
    """The plans have another name than the catalog's."""
    business.add_lookups()
    business.contract()
    business.use(*MRR_STREAMS, planos={"name": "ofertas", "api_endpoint": "vd_contratos"})
    business.sync()
    business.build("kpi_mrr", today=date(2026, 3, 9))
    assert business.table("kpi_mrr", "plano") == [("Fibra 300",)]
    return business


def test_forgetting_a_stream_that_left_the_config_clears_its_names_and_keeps_the_figures(
    with_plans,
):
    business, isp = with_plans, with_plans.isp
    figures = business.table("kpi_mrr", "dia, id_plano, contratos, mrr")
    del business.endpoints["planos"]
    business.use()
    business.build("kpi_mrr", today=date(2026, 3, 10))
    isp.sql("ANALYZE ixc.kpi_mrr; DELETE FROM ixc.kpi_mrr WHERE dia = '2026-03-10'")
    told = run(isp, "forget", "--client", CLIENT, "--stream", "ofertas", "--yes")
    assert "the names in plano of ixc.kpi_mrr" in told
    assert business.table("kpi_mrr", "dia, id_plano, contratos, mrr") == figures
    assert "Fibra" not in isp.everything_stored()


def test_forgetting_the_contracts_keeps_the_names_of_the_plans(with_plans):
    run(with_plans.isp, "forget", "--client", CLIENT, "--stream", "contratos", "--yes")
    assert with_plans.table("kpi_mrr", "plano, contratos") == [("Fibra 300", 1)]


def test_a_name_is_erased_in_the_transaction_that_hashes_it(with_plans):
    business, isp = with_plans, with_plans.isp
    business.use(planos={"name": "ofertas", "api_endpoint": "vd_contratos", "hash": ["nome"]})
    business.sync("planos")
    written = "SELECT DISTINCT xmin::text FROM etl.checkpoints WHERE pipeline = 'ofertas'"
    assert business.table("kpi_mrr", "plano, xmin::text") == [(None, isp.value(written))]


def test_a_stream_is_not_forgotten_while_a_build_holds_its_names(with_plans):
    isp = with_plans.isp
    with (
        open_metric_session(isp.client(), "kpi_mrr", Run("building", (), Options()), id),
        pytest.raises(WarehouseError, match="is in progress"),
    ):
        run(isp, "forget", "--client", CLIENT, "--stream", "ofertas", "--yes")


def test_health_is_known_while_forget_waits_for_a_reader(with_plans):
    isp = with_plans.isp
    before = read_health(isp.client())
    with closing(psycopg2.connect(isp.dsn)) as forget:
        forget.cursor().execute("DELETE FROM etl.verdicts WHERE stream = 'ofertas'")
        assert read_health(isp.client()) == before


@pytest.fixture
def whole(business):
    """Every metric, with a contract that is invoiced for three times its price."""
    business.add_lookups()
    business.contract(id_cliente=business.add("clientes", cidade=1), id_filial=1)
    business.add("filiais", fantasia="Matriz", razao="Matriz Ltda")
    for month in (1, 2):
        business.invoice(valor="284.40", data_vencimento=f"2026-0{month}-10", filial_id=1)
    business.use(*STREAMS)
    business.sync()
    return business


def closed(isp):
    found = isp.sql("SELECT relname FROM pg_class WHERE relrowsecurity")
    return {each["relname"] for each in found} & {*METRICS}


OF_CONTRACTS = {name for name in METRICS if name.startswith(("fato_contratos", "memoria"))}


def test_a_policy_closes_only_the_tables_that_hold_its_streams_values(whole):
    isp = whole.isp
    isp.sql("ALTER TABLE ixc.titulos ENABLE ROW LEVEL SECURITY")
    [note] = whole.build("kpi_mrr", today=date(2026, 3, 9)).notes
    assert (note.code, note.amount, note.invoiced) == ("differs_from_invoices", None, None)
    build_metrics(isp.client(), date(2026, 3, 9))
    with_debt = {"fato_contratos", "memoria_fechamentos", "fato_contratos_mes"}
    of_invoices = {"fato_titulos", DEBT, "kpi_faturamento", *with_debt}
    assert closed(isp) == of_invoices
    isp.sql("ALTER TABLE ixc.clientes ENABLE ROW LEVEL SECURITY")
    whole.sync("clientes")
    assert closed(isp) == of_invoices | OF_CONTRACTS


def test_a_snapshot_that_quotes_the_invoices_is_closed_with_them(whole):
    [note] = whole.build("kpi_mrr", today=date(2026, 3, 9)).notes
    assert "284.40" in note.message
    whole.isp.sql("ALTER TABLE ixc.titulos ENABLE ROW LEVEL SECURITY")
    whole.sync("titulos")
    assert "kpi_mrr" in closed(whole.isp)


def test_hiding_a_column_reaches_the_row_level_tables_and_spares_the_closes(whole):
    isp = whole.isp
    for day in (date(2026, 2, 20), date(2026, 3, 1)):
        whole.build("fato_contratos_mes", today=day)
    closes = whole.table("memoria_fechamentos")
    isp.settings["metrics"] = False
    whole.use(
        titulos={"exclude": ["valor"]},
        planos_produtos={"exclude": ["valor_unit"]},
        filiais={"exclude": ["fantasia"]},
    )
    whole.sync("titulos", "planos_produtos", "filiais")
    assert whole.table("fato_titulos", "valor_faturado, filial, valor_aberto")[0] == (
        None,
        None,
        100,
    )
    assert whole.table("memoria_fechamentos") == closes

    isp.settings["metrics"] = True
    whole.use()
    why = whole.build("memoria_fechamentos", today=date(2026, 3, 2)).why_skipped
    assert "a new one would have no `mrr`" in why
    assert whole.table("memoria_fechamentos") == closes
    whole.build("fato_contratos_mes", today=date(2026, 3, 2), accept_erasure=True)
    assert whole.table("fato_contratos_mes", "mes, mrr::text, filial")[-2:] == [
        (date(2026, 2, 1), "94.80", "Matriz Ltda"),
        (date(2026, 3, 1), None, "Matriz Ltda"),
    ]
    whole.sync("filiais")
    assert whole.table("fato_titulos", "filial")[0] == ("Matriz Ltda",)


def test_forgetting_a_stream_empties_the_tables_that_repeat_its_rows(whole):
    isp = whole.isp
    build_metrics(isp.client(), date(2026, 3, 9))
    told = run(isp, "forget", "--client", CLIENT, "--stream", "contratos", "--yes")
    assert "the rows of ixc.fato_contratos_mes" in told
    empty = {name for name in (*OF_CONTRACTS, "fato_titulos") if not whole.table(name)}
    assert empty == {name for name in OF_CONTRACTS if name.startswith("fato")}
    assert "has not been synced" in whole.build("kpi_contratos").why_skipped
    whole.build(DEBT, today=date(2026, 3, 10))
    assert whole.table(DEBT, "dia, valor_contratos_ativos")[-1] == (date(2026, 3, 10), None)

    whole.sync("contratos")
    run(isp, "forget", "--client", CLIENT, "--stream", "titulos", "--yes")
    build_metric(isp.client(), METRICS["fato_contratos"])
    assert whole.table("fato_contratos", "valor_em_atraso") == [(None,)]
