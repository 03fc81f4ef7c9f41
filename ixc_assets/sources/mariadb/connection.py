"""Logs in to MariaDB, and sets up a read-only session. It raises the driver's errors."""

import struct

import pymysql

from ixc_assets.config import MariaDbConfig
from ixc_assets.sources.mariadb.password_proof import ProvedConnection, unverified_context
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
CONNECT_ERRORS = (pymysql.Error, OSError, RuntimeError, struct.error, ValueError, IndexError)

Connection = pymysql.Connection


def log_in(config: MariaDbConfig) -> Connection:
    """With TLS, the certificate is verified before the login is sent, or else by the login."""
    login, by_password = config.dsn, config.tls_verify_by_password
    context = None
    if by_password:
        context = unverified_context()
    elif config.tls:
        context = tls_context(config.ca_bundle, config.tls_fingerprint)
    connection = (ProvedConnection if by_password else Connection)(
        host=login.host,
        port=login.port,
        user=login.user,
        password=login.password.encode(),
        database=login.database,
        charset="utf8mb4",
        use_unicode=False,
        conv={},
        autocommit=None,
        ssl=context,
        ssl_disabled=not context,
        connect_timeout=_CONNECT_TIMEOUT_S,
        read_timeout=config.timeout.total_seconds() + _NETWORK_MARGIN_S,
        write_timeout=_NETWORK_MARGIN_S,
        program_name="ixc-assets",
    )
    if isinstance(connection, ProvedConnection) and not connection.is_proved:
        raise NotImplementedError("This version of PyMySQL skips the check of the certificate.")
    return connection


def set_up_session(connection: Connection, timeout_s: float) -> float:
    """Returns the seconds that a statement may take. The user's or the server's limit is not raised."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT @@max_statement_time")
        seconds = min(timeout_s, float(cursor.fetchall()[0][0]) or timeout_s)
        cursor.execute(_SESSION.format(seconds=seconds, lock_wait=int(seconds / 2)))
        cursor.execute(_READ_ONLY)
    return seconds
