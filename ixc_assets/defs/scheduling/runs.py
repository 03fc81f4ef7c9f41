"""Our runs in a Dagster instance, however they were launched. Other projects' runs are left out."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

import dagster as dg

from ixc_assets.catalog.metrics import METRIC_TABLES
from ixc_assets.config import ClientConfig
from ixc_assets.config.endpoints import HEALTH_ASSET, REPORT_MAIL
from ixc_assets.defs import names
from ixc_assets.defs.internals.runs import planned_steps
from ixc_assets.monitoring.runs import RunFacts, RunStatus
from ixc_assets.monitoring.slots import LONG_TAG

BY_HAND, PREEMPTED = "by hand", "to make room"
"""The values of `names.STOPPED_TAG`, which Dagster stores."""

_UNFINISHED = {
    dg.DagsterRunStatus.QUEUED: RunStatus.QUEUED,
    dg.DagsterRunStatus.STARTING: RunStatus.STARTING,
    dg.DagsterRunStatus.STARTED: RunStatus.STARTED,
    dg.DagsterRunStatus.CANCELING: RunStatus.CANCELING,
}
_MOST_STOPPED_RUNS = 200
_MOST_PLANS = 5000

_plans: dict[str, Mapping[str, bool]] = {}
"""A plan's id is a hash of its content."""


@dataclass(frozen=True, kw_only=True)
class OurRun(RunFacts):
    run: dg.DagsterRun


class Runs:
    def __init__(self, instance: dg.DagsterInstance, clients: Iterable[ClientConfig]) -> None:
        self._instance = instance
        self._clients = {client.name: client for client in clients}
        self._full_jobs = {names.job_name(name, full=True) for name in self._clients}
        self._steps = {
            names.op_name(client.name, table): (client.name, table)
            for client in self._clients.values()
            for table in (*(stream.name for stream in client.streams), *METRIC_TABLES, REPORT_MAIL)
        } | {names.health_step(name): (name, HEALTH_ASSET) for name in self._clients}

    def unfinished(self) -> list[OurRun]:
        return self.among(self._instance.get_run_records(dg.RunsFilter(statuses=[*_UNFINISHED])))

    def stopped(self) -> list[OurRun]:
        """The latest that were preempted, or that someone stopped in the UI or with Ctrl-C."""
        filters = [
            dg.RunsFilter(statuses=[dg.DagsterRunStatus.CANCELED]),
            dg.RunsFilter(tags={names.STOPPED_TAG: [BY_HAND, PREEMPTED]}),
        ]
        found = (self._instance.get_run_records(each, _MOST_STOPPED_RUNS) for each in filters)
        return self.among(record for records in found for record in records)

    def among(self, records: Iterable[dg.RunRecord]) -> list[OurRun]:
        return [ours for record in records if (ours := self._ours(record)).streams]

    def _ours(self, record: dg.RunRecord) -> OurRun:
        run = record.dagster_run
        steps, options = self._planned_steps(run), _options_turned_on(run)
        # Another project's asset can have a step of the same name.
        streams = {
            s: self._steps[s] for s, is_ours in steps.items() if is_ours and s in self._steps
        }
        if (client := run.tags.get(names.CLIENT_TAG)) in self._clients:
            # Also the streams that have left the config since.
            prefix = names.op_name(client, "")
            streams |= {s: (client, s.removeprefix(prefix)) for s in steps if s.startswith(prefix)}
        return OurRun(
            run=run,
            id=run.run_id,
            status=_UNFINISHED.get(run.status, RunStatus.FINISHED),
            streams=streams,
            created_at=record.create_timestamp,
            started_at=_moment(record.start_time),
            ended_at=_moment(record.end_time),
            # A run that is launched by Materialize has neither the job's tags nor its config.
            full=run.job_name in self._full_jobs
            or run.tags.get(names.FULL_TAG) == "true"
            or "full" in options,
            only_checks=not run.asset_selection and bool(run.asset_check_selection),
            has_other_steps=len(streams) < len(steps),
            has_overrides=bool(options - {"full"}),
            is_from_command=names.BY_HAND_TAG in run.tags,
            is_tagged_long=LONG_TAG in run.tags,
            was_preempted=run.tags.get(names.STOPPED_TAG) == PREEMPTED,
        )

    def _planned_steps(self, run: dg.DagsterRun) -> Mapping[str, bool]:
        if not (plan := run.execution_plan_snapshot_id):
            return {}
        if len(_plans) > _MOST_PLANS:
            _plans.clear()
        if (steps := _plans.get(plan)) is None:
            steps = _plans[plan] = planned_steps(self._instance, plan, names.CLIENT_TAG)
        return steps


def _options_turned_on(run: dg.DagsterRun) -> set[str]:
    resources: Any = run.run_config.get("resources") or {}
    config = (resources.get(names.OPTIONS) or {}).get("config") or {}
    return {name for name, value in config.items() if value}


def _moment(timestamp: float | None) -> datetime | None:
    return datetime.fromtimestamp(timestamp, UTC) if timestamp else None
