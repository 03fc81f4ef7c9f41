"""Works out each client's health, within a time limit even if some warehouses do not answer.

It also marks dead runs as failed and stores the answer, so that `etl` agrees with it.
"""

import logging
import time
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime

from ixc_assets.catalog.metrics import METRIC_TABLES
from ixc_assets.config import ClientConfig
from ixc_assets.config.cron import due_after
from ixc_assets.config.endpoints import REPORT_MAIL
from ixc_assets.config.metrics import metrics_of, needed_streams
from ixc_assets.errors import IxcAssetsError, WarehouseError, WarehouseUnavailableError
from ixc_assets.mail.state import update_mail_state
from ixc_assets.monitoring.health import Health
from ixc_assets.monitoring.report import Report
from ixc_assets.warehouse.db.connection import Database, connect
from ixc_assets.warehouse.db.tables import Table
from ixc_assets.warehouse.etl import liveness
from ixc_assets.warehouse.etl.activity import Activity, read_activity, table_names
from ixc_assets.warehouse.etl.verdicts import Verdict, lock_verdicts, replace_verdicts
from ixc_assets.warehouse.etl.versioning import migrate_if_present
from ixc_assets.warehouse.union_views.members import memberships

_SECONDS_TO_CONNECT = 5
_SECONDS_FOR_ALL = 25
_SECONDS_TO_REMEMBER_A_TIMEOUT = 40
_TOO_SLOW = "PostgreSQL did not answer in time. Check how busy it is, and check `postgres_dsn`."

_timed_out: dict[object, tuple[float, str]] = {}
"""The servers that timed out just now, so that thirty ticks do not each wait for the same one."""


def take_report(
    client: ClientConfig,
    run_ids: Collection[str] = (),
    now: datetime | None = None,
    *,
    preview: bool = False,
    is_watch: bool = False,
) -> Report:
    """Also finds which of `run_ids` are connected. A preview stores nothing."""
    now = now or datetime.now(UTC)
    until, error = _timed_out.get(_server(client), (0, ""))
    if time.monotonic() < until:
        return Report(client, now, error=error)
    connected: frozenset[str] = frozenset()
    try:
        with closing(_connect(client)) as db:
            db.run("SET statement_timeout = '10s'; SET lock_timeout = '5s'")
            connected = frozenset(run for run in run_ids if liveness.is_connected(db, run))
            return replace(_judge(db, client, now, preview, is_watch), connected_runs=connected)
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
    preview: bool,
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
                reports[client.name] = take_report(
                    client, runs, now, preview=preview, is_watch=True
                )

    pool = ThreadPoolExecutor(max_workers=len(by_server) or 1)
    done, _ = wait([pool.submit(ask, group) for group in by_server.values()], _SECONDS_FOR_ALL)
    pool.shutdown(wait=False)
    for future in done:
        future.result()
    return dict(reports)


def _judge(
    db: Database, client: ClientConfig, now: datetime, preview: bool, is_watch: bool
) -> Report:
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
    if not migrate_if_present(db, client, client.config_file, _refuse_to_wait):
        return Report(client, now, dict.fromkeys(table_names(client), Activity()))
    with db.transaction(waits_for_disk=False):
        lock_verdicts(db)
        live = liveness.end_dead_runs(db)
        activity, unsynced = read_activity(db, client, live), _unsynced(db, client)
        # After the activity, so that a delivery that ends in between is not seen as unconfirmed.
        mail = update_mail_state(db, client, now, removes=is_watch)
        report = Report(client, now, activity, unsynced=unsynced, mail_state=mail)
        replace_verdicts(db, [_verdict(health, report) for health in report.health])
        if preview:
            db.run("ROLLBACK AND CHAIN")
    return report


def _refuse_to_wait(blocker: str) -> None:
    raise WarehouseUnavailableError(
        f"The `etl` schema must be upgraded, and it is locked by {blocker}.",
        "Wait for that session to finish.",
    )


def _unsynced(db: Database, client: ClientConfig) -> list[str]:
    """The streams that have left the client's config, while a union view still shows their rows."""
    shown = {
        each.view.name for each in memberships(db, client.name) if each.table and each.is_shown
    }
    return sorted(shown - {*METRIC_TABLES, *table_names(client)})


def _verdict(health: Health, report: Report) -> Verdict:
    stored = report.activity.get(health.stream, Activity()).findings
    findings = [each for each in health.findings if each not in stored]
    is_healthy, error = not health.problems, (health.error, health.error_code)
    until = _next_due(report, health.stream) if is_healthy else None
    return Verdict(
        health.stream, health.state, is_healthy, health.full_owed, *error, findings, until
    )


def _next_due(report: Report, table: str) -> datetime | None:
    """For a metric, it is the first of its streams' times."""
    if report.mail and table == REPORT_MAIL:
        return None if report.mail.health.paused else report.mail.late_at
    client = report.client
    metric = next((each for each in metrics_of(client) if each.name == table), None)
    own = (each for each in client.streams if each.name == table)
    times = (
        due_after(cron, report.taken_at, client.timezone, client.hours_of(each))
        for each in (needed_streams(client, metric) if metric else own)
        if each.enabled and (cron := each.schedule or each.full_schedule)
    )
    return min(times, default=None)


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
