"""IXC drops, adds and renames columns, and the settings leave some out."""

import math
from pathlib import Path

import pytest

from ixc_assets.errors import ConfigError
from ixc_assets.simulator import faults
from ixc_assets_tests.harness import NEEDS_EMAIL, is_page, row, rows

CPF = "529.982.247-25"


@pytest.fixture(autouse=True)
def five_rows_with_history(isp):
    isp.configure(history=True)
    isp.source.load(rows(5, obs="kept", valor="misfit", cpf=CPF, senha="x"))


def versions(isp):
    return isp.value("SELECT count(*) FROM ixc.titulos_history")


@pytest.mark.parametrize("full", [False, True])
@pytest.mark.both_sources
def test_a_column_that_ixc_stops_listing_keeps_its_values_and_is_named(isp, full):
    isp.use_schema("class Schema(BaseModel):\n    obs: str | None = None")
    isp.sync()
    for name in ("obs", "valor"):
        isp.source.drop_column(name)
    isp.edit(2, status="R")
    assert isp.sync(full=full).changes.updated == 1
    assert (isp.column("obs"), isp.column("_rescued")) == (["kept"] * 5, [{"valor": "misfit"}] * 5)
    assert versions(isp) == 6
    assert "stopped listing `obs`, `valor`" in isp.told()

    isp.source.load(isp.source.get(key) | {"obs": "back"} for key in range(1, 6))
    isp.sql("ALTER TABLE ixc.titulos DROP valor")
    isp.sync()
    assert isp.column("obs") == ["back"] * 5
    assert "stopped listing" not in isp.told()


def test_dropping_an_unlisted_column_spares_its_history_until_it_is_excluded(isp):
    isp.sync()
    isp.source.drop_column("obs")
    isp.sync()
    isp.sql("ALTER TABLE ixc.titulos DROP obs")
    for full in (False, True):
        isp.sync(full=full)
        assert isp.value("SELECT count(obs) FROM ixc.titulos_history") == versions(isp) == 5
    isp.configure(exclude=["obs"])
    isp.sync()
    assert "kept" not in isp.everything_stored()


def test_a_column_that_vanishes_in_the_middle_of_a_load_keeps_its_values(isp):
    isp.configure(page_size=2)
    isp.sync()
    isp.on_request(is_page, lambda request: isp.source.drop_column("obs"), nth=2)
    isp.sync(full=True)
    assert (isp.column("obs"), versions(isp)) == (["kept"] * 5, 5)


@pytest.mark.both_sources
def test_every_new_column_is_named_once_with_its_fate(isp):
    isp.sync()
    isp.source.load(isp.source.get(key) | {"novo": "1", "cvv": "123"} for key in range(1, 6))
    isp.sync()
    assert "New columns: novo (stored); cvv (not stored)." in isp.told()
    isp.sync()
    assert "New columns" not in isp.told()


@pytest.mark.parametrize("setting", ["hash", "exclude"])
@pytest.mark.parametrize("when", ["before the run", "during the run"])
def test_a_private_column_under_a_new_name_stops_the_stream(isp, setting, when):
    isp.configure(**{setting: ["cpf"]}, page_size=2)
    isp.sync()
    before = isp.table()
    nth = {"before the run": 1, "during the run": 4}[when]
    isp.on_request(bool, lambda request: isp.source.rename_column("cpf", "documento_x"), nth=nth)
    with pytest.raises(
        ConfigError, match="private column `cpf`, and now lists `documento_x`.*--accept-new-columns"
    ):
        isp.sync(full=True)
    assert CPF not in isp.everything_stored()
    assert isp.table() == before

    isp.configure(**{setting: ["documento_x"]})
    isp.sync()
    assert CPF not in isp.everything_stored()
    assert [each.get("cpf") for each in isp.table()] == [each.get("cpf") for each in before]


@pytest.mark.both_sources
def test_a_private_column_that_is_simply_gone_stops_nothing_until_another_appears(isp):
    isp.configure(hash=["cpf"])
    isp.sync()
    hashes = isp.column("cpf")
    isp.source.drop_column("cpf")
    isp.sync(full=True)
    isp.edit(5, novo="1")
    with pytest.raises(ConfigError, match="`novo`"):
        isp.sync()
    isp.sync(accept_new_columns=True)
    isp.sync()
    assert isp.column("cpf") == hashes


def test_a_misspelt_hash_stops_the_stream_even_after_a_falsely_empty_first_reply(isp):
    isp.configure(hash=["cpff"])
    isp.on_request(lambda request: request.descending, lambda _: faults.empty(), times=math.inf)
    with pytest.raises(ConfigError, match="Did you mean `cpf`"):
        isp.sync()
    assert CPF not in isp.everything_stored()


@pytest.mark.parametrize("fields", [["stauts", "obs"], ["senha"]])
def test_history_is_not_erased_by_a_typo_in_fields(isp, fields):
    isp.sync()
    before = isp.sql("TABLE ixc.titulos_history")
    isp.configure(fields=fields)
    isp.forget_requests()
    with pytest.raises(ConfigError, match="`status`.*--stream titulos --accept-erasure"):
        isp.sync()
    assert isp.sql("TABLE ixc.titulos_history") == before
    assert not [request for request in isp.ixc.requests if is_page(request)]
    isp.sync(accept_erasure=True)
    assert isp.value("SELECT count(status) FROM ixc.titulos_history") == 0
    assert not isp.sync().full


def test_history_that_is_turned_off_is_guarded_too_and_a_plain_table_needs_no_confirmation(isp):
    isp.sync()
    isp.configure(history=False, fields=["obs"])
    with pytest.raises(ConfigError, match="history"):
        isp.sync()
    isp.sql("DROP TABLE ixc.titulos_history")
    isp.sync()
    assert isp.column("status") == [None] * 5


def test_values_that_ixc_lists_no_more_are_not_erased_unasked(isp):
    isp.configure(history=False)
    isp.sync()
    isp.source.drop_column("obs")
    isp.configure(fields=["status"])
    with pytest.raises(ConfigError, match="`obs`"):
        isp.sync()


def test_after_hashing_and_the_documented_vacuum_no_file_or_statistic_has_a_clear_value(isp):
    isp.use_schema(NEEDS_EMAIL)
    isp.source.load(row(key, cpf=CPF, email="a@b" * (key > 3)) for key in range(1, 50))
    isp.sync()
    isp.sql("ANALYZE")
    isp.configure(hash=["cpf"])
    isp.sync()
    manual = (Path(__file__).parents[3] / "docs" / "privacy.md").read_text()
    isp.sql(manual.partition("```sql")[2].partition("```")[0])
    isp.sql("CHECKPOINT")
    assert CPF not in str(
        isp.sql("SELECT s::text FROM pg_stats s WHERE schemaname IN ('ixc', 'etl')")
    )
    for table in ("ixc.titulos", "ixc.titulos_history", "etl.dead_letters", "pg_statistic"):
        file = isp.value("SELECT pg_read_binary_file(pg_relation_filepath(%s))", table)
        assert CPF.encode() not in bytes(file), table


@pytest.mark.parametrize("full", [False, True])
def test_the_dead_letters_of_a_deleted_row_lose_its_record(isp, full):
    isp.use_schema(NEEDS_EMAIL)
    isp.configure(history=False)
    isp.source.load(row(key, email="a@b" * (key > 2), obs=f"Maria {key}") for key in range(1, 6))
    isp.sync()
    isp.edit(2, email="a@b")
    isp.sync()
    isp.source.delete(1, 2)
    isp.sync(full=full)
    assert isp.value("SELECT count(resolved_at) FROM etl.dead_letters") == 2
    assert "Maria 1" not in isp.everything_stored()
    assert "Maria 2" not in isp.everything_stored()


def test_a_row_too_wide_for_a_page_is_a_dead_letter_and_the_rest_load(isp):
    wide = {f"c{number}": f"{number:020}" for number in range(600)}
    isp.source.load(rows(5, **dict.fromkeys(wide, "")))
    isp.source.put(row(3, **wide))
    for full in (True, False):
        assert not isp.sync(full=full).mismatch
        [letter] = isp.letters()
        assert (isp.keys(), letter["errors"][0]["type"]) == ([1, 2, 4, 5], "too_wide")
    assert letter["record"].items() >= wide.items()
