"""Where rows come from. A source knows nothing of PostgreSQL or Dagster."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from datetime import timedelta

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.config.settings import SourceName
from ixc_assets.errors import TransientError
from ixc_assets.sources.api.source import describe_api, open_api
from ixc_assets.sources.mariadb.source import describe_mariadb, open_mariadb
from ixc_assets.sources.protocol import Source, SourceInfo


def describe_source(client: ClientConfig, source: SourceName) -> SourceInfo:
    if source == "mariadb":
        assert client.mariadb
        return describe_mariadb(client.mariadb)
    assert client.api
    return describe_api(client.api)


def open_source(
    client: ClientConfig,
    stream: StreamConfig,
    connection: Callable[[], AbstractContextManager[object]] = nullcontext,
    on_retry: Callable[[TransientError, timedelta], None] = lambda error, wait: None,
) -> AbstractContextManager[Source]:
    """Each request is sent inside `connection()`, which may wait until a connection is free."""
    opener = open_mariadb if stream.source == "mariadb" else open_api
    return opener(client, stream, connection, on_retry)
