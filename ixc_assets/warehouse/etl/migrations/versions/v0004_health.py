"""One store of findings, the verdicts on health, the metrics in the run log, and each client's IXC."""

from alembic import context, op

from ixc_assets.warehouse.etl.migrations import client_sources, metric_tables, report_mail

revision = "0004"
down_revision = "0003"

_CHANGES = """
CREATE TABLE findings (
    client text NOT NULL,
    stream text NOT NULL,
    by_check boolean NOT NULL,
    position integer NOT NULL,
    code text NOT NULL,
    message text NOT NULL,
    can_retry boolean NOT NULL,
    PRIMARY KEY (client, stream, by_check, position)
);
INSERT INTO findings
SELECT client, stream, by_check, position, f ->> 'code', f ->> 'message', (f -> 'can_retry')::boolean
FROM ((SELECT DISTINCT ON (client, stream) client, stream, false AS by_check, findings
       FROM stream_runs WHERE status = 'success' AND mode IS DISTINCT FROM 'rows'
       ORDER BY client, stream, id DESC)
      UNION ALL SELECT client, stream, true, check_findings FROM stream_states) stored,
     jsonb_array_elements(findings) WITH ORDINALITY found (f, position);
CREATE TABLE verdicts (
    client text NOT NULL,
    stream text NOT NULL,
    state text NOT NULL,
    healthy boolean NOT NULL,
    full_owed boolean NOT NULL,
    error text,
    error_code text,
    findings jsonb NOT NULL,
    valid_until timestamptz,
    judged_at timestamptz NOT NULL,
    PRIMARY KEY (client, stream)
);
CREATE TABLE erasures (
    client text NOT NULL,
    customer_id bigint NOT NULL,
    streams text[],
    erased_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    PRIMARY KEY (client, customer_id, erased_at)
);
ALTER TABLE pipeline_runs
    ADD tables_left text[] NOT NULL DEFAULT '{}', ADD is_full boolean NOT NULL DEFAULT false;
ALTER TABLE stream_runs ADD notes jsonb;
CREATE INDEX ON pipeline_runs (client) WHERE status = 'running';
CREATE INDEX ON stream_runs (client) WHERE status = 'running';
UPDATE stream_runs SET can_retry = true WHERE status = 'failed' AND can_retry IS NULL;
-- The checksums of 0.3.0 also cover rejected rows, so a proof could pass over a row that is not stored.
UPDATE checkpoints c SET metadata = metadata - 'checksum_version' WHERE (client, pipeline) IN (
    SELECT client, stream FROM dead_letters
    UNION SELECT client, stream FROM stream_runs WHERE rows_rejected > 0);
"""

_VIEW = """
INSERT INTO stream_states (client, stream)
SELECT DISTINCT client, stream FROM stream_runs ON CONFLICT DO NOTHING;
CREATE OR REPLACE VIEW stream_health WITH (security_barrier) AS
SELECT known.client, known.stream,
       latest.status AS last_status,
       latest.started_at AS last_run_at,
       success.finished_at AS last_success_at,
       checkpoints.metadata ->> 'replication_key_value' AS cursor,
       success.table_rows, success.source_rows,
       success.matches_source AND found.by_check IS NOT true AS matches_source,
       (SELECT count(*) FROM dead_letters d
        WHERE (d.client, d.stream) = (known.client, known.stream) AND d.resolved_at IS NULL
       ) AS open_dead_letters,
       success.new_dead_letters, success.rescued_values,
       coalesce(verdict.error, latest.error) AS error, latest.can_retry,
       state.strategy, state.last_full_at, state.full_asked_at, verdict.full_owed,
       state.rechecked_at, coalesce(verdict.error_code, latest.error_code) AS error_code,
       coalesce(found.findings, '[]') || coalesce(verdict.findings, '[]') AS findings,
       latest.source, CASE WHEN found.by_check IS NOT true THEN success.proof END AS proof,
       state.values_proved_at, verdict.state, verdict.healthy, verdict.judged_at
FROM (SELECT client, stream FROM stream_states UNION SELECT client, stream FROM verdicts) known
LEFT JOIN LATERAL (
    SELECT * FROM stream_runs r WHERE (r.client, r.stream) = (known.client, known.stream)
      AND mode IS DISTINCT FROM 'rows' ORDER BY id DESC LIMIT 1) latest ON true
LEFT JOIN LATERAL (
    SELECT * FROM stream_runs r WHERE (r.client, r.stream) = (known.client, known.stream)
      AND mode IS DISTINCT FROM 'rows' AND status = 'success' ORDER BY id DESC LIMIT 1) success ON true
CROSS JOIN LATERAL (
    SELECT bool_or(by_check) AS by_check, jsonb_agg(
        jsonb_build_object('code', code, 'message', message, 'can_retry', f.can_retry)
        ORDER BY by_check, position) AS findings
    FROM findings f WHERE (f.client, f.stream) = (known.client, known.stream)) found
LEFT JOIN stream_states state ON (state.client, state.stream) = (known.client, known.stream)
LEFT JOIN checkpoints ON (checkpoints.client, checkpoints.pipeline) = (known.client, known.stream)
-- A verdict says nothing of a run that ended after it, or of one that should have.
LEFT JOIN verdicts verdict ON (verdict.client, verdict.stream) = (known.client, known.stream)
      AND (verdict.judged_at < latest.finished_at OR verdict.valid_until < now()) IS NOT true
WHERE has_table_privilege('stream_runs'::regclass, 'SELECT')
   OR NOT has_sequence_privilege('reader_mark'::regclass, 'SELECT')
   OR EXISTS (SELECT FROM readers JOIN pg_roles r ON rolname = role
              WHERE pg_has_role(r.oid, 'USAGE') AND coalesce(readers.client = known.client, true));
"""

# A column that a user's view reads stays, unused.
_DROP_UNUSED = """
DO $$
DECLARE statement text;
BEGIN
    FOREACH statement IN ARRAY ARRAY[
        'pipeline_runs DROP streams_left', 'stream_states DROP check_findings',
        'stream_states DROP pending_metrics', 'stream_states DROP full_due_at']
    LOOP
        BEGIN
            EXECUTE 'ALTER TABLE ' || statement;
        EXCEPTION WHEN dependent_objects_still_exist THEN NULL;
        END;
    END LOOP;
END $$
"""


def upgrade() -> None:
    for statements in (client_sources.ADD_SOURCES, client_sources.MOVE_WHERE, _CHANGES):
        op.execute(statements)
    metric_tables.convert(op.get_bind(), context.config.attributes["clients"])
    op.execute(_VIEW)
    op.execute(_DROP_UNUSED)
    op.execute(report_mail.ADD_TABLES)
