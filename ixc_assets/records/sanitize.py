"""Cleans every value from IXC. In this package, empty text means null."""

import re
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime

from ixc_assets.rows import Rows

# Matches every valid date from year 1000 to 2999, except 29 February. `parse_timestamp` checks the rest.
USUAL_DATE = (
    r"[12][0-9][0-9][0-9]-(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|1[0-9]|2[0-8])"
    r"|(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31)"
)
USUAL_TIME = r"(?:[01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]"

DATE_SHAPE = r"\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d(?:\.\d{1,6})?)?)?"
_DATE_SHAPED = re.compile(DATE_SHAPE, re.ASCII)
_UNUSUAL_DATE_LINE = re.compile(
    rf"\n(?!{USUAL_DATE}(?: {USUAL_TIME})?\n)({DATE_SHAPE})(?=\n)", re.ASCII
)
_DAY_FIRST = re.compile(
    r"([0-2]\d|3[01])/(0\d|1[0-2])/(\d{4})(?: (\d\d:\d\d)(:\d\d(?:\.\d{1,6})?)?)?", re.ASCII
)


def as_iso_date(text: str) -> str:
    """Rewrites `25/03/2026`, with or without a time. Any other text stays as it is."""
    if not (match := _DAY_FIRST.fullmatch(text)):
        return text
    day, month, year, minutes, seconds = match.groups()
    return f"{year}-{month}-{day}" + (f" {minutes}{seconds or ':00'}" if minutes else "")


def rewrite_dates(rows: Rows, date_columns: Collection[str]) -> None:
    """Converts day-first dates in place. `date_columns` are in lower case."""
    names = [name for name in rows.names if name.lower() in date_columns]
    if names and "/" in rows.joined(names):
        for name in names:
            rows.rewrite(name, as_iso_date)


def parse_timestamp(text: str) -> datetime | None:
    """None unless the whole text is a valid date or timestamp."""
    try:
        return datetime.fromisoformat(text) if _DATE_SHAPED.fullmatch(text) else None
    except ValueError:
        return None


def sanitize(value: str) -> str:
    value = value.replace("\0", "")
    return "" if _DATE_SHAPED.fullmatch(value) and not parse_timestamp(value) else value


def sanitize_column(values: Sequence[str]) -> Sequence[str]:
    """The same as calling `sanitize` on each value, but faster: one search covers the whole column."""
    lines = "\n".join(values)
    if "\0" in lines:
        return list(map(sanitize, values))
    unusual = set(_UNUSUAL_DATE_LINE.findall(f"\n{lines}\n")) if "-" in lines else ()
    impossible = {date for date in unusual if not parse_timestamp(date)}
    return ["" if value in impossible else value for value in values] if impossible else values


def as_timestamps(values: Iterable[str]) -> list[str]:
    """Dates and timestamps as text that sorts as IXC sorts them, impossible dates included."""
    return [f"{value} 00:00:00" if len(value) == 10 else value[:19] for value in values]
