"""The log of runs in `etl.pipeline_runs` and `etl.stream_runs`."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from psycopg2 import sql

from ixc_assets.errors import ErrorCode
from ixc_assets.warehouse.db.connection import Database, literals, names
from ixc_assets.warehouse.db.locks import is_held, is_stream_locked, lock_id

DEAD_RUN_TIMEOUT = timedelta(seconds=30)
"""A run with no connection for this long is dead. A live run has none only between two streams."""

DIED = "The run died before it finished. The next run will continue the work."

POSTPONED = "postponed"
"""The status of a run that stopped, or did not begin, because of `allowed_hours`."""

_ERROR_COLUMNS = {
    "api": ("ixc_error", "can_retry"),
    "mariadb": ("mariadb_error", "mariadb_can_retry"),
}


@dataclass(frozen=True)
class PipelineRun:
    id: int
    is_new: bool
    source_error: str | None
    """Set when the stream's source is down or denies access, so that its other streams do not try."""
    can_retry: bool | None


@dataclass(frozen=True)
class RunLog:
    """One stream's row in `etl.stream_runs`. The caller holds the stream's lock."""

    db: Database
    run_id: int
    stream_run_id: int

    @classmethod
    def begin(
        cls, db: Database, run_id: int, stream: str, source: str, mode: str | None
    ) -> "RunLog":
        fail_dead_runs(db, own_stream=stream)
        stream_run_id = db.value(
            """INSERT INTO {etl}.stream_runs (run_id, client, stream, source, mode)
               VALUES ({run}, {client}, {stream}, {source}, {mode}) RETURNING id""",
            run=run_id,
            stream=stream,
            source=source,
            mode=mode,
        )
        return cls(db, run_id, stream_run_id)

    def update(self, **columns: Any) -> None:
        self.db.run(
            "UPDATE {etl}.stream_runs SET ({columns}) = ROW({values}) WHERE id = {id}",
            columns=names(columns),
            values=literals(columns.values()),
            id=self.stream_run_id,
        )

    def finish(self, status: str, **columns: Any) -> None:
        self.update(status=status, finished_at=sql.SQL("clock_timestamp()"), **columns)
        record_stream_end(self.db, self.run_id)

    def record_source_error(self, source: str, error: str, can_retry: bool) -> None:
        self.db.run(
            "UPDATE {etl}.pipeline_runs SET ({columns}) = ({error}, {retry}) WHERE id = {id}",
            columns=names(_ERROR_COLUMNS[source]),
            error=error,
            retry=can_retry,
            id=self.run_id,
        )


def mark_alive(db: Database, dagster_run_id: str) -> None:
    """Takes a lock that shows the run is alive for as long as this connection is open.

    `application_name` cannot do this, because a pooler may rewrite it.
    """
    db.run("SELECT pg_advisory_lock_shared({lock})", lock=lock_id("run", dagster_run_id))


def join(db: Database, dagster_run_id: str, streams: int, stream: str, source: str) -> PipelineRun:
    mark_alive(db, dagster_run_id)
    # If a stream joins twice, Dagster is retrying it. Clear the error so that it tries IXC again.
    db.run(
        """UPDATE {etl}.pipeline_runs p
           SET ixc_error = NULL, can_retry = NULL, mariadb_error = NULL, mariadb_can_retry = NULL,
               streams_left = streams_left + 1
           WHERE client = {client} AND dagster_run_id = {run} AND EXISTS (
               SELECT FROM {etl}.stream_runs WHERE run_id = p.id AND stream = {stream})""",
        run=dagster_run_id,
        stream=stream,
    )
    row = db.row(
        """INSERT INTO {etl}.pipeline_runs (client, dagster_run_id, streams_left)
           VALUES ({client}, {run}, {streams}) ON CONFLICT (client, dagster_run_id)
           DO UPDATE SET status = 'running', finished_at = NULL
           RETURNING id, started_at = now() AS is_new, {error_columns}""",
        error_columns=names(_ERROR_COLUMNS[source]),
        run=dagster_run_id,
        streams=streams,
    )
    return PipelineRun(*row)


def record_stream_end(db: Database, run_id: int) -> None:
    """Records that one more stream has ended or was skipped. The last one ends the run."""
    db.run(
        """UPDATE {etl}.pipeline_runs SET streams_left = streams_left - 1 WHERE id = {run};
           UPDATE {etl}.pipeline_runs SET finished_at = clock_timestamp(), status = CASE
               WHEN EXISTS (SELECT FROM {etl}.stream_runs WHERE run_id = {run}
                            GROUP BY stream HAVING NOT bool_or(status IN ('success', {postponed})))
               THEN 'failed'
               WHEN EXISTS (SELECT FROM {etl}.stream_runs WHERE run_id = {run} AND status = {postponed})
               THEN {postponed} ELSE 'success' END
           WHERE id = {run} AND streams_left <= 0""",
        postponed=POSTPONED,
        run=run_id,
    )


def is_connected(db: Database, dagster_run_id: str) -> bool:
    return is_held(db, lock_id("run", dagster_run_id))


def fail_dead_runs(db: Database, own_stream: str | None = None) -> None:
    """Marks as failed the client's runs that lost their lock. The caller may hold `own_stream`'s lock."""
    for run in db.rows(
        """SELECT p.id, dagster_run_id, p.client, coalesce(
                      (SELECT max(finished_at) FROM {etl}.stream_runs WHERE run_id = p.id),
                      p.started_at) < now() - {silence} AS is_silent, s.id AS stream_run, s.stream
           FROM {etl}.pipeline_runs p
           LEFT JOIN {etl}.stream_runs s ON s.run_id = p.id AND s.status = 'running'
           WHERE p.client = {client} AND p.status = 'running'""",
        silence=DEAD_RUN_TIMEOUT,
    ):
        died = run.is_silent and not run.stream
        if run.stream and (
            run.stream == own_stream or not is_stream_locked(db, run.client, run.stream)
        ):
            died = db.run(
                """UPDATE {etl}.stream_runs
                   SET status = 'failed', finished_at = now(), error = {why}, error_code = {code},
                       can_retry = true
                   WHERE id = {id} AND status = 'running'""",
                why=DIED,
                code=ErrorCode.DIED,
                id=run.stream_run,
            ).rowcount
        if died and not is_connected(db, run.dagster_run_id):
            db.run(
                """UPDATE {etl}.pipeline_runs SET status = 'failed', finished_at = now()
                   WHERE id = {id} AND status = 'running'""",
                id=run.id,
            )


def last_success(db: Database, stream: str) -> Any:
    """The row of the stream's last successful run, or None."""
    return db.row(
        """SELECT * FROM {etl}.stream_runs WHERE client = {client} AND stream = {stream}
             AND status = 'success' AND mode <> 'rows' ORDER BY id DESC LIMIT 1""",
        stream=stream,
    )


def is_full_run_postponed(db: Database, stream: str) -> bool:
    last = db.row(
        """SELECT status, mode FROM {etl}.stream_runs WHERE client = {client} AND stream = {stream}
             AND mode IS DISTINCT FROM 'rows' ORDER BY id DESC LIMIT 1""",
        stream=stream,
    )
    return bool(last and last.status == POSTPONED and last.mode == "full")


def prune(db: Database, retention: timedelta) -> None:
    """Deletes old records from `etl`.

    It keeps open dead letters, the runs that dead letters refer to, and each stream's last run and
    last success.
    """
    with db.transaction():
        # Two runs that deleted the same rows could deadlock.
        if db.value(
            "SELECT pg_try_advisory_xact_lock({lock}, hashtext({client}))",
            lock=lock_id("prune") % 2**31,
        ):
            db.run(_PRUNE, age=retention)


_PRUNE = """
    DELETE FROM {etl}.dead_letters WHERE client = {client} AND resolved_at < now() - {age};
    DELETE FROM {etl}.deleted_rows WHERE client = {client} AND deleted_at < now() - {age};
    DELETE FROM {etl}.pipeline_runs p
    WHERE client = {client} AND finished_at < now() - {age}
      AND NOT EXISTS (SELECT FROM {etl}.dead_letters WHERE run_id = p.id)
      AND NOT EXISTS (
          SELECT FROM {etl}.stream_runs s WHERE s.run_id = p.id AND NOT EXISTS (
              SELECT FROM {etl}.stream_runs later
              WHERE (later.client, later.stream) = (s.client, s.stream) AND later.id > s.id
                AND later.status IN (s.status, 'success') AND later.mode IS DISTINCT FROM 'rows'))
"""
