"""The cleaning that every value gets. Empty text stands for null throughout."""

import re
from collections.abc import Sequence
from datetime import datetime

_DATE_SHAPED = re.compile(r"\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d(?:\.\d{1,6})?)?)?", re.ASCII)
_LINE_STARTS_WITH_DATE = re.compile(r"\n\d{4}-\d\d-\d\d", re.ASCII)


def parse_stamp(text: str) -> datetime | None:
    """The moment, if the text is wholly a date or timestamp that exists."""
    try:
        return datetime.fromisoformat(text) if _DATE_SHAPED.fullmatch(text) else None
    except ValueError:
        return None


def sanitize(value: str) -> str:
    value = value.replace("\0", "")
    return "" if _DATE_SHAPED.fullmatch(value) and not parse_stamp(value) else value


def sanitize_column(values: Sequence[str]) -> Sequence[str]:
    # One search of the whole column spares most columns a look at each value.
    joined = "\n".join(values)
    if "\0" in joined or ("-" in joined and _LINE_STARTS_WITH_DATE.search("\n" + joined)):
        return list(map(sanitize, values))
    return values
