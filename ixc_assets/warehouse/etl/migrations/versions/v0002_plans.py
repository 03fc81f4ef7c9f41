"""When each stream was last read in full and rechecked, and the rows that were removed."""

from alembic import op

revision = "0002"
down_revision = "0001"

_CHANGES = """
CREATE TABLE stream_states (
    client text NOT NULL,
    stream text NOT NULL,
    strategy text,
    last_full_at timestamptz,
    full_asked_at timestamptz,
    full_due_at timestamptz,
    rechecked_at timestamptz,
    counted_at timestamptz,
    PRIMARY KEY (client, stream)
);
INSERT INTO stream_states (client, stream, last_full_at)
SELECT client, stream, max(finished_at) FROM stream_runs
WHERE status = 'success' AND mode = 'full' AND matches_source IS NOT false GROUP BY 1, 2;

CREATE TABLE deleted_rows (
    client text NOT NULL,
    stream text NOT NULL,
    key bigint NOT NULL,
    deleted_at timestamptz NOT NULL,
    PRIMARY KEY (client, stream, deleted_at, key)
);

ALTER TABLE pipeline_runs ADD streams_left integer, ADD ixc_error text, ADD can_retry boolean;
ALTER TABLE stream_runs ADD can_retry boolean, ADD rows_changed_without_stamp bigint;

ALTER TABLE staged_loads ADD started_at timestamptz NOT NULL DEFAULT now();
UPDATE staged_loads staged SET started_at = least(progressed_at, (
    SELECT min(started_at) FROM stream_runs attempt
    WHERE (attempt.client, attempt.stream) = (staged.client, staged.stream) AND NOT EXISTS (
        SELECT FROM stream_runs later
        WHERE (later.client, later.stream) = (staged.client, staged.stream)
          AND later.id >= attempt.id AND later.status = 'success')));

-- The planner's statistics would keep sample records. Restating a type drops those there are.
ALTER TABLE dead_letters ALTER record TYPE jsonb, ALTER errors TYPE jsonb;
ALTER TABLE dead_letters ALTER record SET STATISTICS 0, ALTER errors SET STATISTICS 0;

CREATE OR REPLACE VIEW stream_health AS
SELECT latest.client, latest.stream,
       latest.status AS last_status,
       latest.started_at AS last_run_at,
       success.finished_at AS last_success_at,
       checkpoints.metadata ->> 'replication_key_value' AS cursor,
       success.table_rows, success.source_rows, success.matches_source,
       (SELECT count(*) FROM dead_letters d
        WHERE (d.client, d.stream) = (latest.client, latest.stream) AND d.resolved_at IS NULL
       ) AS open_dead_letters,
       success.new_dead_letters, success.rescued_values, latest.error, latest.can_retry,
       state.strategy, state.last_full_at, state.full_asked_at,
       coalesce(state.full_asked_at IS NOT NULL OR state.full_due_at < now(), false) AS full_owed,
       state.rechecked_at
FROM (SELECT max(id) AS latest_id, max(id) FILTER (WHERE status = 'success') AS success_id
      FROM stream_runs WHERE mode IS DISTINCT FROM 'rows' GROUP BY client, stream) ids
JOIN stream_runs latest ON latest.id = ids.latest_id
LEFT JOIN stream_runs success ON success.id = ids.success_id
LEFT JOIN stream_states state ON (state.client, state.stream) = (latest.client, latest.stream)
LEFT JOIN checkpoints
       ON (checkpoints.client, checkpoints.pipeline) = (latest.client, latest.stream);
"""


def upgrade() -> None:
    op.execute(_CHANGES)
