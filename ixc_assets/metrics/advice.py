"""What `check` says about a client's metrics."""

from collections.abc import Iterator
from contextlib import closing
from datetime import timedelta

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.config.cron import overdue_after
from ixc_assets.errors import quoted
from ixc_assets.metrics.definitions import METRICS, metrics_of
from ixc_assets.metrics.freshness import every_run_sees_edits
from ixc_assets.metrics.notes import NoteCode
from ixc_assets.metrics.status import status_of
from ixc_assets.metrics.table import refuse_other_table
from ixc_assets.warehouse.db.connection import connect

# The config's advice covers the first. A sync or `status` deals with the others.
_SAID_ELSEWHERE = {NoteCode.STREAM_MISSING, NoteCode.NEVER_SYNCED, NoteCode.STALE, NoteCode.DIFFERS}


def config_advice(client: ClientConfig) -> Iterator[str]:
    for metric in METRICS if client.metrics else ():
        absent = [each for each in metric.inputs if not each.stream_of(client)]
        add = f"Add {quoted(each.name for each in absent)} to `endpoints`."
        if metric.missing_streams(client):
            yield f"{metric.name} is left out. {add}"
            continue
        if absent:
            nulls = {name for each in absent for name in each.feeds}
            yield f"{metric.name} will have null in {quoted(nulls)}. {add}"
        streams = metric.needed_streams(client) if metric.is_snapshot else []
        if rare := [stream.name for stream in streams if not _syncs_daily(stream)]:
            yield (
                f"{metric.name} has no snapshot on a day without a sync of {quoted(rare)}. "
                "Schedule a sync for every day. With `strategy: append` and no `recheck`, it must be "
                "a full run."
            )


def warehouse_advice(client: ClientConfig) -> Iterator[str]:
    """What the streams' tables show. Raises if another table has a metric's name."""
    if not (metrics := metrics_of(client)):
        return
    with closing(connect(client)) as db:
        for metric in metrics:
            refuse_other_table(db, client, metric)
            notes = status_of(db, client, metric).notes
            yield from (
                f"{metric.name}: {n.message}" for n in notes if n.code not in _SAID_ELSEWHERE
            )


def _syncs_daily(stream: StreamConfig) -> bool:
    crons = filter(None, [every_run_sees_edits(stream) and stream.schedule, stream.full_schedule])
    return stream.enabled and any(overdue_after(cron) < timedelta(days=2) for cron in crons)
