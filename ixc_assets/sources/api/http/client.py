"""Sends listing requests to IXC, and retries after transient errors. It never writes to IXC."""

import json
import threading
from contextlib import nullcontext
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from ixc_assets.config import ApiConfig, StreamConfig
from ixc_assets.errors import (
    AccessError,
    HeavyQueryError,
    OutsideHoursError,
    SourceError,
    TransientError,
)
from ixc_assets.records.columns import date_columns
from ixc_assets.sources.api.http.error_replies import TryLaterError, WrongHourError
from ixc_assets.sources.api.http.masking import masking_values
from ixc_assets.sources.api.http.network_errors import NoAnswerError, hang_error
from ixc_assets.sources.api.http.replies import ListingReply, ReplyReader
from ixc_assets.sources.api.http.throttle import Throttle
from ixc_assets.sources.api.http.transport import Transport
from ixc_assets.sources.protocol import TakeConnection
from ixc_assets.sources.retries import OnRetry, Retrier

MAX_WAIT_S = 300
_SMALL_REQUEST_ROWS = 20
_CLOCK_DIFFERENCE = timedelta(minutes=15)
"""How far IXC's clock may be from ours, when the allowed hours begin or end."""


class FilterTerm(NamedTuple):
    column: str
    operator: str
    value: str


@dataclass(frozen=True)
class Query:
    terms: tuple[FilterTerm, ...]
    sort: str
    size: int | None = None
    """The maximum number of rows. None uses the throttle's current page size."""
    descending: bool = False


class IxcClient:
    """One stream's connection to IXC. Threads may share it."""

    def __init__(
        self,
        api: ApiConfig,
        stream: StreamConfig,
        connection: TakeConnection = nullcontext,
        on_retry: OnRetry | None = None,
    ) -> None:
        self.api = api
        self._connection = connection
        self.throttle = Throttle(api.max_concurrency, stream.page_size)
        self.requests = 0
        self._retrier = Retrier(api, on_retry)
        self.cancelled = self._retrier.cancelled
        self._stream = stream
        self._requests_lock = threading.Lock()
        self._reader = ReplyReader(stream.entry, date_columns(stream))
        self._transport = Transport(api)

    def close(self) -> None:
        self._transport.close()

    def list(self, query: Query) -> ListingReply:
        timeouts = 0

        def is_worth_retrying(error: TransientError) -> bool:
            nonlocal timeouts
            if not isinstance(error, NoAnswerError):
                return True
            # Each attempt costs a whole timeout. A page is retried because a smaller one may
            # succeed. A request for one row cannot be made smaller, so it is retried only once.
            timeouts += 1
            is_one_row = query.size == 1
            if timeouts == (1 if is_one_row else 2):
                self._raise_if_down()
            return not is_one_row or timeouts == 1

        return self._retrier.call(lambda: self._attempt(query), is_worth_retrying)

    def ping(self) -> None:
        """Sends the cheapest possible query, with no retry."""
        key = self._stream.pk_column
        self._send(self._body(Query((FilterTerm(key, "=", "0"),), key), 1))

    def _raise_if_down(self) -> None:
        """After a timeout, finds out whether the whole server hangs or only this query is slow."""
        self._retrier.wait(0)
        try:
            self.ping()
        except NoAnswerError:
            raise hang_error(self._transport.proxy).or_one_endpoint("does not answer") from None
        except AccessError:
            raise
        except SourceError:
            return

    def _attempt(self, query: Query) -> ListingReply:
        while pause := self.throttle.pause_s:
            self._retrier.wait(pause)
        size = min(query.size or self.throttle.page_size, self.throttle.page_size)
        try:
            with masking_values(term.value for term in query.terms):
                reply, waited = self._send(self._body(query, size))
        except TransientError as error:
            if error.retry_after_s > MAX_WAIT_S:
                later = TryLaterError(
                    f"{error.cause} It asks for a wait of more than {MAX_WAIT_S // 60} minutes, so "
                    "run again later.",
                    error.fix,
                )
                fault = error.endpoint_fault if isinstance(error, AccessError) else ""
                raise later.or_one_endpoint(fault) from None
            self.throttle.failed(error.retry_after_s)
            # If a count is too heavy, the page size is not the cause, so it stays the same.
            is_page = query.size is None or query.size > _SMALL_REQUEST_ROWS
            if isinstance(error, HeavyQueryError) and is_page:
                self.throttle.too_heavy(size)
            raise
        self.throttle.answered(len(reply.rows), waited.total_seconds())
        return reply

    def _body(self, query: Query, size: int) -> dict[str, str]:
        prefix = self._stream.filter_prefix
        # An empty value turns the main filter off.
        main, *others = query.terms or (FilterTerm(self._stream.pk_column, ">", ""),)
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

    def _send(self, body: dict[str, str]) -> tuple[ListingReply, timedelta]:
        hours = self.api.allowed_hours
        with self._connection():
            # Checked after the wait for a connection, which may be long.
            if not hours.is_open(now := datetime.now(UTC)):
                raise OutsideHoursError(hours.notice(now))
            with self._requests_lock:
                self.requests += 1
            response = self._transport.send(self._stream.api_endpoint, body)
        try:
            reply = self._reader.read(response.status, response.headers, response.body)
        except WrongHourError:
            if hours.is_open(now - _CLOCK_DIFFERENCE) and hours.is_open(now + _CLOCK_DIFFERENCE):
                raise
            raise OutsideHoursError(hours.notice(now + _CLOCK_DIFFERENCE)) from None
        return reply, response.waited
