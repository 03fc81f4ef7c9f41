"""Limits the simultaneous requests to one IXC server, across all runs on all machines."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cached_property

from ixc_assets.warehouse.db.connection import Address, Database, connect
from ixc_assets.warehouse.db.locks import lock_id

_POLL_S = 0.02
_FREE_SLOT = (
    "SELECT slot FROM unnest({slots}::bigint[]) slot WHERE pg_try_advisory_lock(slot) LIMIT 1"
)


class AdvisorySemaphore:
    """A semaphore made of advisory locks. Waiting runs are served in order. Threads can share it."""

    def __init__(
        self, client: Address, name: tuple[str, ...], size: int, on_wait: Callable[[], None]
    ) -> None:
        self._on_wait = on_wait
        self._client = client
        self._slots = {lock_id(*name, str(n)) for n in range(size)}
        self._queue_lock = lock_id(*name, "turn")
        self._held: set[int] = set()
        self._local_limit = threading.Semaphore(size)
        self._taking = threading.Lock()
        self._connections = ExitStack()

    def close(self) -> None:
        self._connections.close()

    @contextmanager
    def take(self) -> Iterator[None]:
        with self._local_limit:
            with self._taking:
                slot = self._take_if_no_one_waits() or self._wait_in_queue()
                self._held.add(slot)
            try:
                yield
            finally:
                self._holder.run("SELECT pg_advisory_unlock({slot})", slot=slot)
                self._held.remove(slot)

    def _take_if_no_one_waits(self) -> int | None:
        slot: int | None = self._holder.value(
            f"SELECT CASE WHEN pg_try_advisory_xact_lock({{queue}}) THEN ({_FREE_SLOT}) END",
            queue=self._queue_lock,
            slots=self._slots_not_held(),
        )
        return slot

    def _wait_in_queue(self) -> int:
        self._waiter.run("SELECT pg_advisory_lock({queue})", queue=self._queue_lock)
        try:
            while not (slot := self._holder.value(_FREE_SLOT, slots=self._slots_not_held())):
                time.sleep(_POLL_S)
        finally:
            self._waiter.run("SELECT pg_advisory_unlock({queue})", queue=self._queue_lock)
        return int(slot)

    def _slots_not_held(self) -> list[int]:
        # PostgreSQL would grant a session a lock that it already has.
        return sorted(self._slots - self._held.copy())

    @cached_property
    def _holder(self) -> Database:
        return self._connections.enter_context(closing(connect(self._client)))

    @cached_property
    def _waiter(self) -> Database:
        """A separate connection, so that other threads can release slots while this one waits."""
        self._on_wait()
        db = self._connections.enter_context(closing(connect(self._client)))
        db.run("SET lock_timeout = 0")
        return db
