"""What a run makes IXC count and list."""

import random

import pytest

from ixc_assets.sync import stage
from ixc_assets.warehouse.target import inspection
from ixc_assets_tests.harness import STAMP, row, rows


@pytest.mark.parametrize(
    "keys",
    [range(1, 15_001), sorted(random.Random(1).sample(range(10**12), 15_000))],
    ids=["dense", "sparse"],
)
def test_a_full_load_makes_ixc_count_at_most_25_times_its_rows(isp, keys):
    isp.configure(page_size=100)
    isp.source.load(map(row, keys))
    assert isp.sync().table_rows == 15_000
    assert isp.ixc.rows_counted <= 25 * 15_000


def test_on_a_large_table_only_the_days_first_run_counts_everything(isp, monkeypatch):
    monkeypatch.setattr(inspection, "LARGE_TABLE", 4000)
    monkeypatch.setattr(stage, "RECENT_KEYS", 100)
    isp.source.load(rows(5000))
    isp.sync()
    isp.source.delete(7, 4990)
    isp.source.put(row(5001))
    isp.forget_requests()
    outcome = isp.sync()
    assert (outcome.changes.deleted, outcome.table_rows, 7 in isp.keys()) == (1, 5000, True)
    assert "Only recent keys were counted" in outcome.verification.description
    assert isp.ixc.rows_counted < 1000

    isp.pass_time(days=1)
    assert isp.sync().verification.description.startswith("The counts agree. Values")
    assert isp.keys() == isp.source.keys()

    isp.source.delete(*range(1, 1000))
    isp.pass_time(days=1)
    assert [bool(isp.sync().mismatch) for _ in range(2)] == [True, True]


def test_a_batch_updated_in_one_second_is_not_read_by_every_quiet_delta(isp):
    batch = {STAMP: isp.ixc.now_as_text()}
    isp.source.load([*rows(10), *(row(key, **batch) for key in range(11, 3011))])
    isp.sync()
    # A late commit can still change one of them without changing the count.
    isp.source.update(500, status="late")
    isp.pass_time(minutes=20)
    assert isp.sync().changes.updated == 1
    for hours in (0, 1, 5, 24):
        isp.pass_time(hours=hours)
        isp.forget_requests()
        assert isp.sync().requests <= 7
        assert isp.ixc.rows_served < 20
    assert isp.cursor() == batch[STAMP]

    isp.source.update(1, status="R", **batch)
    isp.edit(600, status="R")
    assert isp.sync().changes.updated == 2


@pytest.mark.parametrize("every", [3, 40], ids=["a large branch", "a small one"])
def test_a_count_of_recent_keys_lets_no_lost_branch_through(isp, monkeypatch, every):
    monkeypatch.setattr(inspection, "LARGE_TABLE", 4000)
    monkeypatch.setattr(stage, "RECENT_KEYS", 600)
    isp.source.load(row(key, filial_id="1" if key % every else "2") for key in range(1, 5001))
    isp.sync()
    isp.source.delete(*range(every, 5001, every))
    assert "IXC no longer lists" in isp.sync().mismatch
    assert len(isp.keys()) == 5000
