from datetime import date
from decimal import Decimal

import pytest

from ixc_assets.metrics.notes import Note, NoteCode
from ixc_assets.metrics.report import formats, wording


@pytest.mark.parametrize(
    ("write", "value", "text"),
    [
        (formats.money, Decimal("1234.56"), "R$ 1.234,56"),
        (formats.money, Decimal("-1234567.005"), "\N{MINUS SIGN}R$ 1.234.567,01"),
        (formats.money, Decimal("-0.001"), "R$ 0,00"),
        (formats.number, 1000, "1.000"),
        (formats.percent, Decimal("0.02125"), "2,13%"),
        (formats.abbreviated, 0, "0"),
        (formats.abbreviated, 500, "500"),
        (formats.abbreviated, 12_500, "12,5 mil"),
        (formats.abbreviated, 10_000_000, "10 mi"),
        (formats.day, date(2026, 3, 31), "31/03/2026"),
        (formats.month, date(2026, 3, 31), "março de 2026"),
    ],
)
def test_numbers_and_dates_are_brazilian(write, value, text):
    assert write(value).replace("\N{NO-BREAK SPACE}", " ") == text


@pytest.mark.parametrize("code", NoteCode)
def test_every_note_has_a_portuguese_cause(code):
    assert wording.cause(Note(code, "titulos", "valor", count=2)).endswith(".")
