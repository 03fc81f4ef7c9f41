"""The log of runs in `etl.pipeline_runs` and `etl.stream_runs`. Callers hold the client's lock."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from psycopg2 import sql

from ixc_assets.warehouse.database import Database, application_name, names

SILENCE_OF_A_DEAD_RUN = timedelta(seconds=30)
"""A live run has no connection only in the moment between two streams."""

_DIED = "The run died before it finished. The next run carries on."


@dataclass(frozen=True)
class RunLog:
    db: Database
    run_id: int
    stream_run_id: int
    planned_streams: int

    @classmethod
    def begin(cls, db: Database, dagster_run_id: str, planned_streams: int) -> "RunLog":
        with db.transaction():
            _close_dead_runs(db)
            run_id = db.value(
                """INSERT INTO {etl}.pipeline_runs (client, dagster_run_id) VALUES ({client}, {run})
                   ON CONFLICT (client, dagster_run_id)
                   DO UPDATE SET status = 'running', finished_at = NULL RETURNING id""",
                run=dagster_run_id,
            )
            stream_run_id = db.value(
                """INSERT INTO {etl}.stream_runs (run_id, client, stream)
                   VALUES ({run}, {client}, {stream}) RETURNING id""",
                run=run_id,
            )
        return cls(db, run_id, stream_run_id, planned_streams)

    def note(self, **columns: Any) -> None:
        self.db.run(
            "UPDATE {etl}.stream_runs SET ({columns}) = ROW({values}) WHERE id = {id}",
            columns=names(columns),
            values=sql.SQL(", ").join(
                self.db.compose("{v}", v=value) for value in columns.values()
            ),
            id=self.stream_run_id,
        )

    def finish(self, status: str, **columns: Any) -> None:
        self.note(status=status, finished_at=sql.SQL("clock_timestamp()"), **columns)
        self.db.run(
            """UPDATE {etl}.pipeline_runs
               SET finished_at = clock_timestamp(),
                   status = CASE WHEN streams.succeeded THEN 'success' ELSE 'failed' END
               FROM (SELECT count(*) AS ended, bool_and(status = 'success') AS succeeded
                     FROM {etl}.stream_runs WHERE run_id = {run}) streams
               WHERE id = {run} AND streams.ended >= {planned}""",
            run=self.run_id,
            planned=self.planned_streams,
        )


def is_connected(db: Database, dagster_run_id: str) -> bool:
    query = "SELECT EXISTS (SELECT FROM pg_stat_activity WHERE application_name = {name})"
    return bool(db.value(query, name=application_name(dagster_run_id)))


def prune(db: Database, retention: timedelta) -> None:
    """Spares open letters, the runs that letters cite, and each stream's last run and success."""
    db.run(
        """DELETE FROM {etl}.dead_letters WHERE client = {client} AND resolved_at < now() - {age};
           DELETE FROM {etl}.pipeline_runs p
           WHERE client = {client} AND finished_at < now() - {age}
             AND NOT EXISTS (SELECT FROM {etl}.dead_letters WHERE run_id = p.id)
             AND NOT EXISTS (
                 SELECT FROM {etl}.stream_runs s WHERE s.run_id = p.id AND NOT EXISTS (
                     SELECT FROM {etl}.stream_runs later
                     WHERE (later.client, later.stream) = (s.client, s.stream) AND later.id > s.id
                       AND later.status IN (s.status, 'success')))""",
        age=retention,
    )


def _close_dead_runs(db: Database) -> None:
    # We hold the lock, so a stream that is still marked as running has lost its own.
    db.run(
        """WITH died AS (
               UPDATE {etl}.stream_runs SET status = 'failed', finished_at = now(), error = {why}
               WHERE client = {client} AND status = 'running' RETURNING run_id)
           UPDATE {etl}.pipeline_runs p SET status = 'failed', finished_at = now()
           WHERE client = {client} AND status = 'running' AND (
               id IN (SELECT run_id FROM died)
               OR NOT EXISTS (SELECT FROM pg_stat_activity
                              WHERE application_name = {product} || ' ' || p.dagster_run_id)
                  AND (SELECT max(finished_at) FROM {etl}.stream_runs WHERE run_id = p.id)
                      < now() - {silence})""",
        why=_DIED,
        product=application_name(""),
        silence=SILENCE_OF_A_DEAD_RUN,
    )
