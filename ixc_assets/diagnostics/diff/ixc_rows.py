"""Holds IXC's rows in a temporary table, so that PostgreSQL compares their typed values.

In the SQL, `s` is IXC's row and `t` is the stored one.
"""

from collections.abc import Iterable, Sequence

from psycopg2 import sql

from ixc_assets.diagnostics.diff.sides import Sides
from ixc_assets.records.batch import Batch, BatchMaker
from ixc_assets.records.columns import RESCUED, Column
from ixc_assets.rows import Rows
from ixc_assets.sync.planning.column_plan import ColumnPlan
from ixc_assets.warehouse.db.tables import Table, add_columns, column_types

# A stored column's name is in lower case, so it cannot be one of these.
IXC_ROWS = Table("pg_temp", "_ixc_listed", "Key")
_OWN_COLUMNS = ("Key", "Selected", "Rejected", "ColumnList")


class IxcRows:
    def __init__(self, sides: Sides, plan: ColumnPlan) -> None:
        stream, hash_key = sides.stream, sides.client.hash_key
        self.columns = plan.columns()
        self.types: dict[str, str] = {RESCUED: "jsonb"}
        self.stored_types = column_types(sides.db, sides.tables.main)
        self._db = sides.db
        self._guard = plan.guard
        self._maker = BatchMaker(stream, self.columns, hash_key)
        self._maker_without_schema = BatchMaker(
            stream.model_copy(update={"model": None}), self.columns, hash_key
        )
        self._column_lists: list[list[str]] = []
        """Each list of columns that some page had."""
        self._db.run(
            """DROP TABLE IF EXISTS {rows};
               CREATE TABLE {rows} (
                   "Key" bigint UNIQUE, "Selected" bool, "Rejected" bool, "ColumnList" int,
                   _rescued jsonb)""",
            rows=IXC_ROWS,
        )
        self._add_columns(self.columns.stored.values())

    @property
    def compared(self) -> list[Column]:
        listed = {name for names in self._column_lists for name in names}
        return [column for column in self.columns.stored.values() if column.name in listed]

    def add(self, rows: Rows, keys: Sequence[int | None], *, is_selected: bool = True) -> None:
        """A row that a sync would not load is kept too, because it is part of IXC's totals."""
        if not rows:
            return
        self._guard.check(rows.names)
        batch = self._maker.make(rows, keys)
        self._copy(batch, batch.valid_keys, is_selected, is_rejected=False)
        # Of two rows with one key, the later one has it.
        numbers = {key: number for number, key in enumerate(keys) if key is not None}
        valid = {numbers[key] for key in batch.valid_keys}
        if others := [number for number in range(len(rows)) if number not in valid]:
            key_of = {number: key for key, number in numbers.items()}
            batch = self._maker_without_schema.make(rows.pick(others), others)
            self._copy(batch, map(key_of.get, others), is_selected, is_rejected=True)

    def text_of(self, column: Column, alias: str) -> sql.Composable:
        """The value as text, also if it did not fit its type."""
        types = self.types if alias == "s" else self.stored_types
        null = sql.SQL("NULL::jsonb")
        return self._db.compose(
            'coalesce({value}::text, {rescued} ->> {name}) COLLATE "C"',
            value=sql.Identifier(alias, column.name) if column.name in types else null,
            rescued=sql.Identifier(alias, RESCUED) if RESCUED in types else null,
            name=column.name,
        )

    def differs(self, column: Column) -> sql.Composable:
        """A row that came without the column does not differ, because a sync keeps its value."""
        is_equal: sql.Composable | bool = False
        if self.stored_types.get(column.name) == column.type:
            is_equal = sql.SQL("s.{0} = t.{0}").format(sql.Identifier(column.name))
        return self._db.compose(
            """(({is_equal}) IS NOT true AND {in_ixc} IS DISTINCT FROM {in_table}
                AND s."ColumnList" = ANY({column_lists}::int[]))""",
            is_equal=is_equal,
            in_ixc=self.text_of(column, "s"),
            in_table=self.text_of(column, "t"),
            column_lists=[
                number for number, names in enumerate(self._column_lists) if column.name in names
            ],
        )

    def _add_columns(self, columns: Iterable[Column]) -> None:
        new = [column for column in columns if column.name not in self.types]
        add_columns(self._db, IXC_ROWS, new)
        self.types |= {column.name: column.type for column in new}

    def _copy(
        self, batch: Batch, keys: Iterable[int | None], is_selected: bool, *, is_rejected: bool
    ) -> None:
        if not batch.valid_keys:
            return
        self._add_columns(batch.columns)
        if batch.copied_columns not in self._column_lists:
            self._column_lists.append(batch.copied_columns)
        marks = f"{is_selected}\t{is_rejected}\t{self._column_lists.index(batch.copied_columns)}"
        lines = (
            f"{'' if key is None else key}\t{marks}\t".encode() + line
            for key, line in zip(keys, batch.rows.split(b"\n"), strict=True)
        )
        self._db.copy(IXC_ROWS.as_sql, [*_OWN_COLUMNS, *batch.copied_columns], b"\n".join(lines))
