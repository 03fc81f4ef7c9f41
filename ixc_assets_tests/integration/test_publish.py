"""What the publishing transaction checks before it commits."""

import pytest

from ixc_assets.errors import WarehouseError
from ixc_assets_tests.harness import row, rows


def with_trigger(isp, event, body):
    isp.source.load(rows(20))
    isp.sync()
    isp.sql(f"""CREATE FUNCTION f() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN {body}; END $$;
                CREATE TRIGGER t {event} ON ixc.titulos FOR EACH ROW EXECUTE FUNCTION f()""")
    return isp.table()


def test_a_deleted_row_that_remains_fails_the_run(isp):
    before = with_trigger(isp, "BEFORE DELETE", "RETURN NULL")
    isp.source.delete(3)
    with pytest.raises(WarehouseError, match="1 deleted ones remain"):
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
    with pytest.raises(WarehouseError, match="0 loaded"):
        isp.sync()
    assert isp.table() == before
