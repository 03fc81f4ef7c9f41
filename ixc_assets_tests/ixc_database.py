"""IXC's database for one test. It becomes a second source of the `isp`, beside the simulator."""

import itertools
import math
from contextlib import contextmanager

import pytest

from ixc_assets.errors import TransientError
from ixc_assets_tests.harness import STAMP
from ixc_assets_tests.mariadb_proxy import CUT, Proxy

CPF = "529.982.247-25"
INVOICE = {
    "status": ("char(1)", "'A'"),
    "valor": ("decimal(15,2)", "seq"),
    "obs": ("text", "concat('obs ', seq)"),
}


def reads_rows(statement):
    return "CONCAT_WS" in statement and "MD5" not in statement and "IS NULL OR" not in statement


def sums_checksums(statement):
    return "MD5" in statement and "GROUP BY" in statement


class IxcDatabase:
    def __init__(self, isp, server):
        self._isp, self.server = isp, server
        self.name = server.create_database()
        self._connection = server.connect(self.name)
        self.proxy = Proxy(server.port)
        self.dsn = server.dsn(self.name).replace(f":{server.port}/", f":{self.proxy.port}/")
        self.configure(dsn=self.dsn, backoff_factor=0)

    def close(self):
        self.proxy.close()
        self._connection.close()

    def configure(self, **settings):
        self._isp.settings["mariadb"] = self._isp.settings.get("mariadb", {}) | settings
        self._isp.configure()

    def sql(self, statement, *parameters):
        with self._connection.cursor() as cursor:
            cursor.execute(statement, parameters or None)
            return list(cursor.fetchall())

    def fill(self, count, table="fn_areceber", **more):
        """Each of `more` is a column's type, and its value as SQL. `seq` is the row's number."""
        stamp = {STAMP: ("timestamp NULL", "'2026-01-01' + INTERVAL seq SECOND")}
        columns = {"id": ("bigint PRIMARY KEY", "seq")} | INVOICE | stamp | more
        definitions = ", ".join(f"{name} {kind}" for name, (kind, _) in columns.items())
        values = ", ".join(value for _, value in columns.values())
        self.sql(f"CREATE TABLE {table} ({definitions})")
        self.sql(f"INSERT INTO {table} SELECT {values} FROM seq_1_to_{count}")

    def update(self, change, where):
        self.sql(f"UPDATE fn_areceber SET {change} WHERE {where}")

    def edit(self, change, where):
        self.update(f"{change}, {STAMP} = now()", where)

    def delete(self, where):
        self.sql(f"DELETE FROM fn_areceber WHERE {where}")

    def invoices(self, where="true"):
        return self.sql(
            f"SELECT id, status, valor, nullif(obs, '') FROM fn_areceber WHERE {where} ORDER BY id"
        )

    def copied(self, where="true"):
        statement = f"SELECT id, status, valor, obs FROM ixc.titulos WHERE {where} ORDER BY id"
        return [tuple(found.values()) for found in self._isp.sql(statement)]

    def sync_next_day(self, **options):
        self._isp.sql(
            """UPDATE etl.stream_states SET values_proved_at = values_proved_at - interval '25h',
               counted_at = counted_at - interval '25h', rechecked_at = rechecked_at - interval '25h'"""
        )
        return self._isp.sync(**options)

    def on_statement(self, matches, action, nth=1, times=1):
        """From the nth matching statement, calls `action`, which may return one to send instead."""
        seen = itertools.count(1)

        def intercept(statement):
            is_due = matches(statement) and nth <= next(seen) < nth + times
            return action(statement) if is_due else None

        self.proxy.intercept = intercept

    def stop_interfering(self):
        self.proxy.intercept = lambda statement: None

    def interrupt_a_full_load(self):
        self.configure(max_concurrency=1, max_retries=0)
        self.on_statement(reads_rows, lambda _: CUT, nth=2, times=math.inf)
        with pytest.raises(TransientError):
            self._isp.sync(full=True)
        self.stop_interfering()

    def connections(self):
        statement = "SELECT id FROM information_schema.processlist WHERE user = %s"
        return [number for (number,) in self.server.sql(statement, self.name)]

    @contextmanager
    def server_defaults(self, **variables):
        try:
            for name, value in variables.items():
                self.sql(f"SET GLOBAL {name} = %s", value)
            yield
        finally:
            for name in variables:
                # This connection is older than the change, so it has the earlier values.
                scope = "DEFAULT" if name == "init_connect" else f"@@session.{name}"
                self.sql(f"SET GLOBAL {name} = {'DEFAULT' if name == 'sql_mode' else scope}")
