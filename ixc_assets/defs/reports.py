"""One look at each client's warehouse, short enough for a tick even when some do not answer."""

import time
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime

from ixc_assets.config import ClientConfig
from ixc_assets.errors import IxcAssetsError, WarehouseUnavailableError
from ixc_assets.monitoring.health import (
    refuse_if_unwritable,
)
from ixc_assets.monitoring.report import Report
from ixc_assets.warehouse.db.connection import Database, connect
from ixc_assets.warehouse.etl import run_log
from ixc_assets.warehouse.etl.activity import read_activity, unsynced_union_members
from ixc_assets.warehouse.etl.versioning import HEAD, etl_version

_SECONDS_TO_CONNECT = 5
_SECONDS_FOR_ALL = 25
_SECONDS_TO_REMEMBER_SILENCE = 40
_TOO_SLOW = "PostgreSQL did not answer in time. Check its load, and `postgres_dsn`."

_silent: dict[object, tuple[float, str]] = {}
"""Servers that timed out just now. Dagster takes ticks in turn, and thirty would each wait."""


def take_report(
    client: ClientConfig, run_ids: Collection[str] = (), now: datetime | None = None
) -> Report:
    """Also tells which of `run_ids` are connected."""
    now = now or datetime.now(UTC)
    until, error = _silent.get(_server(client), (0, ""))
    if time.monotonic() < until:
        return Report(client, now, error=error)
    connected: frozenset[str] = frozenset()
    try:
        with closing(_connect(client)) as db:
            db.run("SET statement_timeout = '10s'; SET lock_timeout = '5s'")
            connected = frozenset(run for run in run_ids if run_log.is_connected(db, run))
            refuse_if_unwritable(db, client)
            activity = read_activity(db, client)
            # So that `etl` tells the truth to those who query it, without waiting for a run.
            has_dead = any(each.ended and each.ended.status == "died" for each in activity.values())
            if has_dead and etl_version(db, client) == HEAD:
                run_log.close_dead(db)
            return Report(
                client, now, activity, connected, unsynced=unsynced_union_members(db, client)
            )
    except IxcAssetsError as fault:
        return Report(client, now, connected_runs=connected, error=str(fault))


def take_reports(
    clients: Iterable[ClientConfig], run_ids: Mapping[str, Collection[str]], now: datetime
) -> dict[str, Report]:
    """Servers are asked side by side, and each one's clients in turn."""
    by_server, reports = defaultdict(list), {}
    for client in clients:
        by_server[_server(client)].append(client)
        reports[client.name] = Report(client, now, error=_TOO_SLOW)
    deadline = time.monotonic() + _SECONDS_FOR_ALL

    def ask(of_server: list[ClientConfig]) -> None:
        for client in of_server:
            if time.monotonic() < deadline:
                reports[client.name] = take_report(client, run_ids.get(client.name, ()), now)

    pool = ThreadPoolExecutor(max_workers=len(by_server) or 1)
    done, _ = wait([pool.submit(ask, group) for group in by_server.values()], _SECONDS_FOR_ALL)
    pool.shutdown(wait=False)
    for future in done:
        future.result()
    return dict(reports)


def _server(client: ClientConfig) -> object:
    dsn = client.dsn or {}
    return dsn.get("host"), dsn.get("hostaddr"), dsn.get("port")


def _connect(client: ClientConfig) -> Database:
    dsn = client.dsn and {"connect_timeout": str(_SECONDS_TO_CONNECT), **client.dsn}
    started, patience = (
        time.monotonic(),
        int((dsn or {}).get("connect_timeout", _SECONDS_TO_CONNECT)),
    )
    try:
        return connect(replace(client, dsn=dsn))
    except WarehouseUnavailableError as error:
        # libpq has no code for a timeout, and may count it up to a second short.
        if time.monotonic() - started >= max(1, patience - 1):
            _silent[_server(client)] = time.monotonic() + _SECONDS_TO_REMEMBER_SILENCE, str(error)
        raise
