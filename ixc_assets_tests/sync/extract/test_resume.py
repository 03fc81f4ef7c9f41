import math
import threading

import pytest

from ixc_assets.errors import ConfigError, SourceError
from ixc_assets.simulator import Simulator, faults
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


@pytest.mark.empty_database
def test_a_killed_first_load_resumes_and_brings_an_edit_behind_it(isp):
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
    assert outcome.extracted == 9
    assert (isp.column("status")[1], isp.cursor()) == ("R", isp.source.get(7)[STAMP])
    isp.sync()
    assert not isp.staging_tables()
    statuses = isp.value("SELECT array_agg(status ORDER BY id) FROM etl.pipeline_runs")
    assert statuses == ["failed", "success", "success"]
    assert "died" in isp.value("SELECT error FROM etl.stream_runs WHERE status = 'failed'")


@pytest.mark.both_sources
def test_a_resumed_load_drops_rows_deleted_since_they_were_staged(isp):
    fail_after_id_4(isp)
    isp.source.delete(1)
    isp.source.put(row(9))
    assert isp.sync().resumed
    assert isp.keys() == isp.source.keys()


def change_token(isp):
    isp.api["token"] = isp.ixc.token = "7:" + "f" * 64
    isp.configure()


def test_a_first_load_resumes_under_a_new_token(isp):
    fail_after_id_4(isp)
    change_token(isp)
    outcome = isp.sync()
    assert (outcome.resumed, outcome.table_rows) == (True, 8)
    assert not any(
        ("id", ">", "2") in [(t.column, t.op, t.value) for t in r.terms] for r in isp.ixc.requests
    )


@pytest.mark.parametrize(
    ("hidden_before", "hidden_after"), [([2], []), ([], [2]), ([1, 7], [3, 4])]
)
def test_the_counts_find_the_rows_that_only_one_of_two_tokens_sees(
    isp, hidden_before, hidden_after
):
    isp.source.delete(*hidden_before)
    fail_after_id_4(isp)
    change_token(isp)
    isp.source.load(rows(8))
    isp.source.delete(*hidden_after)
    outcome = isp.sync()
    assert (outcome.resumed, outcome.mismatch, isp.keys()) == (True, None, isp.source.keys())


def test_a_first_load_is_not_resumed_from_another_server(isp):
    fail_after_id_4(isp)
    with Simulator() as other:
        other.add_table("fn_areceber", rows(8, status="R"))
        isp.api["base_url"] = other.base_url
        isp.configure()
        with pytest.raises(ConfigError, match="`base_url` has changed"):
            isp.sync()
        assert not isp.sync(accept_new_base_url=True).resumed
    assert isp.column("status") == ["R"] * 8


@pytest.mark.both_sources
def test_a_full_stream_that_resumes_the_next_night_brings_the_edits_made_since(isp):
    isp.configure(strategy="full")
    isp.sync()
    fail_after_id_4(isp)
    isp.pass_time(hours=2)
    for key in (1, 3, 8):
        isp.edit(key, status="R")
    isp.pass_time(hours=20)
    assert isp.sync().resumed
    assert isp.column("status") == list("RARAAAAR")


@pytest.mark.both_sources
def test_a_load_outlives_the_deltas_between_its_attempts_and_turns_nothing_back(isp):
    isp.configure(recheck=["status = A"])
    isp.sync()
    fail_after_id_4(isp)
    isp.edit(2, status="R")
    isp.source.update(3, status="R")
    isp.source.delete(1)
    isp.pass_time(days=1)
    assert not isp.sync().full
    assert (isp.health()["full_owed"], isp.column("status")[:3]) == (True, ["R", "R", "A"])
    isp.configure(recheck=[])
    outcome = isp.sync(full=True)
    assert (outcome.resumed, outcome.changes.updated, outcome.changes.inserted) == (True, 0, 0)
    assert not (isp.health()["full_owed"] or isp.staging_tables())


@pytest.mark.parametrize(
    ("is_first", "hours", "resumes"), [(True, 70, True), (False, 5, True), (False, 7, False)]
)
def test_with_no_timestamp_only_a_first_load_resumes_old_pages(isp, is_first, hours, resumes):
    isp.configure(strategy="append")
    isp.source.drop_column(STAMP)
    if not is_first:
        isp.sync()
    fail_after_id_4(isp)
    isp.sql(
        """UPDATE etl.staged_loads SET started_at = now() - %s * interval '1 h',
               progressed_at = now() - %s * interval '1 h'""",
        hours,
        hours,
    )
    assert isp.sync(full=True).resumed == resumes
    assert isp.keys() == isp.source.keys()


def test_a_first_load_that_resumes_on_another_day_rechecks_its_open_rows(isp):
    isp.configure(strategy="append", recheck=["status = A"])
    fail_after_id_4(isp)
    isp.source.update(2, status="R")
    isp.pass_time(days=2)
    assert isp.sync().resumed
    assert isp.column("status")[1] == "R"


@pytest.mark.parametrize("damage", ["DROP SCHEMA etl CASCADE", "DELETE FROM ixc.{} WHERE id = 2"])
def test_staging_that_disagrees_with_its_record_is_replaced(isp, damage):
    fail_after_id_4(isp)
    isp.sql(damage.format(isp.value("SELECT table_name FROM etl.staged_loads")))
    outcome = isp.sync()
    assert (outcome.resumed, outcome.table_rows, isp.staging_tables()) == (False, 8, [])


def test_a_column_that_ixc_drops_between_attempts_keeps_its_values(isp):
    isp.source.load(rows(8, obs="kept"))
    isp.sync()
    fail_after_id_4(isp)
    isp.source.drop_column("obs")
    assert isp.sync(full=True).resumed
    assert isp.column("obs") == ["kept"] * 8


@pytest.mark.parametrize("reason", ["a week passed", "another config", "another schema"])
def test_staging_is_not_resumed_after(isp, reason):
    fail_after_id_4(isp)
    if reason == "a week passed":
        isp.sql("UPDATE etl.staged_loads SET progressed_at = now() - interval '8 days'")
    elif reason == "another config":
        isp.configure(exclude=["status"])
    else:
        isp.use_schema("class Schema(BaseModel):\n    id: int")
    outcome = isp.sync()
    assert (outcome.resumed, outcome.table_rows, isp.staging_tables()) == (False, 8, [])


def test_a_later_loads_staging_lasts_a_day(isp):
    isp.sync()
    fail_after_id_4(isp)
    isp.sql("UPDATE etl.staged_loads SET progressed_at = now() - interval '25 hours'")
    isp.sync()
    assert not isp.staging_tables()


def test_the_staging_of_a_stream_that_left_the_config_is_swept(isp):
    fail_after_id_4(isp)
    isp.configure(name="outros", api_endpoint="fn_areceber")
    isp.sync()
    assert isp.staging_tables()
    isp.sql("UPDATE etl.staged_loads SET progressed_at = now() - interval '8 days'")
    isp.sync()
    assert not isp.staging_tables()
