from datetime import date
from decimal import Decimal

import pytest

from ixc_assets.metrics.notes import Note, NoteCode
from ixc_assets.metrics.report import formats, wording


@pytest.mark.parametrize(
    ("write", "value", "text"),
    [
        (formats.money, Decimal("1234.56"), "R$ 1.235"),
        (formats.price, Decimal("1234.56"), "R$ 1.234,56"),
        (formats.price, Decimal("-1234567.005"), "\N{MINUS SIGN}R$ 1.234.567,01"),
        (formats.price, Decimal("-0.001"), "R$ 0,00"),
        (formats.number, 1000, "1.000"),
        (formats.rate, Decimal("0.02125"), "2,13%"),
        (formats.day, date(2026, 3, 31), "31/03/2026"),
        (formats.month, date(2026, 3, 31), "março de 2026"),
    ],
)
def test_numbers_and_dates_are_brazilian(write, value, text):
    assert write(value).replace("\N{NO-BREAK SPACE}", " ") == text


@pytest.mark.parametrize("code", NoteCode)
def test_every_note_says_whom_to_ask_and_names_no_column_or_table(code):
    text, _ = wording.explain(Note(code, "planos_produtos", "id_vd_contrato"), 2)
    assert "Fale com quem" in text
    assert "_" not in text
