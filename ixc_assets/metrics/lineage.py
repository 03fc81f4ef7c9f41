"""Which columns of which streams each column of a metric comes from."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ixc_assets.catalog.metrics import METRICS
from ixc_assets.catalog.metrics.metric import Input, Metric
from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.config.metrics import inputs_of, required_streams, stream_of, table_of
from ixc_assets.records.columns import Columns
from ixc_assets.warehouse.target.layout import Origin


@dataclass(frozen=True)
class Path:
    """From one column of a stream to the metric's columns that depend on it."""

    stream: StreamConfig
    source: Input
    """How the first metric on the way reads the stream."""
    column: str
    fed: set[str]
    is_direct: bool = True
    is_remembered: bool = False
    """Whether it passes through a table that keeps old values."""


def paths_to(client: ClientConfig, metric: Metric) -> Iterator[Path]:
    for source in inputs_of(client, metric):
        if parent := METRICS.get(source.name):
            for path in paths_to(client, parent) if table_of(client, parent.name) else ():
                if fed := source.fed_by(path.fed):
                    is_remembered = path.is_remembered or parent.is_memory
                    yield replace(path, fed=fed, is_direct=False, is_remembered=is_remembered)
        elif stream := stream_of(client, source.name):
            yield from (Path(stream, source, c, {*fed}) for c, fed in source.reads.items() if fed)


def origins_of(client: ClientConfig, metric: Metric) -> dict[str, Origin]:
    """By the name of each stream whose values the table holds."""
    is_copy = bool(metric.key) and not metric.is_memory
    counted = stream_of(client, required_streams(metric.name)[0])
    found: dict[str, Origin] = {}
    for path in paths_to(client, metric):
        stream, column = path.stream, path.column
        origin = found.setdefault(stream.name, Origin({}, [], is_copy and stream is counted))
        shown = path.fed - {*metric.key} - (set() if is_copy and path.is_direct else metric.figures)
        # An extra that is hidden had no effect on the rows, so they have nothing to erase.
        is_hidden = not Columns(stream, {}).keeps(column)
        if shown and not (column in path.source.extras and is_hidden):
            origin.copies[column] = [*metric.in_order({*origin.copies.get(column, ()), *shown})]
        if path.source.role != "required":
            names = (name for name in shown - metric.figures if metric.types[name] == "text")
            origin.names[:] = metric.in_order({*origin.names, *names})
    return found
