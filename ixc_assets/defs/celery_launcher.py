"""dagster-celery's run launcher, for an instance that also records runs of `ixc-assets sync`."""

# dagster-celery is an extra, so it may be missing where the types are checked.
# mypy: disable-error-code="import-not-found, import-untyped, misc"

from typing import Any

import dagster as dg
from dagster._core.launcher import CheckRunHealthResult, WorkerStatus
from dagster_celery.launcher import CeleryRunLauncher
from dagster_celery.tags import DAGSTER_CELERY_TASK_ID_TAG


class Launcher(CeleryRunLauncher):
    """The original raises KeyError for a run that no task carries. The watch looks after those."""

    def check_run_worker_health(self, run: dg.DagsterRun) -> Any:
        if DAGSTER_CELERY_TASK_ID_TAG in run.tags:
            return super().check_run_worker_health(run)
        return CheckRunHealthResult(WorkerStatus.RUNNING)

    def terminate(self, run_id: str) -> bool:
        run = self._instance.get_run_by_id(run_id)
        if not run or DAGSTER_CELERY_TASK_ID_TAG not in run.tags:
            return False
        # The original does not say who stopped the run, which would then be retried.
        if run.status != dg.DagsterRunStatus.CANCELING and not run.is_finished:
            self._instance.report_run_canceling(run)
        return bool(super().terminate(run_id))
