"""Protects the snapshots, which cannot be fetched again. The rule is that of `sync/planning/erasure.py`."""

from ixc_assets.config import ClientConfig
from ixc_assets.errors import quoted
from ixc_assets.metrics.metric import Metric
from ixc_assets.metrics.notes import notes_from_json, null_columns
from ixc_assets.metrics.table import Content, table_of
from ixc_assets.sync.options import sync_command
from ixc_assets.warehouse.db.connection import Database


def why_keep_stored(
    db: Database, client: ClientConfig, metric: Metric, content: Content
) -> str | None:
    """A warning, if replacing the day's stored snapshot would lose something."""
    stored = db.row(
        """SELECT to_jsonb(t) -> '_notes' AS notes, (SELECT max(dia) FROM {table}) AS last_day
           FROM {table} t WHERE dia = {day} LIMIT 1""",
        table=table_of(client, metric),
        day=content.day,
    )
    if not stored:
        return None
    lost = metric.figures & null_columns(content.notes) - null_columns(
        notes_from_json(stored.notes)
    )
    if stored.last_day > content.day:
        cause = f"there is a later one, of {stored.last_day}. Check `timezone` and the clock"
    elif lost:
        cause = f"a new one would have no {quoted(metric.in_order(lost))}"
    else:
        return None
    command = sync_command(client, metric.streams_of(client)[0], "accept_erasure")
    return (
        f"The snapshot of {content.day} was not replaced, because {cause}. To replace it anyway, "
        f"run {command}."
    )
