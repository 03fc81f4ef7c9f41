"""`etl.stream_states`: when each stream was last read in full, rechecked, counted and proved."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from ixc_assets.warehouse.db.connection import Database, literals, names


@dataclass(frozen=True)
class LastDone:
    """When each periodic task was last done. The daily tasks use IXC's clock."""

    rechecked_at: datetime | None = None
    counted_at: datetime | None = None
    last_full_at: datetime | None = None
    reread_at: datetime | None = None
    values_proved_at: datetime | None = None


def read_last_done(db: Database, stream: str) -> LastDone:
    row = db.row(
        """SELECT rechecked_at, counted_at, last_full_at, reread_at, values_proved_at
           FROM {etl}.stream_states WHERE client = {client} AND stream = {stream}""",
        stream=stream,
    )
    return LastDone(*row or ())


def update(db: Database, stream: str, **columns: object) -> None:
    db.run(
        """INSERT INTO {etl}.stream_states (client, stream, {columns})
           VALUES ({client}, {stream}, {values})
           ON CONFLICT (client, stream) DO UPDATE SET ({columns}) = ROW({values})""",
        stream=stream,
        columns=names(columns),
        values=literals(columns.values()),
    )


def request_full_run(db: Database, streams: Iterable[str]) -> None:
    """Marks a full run as pending for these streams, until a run reads every row."""
    db.run(
        """INSERT INTO {etl}.stream_states AS old (client, stream, full_asked_at)
           SELECT {client}, unnest({streams}::text[]), now()
           ON CONFLICT (client, stream) DO UPDATE SET full_asked_at = coalesce(old.full_asked_at, now())""",
        streams=sorted(streams),
    )
