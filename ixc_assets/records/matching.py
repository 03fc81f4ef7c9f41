"""Whether a listed value meets a condition, as IXC's database would judge it."""

import operator
import re
import unicodedata
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from ixc_assets.config.conditions import Condition

NUMBER = re.compile(r"-?[0-9]{1,100}(\.[0-9]{1,100})?")

_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_OPERATORS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "in": operator.eq,
    "!=": operator.ne,
    ">": operator.gt,
    ">=": operator.ge,
    "<": operator.lt,
    "<=": operator.le,
}


def holds(condition: Condition, value: str) -> bool | None:
    """None where only IXC can tell: an empty value may be a null, a zero or empty text to it."""
    compare = _OPERATORS[condition.operator]
    met = any(compare(*_alike(value, operand)) for operand in condition.values)
    return None if met and not value else met


def _alike(value: str, operand: str) -> tuple[Any, Any]:
    if NUMBER.fullmatch(operand) and NUMBER.fullmatch(value or "0"):
        return Decimal(value or "0"), Decimal(operand)
    if _DATE.match(operand) and _DATE.match(value):
        return f"{value} 00:00:00"[:19], f"{operand} 00:00:00"[:19]
    return _folded(value), _folded(operand)


def _folded(text: str) -> str:
    """MariaDB's usual collations ignore case, accents and trailing spaces."""
    letters = unicodedata.normalize("NFD", text.rstrip(" ").casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
