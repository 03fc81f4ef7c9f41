"""A Dagster instance on SQLite that is quick enough to use in a hundred tests."""

import shutil
from contextlib import contextmanager
from pathlib import Path

import dagster as dg
import pytest
import sqlalchemy
import yaml
from dagster._core.storage.event_log.sqlite import consolidated_sqlite_event_log
from dagster._core.storage.runs.sqlite import sqlite_run_storage
from dagster._core.storage.schedules.sqlite import sqlite_schedule_storage

_OUR_SETTINGS = yaml.safe_load((Path(__file__).parents[1] / "dagster.yaml").read_text())
_STORAGES = (consolidated_sqlite_event_log, sqlite_run_storage, sqlite_schedule_storage)


class Instances:
    """Dagster would create its tables for each test, and an engine for each statement."""

    def __init__(self, folder):
        self._home, self._template, self._engines = folder / "home", folder / "template", {}
        self._home.mkdir()
        with self._open():
            pass
        self._home.rename(self._template)

    @contextmanager
    def new(self):
        shutil.rmtree(self._home, ignore_errors=True)
        shutil.copytree(self._template, self._home)
        with self._open() as instance:
            yield instance

    @contextmanager
    def _open(self):
        names = ("telemetry", "concurrency", "schedules", "compute_logs")
        settings = {name: _OUR_SETTINGS[name] for name in names}
        # The default event log creates a database for each run.
        settings["event_log_storage"] = {
            "module": "dagster._core.storage.event_log",
            "class": "ConsolidatedSqliteEventLogStorage",
            "config": {"base_dir": str(self._home / "history")},
        }
        with pytest.MonkeyPatch.context() as patch:
            for module in _STORAGES:
                patch.setattr(module, "create_engine", self._engine)
            try:
                with dg.DagsterInstance.local_temp(str(self._home), settings) as instance:
                    yield instance
            finally:
                for engine in self._engines.values():
                    engine.dispose()

    def _engine(self, url, **_):
        if url not in self._engines:
            engine = sqlalchemy.create_engine(url, connect_args={"timeout": 30})
            sqlalchemy.event.listen(engine, "connect", _skip_fsync)
            self._engines[url] = engine
        return self._engines[url]


def _skip_fsync(connection, _):
    connection.execute("PRAGMA synchronous = off")
