"""What each stream and metric has done lately, as `etl` records it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

import msgspec

from ixc_assets.config import ClientConfig
from ixc_assets.config.endpoints import REPORT_MAIL
from ixc_assets.config.metrics import metrics_of
from ixc_assets.findings import Finding
from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.etl.liveness import LiveRun
from ixc_assets.warehouse.etl.run_log import POSTPONED

_SILENCE_OF_A_STUCK_LOAD = timedelta(minutes=15)

# This is asked each minute, so every part follows an index.
_ACTIVITY = """
    WITH runs AS NOT MATERIALIZED (
        SELECT * FROM {etl}.stream_runs WHERE client = {client} AND mode IS DISTINCT FROM 'rows'
    ), attempts AS NOT MATERIALIZED (
        SELECT *, (SELECT dagster_run_id FROM {etl}.pipeline_runs WHERE id = run_id) FROM runs
    )
    SELECT name, now(), to_jsonb(health) AS summary, load.progressed_at, load.progress,
        (SELECT to_jsonb(a) FROM attempts a WHERE stream = name ORDER BY id DESC LIMIT 1) AS latest,
        (SELECT to_jsonb(a) FROM attempts a WHERE stream = name AND status <> 'running'
         ORDER BY id DESC LIMIT 1) AS last_ended,
        (SELECT to_jsonb(a) FROM attempts a WHERE stream = name AND status <> 'running'
           AND (status <> 'postponed' OR started_at < load.progressed_at)
         ORDER BY id DESC LIMIT 1) AS ended,
        (SELECT to_jsonb(a) FROM attempts a WHERE stream = name AND status = 'success'
         ORDER BY id DESC LIMIT 1) AS success,
        (SELECT to_jsonb(a) FROM attempts a WHERE health.full_asked_at IS NOT NULL
           AND stream = name AND mode = 'full' ORDER BY id DESC LIMIT 1) AS latest_full,
        (SELECT started_at FROM runs WHERE stream = name ORDER BY id LIMIT 1) AS first_run_at,
        (SELECT finished_at FROM runs WHERE (health.strategy, health.source) = ('append', 'mariadb')
           AND stream = name AND proof = 'values' ORDER BY id DESC LIMIT 1) AS last_proof_at,
        (SELECT min(finished_at - started_at) FROM (
            SELECT * FROM runs WHERE stream = name AND status = 'success' ORDER BY id DESC LIMIT 3
         ) recent WHERE mode <> 'full' OR health.strategy = 'full') AS usual_time,
        (SELECT jsonb_agg(f ORDER BY by_check, position) FROM {etl}.findings f
         WHERE client = {client} AND stream = name) AS findings
    FROM unnest({names}::text[]) name
    LEFT JOIN {etl}.stream_health health ON (health.client, health.stream) = ({client}, name)
    LEFT JOIN {etl}.staged_loads load ON (load.client, load.stream) = ({client}, name)
"""


@dataclass(frozen=True)
class Attempt:
    """One row of `stream_runs`."""

    status: str
    mode: str | None
    started_at: datetime
    finished_at: datetime | None
    dagster_run_id: str
    error: str | None = None
    error_code: str | None = None
    can_retry: bool | None = None
    cursor_after: datetime | None = None
    """For a metric, the day that it was calculated for."""
    notes: Any = None
    """For a row-level metric, whose rows have none."""
    is_run_alive: bool = False

    @property
    def last_seen_at(self) -> datetime:
        return self.finished_at or self.started_at

    @property
    def has_failed(self) -> bool:
        return self.status == "failed"

    @property
    def went_wrong(self) -> bool:
        """Also if it published its rows with a finding that makes `sync` fail."""
        return self.has_failed or bool(self.error_code)


@dataclass(frozen=True)
class UnfinishedLoad:
    rows: int
    expected_rows: int | None
    progressed_at: datetime


@dataclass(frozen=True)
class Summary:
    """The columns of `etl.stream_health` that need no config. They are keys of `status --json` too."""

    last_status: str | None = None
    last_run_at: datetime | None = None
    last_success_at: datetime | None = None
    cursor: str | None = None
    table_rows: int | None = None
    source_rows: int | None = None
    matches_source: bool | None = None
    open_dead_letters: int = 0
    new_dead_letters: int | None = None
    rescued_values: int | None = None
    can_retry: bool | None = None
    strategy: str | None = None
    last_full_at: datetime | None = None
    full_asked_at: datetime | None = None
    rechecked_at: datetime | None = None
    source: str | None = None
    proof: str | None = None
    """What the last successful run showed to agree with IXC: `values`, `counts` or nothing."""
    values_proved_at: datetime | None = None


@dataclass(frozen=True)
class Activity(Summary):
    latest: Attempt | None = None
    ended: Attempt | None = None
    """The latest attempt that has ended. Its result still counts while another one runs."""
    postponed: Attempt | None = None
    """Until a later attempt ends. Unless its load advanced, `ended` is the one before it."""
    success: Attempt | None = None
    latest_full: Attempt | None = None
    """Only while a full run is asked for."""
    first_run_at: datetime | None = None
    last_proof_at: datetime | None = None
    """When every value was last proved, by our own clock. Only for `append` from MariaDB."""
    usual_time: timedelta | None = None
    """The shortest of its last ordinary runs, so that one slow day does not count."""
    load: UnfinishedLoad | None = None
    is_loading: bool = False
    """Whether a load that can resume is running, and advancing."""
    live_runs: tuple[LiveRun, ...] = ()
    """Those that are working on it, or will reach it."""
    findings: tuple[Finding, ...] = ()

    @property
    def is_running(self) -> bool:
        return bool(self.latest and self.latest.status == "running")


def table_names(client: ClientConfig) -> list[str]:
    return [*(each.name for each in client.streams), *(each.name for each in metrics_of(client))]


def read_activity(
    db: Database, client: ClientConfig, live: Sequence[LiveRun] = ()
) -> dict[str, Activity]:
    db.run("SET timezone = {zone}", zone=client.timezone.key)
    names = [*table_names(client), *([REPORT_MAIL] if client.report.has_health else [])]
    return {row.name: _activity(row, live) for row in db.rows(_ACTIVITY, names=names)}


def _activity(row: Any, live: Sequence[LiveRun]) -> Activity:
    def attempt(stored: dict[str, Any] | None) -> Attempt | None:
        if not stored:
            return None
        is_alive = any(run.dagster_run_id == stored["dagster_run_id"] for run in live)
        return msgspec.convert(stored | {"is_run_alive": is_alive}, Attempt)

    latest, last_ended, load = attempt(row.latest), attempt(row.last_ended), None
    if progress := row.progress:
        rows = progress.get("extracted", 0) - progress.get("repeated", 0)
        load = UnfinishedLoad(rows, progress.get("expected"), row.progressed_at)
    return replace(
        msgspec.convert((row.summary or {}) | {"findings": row.findings or ()}, Activity),
        latest=latest,
        ended=attempt(row.ended),
        postponed=last_ended if last_ended and last_ended.status == POSTPONED else None,
        success=attempt(row.success),
        latest_full=attempt(row.latest_full),
        first_run_at=row.first_run_at,
        last_proof_at=row.last_proof_at,
        usual_time=row.usual_time,
        load=load,
        is_loading=bool(
            latest
            and latest.status == "running"
            and load
            and load.progressed_at > max(latest.started_at, row.now - _SILENCE_OF_A_STUCK_LOAD)
        ),
        live_runs=tuple(run for run in live if row.name in run.tables_left),
    )
