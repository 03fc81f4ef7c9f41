"""The campaign's stream from MariaDB: a table that keeps changing, on a server that keeps failing."""

import threading
from zoneinfo import ZoneInfo

import pymysql

from ixc_assets_tests.harness import STAMP
from ixc_assets_tests.mariadb_server import MariaDb

ROWS = 20_000
STREAM = {
    "name": "lancamentos",
    "table": "lancamentos",
    "strategy": "delta",
    "replication_key": STAMP,
    "history": True,
    "page_size": 200,
}
CHANCES = {
    "MariaDB changed during a run": 0.1,
    "killed connection": 0.05,
    "killed statement": 0.2,
    "MariaDB kill -9": 0.005,
    None: 0.645,
}


class FailingMariaDb:
    """The reading user's sessions have the simulator's clock, so days pass for both sources."""

    def __init__(self, ixc, random, counts):
        self._server = MariaDb(init_connect="SET timestamp = (SELECT now FROM clock)")
        self._database = self._server.create_database()
        self._ixc = ixc
        self._random = random
        self._counts = counts
        self._top = ROWS
        self.lock = threading.RLock()
        """While it is held, the server is up and nothing disturbs it."""
        self.settings = {"dsn": self._server.dsn(self._database), "backoff_factor": 0.05}
        self._sql("CREATE TABLE clock (now bigint) SELECT 0 AS now")
        self._sql(
            f"""CREATE TABLE lancamentos (
                    id int PRIMARY KEY, status varchar(20), {STAMP} datetime, KEY ({STAMP}))
                SELECT seq AS id, 'A' AS status, '2026-01-01' + INTERVAL seq SECOND AS {STAMP}
                FROM seq_1_to_{ROWS}"""
        )
        self.set_the_clock()

    def close(self):
        with self.lock:
            self._server.close()

    def set_the_clock(self):
        now = self._ixc.now().replace(tzinfo=ZoneInfo(self._ixc.timezone))
        self._sql("UPDATE clock SET now = %s", now.timestamp())

    def change(self):
        """Only a third of the edits have a timestamp. A new row may take a key that was deleted."""
        with self.lock:
            self.set_the_clock()
            self._top += 1
            doomed, *edited = self._random.sample(range(1, self._top), 10)
            edit = "UPDATE lancamentos SET status = %s{} WHERE id IN %s"
            status = f"edit {self._top}"
            self._sql(edit.format(""), status, edited[:6])
            self._sql(edit.format(f", {STAMP} = %s"), status, self._ixc.now(), edited[6:])
            self._sql("DELETE FROM lancamentos WHERE id = %s", doomed)
            self._sql(
                "INSERT INTO lancamentos SELECT MIN(seq), %s, NULL "
                f"FROM seq_1_to_{self._top} WHERE seq NOT IN (SELECT id FROM lancamentos)"
                if self._random.random() < 0.3
                else f"INSERT INTO lancamentos VALUES ({self._top}, %s, NULL)",
                status,
            )

    def rows(self):
        found = self._sql(f"SELECT id, status, {STAMP} FROM lancamentos")
        return [{"id": str(key), "status": s, STAMP: str(stamp or "")} for key, s, stamp in found]

    def disturb_until(self, over):
        sessions = (
            "SELECT id, command = 'Query' FROM information_schema.processlist WHERE user = %s"
        )
        while not over.wait(0.02):
            with self.lock:
                for session, is_busy in self._sql(sessions, self._database)[:1]:
                    [event] = self._random.choices(list(CHANCES), CHANCES.values())
                    if event and (is_busy or event != "killed statement"):
                        self._cause(event, session)

    def _cause(self, event, session):
        if event == "MariaDB changed during a run":
            self.change()
        elif event == "MariaDB kill -9":
            # It loses its last second of commits, like an IXC that is restored from a backup.
            self._server.kill()
            self._server.start()
        else:
            try:
                self._sql(f"KILL {'QUERY' if event == 'killed statement' else ''} {session}")
            except pymysql.OperationalError:  # The session has just ended.
                return
        self._counts[event] += 1

    def _sql(self, statement, *parameters):
        with self.lock:
            return self._server.sql(statement, *parameters, database=self._database)
