"""A real MariaDB on loopback, for the tests, the drills and the benchmark."""

import getpass
import shutil
import socket
import subprocess
import tempfile
import uuid
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import quote

import pymysql

from ixc_assets_tests.harness import free_port, program, wait_for

PASSWORD = "s3nh@ do:banco/ção"
ZONE = "-03:00"
SMALL = (
    "--innodb-buffer-pool-size=32M",
    "--innodb-log-file-size=8M",
    "--innodb-file-per-table=0",
    "--debug-no-sync",
)


class MariaDb:
    def __init__(self, *options, init_connect=""):
        self.folder = Path(tempfile.mkdtemp(prefix="mariadb-"))
        self.port = free_port()
        common = [
            "--no-defaults",
            # With `--user`, the installer would also change the owner of a folder of the system.
            f"-u{getpass.getuser()}",
            f"--datadir={self.folder / 'data'}",
            "--innodb-flush-log-at-trx-commit=0",
            "--innodb-doublewrite=0",
            *(options or SMALL),
        ]
        self._command = [
            program("mariadbd"),
            *common,
            f"--socket={self.folder / 'socket'}",
            f"--port={self.port}",
            "--bind-address=127.0.0.1",
            "--skip-name-resolve",
            "--character-set-server=utf8mb4",
            f"--default-time-zone={ZONE}",
            f"--init-connect={init_connect}",
        ]
        install = [program("mariadb-install-db"), *common, "--skip-test-db"]
        subprocess.run(
            [*install, "--auth-root-authentication-method=normal"], check=True, capture_output=True
        )
        self.start()

    def start(self):
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(self._command, stdout=log, stderr=log)
        wait_for(self._answers)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def close(self):
        self.kill()
        shutil.rmtree(self.folder)

    def connect(self, database=None):
        """As the administrator. Like IXC, it accepts zero and impossible dates."""
        return pymysql.connect(
            unix_socket=str(self.folder / "socket"),
            user="root",
            database=database,
            autocommit=True,
            sql_mode="ALLOW_INVALID_DATES,NO_AUTO_VALUE_ON_ZERO",
            ssl_disabled=True,
            local_infile=True,
        )

    def sql(self, statement, *parameters, database=None):
        with closing(self.connect(database)) as connection, connection.cursor() as cursor:
            cursor.execute(statement, parameters or None)
            return list(cursor.fetchall())

    def create_database(self):
        """An empty database, and a user of the same name who can only read it."""
        name = f"ixc{uuid.uuid4().hex[:12]}"
        self.sql(f"CREATE DATABASE {name}")
        self.sql(f"GRANT SELECT ON {name}.* TO {name} IDENTIFIED BY %s", PASSWORD)
        return name

    def dsn(self, database):
        return f"mariadb://{database}:{quote(PASSWORD, safe='')}@127.0.0.1:{self.port}/{database}"

    def _answers(self):
        assert self.process.poll() is None, (self.folder / "log").read_text()
        # PyMySQL leaves its socket open when a Unix socket refuses it.
        with socket.socket(socket.AF_UNIX) as probe:
            if probe.connect_ex(str(self.folder / "socket")):
                return False
        with suppress(pymysql.OperationalError):
            return self.sql("SELECT 1")
        return False
