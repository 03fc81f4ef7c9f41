"""What `check` says about a client's metrics."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from datetime import timedelta

from ixc_assets.catalog.metrics import METRICS
from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.config.cron import overdue_after
from ixc_assets.config.metrics import metrics_of, needed_streams, stream_of
from ixc_assets.diagnostics.check.results import CheckResult, failure
from ixc_assets.errors import IxcAssetsError, quoted
from ixc_assets.metrics.inputs import read_inputs
from ixc_assets.metrics.notes import NoteCode
from ixc_assets.metrics.table import refuse_other_table
from ixc_assets.monitoring.metric_health import crons_that_read_edits
from ixc_assets.warehouse.db.connection import connect
from ixc_assets.warehouse.etl.versioning import HEAD, etl_version

# The config's advice covers the first. A sync or `status` deals with the others.
_SAID_ELSEWHERE = {NoteCode.STREAM_MISSING, NoteCode.NEVER_SYNCED, NoteCode.STALE, NoteCode.DIFFERS}


def check_metrics(client: ClientConfig, can_use_warehouse: bool) -> Iterator[CheckResult]:
    """Its results are not shareable, because they name streams as the user does."""
    advice = list(config_advice(client))
    try:
        advice += warehouse_advice(client) if can_use_warehouse else ()
    except IxcAssetsError as error:
        yield replace(failure(None, "metrics", error), shareable=False)
    yield from (CheckResult(None, "metrics", "note", each, shareable=False) for each in advice)


def config_advice(client: ClientConfig) -> Iterator[str]:
    for metric in METRICS if client.metrics else ():
        absent = [each for each in metric.inputs if not stream_of(client, each)]
        add = f"Add {quoted(each.name for each in absent)} to `endpoints`."
        if metric not in metrics_of(client):
            yield f"{metric.name} is left out. {add}"
            continue
        if absent:
            nulls = {name for each in absent for name in each.feeds}
            yield f"{metric.name} will have null in {quoted(nulls)}. {add}"
        streams = needed_streams(client, metric) if metric.is_snapshot else []
        if rare := [stream.name for stream in streams if not _syncs_daily(stream)]:
            yield (
                f"{metric.name} has no snapshot, and is unhealthy, on a day without a sync of "
                f"{quoted(rare)}. Schedule a sync for every day. From the API, with `strategy: append` "
                "and no `recheck`, it must be a full run."
            )


def warehouse_advice(client: ClientConfig) -> Iterator[str]:
    """What the streams' tables show. Raises if another table has a metric's name."""
    if not (metrics := metrics_of(client)):
        return
    with closing(connect(client)) as db:
        for metric in metrics:
            refuse_other_table(db, client, metric)
            # `check` writes nothing, so it cannot migrate `etl`.
            notes = read_inputs(db, client, metric).notes if etl_version(db, client) == HEAD else []
            yield from (
                f"{metric.name}: {n.message}" for n in notes if n.code not in _SAID_ELSEWHERE
            )


def _syncs_daily(stream: StreamConfig) -> bool:
    crons = crons_that_read_edits(stream) if stream.enabled else []
    return any(overdue_after(cron) < timedelta(days=2) for cron in crons)
