import re
from contextlib import closing
from datetime import date

import dagster as dg
import pytest

from ixc_assets import TableRef
from ixc_assets.defs import build_definitions
from ixc_assets.defs.scheduling.runs import Runs
from ixc_assets.defs.scheduling.schedules import run_request
from ixc_assets.diagnostics.health_report import read_health
from ixc_assets.metrics.pending import expect_builds
from ixc_assets.monitoring.slots import Launch, Weight
from ixc_assets.monitoring.timetables import timetables
from ixc_assets.warehouse.db.connection import connect
from ixc_assets.warehouse.db.locks import release_locks, try_lock_stream
from ixc_assets.warehouse.etl.run_log import mark_alive
from ixc_assets_tests.harness import CLIENT
from ixc_assets_tests.metrics.business import Business
from ixc_assets_tests.unattended import selected

MRR_STREAMS = ("contratos", "planos_produtos", "contratos_descontos", "contratos_acrescimos")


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


def test_a_failed_stream_stops_only_the_metrics_that_need_it(business, isp, instance):
    business.use("contratos", "titulos", "motivos_cancelamento")
    del isp.ixc.tables["fn_areceber"], isp.ixc.tables["fn_areceber_mot_cancelamento"]
    result = run(isp, instance)
    built = [event.asset_key.path[1] for event in result.get_asset_materialization_events()]
    assert built == ["contratos", "kpi_contratos"]
    assert business.table("kpi_contratos", "mes, ativos, churn")[-1][1:] == (1, None)
    messages = [event.user_message for event in instance.all_logs(result.run_id)]
    assert any("Summary: 1 of 3 streams synced, and 2 failed" in each for each in messages)
    started = [e.step_key.split("__")[1] for e in result.all_events if e.is_step_start]
    assert started[2:] == ["kpi_contratos", "titulos"]
    [ours] = Runs(instance, [isp.client()]).among(instance.get_run_records())
    assert not ours.has_other_steps


def test_a_stream_that_another_run_holds_leaves_its_metric_to_that_run(business, isp, instance):
    business.use("titulos")
    with closing(connect(isp.client())) as db:
        assert try_lock_stream(db, CLIENT, "titulos")
        result = run(isp, instance)
    assert result.success
    assert not result.get_asset_materialization_events()


def test_a_metric_that_fails_is_reported_and_retried_until_it_is_built(
    business, isp, daemon, webhook
):
    business.use("titulos")
    isp.sql("CREATE SCHEMA ixc; CREATE VIEW ixc.kpi_inadimplencia AS SELECT 1")
    assert not daemon.run().success
    daemon.launch(daemon.watch(minutes=1))
    assert not daemon.watch(minutes=2)
    assert daemon.dashboard() == (False, [("(!) titulos", "metric behind")])
    assert "this metric did not create it" in webhook.told[0]["text"]

    isp.sql("DROP VIEW ixc.kpi_inadimplencia")
    daemon.launch(daemon.watch(minutes=3))
    assert not daemon.watch(minutes=30)
    assert [payload["event"] for payload in webhook.told] == ["metric_behind", "recovered"]
    assert len(business.table("kpi_inadimplencia")) == 4


def test_a_metric_that_a_killed_run_did_not_reach_is_retried(business, isp, daemon):
    def states():
        return [health.state for health in read_health(isp.client())]

    business.use("titulos", "contratos")
    business.sync()
    with closing(connect(isp.client())) as db:
        expect_builds(db, "titulos", ["kpi_inadimplencia"])
        assert states() == ["healthy", "healthy"]
        daemon.age(minutes=11)
        run_id = isp.value("SELECT dagster_run_id FROM etl.pipeline_runs ORDER BY id LIMIT 1")
        mark_alive(db, run_id)
        assert states() == ["healthy", "healthy"]
        release_locks(db)
    assert states() == ["metric behind", "healthy"]
    assert selected(daemon.watch()) == [["kpi_inadimplencia", "titulos"]]
    # The retry of a failed stream builds the metric, so that is one incident.
    isp.sql("UPDATE etl.stream_runs SET status = 'failed' WHERE stream = 'contratos'")
    assert states() == ["healthy", "last run failed"]


def test_a_tick_or_a_retry_selects_the_metrics_of_its_streams(business, isp):
    business.use("contratos", "titulos", "recebimentos")
    request = run_request(Launch(next(iter(timetables(isp.client()))), Weight.SHORT, ["titulos"]))
    assert [key.path[1] for key in request.asset_selection] == ["titulos", "kpi_inadimplencia"]
    catch_up = build_definitions(isp.config).resolve_job_def("ixc_minha_empresa_catch_up")
    assert set(request.asset_selection) <= catch_up.asset_layer.executable_asset_keys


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
    business.use("contratos", "titulos", "recebimentos")
    business.sync("contratos")
    isp.sql("CREATE VIEW ixc.kpi_recebimentos AS SELECT 1")
    done = isp.cli("sync", "--stream", "titulos", "--stream", "recebimentos")
    assert done.returncode == 1
    assert re.search(r"kpi_inadimplencia +4 +snapshot of", done.stdout)
    assert "kpi_contratos" not in done.stdout
    assert "ixc.kpi_recebimentos exists, and this metric did not create it" in done.stderr
