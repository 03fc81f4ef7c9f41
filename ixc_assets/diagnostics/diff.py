"""Compares one row in IXC with the same row in the table.

The row from IXC is first converted as a sync would convert it. Nothing is written.
"""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass

from psycopg2 import sql

from ixc_assets import catalog
from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.diagnostics.rejection_causes import causes_of
from ixc_assets.diagnostics.stored_state import has_warehouse, read_state_without_migrating
from ixc_assets.errors import ConfigError, about
from ixc_assets.keys import EVERY_KEY, Span
from ixc_assets.records.batch import Batch, BatchMaker
from ixc_assets.records.columns import RESCUED, Column
from ixc_assets.records.privacy import is_secret
from ixc_assets.records.validation import Validator
from ixc_assets.sources import open_source
from ixc_assets.sources.protocol import Filter, Page, Source
from ixc_assets.sync.connection_limiter import ConnectionLimiter
from ixc_assets.sync.options import Options, sync_command
from ixc_assets.sync.planning import filters
from ixc_assets.sync.planning.column_plan import plan_columns
from ixc_assets.sync.planning.preconditions import check_preconditions
from ixc_assets.warehouse.db.connection import Database, connect
from ixc_assets.warehouse.db.tables import Table, definitions
from ixc_assets.warehouse.target.inspection import StoredState, stream_tables

MASK = "(private)"

_IXC_ROW = Table("pg_temp", "_ixc_listed")
# A comparison writes nothing, so it needs no confirmation. The other preconditions still apply,
# because without them it could be wrong or show private values.
_READ_ONLY_OPTIONS = Options(accept_erasure=True, accept_new_base_url=True)


@dataclass(frozen=True)
class Difference:
    column: str
    in_ixc: str | None
    in_table: str | None


@dataclass(frozen=True)
class RowDiff:
    agrees: bool
    summary: str
    differences: tuple[Difference, ...] = ()
    can_reload: bool = True


def diff_row(client: ClientConfig, stream: StreamConfig, key: int) -> RowDiff:
    with about(client.name, stream.name):
        if not has_warehouse(client):
            raise _never_synced(client, stream)
        with (
            closing(connect(client)) as db,
            closing(ConnectionLimiter(client, stream.source)) as limiter,
        ):
            state = read_state_without_migrating(db, client, stream)
            if not state.table:
                raise _never_synced(client, stream)
            check_preconditions(client, stream, state, _READ_ONLY_OPTIONS)
            with open_source(client, stream, limiter.take) as source:
                return _Differ(client, stream, key, db, state).diff(source)


def _never_synced(client: ClientConfig, stream: StreamConfig) -> ConfigError:
    return ConfigError("There is no table to compare with.", f"Run {sync_command(client, stream)}.")


@dataclass(frozen=True)
class _Differ:
    client: ClientConfig
    stream: StreamConfig
    key: int
    db: Database
    state: StoredState

    def diff(self, source: Source) -> RowDiff:
        page = source.page(EVERY_KEY, Filter(keys=[self.key]), None, keyless_too=False)
        if self.key not in page.keys:
            return self._unlisted("IXC does not list this row")
        if not self._is_within_where(source, page):
            return self._unlisted("IXC has this row outside `where`")
        stream, rows = self.stream, page.rows
        plan = plan_columns(self.client, stream, self.state, rows.names, _READ_ONLY_OPTIONS)
        columns = plan.columns()
        batch = BatchMaker(stream, columns, self.client.hash_key).make(rows, page.keys)
        is_stored = self._is_stored()
        if stream.model and not batch.valid_keys:
            rejected = Validator(stream.model, stream.hash).validate(rows, columns.keeps).errors
            causes = [
                c for n, errors in rejected.items() for c in causes_of(errors, rows.record(n))
            ]
            table = "keeps its last valid version" if is_stored else "does not have it"
            summary = f"The schema rejects IXC's row ({'; '.join(causes)}), so the table {table}."
            return RowDiff(False, summary, can_reload=False)
        if not is_stored:
            return RowDiff(False, "IXC lists this row, and the table does not have it.")
        if differences := tuple(self._differences(batch)):
            return RowDiff(False, f"Columns that differ: {len(differences)}.", differences)
        return RowDiff(
            True, f"IXC and the table agree in all {len(batch.copied_columns) - 1} columns."
        )

    def _unlisted(self, fact: str) -> RowDiff:
        if self._is_stored():
            return RowDiff(False, f"{fact}, and the table has it.")
        if self._is_stored(archived_too=True):
            return RowDiff(True, f"{fact}, and the table keeps it as deleted.")
        return RowDiff(True, f"{fact}, and the table does not have it.")

    def _is_within_where(self, source: Source, page: Page) -> bool:
        where, only_this_key = self.stream.where, Span(self.key - 1, self.key)
        if not where:
            return True
        filters.refuse_unusable(self.stream, "where", where, page.rows.names)
        today = source.survey(only_this_key).wall_clock(self.client.timezone).date()
        where = filters.resolve(where, page.rows.names, today)
        if source.within(where).count(only_this_key):
            return True
        source.prove_with(where, [page.rows])
        return False

    def _is_stored(self, *, archived_too: bool = False) -> bool:
        tables = stream_tables(self.client, self.stream, self.state)
        found = self.db.value(
            "SELECT true FROM {rows} t WHERE t.{main.key} = {key}",
            rows=tables.main if archived_too else tables.live,
            main=tables.main,
            key=self.key,
        )
        return bool(found)

    def _differences(self, batch: Batch) -> Iterator[Difference]:
        """Copies IXC's row into a temporary table, so that PostgreSQL compares the typed values."""
        db, main = self.db, stream_tables(self.client, self.stream, self.state).main
        stored = self.state.table.columns if self.state.table else {}
        columns = [column for column in batch.columns if column.name in batch.copied_columns]
        db.run("CREATE TABLE {t} (_rescued jsonb, {c})", t=_IXC_ROW, c=definitions(columns))
        db.copy(_IXC_ROW.as_sql, batch.copied_columns, batch.rows)
        for column in columns:
            table_value = (
                sql.Identifier("t", column.name) if column.name in stored else sql.SQL("NULL")
            )
            found = db.row(
                """SELECT coalesce({ixc_value}::text, s._rescued ->> {name}) AS in_ixc,
                          coalesce({table_value}::text, {rescued} ->> {name}) AS in_table,
                          {ixc_value}::{type} = {table_value}::{type} AS is_equal
                   FROM {listed} s JOIN {main} t ON t.{main.key} = {key}""",
                ixc_value=sql.Identifier("s", column.name),
                table_value=table_value,
                rescued=sql.SQL("t._rescued" if RESCUED in stored else "NULL::jsonb"),
                name=column.name,
                type=sql.SQL(column.type if stored.get(column.name) == column.type else "text"),
                listed=_IXC_ROW,
                main=main,
                key=self.key,
            )
            if found and not found.is_equal and found.in_ixc != found.in_table:
                values = (found.in_ixc, found.in_table)
                if _is_private(self.stream, column):
                    values = (values[0] and MASK, values[1] and MASK)
                yield Difference(column.name, *values)


def _is_private(stream: StreamConfig, column: Column) -> bool:
    """A column that is not in the catalog is personal if its name is personal in any endpoint."""
    entry, name = stream.entry, column.ixc_name.lower()
    is_known = any(name in map(str.lower, names) for names in entry.columns.values())
    entries = [entry] if is_known else catalog.entries().values()
    is_personal = any(name in map(str.lower, each.personal) for each in entries)
    return column.hashed or is_personal or is_secret(column.ixc_name, entry)
