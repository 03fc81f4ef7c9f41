"""The simulated IXC server: its tables, its clock, its options and its log of requests."""

import ssl
import threading
import time
from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from email.utils import format_datetime
from typing import Self
from zoneinfo import ZoneInfo

from ixc_assets.simulator import faults
from ixc_assets.simulator.conditions import BadQuery
from ixc_assets.simulator.reply import Reply
from ixc_assets.simulator.request import BASE_PATH, Request, Term
from ixc_assets.simulator.table import Row, SimulatedTable
from ixc_assets.simulator.transport import HOST, Listener
from ixc_assets.simulator.variants import Variant

_DEFAULT_TOKEN = "6:" + "0123456789abcdef" * 4

ERP_SECONDS = (1.4, 0.004)
"""What a request and a row cost a real IXC. A model, fitted to two timings that users report."""


class Simulator:
    def __init__(
        self,
        *,
        token: str = _DEFAULT_TOKEN,
        timezone: str = "America/Sao_Paulo",
        port: int = 0,
        tls: ssl.SSLContext | None = None,
    ) -> None:
        self.token = token
        self.timezone = timezone
        self.tables: dict[str, SimulatedTable] = {}
        self.clock: datetime | None = None
        """A fixed wall clock in `timezone`, or None for real time."""

        self.latency: tuple[float, float] = (0.0, 0.0)
        """Seconds per reply and per row, counted from arrival."""
        self.page_cap: int | None = None
        self.post_only = False
        self.variant = Variant()
        self.ignored_filters: set[str] = set()
        """Columns whose filter terms are silently ignored.

        "grid_param" ignores all terms in `grid_param`.
        """
        self.intercept: Callable[[Request], Reply | None] | None = None
        """Sees each authenticated request first, outside any lock, and may reply instead."""

        self.requests: list[Request] = []
        self.writes: list[Request] = []
        """Requests that would have changed a real IXC. They change nothing here."""
        self.rows_served = 0
        self.rows_counted = 0
        """The sum of every reply's `total`: IXC counts the whole filter, however small the page."""
        self.peak_concurrency = 0

        self._port = port
        self._tls = tls
        self._listener: Listener | None = None
        self._stopped = threading.Event()
        self._lock = threading.Lock()
        self._active_requests = 0
        self._intercept_error: Exception | None = None

    def start(self) -> Self:
        """Listen. After a `stop`, on the same port as before."""
        if self._listener is None:
            self._stopped.clear()
            self._listener = Listener(self._port, self._tls, self._respond)
            self._port = self._listener.server_address[1]
        return self

    def stop(self) -> None:
        """Close every connection, then raise the first exception that `intercept` raised."""
        if self._listener is not None:
            self._listener.close()
            self._listener = None
            self._stopped.set()
        error, self._intercept_error = self._intercept_error, None
        if error:
            raise error

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def base_url(self) -> str:
        if not self._port:
            raise RuntimeError("the simulator has no port until it is started")
        return f"{'https' if self._tls else 'http'}://{HOST}:{self._port}{BASE_PATH}"

    @property
    def erp_seconds(self) -> float:
        """The load that the recorded requests would have put on a real IXC."""
        per_request, per_row = ERP_SECONDS
        return per_request * len(self.requests) + per_row * self.rows_served

    def reset_counters(self) -> None:
        with self._lock:
            self.requests.clear()
            self.rows_served = self.rows_counted = self.peak_concurrency = 0

    def now(self) -> datetime:
        return self.clock or datetime.now(ZoneInfo(self.timezone)).replace(tzinfo=None)

    def now_as_text(self) -> str:
        return self.now().isoformat(" ", "seconds")

    def add_table(
        self,
        endpoint: str,
        rows: Iterable[Row] = (),
        *,
        key: str | None = None,
        prefix: str | None = None,
    ) -> SimulatedTable:
        table = SimulatedTable(endpoint, key=key, prefix=prefix)
        table.load(rows)
        self.tables[endpoint] = table
        return table

    def answer(self, request: Request) -> Reply:
        """The normal reply to an authenticated request, without `intercept`, recording or delay."""
        if not request.endpoint or not (request.is_listing or request.is_write):
            return faults.server_error(404)
        if self.post_only and request.method == "GET":
            return faults.server_error(405)
        table = self.tables.get(request.endpoint)
        if table is None:
            return faults.unavailable(request.endpoint)
        if request.is_write:
            return Reply.of({"type": "success", "message": "Registro inserido com sucesso!"})
        rp = min(request.rp, self.page_cap or request.rp)
        try:
            applied = replace(request, terms=self._applied_terms(request), rp=rp)
            total, rows = table.select(applied, self.variant)
        except BadQuery:
            return faults.too_heavy()
        return Reply.listing(request.page, total, rows, as_object=self.variant.rows_as_object)

    def _applied_terms(self, request: Request) -> tuple[Term, ...]:
        terms = request.terms
        if "grid_param" in self.ignored_filters:
            terms = (request.main_term,) if request.main_term else ()
        return tuple(term for term in terms if term.column not in self.ignored_filters)

    def _respond(self, request: Request) -> Reply:
        arrival = time.monotonic()
        # A request stops counting as active before its reply is sent, so that it never overlaps the
        # client's next request.
        with self._serving(request):
            reply = self._reply_to(request)
            per_reply, per_row = self.latency
            self._stopped.wait(arrival + per_reply + per_row * reply.row_count - time.monotonic())
        with self._lock:
            self.rows_served += reply.row_count
            self.rows_counted += reply.total
        now = self.now().replace(tzinfo=ZoneInfo(self.timezone)).astimezone(UTC)
        return replace(reply, headers={"Date": format_datetime(now, usegmt=True), **reply.headers})

    def _reply_to(self, request: Request) -> Reply:
        if (
            request.headers.get("Authorization")
            != f"Basic {b64encode(self.token.encode()).decode()}"
        ):
            return faults.server_error(401)
        intercept = self.intercept
        try:
            return (intercept(request) if intercept else None) or self.answer(request)
        except Exception as error:
            # `stop` raises this. Otherwise a bug in a test would look like a server fault that the
            # client handled.
            self._intercept_error = self._intercept_error or error
            return faults.server_error(500)

    @contextmanager
    def _serving(self, request: Request) -> Iterator[None]:
        with self._lock:
            self.requests.append(request)
            if request.is_write:
                self.writes.append(request)
            self._active_requests += 1
            self.peak_concurrency = max(self.peak_concurrency, self._active_requests)
        try:
            yield
        finally:
            with self._lock:
                self._active_requests -= 1
