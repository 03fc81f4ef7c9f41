"""Runs a job in this process, for `ixc-assets sync`, and does for it what the watch would."""

import uuid
from collections.abc import Callable
from typing import Any

import dagster as dg

from ixc_assets.config import ClientConfig
from ixc_assets.defs import alerts, dashboard, names
from ixc_assets.defs.internals.runs import tag_run
from ixc_assets.defs.internals.schedules import file_under_location
from ixc_assets.defs.run_summary import is_interruption
from ixc_assets.defs.scheduling.runs import BY_HAND, Runs
from ixc_assets.diagnostics.health_report import take_report
from ixc_assets.monitoring.problems import RunContext
from ixc_assets.monitoring.schedules import schedules_of

_SECONDS_TO_SEND_ALERTS = 30


def execute(
    job: dg.JobDefinition,
    instance: dg.DagsterInstance,
    client: ClientConfig,
    warn: Callable[[str], None],
    **arguments: Any,
) -> dg.ExecuteInProcessResult:
    run_id = str(uuid.uuid4())
    file_under_location(instance, run_id, {each.name for each in schedules_of(client)})
    tags = {**arguments.pop("tags", {}), names.BY_HAND_TAG: "sync"}
    result = job.execute_in_process(
        instance=instance, run_id=run_id, tags=tags, raise_on_error=False, **arguments
    )
    if was_stopped := any(map(is_interruption, result.all_events)):
        tag_run(instance, run_id, {names.STOPPED_TAG: BY_HAND})
    report = take_report(client)
    dashboard.refresh(instance, {client.name: report.health}, {client.name: client})
    if client.webhook_url and not was_stopped:
        known = RunContext(stopped=Runs(instance, [client]).stopped())
        for delivery in alerts.send_alerts(instance, [report], known, _SECONDS_TO_SEND_ALERTS):
            if delivery.failure:
                warn(str(delivery))
    return result
