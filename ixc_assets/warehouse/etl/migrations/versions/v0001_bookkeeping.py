"""Runs, checkpoints, dead letters, table layouts, staged loads and the health view."""

from alembic import op

revision = "0001"
down_revision = None

_TABLES = """
CREATE TABLE pipeline_runs (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    client text NOT NULL,
    dagster_run_id text NOT NULL,
    status text NOT NULL DEFAULT 'running',
    started_at timestamptz NOT NULL DEFAULT now(),
    finished_at timestamptz,
    UNIQUE (client, dagster_run_id)
);

CREATE TABLE stream_runs (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    run_id bigint NOT NULL REFERENCES pipeline_runs ON DELETE CASCADE,
    client text NOT NULL,
    stream text NOT NULL,
    status text NOT NULL DEFAULT 'running',
    stage text NOT NULL DEFAULT 'EXTRACT',
    mode text,
    started_at timestamptz NOT NULL DEFAULT now(),
    finished_at timestamptz,
    rows_extracted bigint,
    rows_inserted bigint,
    rows_updated bigint,
    rows_unchanged bigint,
    rows_rejected bigint,
    rows_repeated bigint,
    rows_deleted bigint,
    table_rows bigint,
    source_rows bigint,
    matches_source boolean,
    new_dead_letters bigint,
    rescued_values bigint,
    cursor_before timestamp,
    cursor_after timestamp,
    requests bigint,
    timings jsonb,
    error text
);
CREATE INDEX ON stream_runs (run_id);
CREATE INDEX ON stream_runs (client, stream, id);

CREATE TABLE checkpoints (
    client text NOT NULL,
    pipeline text NOT NULL,
    metadata jsonb NOT NULL,
    updated_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (client, pipeline)
);

CREATE TABLE dead_letters (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    run_id bigint NOT NULL REFERENCES pipeline_runs,
    client text NOT NULL,
    stream text NOT NULL,
    key text NOT NULL,
    key_value bigint,
    record jsonb NOT NULL,
    errors jsonb NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    resolved_at timestamptz
);
CREATE UNIQUE INDEX ON dead_letters (client, stream, key) WHERE resolved_at IS NULL;
CREATE INDEX ON dead_letters (client, stream, key_value) WHERE resolved_at IS NULL;
CREATE INDEX ON dead_letters (client, resolved_at) WHERE resolved_at IS NOT NULL;
CREATE INDEX ON dead_letters (run_id);

CREATE TABLE table_layouts (
    schema_name text NOT NULL,
    table_name text NOT NULL,
    layout jsonb NOT NULL,
    PRIMARY KEY (schema_name, table_name)
);

CREATE TABLE staged_loads (
    client text NOT NULL,
    stream text NOT NULL,
    schema_name text NOT NULL,
    table_name text NOT NULL,
    fingerprint text NOT NULL,
    progress jsonb NOT NULL,
    progressed_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (client, stream)
);

CREATE VIEW stream_health AS
SELECT latest.client, latest.stream,
       latest.status AS last_status,
       latest.started_at AS last_run_at,
       success.finished_at AS last_success_at,
       checkpoints.metadata ->> 'replication_key_value' AS cursor,
       success.table_rows, success.source_rows, success.matches_source,
       (SELECT count(*) FROM dead_letters d
        WHERE (d.client, d.stream) = (latest.client, latest.stream) AND d.resolved_at IS NULL
       ) AS open_dead_letters,
       success.new_dead_letters, success.rescued_values, latest.error
FROM (SELECT max(id) AS latest_id, max(id) FILTER (WHERE status = 'success') AS success_id
      FROM stream_runs GROUP BY client, stream) ids
JOIN stream_runs latest ON latest.id = ids.latest_id
LEFT JOIN stream_runs success ON success.id = ids.success_id
LEFT JOIN checkpoints
       ON (checkpoints.client, checkpoints.pipeline) = (latest.client, latest.stream);
"""


def upgrade() -> None:
    op.execute(_TABLES)
