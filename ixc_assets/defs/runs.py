"""Our runs in a Dagster instance, however they were launched. Other projects' are never seen."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import dagster as dg

from ixc_assets.config import ClientConfig
from ixc_assets.config.endpoints import HEALTH_ASSET
from ixc_assets.defs import names
from ixc_assets.defs.internals.runs import planned_steps

LONG_AFTER = timedelta(minutes=2)
BY_HAND, TO_MAKE_ROOM = "by hand", "to make room"

_Status = dg.DagsterRunStatus
_UNFINISHED = [_Status.QUEUED, _Status.STARTING, _Status.STARTED, _Status.CANCELING]
_MOST_STOPPED_RUNS = 200
_MOST_PLANS = 5000

_plans: dict[str, Mapping[str, bool]] = {}
"""A plan's id is a hash of its content."""


@dataclass(frozen=True)
class OurRun:
    run: dg.DagsterRun
    streams: Mapping[str, tuple[str, str]]
    """The client and stream of each step of ours."""
    has_other_steps: bool
    created_at: datetime
    started_at: datetime | None
    ended_at: datetime | None

    @property
    def id(self) -> str:
        return self.run.run_id

    @property
    def clients(self) -> set[str]:
        return {client for client, _ in self.streams.values()}

    @property
    def options(self) -> set[str]:
        """The run options that are turned on."""
        given = (self.run.run_config.get("resources") or {}).get(names.OPTIONS) or {}  # type: ignore[attr-defined]
        return {name for name, value in (given.get("config") or {}).items() if value}

    @property
    def full(self) -> bool:
        return self.run.tags.get(names.FULL_TAG) == "true" or "full" in self.options

    @property
    def only_checks(self) -> bool:
        return self.run.asset_selection is not None and not self.run.asset_selection

    @property
    def gave_way(self) -> bool:
        return self.run.tags.get(names.STOPPED_TAG) == TO_MAKE_ROOM

    def syncs(self, client: str, stream: str) -> bool:
        return names.op_name(client, stream) in self.streams and not self.only_checks

    def has_gone_on(self, now: datetime) -> bool:
        return bool(self.started_at and now - self.started_at > LONG_AFTER)

    def is_long(self, now: datetime) -> bool:
        return self.full or names.LONG_TAG in self.run.tags or self.has_gone_on(now)


class Runs:
    def __init__(self, instance: dg.DagsterInstance, clients: Iterable[ClientConfig]) -> None:
        self._instance = instance
        self._clients = {client.name: client for client in clients}
        self._steps = {
            names.op_name(client.name, stream.name): (client.name, stream.name)
            for client in self._clients.values()
            for stream in client.streams
        } | {names.health_step(name): (name, HEALTH_ASSET) for name in self._clients}

    def unfinished(self) -> list[OurRun]:
        return self.among(self._instance.get_run_records(dg.RunsFilter(statuses=_UNFINISHED)))

    def stopped(self) -> list[OurRun]:
        """The latest that someone stopped, in the UI or with Ctrl-C, or that gave way."""
        filters = [
            dg.RunsFilter(statuses=[_Status.CANCELED]),
            dg.RunsFilter(tags={names.STOPPED_TAG: [BY_HAND, TO_MAKE_ROOM]}),
        ]
        found = (self._instance.get_run_records(each, _MOST_STOPPED_RUNS) for each in filters)
        return self.among(record for records in found for record in records)

    def among(self, records: Iterable[dg.RunRecord]) -> list[OurRun]:
        return [ours for record in records if (ours := self._ours(record)).streams]

    def _ours(self, record: dg.RunRecord) -> OurRun:
        run = record.dagster_run
        steps = self._planned_steps(run)
        # Another project's asset can have a step of the same name.
        streams = {
            s: self._steps[s] for s, is_ours in steps.items() if is_ours and s in self._steps
        }
        if (client := run.tags.get(names.CLIENT_TAG)) in self._clients:
            # Also the streams that have left the config since.
            prefix = names.op_name(client, "")
            streams |= {s: (client, s.removeprefix(prefix)) for s in steps if s.startswith(prefix)}
        return OurRun(
            run,
            streams,
            has_other_steps=len(streams) < len(steps),
            created_at=record.create_timestamp,
            started_at=_moment(record.start_time),
            ended_at=_moment(record.end_time),
        )

    def _planned_steps(self, run: dg.DagsterRun) -> Mapping[str, bool]:
        if not (plan := run.execution_plan_snapshot_id):
            return {}
        if len(_plans) > _MOST_PLANS:
            _plans.clear()
        if (steps := _plans.get(plan)) is None:
            steps = _plans[plan] = planned_steps(self._instance, plan, names.CLIENT_TAG)
        return steps


def tagged_long(instance: dg.DagsterInstance) -> set[str]:
    """The unfinished long runs of any config, since two in one project share the slots."""
    filters = (
        dg.RunsFilter(statuses=_UNFINISHED, tags={t: "true"})
        for t in (names.LONG_TAG, names.FULL_TAG)
    )
    return {
        record.dagster_run.run_id for each in filters for record in instance.get_run_records(each)
    }


def _moment(timestamp: float | None) -> datetime | None:
    return datetime.fromtimestamp(timestamp, UTC) if timestamp else None
