"""What a filter term means for each kind of column."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal
from math import ceil, floor, inf
from typing import Any, Literal

from ixc_assets.simulator.request import Term
from ixc_assets.simulator.variants import Variant

Kind = Literal["number", "time", "text", "pattern"]

_LONGEST_LIST = 400
_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")
_KINDS: dict[str, Kind] = {
    "bigint": "number",
    "numeric": "number",
    "date": "time",
    "timestamp": "time",
}
_OPERATORS: dict[str, Callable[[Any, tuple[Any, ...]], bool]] = {
    "=": lambda value, operands: value == operands[0],
    "!=": lambda value, operands: value != operands[0],
    ">": lambda value, operands: value > operands[0],
    ">=": lambda value, operands: value >= operands[0],
    "<": lambda value, operands: value < operands[0],
    "<=": lambda value, operands: value <= operands[0],
    "L": lambda value, operands: bool(operands[0].search(value)),
    "NL": lambda value, operands: not operands[0].search(value),
    "IN": lambda value, operands: value in operands,
    "NI": lambda value, operands: value not in operands,
    "BE": lambda value, operands: operands[0] <= value <= operands[1],
    "NBE": lambda value, operands: not operands[0] <= value <= operands[1],
}
_LOWER_BOUNDS = ("=", ">", ">=", "BE")
_UPPER_BOUNDS = ("=", "<", "<=", "BE")


class BadQuery(Exception):
    """IXC's database would refuse this query."""


@dataclass(frozen=True)
class Predicate:
    column: str
    kind: Kind
    op: str
    operands: tuple[Any, ...]

    @property
    def is_bound(self) -> bool:
        return self.op in _LOWER_BOUNDS or self.op in _UPPER_BOUNDS

    def holds(self, value: str | None) -> bool:
        compared = comparable(value, self.kind)
        return compared is not None and _OPERATORS[self.op](compared, self.operands)


def kind_of(column_type: str) -> Kind:
    return _KINDS.get(column_type, "text")


def condition_for(term: Term, column_type: str, variant: Variant) -> Predicate | None:
    """None for a term that IXC silently ignores."""
    kind = kind_of(column_type)
    if term.op not in _OPERATORS:
        raise BadQuery(f"unknown operator {term.op}")
    if term.op in ("IN", "NI") and kind != "number" and not variant.takes_text_lists:
        raise BadQuery("a list of texts")
    if term.op in ("L", "NL"):
        pattern = re.escape(_collated(term.value)).replace("%", ".*").replace("_", ".")
        return Predicate(term.column, "pattern", term.op, (re.compile(pattern, re.DOTALL),))
    texts = _operand_texts(term)
    if kind == "time":
        dates = [variant.read_date(text, column_type) for text in texts]
        if not all(dates):
            is_ignored = variant.wrong_date_format == "ignored"
            return None if is_ignored else Predicate(term.column, kind, "IN", ())
        texts = list(map(str, dates))
    operands = [comparable(text, kind) for text in texts]
    if kind == "number":  # MySQL reads an invalid number as zero.
        operands = [operand or Decimal(0) for operand in operands]
    return Predicate(term.column, kind, term.op, tuple(operands))


def comparable(value: str | None, kind: Kind) -> Decimal | str | None:
    """The value as the database compares it. None stands for SQL's NULL."""
    if value is None:
        return None
    if kind in ("text", "pattern"):  # Only LIKE sees trailing spaces.
        return _collated(value.rstrip(" ") if kind == "text" else value)
    if kind == "number":
        return Decimal(value) if _NUMBER.fullmatch(value) else None
    return as_timestamp(value) or None


def as_timestamp(value: str | None) -> str:
    if not value:
        return ""
    return f"{value} 00:00:00" if len(value) == len("YYYY-MM-DD") else value


def key_span(bounds: Iterable[Predicate]) -> tuple[float, float]:
    """The keys that the bounds allow, from the first up to but not including the second."""
    start, stop = -inf, inf
    for bound in bounds:
        low, high = bound.operands[0], bound.operands[-1]
        if bound.op in _LOWER_BOUNDS:
            start = max(start, floor(low) + 1 if bound.op == ">" else ceil(low))
        if bound.op in _UPPER_BOUNDS:
            stop = min(stop, ceil(high) if bound.op == "<" else floor(high) + 1)
    return start, stop


def timestamp_span(bounds: Iterable[Predicate]) -> tuple[str, str]:
    """Like `key_span`, for update timestamps. Appending NUL gives the next string in sort order."""
    start, stop = "", "\U0010ffff"
    for bound in bounds:
        low, high = bound.operands[0], bound.operands[-1]
        # A missing update timestamp meets no bound, not even an upper one.
        start = max(start, "\0")
        if bound.op in _LOWER_BOUNDS:
            start = max(start, low + "\0" if bound.op == ">" else low)
        if bound.op in _UPPER_BOUNDS:
            stop = min(stop, high if bound.op == "<" else high + "\0")
    return start, stop


def _collated(text: str) -> str:
    """MariaDB's usual collations ignore accents, and compare capitals, so `_` comes after `z`."""
    letters = unicodedata.normalize("NFD", text.upper())
    return "".join(letter for letter in letters if unicodedata.category(letter) != "Mn")


def _operand_texts(term: Term) -> list[str]:
    if term.op in ("IN", "NI"):
        items = [item.strip() for item in term.value.split(",")]
        if len(items) > _LONGEST_LIST:
            raise BadQuery("the list is too long")
        return items
    if term.op in ("BE", "NBE"):
        if term.value2 is None:
            raise BadQuery(f"{term.op} needs P2")
        return [term.value, term.value2]
    return [term.value]
