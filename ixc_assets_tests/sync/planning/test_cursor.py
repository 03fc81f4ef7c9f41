from datetime import datetime

import pytest

from ixc_assets.errors import ConfigError, SourceError
from ixc_assets.simulator import faults
from ixc_assets_tests.harness import STAMP, is_page, row, rows


def updated_at(key, time, **values):
    return row(key, **{STAMP: f"2026-03-10 {time}"}, **values)


def test_a_row_with_the_same_timestamp_as_the_cursor_arrives_once(isp):
    isp.configure(reconcile=False)
    isp.source.put(row(1), updated_at(2, "08:00:00"))
    isp.sync()
    assert isp.cursor() == "2026-03-10 08:00:00"
    # An old key, so that only the cursor's filter can bring it.
    isp.source.put(updated_at(1, "08:00:00", status="R"))
    isp.sync()
    assert (isp.keys(), isp.column("status")) == ([1, 2], ["R", "A"])


@pytest.mark.both_sources
def test_a_late_commit_updated_before_the_newest_row_arrives(isp):
    isp.configure(reconcile=False)
    isp.ixc.clock = datetime(2026, 3, 10, 10, 0, 1)
    isp.source.put(row(1), updated_at(9, "10:00:00"))
    isp.sync()
    isp.source.put(updated_at(3, "09:59:58"), updated_at(1, "09:59:58", status="R"))
    isp.sync()
    assert (isp.keys(), isp.column("status")) == ([1, 3, 9], ["R", "A", "A"])


@pytest.mark.both_sources
def test_an_edit_made_behind_the_reader_arrives_in_the_next_run(isp):
    isp.api["max_concurrency"] = 1
    isp.configure(page_size=2)
    isp.ixc.clock = datetime(2026, 3, 10, 10)
    isp.source.load(rows(9))

    def edit_both(request):
        isp.source.put(updated_at(1, "10:01:00", status="R"), updated_at(9, "10:40:00"))
        isp.ixc.clock = datetime(2026, 3, 10, 10, 41)

    isp.on_request(is_page, edit_both, nth=2)
    isp.sync()
    assert isp.column("status")[0] == "A"
    isp.sync()
    assert isp.column("status")[0] == "R"


@pytest.mark.both_sources
def test_rows_with_no_usable_timestamp_load_at_first_and_as_new_keys(isp):
    isp.configure(reconcile=False)
    odd = [None, "", "0000-00-00 00:00:00"]
    isp.source.put(row(1), *(row(2 + n, **{STAMP: stamp}) for n, stamp in enumerate(odd)))
    isp.sync()
    assert isp.column(STAMP)[1:] == [None] * 3
    isp.source.put(*(row(5 + n, **{STAMP: stamp}) for n, stamp in enumerate(odd)))
    assert not isp.sync().full
    assert isp.keys() == [1, 2, 3, 4, 5, 6, 7]


def test_a_timestamp_in_the_future_does_not_carry_the_cursor_away(isp):
    isp.source.put(row(1), row(2, **{STAMP: "2099-01-01 00:00:00"}))
    isp.sync()
    isp.edit(1, status="R")
    isp.sync()
    assert isp.column("status") == ["R", "A"]


@pytest.mark.parametrize("configured", ["America/Manaus", "America/Noronha", "America/Rio_Branco"])
def test_three_time_zones_lose_no_edit_and_shift_no_value(isp, monkeypatch, configured):
    monkeypatch.setenv("TZ", "Asia/Tokyo")
    monkeypatch.setenv("PGTZ", "Pacific/Auckland")
    isp.ixc.timezone = "America/Manaus"
    isp.settings["timezone"] = configured
    isp.configure()
    isp.source.put(row(1), updated_at(2, "11:59:59"))
    assert isp.cli("sync").returncode == 0
    isp.source.put(updated_at(1, "11:59:00", status="R"))
    assert not isp.sync().full
    assert isp.column(STAMP) == [datetime(2026, 3, 10, 11, 59), datetime(2026, 3, 10, 11, 59, 59)]


@pytest.mark.parametrize("newest", ["01:00:00", "11:59:00"])
def test_three_deltas_with_no_change_leave_the_cursor_where_it_was(isp, newest):
    isp.source.put(row(1), updated_at(2, newest))
    cursor = isp.sync().cursor_after
    assert [isp.sync().cursor_after for _ in range(3)] == [cursor] * 3


@pytest.mark.parametrize("false_replies", [1, 2, 3])
@pytest.mark.parametrize("nth", [1, 2])
def test_false_empty_pages_skip_no_edit(isp, nth, false_replies):
    isp.api["max_concurrency"] = 1
    isp.configure(page_size=2, reconcile=False)
    isp.source.load(rows(9))
    isp.sync()
    for key in (1, 2, 3, 4):
        isp.pass_time(hours=1)
        isp.source.update(5 - key, status="R", **{STAMP: isp.ixc.now_as_text()})
    isp.pass_time(days=1)
    isp.on_request(is_page, lambda request: faults.empty(), nth, false_replies)
    isp.sync()
    isp.sync()
    assert isp.column("status")[:5] == ["R", "R", "R", "R", "A"]


def test_an_ignored_cursor_filter_stops_a_delta_but_not_a_full_stream(isp):
    isp.source.put(row(1), row(2), row(3, **{STAMP: "2099-01-01 00:00:00"}))
    isp.ixc.ignored_filters = {STAMP}
    with pytest.raises(SourceError, match="ignored the filter on `ultima_atualizacao`"):
        isp.sync()
    isp.configure(strategy="full")
    assert (isp.sync().table_rows, isp.cursor()) == (3, None)


def test_a_delta_of_a_listing_without_the_update_column_is_refused(isp):
    isp.source.put({"id": "1", "status": "A"})
    with pytest.raises(ConfigError, match="not list `ultima_atualizacao`.*strategy: full"):
        isp.sync()
