"""Repeats a request or a statement after a transient error, with longer and longer waits."""

import threading
from collections.abc import Callable
from datetime import timedelta
from typing import TypeVar

import tenacity

from ixc_assets.config.resolved import SourceConfig
from ixc_assets.errors import SourceError, TransientError

OnRetry = Callable[[TransientError, timedelta], None]
"""It gets the error, and the wait before the next attempt."""

T = TypeVar("T")


class Retrier:
    """Threads may share it."""

    def __init__(self, config: SourceConfig, on_retry: OnRetry | None) -> None:
        self.cancelled = threading.Event()
        """While this is set, a wait raises an error."""
        self._config = config
        self._on_retry = on_retry

    def call(
        self, attempt: Callable[[], T], is_worth_retrying: Callable[[TransientError], bool]
    ) -> T:
        backoff = self._config.backoff_factor
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception(
                lambda error: isinstance(error, TransientError) and is_worth_retrying(error)
            ),
            stop=tenacity.stop_after_attempt(self._config.max_retries + 1),
            wait=tenacity.wait_exponential(backoff, max=60) + tenacity.wait_random(0, backoff / 2),
            sleep=self.wait,
            before_sleep=self._report,
            reraise=True,
        )
        return retrying(attempt)

    def wait(self, seconds: float) -> None:
        if self.cancelled.wait(seconds):
            raise SourceError("The request was cancelled.", "Run again.")

    def _report(self, state: tenacity.RetryCallState) -> None:
        error = state.outcome and state.outcome.exception()
        assert isinstance(error, TransientError)
        if self._on_retry:
            self._on_retry(error, timedelta(seconds=max(state.upcoming_sleep, error.retry_after_s)))
