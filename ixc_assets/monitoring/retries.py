"""Which streams and metrics are behind, after a failure or a missed tick, and when to retry."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import groupby

import msgspec

from ixc_assets.config import StreamConfig
from ixc_assets.config.allowed_hours import AllowedHours
from ixc_assets.config.cron import next_tick, overdue_after
from ixc_assets.config.endpoints import REPORT_MAIL
from ixc_assets.config.metrics import metrics_after
from ixc_assets.monitoring.report import Report
from ixc_assets.monitoring.runs import RunFacts
from ixc_assets.monitoring.schedules import Schedule, needs_no_full
from ixc_assets.monitoring.slots import Launch, Weight, Workload
from ixc_assets.warehouse.etl.activity import Activity

_FIRST_WAIT = timedelta(minutes=1)
_LONGEST_WAIT = timedelta(minutes=30)
_LONGEST_WAIT_TO_READ_AGAIN = timedelta(hours=12)
"""For a full run or a mismatch, where each try may read a whole table of the ERP."""
_TIME_FOR_A_TICK = timedelta(seconds=55)
"""A schedule's own tick comes first, whether it has just been due or is about to be."""
_MOST_LAUNCHES = 10
"""Dagster creates the runs of a tick one after another, and the next tick waits for that."""
_MOST_MAIL_RUNS = 2
"""So that a slow mail server holds few run slots."""


class Tries(msgspec.Struct, frozen=True):
    count: int
    last_at: datetime


@dataclass(frozen=True)
class Behind:
    schedule: Schedule
    stream: str
    activity: Activity
    since: datetime
    hours: AllowedHours

    @property
    def label(self) -> str:
        return _label(self.schedule.name, self.stream)

    @property
    def longest_wait(self) -> timedelta:
        success = self.activity.success
        reads_again = self.schedule.full or (success and success.went_wrong)
        is_costly = reads_again and not self.activity.postponed
        return _LONGEST_WAIT_TO_READ_AGAIN if is_costly else _LONGEST_WAIT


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
    schedules: Iterable[Schedule],
    reports: Mapping[str, Report],
    stopped: Sequence[RunFacts],
    first_seen: Mapping[str, datetime],
    now: datetime,
) -> Iterator[Behind]:
    """Ordinary runs before full ones, and the most frequent first."""
    for schedule in sorted(schedules, key=lambda each: (each.full, overdue_after(each.cron))):
        report = reports[schedule.client.name]
        for stream in () if report.error else schedule.streams:
            activity = report.activity[stream.name]
            seen_at = first_seen.get(f"{schedule.client.name}/{stream.name}", now)
            since = _behind_since(schedule, stream, activity, seen_at, now)
            if since and not _stays_stopped(schedule, stream.name, activity, stopped, now):
                yield Behind(schedule, stream.name, activity, since, report.client.hours_of(stream))


def plan_retries(
    behind: Iterable[Behind],
    reports: Collection[Report],
    tries: Mapping[str, Tries],
    workload: Workload,
) -> list[Launch]:
    launches: list[Launch] = []
    for schedule, streams in groupby(behind, lambda each: each.schedule):
        due = {
            each.stream: each.activity
            for each in streams
            if workload.now >= _next_try(each.since, tries.get(each.label), each.longest_wait)
            and each.hours.is_open(workload.now)
            and not workload.is_under_way(schedule, each.stream, each.activity)
        }
        if due and len(launches) < _MOST_LAUNCHES and not _ticks_about(schedule, workload.now):
            launches += workload.launches(schedule, due)
    for report in reports:
        client, source = report.client, _metrics_source(report)
        synced = [name for each in launches if each.client is client for name in each.tables]
        metrics = [
            name
            for name, metric in report.metrics.items()
            if metric.due_since
            and workload.now >= _next_try(metric.due_since, tries.get(_label(source, name)))
            and not workload.will_build(client.name, name, report.activity[name])
            and name not in (each.name for each in metrics_after(client, synced))
        ]
        if metrics and len(launches) < _MOST_LAUNCHES:
            launches.append(Launch(client, source, False, Weight.SHORT, metrics))
    return launches + _plan_mail(reports, tries, workload)


def _plan_mail(
    reports: Collection[Report], tries: Mapping[str, Tries], workload: Workload
) -> list[Launch]:
    """Those that have waited longest go first, so that one failing client delays no other."""
    due, free = [], _MOST_MAIL_RUNS
    for report in reports:
        client, source = report.client, _mail_source(report)
        if any(run.syncs(client.name, REPORT_MAIL) for run in workload.unfinished):
            free -= 1
        elif report.mail and report.mail.due_since:
            at = _next_try(report.mail.due_since, tries.get(_label(source, REPORT_MAIL)))
            launch = Launch(client, source, False, Weight.LONG, [REPORT_MAIL])
            due += [(at, launch)] if at <= workload.now else []
    return [launch for _, launch in sorted(due, key=lambda each: each[0])][: max(0, free)]


def count_tries(
    tries: Mapping[str, Tries],
    schedules: Iterable[Schedule],
    reports: Mapping[str, Report],
    behind: Collection[Behind],
    launches: Iterable[Launch],
    now: datetime,
) -> dict[str, Tries]:
    """Adds `launches`, and forgets the tables that are known to have caught up."""
    undecided = {
        _label(schedule.name, stream.name)
        for schedule in schedules
        for stream in schedule.streams
        if (report := reports[schedule.client.name]).error
        or report.activity[stream.name].is_running
    }
    unbuilt = {
        _label(_metrics_source(report), name)
        for report in reports.values()
        for name, metric in report.metrics.items()
        if metric.due_since or report.activity[name].is_running
    }
    unsent = {
        _label(_mail_source(report), REPORT_MAIL)
        for report in reports.values()
        if report.mail and report.mail.due_since
    }
    kept = undecided | unbuilt | unsent | {each.label for each in behind}
    counted = {label: each for label, each in tries.items() if label in kept}
    for label in (_label(each.source, name) for each in launches for name in each.tables):
        counted[label] = Tries(counted[label].count + 1 if label in counted else 1, now)
    return counted


def _metrics_source(report: Report) -> str:
    return f"{report.client.identifier}_metrics"


def _mail_source(report: Report) -> str:
    return f"{report.client.identifier}_mail"


def _label(source: str, table: str) -> str:
    return f"{source}/{table}"


def _behind_since(
    schedule: Schedule,
    stream: StreamConfig,
    activity: Activity,
    first_seen: datetime,
    now: datetime,
) -> datetime | None:
    """When the stream fell behind this schedule, if a run now can bring it up to date."""
    ended = activity.ended
    if schedule.full and needs_no_full(stream, activity):
        return None
    is_the_usual = not schedule.full or not stream.schedule
    if activity.postponed:  # Any run continues it, even if it was a full one.
        return activity.postponed.last_seen_at if is_the_usual else None
    if ended and ended.went_wrong and ended.can_retry:
        was_full = ended == activity.latest_full and not needs_no_full(stream, activity)
        retry_in_full = not stream.schedule or bool(was_full and stream.full_schedule)
        if schedule.full == retry_in_full:
            return ended.last_seen_at
    if is_the_usual:
        missed = schedule.missed_tick(ended.last_seen_at if ended else first_seen, now)
        if missed or not schedule.full:
            return missed
    # An ordinary run must succeed first, and a first load is already a full one.
    if not ended or ended.status != "success" or (ended.went_wrong and not ended.can_retry):
        return None
    if (tried := activity.latest_full) and tried.went_wrong and not tried.can_retry:
        return schedule.missed_tick(tried.last_seen_at, now)
    if activity.full_asked_at:
        return max(activity.full_asked_at, tried.last_seen_at) if tried else activity.full_asked_at
    return schedule.missed_tick(activity.last_full_at or activity.first_run_at or now, now)


def _ticks_about(schedule: Schedule, now: datetime) -> bool:
    minute = now.replace(second=0, microsecond=0)
    tick = next_tick(schedule.cron, minute - _TIME_FOR_A_TICK, schedule.client.timezone)
    return tick <= minute + _TIME_FOR_A_TICK


def _next_try(since: datetime, tries: Tries | None, longest: timedelta = _LONGEST_WAIT) -> datetime:
    wait: timedelta = min(_FIRST_WAIT * 2 ** min(tries.count if tries else 0, 20), longest)
    # Half a tick early, so that a wait of one minute does not take two.
    return (max(since, tries.last_at) if tries else since) + wait - _FIRST_WAIT / 2


def _stays_stopped(
    schedule: Schedule,
    stream: str,
    activity: Activity,
    stopped: Iterable[RunFacts],
    now: datetime,
) -> bool:
    """Whoever stops a run may be protecting the ERP, so the watch does not start it again.

    That lasts until the schedule's next tick, or until someone starts a run of the same kind.
    """
    attempt = activity.latest_full if schedule.full else activity.latest
    later = [attempt.started_at if attempt else None, activity.last_full_at]
    return any(
        run.syncs(schedule.client.name, stream)
        and (run.full or not schedule.full)
        and not run.was_preempted
        and not schedule.missed_tick(run.ended_at or now, now)
        and not any(moment and moment > (run.ended_at or now) for moment in later)
        for run in stopped
    )
