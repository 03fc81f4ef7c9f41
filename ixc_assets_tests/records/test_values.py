import re
from datetime import date, datetime
from decimal import Decimal

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ixc_assets.config.values import COLUMN_TYPES
from ixc_assets.errors import WarehouseError
from ixc_assets.records.types import TYPES
from ixc_assets_tests.harness import NEEDS_EMAIL, row, rows

seeded = settings(
    max_examples=15,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


def load_column(isp, name, values):
    isp.source.load(row(key, **{name: value}) for key, value in enumerate(values, start=1))
    isp.sync()
    return isp.column(name)


def test_nul_is_dropped_in_a_valid_row_and_in_a_rejected_one(isp):
    isp.use_schema(NEEDS_EMAIL)
    isp.source.put(row(1, obs="a\0b", email="a@example.com"), row(2, obs="a\0b", email=""))
    isp.sync()
    assert isp.column("obs") == ["ab"]
    assert isp.letters()[0]["record"]["obs"] == "ab"


def test_only_a_broken_character_changes(isp):
    assert load_column(isp, "obs", ["x\ud83d", "São João 🎉"]) == ["x\ufffd", "São João 🎉"]


@pytest.mark.parametrize("column", ["obs", "data_emissao", "baixa_data", "id_cliente"])
def test_impossible_dates_and_empty_text_become_null(isp, column):
    junk = ["2024-11-00 10:00:00", "0000-11-30", "2023-02-30", "2023-02-29", "0000-00-00", "", None]
    assert load_column(isp, column, junk) == [None] * len(junk)
    assert isp.column("_rescued") == [None] * len(junk)


def test_other_text_arrives_byte_for_byte(isp):
    texts = [
        "0000-00-00 foi digitado",
        " a ",
        "\\N",
        "\\.",
        "a\tb\r\nc\\",
        "x\n2023-02-30",
        "'; --",
        "%s",
    ]
    assert load_column(isp, "obs", texts) == texts


def test_numbers_are_exact_and_digits_that_are_text_keep_their_zeros(isp):
    line = "0" + "1234567890" * 4 + "123456"
    isp.source.put(row(3_000_000_000, linha_digitavel=line, valor="99.90", cep="01001000"))
    isp.sync()
    [loaded] = isp.table()
    assert (loaded["id"], loaded["linha_digitavel"], loaded["cep"]) == (
        3_000_000_000,
        line,
        "01001000",
    )
    assert str(loaded["valor"]) == "99.90"


def test_a_column_empty_on_page_one_keeps_its_type_and_a_new_one_is_added(isp):
    isp.configure(page_size=2)
    isp.source.load(rows(5, data_emissao=""))
    isp.source.put(row(3, data_emissao="2024-02-29", novo="1"))
    isp.sync()
    assert (isp.types()["data_emissao"], isp.types()["novo"]) == ("date", "text")
    assert isp.column("data_emissao")[2] == date(2024, 2, 29)
    isp.edit(1, mais_novo="x")
    isp.sync()
    assert isp.column("mais_novo") == ["x", None, None, None, None]


def test_a_value_that_does_not_fit_is_rescued_and_counted(isp):
    isp.source.put(row(1, valor="1,50", id_cliente="9" * 20, data_emissao="2024-01-01 10:00:00"))
    outcome = isp.sync()
    [loaded] = isp.table()
    assert (loaded["valor"], loaded["id_cliente"], loaded["data_emissao"]) == (None, None, None)
    assert loaded["_rescued"]["valor"] == "1,50"
    assert outcome.rescued == {"valor": 1, "id_cliente": 1, "data_emissao": 1}
    isp.edit(1, valor="1.50")
    assert "valor" not in isp.sync().rescued


def test_unusual_names_get_stable_distinct_columns(isp):
    names = [
        "Ativo",
        "ativo",
        "Sexo",
        "ç" * 40 + "a",
        "ç" * 40 + "b",
        'a"; %s {x}',
        "xmin",
        "_rescued",
    ]
    isp.source.put(row(1, **{name: name for name in names}))
    isp.sync()
    [loaded] = isp.table()
    assert set(names) <= {value for value in loaded.values() if isinstance(value, str)}
    assert (loaded["ativo"], loaded["sexo"]) == ("ativo", "Sexo")
    isp.source.put(row(1, **{name: name for name in reversed(names)}))
    assert isp.sync(full=True).changes.unchanged == 1
    isp.sql("DROP TABLE ixc.titulos")
    isp.sync()
    assert isp.table() == [loaded]


def test_types_come_from_the_yaml_then_the_schema_then_the_catalog(isp):
    isp.use_schema(
        "class Schema(BaseModel):\n    a: Decimal\n    b: date | None\n    id_cliente: str"
    )
    isp.configure(types={"A": "text", "c": "boolean"})
    isp.source.put(row(1, a="1", b="", c="S", d="5", id_cliente="007", valor="1"))
    isp.sync()
    expected = {"a": "text", "b": "date", "c": "bool", "d": "text", "id_cliente": "text"}
    assert isp.types().items() >= (expected | {"valor": "numeric", "id": "int8"}).items()
    assert isp.column("id_cliente") == ["007"]


def test_a_change_of_types_makes_the_next_run_full_and_converts_what_stays(isp):
    isp.use_schema(NEEDS_EMAIL)
    isp.source.put(
        *(row(key, email="a@b", peso=peso) for key, peso in [(1, "1.5"), (2, "2"), (3, "x")])
    )
    isp.sync()
    isp.edit(2, email="")
    isp.edit(3, email="")
    isp.configure(types={"peso": "numeric"})
    assert isp.sync().full
    assert isp.column("peso") == [Decimal("1.5"), 2, None]
    assert isp.column("_rescued") == [None, None, {"peso": "x"}]
    isp.configure(types=None)
    isp.sync()
    assert (isp.column("peso"), isp.column("_rescued")) == (["1.5", "2", "x"], [None] * 3)


def test_a_view_that_blocks_a_type_change_is_named(isp):
    load_column(isp, "quando", ["2024-01-02 03:04:05"])
    isp.sql("CREATE VIEW painel AS SELECT quando FROM ixc.titulos")
    isp.configure(types={"quando": "datetime"})
    with pytest.raises(WarehouseError, match="view painel"):
        isp.sync()
    isp.sql("DROP VIEW painel")
    isp.sync()
    assert isp.column("quando") == [datetime(2024, 1, 2, 3, 4, 5)]


def test_every_type_that_the_config_takes_can_be_loaded():
    assert TYPES.keys() == COLUMN_TYPES.keys()


NEAR_MISSES = [
    "9223372036854775808",
    "-0",
    "1e999",
    "1e-999",
    "NaN",
    "٣",
    "24:00:00",
    "1\n",
    "32768",
]
NEAR_MISSES += ["2023-02-29", "2024-02-29", "2024-01-01 24:00:00", "a\0"]
NEAR_MISSES += ['{"a": "\\u0000"}', '"\\ud83d"', "[1e9999999]", "2024-01-01T10:00", '{"a":\t1}']


def as_documented(text):
    """The cleaning rules of docs/streams.md, worked out without the product's code."""
    text = text.replace("\0", "")
    time = r"(?:[ T]([0-9]{2}):([0-9]{2})(?::([0-9]{2})(?:\.[0-9]{1,6})?)?)?"
    if match := re.fullmatch(rf"([0-9]{{4}})-([0-9]{{2}})-([0-9]{{2}}){time}", text):
        try:
            datetime(*(int(part or 0) for part in match.groups()))
        except ValueError:
            return None
    return text or None


@seeded
@given(st.lists(st.text() | st.text("0123456789-.: e") | st.dates().map(str), max_size=40))
def test_no_text_fails_a_load_or_is_lost_in_a_column_of_any_type(isp, texts):
    texts = [*texts, *NEAR_MISSES]
    types = {f"c{number}": name for number, name in enumerate(TYPES)}
    isp.configure(types=types)
    isp.source.clear()
    isp.source.load(row(n, **dict.fromkeys(types, text)) for n, text in enumerate(texts))
    isp.sync(full=True, allow_mass_delete=True)
    for text, loaded in zip(texts, isp.table(), strict=True):
        clean = as_documented(text)
        assert loaded["c0"] == clean
        for column in types:
            kept = (loaded["_rescued"] or {}).get(column) == clean or clean == "null"
            assert loaded[column] is not None or kept
