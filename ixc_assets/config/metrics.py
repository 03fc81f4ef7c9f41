"""Which metrics a client gets, and which of its tables each one reads."""

from collections.abc import Collection
from dataclasses import replace
from functools import cache

from ixc_assets import catalog
from ixc_assets.catalog.metrics import METRICS
from ixc_assets.catalog.metrics.metric import Input, Metric
from ixc_assets.config.resolved import ClientConfig, StreamConfig


def stream_of(client: ClientConfig, name: str) -> StreamConfig | None:
    """The client may have given it another name than the catalog's, or may load the endpoint twice."""
    endpoint = catalog.entries()[name].api_endpoint
    streams = (stream for stream in client.streams if stream.api_endpoint == endpoint)
    return min(streams, key=lambda s: (s.name != name, bool(s.where)), default=None)


@cache
def required_streams(metric: str) -> tuple[str, ...]:
    """By their names in the catalog. The first is the one whose rows are counted."""
    inputs = METRICS[metric].required_inputs
    found = (s for name in inputs for s in (required_streams(name) if name in METRICS else [name]))
    return tuple(dict.fromkeys([*found, *METRICS[metric].also_requires]))


def table_of(client: ClientConfig, name: str) -> str | None:
    """The client's table for a metric or for a stream of the catalog, if it has one."""
    if name in METRICS:
        return name if all(stream_of(client, each) for each in required_streams(name)) else None
    stream = stream_of(client, name)
    return stream.name if stream else None


def metrics_of(client: ClientConfig) -> list[Metric]:
    """A metric whose required streams are not in the config is left out."""
    return [each for each in METRICS.values() if client.metrics and table_of(client, each.name)]


def inputs_of(client: ClientConfig, metric: Metric) -> list[Input]:
    """With `not_churn`, churn does not depend on what IXC says of each reason."""
    return [
        replace(each, reads={**each.reads, "considerar_churn": ()})
        if client.not_churn is not None and "churn" in each.fed_by(["considerar_churn"])
        else each
        for each in metric.inputs
    ]


def tables_read(client: ClientConfig, metric: Metric) -> list[str]:
    return [table for each in metric.inputs if (table := table_of(client, each.name))]


def tables_before(client: ClientConfig, metric: Metric) -> set[str]:
    """Those that it reads, and those that they read."""
    found = set(tables_read(client, metric))
    for name in reversed(METRICS):
        found.update(tables_read(client, METRICS[name]) if name in found else ())
    return found


def needed_streams(client: ClientConfig, metric: Metric) -> list[StreamConfig]:
    """Those that can keep the metric from being built."""
    names = dict.fromkeys([*required_streams(metric.name), *metric.needs_fresh])
    return [stream for name in names if (stream := stream_of(client, name))]


def metrics_after(client: ClientConfig, tables: Collection[str]) -> list[Metric]:
    """The metrics to build again when these streams are synced, or these metrics are built."""
    changed, found = set(tables), []
    for metric in metrics_of(client):
        if not changed.isdisjoint(tables_read(client, metric)):
            changed.add(metric.name)
            found.append(metric)
    return found
