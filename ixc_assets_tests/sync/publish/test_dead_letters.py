from contextlib import closing

import pytest

from ixc_assets.warehouse.db.connection import connect
from ixc_assets.warehouse.etl.dead_letters import scrub
from ixc_assets_tests.harness import NEEDS_EMAIL, is_lookup, is_page, row, rows

LENIENT = "class Schema(BaseModel):\n    id: int\n    email: str | None"


@pytest.mark.both_sources
def test_valid_rows_take_the_models_values_and_keep_their_other_columns(isp):
    isp.use_schema("""
class Schema(BaseModel):
    mail: str = Field(alias="email")
    sexo: str
    tags: list[str] = ["novo"]
    pago: bool
    _lower = field_validator("mail")(lambda value: value.lower())
""")
    isp.source.put(row(1, email="A@Example.com", Sexo="F", pago="1", obs="kept"))
    isp.sync()
    expected = {
        "email": "a@example.com",
        "sexo": "F",
        "tags": ["novo"],
        "pago": True,
        "obs": "kept",
    }
    assert isp.table()[0].items() >= expected.items()


@pytest.mark.both_sources
def test_a_rejected_row_is_one_open_letter_as_it_came_however_often_it_is_fetched(isp):
    isp.use_schema(NEEDS_EMAIL)
    bad = row(2, email="", data_emissao="0000-00-00")
    isp.source.put(row(1, email="a@b"), bad)
    assert [isp.sync(full=full).new_dead_letters for full in (True, False, True)] == [1, 0, 0]
    [letter] = isp.sql("SELECT * FROM etl.dead_letters")
    assert (letter["key"], letter["record"]) == ("2", bad)
    assert [(error["loc"], error["type"]) for error in letter["errors"]] == [
        (["email"], "string_type")
    ]
    assert letter["run_id"] == isp.value("SELECT max(id) FROM etl.pipeline_runs")


@pytest.mark.parametrize(
    "fault", ["1 / 0", "return None", "raise SystemExit", "raise ValueError('a\\0\\ud83d')"]
)
def test_whatever_a_validator_raises_rejects_only_its_row(isp, fault):
    isp.use_schema(f"""
class Schema(BaseModel):
    id: int
    @model_validator(mode="before")
    def check(cls, row):
        if row["status"] == "X":
            {fault}
        return row
""")
    isp.source.put(row(1), row(2, status="X"))
    isp.sync()
    assert (isp.keys(), [letter["key"] for letter in isp.letters()]) == ([1], ["2"])


def test_a_model_validator_that_forgets_to_return_is_named_in_the_letter(isp):
    isp.use_schema("""
class Schema(BaseModel):
    @model_validator(mode="after")
    def check(self):
        pass
""")
    isp.source.put(row(1))
    isp.sync()
    assert "`return self`" in isp.letters()[0]["errors"][0]["msg"]


@pytest.mark.parametrize("full", [False, True])
@pytest.mark.parametrize("fate", ["fixed", "deleted"])
def test_the_last_valid_version_stays_until_the_row_is_fixed_or_deleted(isp, fate, full):
    isp.use_schema(NEEDS_EMAIL)
    isp.source.load(rows(3, email="old@b"))
    isp.sync()
    isp.edit(2, email="")
    assert not isp.sync(full=full).mismatch
    assert isp.column("email") == ["old@b"] * 3
    isp.edit(2, email="new@b") if fate == "fixed" else isp.source.delete(2)
    isp.sync(full=full)
    assert isp.column("email")[1:-1] == (["new@b"] if fate == "fixed" else [])
    assert not isp.letters()
    assert isp.value("SELECT count(resolved_at) FROM etl.dead_letters") == 1


def test_a_schema_that_rejects_every_row_removes_none(isp):
    isp.source.load(rows(1000, email=""))
    isp.sync()
    isp.use_schema(NEEDS_EMAIL)
    outcome = isp.sync(full=True)
    assert (outcome.table_rows, outcome.open_dead_letters.count, outcome.mismatch) == (
        1000,
        1000,
        None,
    )
    [cause] = outcome.open_dead_letters.causes
    assert (cause.field, cause.letters, cause.sample_keys) == ("email", 1000, list("12345"))


def test_a_corrected_schema_heals_letters_from_ixc_without_a_full_read(isp):
    isp.use_schema(NEEDS_EMAIL)
    isp.source.load(row(key, email="" if key % 5 == 1 else "a@b") for key in range(1, 5001))
    isp.sync()
    isp.forget_requests()
    assert isp.sync().open_dead_letters.count == 1000
    assert not any(map(is_lookup, isp.ixc.requests))

    isp.source.update(6, status="only in IXC")
    isp.use_schema(LENIENT)
    isp.forget_requests()
    outcome = isp.sync()
    assert (outcome.full, outcome.table_rows, outcome.open_dead_letters.count) == (False, 5000, 0)
    assert isp.column("status")[5] == "only in IXC"
    assert isp.ixc.rows_served < 1100
    assert sum(map(is_page, isp.ixc.requests)) == 1


@pytest.mark.both_sources
def test_a_corrected_type_heals_in_a_delta(isp):
    isp.use_schema("class Schema(BaseModel):\n    cep: int")
    isp.source.put(row(1, cep="01001-000"), row(2, cep="20040020"))
    isp.sync()
    isp.use_schema("class Schema(BaseModel):\n    cep: str")
    assert not isp.sync().full
    assert isp.column("cep") == ["01001-000", "20040020"]


def test_a_changed_schema_reaches_unchanged_rows_at_the_next_full_run(isp):
    isp.source.load(rows(3))
    isp.sync()
    isp.use_schema("class Schema(BaseModel):\n    status: constr(to_lower=True)")
    isp.sync()
    assert isp.column("status") == ["A", "A", "a"]
    assert not isp.sync(full=True).missed_edits_warning
    assert isp.column("status") == ["a"] * 3


@pytest.mark.parametrize("page_size", [2, 1000])
@pytest.mark.both_sources
def test_keyless_rows_are_letters_until_a_full_run_no_longer_sees_them(isp, page_size):
    isp.configure(page_size=page_size)
    isp.source.load(rows(3))
    isp.source.add_unkeyed(row(0, id=""))
    isp.source.add_unkeyed(row(0, id="abc", status="R"))
    for full in (True, False, True):
        outcome = isp.sync(full=full)
        assert (outcome.table_rows, outcome.open_dead_letters.count, outcome.mismatch) == (
            3,
            2,
            None,
        )
    isp.source.clear_unkeyed()
    assert isp.sync().open_dead_letters.count == 2
    assert isp.sync(full=True).open_dead_letters.count == 0


def test_old_history_is_pruned_but_never_open_letters_or_their_runs(isp):
    isp.use_schema(NEEDS_EMAIL)
    isp.source.put(row(1, email=""), row(2, email="a@b"))
    isp.source.add_unkeyed(row(0, id=""))
    isp.sync()
    isp.edit(1, email="a@b")
    isp.sync()
    isp.sync()
    isp.sql("""UPDATE etl.pipeline_runs SET finished_at = finished_at - interval '91 days';
               UPDATE etl.dead_letters SET created_at = created_at - interval '91 days',
                                           resolved_at = resolved_at - interval '91 days'""")
    isp.settings["retention_days"] = 100
    isp.configure()
    isp.sync()
    assert isp.value("SELECT count(*) FROM etl.dead_letters") == 2
    del isp.settings["retention_days"]
    isp.configure()
    isp.sync()
    assert isp.sql("SELECT run_id, resolved_at FROM etl.dead_letters") == [
        {"run_id": 1, "resolved_at": None}
    ]
    assert isp.value("SELECT array_agg(run_id ORDER BY id) FROM etl.stream_runs") == [1, 4, 5]


def test_the_search_for_private_columns_skips_the_dead_letters_that_were_just_opened(isp):
    """Reading them again, field by field, was the slowest step of a load of rejected rows."""
    isp.use_schema(NEEDS_EMAIL)
    isp.source.put(row(1, email=""))
    isp.sync()
    asked = set()
    with closing(connect(isp.client())) as db, db.transaction():
        db.run(
            """INSERT INTO {etl}.dead_letters (run_id, client, stream, key, record, errors)
                  SELECT run_id, client, stream, '2', {record}, errors FROM {etl}.dead_letters""",
            record={"new": "x"},
        )
        scrub(db, "titulos", lambda source, is_hashed: asked.add(source) or True)
    assert asked == {*row(1), "email"}
