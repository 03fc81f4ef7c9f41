import threading
import time

_SLOW_RATIO = 2
_SLOW_MARGIN_S = 0.25
_REPLIES_TO_RECOVER = 4


class Throttle:
    """Limits the load on IXC.

    It reduces concurrency and page size quickly when IXC is slow or fails, and increases them again
    slowly.
    """

    def __init__(self, max_concurrency: int, page_size: int) -> None:
        self._lock = threading.Lock()
        self._max_concurrency = self.concurrency = max_concurrency
        self._max_page_size = self.page_size = page_size
        self._baseline_s: dict[int, float] = {}
        self._good_replies = 0
        self._replies_to_grow = _REPLIES_TO_RECOVER
        self._has_grown = False
        self._paused_until = 0.0

    @property
    def pause_s(self) -> float:
        return max(0.0, self._paused_until - time.monotonic())

    def answered(self, rows: int, seconds: float) -> None:
        with self._lock:
            # A reply is compared with the fastest reply of a similar size. That baseline rises by
            # 2% each time, so a server that stays slow is eventually treated as normal.
            size = rows.bit_length()
            baseline = self._baseline_s.get(size, seconds)
            self._baseline_s[size] = min(seconds, baseline * 1.02)
            if seconds > max(baseline * _SLOW_RATIO, baseline + _SLOW_MARGIN_S):
                self.concurrency = max(1, self.concurrency - 1)
                self._good_replies = 0
                return
            self._good_replies += 1
            if self._good_replies % _REPLIES_TO_RECOVER == 0:
                self.concurrency = min(self._max_concurrency, self.concurrency + 1)
            if (
                self._good_replies % self._replies_to_grow == 0
                and self.page_size < self._max_page_size
            ):
                self.page_size = min(self._max_page_size, self.page_size * 2)
                self._has_grown = True

    def failed(self, pause_s: float) -> None:
        with self._lock:
            self.concurrency = max(1, self.concurrency // 2)
            self._good_replies = 0
            self._paused_until = max(self._paused_until, time.monotonic() + pause_s)

    def too_heavy(self, page_size: int) -> None:
        with self._lock:
            if self._has_grown:
                # The last increase overloaded the server, so wait longer before the next one.
                self._replies_to_grow = min(64, self._replies_to_grow * 2)
                self._has_grown = False
            self.page_size = min(self.page_size, max(1, page_size // 2))
