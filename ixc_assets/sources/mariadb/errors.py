"""Translates the driver's errors. The server's own text is not shown: it may quote a value."""

import socket
import ssl

import pymysql
from pymysql.constants import CR, ER

from ixc_assets.errors import (
    AccessError,
    ConfigError,
    HeavyQueryError,
    IxcAssetsError,
    SourceError,
    TransientError,
    UnreachableError,
)
from ixc_assets.sources.tls import PinMismatch, certificate_error

_STATEMENT_TIMEOUT = 1969
_CONNECTION_KILLED = 1927
_PASSWORD_EXPIRED = (1820, 1862)
_NO_PASSWORD = 1698
_INSECURE_TRANSPORT = 3159
_USER_BLOCKED = 4150
_ACCOUNT_LOCKED = 4151
_ILLEGAL_MIX_OF_COLLATIONS = (1267, 1270, 1271)
_TABLE_DEFINITION_CHANGED = 1412
_NO_CONNECTION_FREE = (ER.CON_COUNT_ERROR, ER.TOO_MANY_USER_CONNECTIONS, ER.USER_LIMIT_REACHED)
_INTERRUPTED = (
    CR.CR_SERVER_GONE_ERROR,
    CR.CR_SERVER_LOST,
    ER.SERVER_SHUTDOWN,
    ER.QUERY_INTERRUPTED,
    _CONNECTION_KILLED,
    _TABLE_DEFINITION_CHANGED,
)
_ASK_THE_ADMINISTRATOR = "Ask the database's administrator"
_REFUSALS: dict[tuple[int, ...], tuple[str, str]] = {
    (ER.ACCESS_DENIED_ERROR, _NO_PASSWORD): (
        "MariaDB did not accept the user and password.",
        "Check them in `dsn`. Also check that the user may connect from this machine, and set "
        "`tls: true` if the user requires TLS.",
    ),
    (ER.HOST_NOT_PRIVILEGED, ER.HOST_IS_BLOCKED): (
        "MariaDB does not accept connections from this machine.",
        f"{_ASK_THE_ADMINISTRATOR} to allow its IP address.",
    ),
    (*_PASSWORD_EXPIRED, _ACCOUNT_LOCKED): (
        "The MariaDB user is locked, or its password has expired.",
        f"{_ASK_THE_ADMINISTRATOR} to renew it.",
    ),
    (_USER_BLOCKED,): (
        "MariaDB has blocked the user after too many wrong passwords.",
        "Check the password in `dsn`, and anywhere else that this user logs in. Then "
        f"{_ASK_THE_ADMINISTRATOR.lower()} to run FLUSH PRIVILEGES.",
    ),
    (CR.CR_AUTH_PLUGIN_CANNOT_LOAD,): (
        "The MariaDB user has a login method that ixc-assets does not support.",
        f"{_ASK_THE_ADMINISTRATOR} for a user with the default method, mysql_native_password.",
    ),
    (ER.DBACCESS_DENIED_ERROR, ER.BAD_DB_ERROR): (
        "The database in `dsn` does not exist, or the user has no access to it.",
        "Check its name, which is usually ixcprovedor, and the user's grants.",
    ),
    (_INSECURE_TRANSPORT,): ("MariaDB accepts only TLS connections.", "Set `tls: true`."),
    (CR.CR_SSL_CONNECTION_ERROR,): (
        "MariaDB does not offer TLS, so the password was not sent.",
        f"{_ASK_THE_ADMINISTRATOR} to turn TLS on, or use an SSH tunnel. If a VPN already encrypts "
        "this connection, set `tls: false` under `mariadb`.",
    ),
    (ER.UNKNOWN_SYSTEM_VARIABLE,): (
        "The server cannot limit the time of a statement, so it is not a supported MariaDB.",
        "Check the host and port in `dsn`, or use `api`.",
    ),
}


class TableChangedError(TransientError):
    """Only a new run can succeed, because it reads the table's definition again."""

    def __init__(self) -> None:
        super().__init__("The table's columns changed in IXC during the run.", "Run again.")


class MissingPrivilegeError(SourceError):
    pass


def connection_error(error: Exception) -> IxcAssetsError:
    cause = getattr(error, "original_exception", None)
    if isinstance(cause, ssl.SSLCertVerificationError | PinMismatch):
        return certificate_error(cause)
    # The driver raises RuntimeError when a login method needs a package that is not installed.
    code = CR.CR_AUTH_PLUGIN_CANNOT_LOAD if isinstance(error, RuntimeError) else _code(error)
    for codes, (problem, fix) in _REFUSALS.items():
        if code in codes:
            return AccessError(problem, fix)
    if code in _NO_CONNECTION_FREE:
        return TransientError(
            "MariaDB has reached its limit of connections or queries.",
            f"Lower `max_concurrency`, or {_ASK_THE_ADMINISTRATOR.lower()} to raise the user's limit.",
        )
    if isinstance(cause, socket.gaierror):
        return UnreachableError("The host name in `dsn` was not found.", "Check its spelling.")
    if isinstance(cause, ssl.SSLError):
        return UnreachableError(
            "The TLS handshake with MariaDB failed.",
            f"{_ASK_THE_ADMINISTRATOR} whether the server supports TLS 1.2 or later.",
        )
    return UnreachableError(
        f"MariaDB did not answer at the address in `dsn`{f' (error {code})' if code else ''}.",
        "Check the host and the port, and any firewall, VPN or SSH tunnel.",
    )


def session_error(error: pymysql.Error) -> IxcAssetsError:
    """After the login, a lost connection is worth another attempt."""
    return statement_error(error, None) if _code(error) in _INTERRUPTED else connection_error(error)


def statement_error(error: pymysql.Error, servers_limit_s: float | None) -> IxcAssetsError:
    """`servers_limit_s` is the server's own limit for a statement, if it is below `timeout_s`."""
    code = _code(error)
    if code == _STATEMENT_TIMEOUT and servers_limit_s:
        return HeavyQueryError(
            f"MariaDB stopped a statement that took longer than its own limit of {servers_limit_s:g} s.",
            f"Run again when the server is less busy, or {_ASK_THE_ADMINISTRATOR.lower()} to raise "
            "the user's MAX_STATEMENT_TIME.",
        )
    if code == _STATEMENT_TIMEOUT:
        return HeavyQueryError(
            "MariaDB stopped a statement that took longer than `timeout_s`.",
            "Run again when the server is less busy, or raise `timeout_s` under `mariadb`.",
        )
    if code in (ER.LOCK_WAIT_TIMEOUT, ER.LOCK_DEADLOCK):
        return TransientError(
            "The table is locked in MariaDB, for example by an update of IXC.", "Run again later."
        )
    if code in (*_NO_CONNECTION_FREE, *_PASSWORD_EXPIRED):
        return connection_error(error)
    if code in _INTERRUPTED or not code:
        return TransientError(
            "The connection to MariaDB was lost, or the server stopped a statement.",
            "Run again. An unfinished load continues from where it stopped.",
        )
    if code in (ER.BAD_FIELD_ERROR, ER.NO_SUCH_TABLE):
        return TableChangedError()
    if code in (ER.TABLEACCESS_DENIED_ERROR, ER.COLUMNACCESS_DENIED_ERROR):
        return SourceError(
            "The MariaDB user may not read this table.",
            f"{_ASK_THE_ADMINISTRATOR} to grant SELECT on it.",
        )
    if code == ER.SPECIFIC_ACCESS_DENIED_ERROR:
        return MissingPrivilegeError(
            "The MariaDB user lacks a privilege that a statement needs.",
            f"{_ASK_THE_ADMINISTRATOR} to check the user's grants.",
        )
    if code in _ILLEGAL_MIX_OF_COLLATIONS:
        return ConfigError(
            "A condition has a character that its column's character set cannot hold.",
            "Check the values in `where`.",
        )
    return SourceError(
        f"MariaDB refused a statement with error {code}.",
        f"{_ASK_THE_ADMINISTRATOR} to look for it in the server's log.",
    )


def _code(error: Exception) -> int:
    is_numbered = isinstance(error, pymysql.Error) and error.args and isinstance(error.args[0], int)
    return error.args[0] if is_numbered else 0
