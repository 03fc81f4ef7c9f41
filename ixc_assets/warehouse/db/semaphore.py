"""Shares an IXC's connections among all runs on all machines, a request at a time."""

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
    """A semaphore of advisory locks. Runs that must wait are served in turn. Threads may share it."""

    def __init__(
        self, client: Address, name: tuple[str, ...], size: int, on_wait: Callable[[], None]
    ) -> None:
        self._on_wait = on_wait
        self._client = client
        self._slots = {lock_id(*name, str(n)) for n in range(size)}
        self._turn = lock_id(*name, "turn")
        self._held: set[int] = set()
        self._own_share = threading.Semaphore(size)
        self._taking = threading.Lock()
        self._connections = ExitStack()

    def close(self) -> None:
        self._connections.close()

    @contextmanager
    def take(self) -> Iterator[None]:
        with self._own_share:
            with self._taking:
                slot = self._take_if_no_one_waits() or self._wait_in_turn()
                self._held.add(slot)
            try:
                yield
            finally:
                self._holder.run("SELECT pg_advisory_unlock({slot})", slot=slot)
                self._held.remove(slot)

    def _take_if_no_one_waits(self) -> int | None:
        slot: int | None = self._holder.value(
            f"SELECT CASE WHEN pg_try_advisory_xact_lock({{turn}}) THEN ({_FREE_SLOT}) END",
            turn=self._turn,
            slots=self._not_ours(),
        )
        return slot

    def _wait_in_turn(self) -> int:
        self._waiter.run("SELECT pg_advisory_lock({turn})", turn=self._turn)
        try:
            while not (slot := self._holder.value(_FREE_SLOT, slots=self._not_ours())):
                time.sleep(_POLL_S)
        finally:
            self._waiter.run("SELECT pg_advisory_unlock({turn})", turn=self._turn)
        return int(slot)

    def _not_ours(self) -> list[int]:
        # PostgreSQL would grant a session a lock that it already has.
        return sorted(self._slots - self._held.copy())

    @cached_property
    def _holder(self) -> Database:
        return self._connections.enter_context(closing(connect(self._client)))

    @cached_property
    def _waiter(self) -> Database:
        """A connection of its own, so that slots can be given back while it waits."""
        self._on_wait()
        db = self._connections.enter_context(closing(connect(self._client)))
        db.run("SET lock_timeout = 0")
        return db
