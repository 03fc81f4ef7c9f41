import math
import threading

import pytest

from ixc_assets.errors import SourceError, WarehouseError
from ixc_assets.simulator import faults
from ixc_assets_tests.harness import STAMP, is_page, row, rows, wait_for


@pytest.fixture(autouse=True)
def eight_rows_in_pages_of_two(isp):
    isp.api["max_concurrency"] = 1
    isp.configure(page_size=2)
    isp.source.load(rows(8))


def fail_after_id_4(isp):
    isp.on_request(is_page, lambda request: faults.server_error(401), nth=3, times=math.inf)
    with pytest.raises(SourceError):
        isp.sync(full=True)
    isp.ixc.intercept = None
    isp.forget_requests()


def test_a_killed_first_load_resumes_and_the_next_delta_brings_an_edit_behind_it(isp):
    hung = threading.Event()
    isp.on_request(is_page, lambda request: hung.wait(60) and None, nth=3)
    process = isp.start_cli("sync")
    wait_for(lambda: sum(map(is_page, isp.ixc.requests)) == 3)
    wait_for(lambda: isp.value("SELECT progress -> 'extracted' FROM etl.staged_loads") == 4)
    process.kill()
    process.wait()
    hung.set()
    isp.edit(2, status="R")
    isp.pass_time(hours=1)
    isp.edit(7, status="R")
    isp.pass_time(hours=5)
    isp.forget_requests()

    outcome = isp.sync()
    assert (outcome.resumed, outcome.table_rows) == (True, 8)
    assert sum(map(is_page, isp.ixc.requests)) == 2
    assert isp.cursor() == row(8)[STAMP]
    isp.sync()
    assert isp.column("status")[1] == "R"
    assert not isp.staging_tables()
    statuses = isp.value("SELECT array_agg(status ORDER BY id) FROM etl.pipeline_runs")
    assert statuses == ["failed", "success", "success"]
    assert "died" in isp.value("SELECT error FROM etl.stream_runs WHERE status = 'failed'")


def test_a_resumed_load_drops_rows_deleted_since_they_were_staged(isp):
    fail_after_id_4(isp)
    isp.source.delete(1)
    isp.source.put(row(9))
    assert isp.sync().resumed
    assert isp.keys() == isp.source.keys()


def test_a_delta_does_not_resume_and_its_publish_discards_the_old_pages(isp):
    isp.sync()
    fail_after_id_4(isp)
    assert isp.staging_tables()
    isp.edit(2, status="R")
    assert not isp.sync().resumed
    assert not isp.staging_tables()
    assert not isp.sync(full=True).resumed
    assert isp.column("status")[1] == "R"


@pytest.mark.parametrize("reason", ["a day passed", "another config", "another schema"])
def test_staging_is_not_resumed_after(isp, reason):
    fail_after_id_4(isp)
    if reason == "a day passed":
        isp.sql("UPDATE etl.staged_loads SET progressed_at = now() - interval '25 hours'")
    elif reason == "another config":
        isp.configure(exclude=["status"])
    else:
        isp.use_schema("class Schema(BaseModel):\n    id: int")
    outcome = isp.sync()
    assert (outcome.resumed, outcome.table_rows, isp.staging_tables()) == (False, 8, [])


def test_retrying_a_load_that_cannot_publish_is_not_progress(isp):
    isp.sync()
    isp.sql("CREATE VIEW painel AS SELECT status FROM ixc.titulos")
    isp.configure(types={"status": "boolean"})
    progressed = set()
    for key in (9, 10):
        isp.source.put(row(key))
        with pytest.raises(WarehouseError, match="view painel"):
            isp.sync()
        progressed.add(isp.value("SELECT progressed_at FROM etl.staged_loads"))
    assert len(progressed) == 1


def test_the_staging_of_a_stream_that_left_the_config_is_swept(isp):
    fail_after_id_4(isp)
    isp.configure(name="outros", api_endpoint="fn_areceber")
    isp.sync()
    assert isp.staging_tables()
    isp.sql("UPDATE etl.staged_loads SET progressed_at = now() - interval '25 hours'")
    isp.sync()
    assert not isp.staging_tables()
