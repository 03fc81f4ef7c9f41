"""The conditions of `where` and `recheck` as SQL, over the rows that we hold."""

from collections.abc import Mapping
from dataclasses import dataclass

from psycopg2 import sql

from ixc_assets.config.conditions import EMPTY, Condition, Conditions
from ixc_assets.records.matching import NUMBER
from ixc_assets.records.sanitize import parse_stamp
from ixc_assets.records.types import TYPES
from ixc_assets.warehouse.database import literals

_NUMERIC_TYPES = ("bigint", "integer", "smallint", "numeric", "double precision")


@dataclass(frozen=True)
class Matcher:
    names: Mapping[str, str]
    """Column names, by IXC's spelling."""
    types: Mapping[str, str]
    """The table's real columns."""

    def all_of(self, conditions: Conditions, alias: str = "t") -> sql.Composable:
        """Null where a row's value, or the whole column, is missing."""
        tests = [self._test(condition, alias) for condition in conditions]
        return sql.SQL("({})").format(sql.SQL(" AND ").join(tests or [sql.SQL("false")]))

    def _test(self, condition: Condition, alias: str) -> sql.Composable:
        name = self.names.get(condition.column, "")
        if name not in self.types:
            return sql.SQL("NULL::boolean")
        column = sql.Identifier(alias, name)
        if condition.operator == EMPTY:
            return sql.SQL("{} IS NULL").format(column)
        template, values = _comparable(self.types[name], condition.values)
        operator = "IS DISTINCT FROM" if condition.operator == "!=" else condition.operator
        return sql.SQL(f"{template} {operator} ({{values}})").format(
            column=column, number=sql.Literal(f"^{NUMBER.pattern}$"), values=values
        )


def _comparable(kind: str, values: tuple[str, ...]) -> tuple[str, sql.Composable]:
    """How to read the column so that it compares with these values as it does in IXC."""
    moments = list(map(parse_stamp, values))
    if all(map(NUMBER.fullmatch, values)) and kind != "boolean":
        numbers = sql.SQL(", ").join(sql.SQL("{}::numeric").format(sql.Literal(v)) for v in values)
        if kind in _NUMERIC_TYPES:
            return "{column}", numbers
        return "CASE WHEN {column}::text ~ {number} THEN {column}::text::numeric END", numbers
    if all(moments) and kind in ("date", "timestamp"):
        return "{column}", literals(moments)
    if all(moments):
        padded = """left({column}::text || ' 00:00:00', 19) COLLATE "C\""""
        return padded, literals(map(str, moments))
    if kind == "boolean":
        return "left({column}::text, 1)", literals(map(TYPES[kind].fit, values))
    return "lower({column}::text)", literals(value.lower() for value in values)
