"""A stream's table as a metric's SQL file reads it, and what is wrong with its columns."""

from collections.abc import Collection, Iterator, Mapping

from psycopg2 import sql

from ixc_assets.catalog.metrics.metric import Expectation, Input
from ixc_assets.config import StreamConfig
from ixc_assets.metrics import values
from ixc_assets.metrics.notes import NoteCode
from ixc_assets.records.columns import DELETED_AT, RESCUED, Columns
from ixc_assets.warehouse.db.connection import Database, literals
from ixc_assets.warehouse.db.tables import Table, column_types
from ixc_assets.warehouse.target.layout import Layout

ColumnProblem = tuple[NoteCode, str, int | None]
"""With the column, and the number of rows."""


def no_rows(db: Database, source: Input) -> sql.Composed:
    return db.compose("(SELECT {columns} WHERE false)", columns=_select_list(source, {}))


class StreamRows:
    def __init__(
        self, db: Database, stream: StreamConfig, source: Input, table: Table, layout: Layout
    ) -> None:
        self._db, self._stream, self._source, self._layout = db, stream, source, layout
        self._types = column_types(db, table)
        self._names = {ixc_name.lower(): name for ixc_name, name in layout.names.items()}
        live = "_deleted_at IS NULL" if DELETED_AT in self._types else "true"
        self._from = db.compose("FROM {table} WHERE " + live, table=table)
        self._unusable = {c: code for c in source.reads if (code := self._why_unusable(c))}
        self._usable = {
            column: values.converted(
                name,
                self._types[name],
                values.expected_type(source.name, column),
                source.codes.get(column),
            )
            for column in ["id", *source.reads]
            if column not in self._unusable and (name := self._names.get(column, "")) in self._types
        }

    @property
    def subquery(self) -> sql.Composed:
        """It has every column that the metric reads. One that cannot be used is null."""
        columns = _select_list(self._source, self._usable)
        return self._db.compose("(SELECT {columns} {rows})", columns=columns, rows=self._from)

    def inspect(self) -> tuple[int, list[ColumnProblem]]:
        """The number of rows, and the problems."""
        db, suspects = self._db, list(self._suspects())
        counts = (db.compose("count(*) FILTER (WHERE {c})", c=each) for _, each in suspects)
        row_count, *found = db.row(
            "SELECT {counts} {rows}",
            counts=literals([sql.SQL("count(*)"), *(_alias(c, n) for n, c in enumerate(counts))]),
            rows=self._from,
        )
        problems: list[ColumnProblem] = []
        for column, code in self._unusable.items():
            # IXC lists no columns for a table that has no rows, and none is needed.
            if row_count and (code is not NoteCode.COLUMN_MISSING or not self._is_extra(column)):
                problems.append((code, column, None))
        for (column, _), count in zip(suspects, found, strict=True):
            if count:
                is_partial = self._has_row(f"{column} IS NOT NULL")
                code = NoteCode.UNREADABLE_VALUES if is_partial else NoteCode.COLUMN_UNREADABLE
                problems.append((code, column, count))
        explained = {column for code, column, _ in problems if code.makes_null}
        for each in self._source.expects:
            if each.column not in explained and self._is_unmet(each):
                problems.append((NoteCode(each.code), each.column, None))
        return row_count, problems

    def _is_extra(self, column: str) -> bool:
        return column in self._source.extras

    def _why_unusable(self, column: str) -> NoteCode | None:
        layout, name = self._layout, self._names.get(column)
        is_listed = _has(layout.listed, column)
        excluded = NoteCode.COLUMN_EXCLUDED
        if self._is_extra(column):
            excluded = NoteCode.COLUMN_IGNORED if is_listed else NoteCode.COLUMN_MISSING
        if not Columns(self._stream, {}).keeps(column):
            return excluded
        if column in self._stream.hash or name in layout.hashed:
            return NoteCode.COLUMN_HASHED
        if _has(layout.unlisted, column):
            return NoteCode.COLUMN_UNLISTED
        if name in layout.stored and name in self._types:
            return None
        if is_listed:
            return excluded
        is_filter = column in self._source.filters
        return NoteCode.FILTER_MISSING if is_filter else NoteCode.COLUMN_MISSING

    def _suspects(self) -> Iterator[tuple[str, sql.Composed]]:
        """Each column that may have a value that cannot be read, with the test for such a row."""
        rescued = sql.Identifier(RESCUED)
        # The sync moves a value that does not fit its type to `_rescued`, which has an index.
        has_rescued = self._db.value(
            "SELECT true {rows} AND {rescued} IS NOT NULL LIMIT 1", rows=self._from, rescued=rescued
        )
        for column, value in self._usable.items():
            name = self._names[column]
            is_retyped = self._types[name] != values.expected_type(self._source.name, column)
            if column != "id" and (has_rescued or is_retyped or column in self._source.codes):
                test = "{value} IS NULL AND ({stored} IS NOT NULL OR {rescued} ? {name})"
                parts = {"stored": sql.Identifier(name), "rescued": rescued, "name": name}
                yield column, self._db.compose(test, value=value, **parts)

    def _is_unmet(self, expected: Expectation) -> bool:
        if self._has_row(f"{expected.rows or 'true'} AND {expected.value}"):
            return False
        fewest = expected.fewest_rows if expected.column in self._usable else 1
        return not expected.rows or self._has_row(expected.rows, fewest)

    def _has_row(self, condition: str, number: int = 1) -> bool:
        query = "SELECT true FROM {rows} t WHERE {condition} OFFSET {n} - 1 LIMIT 1"
        return bool(
            self._db.value(query, rows=self.subquery, condition=sql.SQL(condition), n=number)
        )


def _select_list(source: Input, usable: Mapping[str, sql.Composable]) -> sql.Composed:
    def column(name: str) -> sql.Composed:
        kind = values.expected_type(source.name, name)
        value = usable.get(name, sql.SQL(f"NULL::{kind}"))
        return _alias(values.without_placeholder_dates(value, kind), name)

    return literals(map(column, ["id", *source.reads]))


def _alias(value: sql.Composable, name: object) -> sql.Composed:
    return sql.SQL("{} AS {}").format(value, sql.Identifier(str(name)))


def _has(ixc_names: Collection[str], column: str) -> bool:
    return column in map(str.lower, ixc_names)
