"""The MariaDB that stands for IXC's, and our own runs against it."""

import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import yaml

from benchmarks.mariadb.tables import Table
from benchmarks.runner import ROOT, Run, Runner
from ixc_assets_tests.mariadb_server import MariaDb

DATABASE = "ixcprovedor"
USER = "leitor"
MONEY = "CAST(valor AS decimal(15,2))"
"""Some loaders store it as a float."""

_OPTIONS = ("--innodb-buffer-pool-size=2G", "--innodb-log-file-size=1G")
_LONGEST_FLUSH_S = 60


class Source:
    def __init__(self, runner: Runner, server: MariaDb) -> None:
        self.runner = runner
        self.server = server
        password = secrets.token_hex()  # Every loader can read this from a URL.
        server.sql(f"CREATE DATABASE {DATABASE}")
        server.sql(f"GRANT SELECT ON {DATABASE}.* TO {USER} IDENTIFIED BY %s", password)
        address = {"host": "127.0.0.1", "port": server.port, "database": DATABASE}
        self.login = {"user": USER, "password": password, **address}

    def url(self, scheme: str) -> str:
        return "{}://{user}:{password}@{host}:{port}/{database}".format(scheme, **self.login)

    def sql(self, statement: str) -> list[tuple[Any, ...]]:
        return self.server.sql(statement, database=DATABASE)

    def status(self, name: str) -> int:
        return int(self.sql(f"SHOW GLOBAL STATUS LIKE '{name}'")[0][1])

    def flush(self) -> None:
        """So that a timed run does not share the machine with the writing of a new table."""
        self.sql("SET GLOBAL innodb_max_dirty_pages_pct = 0, innodb_io_capacity = 20000")
        deadline = time.monotonic() + _LONGEST_FLUSH_S
        while self.status("Innodb_buffer_pool_pages_dirty") > 100 and time.monotonic() < deadline:
            time.sleep(0.2)
        self.sql("SET GLOBAL innodb_max_dirty_pages_pct = DEFAULT")

    def empty_the_warehouse(self) -> None:
        self.runner.sql(f"DROP SCHEMA IF EXISTS isp, etl, peer, peer_staging, {DATABASE} CASCADE")

    def first_load(self, table: Table, checkout: Path = ROOT) -> Run:
        self.empty_the_warehouse()
        return self.sync(table, checkout)

    def sync(self, table: Table, checkout: Path = ROOT) -> Run:
        """A run that must end with every value proved."""
        runner = self.runner
        endpoints = [{"name": table.stream, **table.settings}]
        client = {"mariadb": {"dsn": self.url("mariadb")}, "endpoints": endpoints}
        runner.config.write_text(yaml.safe_dump({"isp": client}))
        runner.vacuum()
        run = runner.python("-m", "ixc_assets", "sync", checkout=checkout)
        assert runner.last_run("proof") == "values", "the run did not prove every value"
        return run

    def matches(self, table: Table, copy: str) -> bool:
        """Whether a table in PostgreSQL has the same count and the same sums."""
        totals = f"SELECT count(*), sum(id), sum({MONEY}) FROM "
        return self.sql(totals + table.name) == self.runner.sql(totals + copy)


@contextmanager
def started(runner: Runner) -> Iterator[Source]:
    with closing(MariaDb(*_OPTIONS)) as server:
        source = Source(runner, server)
        yield source
        source.empty_the_warehouse()


def is_installed() -> bool:
    return any(shutil.which("mariadbd", path=path) for path in (None, "/usr/sbin"))
