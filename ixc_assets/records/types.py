"""The PostgreSQL types a column can have, and which texts fit each."""

import json
import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import time

from ixc_assets.records.sanitize import USUAL_DATE, USUAL_TIME, parse_timestamp

_INTEGER = re.compile(r"([+-]?\d{1,19})(?:\.0*)?", re.ASCII)
_NUMBER = re.compile(
    r"[+-]?(?:\d{1,1000}(?:\.\d{0,1000})?|\.\d{1,1000})(?:[eE][+-]?\d{1,3})?", re.ASCII
)
TRUE_TEXTS = ["s", "sim", "1", "t", "true", "y", "yes"]
FALSE_TEXTS = ["n", "nao", "não", "0", "f", "false", "no"]
_BOOLEANS = dict.fromkeys(TRUE_TEXTS, "t") | dict.fromkeys(FALSE_TEXTS, "f")


@dataclass(frozen=True)
class ColumnType:
    fit: Callable[[str], str | None]
    """Converts sanitized text to the form that PostgreSQL reads. Returns None if it does not fit."""
    plain: str = ""
    """A pattern for the common values that can go to COPY as they are, null included.

    It need not refuse the characters that COPY escapes, other than the tab.
    """


def _integer(bits: int) -> Callable[[str], str | None]:
    def fit(text: str) -> str | None:
        match = _INTEGER.fullmatch(text.strip())
        return match[1] if match and -(2**bits) <= int(match[1]) < 2**bits else None

    return fit


def _numeric(text: str) -> str | None:
    return text.strip() if _NUMBER.fullmatch(text.strip()) else None


def _double(text: str) -> str | None:
    number = _numeric(text)
    return repr(float(number)) if number and math.isfinite(float(number)) else None


def _date(text: str) -> str | None:
    moment = parse_timestamp(text)
    return str(moment.date()) if moment and moment.time() == time() else None


def _timestamp(text: str) -> str | None:
    moment = parse_timestamp(text)
    return str(moment) if moment else None


def _time(text: str) -> str | None:
    return text if re.fullmatch(rf"{USUAL_TIME}(\.\d{{1,6}})?", text, re.ASCII) else None


def _jsonb(text: str) -> str | None:
    def number(literal: str) -> None:
        if not _NUMBER.fullmatch(literal):
            raise ValueError(literal)

    try:
        parsed = json.loads(text, parse_constant=number, parse_float=number, parse_int=number)
        # jsonb holds neither NUL nor half a surrogate pair.
        decoded = json.dumps(parsed, ensure_ascii=False).encode()
    except (ValueError, RecursionError):
        return None
    return None if b"\\u0000" in decoded else text


TYPES = {
    "text": ColumnType(str, r"(?![0-9]{4}-)[^\t]*+"),
    "bigint": ColumnType(_integer(63), "[0-9]{0,18}+"),
    "integer": ColumnType(_integer(31), "[0-9]{0,9}+"),
    "smallint": ColumnType(_integer(15), "[0-9]{0,4}+"),
    "numeric": ColumnType(_numeric, r"(?>-?[0-9]{1,30}+(?:\.[0-9]{1,30}+|)|)"),
    "double precision": ColumnType(_double),
    "boolean": ColumnType(lambda text: _BOOLEANS.get(text.strip().lower())),
    "date": ColumnType(_date, f"(?>{USUAL_DATE}|0000-00-00|)"),
    "timestamp": ColumnType(_timestamp, f"(?>{USUAL_DATE} {USUAL_TIME}|0000-00-00 00:00:00|)"),
    "time": ColumnType(_time, f"(?>{USUAL_TIME}|)"),
    "jsonb": ColumnType(_jsonb),
}
