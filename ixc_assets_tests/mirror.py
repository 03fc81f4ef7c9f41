"""Lets a test that was written for the simulator read from a real MariaDB.

The test still changes the simulator's tables and clock. A relay in front of MariaDB copies them
before each statement, so this also works during a run, and for a run in another process.
"""

import re
import select
import socket
import sys
import threading
from contextlib import suppress
from dataclasses import replace
from socketserver import ThreadingTCPServer
from zoneinfo import ZoneInfo

from ixc_assets.config.settings import MariaDbSettings
from ixc_assets.simulator import php_json
from ixc_assets.simulator.request import Request, Term
from ixc_assets.simulator.variants import Variant
from ixc_assets_tests.harness import STAMP, Isp

EVERY_ROW = Request("GET", "", rp=10**9)
_COM_QUERY = b"\x03"
_TEXT = "longtext"
_DAY = r"\d{4}-(0\d|1[0-2])-([0-2]\d|3[01])"
# The first of these that keeps every value of a column as it is written, or else text.
_TYPES = {
    "bigint": {"bigint": r"0|-?[1-9]\d{0,17}"},
    "numeric": {
        "decimal(30, 2)": r"-?(0|[1-9]\d{0,20})\.\d\d",
        "decimal(30)": r"0|-?[1-9]\d{0,20}",
    },
    "date": {"date": _DAY},
    "timestamp": {"datetime": rf"{_DAY} ([01]\d|2[0-3]):[0-5]\d:[0-5]\d"},
}


class MirroredIsp(Isp):
    """The settings in `api` that MariaDB also has, such as `max_concurrency`, go to `mariadb`."""

    def __init__(self, simulator, dsn, folder, mirror):
        self.mirror = mirror
        super().__init__(simulator, dsn, folder)

    def sources(self):
        shared = {name: v for name, v in self.api.items() if name in MariaDbSettings.model_fields}
        return {"mariadb": {"dsn": self.mirror.dsn, **shared}}


class Mirror(ThreadingTCPServer):
    """The simulator's `intercept` sees each SELECT. If it gives a reply, the connection is cut."""

    daemon_threads = True

    def __init__(self, simulator, mariadb):
        super().__init__(("127.0.0.1", 0), None)
        self._ixc = simulator
        self._mariadb = mariadb
        self._database = mariadb.create_database()
        self._admin = mariadb.connect(self._database)
        self._lock = threading.Lock()
        self._copied = {}
        self._errors = []
        self.dsn = mariadb.dsn(self._database).replace(
            f":{mariadb.port}/", f":{self.server_address[1]}/"
        )
        threading.Thread(target=self.serve_forever, args=[0.01]).start()

    def close(self):
        self.shutdown()
        self.server_close()
        with self._lock, self._admin:
            self._admin.query("SET GLOBAL init_connect = ''")
            self._admin.query(f"DROP DATABASE {self._database}")
        if self._errors:
            raise self._errors[0]

    def finish_request(self, client, address):
        self._copy_the_clock()
        with socket.create_connection(("127.0.0.1", self._mariadb.port)) as server:
            for each in (client, server):
                each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            with suppress(ConnectionError):
                while self._relay(client, server):
                    pass

    def handle_error(self, client, address):
        self._errors.append(sys.exception())

    def _relay(self, client, server):
        if server in select.select([client, server], [], [])[0]:
            client.sendall(data := server.recv(1 << 20))
            return data
        header = client.recv(4, socket.MSG_WAITALL)
        packet = header and client.recv(int.from_bytes(header[:3], "little"), socket.MSG_WAITALL)
        is_select = packet.startswith(_COM_QUERY) and packet[1:].lstrip().startswith(b"SELECT")
        if is_select and self._is_refused(packet[1:].decode()):
            return False
        server.sendall(header + packet)
        return packet

    def _is_refused(self, statement):
        request, intercept = as_request(statement), self._ixc.intercept
        self._ixc.requests.append(request)
        is_refused = intercept and intercept(request)
        with self._lock:
            for name, table in self._ixc.tables.items():
                self._copy(name, table)
        return is_refused

    def _copy_the_clock(self):
        now = self._ixc.now().replace(tzinfo=ZoneInfo(self._ixc.timezone))
        with self._lock:
            self._admin.query(f"SET GLOBAL init_connect = 'SET timestamp = {now.timestamp()}'")

    def _copy(self, name, table):
        _, encoded = table.select(EVERY_ROW, Variant())
        earlier, names = self._copied.get(name, (None, [table.key, STAMP]))
        if earlier == (encoded, table.types):
            return
        rows = list(map(php_json.decode, encoded))
        for keyless in rows[: len(rows) - len(table)]:
            keyless[table.key] = None
        names = list(dict.fromkeys(column for row in rows for column in row)) or names
        self._copied[name] = (encoded, table.types.copy()), names
        types = {n: _type_for(table.types.get(n), [row.get(n) for row in rows]) for n in names}
        replace_table(self._admin, name, types | {table.key: "bigint UNIQUE"}, rows)


def replace_table(connection, name, types, rows):
    """In one step, so that a reader sees either the old rows or the new ones."""
    columns = ", ".join(f"`{column.replace('`', '``')}` {kind}" for column, kind in types.items())
    values = [
        [
            row.get(column) if kind == _TEXT else row.get(column) or None
            for column, kind in types.items()
        ]
        for row in rows
    ]
    with connection.cursor() as cursor:
        cursor.execute(f"CREATE TABLE _new ({columns})")
        cursor.executemany(f"INSERT INTO _new VALUES ({', '.join(['%s'] * len(types))})", values)
        cursor.execute(f"RENAME TABLE IF EXISTS {name} TO _old, _new TO {name}")
        cursor.execute("DROP TABLE IF EXISTS _old")


def as_request(statement):
    """Enough of the API's request for `is_page` and `is_lookup`."""
    table = re.search(r" FROM `(\w+)`", statement)
    request = Request("GET", table[1] if table else "", rp=1)
    if not re.search(r"^SELECT CONCAT.* ORDER BY `\w+` LIMIT \d+$", statement):
        return request
    keys = re.search(r" WHERE `(\w+)` IN \((.*?)\)", statement)
    return replace(request, rp=2, terms=(Term(keys[1], "IN", keys[2]),) if keys else ())


def _type_for(kind, values):
    for name, pattern in _TYPES.get(kind, {}).items():
        if all(re.fullmatch(pattern, value, re.ASCII) for value in values if value):
            return name
    return _TEXT
