"""Turns a validation error into a phrase such as "email is empty", with no row value in it."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any

from ixc_assets.records.validation import WITHHELD

Record = Mapping[str, Any]

_MASK = "…"
_LONGEST_MESSAGE = 200
_PHRASES = {
    "missing": "is not listed by IXC",
    "extra_forbidden": "is not in the schema",
    "int_parsing": "is not a whole number",
    "float_parsing": "is not a number",
    "decimal_parsing": "is not a number",
    "bool_parsing": "is not a boolean (yes or no) value",
    "date_parsing": "is not a date",
    "date_from_datetime_parsing": "is not a date",
    "datetime_parsing": "is not a date and time",
    "datetime_from_date_parsing": "is not a date and time",
    "time_parsing": "is not a time",
    "uuid_parsing": "is not a UUID",
    "url_parsing": "is not a URL",
    "json_invalid": "is not JSON",
    "too_long_for_index": "is too long for an index (drop that index, or make it a hash index)",
}
# For these error types, pydantic's message quotes only the schema, never the input.
_ABOUT_THE_SCHEMA = re.compile(
    r"\w+_type|string_(too_\w+|pattern_mismatch)|(greater|less)_than(_equal)?|multiple_of"
    r"|literal_error|enum|decimal_(max|whole)_\w+|date(time)?_(past|future)"
)
_PYDANTIC_SUBJECT = re.compile(r"^(Input|String|Decimal input|Date) (?=should )")
_PYDANTIC_PREFIX = re.compile(r"^(Value error|Assertion failed), ")
_WORD = re.compile(r"[^\W_]+")
_QUOTED = re.compile(r"""(?<!\w)('[^']*'|"[^"]*")(?!\w)""")
_MASKS_IN_A_ROW = re.compile(rf"[^\w\s:,(\[]*{_MASK}(?:[\W_]*{_MASK})*[^\w\s:,;)\]]*")


def describe_error(
    field: str | None, kind: str, message: str | None, empty: bool, records: Sequence[Record]
) -> str:
    """`records` are rows that got this exact message. Any word that is in all of them is masked."""
    subject = field or "the row"
    if field and empty and kind.endswith("_type"):
        return f"{subject} is empty"
    if kind in _PHRASES:
        return f"{subject} {_PHRASES[kind]}"
    if not message or message == WITHHELD:
        return f"{subject} is refused by the schema"
    if _ABOUT_THE_SCHEMA.fullmatch(kind) and _PYDANTIC_SUBJECT.match(message):
        return _PYDANTIC_SUBJECT.sub(lambda _: f"{subject} ", message)
    # The later lines of a failed `assert` may show values, so only the first line is used.
    custom_message = _PYDANTIC_PREFIX.sub("", message).partition("\n")[0]
    return f"{subject}: {_masked(custom_message, field, records)[:_LONGEST_MESSAGE] or kind}"


def _masked(message: str, field: str | None, records: Sequence[Record]) -> str:
    sources = [_Values(record, field) for record in records]

    def mask(match: re.Match[str]) -> str:
        words = _WORD.findall(_folded(match[0]))
        # A long number may be a value in another form, such as a date, a sum or rearranged digits.
        shown = any(
            re.search(r"\d{3}", word) or all(values.contains(word) for values in sources)
            for word in words
        )
        return _MASK if shown else match[0]

    return _MASKS_IN_A_ROW.sub(_MASK, _WORD.sub(mask, _QUOTED.sub(mask, message)))


class _Values:
    def __init__(self, record: Record, field: str | None) -> None:
        texts = {name.lower(): _folded(str(value)) for name, value in record.items() if value}
        own = [texts[field.lower()]] if field and field.lower() in texts else texts.values()
        self._words = {word for text in own for word in _WORD.findall(text)}
        self._words |= {word.lstrip("0") for word in self._words}
        # A validator can also quote other columns. Their short words are ignored, as they are
        # mostly common words.
        for text in texts.values():
            words = _WORD.findall(text)
            self._words |= {word for word in words if len(word) > 2 or len(words) == 1}
        self._joined_words = ["".join(_WORD.findall(text)) for text in own]

    def contains(self, word: str) -> bool:
        is_distinctive = len(word) > 2 or word.isdecimal()
        return word in self._words or any(
            (is_distinctive and word in text) or (len(text) > 3 and text in word)
            for text in self._joined_words
        )


def _folded(text: str) -> str:
    characters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(character for character in characters if not unicodedata.combining(character))
