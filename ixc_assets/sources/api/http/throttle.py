import threading
import time

_SLOW_RATIO = 2
_SLOW_MARGIN_S = 0.25
_REPLIES_TO_RECOVER = 4


class Throttle:
    """How hard to press the ERP: backs off fast when it slows or errs, and recovers slowly."""

    def __init__(self, max_concurrency: int, page_size: int) -> None:
        self._lock = threading.Lock()
        self._max_concurrency = self.concurrency = max_concurrency
        self._max_page_size = self.page_size = page_size
        self._usual_s: dict[int, float] = {}
        self._good_replies = 0
        self._patience = _REPLIES_TO_RECOVER
        self._grown = False
        self._paused_until = 0.0

    @property
    def pause_s(self) -> float:
        return max(0.0, self._paused_until - time.monotonic())

    def answered(self, rows: int, seconds: float) -> None:
        with self._lock:
            # Replies are compared with the quickest of about their size. That figure drifts up,
            # so a server that stays slower whatever we do becomes the new usual.
            size = rows.bit_length()
            usual = self._usual_s.get(size, seconds)
            self._usual_s[size] = min(seconds, usual * 1.02)
            if seconds > max(usual * _SLOW_RATIO, usual + _SLOW_MARGIN_S):
                self.concurrency = max(1, self.concurrency - 1)
                self._good_replies = 0
                return
            self._good_replies += 1
            if self._good_replies % _REPLIES_TO_RECOVER == 0:
                self.concurrency = min(self._max_concurrency, self.concurrency + 1)
            if self._good_replies % self._patience == 0 and self.page_size < self._max_page_size:
                self.page_size = min(self._max_page_size, self.page_size * 2)
                self._grown = True

    def failed(self, pause_s: float) -> None:
        with self._lock:
            self.concurrency = max(1, self.concurrency // 2)
            self._good_replies = 0
            self._paused_until = max(self._paused_until, time.monotonic() + pause_s)

    def too_heavy(self, page_size: int) -> None:
        with self._lock:
            if self._grown:
                # Growing back hurt the server, so wait longer before trying it again.
                self._patience = min(64, self._patience * 2)
                self._grown = False
            self.page_size = min(self.page_size, max(1, page_size // 2))
