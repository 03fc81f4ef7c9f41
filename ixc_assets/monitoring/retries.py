"""Which streams are behind their schedule, after a failure or a missed tick, and when to retry."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import groupby

import msgspec

from ixc_assets.config import StreamConfig
from ixc_assets.config.allowed_hours import AllowedHours
from ixc_assets.config.cron import next_tick, overdue_after
from ixc_assets.monitoring.report import Report
from ixc_assets.monitoring.runs import RunFacts
from ixc_assets.monitoring.slots import Launch, Workload
from ixc_assets.monitoring.timetables import Timetable, needs_no_full
from ixc_assets.warehouse.etl.activity import Activity, Attempt

_FIRST_WAIT = timedelta(minutes=1)
_LONGEST_WAIT = timedelta(minutes=30)
_LONGEST_WAIT_TO_READ_AGAIN = timedelta(hours=12)
"""For a full run, a mismatch or a metric, where each try may read a whole table of the ERP."""
_TIME_FOR_A_TICK = timedelta(seconds=55)
"""A schedule's own tick comes first, whether it has just been due or is about to be."""
_MOST_LAUNCHES = 10
"""Dagster creates the runs of a tick one after another, and the next tick waits for that."""


class Tries(msgspec.Struct, frozen=True):
    count: int
    last_at: datetime


@dataclass(frozen=True)
class Behind:
    timetable: Timetable
    stream: str
    activity: Activity
    since: datetime
    hours: AllowedHours

    @property
    def label(self) -> str:
        return _label(self.timetable, self.stream)


def note_new_streams(
    first_seen: Mapping[str, datetime], reports: Iterable[Report], now: datetime
) -> dict[str, datetime]:
    """When each stream that never synced was first seen. No earlier tick was meant for it."""
    just_before_this_tick = now.replace(second=0, microsecond=0) - timedelta(seconds=1)
    labels = (
        f"{report.client.name}/{stream.name}"
        for report in reports
        for stream in report.client.streams
        if stream.enabled and (report.error or not report.activity[stream.name].success)
    )
    return {label: first_seen.get(label, just_before_this_tick) for label in labels}


def find_behind(
    timetables: Iterable[Timetable],
    reports: Mapping[str, Report],
    stopped: Sequence[RunFacts],
    first_seen: Mapping[str, datetime],
    now: datetime,
) -> Iterator[Behind]:
    """Ordinary runs before full ones, and the most frequent first."""
    for timetable in sorted(timetables, key=lambda each: (each.full, overdue_after(each.cron))):
        report = reports[timetable.client.name]
        for stream in () if report.error else timetable.streams:
            activity = report.activity[stream.name]
            seen_at = first_seen.get(f"{timetable.client.name}/{stream.name}", now)
            since = _behind_since(timetable, stream, activity, seen_at, now)
            if since and not _stays_stopped(timetable, stream.name, activity, stopped, now):
                yield Behind(
                    timetable, stream.name, activity, since, report.client.hours_of(stream)
                )


def plan_retries(
    behind: Iterable[Behind], tries: Mapping[str, Tries], workload: Workload
) -> list[Launch]:
    launches: list[Launch] = []
    for timetable, streams in groupby(behind, lambda each: each.timetable):
        due = {
            each.stream: each.activity
            for each in streams
            if workload.now >= _next_try(each, tries.get(each.label))
            and each.hours.is_open(workload.now)
            and not workload.is_under_way(timetable, each.stream, each.activity)
        }
        if due and len(launches) < _MOST_LAUNCHES and not _ticks_about(timetable, workload.now):
            launches += workload.launches(timetable, due)
    return launches


def count_tries(
    tries: Mapping[str, Tries],
    timetables: Iterable[Timetable],
    reports: Mapping[str, Report],
    behind: Collection[Behind],
    launches: Iterable[Launch],
    now: datetime,
) -> dict[str, Tries]:
    """Adds `launches`, and forgets the streams that are known to have caught up."""
    undecided = {
        _label(timetable, stream.name)
        for timetable in timetables
        for stream in timetable.streams
        if (report := reports[timetable.client.name]).error
        or report.activity[stream.name].is_running
    }
    kept = undecided | {each.label for each in behind}
    counted = {label: each for label, each in tries.items() if label in kept}
    for label in (_label(each.timetable, name) for each in launches for name in each.streams):
        counted[label] = Tries(counted[label].count + 1 if label in counted else 1, now)
    return counted


def _label(timetable: Timetable, stream: str) -> str:
    return f"{timetable.name}/{stream}"


def _behind_since(
    timetable: Timetable,
    stream: StreamConfig,
    activity: Activity,
    first_seen: datetime,
    now: datetime,
) -> datetime | None:
    """When the stream fell behind this timetable, if a run now can bring it up to date."""
    ended = activity.ended
    if timetable.full and needs_no_full(stream, activity):
        return None
    is_the_usual = not timetable.full or not stream.schedule
    if activity.postponed:  # Any run continues it, even if it was a full one.
        return activity.postponed.last_seen_at if is_the_usual else None
    if ended and ended.went_wrong and _can_retry(ended):
        was_full = _is_same(ended, activity.latest_full) and not needs_no_full(stream, activity)
        retry_in_full = not stream.schedule or bool(was_full and stream.full_schedule)
        if timetable.full == retry_in_full:
            return ended.last_seen_at
    if is_the_usual:
        if ended and not ended.went_wrong and activity.metric_findings:
            return ended.last_seen_at
        missed = timetable.missed_tick(ended.last_seen_at if ended else first_seen, now)
        if missed or not timetable.full:
            return missed
    # An ordinary run must succeed first, and a first load is already a full one.
    if not ended or ended.status != "success" or (ended.went_wrong and not _can_retry(ended)):
        return None
    if (tried := activity.latest_full) and tried.went_wrong and not _can_retry(tried):
        return timetable.missed_tick(tried.last_seen_at, now)
    if activity.full_asked_at:
        return max(activity.full_asked_at, tried.last_seen_at) if tried else activity.full_asked_at
    return timetable.missed_tick(activity.last_full_at or activity.first_run_at or now, now)


def _is_same(one: Attempt, other: Attempt | None) -> bool:
    return bool(other and one.started_at == other.started_at)


def _can_retry(attempt: Attempt) -> bool:
    # 0.1.0 did not record it.
    return attempt.status != "success" if attempt.can_retry is None else attempt.can_retry


def _ticks_about(timetable: Timetable, now: datetime) -> bool:
    minute = now.replace(second=0, microsecond=0)
    tick = next_tick(timetable.cron, minute - _TIME_FOR_A_TICK, timetable.client.timezone)
    return tick <= minute + _TIME_FOR_A_TICK


def _next_try(behind: Behind, tries: Tries | None) -> datetime:
    success = behind.activity.success
    is_only_for_a_metric = behind.activity.metric_findings and behind.activity.ended == success
    reads_again = behind.timetable.full or (success and success.went_wrong) or is_only_for_a_metric
    longest = (
        _LONGEST_WAIT_TO_READ_AGAIN
        if reads_again and not behind.activity.postponed
        else _LONGEST_WAIT
    )
    wait: timedelta = min(_FIRST_WAIT * 2 ** min(tries.count if tries else 0, 20), longest)
    # Half a tick early, so that a wait of one minute does not take two.
    return (max(behind.since, tries.last_at) if tries else behind.since) + wait - _FIRST_WAIT / 2


def _stays_stopped(
    timetable: Timetable,
    stream: str,
    activity: Activity,
    stopped: Iterable[RunFacts],
    now: datetime,
) -> bool:
    """Whoever stops a run may be protecting the ERP, so the watch does not start it again.

    That lasts until the schedule's next tick, or until someone starts a run of the same kind.
    """
    attempt = activity.latest_full if timetable.full else activity.latest
    later = [attempt.started_at if attempt else None, activity.last_full_at]
    return any(
        run.syncs(timetable.client.name, stream)
        and (run.full or not timetable.full)
        and not run.was_preempted
        and not timetable.missed_tick(run.ended_at or now, now)
        and not any(moment and moment > (run.ended_at or now) for moment in later)
        for run in stopped
    )
