"""Rows and edits that a cursor and a count would both miss."""

import random
from datetime import timedelta

import pytest

from ixc_assets.errors import SourceError
from ixc_assets.simulator import faults
from ixc_assets.sync import stage
from ixc_assets.warehouse.target import inspection
from ixc_assets_tests.harness import NOON, STAMP, is_page, row, rows

HOUR = timedelta(hours=1)
A_DAY = 24


def test_a_commit_as_late_as_lookback_allows_arrives(isp):
    isp.configure(lookback="12h")
    isp.source.load(rows(5))
    isp.source.update(1, **{STAMP: str(NOON - 4 * HOUR)})
    isp.sync()
    isp.source.update(2, status="R", **{STAMP: str(NOON - 5 * HOUR)})
    isp.sync()
    assert isp.column("status")[1] == "R"


@pytest.mark.parametrize("step", [1, 7], ids=["dense keys", "sparse keys"])
@pytest.mark.parametrize("deleted", [[5], [4998], random.Random(0).sample(range(1, 4990), 20)])
def test_no_delete_hides_a_row_that_committed_late(isp, deleted, step):
    isp.configure(strategy="append")
    isp.source.load(row(step * key) for key in range(1, 5001) if key != 4999)
    isp.sync()
    isp.source.put(row(step * 4999))
    isp.source.delete(*(step * key for key in deleted))
    isp.pass_time(days=1)
    assert not isp.sync().findings
    assert isp.keys() == isp.source.keys()


def test_a_key_skipped_just_before_the_days_first_run_is_asked_for_on_the_next_day(isp):
    isp.configure(strategy="append")
    isp.source.load(rows(20))
    isp.sync()
    isp.source.put(row(22))
    isp.pass_time(hours=11)
    isp.sync()
    isp.pass_time(hours=2)
    isp.sync()
    isp.source.put(row(21))
    isp.source.delete(5)
    isp.pass_time(days=1)
    isp.sync()
    assert isp.keys() == isp.source.keys()


def test_an_edit_to_an_old_branch_that_was_hidden_between_two_whole_counts_arrives(
    isp, monkeypatch
):
    monkeypatch.setattr(inspection, "LARGE_TABLE", 400)
    monkeypatch.setattr(stage, "RECENT_KEYS", 100)
    isp.source.load(rows(500))
    isp.sync()
    isp.edit(10, status="edited while hidden")
    hidden = [isp.source.get(key) for key in range(1, 101)]
    isp.source.delete(*range(1, 101))
    isp.pass_time(hours=2)
    isp.edit(490)
    assert not isp.sync().mismatch
    isp.source.put(*hidden)
    isp.pass_time(days=1)
    assert not isp.sync().findings
    assert isp.column("status")[9] == "edited while hidden"


def session(key, ended):
    return {
        "radacctid": str(key),
        "acctstoptime": str(ended),
        "acctupdatetime": str(ended),
        "acctinputoctets": "1",
    }


@pytest.fixture(params=["delta", "append"])
def sessions(isp, request):
    """One ended in each of the last 2,400 hours. The last has the key 2400."""
    made = (session(key, NOON - (2401 - key) * HOUR) for key in range(1, 2401))
    table = isp.ixc.add_table("radacct", made)
    isp.configure(api_endpoint="radacct", strategy=request.param, recheck=None, page_size=100)
    isp.sync()
    return table


def stored(isp, key):
    [found] = isp.sql("SELECT * FROM ixc.titulos WHERE radacctid = %s", key)
    return found


@pytest.mark.parametrize(
    "change", [{}, {"acctstoptime": ""}, {"acctstoptime": "0000-00-00 00:00:00"}]
)
def test_a_change_to_a_closed_session_arrives_by_the_next_day(isp, sessions, change):
    key = 2400 - 3 * A_DAY
    isp.pass_time(hours=1)
    sessions.update(key, acctinputoctets="9", acctupdatetime=isp.ixc.now_as_text(), **change)
    for new_key in (2401, 2402):  # Runs during the day move the cursor past that change.
        isp.pass_time(hours=4)
        sessions.put(session(new_key, isp.ixc.now()))
        isp.sync()
    isp.pass_time(hours=6)
    assert not isp.sync().findings
    assert stored(isp, key)["acctinputoctets"] == 9
    assert (stored(isp, key)["acctstoptime"] is None) == bool(change)


def test_the_unindexed_column_is_asked_for_only_among_recent_keys(isp, sessions):
    isp.pass_time(days=1)
    isp.forget_requests()
    assert isp.sync().extracted < 10
    asked = [r for r in isp.ixc.requests if any(t.column == "acctupdatetime" for t in r.terms)]
    assert asked
    for request in asked:
        lowest = [t.value.split(",")[0] for t in request.terms if t.column == "radacctid"]
        assert min(map(int, lowest)) >= 2400 - 30 * A_DAY


def test_the_sessions_that_the_cursor_fetched_are_not_read_again(isp):
    table = isp.ixc.add_table("radacct", [session(key, NOON - HOUR) for key in range(1, 5)])
    table.load(session(key, NOON) | {"acctstoptime": ""} for key in range(5, 305))
    isp.configure(api_endpoint="radacct", strategy=None, recheck=None)
    isp.sync()
    table.load(session(key, NOON + HOUR) for key in range(5, 305))
    isp.pass_time(days=1)
    assert 300 <= isp.sync().extracted < 310


def test_a_real_stop_that_moves_nothing_else_arrives_within_a_week(isp, sessions):
    key, earlier = 2400 - A_DAY, NOON - 30 * HOUR
    sessions.update(key, acctstoptime=str(earlier))
    read = []
    for _ in range(8):
        isp.pass_time(days=1)
        read.append(isp.sync().extracted)
    assert stored(isp, key)["acctstoptime"] == earlier
    # Of the last ten days, three had sessions.
    assert [count > A_DAY for count in read] == [False] * 6 + [True, False]
    assert max(read) < 4 * A_DAY


def test_an_ixc_that_cannot_filter_by_that_column_still_syncs_and_says_so(isp, sessions):
    isp.ixc.ignored_filters.add("acctupdatetime")
    isp.pass_time(days=1)
    assert not isp.sync().mismatch
    assert "could not filter by `acctupdatetime`" in isp.told()


def test_a_session_with_a_wrong_date_does_not_shrink_the_recent_keys(isp, sessions):
    sessions.update(2395, acctstoptime="2000-01-01 00:00:00")
    isp.sync(full=True)
    sessions.update(2300, acctinputoctets="9", acctupdatetime=isp.ixc.now_as_text())
    isp.pass_time(days=1)
    isp.sync()
    assert stored(isp, 2300)["acctinputoctets"] == 9


def test_a_session_that_is_reopened_just_after_it_ended_arrives(isp, sessions):
    sessions.put(session(2401, NOON), session(2402, NOON))
    isp.sync()
    isp.pass_time(minutes=10)
    sessions.update(2401, acctstoptime="", acctupdatetime=isp.ixc.now_as_text())
    isp.pass_time(days=1)
    isp.sync()
    assert stored(isp, 2401)["acctstoptime"] is None


def test_a_change_to_a_session_that_an_unfinished_load_has_staged_arrives(isp):
    table = isp.ixc.add_table("radacct", (session(k, NOON - (99 - k) * HOUR) for k in range(1, 99)))
    isp.api |= {"max_concurrency": 1, "max_retries": 0}
    isp.configure(api_endpoint="radacct", strategy=None, recheck=None, page_size=10)
    isp.on_request(is_page, lambda request: faults.server_error(500), nth=5, times=99)
    with pytest.raises(SourceError):
        isp.sync()
    isp.ixc.intercept = None
    isp.pass_time(hours=1)
    table.update(3, acctinputoctets="9", acctupdatetime=isp.ixc.now_as_text())
    isp.pass_time(hours=20)
    table.put(session(99, isp.ixc.now()))
    assert isp.sync().resumed
    isp.sync()
    assert stored(isp, 3)["acctinputoctets"] == 9


def test_the_backstop_runs_once_a_day_even_while_deletes_are_blocked(isp, sessions):
    sessions.delete(*range(1, 500))
    isp.pass_time(days=8)
    assert isp.sync().extracted > A_DAY
    isp.forget_requests()
    assert isp.sync().mismatch
    assert isp.ixc.rows_served < A_DAY
    assert not any(t.column == "acctupdatetime" for r in isp.ixc.requests for t in r.terms)
