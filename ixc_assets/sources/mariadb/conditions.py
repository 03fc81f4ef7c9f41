"""Translates conditions into MariaDB's SQL, with the meaning that `records/matching.py` gives them."""

from dataclasses import replace
from datetime import datetime

from ixc_assets.config.conditions import Condition
from ixc_assets.errors import ConfigError
from ixc_assets.records.matching import NUMBER, Period, compared_as, periods
from ixc_assets.records.sanitize import DATE_SHAPE
from ixc_assets.sources.filter_errors import text_column_error
from ixc_assets.sources.mariadb.table import TableColumn, literal

_TYPE_NAMES = {"integer": "bigint", "number": "numeric", "bit": "bigint", "moment": "timestamp"}
_ISO_DATE = literal(f"^{DATE_SHAPE}$")
_DAY_FIRST_DATE = literal(r"^\d\d/\d\d/\d{4}( \d\d:\d\d(:\d\d(\.\d{1,6})?)?)?$")


def with_type(condition: Condition, column: TableColumn) -> Condition:
    if column.kind == "text" and compared_as(condition) == "moment":
        return condition
    return replace(condition, column_type=_TYPE_NAMES.get(column.kind, "text"))


def condition_sql(condition: Condition, column: TableColumn) -> str:
    """Raises where MariaDB would silently convert the value, such as `abc` to the number 0."""
    is_number = column.kind in ("integer", "number", "bit")
    if compared_as(condition) == "moment" and not is_number:
        return f"({' OR '.join(period_sql(column, period) for period in periods(condition))})"
    are_numbers = all(map(NUMBER.fullmatch, condition.values))
    if column.kind == "moment" or (is_number and not are_numbers):
        holds, example = ("numbers", "10.50") if is_number else ("dates", "2026-01-31")
        raise ConfigError(
            f"`{column.name}` holds {holds} in IXC, and its condition has another kind of value.",
            f"Compare it with a value such as {example}.",
        )
    if not is_number and are_numbers and condition.is_bound and not condition.is_quoted:
        raise text_column_error(column.name)
    values = ", ".join(condition.values if is_number else map(literal, condition.values))
    return f"{column.exact_sql} {condition.operator} ({values})"


def period_sql(column: TableColumn, period: Period) -> str:
    ends = zip((">=", "<="), period, strict=True)
    return " AND ".join(f"{as_moment(column)} {sign} {_moment(end)}" for sign, end in ends if end)


def as_moment(column: TableColumn) -> str:
    """A text column may hold dates in either format. A cast alone would take `260331` for a date."""
    name = column.sql
    if column.kind == "moment":
        return name
    return (
        f"CASE WHEN {name} REGEXP {_ISO_DATE} THEN CAST({name} AS DATETIME) "
        f"WHEN {name} REGEXP {_DAY_FIRST_DATE} THEN STR_TO_DATE({name}, '%d/%m/%Y %H:%i:%s') END"
    )


def _moment(moment: datetime) -> str:
    return f"TIMESTAMP '{moment.isoformat(' ', 'seconds')}'"
