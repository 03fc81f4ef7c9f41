"""Runs statements on MariaDB in read-only sessions, and repeats those that were interrupted."""

import threading
import time
from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from queue import Empty, LifoQueue
from typing import Any

import pymysql
from pymysql.constants import FIELD_TYPE

from ixc_assets.config import MariaDbConfig
from ixc_assets.errors import HeavyQueryError
from ixc_assets.sources.mariadb.certificate import generated_certificate_error
from ixc_assets.sources.mariadb.connection import CONNECT_ERRORS, Connection, log_in, set_up_session
from ixc_assets.sources.mariadb.errors import (
    TableChangedError,
    connection_error,
    session_error,
    statement_error,
)
from ixc_assets.sources.protocol import TakeConnection
from ixc_assets.sources.retries import OnRetry, Retrier
from ixc_assets.sources.tls import CertificateError

_STRING_TYPES = (
    FIELD_TYPE.VAR_STRING,
    FIELD_TYPE.BLOB,
    FIELD_TYPE.MEDIUM_BLOB,
    FIELD_TYPE.LONG_BLOB,
)


class ResultTooLargeError(Exception):
    def __init__(self, fitting: int) -> None:
        self.fitting = fitting
        """How many of its first values were within the limit. One value is always allowed."""


@dataclass(frozen=True)
class Result:
    rows: tuple[tuple[Any, ...], ...]
    """Each value is bytes, or None."""
    seconds: float
    columns: tuple[str, ...]


class Server:
    """One stream's connections to MariaDB. Threads may share it."""

    def __init__(
        self,
        config: MariaDbConfig,
        connection: TakeConnection = nullcontext,
        on_retry: OnRetry | None = None,
    ) -> None:
        self.config = config
        self.statements = 0
        self.time_limit_s = config.timeout.total_seconds()
        """Of one statement. After the first one, it is the server's own limit if that is smaller."""
        self._retrier = Retrier(config, on_retry)
        self.cancelled = self._retrier.cancelled
        self._connection = connection
        self._idle: LifoQueue[Connection] = LifoQueue()
        self._limit = threading.Semaphore(config.max_concurrency)
        self._count_lock = threading.Lock()

    def close(self) -> None:
        with suppress(Empty):
            while True:
                _close(self._idle.get_nowait())

    def rows(self, statement: str) -> tuple[tuple[Any, ...], ...]:
        return self.run(statement).rows

    def run(self, statement: str, most_bytes: int | None = None) -> Result:
        """A result is whole, or this raises. A statement that took too long is not repeated."""
        return self._retrier.call(
            lambda: self._attempt(statement, most_bytes),
            lambda error: not isinstance(error, HeavyQueryError | TableChangedError),
        )

    def _attempt(self, statement: str, most_bytes: int | None) -> Result:
        with self._limit, self._connection():
            connection = self._take()
            decoders = dict.fromkeys(_STRING_TYPES, _limit_to(most_bytes)) if most_bytes else {}
            connection.decoders = decoders
            with self._count_lock:
                self.statements += 1
            started = time.perf_counter()
            try:
                with connection.cursor() as cursor:
                    cursor.execute(statement)
                    rows = cursor.fetchall()
                    columns = tuple(column[0] for column in cursor.description or ())
            except BaseException as error:
                _close(connection)
                self.close()  # If the idle ones were lost too, each would use up a retry.
                if isinstance(error, pymysql.Error):
                    is_ours = self.time_limit_s == self.config.timeout.total_seconds()
                    raise statement_error(error, None if is_ours else self.time_limit_s) from None
                raise
            self._idle.put(connection)
            return Result(rows, time.perf_counter() - started, columns)

    def _take(self) -> Connection:
        with suppress(Empty):
            return self._idle.get_nowait()
        try:
            return self._connect()
        except CONNECT_ERRORS as error:
            found = connection_error(error)
        is_untrusted = isinstance(found, CertificateError)
        raise (is_untrusted and generated_certificate_error(self.config)) or found

    def _connect(self) -> Connection:
        connection = log_in(self.config)
        try:
            self.time_limit_s = set_up_session(connection, self.config.timeout.total_seconds())
        except BaseException as error:
            _close(connection)
            if isinstance(error, pymysql.Error):
                raise session_error(error) from None
            raise
        return connection


def _limit_to(most_bytes: int) -> Callable[[Any], bytes]:
    """A decoder. The driver calls it as each value arrives, so it can stop a result half way."""
    values = size = 0

    def count(value: bytes) -> bytes:
        nonlocal values, size
        size += len(value)
        if size > most_bytes and values:
            raise ResultTooLargeError(values)
        values += 1
        return value

    return count


def _close(connection: Connection) -> None:
    with suppress(pymysql.Error):
        connection.close()
