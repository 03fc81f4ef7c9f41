"""Keeps run slots free for short runs. Dagster's queue limits the long ones by their tags."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum

from ixc_assets.config import ClientConfig
from ixc_assets.monitoring.runs import LONG_AFTER, RunFacts, RunStatus
from ixc_assets.monitoring.schedules import Schedule
from ixc_assets.warehouse.etl.activity import Activity

LONG_TAG, BULK_TAG = "ixc/long", "ixc/bulk"


class Weight(Enum):
    SHORT = "short"
    LONG = "long"
    """A first load, which may still be small, or streams that usually take a long time."""
    BULK = "bulk"
    """A full run, or an unfinished load that is already known to be long."""

    @property
    def tags(self) -> dict[str, str]:
        names = {"short": [], "long": [LONG_TAG], "bulk": [LONG_TAG, BULK_TAG]}[self.value]
        return dict.fromkeys(names, "true")


@dataclass(frozen=True)
class Launch:
    client: ClientConfig
    source: str
    """The name of the schedule that it belongs to, or of the client's metrics or mail."""
    full: bool
    weight: Weight
    tables: list[str]


@dataclass(frozen=True)
class Workload:
    """Our runs at one moment."""

    unfinished: Sequence[RunFacts]
    stopped: Sequence[RunFacts]
    now: datetime

    def is_under_way(self, schedule: Schedule, stream: str, activity: Activity) -> bool:
        """Whether it is locked, or in a run that will reach it as soon as a new run would."""
        if activity.is_running:
            return True
        is_short = self._weigh(schedule, activity) is Weight.SHORT
        return any(
            run.syncs(schedule.client.name, stream)
            # A full run may wait in the queue for hours, and ordinary runs go on meanwhile.
            and (run.full == schedule.full or (run.full and run.status is not RunStatus.QUEUED))
            and not (is_short and run.is_long(self.now))
            and not _has_been_reached(activity, run)
            for run in self.unfinished
        )

    def launches(self, schedule: Schedule, due: Mapping[str, Activity]) -> list[Launch]:
        """One run for each weight, so that no quick stream waits for a slow one."""
        groups = defaultdict(list)
        spent = timedelta()
        for stream in sorted(due, key=lambda name: due[name].usual_time or timedelta()):
            if (weight := self._weigh(schedule, due[stream])) is Weight.SHORT:
                spent += due[stream].usual_time or timedelta()
                weight = Weight.SHORT if spent <= LONG_AFTER else Weight.LONG
            if weight is Weight.SHORT or not self._is_queued(schedule, stream):
                groups[weight].append(stream)
        return [
            Launch(schedule.client, schedule.name, schedule.full, weight, groups[weight])
            for weight in Weight
            if groups[weight]
        ]

    def will_build(self, client: str, metric: str, activity: Activity) -> bool:
        """A long run may reach the metric too late for today's snapshot, and a build is cheap."""
        return activity.is_running or any(
            run.syncs(client, metric)
            and not run.is_long(self.now)
            and not _has_been_reached(activity, run)
            for run in self.unfinished
        )

    def _is_queued(self, schedule: Schedule, stream: str) -> bool:
        return any(
            run.status is RunStatus.QUEUED
            and run.full == schedule.full
            and run.syncs(schedule.client.name, stream)
            for run in self.unfinished
        )

    def _weigh(self, schedule: Schedule, activity: Activity) -> Weight:
        ended = activity.ended
        took_long = ended and ended.last_seen_at - ended.started_at > LONG_AFTER
        is_long_load = bool(activity.load) and (
            activity.postponed or (took_long and not activity.success)
        )
        if schedule.full or is_long_load or (activity.postponed and activity.full_asked_at):
            return Weight.BULK
        preempted = (run.id for run in self.stopped if run.was_preempted)
        was_preempted = ended and took_long and ended.dagster_run_id in preempted
        is_slow = (activity.usual_time or timedelta()) > LONG_AFTER
        return Weight.LONG if was_preempted or is_slow or not activity.success else Weight.SHORT


def tag_limits(slots: int) -> dict[str, int]:
    """How many runs with each tag may be in progress, for a queue with so many slots."""
    return {LONG_TAG: max(1, slots - max(1, slots // 4)), BULK_TAG: max(1, slots // 2)}


def long_runs(runs: Iterable[RunFacts], now: datetime) -> list[RunFacts]:
    return [run for run in runs if run.status is RunStatus.STARTED and run.has_run_long(now)]


def to_preempt(
    runs: Sequence[RunFacts], clients: Mapping[str, ClientConfig], limit: int, now: datetime
) -> list[RunFacts]:
    """A tag limit cannot stop a run that turns out long after it starts. The newest lose least."""
    if not any(run.status is RunStatus.QUEUED and not run.is_long(now) for run in runs):
        return []
    long = sorted(long_runs(runs, now), key=lambda run: run.started_at or now, reverse=True)
    return [run for run in long if _can_be_restarted(run, clients)][: max(0, len(long) - limit)]


def _can_be_restarted(run: RunFacts, clients: Mapping[str, ClientConfig]) -> bool:
    if run.has_other_steps or run.has_overrides or run.is_from_command:
        return False
    return any(
        run.syncs(name, stream.name) and (stream.full_schedule if run.full else stream.schedule)
        for name in run.clients
        for stream in clients[name].streams
    )


def _has_been_reached(activity: Activity, run: RunFacts) -> bool:
    """If the run is a full one, an ordinary run that came in between does not count."""
    latest = activity.latest
    if latest and latest.dagster_run_id == run.id:
        return True
    if run.full:
        return bool(activity.last_full_at and activity.last_full_at > run.created_at)
    return bool(latest and latest.started_at > run.created_at)
