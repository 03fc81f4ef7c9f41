"""Joins IXC's rows with the stored ones. One statement does it, so it sees one version of the table."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, get_args

from psycopg2 import sql

from ixc_assets.diagnostics.diff.ixc_rows import IXC_ROWS, IxcRows
from ixc_assets.diagnostics.diff.reading import stored_keys
from ixc_assets.diagnostics.diff.request import DiffRequest
from ixc_assets.diagnostics.diff.sides import Sides
from ixc_assets.records.columns import Column
from ixc_assets.warehouse.db.tables import Table

Kind = Literal["only_in_ixc", "only_in_table", "other_values", "rejected"]

_COMPARED = Table("pg_temp", "_ixc_compared")
_KEYS_AT_ONCE = 2_000
_NUMBER = r"^\s*[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]{1,3})?\s*$"
# If both sides have the same values in the columns of the conditions, IXC's answer holds for both.
# So a schema that rewrites those columns, or another collation, causes no false difference.
_COMPARE = """
    CREATE TABLE {compared} AS
    SELECT *, CASE WHEN is_rejected THEN 'rejected' WHEN NOT is_stored THEN 'only_in_ixc'
                   WHEN is_rejected IS NULL THEN 'only_in_table'
                   WHEN columns <> '{{}}' THEN 'other_values' END AS kind
    FROM (
        SELECT coalesce(s."Key", k.key) AS key, s."Rejected" AS is_rejected,
               t.{main.key} IS NOT NULL AS is_stored, s."Selected" IS true AS in_ixc,
               t.{main.key} IS NOT NULL AND CASE WHEN s."Rejected" IS false AND NOT ({has_moved})
                   THEN s."Selected" ELSE k.key IS NOT NULL END AS in_table,
               CASE WHEN s."Rejected" IS false AND t.{main.key} IS NOT NULL
                   THEN array_remove(ARRAY[{differing}]::text[], NULL) ELSE '{{}}' END AS columns,
               ARRAY[{ixc_values}]::text[] AS ixc_values, ARRAY[{table_values}]::text[] AS table_values
        FROM {listed} s FULL JOIN ({stored}) k (key) ON k.key = s."Key"
        LEFT JOIN {live} t ON t.{main.key} = coalesce(s."Key", k.key)
        OFFSET 0  -- Computes `columns` only once.
    ) joined WHERE in_ixc OR in_table
"""


@dataclass(frozen=True)
class Total:
    in_ixc: Decimal
    in_table: Decimal
    difference: Decimal
    """The table's, less IXC's."""


@dataclass(frozen=True)
class DifferingRow:
    key: int | None
    """None for a row of IXC whose key is not a whole number, or repeats."""
    kind: Kind
    columns: list[str]


class RowComparison:
    def __init__(self, sides: Sides, request: DiffRequest, in_ixc: IxcRows) -> None:
        self._db, self._sums = sides.db, request.sums
        filtered = [in_ixc.columns.stored[condition.column] for condition in request.conditions]
        named = sql.SQL("CASE WHEN {} THEN {} END")
        self._db.run(
            _COMPARE,
            compared=_COMPARED,
            listed=IXC_ROWS,
            main=sides.tables.main,
            live=sides.tables.live,
            stored=stored_keys(sides, request, in_ixc),
            has_moved=sql.SQL(" OR ").join([sql.SQL("false"), *map(in_ixc.differs, filtered)]),
            differing=_list(
                named.format(in_ixc.differs(c), sql.Literal(c.name)) for c in in_ixc.compared
            ),
            ixc_values=_list(in_ixc.text_of(column, "s") for column in request.sums),
            table_values=_list(in_ixc.text_of(column, "t") for column in request.sums),
        )

    def rows(self) -> Total:
        return self._total(sql.SQL("1"), sql.SQL("1"))

    def sum(self, column: Column) -> Total:
        number = "CASE WHEN {value} ~ {pattern} THEN {value}::numeric END"
        return self._total(
            *(self._db.compose(number, value=v, pattern=_NUMBER) for v in self._values(column))
        )

    def count_not_numbers(self, column: Column) -> int:
        ixc_value, table_value = self._values(column)
        test = "in_ixc AND {ixc} !~ {pattern} OR in_table AND {table} !~ {pattern}"
        return self._count(
            self._db.compose(test, ixc=ixc_value, table=table_value, pattern=_NUMBER)
        )

    def count_moved(self) -> int:
        """The rows that both sides have, and that meet the conditions on only one."""
        return self._count(sql.SQL("kind = 'other_values' AND in_ixc <> in_table"))

    def count_by_kind(self) -> dict[Kind, int]:
        query = "SELECT kind, count(*) FROM {compared} WHERE kind IS NOT NULL GROUP BY 1"
        return dict.fromkeys(get_args(Kind), 0) | dict(self._db.rows(query, compared=_COMPARED))

    def count_by_column(self) -> dict[str, int]:
        query = "SELECT unnest(columns), count(*) FROM {compared} GROUP BY 1 ORDER BY 2 DESC, 1"
        return dict(self._db.rows(query, compared=_COMPARED))

    def differing(self, kind: Kind) -> Iterator[DifferingRow]:
        """In key order. A cursor holds them on the server."""
        self._db.run(
            """CLOSE ALL; DECLARE differing CURSOR WITH HOLD FOR
               SELECT key, kind, columns FROM {compared} WHERE kind = {kind} ORDER BY key""",
            compared=_COMPARED,
            kind=kind,
        )
        while found := self._db.rows("FETCH {size} FROM differing", size=_KEYS_AT_ONCE):
            yield from (DifferingRow(*row) for row in found)

    def _values(self, column: Column) -> list[sql.Composed]:
        position = sql.Literal(self._sums.index(column) + 1)
        return [sql.SQL(side).format(position) for side in ("ixc_values[{}]", "table_values[{}]")]

    def _total(self, ixc_value: sql.Composable, table_value: sql.Composable) -> Total:
        # PostgreSQL subtracts too, because Python would round to 28 digits.
        return Total(
            *self._db.row(
                """SELECT *, in_table - in_ixc AS difference FROM (
                       SELECT coalesce(sum({ixc}::numeric) FILTER (WHERE in_ixc), 0) AS in_ixc,
                              coalesce(sum({table}::numeric) FILTER (WHERE in_table), 0) AS in_table
                       FROM {compared}) sums""",
                ixc=ixc_value,
                table=table_value,
                compared=_COMPARED,
            )
        )

    def _count(self, test: sql.Composable) -> int:
        query = "SELECT count(*) FROM {compared} WHERE {test}"
        return int(self._db.value(query, compared=_COMPARED, test=test))


def _list(parts: Iterable[sql.Composable]) -> sql.Composed:
    return sql.SQL(", ").join(parts)
