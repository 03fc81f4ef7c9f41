"""What we use of Dagster beyond its public API. Check each one when Dagster is upgraded."""

import ast
import re
from collections import defaultdict
from pathlib import Path

import dagster as dg
from dagster._annotations import is_public

import ixc_assets

SOURCE = Path(ixc_assets.__file__).parent
# By the names that the source gives to objects of these classes.
CLASSES = {
    "instance": [dg.DagsterInstance],
    "job_def": [dg.JobDefinition],
    "job": [dg.JobDefinition],
    "context": [
        dg.AssetExecutionContext,
        dg.ScheduleEvaluationContext,
        dg.InputContext,
        dg.OutputContext,
    ],
}
KNOWN = {
    "cli/sync_runner.py": ["dagster_postgres.utils.DagsterPostgresException"],
    "defs/celery_launcher.py": [
        "dagster._core.launcher.CheckRunHealthResult",
        "dagster._core.launcher.WorkerStatus",
        "dagster_celery.launcher.CeleryRunLauncher",
        "dagster_celery.tags.DAGSTER_CELERY_TASK_ID_TAG",
        "instance.report_run_canceling",
    ],
    "defs/metrics.py": ["context.run"],
    "defs/report_mail.py": ["context.run"],
    "defs/streams/checks.py": ["context.run"],
    "defs/dagster.yaml": ["dagster._core.storage.noop_compute_log_manager"],
    "defs/internals": [
        "context.log_key",
        "dagster._core.remote_origin.RegisteredCodeLocationOrigin",
        "dagster._core.remote_origin.RemoteRepositoryOrigin",
        "dagster._core.scheduler.instigation.TickStatus",
        "dagster._core.storage.tags.REPOSITORY_LABEL_TAG",
        "instance.add_event_listener",
        "instance.add_run_tags",
        "instance.all_instigator_state",
        "instance.daemon_cursor_storage",
        "instance.event_log_storage",
        "instance.get_concurrency_config",
        "instance.get_execution_plan_snapshot",
        "instance.get_records_for_run",
        "instance.get_run_step_stats",
        "instance.get_ticks",
        "instance.handle_new_event",
        "instance.optimize_for_webserver",
        "instance.purge_ticks",
        "instance.report_engine_event",
        "instance.report_run_canceled",
        "instance.report_run_failed",
        "instance.run_launcher",
        "instance.run_monitoring_start_timeout_seconds",
        "instance.run_storage",
        "instance.schedule_storage",
    ],
    "defs/streams/options.py": ["context.run", "job_def.asset_layer"],
    "defs/run_summary.py": ["context.run"],
}


def private_uses(path):
    if path.suffix == ".yaml":
        yield from re.findall(r"dagster\._[\w.]+", path.read_text())
        return
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.ImportFrom) and re.match(r"dagster\w*\.", node.module):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        if isinstance(node, ast.Attribute):
            owner = ast.unparse(node.value).rpartition(".")[2].lstrip("_")
            members = [
                getattr(kind, node.attr)
                for kind in CLASSES.get(owner, ())
                if hasattr(kind, node.attr)
            ]
            if members and not any(map(is_public, members)):
                yield f"{owner}.{node.attr}"


def test_these_are_all_the_private_uses_of_dagster():
    paths = [*SOURCE.rglob("*.py"), *SOURCE.rglob("*.yaml")]
    found = defaultdict(set)
    for path in paths:
        place = path.parent if path.parent.name == "internals" else path
        found[str(place.relative_to(SOURCE))].update(private_uses(path))
    assert {name: sorted(uses) for name, uses in found.items() if uses} == KNOWN
