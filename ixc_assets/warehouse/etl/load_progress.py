"""`etl.staged_loads`: records the unfinished full loads that a later run can resume, and removes them."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

import msgspec

from ixc_assets.config import ClientConfig
from ixc_assets.config.allowed_hours import ALWAYS, AllowedHours
from ixc_assets.keys import Span
from ixc_assets.warehouse.db import ddl
from ixc_assets.warehouse.db.connection import Address, Database
from ixc_assets.warehouse.db.locks import try_lock_stream, unlock_stream
from ixc_assets.warehouse.db.tables import Table, column_types, count_rows
from ixc_assets.warehouse.etl.checkpoints import SourcePosition
from ixc_assets.warehouse.etl.stored_names import from_stored, to_stored

EXPIRY = timedelta(days=1)
FIRST_LOAD_EXPIRY = timedelta(days=7)

_DROP_LOCK_TIMEOUT_MS = 100


@dataclass(frozen=True)
class Progress:
    next_cursor: datetime | None
    """Taken at the first attempt, like `position`."""
    names: Mapping[str, str]
    position: SourcePosition | None = None
    done: list[Span] = field(default_factory=list)
    extracted: int = 0
    repeated: int = 0
    """Staged rows that a later reply replaced or showed to be deleted."""
    listed: list[str] = field(default_factory=list)
    """The columns that any page had, in IXC's spelling."""
    lacking: list[str] = field(default_factory=list)
    """The table's columns that some page did not have."""
    source_address: str = ""
    checksum_version: str | None = None
    expected: int | None = None
    """The rows that IXC counted at the latest attempt, if it counted them all."""
    allowed_hours: AllowedHours = ALWAYS
    """Only these hours age the load. Another client's run may be the one that discards it."""

    @property
    def as_json(self) -> dict[str, object]:
        return to_stored(msgspec.to_builtins(self))


@dataclass(frozen=True)
class StagedLoad:
    table_name: str
    fingerprint: str
    progress: Progress
    columns: Mapping[str, str]
    started_at: datetime
    progressed_at: datetime


def name_prefix(client: Address, stream: str) -> str:
    owner = repr((client.etl_schema, client.name, stream))
    return f"_ixc_staging_{hashlib.sha256(owner.encode()).hexdigest()[:16]}"


def read_staged_load(db: Database, stream: str) -> StagedLoad | None:
    """None unless the staging tables match the recorded progress. A crash or a restore can break that."""
    load = db.row(
        """SELECT *, (SELECT schemaname FROM pg_tables WHERE tablename = table_name || '_rejected'
                      LIMIT 1) AS rejected_in
           FROM {etl}.staged_loads WHERE client = {client} AND stream = {stream}""",
        stream=stream,
    )
    if not (load and load.rejected_in):
        return None
    table = Table(load.schema_name, load.table_name)
    rejected = Table(load.rejected_in, f"{table.name}_rejected")
    progress, columns = (
        msgspec.convert(from_stored(load.progress), Progress, str_keys=True),
        column_types(db, table),
    )
    if (
        not columns
        or count_rows(db, table) + count_rows(db, rejected)
        != progress.extracted - progress.repeated
    ):
        return None
    return StagedLoad(
        table.name, load.fingerprint, progress, columns, load.started_at, load.progressed_at
    )


def delete_record(db: Database, stream: str) -> None:
    """Deletes only the record. `drop_orphan_tables` drops the staging tables later."""
    db.run(
        "DELETE FROM {etl}.staged_loads WHERE client = {client} AND stream = {stream}",
        stream=stream,
    )


def staging_tables(db: Database, client: Address, stream: str) -> list[Table]:
    found = db.rows(
        "SELECT schemaname, tablename FROM pg_tables WHERE starts_with(tablename, {prefix})",
        prefix=name_prefix(client, stream),
    )
    return [Table(schema, name) for schema, name in found]


def discard(db: Database, client: ClientConfig, stream: str) -> None:
    """Drops the tables before it deletes the record, so that it also works on a full disk."""
    for table in staging_tables(db, client, stream):
        with db.transaction():
            _drop(db, table)
    delete_record(db, stream)


def drop_orphan_tables(db: Database, client: ClientConfig, stream: str) -> None:
    """Drops the stream's staging tables that `etl.staged_loads` no longer refers to."""
    for schema, name in db.rows(
        """SELECT schemaname, tablename FROM pg_tables
           WHERE starts_with(tablename, {prefix}) AND pg_has_role(tableowner, 'USAGE')
             AND NOT starts_with(schemaname, 'pg_') AND NOT EXISTS (
                 SELECT FROM {etl}.staged_loads
                 WHERE starts_with(tablename, table_name))""",
        prefix=name_prefix(client, stream),
    ):
        with db.transaction():
            if not _drop(db, Table(schema, name)):
                # A backup has locked it, so a later run will drop it. Delete the rows now, because
                # they may contain columns that have become private.
                db.run("DELETE FROM {table}", table=Table(schema, name))


def discard_stale(db: Database, etl_schema: str) -> None:
    """Discards the expired loads of all clients, because a stream removed from the config never runs."""
    for load in _expired(db):
        if not try_lock_stream(db, load.client, load.stream):
            continue
        tables = (
            Table(load.schema_name, load.table_name),
            Table(etl_schema, f"{load.table_name}_rejected"),
            Table(etl_schema, f"{load.table_name}_checksums"),
        )
        with db.transaction():
            if load in _expired(db) and all(_drop(db, table) for table in tables):
                db.run(
                    "DELETE FROM {etl}.staged_loads WHERE table_name = {name}", name=load.table_name
                )
        unlock_stream(db, load.client, load.stream)


def _expired(db: Database) -> list[Any]:
    now = db.value("SELECT now()")
    loads = db.rows(
        """SELECT client, stream, schema_name, table_name, progressed_at,
                  progress -> 'allowed_hours' AS hours, CASE WHEN EXISTS (
                      SELECT FROM pg_tables WHERE (schemaname, tablename) = (schema_name, stream))
                  THEN {age} ELSE {first_age} END AS expiry
           FROM {etl}.staged_loads WHERE NOT EXISTS (
               SELECT FROM pg_tables WHERE tablename = table_name
               AND NOT pg_has_role(tableowner, 'USAGE'))""",
        age=EXPIRY,
        first_age=FIRST_LOAD_EXPIRY,
    )

    def idle_time(load: Any) -> timedelta:
        hours = msgspec.convert(load.hours, AllowedHours) if load.hours else ALWAYS
        return hours.open_time(load.progressed_at, now)

    return [load for load in loads if idle_time(load) > load.expiry]


def _drop(db: Database, table: Table) -> bool:
    if column_types(db, table) and not ddl.try_lock(db, [table], _DROP_LOCK_TIMEOUT_MS):
        return False
    db.run("DROP TABLE IF EXISTS {table}", table=table)
    return True
