"""Where rows come from. A source knows nothing of PostgreSQL or Dagster."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from datetime import timedelta

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.errors import TransientError
from ixc_assets.sources.api.source import describe_api, open_api
from ixc_assets.sources.protocol import Source, SourceInfo


def describe_source(client: ClientConfig) -> SourceInfo:
    return describe_api(client.api)


def open_source(
    client: ClientConfig,
    stream: StreamConfig,
    connection: Callable[[], AbstractContextManager[object]] = nullcontext,
    on_retry: Callable[[TransientError, timedelta], None] = lambda error, wait: None,
) -> AbstractContextManager[Source]:
    """Each request is sent inside `connection()`, which may wait until a connection is free."""
    return open_api(client, stream, connection, on_retry)
