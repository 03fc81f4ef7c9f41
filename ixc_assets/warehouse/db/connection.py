"""A connection to the warehouse that quotes every name and value in its SQL."""

import io
import string
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any, Protocol

import psycopg2
from psycopg2 import errorcodes, sql
from psycopg2.extensions import TRANSACTION_STATUS_IDLE, encrypt_password, parse_dsn
from psycopg2.extensions import connection as Connection
from psycopg2.extensions import cursor as Cursor
from psycopg2.extras import Json, NamedTupleCursor

from ixc_assets.config.resolved import Dsn
from ixc_assets.errors import WarehouseError, WarehouseUnavailableError
from ixc_assets.local_postgres import LocalPostgres
from ixc_assets.session_settings import apply_settings

GRANT_PRIVILEGE = "Grant the missing privilege. `ixc-assets check` prints the statements to run."

_FIXES = {
    errorcodes.INSUFFICIENT_PRIVILEGE: GRANT_PRIVILEGE,
    errorcodes.LOCK_NOT_AVAILABLE: (
        "Another session has locked the table. Wait for it or end it, then try again."
    ),
    errorcodes.DISK_FULL: "The database's disk is full. Free some space, then try again.",
    errorcodes.READ_ONLY_SQL_TRANSACTION: (
        "Set `postgres_dsn` to the primary server, and turn `default_transaction_read_only` off."
    ),
    errorcodes.PROGRAM_LIMIT_EXCEEDED: (
        "Add the columns that you do not need to `exclude`, or list fewer columns in `indexes`."
    ),
}
_TEMPLATES = string.Formatter()


class Address(Protocol):
    """Where a client's `etl` schema is. A client that was removed from the config still has one."""

    @property
    def name(self) -> str: ...
    @property
    def dsn(self) -> Dsn | None: ...
    @property
    def etl_schema(self) -> str: ...


class StatementError(WarehouseError):
    def __init__(self, cause: str, fix: str, code: str | None) -> None:
        super().__init__(cause, fix)
        self.code = code


class TransientStatementError(StatementError, WarehouseUnavailableError):
    """The statement failed because of a lock, a full disk or a shutdown, so a retry may work."""


class Database:
    """Runs SQL templates with placeholders such as `{name}` and `{name.attribute}`.

    A psycopg2 `sql` object is inserted as it is, an object with `as_sql` is inserted as that, and
    anything else becomes a quoted value. Every template can use `{etl}` and `{client}`.
    """

    def __init__(self, connection: Connection, client: Address) -> None:
        self._connection = connection
        self._client = client
        self.client_name = client.name
        self.etl_schema = client.etl_schema
        self._parts = {"etl": sql.Identifier(client.etl_schema), "client": client.name}

    @property
    def address(self) -> tuple[str, int, str]:
        """The host, port and database, including those that the DSN leaves to libpq's defaults."""
        info = self._connection.info
        return info.host, info.port, info.dbname

    def scram_verifier(self, password: str) -> str:
        """Computed on this machine. SCRAM does not use the role's name."""
        return str(encrypt_password(password, "", self._connection, "scram-sha-256"))

    def close(self) -> None:
        self._connection.close()

    def apply_settings(self) -> None:
        with self._explained():
            apply_settings(self._connection)

    def compose(self, template: str, /, **parts: Any) -> sql.Composed:
        given = self._parts | parts
        pieces: list[sql.Composable] = []
        for text, field, _, _ in _TEMPLATES.parse(template):
            pieces.append(sql.SQL(text))
            if field:
                pieces.append(_quoted(_TEMPLATES.get_field(field, (), given)[0]))
        return sql.Composed(pieces)

    def run(self, template: str, /, **parts: Any) -> Cursor:
        with self._explained():
            cursor: Cursor = self._connection.cursor(cursor_factory=NamedTupleCursor)
            cursor.execute(self.compose(template, **parts))
        return cursor

    def row(self, template: str, /, **parts: Any) -> Any:
        return self.run(template, **parts).fetchone()

    def rows(self, template: str, /, **parts: Any) -> list[Any]:
        return self.run(template, **parts).fetchall()

    def value(self, template: str, /, **parts: Any) -> Any:
        row = self.row(template, **parts)
        return row[0] if row else None

    def values(self, template: str, /, **parts: Any) -> list[Any]:
        return [row[0] for row in self.run(template, **parts)]

    def copy(self, table: sql.Composable, columns: Iterable[str], text: bytes) -> None:
        if text:
            statement = sql.SQL("COPY {} ({}) FROM STDIN (NULL '')").format(table, names(columns))
            with self._explained():
                self._connection.cursor().copy_expert(statement, io.BytesIO(text), len(text))

    @contextmanager
    def transaction(self, *, waits_for_disk: bool = True) -> Iterator[None]:
        """Inside another transaction, it is a savepoint: an error undoes only this block."""
        begin = "BEGIN" if waits_for_disk else "BEGIN; SET LOCAL synchronous_commit = off"
        commit, rollback = "COMMIT", "ROLLBACK"
        if self._connection.info.transaction_status != TRANSACTION_STATUS_IDLE:
            begin, commit = "SAVEPOINT block", "RELEASE block"
            rollback = "ROLLBACK TO block; RELEASE block"
        self.run(begin)
        try:
            yield
        except BaseException:
            with suppress(WarehouseError):
                self.run(rollback)
            raise
        self.run(commit)

    def succeeds(self, statement: sql.Composable, unless: str) -> bool:
        """False, with nothing changed, if the statement fails with the error code `unless`."""
        try:
            with self.transaction():
                self.run("{statement}", statement=statement)
        except StatementError as error:
            if error.code != unless:
                raise
            return False
        return True

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except psycopg2.Error as error:
            lost = bool(self._connection.closed)
            raise (lost and _full_disk(self._client)) or _explain(error, lost=lost) from None


def names(columns: Iterable[str], *table: str) -> sql.Composed:
    """A list of columns, each qualified by `table` if one is given."""
    return sql.SQL(", ").join(sql.Identifier(*table, column) for column in columns)


def literals(values: Iterable[object]) -> sql.Composed:
    return sql.SQL(", ").join(map(_quoted, values))


def open_connection(client: Address, run_id: str = "") -> Connection:
    dsn = client.dsn or parse_dsn(LocalPostgres().url())
    fixed = {"application_name": f"ixc-assets {run_id}".strip(), "client_encoding": "UTF8"}
    parameters: dict[str, Any] = {"connect_timeout": 15, "keepalives_idle": 60, **dsn, **fixed}
    try:
        connection: Connection = psycopg2.connect(**parameters)
    except psycopg2.Error as error:
        cause = " ".join(str(error).split())
        raise _full_disk(client) or WarehouseUnavailableError(
            f"Cannot connect to PostgreSQL: {cause}.",
            "Check that `postgres_dsn` is correct and that the server is running.",
        ) from None
    return connection


def connect(client: Address, run_id: str = "") -> Database:
    connection = open_connection(client, run_id)
    connection.autocommit = True
    database = Database(connection, client)
    try:
        _refuse_unsupported_server(client, database, connection)
        database.apply_settings()
    except BaseException:
        connection.close()
        raise
    return database


def _full_disk(client: Address) -> WarehouseError | None:
    """An error if the local server's disk is full, because the server may stop without reporting it."""
    return None if client.dsn else LocalPostgres().full_disk()


def _refuse_unsupported_server(client: Address, database: Database, connection: Connection) -> None:
    backend = "SELECT pg_backend_pid()"
    # A pooler reports its own process id. Only in that case do we open a second connection, to test
    # whether the pooler shares server processes between connections.
    if database.value(backend) != connection.get_backend_pid():
        with closing(open_connection(client)) as second:
            second.autocommit = True
            other = Database(second, client)
            seen = {(db, db.value(backend)) for db in (database, database, other, database, other)}
        if len(seen) != 2 or len({process for _, process in seen}) != 2:
            raise WarehouseError(
                "`postgres_dsn` points to a connection pooler, such as PgBouncer, in transaction mode. "
                "A run cannot keep its lock in that mode.",
                "Connect directly to PostgreSQL, or set the pooler to session mode.",
            )
    if connection.server_version < 140000 or database.value("SHOW server_encoding") != "UTF8":
        raise WarehouseError(
            "The database must run on PostgreSQL 14 or later and use the UTF8 encoding.",
            "Create a database with ENCODING 'UTF8' on such a server, and set `postgres_dsn` to it.",
        )


def _quoted(part: Any) -> sql.Composable:
    part = getattr(part, "as_sql", part)
    if isinstance(part, sql.Composable):
        return part
    return sql.Literal(Json(part) if isinstance(part, dict) else part)


def _explain(error: psycopg2.Error, *, lost: bool) -> WarehouseError:
    if lost:
        return WarehouseUnavailableError(
            "The connection to PostgreSQL was lost.", "No partial change was saved. Try again."
        )
    # Only the primary message: the detail of a failed constraint quotes the whole row.
    cause = error.diag.message_primary or type(error).__name__
    fix = _FIXES.get(error.pgcode or "", "Check the constraints and triggers on the table.")
    kind = (
        TransientStatementError if isinstance(error, psycopg2.OperationalError) else StatementError
    )
    if error.pgcode == errorcodes.PROGRAM_LIMIT_EXCEEDED:
        kind = StatementError
    return kind(f"PostgreSQL returned an error: {cause}.", fix, error.pgcode)
