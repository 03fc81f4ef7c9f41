"""What the publishing transaction checks before it commits."""

import pytest

from ixc_assets.errors import SourceError, WarehouseError
from ixc_assets.simulator import faults
from ixc_assets.sync import stage
from ixc_assets.warehouse.target import inspection
from ixc_assets_tests.harness import is_page, row, rows


def with_trigger(isp, event, body):
    isp.source.load(rows(20))
    isp.sync()
    isp.sql(f"""CREATE FUNCTION f() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN {body}; END $$;
                CREATE TRIGGER t {event} ON ixc.titulos FOR EACH ROW EXECUTE FUNCTION f()""")
    return isp.table()


def test_a_deleted_row_that_remains_fails_the_run(isp):
    before = with_trigger(isp, "BEFORE DELETE", "RETURN NULL")
    isp.source.delete(3)
    with pytest.raises(WarehouseError, match="1 deleted rows are still in the table"):
        isp.sync()
    assert (isp.table(), isp.health()["error_code"]) == (before, "verify_failed")


def test_a_row_that_goes_as_another_is_written_fails_the_run(isp):
    before = with_trigger(isp, "AFTER INSERT", "DELETE FROM ixc.titulos WHERE id = 1; RETURN NULL")
    isp.source.put(row(21))
    with pytest.raises(WarehouseError, match="has 20 rows and should have 21"):
        isp.sync()
    assert isp.table() == before


def test_a_value_that_is_changed_as_it_is_written_fails_the_run(isp):
    before = with_trigger(isp, "BEFORE INSERT", "NEW.status := 'X'; RETURN NEW")
    isp.edit(3, status="R")
    with pytest.raises(WarehouseError, match="0 were loaded"):
        isp.sync()
    assert isp.table() == before


def test_the_days_first_run_counts_a_large_table_again_and_later_runs_do_not(isp, monkeypatch):
    monkeypatch.setattr(inspection, "LARGE_TABLE", 40)
    monkeypatch.setattr(stage, "RECENT_KEYS", 10)
    isp.source.load(rows(50))
    isp.sync()
    isp.sql("DELETE FROM ixc.titulos WHERE id = 2")
    isp.edit(49, status="R")
    assert isp.sync().table_rows == 50
    isp.pass_time(days=1)
    assert (isp.sync().table_rows, len(isp.keys())) == (50, 50)


def test_a_delta_drops_an_unfinished_load_that_can_no_longer_resume(isp):
    isp.api["max_retries"] = 0
    isp.configure(page_size=5)
    isp.source.load(rows(20))
    isp.sync()
    isp.on_request(is_page, lambda request: faults.server_error(500), nth=2, times=99)
    with pytest.raises(SourceError):
        isp.sync(full=True)
    isp.ixc.intercept = None
    isp.configure(lookback="1h")
    assert (isp.sync().full, isp.staging_tables()) == (False, [])
