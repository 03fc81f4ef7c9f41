"""Applies the rules of retries to the schedules that are turned on."""

from collections.abc import Mapping, Sequence
from datetime import datetime

import dagster as dg

from ixc_assets.defs.internals.schedules import evaluated_until, stopped_schedules
from ixc_assets.defs.scheduling.runs import OurRun, Runs
from ixc_assets.defs.watch.memory import Memory
from ixc_assets.monitoring.report import Report
from ixc_assets.monitoring.retries import Tries, count_tries, find_behind, plan_retries
from ixc_assets.monitoring.schedules import Schedule
from ixc_assets.monitoring.slots import Launch, Workload


def catch_up(
    instance: dg.DagsterInstance,
    schedules: Sequence[Schedule],
    reports: Mapping[str, Report],
    stopped: Sequence[OurRun],
    memory: Memory,
    now: datetime,
) -> tuple[list[Launch], dict[str, Tries]]:
    """What to launch, and what `memory.tries` becomes if it is launched."""
    off = stopped_schedules(instance, {each.name for each in schedules})
    running = [schedule for schedule in schedules if schedule.name not in off]
    behind = list(find_behind(running, reports, stopped, memory.first_seen, now))
    # After a restart Dagster evaluates each schedule's last missed tick, at the same time as ours.
    # We leave that tick to it, and only then read the runs, so that nothing is launched twice.
    until = evaluated_until(instance, {each.schedule.name for each in behind})
    ours = [
        each
        for each in behind
        if not each.schedule.missed_tick(until.get(each.schedule.name, now), now)
    ]
    unfinished = Runs(instance, (report.client for report in reports.values())).unfinished()
    launches = plan_retries(
        ours, reports.values(), memory.tries, Workload(unfinished, stopped, now)
    )
    return launches, count_tries(memory.tries, running, reports, behind, launches, now)
