"""Builds a metric: calculates it, writes its table, and then its union view and its comments."""

from contextlib import closing
from dataclasses import dataclass, field
from datetime import date

from ixc_assets.config import ClientConfig
from ixc_assets.errors import about
from ixc_assets.metrics import snapshots
from ixc_assets.metrics.calculation import calculate
from ixc_assets.metrics.metric import Metric
from ixc_assets.metrics.notes import Note
from ixc_assets.metrics.pending import recording_result
from ixc_assets.metrics.table import find_table, refuse_other_table, write
from ixc_assets.metrics.union_view import update_union
from ixc_assets.sync.events import Blocked
from ixc_assets.warehouse.db.comments import update_comments
from ixc_assets.warehouse.db.connection import Database, connect
from ixc_assets.warehouse.db.locks import release_locks, wait_for_stream
from ixc_assets.warehouse.etl.run_log import mark_alive
from ixc_assets.warehouse.readers.grants import share_with_readers


@dataclass(frozen=True)
class Built:
    metric: Metric
    day: date
    rows: int | None
    """The number of rows written. None if the table was left as it was."""
    notes: list[Note] = field(default_factory=list)
    obstacles: list[Note] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def messages(self) -> list[str]:
        result = "No snapshot was taken." if self.metric.is_snapshot else "It was not built."
        reasons = [note.reason for note in self.obstacles]
        not_built = [" ".join([result, *reasons])] if reasons else []
        return [*not_built, *(note.message for note in self.notes), *self.warnings]


def build_metric(
    client: ClientConfig,
    metric: Metric,
    today: date | None = None,
    accept_erasure: bool = False,
    run_id: str = "",
) -> Built:
    """`today` replaces the client's date, so that a test can build past days."""
    with about(client.name, metric.name), closing(connect(client, run_id)) as db:
        try:
            mark_alive(db, run_id)
            # A build is short, and the one in progress may have read the streams before this run.
            wait_for_stream(db, client.name, metric.name)
            with recording_result(db, client, metric):
                return _build(db, client, metric, today, accept_erasure)
        finally:
            release_locks(db)


def _build(
    db: Database, client: ClientConfig, metric: Metric, today: date | None, accept_erasure: bool
) -> Built:
    warnings: list[str] = []

    def on_blocked(blocker: str) -> None:
        warnings.append(str(Blocked(blocker)))

    refuse_other_table(db, client, metric)
    calculation = calculate(db, client, metric, today)
    content, status = calculation.content, calculation.status
    is_guarded = metric.is_snapshot and status.table and not accept_erasure
    with db.transaction():
        if (
            content
            and is_guarded
            and (why := snapshots.why_keep_stored(db, client, metric, content))
        ):
            warnings.append(why)
            content = None
        if content:
            write(db, client, metric, content, on_blocked)
    if table := find_table(db, client, metric):
        update_comments(db, {table: metric.describe}, None)
        # In its own transaction, so that a view that is in use does not cost the day's snapshot.
        if view := update_union(db, client, metric, on_blocked):
            update_comments(db, {view: metric.describe_union}, view)
        with db.transaction():
            if error := share_with_readers(db, [table], [view] if view else []):
                warnings.append(str(error))
    if not content:
        return Built(metric, calculation.day, None, [], status.obstacles, warnings)
    return Built(metric, calculation.day, len(content.rows), content.notes, [], warnings)
