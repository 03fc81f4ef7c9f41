"""The simulated IXC, in a process of its own so that it shares no interpreter with what it times."""

import random
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache
from multiprocessing import get_context
from typing import Any, TypeVar

from ixc_assets.simulator import Reply, Request, Simulator, invoices
from ixc_assets.simulator.server import ERP_SECONDS

T = TypeVar("T")


@dataclass(frozen=True)
class Load:
    """What was asked of the ERP."""

    requests: int = 0
    rows: int = 0
    counted: int = 0

    def __add__(self, other: "Load") -> "Load":
        return Load(
            self.requests + other.requests, self.rows + other.rows, self.counted + other.counted
        )

    @property
    def erp_seconds(self) -> float:
        return ERP_SECONDS[0] * self.requests + ERP_SECONDS[1] * self.rows


_loads: defaultdict[str, Load] = defaultdict(Load)
_lock = threading.Lock()


@cache
def simulator() -> Simulator:
    """Only for functions that `SimulatorProcess.call` runs."""
    started = Simulator().start()
    started.intercept = _metered
    return started


def _metered(request: Request) -> Reply:
    reply = simulator().answer(request)
    with _lock:
        _loads[request.endpoint] += Load(1, reply.row_count, reply.total)
    return reply


def _take_usage() -> tuple[dict[str, Load], float]:
    loads = dict(_loads)
    _loads.clear()
    simulator().reset_counters()
    return loads, time.process_time()


def _address() -> tuple[str, str]:
    return simulator().base_url, simulator().token


def _fill(rows: int) -> None:
    simulator().tables.clear()
    simulator().clock = None
    simulator().add_table("fn_areceber", invoices(rows))


def _set_latency(latency: tuple[float, float]) -> None:
    simulator().latency = latency


def _edit(rows: int) -> None:
    table = simulator().tables["fn_areceber"]
    # The same rows each time, so that one delta's look-back does not enlarge the next.
    for key in random.Random(0).sample(range(1, len(table) + 1), rows):
        table.update(
            key, obs=f"editado {time.time()}", ultima_atualizacao=simulator().now_as_text()
        )


class SimulatorProcess:
    def __init__(self) -> None:
        self._process = ProcessPoolExecutor(1, get_context("spawn"))
        self.base_url, self.token = self.call(_address)

    def close(self) -> None:
        self._process.shutdown()

    def call(self, function: Callable[..., T], *arguments: Any) -> T:
        """Runs it in the simulator's process."""
        return self._process.submit(function, *arguments).result()

    def fill(self, rows: int) -> None:
        self.call(_fill, rows)

    def set_latency(self, per_reply_s: float, per_row_s: float) -> None:
        self.call(_set_latency, (per_reply_s, per_row_s))

    def edit(self, rows: int) -> None:
        self.call(_edit, rows)

    def take_usage(self) -> tuple[dict[str, Load], float]:
        """The load on each endpoint since the last call, and the CPU seconds spent so far."""
        return self.call(_take_usage)
