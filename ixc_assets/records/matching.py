"""What a condition means, and whether a value from IXC meets it.

The API's filters (`sources/api/filters/dialect.py`), MariaDB's (`sources/mariadb/conditions.py`) and
our SQL (`warehouse/target/sql_conditions.py`) follow the same rules.
"""

import operator
import re
import string
import unicodedata
from collections.abc import Callable
from datetime import datetime, time, timedelta
from decimal import Decimal
from typing import Any, Literal, NamedTuple

from ixc_assets.config.conditions import Condition
from ixc_assets.records.sanitize import as_iso_date, parse_timestamp, sanitize

NUMBER = re.compile(r"-?[0-9]{1,100}(\.[0-9]{1,100})?")
ACCENTS = re.compile("[\u0300-\u036f]")
OPPOSITES = {"!=": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}

_CAPITALS = str.maketrans(string.ascii_lowercase, string.ascii_uppercase)
_SECOND = timedelta(seconds=1)
_OPERATORS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "in": operator.eq,
    "!=": operator.ne,
    ">": operator.gt,
    ">=": operator.ge,
    "<": operator.lt,
    "<=": operator.le,
}


class Period(NamedTuple):
    """Both ends are included. None is an open end."""

    first: datetime | None
    last: datetime | None

    def includes(self, moment: datetime) -> bool:
        return (self.first or moment) <= moment <= (self.last or moment)


def compared_as(condition: Condition) -> Literal["number", "moment", "text"]:
    is_text = condition.column_type == "text"
    if all(map(parse_timestamp, condition.values)) and (condition.is_bound or not is_text):
        return "moment"
    if all(map(NUMBER.fullmatch, condition.values)) and not is_text:
        return "number"
    return "text"


def periods(condition: Condition) -> list[Period]:
    """The times that meet a condition on dates, in order and with no overlap.

    A date alone is that whole day. Every period has a start, which leaves zero dates out.
    """
    found: list[Period] = []
    for value in sorted(condition.values):
        first = datetime.fromisoformat(value)
        last = datetime.combine(first, time(23, 59, 59)) if len(value) == 10 else first
        before = Period(datetime.min, max(first, datetime.min + _SECOND) - _SECOND)
        after = Period(min(last, datetime.max - _SECOND) + _SECOND, None)
        if not (found and found[-1].includes(first)):
            found += {
                "!=": [before, after],
                "<": [before],
                ">": [after],
                "<=": [Period(datetime.min, last)],
                ">=": [Period(first, None)],
            }.get(condition.operator, [Period(first, last)])
    return found


def holds(condition: Condition, value: str) -> bool | None:
    """Whether the value meets the condition, or None if only IXC can know.

    Empty text may be a NULL in IXC's database, which no filter matches. Digits in a column that the
    catalog does not know may be a number or text.
    """
    kind = compared_as(condition)
    if kind == "moment":
        return _holds_as_moment(condition, as_iso_date(value))
    as_text = holds_as_text(condition, value)
    if kind == "text":
        is_unsure = condition.is_bound and _order_varies(value, condition.values[0])
        return None if is_unsure or (as_text and not value.strip()) else as_text
    compare = _OPERATORS[condition.operator]
    met = bool(NUMBER.fullmatch(value)) and any(
        compare(Decimal(value), Decimal(operand)) for operand in condition.values
    )
    is_unsure = not (condition.column_type or condition.is_bound) and met != as_text
    return None if is_unsure else met


def holds_as_text(condition: Condition, value: str) -> bool:
    compare = _OPERATORS[condition.operator]
    return any(compare(folded(value), folded(operand)) for operand in condition.values)


def folded(text: str) -> str:
    """MariaDB's usual collations ignore case, accents and trailing spaces.

    They sort by capitals, so `_` comes after `z`.
    """
    plain = ACCENTS.sub("", unicodedata.normalize("NFD", text.rstrip(" ")))
    return plain.lower().translate(_CAPITALS)


def _order_varies(one: str, other: str) -> bool:
    """MariaDB's collations disagree on where punctuation sorts."""
    pairs = zip(folded(one), folded(other), strict=False)
    return next((not (a + b).isalnum() for a, b in pairs if a != b), False)


def _holds_as_moment(condition: Condition, value: str) -> bool | None:
    if moment := parse_timestamp(value):
        return any(period.includes(moment) for period in periods(condition))
    # IXC stores invalid dates such as 30 February, and no filter can exclude only those.
    is_impossible = value >= "0001-01-01" and not sanitize(value)
    return None if is_impossible else False
