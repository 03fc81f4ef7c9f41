"""Codes for errors and findings, the keys to recheck, and checksums. Converts what releases stored."""

from alembic import context, op

from ixc_assets.warehouse.etl.migrations import staging_fingerprints

revision = "0003"
down_revision = "0002"

_CHANGES = """
ALTER TABLE stream_runs ADD error_code text, ADD findings jsonb;
UPDATE stream_runs SET error_code = CASE
    WHEN starts_with(error, 'The run died before it finished.') THEN 'died'
    WHEN error ~ '^Stopped by [A-Za-z]*Interrupt' THEN 'interrupted' END
WHERE status = 'failed';
UPDATE stream_runs SET error_code = CASE
    WHEN starts_with(error, 'IXC no longer lists') THEN 'deletes_blocked'
    WHEN error ~ '^[0-9,]+ rows repeat or lack a key' THEN 'key_not_unique'
    WHEN starts_with(error, 'The table is loaded, but its union view') THEN 'union_behind'
    ELSE 'counts_differ' END
WHERE status = 'success' AND NOT matches_source;
UPDATE stream_runs SET findings = jsonb_build_array(jsonb_build_object(
    'code', error_code, 'message', coalesce(error, ''), 'can_retry', coalesce(can_retry, false)))
WHERE status = 'success' AND NOT matches_source;

ALTER TABLE stream_runs ADD source text NOT NULL DEFAULT 'api', ADD proof text;
UPDATE stream_runs SET proof = CASE WHEN mode = 'full' THEN 'values' ELSE 'counts' END
WHERE status = 'success' AND matches_source;
ALTER TABLE pipeline_runs ADD mariadb_error text, ADD mariadb_can_retry boolean;

ALTER TABLE stream_states
    ADD reread_at timestamptz, ADD check_findings jsonb, ADD values_proved_at timestamptz,
    ADD pending_metrics jsonb NOT NULL DEFAULT '{}';
UPDATE stream_states state SET values_proved_at = (
    SELECT max(started_at) FROM stream_runs run
    WHERE (run.client, run.stream) = (state.client, state.stream) AND proof = 'values');

CREATE TABLE checksums (
    client text NOT NULL,
    stream text NOT NULL,
    block bigint NOT NULL,
    row_count integer NOT NULL,
    total numeric NOT NULL,
    by_key bytea NOT NULL,
    PRIMARY KEY (client, stream, block)
);
-- The planner's statistics would keep old checksums, which may cover a column that is now private.
ALTER TABLE checksums ALTER by_key SET STORAGE EXTERNAL,
    ALTER by_key SET STATISTICS 0, ALTER total SET STATISTICS 0;

CREATE TABLE recheck_keys (
    client text NOT NULL,
    stream text NOT NULL,
    key bigint NOT NULL,
    listed_at timestamptz NOT NULL,
    PRIMARY KEY (client, stream, key)
);

CREATE TABLE readers (
    role text PRIMARY KEY,
    client text,
    is_managed boolean NOT NULL,
    database text NOT NULL DEFAULT current_database(),
    created_at timestamptz NOT NULL DEFAULT now()
);
-- A privilege follows a role that is renamed, so such a reader sees no health instead of all of it.
CREATE SEQUENCE reader_mark;
COMMENT ON SEQUENCE reader_mark IS
    'A role with SELECT on this sees in stream_health only the clients that it has in readers.';

CREATE OR REPLACE VIEW stream_health WITH (security_barrier) AS
SELECT latest.client, latest.stream,
       latest.status AS last_status,
       latest.started_at AS last_run_at,
       success.finished_at AS last_success_at,
       checkpoints.metadata ->> 'replication_key_value' AS cursor,
       success.table_rows, success.source_rows,
       success.matches_source AND state.check_findings IS NULL AS matches_source,
       (SELECT count(*) FROM dead_letters d
        WHERE (d.client, d.stream) = (latest.client, latest.stream) AND d.resolved_at IS NULL
       ) AS open_dead_letters,
       success.new_dead_letters, success.rescued_values,
       coalesce(latest.error, state.check_findings -> 0 ->> 'message') AS error, latest.can_retry,
       state.strategy, state.last_full_at, state.full_asked_at,
       coalesce(state.full_asked_at IS NOT NULL OR state.full_due_at < now(), false)
           AND latest.status <> 'postponed' AS full_owed,
       state.rechecked_at, latest.error_code,
       coalesce(success.findings, '[]') || coalesce(state.check_findings, '[]') AS findings,
       latest.source, CASE WHEN state.check_findings IS NULL THEN success.proof END AS proof,
       state.values_proved_at
FROM (SELECT max(id) AS latest_id, max(id) FILTER (WHERE status = 'success') AS success_id
      FROM stream_runs WHERE mode IS DISTINCT FROM 'rows' GROUP BY client, stream) ids
JOIN stream_runs latest ON latest.id = ids.latest_id
LEFT JOIN stream_runs success ON success.id = ids.success_id
LEFT JOIN stream_states state ON (state.client, state.stream) = (latest.client, latest.stream)
LEFT JOIN checkpoints
       ON (checkpoints.client, checkpoints.pipeline) = (latest.client, latest.stream)
WHERE has_table_privilege('stream_runs'::regclass, 'SELECT')
   OR NOT has_sequence_privilege('reader_mark'::regclass, 'SELECT')
   OR EXISTS (SELECT FROM readers JOIN pg_roles r ON rolname = role
              WHERE pg_has_role(r.oid, 'USAGE') AND coalesce(readers.client = latest.client, true));
"""

# 0.1.0 kept a table's layout in `etl`. It is now the comment on the table's marker constraint.
# A table of another role is left without one, which costs it one full load.
_MOVE_LAYOUTS = """
DO $$
DECLARE marked record;
BEGIN
    FOR marked IN
        SELECT conname, conrelid::regclass AS name, layout || jsonb_build_object(
                   'etl_schema', current_schema(), 'schema_name', nspname) AS layout
        FROM table_layouts JOIN pg_namespace n ON nspname = schema_name
        JOIN pg_class c ON relnamespace = n.oid AND relname IN (table_name, table_name || '_history')
        JOIN pg_constraint m ON conrelid = c.oid AND starts_with(conname, 'ixc_assets_')
        WHERE pg_has_role(relowner, 'USAGE') AND obj_description(m.oid, 'pg_constraint') IS NULL
        ORDER BY relname = table_name
    LOOP
        EXECUTE 'COMMENT ON CONSTRAINT ' || quote_ident(marked.conname) || ' ON ' || marked.name
             || ' IS ' || quote_literal(marked.layout);
    END LOOP;
END $$;
DROP TABLE table_layouts
"""

# 0.1.0 read some tables in full that are now read by cursor. Their cursor starts a week before their
# last good load began, failed attempts included, which covers time zones and a long `lookback`.
_ADD_CURSORS = """
WITH successes AS (
    SELECT *, coalesce(lag(id) OVER (PARTITION BY client, stream ORDER BY id), 0) AS previous_id,
           id = max(id) OVER (PARTITION BY client, stream) AS is_last
    FROM stream_runs WHERE status = 'success' AND mode <> 'rows'
), loads AS (
    SELECT client, stream, min(attempt.started_at) AS began_at
    FROM successes last JOIN stream_runs attempt USING (client, stream)
    WHERE is_last AND last.mode = 'full' AND last.matches_source IS NOT false
      AND attempt.id > previous_id
    GROUP BY 1, 2
)
UPDATE checkpoints SET metadata = metadata || jsonb_build_object('replication_key_value',
    date_trunc('second', began_at AT TIME ZONE 'UTC' - interval '7 days')::text)
FROM loads WHERE (checkpoints.client, pipeline) = (loads.client, stream)
  AND metadata ->> 'replication_key_value' IS NULL AND metadata ->> 'mark' IS NULL
"""


def upgrade() -> None:
    for statements in (_CHANGES, _MOVE_LAYOUTS, _ADD_CURSORS):
        op.execute(statements)
    staging_fingerprints.convert(op.get_bind(), context.config.attributes["clients"])
