from itertools import pairwise

import pytest

from ixc_assets.errors import ConfigError
from ixc_assets_tests.harness import NEEDS_EMAIL, row, rows


@pytest.fixture(autouse=True)
def three_rows(isp):
    isp.configure(history=True)
    isp.source.load(rows(3, obs="x"))


def versions(isp, key, column="status"):
    found = isp.sql("SELECT * FROM ixc.titulos_history WHERE id = %s ORDER BY _valid_from", key)
    assert all(earlier["_valid_to"] <= later["_valid_from"] for earlier, later in pairwise(found))
    return [(version[column], "closed" if version["_valid_to"] else "open") for version in found]


@pytest.mark.both_sources
def test_an_edit_opens_a_version_and_a_delete_closes_it(isp):
    isp.sync()
    isp.edit(1, status="R")
    isp.source.delete(2)
    isp.sync()
    assert versions(isp, 1) == [("A", "closed"), ("R", "open")]
    assert versions(isp, 2) == [("A", "closed")]
    isp.source.put(row(2))
    isp.sync()
    assert versions(isp, 2) == [("A", "closed"), ("A", "open")]


@pytest.mark.both_sources
def test_refetching_repairing_and_reloading_open_no_version(isp):
    isp.sync()
    isp.sync()
    isp.sync(full=True)
    for damage in ("DELETE FROM ixc.titulos WHERE id = 2", "DROP TABLE ixc.titulos"):
        isp.sql(damage)
        isp.sync()
    assert [versions(isp, key) for key in (1, 2, 3)] == [[("A", "open")]] * 3


@pytest.mark.both_sources
def test_a_column_added_by_ixc_is_filled_into_the_open_version(isp):
    isp.sync()
    isp.source.load(rows(3, obs="x", novo="n", valor="misfit"))
    isp.edit(2, status="R")
    isp.sync()
    isp.sync(full=True)
    assert versions(isp, 1, "novo") == [("n", "open")]
    assert versions(isp, 2, "novo") == [(None, "closed"), ("n", "open")]


def test_only_the_named_columns_are_tracked_and_more_can_be_named_later(isp):
    isp.configure(history={"columns": ["Status"]})
    isp.sync()
    isp.edit(1, obs="reconnected")
    isp.edit(2, status="R")
    isp.sync()
    assert (len(versions(isp, 1)), len(versions(isp, 2))) == (1, 2)
    assert "obs" not in isp.types("titulos_history")
    isp.configure(history={"columns": ["status", "obs"]})
    isp.sync()
    assert versions(isp, 1, "obs") == [("reconnected", "open")]


def test_turning_it_on_starts_from_the_current_rows_and_off_keeps_what_was_stored(isp):
    isp.configure(history=False)
    isp.sync()
    isp.configure(history=True)
    assert not isp.sync().full
    isp.configure(history=False)
    isp.edit(1, status="R")
    isp.source.delete(2)
    isp.sync()
    assert [versions(isp, key) for key in (1, 2, 3)] == [[("A", "open")]] * 3
    isp.configure(history=True)
    isp.sync()
    assert versions(isp, 1) == [("A", "closed"), ("R", "open")]
    assert versions(isp, 2) == [("A", "closed")]


def test_a_misspelt_tracked_column_is_refused(isp):
    isp.configure(history={"columns": ["statos"]})
    with pytest.raises(ConfigError, match="Did you mean `status`"):
        isp.sync()


def test_a_row_gone_from_both_ixc_and_the_table_has_its_version_closed(isp):
    isp.sync()
    isp.sql("DELETE FROM ixc.titulos WHERE id = 2")
    isp.source.delete(2)
    isp.sync()
    assert versions(isp, 2) == [("A", "closed")]


def test_a_rejected_edit_leaves_the_version_open(isp):
    isp.use_schema(NEEDS_EMAIL)
    isp.source.load(rows(3, email="a@b"))
    isp.sync()
    isp.edit(1, email="")
    isp.sync(full=True)
    assert versions(isp, 1, "email") == [("a@b", "open")]


def test_retyping_hashing_and_excluding_open_no_version(isp):
    isp.source.load(rows(3, obs="x", peso="5", email="a@b"))
    isp.sync()
    isp.configure(types={"peso": "int"}, hash=["email"], exclude=["obs"])
    isp.sync()
    assert versions(isp, 1, "peso") == [(5, "open")]
    isp.configure(types=None, hash=None, exclude=None)
    isp.sync(accept_erasure=True)
    assert versions(isp, 1, "email") + versions(isp, 1, "obs") == [("a@b", "open"), ("x", "open")]
