"""A connection to the warehouse, on which no name or value reaches SQL unquoted."""

import io
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any

import psycopg2
from psycopg2 import errorcodes, sql
from psycopg2.extensions import connection as Connection
from psycopg2.extensions import cursor as Cursor
from psycopg2.extensions import parse_dsn
from psycopg2.extras import Json, NamedTupleCursor

from ixc_assets.config import ClientConfig
from ixc_assets.errors import WarehouseError, WarehouseUnavailableError
from ixc_assets.local_postgres import LocalPostgres

_SESSION_SETTINGS = """
    SET datestyle = 'ISO'; SET jit = off;
    SET statement_timeout = 0; SET idle_session_timeout = 0; SET lock_timeout = '2min';
    SET default_transaction_isolation = 'read committed';
    -- Frees the lock of a machine that vanished within two minutes, not two hours.
    SET tcp_keepalives_idle = 60; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 5
"""
_FIXES = {
    errorcodes.INSUFFICIENT_PRIVILEGE: "Grant the role that right; `ixc-assets check` lists them.",
    errorcodes.LOCK_NOT_AVAILABLE: "Another session holds the table. End it, then run again.",
    errorcodes.DISK_FULL: "Free some space on the database's disk, then run again.",
    errorcodes.READ_ONLY_SQL_TRANSACTION: "Point `postgres_dsn` at the primary server.",
}


class Database:
    """Runs SQL templates. A `{name}` takes a psycopg2 `sql` part as is, and quotes anything else."""

    def __init__(self, connection: Connection, **parts: Any) -> None:
        self._connection = connection
        self._parts = parts

    def bound(self, **parts: Any) -> "Database":
        """The same connection, with more names that every template may use."""
        return Database(self._connection, **self._parts | parts)

    def close(self) -> None:
        self._connection.close()

    def compose(self, template: str, /, **parts: Any) -> sql.Composed:
        quoted = {name: _quoted(part) for name, part in (self._parts | parts).items()}
        return sql.SQL(template).format(**quoted)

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
    def transaction(self) -> Iterator[None]:
        self.run("BEGIN")
        try:
            yield
        except BaseException:
            with suppress(WarehouseError):
                self.run("ROLLBACK")
            raise
        self.run("COMMIT")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except psycopg2.Error as error:
            raise _explain(error, lost=bool(self._connection.closed)) from None


def names(columns: Iterable[str], *table: str) -> sql.Composed:
    """A list of columns, each qualified by `table` if one is given."""
    return sql.SQL(", ").join(sql.Identifier(*table, column) for column in columns)


def application_name(run_id: str) -> str:
    """How a run's connections show in pg_stat_activity, which tells a live run from a dead one."""
    return f"ixc-assets {run_id}".strip()


def open_connection(client: ClientConfig, run_id: str = "") -> Connection:
    dsn = client.dsn or parse_dsn(LocalPostgres().url())
    fixed = {"application_name": application_name(run_id), "client_encoding": "UTF8"}
    parameters: dict[str, Any] = {"connect_timeout": 15, "keepalives_idle": 60, **dsn, **fixed}
    try:
        connection: Connection = psycopg2.connect(**parameters)
    except psycopg2.Error as error:
        cause = " ".join(str(error).split())
        raise WarehouseUnavailableError(
            f"Cannot connect to PostgreSQL: {cause}. Check `postgres_dsn`, and that the server is up."
        ) from None
    return connection


def connect(client: ClientConfig, run_id: str = "") -> Database:
    """Templates on it may use `{etl}` and `{client}`."""
    connection = open_connection(client, run_id)
    connection.autocommit = True
    database = Database(connection, etl=sql.Identifier(client.etl_schema), client=client.name)
    try:
        _refuse_unfit_server(client, database, connection)
        database.run(_SESSION_SETTINGS)
    except BaseException:
        connection.close()
        raise
    return database


def _refuse_unfit_server(client: ClientConfig, database: Database, connection: Connection) -> None:
    backend = "SELECT pg_backend_pid()"
    # A pooler hands out a process id of its own. Only then is a second connection worth the time.
    if database.value(backend) != connection.get_backend_pid():
        with closing(open_connection(client)) as second:
            second.autocommit = True
            other = Database(second)
            seen = {(db, db.value(backend)) for db in (database, database, other, database, other)}
        if len(seen) != 2 or len({process for _, process in seen}) != 2:
            raise WarehouseError(
                "`postgres_dsn` leads to a pooler, such as PgBouncer, in transaction mode, where a "
                "run cannot keep its lock. Connect to PostgreSQL itself, or use session mode."
            )
    if connection.server_version < 140000 or database.value("SHOW server_encoding") != "UTF8":
        raise WarehouseError(
            "The database must be on PostgreSQL 14 or later and in UTF8. Create one with "
            "ENCODING 'UTF8', and point `postgres_dsn` at it."
        )


def _quoted(part: Any) -> sql.Composable:
    if isinstance(part, sql.Composable):
        return part
    return sql.Literal(Json(part) if isinstance(part, dict) else part)


def _explain(error: psycopg2.Error, *, lost: bool) -> WarehouseError:
    if lost:
        return WarehouseUnavailableError(
            "The connection to PostgreSQL was lost. Nothing half-done is visible; run again."
        )
    # Only the primary message: the detail of a failed constraint quotes the whole row.
    cause = error.diag.message_primary or type(error).__name__
    if error.pgcode == errorcodes.FEATURE_NOT_SUPPORTED and "view" in cause:
        return WarehouseUnavailableError(
            f"A column must change type, but {error.diag.message_detail}. Drop that view, run "
            "again and create it anew, or keep the old type through `types`."
        )
    fix = _FIXES.get(error.pgcode or "", "Check the table's own constraints and triggers.")
    passing = isinstance(error, psycopg2.OperationalError)
    return (WarehouseUnavailableError if passing else WarehouseError)(
        f"PostgreSQL refused: {cause}. {fix}"
    )
