"""Builds a row-level table inside PostgreSQL, and writes only the rows that have changed."""

from collections.abc import Iterator
from dataclasses import dataclass

from psycopg2 import sql

from ixc_assets.catalog.metrics.metric import Metric
from ixc_assets.config.metrics import needed_streams
from ixc_assets.metrics.notes import Note, NoteCode, null_columns
from ixc_assets.sync.session import TableSession
from ixc_assets.warehouse.db.connection import literals, names
from ixc_assets.warehouse.db.tables import Table

_STAGED = Table("pg_temp", "staged_facts")
_CHANGES = """
    SELECT {key}, {new}, n.is_there IS NULL AS is_gone
    FROM (SELECT *, true AS is_there FROM calculated) n
    FULL JOIN (SELECT *, true AS is_there FROM {stored} s WHERE {replaced}) o USING ({key})
    WHERE (n.is_there, {new}) IS DISTINCT FROM (o.is_there, {old})
"""
_SHARE_THAT_NEEDS_STATISTICS = 0.1


@dataclass(frozen=True)
class StagedFacts:
    """The changed rows wait in a temporary table, which no other role can read."""

    session: TableSession
    metric: Metric
    notes: list[Note]

    def write(self) -> tuple[int, int, list[Note]]:
        """The number of rows that were written, the number in the table, and all the notes."""
        db, table, metric = self.session.db, self.session.table, self.metric
        key, own = names(metric.key), names(metric.own_columns)
        parts = {"table": table, "staged": _STAGED, "key": key, "own": own}
        if has_rows := db.value("SELECT true FROM {table} LIMIT 1", **parts):
            delete = "DELETE FROM {table} WHERE ({key}) IN (SELECT {key} FROM {staged})"
            db.run("ANALYZE {staged} ({key}); " + delete, **parts)
        written = db.run(
            "INSERT INTO {table} ({own}, _synced_at) SELECT {own}, now() FROM {staged} WHERE NOT is_gone",
            **parts,
        ).rowcount
        has_key = "SELECT true FROM pg_index WHERE indrelid = {table.oid} AND indisprimary"
        if not has_rows and not db.value(has_key, **parts):  # It is quicker to build it last.
            db.run("ALTER TABLE {table} ADD PRIMARY KEY ({key})", **parts)
        counts = (
            sql.SQL(f"count(*) FILTER (WHERE {check.rows}) AS check_{number}")
            for number, check in enumerate(metric.checks)
        )
        total, *found = db.row(
            "DROP TABLE {staged}; SELECT {counts} FROM {table}",
            counts=literals([sql.SQL("count(*)"), *counts]),
            **parts,
        )
        if written > total * _SHARE_THAT_NEEDS_STATISTICS:
            db.run("ANALYZE {table}", **parts)
        return written, total, [*self.notes, *self._counted_notes(found)]

    def _counted_notes(self, counts: list[int]) -> Iterator[Note]:
        metric, nulls = self.metric, null_columns(self.notes)
        stream = needed_streams(self.session.client, metric)[0].name
        empty = {note.column for note in self.notes if note.code is NoteCode.COLUMN_EMPTY}
        for check, count in zip(metric.checks, counts, strict=True):
            code = NoteCode(check.code)
            explains_nulls = code is NoteCode.UNDATED_ROWS and check.column in empty
            figures = {*check.figures} - (set() if explains_nulls else nulls)
            # Rows that lack a whole column are not at fault, and another note says so.
            is_explained = any(
                n.column == check.column and n.makes_null for n in self.notes if n.column
            )
            if count and figures and (explains_nulls or not is_explained):
                yield Note(code, stream, check.column, metric.in_order(figures), count)


def stage_facts(
    session: TableSession,
    metric: Metric,
    query: sql.Composable,
    stored: sql.Composable,
    notes: list[Note],
) -> StagedFacts:
    db, values = session.db, [name for name in metric.own_columns if name not in metric.key]
    # Today's fault must not erase what a memory has from earlier days.
    nulls = set() if metric.is_memory else null_columns(notes) & metric.figures
    columns = (
        db.compose(
            "{value}::{type} AS {name}",
            value=column.when_unknown if name in nulls else sql.Identifier(name),
            type=sql.SQL(column.type),
            name=sql.Identifier(name),
        )
        for name, column in metric.own_columns.items()
    )
    first = sql.Identifier(metric.key[0])
    replaced = db.compose("{first} IN (SELECT {first} FROM calculated)", first=first)
    changes = db.compose(
        _CHANGES
        if db.value("SELECT true FROM {stored} s LIMIT 1", stored=stored)
        else "SELECT *, false AS is_gone FROM calculated",
        key=names(metric.key),
        new=names(values, "n"),
        old=names(values, "o"),
        stored=stored,
        replaced=replaced if metric.is_memory else True,
    )
    db.run(
        """CREATE TEMPORARY TABLE {staged} AS
           WITH calculated AS (SELECT {columns} FROM ({query}) q) {changes}""",
        staged=_STAGED,
        columns=literals(columns),
        query=query,
        changes=changes,
    )
    return StagedFacts(session, metric, notes)
