"""The builds that must follow a stream's sync, in `etl.stream_states`, until they are done.

One that fails or is never reached becomes a finding of that stream. So it is reported like any
other finding, and the stream's retry builds it.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import timedelta

import msgspec

from ixc_assets.config import ClientConfig
from ixc_assets.errors import IxcAssetsError, WarehouseError
from ixc_assets.findings import Finding, FindingCode
from ixc_assets.metrics.definitions import metrics_of
from ixc_assets.metrics.metric import Metric
from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.etl.activity import Activity
from ixc_assets.warehouse.etl.run_log import is_connected
from ixc_assets.warehouse.etl.versioning import HEAD, etl_version

_TIME_TO_REACH_A_METRIC = timedelta(minutes=10)
_NOT_REACHED = "The run ended before it reached the metric. The stream's next sync will build it."


def expect_builds(db: Database, stream: str, metrics: Sequence[str]) -> None:
    """Call it before the stream's publish. The error of an earlier build stays."""
    db.run(
        """INSERT INTO {etl}.stream_states AS old (client, stream, pending_metrics)
           VALUES ({client}, {stream}, {pending}) ON CONFLICT (client, stream)
           DO UPDATE SET pending_metrics = excluded.pending_metrics || old.pending_metrics""",
        stream=stream,
        pending=msgspec.json.encode(dict.fromkeys(metrics)).decode(),
    )


@contextmanager
def recording_result(db: Database, client: ClientConfig, metric: Metric) -> Iterator[None]:
    """A build that finds an obstacle is done too, because the stream in its way reports that."""
    waiting = [n for n, each in _read(db, client).items() if metric.name in each]
    try:
        yield
    except Exception as error:
        if isinstance(error, IxcAssetsError):
            cause = f"{error.cause} {error.fix}".strip()
        else:
            cause = f"It failed with {type(error).__name__}. Its log in Dagster has the details."
        with suppress(WarehouseError):
            _change(db, waiting, "|| jsonb_build_object({name}, {cause})", metric, cause)
        raise
    _change(db, waiting, "- {name}", metric)


def with_metric_findings(
    db: Database, client: ClientConfig, activities: Mapping[str, Activity]
) -> dict[str, Activity]:
    pending = _read(db, client) if client.metrics else {}

    def findings(stream: str) -> Iterator[Finding]:
        for metric in (each for each in metrics_of(client) if each.name in pending[stream]):
            cause = pending[stream][metric.name]
            if cause or _was_not_reached(db, client, metric, activities[stream], activities):
                message = f"{metric.name} is not up to date. {cause or _NOT_REACHED}"
                yield Finding(FindingCode.METRIC_BEHIND, message, can_retry=True)

    return {
        name: replace(activity, metric_findings=(*findings(name),)) if name in pending else activity
        for name, activity in activities.items()
    }


def _was_not_reached(
    db: Database,
    client: ClientConfig,
    metric: Metric,
    activity: Activity,
    activities: Mapping[str, Activity],
) -> bool:
    # A stream that is running, failed or postponed builds the metric when it succeeds.
    needed = [
        activities[each.name].latest for each in metric.needed_streams(client) if each.enabled
    ]
    if not activity.latest or not all(each and each.status == "success" for each in needed):
        return False
    run = activity.latest.dagster_run_id
    attempts = (each.latest for each in activities.values())
    last_seen_at = max(
        each.last_seen_at for each in attempts if each and each.dagster_run_id == run
    )
    is_silent = db.value("SELECT now()") - last_seen_at > _TIME_TO_REACH_A_METRIC
    return is_silent and not is_connected(db, run)


def _read(db: Database, client: ClientConfig) -> dict[str, dict[str, str | None]]:
    """For each stream, its pending metrics and their last errors."""
    if etl_version(db, client) != HEAD:
        return {}
    return dict(
        db.rows(
            """SELECT stream, pending_metrics FROM {etl}.stream_states
               WHERE client = {client} AND pending_metrics <> '{{}}'"""
        )
    )


def _change(
    db: Database, streams: Sequence[str], change: str, metric: Metric, cause: str = ""
) -> None:
    # One row at a time, so that two builds cannot deadlock.
    for stream in streams:
        db.run(
            "UPDATE {etl}.stream_states SET pending_metrics = pending_metrics "
            + change
            + " WHERE client = {client} AND stream = {stream}",
            name=metric.name,
            cause=cause,
            stream=stream,
        )
