import math
from datetime import timedelta

import dagster as dg
import pytest

from ixc_assets.diagnostics.check.client_check import check_client
from ixc_assets.diagnostics.diff import diff_row
from ixc_assets.diagnostics.health_report import take_report
from ixc_assets.errors import AccessError, OutsideHoursError
from ixc_assets.simulator import faults
from ixc_assets.sync.options import Options
from ixc_assets.sync.session import Run
from ixc_assets.sync.verify.standalone import audit
from ixc_assets_tests.harness import CLIENT, STAMP, is_page, rows, sync_stream
from ixc_assets_tests.unattended import daily_at, from_now, selected

WAITING = "waiting for allowed hours"


@pytest.fixture(autouse=True)
def eight_rows_in_pages_of_two(isp):
    isp.settings["timezone"] = isp.ixc.timezone = "UTC"
    isp.api["max_concurrency"] = 1
    isp.configure(page_size=2)
    isp.source.load(rows(8))


def allow(isp, start, end):
    """In hours from now."""
    isp.api["allowed_hours"] = f"{from_now(hours=start):%H:%M}-{from_now(hours=end):%H:%M}"
    isp.configure()


def state(isp, **later):
    return take_report(isp.client(), now=from_now(**later)).health[0].state


def postpone_after_id_4(isp, **options):
    """IXC's clock is six minutes ahead, so it closes first. It opens again in about 16 hours."""
    allow(isp, -8, 0.1)
    isp.on_request(is_page, lambda request: faults.outside_hours(), nth=3, times=math.inf)
    with pytest.raises(OutsideHoursError):
        isp.sync(**options)
    isp.ixc.intercept = None


def test_nothing_sends_a_request_outside_the_hours(isp):
    isp.sync()
    allow(isp, 2, 10)
    isp.forget_requests()
    client = isp.client()
    with pytest.raises(OutsideHoursError, match="The next time is"):
        isp.sync(full=True)
    with pytest.raises(OutsideHoursError):
        diff_row(client, client.streams[0], 1)
    assert audit(client, client.streams[0], "alone", compare=True).verification.comparison is None
    results = list(check_client(client))
    assert not [each for each in results if each.status == "failed" or each.topic == "connection"]
    assert any("The next time is" in each.detail for each in results)
    assert not isp.ixc.requests
    assert (state(isp), isp.health()["full_owed"], isp.health()["error"]) == (WAITING, False, None)


def test_a_request_is_not_retried_after_closing_time(isp):
    allow(isp, -2, 2)
    client = isp.client()

    def close_and_fail(request):
        vars(client.api.allowed_hours)["end"] = from_now(hours=-1).time()
        return faults.server_error()

    isp.on_request(is_page, close_and_fail, nth=3)
    with pytest.raises(OutsideHoursError):
        sync_stream(client, client.streams[0], Run("run", ("titulos",), Options()))
    assert sum(map(is_page, isp.ixc.requests)) == 3
    assert isp.value("SELECT status FROM etl.pipeline_runs") == "postponed"


def test_a_refusal_far_from_the_ends_of_the_hours_is_a_failure_that_waiting_does_not_hide(isp):
    allow(isp, -2, 2)
    isp.on_request(is_page, lambda request: faults.outside_hours())
    with pytest.raises(AccessError, match="allowed_hours"):
        isp.sync()
    allow(isp, 2, 10)
    with pytest.raises(OutsideHoursError):
        isp.sync()
    assert state(isp) == f"last run failed, {WAITING}"
    allow(isp, -8, 0.1)  # The last retry of a night, which IXC refuses too.
    isp.ixc.intercept = lambda request: faults.outside_hours()
    with pytest.raises(OutsideHoursError):
        isp.sync()
    assert state(isp) == f"last run failed, {WAITING}"
    postpone_after_id_4(isp)
    assert state(isp) == WAITING


@pytest.mark.parametrize("kind", ["schedule", "full_schedule"])
def test_a_weekly_load_carries_on_the_next_night_and_alerts_only_if_it_does_not(
    isp, daemon, webhook, kind
):
    weekly = f"0 0 * * {from_now(days=4).isoweekday() % 7}"
    isp.settings |= {"schedule": "off", kind: weekly}
    postpone_after_id_4(isp)
    assert (daemon.watch(hours=15), state(isp, hours=15)) == ([], WAITING)
    [request] = daemon.watch(hours=16.1)
    assert ("ixc/bulk" in request.tags, webhook.told) == (True, [])
    assert state(isp, hours=23) == "never synced"
    assert (isp.sync().resumed, isp.keys(), state(isp)) == (True, isp.source.keys(), "healthy")


def test_any_run_continues_a_postponed_full_run_however_long_ixc_was_closed(isp):
    isp.configure(strategy="append", full_schedule="off")
    isp.source.drop_column(STAMP)
    isp.sync()
    postpone_after_id_4(isp, full=True)
    isp.sql("""UPDATE etl.staged_loads
               SET started_at = now() - interval '3 days', progressed_at = now() - interval '17 h'""")
    isp.pass_time(days=3)
    isp.source.delete(1)
    allow(isp, -1, 7)
    assert isp.sync().resumed
    assert (isp.keys(), state(isp), isp.sync().full) == (isp.source.keys(), "healthy", False)


def test_another_clients_run_counts_only_the_open_hours_of_a_staged_load(isp):
    isp.sync()
    block = isp.settings | {"schema_name": "other", "api": {**isp.api}, "endpoints": ["titulos"]}
    postpone_after_id_4(isp, full=True)
    isp.settings, isp.api = block, block["api"]
    isp.configure(name="outros", api_endpoint="fn_areceber")
    isp.sql("UPDATE etl.staged_loads SET client = 'gone'")
    for days, is_kept in ((2, True), (4, False)):
        isp.sql("UPDATE etl.staged_loads SET progressed_at = now() - %s", timedelta(days=days))
        isp.sync()
        assert bool(isp.staging_tables()) == is_kept


def test_a_tick_outside_the_hours_is_deferred_to_the_opening(isp, daemon, webhook):
    isp.settings["schedule"] = daily_at(from_now(hours=1))
    isp.configure()
    isp.sync()
    allow(isp, 12, 20)
    assert "The next time is" in daemon.tick().skip_message
    assert (daemon.watch(hours=11), state(isp, hours=11)) == ([], "healthy")
    assert (selected(daemon.watch(hours=12.1)), webhook.told) == ([["titulos"]], [])
    assert state(isp, hours=19) == "overdue"


@pytest.mark.empty_database
def test_a_run_launched_outside_the_hours_succeeds_with_no_failed_check(isp, daemon):
    allow(isp, 2, 10)
    assert state(isp) == WAITING
    result = daemon.run(asset_selection=[dg.AssetKey([CLIENT, "titulos"])])
    assert result.success
    assert {each.passed for each in result.get_asset_check_evaluations()} == {True}
    assert not (result.get_asset_materialization_events() or isp.ixc.requests)
    assert selected(daemon.watch(hours=2.1)) == [["titulos"]]
