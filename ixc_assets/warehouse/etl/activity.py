"""What each stream has done lately, as `etl` records it. It reads every version of the schema."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from psycopg2 import sql

from ixc_assets.config import ClientConfig
from ixc_assets.config.names import METRIC_TABLES
from ixc_assets.errors import ErrorCode
from ixc_assets.findings import FAILURES, Finding, FindingCode
from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.db.locks import is_stream_locked
from ixc_assets.warehouse.etl import stored_findings
from ixc_assets.warehouse.etl.run_log import DIED, POSTPONED
from ixc_assets.warehouse.etl.versioning import etl_version
from ixc_assets.warehouse.union_views.members import memberships

_SILENCE_OF_A_STUCK_LOAD = timedelta(minutes=15)

# The `stream_health` view scans every run. This is asked each minute, so it follows an index.
_ACTIVITY = """
    WITH runs AS NOT MATERIALIZED (
        SELECT * FROM {etl}.stream_runs WHERE client = {client} AND mode IS DISTINCT FROM 'rows'
    ), attempts AS NOT MATERIALIZED (
        SELECT runs.*, run.* FROM runs, LATERAL (
            SELECT dagster_run_id, status AS run_status FROM {etl}.pipeline_runs
            WHERE id = run_id LIMIT 1) run
    )
    SELECT name, state, now(),
        (SELECT to_jsonb(a) FROM attempts a WHERE stream = name ORDER BY id DESC LIMIT 1) AS latest,
        (SELECT to_jsonb(a) FROM attempts a WHERE stream = name AND status <> 'running'
         ORDER BY id DESC LIMIT 1) AS last_ended,
        (SELECT to_jsonb(a) FROM attempts a WHERE stream = name AND status <> 'running'
           AND (status <> 'postponed' OR started_at < (
               SELECT progressed_at FROM {etl}.staged_loads WHERE client = {client} AND stream = name))
         ORDER BY id DESC LIMIT 1) AS ended,
        (SELECT to_jsonb(a) FROM attempts a WHERE stream = name AND status = 'success'
         ORDER BY id DESC LIMIT 1) AS success,
        (SELECT to_jsonb(a) FROM attempts a WHERE state ->> 'full_asked_at' IS NOT NULL
           AND stream = name AND mode = 'full' ORDER BY id DESC LIMIT 1) AS latest_full,
        (SELECT started_at FROM runs WHERE stream = name ORDER BY id LIMIT 1) AS first_run_at,
        (SELECT min(finished_at - started_at) FROM (
            SELECT * FROM runs WHERE stream = name AND status = 'success' ORDER BY id DESC LIMIT 3
         ) recent WHERE mode <> 'full' OR state ->> 'strategy' = 'full') AS usual_time,
        (SELECT progressed_at FROM {etl}.staged_loads WHERE client = {client} AND stream = name),
        (SELECT progress FROM {etl}.staged_loads WHERE client = {client} AND stream = name),
        (SELECT metadata ->> 'replication_key_value' FROM {etl}.checkpoints
         WHERE client = {client} AND pipeline = name) AS cursor,
        (SELECT count(*) FROM {etl}.dead_letters
         WHERE client = {client} AND stream = name AND resolved_at IS NULL) AS open_dead_letters
    FROM unnest({streams}::text[]) name LEFT JOIN LATERAL ({state}) states (state) ON true
"""
_STATE = "SELECT to_jsonb(s) FROM {etl}.stream_states s WHERE client = {client} AND stream = name"
_STATE_IN_0001 = """
    SELECT jsonb_build_object('last_full_at', max(finished_at)) FROM runs
    WHERE stream = name AND status = 'success' AND mode = 'full' AND matches_source IS NOT false
"""


@dataclass(frozen=True)
class Attempt:
    """One row of `stream_runs`."""

    status: str
    """`running`, `success`, `failed`, `postponed`, or `died` if it says running without the lock."""
    mode: str | None
    started_at: datetime
    finished_at: datetime | None
    dagster_run_id: str
    error: str | None
    error_code: str | None
    findings: tuple[Finding, ...]
    can_retry: bool | None
    figures: Mapping[str, Any]

    @property
    def last_seen_at(self) -> datetime:
        return self.finished_at or self.started_at

    @property
    def has_failed(self) -> bool:
        return self.status in ("failed", "died")

    @property
    def went_wrong(self) -> bool:
        return self.has_failed or any(f.code in FAILURES for f in self.findings)


@dataclass(frozen=True)
class UnfinishedLoad:
    rows: int
    expected_rows: int | None
    progressed_at: datetime


@dataclass(frozen=True)
class Activity:
    latest: Attempt | None = None
    ended: Attempt | None = None
    """The latest attempt that has ended. Its result still counts while another one runs."""
    postponed: Attempt | None = None
    """Until a later attempt ends. Unless its load advanced, `ended` is the one before it."""
    success: Attempt | None = None
    latest_full: Attempt | None = None
    """Only while a full run is asked for."""
    first_run_at: datetime | None = None
    usual_time: timedelta | None = None
    """The shortest of its last ordinary runs, so that one slow day does not count."""
    load: UnfinishedLoad | None = None
    is_loading: bool = False
    """Whether a load that can resume is running, and advancing."""
    cursor: str | None = None
    open_dead_letters: int = 0
    strategy: str | None = None
    last_full_at: datetime | None = None
    full_asked_at: datetime | None = None
    rechecked_at: datetime | None = None
    values_proved_at: datetime | None = None
    check_findings: tuple[Finding, ...] = ()
    """Of `matches_source`, if it ran alone since the last sync."""
    metric_findings: tuple[Finding, ...] = ()
    """Of the metrics that should have followed its sync."""

    @property
    def findings(self) -> tuple[Finding, ...]:
        of_sync = self.success.findings if self.success else ()
        return (*of_sync, *self.check_findings, *self.metric_findings)

    @property
    def is_running(self) -> bool:
        return bool(self.latest and self.latest.status == "running")


def read_activity(db: Database, client: ClientConfig) -> dict[str, Activity]:
    names = [stream.name for stream in client.streams]
    if not (version := etl_version(db, client)):
        return dict.fromkeys(names, Activity())
    db.run("SET timezone = {zone}", zone=client.timezone.key)
    state = db.compose(_STATE_IN_0001 if version == "0001" else _STATE)
    found = _read(db, names, state)
    unlocked = [
        n for n in names if found[n].is_running and not is_stream_locked(db, client.name, n)
    ]
    # It may have ended well between the two looks. Only one that still says running has died.
    for name, again in _read(db, unlocked, state).items() if unlocked else ():
        if again.latest and again.latest == found[name].latest:
            died = replace(
                again.latest, status="died", error=DIED, error_code=ErrorCode.DIED, can_retry=True
            )
            again = replace(again, latest=died, ended=died, postponed=None, is_loading=False)
        found[name] = again
    return found


def unsynced_union_members(db: Database, client: ClientConfig) -> list[str]:
    """The streams that have left the client's config, while a union view still shows their rows."""
    configured = {*METRIC_TABLES, *(stream.name for stream in client.streams)}
    shown = {
        each.view.name for each in memberships(db, client.name) if each.table and each.is_shown
    }
    return sorted(shown - configured)


def _read(db: Database, names: list[str], state: sql.Composable) -> dict[str, Activity]:
    return {row.name: _activity(row) for row in db.rows(_ACTIVITY, streams=names, state=state)}


def _activity(row: Any) -> Activity:
    state, latest = row.state or {}, _attempt(row.latest)
    last_ended = _attempt(row.last_ended)
    return Activity(
        latest=latest,
        ended=_attempt(row.ended),
        postponed=last_ended if last_ended and last_ended.status == POSTPONED else None,
        success=_attempt(row.success),
        latest_full=_attempt(row.latest_full),
        first_run_at=row.first_run_at,
        usual_time=row.usual_time,
        load=_load(row.progress, row.progressed_at) if row.progressed_at else None,
        is_loading=bool(
            latest
            and latest.status == "running"
            and row.progressed_at
            and row.progressed_at > max(latest.started_at, row.now - _SILENCE_OF_A_STUCK_LOAD)
        ),
        cursor=row.cursor,
        open_dead_letters=row.open_dead_letters,
        strategy=state.get("strategy"),
        last_full_at=_moment(state.get("last_full_at")),
        full_asked_at=_moment(state.get("full_asked_at")),
        rechecked_at=_moment(state.get("rechecked_at")),
        values_proved_at=_moment(state.get("values_proved_at")),
        check_findings=stored_findings.from_json(state.get("check_findings")),
    )


def _load(progress: Mapping[str, Any], progressed_at: datetime) -> UnfinishedLoad:
    rows = progress.get("extracted", 0) - progress.get("repeated", 0)
    return UnfinishedLoad(rows, progress.get("expected"), progressed_at)


def _attempt(row: Mapping[str, Any] | None) -> Attempt | None:
    if not row:
        return None
    findings = stored_findings.from_json(row.get("findings"))
    if row["matches_source"] is False and not findings:  # `etl` awaits its migration.
        findings = (Finding(FindingCode.COUNTS_DIFFER, row["error"] or ""),)
    return Attempt(
        status=row["status"],
        mode=row["mode"],
        started_at=datetime.fromisoformat(row["started_at"]),
        finished_at=_moment(row["finished_at"]),
        dagster_run_id=row["dagster_run_id"],
        error=row["error"],
        error_code=row.get("error_code"),
        findings=findings,
        can_retry=row.get("can_retry"),
        figures=row,
    )


def _moment(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None
