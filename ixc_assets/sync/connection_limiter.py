"""When a run may send its next request."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from datetime import UTC, datetime, timedelta
from functools import partial

from ixc_assets.config import ClientConfig
from ixc_assets.config.settings import SourceName
from ixc_assets.sources import describe_source
from ixc_assets.sync.events import Listener, Waited, ignore
from ixc_assets.warehouse.db.semaphore import AdvisorySemaphore


class ConnectionLimiter:
    """All runs share `max_concurrency`. In `busy_hours`, all full loads share one of those."""

    def __init__(
        self, client: ClientConfig, source_name: SourceName, emit: Listener = ignore
    ) -> None:
        on_wait = partial(
            emit,
            Waited(
                "Another run is using this IXC too, so they share its `max_concurrency` connections."
            ),
        )
        source = describe_source(client, source_name)
        self._busy_hours = source.busy_hours
        self._emit = emit
        self._connections = AdvisorySemaphore(
            client, ("connection", source.address), source.max_concurrency, on_wait
        )
        self._full_loads = AdvisorySemaphore(client, ("full load", source.address), 1, on_wait)
        self._clock_at_zero: datetime | None = None

    def close(self) -> None:
        self._connections.close()
        self._full_loads.close()

    def as_full_load(self, server_time: datetime) -> None:
        self._clock_at_zero = server_time - timedelta(seconds=time.monotonic())
        if self._must_hold_back():
            self._emit(Waited("Until `busy_hours` end, all full loads share one connection."))

    @contextmanager
    def take(self) -> Iterator[None]:
        held_back = self._full_loads.take() if self._must_hold_back() else nullcontext()
        with held_back, self._connections.take():
            yield

    def _must_hold_back(self) -> bool:
        hours = self._busy_hours
        if not (hours and self._clock_at_zero):
            return False
        now = self._clock_at_zero + timedelta(seconds=time.monotonic())
        return hours.is_open(now.astimezone(UTC))
