"""An ISP of 10,000 contracts and its daily work. It lives in the simulator's process."""

from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from random import Random

from benchmarks.week.rows import (
    CONTRACTS,
    ENTRIES,
    INVOICES,
    MAKERS,
    MESSAGES,
    SESSIONS,
    UPDATE_COLUMN,
    ZERO_TIMESTAMP,
    spell,
)
from ixc_assets.simulator import Simulator

SUNDAY_NIGHT = datetime(2026, 3, 1, 2)
DAY = timedelta(days=1)

_NO_TIMESTAMP_ONE_IN = 20


class Isp:
    def __init__(self, simulator: Simulator, scale: float) -> None:
        self._simulator = simulator
        self._scale = scale
        self._draw = Random(0)
        self._open: dict[str, list[int]] = {}
        self._last_key: dict[str, int] = {}
        self._changes = 0
        self._now = simulator.clock = SUNDAY_NIGHT
        simulator.tables.clear()
        # Rows, days of history, open rows among the newest, and open rows anywhere.
        self._fill(CONTRACTS, 10_000, 1_000, 0, 8_500)
        # 4.9 open invoices for each active contract, as at the one public IXC that reports it.
        self._fill(INVOICES, 120_000, 365, 37_650, 4_000)
        self._fill(ENTRIES, 340_000, 358, 0, 0)
        self._fill(MESSAGES, 200_000, 364, 0, 0)
        self._fill(SESSIONS, 600_000, 75, 10_000, 0)

    def work(self, duration: timedelta) -> None:
        """Applies that share of a day's changes, at random moments, and moves the clock."""
        a_day: list[tuple[int, Callable[[], None]]] = [
            (330, partial(self._insert, INVOICES)),
            (325, partial(self._close, INVOICES, status="R", valor_aberto="0.00")),
            (12, partial(self._close, INVOICES, status="C", valor_aberto="0.00")),
            (10, partial(self._reopen, INVOICES, status="A", valor_aberto="99.90")),
            (53, self._put_off_an_invoice),
            (90, self._block_or_unblock),
            (7, partial(self._close, CONTRACTS, status="I", status_internet="D")),
            (3, partial(self._reopen, CONTRACTS, status="A", status_internet="A")),
            (950, partial(self._insert, ENTRIES)),
            (550, partial(self._insert, MESSAGES)),
            (8_000, partial(self._insert, SESSIONS)),
            (8_000, self._end_a_session),
        ]
        share = duration / DAY
        events = [act for count, act in a_day for _ in range(round(count * share * self._scale))]
        for count, endpoint in ((3, INVOICES), (2, ENTRIES), (1, MESSAGES)):
            events += [partial(self.delete, endpoint, 1)] * round(count * share)
        self._draw.shuffle(events)
        start = self._now
        for number, act in enumerate(events):
            self._now = start + duration * number / len(events)
            act()
        self._now = self._simulator.clock = start + duration

    def delete(self, endpoint: str, count: int) -> None:
        """Open rows where the table has them, and otherwise rows from anywhere."""
        table = self._simulator.tables[endpoint]
        if endpoint == INVOICES:
            table.delete(*(self._take_open(endpoint) for _ in range(count)))
        else:
            table.delete(*self._draw.sample(table.keys(), count))

    def _fill(self, endpoint: str, rows: int, days: int, newest: int, anywhere: int) -> None:
        rows, newest, anywhere = (round(count * self._scale) for count in (rows, newest, anywhere))
        is_open: set[int] = set()
        while len(is_open) < newest:  # The older a row, the likelier that it has closed.
            is_open.add(max(1, rows - int(self._draw.expovariate(2 / newest))))
        while len(is_open) < newest + anywhere:
            is_open.add(self._draw.randint(1, rows))
        make, step = MAKERS[endpoint], days * DAY / rows
        self._simulator.add_table(
            endpoint,
            (
                make(key, self._now - step * (rows + 1 - key), key in is_open)
                for key in range(1, rows + 1)
            ),
        )
        self._open[endpoint], self._last_key[endpoint] = sorted(is_open), rows

    def _insert(self, endpoint: str) -> None:
        key = self._last_key[endpoint] = self._last_key[endpoint] + 1
        self._simulator.tables[endpoint].put(MAKERS[endpoint](key, self._now, True))
        self._open[endpoint].append(key)

    def _close(self, endpoint: str, **values: str) -> None:
        self._change(endpoint, self._take_open(endpoint), **values)

    def _reopen(self, endpoint: str, **values: str) -> None:
        closed = set(self._simulator.tables[endpoint].keys()).difference(self._open[endpoint])
        key = self._draw.choice(sorted(closed))
        self._open[endpoint].append(key)
        self._change(endpoint, key, **values)

    def _put_off_an_invoice(self) -> None:
        due = self._now.date() + self._draw.randint(21, 60) * DAY
        self._change(INVOICES, self._draw.choice(self._open[INVOICES]), data_vencimento=str(due))

    def _block_or_unblock(self) -> None:
        key = self._draw.choice(self._open[CONTRACTS])
        was = (self._simulator.tables[CONTRACTS].get(key) or {})["status_internet"]
        self._change(CONTRACTS, key, status_internet="CA" if was == "A" else "A")

    def _end_a_session(self) -> None:
        key = self._take_open(SESSIONS)
        self._simulator.tables[SESSIONS].put(MAKERS[SESSIONS](key, self._now, False))

    def _change(self, endpoint: str, key: int, **values: str) -> None:
        self._changes += 1
        if self._changes % _NO_TIMESTAMP_ONE_IN:
            values[UPDATE_COLUMN] = spell(self._now)
        elif self._draw.random() < 0.5:
            values[UPDATE_COLUMN] = ZERO_TIMESTAMP
        self._simulator.tables[endpoint].update(key, **values)

    def _take_open(self, endpoint: str) -> int:
        keys = self._open[endpoint]
        return keys.pop(self._draw.randrange(len(keys)))
