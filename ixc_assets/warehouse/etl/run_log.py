"""The log of runs in `etl.pipeline_runs` and `etl.stream_runs`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from psycopg2 import sql

from ixc_assets.findings import Finding, Severity, at_least, message_of
from ixc_assets.warehouse.db.connection import Database, literals, names
from ixc_assets.warehouse.db.locks import lock_id
from ixc_assets.warehouse.etl.findings import as_json
from ixc_assets.warehouse.etl.liveness import end_dead_runs, mark_connected

POSTPONED = "postponed"
"""The status of a run that stopped, or did not begin, because of `allowed_hours`."""
SKIPPED = "skipped"
"""The status of a metric that was left as it was, such as when one of its streams is not ready."""

_ERROR_COLUMNS = {
    "api": ("ixc_error", "can_retry"),
    "mariadb": ("mariadb_error", "mariadb_can_retry"),
}


@dataclass(frozen=True)
class PipelineRun:
    id: int
    is_new: bool


@dataclass(frozen=True)
class RunLog:
    """One table's row in `etl.stream_runs`. The caller holds the table's lock."""

    db: Database
    run_id: int
    stream_run_id: int
    name: str
    source: str

    @classmethod
    def begin(cls, db: Database, run_id: int, name: str, source: str, mode: str | None) -> "RunLog":
        end_dead_runs(db, own_table=name)
        stream_run_id = db.value(
            """INSERT INTO {etl}.stream_states (client, stream) VALUES ({client}, {name})
               ON CONFLICT DO NOTHING;
               INSERT INTO {etl}.stream_runs (run_id, client, stream, source, mode)
               VALUES ({run}, {client}, {name}, {source}, {mode}) RETURNING id""",
            run=run_id,
            name=name,
            source=source,
            mode=mode,
        )
        return cls(db, run_id, stream_run_id, name, source)

    def update(self, **columns: Any) -> None:
        self._update("stream_runs", self.stream_run_id, columns)

    def finish(self, status: str, **columns: Any) -> None:
        self.update(status=status, finished_at=sql.SQL("clock_timestamp()"), **columns)
        record_table_end(self.db, self.run_id, self.name)

    def finish_with(self, status: str, findings: Sequence[Finding], **columns: Any) -> None:
        """For a run that did not fail. Call it in the transaction that publishes."""
        if failures := at_least(Severity.FAILURE, findings):
            columns["error"] = message_of(failures)
            columns |= {"error_code": failures[0].code, "can_retry": failures[0].can_retry}
        self.finish(status, findings=as_json(findings), **columns)

    def abandon_other_tables(self) -> None:
        self._update("pipeline_runs", self.run_id, {"tables_left": []})

    def source_error(self) -> tuple[str | None, bool | None]:
        """Set when the source is down or denies access, so that the run's other streams do not try."""
        query = "SELECT {columns} FROM {etl}.pipeline_runs WHERE id = {id}"
        error, can_retry = self.db.row(
            query, columns=names(_ERROR_COLUMNS[self.source]), id=self.run_id
        )
        return error, can_retry

    def record_source_error(self, error: str, can_retry: bool) -> None:
        columns = dict(zip(_ERROR_COLUMNS[self.source], (error, can_retry), strict=True))
        self._update("pipeline_runs", self.run_id, columns)

    def _update(self, table: str, key: int, columns: Mapping[str, Any]) -> None:
        self.db.run(
            "UPDATE {etl}.{table} SET ({columns}) = ROW({values}) WHERE id = {id}",
            table=sql.Identifier(table),
            columns=names(columns),
            values=literals(columns.values()),
            id=key,
        )


def join(
    db: Database, dagster_run_id: str, streams: Sequence[str], name: str, *, is_full: bool
) -> PipelineRun:
    """A metric is not among `streams`, because Dagster may skip it. It is added when it joins."""
    mark_connected(db, dagster_run_id)
    row = db.row(
        # If a stream joins twice, Dagster is retrying it. Clear the error so that it tries IXC again.
        """UPDATE {etl}.pipeline_runs p
           SET ixc_error = NULL, can_retry = NULL, mariadb_error = NULL, mariadb_can_retry = NULL
           WHERE client = {client} AND dagster_run_id = {run} AND EXISTS (
               SELECT FROM {etl}.stream_runs WHERE run_id = p.id AND stream = {name});
           INSERT INTO {etl}.pipeline_runs AS p (client, dagster_run_id, tables_left, is_full)
           VALUES ({client}, {run}, {tables}, {is_full}) ON CONFLICT (client, dagster_run_id)
           DO UPDATE SET status = 'running', finished_at = NULL,
                         tables_left = array_append(p.tables_left, {name})
           RETURNING id, started_at = now()""",
        run=dagster_run_id,
        name=name,
        tables=[*streams, name],
        is_full=is_full,
    )
    return PipelineRun(*row)


def record_table_end(db: Database, run_id: int, name: str) -> None:
    """The last table ends the run."""
    db.run(
        """UPDATE {etl}.pipeline_runs SET tables_left = array_remove(tables_left, {name})
           WHERE id = {run};
           UPDATE {etl}.pipeline_runs SET finished_at = clock_timestamp(), status = CASE
               WHEN EXISTS (SELECT FROM {etl}.stream_runs WHERE run_id = {run}
                            GROUP BY stream HAVING bool_and(status IN ('failed', 'running')))
               THEN 'failed'
               WHEN EXISTS (SELECT FROM {etl}.stream_runs WHERE run_id = {run} AND status = {postponed})
               THEN {postponed} ELSE 'success' END
           WHERE id = {run} AND tables_left = '{{}}'""",
        postponed=POSTPONED,
        run=run_id,
        name=name,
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
