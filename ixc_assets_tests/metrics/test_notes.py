"""A figure is right, or null with the reason, or has a note that it may be wrong."""

from datetime import date

import pytest

from ixc_assets.config.metrics import metrics_of
from ixc_assets.diagnostics.check.metrics_check import config_advice, warehouse_advice
from ixc_assets_tests.harness import NEEDS_EMAIL

FEBRUARY = date(2025, 2, 28)
FIGURES = "ativacoes, cancelamentos, churn, ativos"


def lose_one_of_two(business):
    business.add_lookups()
    business.contract()
    business.contract(status="I", data_acesso_desativado="2025-02-03", motivo_cancelamento=1)


def february(business):
    business.build("kpi_contratos", today=FEBRUARY)
    last = business.table("kpi_contratos")[-1]
    assert last["mes"] == date(2025, 2, 1)
    notes = {(note["code"], note["column"]) for note in last["_notes"] or ()}
    return tuple(last[name] for name in FIGURES.split(", ")), notes


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ({"exclude": ["considerar_churn"]}, "column_excluded"),
        ({"hash": ["considerar_churn"]}, "column_hashed"),
        ({"types": {"considerar_churn": "bigint"}}, "column_unreadable"),
        ({}, "column_missing"),
    ],
)
def test_without_considerar_churn_only_churn_is_null(business, settings, code):
    lose_one_of_two(business)
    if not settings:
        business.tables["motivos_cancelamento"].drop_column("considerar_churn")
    business.use("contratos", motivos_cancelamento=settings)
    business.sync()
    assert february(business) == ((0, 1, None, 1), {(code, "considerar_churn")})
    [advice] = (each for each in warehouse_advice(business.isp.client()) if "considerar_" in each)
    assert "null: `churn`, `churn_no_ixc`, `taxa_churn`" in advice
    assert "in `metrics: {not_churn: [3]}`" in advice


def test_with_both_sources_a_column_that_the_api_lacks_is_to_be_read_from_mariadb(business):
    lose_one_of_two(business)
    business.tables["motivos_cancelamento"].drop_column("considerar_churn")
    business.use("contratos", "motivos_cancelamento")
    business.sync()
    business.isp.settings["mariadb"] = {"dsn": "mariadb://user:secret@isp.invalid/ixcprovedor"}
    business.use(contratos={"source": "api"})
    [note] = business.build("kpi_contratos").notes
    for text in (note.message, "".join(warehouse_advice(business.isp.client()))):
        assert "set `source: mariadb` on this stream" in text


@pytest.mark.parametrize(
    ("undated", "active", "code"), [(9, 1, "undated_rows"), (10, None, "column_empty")]
)
def test_only_many_cancellations_with_no_date_show_that_the_columns_are_empty(
    business, undated, active, code
):
    business.contract()
    for _ in range(undated):
        business.contract(status="I")
    business.use("contratos")
    business.sync()
    (*_, found), notes = february(business)
    assert (found, (code, "data_acesso_desativado") in notes) == (active, True)


def test_a_cancellation_needs_one_of_its_dates_or_gets_a_note(business):
    lose_one_of_two(business)
    business.contract(status="I", data_cancelamento="2025-02-04", motivo_cancelamento=1)
    business.contract(status="I", motivo_cancelamento=1)
    business.use("contratos", "motivos_cancelamento")
    business.sync()
    assert february(business) == ((0, 2, 2, 1), {("undated_rows", "data_acesso_desativado")})


def test_a_column_that_ixc_stops_listing_is_not_trusted(business):
    lose_one_of_two(business)
    business.use("contratos", "motivos_cancelamento")
    business.sync()
    assert february(business) == ((0, 1, 1, 1), set())
    business.tables["contratos"].drop_column("data_acesso_desativado")
    business.sync("contratos")
    assert february(business) == (
        (None, None, None, None),
        {("column_unlisted", "data_acesso_desativado")},
    )


def test_retyped_columns_are_converted_and_bad_values_are_counted(business):
    lose_one_of_two(business)
    business.contract(data_ativacao="2024-02-29")
    business.contract(data_ativacao="em breve")
    business.contract(data_ativacao="1899-12-30")
    types = {
        "data_ativacao": "text",
        "data_acesso_desativado": "timestamp",
        "motivo_cancelamento": "text",
    }
    business.use(
        contratos={"types": types}, motivos_cancelamento={"types": {"considerar_churn": "boolean"}}
    )
    business.sync()
    notes = {("unreadable_values", "data_ativacao"), ("undated_rows", "data_ativacao")}
    assert february(business) == ((0, 1, 1, 2), notes)
    assert business.table("kpi_contratos")[0]["mes"] == date(2024, 2, 1)


def test_a_where_and_dead_letters_are_stated_without_their_values(business):
    business.invoice(email="a@example.com", id_cliente=4242)
    business.invoice(email="", id_cliente=4242)
    business.isp.use_schema(NEEDS_EMAIL)
    business.use(
        titulos={"where": ["id_cliente = 4242"], "stream": business.isp.endpoint["stream"]}
    )
    business.sync()
    business.build("kpi_inadimplencia")
    oldest = business.isp.sql("SELECT * FROM ixc.kpi_inadimplencia WHERE faixa = '91+'")[0]
    assert (oldest["valor"], oldest["valor_contratos_ativos"]) == (100, None)
    assert [(note["code"], note["count"]) for note in oldest["_notes"]] == [
        ("where", None),
        ("dead_letters", 1),
        ("stream_missing", None),
    ]
    assert "4242" not in str(oldest["_notes"])


def test_a_filter_that_ixc_never_listed_leaves_the_debt_with_a_note(business):
    business.invoice()
    business.tables["titulos"].drop_column("titulo_renegociado")
    business.use("titulos")
    business.sync()
    assert business.build("kpi_inadimplencia").notes[0].code == "filter_missing"
    assert business.isp.value("SELECT sum(valor) FROM ixc.kpi_inadimplencia") == 100


def test_a_metric_with_no_figure_keeps_one_row_for_the_reason(business):
    business.add("recebimentos")
    business.tables["recebimentos"].drop_column("data")
    business.use("recebimentos")
    business.sync()
    business.build("kpi_recebimentos")
    [only] = business.table("kpi_recebimentos")
    assert (only["recebimentos"], only["valor"], only["_notes"][0]["column"]) == (
        None,
        None,
        "data",
    )


def test_months_after_the_last_sync_are_not_shown_as_zeros(business):
    lose_one_of_two(business)
    business.use("contratos", "motivos_cancelamento")
    business.sync()
    business.isp.sql("UPDATE etl.stream_runs SET finished_at = '2025-03-20'")
    built = business.build("kpi_contratos")
    assert business.table("kpi_contratos")[-1]["mes"] == date(2025, 3, 1)
    assert {note.code for note in built.notes} == {"stale"}


def test_a_metric_is_left_out_until_its_streams_are_added(business):
    business.use(
        "contratos",
        titulos={"name": "faturas", "api_endpoint": "fn_areceber", "schedule": "@weekly"},
    )
    client = business.isp.client()
    summaries = [metric.name for metric in metrics_of(client) if not metric.key]
    assert summaries == ["kpi_contratos", "kpi_inadimplencia", "kpi_faturamento"]
    advice = "\n".join(config_advice(client))
    assert "kpi_churn is left out. Add `motivos_cancelamento` to `endpoints`." in advice
    assert "Without `motivos_cancelamento`, these columns are null: `churn`, " in advice
    assert (
        "kpi_inadimplencia has no snapshot, and is unhealthy, on a day without a sync of `faturas`"
        in advice
    )
    business.use(titulos={"strategy": "append", "recheck": []})
    assert "without a sync of `titulos`" in "".join(config_advice(business.isp.client()))


def test_a_count_that_differs_under_reconcile_false_is_noted_until_every_key_agrees(
    business, monkeypatch
):
    def codes():
        business.sync()
        return [note.code for note in business.build("kpi_recebimentos").notes]

    for _ in range(100):
        business.add("recebimentos")
    business.use(recebimentos={"strategy": "append", "reconcile": False})
    assert codes() == []
    business.tables["recebimentos"].delete(1, 2, 3)
    assert codes() == ["not_reconciled"]
    # In a large table, only the day's first run counts the old keys.
    monkeypatch.setattr("ixc_assets.warehouse.target.inspection.LARGE_TABLE", 10)
    monkeypatch.setattr("ixc_assets.sync.stage.RECENT_KEYS", 10)
    assert codes() == ["not_reconciled"]
    business.sync(full=True)
    assert codes() == []
