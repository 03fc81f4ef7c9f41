"""What a metric's streams allow right now. It writes nothing."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from ixc_assets.config import ClientConfig
from ixc_assets.metrics.definitions import METRICS
from ixc_assets.metrics.inputs import Reading, read_input
from ixc_assets.metrics.metric import Metric
from ixc_assets.metrics.notes import Note, NoteCode
from ixc_assets.metrics.table import find_table
from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.db.tables import Table
from ixc_assets.warehouse.etl.activity import read_activity


@dataclass(frozen=True)
class Status:
    metric: Metric
    table: Table | None
    """None until it is built."""
    readings: Mapping[str, Reading]
    now: datetime

    @property
    def notes(self) -> list[Note]:
        return [note for reading in self.readings.values() for note in reading.notes]

    @property
    def obstacles(self) -> list[Note]:
        """Why the metric cannot be built."""
        found = []
        for source in self.metric.inputs:
            codes = (
                {NoteCode.STREAM_MISSING, NoteCode.NEVER_SYNCED} if source.is_required else set()
            )
            codes |= {NoteCode.STALE, NoteCode.DIFFERS} if self.metric.is_snapshot else set()
            found += [note for note in self.readings[source.name].notes if note.code in codes]
        return found


def read_status(db: Database, client: ClientConfig) -> list[Status]:
    return [status_of(db, client, metric) for metric in METRICS]


def status_of(db: Database, client: ClientConfig, metric: Metric) -> Status:
    activities, now = read_activity(db, client), db.value("SELECT now()")
    readings = {
        each.name: read_input(db, client, metric, each, activities, now) for each in metric.inputs
    }
    return Status(metric, find_table(db, client, metric), readings, now)
