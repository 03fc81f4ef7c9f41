"""Finds out whether a fault affects one endpoint or all of IXC, by trying the other endpoints."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.errors import AccessError, SourceError, TransientError
from ixc_assets.sources.api.http.client import IxcClient
from ixc_assets.sources.api.http.network_errors import NoAnswerError
from ixc_assets.sources.protocol import TakeConnection

_MAX_TIMEOUTS = 2


@contextmanager
def isolating_endpoint_faults(
    client: ClientConfig,
    stream: StreamConfig,
    connection: TakeConnection,
) -> Iterator[None]:
    """Turns an `AccessError` into an error of this stream alone if another endpoint answers.

    Otherwise the `AccessError` ends the client's whole run.
    """
    try:
        yield
    except AccessError as error:
        other = error.endpoint_fault and _answering_endpoint(client, stream, connection)
        if not other:
            raise
        cause = f"`{stream.api_endpoint}` {error.endpoint_fault}, although `{other}` works."
        if error.can_retry:
            raise TransientError(cause, "Run again. If it fails again, ask IXC support.") from None
        raise SourceError(
            cause, "Check `api_endpoint`, and that the API user's group has permission to list it."
        ) from None


def _answering_endpoint(
    client: ClientConfig,
    stream: StreamConfig,
    connection: TakeConnection,
) -> str | None:
    assert client.api
    others = {s.api_endpoint: s for s in client.streams if s.enabled and s.source == "api"}
    others.pop(stream.api_endpoint, None)
    timeouts = 0
    for endpoint, other in others.items():
        with closing(IxcClient(replace(client.api, max_retries=0), other, connection)) as ixc:
            try:
                ixc.ping()
            except NoAnswerError:
                timeouts += 1
                if timeouts == _MAX_TIMEOUTS:
                    return None
            except AccessError as error:
                if not error.endpoint_fault:
                    raise
            except SourceError:
                continue
            else:
                return endpoint
    return None
