"""The config as a tick must see it. Each run reads the file again, with or without a Reload."""

import threading
import time
from collections.abc import Collection
from dataclasses import replace
from datetime import datetime

from ixc_assets.config import ClientConfig, Config
from ixc_assets.defs import names
from ixc_assets.defs.config.last_loaded import load_or_recall
from ixc_assets.errors import ConfigError, quoted
from ixc_assets.monitoring.report import Report

_SECONDS_BETWEEN_LOADS = 50
"""A schema module or a certificate can also break, and those files are not checked for changes."""


class LiveConfig:
    def __init__(self, loaded: Config) -> None:
        self.loaded = loaded
        """What Dagster's definitions were built from."""
        self._lock = threading.Lock()
        self._latest, self._versions, self._expires_at = loaded, list[int](), 0.0

    def current(self) -> Config:
        """The file as it is now, limited to the clients, streams and times that Dagster knows."""
        config = self._file()
        clients, broken = {}, dict(config.broken)
        for name, client in config.clients.items():
            if name in self.loaded.clients:
                clients[name] = _limited_to(self.loaded.clients[name], client)
            elif error := self.loaded.broken.get(name):
                broken[name] = ConfigError(
                    f"Dagster loaded this client with a mistake: {error}", names.RELOAD
                )
        return replace(config, clients=clients, broken=broken)

    def replaced_names(self, now: datetime) -> list[Report]:
        """For each client in which a loaded name is gone and a new one appeared, as after a typo.

        The file is valid, but the old name has stopped syncing and the new one has not started.
        """
        config, reports = self._file(), []
        new_clients = config.clients.keys() - {*self.loaded.clients, *self.loaded.broken}
        for name, loaded in self.loaded.clients.items():
            gone, new = {name} - config.broken.keys(), new_clients
            if client := config.clients.get(name):
                in_file = {stream.name for stream in client.streams}
                gone = {stream.name for stream in loaded.streams if stream.enabled} - in_file
                new = in_file - {stream.name for stream in loaded.streams}
            if gone and new:
                error = _replaced(config, gone, new)
                reports.append(Report(client or loaded, now, error=error, is_config_error=True))
        return reports

    def _file(self) -> Config:
        with self._lock:
            files = (self.loaded.path, self.loaded.path.with_name(".env"))
            versions = [file.stat().st_mtime_ns for file in files if file.exists()]
            if versions != self._versions or time.monotonic() > self._expires_at:
                self._latest = load_or_recall(self.loaded.path)
                self._versions = versions
                self._expires_at = time.monotonic() + _SECONDS_BETWEEN_LOADS
            return self._latest


def _replaced(config: Config, gone: Collection[str], new: Collection[str]) -> str:
    return (
        f"{config.path} no longer has {quoted(gone)}, and Dagster has not loaded {quoted(new)}, so "
        f"neither is syncing. If this is a typo, correct it. {names.RELOAD}"
    )


def _limited_to(loaded: ClientConfig, client: ClientConfig) -> ClientConfig:
    known = {stream.name: stream for stream in loaded.streams}
    streams = tuple(
        stream.model_copy(
            update={
                "schedule": stream.schedule and known[stream.name].schedule,
                "full_schedule": stream.full_schedule and known[stream.name].full_schedule,
            }
        )
        for stream in client.streams
        if stream.name in known
    )
    return replace(
        client,
        streams=streams,
        schedule=loaded.schedule,
        full_schedule=loaded.full_schedule,
        timezone=loaded.timezone,
        metrics=loaded.metrics and client.metrics,
    )
