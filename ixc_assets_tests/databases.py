"""The tests' PostgreSQL databases, and cheap ways to create and query them."""

import uuid
from collections import defaultdict
from contextlib import closing, suppress
from functools import cache

import psycopg2
from psycopg2.extras import RealDictCursor

_idle = defaultdict(list)


def query(dsn, statement, parameters=None):
    """On a new connection, so it also shows that the role can log in."""
    with closing(_connect(dsn)) as connection:
        return _execute(connection, statement, parameters)


def quick_query(dsn, statement, parameters=None):
    """On a used connection that was reset. A new one costs twenty times as much as most queries."""
    connection = _reset_connection(dsn) or _connect(dsn)
    try:
        return _execute(connection, statement, parameters)
    finally:
        is_spent = connection.closed or connection.info.transaction_status
        if is_spent or "ALTER DATABASE" in statement or "ALTER ROLE" in statement:
            connection.close()
        else:
            _idle[dsn].append(connection)


def create_database(postgres, template="template1"):
    name = f"test_{uuid.uuid4().hex}"
    url, strategy = _quickest_way_to_copy(postgres)
    quick_query(url, f"CREATE DATABASE {name} TEMPLATE {template} {strategy}")
    return url.rpartition("/")[0] + f"/{name}"


def drop_database(postgres, dsn):
    url, _ = _quickest_way_to_copy(postgres)
    quick_query(url, f"DROP DATABASE {dsn.rpartition('/')[2]} WITH (FORCE)")


@cache
def _quickest_way_to_copy(postgres):
    """Since version 15, PostgreSQL copies a template through its log, which takes twice as long."""
    [found] = query(url := postgres.url("postgres"), "SHOW server_version_num")
    return url, "STRATEGY file_copy" if int(found["server_version_num"]) >= 150000 else ""


def _connect(dsn):
    connection = psycopg2.connect(dsn)
    connection.autocommit = True
    return connection


def _reset_connection(dsn):
    """None if none is idle, or if the test has ended it."""
    with suppress(IndexError, psycopg2.Error):
        connection = _idle[dsn].pop()
        connection.cursor().execute("DISCARD ALL")
        return connection
    return None


def _execute(connection, statement, parameters):
    # An idle session would block a copy of its database, and would not see its new settings.
    if " DATABASE " in statement:
        for dsn in [each for each in _idle if not each.endswith("/postgres")]:
            for idle in _idle.pop(dsn):
                idle.close()
    cursor = connection.cursor(cursor_factory=RealDictCursor)
    cursor.execute(statement, parameters)
    return None if cursor.description is None else [dict(found) for found in cursor]
