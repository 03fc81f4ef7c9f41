"""Turns rows into PostgreSQL's COPY text, where an empty cell is null.

Speed matters most here. Most rows need no cleaning, and one regular expression over the whole line
confirms that. Only the other rows are processed value by value.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

import msgspec

from ixc_assets.records.columns import Column
from ixc_assets.records.sanitize import sanitize
from ixc_assets.records.types import TYPES
from ixc_assets.rows import Rows

# Zero dates are so common that the plain patterns accept them. One pass over the page then makes them null.
_ZERO_DATE = re.compile(r"\t0000-00-00(?: 00:00:00)?(?![^\t\n])")
_LEADING_ZERO = re.compile(r" *[+-]?0[0-9]")
_PLAIN_CELL = {name: re.compile(kind.plain).fullmatch for name, kind in TYPES.items()}


def escape(text: str) -> str:
    return text.replace("\\", "\\\\").replace("\t", "\\t").replace("\n", "\\n").replace("\r", "\\r")


def to_cell(value: str, type_name: str, keeps_zeros: bool = False) -> tuple[str, str]:
    """Returns the cell and the rescued value. If the value does not fit the type, the cell is null."""
    clean = sanitize(value)
    fitted = clean and TYPES[type_name].fit(clean)
    if fitted is None or (keeps_zeros and _LEADING_ZERO.match(clean)):
        return "", clean
    return escape(fitted), ""


def copy_text(rows: Rows, columns: Sequence[Column | None]) -> bytes:
    """A line for each row: `_rescued`, then its cells. None stands for a column that is not stored."""
    plain = _plain_line(tuple(columns)).fullmatch
    lines = [
        "\t" + "\t".join(match.groups())
        if not _needs_escape(line) and (match := plain(line))
        else _clean_line(rows[number], columns)
        for number, line in enumerate(rows.lines())
    ]
    return _ZERO_DATE.sub("\t", "\n".join(lines)).encode(errors="replace")


def _needs_escape(text: str) -> bool:
    # Several times quicker than a character class in the pattern.
    return "\n" in text or "\r" in text or "\\" in text or "\0" in text


@lru_cache(maxsize=64)
def _plain_line(columns: tuple[Column | None, ...]) -> re.Pattern[str]:
    """Matches a line that needs no cleaning. Each group is a sequence of adjacent stored columns.

    A tab inside a value makes the match fail.
    """
    parts = []
    for stored, run in groupby(columns, bool):
        cells = "\t".join(_plain(column) if column else r"[^\t]*+" for column in run)
        parts.append(f"({cells})" if stored else cells)
    return re.compile("\t".join(parts))


def _plain(column: Column) -> str:
    return ("(?!-?0[0-9])" if column.keeps_zeros else "") + TYPES[column.type].plain


def _clean_line(row: Sequence[str], columns: Sequence[Column | None]) -> str:
    cells = []
    rescued = {}
    for value, column in zip(row, columns, strict=True):
        if column is None:
            continue
        cell = value
        loses_zero = column.keeps_zeros and _LEADING_ZERO.match(value)
        if value and (loses_zero or _needs_escape(value) or not _PLAIN_CELL[column.type](value)):
            cell, rescued_value = to_cell(value, column.type, column.keeps_zeros)
            if rescued_value:
                rescued[column.name] = rescued_value.encode(errors="replace").decode()
        cells.append(cell)
    return "\t".join([escape(msgspec.json.encode(rescued).decode()) if rescued else "", *cells])
