"""Creates, starts and stops the local server."""

import os
import pwd
import secrets
import shutil
import socket
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import psycopg2
from filelock import FileLock

from ixc_assets.errors import WarehouseError, WarehouseUnavailableError
from ixc_assets.home import SYSTEM_HOME, home
from ixc_assets.local_postgres import conversion, databases, disk, locales, public_rights
from ixc_assets.local_postgres.binaries import find_binaries
from ixc_assets.local_postgres.databases import DAGSTER, WAREHOUSE
from ixc_assets.local_postgres.state import USER, State, read_state, write_state

__all__ = ["DAGSTER", "WAREHOUSE", "LocalPostgres"]

_SETTINGS = """
listen_addresses = '127.0.0.1'
unix_socket_directories = ''
# Eight runs use 24 connections. The rest are for Dagster's processes and for readers.
max_connections = 200
max_wal_size = '4GB'
log_checkpoints = off
# Failed statements can quote row values.
log_min_error_statement = panic
log_error_verbosity = terse
"""


class LocalPostgres:
    """It listens only on 127.0.0.1, has a random password, and keeps running after this process
    ends."""

    def __init__(self, folder: Path | None = None) -> None:
        self._home = folder or home()
        self._state_file = self._home / "postgres.json"

    def url(self, database: str = WAREHOUSE) -> str:
        """Creates and starts the server if necessary."""
        state = self._read_state()
        if not (state and _accepts_connections(state, database)):
            with self._locked():
                state = self._start()
        return state.url(database)

    def exists(self) -> bool:
        """Whether the server has been created. This does not start it."""
        state = self._read_state()
        return bool(state and (self._folder(state) / "data").exists())

    def locale_advice(self) -> str | None:
        """What to do if the warehouse handles Portuguese text incorrectly.

        None if it does not exist yet.
        """
        if not self._read_state():
            return None
        self.url()
        state = self._read_state()
        assert state
        present, best = _locales(state)
        return locales.advice(present, best.support)

    def convert(self) -> bool:
        """Converts the warehouse to the best locale on this machine.

        Returns False if it already has that locale. Calls to `url` wait until the conversion ends.
        """
        with self._locked():
            state = self._start()
            present, best = _locales(state)
            if best.support <= present:
                return False
            free = disk.free_bytes(self._folder(state))
            try:
                conversion.convert(state, best, self._binaries(state), free)
            finally:
                databases.set_up(state)
            return True

    def revoke_public_rights(self) -> None:
        """From now on, a new role can only connect to the warehouse, and can create nothing in it."""
        with self._locked():
            public_rights.revoke_public_rights(self._start())

    def full_disk(self, message: str = "") -> WarehouseUnavailableError | None:
        """The error to raise instead of any other, if the server's disk is full. It never raises."""
        with suppress(WarehouseError, OSError):
            state = self._read_state()
            return disk.full_disk(self._folder(state) if state else self._home, message)
        return None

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

    @contextmanager
    def _locked(self) -> Iterator[None]:
        try:
            self._home.mkdir(parents=True, exist_ok=True)
            with FileLock(self._home / "postgres.lock"):
                yield
        except WarehouseError as error:
            raise self.full_disk(str(error)) or error from None
        except OSError as error:
            raise self.full_disk(str(error)) or WarehouseError(
                f"The local PostgreSQL cannot use {error.filename}: {error.strerror}.",
                "Set IXC_ASSETS_HOME to a folder that you can write to, and do not install "
                "PostgreSQL's programs under /root.",
            ) from None

    def _start(self) -> State:
        state = self._read_state() or write_state(self._state_file, self._first_state())
        if not (self._folder(state) / "data").exists():
            self._create(state)
        if not self._is_running(state):
            if (port := _free_port(state.port)) != state.port:
                state = write_state(self._state_file, replace(state, port=port))
            options = ["--log=server.log", f"--options=-p {state.port}"]
            self._run(state, "pg_ctl", "start", "--timeout=300", *options)
        databases.set_up(state)
        return state

    def _first_state(self) -> State:
        if (self._home / "postgres" / "data").exists():
            raise WarehouseError(
                f"{self._state_file} is missing. That file stores the local database's password.",
                f"Restore it, or move {self._home / 'postgres'} elsewhere to start with an empty "
                "database.",
            )
        path = self._home.resolve()
        is_private = _server_user() and not all(
            p.stat().st_mode & 0o001 for p in (path, *path.parents)
        )
        elsewhere = str(SYSTEM_HOME / f"postgres-{secrets.token_hex(6)}") if is_private else None
        return State(_free_port(0), secrets.token_hex(24), elsewhere)

    def _create(self, state: State) -> None:
        find_binaries()
        folder = self._folder(state)
        if state.elsewhere and not SYSTEM_HOME.exists():
            SYSTEM_HOME.mkdir(exist_ok=True)
            SYSTEM_HOME.chmod(0o755)
        folder.mkdir(mode=0o700, exist_ok=True)
        password_file = folder / "password"
        password_file.write_text(state.password)
        if user := _server_user():
            for path in (folder, password_file):
                os.chown(path, user.pw_uid, user.pw_gid)
        # Build in a temporary folder, so that an interruption leaves no incomplete data folder.
        draft = folder / "draft"
        shutil.rmtree(draft, ignore_errors=True)
        access = [f"--username={USER}", f"--pwfile={password_file}", "--auth=scram-sha-256"]
        self._run(state, "initdb", f"--pgdata={draft}", "--encoding=UTF8", "--locale=C", *access)
        password_file.unlink()
        with (draft / "postgresql.conf").open("a") as settings:
            settings.write(_SETTINGS)
        draft.rename(folder / "data")

    def _is_running(self, state: State) -> bool:
        exists = (self._folder(state) / "data").exists()
        return exists and self._run(state, "pg_ctl", "status", check=False)

    def _run(self, state: State, program: str, *arguments: str, check: bool = True) -> bool:
        folder = self._folder(state)
        user = _server_user()
        result = subprocess.run(
            [self._binaries(state) / program, *arguments],
            # The server keeps running, so it must not inherit the tokens in this process's
            # environment.
            env={"PGDATA": str(folder / "data"), "PATH": os.defpath, "LC_ALL": "C"},
            # pg_ctl passes its arguments through a shell, so they must not contain the user's
            # paths.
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
                f"The local PostgreSQL failed in {program}: {result.stderr.strip()}",
                f"See {folder / 'server.log'}.",
            )
        return result.returncode == 0

    def _folder(self, state: State) -> Path:
        return Path(state.elsewhere) if state.elsewhere else self._home / "postgres"

    def _binaries(self, state: State) -> Path:
        version_file = self._folder(state) / "data" / "PG_VERSION"
        return find_binaries(int(version_file.read_text()) if version_file.exists() else None)

    def _read_state(self) -> State | None:
        return read_state(self._state_file)


def _server_user() -> pwd.struct_passwd | None:
    """The user that runs the server if we are root, because PostgreSQL does not run as root."""
    if os.geteuid() != 0:
        return None
    with suppress(KeyError):
        return pwd.getpwnam("postgres")
    return pwd.getpwnam("nobody")


def _accepts_connections(state: State, database: str) -> bool:
    try:
        psycopg2.connect(state.url(database), connect_timeout=5).close()
    except psycopg2.OperationalError:
        return False
    return True


def _locales(state: State) -> tuple[locales.PortugueseSupport, locales.Locale]:
    """What the warehouse's locale supports now, and the best locale that it could have."""
    with databases.session(state, WAREHOUSE) as warehouse, databases.session(state) as server:
        return locales.read_support(warehouse), locales.best_locale(server)


def _free_port(preferred: int) -> int:
    with socket.socket() as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind(("127.0.0.1", preferred))
        except OSError:
            probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])
