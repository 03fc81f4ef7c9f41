"""`ixc-assets sync`: runs the same job as the UI, in this process."""

import dagster as dg
from dagster_postgres.utils import DagsterPostgresException
from sqlalchemy.exc import DBAPIError

from ixc_assets.cli.instance import open_instance
from ixc_assets.cli.progress import StreamProgress, progress_bar
from ixc_assets.cli.selection import Selection
from ixc_assets.cli.terminal import complain, plain, print_table
from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.defs import by_hand, names
from ixc_assets.defs.assembly import build_job
from ixc_assets.defs.options import run_config
from ixc_assets.errors import WarehouseError
from ixc_assets.sync.report import Options

_QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}
_HEADERS = ("Mode", "Read", "New", "Changed", "Gone", "Rows", "Dead", "Time", "Result")


def run_sync(selection: Selection, options: Options) -> int:
    for error in selection.config.broken.values():
        complain(error)
    if not (work := list(selection.clients())):
        return 2
    failed = bool(selection.config.broken)
    try:
        with open_instance() as instance:
            # Holds a connection, where Dagster would open a new one for each event.
            instance.optimize_for_webserver(statement_timeout=0, pool_recycle=5, max_overflow=4)
            for client, streams in work:
                results = _sync_client(client, streams, options, instance)
                _summarize(client, results)
                if not all(result.outcome or result.error for result in results):
                    complain("The run was stopped. Run again to carry on.")
                    return 1
                failed |= any(not r.outcome or bool(r.outcome.mismatch) for r in results)
    except (DBAPIError, DagsterPostgresException):
        raise WarehouseError("The connection to Dagster's storage was lost. Run again.") from None
    return int(failed)


def _sync_client(
    client: ClientConfig,
    streams: list[StreamConfig],
    options: Options,
    instance: dg.DagsterInstance,
) -> list[StreamProgress]:
    with progress_bar() as bar:
        results = {s.name: StreamProgress(bar, client.name, s.name) for s in streams}
        job = build_job(client, lambda stream: results[stream.name].start(), full=options.full)
        keys = [dg.AssetKey([client.name, name]) for name in results]
        run = by_hand.execute(
            job,
            instance,
            client,
            lambda fault: complain(fault, "Warning", "yellow"),
            run_config=run_config(options) | _QUIET,
            asset_selection=keys if len(streams) < len(client.streams) else None,
        )
    for name, result in results.items():
        failure = run.failure_data_for_node(names.op_name(client.name, name))
        if failure and failure.user_failure_data:
            result.error = failure.user_failure_data.description
        elif failure and failure.error and "Interrupted" not in str(failure.error.cls_name):
            cause = (failure.error.cause or failure.error).message.strip()
            result.error = f"{result.label}: {cause}. Run {run.run_id} in the UI has the details."
    return list(results.values())


def _summarize(client: ClientConfig, results: list[StreamProgress]) -> None:
    print_table((client.name, *_HEADERS), map(_row, results))
    for result in results:
        if result.error:
            complain(result.error)
        if result.outcome and result.outcome.mismatch:
            complain(f"{result.label}: {result.outcome.mismatch}")
        if result.outcome and result.outcome.stamp_warning:
            complain(f"{result.label}: {result.outcome.stamp_warning}", "Warning", "yellow")


def _row(result: StreamProgress) -> list[object]:
    if not (outcome := result.outcome):
        end = plain("failed", "red") if result.error else "stopped"
        return [result.stream, *[None] * (len(_HEADERS) - 1), end]
    changes = outcome.changes
    return [
        result.stream,
        outcome.mode,
        outcome.extracted,
        changes.inserted,
        changes.updated,
        changes.deleted,
        outcome.table_rows,
        outcome.open_letters.count,
        f"{outcome.duration.total_seconds():.1f}s",
        plain("differs", "red") if outcome.mismatch else plain("ok", "green"),
    ]
