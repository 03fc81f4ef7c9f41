"""The conditions of `where` and `recheck`, as people write them."""

import re
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

EMPTY = "is empty"
MAX_VALUES = 350

_CONDITION = re.compile(
    r"(\w+)\s*(?:(?<=\s)is\s+(?:empty|null)|(!=|<>|>=|<=|==|=|>|<|(?<=\s)in(?=[\s(\[]))\s*(.+))",
    re.IGNORECASE | re.ASCII,
)
_OTHER_SPELLINGS = {"<>": "!=", "==": "="}
_DAYS_AGO = re.compile(r"(\d{1,5})\s+days?\s+ago", re.IGNORECASE | re.ASCII)
_ISO_MOMENT = re.compile(r"\d{4}-\d\d-\d\d([ T]\d\d:\d\d(:\d\d)?)?", re.ASCII)
_DATE_LIKE = re.compile(r"\d{1,4}([/-])\d{1,2}\1\d{1,4}([ T].*)?|.*\bago|há\s.*", re.IGNORECASE)
_SECOND_CONDITION = re.compile(r"[<>=]|\s(and|or|is\s+empty)(\s|$)", re.IGNORECASE)
_FORMS = (
    'write a condition as "status in A, P", "valor >= 10", "data >= 2026-01-31", '
    '"data >= 730 days ago" or "data_fechamento is empty", in quotes.'
)


@dataclass(frozen=True)
class Condition:
    column: str
    """In lower case."""
    operator: str
    values: tuple[str, ...] = ()
    days_ago: int | None = None

    def __str__(self) -> str:
        operand = ", ".join(self.values) if self.days_ago is None else f"{self.days_ago} days ago"
        return f"{self.column} {self.operator} {operand}".strip()

    def on(self, today: date) -> "Condition":
        """With `N days ago` as a date."""
        if self.days_ago is None:
            return self
        return replace(self, values=(str(today - timedelta(self.days_ago)),), days_ago=None)


Conditions = tuple[Condition, ...]
"""All of them must hold."""


def parse(given: object) -> Conditions:
    texts = given if isinstance(given, list | tuple) else [given]
    return tuple(text if isinstance(text, Condition) else _parse_one(text) for text in texts)


def for_ixc(conditions: Conditions) -> Conditions:
    if any(condition.operator == EMPTY for condition in conditions):
        raise ValueError(f"IXC cannot filter by `{EMPTY}`. It works in `recheck` only.")
    return conditions


def _parse_one(text: object) -> Condition:
    match = _CONDITION.fullmatch(" ".join(text.split())) if isinstance(text, str) else None
    if not match:
        raise ValueError(_FORMS)
    column, operator, operand = match[1].lower(), (match[2] or EMPTY).lower(), match[3]
    operator = _OTHER_SPELLINGS.get(operator, operator)
    if operator == EMPTY:
        return Condition(column, operator)
    if operator != "in" and (ago := _DAYS_AGO.fullmatch(operand)):
        return Condition(column, operator, days_ago=int(ago[1]))
    texts = operand.strip("()[]").split(",") if operator == "in" else [operand]
    if len(texts) > MAX_VALUES:
        raise ValueError(f"a list has more than the limit of {MAX_VALUES} values.")
    values = tuple(map(_value, texts))
    return Condition(column, operator, tuple(sorted(set(values))))


def _value(text: str) -> str:
    text = text.strip()
    value = text[1:-1] if re.fullmatch("""'[^']*'|"[^"]*\"""", text) else text
    if value == text and _SECOND_CONDITION.search(text):
        raise ValueError("give each condition an entry of its own in the list. All must hold.")
    if value == text and "," in text:
        raise ValueError("use `in` for several values, and a dot in a number, as in 10.50.")
    if not value or not value.isprintable() or re.search(r"""['"\\]""", value):
        raise ValueError("a value cannot be empty, or hold a quote or a backslash.")
    if _ISO_MOMENT.fullmatch(value):
        try:
            return str(
                date.fromisoformat(value) if len(value) == 10 else datetime.fromisoformat(value)
            )
        except ValueError:
            raise ValueError("that date does not exist. Write it as 2026-01-31.") from None
    if _DATE_LIKE.fullmatch(value):
        # IXC would ignore it, and list the whole table.
        raise ValueError("write a date as 2026-01-31, or as `730 days ago`.")
    return value
