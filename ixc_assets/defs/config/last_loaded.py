"""Each client's webhook, heartbeat and streams as they last loaded, for when the config has a mistake.

A webhook's address is a secret. So it is kept in a file that only its owner can read, and never in
Dagster's storage. If the file cannot be written, it is kept until the process ends.
"""

import hashlib
import tempfile
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec

from ixc_assets.catalog.metrics import METRIC_TABLES
from ixc_assets.config import ClientConfig, Config, StreamConfig, config_path, load_config
from ixc_assets.config.document import SettingError, environment, read_document
from ixc_assets.config.loading import resolve_client
from ixc_assets.config.stream_classes import StreamClasses
from ixc_assets.errors import ConfigError
from ixc_assets.home import home
from ixc_assets.monitoring.report import Report

_NO_API = {"base_url": "https://unset.invalid", "token": "0:unset"}


class _Client(msgspec.Struct, frozen=True):
    webhook_url: str | None = None
    streams: dict[str, str] = {}
    """The `api_endpoint` of each."""
    metrics: bool = False
    heartbeat_url: str | None = None


_in_this_process: dict[Path, dict[str, _Client]] = {}


def load_or_recall(given: Path | str | None = None) -> Config:
    """If a file that once loaded no longer does, each client that it had is broken."""
    path = config_path(given)
    try:
        config = load_config(path)
    except ConfigError as error:
        if not (known := _recall(path)):
            raise
        return Config(path, {}, dict.fromkeys(known, error))
    _note(config)
    return config


def save(path: Path) -> None:
    """Only the watch calls this, so no other process leaves a secret on its disk."""
    file, content = _file(path), msgspec.json.encode(_recall(path))
    with suppress(OSError):
        if not file.exists() or file.read_bytes() != content:
            file.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=file.parent, delete=False) as new:  # Mode 0600.
                new.write(content)
            Path(new.name).replace(file)


def was_saved(path: Path) -> bool:
    return _file(path).exists()


def broken_reports(config: Config, now: datetime) -> list[Report]:
    return [
        Report(placeholder_client(config, name), now, error=str(error), is_config_error=True)
        for name, error in config.broken.items()
    ]


def first_client(path: Path) -> str:
    """The first in a file that was loaded, whether or not that client has a mistake."""
    return next(iter(_recall(path)))


def placeholder_client(config: Config, name: str) -> ClientConfig:
    """For a broken client: its webhook and the names of its streams. It cannot sync.

    What last loaded comes first. What can still be read from the file fills in the rest.
    """
    last = _recall(config.path).get(name, _Client())
    if incomplete := config.without_secrets.get(name):
        client = incomplete.client
        webhook_url = client.webhook_url or last.webhook_url
        return replace(client, webhook_url=webhook_url, heartbeat_url=last.heartbeat_url)
    block = _blocks(config.path).get(name, {})
    entries = block.get("endpoints")
    identities = [{"name": stream, "api_endpoint": api} for stream, api in last.streams.items()]
    identities += map(_identity, entries if isinstance(entries, list) else [])
    streams: dict[str, StreamConfig] = {}
    for identity in identities:
        with suppress(SettingError):
            [stream] = _resolve(config.path, name, endpoints=[identity]).streams
            streams.setdefault(stream.name, stream)
    client = _resolve(config.path, name)
    with suppress(SettingError):
        client = _resolve(config.path, name, webhook_url=block.get("webhook_url"))
    webhook_url = last.webhook_url or client.webhook_url
    given = block.get("metrics")
    has_metrics = last.metrics or isinstance(given, dict) or str(given).lower() == "true"
    return replace(
        client,
        webhook_url=webhook_url,
        heartbeat_url=last.heartbeat_url,
        streams=tuple(streams.values()),
        metrics=has_metrics and streams.keys().isdisjoint(METRIC_TABLES),
    )


def _resolve(path: Path, name: str, **settings: object) -> ClientConfig:
    """A client that has only these settings."""
    block = {"api": _NO_API, "etl_schema": "unset_etl", "endpoints": ["clientes"], **settings}
    try:
        variables = environment(path)
    except ConfigError:
        variables = {}
    return resolve_client(name, block, variables, StreamClasses(path.parent), path)


def _blocks(path: Path) -> dict[str, dict[str, Any]]:
    with suppress(ConfigError):
        if isinstance(content := read_document(path).content, dict):
            return {name: each if isinstance(each, dict) else {} for name, each in content.items()}
    return {}


def _identity(entry: Any) -> Any:
    if not isinstance(entry, dict):
        return entry
    keys = ("name", "api_endpoint") if "name" in entry else ("stream", "api_endpoint")
    of_a_table = {"api_endpoint": entry["table"]} if "table" in entry else {}
    return of_a_table | {key: entry[key] for key in keys if key in entry}


def _note(config: Config) -> None:
    known = _recall(config.path)
    clients = {name: known.get(name, _Client()) for name in config.broken}
    for name, client in config.clients.items():
        streams = {stream.name: stream.api_endpoint for stream in client.streams}
        clients[name] = _Client(client.webhook_url, streams, client.metrics, client.heartbeat_url)
    in_order = [name for name in _blocks(config.path) if name in clients] if config.broken else []
    _in_this_process[config.path] = {name: clients[name] for name in in_order} | clients


def _recall(path: Path) -> dict[str, _Client]:
    if path in _in_this_process:
        return _in_this_process[path]
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode(_file(path).read_bytes(), type=dict[str, _Client])
    return {}


def _file(path: Path) -> Path:
    return home() / "last-loaded" / f"{hashlib.sha256(bytes(path)).hexdigest()[:16]}.json"
