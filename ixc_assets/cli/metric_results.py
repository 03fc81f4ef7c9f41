from collections.abc import Collection

from ixc_assets.cli.terminal import plain, print_error, print_table, print_warning
from ixc_assets.config import ClientConfig
from ixc_assets.metrics import Built, metrics_after


class MetricResults:
    """What `sync` did with the metrics that follow the chosen streams of one client."""

    def __init__(self, client: ClientConfig, streams: Collection[str]) -> None:
        self.names = [metric.name for metric in metrics_after(client, streams)]
        self.errors: dict[str, str] = {}
        self._client = client.name
        self._built: dict[str, Built] = {}

    def record(self, built: Built) -> None:
        self._built[built.metric.name] = built
        self.errors.pop(built.metric.name, None)

    def summarize(self) -> None:
        if not self.names:
            return
        print()
        print_table(
            (f"Metrics of {self._client}", "Rows written", "Result"), map(self._row, self.names)
        )
        for name, built in self._built.items():
            for message in built.messages:
                print_warning(f"{self._client}/{name}: {message}")
        for error in self.errors.values():
            print_error(error)

    def _row(self, name: str) -> list[object]:
        if name in self.errors:
            return [name, None, plain("failed", "red")]
        if not (built := self._built.get(name)):
            return [name, None, plain("not built, because a stream did not sync", "red")]
        if built.rows is None:
            return [name, None, plain("not built", "red" if built.obstacles else "yellow")]
        result = f"snapshot of {built.day}" if built.metric.is_snapshot else "ok"
        if built.notes:
            return [name, built.rows, plain(f"{result}, with notes", "yellow")]
        return [name, built.rows, plain(result, "green")]
