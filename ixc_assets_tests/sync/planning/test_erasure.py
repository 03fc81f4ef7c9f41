"""What cannot be fetched again changes only if nothing is lost, or the user has confirmed it."""

from decimal import Decimal

import pytest

from ixc_assets.errors import ConfirmationError, WarehouseError
from ixc_assets_tests.harness import STAMP, row, rows

CPF = "529.982.247-25"


def versions(isp):
    return isp.sql("SELECT * FROM ixc.titulos_history ORDER BY id, _valid_from")


def reused(isp, column="status"):
    found = isp.sql("SELECT * FROM ixc.titulos_reused ORDER BY id, _replaced_at")
    return [(each["id"], each[column]) for each in found]


def archive_row_3(isp, **values):
    isp.configure(keep_deleted=True)
    isp.source.load(rows(20, **values))
    isp.sync()
    isp.source.delete(3)
    isp.sync()


@pytest.mark.parametrize("setting", ["history", "keep_deleted"])
@pytest.mark.parametrize(
    ("before", "after", "value"),
    [
        ("text", "bigint", "01310100"),
        ("text", "boolean", "sim"),
        ("text", "jsonb", '{"b":1,"a":2}'),
        ("text", "timestamp", "2026-01-31"),
        ("numeric", "double precision", "0.12345678901234567890"),
    ],
)
def test_a_type_that_would_change_a_past_value_needs_confirmation(
    isp, setting, before, after, value
):
    isp.configure(**{setting: True}, types={"campo": before})
    isp.source.load(rows(3, campo=value))
    isp.sync()
    stored = isp.table()
    isp.configure(types={"campo": after})
    isp.forget_requests()
    with pytest.raises(ConfirmationError, match=f"`campo` to {after}.*--accept-erasure"):
        isp.sync()
    assert isp.table() == stored
    assert isp.ixc.rows_served < 6
    assert isp.sync(accept_erasure=True).full


@pytest.mark.parametrize(
    ("kind", "value"),
    [("boolean", "S"), ("bigint", "1310100"), ("bigint", "s/n"), ("date", "2026-01-31")],
)
def test_a_type_that_loses_nothing_is_undone_whole(isp, kind, value):
    isp.configure(history=True)
    archive_row_3(isp, campo=value)
    before = isp.table(), versions(isp)
    isp.configure(types={"campo": kind})
    isp.sync()
    assert isp.types()["campo"] != "text"
    isp.configure(types=None)
    isp.sync()
    assert (isp.table(), versions(isp)) == before


def test_a_table_that_can_be_fetched_again_is_retyped_unasked_but_for_an_unlisted_column(isp):
    isp.source.load(rows(3, cep="01310100", antigo="007"))
    isp.sync()
    isp.source.drop_column("antigo")
    isp.configure(types={"cep": "bigint"})
    assert (isp.sync().full, isp.column("cep")) == (True, [1310100] * 3)
    isp.configure(types={"cep": "bigint", "antigo": "bigint"})
    with pytest.raises(ConfirmationError, match="`antigo`"):
        isp.sync()


def test_a_column_is_not_erased_from_a_row_that_this_very_run_archives(isp):
    isp.configure(keep_deleted=True)
    isp.source.load(rows(20, obs="only here"))
    isp.sync()
    isp.source.delete(3)
    isp.configure(fields=["status"])
    with pytest.raises(ConfirmationError, match="`obs`"):
        isp.sync()


def test_an_archived_key_that_returns_with_other_values_keeps_the_old_ones_beside_the_table(isp):
    archive_row_3(isp, valor="1.50")
    for status in ("B", "C"):
        isp.source.put(row(3, status=status, valor="2"))
        assert not isp.sync().mismatch
        assert "ixc.titulos_reused" in isp.told()
        isp.source.delete(3)
        isp.sync()
    assert reused(isp) == [(3, "A"), (3, "B")]
    assert reused(isp, "valor")[0] == (3, Decimal("1.50"))


def test_an_archived_key_that_returns_as_it_was_needs_no_copy(isp):
    archive_row_3(isp)
    isp.source.put(row(3))
    assert isp.sync().table_rows == 20
    assert not isp.types("titulos_reused")


@pytest.mark.parametrize("setting", ["hash", "exclude"])
def test_the_replaced_rows_follow_the_same_privacy_rules(isp, setting):
    archive_row_3(isp, cpf=CPF, cep="01310100")
    isp.source.put(row(3, status="B", cpf="1", cep="2"))
    isp.sync()
    isp.configure(**{setting: ["cpf"]})
    for _ in range(2):
        isp.sync(full=True)
        assert CPF not in isp.everything_stored()
        assert reused(isp, "cpf") == [(3, isp.column("cpf")[0])]


def test_the_replaced_rows_pass_the_same_gate_and_get_new_columns(isp):
    archive_row_3(isp, cep="1")
    isp.sql("UPDATE ixc.titulos SET cep = '01310100' WHERE id = 3")
    isp.source.put(row(3, cep="2", novo="x"))
    isp.sync()
    isp.configure(types={"cep": "bigint"})
    with pytest.raises(ConfirmationError, match="titulos_reused"):
        isp.sync()
    isp.configure(types=None)
    isp.source.delete(3)
    isp.sync()
    isp.source.put(row(3, cep="3", outro="y"))
    isp.sync()
    assert reused(isp, "novo") == [(3, None), (3, "x")]


def test_a_users_table_of_that_name_is_never_written_to(isp):
    archive_row_3(isp)
    isp.sql("CREATE TABLE ixc.titulos_reused (id bigint)")
    assert not isp.sync().mismatch
    isp.source.put(row(3, status="B"))
    with pytest.raises(WarehouseError, match="did not create it"):
        isp.sync()
    assert isp.column("status")[2] == "A"


@pytest.mark.parametrize("full", [False, True])
@pytest.mark.parametrize("strategy", ["delta", "append"])
def test_keys_that_start_again_are_refused_until_confirmed_and_then_nothing_is_lost(
    isp, strategy, full
):
    def start_again(count):
        isp.source.clear()
        isp.source.load(rows(count, status="new", **{STAMP: isp.ixc.now_as_text()}))

    isp.configure(strategy=strategy, keep_deleted=True)
    isp.source.load(rows(200))
    isp.sync()
    for count in (60, 250):  # The refusal stands when the new keys pass the old ones.
        start_again(count)
        with pytest.raises(ConfirmationError, match="using its keys again"):
            isp.sync(full=full, allow_mass_delete=True)
        assert isp.column("status") == ["A"] * 200
    start_again(60)
    assert not isp.sync(accept_erasure=True).mismatch
    assert isp.column("status") == ["new"] * 60 + ["A"] * 140
    assert reused(isp) == [(key, "A") for key in range(1, 61)]
    isp.source.put(row(61, status="new"))
    assert not isp.sync().mismatch
    assert len(reused(isp)) == 61


@pytest.mark.both_sources
def test_a_few_keys_that_start_again_are_kept_unasked(isp):
    isp.configure(strategy="append", keep_deleted=True)
    isp.source.load(rows(200))
    isp.sync()
    isp.source.clear()
    isp.source.load(rows(4, status="new"))
    assert isp.sync().table_rows == 4
    assert reused(isp) == [(key, "A") for key in range(1, 5)]


def test_deleting_the_newest_rows_amid_ordinary_edits_is_not_taken_for_that(isp):
    isp.configure(keep_deleted=True)
    isp.source.load(rows(500))
    isp.sync()
    isp.source.delete(*range(480, 501))
    for key in range(1, 480, 5):
        isp.edit(key, status="R")
    assert (isp.sync().changes.deleted, isp.types("titulos_reused")) == (21, {})


@pytest.mark.parametrize("full", [False, True])
@pytest.mark.parametrize(
    ("gone", "max_deletes", "refused"),
    [("branch", None, True), ("branch", 100, True), ("oldest", None, False), ("oldest", 100, True)],
)
def test_the_branch_rule_and_max_deletes_hold_under_keep_deleted(
    isp, gone, max_deletes, refused, full
):
    isp.configure(keep_deleted=True, history=True, max_deletes=max_deletes)
    isp.source.load(row(key, filial_id=str(1 + key % 3)) for key in range(1, 601))
    isp.sync()
    isp.source.delete(*(range(3, 601, 3) if gone == "branch" else range(1, 201)))
    for _ in range(2):
        assert bool(isp.sync(full=full).mismatch) == refused
    assert isp.value("SELECT count(_valid_to) FROM ixc.titulos_history") == (0 if refused else 200)


def new_rows(isp, keys):
    isp.pass_time(minutes=30)
    isp.source.load(
        row(key, status="new", obs="x", **{STAMP: isp.ixc.now_as_text()}) for key in keys
    )


def kept_200(isp, **settings):
    isp.configure(keep_deleted=True, **settings)
    isp.source.load(rows(200, obs="x"))
    isp.sync()


def old_rows_left(isp):
    copies = reused(isp) if isp.types("titulos_reused") else []
    return [*isp.column("status"), *(status for _, status in copies)].count("A")


@pytest.mark.parametrize("strategy", ["delta", "append"])
@pytest.mark.parametrize("count", [8, 30])
def test_keys_given_out_again_after_a_restore_lose_no_kept_row(isp, strategy, count):
    kept_200(isp, strategy=strategy)
    isp.source.delete(*range(151, 201))
    new_rows(isp, range(151, 151 + count))
    if count > 10:
        with pytest.raises(ConfirmationError):
            isp.sync()
    isp.sync(accept_erasure=count > 10)
    assert (old_rows_left(isp), len(reused(isp))) == (200, count)


def test_no_kept_row_is_lost_while_new_keys_climb_under_blocked_deletes(isp):
    kept_200(isp, max_deletes=10)
    isp.source.clear()
    assert isp.sync().mismatch
    for first in (1, 9, 17):
        new_rows(isp, range(first, first + 8))
        assert isp.sync().mismatch
    new_rows(isp, range(25, 251))
    for options in ({}, {"keys": (5,), "accept_erasure": True}):
        with pytest.raises(ConfirmationError):
            isp.sync(**options)
    assert old_rows_left(isp) == 200


@pytest.mark.parametrize("change", ["open rows", "where", "a column", "a schema"])
@pytest.mark.both_sources
def test_other_changes_beside_a_lower_top_key_are_not_refused(isp, change):
    kept_200(isp, recheck=["id > 150"] if change == "open rows" else [], where=["status != X"])
    isp.edit(200, status="X") if change == "where" else isp.source.delete(200)
    if change == "a column":
        isp.source.drop_column("obs")
    elif change == "a schema":
        isp.use_schema("class Schema(BaseModel):\n    obs: constr(to_upper=True)")
    else:
        for key in range(160, 200):
            isp.edit(key, obs="y")
    assert isp.sync().changes.deleted == 1


@pytest.mark.parametrize("change", [{"fields": ["status"]}, {}])
def test_the_replaced_rows_are_guarded_after_the_table_is_dropped(isp, change):
    archive_row_3(isp, obs="only here")
    isp.source.put(row(3, obs="other"))
    isp.sync()
    isp.sql("DROP TABLE ixc.titulos")
    isp.configure(**change)
    if change:
        with pytest.raises(ConfirmationError, match="`obs`"):
            isp.sync()
    else:
        isp.source.drop_column("obs")
        isp.sync()
    assert reused(isp, "obs") == [(3, "only here")]
