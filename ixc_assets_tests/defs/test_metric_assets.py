import re
from contextlib import closing
from datetime import date

import dagster as dg
import pytest

from ixc_assets import TableRef
from ixc_assets.config.metrics import metrics_of, tables_before
from ixc_assets.defs import build_definitions
from ixc_assets.defs.scheduling.runs import Runs
from ixc_assets.defs.scheduling.schedules import run_request
from ixc_assets.defs.streams.options import run_config
from ixc_assets.monitoring.slots import Launch, Weight
from ixc_assets.sync.options import Options
from ixc_assets.warehouse.db.connection import connect
from ixc_assets.warehouse.db.locks import try_lock_stream
from ixc_assets_tests.harness import CLIENT, read_health
from ixc_assets_tests.metrics.business import Business
from ixc_assets_tests.project.manual import ROOT
from ixc_assets_tests.unattended import selected

MRR_STREAMS = ("contratos", "planos_produtos", "contratos_descontos", "contratos_acrescimos")
OF_CONTRACTS = (
    *("fato_contratos", "memoria_periodos", "memoria_fechamentos"),
    *("fato_contratos_periodos", "fato_contratos_mes", "kpi_contratos"),
)
OF_INVOICES = ("fato_titulos", "kpi_inadimplencia", "kpi_faturamento")


@pytest.fixture
def business(isp):
    business = Business(isp)
    business.add_lookups()
    business.contract()
    business.invoice()
    return business


def run(isp, instance, *tables, **arguments):
    job = build_definitions(isp.config).resolve_job_def("minha_empresa_sync")
    selection = [dg.AssetKey([CLIENT, table]) for table in tables] or None
    return job.execute_in_process(
        instance=instance, raise_on_error=False, asset_selection=selection, **arguments
    )


def test_a_metric_runs_after_all_that_it_reads_and_before_a_slower_stream(business, isp, instance):
    isp.ixc.add_table("radacct")
    business.use("contratos", "titulos", "filiais", "conexoes")
    result = run(isp, instance)
    started = [e.step_key.split("__")[1] for e in result.all_events if e.is_step_start]
    assert set(started) == {*business.endpoints, *OF_CONTRACTS, *OF_INVOICES}
    assert started[-1] == "conexoes"
    for metric in metrics_of(isp.client()):
        assert tables_before(isp.client(), metric) <= {*started[: started.index(metric.name)]}


def test_a_failed_stream_stops_only_the_metrics_that_need_it(business, isp, instance):
    business.use("contratos", "titulos", "motivos_cancelamento")
    del isp.ixc.tables["fn_areceber"], isp.ixc.tables["fn_areceber_mot_cancelamento"]
    result = run(isp, instance)
    built = [event.asset_key.path[1] for event in result.get_asset_materialization_events()]
    assert set(built) == {"contratos", *OF_CONTRACTS}
    assert business.table("kpi_contratos", "mes, ativos, churn")[-1][1:] == (1, None)
    messages = [event.user_message for event in instance.all_logs(result.run_id)]
    assert any("Summary: 1 of 3 streams synced, and 2 failed" in each for each in messages)
    [ours] = Runs(instance, [isp.client()]).among(instance.get_run_records())
    assert not ours.has_other_steps


@pytest.mark.empty_database
def test_a_stream_that_another_run_holds_leaves_its_metric_to_that_run(business, isp, instance):
    business.use("titulos")
    with closing(connect(isp.client())) as db:
        assert try_lock_stream(db, CLIENT, "titulos")
        result = run(isp, instance)
    assert result.success
    assert not result.get_asset_materialization_events()


def needing_attention(isp):
    """By the query in the manual."""
    manual = (ROOT / "docs/operations.md").read_text()
    return [each["stream"] for each in isp.sql(re.search(r"(?s)```sql\n(.*?)```", manual)[1])]


def test_the_view_lists_no_metric_that_is_off_and_every_table_that_nothing_judges(
    business, isp, daemon
):
    business.use("titulos", "recebimentos")
    daemon.run()
    isp.settings["metrics"] = False
    del business.endpoints["recebimentos"]
    business.use()
    daemon.watch()
    assert needing_attention(isp) == []
    isp.sql("UPDATE etl.verdicts SET valid_until = valid_until - interval '2 days'")
    assert needing_attention(isp) == ["titulos"]


def test_a_metric_that_fails_is_reported_and_retried_without_asking_ixc(
    business, isp, daemon, webhook
):
    business.use("titulos")
    isp.sql("CREATE SCHEMA ixc; CREATE VIEW ixc.kpi_inadimplencia AS SELECT 1")
    assert not daemon.run().success
    assert needing_attention(isp) == ["kpi_inadimplencia"]
    isp.ixc.intercept = lambda request: pytest.fail("IXC was asked")
    requests = daemon.watch(minutes=1)
    assert selected(requests) == [["kpi_inadimplencia"]]
    daemon.launch(requests)
    assert not daemon.watch(minutes=2)
    assert daemon.dashboard() == (
        False,
        [
            ("(!) kpi_inadimplencia", "metric behind"),
            *((name, "healthy") for name in ("titulos", "fato_titulos", "kpi_faturamento")),
        ],
    )
    assert "this metric did not create it" in webhook.told[0]["text"]
    isp.sql("DROP VIEW ixc.kpi_inadimplencia")
    daemon.launch(daemon.watch(minutes=3))
    assert (needing_attention(isp), daemon.watch(minutes=30)) == ([], [])
    assert [payload["event"] for payload in webhook.told] == ["metric_behind", "recovered"]
    assert len(business.table("kpi_inadimplencia")) == 4


def test_a_metric_that_its_streams_run_did_not_build_is_built_by_the_watch(business, isp, daemon):
    def states():
        in_status = {health.stream: health.state for health in read_health(isp.client())}
        assert in_status == {
            row["stream"]: row["state"] for row in isp.sql("TABLE etl.stream_health")
        }
        return [in_status["titulos"], in_status["kpi_inadimplencia"]]

    business.use("titulos")
    business.sync()
    assert states() == ["healthy", "waiting for its streams"]
    daemon.age(minutes=11)
    assert states() == ["healthy", "never synced"]
    daemon.launch(daemon.watch())
    business.sync()
    daemon.age(minutes=11)
    assert states() == ["healthy", "metric behind"]
    # The query that the manual of 0.3.0 shows.
    found = isp.sql("SELECT stream FROM etl.stream_health WHERE findings <> '[]'")
    assert {each["stream"] for each in found} == {*OF_INVOICES}
    daemon.launch(daemon.watch(minutes=30))
    assert states() == ["healthy", "healthy"]


def test_a_snapshot_that_a_failed_stream_bars_is_red_and_alerts(business, isp, daemon, webhook):
    business.use(*MRR_STREAMS)
    business.sync()
    business.build("kpi_mrr", today=date(2026, 3, 9))
    del isp.ixc.tables["cliente_contrato"]
    run(isp, daemon.instance, "contratos")
    result = run(isp, daemon.instance, "kpi_mrr")
    assert not result.get_asset_materialization_events()
    [check] = (each for each in result.get_asset_check_evaluations() if not each.passed)
    assert (check.check_name, check.severity) == ("up_to_date", dg.AssetCheckSeverity.ERROR)
    summary = daemon.instance.all_logs(result.run_id)[-1].user_message
    assert "Metrics: 0 of 1 built" in summary
    assert 'No snapshot was taken. "contratos" is not up to date' in summary
    daemon.watch()
    [alert] = (each for each in webhook.told if each["event"] == "metric_behind")
    # After a month's first week, the table of closes is behind too.
    assert set(alert["streams"]) - {f"{CLIENT}/memoria_fechamentos"} == {f"{CLIENT}/kpi_mrr"}
    assert "`contratos` failed" in alert["text"]


def test_a_check_shows_the_notes_that_a_figure_may_be_wrong(business, isp, instance):
    def notes_check():
        results = run(isp, instance).get_asset_check_evaluations()
        key = dg.AssetCheckKey(dg.AssetKey([CLIENT, "kpi_inadimplencia"]), "notes")
        return next(each for each in results if each.asset_check_key == key)

    business.use("titulos")
    check = notes_check()
    assert (check.passed, "no stream" in check.metadata["note 1"].value) == (True, True)
    business.use(titulos={"where": ["id_contrato = 1"]})
    check = notes_check()
    assert (check.passed, 'has a "where"' in check.description) == (False, True)


def test_the_lineage_names_every_stream_and_one_that_only_gives_names_may_fail(
    business, isp, instance
):
    business.use(*MRR_STREAMS, "planos", "ordens_servico", "assuntos", "funcionarios")
    graph = build_definitions(isp.config).resolve_asset_graph()
    assert [
        {key.path[1] for key in graph.get(dg.AssetKey([CLIENT, metric])).parent_keys}
        for metric in ("kpi_mrr", "fato_contratos", "fato_ordens_servico")
    ] == [
        {"fato_contratos"},
        {*MRR_STREAMS, "planos"},
        {"ordens_servico", "assuntos", "funcionarios"},
    ]
    del isp.ixc.tables["vd_contratos"]
    assert not run(isp, instance, *MRR_STREAMS, "planos", "fato_contratos", "kpi_mrr").success
    assert business.table("kpi_mrr", "plano, contratos") == [(None, 1)]


@pytest.mark.empty_database
def test_a_tick_or_a_retry_selects_the_metrics_of_its_streams(business, isp):
    def with_metrics(table):
        return run_request(Launch(isp.client(), "a schedule", False, Weight.SHORT, [table]))

    business.use("contratos", "titulos", "ordens_servico")
    assert selected([with_metrics("ordens_servico")]) == [
        sorted(["ordens_servico", "fato_ordens_servico", "kpi_ordens_servico"])
    ]
    assert "fato_titulos" not in selected([with_metrics("contratos")])[0]
    request = with_metrics("fato_titulos")
    assert {*selected([request])[0]} == {*OF_INVOICES, *OF_CONTRACTS}
    catch_up = build_definitions(isp.config).resolve_job_def("ixc_minha_empresa_catch_up")
    assert set(request.asset_selection) <= catch_up.asset_layer.executable_asset_keys


@pytest.mark.empty_database
def test_a_host_project_reads_a_metric_and_loads_with_a_broken_config(business, isp, instance):
    @dg.asset(ins={"table": dg.AssetIn(key=[CLIENT, "kpi_inadimplencia"])})
    def debt(table: TableRef) -> int:
        return int(sum(row["valor"] for row in table.rows()))

    def definitions():
        return dg.Definitions.merge(build_definitions(isp.config), dg.Definitions(assets=[debt]))

    business.use("titulos")
    job = definitions().resolve_implicit_global_asset_job_def()
    assert job.execute_in_process(instance=instance).output_for_node("debt") == 100
    isp.configure(typo=True)
    dg.Definitions.validate_loadable(definitions())


def test_a_hidden_name_leaves_the_snapshots_only_with_confirmation(business, isp, instance):
    business.use(*MRR_STREAMS, "planos")
    business.sync()
    business.build("kpi_mrr", today=date(2026, 3, 9))
    isp.settings["metrics"] = False
    business.use(planos={"fields": ["id"]})
    result = run(isp, instance, "planos")
    messages = [event.user_message for event in instance.all_logs(result.run_id)]
    assert any("the snapshots in ixc.kpi_mrr keep `plano`" in each for each in messages)
    assert business.table("kpi_mrr", "plano, contratos") == [("Fibra 300", 1)]
    business.use(planos={"hash": ["nome"]})
    run(isp, instance, "planos")
    assert business.table("kpi_mrr", "plano, contratos") == [(None, 1)]


def test_sync_builds_the_metrics_and_fails_only_for_one_that_fails(business, isp):
    business.use("contratos", "titulos", "recebimentos", "ordens_servico")
    business.sync("contratos")
    isp.sql("CREATE VIEW ixc.kpi_recebimentos AS SELECT 1")
    done = isp.cli("sync", "--stream", "titulos", "--stream", "recebimentos")
    assert done.returncode == 1
    assert re.search(r"kpi_inadimplencia +4 +snapshot of", done.stdout)
    assert "kpi_ordens_servico" not in done.stdout
    [absent] = [line for line in done.stderr.splitlines() if "`vendedores`" in line]
    assert "`filiais`" in absent
    assert "kpi_contratos: The client has no stream `motivos_cancelamento`" in done.stderr
    assert "ixc.kpi_recebimentos exists, and this metric did not create it" in done.stderr


def test_an_erasure_that_is_accepted_for_another_stream_replaces_no_price(business, isp, instance):
    def prices():
        return [business.table(name, "mrr") for name in ("kpi_mrr", "memoria_fechamentos")]

    business.use(*MRR_STREAMS, "clientes")
    business.run(None, "kpi_mrr", "memoria_fechamentos")
    before, accepted = prices(), run_config(Options(accept_erasure=True))
    business.use(planos_produtos={"exclude": ["valor_unit"]})
    metrics = ("fato_contratos", "memoria_fechamentos", "kpi_mrr")
    run(isp, instance, "clientes", *metrics, run_config=accepted)
    assert prices() == before
    run(isp, instance, "contratos", *metrics, run_config=accepted)
    assert prices() == [[(None,)], [(None,)]]
