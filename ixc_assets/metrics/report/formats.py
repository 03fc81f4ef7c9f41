"""Numbers and dates as Brazilians write them."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime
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
    return _MINUS * (rounded < 0) + prefix + f"{abs(rounded):,f}".translate(_SEPARATORS)


def money(value: Number) -> str:
    return number(value, 2, f"R${_SPACE}")


def percent(fraction: Number, places: int = 2) -> str:
    return number(fraction * 100, places) + "%"


def hours(value: Number) -> str:
    return f"{number(value, 1)}{_SPACE}h"


def abbreviated(value: Number) -> str:
    """For a chart's axis, whose values are round."""
    for size, word in ((10**6, f"{_SPACE}mi"), (10**3, f"{_SPACE}mil")):
        if abs(Decimal(value)) >= size:
            return _without_zeros(Decimal(value) / size) + word
    return _without_zeros(value)


def counted(count: int, one: str, many: str) -> str:
    return f"{number(count)} {one if count == 1 else many}"


def day(value: date) -> str:
    return f"{value:%d/%m/%Y}"


def moment(value: datetime) -> str:
    return f"{day(value)} às {value:%H:%M}"


def month_name(value: date) -> str:
    return _MONTHS[value.month - 1]


def month(value: date) -> str:
    return f"{month_name(value)} de {value.year}"


def short_month(value: date) -> str:
    return f"{month_name(value)[:3]}/{value.year}"


def _without_zeros(value: Number) -> str:
    return number(value, 3).rstrip("0").rstrip(",")


@dataclass(frozen=True)
class Unit:
    text: Callable[[Number], str]
    tick: Callable[[Number], str]


COUNT = Unit(number, abbreviated)
MONEY = Unit(money, abbreviated)
RATE = Unit(percent, lambda fraction: abbreviated(fraction * 100) + "%")
HOURS = Unit(hours, abbreviated)
