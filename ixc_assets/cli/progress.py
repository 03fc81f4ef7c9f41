from rich import progress

from ixc_assets.cli.terminal import console, plain
from ixc_assets.sync import events
from ixc_assets.sync.outcome import Outcome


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


class StreamProgress:
    """Shows one stream on the bar while it runs, and records how it ended."""

    def __init__(self, bar: progress.Progress, client: str, stream: str) -> None:
        self.stream = stream
        self.label = f"{client}/{stream}"
        self.outcome: Outcome | None = None
        self.error: str | None = None
        self.skipped = False
        self.postponed: str | None = None
        self._bar = bar

    @property
    def has_ended(self) -> bool:
        return bool(self.outcome or self.error or self.postponed)

    def start(self) -> events.Listener:
        for finished in self._bar.task_ids:
            self._bar.remove_task(finished)
        task = self._bar.add_task(self.label, total=None)

        def on_event(event: events.Event) -> None:
            match event:
                case events.Advanced(rows, expected):
                    self._bar.update(task, completed=rows, total=expected)
                case events.Resumed() | events.Waited() | events.Retried() | events.Blocked():
                    self.say(event)
                case events.NewColumns(is_first_load=False):
                    self.say(event)
                case events.Warned():
                    self.say(event, "yellow")
                case events.Skipped():
                    self.skipped = True
                case events.Postponed(notice):
                    self.postponed = notice
                case events.Published(outcome):
                    self.outcome = outcome

        return on_event

    def say(self, message: object, style: str = "") -> None:
        self._bar.console.print(plain(f"{self.label}: {message}", style), soft_wrap=True)
