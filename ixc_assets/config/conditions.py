"""The conditions of `where` and `recheck`, as people write them."""

import re
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from itertools import pairwise

from ixc_assets.catalog import Entry

EMPTY = "is empty"
MAX_VALUES = 350

_CONDITION = re.compile(
    r"(\w+)\s*(?:(?<=\s)is\s+(?:empty|null)|(!=|<>|>=|<=|==|=|>|<|(?<=\s)in(?=[\s(\[]))\s*(.+))",
    re.IGNORECASE | re.ASCII,
)
_OTHER_SPELLINGS = {"<>": "!=", "==": "="}
_DAYS_AGO = re.compile(r"(\d{1,5})\s+days?\s+ago", re.IGNORECASE | re.ASCII)
_ISO_MOMENT = re.compile(r"\d{4}-\d\d-\d\d([ T]\d\d:\d\d(:\d\d)?)?", re.ASCII)
_DATE_LIKE = re.compile(
    r"\d{1,4}([/-])\d{1,2}\1\d{1,4}([ T].*)?|\d\d?\.\d\d?\.\d{4}|.*\b(ago|atrás)|há\s.*",
    re.IGNORECASE,
)
_ORDERED = re.compile(r"-?\d+(\.\d+)?|\d\d:\d\d(:\d\d)?", re.ASCII)
_CURLY_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")
_STRAY_VALUE = re.compile(r"((?![<>=]| (in|is|like) ).)+", re.IGNORECASE)
_AS_TEXT = "If you mean one text value, put it in single quotes."
# Without quotes, each of these would be taken as a value that no row has.
_MISTAKES = {
    r".*([<>=]|&&|\s(and|or|in|is)(\s|\(|$)).*": (
        f"write each condition as a separate item of the list. A row must meet all of them. {_AS_TEXT}"
    ),
    r".*,.*": "use `in` for several values, and a dot in a number, as in 10.50.",
    r".*([;|]|\s(e|ou)\s).*|[(\[].*[)\]]|(\w\w?|\d+)( (\w\w?|\d+))+": (
        f"write several values with `in` and commas, as in `status in A, P`. {_AS_TEXT}"
    ),
    r"R\$.*|[1-9]\d{0,2}(\.\d{3}){1,2}": (
        f"write a number with no R$ and no dot between thousands, such as 1000 or 1.5. {_AS_TEXT}"
    ),
    r"null": f"write `{EMPTY}` for a column with no value. {_AS_TEXT}",
}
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
    is_quoted: bool = field(default=False, compare=False, repr=False)
    column_type: str | None = field(default=None, compare=False, repr=False)
    """The column's type in IXC, if the catalog knows it. The user's `types` do not change it."""

    @property
    def is_bound(self) -> bool:
        return self.operator[0] in "<>"

    def __str__(self) -> str:
        operand = ", ".join(self.values) if self.days_ago is None else f"{self.days_ago} days ago"
        return f"{self.column} {self.operator} {operand}".strip()

    def on(self, today: date) -> "Condition":
        """With `N days ago` as a date."""
        if self.days_ago is None:
            return self
        return replace(self, values=(str(today - timedelta(self.days_ago)),), days_ago=None)


Conditions = tuple[Condition, ...]
"""A row must meet all of them."""


def parse(given: object) -> Conditions:
    texts = given if isinstance(given, list | tuple) else [given]
    for before, text in pairwise(texts):
        is_stray = isinstance(text, str) and not _match(text) and _STRAY_VALUE.fullmatch(text)
        if is_stray and _match(before):
            raise ValueError(
                "YAML splits a [list] at each comma, so a condition was split in two. Put it in quotes, "
                'as ["status in A, P"], and use a dot in a number.'
            )
    return tuple(text if isinstance(text, Condition) else _parse_one(text) for text in texts)


def with_column_types(conditions: Conditions, entry: Entry, key: str) -> Conditions:
    types = {name.lower(): kind for kind, names in entry.columns.items() for name in names}
    # The catalog stores some references as text, and IXC may still compare them as numbers.
    references = {name.lower() for name in entry.references}
    for name in [name for name, kind in types.items() if kind == "text"]:
        if name in references or name.startswith("id_") or name.endswith("_id"):
            del types[name]
    types[key.lower()] = "bigint"
    typed = []
    for each in conditions:
        otherwise = "text" if each.is_quoted and each.is_bound else None
        typed.append(replace(each, column_type=types.get(each.column.lower(), otherwise)))
    return tuple(typed)


def for_ixc(conditions: Conditions) -> Conditions:
    if any(condition.operator == EMPTY for condition in conditions):
        raise ValueError(f"IXC cannot filter by `{EMPTY}`. You can use it only in `recheck`.")
    return conditions


def _match(text: object) -> re.Match[str] | None:
    if not isinstance(text, str):
        return None
    return _CONDITION.fullmatch(" ".join(text.translate(_CURLY_QUOTES).split()))


def _parse_one(text: object) -> Condition:
    if not (match := _match(text)):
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
    values = [_value(text, is_bound=operator[0] in "<>") for text in texts]
    return Condition(column, operator, tuple(sorted(set(values))), is_quoted=operand[0] in "'\"")


def _value(text: str, *, is_bound: bool) -> str:
    text = text.strip()
    value = text[1:-1] if re.fullmatch("""'[^']*'|"[^"]*\"""", text) else text
    for mistake, problem in _MISTAKES.items():
        if value == text and re.fullmatch(mistake, text, re.IGNORECASE):
            raise ValueError(problem)
    if not value or not value.isprintable() or re.search(r"""['"\\]""", value):
        raise ValueError("a value cannot be empty, or contain a quote or a backslash.")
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
    if is_bound and value == text and not _ORDERED.fullmatch(value):
        raise ValueError(
            f"compare with a number, a date such as 2026-01-31, or `730 days ago`. {_AS_TEXT}"
        )
    return value
