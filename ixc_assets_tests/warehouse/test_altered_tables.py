"""The user restores, renames or alters a table, or restores `etl` separately."""

import subprocess
from decimal import Decimal

import pytest

from ixc_assets.errors import WarehouseError
from ixc_assets.local_postgres.binaries import find_binaries
from ixc_assets_tests.harness import NEEDS_EMAIL, row, rows

CPF = "529.982.247-25"


@pytest.fixture(autouse=True)
def a_hundred_rows(isp):
    isp.source.load(rows(100, valor="9.90", cpf=CPF, email="a@b"))


def backup(isp, *options):
    """Returns a function that restores it."""
    dump = subprocess.check_output([find_binaries() / "pg_dump", *options, isp.dsn])
    command = [find_binaries() / "psql", "--quiet", "--set=ON_ERROR_STOP=1", isp.dsn]
    return lambda: subprocess.run(command, input=dump, check=True, capture_output=True)


def pay_and_sync_a_day_later(isp, key):
    isp.edit(key, status="R")
    isp.pass_time(days=1)
    isp.edit(100)
    isp.sync()


@pytest.mark.parametrize(
    "damage",
    [
        "ALTER TABLE ixc.titulos DROP valor",
        "ALTER TABLE ixc.titulos RENAME valor TO antigo",
        "ALTER TABLE ixc.titulos DROP valor, ADD valor numeric",
        "ALTER TABLE ixc.titulos ALTER valor TYPE integer",
        "ALTER TABLE ixc.titulos DROP _rescued, DROP _synced_at",
        "ALTER TABLE ixc.titulos RENAME TO antigos",
        "TRUNCATE ixc.titulos",
    ],
)
def test_what_the_user_drops_or_alters_is_refilled_once(isp, damage):
    isp.sync()
    isp.sql(damage)
    assert [isp.sync().full, isp.sync().full] == [True, False]
    assert isp.column("valor") == [Decimal("9.90")] * 100


def test_a_refill_that_fails_is_still_pending(isp):
    isp.sync()
    isp.sql("ALTER TABLE ixc.titulos DROP valor, ADD CONSTRAINT no CHECK (false) NOT VALID")
    with pytest.raises(WarehouseError):
        isp.sync()
    isp.sql("ALTER TABLE ixc.titulos DROP CONSTRAINT no")
    isp.sync()
    assert None not in isp.column("valor")


@pytest.mark.parametrize("how", ["whole", "data only", "no comments"])
def test_a_table_restored_from_yesterday_is_reloaded_and_made_private_again(isp, how):
    isp.configure(history=True)
    isp.sync()
    options = {
        "whole": ["--clean"],
        "data only": ["--data-only"],
        "no comments": ["--clean", "--no-comments"],
    }
    restore = backup(isp, "--table=ixc.titulos*", *options[how])
    isp.configure(hash=["cpf"], exclude=["email"])
    pay_and_sync_a_day_later(isp, 5)
    hashes = isp.column("cpf")
    isp.sql("TRUNCATE ixc.titulos, ixc.titulos_history")
    restore()
    isp.sync()
    assert (isp.column("status")[4], isp.column("cpf")) == ("R", hashes)
    assert isp.value("SELECT count(*) FROM ixc.titulos_history WHERE id = 1") == 1
    assert CPF not in isp.everything_stored()
    assert "a@b" not in isp.everything_stored()


def test_a_history_restored_alone_catches_up(isp):
    isp.configure(history=True)
    isp.sync()
    restore = backup(isp, "--table=ixc.titulos_history", "--clean")
    pay_and_sync_a_day_later(isp, 5)
    isp.sync()
    restore()
    assert not isp.sync().full
    assert (
        isp.value("SELECT status FROM ixc.titulos_history WHERE id = 5 AND _valid_to IS NULL")
        == "R"
    )


def test_an_etl_restored_from_before_hashing_hashes_nothing_twice_and_keeps_no_plain_text_dead_letter(
    isp,
):
    isp.use_schema(NEEDS_EMAIL)
    isp.configure(history=True)
    isp.source.update(7, email="")
    isp.sync()
    isp.source.delete(9)
    isp.sync()
    restore = backup(isp, "--schema=etl", "--clean")
    isp.configure(hash=["cpf"])
    isp.sync()
    restore()
    isp.sync()
    assert isp.value("SELECT count(DISTINCT cpf) FROM ixc.titulos_history") == 1
    assert CPF not in isp.everything_stored()


def test_a_warehouse_restored_whole_continues_with_a_delta(isp):
    isp.configure(history=True)
    isp.sync()
    restore = backup(isp, "--clean")
    pay_and_sync_a_day_later(isp, 5)
    restore()
    assert not isp.sync().full
    assert isp.column("status")[4] == "R"


def test_a_new_exclude_erases_even_after_etl_was_dropped(isp):
    isp.configure(history=True)
    isp.sync()
    isp.sql("DROP SCHEMA etl CASCADE")
    isp.configure(exclude=["cpf"])
    isp.sync(full=True)
    assert CPF not in isp.everything_stored()


def test_the_users_columns_constraints_and_values_survive_updates_and_retyping(isp):
    isp.sync()
    isp.sql("""ALTER TABLE ixc.titulos ADD nota text, ADD visto boolean NOT NULL DEFAULT false,
                   ADD numero int GENERATED ALWAYS AS IDENTITY UNIQUE,
                   ADD dobro bigint GENERATED ALWAYS AS (id * 2) STORED,
                   ALTER valor SET NOT NULL, ADD CONSTRAINT tem_valor CHECK (valor::text <> '');
               UPDATE ixc.titulos SET nota = 'ligar', visto = true WHERE id = 5;
               CREATE TABLE notas (id bigint REFERENCES ixc.titulos); INSERT INTO notas VALUES (5)""")
    theirs = "SELECT nota, visto, numero, dobro FROM ixc.titulos WHERE id = 5"
    before = isp.sql(theirs)
    isp.edit(5, status="R")
    isp.source.put(row(101, valor="1"))
    assert not isp.sync().full
    isp.configure(types={"valor": "text"})
    isp.edit(5, status="C")
    isp.sync()
    assert (isp.sql(theirs), isp.column("status")[4], isp.column("valor")[4]) == (
        before,
        "C",
        "9.90",
    )
    assert isp.column("visto")[-1] is False
    assert isp.value("SELECT count(*) FROM pg_constraint WHERE conname = 'tem_valor'") == 1
    assert isp.value(
        "SELECT attnotnull FROM pg_attribute WHERE attrelid = 'ixc.titulos'::regclass AND attname = 'valor'"
    )


def test_a_column_that_ixc_adds_never_overwrites_the_users_of_the_same_name(isp):
    isp.sync()
    isp.sql("ALTER TABLE ixc.titulos ADD nota text; UPDATE ixc.titulos SET nota = 'minha'")
    isp.source.load(rows(100, nota="do IXC"))
    isp.sync(full=True)
    [other] = [name for name in isp.types() if name.startswith("nota_")]
    assert (set(isp.column("nota")), set(isp.column(other))) == ({"minha"}, {"do IXC"})


def test_a_table_without_its_key_is_refused_before_ixc_is_asked(isp):
    isp.sync()
    isp.sql("ALTER TABLE ixc.titulos RENAME id TO codigo")
    isp.forget_requests()
    with pytest.raises(WarehouseError, match="no bigint column `id`"):
        isp.sync()
    assert not isp.ixc.requests
