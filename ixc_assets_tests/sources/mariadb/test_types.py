"""A column that the catalog does not know takes its type from MariaDB, and then keeps it."""

import random
import struct
from datetime import date, datetime
from decimal import Decimal

import pytest

from ixc_assets.config import load_config
from ixc_assets.diagnostics.diff import diff_row
from ixc_assets.sources.mariadb import table
from ixc_assets.sync.options import Options
from ixc_assets.sync.session import Run
from ixc_assets.warehouse.target.layout import marker
from ixc_assets_tests.harness import CLIENT, STAMP, row, sync_stream

# Each definition, a value in SQL, the type in PostgreSQL and the stored value.
COLUMNS = [
    ("decimal(65,30)", f"{'9' * 35}.{'1' * 30}", "numeric", Decimal(f"{'9' * 35}.{'1' * 30}")),
    ("date", "'2024-02-29'", "date", date(2024, 2, 29)),
    ("date", "'2026-02-30'", "date", None),
    ("datetime(6)", "'2026-01-02 03:04:05.000006'", "timestamp", datetime(2026, 1, 2, 3, 4, 5, 6)),
    ("timestamp(3) NULL", "0", "timestamp", None),
    ("tinyint(1)", "2", "int8", 2),
    ("int unsigned", "4294967295", "int8", 2**32 - 1),
    ("bigint", "-9223372036854775808", "int8", -(2**63)),
    ("bigint unsigned", "~0", "numeric", 2**64 - 1),
    ("int(8) zerofill", "1310100", "text", "01310100"),
    ("decimal(5,2) zerofill", "1.5", "text", "001.50"),
    ("double", "0.1e0 + 0.2e0", "numeric", Decimal("0.30000000000000004")),
    ("double unsigned", "5e-324", "numeric", Decimal("5e-324")),
    ("float(10,2)", "12345.67", "numeric", Decimal("12345.67")),
    ("bit(63)", "~0 >> 1", "int8", 2**63 - 1),
    ("bit(64)", "~0", "numeric", 2**64 - 1),
    ("year", "0", "text", "0000"),
    ("time", "'-838:00:00'", "text", "-838:00:00"),
    ("varchar(9)", "'007'", "text", "007"),
    ("enum('01', 'int unsigned zerofill')", "'01'", "text", "01"),
]


def forget_the_recorded_types(isp):
    """As in a table that 0.3.0 wrote."""
    name = marker(CLIENT, "titulos")
    for each in isp.sql(
        """SELECT conrelid::regclass::text AS name,
                  (obj_description(oid, 'pg_constraint')::jsonb - 'default_types')::text AS layout
           FROM pg_constraint WHERE conname = %s""",
        name,
    ):
        isp.sql(f"COMMENT ON CONSTRAINT {name} ON {each['name']} IS %s", each["layout"])


def test_each_type_keeps_every_digit_and_leading_zero(isp, erp):
    erp.fill(1, "outra", **{f"c{n}": column[:2] for n, column in enumerate(COLUMNS)})
    isp.configure(api_endpoint="outra", table="outra")
    isp.sync()
    [stored], types = isp.table(), isp.types()
    found = [(types[f"c{n}"], stored[f"c{n}"]) for n in range(len(COLUMNS))]
    assert found == [column[2:] for column in COLUMNS]
    assert (types["valor"], stored["_rescued"]) == ("numeric", None)


def test_only_a_setting_changes_the_type_of_a_stored_column(isp, erp):
    erp.fill(2, n=("int", "seq"), dia=("date", "'2026-03-25'"))
    isp.configure(history=True)
    isp.sync()
    first, rows = isp.types(), isp.table()
    assert (first["n"], first["dia"]) == ("int8", "date")

    erp.sql("ALTER TABLE fn_areceber MODIFY n varchar(9)")
    assert not erp.sync_next_day().full
    isp.sql("ALTER TABLE ixc.titulos ALTER dia TYPE text")
    isp.sync()
    assert isp.types() == first

    isp.source.load(
        row(key, valor=f"{key}.00", obs=f"obs {key}", n=str(key), dia="25/03/2026")
        for key in (1, 2)
    )
    isp.configure(source="api")
    isp.sync()
    assert (isp.types(), isp.table()) == (first, rows)
    assert isp.value("SELECT count(*) FROM ixc.titulos_history") == 2

    for types, expected in (({"n": "text"}, "text"), (None, "int8")):
        isp.configure(types=types)
        isp.sync()
        assert isp.types()["n"] == isp.types("titulos_history")["n"] == expected


def test_a_number_that_ixc_turns_into_text_loses_no_leading_zero(isp, erp):
    erp.fill(3, n=("int", "seq"), m=("int", "seq"))
    isp.configure(types={"m": "bigint"})
    isp.sync()
    erp.sql("ALTER TABLE fn_areceber MODIFY n varchar(9), MODIFY m varchar(9)")
    erp.edit("n = elt(id, '007', '0', '70'), m = n", "true")

    def stored():
        return [(each["n"], each["m"], each["_rescued"]) for each in isp.table()]

    isp.sync()
    rescued = [(None, 7, {"n": "007"}), (0, 0, None), (70, 70, None)]
    assert stored() == rescued
    assert diff_row(isp.client(), isp.client().streams[0], 1).agrees
    isp.configure(types={"m": "bigint", "n": "text"}, history=True)
    isp.sync()
    assert isp.column("n") == ["007", "0", "70"]
    isp.configure(types={"m": "bigint"})
    isp.sync(accept_erasure=True)
    assert stored() == rescued
    assert isp.value("SELECT count(*) FROM ixc.titulos_history") == 3


def test_a_day_first_date_from_the_api_fits_a_column_that_only_the_table_is_known_to_have(isp):
    isp.ixc.add_table("cliente_contrato_comodato", [row(1, **{STAMP: "25/03/2026 10:00:00"})])
    isp.configure(name="comodatos", strategy="full")
    isp.sync()
    assert isp.value(f"SELECT {STAMP} FROM ixc.comodatos") == datetime(2026, 3, 25, 10)


@pytest.mark.parametrize("first_load", ["finished", "interrupted"])
def test_what_0_3_0_stored_as_text_stays_text_with_no_new_reading(
    isp, erp, monkeypatch, first_load
):
    erp.fill(300, n=("int", "seq"), m=("int", "seq"), dia=("date", "'2026-03-25'"))
    isp.use_schema("from typing import Any\nclass Schema(BaseModel):\n    m: Any")
    isp.configure(history=True, page_size=100)
    with monkeypatch.context() as released:
        released.setattr(table, "_STORED_AS", {})
        isp.sync() if first_load == "finished" else erp.interrupt_a_full_load()
    forget_the_recorded_types(isp)
    outcome = erp.sync_next_day()
    assert outcome.resumed if first_load == "interrupted" else not outcome.full
    assert {isp.types()[name] for name in ("n", "m", "dia")} == {"text"}


def test_a_union_view_keeps_its_type_when_a_client_with_mariadbs_type_joins(isp, erp):
    isp.source.load([row(1, taxa="1.50")])
    isp.settings["union_schema"] = "todos"
    old = isp.settings | {"schema_name": "antigo", "api": isp.api}
    isp.more_clients["antigo"] = old | {"endpoints": [{"name": "titulos", "source": "api"}]}
    erp.fill(1, taxa=("decimal(5,2)", "2.5"))
    isp.configure()
    client = load_config(isp.config).clients["antigo"]
    sync_stream(client, client.streams[0], Run("old", ("titulos",), Options()))
    isp.sql("CREATE VIEW mine AS SELECT taxa FROM todos.titulos")
    isp.sync()
    assert isp.types()["taxa"] == "numeric"
    for view in ("mine", "todos.titulos"):
        assert isp.value(f"SELECT array_agg(taxa ORDER BY taxa) FROM {view}") == ["1.50", "2.50"]


def test_an_edit_in_the_seventh_digit_of_a_float_arrives_and_a_condition_sees_it(isp, erp):
    erp.fill(3, valor=("float", "elt(seq, 12345.67, 19.9, 5)"))
    isp.configure(where=["valor >= 19.9"])
    isp.sync()
    assert isp.column("valor") == [Decimal("12345.67"), Decimal("19.9")]
    erp.update("valor = 12345.74", "id = 1")
    night = erp.sync_next_day()
    assert (night.changes.updated, night.verification.proof) == (1, "values")
    assert isp.column("valor") == [Decimal("12345.74"), Decimal("19.9")]


def test_every_float_is_stored_with_the_digits_that_identify_it(isp, erp):
    rng = random.Random(1)
    bits = [0, 1, 0x7F7FFFFF, 0xFF7FFFFF, *(rng.getrandbits(32) for _ in range(300))]
    packed = [struct.pack("I", each) for each in bits if each >> 23 & 0xFF != 0xFF]
    erp.sql("CREATE TABLE fn_areceber (id int PRIMARY KEY AUTO_INCREMENT, x float)")
    values = ", ".join(f"({struct.unpack('f', each)[0]:.17e})" for each in packed)
    erp.sql(f"INSERT INTO fn_areceber (x) VALUES {values}, (NULL)")
    isp.configure(strategy="append")
    isp.sync()
    *stored, null = isp.column("x")
    assert ([struct.pack("f", each) for each in stored], null) == (packed, None)
    assert erp.sync_next_day().extracted == 0


def test_the_floats_that_0_3_0_rounded_are_repaired_and_are_no_sign_of_another_isp(
    isp, erp, monkeypatch
):
    x, y = (("float", f"if(seq < 8, {start} + seq, seq)") for start in (23.55052, 46.63331))
    erp.fill(8, x=x, y=y)
    isp.configure(fields=["x", "y"], strategy="append")
    with monkeypatch.context() as released:
        released.setattr(table.TableColumn, "exact_sql", table.TableColumn.sql)
        isp.sync()
    isp.sql("UPDATE etl.sources SET verdict = 'unchecked'")
    night = erp.sync_next_day()
    assert (night.full, night.extracted, night.verification.proof) == (False, 7, "values")
    assert isp.column("x")[0] == Decimal("24.55052")

    rounded = erp.sql("SELECT id, concat(x), concat(y) FROM fn_areceber")
    isp.source.load(row(key, x=x, y=y) for key, x, y in rounded)
    isp.configure(source="api")
    assert isp.sync().changes.updated == 7
