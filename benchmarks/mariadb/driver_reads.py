"""The same reads through each driver, with as few conversions as it allows."""

import asyncio
import os
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import Any

Login = dict[str, Any]


@dataclass(frozen=True)
class Driver:
    package: str
    module: str
    licence: str
    accepts_ssl_context: bool
    """`tls_fingerprint` needs that."""
    read: Callable[[ModuleType, Login, Sequence[str]], int]
    variables: tuple[tuple[str, str], ...] = ()


def _count_rows(connection: Any, statements: Sequence[str], **cursor_options: bool) -> int:
    rows = 0
    with closing(connection), closing(connection.cursor(**cursor_options)) as cursor:
        for statement in statements:
            cursor.execute(statement)
            rows += len(cursor.fetchall())
    return rows


def _pymysql(driver: ModuleType, login: Login, statements: Sequence[str]) -> int:
    options = {"use_unicode": False, "conv": {}, "autocommit": None, "ssl_disabled": True}
    connection = driver.connect(**login, **options)
    return _count_rows(connection, statements)


def _connector(driver: ModuleType, login: Login, statements: Sequence[str], *, pure: bool) -> int:
    # Its default collation does not exist in MariaDB.
    options = {"charset": "utf8mb4", "collation": "utf8mb4_general_ci", "ssl_disabled": True}
    return _count_rows(driver.connect(**login, **options, use_pure=pure), statements, raw=True)


def _mariadb(driver: ModuleType, login: Login, statements: Sequence[str], *, pure: bool) -> int:
    connection = driver.connect(**login, ssl=False)
    assert type(connection).__module__.startswith("mariadb.") == pure
    return _count_rows(connection, statements)


def _asyncmy(driver: ModuleType, login: Login, statements: Sequence[str]) -> int:
    async def count_rows() -> int:
        rows = 0
        connecting = driver.connect(**login, use_unicode=False, conv={}, autocommit=None)
        async with await connecting as connection, connection.cursor() as cursor:
            for statement in statements:
                await cursor.execute(statement)
                rows += len(await cursor.fetchall())
        return rows

    return asyncio.run(count_rows())


CHOSEN = "PyMySQL"
DRIVERS = {
    CHOSEN: Driver("pymysql", "pymysql", "MIT", True, _pymysql),
    "mysql-connector-python, binary": Driver(
        "mysql-connector-python",
        "mysql.connector",
        "GPL 2 with the FOSS exception",
        False,
        partial(_connector, pure=False),
    ),
    "mysql-connector-python, pure Python": Driver(
        "mysql-connector-python",
        "mysql.connector",
        "GPL 2 with the FOSS exception",
        False,
        partial(_connector, pure=True),
    ),
    "mariadb, binary": Driver(
        "mariadb-binary",
        "mariadb",
        "LGPL 2.1",
        False,
        partial(_mariadb, pure=False),
        (("MARIADB_PYTHON_CONNECTOR", "binary"),),
    ),
    "mariadb, pure Python": Driver(
        "mariadb",
        "mariadb",
        "LGPL 2.1",
        False,
        partial(_mariadb, pure=True),
        (("MARIADB_PYTHON_CONNECTOR", "python"),),
    ),
    "asyncmy": Driver("asyncmy", "asyncmy", "Apache 2.0", True, _asyncmy),
}


def read(name: str, login: Login, statements: Sequence[str]) -> tuple[int, float]:
    """The rows read, and the CPU seconds. It needs a new process, where no driver is imported yet."""
    driver = DRIVERS[name]
    os.environ.update(driver.variables)
    module = import_module(driver.module)
    started = time.process_time()
    rows = driver.read(module, login, statements)
    return rows, time.process_time() - started
