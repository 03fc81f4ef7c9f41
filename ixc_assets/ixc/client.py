"""Sends listing requests, and nothing else, retrying what is transient."""

import json
import ssl
import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from datetime import timedelta
from functools import cache
from pathlib import Path
from typing import NamedTuple

import httpx
import tenacity

from ixc_assets.config import ApiConfig, StreamConfig
from ixc_assets.errors import (
    AccessError,
    ConfigError,
    HeavyQueryError,
    SourceError,
    TransientError,
    UnreachableError,
)
from ixc_assets.ixc.pace import Pace
from ixc_assets.ixc.replies import Reply, read_reply

MAX_REPLY_BYTES = 64 * 2**20
MAX_WAIT_S = 300
_SMALLEST_SHRINKING_REQUEST = 20


class Term(NamedTuple):
    column: str
    operator: str
    value: str


@dataclass(frozen=True)
class Query:
    terms: tuple[Term, ...]
    sort: str
    size: int | None = None
    """At most this many rows. None asks for a page of whatever size the server bears."""
    descending: bool = False


class IxcClient:
    """One stream's connection to IXC. Threads may share it."""

    def __init__(
        self,
        api: ApiConfig,
        stream: StreamConfig,
        connection: Callable[[], AbstractContextManager[object]] = nullcontext,
        on_retry: Callable[[TransientError, timedelta], None] = lambda error, wait: None,
    ) -> None:
        """Each request is sent inside `connection`, which may wait for other runs to make room."""
        self.api = api
        self._connection = connection
        self._on_retry = on_retry
        self.pace = Pace(api.max_concurrency, stream.page_size)
        self.requests = 0
        self.abandoned = threading.Event()
        """While set, requests that wait for a retry give up."""
        self._stream = stream
        self._names: tuple[str, ...] = ()
        self._counting = threading.Lock()
        self._http = httpx.Client(
            headers={
                "Authorization": f"Basic {api.token}",
                # Without this header a POST inserts a record.
                "ixcsoft": "listar",
                "User-Agent": "ixc-assets",
            },
            verify=_tls_context(api.ca_bundle),
            timeout=httpx.Timeout(api.timeout.total_seconds(), connect=self._connect_timeout_s),
            limits=httpx.Limits(max_connections=api.max_concurrency),
            follow_redirects=False,
        )

    def close(self) -> None:
        self._http.close()

    def list(self, query: Query) -> Reply:
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(TransientError),
            stop=tenacity.stop_after_attempt(self.api.max_retries + 1),
            wait=tenacity.wait_exponential(self.api.backoff_factor, max=60)
            + tenacity.wait_random(0, self.api.backoff_factor / 2),
            sleep=self._wait,
            before_sleep=self._tell_of_retry,
            reraise=True,
        )
        return retrying(self._attempt, query)

    @property
    def _connect_timeout_s(self) -> float:
        return min(15, self.api.timeout.total_seconds())

    def _tell_of_retry(self, state: tenacity.RetryCallState) -> None:
        error = state.outcome and state.outcome.exception()
        assert isinstance(error, TransientError)
        self._on_retry(error, timedelta(seconds=max(state.upcoming_sleep, error.retry_after_s)))

    def _wait(self, seconds: float) -> None:
        if self.abandoned.wait(seconds):
            raise SourceError("The request was abandoned.")

    def _attempt(self, query: Query) -> Reply:
        while pause := self.pace.pause_s:
            self._wait(pause)
        size = min(query.size or self.pace.page_size, self.pace.page_size)
        with self._counting:
            self.requests += 1
        try:
            with self._connection():
                reply, seconds = self._send(self._body(query, size))
        except TransientError as error:
            if error.retry_after_s > MAX_WAIT_S:
                wait = f"It asks for a wait of over {MAX_WAIT_S // 60} minutes, so run again later."
                raise SourceError(f"{error} {wait}") from None
            self.pace.failed(error.retry_after_s)
            # A count that is too heavy says nothing about the size of pages.
            is_page = query.size is None or query.size > _SMALLEST_SHRINKING_REQUEST
            if isinstance(error, HeavyQueryError) and is_page:
                self.pace.too_heavy(size)
            raise
        self.pace.answered(len(reply.rows), seconds)
        return reply

    def _body(self, query: Query, size: int) -> dict[str, str]:
        prefix = self._stream.filter_prefix
        # An empty value turns the main filter off.
        main, *others = query.terms or (Term(self._stream.pk_column, ">", ""),)
        body = {
            "qtype": f"{prefix}.{main.column}",
            "oper": main.operator,
            "query": main.value,
            "page": "1",
            "rp": str(size),
            "sortname": f"{prefix}.{query.sort}",
            "sortorder": "desc" if query.descending else "asc",
        }
        if others:
            grid = [{"TB": f"{prefix}.{t.column}", "OP": t.operator, "P": t.value} for t in others]
            body["grid_param"] = json.dumps(grid)
        return body

    def _send(self, body: dict[str, str]) -> tuple[Reply, float]:
        url = f"{self.api.base_url}/{self._stream.api_endpoint}"
        started = time.monotonic()
        try:
            with self._http.stream(self.api.method, url, json=body) as response:
                waited = time.monotonic() - started
                content = self._read(response, started + self.api.timeout.total_seconds())
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise _transport_error(error) from None
        reply = read_reply(response.status_code, response.headers, content, self._names)
        self._names = reply.rows.names or self._names
        return reply, waited

    def _read(self, response: httpx.Response, deadline: float) -> bytes:
        chunks = []
        size = 0
        for chunk in response.iter_bytes():
            chunks.append(chunk)
            size += len(chunk)
            if size > MAX_REPLY_BYTES:
                raise HeavyQueryError(
                    f"A reply passed the limit of {MAX_REPLY_BYTES // 2**20} MB. Lower `page_size`."
                )
            if time.monotonic() > deadline:
                raise httpx.ReadTimeout("The reply is trickling in.")
        return b"".join(chunks)


@cache
def _tls_context(ca_bundle: Path | None) -> ssl.SSLContext:
    try:
        return (
            ssl.create_default_context(cafile=ca_bundle)
            if ca_bundle
            else httpx.create_ssl_context()
        )
    except OSError:
        raise ConfigError("`ca_bundle` is not a certificate file in PEM format.") from None


def _transport_error(error: Exception) -> SourceError:
    if isinstance(error, httpx.ReadTimeout):
        return HeavyQueryError(
            "IXC did not answer in time. Raise `timeout_s`, or lower `page_size` and "
            "`max_concurrency`."
        )
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        return AccessError(
            "The server's TLS certificate is not trusted, has expired or is for another name. If "
            "it is self-signed, save it as a PEM file and name that in `ca_bundle`."
        )
    if "WRONG_VERSION_NUMBER" in str(error) or "RECORD_LAYER_FAILURE" in str(error):
        return AccessError("The server does not speak TLS on that port. Check `base_url`.")
    if isinstance(error, httpx.ConnectError | httpx.ConnectTimeout | httpx.InvalidURL):
        return UnreachableError(
            "Cannot connect to IXC. Check `base_url`, and that the firewall lets this machine in."
        )
    return TransientError(
        f"The connection to IXC broke ({type(error).__name__}). Check the network, then run again."
    )
