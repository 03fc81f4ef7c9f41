"""Reads a report from each client's warehouse, within a time limit even if some do not answer."""

import logging
import time
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime

from ixc_assets.config import ClientConfig
from ixc_assets.errors import IxcAssetsError, WarehouseError, WarehouseUnavailableError
from ixc_assets.metrics.pending import with_metric_findings
from ixc_assets.monitoring.health import StreamHealth
from ixc_assets.monitoring.report import Report
from ixc_assets.warehouse.db.connection import Database, connect
from ixc_assets.warehouse.db.tables import Table
from ixc_assets.warehouse.etl import run_log
from ixc_assets.warehouse.etl.activity import read_activity, unsynced_union_members
from ixc_assets.warehouse.etl.versioning import HEAD, etl_version

_SECONDS_TO_CONNECT = 5
_SECONDS_FOR_ALL = 25
_SECONDS_TO_REMEMBER_A_TIMEOUT = 40
_TOO_SLOW = "PostgreSQL did not answer in time. Check how busy it is, and check `postgres_dsn`."

_timed_out: dict[object, tuple[float, str]] = {}
"""The servers that timed out just now, so that thirty ticks do not each wait for the same one."""


def read_health(client: ClientConfig) -> list[StreamHealth]:
    """Raises `WarehouseError` where `take_report` would report it."""
    with closing(connect(client)) as db:
        return _read(db, client, datetime.now(UTC)).health


def take_report(
    client: ClientConfig,
    run_ids: Collection[str] = (),
    now: datetime | None = None,
    *,
    record_deaths: bool = False,
) -> Report:
    """Also finds which of `run_ids` are connected. It writes only with `record_deaths`."""
    now = now or datetime.now(UTC)
    until, error = _timed_out.get(_server(client), (0, ""))
    if time.monotonic() < until:
        return Report(client, now, error=error)
    connected: frozenset[str] = frozenset()
    try:
        with closing(_connect(client)) as db:
            db.run("SET statement_timeout = '10s'; SET lock_timeout = '5s'")
            connected = frozenset(run for run in run_ids if run_log.is_connected(db, run))
            report = _read(db, client, now)
            ended = (each.ended for each in report.activity.values())
            has_dead = any(attempt and attempt.status == "died" for attempt in ended)
            # So that `etl` is right for those who query it, without waiting for the next run.
            if record_deaths and has_dead and etl_version(db, client) == HEAD:
                run_log.fail_dead_runs(db)
            return replace(report, connected_runs=connected)
    except IxcAssetsError as error:
        return Report(client, now, connected_runs=connected, error=str(error))
    except Exception as error:  # One client must not stop the watch for all the others.
        logging.getLogger("ixc_assets.watch").exception("Reading %s failed.", client.name)
        message = f"Reading the warehouse failed with {type(error).__name__}. See Dagster's log."
        return Report(client, now, connected_runs=connected, error=message)


def take_reports(
    clients: Iterable[ClientConfig],
    run_ids: Mapping[str, Collection[str]],
    now: datetime,
    *,
    record_deaths: bool,
) -> dict[str, Report]:
    """The servers are asked in parallel, and the clients of one server one after another."""
    by_server, reports = defaultdict(list), {}
    for client in clients:
        by_server[_server(client)].append(client)
        reports[client.name] = Report(client, now, error=_TOO_SLOW)
    deadline = time.monotonic() + _SECONDS_FOR_ALL

    def ask(of_server: list[ClientConfig]) -> None:
        for client in of_server:
            if time.monotonic() < deadline:
                runs = run_ids.get(client.name, ())
                reports[client.name] = take_report(client, runs, now, record_deaths=record_deaths)

    pool = ThreadPoolExecutor(max_workers=len(by_server) or 1)
    done, _ = wait([pool.submit(ask, group) for group in by_server.values()], _SECONDS_FOR_ALL)
    pool.shutdown(wait=False)
    for future in done:
        future.result()
    return dict(reports)


def _read(db: Database, client: ClientConfig, now: datetime) -> Report:
    # On such a warehouse a run fails before it can record the failure.
    if db.value(
        """SELECT current_setting('transaction_read_only')::bool
                  OR NOT has_table_privilege({log.oid}, 'INSERT')""",
        log=Table(client.etl_schema, "stream_runs"),
    ):
        raise WarehouseError(
            "The warehouse does not accept writes from this role.",
            "Run `ixc-assets check` to see why.",
        )
    activities = with_metric_findings(db, client, read_activity(db, client))
    return Report(client, now, activities, unsynced=unsynced_union_members(db, client))


def _server(client: ClientConfig) -> object:
    dsn = client.dsn or {}
    return dsn.get("host"), dsn.get("hostaddr"), dsn.get("port")


def _connect(client: ClientConfig) -> Database:
    dsn = client.dsn and {"connect_timeout": str(_SECONDS_TO_CONNECT), **client.dsn}
    given = (dsn or {}).get("connect_timeout", "")
    timeout = int(given) if given.isdecimal() else _SECONDS_TO_CONNECT
    started = time.monotonic()
    try:
        return connect(replace(client, dsn=dsn))
    except WarehouseUnavailableError as error:
        # libpq has no code for a timeout, and may give up as much as a second early.
        if time.monotonic() - started >= max(1, timeout - 1):
            until = time.monotonic() + _SECONDS_TO_REMEMBER_A_TIMEOUT
            _timed_out[_server(client)] = until, str(error)
        raise
