"""Where rows come from. A source knows nothing of PostgreSQL or Dagster."""

from contextlib import AbstractContextManager, nullcontext

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.config.settings import SourceName
from ixc_assets.sources.api.source import describe_api, open_api
from ixc_assets.sources.mariadb.source import describe_mariadb, open_mariadb
from ixc_assets.sources.protocol import Source, SourceInfo, TakeConnection
from ixc_assets.sources.retries import OnRetry


def describe_source(client: ClientConfig, source: SourceName) -> SourceInfo:
    if source == "mariadb":
        assert client.mariadb
        return describe_mariadb(client.mariadb)
    assert client.api
    return describe_api(client.api)


def open_source(
    client: ClientConfig,
    stream: StreamConfig,
    connection: TakeConnection = nullcontext,
    on_retry: OnRetry | None = None,
) -> AbstractContextManager[Source]:
    opener = open_mariadb if stream.source == "mariadb" else open_api
    return opener(client, stream, connection, on_retry)
