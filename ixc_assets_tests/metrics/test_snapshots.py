from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date, datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

import psycopg2
import pytest

from ixc_assets.admin.forget import prepare_removal
from ixc_assets.admin.rename import rename_client
from ixc_assets.config import load_config
from ixc_assets.errors import ConfigError, IxcAssetsError, WarehouseError
from ixc_assets.metrics.notes import Note
from ixc_assets_tests.harness import CLIENT, build_metrics, read_health, wait_for

DEBT = "kpi_inadimplencia"
YESTERDAY = date(2026, 3, 9)


@pytest.fixture
def business(business):
    business.invoice()
    business.use("titulos")
    business.sync()
    return business


def debts(business, table=f"ixc.{DEBT}"):
    found = business.isp.sql(f"SELECT dia, sum(valor) FROM {table} GROUP BY 1 ORDER BY 1")
    return {each["dia"]: each["sum"] for each in found}


def test_two_runs_leave_one_snapshot_of_the_clients_day(business):
    # At any moment, these two have different dates.
    days = {}
    for zone in ("Pacific/Pago_Pago", "Pacific/Kiritimati"):
        business.isp.settings["timezone"] = zone
        business.use()
        for _ in range(2):
            business.invoice()
            business.sync()
            built = business.build(DEBT)
        assert built.day == datetime.now(ZoneInfo(zone)).date()
        days[built.day] = 100 * len(business.tables["titulos"])
    assert debts(business) == days

    business.isp.settings["timezone"] = "Pacific/Pago_Pago"
    business.use()
    assert "there is a later one" in business.build(DEBT).why_skipped
    assert debts(business) == days


def a_day_old(business):
    business.use(titulos={"schedule": "off"})
    business.isp.sql("UPDATE etl.stream_runs SET finished_at = finished_at - interval '25 hours'")


def failed(business):
    del business.isp.ixc.tables["fn_areceber"]
    with pytest.raises(IxcAssetsError):
        business.sync()


def with_blocked_deletes(business):
    business.use(titulos={"max_deletes": 0})
    business.invoice()
    business.tables["titulos"].delete(1)
    business.sync()


def truncated(business):
    business.isp.sql("TRUNCATE ixc.titulos")


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (a_day_old, "stale"),
        (failed, "stale"),
        (with_blocked_deletes, "differs"),
        (truncated, "differs"),
    ],
)
def test_a_stream_that_cannot_be_trusted_leaves_a_gap(business, spoil, code):
    business.build(DEBT, today=YESTERDAY)
    spoil(business)
    built = business.build(DEBT)
    assert (built.rows, built.why_skipped) == (
        None,
        f"No snapshot was taken. {Note(code, 'titulos').reason}",
    )
    [health] = (each for each in read_health(business.isp.client()) if each.stream == DEBT)
    assert health.problems == ["metric behind"]
    assert debts(business) == {YESTERDAY: 100}


def test_a_snapshot_loses_a_figure_only_with_confirmation(business):
    today = business.build(DEBT).day
    business.use(titulos={"fields": ["status"]})
    business.sync()
    assert "--accept-erasure" in business.build(DEBT).why_skipped
    assert debts(business) == {today: 100}
    business.build(DEBT, accept_erasure=True)
    assert debts(business) == {today: None}


def test_streams_with_no_rows_count_as_no_discounts(business):
    business.add_lookups()
    business.contract()
    business.contract(id_vd_contrato=7)
    business.use("contratos", "planos_produtos", "contratos_descontos", "contratos_acrescimos")
    business.sync()
    notes = business.build("kpi_mrr").notes
    assert business.table("kpi_mrr", "id_plano, mrr") == [(1, Decimal("94.80")), (7, 0)]
    assert {(n.code, n.stream, n.count) for n in notes} == {
        ("stream_ignored", "contratos_servicos", None),
        ("stream_missing", "planos", None),
        ("unpriced_contracts", "contratos", 1),
    }


def test_a_price_or_a_discount_whose_value_is_not_known_gives_a_note(business):
    business.add_lookups()
    half = {"valor": "0.00", "percentual": "50", "data_validade": "2099-01-01"}
    for product in (0, 1):
        contract = business.contract()
        business.add(
            "contratos_descontos", id_contrato=contract, id_vd_contrato_produtos=product, **half
        )
    business.add("planos_produtos", id_contrato=business.contract(), valor_unit="50", qtde="")
    business.contract()
    business.use("contratos", "planos", "planos_produtos", "contratos_acrescimos")
    business.use("contratos_servicos", contratos_descontos={"exclude": ["percentual"]})
    business.sync()
    assert [(n.code, n.count) for n in business.build("kpi_mrr").notes] == [
        ("unpriced_contracts", 3)
    ]
    assert business.table("kpi_mrr", "mrr") == [(4 * Decimal("94.80"),)]


def test_the_union_comments_rename_and_forget_include_the_snapshots(business):
    isp = business.isp
    del isp.settings["schema_name"]
    isp.settings["union_schema"] = "todos"
    business.use()
    business.sync()
    isp.sql("DROP SCHEMA ixc CASCADE")
    business.build(DEBT, today=YESTERDAY)
    for table in (f"minha_empresa.{DEBT}", f"todos.{DEBT}"):
        assert "snapshot" in isp.value("SELECT obj_description(%s::regclass)", table)
        assert isp.value("SELECT col_description(%s::regclass, 4)", table)
    assert DEBT in [health.stream for health in read_health(isp.client())]

    isp.sql("UPDATE etl.pipeline_runs SET status = 'success'")
    rename_client(isp.config, CLIENT, "nova", print)
    isp.config.write_text(isp.config.read_text().replace(CLIENT, "nova"))
    _, built, _ = build_metrics(load_config(isp.config).clients["nova"])
    expected = {YESTERDAY: 100, built.day: 100}
    assert debts(business, f"todos.{DEBT} WHERE _client = 'nova'") == expected
    assert debts(business, f"nova.{DEBT}") == expected

    with prepare_removal(isp.config, "nova", None, None) as removal:
        list(removal.run(print))
    assert not isp.sql("SELECT FROM pg_class WHERE relname ~ '^(kpi|fato)_'")


def test_snapshots_continue_after_a_move_that_leaves_etl_behind(business):
    business.build(DEBT, today=YESTERDAY)
    business.isp.sql("DROP SCHEMA etl CASCADE")
    assert "has not been synced" in business.build(DEBT).why_skipped
    business.sync()
    assert debts(business) == {YESTERDAY: 100}
    assert business.build(DEBT).rows == 4
    assert len(debts(business)) == 2


def test_no_table_is_taken_over_in_either_direction(business):
    isp = business.isp
    isp.sql(f"CREATE TABLE ixc.{DEBT} AS SELECT 1 AS mine")
    with pytest.raises(WarehouseError, match="this metric did not create it"):
        business.build(DEBT)
    assert business.table(DEBT) == [{"mine": 1}]

    isp.sql(f"DROP TABLE ixc.{DEBT}")
    business.build(DEBT, today=YESTERDAY)
    business.use(titulos={"name": DEBT, "api_endpoint": "fn_areceber"})
    with pytest.raises(ConfigError, match="the setting `metrics` of minha-empresa already loads"):
        isp.client()
    isp.settings["metrics"] = False
    business.use()
    with pytest.raises(ConfigError, match="a new `name`"):
        business.sync()
    assert debts(business) == {YESTERDAY: 100}


def test_totals_are_hidden_from_a_reader_whom_a_policy_limits(business):
    business.isp.sql("ALTER TABLE ixc.titulos ENABLE ROW LEVEL SECURITY")
    business.isp.settings["union_schema"] = "todos"
    business.use()
    business.build(DEBT)
    for schema in ("ixc", "todos"):
        assert not business.isp.sql(f"SET ROLE pg_read_all_data; TABLE {schema}.{DEBT}")
    assert business.table(DEBT)


def test_another_installation_with_the_same_names_cannot_forget_the_snapshots(business):
    business.build(DEBT, today=YESTERDAY)
    business.isp.settings["etl_schema"] = "other_etl"
    business.use()
    with prepare_removal(business.isp.config, CLIENT, None, None) as removal:
        list(removal.run(print))
    assert debts(business) == {YESTERDAY: 100}
    with pytest.raises(WarehouseError, match="belongs to another installation"):
        business.build(DEBT)


@pytest.mark.only_mariadb
def test_an_append_stream_whose_values_were_proved_today_gives_its_snapshot(business):
    isp = business.isp
    business.use(titulos={"strategy": "append", "recheck": []})
    business.sync()
    isp.sql("""UPDATE etl.stream_states SET last_full_at = last_full_at - interval '2 days';
               UPDATE etl.stream_runs SET finished_at = finished_at - interval '2 days'""")
    isp.pass_time(days=2)
    assert (isp.sync().mode, isp.health()["proof"]) == ("append", "values")
    assert business.build(DEBT).rows == 4


def test_a_metric_reads_its_streams_as_they_were_when_it_judged_them(business):
    isp = business.isp
    with closing(psycopg2.connect(isp.dsn)) as other, ThreadPoolExecutor() as pool:
        other.cursor().execute("LOCK etl.dead_letters; UPDATE ixc.titulos SET valor_aberto = 7")
        building = pool.submit(business.build, DEBT)
        wait_for(lambda: isp.sql("SELECT FROM pg_locks WHERE NOT granted"))
        other.commit()
    assert debts(business) == {building.result().day: 100}
