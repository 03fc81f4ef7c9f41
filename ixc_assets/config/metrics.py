"""Which metrics a client gets, and which of its streams each one reads."""

from collections.abc import Collection

from ixc_assets import catalog
from ixc_assets.catalog.metrics import METRICS
from ixc_assets.catalog.metrics.metric import Input, Metric
from ixc_assets.config.resolved import ClientConfig, StreamConfig


def stream_of(client: ClientConfig, source: Input) -> StreamConfig | None:
    """The client may have given it another name, or may load the endpoint twice."""
    endpoint = catalog.entries()[source.name].api_endpoint
    streams = (stream for stream in client.streams if stream.api_endpoint == endpoint)
    return min(streams, key=lambda s: (s.name != source.name, bool(s.where)), default=None)


def inputs_of(client: ClientConfig, metric: Metric) -> list[tuple[Input, StreamConfig]]:
    """Those that the client has."""
    return [(each, stream) for each in metric.inputs if (stream := stream_of(client, each))]


def needed_streams(client: ClientConfig, metric: Metric) -> list[StreamConfig]:
    return [stream for each, stream in inputs_of(client, metric) if metric.needs(each)]


def metrics_of(client: ClientConfig) -> list[Metric]:
    """A metric whose required streams are not in the config is left out."""
    return [
        metric
        for metric in (METRICS if client.metrics else ())
        if all(stream_of(client, each) for each in metric.inputs if each.is_required)
    ]


def metrics_after(client: ClientConfig, streams: Collection[str]) -> list[Metric]:
    """The metrics to build again when these streams are synced."""
    return [
        metric
        for metric in metrics_of(client)
        if any(stream.name in streams for _, stream in inputs_of(client, metric))
    ]
