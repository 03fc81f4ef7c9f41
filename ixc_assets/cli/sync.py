"""`ixc-assets sync`: runs the same job as the UI, in this process."""

from dataclasses import dataclass

import dagster as dg
from dagster_postgres.utils import DagsterPostgresException
from rich import progress
from sqlalchemy.exc import DBAPIError

from ixc_assets.cli.instance import open_instance
from ixc_assets.cli.selection import Selection
from ixc_assets.cli.terminal import complain, console, plain, print_table
from ixc_assets.config import ClientConfig, Config, StreamConfig
from ixc_assets.defs import names
from ixc_assets.defs.assembly import assemble
from ixc_assets.defs.options import run_config
from ixc_assets.errors import WarehouseError
from ixc_assets.sync.report import WAITING, Observer, Options, Outcome

_QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}
_HEADERS = ("Stream", "Mode", "Read", "New", "Changed", "Gone", "Rows", "Dead", "Time", "Result")


@dataclass
class _Line(Observer):
    """One stream's progress bar, and then its line in the summary."""

    label: str
    bars: progress.Progress
    task: progress.TaskID | None = None
    outcome: Outcome | None = None
    error: str = ""

    def start(self) -> "_Line":
        self.task = self.bars.add_task(self.label, total=None)
        return self

    def say(self, message: str) -> None:
        if message == WAITING or message.startswith("Resuming"):
            self.bars.console.print(plain(f"{self.label}: {message}"), soft_wrap=True)

    def warn(self, message: str) -> None:
        self.bars.console.print(plain(f"{self.label}: {message}", "yellow"), soft_wrap=True)

    def advance(self, rows_read: int, rows_expected: int | None) -> None:
        if self.task is not None:
            self.bars.update(self.task, completed=rows_read, total=rows_expected)

    def published(self, outcome: Outcome) -> None:
        self.outcome = outcome

    @property
    def problem(self) -> str | None:
        if not self.outcome:
            return self.error or f"{self.label}: The run stopped before this stream finished."
        return self.outcome.mismatch and f"{self.label}: {self.outcome.mismatch}"


def run_sync(selection: Selection, options: Options) -> int:
    for error in selection.config.broken.values():
        complain(error)
    if not (work := list(selection.clients())):
        return 2
    bars = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        console=console(stderr=True),
        transient=True,
        refresh_per_second=4,
    )
    lines: list[_Line] = []
    try:
        with open_instance() as instance, bars:
            # Holds a connection, where Dagster would open a new one for each event.
            instance.optimize_for_webserver(statement_timeout=0, pool_recycle=5, max_overflow=4)
            for client, streams in work:
                config = selection.config.only(client.name)
                lines += _sync_client(config, client, streams, options, instance, bars)
    except (DBAPIError, DagsterPostgresException):
        raise WarehouseError("The connection to Dagster's storage was lost. Run again.") from None
    _summarize(lines)
    return int(bool(selection.config.broken) or any(line.problem for line in lines))


def _sync_client(
    config: Config,
    client: ClientConfig,
    streams: list[StreamConfig],
    options: Options,
    instance: dg.DagsterInstance,
    bars: progress.Progress,
) -> list[_Line]:
    lines = {stream.name: _Line(f"{client.name}/{stream.name}", bars) for stream in streams}

    def observe(client: ClientConfig, stream: StreamConfig) -> Observer:
        for finished in bars.task_ids:
            bars.remove_task(finished)
        return lines[stream.name].start()

    job = assemble(config, observe).resolve_job_def(names.job_name(client.name, full=options.full))
    some = len(streams) < len(client.streams)
    result = job.execute_in_process(
        run_config=run_config(options) | _QUIET,
        instance=instance,
        asset_selection=[dg.AssetKey([client.name, name]) for name in lines] if some else None,
        raise_on_error=False,
    )
    for name, line in lines.items():
        failure = result.failure_data_for_node(names.op_name(client.name, name))
        if failure and failure.user_failure_data:
            line.error = failure.user_failure_data.description or ""
        elif failure and failure.error:
            cause = (failure.error.cause or failure.error).message.strip()
            line.error = f"{line.label}: {cause} Run {result.run_id} in the UI has the details."
    return list(lines.values())


def _summarize(lines: list[_Line]) -> None:
    print_table(_HEADERS, map(_row, lines))
    for line in lines:
        if line.problem:
            complain(line.problem)
        if line.outcome and line.outcome.stamp_warning:
            complain(f"{line.label}: {line.outcome.stamp_warning}", "Warning", "yellow")


def _row(line: _Line) -> list[object]:
    if not (outcome := line.outcome):
        return [line.label, *[None] * (len(_HEADERS) - 2), plain("failed", "red")]
    changes = outcome.changes
    return [
        line.label,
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
