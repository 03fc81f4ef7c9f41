"""Translates the conditions of `where` and `recheck` to SQL over the stored rows."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from psycopg2 import sql

from ixc_assets.config.conditions import EMPTY, Condition, Conditions
from ixc_assets.records.columns import RESCUED
from ixc_assets.records.matching import ACCENTS, NUMBER, compared_as, folded, periods
from ixc_assets.records.sanitize import DATE_SHAPE
from ixc_assets.records.types import TYPES
from ixc_assets.warehouse.db.connection import literals

_NUMERIC_TYPES = ("bigint", "integer", "smallint", "numeric", "double precision")
_FOLDED = """upper(lower(regexp_replace(normalize(rtrim({}), NFD), {}, '', 'g')) COLLATE "C")"""
_DAY_FIRST_TO_ISO = ("^([0-2][0-9]|3[01])/(0[0-9]|1[0-2])/([0-9]{4})(?= |$)", r"\3-\2-\1")
_IS_DATE = sql.Literal(f"^{DATE_SHAPE}$")
_AS_TIMESTAMP = """CASE WHEN {0} ~ {1}
    THEN left(replace({0}, 'T', ' ') || substr('0000-00-00 00:00:00', length({0}) + 1), 19)
    END COLLATE "C\""""


@dataclass(frozen=True)
class Matcher:
    names: Mapping[str, str]
    """Column names, by IXC's spelling."""
    types: Mapping[str, str]
    """The types of the columns that the table has now, by column name."""

    def all_of(self, conditions: Conditions, alias: str = "t") -> sql.Composable:
        """A SQL test of all the conditions. A condition on a column that the table lacks is null."""
        tests = [self._test(condition, alias) for condition in conditions]
        return sql.SQL("({})").format(sql.SQL(" AND ").join(tests or [sql.SQL("false")]))

    def _test(self, condition: Condition, alias: str) -> sql.Composable:
        name = self.names.get(condition.column, "")
        if name not in self.types:
            return sql.SQL("NULL::boolean")
        column, stored_type = sql.Identifier(alias, name), self.types[name]
        if condition.operator == EMPTY:
            return sql.SQL("{} IS NULL").format(column)
        # A null is either IXC's empty value, or a value that did not fit the stored type.
        rescued: sql.Composable = sql.SQL("NULL")
        if RESCUED in self.types:
            rescued = sql.SQL("{} ->> {}").format(sql.Identifier(alias, RESCUED), sql.Literal(name))
        test = _typed_test(condition, column, stored_type)
        return sql.SQL("coalesce({}, {}, false)").format(
            test or _text_test(condition, sql.SQL("{}::text").format(column), stored_type),
            _text_test(condition, sql.SQL("coalesce({}, '')").format(rescued), stored_type),
        )


def _typed_test(
    condition: Condition, column: sql.Composable, stored_type: str
) -> sql.Composable | None:
    """None if the stored type cannot be compared with the condition's values."""
    kind, values = compared_as(condition), condition.values
    if stored_type in ("date", "timestamp") and kind == "moment":
        return _in_periods(condition, sql.SQL("{}::timestamp").format(column))
    if stored_type == "boolean" and any(truths := list(map(TYPES["boolean"].fit, values))):
        return _compare(condition, column, literals(filter(None, truths)))
    is_text_order = kind == "text" and condition.is_bound
    if stored_type in _NUMERIC_TYPES and not is_text_order:
        numbers = [Decimal(value) for value in values if NUMBER.fullmatch(value)]
        return _compare(condition, column, literals(numbers)) if numbers else None
    return None


def _text_test(condition: Condition, text: sql.Composable, stored_type: str) -> sql.Composable:
    kind = compared_as(condition)
    if kind == "moment":
        iso = sql.SQL("regexp_replace({}, {})").format(text, literals(_DAY_FIRST_TO_ISO))
        return _in_periods(condition, sql.SQL(_AS_TIMESTAMP).format(iso, _IS_DATE))
    as_text = _compare(
        condition,
        sql.SQL(_FOLDED).format(text, sql.Literal(ACCENTS.pattern)),
        literals(map(folded, condition.values)),
    )
    if kind == "text":
        return as_text
    may_be_text = stored_type == "text" and not (condition.column_type or condition.is_bound)
    return sql.SQL("CASE WHEN {} ~ {} THEN {} ELSE {} END").format(
        text,
        sql.Literal(f"^{NUMBER.pattern}$"),
        _compare(
            condition, sql.SQL("{}::numeric").format(text), literals(map(Decimal, condition.values))
        ),
        as_text if may_be_text else sql.SQL("NULL::boolean"),
    )


def _compare(condition: Condition, value: sql.Composable, others: sql.Composable) -> sql.Composable:
    return sql.SQL("{} {} ({})").format(value, sql.SQL(condition.operator), others)


def _in_periods(condition: Condition, value: sql.Composable) -> sql.Composable:
    tests = (
        sql.SQL("{} BETWEEN {} AND {}").format(
            value, sql.Literal(str(first)), sql.Literal(str(last or datetime.max))
        )
        for first, last in periods(condition)
    )
    return sql.SQL("({})").format(sql.SQL(" OR ").join(tests))
