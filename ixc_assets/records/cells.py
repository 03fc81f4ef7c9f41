"""Turns a column of text into cells of PostgreSQL's COPY format, where empty is null.

This is the hot path. It works a column at a time, so that the loops run inside Python's own
string and set code, and only odd values are looked at one by one.
"""

import re
from collections.abc import Sequence
from itertools import filterfalse

from ixc_assets.records.sanitize import sanitize, sanitize_column
from ixc_assets.records.types import TYPES

_IS_PLAIN = {name: re.compile(f"{kind.plain}|", re.ASCII).fullmatch for name, kind in TYPES.items()}


def escape(text: str) -> str:
    return text.replace("\\", "\\\\").replace("\t", "\\t").replace("\n", "\\n").replace("\r", "\\r")


def to_cells(values: Sequence[str], type_name: str) -> tuple[Sequence[str], dict[int, str]]:
    """The sanitized cells, and by row number the values that did not fit and became null."""
    if type_name == "text":
        return _text_cells(values), {}
    fit = TYPES[type_name].fit
    cells: dict[str, str] = {}
    misfits: dict[str, str] = {}
    for value in filterfalse(_IS_PLAIN[type_name], set(values)):
        clean = sanitize(value)
        fitted = clean and fit(clean)
        if fitted is None:
            misfits[value] = clean
        cells[value] = escape(fitted or "")
    rescued = {row: misfits[v] for row, v in enumerate(values) if v in misfits} if misfits else {}
    return (list(map(cells.get, values, values)) if cells else values), rescued


def _text_cells(values: Sequence[str]) -> Sequence[str]:
    values = sanitize_column(values)
    joined = "".join(values)
    if "\\" in joined or "\t" in joined or "\n" in joined or "\r" in joined:
        return list(map(escape, values))
    return values
