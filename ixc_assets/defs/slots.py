"""Which streams may start now. A long run is not even queued until there is room for it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum

import dagster as dg

from ixc_assets.defs import names
from ixc_assets.defs.internals.instance import run_slots
from ixc_assets.defs.jobs import FULL_CONFIG, PRIORITY_TAG
from ixc_assets.defs.runs import LONG_AFTER, OurRun, tagged_long
from ixc_assets.defs.timetables import Timetable
from ixc_assets.warehouse.etl.activity import Activity


class Weight(Enum):
    SHORT = "short"
    LONG = "long"
    """A first load, which may yet prove small, or streams that usually take a while."""
    BULK = "bulk"
    """A full run, or a load that has already proved long."""


def most_long_runs(slots: int, weight: Weight = Weight.LONG) -> int:
    return max(1, slots // 2 if weight is Weight.BULK else slots - max(1, slots // 4))


@dataclass(frozen=True)
class Launch:
    timetable: Timetable
    weight: Weight
    streams: list[str]

    def request(self) -> dg.RunRequest:
        client, full = self.timetable.client.name, self.timetable.full
        tags = {names.CLIENT_TAG: client, PRIORITY_TAG: "0"}
        tags |= {names.FULL_TAG: "true"} if full else {}
        tags |= {} if self.weight is Weight.SHORT else {names.LONG_TAG: "true"}
        return dg.RunRequest(
            run_key=f"{self.timetable.name} {self.weight.value}",
            run_config=FULL_CONFIG if full else None,
            asset_selection=[dg.AssetKey([client, stream]) for stream in self.streams],
            tags=tags,
        )


class Slots:
    """Counts what it admits, so one serves a whole tick."""

    def __init__(
        self,
        instance: dg.DagsterInstance,
        unfinished: Sequence[OurRun],
        stopped: Iterable[OurRun],
        now: datetime,
    ) -> None:
        self._slots = run_slots(instance)
        self._unfinished = unfinished
        self._gave_way = {run.id for run in stopped if run.gave_way}
        self._now = now
        self._long_runs = len(
            {run.id for run in unfinished if run.is_long(now)} | tagged_long(instance)
        )

    def is_under_way(self, timetable: Timetable, stream: str, activity: Activity) -> bool:
        """Whether it is locked, or in a run that will come to it as soon as a new one would."""
        if activity.is_running:
            return True
        is_short = self._weigh(timetable, activity) is Weight.SHORT
        return any(
            run.syncs(timetable.client.name, stream)
            and (run.full or not timetable.full)
            and not (is_short and run.is_long(self._now))
            and not _has_had_its_turn(activity, run)
            for run in self._unfinished
        )

    def admit(self, timetable: Timetable, due: Mapping[str, Activity]) -> list[Launch]:
        """At most a short run and a long one. What is in neither is held back."""
        groups: dict[Weight, list[str]] = {weight: [] for weight in Weight}
        spent = timedelta()
        for stream in sorted(due, key=lambda name: due[name].usual_time or timedelta()):
            if (weight := self._weigh(timetable, due[stream])) is Weight.SHORT:
                spent += due[stream].usual_time or timedelta()
                weight = Weight.SHORT if spent <= LONG_AFTER else Weight.LONG
            groups[weight].append(stream)
        launches = []
        if groups[Weight.SHORT]:
            launches.append(Launch(timetable, Weight.SHORT, groups[Weight.SHORT]))
        if groups[Weight.BULK] and self._take_room(Weight.BULK):
            launches.append(
                Launch(timetable, Weight.BULK, groups[Weight.LONG] + groups[Weight.BULK])
            )
        elif groups[Weight.LONG] and self._take_room(Weight.LONG):
            launches.append(Launch(timetable, Weight.LONG, groups[Weight.LONG]))
        return launches

    def _take_room(self, weight: Weight) -> bool:
        has_room = not self._slots or self._long_runs < most_long_runs(self._slots, weight)
        self._long_runs += has_room
        return has_room

    def _weigh(self, timetable: Timetable, activity: Activity) -> Weight:
        ended = activity.ended
        took_long = ended and ended.last_seen_at - ended.started_at > LONG_AFTER
        if timetable.full or (took_long and activity.has_unfinished_load and not activity.success):
            return Weight.BULK
        gave_way = ended and took_long and ended.dagster_run_id in self._gave_way
        is_slow = (activity.usual_time or timedelta()) > LONG_AFTER
        return Weight.LONG if gave_way or is_slow or not activity.success else Weight.SHORT


def _has_had_its_turn(activity: Activity, run: OurRun) -> bool:
    """Where the run is a full one, an ordinary run that came between does not count."""
    latest = activity.latest
    if latest and latest.dagster_run_id == run.id:
        return True
    if run.full:
        return bool(activity.last_full_at and activity.last_full_at > run.created_at)
    return bool(latest and latest.started_at > run.created_at)
