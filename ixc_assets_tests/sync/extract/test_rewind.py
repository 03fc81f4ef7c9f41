"""IXC is restored from a backup, or its clock is set wrong and then right."""

import pytest

from ixc_assets.errors import ConfigError
from ixc_assets_tests.harness import STAMP, row, rows


@pytest.fixture(autouse=True)
def two_thousand_rows(isp):
    isp.configure(recheck=[])
    isp.source.load(rows(2000))
    isp.sync()


def expect_a_cheap_copy(isp):
    isp.forget_requests()
    outcome = isp.sync()
    assert not (outcome.full or outcome.mismatch or outcome.missed_edits_warning)
    assert isp.column("status") == [each["status"] for each in isp.source.rows()]
    assert isp.ixc.rows_served < 1000


@pytest.mark.parametrize("used_since", [False, True])
def test_a_restore_that_undoes_payments_is_noticed(isp, used_since):
    yesterday = isp.source.rows()
    for key in range(100, 160):
        isp.pass_time(minutes=10)
        isp.edit(key, status="R")
    isp.source.put(row(2001, **{STAMP: isp.ixc.now_as_text()}))
    isp.pass_time(hours=5)
    isp.sync()
    isp.source.clear()
    isp.source.load(yesterday)
    if used_since:
        isp.source.put(row(2001, status="another invoice", **{STAMP: isp.ixc.now_as_text()}))
    expect_a_cheap_copy(isp)


def test_edits_arrive_after_a_run_with_the_clock_a_year_ahead(isp):
    isp.pass_time(days=365)
    isp.edit(1, status="R")
    isp.sync()
    isp.pass_time(days=-365)
    for key in (2, 3):
        isp.edit(key, status="R")
        isp.pass_time(hours=5)
    expect_a_cheap_copy(isp)
    assert isp.cursor() < isp.ixc.now_as_text()
    isp.edit(1, status="C")
    expect_a_cheap_copy(isp)


@pytest.mark.both_sources
def test_a_clock_set_back_is_noticed_even_after_it_has_caught_up(isp):
    isp.edit(1, status="R")
    isp.sync()
    isp.pass_time(hours=-2)
    isp.edit(2, status="R")
    isp.pass_time(hours=3)
    isp.sql("""UPDATE etl.checkpoints SET metadata = jsonb_set(
                   metadata, '{mark,at}', to_jsonb(now() - interval '3 hours'))""")
    expect_a_cheap_copy(isp)


def test_deleting_the_newest_rows_needs_no_full_load(isp):
    isp.source.delete(1999, 2000)
    expect_a_cheap_copy(isp)
    assert isp.cursor() == row(1998)[STAMP]


def test_an_update_column_of_whole_numbers_is_refused(isp):
    isp.source.load(rows(2000, versao="7"))
    for column in ("versao", "id_cliente", "id"):
        isp.configure(replication_key=column)
        with pytest.raises(ConfigError, match="holds numbers.*`strategy: append`"):
            isp.sync()


@pytest.mark.both_sources
def test_a_restore_is_noticed_even_if_the_latest_keys_were_given_out_again(isp):
    def insert_ten(status):
        isp.pass_time(hours=5)
        isp.source.put(
            *(
                row(key, status=status, **{STAMP: isp.ixc.now_as_text()})
                for key in range(2001, 2011)
            )
        )

    isp.edit(7, status="R")
    insert_ten("before")
    isp.sync()
    isp.source.put(row(7))
    insert_ten("after")
    expect_a_cheap_copy(isp)
