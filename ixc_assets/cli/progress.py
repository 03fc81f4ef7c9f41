from rich import progress

from ixc_assets.cli.terminal import console, plain
from ixc_assets.sync.report import RESUMING, WAITING, Observer, Outcome


def progress_bar() -> progress.Progress:
    return progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        console=console(stderr=True),
        transient=True,
        refresh_per_second=4,
    )


class StreamProgress(Observer):
    """Shows one stream on the bar while it runs, and keeps how it ended."""

    def __init__(self, bar: progress.Progress, client: str, stream: str) -> None:
        self.stream = stream
        self.label = f"{client}/{stream}"
        self.outcome: Outcome | None = None
        self.error: str | None = None
        self._bar = bar

    def start(self) -> "StreamProgress":
        for finished in self._bar.task_ids:
            self._bar.remove_task(finished)
        self._task = self._bar.add_task(self.label, total=None)
        return self

    def say(self, message: str) -> None:
        if message.startswith((WAITING, RESUMING)):
            self._bar.console.print(plain(f"{self.label}: {message}"), soft_wrap=True)

    def warn(self, message: str) -> None:
        self._bar.console.print(plain(f"{self.label}: {message}", "yellow"), soft_wrap=True)

    def advance(self, rows_read: int, rows_expected: int | None) -> None:
        self._bar.update(self._task, completed=rows_read, total=rows_expected)

    def published(self, outcome: Outcome) -> None:
        self.outcome = outcome
