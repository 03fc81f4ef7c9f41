import dagster as dg
import pytest

from ixc_assets.defs.config.last_loaded import load_or_recall
from ixc_assets.defs.internals.storage import write_value
from ixc_assets.defs.watch.tick import watch
from ixc_assets_tests.harness import free_port
from ixc_assets_tests.stand_ins import stand_in
from ixc_assets_tests.unattended import WATCH, from_now

SECRET = "/api/push/s3cr3t?status=up"


@pytest.fixture
def beats(isp, daemon):
    received = []

    def answer(request):
        received.append((request.method, request.target))
        return 200, {}, b""

    with stand_in(answer) as server:
        isp.settings["heartbeat_url"] = f"http://{server.address}{SECRET}"
        isp.configure()
        yield received


@pytest.mark.empty_database
def test_each_tick_sends_one_get_for_the_clients_that_share_it(isp, daemon, beats):
    block = isp.settings | {"schema_name": "sul", "api": isp.api, "endpoints": ["titulos"]}
    isp.more_clients = {"sul": block}
    isp.configure()
    daemon.watch()
    assert (beats, "nothing to retry" in daemon.notes) == ([("GET", SECRET)], True)
    isp.config.write_text("not: [yaml")
    daemon.watch()
    assert len(beats) == 2


@pytest.mark.empty_database
def test_a_preview_and_a_tick_with_a_failed_task_send_none(isp, daemon, beats, webhook):
    watch(daemon.instance, load_or_recall(isp.config), WATCH, from_now(), preview=True)
    assert not beats
    isp.sql("DROP SCHEMA IF EXISTS etl CASCADE; CREATE SCHEMA etl; CREATE TABLE etl.other ()")
    daemon.watch()
    with daemon.instance.run_storage.connect() as storage:
        key = storage.exec_driver_sql("SELECT key FROM kvs WHERE key LIKE 'ixc_alerts%'").scalar()
    write_value(daemon.instance, key, "damaged")
    with pytest.raises(dg.Failure, match="Sending alerts failed"):
        daemon.watch()
    assert len(beats) == 1


@pytest.mark.empty_database
def test_a_heartbeat_that_is_not_delivered_fails_nothing_and_shows_no_address(isp, daemon):
    isp.settings["heartbeat_url"] = f"http://127.0.0.1:{free_port()}{SECRET}"
    isp.configure()
    daemon.watch()
    assert ("check `heartbeat_url`" in daemon.notes, "s3cr3t" in daemon.notes) == (True, False)
