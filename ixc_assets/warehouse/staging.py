"""Where a run's rows wait to be published.

A delta stages in temporary tables. A full load stages in real ones and commits each page together
with its progress, so the next full load can carry on from there.
"""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

import msgspec
from psycopg2 import sql

from ixc_assets.keys import Span, merged
from ixc_assets.records.batch import Batch
from ixc_assets.records.columns import Column
from ixc_assets.warehouse.database import Database
from ixc_assets.warehouse.locks import try_lock_client, unlock_client
from ixc_assets.warehouse.target import Target, add_columns, column_types, definitions

SHELF_LIFE = timedelta(days=1)


@dataclass(frozen=True)
class Progress:
    ceiling: datetime | None
    names: Mapping[str, str]
    done: list[Span] = field(default_factory=list)
    extracted: int = 0
    repeated: int = 0
    """Rows that a later reply replaced or withdrew."""
    greatest_stamp: datetime | None = None


class Staging:
    """Templates on its `db` may also use `{staged}`, `{rejected}` and `{absent}`.

    `{absent}` holds the keys that IXC seems to have deleted, and whether that is confirmed.
    """

    def __init__(self, target: Target, progress: Progress, *, full: bool) -> None:
        self.target = target
        self.progress = progress
        self.full = full
        owner = repr((target.client.etl_schema, target.client.name, target.stream.name))
        self.name = f"_ixc_staging_{hashlib.sha256(owner.encode()).hexdigest()[:16]}"
        self.table = sql.Identifier(target.client.schema_name if full else "pg_temp", self.name)
        self.rejected = sql.Identifier(
            target.client.etl_schema if full else "pg_temp", f"{self.name}_rejected"
        )
        self.absent = sql.Identifier("pg_temp", "_ixc_absent")
        self.db = target.db.bound(staged=self.table, rejected=self.rejected, absent=self.absent)
        self.db.run("CREATE TABLE {absent} (key bigint PRIMARY KEY, confirmed bool DEFAULT false)")
        self._columns: set[str] = set()

    def resume(self, fingerprint: str) -> bool:
        """Takes over the staged load of an earlier run, if one was made under the same settings."""
        stored = self.db.value(
            """SELECT progress FROM {etl}.staged_loads
               WHERE client = {client} AND stream = {stream} AND fingerprint = {fingerprint}
                 AND (SELECT count(*) FROM pg_tables WHERE tablename = ANY({tables})) >= 2""",
            fingerprint=fingerprint,
            tables=[self.name, f"{self.name}_rejected"],
        )
        if stored:
            self.progress = msgspec.convert(stored, Progress)
            self._columns = set(column_types(self.db, self.table))
        return bool(stored)

    def create(self, columns: Iterable[Column], fingerprint: str) -> None:
        # Made like the final table, which a first load becomes by a rename. That would have to
        # wait for an autovacuum.
        with self.db.transaction():
            if self.full:
                discard(self.db, self.target.client.name, self.target.stream.name)
                self.db.run(
                    """INSERT INTO {etl}.staged_loads
                       VALUES ({client}, {stream}, {schema_name}, {name}, {print}, {progress})""",
                    name=self.name,
                    print=fingerprint,
                    progress=msgspec.to_builtins(self.progress),
                )
            self.db.run(
                """CREATE TABLE {staged} ({columns}, _rescued jsonb, PRIMARY KEY ({key}))
                   WITH (autovacuum_enabled = false);
                   CREATE INDEX ON {staged} ({key}) WHERE _rescued IS NOT NULL;
                   CREATE TABLE {rejected} (
                       key text PRIMARY KEY, key_value bigint UNIQUE, record jsonb, errors jsonb)""",
                columns=definitions(columns),
            )
        self._columns = set(column_types(self.db, self.table))

    def write(self, batch: Batch, stamp: datetime | None, done: Span | None) -> None:
        """`done` is a span read for the first time. Without it, rows replace those staged before."""
        progress = self.progress
        with self.db.transaction():
            # A crash may lose the last pages, but only together with their progress.
            self.db.run("SET LOCAL synchronous_commit = off")
            add_columns(
                self.db, self.table, [c for c in batch.columns if c.name not in self._columns]
            )
            replaced = self._withdraw([] if done else batch.keys, batch.keyless)
            if not done:
                self.db.run("DELETE FROM {absent} WHERE key = ANY({keys})", keys=batch.keys)
            self.db.copy(self.table, batch.copied_columns, batch.rows)
            self.db.copy(self.rejected, ["key", "key_value", "record", "errors"], batch.rejected)
            self._save(
                replace(
                    progress,
                    names=batch.names,
                    done=merged([*progress.done, done]) if done else progress.done,
                    extracted=progress.extracted + batch.extracted,
                    repeated=progress.repeated + batch.repeated + replaced,
                    greatest_stamp=max(
                        filter(None, (progress.greatest_stamp, stamp)), default=None
                    ),
                )
            )
        self._columns.update(column.name for column in batch.columns)

    def confirm_absent(self, keys: list[int]) -> None:
        with self.db.transaction():
            self.db.run("UPDATE {absent} SET confirmed = true WHERE key = ANY({keys})", keys=keys)
            withdrawn = self._withdraw(keys, [])
            self._save(replace(self.progress, repeated=self.progress.repeated + withdrawn))

    def unstaged(self, keys: list[int]) -> list[int]:
        return self.db.values(
            """SELECT unnest({keys}) EXCEPT SELECT {key} FROM {staged} WHERE {key} = ANY({keys})
               EXCEPT SELECT key_value FROM {rejected} WHERE key_value = ANY({keys})""",
            keys=keys,
        )

    def rejected_rows(self) -> int:
        return int(self.db.value("SELECT count(*) FROM {rejected}"))

    def _withdraw(self, keys: list[int], keyless: list[str]) -> int:
        if not (keys or keyless):
            return 0
        valid = self.db.run("DELETE FROM {staged} WHERE {key} = ANY({keys})", keys=keys)
        rejected = self.db.run(
            "DELETE FROM {rejected} WHERE key = ANY({keys})", keys=[*map(str, keys), *keyless]
        )
        return valid.rowcount + rejected.rowcount

    def _save(self, progress: Progress) -> None:
        if self.full:
            self.db.run(
                """UPDATE {etl}.staged_loads SET progress = {progress},
                       progressed_at = CASE WHEN {advanced} THEN now() ELSE progressed_at END
                   WHERE client = {client} AND stream = {stream}""",
                progress=msgspec.to_builtins(progress),
                # Retrying a load that is read but cannot publish must not keep its rows fresh.
                advanced=progress.done != self.progress.done,
            )
        self.progress = progress


def discard(db: Database, client: str, stream: str) -> None:
    """Drops a stream's staged full load, if it has one. Call it inside a transaction."""
    for schema, table in db.rows(
        """DELETE FROM {etl}.staged_loads WHERE client = {client} AND stream = {stream}
           RETURNING schema_name, table_name""",
        client=client,
        stream=stream,
    ):
        db.run(
            "DROP TABLE IF EXISTS {staged}, {etl}.{rejected}",
            staged=sql.Identifier(schema, table),
            rejected=sql.Identifier(f"{table}_rejected"),
        )


def discard_stale(db: Database) -> None:
    """Of any client, since a client or stream that left the config never runs again."""
    stale = """SELECT client, stream FROM {etl}.staged_loads WHERE progressed_at < now() - {age}
               AND NOT EXISTS (SELECT FROM pg_tables WHERE tablename = table_name
                               AND NOT pg_has_role(tableowner, 'USAGE'))"""
    for load in db.rows(stale, age=SHELF_LIFE):
        if try_lock_client(db, load.client):
            with db.transaction():
                if load in db.rows(stale, age=SHELF_LIFE):
                    discard(db, load.client, load.stream)
            unlock_client(db, load.client)
