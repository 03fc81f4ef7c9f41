"""Runs the same Dagster job as the UI, in this process, and prints a summary of each client."""

import time
from contextlib import closing, suppress
from datetime import UTC, datetime

import dagster as dg
from dagster_postgres.utils import DagsterPostgresException
from sqlalchemy.exc import DBAPIError

from ixc_assets.cli.instance import open_instance
from ixc_assets.cli.metric_results import MetricResults
from ixc_assets.cli.progress import StreamProgress, progress_bar
from ixc_assets.cli.selection import Selection
from ixc_assets.cli.terminal import plain, print_error, print_streams, print_warning, say
from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.defs import in_process, names
from ixc_assets.defs.assembly import build_job
from ixc_assets.defs.metrics import keys_with_metrics
from ixc_assets.defs.streams.options import run_config, run_tags
from ixc_assets.diagnostics.health_report import take_report
from ixc_assets.errors import WarehouseError
from ixc_assets.monitoring.health import NO_DATABASE
from ixc_assets.sync.options import Options
from ixc_assets.warehouse.db.connection import connect
from ixc_assets.warehouse.db.locks import is_stream_locked

_QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}
_HEADERS = (
    "Mode",
    "Rows\nread",
    "Inserted",
    "Updated",
    "Deleted",
    "Rows in\ntable",
    "Dead\nletters",
    "Time",
    "Result",
)
_POLL_SECONDS = 0.5


def run_sync(selection: Selection, options: Options) -> int:
    for error in selection.config.broken.values():
        print_error(error)
    if not (work := list(selection.clients())):
        return 2
    failed = bool(selection.config.broken)
    try:
        with open_instance() as instance:
            for client, streams in work:
                if paused := [stream.name for stream in streams if not stream.enabled]:
                    say(
                        f"{client.name}: These streams are paused by `enabled: false`: {', '.join(paused)}."
                    )
                allowed = _allowed_now(client, streams)
                metrics = MetricResults(client, [stream.name for stream in allowed])
                results = _sync_client(client, allowed, metrics, options, instance)
                _summarize(client, results)
                metrics.summarize()
                if not all(result.has_ended for result in results):
                    print_error("The run was stopped. Run the command again to continue.")
                    return 1
                failed |= any(r.outcome.failure if r.outcome else r.error for r in results)
                failed |= metrics.has_failure
    except (DBAPIError, DagsterPostgresException):
        raise WarehouseError(
            "The connection to Dagster's storage was lost.", "Run the command again."
        ) from None
    return int(failed)


def _allowed_now(client: ClientConfig, streams: list[StreamConfig]) -> list[StreamConfig]:
    now, enabled = datetime.now(UTC), [stream for stream in streams if stream.enabled]
    if closed := [stream for stream in enabled if not client.hours_of(stream).is_open(now)]:
        listed, notice = ", ".join(s.name for s in closed), client.hours_of(closed[0]).notice(now)
        say(f"{client.name}: These streams were not synced: {listed}. {notice}", "yellow")
    return [stream for stream in enabled if stream not in closed]


def _sync_client(
    client: ClientConfig,
    streams: list[StreamConfig],
    metrics: MetricResults,
    options: Options,
    instance: dg.DagsterInstance,
) -> list[StreamProgress]:
    with progress_bar() as bar:
        results = [StreamProgress(bar, client.name, stream.name) for stream in streams]
        left = results
        while left:
            _run(client, {result.stream: result for result in left}, metrics, options, instance)
            if not all(result.has_ended or result.skipped for result in left):
                break
            left = [result for result in left if result.skipped and not result.error]
            _wait_for_any(client, left)
    return results


def _run(
    client: ClientConfig,
    results: dict[str, StreamProgress],
    metrics: MetricResults,
    options: Options,
    instance: dg.DagsterInstance,
) -> None:
    keys = keys_with_metrics(client, results)
    run = in_process.execute(
        build_job(client, lambda stream: results[stream.name].start(), options, metrics.record),
        instance,
        client,
        print_warning,
        run_config=run_config(options) | _QUIET,
        tags=run_tags(options),
        asset_selection=keys if len(results) < len(client.streams) else None,
    )
    for name, result in results.items():
        result.error = _error_of(run, client, name)
    for name in metrics.names:
        if error := _error_of(run, client, name):
            metrics.errors[name] = error


def _error_of(run: dg.ExecuteInProcessResult, client: ClientConfig, asset: str) -> str | None:
    failure = run.failure_data_for_node(names.op_name(client.name, asset))
    if failure and failure.user_failure_data:
        return failure.user_failure_data.description
    if failure and failure.error and "Interrupted" not in str(failure.error.cls_name):
        cause = (failure.error.cause or failure.error).message.strip()
        return f"{client.name}/{asset}: {cause}. For details, open the run {run.run_id} in Dagster's UI."
    return None


def _wait_for_any(client: ClientConfig, skipped: list[StreamProgress]) -> None:
    """It waits between runs, so that it does not occupy one of Dagster's run slots."""
    if not skipped:
        return
    for result in skipped:
        result.skipped = False
        result.say("Waiting for another run of this stream to finish.")
    with suppress(WarehouseError), closing(connect(client)) as db:
        while all(is_stream_locked(db, client.name, result.stream) for result in skipped):
            time.sleep(_POLL_SECONDS)


def _summarize(client: ClientConfig, results: list[StreamProgress]) -> None:
    if not results:
        return
    report = take_report(client)
    rows = (
        _row(r, [NO_DATABASE] if report.error else report.streams[r.stream].problems)
        for r in results
    )
    print_streams(client.name, _HEADERS, rows)
    for result in results:
        if result.error:
            print_error(result.error)
        if result.outcome and result.outcome.failure:
            print_error(f"{result.label}: {result.outcome.failure}")
    if notice := next((result.postponed for result in results if result.postponed), None):
        say(
            f"{client.name}: {notice} Dagster continues the scheduled streams then. If it is not "
            "running, run this command again. A full load keeps the rows that it has read.",
            "yellow",
        )


def _row(result: StreamProgress, problems: list[str]) -> list[object]:
    if not (outcome := result.outcome):
        end = (
            plain("failed", "red")
            if result.error
            else "postponed"
            if result.postponed
            else "stopped"
        )
        return [result.stream, *[None] * (len(_HEADERS) - 1), end]
    changes = outcome.changes
    problem = ", ".join(problems) or (outcome.failure and "differs from IXC")
    return [
        result.stream,
        outcome.mode,
        outcome.extracted,
        changes.inserted,
        changes.updated,
        changes.deleted,
        outcome.table_rows,
        outcome.open_dead_letters.count,
        f"{outcome.duration.total_seconds():.1f}s",
        plain(problem, "red") if problem else plain("ok", "green"),
    ]
