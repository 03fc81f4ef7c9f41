from dataclasses import dataclass
from datetime import datetime

from ixc_assets.warehouse.database import Database


@dataclass(frozen=True)
class Checkpoint:
    """Where a stream stands, and the settings under which it got there."""

    cursor: datetime | None = None
    base_url: str | None = None
    shape: str | None = None
    """A fingerprint of the settings that decide what a row looks like in the table."""


def read_checkpoint(db: Database) -> Checkpoint:
    stored = db.value(
        "SELECT metadata FROM {etl}.checkpoints WHERE client = {client} AND pipeline = {stream}"
    )
    if not stored:
        return Checkpoint()
    cursor = stored.get("replication_key_value")
    return Checkpoint(
        datetime.fromisoformat(cursor) if cursor else None,
        stored.get("base_url"),
        stored.get("shape"),
    )


def write_checkpoint(db: Database, checkpoint: Checkpoint) -> None:
    db.run(
        """INSERT INTO {etl}.checkpoints AS old (client, pipeline, metadata)
           VALUES ({client}, {stream}, {metadata})
           ON CONFLICT (client, pipeline)
           DO UPDATE SET metadata = excluded.metadata, updated_at = now()
           WHERE old.metadata <> excluded.metadata""",
        metadata={
            "replication_key_value": checkpoint.cursor and f"{checkpoint.cursor:%Y-%m-%d %H:%M:%S}",
            "base_url": checkpoint.base_url,
            "shape": checkpoint.shape,
        },
    )
