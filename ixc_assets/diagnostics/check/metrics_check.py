"""What `check` says about a client's metrics."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from datetime import timedelta

from ixc_assets.catalog.metrics import METRICS
from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.config.cron import overdue_after
from ixc_assets.config.metrics import (
    inputs_of,
    metrics_of,
    needed_streams,
    required_streams,
    stream_of,
    table_of,
)
from ixc_assets.diagnostics.check.results import CheckResult, failure
from ixc_assets.errors import IxcAssetsError, quoted
from ixc_assets.metrics.inputs import read_inputs
from ixc_assets.metrics.notes import NoteCode, once_each
from ixc_assets.metrics.table import refuse_other_table
from ixc_assets.monitoring.metric_health import crons_that_read_edits
from ixc_assets.warehouse.db.connection import connect
from ixc_assets.warehouse.etl.versioning import HEAD, etl_version

# The config's advice covers the first two. A sync or `status` deals with the others.
_SAID_ELSEWHERE = {
    *(NoteCode.STREAM_MISSING, NoteCode.STREAM_IGNORED),
    *(
        NoteCode.NEVER_SYNCED,
        NoteCode.NOT_BUILT,
        NoteCode.NOT_READY,
        NoteCode.STALE,
        NoteCode.DIFFERS,
    ),
}


def check_metrics(client: ClientConfig, can_use_warehouse: bool) -> Iterator[CheckResult]:
    """Its results are not shareable, because they name streams as the user does."""
    advice = list(config_advice(client))
    try:
        advice += warehouse_advice(client) if can_use_warehouse else ()
    except IxcAssetsError as error:
        yield replace(failure(None, "metrics", error), shareable=False)
    yield from (CheckResult(None, "metrics", "note", each, shareable=False) for each in advice)


def config_advice(client: ClientConfig) -> Iterator[str]:
    built = metrics_of(client)
    for metric in METRICS.values() if client.metrics else ():
        absent = [name for name in required_streams(metric.name) if not stream_of(client, name)]
        if absent and not metric.key:
            yield f"{metric.name} is left out. Add {quoted(absent)} to `endpoints`."
        streams = needed_streams(client, metric) if metric.is_snapshot and not absent else []
        if rare := [stream.name for stream in streams if not _syncs_daily(stream)]:
            yield (
                f"{metric.name} has no snapshot, and is unhealthy, on a day without a sync of "
                f"{quoted(rare)}. Schedule a sync for every day. From the API, with `strategy: append` "
                "and no `recheck`, it must be a full run."
            )
    lacking = defaultdict[tuple[str, str], set[str]](set)
    for source in (each for metric in built for each in inputs_of(client, metric)):
        if not table_of(client, source.name):
            name = required_streams(source.name)[0] if source.name in METRICS else source.name
            effect = "may be wrong" if source.role == "supplement" else "are null"
            lacking[name, effect] |= source.feeds
    for (name, effect), columns in lacking.items():
        lost = (
            f"these columns {effect}: {quoted(sorted(columns))}"
            if columns
            else "cash is not checked"
        )
        yield f"Without `{name}`, {lost}. Add it to `endpoints`."


def warehouse_advice(client: ClientConfig) -> Iterator[str]:
    """What the streams' tables show, once for each cause. Raises if a table has a metric's name."""
    if not (metrics := metrics_of(client)):
        return
    with closing(connect(client)) as db:
        for metric in metrics:
            refuse_other_table(db, client, metric)
        if etl_version(db, client) == HEAD:  # `check` writes nothing, so it cannot migrate `etl`.
            notes = ((each, n) for each in metrics for n in read_inputs(db, client, each).notes)
            yield from once_each(each for each in notes if each[1].code not in _SAID_ELSEWHERE)


def _syncs_daily(stream: StreamConfig) -> bool:
    crons = crons_that_read_edits(stream) if stream.enabled else []
    return any(overdue_after(cron) < timedelta(days=2) for cron in crons)
