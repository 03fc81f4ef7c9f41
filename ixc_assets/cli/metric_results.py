from collections.abc import Collection

from ixc_assets.catalog.metrics.metric import Metric
from ixc_assets.cli.terminal import plain, print_error, print_table, print_warning
from ixc_assets.config import ClientConfig
from ixc_assets.config.metrics import metrics_after
from ixc_assets.errors import quoted
from ixc_assets.findings import Severity, at_least
from ixc_assets.metrics.notes import Note, NoteCode, once_each
from ixc_assets.metrics.publish import Built


class MetricResults:
    """What `sync` did with the metrics that follow the chosen streams of one client."""

    def __init__(self, client: ClientConfig, streams: Collection[str]) -> None:
        self.names = [metric.name for metric in metrics_after(client, streams)]
        self.errors: dict[str, str] = {}
        self._client = client.name
        self._built: dict[str, Built] = {}
        self._warnings: dict[str, None] = {}

    @property
    def has_failure(self) -> bool:
        findings = (finding for built in self._built.values() for finding in built.findings)
        return bool(self.errors or at_least(Severity.FAILURE, findings))

    def record(self, name: str, event: Built | str) -> None:
        if isinstance(event, str):
            self._warnings[f"{self._client}/{name}: {event}"] = None
        else:
            self._built[name] = event
            self.errors.pop(name, None)

    def summarize(self) -> None:
        if not self.names:
            return
        print()
        print_table(
            (f"Metrics of {self._client}", "Rows written", "Result"), map(self._row, self.names)
        )
        built = self._built.values()
        skipped = {
            b.why_skipped: f"{b.metric.name}: {b.why_skipped}" for b in built if b.why_skipped
        }
        noted = _shortened([(each.metric, note) for each in built for note in each.notes])
        for warning in (
            *self._warnings,
            *(f"{self._client}/{w}" for w in (*skipped.values(), *noted)),
        ):
            print_warning(warning)
        for error in self.errors.values():
            print_error(error)

    def _row(self, name: str) -> list[object]:
        if name in self.errors:
            return [name, None, plain("failed", "red")]
        if not (built := self._built.get(name)):
            return [name, None, plain("not built, because a stream did not sync", "red")]
        if built.rows is None:
            return [name, None, plain("not built", "red")]
        if built.findings:
            return [name, built.rows, plain(built.findings[0].code.state, "red")]
        result = f"snapshot of {built.day}" if built.metric.is_snapshot else "ok"
        if built.notes:
            return [name, built.rows, plain(f"{result}, with notes", "yellow")]
        return [name, built.rows, plain(result, "green")]


def _shortened(notes: Collection[tuple[Metric, Note]]) -> list[str]:
    """A small config leaves many streams out on purpose. Those that no `kpi_` lacks share a line."""
    absent = {note.stream for _, note in notes if note.code is NoteCode.STREAM_MISSING}
    absent -= {note.stream for metric, note in notes if not metric.key}
    line = (
        f"metrics: Some columns of the `fato_` tables are null without {quoted(sorted(absent))}. "
        "Run `ixc-assets check` to see them."
    )
    others = once_each(each for each in notes if each[1].stream not in absent)
    return [*others, line] if absent else others
