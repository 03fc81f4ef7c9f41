"""The simulated IXC, in a process of its own so that it shares no interpreter with what it times."""

import random
import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context

from ixc_assets.simulator import Simulator, invoices


@cache
def _simulator() -> Simulator:
    return Simulator().start()


def _fill(rows: int) -> tuple[str, str]:
    _simulator().tables.clear()
    _simulator().add_table("fn_areceber", invoices(rows))
    return _simulator().base_url, _simulator().token


def _set_latency(latency: tuple[float, float]) -> None:
    _simulator().latency = latency


def _edit(rows: int) -> None:
    table = _simulator().tables["fn_areceber"]
    # The same rows each time, so that one delta's look-back does not enlarge the next.
    for key in random.Random(0).sample(range(1, len(table) + 1), rows):
        table.update(key, obs=f"editado {time.time()}", ultima_atualizacao=_simulator().stamp())


def _usage() -> tuple[int, float]:
    return len(_simulator().requests), time.process_time()


class Source:
    def __init__(self) -> None:
        self._process = ProcessPoolExecutor(1, get_context("spawn"))
        self.base_url = self.token = ""

    def close(self) -> None:
        self._process.shutdown()

    def fill(self, rows: int) -> None:
        self.base_url, self.token = self._process.submit(_fill, rows).result()

    def set_latency(self, per_reply_s: float, per_row_s: float) -> None:
        self._process.submit(_set_latency, (per_reply_s, per_row_s)).result()

    def edit(self, rows: int) -> None:
        self._process.submit(_edit, rows).result()

    def usage(self) -> tuple[int, float]:
        """Requests served and CPU seconds spent so far."""
        return self._process.submit(_usage).result()
