import dagster as dg

from ixc_assets.simulator import faults
from ixc_assets_tests.defs.test_storage import daemon  # noqa: F401
from ixc_assets_tests.harness import CLIENT, query

TITULOS = dg.AssetKey([CLIENT, "titulos"])


def test_old_runs_are_deleted_except_each_assets_latest_and_those_of_other_projects(
    isp,
    daemon,  # noqa: F811
    dagster_storage,
):
    def stored(table):
        found = query(dagster_storage, f"SELECT run_id FROM {table}")
        return [each["run_id"] for each in found]

    instance = daemon.instance
    theirs = dg.materialize([dg.asset(name="theirs")(lambda: 1)], instance=instance).run_id
    old = [daemon.run().run_id, daemon.run("__ASSET_JOB", asset_selection=[TITULOS]).run_id]
    last_success = daemon.run().run_id
    isp.ixc.intercept = lambda request: faults.server_error(401)
    last_run = daemon.run().run_id

    daemon.watch(days=89)
    assert len(stored("runs")) == 5
    daemon.watch(days=91)
    assert set(stored("runs")) == {theirs, last_success, last_run}
    assert not set(old) & {*stored("event_logs"), *stored("asset_check_executions")}
    assert daemon.dashboard()[0] is False
