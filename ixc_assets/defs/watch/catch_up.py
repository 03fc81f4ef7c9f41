"""Starts what the schedules owe: retries, and ticks that were missed or held back."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, timedelta

from ixc_assets.config import StreamConfig
from ixc_assets.config.cron import next_tick, overdue_after
from ixc_assets.defs.runs import OurRun
from ixc_assets.defs.slots import Launch, Slots
from ixc_assets.defs.timetables import Timetable, needs_no_full
from ixc_assets.defs.watch.memory import Memory, Tries
from ixc_assets.monitoring.report import Report
from ixc_assets.warehouse.etl.activity import Activity, Attempt

_FIRST_WAIT = timedelta(minutes=1)
_LONGEST_WAIT = timedelta(minutes=30)
_LONGEST_WAIT_TO_READ_AGAIN = timedelta(hours=12)
"""For a full run or a mismatch, where each try may cost the ERP a whole table."""
_TIME_FOR_A_TICK = timedelta(seconds=55)
"""A schedule's own tick comes first, whether it has just been due or is about to be."""
_MOST_LAUNCHES = 10
"""Dagster creates a tick's runs in turn, while every other schedule waits."""


def catch_up(
    timetables: Iterable[Timetable],
    reports: Mapping[str, Report],
    slots: Slots,
    stopped: Sequence[OurRun],
    memory: Memory,
    minute: datetime,
    now: datetime,
) -> list[Launch]:
    """Ordinary runs before full ones, and the most frequent first. It updates `memory.tries`."""
    launches: list[Launch] = []
    for timetable in sorted(timetables, key=lambda each: (each.full, overdue_after(each.cron))):
        report, due = reports[timetable.client.name], {}
        for stream in () if report.error else timetable.streams:
            activity, label = report.activity[stream.name], f"{timetable.name}/{stream.name}"
            if slots.is_under_way(timetable, stream.name, activity):
                continue
            first_seen = memory.first_seen.get(f"{timetable.client.name}/{stream.name}", now)
            since = behind_since(timetable, stream, activity, first_seen, now)
            if not since or _was_stopped(timetable, stream.name, stopped, now):
                memory.tries.pop(label, None)
            elif now >= _next_try(timetable, activity, since, memory.tries.get(label)):
                due[stream.name] = activity
        if due and len(launches) < _MOST_LAUNCHES and not _ticks_about_now(timetable, minute):
            launches += slots.admit(timetable, due)
    for launch in launches:
        for name in launch.streams:
            label = f"{launch.timetable.name}/{name}"
            count = memory.tries[label].count if label in memory.tries else 0
            memory.tries[label] = Tries(count + 1, now)
    return launches


def behind_since(
    timetable: Timetable,
    stream: StreamConfig,
    activity: Activity,
    first_seen: datetime,
    now: datetime,
) -> datetime | None:
    """When the timetable last failed the stream, if a run now can make that good."""
    ended = activity.ended
    if timetable.full and needs_no_full(stream, activity):
        return None
    if ended and ended.went_wrong and _can_retry(ended):
        was_full = _is_same(ended, activity.latest_full) and not needs_no_full(stream, activity)
        is_fulls_turn = not stream.schedule or bool(was_full and stream.full_schedule)
        if timetable.full == is_fulls_turn:
            return ended.last_seen_at
    if not timetable.full or not stream.schedule:
        missed = _missed_tick(timetable, ended.last_seen_at if ended else first_seen, now)
        if missed or not timetable.full:
            return missed
    # The ordinary schedule must get through first, and a first load is a full one already.
    if not ended or ended.status != "success" or (ended.went_wrong and not _can_retry(ended)):
        return None
    if (tried := activity.latest_full) and tried.went_wrong and not _can_retry(tried):
        return _missed_tick(timetable, tried.last_seen_at, now)
    if activity.full_asked_at:
        return max(activity.full_asked_at, tried.last_seen_at) if tried else activity.full_asked_at
    return _missed_tick(timetable, activity.last_full_at or activity.first_run_at or now, now)


def _is_same(one: Attempt, other: Attempt | None) -> bool:
    return bool(other and one.started_at == other.started_at)


def _can_retry(attempt: Attempt) -> bool:
    # 0.1.0 did not record it.
    return attempt.status != "success" if attempt.can_retry is None else attempt.can_retry


def _missed_tick(timetable: Timetable, since: datetime, now: datetime) -> datetime | None:
    tick = next_tick(timetable.cron, since, timetable.client.timezone)
    return tick if tick < now else None


def _ticks_about_now(timetable: Timetable, minute: datetime) -> bool:
    tick = next_tick(timetable.cron, minute - _TIME_FOR_A_TICK, timetable.client.timezone)
    return tick <= minute + _TIME_FOR_A_TICK


def _next_try(
    timetable: Timetable, activity: Activity, since: datetime, tries: Tries | None
) -> datetime:
    reads_again = timetable.full or (activity.success and activity.success.went_wrong)
    longest = _LONGEST_WAIT_TO_READ_AGAIN if reads_again else _LONGEST_WAIT
    wait: timedelta = min(_FIRST_WAIT * 2 ** min(tries.count if tries else 0, 20), longest)
    # Half a tick early, so that a wait of a minute does not take two.
    return (max(since, tries.last_at) if tries else since) + wait - _FIRST_WAIT / 2


def _was_stopped(
    timetable: Timetable, stream: str, stopped: Iterable[OurRun], now: datetime
) -> bool:
    """Whoever stops a run may be sparing the ERP, so nothing restarts it before its next tick."""
    return any(
        run.syncs(timetable.client.name, stream)
        and (run.full or not timetable.full)
        and not run.gave_way
        and not _missed_tick(timetable, run.ended_at or now, now)
        for run in stopped
    )
