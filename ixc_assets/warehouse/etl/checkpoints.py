"""`etl.checkpoints`: where a stream stands, and how its last run left the table."""

from dataclasses import dataclass, field
from datetime import date, datetime

import msgspec

from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.etl.stored_names import from_stored, to_stored

_CURSOR = "replication_key_value"


@dataclass(frozen=True)
class SourcePosition:
    """Where IXC stood when a reading began. A later run that finds it behind this looks back."""

    clock: datetime
    """IXC's wall clock."""
    at: datetime
    """The same moment by our own clock."""
    newest: datetime | None = None
    latest: dict[int, datetime] = field(default_factory=dict)
    """The stamps of the last few rows to be edited, by key."""


@dataclass(frozen=True)
class VerifiedWindow:
    """IXC counted `rows` with these stamps, and they were read after no commit could be late."""

    since: datetime
    until: datetime
    rows: int


@dataclass(frozen=True)
class BlockedDelete:
    """Deletes that the guard refused. It stands while more than `tolerated` rows are absent."""

    tolerated: int
    max_deletes: str
    """The setting at the time. Changing it is the user's word."""
    day: date | None = None
    """When the absent rows were last searched for."""
    is_reload_pending: bool = False
    """They missed a full load that the table needed, so their return calls for another."""


@dataclass(frozen=True)
class TableSignature:
    """What tells a table that was restored or altered from one that was left alone."""

    written_at: datetime | None = None
    """The greatest `_synced_at`, or a history's latest boundary."""
    oid: int | None = None
    positions: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class DailyPosition:
    """Where the stream stood when the whole table was last counted, on a day's first run."""

    cursor: datetime | None
    top_key: int
    recent_after: int
    """The top key a day earlier. A row may still commit late with a key above this one."""


@dataclass(frozen=True)
class Checkpoint:
    cursor: datetime | None = None
    source_address: str | None = None
    shape: str | None = None
    """A fingerprint of the settings that made the rows. None while only a full load can tell."""
    position: SourcePosition | None = None
    verified_window: VerifiedWindow | None = None
    blocked_delete: BlockedDelete | None = None
    top_key: int | None = None
    """Every key up to this one has been asked for."""
    where_day: date | None = None
    """The day that `N days ago` was last counted from."""
    rows: int | None = None
    changed_at: datetime | None = None
    """The last `_synced_at` or `deleted_at` given out."""
    table: TableSignature = field(default_factory=TableSignature)
    history: TableSignature = field(default_factory=TableSignature)
    history_is_current: bool = False
    daily: DailyPosition | None = None
    top_key_fell: bool = False
    """Under `keep_deleted`. It stands until a run agrees with IXC, even if new keys pass the old."""
    backstop_day: date | None = None
    modified_since: datetime | None = None
    """Where the next day's reading of changed sessions begins."""
    misfits: dict[str, int] = field(default_factory=dict)
    """By column, the values that failed to fit its type while most did."""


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


def write_checkpoint(db: Database, stream: str, checkpoint: Checkpoint) -> None:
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
