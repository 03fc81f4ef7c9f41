import json
import os
import pwd
import secrets
import shutil
import socket
import subprocess
from contextlib import closing, suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import psycopg2
from filelock import FileLock

from ixc_assets.errors import WarehouseError
from ixc_assets.home import SYSTEM_HOME, home
from ixc_assets.local_postgres.binaries import find_binaries

WAREHOUSE = "warehouse"
DAGSTER = "dagster"

_USER = "ixc"
_SETTINGS = """
listen_addresses = '127.0.0.1'
unix_socket_directories = ''
max_connections = 200
max_wal_size = '4GB'
log_checkpoints = off
# Failed statements can quote row values.
log_min_error_statement = panic
log_error_verbosity = terse
"""


@dataclass(frozen=True)
class _State:
    port: int
    password: str
    elsewhere: str | None
    """The server's folder, when it could not be inside the home folder."""


class LocalPostgres:
    """It listens on 127.0.0.1 only, asks for a random password, and outlives its starter."""

    def __init__(self, folder: Path | None = None) -> None:
        self._home = folder or home()
        self._state_file = self._home / "postgres.json"

    def url(self, database: str = WAREHOUSE) -> str:
        """Starts the server, and creates it first, if need be."""
        state = self._read_state()
        if not (state and _answers(state)):
            try:
                state = self._start()
            except OSError as error:
                raise WarehouseError(
                    f"The local PostgreSQL cannot use {error.filename}: {error.strerror}. Point "
                    "IXC_ASSETS_HOME at a folder you can write, and keep PostgreSQL's programs "
                    "out of /root."
                ) from None
        return _url(state, database)

    def stop(self) -> bool:
        """False if it was not running."""
        state = self._read_state()
        if not state:
            return False
        with FileLock(self._home / "postgres.lock"):
            running = self._is_running(state)
            if running:
                self._run(state, "pg_ctl", "stop", "--mode=fast")
            return running

    def destroy(self) -> None:
        """Stops the server and deletes its data."""
        if state := self._read_state():
            self.stop()
            shutil.rmtree(self._folder(state), ignore_errors=True)
            self._state_file.unlink()

    def _start(self) -> _State:
        self._home.mkdir(parents=True, exist_ok=True)
        with FileLock(self._home / "postgres.lock"):
            state = self._read_state() or self._write_state(self._first_state())
            folder = self._folder(state)
            if not (folder / "data").exists():
                self._create(state)
            if not self._is_running(state):
                state = self._write_state(replace(state, port=_free_port(state.port)))
                options = ["--log=server.log", f"--options=-p {state.port}"]
                self._run(state, "pg_ctl", "start", "--timeout=300", *options)
            _create_databases(state)
            return state

    def _first_state(self) -> _State:
        if (self._home / "postgres" / "data").exists():
            raise WarehouseError(
                f"{self._state_file} is missing, and it holds the local database's password. "
                f"Restore it, or move {self._home / 'postgres'} away to start afresh."
            )
        path = self._home.resolve()
        closed = _server_user() and not all(p.stat().st_mode & 0o001 for p in (path, *path.parents))
        elsewhere = str(SYSTEM_HOME / f"postgres-{secrets.token_hex(6)}") if closed else None
        return _State(_free_port(0), secrets.token_hex(24), elsewhere)

    def _create(self, state: _State) -> None:
        find_binaries()
        folder = self._folder(state)
        if state.elsewhere and not SYSTEM_HOME.exists():
            SYSTEM_HOME.mkdir()
            SYSTEM_HOME.chmod(0o755)
        folder.mkdir(mode=0o700, exist_ok=True)
        password_file = folder / "password"
        password_file.write_text(state.password)
        if user := _server_user():
            for path in (folder, password_file):
                os.chown(path, user.pw_uid, user.pw_gid)
        # Built aside, so that an interrupted start leaves no half-made data folder.
        draft = folder / "draft"
        shutil.rmtree(draft, ignore_errors=True)
        access = [f"--username={_USER}", f"--pwfile={password_file}", "--auth=scram-sha-256"]
        self._run(state, "initdb", f"--pgdata={draft}", "--encoding=UTF8", "--locale=C", *access)
        password_file.unlink()
        with (draft / "postgresql.conf").open("a") as settings:
            settings.write(_SETTINGS)
        draft.rename(folder / "data")

    def _is_running(self, state: _State) -> bool:
        exists = (self._folder(state) / "data").exists()
        return exists and self._run(state, "pg_ctl", "status", check=False)

    def _run(self, state: _State, program: str, *arguments: str, check: bool = True) -> bool:
        folder = self._folder(state)
        version_file = folder / "data" / "PG_VERSION"
        binaries = find_binaries(int(version_file.read_text()) if version_file.exists() else None)
        user = _server_user()
        result = subprocess.run(
            [binaries / program, *arguments],
            # The server lives on, and has no use for the tokens in this process's environment.
            env={"PGDATA": str(folder / "data"), "PATH": os.defpath, "LC_ALL": "C"},
            # pg_ctl passes its arguments through a shell, so they hold no path of the user's.
            cwd=folder,
            user=user.pw_uid if user else None,
            group=user.pw_gid if user else None,
            extra_groups=[] if user else None,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            start_new_session=True,
        )
        if check and result.returncode:
            raise WarehouseError(
                f"The local PostgreSQL failed in {program}: {result.stderr.strip()} "
                f"See {folder / 'server.log'}."
            )
        return result.returncode == 0

    def _folder(self, state: _State) -> Path:
        return Path(state.elsewhere) if state.elsewhere else self._home / "postgres"

    def _read_state(self) -> _State | None:
        try:
            return _State(**json.loads(self._state_file.read_text()))
        except FileNotFoundError:
            return None
        except (OSError, ValueError, TypeError):
            raise WarehouseError(
                f"{self._state_file} cannot be read. Run as the user who created it, or point "
                "IXC_ASSETS_HOME at another folder."
            ) from None

    def _write_state(self, state: _State) -> _State:
        draft = self._state_file.with_suffix(".draft")
        draft.touch(mode=0o600)
        draft.write_text(json.dumps(asdict(state)))
        draft.replace(self._state_file)
        return state


def _server_user() -> pwd.struct_passwd | None:
    """Whom the server runs as, if it cannot be the current user."""
    if os.geteuid() != 0:
        return None
    with suppress(KeyError):
        return pwd.getpwnam("postgres")
    return pwd.getpwnam("nobody")


def _url(state: _State, database: str) -> str:
    return f"postgresql://{_USER}:{state.password}@127.0.0.1:{state.port}/{database}"


def _answers(state: _State) -> bool:
    try:
        # The last database to be created, so an answer means that the set-up is whole.
        psycopg2.connect(_url(state, DAGSTER), connect_timeout=5).close()
    except psycopg2.OperationalError:
        return False
    return True


def _create_databases(state: _State) -> None:
    try:
        with closing(psycopg2.connect(_url(state, "postgres"))) as connection:
            connection.autocommit = True
            cursor = connection.cursor()
            cursor.execute("SELECT datname FROM pg_database")
            existing = {name for (name,) in cursor}
            for database in (WAREHOUSE, DAGSTER):
                if database not in existing:
                    cursor.execute(f"CREATE DATABASE {database}")
    except psycopg2.OperationalError as error:
        raise WarehouseError(
            f"The local PostgreSQL does not answer: {str(error).strip()}. Run `ixc-assets db stop`, "
            "then try again."
        ) from None


def _free_port(preferred: int) -> int:
    with socket.socket() as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind(("127.0.0.1", preferred))
        except OSError:
            probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])
