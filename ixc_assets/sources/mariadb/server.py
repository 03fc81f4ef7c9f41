"""Runs statements on MariaDB in read-only sessions, and repeats those that were interrupted."""

import struct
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
from ixc_assets.sources.mariadb.errors import TableChangedError, connection_error, statement_error
from ixc_assets.sources.protocol import TakeConnection
from ixc_assets.sources.retries import OnRetry, Retrier
from ixc_assets.sources.tls import tls_context

_CONNECT_TIMEOUT_S = 15
_NETWORK_MARGIN_S = 30
# With autocommit, a statement's locks end with it. The other settings undo server defaults that
# would change how a statement is read, or would silently shorten or reformat its result.
_SESSION = (
    "SET SESSION autocommit = 1, max_statement_time = {seconds}, lock_wait_timeout = {lock_wait}, "
    "sql_mode = '', sql_select_limit = 18446744073709551615, sql_big_selects = 1, "
    "sql_auto_is_null = 0, time_zone = @@global.time_zone "
    # Otherwise a long list of keys copies all its rows to a temporary table, whatever the LIMIT.
    "/*M!100318 , in_predicate_conversion_threshold = 0 */"
)
_READ_ONLY = "SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED, READ ONLY"
# The driver raises the last three when the other side does not speak MariaDB's protocol.
_CONNECT_ERRORS = (pymysql.Error, OSError, RuntimeError, struct.error, ValueError, IndexError)
_STRING_TYPES = (
    FIELD_TYPE.VAR_STRING,
    FIELD_TYPE.BLOB,
    FIELD_TYPE.MEDIUM_BLOB,
    FIELD_TYPE.LONG_BLOB,
)

Connection = pymysql.Connection


class ResultTooLargeError(Exception):
    def __init__(self, fitting: int) -> None:
        self.fitting = fitting
        """How many of its first values were within the limit. One value is always allowed."""


@dataclass(frozen=True)
class Result:
    rows: tuple[tuple[Any, ...], ...]
    """Each value is bytes, or None."""
    seconds: float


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
            except BaseException as error:
                _close(connection)
                self.close()  # If the idle ones were lost too, each would use up a retry.
                if isinstance(error, pymysql.Error):
                    raise statement_error(error) from None
                raise
            self._idle.put(connection)
            return Result(rows, time.perf_counter() - started)

    def _take(self) -> Connection:
        with suppress(Empty):
            return self._idle.get_nowait()
        try:
            return connect(self.config)
        except _CONNECT_ERRORS as error:
            raise connection_error(error) from None


def connect(config: MariaDbConfig) -> Connection:
    """Raises the driver's errors. With TLS, the certificate is verified before the login is sent."""
    login, seconds = config.dsn, config.timeout.total_seconds()
    connection = pymysql.connect(
        host=login.host,
        port=login.port,
        user=login.user,
        password=login.password.encode(),
        database=login.database,
        charset="utf8mb4",
        use_unicode=False,
        conv={},
        autocommit=None,
        ssl=tls_context(config.ca_bundle, config.tls_fingerprint) if config.tls else None,
        ssl_disabled=not config.tls,
        connect_timeout=_CONNECT_TIMEOUT_S,
        read_timeout=seconds + _NETWORK_MARGIN_S,
        write_timeout=_NETWORK_MARGIN_S,
        program_name="ixc-assets",
    )
    try:
        connection.query(_SESSION.format(seconds=seconds, lock_wait=int(seconds / 2)))
        connection.query(_READ_ONLY)
    except BaseException:
        _close(connection)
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
