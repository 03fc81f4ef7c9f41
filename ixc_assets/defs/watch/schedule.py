from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

import dagster as dg

from ixc_assets.defs import names
from ixc_assets.defs.config.live import LiveConfig
from ixc_assets.defs.internals.schedules import is_preview
from ixc_assets.defs.streams.jobs import catch_up_job
from ixc_assets.defs.watch.tick import watch


def watch_definitions(config: LiveConfig, prefix: str) -> dg.Definitions:
    name, clients = f"{prefix}_watch", config.loaded.clients.values()
    jobs = [catch_up_job(f"{prefix}_catch_up", clients)] if clients else []

    def tick(context: dg.ScheduleEvaluationContext) -> Iterator[Any]:
        now, preview = datetime.now(UTC), is_preview(context)
        current, replaced = config.current(), config.replaced_names(now)
        result = watch(context.instance, current, name, now, replaced, preview=preview)
        yield from result if isinstance(result, list) else [result]

    schedule = dg.ScheduleDefinition(
        name=name,
        # If every client is broken it launches nothing, but a schedule must name a job.
        job_name=jobs[0].name if jobs else names.job_name(next(iter(config.loaded.broken))),
        description="Ends dead runs, retries failed syncs, starts the mail of reports, refreshes "
        "the dashboards, sends alerts and deletes old runs. Leave it on.",
        cron_schedule="* * * * *",
        execution_timezone="UTC",
        execution_fn=tick,
        default_status=dg.DefaultScheduleStatus.RUNNING,
    )
    return dg.Definitions(jobs=jobs, schedules=[schedule])
