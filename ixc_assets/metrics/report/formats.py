"""Numbers and dates as Brazilians write them."""

from collections.abc import Iterable
from datetime import date
from decimal import ROUND_HALF_UP, Decimal

Number = int | Decimal

_MONTHS = (
    *("janeiro", "fevereiro", "março", "abril", "maio", "junho"),
    *("julho", "agosto", "setembro", "outubro", "novembro", "dezembro"),
)
_SEPARATORS = str.maketrans(",.", ".,")
_SPACE = "\N{NO-BREAK SPACE}"
_MINUS = "\N{MINUS SIGN}"


def number(value: Number, places: int = 0, prefix: str = "") -> str:
    rounded = Decimal(value).quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)
    return (_MINUS if rounded < 0 else "") + prefix + f"{abs(rounded):,f}".translate(_SEPARATORS)


def money(value: Number) -> str:
    """Whole reais, because cents only make a total harder to read."""
    return number(value, 0, f"R${_SPACE}")


def price(value: Number) -> str:
    return number(value, 2, f"R${_SPACE}")


def percent(fraction: Number) -> str:
    return number(fraction * 100, 1) + "%"


def rate(fraction: Number) -> str:
    return number(fraction * 100, 2) + "%"


def hours(value: Number) -> str:
    return f"{number(value, 1)}{_SPACE}h"


def contracts(count: Number) -> str:
    return f"{number(count)} {'contrato' if count == 1 else 'contratos'}"


def listed(words: Iterable[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} e {last}" if others else last


def day(value: date) -> str:
    return f"{value:%d/%m/%Y}"


def short_day(value: date) -> str:
    return f"{value:%d/%m}"


def month_name(value: date) -> str:
    return _MONTHS[value.month - 1]


def month(value: date) -> str:
    return f"{month_name(value)} de {value.year}"


def short_month(value: date) -> str:
    return f"{month_name(value)[:3]}/{value:%y}"
