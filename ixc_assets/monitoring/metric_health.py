"""A metric's health, which follows from its own builds and from the health of its streams."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from typing import Literal

from ixc_assets.catalog.metrics.metric import Metric
from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.config.cron import next_tick
from ixc_assets.config.metrics import needed_streams, required_streams, table_of, tables_read
from ixc_assets.findings import Finding, FindingCode, Severity, at_least, with_code
from ixc_assets.monitoring.explanations import failure
from ixc_assets.monitoring.health import NEVER_SYNCED, OVERDUE, Health, health_from
from ixc_assets.sync.options import sync_command
from ixc_assets.warehouse.etl.activity import Activity
from ixc_assets.warehouse.etl.run_log import SKIPPED
from ixc_assets.warehouse.target.layout import METRIC

Flaw = Literal["never_synced", "differs", "stale"]

_ACROSS_MIDNIGHT = timedelta(hours=6)
"""A run may sync one stream before midnight, and reach the metrics after it."""
_TIME_IN_THE_QUEUE = timedelta(hours=6)
"""How long a run may wait for a slot. The warehouse cannot see Dagster's queue."""
_LEAST_TIME_IN_THE_QUEUE = timedelta(minutes=15)
_TIME_TO_REACT = timedelta(hours=2)
"""Late in the day the wait is shorter, so that the alert comes before midnight."""
_TIME_TO_BUILD = timedelta(minutes=10)
_DAYS_TO_CLOSE = 7
"""So that a stream with a weekly schedule has had its run."""
_NOT_BUILT = "It was not built after its streams were synced. The watch builds it, if it is on."


@dataclass(frozen=True)
class MetricHealth:
    health: Health
    due_since: datetime | None = None
    """Set if a build should be tried now. It needs no request to IXC."""


def flaws_of(
    client: ClientConfig, stream: StreamConfig, activity: Activity, now: datetime
) -> list[Flaw]:
    """Why a stream's table does not show IXC as it is today. Each is also the code of a note."""
    if not activity.success:
        return ["never_synced"]
    edits_read_at = _edits_read_at(stream, activity)
    is_fresh = edits_read_at and edits_read_at >= min(
        _midnight(client, now), now - _ACROSS_MIDNIGHT
    )
    found: list[Flaw] = [] if is_fresh and activity.ended == activity.success else ["stale"]
    return [*found, "differs"] if at_least(Severity.MISMATCH, activity.findings) else found


def crons_that_read_edits(stream: StreamConfig) -> list[str]:
    usual = stream.schedule if _reads_edits_daily(stream) else None
    return list(filter(None, [usual, stream.full_schedule]))


def judge_metric(
    client: ClientConfig,
    metric: Metric,
    activities: Mapping[str, Activity],
    streams: Mapping[str, Health],
    earlier: Mapping[str, MetricHealth],
    now: datetime,
) -> MetricHealth:
    """`earlier` has the metrics that this one reads."""
    own, needed = activities[metric.name], needed_streams(client, metric)
    built_for = own.success and own.success.cursor_after
    has_today = built_for and built_for.date() >= _midnight(client, now).date()
    lacks_snapshot = metric.is_snapshot and not has_today

    def result(behind: str = "", due: datetime | None = None, *, state: str = "") -> MetricHealth:
        found = [Finding(FindingCode.METRIC_BEHIND, behind, bool(due))] if behind else []
        waiting = (lacks_snapshot or not own.success) and not (behind or state)
        states = [state] if state else []
        return MetricHealth(
            health_from(client, metric.name, own, states, found, source=METRIC, waiting=waiting),
            due,
        )

    # A snapshot that is lost because only some streams are paused is not what the user asked for.
    relevant = client.streams if metric.is_snapshot else needed
    if not any(stream.enabled for stream in relevant):
        return MetricHealth(health_from(client, metric.name, own, source=METRIC, paused=True))
    if own.ended and own.ended.has_failed:
        cause = failure(f"{client.name}/{metric.name}", own.ended.error, own.ended.error_code)
        return result(cause, own.ended.last_seen_at)

    hindrances, is_new, must_wait = [], False, own.is_running
    required = {table_of(client, name) for name in required_streams(metric.name)}
    fresh = {table_of(client, name) for name in metric.needs_fresh}
    for stream in needed:
        activity, health = activities[stream.name], streams[stream.name]
        flaws, is_required = flaws_of(client, stream, activity, now), stream.name in required
        # The run that syncs this stream, or retries it, builds the metric too.
        must_wait |= bool(activity.live_runs) or (health.has_failed and is_required)
        if any(is_required if flaw == "never_synced" else stream.name in fresh for flaw in flaws):
            must_wait = True
            is_new |= NEVER_SYNCED in health.problems and not activity.live_runs
            hindrances.append(_hindrance(client, stream, flaws, activity, health, now))
    why, today = " ".join(filter(None, hindrances)), _midnight(client, now).date()
    if why and lacks_snapshot:
        return result(f"There is no snapshot of today, and it cannot be taken tomorrow. {why}")
    has_this_month = built_for and built_for.date() >= today.replace(day=1)
    if why and metric.is_memory and not has_this_month and today.day > _DAYS_TO_CLOSE:
        return result(f"It has nothing of this month, so no month can be closed. {why}")
    if must_wait:
        return result(state=NEVER_SYNCED if is_new else "")
    for parent in metric.required_inputs:
        # The run that builds that metric builds this one too, and one cause gives one alert.
        found = earlier[parent].health.findings if parent in earlier else ()
        if behind := with_code(FindingCode.METRIC_BEHIND, found):
            return result(behind[0].message)

    read = {*tables_read(client, metric), *(stream.name for stream in needed)}
    synced = filter(None, (activities[name].success for name in read))
    last = max(synced, key=lambda success: (success.last_seen_at, success.is_run_alive))
    if not own.ended or own.ended.started_at < last.last_seen_at:
        is_late = now - last.last_seen_at > _TIME_TO_BUILD and not last.is_run_alive
        if is_late and not own.latest:  # It was just turned on, or is new in this release.
            return result(due=last.last_seen_at, state=NEVER_SYNCED)
        return result(_NOT_BUILT if is_late else "", last.last_seen_at)
    if own.ended.status == SKIPPED and (lacks_snapshot or metric.is_memory or not own.success):
        # Only a build sees some obstacles, such as a table that someone changed after its sync.
        return result(own.ended.error or _NOT_BUILT, own.ended.last_seen_at)
    return result(due=own.ended.last_seen_at if own.ended.can_retry else None)


def _hindrance(
    client: ClientConfig,
    stream: StreamConfig,
    flaws: list[Flaw],
    activity: Activity,
    health: Health,
    now: datetime,
) -> str | None:
    """Why a stream that bars a snapshot will not be ready today by itself, and what to do."""
    name = f"`{stream.name}`"
    if health.paused:
        return f"{name} is paused. Enable it and sync it, or set `metrics: false`."
    if health.has_failed or "differs" in flaws:
        state = "failed" if health.has_failed else "differs from IXC"
        return f"{name} {state}. Correct that, and sync it today."
    # A new stream waits for its first scheduled time.
    if health.waiting or activity.live_runs or not activity.success:
        return None
    if _is_expected_today(client, stream, activity, now) and OVERDUE not in health.problems:
        return None
    options = () if _reads_edits_daily(stream) else ("full",)
    return (
        f"{name} has not been synced today, and no further run of it is expected. Run "
        f"{sync_command(client, stream, *options)}, and check that it has a daily schedule that is on."
    )


def _is_expected_today(
    client: ClientConfig, stream: StreamConfig, activity: Activity, now: datetime
) -> bool:
    """Whether a tick that reads IXC's edits is still to come, or may be in the queue."""
    tomorrow = _midnight(client, now) + timedelta(days=1)
    is_late_in_the_day = now >= tomorrow - _TIME_TO_REACT
    oldest = now - (_LEAST_TIME_IN_THE_QUEUE if is_late_in_the_day else _TIME_IN_THE_QUEUE)
    hours, last_run = client.hours_of(stream), activity.success and activity.success.last_seen_at
    for cron in crons_that_read_edits(stream):
        since = (last_run if cron == stream.schedule else _edits_read_at(stream, activity)) or now
        # The allowed hours may put an older tick off until today.
        ticks = (next_tick(cron, each, client.timezone) for each in (since, max(since, oldest)))
        if any(oldest < hours.next_open(tick) < tomorrow for tick in ticks):
            return True
    return False


def _reads_edits_daily(stream: StreamConfig) -> bool:
    """With MariaDB, the day's first run proves every value, whatever the strategy."""
    return _every_run_reads_edits(stream) or (stream.source == "mariadb" and stream.reconcile)


def _every_run_reads_edits(stream: StreamConfig) -> bool:
    return stream.strategy != "append" or bool(stream.recheck)


def _edits_read_at(stream: StreamConfig, activity: Activity) -> datetime | None:
    if _every_run_reads_edits(stream):
        return activity.success.last_seen_at if activity.success else None
    return max(filter(None, [activity.last_full_at, activity.last_proof_at]), default=None)


def _midnight(client: ClientConfig, now: datetime) -> datetime:
    return datetime.combine(now.astimezone(client.timezone), time(), client.timezone)
