"""Reads all that a report needs of one ISP, as the warehouse was at one moment."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, NamedTuple

from psycopg2 import sql

from ixc_assets.catalog.metrics import METRICS
from ixc_assets.catalog.metrics.metric import NOTES
from ixc_assets.config import ClientConfig
from ixc_assets.config.metrics import metrics_of, required_streams, table_of
from ixc_assets.errors import WarehouseError
from ixc_assets.local_postgres import LocalPostgres
from ixc_assets.metrics.notes import Note, NoteCode, notes_from_json
from ixc_assets.metrics.report.months import last_day, month_of
from ixc_assets.metrics.report.queries import QUERIES
from ixc_assets.metrics.table import find_table, typed_rows
from ixc_assets.shell_commands import command
from ixc_assets.warehouse.db.connection import Database, connect
from ixc_assets.warehouse.db.tables import Table
from ixc_assets.warehouse.etl.activity import read_activity
from ixc_assets.warehouse.etl.versioning import migrate_if_present
from ixc_assets.warehouse.target.policies import refuse_hidden_rows

Row = Mapping[str, Any]

_FACTS = {query.table for query in QUERIES.values()}
_CLOSES = "memoria_fechamentos"
_DAILY = {
    "kpi_mrr": "contratos_bloqueados",
    "kpi_inadimplencia": "valor_contratos_ativos",
    "kpi_recebimentos": "valor_liquido",
}
_STREAMS = {each.name for metric in METRICS.values() for each in metric.inputs} - {*METRICS}


class Close(NamedTuple):
    day: date | None
    """None while the month is open."""
    notes: list[Note]


class Day(NamedTuple):
    amount: Any
    notes: list[Note]


@dataclass(frozen=True)
class Records:
    """Each note names its stream as the catalog does."""

    today: date
    month: date
    is_open: bool
    """Whether the month is reported as still in progress."""
    rows: Mapping[str, Sequence[Row]]
    """By query."""
    notes: Mapping[str, list[Note]]
    """By `fato_` table."""
    through: Mapping[str, date]
    """The last day that each table covers. That day had not ended."""
    closes: Mapping[date, Close]
    daily: Mapping[str, Mapping[date, Day]]
    """By `kpi_` table. They cover the whole ISP."""


def same_days(month: date, through: date) -> int:
    """How many whole days both this month and the one before have."""
    return max(0, min((through - month).days, last_day(month_of(month, -1)).day))


def read_records(
    client: ClientConfig,
    today: date,
    month: date | None,
    branch: int | None = None,
    queries: Collection[str] = tuple(QUERIES),
) -> Records:
    """With no month, it is the latest one that has data."""
    # A connection would create the local warehouse.
    if not (client.dsn or LocalPostgres().exists()):
        raise _not_built(client)
    with closing(connect(client)) as db:
        wanted = (each for each in metrics_of(client) if each.name in {*_FACTS, *_DAILY, _CLOSES})
        tables = {each.name: table for each in wanted if (table := find_table(db, client, each))}
        if not (_FACTS & {*tables} and migrate_if_present(db, client, client.config_file)):
            raise _not_built(client)
        with db.transaction():
            db.run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SET LOCAL work_mem = '32MB'")
            # Before the first query: a table that is rewritten after it would seem empty.
            for table in tables.values():
                db.run("LOCK TABLE {table} IN ACCESS SHARE MODE", table=table)
            return _Reader(db, client, tables).read(today, month, branch, queries)


def _not_built(client: ClientConfig) -> WarehouseError:
    return WarehouseError(
        "The tables that the report reads have not been built yet.",
        f"Run `{command(client, 'sync', '--client', client.name)}` once, as you also must after an "
        "upgrade. `ixc-assets check` shows which streams the metrics need.",
    )


class _Reader:
    def __init__(self, db: Database, client: ClientConfig, tables: Mapping[str, Table]) -> None:
        self._db, self._client = db, client
        self._catalog_names = {table_of(client, name): name for name in _STREAMS}
        activity = read_activity(db, client)
        self._successes = {name: each.success for name, each in activity.items() if each.success}
        self._tables = {name: table for name, table in tables.items() if name in self._successes}
        for table in self._tables.values():
            refuse_hidden_rows(db, table)

    def read(
        self, today: date, asked: date | None, branch: int | None, queries: Collection[str]
    ) -> Records:
        through = {name: min(today, day) for name, day in self._last_days()}
        if not (built := _FACTS & {*self._tables}):
            raise _not_built(self._client)
        month = asked or month_of(max(through[name] for name in built))
        since, rows = month_of(month, -13), dict[str, list[Row]]()
        parts = {
            name: typed_rows(
                self._db, self._tables.get(name), METRICS[name], METRICS[name].own_columns
            )
            for name in _FACTS
        }
        for name in queries:
            last = through.get(QUERIES[name].table, today)
            found = self._db.rows(
                QUERIES[name].sql,
                since=since,
                previous=month_of(month, -1),
                month=month,
                next=month_of(month, 1),
                through=last,
                same_days=same_days(month, last),
                branch=branch,
                **parts,
            )
            rows[name] = [row._asdict() for row in found]
        return Records(
            today,
            month,
            asked in (None, month_of(today)),
            rows,
            {name: self._notes_of(name) for name in _FACTS},
            through,
            self._closes(since, month),
            {name: self._daily(name, since) for name in _DAILY},
        )

    def _last_days(self) -> Iterator[tuple[str, date]]:
        for name, success in self._successes.items():
            if name in self._catalog_names:
                yield self._catalog_names[name], success.last_seen_at.date()
            elif name in self._tables and success.cursor_after:
                yield name, success.cursor_after.date()

    def _notes(self, stored: Any) -> list[Note]:
        return [
            replace(note, stream=self._catalog_names.get(note.stream, note.stream))
            for note in notes_from_json(stored)
        ]

    def _notes_of(self, name: str) -> list[Note]:
        if name in self._tables:
            return self._notes(self._successes[name].notes)
        stream = required_streams(name)[0]
        is_synced = table_of(self._client, stream) in self._successes
        code = NoteCode.NOT_BUILT if is_synced else NoteCode.NEVER_SYNCED
        return [Note(code, stream, figures=tuple(METRICS[name].own_columns))]

    def _closes(self, since: date, month: date) -> dict[date, Close]:
        if _CLOSES not in self._tables:
            return {}
        found = self._db.rows(
            """SELECT mes, fechado_em, _notes AS notes
               FROM generate_series({since}::timestamp, {month}, '1 month') month, LATERAL (
                   SELECT * FROM {table} WHERE mes = month::date ORDER BY id_contrato LIMIT 1) k""",
            table=self._tables[_CLOSES],
            since=since,
            month=month,
        )
        return {row.mes: Close(row.fechado_em, self._notes(row.notes)) for row in found}

    def _daily(self, name: str, since: date) -> dict[date, Day]:
        if name not in self._tables:
            return {}
        found = self._db.rows(
            """SELECT dia, sum({figure}) AS amount, min({notes}::text)::jsonb AS notes
               FROM {table} WHERE dia >= {since} GROUP BY 1""",
            table=self._tables[name],
            figure=sql.Identifier(_DAILY[name]),
            notes=sql.Identifier(NOTES),
            since=since,
        )
        return {row.dia: Day(row.amount, self._notes(row.notes)) for row in found}
