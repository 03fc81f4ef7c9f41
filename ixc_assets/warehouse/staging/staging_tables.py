"""The tables where a run's rows wait to be published.

A delta uses temporary tables. A full load uses permanent tables and commits each page together with
its progress, so that an interrupted load can be resumed.
"""

import secrets
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from psycopg2 import errorcodes

from ixc_assets.checksums import UNKNOWN
from ixc_assets.config import ClientConfig
from ixc_assets.keys import BEFORE_FIRST, Span, merged
from ixc_assets.records.batch import Batch
from ixc_assets.records.columns import UNLISTED, Column
from ixc_assets.warehouse.db import ddl
from ixc_assets.warehouse.db.connection import Database, StatementError
from ixc_assets.warehouse.db.tables import (
    StreamTables,
    Table,
    add_columns,
    column_types,
    count_rows,
    definitions,
)
from ixc_assets.warehouse.etl import checksums, load_progress
from ixc_assets.warehouse.etl.load_progress import Progress, StagedLoad
from ixc_assets.warehouse.staging import staged_checksums
from ixc_assets.warehouse.staging.staged_checksums import StagedChecksums
from ixc_assets.warehouse.target.policies import protect_staging

ABSENT = Table("pg_temp", "_ixc_absent")
"""The delete candidates. A key is removed if IXC lists it, and marked `confirmed` if IXC does not."""

_KEYS_AT_ONCE = 10_000
_DEAD_LETTER_COLUMNS = ["key", "key_value", "record", "errors"]
_UNLISTED_COLUMN = Column("", UNLISTED, "text[]", hashed=False)


class Staging:
    def __init__(
        self,
        db: Database,
        rows: Table,
        rejected: Table,
        progress: Progress,
        on_blocked: Callable[[str], None],
        checksums: StagedChecksums | None = None,
    ) -> None:
        self.db = db
        self.checksums = checksums
        self.rows = rows
        self.rejected = rejected
        self.progress = progress
        self._on_blocked = on_blocked
        self._columns = set(column_types(db, rows))
        db.run(
            """CREATE TABLE {absent} (
                   key bigint PRIMARY KEY, confirmed bool DEFAULT false, left_filter bool DEFAULT false)""",
            absent=ABSENT,
        )

    def write(self, batch: Batch, done: Span | None, checksums: Mapping[int, int]) -> None:
        """`done` is a span that was read for the first time. If it is None, the rows replace staged ones."""
        db, progress = self.db, self.progress
        self.add_missing_columns(
            [*batch.columns, _UNLISTED_COLUMN] if batch.lacking else batch.columns
        )
        # A crash may lose the last pages, but only together with their progress.
        with db.transaction(waits_for_disk=False):
            replaced = self._unstage([] if done else batch.keys, batch.keyless)
            if not done:
                db.run("DELETE FROM {t} WHERE key = ANY({keys})", t=ABSENT, keys=batch.keys)
            self._copy(batch)
            db.copy(self.rejected.as_sql, _DEAD_LETTER_COLUMNS, batch.rejected)
            if self.checksums:
                self.checksums.add(checksums)
            if batch.lacking:
                db.run(
                    "UPDATE {rows} SET _unlisted = {lacking} WHERE {rows.key} = ANY({keys})",
                    rows=self.rows,
                    lacking=batch.lacking,
                    keys=batch.keys,
                )
            self._save(
                replace(
                    progress,
                    names=batch.names,
                    done=merged([*progress.done, done]) if done else progress.done,
                    extracted=progress.extracted + batch.extracted,
                    repeated=progress.repeated + batch.repeated + replaced,
                    listed=sorted({*progress.listed, *batch.listed}),
                    lacking=sorted({*progress.lacking, *batch.lacking}),
                )
            )

    def confirm_absent(self, keys: list[int]) -> None:
        with self.db.transaction():
            confirm = "UPDATE {absent} SET confirmed = true WHERE key = ANY({keys})"
            self.db.run(confirm, absent=ABSENT, keys=keys)
            removed = self._unstage(keys, [])
            if self.checksums and keys:
                self.checksums.remove(keys)
            self._save(replace(self.progress, repeated=self.progress.repeated + removed))

    def forget_checksums_of_rejected(self) -> None:
        """A user may delete a dead letter, and then a checksum would stand for a row that nothing holds."""
        query = "SELECT key_value FROM {t} WHERE key_value > {after} ORDER BY 1 LIMIT {size}"
        after = BEFORE_FIRST
        while self.checksums and (
            keys := self.db.values(query, t=self.rejected, after=after, size=_KEYS_AT_ONCE)
        ):
            self.checksums.add(dict.fromkeys(keys, UNKNOWN))
            after = keys[-1]

    def rejected_rows(self) -> int:
        return count_rows(self.db, self.rejected)

    def add_missing_columns(self, columns: Iterable[Column]) -> None:
        if new := [column for column in columns if column.name not in self._columns]:
            with self.db.transaction():
                ddl.lock(self.db, [self.rows], self._on_blocked)
                add_columns(self.db, self.rows, new)
            self._columns.update(column.name for column in new)

    def _copy(self, batch: Batch) -> None:
        if self._fits(batch, batch.rows):
            return
        for key, line in zip(batch.valid_keys, batch.rows.split(b"\n"), strict=True):
            if not self._fits(batch, line):
                self.db.copy(self.rejected.as_sql, _DEAD_LETTER_COLUMNS, batch.as_too_wide(key))

    def _fits(self, batch: Batch, lines: bytes) -> bool:
        self.db.run("SAVEPOINT copy")
        try:
            self.db.copy(self.rows.as_sql, batch.copied_columns, lines)
        except StatementError as error:
            if error.code != errorcodes.PROGRAM_LIMIT_EXCEEDED:
                raise
            self.db.run("ROLLBACK TO copy")
            return False
        return True

    def _unstage(self, keys: list[int], keyless: list[str]) -> int:
        if not (keys or keyless):
            return 0
        valid = self.db.run("DELETE FROM {t} WHERE {t.key} = ANY({keys})", t=self.rows, keys=keys)
        rejected = self.db.run(
            "DELETE FROM {t} WHERE key = ANY({keys})",
            t=self.rejected,
            keys=[*map(str, keys), *keyless],
        )
        return valid.rowcount + rejected.rowcount

    def _save(self, progress: Progress) -> None:
        if self.rows.schema != "pg_temp":
            self.db.run(
                """UPDATE {etl}.staged_loads SET progress = {progress},
                       progressed_at = CASE WHEN {advanced} THEN now() ELSE progressed_at END
                   WHERE table_name = {name}""",
                name=self.rows.name,
                progress=progress.as_json,
                # Only new pages count as progress. Otherwise a load that always fails to publish
                # would never expire.
                advanced=progress.done != self.progress.done,
            )
        self.progress = progress


def temporary_tables(
    db: Database, tables: StreamTables, columns: Iterable[Column]
) -> tuple[Table, Table]:
    rows = Table("pg_temp", "_ixc_rows", tables.main.key_name)
    rejected = Table("pg_temp", "_ixc_rejected")
    _create(db, rows, rejected, columns)
    return rows, rejected


def new_durable_tables(
    db: Database,
    client: ClientConfig,
    tables: StreamTables,
    columns: Iterable[Column],
    fingerprint: str,
    progress: Progress,
) -> tuple[Table, Table]:
    load_progress.delete_record(db, tables.stream)
    load_progress.drop_orphan_tables(db, client, tables.stream)
    # The name is random because a backup may still lock the tables of the previous load.
    name = f"{load_progress.name_prefix(client, tables.stream)}_{secrets.token_hex(4)}"
    rows, rejected = _durable(client, tables, name)
    with db.transaction():
        db.run(
            """INSERT INTO {etl}.staged_loads
               VALUES ({client}, {stream}, {rows.schema}, {rows.name}, {fingerprint}, {progress})""",
            stream=tables.stream,
            rows=rows,
            fingerprint=fingerprint,
            progress=progress.as_json,
        )
        _create(db, rows, rejected, columns)
        _keep_private(db, tables, rows, rejected)
    return rows, rejected


def resumed_tables(
    db: Database, client: ClientConfig, tables: StreamTables, load: StagedLoad
) -> tuple[Table, Table]:
    rows, rejected = _durable(client, tables, load.table_name)
    with db.transaction():
        _keep_private(db, tables, rows, rejected)
    return rows, rejected


def open_checksums(
    db: Database, tables: StreamTables, rows: Table, rejected: Table
) -> StagedChecksums:
    is_temporary = rows.schema == "pg_temp"
    table = Table(rejected.schema, f"{rows.name}_checksums")
    if not column_types(db, table):
        with db.transaction():
            staged_checksums.create_table(db, table)
            if not is_temporary:
                _keep_private(db, tables, table)
    return StagedChecksums(
        db, table, checksums.as_query(db, tables.stream) if is_temporary else None
    )


def _durable(client: ClientConfig, tables: StreamTables, name: str) -> tuple[Table, Table]:
    return replace(tables.main, name=name), Table(client.etl_schema, f"{name}_rejected")


def _create(db: Database, rows: Table, rejected: Table, columns: Iterable[Column]) -> None:
    # `rows` is built like the final table, because a first load only renames it. Autovacuum is off
    # because the rename would have to wait for it.
    db.run(
        """CREATE TABLE {rows} ({columns}, _rescued jsonb, PRIMARY KEY ({rows.key}))
           WITH (autovacuum_enabled = false);
           CREATE INDEX ON {rows} ({rows.key}) WHERE _rescued IS NOT NULL;
           CREATE TABLE {rejected} (
               key text PRIMARY KEY, key_value bigint UNIQUE, record jsonb, errors jsonb)
           WITH (autovacuum_enabled = false)""",
        rows=rows,
        rejected=rejected,
        columns=definitions(columns),
    )


def _keep_private(db: Database, tables: StreamTables, *staging: Table) -> None:
    for table in staging:
        protect_staging(db, table, tables.main)
        _keep_from_subscribers(db, table)


def _keep_from_subscribers(db: Database, table: Table) -> None:
    """Keeps the table out of logical replication, because a subscriber stops at a table that it lacks.

    Unlogged tables are not replicated, but a PostgreSQL crash empties them. So the table is made
    unlogged only if a publication includes it.
    """
    published = """SELECT EXISTS (SELECT FROM pg_publication_tables
                                  WHERE (schemaname, tablename) = ({t.schema}, {t.name}))"""
    if db.value(published, t=table):
        db.run("ALTER TABLE {t} SET UNLOGGED", t=table)
