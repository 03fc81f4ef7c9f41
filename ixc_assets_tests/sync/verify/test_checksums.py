"""The daily proof finds every change, and reads only the rows that differ."""

import math
import random

import pytest

from ixc_assets.errors import TransientError, WarehouseError
from ixc_assets.sync.options import Options
from ixc_assets.sync.session import Run, open_session
from ixc_assets.sync.stage import extract
from ixc_assets_tests import lifecycle
from ixc_assets_tests.harness import CLIENT, STAMP
from ixc_assets_tests.ixc_database import reads_rows
from ixc_assets_tests.mariadb_proxy import CUT

POSITIVE = "class Schema(BaseModel):\n    valor: Decimal = Field(gt=0)\n"


@pytest.fixture(autouse=True)
def without_a_window(isp):
    """With `append`, the proof alone reads old rows, so the tests can count them."""
    isp.configure(strategy="append")


def proved(erp, **options):
    outcome = erp.sync_next_day(**options)
    assert (outcome.verification.proof, outcome.verification.values) == ("values", "checksums")
    return outcome


def test_the_days_first_run_finds_an_unstamped_edit_and_says_what_it_proved(isp, erp):
    erp.fill(2000, status=("char(1)", "'R'"), obs=("text", "repeat(seq, 100)"))
    isp.configure(strategy="delta", recheck=None)
    assert "Every value was proved, by reading every row" in isp.sync().summary
    loaded, full_read = isp.health(), len(erp.proxy.received)
    erp.update("valor = valor + 900", "id = 700")

    later = isp.sync()
    assert "Values were not compared. Every value was last proved at" in later.summary
    health = isp.health()
    assert (health["source"], loaded["proof"], health["proof"]) == ("mariadb", "values", "counts")
    assert health["values_proved_at"] == loaded["values_proved_at"]

    erp.proxy.forget()
    night = proved(erp)
    assert "Every value was proved by checksum" in night.summary
    assert (night.mode, night.changes.updated, night.findings) == ("delta", 1, ())
    assert len(erp.proxy.received) < full_read / 20
    assert erp.copied() == erp.invoices()
    health = isp.health()
    assert health["proof"] == "values"
    assert health["values_proved_at"] >= loaded["values_proved_at"]
    assert health["last_full_at"] == loaded["last_full_at"]

    # The weekly full run stays, for values that were changed by hand in our table.
    assert isp.client().streams[0].full_schedule
    isp.sql("UPDATE ixc.titulos SET valor = 0 WHERE id = 1")
    assert isp.sync(full=True).changes.updated == 1


def test_changes_that_keep_every_count_and_sum_are_found(isp, erp):
    erp.fill(600)
    erp.delete("id = 20")
    erp.update("status = 'A', obs = NULL", "id = 5")
    erp.update("status = NULL, obs = 'ab'", "id = 6")
    isp.sync()
    erp.update("valor = 3 - valor, obs = concat('obs ', 3 - id)", "id IN (1, 2)")
    erp.update("valor = valor + if(id = 3, 1, -1)", "id IN (3, 4)")
    erp.update("status = NULL, obs = 'A'", "id = 5")
    erp.update("status = 'a', obs = 'b'", "id = 6")
    erp.update("obs = upper(obs)", "id = 7")
    erp.update("obs = concat(obs, ' ')", "id = 8")
    erp.update("id = 20", "id = 21")
    erp.update("obs = 'óbs 600'", "id = 600")
    night = proved(erp)
    assert (night.extracted, night.changes.updated, night.changes.deleted) == (10, 9, 1)
    assert erp.copied() == erp.invoices()
    assert proved(erp).extracted == 0


def test_a_change_that_a_run_read_and_ixc_then_undid_is_found(isp, erp):
    erp.fill(30)
    isp.configure(strategy="delta")
    isp.sync()
    erp.sql("CREATE TABLE backup SELECT * FROM fn_areceber")
    erp.update("valor = 0", "id = 3")
    erp.delete("id = 4")
    by_key = isp.sync(keys=(3, 4)).changes
    erp.edit("valor = 0", "id = 5")
    erp.delete("id = 6")
    erp.sql("INSERT INTO fn_areceber (id) VALUES (31)")
    by_delta = isp.sync().changes
    assert [(each.updated, each.deleted) for each in (by_key, by_delta)] == [(1, 1)] * 2
    erp.sql("REPLACE INTO fn_areceber SELECT * FROM backup")
    erp.delete("id = 31")
    assert proved(erp).comparison.missing_rows_loaded == 0
    assert erp.copied() == erp.invoices()


@pytest.mark.parametrize(
    ("settings", "in_ixc", "in_the_copy"),
    [
        ({"strategy": "delta", "history": True}, "true", "true"),
        ({"where": ["status = A"], "keep_deleted": True}, "status = 'A'", "_deleted_at IS NULL"),
    ],
    ids=["delta and history", "where and keep_deleted"],
)
def test_any_mix_of_changes_and_runs_ends_in_an_exact_copy(isp, erp, settings, in_ixc, in_the_copy):
    chance = random.Random(17)
    erp.fill(200, id=("bigint PRIMARY KEY", "seq * 4"))
    erp.sql("CREATE TABLE backup SELECT * FROM fn_areceber")
    isp.configure(max_deletes="100%", **settings)
    isp.sync()
    # Few keys, around the ends of blocks, so that the changes often meet in one row.
    keys = [0, 4, 252, 255, 256, 257, 260, 508, 511, 512, 516, 768, 796]
    changes = [
        "UPDATE fn_areceber SET valor = {number} WHERE id = {key}",
        f"UPDATE fn_areceber SET valor = {{number}}, {STAMP} = now() WHERE id = {{key}}",
        "UPDATE fn_areceber SET status = if(status = 'A', 'R', 'A') WHERE id = {key}",
        "UPDATE IGNORE fn_areceber SET id = {other} WHERE id = {key}",
        "DELETE FROM fn_areceber WHERE id = {key}",
        "INSERT IGNORE INTO fn_areceber (id, status) VALUES ({key}, 'A')",
        "REPLACE INTO fn_areceber SELECT * FROM backup WHERE id = {key}",
    ]

    def change_some_rows():
        for change in chance.choices(changes, k=16):
            key, other = chance.sample(keys, 2)
            erp.sql(change.format(key=key, other=other, number=chance.randrange(3)))

    for number in range(2):
        change_some_rows()
        isp.sync(keys=tuple(chance.sample(keys, number * 3)))
        change_some_rows()
        proved(erp)
        assert erp.copied(in_the_copy) == erp.invoices(in_ixc)
    if "history" in settings:
        current = "SELECT id, status, valor, obs FROM ixc.titulos_history WHERE _valid_to IS NULL"
        assert sorted(tuple(found.values()) for found in isp.sql(current)) == erp.invoices()


def test_rows_enter_and_leave_a_sliding_where_without_a_timestamp(isp, erp):
    erp.fill(40, data_vencimento=("date", "curdate() - INTERVAL seq * 2 DAY"))
    isp.configure(where=["data_vencimento >= 41 days ago"])
    isp.sync()
    erp.update("data_vencimento = '2020-01-01'", "id <= 15")
    erp.update("data_vencimento = curdate()", "id = 30")
    proved(erp)
    assert isp.keys() == [16, 17, 18, 19, 20, 30]


def test_dead_letters_follow_unstamped_changes(isp, erp):
    erp.fill(10)
    erp.update("valor = 0", "id IN (1, 2, 3)")
    isp.use_schema(POSITIVE)
    isp.sync()
    erp.update("valor = 9", "id = 1")
    erp.delete("id = 2")
    erp.update("valor = 0", "id = 4")
    assert "by checksum, except in the rows that are dead letters." in proved(erp).summary
    assert [letter["key_value"] for letter in isp.letters()] == [3, 4]
    assert erp.copied("id <> 4") == erp.invoices("valor > 0")


def test_changes_made_while_reconcile_was_off_are_found(isp, erp):
    erp.fill(10)
    isp.configure(strategy="delta")
    isp.sync()
    erp.sql("CREATE TABLE backup SELECT * FROM fn_areceber")
    isp.configure(reconcile=False)
    erp.edit("valor = 0", "id = 5")
    assert erp.sync_next_day().verification.proof == "counts"
    erp.sql("REPLACE INTO fn_areceber SELECT * FROM backup")
    isp.configure(reconcile=True)
    assert isp.sync().verification.proof == "values"
    assert erp.copied() == erp.invoices()


@pytest.mark.parametrize("rows_return", [True, False])
def test_nothing_is_proved_while_deletes_are_blocked(isp, erp, rows_return):
    erp.fill(100)
    isp.sync()
    erp.sql("CREATE TABLE backup SELECT * FROM fn_areceber WHERE id BETWEEN 10 AND 50")
    erp.delete("id BETWEEN 10 AND 50")
    erp.update("valor = 0", "id = 1")
    blocked = erp.sync_next_day()
    assert (blocked.verification.blocked_deletes, blocked.changes.updated) == (41, 1)
    assert (isp.health()["proof"], len(isp.keys())) == (None, 100)
    assert "API" not in blocked.mismatch

    if rows_return:
        erp.sql("UPDATE backup SET valor = 0 WHERE id = 20")
        erp.sql("INSERT INTO fn_areceber SELECT * FROM backup")
    assert not isp.sync(allow_mass_delete=not rows_return).mismatch
    isp.sync()
    assert erp.copied() == erp.invoices()


def test_a_resumed_load_proves_the_pages_that_it_read_before(isp, erp):
    erp.fill(300)
    erp.delete("id = 3")
    erp.interrupt_a_full_load()
    erp.update("valor = 0", "id = 1")
    erp.update("id = 3", "id = 2")
    outcome = isp.sync()
    assert (outcome.resumed, outcome.verification.proof) == (True, "values")
    assert erp.copied() == erp.invoices()
    assert (proved(erp).extracted, isp.staging_tables()) == (0, [])


def test_a_run_that_does_not_publish_leaves_no_checksum_behind(isp, erp):
    erp.fill(10)
    isp.sync()
    erp.update("valor = 0", "id = 1")
    erp.delete("id = 2")
    isp.sql("UPDATE etl.stream_states SET values_proved_at = NULL")
    client = isp.client()
    run = Run("killed", ("titulos",), Options())
    with open_session(client, client.streams[0], run, lambda event: None) as session:
        assert extract(session).verification.proof == "values"
    isp.sql("ALTER TABLE ixc.titulos ADD CONSTRAINT mine CHECK (valor > 0)")
    with pytest.raises(WarehouseError):
        isp.sync()
    assert isp.health()["values_proved_at"] is None
    isp.sql("ALTER TABLE ixc.titulos DROP CONSTRAINT mine")
    assert isp.sync().verification.proof == "values"
    assert erp.copied() == erp.invoices()


def test_a_new_hash_key_starts_new_checksums_with_a_full_run(isp, erp):
    erp.fill(10)
    isp.sync()
    isp.settings["hash_key"] = "another key that is long"
    isp.configure()
    assert erp.sync_next_day().full
    assert "no checksums yet" in isp.told()
    assert proved(erp).extracted == 0


def test_values_that_an_earlier_schema_changed_are_not_called_proved(isp, erp):
    erp.fill(10)
    isp.use_schema(
        "class Schema(BaseModel):\n    valor: Decimal\n"
        "    in_cents = field_validator('valor')(lambda value: value * 100)\n"
    )
    isp.sync()
    assert erp.copied() != erp.invoices()
    isp.configure(stream=None)
    assert erp.sync_next_day().verification.proof == "values"
    assert erp.copied() == erp.invoices()


def test_the_proof_says_that_it_leaves_out_a_column_whose_grant_was_lost(isp, erp):
    erp.fill(10)
    isp.sync()
    erp.sql(f"REVOKE ALL PRIVILEGES, GRANT OPTION FROM {erp.name}")
    erp.sql(f"GRANT SELECT (id, status, obs, {STAMP}) ON fn_areceber TO {erp.name}")
    assert "except in the columns that IXC no longer lists." in erp.sync_next_day().summary


def test_checksums_follow_a_rename_and_go_with_forget(isp, erp):
    erp.fill(300)
    del isp.settings["schema_name"]
    isp.configure()
    isp.sync()
    erp.interrupt_a_full_load()
    lifecycle.run(isp, "rename", CLIENT, "nova")
    lifecycle.edit_config(isp, lambda config: config.update(nova=config.pop(CLIENT)))
    assert isp.sql("SELECT DISTINCT client FROM etl.checksums") == [{"client": "nova"}]
    outcome = lifecycle.sync(isp, "nova", full=True)
    assert (outcome.resumed, outcome.extracted, outcome.mismatch) == (True, 300, None)

    erp.on_statement(reads_rows, lambda _: CUT, nth=2, times=math.inf)
    with pytest.raises(TransientError):
        lifecycle.sync(isp, "nova", full=True)
    lifecycle.edit_config(isp, lambda config: config["nova"].update(enabled=False))
    lifecycle.run(isp, "forget", "--client", "nova", "--yes")
    assert (isp.sql("TABLE etl.checksums"), isp.staging_tables()) == ([], [])
