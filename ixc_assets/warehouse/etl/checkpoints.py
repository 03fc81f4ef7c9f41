"""`etl.checkpoints`: each stream's cursor, and the state in which its last run left the table.

Field names are stored as JSON keys. If you rename one, keep its key in `stored_names.py`.
"""

from dataclasses import dataclass, field, replace
from datetime import date, datetime
from typing import Any

import msgspec

from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.etl.stored_names import from_stored, to_stored

_CURSOR = "replication_key_value"


@dataclass(frozen=True)
class SourcePosition:
    """IXC's clock and newest edits when a read began. A later run rewinds if IXC is behind this."""

    clock: datetime
    """IXC's wall clock."""
    at: datetime
    """The same moment by our own clock."""
    newest: datetime | None = None
    latest: dict[int, datetime] = field(default_factory=dict)
    """The update timestamps of the most recently edited rows, by key."""


@dataclass(frozen=True)
class VerifiedWindow:
    """A range of update timestamps in which IXC counted `rows`, read after every late commit."""

    since: datetime
    until: datetime
    rows: int


@dataclass(frozen=True)
class BlockedDelete:
    """Deletes that the guard blocked. They stay blocked while more than `tolerated` rows are absent."""

    tolerated: int
    max_deletes: str
    """The setting when they were blocked. If the user changes it, that counts as confirmation."""
    day: date | None = None
    """When the absent rows were last searched for."""
    is_reload_pending: bool = False
    """The absent rows missed a required full load, so another one is needed if they return."""


@dataclass(frozen=True)
class TableSignature:
    """Shows whether a table was restored or altered since the last run."""

    written_at: datetime | None = None
    """The greatest `_synced_at`, or a history's latest boundary."""
    oid: int | None = None
    positions: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class DailyPosition:
    """The cursor and the top key when the whole table was last counted, on a day's first run."""

    cursor: datetime | None
    top_key: int
    recent_after: int
    """The top key a day earlier. A row may still commit late with a key above this one."""


@dataclass(frozen=True)
class Checkpoint:
    cursor: datetime | None = None
    source_address: str | None = None
    """Where the rows were read. After a confirmed change of address, they are all read again."""
    settings_fingerprint: str | None = None
    """A fingerprint of the settings that produced the rows. None if unknown until the next full load."""
    position: SourcePosition | None = None
    verified_window: VerifiedWindow | None = None
    blocked_delete: BlockedDelete | None = None
    top_key: int | None = None
    """Every key up to this one has been requested from IXC."""
    where: list[str] = field(default_factory=list)
    """The `where` filter that was last applied to all the rows. Its values may be private."""
    where_day: date | None = None
    """The day that `N days ago` was last counted from."""
    rows: int | None = None
    changed_at: datetime | None = None
    """The latest `_synced_at` or `deleted_at` that was written."""
    table: TableSignature = field(default_factory=TableSignature)
    history: TableSignature = field(default_factory=TableSignature)
    history_is_current: bool = False
    daily: DailyPosition | None = None
    top_key_fell: bool = False
    """Only with `keep_deleted`. It stays set until a run matches IXC, even if the top key rises again."""
    closed_sessions_day: date | None = None
    modified_since: datetime | None = None
    """The start of the next daily read of changed sessions."""
    misfits: dict[str, int] = field(default_factory=dict)
    """For each column where most values did not fit the type, how many did not."""
    checksum_version: str | None = None
    """That of the stream's rows in `etl.checksums`. None if it has none."""


def read_checkpoint(db: Database, stream: str) -> Checkpoint:
    stored = db.value(
        "SELECT metadata FROM {etl}.checkpoints WHERE client = {client} AND pipeline = {stream}",
        stream=stream,
    )
    if not stored:
        return Checkpoint()
    cursor = stored.get(_CURSOR)
    stored["cursor"] = cursor and datetime.fromisoformat(cursor)
    return msgspec.convert(from_stored(stored), Checkpoint, str_keys=True)


def write_checkpoint(
    db: Database, stream: str, whole: Checkpoint | None = None, **changes: Any
) -> None:
    """Only a publish gives the `whole`. Others change single fields, so that none undoes another."""
    checkpoint = replace(whole or read_checkpoint(db, stream), **changes)
    metadata = to_stored(msgspec.to_builtins(checkpoint))
    metadata[_CURSOR] = metadata.pop("cursor") and f"{checkpoint.cursor:%Y-%m-%d %H:%M:%S}"
    db.run(
        """INSERT INTO {etl}.checkpoints (client, pipeline, metadata)
           VALUES ({client}, {stream}, {metadata})
           ON CONFLICT (client, pipeline)
           DO UPDATE SET metadata = excluded.metadata, updated_at = now()""",
        stream=stream,
        metadata=metadata,
    )
