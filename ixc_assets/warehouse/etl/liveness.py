"""Whether a run is alive, and the end of those that are not."""

from dataclasses import dataclass
from datetime import timedelta

from ixc_assets.errors import ErrorCode
from ixc_assets.warehouse.db.connection import Database
from ixc_assets.warehouse.db.locks import is_held, is_stream_locked, lock_id

SILENCE = timedelta(seconds=90)
"""A live run is disconnected from the warehouse only between two tables, for less than this."""
DIED = "The run died before it finished. The next run will continue the work."


@dataclass(frozen=True)
class LiveRun:
    dagster_run_id: str
    tables_left: list[str]
    """Those that it is working on, or has not reached."""
    is_full: bool


def is_alive(is_connected: bool, silent_for: timedelta) -> bool:
    return is_connected or silent_for <= SILENCE


def mark_connected(db: Database, dagster_run_id: str) -> None:
    """Takes a lock for as long as this connection is open.

    `application_name` cannot do this, because a pooler may rewrite it.
    """
    db.run("SELECT pg_advisory_lock_shared({lock})", lock=lock_id("run", dagster_run_id))


def is_connected(db: Database, dagster_run_id: str) -> bool:
    return is_held(db, lock_id("run", dagster_run_id))


def end_dead_runs(db: Database, own_table: str | None = None) -> list[LiveRun]:
    """Marks the client's dead runs as failed, and returns the others.

    A run that has lost the lock of its table has died, however short its silence. The caller may
    hold the lock of `own_table`.
    """
    died = []
    running = "client = {client} AND status = 'running'"
    for attempt in db.rows(f"SELECT id, stream FROM {{etl}}.stream_runs WHERE {running}"):
        if attempt.stream == own_table or not is_stream_locked(db, db.client_name, attempt.stream):
            died += db.values(
                f"""UPDATE {{etl}}.stream_runs
                    SET status = 'failed', finished_at = now(), error = {{why}}, error_code = {{code}},
                        can_retry = true
                    WHERE id = {{id}} AND {running} RETURNING run_id""",
                why=DIED,
                code=ErrorCode.DIED,
                id=attempt.id,
            )
    live = []
    for run in db.rows(
        f"""SELECT *, now() - greatest(started_at, (
                SELECT max(coalesce(finished_at, now())) FROM {{etl}}.stream_runs WHERE run_id = p.id)
            ) AS silent_for FROM {{etl}}.pipeline_runs p WHERE {running}"""
    ):
        silent_for = timedelta.max if run.id in died else run.silent_for
        if is_alive(is_connected(db, run.dagster_run_id), silent_for):
            live.append(LiveRun(run.dagster_run_id, run.tables_left, run.is_full))
        else:
            db.run(
                f"""UPDATE {{etl}}.pipeline_runs SET status = 'failed', finished_at = now()
                    WHERE id = {{id}} AND {running}""",
                id=run.id,
            )
    return live
