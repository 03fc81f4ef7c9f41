"""A run says `values` only when the sums agree after its repairs, and no rejected row is lost."""

import itertools
import math
import random

import pytest

from ixc_assets.errors import SourceError
from ixc_assets.simulator import faults
from ixc_assets_tests.harness import is_page, rows
from ixc_assets_tests.ixc_database import reads_rows, sums_checksums
from ixc_assets_tests.sync.verify.test_checksums import POSITIVE, proved, without_a_window  # noqa: F401


@pytest.mark.parametrize("strategy", ["delta", "append"])
def test_a_dead_letter_that_is_removed_by_hand_returns_with_the_next_proof(isp, erp, strategy):
    erp.fill(10)
    erp.update("valor = 0", "id = 1")
    isp.configure(strategy=strategy)
    isp.use_schema(POSITIVE)
    isp.sync()
    isp.sql("CREATE INDEX mine ON ixc.titulos (status, obs)")
    erp.update("valor = 0", "id IN (2, 3)")
    erp.update(f"obs = '{random.Random(0).randbytes(2000).hex()}'", "id = 4")
    erp.sql("INSERT INTO fn_areceber (id, valor) VALUES (-1, 1)")
    for by_hand in (
        "SELECT",
        "DELETE FROM etl.dead_letters",
        "UPDATE etl.dead_letters SET resolved_at = now()",
    ):
        isp.sql(by_hand)
        assert "except in the rows that are dead letters" in proved(erp).summary
        assert [letter["key_value"] for letter in isp.letters()] == [1, 2, 3, 4, None]


def test_a_resumed_load_keeps_a_dead_letter_that_was_opened_while_it_waited(isp):
    isp.api["max_concurrency"] = 1
    isp.configure(page_size=10)
    isp.use_schema(POSITIVE)
    isp.source.load(rows(300, valor="1"))
    isp.sync()
    isp.on_request(is_page, lambda _: faults.server_error(500), nth=3, times=math.inf)
    with pytest.raises(SourceError):
        isp.sync(full=True)
    isp.ixc.intercept = None
    isp.source.update(1, valor="0")
    isp.sync(keys=(1,))
    outcome = isp.sync(full=True)
    assert (outcome.resumed, outcome.verification.proof) == (True, "values")
    assert [letter["key_value"] for letter in isp.letters()] == [1]


def test_rows_that_are_removed_by_hand_return_even_if_the_counts_agree(isp, erp):
    erp.fill(600)
    erp.delete("id IN (20, 300)")
    isp.sync()
    isp.sql("UPDATE ixc.titulos SET id = 20 WHERE id = 21")
    isp.sql("UPDATE ixc.titulos SET id = 300 WHERE id = 5")
    isp.sql("DELETE FROM ixc.titulos WHERE id = 600")
    erp.delete("id = 600")
    proved(erp)
    assert erp.copied() == erp.invoices()


def test_an_edit_in_each_of_many_blocks_is_repaired_by_reading_only_those_rows(isp, erp):
    # The blocks do not touch, and each has two rows.
    erp.fill(200, id=("bigint PRIMARY KEY", "(seq - 1) DIV 2 * 512 + seq % 2"))
    isp.sync()
    erp.update("valor = 0", "id % 2")
    night = proved(erp)
    assert (night.extracted, night.changes.updated) == (100, 100)
    assert erp.copied() == erp.invoices()


def test_no_range_of_the_comparison_splits_a_block(isp, erp):
    erp.fill(10_300)
    isp.sync()
    asked = []
    erp.on_statement(lambda statement: "MD5" in statement, asked.append, times=math.inf)
    assert proved(erp).extracted == 0
    assert len(asked) > 1
    assert all(map(sums_checksums, asked))


@pytest.mark.parametrize(
    ("honest", "false"),
    [("SUM(CAST(", "1 + SUM(CAST("), ("MD5(", "SHA1("), ("`obs`", "'stale'")],
    ids=["sums", "every checksum", "rows"],
)
def test_checksums_that_no_repair_makes_agree_are_a_mismatch(isp, erp, honest, false):
    erp.fill(10)
    isp.sync()
    erp.update("valor = 0", "id = 1")
    is_falsified = reads_rows if honest == "`obs`" else lambda statement: "MD5" in statement
    erp.on_statement(is_falsified, lambda sent: sent.replace(honest, false), times=math.inf)
    outcome = erp.sync_next_day()
    assert "checksums differ from the copy's, even after reading `id` 0 to 255" in outcome.failure
    assert (isp.health()["proof"], isp.health()["matches_source"]) == (None, False)
    erp.stop_interfering()
    assert isp.sync().verification.proof == "values"
    assert erp.copied() == erp.invoices()


def test_rows_that_ixc_keeps_changing_do_not_fail_the_proof(isp, erp):
    erp.fill(300)
    erp.configure(max_concurrency=1)
    isp.sync()
    erp.update("valor = 0", "id = 2")
    numbers = itertools.count(10)

    def work(statement):
        erp.update("valor = valor + 1", "id IN (1, 299)")
        erp.update("valor = valor + 1", f"id = {next(numbers)}")

    erp.on_statement(lambda statement: "CONCAT_WS" in statement, work, times=math.inf)
    assert proved(erp).findings == ()
    assert erp.copied("id = 2") == erp.invoices("id = 2")


def test_a_row_that_changes_and_changes_back_around_its_reading_is_read_again(isp, erp):
    erp.fill(10)
    isp.sync()
    erp.update("valor = 0", "id = 1")
    readings = itertools.count()

    def flip(statement):
        is_first_reading = reads_rows(statement) and not next(readings)
        erp.update(f"valor = {7 if is_first_reading else 0}", "id = 1")

    erp.on_statement(lambda statement: "CONCAT_WS" in statement, flip, times=math.inf)
    assert proved(erp).extracted == 2
    assert erp.copied() == erp.invoices()
