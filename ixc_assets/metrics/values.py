"""Reads a stored column as the type that a metric expects, whatever type the user gave it."""

from psycopg2 import sql

from ixc_assets import catalog
from ixc_assets.catalog.metrics.common import FLAG
from ixc_assets.records.sanitize import USUAL_DATE, USUAL_TIME

_LEAP_DAY = "[12][0-9](?:0[48]|[2468][048]|[13579][26])-02-29|2000-02-29"
_MOMENT = rf"^(?:{USUAL_DATE}|{_LEAP_DAY})(?:[ T]{USUAL_TIME}(?:\.[0-9]{{1,6}})?)?$"
_PATTERNS = {
    "bigint": r"^-?[0-9]{1,18}(?:\.0*)?$",
    "numeric": r"^-?[0-9]{1,30}(?:\.[0-9]{1,30})?$",
    "date": _MOMENT,
    "timestamp": _MOMENT,
}
_FIRST_REAL_DATE = "1990-01-01"
"""An earlier one, such as 1899-12-30 or 1970-01-01, is how a program wrote "no date"."""


def expected_type(stream: str, column: str) -> str:
    return catalog.entries()[stream].column_types.get(column, "text")


def converted(column: str, stored: str, expected: str, codes: str | None) -> sql.Composable:
    """Null for a value that does not fit, or that is none of the `codes`."""
    known = (codes or "").split()
    if expected == "text" and stored == "boolean" and codes in (None, FLAG):
        template = "CASE WHEN {v} THEN 'S' WHEN NOT {v} THEN 'N' END"
    elif expected == "text":
        template = "CASE WHEN {v}::text = ANY({known}) THEN {v}::text END" if known else "{v}::text"
    elif stored == expected:
        template = "{v}"
    else:
        cast = "::numeric::bigint" if expected == "bigint" else f"::{expected}"
        template = f"CASE WHEN {{v}}::text ~ {{pattern}} THEN {{v}}::text{cast} END"
    return sql.SQL(template).format(
        v=sql.Identifier(column),
        pattern=sql.Literal(_PATTERNS.get(expected)),
        known=sql.Literal(known),
    )


def without_placeholder_dates(value: sql.Composable, expected: str) -> sql.Composable:
    if expected not in ("date", "timestamp"):
        return value
    template = sql.SQL("CASE WHEN {value} >= {first} THEN {value} END")
    return template.format(value=value, first=sql.Literal(_FIRST_REAL_DATE))
