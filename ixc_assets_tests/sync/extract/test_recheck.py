"""`append`, `recheck`, and the catalog's defaults."""

import pytest

from ixc_assets.errors import ConfigError, SourceError
from ixc_assets_tests.harness import STAMP, is_lookup, row, rows


def thousand_invoices_of_which_fifty_open(isp):
    isp.configure(recheck=["status in A, P"])
    isp.source.load(row(key, status="R" if key % 20 else "A", valor="1") for key in range(1, 1001))
    isp.sync()


def test_append_reads_new_keys_and_reconciles_by_count(isp):
    isp.configure(strategy="append", recheck=[])
    isp.source.load({"id": str(key), "status": "A"} for key in range(1, 3001))
    assert isp.sync().full
    isp.source.put({"id": "3001", "status": "A"})
    outcome = isp.sync()
    assert (outcome.mode, outcome.extracted, outcome.requests) == ("append", 1, 2)
    isp.source.delete(7)
    isp.source.update(2000, status="R")
    assert isp.sync().changes.deleted == 1
    assert isp.keys() == isp.source.keys()
    assert "without a new update timestamp: 1" in isp.sync(full=True).missed_edits_warning


def test_the_days_first_run_finds_edits_that_moved_no_timestamp_and_later_ones_stay_cheap(isp):
    thousand_invoices_of_which_fifty_open(isp)
    isp.source.update(20, status="R")
    isp.source.update(21, status="A")
    isp.source.update(40, valor="2", **{STAMP: "0000-00-00 00:00:00"})
    isp.pass_time(hours=11, minutes=59)
    assert isp.sync().extracted == 1
    before = isp.health()["rechecked_at"]

    isp.pass_time(minutes=2)
    outcome = isp.sync()
    assert (
        outcome.changes.updated,
        outcome.changes.missed_by_cursor,
        outcome.missed_edits_warning,
    ) == (
        3,
        3,
        None,
    )
    assert outcome.extracted <= 52
    assert (isp.column("status")[19:21], isp.column("valor")[39]) == (["R", "A"], 2)
    assert isp.health()["rechecked_at"] > before
    assert isp.sync().extracted == 1


def test_only_what_neither_cursor_nor_recheck_would_find_warns(isp):
    thousand_invoices_of_which_fifty_open(isp)
    isp.source.update(20, status="R")
    isp.source.update(1, valor="2")
    outcome = isp.sync(full=True)
    assert outcome.changes.missed_by_cursor == 2
    assert "timestamp: 1." in outcome.missed_edits_warning


def test_a_full_load_counts_as_the_days_recheck_and_a_failed_run_does_not(isp):
    thousand_invoices_of_which_fifty_open(isp)
    isp.pass_time(days=1)
    isp.sync(full=True)
    assert isp.sync().extracted == 1
    isp.pass_time(days=1)
    isp.source.update(20, status="X")
    isp.sql("ALTER TABLE ixc.titulos ADD CONSTRAINT no CHECK (status <> 'X')")
    with pytest.raises(Exception, match="check constraint"):
        isp.sync()
    isp.sql("ALTER TABLE ixc.titulos DROP CONSTRAINT no")
    assert isp.sync().changes.updated == 1


def test_sessions_close_by_the_next_run_and_open_ones_are_rechecked_by_key(isp):
    def session(key, stop=""):
        return {"radacctid": str(key), "acctstoptime": stop, "acctinputoctets": "1"}

    sessions = isp.ixc.add_table(
        "radacct", [session(1, "2026-03-01 00:00:00"), session(2), session(3)]
    )
    isp.configure(api_endpoint="radacct", strategy=None, recheck=None)
    isp.sync()
    sessions.update(2, acctstoptime=isp.ixc.now_as_text())
    sessions.update(3, acctinputoctets="9")
    sessions.put(session(4))
    read = """SELECT array_agg((acctstoptime IS NULL, acctinputoctets)::text ORDER BY radacctid)
              FROM ixc.titulos"""
    assert isp.sync().mode == "delta"
    assert isp.value(read) == ["(f,1)", "(f,1)", "(t,1)", "(t,1)"]
    isp.pass_time(days=1)
    isp.forget_requests()
    assert not isp.sync().missed_edits_warning
    assert isp.value(read)[2] == "(t,9)"
    assert sum(map(is_lookup, isp.ixc.requests)) == 1


@pytest.mark.parametrize("setting", ["where", "recheck"])
@pytest.mark.parametrize(
    ("condition", "other", "why"),
    [
        ("status = A", {"hash": ["status"]}, "is hashed"),
        ("status = A", {"exclude": ["status"]}, "is not stored"),
        ("status = A", {"fields": ["obs"]}, "is not stored"),
        ("senha = 1", {}, "is not stored"),
        ("statos = A", {}, "does not list. Did you mean `status`"),
    ],
)
def test_a_users_condition_on_an_unusable_column_is_refused(isp, setting, condition, other, why):
    isp.source.load(rows(3, obs="x"))
    isp.configure(**{setting: [condition]}, **other)
    with pytest.raises(ConfigError, match=f"`{setting}` has a condition.*{why}"):
        isp.sync()


@pytest.mark.parametrize("damage", ["exclude", "hash", "unlisted"])
def test_a_default_recheck_on_an_unusable_column_is_dropped_with_a_warning(isp, damage):
    isp.source.load(rows(3))
    isp.configure(recheck=None)
    isp.source.drop_column("status") if damage == "unlisted" else isp.configure(
        **{damage: ["status"]}
    )
    isp.sync()
    isp.pass_time(days=1)
    assert isp.sync().mode == "delta"
    assert "default `recheck` is left out" in isp.told()


def test_a_default_recheck_that_ixc_cannot_filter_still_reads_the_rows_that_we_hold(isp):
    thousand_invoices_of_which_fifty_open(isp)
    isp.ixc.ignored_filters = {"status"}
    isp.source.update(20, status="R")
    isp.pass_time(days=1)
    with pytest.raises(SourceError, match="ignored the condition"):
        isp.sync()
    isp.configure(recheck=None)
    assert isp.sync().changes.updated == 1
    assert "only the rows that are open in the table" in isp.told()


@pytest.mark.parametrize("damage", ["unlisted", "ignored", "excluded"])
def test_a_default_delta_with_no_usable_timestamp_is_read_in_full(isp, damage):
    isp.source.load([*rows(3), row(4, **{STAMP: "2099-01-01 00:00:00"})])
    isp.configure(strategy=None, exclude=[STAMP] if damage == "excluded" else None)
    if damage == "unlisted":
        isp.source.drop_column(STAMP)
    isp.ixc.ignored_filters = {STAMP} if damage == "ignored" else set()
    isp.sync()
    isp.source.update(1, status="R")
    assert isp.sync().full
    assert (isp.column("status")[0], isp.health()["strategy"]) == ("R", "full")
    assert "read in full" in isp.told() or "the strategy is full" in isp.told()


def test_key_reloads_only_that_row_and_leaves_the_cursor_and_the_health_alone(isp):
    isp.configure(reconcile=False)
    isp.source.load(rows(20))
    isp.sync()
    before = isp.health()
    isp.source.update(3, status="R")
    isp.edit(4, status="R")
    isp.source.delete(5)
    isp.source.put(row(21, **{STAMP: ""}), row(22))
    changes = isp.sync(keys=(3, 5, 22, 99)).changes
    assert (changes.inserted, changes.updated, changes.deleted) == (1, 1, 1)
    assert (isp.column("status")[2:4], isp.health()) == (["R", "A"], before)
    isp.sync()
    assert (isp.keys(), isp.column("status")[3]) == (isp.source.keys(), "R")


def test_where_reloads_the_rows_that_either_side_has_under_it(isp):
    thousand_invoices_of_which_fifty_open(isp)
    cursor = isp.cursor()
    isp.source.update(20, status="R")
    isp.source.update(21, status="A")
    isp.edit(22, valor="2")
    assert isp.sync(where=("status = A",)).changes.updated == 2
    assert isp.cursor() == cursor


def test_single_rows_are_refused_while_the_table_needs_a_full_load(isp):
    isp.source.load(rows(3, cpf="1"))
    with pytest.raises(ConfigError, match="does not exist yet"):
        isp.sync(keys=(1,))
    isp.sync()
    isp.configure(hash=["cpf"])
    with pytest.raises(ConfigError, match="the settings changed"):
        isp.sync(keys=(1,))


IN_WORDS = """
class Schema(BaseModel):
    status: str

    @field_validator("status")
    @classmethod
    def in_words(cls, code):
        return {"A": "aberto", "R": "recebido"}[code]
"""


@pytest.mark.parametrize("recheck", ["status = A", "status != R"])
def test_a_row_is_rechecked_whatever_the_schema_makes_of_its_value(isp, recheck):
    isp.configure(recheck=[recheck])
    isp.use_schema(IN_WORDS)
    isp.source.load(row(key, status="RA"[key < 3]) for key in range(1, 101))
    isp.sync()
    isp.edit(50, status="A")
    isp.sync()
    isp.pass_time(hours=4)
    isp.edit(99)
    isp.sync()
    for key in (1, 50):
        isp.source.update(key, status="R")
    isp.pass_time(days=1)
    outcome = isp.sync()
    assert [key for key, s in enumerate(isp.column("status"), 1) if s == "aberto"] == [2]
    assert (outcome.extracted < 10, outcome.findings) == (True, ())
    assert isp.sql("SELECT key FROM etl.recheck_keys") == [{"key": 2}]


def test_a_reload_by_condition_removes_a_deleted_row_whatever_the_schema_makes_of_it(isp):
    isp.use_schema(IN_WORDS)
    isp.source.load(row(key, status="RA"[key < 3]) for key in range(1, 6))
    isp.sync()
    isp.source.delete(1, 5)
    isp.sync(where=("status = A",))
    assert isp.keys() == [2, 3, 4, 5]


@pytest.mark.parametrize("before", ["no recheck", "blocked deletes"])
def test_open_rows_whose_keys_were_not_noted_are_found_all_the_same(isp, before):
    isp.configure(recheck=[] if before == "no recheck" else ["status = A"])
    isp.use_schema(IN_WORDS)
    every = [row(key, status="RA"[key <= 20]) for key in range(1, 101)]
    isp.source.load(every)
    isp.sync()
    if before == "blocked deletes":
        isp.source.delete(*range(1, 21))
        isp.pass_time(days=1)
        assert isp.sync().mismatch
        every = [each | {"status": "R"} for each in every]
    isp.configure(recheck=["status = A"])
    isp.source.load(every)
    isp.source.update(1, status="R")
    isp.pass_time(days=1)
    isp.sync()
    assert isp.column("status")[0] == "recebido"
