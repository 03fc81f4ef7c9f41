import pytest

from ixc_assets.records.columns import Column
from ixc_assets.records.copy_text import copy_text
from ixc_assets.rows import NULL, Rows


def text(kinds, *values):
    """A kind of None is a column that is not stored."""
    names = "abc"[: len(kinds)]
    columns = [kind and Column(n, n, kind, False) for n, kind in zip(names, kinds, strict=True)]
    rows = Rows.of([dict(zip(names, row, strict=True)) for row in values])
    return copy_text(rows, columns).decode()


@pytest.mark.parametrize(
    ("kind", "value", "cell"),
    [
        ("text", "ação", "ação"),
        ("text", NULL, ""),
        ("text", "a\tb\nc\rd\\N", r"a\tb\nc\rd\\N"),
        ("text", "a\0b", "ab"),
        ("text", "0000-00-00", ""),
        ("text", "2026-02-30", ""),
        ("text", "0000-00-00 e mais", "0000-00-00 e mais"),
        ("bigint", " 7.00 ", "7"),
        ("bigint", "9223372036854775807", "9223372036854775807"),
        ("numeric", "-0.1000", "-0.1000"),
        ("boolean", "Não", "f"),
        ("date", "0000-00-00", ""),
        ("date", "2028-02-29", "2028-02-29"),
        ("date", "2026-01-31 00:00:00", "2026-01-31"),
        ("timestamp", "0000-00-00 00:00:00", ""),
        ("timestamp", "2026-01-31", "2026-01-31 00:00:00"),
        ("jsonb", '{"a": "\\n"}', r'{"a": "\\n"}'),
    ],
)
def test_a_value_becomes_its_cell(kind, value, cell):
    assert text([kind, "bigint"], (value, "1")) == f"\t{cell}\t1"
    assert text(["bigint", kind], ("1", value)) == f"\t1\t{cell}"


@pytest.mark.parametrize(
    ("kind", "value"),
    [
        ("bigint", "9223372036854775808"),
        ("smallint", "32768"),
        ("numeric", "1,50"),
        ("date", "2026-01-31 10:00:00"),
        ("time", "24:00:01"),
        ("jsonb", "{"),
    ],
)
def test_a_value_that_does_not_fit_is_null_and_rescued(kind, value):
    assert text([kind, "text"], (value, "x")) == f'{{"a":"{value}"}}\t\tx'


def test_a_column_that_is_not_stored_leaves_no_trace_even_with_a_tab_in_it():
    rows = [("1", "canary", "x"), ("2", "can\tary", "y"), ("3", "can\nary", "z")]
    assert text(["bigint", None, "text"], *rows) == "\t1\tx\n\t2\ty\n\t3\tz"


def test_no_rows_give_no_text():
    assert copy_text(Rows.of([]), []) == b""
