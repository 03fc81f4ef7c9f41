import pytest

from ixc_assets.errors import WarehouseError
from ixc_assets_tests.harness import STAMP, row, rows

FAILURES = {
    "LOAD": "ALTER TABLE ixc.titulos ADD CONSTRAINT trap CHECK (status <> 'R')",
    "VERIFY": """CREATE FUNCTION swallow() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END';
                 CREATE TRIGGER trap BEFORE INSERT ON ixc.titulos FOR EACH ROW EXECUTE FUNCTION swallow()""",
}
REPAIRS = {
    "LOAD": "ALTER TABLE ixc.titulos DROP CONSTRAINT trap",
    "VERIFY": "DROP FUNCTION swallow CASCADE",
}


@pytest.mark.both_sources
def test_skipping_runs_loses_nothing(isp):
    isp.source.load(rows(10))
    isp.sync()
    for key in range(1, 6):
        isp.pass_time(days=3)
        isp.edit(key, status="R")
    isp.pass_time(days=3)
    outcome = isp.sync()
    assert not outcome.full
    assert isp.column("status") == ["R"] * 5 + ["A"] * 5


@pytest.mark.parametrize("full", [False, True])
@pytest.mark.parametrize("stage", FAILURES)
def test_a_failed_load_or_verify_leaves_table_and_cursor_as_they_were(isp, stage, full):
    isp.source.load(rows(5))
    isp.sync()
    table, cursor = isp.table(), isp.cursor()
    isp.edit(2, status="R")
    isp.source.delete(3)
    isp.sql(FAILURES[stage])
    with pytest.raises(WarehouseError, match="minha-empresa/titulos"):
        isp.sync(full=full)
    assert (isp.table(), isp.cursor()) == (table, cursor)
    last_run = isp.sql("SELECT status, stage FROM etl.stream_runs ORDER BY id DESC")[0]
    assert last_run == {"status": "failed", "stage": stage}

    isp.sql(REPAIRS[stage])
    isp.edit(1, status="C")
    isp.sync(full=full)
    assert isp.column("status") == ["C", "R", "A", "A"]
    assert isp.cursor() > cursor


def test_fetching_the_boundary_row_again_duplicates_nothing(isp):
    isp.source.load(rows(3))
    isp.sync()
    assert isp.cursor() == row(3)[STAMP]
    outcome = isp.sync()
    assert (outcome.extracted, outcome.changes.unchanged) == (1, 1)
    assert isp.keys() == [1, 2, 3]


def test_a_delta_with_no_changes_succeeds_and_neither_drops_nor_rewrites_the_table(isp):
    isp.source.load(rows(50))
    isp.sync()
    versions = isp.row_versions()
    isp.forget_requests()
    outcome = isp.sync()
    assert isp.row_versions() == versions
    assert outcome.requests == len(isp.ixc.requests) <= 7


@pytest.mark.both_sources
def test_a_full_load_of_an_unchanged_table_rewrites_no_row(isp):
    isp.source.load(rows(50, valor="9.90", obs=""))
    isp.sync()
    versions = isp.row_versions()
    assert isp.sync(full=True).changes.unchanged == 50
    assert isp.row_versions() == versions


@pytest.mark.both_sources
def test_a_delta_carries_on_from_a_backfill_and_a_later_full_removes_deleted_rows(isp):
    isp.configure(strategy="full", reconcile=False)
    isp.source.load(rows(20))
    backfill = isp.sync()
    isp.configure(strategy="delta")
    isp.edit(1, status="R")
    isp.source.delete(5)
    delta = isp.sync()
    assert (delta.full, delta.cursor_before, delta.extracted) == (False, backfill.cursor_after, 2)
    assert 5 in isp.keys()
    assert isp.sync(full=True).changes.deleted == 1
    assert isp.keys() == isp.source.keys()


def test_a_dropped_table_or_checkpoint_makes_the_next_run_full(isp):
    isp.source.load(rows(5))
    isp.sync()
    for damage in (
        "DROP TABLE ixc.titulos",
        "DELETE FROM etl.checkpoints",
        "DROP SCHEMA etl CASCADE",
    ):
        isp.sql(damage)
        assert isp.sync().full
        assert isp.keys() == [1, 2, 3, 4, 5]


def test_the_health_view_owes_a_full_run_once_its_tick_is_missed(isp):
    isp.source.load(rows(5))
    isp.sync()
    assert (bool(isp.health()["last_full_at"]), isp.health()["full_owed"]) == (True, False)
    isp.sql("UPDATE etl.stream_states SET last_full_at = now() - interval '10 days'")
    assert not isp.sync().full
    assert isp.health()["full_owed"]
    isp.sync(full=True)
    assert not isp.health()["full_owed"]


@pytest.mark.both_sources
def test_an_empty_endpoint_loads_as_an_empty_table_that_fills_later(isp):
    assert isp.sync().table_rows == 0
    isp.source.put(row(1))
    isp.sync()
    assert isp.column("status") == ["A"]
