SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA etl;
CREATE SCHEMA ixc;
CREATE SCHEMA norte;
CREATE SCHEMA oeste;
CREATE SCHEMA sul;
CREATE SCHEMA todos;
CREATE FUNCTION todos._ixc_is_limited(member regclass) RETURNS boolean
    LANGUAGE sql STABLE PARALLEL SAFE
    RETURN row_security_active((member)::oid);
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE etl._ixc_staging_db17e65ba4f1e36a_7a03351e_rejected (
    key text NOT NULL,
    key_value bigint,
    record jsonb,
    errors jsonb
)
WITH (autovacuum_enabled='false');
CREATE TABLE etl.checkpoints (
    client text NOT NULL,
    pipeline text NOT NULL,
    metadata jsonb NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE etl.checksums (
    client text NOT NULL,
    stream text NOT NULL,
    block bigint NOT NULL,
    row_count integer NOT NULL,
    total numeric NOT NULL,
    by_key bytea NOT NULL
);
ALTER TABLE ONLY etl.checksums ALTER COLUMN total SET STATISTICS 0;
ALTER TABLE ONLY etl.checksums ALTER COLUMN by_key SET STATISTICS 0;
ALTER TABLE ONLY etl.checksums ALTER COLUMN by_key SET STORAGE EXTERNAL;
CREATE TABLE etl.dead_letters (
    id bigint NOT NULL,
    run_id bigint NOT NULL,
    client text NOT NULL,
    stream text NOT NULL,
    key text NOT NULL,
    key_value bigint,
    record jsonb NOT NULL,
    errors jsonb NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    resolved_at timestamp with time zone
);
ALTER TABLE ONLY etl.dead_letters ALTER COLUMN record SET STATISTICS 0;
ALTER TABLE ONLY etl.dead_letters ALTER COLUMN errors SET STATISTICS 0;
ALTER TABLE etl.dead_letters ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME etl.dead_letters_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE etl.deleted_rows (
    client text NOT NULL,
    stream text NOT NULL,
    key bigint NOT NULL,
    deleted_at timestamp with time zone NOT NULL
);
CREATE TABLE etl.ixc_assets_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE etl.pipeline_runs (
    id bigint NOT NULL,
    client text NOT NULL,
    dagster_run_id text NOT NULL,
    status text DEFAULT 'running'::text NOT NULL,
    started_at timestamp with time zone DEFAULT now() NOT NULL,
    finished_at timestamp with time zone,
    streams_left integer,
    ixc_error text,
    can_retry boolean,
    mariadb_error text,
    mariadb_can_retry boolean
);
ALTER TABLE etl.pipeline_runs ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME etl.pipeline_runs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE SEQUENCE etl.reader_mark
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
COMMENT ON SEQUENCE etl.reader_mark IS 'A role with SELECT on this sees in stream_health only the clients that it has in readers.';
CREATE TABLE etl.readers (
    role text NOT NULL,
    client text,
    is_managed boolean NOT NULL,
    database text DEFAULT current_database() NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE etl.recheck_keys (
    client text NOT NULL,
    stream text NOT NULL,
    key bigint NOT NULL,
    listed_at timestamp with time zone NOT NULL
);
CREATE TABLE etl.staged_loads (
    client text NOT NULL,
    stream text NOT NULL,
    schema_name text NOT NULL,
    table_name text NOT NULL,
    fingerprint text NOT NULL,
    progress jsonb NOT NULL,
    progressed_at timestamp with time zone DEFAULT now() NOT NULL,
    started_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE etl.stream_runs (
    id bigint NOT NULL,
    run_id bigint NOT NULL,
    client text NOT NULL,
    stream text NOT NULL,
    status text DEFAULT 'running'::text NOT NULL,
    stage text DEFAULT 'EXTRACT'::text NOT NULL,
    mode text,
    started_at timestamp with time zone DEFAULT now() NOT NULL,
    finished_at timestamp with time zone,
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
    cursor_before timestamp without time zone,
    cursor_after timestamp without time zone,
    requests bigint,
    timings jsonb,
    error text,
    can_retry boolean,
    rows_changed_without_stamp bigint,
    error_code text,
    findings jsonb,
    source text DEFAULT 'api'::text NOT NULL,
    proof text
);
CREATE TABLE etl.stream_states (
    client text NOT NULL,
    stream text NOT NULL,
    strategy text,
    last_full_at timestamp with time zone,
    full_asked_at timestamp with time zone,
    full_due_at timestamp with time zone,
    rechecked_at timestamp with time zone,
    counted_at timestamp with time zone,
    reread_at timestamp with time zone,
    check_findings jsonb,
    values_proved_at timestamp with time zone,
    pending_metrics jsonb DEFAULT '{}'::jsonb NOT NULL
);
CREATE VIEW etl.stream_health WITH (security_barrier='true') AS
 SELECT latest.client,
    latest.stream,
    latest.status AS last_status,
    latest.started_at AS last_run_at,
    success.finished_at AS last_success_at,
    (checkpoints.metadata ->> 'replication_key_value'::text) AS cursor,
    success.table_rows,
    success.source_rows,
    (success.matches_source AND (state.check_findings IS NULL)) AS matches_source,
    ( SELECT count(*) AS count
           FROM etl.dead_letters d
          WHERE (((d.client = latest.client) AND (d.stream = latest.stream)) AND (d.resolved_at IS NULL))) AS open_dead_letters,
    success.new_dead_letters,
    success.rescued_values,
    COALESCE(latest.error, ((state.check_findings -> 0) ->> 'message'::text)) AS error,
    latest.can_retry,
    state.strategy,
    state.last_full_at,
    state.full_asked_at,
    (COALESCE(((state.full_asked_at IS NOT NULL) OR (state.full_due_at < now())), false) AND (latest.status <> 'postponed'::text)) AS full_owed,
    state.rechecked_at,
    latest.error_code,
    (COALESCE(success.findings, '[]'::jsonb) || COALESCE(state.check_findings, '[]'::jsonb)) AS findings,
    latest.source,
        CASE
            WHEN (state.check_findings IS NULL) THEN success.proof
            ELSE NULL::text
        END AS proof,
    state.values_proved_at
   FROM ((((( SELECT max(stream_runs.id) AS latest_id,
            max(stream_runs.id) FILTER (WHERE (stream_runs.status = 'success'::text)) AS success_id
           FROM etl.stream_runs
          WHERE (stream_runs.mode IS DISTINCT FROM 'rows'::text)
          GROUP BY stream_runs.client, stream_runs.stream) ids
     JOIN etl.stream_runs latest ON ((latest.id = ids.latest_id)))
     LEFT JOIN etl.stream_runs success ON ((success.id = ids.success_id)))
     LEFT JOIN etl.stream_states state ON (((state.client = latest.client) AND (state.stream = latest.stream))))
     LEFT JOIN etl.checkpoints ON (((checkpoints.client = latest.client) AND (checkpoints.pipeline = latest.stream))))
  WHERE (has_table_privilege(('etl.stream_runs'::regclass)::oid, 'SELECT'::text) OR (NOT has_sequence_privilege(('etl.reader_mark'::regclass)::oid, 'SELECT'::text)) OR (EXISTS ( SELECT
           FROM (etl.readers
             JOIN pg_roles r ON ((r.rolname = readers.role)))
          WHERE (pg_has_role(r.oid, 'USAGE'::text) AND COALESCE((readers.client = latest.client), true)))));
ALTER TABLE etl.stream_runs ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME etl.stream_runs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE ixc.cidades (
    id bigint NOT NULL,
    nome text,
    _rescued jsonb,
    _synced_at timestamp with time zone
);
COMMENT ON TABLE ixc.cidades IS 'Cities. uf is the id of a state, not its two letters. Copied from IXC''s cidade. An absent reference is 0. Column comments are model-labelled (classified by an AI model), from: antoniosaints/ixc-manager. [ixc-assets 4534]';
COMMENT ON COLUMN ixc.cidades.id IS 'The row''s key in IXC. [ixc-assets 5614]';
COMMENT ON COLUMN ixc.cidades._rescued IS 'IXC''s values that did not fit their column''s type, by column. Null if all did. [ixc-assets 382f]';
COMMENT ON COLUMN ixc.cidades._synced_at IS 'When this row was last written here. It stays while the row is unchanged. [ixc-assets 1d1e]';
CREATE TABLE ixc.contratos (
    id bigint NOT NULL,
    data_acesso_desativado date,
    data_cancelamento date,
    data_negativacao date,
    status text,
    status_internet text,
    id_vd_contrato bigint,
    data_ativacao date,
    motivo_cancelamento bigint,
    ultima_atualizacao timestamp without time zone,
    _rescued jsonb,
    _synced_at timestamp with time zone
);
COMMENT ON TABLE ixc.contratos IS 'Customer contracts. status: A active, I cancelled, P pre-contract, N blacklisted, D given up. Copied from IXC''s cliente_contrato. An absent reference is 0. Column comments are model-labelled (classified by an AI model), from: IXC''s Postman collection, antoniosaints/ixc-manager, the joins of public IXC clients. The Portuguese labels are IXC''s own, as public IXC clients quote them. [ixc-assets 2586]';
COMMENT ON COLUMN ixc.contratos.id IS 'The row''s key in IXC. [ixc-assets 5614]';
COMMENT ON COLUMN ixc.contratos.status IS 'Codes: P = Pré-contrato (pre-contract); A = Ativo (active); I = Inativo (inactive (how a cancelled contract appears)); N = Negativado (reported to a credit bureau); D = Desistiu (customer gave up). [ixc-assets 21d1]';
COMMENT ON COLUMN ixc.contratos.status_internet IS 'Codes: A = Ativo (active); D = Desativado (disabled); CM = Bloqueio Manual (blocked by hand); CA = Bloqueio Automático (blocked automatically); FA = Financeiro em atraso (payment overdue); AA = Aguardando Assinatura (awaiting signature). [ixc-assets e8ef]';
COMMENT ON COLUMN ixc.contratos.id_vd_contrato IS 'Refers to planos.id. An absent reference is 0. [ixc-assets d821]';
COMMENT ON COLUMN ixc.contratos.motivo_cancelamento IS 'Refers to motivos_cancelamento.id. An absent reference is 0. [ixc-assets 86cb]';
COMMENT ON COLUMN ixc.contratos._rescued IS 'IXC''s values that did not fit their column''s type, by column. Null if all did. [ixc-assets 382f]';
COMMENT ON COLUMN ixc.contratos._synced_at IS 'When this row was last written here. It stays while the row is unchanged. [ixc-assets 1d1e]';
CREATE TABLE ixc.contratos_acrescimos (
    id bigint NOT NULL,
    id_contrato bigint,
    id_vd_contrato_produtos bigint,
    valor numeric,
    percentual numeric,
    data_validade date,
    ultima_atualizacao timestamp without time zone,
    _rescued jsonb,
    _synced_at timestamp with time zone
);
COMMENT ON TABLE ixc.contratos_acrescimos IS 'Surcharges on a contract''s products, until data_validade if it is set. Copied from IXC''s cliente_contrato_acrescimos. An absent reference is 0. Column comments are model-labelled (classified by an AI model), from: IXC''s Postman collection, the joins of public IXC clients. [ixc-assets d6f9]';
COMMENT ON COLUMN ixc.contratos_acrescimos.id IS 'The row''s key in IXC. [ixc-assets 5614]';
COMMENT ON COLUMN ixc.contratos_acrescimos.id_contrato IS 'Refers to contratos.id. An absent reference is 0. [ixc-assets 4292]';
COMMENT ON COLUMN ixc.contratos_acrescimos.id_vd_contrato_produtos IS 'Refers to planos_produtos.id. An absent reference is 0. [ixc-assets 0c28]';
COMMENT ON COLUMN ixc.contratos_acrescimos._rescued IS 'IXC''s values that did not fit their column''s type, by column. Null if all did. [ixc-assets 382f]';
COMMENT ON COLUMN ixc.contratos_acrescimos._synced_at IS 'When this row was last written here. It stays while the row is unchanged. [ixc-assets 1d1e]';
CREATE TABLE ixc.contratos_descontos (
    id bigint NOT NULL,
    id_contrato bigint,
    id_vd_contrato_produtos bigint,
    valor numeric,
    percentual numeric,
    data_validade date,
    ultima_atualizacao timestamp without time zone,
    _rescued jsonb,
    _synced_at timestamp with time zone
);
COMMENT ON TABLE ixc.contratos_descontos IS 'Discounts on a contract''s products, until data_validade if it is set. Copied from IXC''s cliente_contrato_descontos. An absent reference is 0. Column comments are model-labelled (classified by an AI model), from: IXC''s Postman collection, the joins of public IXC clients. [ixc-assets e6bc]';
COMMENT ON COLUMN ixc.contratos_descontos.id IS 'The row''s key in IXC. [ixc-assets 5614]';
COMMENT ON COLUMN ixc.contratos_descontos.id_contrato IS 'Refers to contratos.id. An absent reference is 0. [ixc-assets 4292]';
COMMENT ON COLUMN ixc.contratos_descontos.id_vd_contrato_produtos IS 'Refers to planos_produtos.id. An absent reference is 0. [ixc-assets 0c28]';
COMMENT ON COLUMN ixc.contratos_descontos._rescued IS 'IXC''s values that did not fit their column''s type, by column. Null if all did. [ixc-assets 382f]';
COMMENT ON COLUMN ixc.contratos_descontos._synced_at IS 'When this row was last written here. It stays while the row is unchanged. [ixc-assets 1d1e]';
CREATE TABLE ixc.funcionarios (
    id bigint NOT NULL,
    funcionario text,
    ultima_atualizacao timestamp without time zone,
    _rescued jsonb,
    _synced_at timestamp with time zone
);
COMMENT ON TABLE ixc.funcionarios IS 'Employees. Copied from IXC''s funcionarios. An absent reference is 0. Column comments are model-labelled (classified by an AI model), from: antoniosaints/ixc-manager. [ixc-assets 57b0]';
COMMENT ON COLUMN ixc.funcionarios.id IS 'The row''s key in IXC. [ixc-assets 5614]';
COMMENT ON COLUMN ixc.funcionarios._rescued IS 'IXC''s values that did not fit their column''s type, by column. Null if all did. [ixc-assets 382f]';
COMMENT ON COLUMN ixc.funcionarios._synced_at IS 'When this row was last written here. It stays while the row is unchanged. [ixc-assets 1d1e]';
CREATE TABLE ixc.kpi_contratos (
    mes date,
    ativacoes bigint,
    cancelamentos bigint,
    churn bigint,
    negativados bigint,
    ativos bigint,
    taxa_churn numeric,
    _notes jsonb,
    _as_of timestamp with time zone,
    _synced_at timestamp with time zone
);
COMMENT ON TABLE ixc.kpi_contratos IS 'Activations, cancellations, churn and active contracts, with one row for each month. [ixc-assets 444a]';
COMMENT ON COLUMN ixc.kpi_contratos.mes IS 'The first day of the month. The current month is not complete. [ixc-assets 4499]';
COMMENT ON COLUMN ixc.kpi_contratos.ativacoes IS 'Contracts that were activated. [ixc-assets de75]';
COMMENT ON COLUMN ixc.kpi_contratos.cancelamentos IS 'Contracts that were cancelled, for any reason. [ixc-assets 3896]';
COMMENT ON COLUMN ixc.kpi_contratos.churn IS 'The cancellations whose reason has considerar_churn = ''S''. [ixc-assets 3b06]';
COMMENT ON COLUMN ixc.kpi_contratos.negativados IS 'Contracts that got status N in the month. They are in no other figure. [ixc-assets 3d7e]';
COMMENT ON COLUMN ixc.kpi_contratos.ativos IS 'Contracts that were active at the end of the month. [ixc-assets 8315]';
COMMENT ON COLUMN ixc.kpi_contratos.taxa_churn IS 'Churn divided by the contracts active at the month''s start. 0.02 is 2%. [ixc-assets 008d]';
COMMENT ON COLUMN ixc.kpi_contratos._notes IS 'Why a figure is null or may be wrong. Null if there is no reason. [ixc-assets e9c7]';
COMMENT ON COLUMN ixc.kpi_contratos._as_of IS 'When the least recent of the figures'' streams was synced. [ixc-assets 54db]';
COMMENT ON COLUMN ixc.kpi_contratos._synced_at IS 'When this row was written. [ixc-assets b637]';
CREATE TABLE ixc.kpi_inadimplencia (
    dia date,
    faixa text,
    titulos bigint,
    valor numeric,
    titulos_contratos_ativos bigint,
    valor_contratos_ativos numeric,
    _notes jsonb,
    _as_of timestamp with time zone,
    _synced_at timestamp with time zone
);
COMMENT ON TABLE ixc.kpi_inadimplencia IS 'A daily snapshot of overdue debt, with one row for each age. A day without rows has no snapshot. [ixc-assets 250f]';
COMMENT ON COLUMN ixc.kpi_inadimplencia.dia IS 'The day of the snapshot, in the client''s time zone. [ixc-assets 9b46]';
COMMENT ON COLUMN ixc.kpi_inadimplencia.faixa IS 'Days since the due date: 01-30, 31-60, 61-90 or 91+. [ixc-assets 3d71]';
COMMENT ON COLUMN ixc.kpi_inadimplencia.titulos IS 'Overdue invoices. [ixc-assets cf5a]';
COMMENT ON COLUMN ixc.kpi_inadimplencia.valor IS 'What remains to be paid, without fines or interest. [ixc-assets ce53]';
COMMENT ON COLUMN ixc.kpi_inadimplencia.titulos_contratos_ativos IS 'The part of titulos from active contracts. [ixc-assets 0d6f]';
COMMENT ON COLUMN ixc.kpi_inadimplencia.valor_contratos_ativos IS 'The part of valor from active contracts. [ixc-assets 864d]';
COMMENT ON COLUMN ixc.kpi_inadimplencia._notes IS 'Why a figure is null or may be wrong. Null if there is no reason. [ixc-assets e9c7]';
COMMENT ON COLUMN ixc.kpi_inadimplencia._as_of IS 'When the least recent of the figures'' streams was synced. [ixc-assets 54db]';
COMMENT ON COLUMN ixc.kpi_inadimplencia._synced_at IS 'When this row was written. [ixc-assets b637]';
CREATE TABLE ixc.kpi_mrr (
    dia date,
    id_plano bigint,
    plano text,
    contratos bigint,
    mrr numeric,
    contratos_bloqueados bigint,
    mrr_bloqueado numeric,
    _notes jsonb,
    _as_of timestamp with time zone,
    _synced_at timestamp with time zone
);
COMMENT ON TABLE ixc.kpi_mrr IS 'A daily snapshot of monthly recurring revenue and contracts, with one row for each plan. A day without rows has no snapshot. [ixc-assets 4120]';
COMMENT ON COLUMN ixc.kpi_mrr.dia IS 'The day of the snapshot, in the client''s time zone. [ixc-assets 9b46]';
COMMENT ON COLUMN ixc.kpi_mrr.id_plano IS 'References planos. Null if the contracts have no plan. [ixc-assets 53f8]';
COMMENT ON COLUMN ixc.kpi_mrr.plano IS 'The plan''s name on that day. [ixc-assets 7be9]';
COMMENT ON COLUMN ixc.kpi_mrr.contratos IS 'Active contracts, including the blocked ones. [ixc-assets e1ca]';
COMMENT ON COLUMN ixc.kpi_mrr.mrr IS 'Their monthly value, after discounts and surcharges. [ixc-assets 9614]';
COMMENT ON COLUMN ixc.kpi_mrr.contratos_bloqueados IS 'The part of contratos that is blocked. [ixc-assets 0fc4]';
COMMENT ON COLUMN ixc.kpi_mrr.mrr_bloqueado IS 'The part of mrr that is from blocked contracts. [ixc-assets a872]';
COMMENT ON COLUMN ixc.kpi_mrr._notes IS 'Why a figure is null or may be wrong. Null if there is no reason. [ixc-assets e9c7]';
COMMENT ON COLUMN ixc.kpi_mrr._as_of IS 'When the least recent of the figures'' streams was synced. [ixc-assets 54db]';
COMMENT ON COLUMN ixc.kpi_mrr._synced_at IS 'When this row was written. [ixc-assets b637]';
CREATE TABLE ixc.kpi_ordens_servico (
    mes date,
    id_assunto bigint,
    assunto text,
    id_tecnico bigint,
    tecnico text,
    ordens bigint,
    mediana_horas numeric,
    _notes jsonb,
    _as_of timestamp with time zone,
    _synced_at timestamp with time zone
);
COMMENT ON TABLE ixc.kpi_ordens_servico IS 'Closed service orders, with one row for each month, subject and technician. [ixc-assets 8e87]';
COMMENT ON COLUMN ixc.kpi_ordens_servico.mes IS 'The first day of the month. The current month is not complete. [ixc-assets 4499]';
COMMENT ON COLUMN ixc.kpi_ordens_servico.id_assunto IS 'References assuntos. Null if there is no subject. [ixc-assets 7394]';
COMMENT ON COLUMN ixc.kpi_ordens_servico.assunto IS 'The subject''s name. [ixc-assets 6ce5]';
COMMENT ON COLUMN ixc.kpi_ordens_servico.id_tecnico IS 'References funcionarios. Null if there is no technician. [ixc-assets 54c5]';
COMMENT ON COLUMN ixc.kpi_ordens_servico.tecnico IS 'The technician''s name. [ixc-assets f232]';
COMMENT ON COLUMN ixc.kpi_ordens_servico.ordens IS 'Orders that were closed in the month. [ixc-assets 5ccf]';
COMMENT ON COLUMN ixc.kpi_ordens_servico.mediana_horas IS 'The median hours from opening to closing. Do not add or average medians. [ixc-assets 0eed]';
COMMENT ON COLUMN ixc.kpi_ordens_servico._notes IS 'Why a figure is null or may be wrong. Null if there is no reason. [ixc-assets e9c7]';
COMMENT ON COLUMN ixc.kpi_ordens_servico._as_of IS 'When the least recent of the figures'' streams was synced. [ixc-assets 54db]';
COMMENT ON COLUMN ixc.kpi_ordens_servico._synced_at IS 'When this row was written. [ixc-assets b637]';
CREATE VIEW ixc.kpi_recebimentos AS
 SELECT 1 AS mine;
CREATE TABLE ixc.ordens_servico (
    id bigint NOT NULL,
    status text,
    id_assunto bigint,
    id_tecnico bigint,
    data_abertura timestamp without time zone,
    data_fechamento timestamp without time zone,
    ultima_atualizacao timestamp without time zone,
    _rescued jsonb,
    _synced_at timestamp with time zone
);
COMMENT ON TABLE ixc.ordens_servico IS 'Service orders. The contract is id_contrato_kit; status F is closed. Copied from IXC''s su_oss_chamado. An absent reference is 0. Column comments are model-labelled (classified by an AI model), from: IXC''s Postman collection, the joins of public IXC clients. The Portuguese labels are IXC''s own, as public IXC clients quote them. [ixc-assets 7890]';
COMMENT ON COLUMN ixc.ordens_servico.id IS 'The row''s key in IXC. [ixc-assets 5614]';
COMMENT ON COLUMN ixc.ordens_servico.status IS 'Codes: A = Aberta (open); AN = Análise (under analysis); EN = Encaminhada (forwarded); AS = Assumida (taken by a technician); AG = Agendada (scheduled); DS = Deslocamento (technician travelling); EX = Execução (in execution); F = Finalizada (finished); RAG = to be rescheduled. [ixc-assets 0ff4]';
COMMENT ON COLUMN ixc.ordens_servico.id_assunto IS 'Refers to assuntos.id. An absent reference is 0. [ixc-assets b781]';
COMMENT ON COLUMN ixc.ordens_servico.id_tecnico IS 'Refers to funcionarios.id. An absent reference is 0. [ixc-assets 0282]';
COMMENT ON COLUMN ixc.ordens_servico._rescued IS 'IXC''s values that did not fit their column''s type, by column. Null if all did. [ixc-assets 382f]';
COMMENT ON COLUMN ixc.ordens_servico._synced_at IS 'When this row was last written here. It stays while the row is unchanged. [ixc-assets 1d1e]';
CREATE TABLE ixc.planos (
    id bigint NOT NULL,
    nome text,
    ultima_atualizacao timestamp without time zone,
    _rescued jsonb,
    _synced_at timestamp with time zone
);
COMMENT ON TABLE ixc.planos IS 'Sales plans. Copied from IXC''s vd_contratos. An absent reference is 0. Column comments are model-labelled (classified by an AI model), from: IXC''s Postman collection. [ixc-assets 87fc]';
COMMENT ON COLUMN ixc.planos.id IS 'The row''s key in IXC. [ixc-assets 5614]';
COMMENT ON COLUMN ixc.planos._rescued IS 'IXC''s values that did not fit their column''s type, by column. Null if all did. [ixc-assets 382f]';
COMMENT ON COLUMN ixc.planos._synced_at IS 'When this row was last written here. It stays while the row is unchanged. [ixc-assets 1d1e]';
CREATE TABLE ixc.planos_produtos (
    id bigint NOT NULL,
    id_vd_contrato bigint,
    id_contrato bigint,
    valor_unit numeric,
    qtde numeric,
    ultima_atualizacao timestamp without time zone,
    _rescued jsonb,
    _synced_at timestamp with time zone
);
COMMENT ON TABLE ixc.planos_produtos IS 'Products within plans and contracts. Copied from IXC''s vd_contratos_produtos. An absent reference is 0. Column comments are model-labelled (classified by an AI model), from: IXC''s Postman collection, the joins of public IXC clients. [ixc-assets 1d74]';
COMMENT ON COLUMN ixc.planos_produtos.id IS 'The row''s key in IXC. [ixc-assets 5614]';
COMMENT ON COLUMN ixc.planos_produtos.id_vd_contrato IS 'Refers to planos.id. An absent reference is 0. [ixc-assets d821]';
COMMENT ON COLUMN ixc.planos_produtos.id_contrato IS 'Refers to contratos.id. An absent reference is 0. [ixc-assets 4292]';
COMMENT ON COLUMN ixc.planos_produtos._rescued IS 'IXC''s values that did not fit their column''s type, by column. Null if all did. [ixc-assets 382f]';
COMMENT ON COLUMN ixc.planos_produtos._synced_at IS 'When this row was last written here. It stays while the row is unchanged. [ixc-assets 1d1e]';
CREATE TABLE ixc.recebimentos (
    id bigint NOT NULL,
    data date,
    tipo_lanc text,
    tipo_recebimento text,
    credito numeric,
    valor_liquido_recebido numeric,
    ultima_atualizacao timestamp without time zone,
    _rescued jsonb,
    _synced_at timestamp with time zone
);
COMMENT ON TABLE ixc.recebimentos IS 'Payments received against invoices. Copied from IXC''s fn_areceber_baixas. An absent reference is 0. Column comments are model-labelled (classified by an AI model), from: IXC''s Postman collection, antoniosaints/ixc-manager, the joins of public IXC clients. The Portuguese labels are IXC''s own, as public IXC clients quote them. [ixc-assets 5b07]';
COMMENT ON COLUMN ixc.recebimentos.id IS 'The row''s key in IXC. [ixc-assets 5614]';
COMMENT ON COLUMN ixc.recebimentos.tipo_lanc IS 'Codes: M = master entry; P = payment of a payable; R = receipt of a receivable; C = credit; D = debit; AC = customer advance; AF = supplier advance; T = transfer. [ixc-assets 9d99]';
COMMENT ON COLUMN ixc.recebimentos.tipo_recebimento IS 'Codes: D = Dinheiro (cash); H = cheque; C = Cartão de crédito (credit card); CD = Cartão de débito (debit card); DP = Depósito (deposit); T = Transferência (bank transfer); P = Pix; DC = Débito em conta (direct debit); B = Boleto (bank slip). [ixc-assets 6d00]';
COMMENT ON COLUMN ixc.recebimentos._rescued IS 'IXC''s values that did not fit their column''s type, by column. Null if all did. [ixc-assets 382f]';
COMMENT ON COLUMN ixc.recebimentos._synced_at IS 'When this row was last written here. It stays while the row is unchanged. [ixc-assets 1d1e]';
CREATE TABLE ixc.titulos (
    id bigint NOT NULL,
    status text,
    valor_aberto numeric,
    data_vencimento date,
    liberado text,
    estornado text,
    titulo_renegociado text,
    id_contrato bigint,
    filial_id bigint,
    documento text,
    ultima_atualizacao timestamp without time zone,
    _rescued jsonb,
    _synced_at timestamp with time zone
);
COMMENT ON TABLE ixc.titulos IS 'Invoices (accounts receivable). status: A open, R paid, P partly paid, C cancelled. Copied from IXC''s fn_areceber. An absent reference is 0. Column comments are model-labelled (classified by an AI model), from: IXC''s Postman collection, antoniosaints/ixc-manager, the joins of public IXC clients. The Portuguese labels are IXC''s own, as public IXC clients quote them. [ixc-assets 9e46]';
COMMENT ON COLUMN ixc.titulos.id IS 'The row''s key in IXC. [ixc-assets 5614]';
COMMENT ON COLUMN ixc.titulos.status IS 'Codes: A = A receber (open); R = Recebido (received); P = Parcial (partly received); C = Cancelado (cancelled). [ixc-assets c56f]';
COMMENT ON COLUMN ixc.titulos.liberado IS 'Codes: S = released; N = hidden in the IXC interface. [ixc-assets 2ab6]';
COMMENT ON COLUMN ixc.titulos.id_contrato IS 'Refers to contratos.id. An absent reference is 0. [ixc-assets 4292]';
COMMENT ON COLUMN ixc.titulos.filial_id IS 'Refers to filiais.id. An absent reference is 0. [ixc-assets 24a2]';
COMMENT ON COLUMN ixc.titulos._rescued IS 'IXC''s values that did not fit their column''s type, by column. Null if all did. [ixc-assets 382f]';
COMMENT ON COLUMN ixc.titulos._synced_at IS 'When this row was last written here. It stays while the row is unchanged. [ixc-assets 1d1e]';
CREATE TABLE ixc.titulos_history (
    id bigint NOT NULL,
    status text,
    filial_id bigint,
    _rescued jsonb,
    _valid_from timestamp with time zone NOT NULL,
    _valid_to timestamp with time zone,
    CONSTRAINT ixc_assets_a6d29e5271c7f311 CHECK ((_valid_to > _valid_from))
);
COMMENT ON TABLE ixc.titulos_history IS 'One row for each version that a sync saw. Invoices (accounts receivable). status: A open, R paid, P partly paid, C cancelled. Copied from IXC''s fn_areceber. An absent reference is 0. Column comments are model-labelled (classified by an AI model), from: IXC''s Postman collection, antoniosaints/ixc-manager, the joins of public IXC clients. The Portuguese labels are IXC''s own, as public IXC clients quote them. [ixc-assets 6933]';
COMMENT ON COLUMN ixc.titulos_history.id IS 'The row''s key in IXC. [ixc-assets 5614]';
COMMENT ON COLUMN ixc.titulos_history.status IS 'Codes: A = A receber (open); R = Recebido (received); P = Parcial (partly received); C = Cancelado (cancelled). [ixc-assets c56f]';
COMMENT ON COLUMN ixc.titulos_history.filial_id IS 'Refers to filiais.id. An absent reference is 0. [ixc-assets 24a2]';
COMMENT ON COLUMN ixc.titulos_history._rescued IS 'IXC''s values that did not fit their column''s type, by column. Null if all did. [ixc-assets 382f]';
COMMENT ON COLUMN ixc.titulos_history._valid_from IS 'When a sync first saw this version of the row. [ixc-assets a7f1]';
COMMENT ON COLUMN ixc.titulos_history._valid_to IS 'When a sync found this version changed or gone. Null for the current one. [ixc-assets 7a4d]';
COMMENT ON CONSTRAINT ixc_assets_a6d29e5271c7f311 ON ixc.titulos_history IS '{"key":"id","names":{"id":"id","data_vencimento":"data_vencimento","documento":"documento","estornado":"estornado","filial_id":"filial_id","id_contrato":"id_contrato","liberado":"liberado","status":"status","titulo_renegociado":"titulo_renegociado","ultima_atualizacao":"ultima_atualizacao","valor_aberto":"valor_aberto"},"stored":["data_vencimento","documento","estornado","filial_id","id","id_contrato","liberado","status","titulo_renegociado","ultima_atualizacao","valor_aberto"],"hashed":[],"hash_key":null,"schema":"","validated":[],"settled":["data_vencimento","documento","estornado","filial_id","id","id_contrato","liberado","status","titulo_renegociado","ultima_atualizacao","valor_aberto"],"tracked":["filial_id","id","status"],"listed":["data_vencimento","documento","estornado","filial_id","id","id_contrato","liberado","status","titulo_renegociado","ultima_atualizacao","valor_aberto"],"unlisted":[],"withheld":[],"source":"api","where":[],"etl_schema":"etl","schema_name":"ixc"}';
CREATE TABLE ixc.vendas (
    id bigint NOT NULL,
    status text,
    ultima_atualizacao timestamp without time zone,
    _rescued jsonb,
    _synced_at timestamp with time zone
);
COMMENT ON TABLE ixc.vendas IS 'Sales and their fiscal documents. Copied from IXC''s vd_saida. An absent reference is 0. Column comments are model-labelled (classified by an AI model), from: IXC''s Postman collection, antoniosaints/ixc-manager. [ixc-assets 6d11]';
COMMENT ON COLUMN ixc.vendas.id IS 'The row''s key in IXC. [ixc-assets 5614]';
COMMENT ON COLUMN ixc.vendas.status IS 'Codes: A = open; F = finished; C = cancelled; D = denied; AP = awaiting processing; PE = processed with an error. [ixc-assets 8031]';
COMMENT ON COLUMN ixc.vendas._rescued IS 'IXC''s values that did not fit their column''s type, by column. Null if all did. [ixc-assets 382f]';
COMMENT ON COLUMN ixc.vendas._synced_at IS 'When this row was last written here. It stays while the row is unchanged. [ixc-assets 1d1e]';
CREATE TABLE norte._ixc_staging_db17e65ba4f1e36a_7a03351e (
    id bigint NOT NULL,
    razao text,
    ultima_atualizacao timestamp without time zone,
    _rescued jsonb
)
WITH (autovacuum_enabled='false');
CREATE TABLE oeste.kpi_inadimplencia (
    dia date,
    faixa text,
    titulos bigint,
    valor numeric,
    titulos_contratos_ativos bigint,
    valor_contratos_ativos numeric,
    _notes jsonb,
    _as_of timestamp with time zone,
    _synced_at timestamp with time zone
);
COMMENT ON TABLE oeste.kpi_inadimplencia IS 'A daily snapshot of overdue debt, with one row for each age. A day without rows has no snapshot. [ixc-assets 250f]';
COMMENT ON COLUMN oeste.kpi_inadimplencia.dia IS 'The day of the snapshot, in the client''s time zone. [ixc-assets 9b46]';
COMMENT ON COLUMN oeste.kpi_inadimplencia.faixa IS 'Days since the due date: 01-30, 31-60, 61-90 or 91+. [ixc-assets 3d71]';
COMMENT ON COLUMN oeste.kpi_inadimplencia.titulos IS 'Overdue invoices. [ixc-assets cf5a]';
COMMENT ON COLUMN oeste.kpi_inadimplencia.valor IS 'What remains to be paid, without fines or interest. [ixc-assets ce53]';
COMMENT ON COLUMN oeste.kpi_inadimplencia.titulos_contratos_ativos IS 'The part of titulos from active contracts. [ixc-assets 0d6f]';
COMMENT ON COLUMN oeste.kpi_inadimplencia.valor_contratos_ativos IS 'The part of valor from active contracts. [ixc-assets 864d]';
COMMENT ON COLUMN oeste.kpi_inadimplencia._notes IS 'Why a figure is null or may be wrong. Null if there is no reason. [ixc-assets e9c7]';
COMMENT ON COLUMN oeste.kpi_inadimplencia._as_of IS 'When the least recent of the figures'' streams was synced. [ixc-assets 54db]';
COMMENT ON COLUMN oeste.kpi_inadimplencia._synced_at IS 'When this row was written. [ixc-assets b637]';
CREATE TABLE oeste.titulos (
    id bigint NOT NULL,
    status text,
    valor_aberto numeric,
    data_vencimento date,
    liberado text,
    estornado text,
    titulo_renegociado text,
    id_contrato bigint,
    obs text,
    ultima_atualizacao timestamp without time zone,
    _rescued jsonb,
    _synced_at timestamp with time zone
);
COMMENT ON TABLE oeste.titulos IS 'Invoices (accounts receivable). status: A open, R paid, P partly paid, C cancelled. Copied from IXC''s fn_areceber. An absent reference is 0. Column comments are model-labelled (classified by an AI model), from: IXC''s Postman collection, antoniosaints/ixc-manager, the joins of public IXC clients. The Portuguese labels are IXC''s own, as public IXC clients quote them. [ixc-assets 9e46]';
COMMENT ON COLUMN oeste.titulos.id IS 'The row''s key in IXC. [ixc-assets 5614]';
COMMENT ON COLUMN oeste.titulos.status IS 'Codes: A = A receber (open); R = Recebido (received); P = Parcial (partly received); C = Cancelado (cancelled). [ixc-assets c56f]';
COMMENT ON COLUMN oeste.titulos.liberado IS 'Codes: S = released; N = hidden in the IXC interface. [ixc-assets 2ab6]';
COMMENT ON COLUMN oeste.titulos.id_contrato IS 'Refers to contratos.id. An absent reference is 0. [ixc-assets 4292]';
COMMENT ON COLUMN oeste.titulos.obs IS 'Hashed: a keyed SHA-256 digest of IXC''s value, good for joining and counting. [ixc-assets c59e]';
COMMENT ON COLUMN oeste.titulos._rescued IS 'IXC''s values that did not fit their column''s type, by column. Null if all did. [ixc-assets 382f]';
COMMENT ON COLUMN oeste.titulos._synced_at IS 'When this row was last written here. It stays while the row is unchanged. [ixc-assets 1d1e]';
CREATE TABLE sul.kpi_inadimplencia (
    dia date,
    faixa text,
    titulos bigint,
    valor numeric,
    titulos_contratos_ativos bigint,
    valor_contratos_ativos numeric,
    _notes jsonb,
    _as_of timestamp with time zone,
    _synced_at timestamp with time zone
);
COMMENT ON TABLE sul.kpi_inadimplencia IS 'A daily snapshot of overdue debt, with one row for each age. A day without rows has no snapshot. [ixc-assets 250f]';
COMMENT ON COLUMN sul.kpi_inadimplencia.dia IS 'The day of the snapshot, in the client''s time zone. [ixc-assets 9b46]';
COMMENT ON COLUMN sul.kpi_inadimplencia.faixa IS 'Days since the due date: 01-30, 31-60, 61-90 or 91+. [ixc-assets 3d71]';
COMMENT ON COLUMN sul.kpi_inadimplencia.titulos IS 'Overdue invoices. [ixc-assets cf5a]';
COMMENT ON COLUMN sul.kpi_inadimplencia.valor IS 'What remains to be paid, without fines or interest. [ixc-assets ce53]';
COMMENT ON COLUMN sul.kpi_inadimplencia.titulos_contratos_ativos IS 'The part of titulos from active contracts. [ixc-assets 0d6f]';
COMMENT ON COLUMN sul.kpi_inadimplencia.valor_contratos_ativos IS 'The part of valor from active contracts. [ixc-assets 864d]';
COMMENT ON COLUMN sul.kpi_inadimplencia._notes IS 'Why a figure is null or may be wrong. Null if there is no reason. [ixc-assets e9c7]';
COMMENT ON COLUMN sul.kpi_inadimplencia._as_of IS 'When the least recent of the figures'' streams was synced. [ixc-assets 54db]';
COMMENT ON COLUMN sul.kpi_inadimplencia._synced_at IS 'When this row was written. [ixc-assets b637]';
CREATE TABLE sul.titulos (
    id bigint NOT NULL,
    status text,
    valor_aberto numeric,
    data_vencimento date,
    liberado text,
    estornado text,
    titulo_renegociado text,
    id_contrato bigint,
    filial_id bigint,
    documento text,
    ultima_atualizacao timestamp without time zone,
    _rescued jsonb,
    _synced_at timestamp with time zone
);
COMMENT ON TABLE sul.titulos IS 'Invoices (accounts receivable). status: A open, R paid, P partly paid, C cancelled. Copied from IXC''s fn_areceber. An absent reference is 0. Column comments are model-labelled (classified by an AI model), from: IXC''s Postman collection, antoniosaints/ixc-manager, the joins of public IXC clients. The Portuguese labels are IXC''s own, as public IXC clients quote them. [ixc-assets 9e46]';
COMMENT ON COLUMN sul.titulos.id IS 'The row''s key in IXC. [ixc-assets 5614]';
COMMENT ON COLUMN sul.titulos.status IS 'Codes: A = A receber (open); R = Recebido (received); P = Parcial (partly received); C = Cancelado (cancelled). [ixc-assets c56f]';
COMMENT ON COLUMN sul.titulos.liberado IS 'Codes: S = released; N = hidden in the IXC interface. [ixc-assets 2ab6]';
COMMENT ON COLUMN sul.titulos.id_contrato IS 'Refers to contratos.id. An absent reference is 0. [ixc-assets 4292]';
COMMENT ON COLUMN sul.titulos.filial_id IS 'Refers to filiais.id. An absent reference is 0. [ixc-assets 24a2]';
COMMENT ON COLUMN sul.titulos._rescued IS 'IXC''s values that did not fit their column''s type, by column. Null if all did. [ixc-assets 382f]';
COMMENT ON COLUMN sul.titulos._synced_at IS 'When this row was last written here. It stays while the row is unchanged. [ixc-assets 1d1e]';
CREATE TABLE todos._ixc_members (
    stream text NOT NULL,
    client text NOT NULL,
    member regclass NOT NULL,
    columns jsonb NOT NULL
);
COMMENT ON TABLE todos._ixc_members IS 'The tables in each view here. Kept by ixc-assets.';
CREATE VIEW todos.cidades AS
 SELECT u._client,
    u.id,
    u.nome,
    u._rescued,
    u._synced_at,
    u._deleted_at
   FROM ( SELECT NULL::text AS _client,
            NULL::bigint AS id,
            NULL::text AS nome,
            NULL::jsonb AS _rescued,
            NULL::timestamp with time zone AS _synced_at,
            NULL::timestamp with time zone AS _deleted_at,
            false AS _ixc_is_shown
           FROM todos._ixc_members
          WHERE false
        UNION ALL
         SELECT 'minha-empresa'::text AS text,
            cidades.id,
            cidades.nome,
            cidades._rescued,
            cidades._synced_at,
            NULL::timestamp with time zone AS timestamptz,
            (NOT todos._ixc_is_limited('ixc.cidades'::regclass))
           FROM ixc.cidades) u
  WHERE u._ixc_is_shown;
COMMENT ON VIEW todos.cidades IS 'The rows of every client, told apart by _client. Cities. uf is the id of a state, not its two letters. Copied from IXC''s cidade. An absent reference is 0. Column comments are model-labelled (classified by an AI model), from: antoniosaints/ixc-manager. [ixc-assets 9100]';
COMMENT ON COLUMN todos.cidades._client IS 'The client that the row belongs to. Keys and references hold only within one client. [ixc-assets e8a4]';
COMMENT ON COLUMN todos.cidades.id IS 'The row''s key in IXC. [ixc-assets 5614]';
COMMENT ON COLUMN todos.cidades._rescued IS 'IXC''s values that did not fit their column''s type, by column. Null if all did. [ixc-assets 382f]';
COMMENT ON COLUMN todos.cidades._synced_at IS 'When this row was last written here. It stays while the row is unchanged. [ixc-assets 1d1e]';
COMMENT ON COLUMN todos.cidades._deleted_at IS 'When the row was found gone from IXC, if `keep_deleted` kept it. Otherwise null. [ixc-assets 2f1d]';
CREATE VIEW todos.contratos AS
 SELECT u._client,
    u.id,
    u.data_acesso_desativado,
    u.data_cancelamento,
    u.data_negativacao,
    u.status,
    u.status_internet,
    u.id_vd_contrato,
    u.data_ativacao,
    u.motivo_cancelamento,
    u.ultima_atualizacao,
    u._rescued,
    u._synced_at,
    u._deleted_at
   FROM ( SELECT NULL::text AS _client,
            NULL::bigint AS id,
            NULL::date AS data_acesso_desativado,
            NULL::date AS data_cancelamento,
            NULL::date AS data_negativacao,
            NULL::text AS status,
            NULL::text AS status_internet,
            NULL::bigint AS id_vd_contrato,
            NULL::date AS data_ativacao,
            NULL::bigint AS motivo_cancelamento,
            NULL::timestamp without time zone AS ultima_atualizacao,
            NULL::jsonb AS _rescued,
            NULL::timestamp with time zone AS _synced_at,
            NULL::timestamp with time zone AS _deleted_at,
            false AS _ixc_is_shown
           FROM todos._ixc_members
          WHERE false
        UNION ALL
         SELECT 'minha-empresa'::text AS text,
            contratos.id,
            contratos.data_acesso_desativado,
            contratos.data_cancelamento,
            contratos.data_negativacao,
            contratos.status,
            contratos.status_internet,
            contratos.id_vd_contrato,
            contratos.data_ativacao,
            contratos.motivo_cancelamento,
            contratos.ultima_atualizacao,
            contratos._rescued,
            contratos._synced_at,
            NULL::timestamp with time zone AS timestamptz,
            (NOT todos._ixc_is_limited('ixc.contratos'::regclass))
           FROM ixc.contratos) u
  WHERE u._ixc_is_shown;
COMMENT ON VIEW todos.contratos IS 'The rows of every client, told apart by _client. Customer contracts. status: A active, I cancelled, P pre-contract, N blacklisted, D given up. Copied from IXC''s cliente_contrato. An absent reference is 0. Column comments are model-labelled (classified by an AI model), from: IXC''s Postman collection, antoniosaints/ixc-manager, the joins of public IXC clients. The Portuguese labels are IXC''s own, as public IXC clients quote them. [ixc-assets a781]';
COMMENT ON COLUMN todos.contratos._client IS 'The client that the row belongs to. Keys and references hold only within one client. [ixc-assets e8a4]';
COMMENT ON COLUMN todos.contratos.id IS 'The row''s key in IXC. [ixc-assets 5614]';
COMMENT ON COLUMN todos.contratos.status IS 'Codes: P = Pré-contrato (pre-contract); A = Ativo (active); I = Inativo (inactive (how a cancelled contract appears)); N = Negativado (reported to a credit bureau); D = Desistiu (customer gave up). [ixc-assets 21d1]';
COMMENT ON COLUMN todos.contratos.status_internet IS 'Codes: A = Ativo (active); D = Desativado (disabled); CM = Bloqueio Manual (blocked by hand); CA = Bloqueio Automático (blocked automatically); FA = Financeiro em atraso (payment overdue); AA = Aguardando Assinatura (awaiting signature). [ixc-assets e8ef]';
COMMENT ON COLUMN todos.contratos.id_vd_contrato IS 'Refers to planos.id. An absent reference is 0. [ixc-assets d821]';
COMMENT ON COLUMN todos.contratos.motivo_cancelamento IS 'Refers to motivos_cancelamento.id. An absent reference is 0. [ixc-assets 86cb]';
COMMENT ON COLUMN todos.contratos._rescued IS 'IXC''s values that did not fit their column''s type, by column. Null if all did. [ixc-assets 382f]';
COMMENT ON COLUMN todos.contratos._synced_at IS 'When this row was last written here. It stays while the row is unchanged. [ixc-assets 1d1e]';
COMMENT ON COLUMN todos.contratos._deleted_at IS 'When the row was found gone from IXC, if `keep_deleted` kept it. Otherwise null. [ixc-assets 2f1d]';
CREATE VIEW todos.contratos_acrescimos AS
 SELECT u._client,
    u.id,
    u.id_contrato,
    u.id_vd_contrato_produtos,
    u.valor,
    u.percentual,
    u.data_validade,
    u.ultima_atualizacao,
    u._rescued,
    u._synced_at,
    u._deleted_at
   FROM ( SELECT NULL::text AS _client,
            NULL::bigint AS id,
            NULL::bigint AS id_contrato,
            NULL::bigint AS id_vd_contrato_produtos,
            NULL::numeric AS valor,
            NULL::numeric AS percentual,
            NULL::date AS data_validade,
            NULL::timestamp without time zone AS ultima_atualizacao,
            NULL::jsonb AS _rescued,
            NULL::timestamp with time zone AS _synced_at,
            NULL::timestamp with time zone AS _deleted_at,
            false AS _ixc_is_shown
           FROM todos._ixc_members
          WHERE false
        UNION ALL
         SELECT 'minha-empresa'::text AS text,
            contratos_acrescimos.id,
            contratos_acrescimos.id_contrato,
            contratos_acrescimos.id_vd_contrato_produtos,
            contratos_acrescimos.valor,
            contratos_acrescimos.percentual,
            contratos_acrescimos.data_validade,
            contratos_acrescimos.ultima_atualizacao,
            contratos_acrescimos._rescued,
            contratos_acrescimos._synced_at,
            NULL::timestamp with time zone AS timestamptz,
            (NOT todos._ixc_is_limited('ixc.contratos_acrescimos'::regclass))
           FROM ixc.contratos_acrescimos) u
  WHERE u._ixc_is_shown;
COMMENT ON VIEW todos.contratos_acrescimos IS 'The rows of every client, told apart by _client. Surcharges on a contract''s products, until data_validade if it is set. Copied from IXC''s cliente_contrato_acrescimos. An absent reference is 0. Column comments are model-labelled (classified by an AI model), from: IXC''s Postman collection, the joins of public IXC clients. [ixc-assets 411d]';
COMMENT ON COLUMN todos.contratos_acrescimos._client IS 'The client that the row belongs to. Keys and references hold only within one client. [ixc-assets e8a4]';
COMMENT ON COLUMN todos.contratos_acrescimos.id IS 'The row''s key in IXC. [ixc-assets 5614]';
COMMENT ON COLUMN todos.contratos_acrescimos.id_contrato IS 'Refers to contratos.id. An absent reference is 0. [ixc-assets 4292]';
COMMENT ON COLUMN todos.contratos_acrescimos.id_vd_contrato_produtos IS 'Refers to planos_produtos.id. An absent reference is 0. [ixc-assets 0c28]';
COMMENT ON COLUMN todos.contratos_acrescimos._rescued IS 'IXC''s values that did not fit their column''s type, by column. Null if all did. [ixc-assets 382f]';
COMMENT ON COLUMN todos.contratos_acrescimos._synced_at IS 'When this row was last written here. It stays while the row is unchanged. [ixc-assets 1d1e]';
COMMENT ON COLUMN todos.contratos_acrescimos._deleted_at IS 'When the row was found gone from IXC, if `keep_deleted` kept it. Otherwise null. [ixc-assets 2f1d]';
CREATE VIEW todos.contratos_descontos AS
 SELECT u._client,
    u.id,
    u.id_contrato,
    u.id_vd_contrato_produtos,
    u.valor,
    u.percentual,
    u.data_validade,
    u.ultima_atualizacao,
    u._rescued,
    u._synced_at,
    u._deleted_at
   FROM ( SELECT NULL::text AS _client,
            NULL::bigint AS id,
            NULL::bigint AS id_contrato,
            NULL::bigint AS id_vd_contrato_produtos,
            NULL::numeric AS valor,
            NULL::numeric AS percentual,
            NULL::date AS data_validade,
            NULL::timestamp without time zone AS ultima_atualizacao,
            NULL::jsonb AS _rescued,
            NULL::timestamp with time zone AS _synced_at,
            NULL::timestamp with time zone AS _deleted_at,
            false AS _ixc_is_shown
           FROM todos._ixc_members
          WHERE false
        UNION ALL
         SELECT 'minha-empresa'::text AS text,
            contratos_descontos.id,
            contratos_descontos.id_contrato,
            contratos_descontos.id_vd_contrato_produtos,
            contratos_descontos.valor,
            contratos_descontos.percentual,
            contratos_descontos.data_validade,
            contratos_descontos.ultima_atualizacao,
            contratos_descontos._rescued,
            contratos_descontos._synced_at,
            NULL::timestamp with time zone AS timestamptz,
            (NOT todos._ixc_is_limited('ixc.contratos_descontos'::regclass))
           FROM ixc.contratos_descontos) u
  WHERE u._ixc_is_shown;
COMMENT ON VIEW todos.contratos_descontos IS 'The rows of every client, told apart by _client. Discounts on a contract''s products, until data_validade if it is set. Copied from IXC''s cliente_contrato_descontos. An absent reference is 0. Column comments are model-labelled (classified by an AI model), from: IXC''s Postman collection, the joins of public IXC clients. [ixc-assets 22a2]';
COMMENT ON COLUMN todos.contratos_descontos._client IS 'The client that the row belongs to. Keys and references hold only within one client. [ixc-assets e8a4]';
COMMENT ON COLUMN todos.contratos_descontos.id IS 'The row''s key in IXC. [ixc-assets 5614]';
COMMENT ON COLUMN todos.contratos_descontos.id_contrato IS 'Refers to contratos.id. An absent reference is 0. [ixc-assets 4292]';
COMMENT ON COLUMN todos.contratos_descontos.id_vd_contrato_produtos IS 'Refers to planos_produtos.id. An absent reference is 0. [ixc-assets 0c28]';
COMMENT ON COLUMN todos.contratos_descontos._rescued IS 'IXC''s values that did not fit their column''s type, by column. Null if all did. [ixc-assets 382f]';
COMMENT ON COLUMN todos.contratos_descontos._synced_at IS 'When this row was last written here. It stays while the row is unchanged. [ixc-assets 1d1e]';
COMMENT ON COLUMN todos.contratos_descontos._deleted_at IS 'When the row was found gone from IXC, if `keep_deleted` kept it. Otherwise null. [ixc-assets 2f1d]';
CREATE VIEW todos.funcionarios AS
 SELECT u._client,
    u.id,
    u.funcionario,
    u.ultima_atualizacao,
    u._rescued,
    u._synced_at,
    u._deleted_at
   FROM ( SELECT NULL::text AS _client,
            NULL::bigint AS id,
            NULL::text AS funcionario,
            NULL::timestamp without time zone AS ultima_atualizacao,
            NULL::jsonb AS _rescued,
            NULL::timestamp with time zone AS _synced_at,
            NULL::timestamp with time zone AS _deleted_at,
            false AS _ixc_is_shown
           FROM todos._ixc_members
          WHERE false
        UNION ALL
         SELECT 'minha-empresa'::text AS text,
            funcionarios.id,
            funcionarios.funcionario,
            funcionarios.ultima_atualizacao,
            funcionarios._rescued,
            funcionarios._synced_at,
            NULL::timestamp with time zone AS timestamptz,
            (NOT todos._ixc_is_limited('ixc.funcionarios'::regclass))
           FROM ixc.funcionarios) u
  WHERE u._ixc_is_shown;
COMMENT ON VIEW todos.funcionarios IS 'The rows of every client, told apart by _client. Employees. Copied from IXC''s funcionarios. An absent reference is 0. Column comments are model-labelled (classified by an AI model), from: antoniosaints/ixc-manager. [ixc-assets 370b]';
COMMENT ON COLUMN todos.funcionarios._client IS 'The client that the row belongs to. Keys and references hold only within one client. [ixc-assets e8a4]';
COMMENT ON COLUMN todos.funcionarios.id IS 'The row''s key in IXC. [ixc-assets 5614]';
COMMENT ON COLUMN todos.funcionarios._rescued IS 'IXC''s values that did not fit their column''s type, by column. Null if all did. [ixc-assets 382f]';
COMMENT ON COLUMN todos.funcionarios._synced_at IS 'When this row was last written here. It stays while the row is unchanged. [ixc-assets 1d1e]';
COMMENT ON COLUMN todos.funcionarios._deleted_at IS 'When the row was found gone from IXC, if `keep_deleted` kept it. Otherwise null. [ixc-assets 2f1d]';
CREATE VIEW todos.kpi_contratos AS
 SELECT u._client,
    u.mes,
    u.ativacoes,
    u.cancelamentos,
    u.churn,
    u.negativados,
    u.ativos,
    u.taxa_churn,
    u._notes,
    u._as_of,
    u._rescued,
    u._synced_at,
    u._deleted_at
   FROM ( SELECT NULL::text AS _client,
            NULL::date AS mes,
            NULL::bigint AS ativacoes,
            NULL::bigint AS cancelamentos,
            NULL::bigint AS churn,
            NULL::bigint AS negativados,
            NULL::bigint AS ativos,
            NULL::numeric AS taxa_churn,
            NULL::jsonb AS _notes,
            NULL::timestamp with time zone AS _as_of,
            NULL::jsonb AS _rescued,
            NULL::timestamp with time zone AS _synced_at,
            NULL::timestamp with time zone AS _deleted_at,
            false AS _ixc_is_shown
           FROM todos._ixc_members
          WHERE false
        UNION ALL
         SELECT 'minha-empresa'::text AS text,
            kpi_contratos.mes,
            kpi_contratos.ativacoes,
            kpi_contratos.cancelamentos,
            kpi_contratos.churn,
            kpi_contratos.negativados,
            kpi_contratos.ativos,
            kpi_contratos.taxa_churn,
            kpi_contratos._notes,
            kpi_contratos._as_of,
            NULL::jsonb AS jsonb,
            kpi_contratos._synced_at,
            NULL::timestamp with time zone AS timestamptz,
            (NOT todos._ixc_is_limited('ixc.kpi_contratos'::regclass))
           FROM ixc.kpi_contratos) u
  WHERE u._ixc_is_shown;
COMMENT ON VIEW todos.kpi_contratos IS 'The rows of every client, told apart by _client. Activations, cancellations, churn and active contracts, with one row for each month. [ixc-assets 75a7]';
COMMENT ON COLUMN todos.kpi_contratos._client IS 'The client that the row belongs to. Ids hold only within one client. [ixc-assets 66e6]';
COMMENT ON COLUMN todos.kpi_contratos.mes IS 'The first day of the month. The current month is not complete. [ixc-assets 4499]';
COMMENT ON COLUMN todos.kpi_contratos.ativacoes IS 'Contracts that were activated. [ixc-assets de75]';
COMMENT ON COLUMN todos.kpi_contratos.cancelamentos IS 'Contracts that were cancelled, for any reason. [ixc-assets 3896]';
COMMENT ON COLUMN todos.kpi_contratos.churn IS 'The cancellations whose reason has considerar_churn = ''S''. [ixc-assets 3b06]';
COMMENT ON COLUMN todos.kpi_contratos.negativados IS 'Contracts that got status N in the month. They are in no other figure. [ixc-assets 3d7e]';
COMMENT ON COLUMN todos.kpi_contratos.ativos IS 'Contracts that were active at the end of the month. [ixc-assets 8315]';
COMMENT ON COLUMN todos.kpi_contratos.taxa_churn IS 'Churn divided by the contracts active at the month''s start. 0.02 is 2%. [ixc-assets 008d]';
COMMENT ON COLUMN todos.kpi_contratos._notes IS 'Why a figure is null or may be wrong. Null if there is no reason. [ixc-assets e9c7]';
COMMENT ON COLUMN todos.kpi_contratos._as_of IS 'When the least recent of the figures'' streams was synced. [ixc-assets 54db]';
COMMENT ON COLUMN todos.kpi_contratos._synced_at IS 'When this row was written. [ixc-assets b637]';
CREATE VIEW todos.kpi_inadimplencia AS
 SELECT u._client,
    u.dia,
    u.faixa,
    u.titulos,
    u.valor,
    u.titulos_contratos_ativos,
    u.valor_contratos_ativos,
    u._notes,
    u._as_of,
    u._rescued,
    u._synced_at,
    u._deleted_at
   FROM ( SELECT NULL::text AS _client,
            NULL::date AS dia,
            NULL::text AS faixa,
            NULL::bigint AS titulos,
            NULL::numeric AS valor,
            NULL::bigint AS titulos_contratos_ativos,
            NULL::numeric AS valor_contratos_ativos,
            NULL::jsonb AS _notes,
            NULL::timestamp with time zone AS _as_of,
            NULL::jsonb AS _rescued,
            NULL::timestamp with time zone AS _synced_at,
            NULL::timestamp with time zone AS _deleted_at,
            false AS _ixc_is_shown
           FROM todos._ixc_members
          WHERE false
        UNION ALL
         SELECT 'minha-empresa'::text AS text,
            kpi_inadimplencia.dia,
            kpi_inadimplencia.faixa,
            kpi_inadimplencia.titulos,
            kpi_inadimplencia.valor,
            kpi_inadimplencia.titulos_contratos_ativos,
            kpi_inadimplencia.valor_contratos_ativos,
            kpi_inadimplencia._notes,
            kpi_inadimplencia._as_of,
            NULL::jsonb AS jsonb,
            kpi_inadimplencia._synced_at,
            NULL::timestamp with time zone AS timestamptz,
            (NOT todos._ixc_is_limited('ixc.kpi_inadimplencia'::regclass))
           FROM ixc.kpi_inadimplencia
        UNION ALL
         SELECT 'oeste'::text AS text,
            kpi_inadimplencia.dia,
            kpi_inadimplencia.faixa,
            kpi_inadimplencia.titulos,
            kpi_inadimplencia.valor,
            kpi_inadimplencia.titulos_contratos_ativos,
            kpi_inadimplencia.valor_contratos_ativos,
            kpi_inadimplencia._notes,
            kpi_inadimplencia._as_of,
            NULL::jsonb AS jsonb,
            kpi_inadimplencia._synced_at,
            NULL::timestamp with time zone AS timestamptz,
            (NOT todos._ixc_is_limited('oeste.kpi_inadimplencia'::regclass))
           FROM oeste.kpi_inadimplencia
        UNION ALL
         SELECT 'sul'::text AS text,
            kpi_inadimplencia.dia,
            kpi_inadimplencia.faixa,
            kpi_inadimplencia.titulos,
            kpi_inadimplencia.valor,
            kpi_inadimplencia.titulos_contratos_ativos,
            kpi_inadimplencia.valor_contratos_ativos,
            kpi_inadimplencia._notes,
            kpi_inadimplencia._as_of,
            NULL::jsonb AS jsonb,
            kpi_inadimplencia._synced_at,
            NULL::timestamp with time zone AS timestamptz,
            (NOT todos._ixc_is_limited('sul.kpi_inadimplencia'::regclass))
           FROM sul.kpi_inadimplencia) u
  WHERE u._ixc_is_shown;
COMMENT ON VIEW todos.kpi_inadimplencia IS 'The rows of every client, told apart by _client. A daily snapshot of overdue debt, with one row for each age. A day without rows has no snapshot. [ixc-assets 7d59]';
COMMENT ON COLUMN todos.kpi_inadimplencia._client IS 'The client that the row belongs to. Ids hold only within one client. [ixc-assets 66e6]';
COMMENT ON COLUMN todos.kpi_inadimplencia.dia IS 'The day of the snapshot, in the client''s time zone. [ixc-assets 9b46]';
COMMENT ON COLUMN todos.kpi_inadimplencia.faixa IS 'Days since the due date: 01-30, 31-60, 61-90 or 91+. [ixc-assets 3d71]';
COMMENT ON COLUMN todos.kpi_inadimplencia.titulos IS 'Overdue invoices. [ixc-assets cf5a]';
COMMENT ON COLUMN todos.kpi_inadimplencia.valor IS 'What remains to be paid, without fines or interest. [ixc-assets ce53]';
COMMENT ON COLUMN todos.kpi_inadimplencia.titulos_contratos_ativos IS 'The part of titulos from active contracts. [ixc-assets 0d6f]';
COMMENT ON COLUMN todos.kpi_inadimplencia.valor_contratos_ativos IS 'The part of valor from active contracts. [ixc-assets 864d]';
COMMENT ON COLUMN todos.kpi_inadimplencia._notes IS 'Why a figure is null or may be wrong. Null if there is no reason. [ixc-assets e9c7]';
COMMENT ON COLUMN todos.kpi_inadimplencia._as_of IS 'When the least recent of the figures'' streams was synced. [ixc-assets 54db]';
COMMENT ON COLUMN todos.kpi_inadimplencia._synced_at IS 'When this row was written. [ixc-assets b637]';
CREATE VIEW todos.kpi_mrr AS
 SELECT u._client,
    u.dia,
    u.id_plano,
    u.plano,
    u.contratos,
    u.mrr,
    u.contratos_bloqueados,
    u.mrr_bloqueado,
    u._notes,
    u._as_of,
    u._rescued,
    u._synced_at,
    u._deleted_at
   FROM ( SELECT NULL::text AS _client,
            NULL::date AS dia,
            NULL::bigint AS id_plano,
            NULL::text AS plano,
            NULL::bigint AS contratos,
            NULL::numeric AS mrr,
            NULL::bigint AS contratos_bloqueados,
            NULL::numeric AS mrr_bloqueado,
            NULL::jsonb AS _notes,
            NULL::timestamp with time zone AS _as_of,
            NULL::jsonb AS _rescued,
            NULL::timestamp with time zone AS _synced_at,
            NULL::timestamp with time zone AS _deleted_at,
            false AS _ixc_is_shown
           FROM todos._ixc_members
          WHERE false
        UNION ALL
         SELECT 'minha-empresa'::text AS text,
            kpi_mrr.dia,
            kpi_mrr.id_plano,
            kpi_mrr.plano,
            kpi_mrr.contratos,
            kpi_mrr.mrr,
            kpi_mrr.contratos_bloqueados,
            kpi_mrr.mrr_bloqueado,
            kpi_mrr._notes,
            kpi_mrr._as_of,
            NULL::jsonb AS jsonb,
            kpi_mrr._synced_at,
            NULL::timestamp with time zone AS timestamptz,
            (NOT todos._ixc_is_limited('ixc.kpi_mrr'::regclass))
           FROM ixc.kpi_mrr) u
  WHERE u._ixc_is_shown;
COMMENT ON VIEW todos.kpi_mrr IS 'The rows of every client, told apart by _client. A daily snapshot of monthly recurring revenue and contracts, with one row for each plan. A day without rows has no snapshot. [ixc-assets 1bbb]';
COMMENT ON COLUMN todos.kpi_mrr._client IS 'The client that the row belongs to. Ids hold only within one client. [ixc-assets 66e6]';
COMMENT ON COLUMN todos.kpi_mrr.dia IS 'The day of the snapshot, in the client''s time zone. [ixc-assets 9b46]';
COMMENT ON COLUMN todos.kpi_mrr.id_plano IS 'References planos. Null if the contracts have no plan. [ixc-assets 53f8]';
COMMENT ON COLUMN todos.kpi_mrr.plano IS 'The plan''s name on that day. [ixc-assets 7be9]';
COMMENT ON COLUMN todos.kpi_mrr.contratos IS 'Active contracts, including the blocked ones. [ixc-assets e1ca]';
COMMENT ON COLUMN todos.kpi_mrr.mrr IS 'Their monthly value, after discounts and surcharges. [ixc-assets 9614]';
COMMENT ON COLUMN todos.kpi_mrr.contratos_bloqueados IS 'The part of contratos that is blocked. [ixc-assets 0fc4]';
COMMENT ON COLUMN todos.kpi_mrr.mrr_bloqueado IS 'The part of mrr that is from blocked contracts. [ixc-assets a872]';
COMMENT ON COLUMN todos.kpi_mrr._notes IS 'Why a figure is null or may be wrong. Null if there is no reason. [ixc-assets e9c7]';
COMMENT ON COLUMN todos.kpi_mrr._as_of IS 'When the least recent of the figures'' streams was synced. [ixc-assets 54db]';
COMMENT ON COLUMN todos.kpi_mrr._synced_at IS 'When this row was written. [ixc-assets b637]';
CREATE VIEW todos.kpi_ordens_servico AS
 SELECT u._client,
    u.mes,
    u.id_assunto,
    u.assunto,
    u.id_tecnico,
    u.tecnico,
    u.ordens,
    u.mediana_horas,
    u._notes,
    u._as_of,
    u._rescued,
    u._synced_at,
    u._deleted_at
   FROM ( SELECT NULL::text AS _client,
            NULL::date AS mes,
            NULL::bigint AS id_assunto,
            NULL::text AS assunto,
            NULL::bigint AS id_tecnico,
            NULL::text AS tecnico,
            NULL::bigint AS ordens,
            NULL::numeric AS mediana_horas,
            NULL::jsonb AS _notes,
            NULL::timestamp with time zone AS _as_of,
            NULL::jsonb AS _rescued,
            NULL::timestamp with time zone AS _synced_at,
            NULL::timestamp with time zone AS _deleted_at,
            false AS _ixc_is_shown
           FROM todos._ixc_members
          WHERE false
        UNION ALL
         SELECT 'minha-empresa'::text AS text,
            kpi_ordens_servico.mes,
            kpi_ordens_servico.id_assunto,
            kpi_ordens_servico.assunto,
            kpi_ordens_servico.id_tecnico,
            kpi_ordens_servico.tecnico,
            kpi_ordens_servico.ordens,
            kpi_ordens_servico.mediana_horas,
            kpi_ordens_servico._notes,
            kpi_ordens_servico._as_of,
            NULL::jsonb AS jsonb,
            kpi_ordens_servico._synced_at,
            NULL::timestamp with time zone AS timestamptz,
            (NOT todos._ixc_is_limited('ixc.kpi_ordens_servico'::regclass))
           FROM ixc.kpi_ordens_servico) u
  WHERE u._ixc_is_shown;
COMMENT ON VIEW todos.kpi_ordens_servico IS 'The rows of every client, told apart by _client. Closed service orders, with one row for each month, subject and technician. [ixc-assets e6cd]';
COMMENT ON COLUMN todos.kpi_ordens_servico._client IS 'The client that the row belongs to. Ids hold only within one client. [ixc-assets 66e6]';
COMMENT ON COLUMN todos.kpi_ordens_servico.mes IS 'The first day of the month. The current month is not complete. [ixc-assets 4499]';
COMMENT ON COLUMN todos.kpi_ordens_servico.id_assunto IS 'References assuntos. Null if there is no subject. [ixc-assets 7394]';
COMMENT ON COLUMN todos.kpi_ordens_servico.assunto IS 'The subject''s name. [ixc-assets 6ce5]';
COMMENT ON COLUMN todos.kpi_ordens_servico.id_tecnico IS 'References funcionarios. Null if there is no technician. [ixc-assets 54c5]';
COMMENT ON COLUMN todos.kpi_ordens_servico.tecnico IS 'The technician''s name. [ixc-assets f232]';
COMMENT ON COLUMN todos.kpi_ordens_servico.ordens IS 'Orders that were closed in the month. [ixc-assets 5ccf]';
COMMENT ON COLUMN todos.kpi_ordens_servico.mediana_horas IS 'The median hours from opening to closing. Do not add or average medians. [ixc-assets 0eed]';
COMMENT ON COLUMN todos.kpi_ordens_servico._notes IS 'Why a figure is null or may be wrong. Null if there is no reason. [ixc-assets e9c7]';
COMMENT ON COLUMN todos.kpi_ordens_servico._as_of IS 'When the least recent of the figures'' streams was synced. [ixc-assets 54db]';
COMMENT ON COLUMN todos.kpi_ordens_servico._synced_at IS 'When this row was written. [ixc-assets b637]';
CREATE VIEW todos.ordens_servico AS
 SELECT u._client,
    u.id,
    u.status,
    u.id_assunto,
    u.id_tecnico,
    u.data_abertura,
    u.data_fechamento,
    u.ultima_atualizacao,
    u._rescued,
    u._synced_at,
    u._deleted_at
   FROM ( SELECT NULL::text AS _client,
            NULL::bigint AS id,
            NULL::text AS status,
            NULL::bigint AS id_assunto,
            NULL::bigint AS id_tecnico,
            NULL::timestamp without time zone AS data_abertura,
            NULL::timestamp without time zone AS data_fechamento,
            NULL::timestamp without time zone AS ultima_atualizacao,
            NULL::jsonb AS _rescued,
            NULL::timestamp with time zone AS _synced_at,
            NULL::timestamp with time zone AS _deleted_at,
            false AS _ixc_is_shown
           FROM todos._ixc_members
          WHERE false
        UNION ALL
         SELECT 'minha-empresa'::text AS text,
            ordens_servico.id,
            ordens_servico.status,
            ordens_servico.id_assunto,
            ordens_servico.id_tecnico,
            ordens_servico.data_abertura,
            ordens_servico.data_fechamento,
            ordens_servico.ultima_atualizacao,
            ordens_servico._rescued,
            ordens_servico._synced_at,
            NULL::timestamp with time zone AS timestamptz,
            (NOT todos._ixc_is_limited('ixc.ordens_servico'::regclass))
           FROM ixc.ordens_servico) u
  WHERE u._ixc_is_shown;
COMMENT ON VIEW todos.ordens_servico IS 'The rows of every client, told apart by _client. Service orders. The contract is id_contrato_kit; status F is closed. Copied from IXC''s su_oss_chamado. An absent reference is 0. Column comments are model-labelled (classified by an AI model), from: IXC''s Postman collection, the joins of public IXC clients. The Portuguese labels are IXC''s own, as public IXC clients quote them. [ixc-assets 3beb]';
COMMENT ON COLUMN todos.ordens_servico._client IS 'The client that the row belongs to. Keys and references hold only within one client. [ixc-assets e8a4]';
COMMENT ON COLUMN todos.ordens_servico.id IS 'The row''s key in IXC. [ixc-assets 5614]';
COMMENT ON COLUMN todos.ordens_servico.status IS 'Codes: A = Aberta (open); AN = Análise (under analysis); EN = Encaminhada (forwarded); AS = Assumida (taken by a technician); AG = Agendada (scheduled); DS = Deslocamento (technician travelling); EX = Execução (in execution); F = Finalizada (finished); RAG = to be rescheduled. [ixc-assets 0ff4]';
COMMENT ON COLUMN todos.ordens_servico.id_assunto IS 'Refers to assuntos.id. An absent reference is 0. [ixc-assets b781]';
COMMENT ON COLUMN todos.ordens_servico.id_tecnico IS 'Refers to funcionarios.id. An absent reference is 0. [ixc-assets 0282]';
COMMENT ON COLUMN todos.ordens_servico._rescued IS 'IXC''s values that did not fit their column''s type, by column. Null if all did. [ixc-assets 382f]';
COMMENT ON COLUMN todos.ordens_servico._synced_at IS 'When this row was last written here. It stays while the row is unchanged. [ixc-assets 1d1e]';
COMMENT ON COLUMN todos.ordens_servico._deleted_at IS 'When the row was found gone from IXC, if `keep_deleted` kept it. Otherwise null. [ixc-assets 2f1d]';
CREATE VIEW todos.planos AS
 SELECT u._client,
    u.id,
    u.nome,
    u.ultima_atualizacao,
    u._rescued,
    u._synced_at,
    u._deleted_at
   FROM ( SELECT NULL::text AS _client,
            NULL::bigint AS id,
            NULL::text AS nome,
            NULL::timestamp without time zone AS ultima_atualizacao,
            NULL::jsonb AS _rescued,
            NULL::timestamp with time zone AS _synced_at,
            NULL::timestamp with time zone AS _deleted_at,
            false AS _ixc_is_shown
           FROM todos._ixc_members
          WHERE false
        UNION ALL
         SELECT 'minha-empresa'::text AS text,
            planos.id,
            planos.nome,
            planos.ultima_atualizacao,
            planos._rescued,
            planos._synced_at,
            NULL::timestamp with time zone AS timestamptz,
            (NOT todos._ixc_is_limited('ixc.planos'::regclass))
           FROM ixc.planos) u
  WHERE u._ixc_is_shown;
COMMENT ON VIEW todos.planos IS 'The rows of every client, told apart by _client. Sales plans. Copied from IXC''s vd_contratos. An absent reference is 0. Column comments are model-labelled (classified by an AI model), from: IXC''s Postman collection. [ixc-assets 93f3]';
COMMENT ON COLUMN todos.planos._client IS 'The client that the row belongs to. Keys and references hold only within one client. [ixc-assets e8a4]';
COMMENT ON COLUMN todos.planos.id IS 'The row''s key in IXC. [ixc-assets 5614]';
COMMENT ON COLUMN todos.planos._rescued IS 'IXC''s values that did not fit their column''s type, by column. Null if all did. [ixc-assets 382f]';
COMMENT ON COLUMN todos.planos._synced_at IS 'When this row was last written here. It stays while the row is unchanged. [ixc-assets 1d1e]';
COMMENT ON COLUMN todos.planos._deleted_at IS 'When the row was found gone from IXC, if `keep_deleted` kept it. Otherwise null. [ixc-assets 2f1d]';
CREATE VIEW todos.planos_produtos AS
 SELECT u._client,
    u.id,
    u.id_vd_contrato,
    u.id_contrato,
    u.valor_unit,
    u.qtde,
    u.ultima_atualizacao,
    u._rescued,
    u._synced_at,
    u._deleted_at
   FROM ( SELECT NULL::text AS _client,
            NULL::bigint AS id,
            NULL::bigint AS id_vd_contrato,
            NULL::bigint AS id_contrato,
            NULL::numeric AS valor_unit,
            NULL::numeric AS qtde,
            NULL::timestamp without time zone AS ultima_atualizacao,
            NULL::jsonb AS _rescued,
            NULL::timestamp with time zone AS _synced_at,
            NULL::timestamp with time zone AS _deleted_at,
            false AS _ixc_is_shown
           FROM todos._ixc_members
          WHERE false
        UNION ALL
         SELECT 'minha-empresa'::text AS text,
            planos_produtos.id,
            planos_produtos.id_vd_contrato,
            planos_produtos.id_contrato,
            planos_produtos.valor_unit,
            planos_produtos.qtde,
            planos_produtos.ultima_atualizacao,
            planos_produtos._rescued,
            planos_produtos._synced_at,
            NULL::timestamp with time zone AS timestamptz,
            (NOT todos._ixc_is_limited('ixc.planos_produtos'::regclass))
           FROM ixc.planos_produtos) u
  WHERE u._ixc_is_shown;
COMMENT ON VIEW todos.planos_produtos IS 'The rows of every client, told apart by _client. Products within plans and contracts. Copied from IXC''s vd_contratos_produtos. An absent reference is 0. Column comments are model-labelled (classified by an AI model), from: IXC''s Postman collection, the joins of public IXC clients. [ixc-assets b93a]';
COMMENT ON COLUMN todos.planos_produtos._client IS 'The client that the row belongs to. Keys and references hold only within one client. [ixc-assets e8a4]';
COMMENT ON COLUMN todos.planos_produtos.id IS 'The row''s key in IXC. [ixc-assets 5614]';
COMMENT ON COLUMN todos.planos_produtos.id_vd_contrato IS 'Refers to planos.id. An absent reference is 0. [ixc-assets d821]';
COMMENT ON COLUMN todos.planos_produtos.id_contrato IS 'Refers to contratos.id. An absent reference is 0. [ixc-assets 4292]';
COMMENT ON COLUMN todos.planos_produtos._rescued IS 'IXC''s values that did not fit their column''s type, by column. Null if all did. [ixc-assets 382f]';
COMMENT ON COLUMN todos.planos_produtos._synced_at IS 'When this row was last written here. It stays while the row is unchanged. [ixc-assets 1d1e]';
COMMENT ON COLUMN todos.planos_produtos._deleted_at IS 'When the row was found gone from IXC, if `keep_deleted` kept it. Otherwise null. [ixc-assets 2f1d]';
CREATE VIEW todos.recebimentos AS
 SELECT u._client,
    u.id,
    u.data,
    u.tipo_lanc,
    u.tipo_recebimento,
    u.credito,
    u.valor_liquido_recebido,
    u.ultima_atualizacao,
    u._rescued,
    u._synced_at,
    u._deleted_at
   FROM ( SELECT NULL::text AS _client,
            NULL::bigint AS id,
            NULL::date AS data,
            NULL::text AS tipo_lanc,
            NULL::text AS tipo_recebimento,
            NULL::numeric AS credito,
            NULL::numeric AS valor_liquido_recebido,
            NULL::timestamp without time zone AS ultima_atualizacao,
            NULL::jsonb AS _rescued,
            NULL::timestamp with time zone AS _synced_at,
            NULL::timestamp with time zone AS _deleted_at,
            false AS _ixc_is_shown
           FROM todos._ixc_members
          WHERE false
        UNION ALL
         SELECT 'minha-empresa'::text AS text,
            recebimentos.id,
            recebimentos.data,
            recebimentos.tipo_lanc,
            recebimentos.tipo_recebimento,
            recebimentos.credito,
            recebimentos.valor_liquido_recebido,
            recebimentos.ultima_atualizacao,
            recebimentos._rescued,
            recebimentos._synced_at,
            NULL::timestamp with time zone AS timestamptz,
            (NOT todos._ixc_is_limited('ixc.recebimentos'::regclass))
           FROM ixc.recebimentos) u
  WHERE u._ixc_is_shown;
COMMENT ON VIEW todos.recebimentos IS 'The rows of every client, told apart by _client. Payments received against invoices. Copied from IXC''s fn_areceber_baixas. An absent reference is 0. Column comments are model-labelled (classified by an AI model), from: IXC''s Postman collection, antoniosaints/ixc-manager, the joins of public IXC clients. The Portuguese labels are IXC''s own, as public IXC clients quote them. [ixc-assets 9383]';
COMMENT ON COLUMN todos.recebimentos._client IS 'The client that the row belongs to. Keys and references hold only within one client. [ixc-assets e8a4]';
COMMENT ON COLUMN todos.recebimentos.id IS 'The row''s key in IXC. [ixc-assets 5614]';
COMMENT ON COLUMN todos.recebimentos.tipo_lanc IS 'Codes: M = master entry; P = payment of a payable; R = receipt of a receivable; C = credit; D = debit; AC = customer advance; AF = supplier advance; T = transfer. [ixc-assets 9d99]';
COMMENT ON COLUMN todos.recebimentos.tipo_recebimento IS 'Codes: D = Dinheiro (cash); H = cheque; C = Cartão de crédito (credit card); CD = Cartão de débito (debit card); DP = Depósito (deposit); T = Transferência (bank transfer); P = Pix; DC = Débito em conta (direct debit); B = Boleto (bank slip). [ixc-assets 6d00]';
COMMENT ON COLUMN todos.recebimentos._rescued IS 'IXC''s values that did not fit their column''s type, by column. Null if all did. [ixc-assets 382f]';
COMMENT ON COLUMN todos.recebimentos._synced_at IS 'When this row was last written here. It stays while the row is unchanged. [ixc-assets 1d1e]';
COMMENT ON COLUMN todos.recebimentos._deleted_at IS 'When the row was found gone from IXC, if `keep_deleted` kept it. Otherwise null. [ixc-assets 2f1d]';
CREATE VIEW todos.titulos AS
 SELECT u._client,
    u.id,
    u.status,
    u.valor_aberto,
    u.data_vencimento,
    u.liberado,
    u.estornado,
    u.titulo_renegociado,
    u.id_contrato,
    u.filial_id,
    u.documento,
    u.ultima_atualizacao,
    u._rescued,
    u._synced_at,
    u._deleted_at,
    u.obs_hashed
   FROM ( SELECT NULL::text AS _client,
            NULL::bigint AS id,
            NULL::text AS status,
            NULL::numeric AS valor_aberto,
            NULL::date AS data_vencimento,
            NULL::text AS liberado,
            NULL::text AS estornado,
            NULL::text AS titulo_renegociado,
            NULL::bigint AS id_contrato,
            NULL::bigint AS filial_id,
            NULL::text AS documento,
            NULL::timestamp without time zone AS ultima_atualizacao,
            NULL::jsonb AS _rescued,
            NULL::timestamp with time zone AS _synced_at,
            NULL::timestamp with time zone AS _deleted_at,
            NULL::text AS obs_hashed,
            false AS _ixc_is_shown
           FROM todos._ixc_members
          WHERE false
        UNION ALL
         SELECT 'minha-empresa'::text AS text,
            titulos.id,
            titulos.status,
            titulos.valor_aberto,
            titulos.data_vencimento,
            titulos.liberado,
            titulos.estornado,
            titulos.titulo_renegociado,
            titulos.id_contrato,
            titulos.filial_id,
            titulos.documento,
            titulos.ultima_atualizacao,
            titulos._rescued,
            titulos._synced_at,
            NULL::timestamp with time zone AS timestamptz,
            NULL::text AS text,
            (NOT todos._ixc_is_limited('ixc.titulos'::regclass))
           FROM ixc.titulos
        UNION ALL
         SELECT 'oeste'::text AS text,
            titulos.id,
            titulos.status,
            titulos.valor_aberto,
            titulos.data_vencimento,
            titulos.liberado,
            titulos.estornado,
            titulos.titulo_renegociado,
            titulos.id_contrato,
            NULL::bigint AS int8,
            NULL::text AS text,
            titulos.ultima_atualizacao,
            titulos._rescued,
            titulos._synced_at,
            NULL::timestamp with time zone AS timestamptz,
            titulos.obs,
            (NOT todos._ixc_is_limited('oeste.titulos'::regclass))
           FROM oeste.titulos
        UNION ALL
         SELECT 'sul'::text AS text,
            titulos.id,
            titulos.status,
            titulos.valor_aberto,
            titulos.data_vencimento,
            titulos.liberado,
            titulos.estornado,
            titulos.titulo_renegociado,
            titulos.id_contrato,
            titulos.filial_id,
            titulos.documento,
            titulos.ultima_atualizacao,
            titulos._rescued,
            titulos._synced_at,
            NULL::timestamp with time zone AS timestamptz,
            NULL::text AS text,
            (NOT todos._ixc_is_limited('sul.titulos'::regclass))
           FROM sul.titulos) u
  WHERE u._ixc_is_shown;
COMMENT ON VIEW todos.titulos IS 'The rows of every client, told apart by _client. Invoices (accounts receivable). status: A open, R paid, P partly paid, C cancelled. Copied from IXC''s fn_areceber. An absent reference is 0. Column comments are model-labelled (classified by an AI model), from: IXC''s Postman collection, antoniosaints/ixc-manager, the joins of public IXC clients. The Portuguese labels are IXC''s own, as public IXC clients quote them. [ixc-assets 093f]';
COMMENT ON COLUMN todos.titulos._client IS 'The client that the row belongs to. Keys and references hold only within one client. [ixc-assets e8a4]';
COMMENT ON COLUMN todos.titulos.id IS 'The row''s key in IXC. [ixc-assets 5614]';
COMMENT ON COLUMN todos.titulos.status IS 'Codes: A = A receber (open); R = Recebido (received); P = Parcial (partly received); C = Cancelado (cancelled). [ixc-assets c56f]';
COMMENT ON COLUMN todos.titulos.liberado IS 'Codes: S = released; N = hidden in the IXC interface. [ixc-assets 2ab6]';
COMMENT ON COLUMN todos.titulos.id_contrato IS 'Refers to contratos.id. An absent reference is 0. [ixc-assets 4292]';
COMMENT ON COLUMN todos.titulos.filial_id IS 'Refers to filiais.id. An absent reference is 0. [ixc-assets 24a2]';
COMMENT ON COLUMN todos.titulos._rescued IS 'IXC''s values that did not fit their column''s type, by column. Null if all did. [ixc-assets 382f]';
COMMENT ON COLUMN todos.titulos._synced_at IS 'When this row was last written here. It stays while the row is unchanged. [ixc-assets 1d1e]';
COMMENT ON COLUMN todos.titulos._deleted_at IS 'When the row was found gone from IXC, if `keep_deleted` kept it. Otherwise null. [ixc-assets 2f1d]';
COMMENT ON COLUMN todos.titulos.obs_hashed IS 'Hashed: a keyed SHA-256 digest of IXC''s value, good for joining and counting. [ixc-assets c59e]';
CREATE VIEW todos.vendas AS
 SELECT u._client,
    u.id,
    u.status,
    u.ultima_atualizacao,
    u._rescued,
    u._synced_at,
    u._deleted_at
   FROM ( SELECT NULL::text AS _client,
            NULL::bigint AS id,
            NULL::text AS status,
            NULL::timestamp without time zone AS ultima_atualizacao,
            NULL::jsonb AS _rescued,
            NULL::timestamp with time zone AS _synced_at,
            NULL::timestamp with time zone AS _deleted_at,
            false AS _ixc_is_shown
           FROM todos._ixc_members
          WHERE false
        UNION ALL
         SELECT 'minha-empresa'::text AS text,
            vendas.id,
            vendas.status,
            vendas.ultima_atualizacao,
            vendas._rescued,
            vendas._synced_at,
            NULL::timestamp with time zone AS timestamptz,
            (NOT todos._ixc_is_limited('ixc.vendas'::regclass))
           FROM ixc.vendas) u
  WHERE u._ixc_is_shown;
COMMENT ON VIEW todos.vendas IS 'The rows of every client, told apart by _client. Sales and their fiscal documents. Copied from IXC''s vd_saida. An absent reference is 0. Column comments are model-labelled (classified by an AI model), from: IXC''s Postman collection, antoniosaints/ixc-manager. [ixc-assets 0dcb]';
COMMENT ON COLUMN todos.vendas._client IS 'The client that the row belongs to. Keys and references hold only within one client. [ixc-assets e8a4]';
COMMENT ON COLUMN todos.vendas.id IS 'The row''s key in IXC. [ixc-assets 5614]';
COMMENT ON COLUMN todos.vendas.status IS 'Codes: A = open; F = finished; C = cancelled; D = denied; AP = awaiting processing; PE = processed with an error. [ixc-assets 8031]';
COMMENT ON COLUMN todos.vendas._rescued IS 'IXC''s values that did not fit their column''s type, by column. Null if all did. [ixc-assets 382f]';
COMMENT ON COLUMN todos.vendas._synced_at IS 'When this row was last written here. It stays while the row is unchanged. [ixc-assets 1d1e]';
COMMENT ON COLUMN todos.vendas._deleted_at IS 'When the row was found gone from IXC, if `keep_deleted` kept it. Otherwise null. [ixc-assets 2f1d]';
INSERT INTO etl.checkpoints VALUES ('minha-empresa', 'contratos_descontos', '{"mark": {"at": "2026-12-31T22:22:00.582949Z", "clock": "2026-03-14T06:00:00", "latest": {"1": "2026-01-02T00:00:00"}, "newest": "2026-01-02T00:00:00"}, "rows": 1, "seal": null, "daily": {"cursor": "2026-01-02T00:00:00", "top_key": 1, "recent_after": 1}, "shape": "e6b604c785a49397", "table": {"oid": 16646, "positions": {"id": 1, "valor": 4, "_rescued": 8, "_synced_at": 9, "percentual": 5, "id_contrato": 2, "data_validade": 6, "ultima_atualizacao": 7, "id_vd_contrato_produtos": 3}, "written_at": "2026-12-31T22:21:42.413135Z"}, "history": {"oid": null, "positions": {}, "written_at": null}, "misfits": {}, "refusal": null, "top_key": 1, "base_url": "http://127.0.0.1:18473/webservice/v1", "where_day": "2026-03-14", "changed_at": "2026-12-31T22:22:00.773697Z", "backstop_day": null, "top_key_fell": false, "modified_since": null, "checksum_version": null, "history_is_current": false, "other_source_address": null, "replication_key_value": "2026-01-02 00:00:00"}', '2026-12-31 22:22:00.773227+00');
INSERT INTO etl.checkpoints VALUES ('minha-empresa', 'contratos_acrescimos', '{"mark": {"at": "2026-12-31T22:22:00.136793Z", "clock": "2026-03-14T06:00:00", "latest": {"1": "2026-01-02T00:00:00"}, "newest": "2026-01-02T00:00:00"}, "rows": 1, "seal": null, "daily": {"cursor": "2026-01-02T00:00:00", "top_key": 1, "recent_after": 1}, "shape": "027299a8e6f85360", "table": {"oid": 16679, "positions": {"id": 1, "valor": 4, "_rescued": 8, "_synced_at": 9, "percentual": 5, "id_contrato": 2, "data_validade": 6, "ultima_atualizacao": 7, "id_vd_contrato_produtos": 3}, "written_at": "2026-12-31T22:21:42.645622Z"}, "history": {"oid": null, "positions": {}, "written_at": null}, "misfits": {}, "refusal": null, "top_key": 1, "base_url": "http://127.0.0.1:18473/webservice/v1", "where_day": "2026-03-14", "changed_at": "2026-12-31T22:22:00.302823Z", "backstop_day": null, "top_key_fell": false, "modified_since": null, "checksum_version": null, "history_is_current": false, "other_source_address": null, "replication_key_value": "2026-01-02 00:00:00"}', '2026-12-31 22:22:00.300543+00');
INSERT INTO etl.checkpoints VALUES ('minha-empresa', 'planos', '{"mark": {"at": "2026-12-31T22:22:01.642425Z", "clock": "2026-03-14T06:00:00", "latest": {"2": "2026-01-03T00:00:00"}, "newest": "2026-01-03T00:00:00"}, "rows": 2, "seal": null, "daily": {"cursor": "2026-01-03T00:00:00", "top_key": 2, "recent_after": 2}, "shape": "7a1125b1032fa293", "table": {"oid": 16580, "positions": {"id": 1, "nome": 2, "_rescued": 4, "_synced_at": 5, "ultima_atualizacao": 3}, "written_at": "2026-12-31T22:21:41.897759Z"}, "history": {"oid": null, "positions": {}, "written_at": null}, "misfits": {}, "refusal": null, "top_key": 2, "base_url": "http://127.0.0.1:18473/webservice/v1", "where_day": "2026-03-14", "changed_at": "2026-12-31T22:22:01.810481Z", "backstop_day": null, "top_key_fell": false, "modified_since": null, "checksum_version": null, "history_is_current": false, "other_source_address": null, "replication_key_value": "2026-01-03 00:00:00"}', '2026-12-31 22:22:01.809645+00');
INSERT INTO etl.checkpoints VALUES ('minha-empresa', 'cidades', '{"mark": {"at": "2026-12-31T22:21:59.698332Z", "clock": "2026-03-14T06:00:00", "latest": {}, "newest": null}, "rows": 5, "seal": null, "daily": {"cursor": null, "top_key": 5, "recent_after": 5}, "shape": "f8b74b474071c80f", "table": {"oid": 16883, "positions": {"id": 1, "nome": 2, "_rescued": 3, "_synced_at": 4}, "written_at": "2026-12-31T22:21:44.643105Z"}, "history": {"oid": null, "positions": {}, "written_at": null}, "misfits": {}, "refusal": null, "top_key": 5, "base_url": "http://127.0.0.1:18473/webservice/v1", "where_day": "2026-03-14", "changed_at": "2026-12-31T22:21:59.841872Z", "backstop_day": null, "top_key_fell": false, "modified_since": null, "checksum_version": null, "history_is_current": false, "other_source_address": null, "replication_key_value": null}', '2026-12-31 22:21:59.84104+00');
INSERT INTO etl.checkpoints VALUES ('minha-empresa', 'vendas', '{"mark": {"at": "2026-12-31T22:21:51.821433Z", "clock": "2026-03-13T00:00:00", "latest": {"8": "2026-01-09T00:00:00"}, "newest": "2026-01-09T00:00:00"}, "rows": 8, "seal": null, "daily": {"cursor": "2026-01-09T00:00:00", "top_key": 8, "recent_after": 8}, "shape": "2f93373ea0f123e6", "table": {"oid": 16851, "positions": {"id": 1, "status": 2, "_rescued": 4, "_synced_at": 5, "ultima_atualizacao": 3}, "written_at": "2026-12-31T22:21:44.275455Z"}, "history": {"oid": null, "positions": {}, "written_at": null}, "misfits": {}, "refusal": {"day": "2026-03-14", "tolerated": 2, "max_deletes": "Quota(rows=2, percent=0)", "owes_reload": false}, "top_key": 8, "base_url": "http://127.0.0.1:18473/webservice/v1", "where_day": "2026-03-13", "changed_at": "2026-12-31T22:22:04.797418Z", "backstop_day": null, "top_key_fell": false, "modified_since": null, "checksum_version": null, "history_is_current": false, "other_source_address": null, "replication_key_value": "2026-01-09 00:00:00"}', '2026-12-31 22:22:04.796414+00');
INSERT INTO etl.checkpoints VALUES ('sul', 'titulos', '{"mark": {"at": "2026-12-31T22:22:05.710799Z", "clock": "2026-03-14T06:00:00", "latest": {"8": "2026-01-09T00:00:00"}, "newest": "2026-01-09T00:00:00"}, "rows": 3, "seal": null, "daily": {"cursor": "2026-01-09T00:00:00", "top_key": 8, "recent_after": 8}, "shape": "99a8635f7f0b0726", "table": {"oid": 16960, "positions": {"id": 1, "status": 2, "_rescued": 12, "liberado": 5, "documento": 10, "estornado": 6, "filial_id": 9, "_synced_at": 13, "id_contrato": 8, "valor_aberto": 3, "data_vencimento": 4, "titulo_renegociado": 7, "ultima_atualizacao": 11}, "written_at": "2026-12-31T22:21:45.574915Z"}, "history": {"oid": null, "positions": {}, "written_at": null}, "misfits": {}, "refusal": null, "top_key": 8, "base_url": "http://127.0.0.1:18473/webservice/v1", "where_day": "2026-03-14", "changed_at": "2026-12-31T22:22:05.830012Z", "backstop_day": null, "top_key_fell": false, "modified_since": null, "checksum_version": null, "history_is_current": false, "other_source_address": null, "replication_key_value": "2026-01-09 00:00:00"}', '2026-12-31 22:22:05.829123+00');
INSERT INTO etl.checkpoints VALUES ('oeste', 'titulos', '{"mark": {"at": "2026-12-31T22:21:45.877293Z", "clock": "2026-12-31T19:21:45", "latest": {}, "newest": null}, "rows": 20, "seal": null, "daily": {"cursor": null, "top_key": 1000, "recent_after": -1}, "shape": "639d2f4564bd5682", "table": {"oid": 16997, "positions": {"id": 1, "obs": 9, "status": 2, "_rescued": 11, "liberado": 5, "estornado": 6, "_synced_at": 12, "id_contrato": 8, "valor_aberto": 3, "data_vencimento": 4, "titulo_renegociado": 7, "ultima_atualizacao": 10}, "written_at": "2026-12-31T22:21:46.054825Z"}, "history": {"oid": null, "positions": {}, "written_at": null}, "misfits": {}, "refusal": null, "top_key": 1000, "base_url": "mariadb://127.0.0.1:13200/ixc97c688ddbb52", "where_day": "2026-12-31", "changed_at": "2026-12-31T22:22:06.863740Z", "backstop_day": null, "top_key_fell": false, "modified_since": null, "checksum_version": "49b68979fbd64633", "history_is_current": false, "other_source_address": null, "replication_key_value": null}', '2026-12-31 22:22:06.860312+00');
INSERT INTO etl.checkpoints VALUES ('minha-empresa', 'contratos', '{"mark": {"at": "2026-12-31T22:21:59.217389Z", "clock": "2026-03-14T06:00:00", "latest": {"6": "2026-03-12T18:00:00"}, "newest": "2026-03-12T18:00:00"}, "rows": 6, "seal": null, "daily": {"cursor": "2026-03-12T18:00:00", "top_key": 6, "recent_after": 6}, "shape": "192dedda3a69b8cc", "table": {"oid": 16537, "positions": {"id": 1, "status": 5, "_rescued": 11, "_synced_at": 12, "data_ativacao": 8, "id_vd_contrato": 7, "status_internet": 6, "data_negativacao": 4, "data_cancelamento": 3, "ultima_atualizacao": 10, "motivo_cancelamento": 9, "data_acesso_desativado": 2}, "written_at": "2026-12-31T22:21:49.672319Z"}, "history": {"oid": null, "positions": {}, "written_at": null}, "misfits": {}, "refusal": null, "top_key": 6, "base_url": "http://127.0.0.1:18473/webservice/v1", "where_day": "2026-03-14", "changed_at": "2026-12-31T22:21:59.350749Z", "backstop_day": null, "top_key_fell": false, "modified_since": null, "checksum_version": null, "history_is_current": false, "other_source_address": null, "replication_key_value": "2026-03-12 18:00:00"}', '2026-12-31 22:21:59.349877+00');
INSERT INTO etl.checkpoints VALUES ('minha-empresa', 'funcionarios', '{"mark": {"at": "2026-12-31T22:22:01.194855Z", "clock": "2026-03-14T06:00:00", "latest": {"2": "2026-01-03T00:00:00"}, "newest": "2026-01-03T00:00:00"}, "rows": 2, "seal": null, "daily": {"cursor": "2026-01-03T00:00:00", "top_key": 2, "recent_after": 2}, "shape": "f8fd564c873d553d", "table": {"oid": 16819, "positions": {"id": 1, "_rescued": 4, "_synced_at": 5, "funcionario": 2, "ultima_atualizacao": 3}, "written_at": "2026-12-31T22:21:43.888635Z"}, "history": {"oid": null, "positions": {}, "written_at": null}, "misfits": {}, "refusal": null, "top_key": 2, "base_url": "http://127.0.0.1:18473/webservice/v1", "where_day": "2026-03-14", "changed_at": "2026-12-31T22:22:01.377631Z", "backstop_day": null, "top_key_fell": false, "modified_since": null, "checksum_version": null, "history_is_current": false, "other_source_address": null, "replication_key_value": "2026-01-03 00:00:00"}', '2026-12-31 22:22:01.375998+00');
INSERT INTO etl.checkpoints VALUES ('minha-empresa', 'planos_produtos', '{"mark": {"at": "2026-12-31T22:22:02.063408Z", "clock": "2026-03-14T06:00:00", "latest": {"2": "2026-01-03T00:00:00"}, "newest": "2026-01-03T00:00:00"}, "rows": 2, "seal": null, "daily": {"cursor": "2026-01-03T00:00:00", "top_key": 2, "recent_after": 2}, "shape": "6a0bf94228d9c482", "table": {"oid": 16612, "positions": {"id": 1, "qtde": 5, "_rescued": 7, "_synced_at": 8, "valor_unit": 4, "id_contrato": 3, "id_vd_contrato": 2, "ultima_atualizacao": 6}, "written_at": "2026-12-31T22:21:42.139004Z"}, "history": {"oid": null, "positions": {}, "written_at": null}, "misfits": {}, "refusal": null, "top_key": 2, "base_url": "http://127.0.0.1:18473/webservice/v1", "where_day": "2026-03-14", "changed_at": "2026-12-31T22:22:02.169514Z", "backstop_day": null, "top_key_fell": false, "modified_since": null, "checksum_version": null, "history_is_current": false, "other_source_address": null, "replication_key_value": "2026-01-03 00:00:00"}', '2026-12-31 22:22:02.168599+00');
INSERT INTO etl.checkpoints VALUES ('minha-empresa', 'recebimentos', '{"mark": {"at": "2026-12-31T22:22:03.415395Z", "clock": "2026-03-14T06:00:00", "latest": {"4": "2026-01-05T00:00:00"}, "newest": "2026-01-05T00:00:00"}, "rows": 4, "seal": null, "daily": {"cursor": "2026-01-05T00:00:00", "top_key": 4, "recent_after": 4}, "shape": "74907c09f82f035f", "table": {"oid": 16755, "positions": {"id": 1, "data": 2, "credito": 5, "_rescued": 8, "tipo_lanc": 3, "_synced_at": 9, "tipo_recebimento": 4, "ultima_atualizacao": 7, "valor_liquido_recebido": 6}, "written_at": "2026-12-31T22:21:43.261112Z"}, "history": {"oid": null, "positions": {}, "written_at": null}, "misfits": {}, "refusal": null, "top_key": 4, "base_url": "http://127.0.0.1:18473/webservice/v1", "where_day": "2026-03-14", "changed_at": "2026-12-31T22:22:03.594418Z", "backstop_day": null, "top_key_fell": false, "modified_since": null, "checksum_version": null, "history_is_current": false, "other_source_address": null, "replication_key_value": "2026-01-05 00:00:00"}', '2026-12-31 22:22:03.593103+00');
INSERT INTO etl.checkpoints VALUES ('minha-empresa', 'titulos', '{"mark": {"at": "2026-12-31T22:22:03.988611Z", "clock": "2026-03-14T06:00:00", "latest": {"2": "2026-03-12T18:00:00", "3": "2026-03-14T00:00:00"}, "newest": "2026-03-14T00:00:00"}, "rows": 8, "seal": null, "daily": {"cursor": "2026-03-14T00:00:00", "top_key": 8, "recent_after": 8}, "shape": "f45684f9e8d2eb91", "table": {"oid": 16712, "positions": {"id": 1, "status": 2, "_rescued": 12, "liberado": 5, "documento": 10, "estornado": 6, "filial_id": 9, "_synced_at": 13, "id_contrato": 8, "valor_aberto": 3, "data_vencimento": 4, "titulo_renegociado": 7, "ultima_atualizacao": 11}, "written_at": "2026-12-31T22:22:04.170900Z"}, "history": {"oid": 16740, "positions": {"id": 1, "status": 2, "_rescued": 4, "_valid_to": 6, "filial_id": 3, "_valid_from": 5}, "written_at": "2026-12-31T22:22:04.184669Z"}, "misfits": {}, "refusal": null, "top_key": 8, "base_url": "http://127.0.0.1:18473/webservice/v1", "where_day": "2026-03-14", "changed_at": "2026-12-31T22:22:04.170900Z", "backstop_day": null, "top_key_fell": false, "modified_since": null, "checksum_version": null, "history_is_current": true, "other_source_address": null, "replication_key_value": "2026-03-14 00:00:00"}', '2026-12-31 22:22:04.170159+00');
INSERT INTO etl.checkpoints VALUES ('minha-empresa', 'ordens_servico', '{"mark": {"at": "2026-12-31T22:22:12.475722Z", "clock": "2026-03-14T06:00:00", "latest": {"4": "2026-01-05T00:00:00"}, "newest": "2026-01-05T00:00:00"}, "rows": 4, "seal": null, "daily": {"cursor": "2026-01-05T00:00:00", "top_key": 4, "recent_after": 4}, "shape": "bca932b6d65940c9", "table": {"oid": 16787, "positions": {"id": 1, "status": 2, "_rescued": 8, "_synced_at": 9, "id_assunto": 3, "id_tecnico": 4, "data_abertura": 5, "data_fechamento": 6, "ultima_atualizacao": 7}, "written_at": "2026-12-31T22:21:43.565269Z"}, "history": {"oid": null, "positions": {}, "written_at": null}, "misfits": {}, "refusal": null, "top_key": 4, "base_url": "http://127.0.0.1:18473/webservice/v1", "where_day": "2026-03-14", "changed_at": "2026-12-31T22:22:12.631476Z", "backstop_day": null, "top_key_fell": false, "modified_since": null, "checksum_version": null, "history_is_current": false, "other_source_address": null, "replication_key_value": "2026-01-05 00:00:00"}', '2026-12-31 22:22:12.629317+00');
INSERT INTO etl.checksums VALUES ('oeste', 'titulos', 0, 5, 3500356848273520708, '\x8532cf09f5cf179ae26c1e64cf0871a5e83d0a38cccc96cf0f761dc0ea5d99aeccc8cf0e8cb9fafa063c87ccfacf0029774644227d25');
INSERT INTO etl.checksums VALUES ('oeste', 'titulos', 1, 5, 4537207337711825972, '\x85cd012ccf0fdfa2041c1fedfdcd015ecf01be9a59049d4091cd0190cf0f1816e464b6da16cd01c2cf0f12078ab73409b8cd01f4cf0f2f0b3c97f3e1d8');
INSERT INTO etl.checksums VALUES ('oeste', 'titulos', 2, 5, 3464401706210295185, '\x85cd0226cf06fc311489446c00cd0258cf0ec0c36abcd8ff7ccd028acf04cc1d5658663a81cd02bccf083787c56b5ccb47cd02eecf0d536d64180b8c4d');
INSERT INTO etl.checksums VALUES ('oeste', 'titulos', 3, 5, 2676848965483417989, '\x85cd0320cf0ece94c4a89f95d8cd0352cf07c66e804d2e689ecd0384cf09108624d4806f58cd03b6cf02604057ea5f6824cd03e8cf03204a31e454fb93');
INSERT INTO etl.ixc_assets_version VALUES ('0003');
INSERT INTO etl.pipeline_runs OVERRIDING SYSTEM VALUE VALUES (56, 'norte', 'a0b3a3eb-9832-4f0d-9243-7362a354d76f', 'postponed', '2026-12-31 22:22:07.646686+00', '2026-12-31 22:22:07.808616+00', 0, NULL, NULL, NULL, NULL);
INSERT INTO etl.pipeline_runs OVERRIDING SYSTEM VALUE VALUES (57, 'minha-empresa', '2c4b127c-5fcf-4362-b8b3-512a1e43e88c', 'success', '2026-12-31 22:22:12.322163+00', '2026-12-31 22:22:12.700537+00', 0, NULL, NULL, NULL, NULL);
INSERT INTO etl.pipeline_runs OVERRIDING SYSTEM VALUE VALUES (29, 'minha-empresa', 'minha-empresa 2026-12-30', 'success', '2026-12-31 22:21:49.543935+00', '2026-12-31 22:21:52.247609+00', 0, NULL, NULL, NULL, NULL);
INSERT INTO etl.pipeline_runs OVERRIDING SYSTEM VALUE VALUES (40, 'sul', 'sul 2026-12-30', 'success', '2026-12-31 22:21:52.707946+00', '2026-12-31 22:21:52.996834+00', 0, NULL, NULL, NULL, NULL);
INSERT INTO etl.pipeline_runs OVERRIDING SYSTEM VALUE VALUES (1, 'minha-empresa', 'minha-empresa 2026-12-27', 'success', '2026-12-31 22:21:41.370544+00', '2026-12-31 22:21:44.740193+00', 0, NULL, NULL, NULL, NULL);
INSERT INTO etl.pipeline_runs OVERRIDING SYSTEM VALUE VALUES (12, 'sul', 'sul 2026-12-27', 'success', '2026-12-31 22:21:45.383943+00', '2026-12-31 22:21:45.676056+00', 0, NULL, NULL, NULL, NULL);
INSERT INTO etl.pipeline_runs OVERRIDING SYSTEM VALUE VALUES (41, 'oeste', 'oeste 2026-12-30', 'success', '2026-12-31 22:21:53.118529+00', '2026-12-31 22:21:53.302929+00', 0, NULL, NULL, NULL, NULL);
INSERT INTO etl.pipeline_runs OVERRIDING SYSTEM VALUE VALUES (13, 'oeste', 'oeste 2026-12-27', 'success', '2026-12-31 22:21:45.830177+00', '2026-12-31 22:21:46.139722+00', 0, NULL, NULL, NULL, NULL);
INSERT INTO etl.pipeline_runs OVERRIDING SYSTEM VALUE VALUES (14, 'norte', 'norte 2026-12-27', 'postponed', '2026-12-31 22:21:46.285133+00', '2026-12-31 22:21:46.545536+00', 0, NULL, NULL, NULL, NULL);
INSERT INTO etl.pipeline_runs OVERRIDING SYSTEM VALUE VALUES (42, 'norte', 'norte 2026-12-30', 'postponed', '2026-12-31 22:21:53.477793+00', '2026-12-31 22:21:53.64498+00', 0, NULL, NULL, NULL, NULL);
INSERT INTO etl.pipeline_runs OVERRIDING SYSTEM VALUE VALUES (15, 'minha-empresa', 'minha-empresa 2026-12-28', 'success', '2026-12-31 22:21:46.575564+00', '2026-12-31 22:21:48.457151+00', 0, NULL, NULL, NULL, NULL);
INSERT INTO etl.pipeline_runs OVERRIDING SYSTEM VALUE VALUES (26, 'sul', 'sul 2026-12-28', 'success', '2026-12-31 22:21:48.749713+00', '2026-12-31 22:21:48.968652+00', 0, NULL, NULL, NULL, NULL);
INSERT INTO etl.pipeline_runs OVERRIDING SYSTEM VALUE VALUES (27, 'oeste', 'oeste 2026-12-28', 'success', '2026-12-31 22:21:49.080468+00', '2026-12-31 22:21:49.255253+00', 0, NULL, NULL, NULL, NULL);
INSERT INTO etl.pipeline_runs OVERRIDING SYSTEM VALUE VALUES (28, 'norte', 'norte 2026-12-28', 'postponed', '2026-12-31 22:21:49.335898+00', '2026-12-31 22:21:49.509124+00', 0, NULL, NULL, NULL, NULL);
INSERT INTO etl.pipeline_runs OVERRIDING SYSTEM VALUE VALUES (43, 'minha-empresa', '66005632-ae93-4d2a-9643-c0a499a95ccd', 'success', '2026-12-31 22:21:59.069733+00', '2026-12-31 22:22:04.830287+00', 0, NULL, NULL, NULL, NULL);
INSERT INTO etl.pipeline_runs OVERRIDING SYSTEM VALUE VALUES (54, 'sul', '42418fef-c3b3-4e20-b367-188c64842596', 'success', '2026-12-31 22:22:05.669268+00', '2026-12-31 22:22:05.876408+00', 0, NULL, NULL, NULL, NULL);
INSERT INTO etl.pipeline_runs OVERRIDING SYSTEM VALUE VALUES (55, 'oeste', '93fc7650-497d-4520-ab28-2326847b9877', 'success', '2026-12-31 22:22:06.70244+00', '2026-12-31 22:22:06.900439+00', 0, NULL, NULL, NULL, NULL);
INSERT INTO etl.readers VALUES ('ixc_reader_minha_empresa_2b17f015', 'minha-empresa', true, 'warehouse', '2026-12-31 22:21:54.319457+00');
INSERT INTO etl.readers VALUES ('bi', 'minha-empresa', false, 'warehouse', '2026-12-31 22:22:13.969225+00');
INSERT INTO etl.staged_loads VALUES ('norte', 'clientes', 'norte', '_ixc_staging_db17e65ba4f1e36a_7a03351e', '53fce7032c0e0087', '{"done": [[-1, 10]], "mark": {"at": "2026-12-31T22:21:46.309686Z", "clock": "2026-03-10T12:00:00", "latest": {"16": "2026-01-17T00:00:00", "17": "2026-01-18T00:00:00", "18": "2026-01-19T00:00:00", "19": "2026-01-20T00:00:00", "20": "2026-01-21T00:00:00"}, "newest": "2026-01-21T00:00:00"}, "names": {"id": "id", "razao": "razao", "ultima_atualizacao": "ultima_atualizacao"}, "listed": ["id", "razao", "ultima_atualizacao"], "ceiling": "2026-01-21T00:00:00", "lacking": [], "base_url": "http://127.0.0.1:18473/webservice/v1", "expected": 20, "repeated": 0, "extracted": 10, "allowed_hours": {"end": "19:27:00", "start": "11:21:00", "timezone": "America/Sao_Paulo"}, "checksum_version": null}', '2026-12-31 22:21:46.531023+00', '2026-12-31 22:21:46.453878+00');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (19, 15, 'minha-empresa', 'contratos_acrescimos', 'success', 'VERIFY', 'full', '2026-12-31 22:21:47.305737+00', '2026-12-31 22:21:47.450274+00', 1, 0, 0, 1, 0, 0, 0, 1, 1, true, 0, 0, '2026-01-02 00:00:00', '2026-01-02 00:00:00', 4, '{"load": 0.011124, "verify": 0.006501, "extract": 0.103482, "validate": 0.000123}', NULL, NULL, 0, NULL, NULL, 'api', 'values');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (15, 15, 'minha-empresa', 'contratos', 'success', 'VERIFY', 'delta', '2026-12-31 22:21:46.583192+00', '2026-12-31 22:21:46.790829+00', 7, 0, 0, 6, 0, 1, 0, 6, 6, true, 0, 0, '2026-01-07 00:00:00', '2026-01-07 00:00:00', 4, '{"load": 0.017589, "verify": 0.006232, "extract": 0.140852, "validate": 0.001342}', NULL, NULL, 0, NULL, NULL, 'api', 'counts');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (1, 1, 'minha-empresa', 'contratos', 'success', 'VERIFY', 'full', '2026-12-31 22:21:41.376255+00', '2026-12-31 22:21:41.689629+00', 6, 6, 0, 0, 0, 0, 0, 6, 6, true, 0, 0, NULL, '2026-01-07 00:00:00', 4, '{"load": 0.012361, "verify": 0.008176, "extract": 0.178129, "validate": 0.006332}', NULL, NULL, 0, NULL, NULL, 'api', 'values');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (10, 1, 'minha-empresa', 'vendas', 'success', 'VERIFY', 'full', '2026-12-31 22:21:44.009665+00', '2026-12-31 22:21:44.380715+00', 8, 8, 0, 0, 0, 0, 0, 8, 8, true, 0, 0, NULL, '2026-01-09 00:00:00', 4, '{"load": 0.037642, "verify": 0.018439, "extract": 0.24444, "validate": 0.000117}', NULL, NULL, 0, NULL, NULL, 'api', 'values');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (2, 1, 'minha-empresa', 'planos', 'success', 'VERIFY', 'full', '2026-12-31 22:21:41.733068+00', '2026-12-31 22:21:41.938726+00', 2, 2, 0, 0, 0, 0, 0, 2, 2, true, 0, 0, NULL, '2026-01-03 00:00:00', 4, '{"load": 0.013917, "verify": 0.004691, "extract": 0.146929, "validate": 0.000564}', NULL, NULL, 0, NULL, NULL, 'api', 'values');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (20, 15, 'minha-empresa', 'titulos', 'success', 'VERIFY', 'delta', '2026-12-31 22:21:47.501628+00', '2026-12-31 22:21:47.634849+00', 9, 0, 1, 7, 0, 1, 0, 8, 8, true, 0, 0, '2026-01-09 00:00:00', '2026-03-11 12:00:00', 5, '{"load": 0.014836, "verify": 0.00385, "extract": 0.094408, "validate": 0.000242}', NULL, NULL, 0, NULL, NULL, 'api', 'counts');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (18, 15, 'minha-empresa', 'contratos_descontos', 'success', 'VERIFY', 'full', '2026-12-31 22:21:47.155768+00', '2026-12-31 22:21:47.272311+00', 1, 0, 0, 1, 0, 0, 0, 1, 1, true, 0, 0, '2026-01-02 00:00:00', '2026-01-02 00:00:00', 4, '{"load": 0.007132, "verify": 0.005304, "extract": 0.081429, "validate": 0.000122}', NULL, NULL, 0, NULL, NULL, 'api', 'values');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (3, 1, 'minha-empresa', 'planos_produtos', 'success', 'VERIFY', 'full', '2026-12-31 22:21:41.98648+00', '2026-12-31 22:21:42.188583+00', 2, 2, 0, 0, 0, 0, 0, 2, 2, true, 0, 0, NULL, '2026-01-03 00:00:00', 4, '{"load": 0.014005, "verify": 0.005149, "extract": 0.142501, "validate": 0.000594}', NULL, NULL, 0, NULL, NULL, 'api', 'values');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (11, 1, 'minha-empresa', 'cidades', 'success', 'VERIFY', 'full', '2026-12-31 22:21:44.462753+00', '2026-12-31 22:21:44.739629+00', 5, 5, 0, 0, 0, 0, 0, 5, 5, true, 0, 0, NULL, NULL, 3, '{"load": 0.029731, "verify": 0.016638, "extract": 0.163614, "validate": 0.00028}', NULL, NULL, 0, NULL, NULL, 'api', 'values');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (16, 15, 'minha-empresa', 'planos', 'success', 'VERIFY', 'full', '2026-12-31 22:21:46.824077+00', '2026-12-31 22:21:46.975008+00', 2, 0, 0, 2, 0, 0, 0, 2, 2, true, 0, 0, '2026-01-03 00:00:00', '2026-01-03 00:00:00', 4, '{"load": 0.020696, "verify": 0.005156, "extract": 0.09418, "validate": 0.000128}', NULL, NULL, 0, NULL, NULL, 'api', 'values');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (4, 1, 'minha-empresa', 'contratos_descontos', 'success', 'VERIFY', 'full', '2026-12-31 22:21:42.246179+00', '2026-12-31 22:21:42.458328+00', 1, 1, 0, 0, 0, 0, 0, 1, 1, true, 0, 0, NULL, '2026-01-02 00:00:00', 4, '{"load": 0.01767, "verify": 0.009634, "extract": 0.154719, "validate": 0.000734}', NULL, NULL, 0, NULL, NULL, 'api', 'values');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (12, 12, 'sul', 'titulos', 'success', 'VERIFY', 'full', '2026-12-31 22:21:45.387056+00', '2026-12-31 22:21:45.675538+00', 3, 3, 0, 0, 0, 0, 0, 3, 3, true, 0, 0, NULL, '2026-01-09 00:00:00', 7, '{"load": 0.036217, "verify": 0.01971, "extract": 0.163245, "validate": 0.000175}', NULL, NULL, 0, NULL, NULL, 'api', 'values');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (5, 1, 'minha-empresa', 'contratos_acrescimos', 'success', 'VERIFY', 'full', '2026-12-31 22:21:42.492276+00', '2026-12-31 22:21:42.68758+00', 1, 1, 0, 0, 0, 0, 0, 1, 1, true, 0, 0, NULL, '2026-01-02 00:00:00', 4, '{"load": 0.017401, "verify": 0.004213, "extract": 0.1474, "validate": 0.000119}', NULL, NULL, 0, NULL, NULL, 'api', 'values');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (6, 1, 'minha-empresa', 'titulos', 'success', 'VERIFY', 'full', '2026-12-31 22:21:42.72716+00', '2026-12-31 22:21:43.001188+00', 8, 8, 0, 0, 0, 0, 0, 8, 8, true, 0, 0, NULL, '2026-01-09 00:00:00', 4, '{"load": 0.052972, "verify": 0.01229, "extract": 0.165857, "validate": 0.00088}', NULL, NULL, 0, NULL, NULL, 'api', 'values');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (17, 15, 'minha-empresa', 'planos_produtos', 'success', 'VERIFY', 'full', '2026-12-31 22:21:47.006801+00', '2026-12-31 22:21:47.128501+00', 2, 0, 0, 2, 0, 0, 0, 2, 2, true, 0, 0, '2026-01-03 00:00:00', '2026-01-03 00:00:00', 4, '{"load": 0.010456, "verify": 0.003254, "extract": 0.08634, "validate": 0.000124}', NULL, NULL, 0, NULL, NULL, 'api', 'values');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (13, 13, 'oeste', 'titulos', 'success', 'VERIFY', 'full', '2026-12-31 22:21:45.836438+00', '2026-12-31 22:21:46.13924+00', 20, 20, 0, 0, 0, 0, 0, 20, 20, true, 0, 0, NULL, NULL, 11, '{"load": 0.026678, "verify": 0.010851, "extract": 0.166711, "validate": 0.00162}', NULL, NULL, 0, NULL, NULL, 'mariadb', 'values');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (7, 1, 'minha-empresa', 'recebimentos', 'success', 'VERIFY', 'full', '2026-12-31 22:21:43.045651+00', '2026-12-31 22:21:43.328597+00', 4, 4, 0, 0, 0, 0, 0, 4, 4, true, 0, 0, NULL, '2026-01-05 00:00:00', 4, '{"load": 0.017812, "verify": 0.020602, "extract": 0.202541, "validate": 0.001066}', NULL, NULL, 0, NULL, NULL, 'api', 'values');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (21, 15, 'minha-empresa', 'recebimentos', 'success', 'VERIFY', 'delta', '2026-12-31 22:21:47.659518+00', '2026-12-31 22:21:47.783261+00', 1, 0, 0, 1, 0, 0, 0, 4, 4, true, 0, 0, '2026-01-05 00:00:00', '2026-01-05 00:00:00', 3, '{"load": 0.015585, "verify": 0.00842, "extract": 0.071567, "validate": 0.000122}', NULL, NULL, 0, NULL, NULL, 'api', 'counts');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (14, 14, 'norte', 'clientes', 'postponed', 'EXTRACT', 'full', '2026-12-31 22:21:46.291333+00', '2026-12-31 22:21:46.541782+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 6, NULL, NULL, NULL, NULL, NULL, NULL, 'api', NULL);
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (8, 1, 'minha-empresa', 'ordens_servico', 'success', 'VERIFY', 'full', '2026-12-31 22:21:43.382336+00', '2026-12-31 22:21:43.619716+00', 4, 4, 0, 0, 0, 0, 0, 4, 4, true, 0, 0, NULL, '2026-01-05 00:00:00', 4, '{"load": 0.021289, "verify": 0.006815, "extract": 0.166934, "validate": 0.001185}', NULL, NULL, 0, NULL, NULL, 'api', 'values');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (22, 15, 'minha-empresa', 'ordens_servico', 'success', 'VERIFY', 'delta', '2026-12-31 22:21:47.807396+00', '2026-12-31 22:21:47.94282+00', 1, 0, 0, 1, 0, 0, 0, 4, 4, true, 0, 0, '2026-01-05 00:00:00', '2026-01-05 00:00:00', 5, '{"load": 0.024067, "verify": 0.003805, "extract": 0.085142, "validate": 0.000203}', NULL, NULL, 0, NULL, NULL, 'api', 'counts');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (9, 1, 'minha-empresa', 'funcionarios', 'success', 'VERIFY', 'full', '2026-12-31 22:21:43.688748+00', '2026-12-31 22:21:43.95331+00', 2, 2, 0, 0, 0, 0, 0, 2, 2, true, 0, 0, NULL, '2026-01-03 00:00:00', 4, '{"load": 0.022439, "verify": 0.005673, "extract": 0.186273, "validate": 0.00013}', NULL, NULL, 0, NULL, NULL, 'api', 'values');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (32, 29, 'minha-empresa', 'contratos_descontos', 'success', 'VERIFY', 'full', '2026-12-31 22:21:50.206185+00', '2026-12-31 22:21:50.473402+00', 1, 0, 0, 1, 0, 0, 0, 1, 1, true, 0, 0, '2026-01-02 00:00:00', '2026-01-02 00:00:00', 4, '{"load": 0.02012, "verify": 0.012104, "extract": 0.183798, "validate": 0.000109}', NULL, NULL, 0, NULL, NULL, 'api', 'values');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (23, 15, 'minha-empresa', 'funcionarios', 'success', 'VERIFY', 'full', '2026-12-31 22:21:47.971076+00', '2026-12-31 22:21:48.120443+00', 2, 0, 0, 2, 0, 0, 0, 2, 2, true, 0, 0, '2026-01-03 00:00:00', '2026-01-03 00:00:00', 4, '{"load": 0.00911, "verify": 0.005766, "extract": 0.109852, "validate": 0.000134}', NULL, NULL, 0, NULL, NULL, 'api', 'values');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (42, 42, 'norte', 'clientes', 'postponed', 'EXTRACT', 'full', '2026-12-31 22:21:53.480954+00', '2026-12-31 22:21:53.642234+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 4, NULL, NULL, NULL, NULL, NULL, NULL, 'api', NULL);
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (41, 41, 'oeste', 'titulos', 'success', 'VERIFY', 'append', '2026-12-31 22:21:53.123967+00', '2026-12-31 22:21:53.300377+00', 0, 0, 0, 0, 0, 0, 0, 20, 20, true, 0, 0, NULL, NULL, 7, '{"load": 0.017091, "verify": 0.007756, "extract": 0.080461, "validate": 0.0}', NULL, NULL, 0, NULL, NULL, 'mariadb', 'counts');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (24, 15, 'minha-empresa', 'vendas', 'success', 'VERIFY', 'delta', '2026-12-31 22:21:48.156458+00', '2026-12-31 22:21:48.295949+00', 1, 0, 0, 1, 0, 0, 0, 8, 8, true, 0, 0, '2026-01-09 00:00:00', '2026-01-09 00:00:00', 5, '{"load": 0.009831, "verify": 0.004698, "extract": 0.098593, "validate": 0.000177}', NULL, NULL, 0, NULL, NULL, 'api', 'counts');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (37, 29, 'minha-empresa', 'funcionarios', 'success', 'VERIFY', 'full', '2026-12-31 22:21:51.575558+00', '2026-12-31 22:21:51.771059+00', 2, 0, 0, 2, 0, 0, 0, 2, 2, true, 0, 0, '2026-01-03 00:00:00', '2026-01-03 00:00:00', 4, '{"load": 0.026913, "verify": 0.006105, "extract": 0.126013, "validate": 0.000145}', NULL, NULL, 0, NULL, NULL, 'api', 'values');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (33, 29, 'minha-empresa', 'contratos_acrescimos', 'success', 'VERIFY', 'full', '2026-12-31 22:21:50.532717+00', '2026-12-31 22:21:50.725387+00', 1, 0, 0, 1, 0, 0, 0, 1, 1, true, 0, 0, '2026-01-02 00:00:00', '2026-01-02 00:00:00', 4, '{"load": 0.010993, "verify": 0.004973, "extract": 0.147789, "validate": 0.000164}', NULL, NULL, 0, NULL, NULL, 'api', 'values');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (25, 15, 'minha-empresa', 'cidades', 'success', 'VERIFY', 'full', '2026-12-31 22:21:48.324653+00', '2026-12-31 22:21:48.456732+00', 5, 0, 0, 5, 0, 0, 0, 5, 5, true, 0, 0, NULL, NULL, 3, '{"load": 0.01228, "verify": 0.012217, "extract": 0.079145, "validate": 0.000135}', NULL, NULL, 0, NULL, NULL, 'api', 'values');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (40, 40, 'sul', 'titulos', 'success', 'VERIFY', 'delta', '2026-12-31 22:21:52.719181+00', '2026-12-31 22:21:52.994617+00', 4, 0, 0, 3, 0, 1, 0, 3, 3, true, 0, 0, '2026-01-09 00:00:00', '2026-01-09 00:00:00', 6, '{"load": 0.030491, "verify": 0.01447, "extract": 0.169134, "validate": 0.000224}', NULL, NULL, 0, NULL, NULL, 'api', 'counts');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (26, 26, 'sul', 'titulos', 'success', 'VERIFY', 'delta', '2026-12-31 22:21:48.751905+00', '2026-12-31 22:21:48.967577+00', 4, 0, 0, 3, 0, 1, 0, 3, 3, true, 0, 0, '2026-01-09 00:00:00', '2026-01-09 00:00:00', 6, '{"load": 0.016043, "verify": 0.012473, "extract": 0.145494, "validate": 0.000275}', NULL, NULL, 0, NULL, NULL, 'api', 'counts');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (34, 29, 'minha-empresa', 'titulos', 'success', 'VERIFY', 'delta', '2026-12-31 22:21:50.789967+00', '2026-12-31 22:21:51.02013+00', 8, 0, 1, 7, 0, 0, 0, 8, 8, true, 0, 0, '2026-03-11 12:00:00', '2026-03-12 18:00:00', 5, '{"load": 0.030098, "verify": 0.011258, "extract": 0.155146, "validate": 0.000276}', NULL, NULL, 0, NULL, NULL, 'api', 'counts');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (27, 27, 'oeste', 'titulos', 'success', 'VERIFY', 'append', '2026-12-31 22:21:49.087215+00', '2026-12-31 22:21:49.254856+00', 0, 0, 0, 0, 0, 0, 0, 20, 20, true, 0, 0, NULL, NULL, 7, '{"load": 0.012617, "verify": 0.003309, "extract": 0.085436, "validate": 0.0}', NULL, NULL, 0, NULL, NULL, 'mariadb', 'counts');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (38, 29, 'minha-empresa', 'vendas', 'success', 'VERIFY', 'delta', '2026-12-31 22:21:51.805457+00', '2026-12-31 22:21:51.988845+00', 1, 0, 0, 1, 0, 0, 0, 8, 8, true, 0, 0, '2026-01-09 00:00:00', '2026-01-09 00:00:00', 5, '{"load": 0.011672, "verify": 0.010299, "extract": 0.118189, "validate": 0.000183}', NULL, NULL, 0, NULL, NULL, 'api', 'counts');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (28, 28, 'norte', 'clientes', 'postponed', 'EXTRACT', 'full', '2026-12-31 22:21:49.339125+00', '2026-12-31 22:21:49.4989+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 4, NULL, NULL, NULL, NULL, NULL, NULL, 'api', NULL);
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (35, 29, 'minha-empresa', 'recebimentos', 'success', 'VERIFY', 'delta', '2026-12-31 22:21:51.062655+00', '2026-12-31 22:21:51.262916+00', 1, 0, 0, 1, 0, 0, 0, 4, 4, true, 0, 0, '2026-01-05 00:00:00', '2026-01-05 00:00:00', 3, '{"load": 0.016718, "verify": 0.010325, "extract": 0.126167, "validate": 0.000122}', NULL, NULL, 0, NULL, NULL, 'api', 'counts');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (29, 29, 'minha-empresa', 'contratos', 'success', 'VERIFY', 'delta', '2026-12-31 22:21:49.550289+00', '2026-12-31 22:21:49.724946+00', 7, 0, 1, 5, 0, 1, 0, 6, 6, true, 0, 0, '2026-01-07 00:00:00', '2026-03-12 18:00:00', 5, '{"load": 0.01348, "verify": 0.011872, "extract": 0.095854, "validate": 0.000231}', NULL, NULL, 0, NULL, NULL, 'api', 'counts');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (43, 43, 'minha-empresa', 'contratos', 'success', 'VERIFY', 'delta', '2026-12-31 22:21:59.075048+00', '2026-12-31 22:21:59.401701+00', 7, 0, 0, 6, 0, 1, 0, 6, 6, true, 0, 0, '2026-03-12 18:00:00', '2026-03-12 18:00:00', 4, '{"load": 0.016429, "verify": 0.005549, "extract": 0.133182, "validate": 0.00155}', NULL, NULL, 0, NULL, NULL, 'api', 'counts');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (36, 29, 'minha-empresa', 'ordens_servico', 'success', 'VERIFY', 'delta', '2026-12-31 22:21:51.306441+00', '2026-12-31 22:21:51.529616+00', 1, 0, 0, 1, 0, 0, 0, 4, 4, true, 0, 0, '2026-01-05 00:00:00', '2026-01-05 00:00:00', 5, '{"load": 0.016484, "verify": 0.008745, "extract": 0.153254, "validate": 0.000221}', NULL, NULL, 0, NULL, NULL, 'api', 'counts');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (30, 29, 'minha-empresa', 'planos', 'success', 'VERIFY', 'full', '2026-12-31 22:21:49.777886+00', '2026-12-31 22:21:49.943233+00', 2, 0, 0, 2, 0, 0, 0, 2, 2, true, 0, 0, '2026-01-03 00:00:00', '2026-01-03 00:00:00', 4, '{"load": 0.013888, "verify": 0.011139, "extract": 0.110038, "validate": 0.000114}', NULL, NULL, 0, NULL, NULL, 'api', 'values');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (39, 29, 'minha-empresa', 'cidades', 'success', 'VERIFY', 'full', '2026-12-31 22:21:52.041797+00', '2026-12-31 22:21:52.246613+00', 5, 0, 0, 5, 0, 0, 0, 5, 5, true, 0, 0, NULL, NULL, 3, '{"load": 0.019367, "verify": 0.006355, "extract": 0.14899, "validate": 0.000114}', NULL, NULL, 0, NULL, NULL, 'api', 'values');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (31, 29, 'minha-empresa', 'planos_produtos', 'success', 'VERIFY', 'full', '2026-12-31 22:21:49.973382+00', '2026-12-31 22:21:50.158071+00', 2, 0, 0, 2, 0, 0, 0, 2, 2, true, 0, 0, '2026-01-03 00:00:00', '2026-01-03 00:00:00', 4, '{"load": 0.016449, "verify": 0.008855, "extract": 0.125533, "validate": 0.00014}', NULL, NULL, 0, NULL, NULL, 'api', 'values');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (44, 43, 'minha-empresa', 'cidades', 'success', 'VERIFY', 'full', '2026-12-31 22:21:59.667629+00', '2026-12-31 22:21:59.890164+00', 5, 0, 0, 5, 0, 0, 0, 5, 5, true, 0, 0, NULL, NULL, 3, '{"load": 0.013696, "verify": 0.009675, "extract": 0.148394, "validate": 0.000271}', NULL, NULL, 0, NULL, NULL, 'api', 'values');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (45, 43, 'minha-empresa', 'contratos_acrescimos', 'success', 'VERIFY', 'full', '2026-12-31 22:22:00.102899+00', '2026-12-31 22:22:00.3469+00', 1, 0, 0, 1, 0, 0, 0, 1, 1, true, 0, 0, '2026-01-02 00:00:00', '2026-01-02 00:00:00', 4, '{"load": 0.021779, "verify": 0.00633, "extract": 0.169278, "validate": 0.0012}', NULL, NULL, 0, NULL, NULL, 'api', 'values');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (46, 43, 'minha-empresa', 'contratos_descontos', 'success', 'VERIFY', 'full', '2026-12-31 22:22:00.555384+00', '2026-12-31 22:22:00.826922+00', 1, 0, 0, 1, 0, 0, 0, 1, 1, true, 0, 0, '2026-01-02 00:00:00', '2026-01-02 00:00:00', 4, '{"load": 0.023188, "verify": 0.002957, "extract": 0.178673, "validate": 0.000125}', NULL, NULL, 0, NULL, NULL, 'api', 'values');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (54, 54, 'sul', 'titulos', 'success', 'VERIFY', 'delta', '2026-12-31 22:22:05.675748+00', '2026-12-31 22:22:05.875896+00', 4, 0, 0, 3, 0, 1, 0, 3, 3, true, 0, 0, '2026-01-09 00:00:00', '2026-01-09 00:00:00', 6, '{"load": 0.015345, "verify": 0.00532, "extract": 0.118678, "validate": 0.000298}', NULL, NULL, 0, NULL, NULL, 'api', 'counts');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (47, 43, 'minha-empresa', 'funcionarios', 'success', 'VERIFY', 'full', '2026-12-31 22:22:01.151246+00', '2026-12-31 22:22:01.420443+00', 2, 0, 0, 2, 0, 0, 0, 2, 2, true, 0, 0, '2026-01-03 00:00:00', '2026-01-03 00:00:00', 4, '{"load": 0.016569, "verify": 0.005737, "extract": 0.199007, "validate": 0.0005}', NULL, NULL, 0, NULL, NULL, 'api', 'values');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (48, 43, 'minha-empresa', 'planos', 'success', 'VERIFY', 'full', '2026-12-31 22:22:01.622524+00', '2026-12-31 22:22:01.855177+00', 2, 0, 0, 2, 0, 0, 0, 2, 2, true, 0, 0, '2026-01-03 00:00:00', '2026-01-03 00:00:00', 4, '{"load": 0.01169, "verify": 0.007998, "extract": 0.162286, "validate": 0.000126}', NULL, NULL, 0, NULL, NULL, 'api', 'values');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (55, 55, 'oeste', 'titulos', 'success', 'VERIFY', 'append', '2026-12-31 22:22:06.707004+00', '2026-12-31 22:22:06.899458+00', 0, 0, 0, 0, 0, 0, 0, 20, 20, true, 0, 0, NULL, NULL, 7, '{"load": 0.0157, "verify": 0.006147, "extract": 0.097093, "validate": 0.0}', NULL, NULL, 0, NULL, NULL, 'mariadb', 'counts');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (49, 43, 'minha-empresa', 'planos_produtos', 'success', 'VERIFY', 'full', '2026-12-31 22:22:02.048596+00', '2026-12-31 22:22:02.193025+00', 2, 0, 0, 2, 0, 0, 0, 2, 2, true, 0, 0, '2026-01-03 00:00:00', '2026-01-03 00:00:00', 4, '{"load": 0.009597, "verify": 0.002691, "extract": 0.098817, "validate": 0.002387}', NULL, NULL, 0, NULL, NULL, 'api', 'values');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (56, 56, 'norte', 'clientes', 'postponed', 'EXTRACT', 'full', '2026-12-31 22:22:07.652898+00', '2026-12-31 22:22:07.804433+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 4, NULL, NULL, NULL, NULL, NULL, NULL, 'api', NULL);
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (50, 43, 'minha-empresa', 'ordens_servico', 'success', 'VERIFY', 'delta', '2026-12-31 22:22:02.742428+00', '2026-12-31 22:22:03.017911+00', 1, 0, 0, 1, 0, 0, 0, 4, 4, true, 0, 0, '2026-01-05 00:00:00', '2026-01-05 00:00:00', 5, '{"load": 0.032984, "verify": 0.006148, "extract": 0.174388, "validate": 0.001031}', NULL, NULL, 0, NULL, NULL, 'api', 'counts');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (51, 43, 'minha-empresa', 'recebimentos', 'success', 'VERIFY', 'delta', '2026-12-31 22:22:03.392479+00', '2026-12-31 22:22:03.637561+00', 1, 0, 0, 1, 0, 0, 0, 4, 4, true, 0, 0, '2026-01-05 00:00:00', '2026-01-05 00:00:00', 3, '{"load": 0.018647, "verify": 0.004949, "extract": 0.160705, "validate": 0.001158}', NULL, NULL, 0, NULL, NULL, 'api', 'counts');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (57, 57, 'minha-empresa', 'ordens_servico', 'success', 'VERIFY', 'delta', '2026-12-31 22:22:12.333216+00', '2026-12-31 22:22:12.700024+00', 1, 0, 0, 1, 0, 0, 0, 4, 4, true, 0, 0, '2026-01-05 00:00:00', '2026-01-05 00:00:00', 3, '{"load": 0.031607, "verify": 0.017193, "extract": 0.143527, "validate": 0.000999}', NULL, NULL, 0, NULL, NULL, 'api', 'counts');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (52, 43, 'minha-empresa', 'titulos', 'success', 'VERIFY', 'delta', '2026-12-31 22:22:03.948776+00', '2026-12-31 22:22:04.219684+00', 7, 0, 1, 6, 0, 0, 0, 8, 8, true, 0, 0, '2026-03-12 18:00:00', '2026-03-14 00:00:00', 6, '{"load": 0.017746, "verify": 0.009258, "extract": 0.183342, "validate": 0.002085}', NULL, NULL, 0, NULL, NULL, 'api', 'counts');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (53, 43, 'minha-empresa', 'vendas', 'success', 'VERIFY', 'delta', '2026-12-31 22:22:04.596932+00', '2026-12-31 22:22:04.829522+00', 1, 0, 0, 1, 0, 0, 0, 8, 4, false, 0, 0, '2026-01-09 00:00:00', '2026-01-09 00:00:00', 6, '{"load": 0.015042, "verify": 0.004441, "extract": 0.179924, "validate": 0.000206}', 'IXC no longer lists 4 of the table''s 8 rows, which is too many to remove without confirmation, so none was removed. If the API user lost access to a branch, restore that access. If the rows are really gone, or you narrowed `where`, run `ixc-assets sync --client minha-empresa --stream vendas --allow-mass-delete`, or set `allow_mass_delete` in the Launchpad.', false, 0, 'deletes_blocked', '[{"code": "deletes_blocked", "message": "IXC no longer lists 4 of the table''s 8 rows, which is too many to remove without confirmation, so none was removed. If the API user lost access to a branch, restore that access. If the rows are really gone, or you narrowed `where`, run `ixc-assets sync --client minha-empresa --stream vendas --allow-mass-delete`, or set `allow_mass_delete` in the Launchpad.", "can_retry": false}]', 'api', NULL);
INSERT INTO etl.stream_states VALUES ('minha-empresa', 'funcionarios', 'full', '2026-12-31 22:22:01.394532+00', NULL, NULL, '2026-03-14 09:00:00+00', '2026-03-14 09:00:00+00', NULL, NULL, '2026-03-14 09:00:00+00', '{}');
INSERT INTO etl.stream_states VALUES ('minha-empresa', 'recebimentos', 'delta', '2026-12-31 22:21:43.281293+00', NULL, '2027-01-04 23:55:00+00', '2026-03-10 15:00:00+00', '2026-03-14 09:00:00+00', NULL, NULL, '2026-03-10 15:00:00+00', '{"kpi_recebimentos": "ixc.kpi_recebimentos exists, and this metric did not create it. Rename it, or set `metrics: false`."}');
INSERT INTO etl.stream_states VALUES ('minha-empresa', 'contratos', 'delta', '2026-12-31 22:21:41.651755+00', NULL, '2027-01-04 23:55:00+00', '2026-03-14 09:00:00+00', '2026-03-14 09:00:00+00', NULL, NULL, '2026-03-10 15:00:00+00', '{}');
INSERT INTO etl.stream_states VALUES ('minha-empresa', 'titulos', 'delta', '2026-12-31 22:21:42.961429+00', NULL, '2027-01-04 23:55:00+00', '2026-03-14 09:00:00+00', '2026-03-14 09:00:00+00', NULL, NULL, '2026-03-10 15:00:00+00', '{}');
INSERT INTO etl.stream_states VALUES ('minha-empresa', 'vendas', 'delta', '2026-12-31 22:21:44.316784+00', NULL, '2027-01-04 23:55:00+00', '2026-03-14 09:00:00+00', NULL, NULL, NULL, '2026-03-10 15:00:00+00', '{}');
INSERT INTO etl.stream_states VALUES ('sul', 'titulos', 'delta', '2026-12-31 22:21:45.61984+00', NULL, '2027-01-05 01:51:00+00', '2026-03-14 09:00:00+00', '2026-03-14 09:00:00+00', NULL, NULL, '2026-03-10 15:00:00+00', '{}');
INSERT INTO etl.stream_states VALUES ('oeste', 'titulos', 'append', '2026-12-31 22:21:46.08403+00', NULL, '2027-01-05 00:48:00+00', '2026-12-31 22:21:45+00', '2026-12-31 22:22:06+00', NULL, NULL, '2026-12-31 22:21:45+00', '{}');
INSERT INTO etl.stream_states VALUES ('minha-empresa', 'ordens_servico', 'delta', '2026-12-31 22:21:43.587362+00', NULL, '2027-01-04 23:55:00+00', '2026-03-14 09:00:00+00', '2026-03-14 09:00:00+00', NULL, NULL, '2026-03-10 15:00:00+00', '{"kpi_ordens_servico": null}');
INSERT INTO etl.stream_states VALUES ('minha-empresa', 'cidades', 'full', '2026-12-31 22:21:59.857547+00', NULL, NULL, '2026-03-14 09:00:00+00', '2026-03-14 09:00:00+00', NULL, '[{"code": "counts_differ", "message": "IXC counts 4 rows and the copy accounts for 5. They differ at `id` 0 to 5. Materialize the asset to bring it up to date.", "can_retry": false}]', '2026-03-14 09:00:00+00', '{}');
INSERT INTO etl.stream_states VALUES ('minha-empresa', 'planos', 'full', '2026-12-31 22:22:01.824369+00', NULL, NULL, '2026-03-14 09:00:00+00', '2026-03-14 09:00:00+00', NULL, NULL, '2026-03-14 09:00:00+00', '{}');
INSERT INTO etl.stream_states VALUES ('minha-empresa', 'planos_produtos', 'full', '2026-12-31 22:22:02.179288+00', NULL, NULL, '2026-03-14 09:00:00+00', '2026-03-14 09:00:00+00', NULL, NULL, '2026-03-14 09:00:00+00', '{}');
INSERT INTO etl.stream_states VALUES ('minha-empresa', 'contratos_descontos', 'full', '2026-12-31 22:22:00.797471+00', NULL, NULL, '2026-03-14 09:00:00+00', '2026-03-14 09:00:00+00', NULL, NULL, '2026-03-14 09:00:00+00', '{}');
INSERT INTO etl.stream_states VALUES ('minha-empresa', 'contratos_acrescimos', 'full', '2026-12-31 22:22:00.324928+00', NULL, NULL, '2026-03-14 09:00:00+00', '2026-03-14 09:00:00+00', NULL, NULL, '2026-03-14 09:00:00+00', '{}');
INSERT INTO ixc.cidades VALUES (1, 'São João 1', NULL, '2026-12-31 22:21:44.643105+00');
INSERT INTO ixc.cidades VALUES (2, 'São João 2', NULL, '2026-12-31 22:21:44.643105+00');
INSERT INTO ixc.cidades VALUES (3, 'São João 3', NULL, '2026-12-31 22:21:44.643105+00');
INSERT INTO ixc.cidades VALUES (4, 'São João 4', NULL, '2026-12-31 22:21:44.643105+00');
INSERT INTO ixc.cidades VALUES (5, 'São João 5', NULL, '2026-12-31 22:21:44.643105+00');
INSERT INTO ixc.contratos VALUES (1, NULL, NULL, NULL, 'A', 'A', 2, '2026-01-10', 0, '2026-01-02 00:00:00', NULL, '2026-12-31 22:21:41.63634+00');
INSERT INTO ixc.contratos VALUES (2, NULL, NULL, NULL, 'A', 'CA', 1, '2026-01-10', 0, '2026-01-03 00:00:00', NULL, '2026-12-31 22:21:41.63634+00');
INSERT INTO ixc.contratos VALUES (3, NULL, NULL, NULL, 'A', 'A', 2, '2026-01-10', 0, '2026-01-04 00:00:00', NULL, '2026-12-31 22:21:41.63634+00');
INSERT INTO ixc.contratos VALUES (4, NULL, NULL, NULL, 'A', 'A', 1, '2026-01-10', 0, '2026-01-05 00:00:00', NULL, '2026-12-31 22:21:41.63634+00');
INSERT INTO ixc.contratos VALUES (5, NULL, NULL, NULL, 'A', 'A', 2, '2026-01-10', 0, '2026-01-06 00:00:00', NULL, '2026-12-31 22:21:41.63634+00');
INSERT INTO ixc.contratos VALUES (6, NULL, NULL, NULL, 'A', 'A', 1, '2026-01-10', 0, '2026-03-12 18:00:00', NULL, '2026-12-31 22:21:49.672319+00');
INSERT INTO ixc.contratos_acrescimos VALUES (1, 1, 2, 5.00, 0.00, NULL, '2026-01-02 00:00:00', NULL, '2026-12-31 22:21:42.645622+00');
INSERT INTO ixc.contratos_descontos VALUES (1, 1, 2, 5.00, 0.00, NULL, '2026-01-02 00:00:00', NULL, '2026-12-31 22:21:42.413135+00');
INSERT INTO ixc.funcionarios VALUES (1, 'Ana Lima', '2026-01-02 00:00:00', NULL, '2026-12-31 22:21:43.888635+00');
INSERT INTO ixc.funcionarios VALUES (2, 'Bruno Reis', '2026-01-03 00:00:00', NULL, '2026-12-31 22:21:43.888635+00');
INSERT INTO ixc.kpi_contratos VALUES ('2026-01-01', 6, 0, NULL, 0, 6, NULL, '[{"code": "stream_missing", "count": null, "column": null, "stream": "motivos_cancelamento", "figures": ["churn", "taxa_churn"], "message": "The client has no stream `motivos_cancelamento`. These columns are null: `churn`, `taxa_churn`. Add it to `endpoints`."}]', '2026-12-31 22:21:59.401701+00', '2026-12-31 22:22:02.388059+00');
INSERT INTO ixc.kpi_contratos VALUES ('2026-02-01', 0, 0, NULL, 0, 6, NULL, '[{"code": "stream_missing", "count": null, "column": null, "stream": "motivos_cancelamento", "figures": ["churn", "taxa_churn"], "message": "The client has no stream `motivos_cancelamento`. These columns are null: `churn`, `taxa_churn`. Add it to `endpoints`."}]', '2026-12-31 22:21:59.401701+00', '2026-12-31 22:22:02.388059+00');
INSERT INTO ixc.kpi_contratos VALUES ('2026-03-01', 0, 0, NULL, 0, 6, NULL, '[{"code": "stream_missing", "count": null, "column": null, "stream": "motivos_cancelamento", "figures": ["churn", "taxa_churn"], "message": "The client has no stream `motivos_cancelamento`. These columns are null: `churn`, `taxa_churn`. Add it to `endpoints`."}]', '2026-12-31 22:21:59.401701+00', '2026-12-31 22:22:02.388059+00');
INSERT INTO ixc.kpi_contratos VALUES ('2026-04-01', 0, 0, NULL, 0, 6, NULL, '[{"code": "stream_missing", "count": null, "column": null, "stream": "motivos_cancelamento", "figures": ["churn", "taxa_churn"], "message": "The client has no stream `motivos_cancelamento`. These columns are null: `churn`, `taxa_churn`. Add it to `endpoints`."}]', '2026-12-31 22:21:59.401701+00', '2026-12-31 22:22:02.388059+00');
INSERT INTO ixc.kpi_contratos VALUES ('2026-05-01', 0, 0, NULL, 0, 6, NULL, '[{"code": "stream_missing", "count": null, "column": null, "stream": "motivos_cancelamento", "figures": ["churn", "taxa_churn"], "message": "The client has no stream `motivos_cancelamento`. These columns are null: `churn`, `taxa_churn`. Add it to `endpoints`."}]', '2026-12-31 22:21:59.401701+00', '2026-12-31 22:22:02.388059+00');
INSERT INTO ixc.kpi_contratos VALUES ('2026-06-01', 0, 0, NULL, 0, 6, NULL, '[{"code": "stream_missing", "count": null, "column": null, "stream": "motivos_cancelamento", "figures": ["churn", "taxa_churn"], "message": "The client has no stream `motivos_cancelamento`. These columns are null: `churn`, `taxa_churn`. Add it to `endpoints`."}]', '2026-12-31 22:21:59.401701+00', '2026-12-31 22:22:02.388059+00');
INSERT INTO ixc.kpi_contratos VALUES ('2026-07-01', 0, 0, NULL, 0, 6, NULL, '[{"code": "stream_missing", "count": null, "column": null, "stream": "motivos_cancelamento", "figures": ["churn", "taxa_churn"], "message": "The client has no stream `motivos_cancelamento`. These columns are null: `churn`, `taxa_churn`. Add it to `endpoints`."}]', '2026-12-31 22:21:59.401701+00', '2026-12-31 22:22:02.388059+00');
INSERT INTO ixc.kpi_contratos VALUES ('2026-08-01', 0, 0, NULL, 0, 6, NULL, '[{"code": "stream_missing", "count": null, "column": null, "stream": "motivos_cancelamento", "figures": ["churn", "taxa_churn"], "message": "The client has no stream `motivos_cancelamento`. These columns are null: `churn`, `taxa_churn`. Add it to `endpoints`."}]', '2026-12-31 22:21:59.401701+00', '2026-12-31 22:22:02.388059+00');
INSERT INTO ixc.kpi_contratos VALUES ('2026-09-01', 0, 0, NULL, 0, 6, NULL, '[{"code": "stream_missing", "count": null, "column": null, "stream": "motivos_cancelamento", "figures": ["churn", "taxa_churn"], "message": "The client has no stream `motivos_cancelamento`. These columns are null: `churn`, `taxa_churn`. Add it to `endpoints`."}]', '2026-12-31 22:21:59.401701+00', '2026-12-31 22:22:02.388059+00');
INSERT INTO ixc.kpi_contratos VALUES ('2026-10-01', 0, 0, NULL, 0, 6, NULL, '[{"code": "stream_missing", "count": null, "column": null, "stream": "motivos_cancelamento", "figures": ["churn", "taxa_churn"], "message": "The client has no stream `motivos_cancelamento`. These columns are null: `churn`, `taxa_churn`. Add it to `endpoints`."}]', '2026-12-31 22:21:59.401701+00', '2026-12-31 22:22:02.388059+00');
INSERT INTO ixc.kpi_contratos VALUES ('2026-11-01', 0, 0, NULL, 0, 6, NULL, '[{"code": "stream_missing", "count": null, "column": null, "stream": "motivos_cancelamento", "figures": ["churn", "taxa_churn"], "message": "The client has no stream `motivos_cancelamento`. These columns are null: `churn`, `taxa_churn`. Add it to `endpoints`."}]', '2026-12-31 22:21:59.401701+00', '2026-12-31 22:22:02.388059+00');
INSERT INTO ixc.kpi_contratos VALUES ('2026-12-01', 0, 0, NULL, 0, 6, NULL, '[{"code": "stream_missing", "count": null, "column": null, "stream": "motivos_cancelamento", "figures": ["churn", "taxa_churn"], "message": "The client has no stream `motivos_cancelamento`. These columns are null: `churn`, `taxa_churn`. Add it to `endpoints`."}]', '2026-12-31 22:21:59.401701+00', '2026-12-31 22:22:02.388059+00');
INSERT INTO ixc.kpi_inadimplencia VALUES ('2026-12-27', '91+', 8, 800.00, 6, 600.00, NULL, '2026-12-31 22:21:41.689629+00', '2026-12-31 22:21:45.171026+00');
INSERT INTO ixc.kpi_inadimplencia VALUES ('2026-12-27', '31-60', 0, 0.00, 0, 0.00, NULL, '2026-12-31 22:21:41.689629+00', '2026-12-31 22:21:45.171026+00');
INSERT INTO ixc.kpi_inadimplencia VALUES ('2026-12-27', '61-90', 0, 0.00, 0, 0.00, NULL, '2026-12-31 22:21:41.689629+00', '2026-12-31 22:21:45.171026+00');
INSERT INTO ixc.kpi_inadimplencia VALUES ('2026-12-27', '01-30', 0, 0.00, 0, 0.00, NULL, '2026-12-31 22:21:41.689629+00', '2026-12-31 22:21:45.171026+00');
INSERT INTO ixc.kpi_inadimplencia VALUES ('2026-12-28', '91+', 7, 700.00, 5, 500.00, NULL, '2026-12-31 22:21:46.790829+00', '2026-12-31 22:21:48.665218+00');
INSERT INTO ixc.kpi_inadimplencia VALUES ('2026-12-28', '31-60', 0, 0.00, 0, 0.00, NULL, '2026-12-31 22:21:46.790829+00', '2026-12-31 22:21:48.665218+00');
INSERT INTO ixc.kpi_inadimplencia VALUES ('2026-12-28', '61-90', 0, 0.00, 0, 0.00, NULL, '2026-12-31 22:21:46.790829+00', '2026-12-31 22:21:48.665218+00');
INSERT INTO ixc.kpi_inadimplencia VALUES ('2026-12-28', '01-30', 0, 0.00, 0, 0.00, NULL, '2026-12-31 22:21:46.790829+00', '2026-12-31 22:21:48.665218+00');
INSERT INTO ixc.kpi_inadimplencia VALUES ('2026-12-30', '91+', 6, 600.00, 4, 400.00, NULL, '2026-12-31 22:21:49.724946+00', '2026-12-31 22:21:52.556379+00');
INSERT INTO ixc.kpi_inadimplencia VALUES ('2026-12-30', '31-60', 0, 0.00, 0, 0.00, NULL, '2026-12-31 22:21:49.724946+00', '2026-12-31 22:21:52.556379+00');
INSERT INTO ixc.kpi_inadimplencia VALUES ('2026-12-30', '61-90', 0, 0.00, 0, 0.00, NULL, '2026-12-31 22:21:49.724946+00', '2026-12-31 22:21:52.556379+00');
INSERT INTO ixc.kpi_inadimplencia VALUES ('2026-12-30', '01-30', 0, 0.00, 0, 0.00, NULL, '2026-12-31 22:21:49.724946+00', '2026-12-31 22:21:52.556379+00');
INSERT INTO ixc.kpi_inadimplencia VALUES ('2026-12-31', '91+', 5, 500.00, 3, 300.00, NULL, '2026-12-31 22:21:59.401701+00', '2026-12-31 22:22:04.46219+00');
INSERT INTO ixc.kpi_inadimplencia VALUES ('2026-12-31', '31-60', 0, 0.00, 0, 0.00, NULL, '2026-12-31 22:21:59.401701+00', '2026-12-31 22:22:04.46219+00');
INSERT INTO ixc.kpi_inadimplencia VALUES ('2026-12-31', '61-90', 0, 0.00, 0, 0.00, NULL, '2026-12-31 22:21:59.401701+00', '2026-12-31 22:22:04.46219+00');
INSERT INTO ixc.kpi_inadimplencia VALUES ('2026-12-31', '01-30', 0, 0.00, 0, 0.00, NULL, '2026-12-31 22:21:59.401701+00', '2026-12-31 22:22:04.46219+00');
INSERT INTO ixc.kpi_mrr VALUES ('2026-12-27', 1, 'Fibra 300', 2, 100.00, 1, 50.00, '[{"code": "unpriced_contracts", "count": 1, "column": null, "stream": "contratos", "figures": ["mrr", "mrr_bloqueado"], "message": "Some active contracts (1) have no product, or have a product, a discount or a surcharge with no value. Those count as zero. These figures may be wrong: `mrr`, `mrr_bloqueado`."}]', '2026-12-31 22:21:41.689629+00', '2026-12-31 22:21:45.026441+00');
INSERT INTO ixc.kpi_mrr VALUES ('2026-12-27', 2, 'Fibra 600', 3, 300.00, 0, 0.00, '[{"code": "unpriced_contracts", "count": 1, "column": null, "stream": "contratos", "figures": ["mrr", "mrr_bloqueado"], "message": "Some active contracts (1) have no product, or have a product, a discount or a surcharge with no value. Those count as zero. These figures may be wrong: `mrr`, `mrr_bloqueado`."}]', '2026-12-31 22:21:41.689629+00', '2026-12-31 22:21:45.026441+00');
INSERT INTO ixc.kpi_mrr VALUES ('2026-12-27', NULL, NULL, 1, 0.00, 0, 0.00, '[{"code": "unpriced_contracts", "count": 1, "column": null, "stream": "contratos", "figures": ["mrr", "mrr_bloqueado"], "message": "Some active contracts (1) have no product, or have a product, a discount or a surcharge with no value. Those count as zero. These figures may be wrong: `mrr`, `mrr_bloqueado`."}]', '2026-12-31 22:21:41.689629+00', '2026-12-31 22:21:45.026441+00');
INSERT INTO ixc.kpi_mrr VALUES ('2026-12-28', 1, 'Fibra 300', 2, 100.00, 1, 50.00, '[{"code": "unpriced_contracts", "count": 1, "column": null, "stream": "contratos", "figures": ["mrr", "mrr_bloqueado"], "message": "Some active contracts (1) have no product, or have a product, a discount or a surcharge with no value. Those count as zero. These figures may be wrong: `mrr`, `mrr_bloqueado`."}]', '2026-12-31 22:21:46.790829+00', '2026-12-31 22:21:48.602412+00');
INSERT INTO ixc.kpi_mrr VALUES ('2026-12-28', 2, 'Fibra 600', 3, 300.00, 0, 0.00, '[{"code": "unpriced_contracts", "count": 1, "column": null, "stream": "contratos", "figures": ["mrr", "mrr_bloqueado"], "message": "Some active contracts (1) have no product, or have a product, a discount or a surcharge with no value. Those count as zero. These figures may be wrong: `mrr`, `mrr_bloqueado`."}]', '2026-12-31 22:21:46.790829+00', '2026-12-31 22:21:48.602412+00');
INSERT INTO ixc.kpi_mrr VALUES ('2026-12-28', NULL, NULL, 1, 0.00, 0, 0.00, '[{"code": "unpriced_contracts", "count": 1, "column": null, "stream": "contratos", "figures": ["mrr", "mrr_bloqueado"], "message": "Some active contracts (1) have no product, or have a product, a discount or a surcharge with no value. Those count as zero. These figures may be wrong: `mrr`, `mrr_bloqueado`."}]', '2026-12-31 22:21:46.790829+00', '2026-12-31 22:21:48.602412+00');
INSERT INTO ixc.kpi_mrr VALUES ('2026-12-30', 1, 'Fibra 300', 3, 150.00, 1, 50.00, NULL, '2026-12-31 22:21:49.724946+00', '2026-12-31 22:21:52.464577+00');
INSERT INTO ixc.kpi_mrr VALUES ('2026-12-30', 2, 'Fibra 600', 3, 300.00, 0, 0.00, NULL, '2026-12-31 22:21:49.724946+00', '2026-12-31 22:21:52.464577+00');
INSERT INTO ixc.kpi_mrr VALUES ('2026-12-31', 1, 'Fibra 300', 3, 150.00, 1, 50.00, NULL, '2026-12-31 22:21:59.401701+00', '2026-12-31 22:22:02.602159+00');
INSERT INTO ixc.kpi_mrr VALUES ('2026-12-31', 2, 'Fibra 600', 3, 300.00, 0, 0.00, NULL, '2026-12-31 22:21:59.401701+00', '2026-12-31 22:22:02.602159+00');
INSERT INTO ixc.kpi_ordens_servico VALUES ('2026-01-01', 1, NULL, 1, 'Ana Lima', 2, 24.00, '[{"code": "stream_missing", "count": null, "column": null, "stream": "assuntos", "figures": ["assunto"], "message": "The client has no stream `assuntos`. These columns are null: `assunto`. Add it to `endpoints`."}]', '2026-12-31 22:22:03.017911+00', '2026-12-31 22:22:03.25999+00');
INSERT INTO ixc.kpi_ordens_servico VALUES ('2026-01-01', 1, NULL, 2, 'Bruno Reis', 2, 24.00, '[{"code": "stream_missing", "count": null, "column": null, "stream": "assuntos", "figures": ["assunto"], "message": "The client has no stream `assuntos`. These columns are null: `assunto`. Add it to `endpoints`."}]', '2026-12-31 22:22:03.017911+00', '2026-12-31 22:22:03.25999+00');
INSERT INTO ixc.ordens_servico VALUES (1, 'F', 1, 2, '2026-01-02 00:00:00', '2026-01-03 00:00:00', '2026-01-02 00:00:00', NULL, '2026-12-31 22:21:43.565269+00');
INSERT INTO ixc.ordens_servico VALUES (2, 'F', 1, 1, '2026-01-03 00:00:00', '2026-01-04 00:00:00', '2026-01-03 00:00:00', NULL, '2026-12-31 22:21:43.565269+00');
INSERT INTO ixc.ordens_servico VALUES (3, 'F', 1, 2, '2026-01-04 00:00:00', '2026-01-05 00:00:00', '2026-01-04 00:00:00', NULL, '2026-12-31 22:21:43.565269+00');
INSERT INTO ixc.ordens_servico VALUES (4, 'F', 1, 1, '2026-01-05 00:00:00', '2026-01-06 00:00:00', '2026-01-05 00:00:00', NULL, '2026-12-31 22:21:43.565269+00');
INSERT INTO ixc.planos VALUES (1, 'Fibra 300', '2026-01-02 00:00:00', NULL, '2026-12-31 22:21:41.897759+00');
INSERT INTO ixc.planos VALUES (2, 'Fibra 600', '2026-01-03 00:00:00', NULL, '2026-12-31 22:21:41.897759+00');
INSERT INTO ixc.planos_produtos VALUES (1, 1, 0, 50.00, 1, '2026-01-02 00:00:00', NULL, '2026-12-31 22:21:42.139004+00');
INSERT INTO ixc.planos_produtos VALUES (2, 2, 0, 100.00, 1, '2026-01-03 00:00:00', NULL, '2026-12-31 22:21:42.139004+00');
INSERT INTO ixc.recebimentos VALUES (1, '2026-01-02', 'R', 'P', 100.00, 98.50, '2026-01-02 00:00:00', NULL, '2026-12-31 22:21:43.261112+00');
INSERT INTO ixc.recebimentos VALUES (2, '2026-01-03', 'R', 'P', 100.00, 98.50, '2026-01-03 00:00:00', NULL, '2026-12-31 22:21:43.261112+00');
INSERT INTO ixc.recebimentos VALUES (3, '2026-01-04', 'R', 'P', 100.00, 98.50, '2026-01-04 00:00:00', NULL, '2026-12-31 22:21:43.261112+00');
INSERT INTO ixc.recebimentos VALUES (4, '2026-01-05', 'R', 'P', 100.00, 98.50, '2026-01-05 00:00:00', NULL, '2026-12-31 22:21:43.261112+00');
INSERT INTO ixc.titulos VALUES (4, 'A', 100.00, '2026-01-10', 'S', 'N', 'N', 4, 1, '4', '2026-01-05 00:00:00', NULL, '2026-12-31 22:21:42.905888+00');
INSERT INTO ixc.titulos VALUES (5, 'A', 100.00, '2026-01-10', 'S', 'N', 'N', 5, 2, '5', '2026-01-06 00:00:00', NULL, '2026-12-31 22:21:42.905888+00');
INSERT INTO ixc.titulos VALUES (6, 'A', 100.00, '2026-01-10', 'S', 'N', 'N', 6, 1, '123', '2026-01-07 00:00:00', NULL, '2026-12-31 22:21:42.905888+00');
INSERT INTO ixc.titulos VALUES (7, 'A', 100.00, '2026-01-10', 'S', 'N', 'N', 7, 2, '123', '2026-01-08 00:00:00', NULL, '2026-12-31 22:21:42.905888+00');
INSERT INTO ixc.titulos VALUES (8, 'A', 100.00, '2026-01-10', 'S', 'N', 'N', 8, 1, '123', '2026-01-09 00:00:00', NULL, '2026-12-31 22:21:42.905888+00');
INSERT INTO ixc.titulos VALUES (1, 'R', 100.00, '2026-01-10', 'S', 'N', 'N', 1, 2, '1', '2026-03-11 12:00:00', NULL, '2026-12-31 22:21:47.609932+00');
INSERT INTO ixc.titulos VALUES (2, 'R', 100.00, '2026-01-10', 'S', 'N', 'N', 2, 1, '2', '2026-03-12 18:00:00', NULL, '2026-12-31 22:21:50.968833+00');
INSERT INTO ixc.titulos VALUES (3, 'R', 100.00, '2026-01-10', 'S', 'N', 'N', 3, 2, '3', '2026-03-14 00:00:00', NULL, '2026-12-31 22:22:04.1709+00');
INSERT INTO ixc.titulos_history VALUES (4, 'A', 1, NULL, '2026-12-31 22:21:42.952247+00', NULL);
INSERT INTO ixc.titulos_history VALUES (5, 'A', 2, NULL, '2026-12-31 22:21:42.952247+00', NULL);
INSERT INTO ixc.titulos_history VALUES (6, 'A', 1, NULL, '2026-12-31 22:21:42.952247+00', NULL);
INSERT INTO ixc.titulos_history VALUES (7, 'A', 2, NULL, '2026-12-31 22:21:42.952247+00', NULL);
INSERT INTO ixc.titulos_history VALUES (8, 'A', 1, NULL, '2026-12-31 22:21:42.952247+00', NULL);
INSERT INTO ixc.titulos_history VALUES (1, 'A', 2, NULL, '2026-12-31 22:21:42.952247+00', '2026-12-31 22:21:47.622325+00');
INSERT INTO ixc.titulos_history VALUES (1, 'R', 2, NULL, '2026-12-31 22:21:47.622325+00', NULL);
INSERT INTO ixc.titulos_history VALUES (2, 'A', 1, NULL, '2026-12-31 22:21:42.952247+00', '2026-12-31 22:21:50.992735+00');
INSERT INTO ixc.titulos_history VALUES (2, 'R', 1, NULL, '2026-12-31 22:21:50.992735+00', NULL);
INSERT INTO ixc.titulos_history VALUES (3, 'A', 2, NULL, '2026-12-31 22:21:42.952247+00', '2026-12-31 22:22:04.184669+00');
INSERT INTO ixc.titulos_history VALUES (3, 'R', 2, NULL, '2026-12-31 22:22:04.184669+00', NULL);
INSERT INTO ixc.vendas VALUES (1, 'F', '2026-01-02 00:00:00', NULL, '2026-12-31 22:21:44.275455+00');
INSERT INTO ixc.vendas VALUES (2, 'F', '2026-01-03 00:00:00', NULL, '2026-12-31 22:21:44.275455+00');
INSERT INTO ixc.vendas VALUES (3, 'F', '2026-01-04 00:00:00', NULL, '2026-12-31 22:21:44.275455+00');
INSERT INTO ixc.vendas VALUES (4, 'F', '2026-01-05 00:00:00', NULL, '2026-12-31 22:21:44.275455+00');
INSERT INTO ixc.vendas VALUES (5, 'F', '2026-01-06 00:00:00', NULL, '2026-12-31 22:21:44.275455+00');
INSERT INTO ixc.vendas VALUES (6, 'F', '2026-01-07 00:00:00', NULL, '2026-12-31 22:21:44.275455+00');
INSERT INTO ixc.vendas VALUES (7, 'F', '2026-01-08 00:00:00', NULL, '2026-12-31 22:21:44.275455+00');
INSERT INTO ixc.vendas VALUES (8, 'F', '2026-01-09 00:00:00', NULL, '2026-12-31 22:21:44.275455+00');
INSERT INTO norte._ixc_staging_db17e65ba4f1e36a_7a03351e VALUES (1, 'Cliente 1', '2026-01-02 00:00:00', NULL);
INSERT INTO norte._ixc_staging_db17e65ba4f1e36a_7a03351e VALUES (2, 'Cliente 2', '2026-01-03 00:00:00', NULL);
INSERT INTO norte._ixc_staging_db17e65ba4f1e36a_7a03351e VALUES (3, 'Cliente 3', '2026-01-04 00:00:00', NULL);
INSERT INTO norte._ixc_staging_db17e65ba4f1e36a_7a03351e VALUES (4, 'Cliente 4', '2026-01-05 00:00:00', NULL);
INSERT INTO norte._ixc_staging_db17e65ba4f1e36a_7a03351e VALUES (5, 'Cliente 5', '2026-01-06 00:00:00', NULL);
INSERT INTO norte._ixc_staging_db17e65ba4f1e36a_7a03351e VALUES (6, 'Cliente 6', '2026-01-07 00:00:00', NULL);
INSERT INTO norte._ixc_staging_db17e65ba4f1e36a_7a03351e VALUES (7, 'Cliente 7', '2026-01-08 00:00:00', NULL);
INSERT INTO norte._ixc_staging_db17e65ba4f1e36a_7a03351e VALUES (8, 'Cliente 8', '2026-01-09 00:00:00', NULL);
INSERT INTO norte._ixc_staging_db17e65ba4f1e36a_7a03351e VALUES (9, 'Cliente 9', '2026-01-10 00:00:00', NULL);
INSERT INTO norte._ixc_staging_db17e65ba4f1e36a_7a03351e VALUES (10, 'Cliente 10', '2026-01-11 00:00:00', NULL);
INSERT INTO oeste.kpi_inadimplencia VALUES ('2026-12-27', '91+', 5, 900.00, NULL, NULL, '[{"code": "stream_missing", "count": null, "column": null, "stream": "contratos", "figures": ["titulos_contratos_ativos", "valor_contratos_ativos"], "message": "The client has no stream `contratos`. These columns are null: `titulos_contratos_ativos`, `valor_contratos_ativos`. Add it to `endpoints`."}]', '2026-12-31 22:21:46.13924+00', '2026-12-31 22:21:46.210493+00');
INSERT INTO oeste.kpi_inadimplencia VALUES ('2026-12-27', '31-60', 0, 0.00, NULL, NULL, '[{"code": "stream_missing", "count": null, "column": null, "stream": "contratos", "figures": ["titulos_contratos_ativos", "valor_contratos_ativos"], "message": "The client has no stream `contratos`. These columns are null: `titulos_contratos_ativos`, `valor_contratos_ativos`. Add it to `endpoints`."}]', '2026-12-31 22:21:46.13924+00', '2026-12-31 22:21:46.210493+00');
INSERT INTO oeste.kpi_inadimplencia VALUES ('2026-12-27', '61-90', 0, 0.00, NULL, NULL, '[{"code": "stream_missing", "count": null, "column": null, "stream": "contratos", "figures": ["titulos_contratos_ativos", "valor_contratos_ativos"], "message": "The client has no stream `contratos`. These columns are null: `titulos_contratos_ativos`, `valor_contratos_ativos`. Add it to `endpoints`."}]', '2026-12-31 22:21:46.13924+00', '2026-12-31 22:21:46.210493+00');
INSERT INTO oeste.kpi_inadimplencia VALUES ('2026-12-27', '01-30', 0, 0.00, NULL, NULL, '[{"code": "stream_missing", "count": null, "column": null, "stream": "contratos", "figures": ["titulos_contratos_ativos", "valor_contratos_ativos"], "message": "The client has no stream `contratos`. These columns are null: `titulos_contratos_ativos`, `valor_contratos_ativos`. Add it to `endpoints`."}]', '2026-12-31 22:21:46.13924+00', '2026-12-31 22:21:46.210493+00');
INSERT INTO oeste.kpi_inadimplencia VALUES ('2026-12-28', '91+', 5, 900.00, NULL, NULL, '[{"code": "stream_missing", "count": null, "column": null, "stream": "contratos", "figures": ["titulos_contratos_ativos", "valor_contratos_ativos"], "message": "The client has no stream `contratos`. These columns are null: `titulos_contratos_ativos`, `valor_contratos_ativos`. Add it to `endpoints`."}]', '2026-12-31 22:21:49.254856+00', '2026-12-31 22:21:49.296729+00');
INSERT INTO oeste.kpi_inadimplencia VALUES ('2026-12-28', '31-60', 0, 0.00, NULL, NULL, '[{"code": "stream_missing", "count": null, "column": null, "stream": "contratos", "figures": ["titulos_contratos_ativos", "valor_contratos_ativos"], "message": "The client has no stream `contratos`. These columns are null: `titulos_contratos_ativos`, `valor_contratos_ativos`. Add it to `endpoints`."}]', '2026-12-31 22:21:49.254856+00', '2026-12-31 22:21:49.296729+00');
INSERT INTO oeste.kpi_inadimplencia VALUES ('2026-12-28', '61-90', 0, 0.00, NULL, NULL, '[{"code": "stream_missing", "count": null, "column": null, "stream": "contratos", "figures": ["titulos_contratos_ativos", "valor_contratos_ativos"], "message": "The client has no stream `contratos`. These columns are null: `titulos_contratos_ativos`, `valor_contratos_ativos`. Add it to `endpoints`."}]', '2026-12-31 22:21:49.254856+00', '2026-12-31 22:21:49.296729+00');
INSERT INTO oeste.kpi_inadimplencia VALUES ('2026-12-28', '01-30', 0, 0.00, NULL, NULL, '[{"code": "stream_missing", "count": null, "column": null, "stream": "contratos", "figures": ["titulos_contratos_ativos", "valor_contratos_ativos"], "message": "The client has no stream `contratos`. These columns are null: `titulos_contratos_ativos`, `valor_contratos_ativos`. Add it to `endpoints`."}]', '2026-12-31 22:21:49.254856+00', '2026-12-31 22:21:49.296729+00');
INSERT INTO oeste.kpi_inadimplencia VALUES ('2026-12-30', '91+', 5, 900.00, NULL, NULL, '[{"code": "stream_missing", "count": null, "column": null, "stream": "contratos", "figures": ["titulos_contratos_ativos", "valor_contratos_ativos"], "message": "The client has no stream `contratos`. These columns are null: `titulos_contratos_ativos`, `valor_contratos_ativos`. Add it to `endpoints`."}]', '2026-12-31 22:21:53.300377+00', '2026-12-31 22:21:53.397424+00');
INSERT INTO oeste.kpi_inadimplencia VALUES ('2026-12-30', '31-60', 0, 0.00, NULL, NULL, '[{"code": "stream_missing", "count": null, "column": null, "stream": "contratos", "figures": ["titulos_contratos_ativos", "valor_contratos_ativos"], "message": "The client has no stream `contratos`. These columns are null: `titulos_contratos_ativos`, `valor_contratos_ativos`. Add it to `endpoints`."}]', '2026-12-31 22:21:53.300377+00', '2026-12-31 22:21:53.397424+00');
INSERT INTO oeste.kpi_inadimplencia VALUES ('2026-12-30', '61-90', 0, 0.00, NULL, NULL, '[{"code": "stream_missing", "count": null, "column": null, "stream": "contratos", "figures": ["titulos_contratos_ativos", "valor_contratos_ativos"], "message": "The client has no stream `contratos`. These columns are null: `titulos_contratos_ativos`, `valor_contratos_ativos`. Add it to `endpoints`."}]', '2026-12-31 22:21:53.300377+00', '2026-12-31 22:21:53.397424+00');
INSERT INTO oeste.kpi_inadimplencia VALUES ('2026-12-30', '01-30', 0, 0.00, NULL, NULL, '[{"code": "stream_missing", "count": null, "column": null, "stream": "contratos", "figures": ["titulos_contratos_ativos", "valor_contratos_ativos"], "message": "The client has no stream `contratos`. These columns are null: `titulos_contratos_ativos`, `valor_contratos_ativos`. Add it to `endpoints`."}]', '2026-12-31 22:21:53.300377+00', '2026-12-31 22:21:53.397424+00');
INSERT INTO oeste.kpi_inadimplencia VALUES ('2026-12-31', '91+', 5, 900.00, NULL, NULL, '[{"code": "stream_missing", "count": null, "column": null, "stream": "contratos", "figures": ["titulos_contratos_ativos", "valor_contratos_ativos"], "message": "The client has no stream `contratos`. These columns are null: `titulos_contratos_ativos`, `valor_contratos_ativos`. Add it to `endpoints`."}]', '2026-12-31 22:22:06.899458+00', '2026-12-31 22:22:07.124852+00');
INSERT INTO oeste.kpi_inadimplencia VALUES ('2026-12-31', '31-60', 0, 0.00, NULL, NULL, '[{"code": "stream_missing", "count": null, "column": null, "stream": "contratos", "figures": ["titulos_contratos_ativos", "valor_contratos_ativos"], "message": "The client has no stream `contratos`. These columns are null: `titulos_contratos_ativos`, `valor_contratos_ativos`. Add it to `endpoints`."}]', '2026-12-31 22:22:06.899458+00', '2026-12-31 22:22:07.124852+00');
INSERT INTO oeste.kpi_inadimplencia VALUES ('2026-12-31', '61-90', 0, 0.00, NULL, NULL, '[{"code": "stream_missing", "count": null, "column": null, "stream": "contratos", "figures": ["titulos_contratos_ativos", "valor_contratos_ativos"], "message": "The client has no stream `contratos`. These columns are null: `titulos_contratos_ativos`, `valor_contratos_ativos`. Add it to `endpoints`."}]', '2026-12-31 22:22:06.899458+00', '2026-12-31 22:22:07.124852+00');
INSERT INTO oeste.kpi_inadimplencia VALUES ('2026-12-31', '01-30', 0, 0.00, NULL, NULL, '[{"code": "stream_missing", "count": null, "column": null, "stream": "contratos", "figures": ["titulos_contratos_ativos", "valor_contratos_ativos"], "message": "The client has no stream `contratos`. These columns are null: `titulos_contratos_ativos`, `valor_contratos_ativos`. Add it to `endpoints`."}]', '2026-12-31 22:22:06.899458+00', '2026-12-31 22:22:07.124852+00');
INSERT INTO oeste.titulos VALUES (50, 'R', 10.00, '2026-01-10', 'S', 'N', 'N', 1, '1b3adb8d6212d9fbe9ecdf5bbe5d5fd416c50ce579fc461a0015607f007bf564', '2026-01-02 00:00:00', NULL, '2026-12-31 22:21:46.054825+00');
INSERT INTO oeste.titulos VALUES (100, 'R', 20.00, '2026-01-10', 'S', 'N', 'N', 2, '5b7c8b450337ca01bcff0fa763858432a91a0864c8771f95cc9b4b757952f300', '2026-01-03 00:00:00', NULL, '2026-12-31 22:21:46.054825+00');
INSERT INTO oeste.titulos VALUES (150, 'R', 30.00, '2026-01-10', 'S', 'N', 'N', 3, '1fd69f283222dd5c3d28f4e8c8a7881d8f2753f7e9a4543cf1a6bcd76bdeebac', '2026-01-04 00:00:00', NULL, '2026-12-31 22:21:46.054825+00');
INSERT INTO oeste.titulos VALUES (200, 'R', 40.00, '2026-01-10', 'S', 'N', 'N', 4, '93c0ea71db07eb402bf064362b1959fae1c270a5abedfbd0c867c4c82da35d8e', '2026-01-05 00:00:00', NULL, '2026-12-31 22:21:46.054825+00');
INSERT INTO oeste.titulos VALUES (250, 'R', 50.00, '2026-01-10', 'S', 'N', 'N', 5, '85dd9b955f8e2d9a4eb0fd5522bcd727d9835dea2944c6796fb96c2136762aff', '2026-01-06 00:00:00', NULL, '2026-12-31 22:21:46.054825+00');
INSERT INTO oeste.titulos VALUES (300, 'R', 60.00, '2026-01-10', 'S', 'N', 'N', 6, 'c24bfbc38234ac39a72a2408f18a8da1a91113e79768514ef831b2f4c5103892', '2026-01-07 00:00:00', NULL, '2026-12-31 22:21:46.054825+00');
INSERT INTO oeste.titulos VALUES (350, 'R', 70.00, '2026-01-10', 'S', 'N', 'N', 7, '6a2722a0293b4bf95f3972829616f9650e7a0fc7f70ee566bbef1d086767c15f', '2026-01-08 00:00:00', NULL, '2026-12-31 22:21:46.054825+00');
INSERT INTO oeste.titulos VALUES (400, 'R', 80.00, '2026-01-10', 'S', 'N', 'N', 8, '156a0d33a5cf492739a0fec615f21cbcd0b1916d70b02d6a62f7f4166b5f46ea', '2026-01-09 00:00:00', NULL, '2026-12-31 22:21:46.054825+00');
INSERT INTO oeste.titulos VALUES (450, 'R', 90.00, '2026-01-10', 'S', 'N', 'N', 9, 'add500b2217a132f17b15daf3a205c93bcf146e786935d75e24c2fb11ac88a26', '2026-01-10 00:00:00', NULL, '2026-12-31 22:21:46.054825+00');
INSERT INTO oeste.titulos VALUES (500, 'R', 100.00, '2026-01-10', 'S', 'N', 'N', 10, 'b5d1f68f330d7a25f11e262b57c047cb0bbf5ed9ded169ddf55f371983f1af3e', '2026-01-11 00:00:00', NULL, '2026-12-31 22:21:46.054825+00');
INSERT INTO oeste.titulos VALUES (550, 'R', 110.00, '2026-01-10', 'S', 'N', 'N', 11, 'f2b1f5c95c9a84ec30876eb0730f53e60ccae6cbe19b44b1bb9ed2f3685a839b', '2026-01-12 00:00:00', NULL, '2026-12-31 22:21:46.054825+00');
INSERT INTO oeste.titulos VALUES (600, 'R', 120.00, '2026-01-10', 'S', 'N', 'N', 12, '0faee3d666b86a000b6dc8de5d8fcf870462f357760e378d576f67255a884715', '2026-01-13 00:00:00', NULL, '2026-12-31 22:21:46.054825+00');
INSERT INTO oeste.titulos VALUES (650, 'R', 130.00, '2026-01-10', 'S', 'N', 'N', 13, 'c486738d5bb30f52b13aff800a3db81d2299448ead1408122dfc25b0e5e6d1ff', '2026-01-14 00:00:00', NULL, '2026-12-31 22:21:46.054825+00');
INSERT INTO oeste.titulos VALUES (700, 'R', 140.00, '2026-01-10', 'S', 'N', 'N', 14, '9a0bda7d6a65e33f4abd1bbe5e99ffcb9a7d326defdd6e860c344fd45635f9b8', '2026-01-15 00:00:00', NULL, '2026-12-31 22:21:46.054825+00');
INSERT INTO oeste.titulos VALUES (750, 'R', 150.00, '2026-01-10', 'S', 'N', 'N', 15, 'cf7407893e6a53ff349930c839d25b905ea5f6089dfb7db1f5c5b03199df7e90', '2026-01-16 00:00:00', NULL, '2026-12-31 22:21:46.054825+00');
INSERT INTO oeste.titulos VALUES (800, 'A', 160.00, '2026-01-10', 'S', 'N', 'N', 16, '971d4521b71957fc2d79caae380a281cddf6fd9fe5e3bfbe04620d90b6564f4d', '2026-01-17 00:00:00', NULL, '2026-12-31 22:21:46.054825+00');
INSERT INTO oeste.titulos VALUES (850, 'A', 170.00, '2026-01-10', 'S', 'N', 'N', 17, 'c917677fdfd99c1f38b93c75d70edde450bd76f44f40b495244bbdbf07c703cc', '2026-01-18 00:00:00', NULL, '2026-12-31 22:21:46.054825+00');
INSERT INTO oeste.titulos VALUES (900, 'A', 180.00, '2026-01-10', 'S', 'N', 'N', 18, 'd2aef52d067f0a1cdb0846232249599ac0447436590080720bfc3af6a94bee6b', '2026-01-19 00:00:00', NULL, '2026-12-31 22:21:46.054825+00');
INSERT INTO oeste.titulos VALUES (950, 'A', 190.00, '2026-01-10', 'S', 'N', 'N', 19, 'b929b0e5339332b21abb2f6ebc0a917ff834a41c87b25461592d1adce3e09a55', '2026-01-20 00:00:00', NULL, '2026-12-31 22:21:46.054825+00');
INSERT INTO oeste.titulos VALUES (1000, 'A', 200.00, '2026-01-10', 'S', 'N', 'N', 20, 'b01b4f5931673492a9ade088afde58d980e168a0c852b4e30806ee8716313175', '2026-01-21 00:00:00', NULL, '2026-12-31 22:21:46.054825+00');
INSERT INTO sul.kpi_inadimplencia VALUES ('2026-12-27', '91+', 3, 300.00, NULL, NULL, '[{"code": "where", "count": null, "column": null, "stream": "titulos", "figures": ["titulos", "valor", "titulos_contratos_ativos", "valor_contratos_ativos"], "message": "`titulos` has a `where`, so some of IXC''s rows are not counted. These figures may be wrong: `titulos`, `titulos_contratos_ativos`, `valor`, `valor_contratos_ativos`."}, {"code": "stream_missing", "count": null, "column": null, "stream": "contratos", "figures": ["titulos_contratos_ativos", "valor_contratos_ativos"], "message": "The client has no stream `contratos`. These columns are null: `titulos_contratos_ativos`, `valor_contratos_ativos`. Add it to `endpoints`."}]', '2026-12-31 22:21:45.675538+00', '2026-12-31 22:21:45.74284+00');
INSERT INTO sul.kpi_inadimplencia VALUES ('2026-12-27', '31-60', 0, 0.00, NULL, NULL, '[{"code": "where", "count": null, "column": null, "stream": "titulos", "figures": ["titulos", "valor", "titulos_contratos_ativos", "valor_contratos_ativos"], "message": "`titulos` has a `where`, so some of IXC''s rows are not counted. These figures may be wrong: `titulos`, `titulos_contratos_ativos`, `valor`, `valor_contratos_ativos`."}, {"code": "stream_missing", "count": null, "column": null, "stream": "contratos", "figures": ["titulos_contratos_ativos", "valor_contratos_ativos"], "message": "The client has no stream `contratos`. These columns are null: `titulos_contratos_ativos`, `valor_contratos_ativos`. Add it to `endpoints`."}]', '2026-12-31 22:21:45.675538+00', '2026-12-31 22:21:45.74284+00');
INSERT INTO sul.kpi_inadimplencia VALUES ('2026-12-27', '61-90', 0, 0.00, NULL, NULL, '[{"code": "where", "count": null, "column": null, "stream": "titulos", "figures": ["titulos", "valor", "titulos_contratos_ativos", "valor_contratos_ativos"], "message": "`titulos` has a `where`, so some of IXC''s rows are not counted. These figures may be wrong: `titulos`, `titulos_contratos_ativos`, `valor`, `valor_contratos_ativos`."}, {"code": "stream_missing", "count": null, "column": null, "stream": "contratos", "figures": ["titulos_contratos_ativos", "valor_contratos_ativos"], "message": "The client has no stream `contratos`. These columns are null: `titulos_contratos_ativos`, `valor_contratos_ativos`. Add it to `endpoints`."}]', '2026-12-31 22:21:45.675538+00', '2026-12-31 22:21:45.74284+00');
INSERT INTO sul.kpi_inadimplencia VALUES ('2026-12-27', '01-30', 0, 0.00, NULL, NULL, '[{"code": "where", "count": null, "column": null, "stream": "titulos", "figures": ["titulos", "valor", "titulos_contratos_ativos", "valor_contratos_ativos"], "message": "`titulos` has a `where`, so some of IXC''s rows are not counted. These figures may be wrong: `titulos`, `titulos_contratos_ativos`, `valor`, `valor_contratos_ativos`."}, {"code": "stream_missing", "count": null, "column": null, "stream": "contratos", "figures": ["titulos_contratos_ativos", "valor_contratos_ativos"], "message": "The client has no stream `contratos`. These columns are null: `titulos_contratos_ativos`, `valor_contratos_ativos`. Add it to `endpoints`."}]', '2026-12-31 22:21:45.675538+00', '2026-12-31 22:21:45.74284+00');
INSERT INTO sul.kpi_inadimplencia VALUES ('2026-12-28', '91+', 3, 300.00, NULL, NULL, '[{"code": "where", "count": null, "column": null, "stream": "titulos", "figures": ["titulos", "valor", "titulos_contratos_ativos", "valor_contratos_ativos"], "message": "`titulos` has a `where`, so some of IXC''s rows are not counted. These figures may be wrong: `titulos`, `titulos_contratos_ativos`, `valor`, `valor_contratos_ativos`."}, {"code": "stream_missing", "count": null, "column": null, "stream": "contratos", "figures": ["titulos_contratos_ativos", "valor_contratos_ativos"], "message": "The client has no stream `contratos`. These columns are null: `titulos_contratos_ativos`, `valor_contratos_ativos`. Add it to `endpoints`."}]', '2026-12-31 22:21:48.967577+00', '2026-12-31 22:21:49.027009+00');
INSERT INTO sul.kpi_inadimplencia VALUES ('2026-12-28', '31-60', 0, 0.00, NULL, NULL, '[{"code": "where", "count": null, "column": null, "stream": "titulos", "figures": ["titulos", "valor", "titulos_contratos_ativos", "valor_contratos_ativos"], "message": "`titulos` has a `where`, so some of IXC''s rows are not counted. These figures may be wrong: `titulos`, `titulos_contratos_ativos`, `valor`, `valor_contratos_ativos`."}, {"code": "stream_missing", "count": null, "column": null, "stream": "contratos", "figures": ["titulos_contratos_ativos", "valor_contratos_ativos"], "message": "The client has no stream `contratos`. These columns are null: `titulos_contratos_ativos`, `valor_contratos_ativos`. Add it to `endpoints`."}]', '2026-12-31 22:21:48.967577+00', '2026-12-31 22:21:49.027009+00');
INSERT INTO sul.kpi_inadimplencia VALUES ('2026-12-28', '61-90', 0, 0.00, NULL, NULL, '[{"code": "where", "count": null, "column": null, "stream": "titulos", "figures": ["titulos", "valor", "titulos_contratos_ativos", "valor_contratos_ativos"], "message": "`titulos` has a `where`, so some of IXC''s rows are not counted. These figures may be wrong: `titulos`, `titulos_contratos_ativos`, `valor`, `valor_contratos_ativos`."}, {"code": "stream_missing", "count": null, "column": null, "stream": "contratos", "figures": ["titulos_contratos_ativos", "valor_contratos_ativos"], "message": "The client has no stream `contratos`. These columns are null: `titulos_contratos_ativos`, `valor_contratos_ativos`. Add it to `endpoints`."}]', '2026-12-31 22:21:48.967577+00', '2026-12-31 22:21:49.027009+00');
INSERT INTO sul.kpi_inadimplencia VALUES ('2026-12-28', '01-30', 0, 0.00, NULL, NULL, '[{"code": "where", "count": null, "column": null, "stream": "titulos", "figures": ["titulos", "valor", "titulos_contratos_ativos", "valor_contratos_ativos"], "message": "`titulos` has a `where`, so some of IXC''s rows are not counted. These figures may be wrong: `titulos`, `titulos_contratos_ativos`, `valor`, `valor_contratos_ativos`."}, {"code": "stream_missing", "count": null, "column": null, "stream": "contratos", "figures": ["titulos_contratos_ativos", "valor_contratos_ativos"], "message": "The client has no stream `contratos`. These columns are null: `titulos_contratos_ativos`, `valor_contratos_ativos`. Add it to `endpoints`."}]', '2026-12-31 22:21:48.967577+00', '2026-12-31 22:21:49.027009+00');
INSERT INTO sul.kpi_inadimplencia VALUES ('2026-12-30', '91+', 3, 300.00, NULL, NULL, '[{"code": "where", "count": null, "column": null, "stream": "titulos", "figures": ["titulos", "valor", "titulos_contratos_ativos", "valor_contratos_ativos"], "message": "`titulos` has a `where`, so some of IXC''s rows are not counted. These figures may be wrong: `titulos`, `titulos_contratos_ativos`, `valor`, `valor_contratos_ativos`."}, {"code": "stream_missing", "count": null, "column": null, "stream": "contratos", "figures": ["titulos_contratos_ativos", "valor_contratos_ativos"], "message": "The client has no stream `contratos`. These columns are null: `titulos_contratos_ativos`, `valor_contratos_ativos`. Add it to `endpoints`."}]', '2026-12-31 22:21:52.994617+00', '2026-12-31 22:21:53.055096+00');
INSERT INTO sul.kpi_inadimplencia VALUES ('2026-12-30', '31-60', 0, 0.00, NULL, NULL, '[{"code": "where", "count": null, "column": null, "stream": "titulos", "figures": ["titulos", "valor", "titulos_contratos_ativos", "valor_contratos_ativos"], "message": "`titulos` has a `where`, so some of IXC''s rows are not counted. These figures may be wrong: `titulos`, `titulos_contratos_ativos`, `valor`, `valor_contratos_ativos`."}, {"code": "stream_missing", "count": null, "column": null, "stream": "contratos", "figures": ["titulos_contratos_ativos", "valor_contratos_ativos"], "message": "The client has no stream `contratos`. These columns are null: `titulos_contratos_ativos`, `valor_contratos_ativos`. Add it to `endpoints`."}]', '2026-12-31 22:21:52.994617+00', '2026-12-31 22:21:53.055096+00');
INSERT INTO sul.kpi_inadimplencia VALUES ('2026-12-30', '61-90', 0, 0.00, NULL, NULL, '[{"code": "where", "count": null, "column": null, "stream": "titulos", "figures": ["titulos", "valor", "titulos_contratos_ativos", "valor_contratos_ativos"], "message": "`titulos` has a `where`, so some of IXC''s rows are not counted. These figures may be wrong: `titulos`, `titulos_contratos_ativos`, `valor`, `valor_contratos_ativos`."}, {"code": "stream_missing", "count": null, "column": null, "stream": "contratos", "figures": ["titulos_contratos_ativos", "valor_contratos_ativos"], "message": "The client has no stream `contratos`. These columns are null: `titulos_contratos_ativos`, `valor_contratos_ativos`. Add it to `endpoints`."}]', '2026-12-31 22:21:52.994617+00', '2026-12-31 22:21:53.055096+00');
INSERT INTO sul.kpi_inadimplencia VALUES ('2026-12-30', '01-30', 0, 0.00, NULL, NULL, '[{"code": "where", "count": null, "column": null, "stream": "titulos", "figures": ["titulos", "valor", "titulos_contratos_ativos", "valor_contratos_ativos"], "message": "`titulos` has a `where`, so some of IXC''s rows are not counted. These figures may be wrong: `titulos`, `titulos_contratos_ativos`, `valor`, `valor_contratos_ativos`."}, {"code": "stream_missing", "count": null, "column": null, "stream": "contratos", "figures": ["titulos_contratos_ativos", "valor_contratos_ativos"], "message": "The client has no stream `contratos`. These columns are null: `titulos_contratos_ativos`, `valor_contratos_ativos`. Add it to `endpoints`."}]', '2026-12-31 22:21:52.994617+00', '2026-12-31 22:21:53.055096+00');
INSERT INTO sul.kpi_inadimplencia VALUES ('2026-12-31', '91+', 3, 300.00, NULL, NULL, '[{"code": "where", "count": null, "column": null, "stream": "titulos", "figures": ["titulos", "valor", "titulos_contratos_ativos", "valor_contratos_ativos"], "message": "`titulos` has a `where`, so some of IXC''s rows are not counted. These figures may be wrong: `titulos`, `titulos_contratos_ativos`, `valor`, `valor_contratos_ativos`."}, {"code": "stream_missing", "count": null, "column": null, "stream": "contratos", "figures": ["titulos_contratos_ativos", "valor_contratos_ativos"], "message": "The client has no stream `contratos`. These columns are null: `titulos_contratos_ativos`, `valor_contratos_ativos`. Add it to `endpoints`."}]', '2026-12-31 22:22:05.875896+00', '2026-12-31 22:22:06.115565+00');
INSERT INTO sul.kpi_inadimplencia VALUES ('2026-12-31', '31-60', 0, 0.00, NULL, NULL, '[{"code": "where", "count": null, "column": null, "stream": "titulos", "figures": ["titulos", "valor", "titulos_contratos_ativos", "valor_contratos_ativos"], "message": "`titulos` has a `where`, so some of IXC''s rows are not counted. These figures may be wrong: `titulos`, `titulos_contratos_ativos`, `valor`, `valor_contratos_ativos`."}, {"code": "stream_missing", "count": null, "column": null, "stream": "contratos", "figures": ["titulos_contratos_ativos", "valor_contratos_ativos"], "message": "The client has no stream `contratos`. These columns are null: `titulos_contratos_ativos`, `valor_contratos_ativos`. Add it to `endpoints`."}]', '2026-12-31 22:22:05.875896+00', '2026-12-31 22:22:06.115565+00');
INSERT INTO sul.kpi_inadimplencia VALUES ('2026-12-31', '61-90', 0, 0.00, NULL, NULL, '[{"code": "where", "count": null, "column": null, "stream": "titulos", "figures": ["titulos", "valor", "titulos_contratos_ativos", "valor_contratos_ativos"], "message": "`titulos` has a `where`, so some of IXC''s rows are not counted. These figures may be wrong: `titulos`, `titulos_contratos_ativos`, `valor`, `valor_contratos_ativos`."}, {"code": "stream_missing", "count": null, "column": null, "stream": "contratos", "figures": ["titulos_contratos_ativos", "valor_contratos_ativos"], "message": "The client has no stream `contratos`. These columns are null: `titulos_contratos_ativos`, `valor_contratos_ativos`. Add it to `endpoints`."}]', '2026-12-31 22:22:05.875896+00', '2026-12-31 22:22:06.115565+00');
INSERT INTO sul.kpi_inadimplencia VALUES ('2026-12-31', '01-30', 0, 0.00, NULL, NULL, '[{"code": "where", "count": null, "column": null, "stream": "titulos", "figures": ["titulos", "valor", "titulos_contratos_ativos", "valor_contratos_ativos"], "message": "`titulos` has a `where`, so some of IXC''s rows are not counted. These figures may be wrong: `titulos`, `titulos_contratos_ativos`, `valor`, `valor_contratos_ativos`."}, {"code": "stream_missing", "count": null, "column": null, "stream": "contratos", "figures": ["titulos_contratos_ativos", "valor_contratos_ativos"], "message": "The client has no stream `contratos`. These columns are null: `titulos_contratos_ativos`, `valor_contratos_ativos`. Add it to `endpoints`."}]', '2026-12-31 22:22:05.875896+00', '2026-12-31 22:22:06.115565+00');
INSERT INTO sul.titulos VALUES (6, 'A', 100.00, '2026-01-10', 'S', 'N', 'N', 6, 1, '123', '2026-01-07 00:00:00', NULL, '2026-12-31 22:21:45.574915+00');
INSERT INTO sul.titulos VALUES (7, 'A', 100.00, '2026-01-10', 'S', 'N', 'N', 7, 2, '123', '2026-01-08 00:00:00', NULL, '2026-12-31 22:21:45.574915+00');
INSERT INTO sul.titulos VALUES (8, 'A', 100.00, '2026-01-10', 'S', 'N', 'N', 8, 1, '123', '2026-01-09 00:00:00', NULL, '2026-12-31 22:21:45.574915+00');
INSERT INTO todos._ixc_members VALUES ('contratos', 'minha-empresa', 'ixc.contratos', '{"id": "id", "status": "status", "_rescued": "_rescued", "_synced_at": "_synced_at", "data_ativacao": "data_ativacao", "id_vd_contrato": "id_vd_contrato", "status_internet": "status_internet", "data_negativacao": "data_negativacao", "data_cancelamento": "data_cancelamento", "ultima_atualizacao": "ultima_atualizacao", "motivo_cancelamento": "motivo_cancelamento", "data_acesso_desativado": "data_acesso_desativado"}');
INSERT INTO todos._ixc_members VALUES ('planos', 'minha-empresa', 'ixc.planos', '{"id": "id", "nome": "nome", "_rescued": "_rescued", "_synced_at": "_synced_at", "ultima_atualizacao": "ultima_atualizacao"}');
INSERT INTO todos._ixc_members VALUES ('planos_produtos', 'minha-empresa', 'ixc.planos_produtos', '{"id": "id", "qtde": "qtde", "_rescued": "_rescued", "_synced_at": "_synced_at", "valor_unit": "valor_unit", "id_contrato": "id_contrato", "id_vd_contrato": "id_vd_contrato", "ultima_atualizacao": "ultima_atualizacao"}');
INSERT INTO todos._ixc_members VALUES ('contratos_descontos', 'minha-empresa', 'ixc.contratos_descontos', '{"id": "id", "valor": "valor", "_rescued": "_rescued", "_synced_at": "_synced_at", "percentual": "percentual", "id_contrato": "id_contrato", "data_validade": "data_validade", "ultima_atualizacao": "ultima_atualizacao", "id_vd_contrato_produtos": "id_vd_contrato_produtos"}');
INSERT INTO todos._ixc_members VALUES ('contratos_acrescimos', 'minha-empresa', 'ixc.contratos_acrescimos', '{"id": "id", "valor": "valor", "_rescued": "_rescued", "_synced_at": "_synced_at", "percentual": "percentual", "id_contrato": "id_contrato", "data_validade": "data_validade", "ultima_atualizacao": "ultima_atualizacao", "id_vd_contrato_produtos": "id_vd_contrato_produtos"}');
INSERT INTO todos._ixc_members VALUES ('titulos', 'minha-empresa', 'ixc.titulos', '{"id": "id", "status": "status", "_rescued": "_rescued", "liberado": "liberado", "documento": "documento", "estornado": "estornado", "filial_id": "filial_id", "_synced_at": "_synced_at", "id_contrato": "id_contrato", "valor_aberto": "valor_aberto", "data_vencimento": "data_vencimento", "titulo_renegociado": "titulo_renegociado", "ultima_atualizacao": "ultima_atualizacao"}');
INSERT INTO todos._ixc_members VALUES ('recebimentos', 'minha-empresa', 'ixc.recebimentos', '{"id": "id", "data": "data", "credito": "credito", "_rescued": "_rescued", "tipo_lanc": "tipo_lanc", "_synced_at": "_synced_at", "tipo_recebimento": "tipo_recebimento", "ultima_atualizacao": "ultima_atualizacao", "valor_liquido_recebido": "valor_liquido_recebido"}');
INSERT INTO todos._ixc_members VALUES ('ordens_servico', 'minha-empresa', 'ixc.ordens_servico', '{"id": "id", "status": "status", "_rescued": "_rescued", "_synced_at": "_synced_at", "id_assunto": "id_assunto", "id_tecnico": "id_tecnico", "data_abertura": "data_abertura", "data_fechamento": "data_fechamento", "ultima_atualizacao": "ultima_atualizacao"}');
INSERT INTO todos._ixc_members VALUES ('funcionarios', 'minha-empresa', 'ixc.funcionarios', '{"id": "id", "_rescued": "_rescued", "_synced_at": "_synced_at", "funcionario": "funcionario", "ultima_atualizacao": "ultima_atualizacao"}');
INSERT INTO todos._ixc_members VALUES ('vendas', 'minha-empresa', 'ixc.vendas', '{"id": "id", "status": "status", "_rescued": "_rescued", "_synced_at": "_synced_at", "ultima_atualizacao": "ultima_atualizacao"}');
INSERT INTO todos._ixc_members VALUES ('cidades', 'minha-empresa', 'ixc.cidades', '{"id": "id", "nome": "nome", "_rescued": "_rescued", "_synced_at": "_synced_at"}');
INSERT INTO todos._ixc_members VALUES ('kpi_contratos', 'minha-empresa', 'ixc.kpi_contratos', '{"mes": "mes", "churn": "churn", "_as_of": "_as_of", "_notes": "_notes", "ativos": "ativos", "ativacoes": "ativacoes", "_synced_at": "_synced_at", "taxa_churn": "taxa_churn", "negativados": "negativados", "cancelamentos": "cancelamentos"}');
INSERT INTO todos._ixc_members VALUES ('kpi_mrr', 'minha-empresa', 'ixc.kpi_mrr', '{"dia": "dia", "mrr": "mrr", "plano": "plano", "_as_of": "_as_of", "_notes": "_notes", "id_plano": "id_plano", "contratos": "contratos", "_synced_at": "_synced_at", "mrr_bloqueado": "mrr_bloqueado", "contratos_bloqueados": "contratos_bloqueados"}');
INSERT INTO todos._ixc_members VALUES ('kpi_inadimplencia', 'minha-empresa', 'ixc.kpi_inadimplencia', '{"dia": "dia", "faixa": "faixa", "valor": "valor", "_as_of": "_as_of", "_notes": "_notes", "titulos": "titulos", "_synced_at": "_synced_at", "valor_contratos_ativos": "valor_contratos_ativos", "titulos_contratos_ativos": "titulos_contratos_ativos"}');
INSERT INTO todos._ixc_members VALUES ('kpi_ordens_servico', 'minha-empresa', 'ixc.kpi_ordens_servico', '{"mes": "mes", "_as_of": "_as_of", "_notes": "_notes", "ordens": "ordens", "assunto": "assunto", "tecnico": "tecnico", "_synced_at": "_synced_at", "id_assunto": "id_assunto", "id_tecnico": "id_tecnico", "mediana_horas": "mediana_horas"}');
INSERT INTO todos._ixc_members VALUES ('titulos', 'sul', 'sul.titulos', '{"id": "id", "status": "status", "_rescued": "_rescued", "liberado": "liberado", "documento": "documento", "estornado": "estornado", "filial_id": "filial_id", "_synced_at": "_synced_at", "id_contrato": "id_contrato", "valor_aberto": "valor_aberto", "data_vencimento": "data_vencimento", "titulo_renegociado": "titulo_renegociado", "ultima_atualizacao": "ultima_atualizacao"}');
INSERT INTO todos._ixc_members VALUES ('kpi_inadimplencia', 'sul', 'sul.kpi_inadimplencia', '{"dia": "dia", "faixa": "faixa", "valor": "valor", "_as_of": "_as_of", "_notes": "_notes", "titulos": "titulos", "_synced_at": "_synced_at", "valor_contratos_ativos": "valor_contratos_ativos", "titulos_contratos_ativos": "titulos_contratos_ativos"}');
INSERT INTO todos._ixc_members VALUES ('titulos', 'oeste', 'oeste.titulos', '{"id": "id", "status": "status", "_rescued": "_rescued", "liberado": "liberado", "estornado": "estornado", "_synced_at": "_synced_at", "obs_hashed": "obs", "id_contrato": "id_contrato", "valor_aberto": "valor_aberto", "data_vencimento": "data_vencimento", "titulo_renegociado": "titulo_renegociado", "ultima_atualizacao": "ultima_atualizacao"}');
INSERT INTO todos._ixc_members VALUES ('kpi_inadimplencia', 'oeste', 'oeste.kpi_inadimplencia', '{"dia": "dia", "faixa": "faixa", "valor": "valor", "_as_of": "_as_of", "_notes": "_notes", "titulos": "titulos", "_synced_at": "_synced_at", "valor_contratos_ativos": "valor_contratos_ativos", "titulos_contratos_ativos": "titulos_contratos_ativos"}');
SELECT pg_catalog.setval('etl.dead_letters_id_seq', 1, false);
SELECT pg_catalog.setval('etl.pipeline_runs_id_seq', 57, true);
SELECT pg_catalog.setval('etl.reader_mark', 1, false);
SELECT pg_catalog.setval('etl.stream_runs_id_seq', 57, true);
ALTER TABLE ONLY etl._ixc_staging_db17e65ba4f1e36a_7a03351e_rejected
    ADD CONSTRAINT _ixc_staging_db17e65ba4f1e36a_7a03351e_rejected_key_value_key UNIQUE (key_value);
ALTER TABLE ONLY etl._ixc_staging_db17e65ba4f1e36a_7a03351e_rejected
    ADD CONSTRAINT _ixc_staging_db17e65ba4f1e36a_7a03351e_rejected_pkey PRIMARY KEY (key);
ALTER TABLE ONLY etl.checkpoints
    ADD CONSTRAINT checkpoints_pkey PRIMARY KEY (client, pipeline);
ALTER TABLE ONLY etl.checksums
    ADD CONSTRAINT checksums_pkey PRIMARY KEY (client, stream, block);
ALTER TABLE ONLY etl.dead_letters
    ADD CONSTRAINT dead_letters_pkey PRIMARY KEY (id);
ALTER TABLE ONLY etl.deleted_rows
    ADD CONSTRAINT deleted_rows_pkey PRIMARY KEY (client, stream, deleted_at, key);
ALTER TABLE ONLY etl.ixc_assets_version
    ADD CONSTRAINT ixc_assets_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY etl.pipeline_runs
    ADD CONSTRAINT pipeline_runs_client_dagster_run_id_key UNIQUE (client, dagster_run_id);
ALTER TABLE ONLY etl.pipeline_runs
    ADD CONSTRAINT pipeline_runs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY etl.readers
    ADD CONSTRAINT readers_pkey PRIMARY KEY (role);
ALTER TABLE ONLY etl.recheck_keys
    ADD CONSTRAINT recheck_keys_pkey PRIMARY KEY (client, stream, key);
ALTER TABLE ONLY etl.staged_loads
    ADD CONSTRAINT staged_loads_pkey PRIMARY KEY (client, stream);
ALTER TABLE ONLY etl.stream_runs
    ADD CONSTRAINT stream_runs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY etl.stream_states
    ADD CONSTRAINT stream_states_pkey PRIMARY KEY (client, stream);
ALTER TABLE ONLY ixc.cidades
    ADD CONSTRAINT cidades_pkey PRIMARY KEY (id);
ALTER TABLE ONLY ixc.contratos_acrescimos
    ADD CONSTRAINT contratos_acrescimos_pkey PRIMARY KEY (id);
ALTER TABLE ONLY ixc.contratos_descontos
    ADD CONSTRAINT contratos_descontos_pkey PRIMARY KEY (id);
ALTER TABLE ONLY ixc.contratos
    ADD CONSTRAINT contratos_pkey PRIMARY KEY (id);
ALTER TABLE ONLY ixc.funcionarios
    ADD CONSTRAINT funcionarios_pkey PRIMARY KEY (id);
ALTER TABLE ixc.contratos
    ADD CONSTRAINT ixc_assets_07d3efb35d24ece1 CHECK (true) NOT VALID;
COMMENT ON CONSTRAINT ixc_assets_07d3efb35d24ece1 ON ixc.contratos IS '{"key":"id","names":{"id":"id","data_acesso_desativado":"data_acesso_desativado","data_ativacao":"data_ativacao","data_cancelamento":"data_cancelamento","data_negativacao":"data_negativacao","id_vd_contrato":"id_vd_contrato","motivo_cancelamento":"motivo_cancelamento","status":"status","status_internet":"status_internet","ultima_atualizacao":"ultima_atualizacao"},"stored":["data_acesso_desativado","data_ativacao","data_cancelamento","data_negativacao","id","id_vd_contrato","motivo_cancelamento","status","status_internet","ultima_atualizacao"],"hashed":[],"hash_key":null,"schema":"","validated":[],"settled":["data_acesso_desativado","data_ativacao","data_cancelamento","data_negativacao","id","id_vd_contrato","motivo_cancelamento","status","status_internet","ultima_atualizacao"],"tracked":[],"listed":["data_acesso_desativado","data_ativacao","data_cancelamento","data_negativacao","id","id_vd_contrato","motivo_cancelamento","status","status_internet","ultima_atualizacao"],"unlisted":[],"withheld":[],"source":"api","where":[],"etl_schema":"etl","schema_name":"ixc"}';
ALTER TABLE ixc.ordens_servico
    ADD CONSTRAINT ixc_assets_0d431a01a3d1d8bb CHECK (true) NOT VALID;
COMMENT ON CONSTRAINT ixc_assets_0d431a01a3d1d8bb ON ixc.ordens_servico IS '{"key":"id","names":{"id":"id","data_abertura":"data_abertura","data_fechamento":"data_fechamento","id_assunto":"id_assunto","id_tecnico":"id_tecnico","status":"status","ultima_atualizacao":"ultima_atualizacao"},"stored":["data_abertura","data_fechamento","id","id_assunto","id_tecnico","status","ultima_atualizacao"],"hashed":[],"hash_key":null,"schema":"","validated":[],"settled":["data_abertura","data_fechamento","id","id_assunto","id_tecnico","status","ultima_atualizacao"],"tracked":[],"listed":["data_abertura","data_fechamento","id","id_assunto","id_tecnico","status","ultima_atualizacao"],"unlisted":[],"withheld":[],"source":"api","where":[],"etl_schema":"etl","schema_name":"ixc"}';
ALTER TABLE ixc.contratos_acrescimos
    ADD CONSTRAINT ixc_assets_1449aee58201963d CHECK (true) NOT VALID;
COMMENT ON CONSTRAINT ixc_assets_1449aee58201963d ON ixc.contratos_acrescimos IS '{"key":"id","names":{"id":"id","data_validade":"data_validade","id_contrato":"id_contrato","id_vd_contrato_produtos":"id_vd_contrato_produtos","percentual":"percentual","ultima_atualizacao":"ultima_atualizacao","valor":"valor"},"stored":["data_validade","id","id_contrato","id_vd_contrato_produtos","percentual","ultima_atualizacao","valor"],"hashed":[],"hash_key":null,"schema":"","validated":[],"settled":["data_validade","id","id_contrato","id_vd_contrato_produtos","percentual","ultima_atualizacao","valor"],"tracked":[],"listed":["data_validade","id","id_contrato","id_vd_contrato_produtos","percentual","ultima_atualizacao","valor"],"unlisted":[],"withheld":[],"source":"api","where":[],"etl_schema":"etl","schema_name":"ixc"}';
ALTER TABLE ixc.planos_produtos
    ADD CONSTRAINT ixc_assets_17aec41f0fb2b7d9 CHECK (true) NOT VALID;
COMMENT ON CONSTRAINT ixc_assets_17aec41f0fb2b7d9 ON ixc.planos_produtos IS '{"key":"id","names":{"id":"id","id_contrato":"id_contrato","id_vd_contrato":"id_vd_contrato","qtde":"qtde","ultima_atualizacao":"ultima_atualizacao","valor_unit":"valor_unit"},"stored":["id","id_contrato","id_vd_contrato","qtde","ultima_atualizacao","valor_unit"],"hashed":[],"hash_key":null,"schema":"","validated":[],"settled":["id","id_contrato","id_vd_contrato","qtde","ultima_atualizacao","valor_unit"],"tracked":[],"listed":["id","id_contrato","id_vd_contrato","qtde","ultima_atualizacao","valor_unit"],"unlisted":[],"withheld":[],"source":"api","where":[],"etl_schema":"etl","schema_name":"ixc"}';
ALTER TABLE ixc.kpi_inadimplencia
    ADD CONSTRAINT ixc_assets_1fcf3d01205ae799 CHECK (true) NOT VALID;
COMMENT ON CONSTRAINT ixc_assets_1fcf3d01205ae799 ON ixc.kpi_inadimplencia IS '{"key":"dia","names":{"dia":"dia","faixa":"faixa","titulos":"titulos","valor":"valor","titulos_contratos_ativos":"titulos_contratos_ativos","valor_contratos_ativos":"valor_contratos_ativos","_notes":"_notes","_as_of":"_as_of","_synced_at":"_synced_at"},"stored":[],"hashed":[],"hash_key":null,"schema":"","validated":[],"settled":[],"tracked":[],"listed":[],"unlisted":[],"withheld":[],"source":"metric","where":[],"etl_schema":"etl","schema_name":"ixc"}';
ALTER TABLE ixc.kpi_mrr
    ADD CONSTRAINT ixc_assets_34ae678c056a6ec2 CHECK (true) NOT VALID;
COMMENT ON CONSTRAINT ixc_assets_34ae678c056a6ec2 ON ixc.kpi_mrr IS '{"key":"dia","names":{"dia":"dia","id_plano":"id_plano","plano":"plano","contratos":"contratos","mrr":"mrr","contratos_bloqueados":"contratos_bloqueados","mrr_bloqueado":"mrr_bloqueado","_notes":"_notes","_as_of":"_as_of","_synced_at":"_synced_at"},"stored":[],"hashed":[],"hash_key":null,"schema":"","validated":[],"settled":[],"tracked":[],"listed":[],"unlisted":[],"withheld":[],"source":"metric","where":[],"etl_schema":"etl","schema_name":"ixc"}';
ALTER TABLE ixc.kpi_contratos
    ADD CONSTRAINT ixc_assets_3d72b33eb2d6ef5a CHECK (true) NOT VALID;
COMMENT ON CONSTRAINT ixc_assets_3d72b33eb2d6ef5a ON ixc.kpi_contratos IS '{"key":"mes","names":{"mes":"mes","ativacoes":"ativacoes","cancelamentos":"cancelamentos","churn":"churn","negativados":"negativados","ativos":"ativos","taxa_churn":"taxa_churn","_notes":"_notes","_as_of":"_as_of","_synced_at":"_synced_at"},"stored":[],"hashed":[],"hash_key":null,"schema":"","validated":[],"settled":[],"tracked":[],"listed":[],"unlisted":[],"withheld":[],"source":"metric","where":[],"etl_schema":"etl","schema_name":"ixc"}';
ALTER TABLE ixc.recebimentos
    ADD CONSTRAINT ixc_assets_533be31546e70b89 CHECK (true) NOT VALID;
COMMENT ON CONSTRAINT ixc_assets_533be31546e70b89 ON ixc.recebimentos IS '{"key":"id","names":{"id":"id","credito":"credito","data":"data","tipo_lanc":"tipo_lanc","tipo_recebimento":"tipo_recebimento","ultima_atualizacao":"ultima_atualizacao","valor_liquido_recebido":"valor_liquido_recebido"},"stored":["credito","data","id","tipo_lanc","tipo_recebimento","ultima_atualizacao","valor_liquido_recebido"],"hashed":[],"hash_key":null,"schema":"","validated":[],"settled":["credito","data","id","tipo_lanc","tipo_recebimento","ultima_atualizacao","valor_liquido_recebido"],"tracked":[],"listed":["credito","data","id","tipo_lanc","tipo_recebimento","ultima_atualizacao","valor_liquido_recebido"],"unlisted":[],"withheld":[],"source":"api","where":[],"etl_schema":"etl","schema_name":"ixc"}';
ALTER TABLE ixc.contratos_descontos
    ADD CONSTRAINT ixc_assets_54433f8a918bf019 CHECK (true) NOT VALID;
COMMENT ON CONSTRAINT ixc_assets_54433f8a918bf019 ON ixc.contratos_descontos IS '{"key":"id","names":{"id":"id","data_validade":"data_validade","id_contrato":"id_contrato","id_vd_contrato_produtos":"id_vd_contrato_produtos","percentual":"percentual","ultima_atualizacao":"ultima_atualizacao","valor":"valor"},"stored":["data_validade","id","id_contrato","id_vd_contrato_produtos","percentual","ultima_atualizacao","valor"],"hashed":[],"hash_key":null,"schema":"","validated":[],"settled":["data_validade","id","id_contrato","id_vd_contrato_produtos","percentual","ultima_atualizacao","valor"],"tracked":[],"listed":["data_validade","id","id_contrato","id_vd_contrato_produtos","percentual","ultima_atualizacao","valor"],"unlisted":[],"withheld":[],"source":"api","where":[],"etl_schema":"etl","schema_name":"ixc"}';
ALTER TABLE ixc.planos
    ADD CONSTRAINT ixc_assets_56b047fdee7ff968 CHECK (true) NOT VALID;
COMMENT ON CONSTRAINT ixc_assets_56b047fdee7ff968 ON ixc.planos IS '{"key":"id","names":{"id":"id","nome":"nome","ultima_atualizacao":"ultima_atualizacao"},"stored":["id","nome","ultima_atualizacao"],"hashed":[],"hash_key":null,"schema":"","validated":[],"settled":["id","nome","ultima_atualizacao"],"tracked":[],"listed":["id","nome","ultima_atualizacao"],"unlisted":[],"withheld":[],"source":"api","where":[],"etl_schema":"etl","schema_name":"ixc"}';
ALTER TABLE ixc.cidades
    ADD CONSTRAINT ixc_assets_8900abbee14e57d3 CHECK (true) NOT VALID;
COMMENT ON CONSTRAINT ixc_assets_8900abbee14e57d3 ON ixc.cidades IS '{"key":"id","names":{"id":"id","nome":"nome"},"stored":["id","nome"],"hashed":[],"hash_key":null,"schema":"","validated":[],"settled":["id","nome"],"tracked":[],"listed":["id","nome"],"unlisted":[],"withheld":[],"source":"api","where":[],"etl_schema":"etl","schema_name":"ixc"}';
ALTER TABLE ixc.vendas
    ADD CONSTRAINT ixc_assets_89a0dd495484cd6c CHECK (true) NOT VALID;
COMMENT ON CONSTRAINT ixc_assets_89a0dd495484cd6c ON ixc.vendas IS '{"key":"id","names":{"id":"id","status":"status","ultima_atualizacao":"ultima_atualizacao"},"stored":["id","status","ultima_atualizacao"],"hashed":[],"hash_key":null,"schema":"","validated":[],"settled":["id","status","ultima_atualizacao"],"tracked":[],"listed":["id","status","ultima_atualizacao"],"unlisted":[],"withheld":[],"source":"api","where":[],"etl_schema":"etl","schema_name":"ixc"}';
ALTER TABLE ixc.kpi_ordens_servico
    ADD CONSTRAINT ixc_assets_9a653959ae30bd54 CHECK (true) NOT VALID;
COMMENT ON CONSTRAINT ixc_assets_9a653959ae30bd54 ON ixc.kpi_ordens_servico IS '{"key":"mes","names":{"mes":"mes","id_assunto":"id_assunto","assunto":"assunto","id_tecnico":"id_tecnico","tecnico":"tecnico","ordens":"ordens","mediana_horas":"mediana_horas","_notes":"_notes","_as_of":"_as_of","_synced_at":"_synced_at"},"stored":[],"hashed":[],"hash_key":null,"schema":"","validated":[],"settled":[],"tracked":[],"listed":[],"unlisted":[],"withheld":[],"source":"metric","where":[],"etl_schema":"etl","schema_name":"ixc"}';
ALTER TABLE ixc.titulos
    ADD CONSTRAINT ixc_assets_a6d29e5271c7f311 CHECK (true) NOT VALID;
COMMENT ON CONSTRAINT ixc_assets_a6d29e5271c7f311 ON ixc.titulos IS '{"key":"id","names":{"id":"id","data_vencimento":"data_vencimento","documento":"documento","estornado":"estornado","filial_id":"filial_id","id_contrato":"id_contrato","liberado":"liberado","status":"status","titulo_renegociado":"titulo_renegociado","ultima_atualizacao":"ultima_atualizacao","valor_aberto":"valor_aberto"},"stored":["data_vencimento","documento","estornado","filial_id","id","id_contrato","liberado","status","titulo_renegociado","ultima_atualizacao","valor_aberto"],"hashed":[],"hash_key":null,"schema":"","validated":[],"settled":["data_vencimento","documento","estornado","filial_id","id","id_contrato","liberado","status","titulo_renegociado","ultima_atualizacao","valor_aberto"],"tracked":["filial_id","id","status"],"listed":["data_vencimento","documento","estornado","filial_id","id","id_contrato","liberado","status","titulo_renegociado","ultima_atualizacao","valor_aberto"],"unlisted":[],"withheld":[],"source":"api","where":[],"etl_schema":"etl","schema_name":"ixc"}';
ALTER TABLE ixc.funcionarios
    ADD CONSTRAINT ixc_assets_ed2112ae9837b961 CHECK (true) NOT VALID;
COMMENT ON CONSTRAINT ixc_assets_ed2112ae9837b961 ON ixc.funcionarios IS '{"key":"id","names":{"id":"id","funcionario":"funcionario","ultima_atualizacao":"ultima_atualizacao"},"stored":["funcionario","id","ultima_atualizacao"],"hashed":[],"hash_key":null,"schema":"","validated":[],"settled":["funcionario","id","ultima_atualizacao"],"tracked":[],"listed":["funcionario","id","ultima_atualizacao"],"unlisted":[],"withheld":[],"source":"api","where":[],"etl_schema":"etl","schema_name":"ixc"}';
ALTER TABLE ONLY ixc.ordens_servico
    ADD CONSTRAINT ordens_servico_pkey PRIMARY KEY (id);
ALTER TABLE ONLY ixc.planos
    ADD CONSTRAINT planos_pkey PRIMARY KEY (id);
ALTER TABLE ONLY ixc.planos_produtos
    ADD CONSTRAINT planos_produtos_pkey PRIMARY KEY (id);
ALTER TABLE ONLY ixc.recebimentos
    ADD CONSTRAINT recebimentos_pkey PRIMARY KEY (id);
ALTER TABLE ONLY ixc.titulos_history
    ADD CONSTRAINT titulos_history_pkey PRIMARY KEY (id, _valid_from);
ALTER TABLE ONLY ixc.titulos
    ADD CONSTRAINT titulos_pkey PRIMARY KEY (id);
ALTER TABLE ONLY ixc.vendas
    ADD CONSTRAINT vendas_pkey PRIMARY KEY (id);
ALTER TABLE ONLY norte._ixc_staging_db17e65ba4f1e36a_7a03351e
    ADD CONSTRAINT _ixc_staging_db17e65ba4f1e36a_7a03351e_pkey PRIMARY KEY (id);
ALTER TABLE oeste.kpi_inadimplencia
    ADD CONSTRAINT ixc_assets_5c0511f2540135c6 CHECK (true) NOT VALID;
COMMENT ON CONSTRAINT ixc_assets_5c0511f2540135c6 ON oeste.kpi_inadimplencia IS '{"key":"dia","names":{"dia":"dia","faixa":"faixa","titulos":"titulos","valor":"valor","titulos_contratos_ativos":"titulos_contratos_ativos","valor_contratos_ativos":"valor_contratos_ativos","_notes":"_notes","_as_of":"_as_of","_synced_at":"_synced_at"},"stored":[],"hashed":[],"hash_key":null,"schema":"","validated":[],"settled":[],"tracked":[],"listed":[],"unlisted":[],"withheld":[],"source":"metric","where":[],"etl_schema":"etl","schema_name":"oeste"}';
ALTER TABLE oeste.titulos
    ADD CONSTRAINT ixc_assets_f1bb2440223c378c CHECK (true) NOT VALID;
COMMENT ON CONSTRAINT ixc_assets_f1bb2440223c378c ON oeste.titulos IS '{"key":"id","names":{"id":"id","data_vencimento":"data_vencimento","estornado":"estornado","id_contrato":"id_contrato","liberado":"liberado","obs":"obs","status":"status","titulo_renegociado":"titulo_renegociado","ultima_atualizacao":"ultima_atualizacao","valor_aberto":"valor_aberto"},"stored":["data_vencimento","estornado","id","id_contrato","liberado","obs","status","titulo_renegociado","ultima_atualizacao","valor_aberto"],"hashed":["obs"],"hash_key":"08f8dcb050f03ded","schema":"","validated":[],"settled":["data_vencimento","estornado","id","id_contrato","liberado","obs","status","titulo_renegociado","ultima_atualizacao","valor_aberto"],"tracked":[],"listed":["data_vencimento","estornado","id","id_contrato","liberado","obs","status","titulo_renegociado","ultima_atualizacao","valor_aberto"],"unlisted":[],"withheld":[],"source":"mariadb","where":[],"etl_schema":"etl","schema_name":"oeste"}';
ALTER TABLE ONLY oeste.titulos
    ADD CONSTRAINT titulos_pkey PRIMARY KEY (id);
ALTER TABLE sul.kpi_inadimplencia
    ADD CONSTRAINT ixc_assets_6f915d8fa52a48a8 CHECK (true) NOT VALID;
COMMENT ON CONSTRAINT ixc_assets_6f915d8fa52a48a8 ON sul.kpi_inadimplencia IS '{"key":"dia","names":{"dia":"dia","faixa":"faixa","titulos":"titulos","valor":"valor","titulos_contratos_ativos":"titulos_contratos_ativos","valor_contratos_ativos":"valor_contratos_ativos","_notes":"_notes","_as_of":"_as_of","_synced_at":"_synced_at"},"stored":[],"hashed":[],"hash_key":null,"schema":"","validated":[],"settled":[],"tracked":[],"listed":[],"unlisted":[],"withheld":[],"source":"metric","where":[],"etl_schema":"etl","schema_name":"sul"}';
ALTER TABLE sul.titulos
    ADD CONSTRAINT ixc_assets_e365aa77183ff0a2 CHECK (true) NOT VALID;
COMMENT ON CONSTRAINT ixc_assets_e365aa77183ff0a2 ON sul.titulos IS '{"key":"id","names":{"id":"id","data_vencimento":"data_vencimento","documento":"documento","estornado":"estornado","filial_id":"filial_id","id_contrato":"id_contrato","liberado":"liberado","status":"status","titulo_renegociado":"titulo_renegociado","ultima_atualizacao":"ultima_atualizacao","valor_aberto":"valor_aberto"},"stored":["data_vencimento","documento","estornado","filial_id","id","id_contrato","liberado","status","titulo_renegociado","ultima_atualizacao","valor_aberto"],"hashed":[],"hash_key":null,"schema":"","validated":[],"settled":["data_vencimento","documento","estornado","filial_id","id","id_contrato","liberado","status","titulo_renegociado","ultima_atualizacao","valor_aberto"],"tracked":[],"listed":["data_vencimento","documento","estornado","filial_id","id","id_contrato","liberado","status","titulo_renegociado","ultima_atualizacao","valor_aberto"],"unlisted":[],"withheld":[],"source":"api","where":["documento = 123"],"etl_schema":"etl","schema_name":"sul"}';
ALTER TABLE ONLY sul.titulos
    ADD CONSTRAINT titulos_pkey PRIMARY KEY (id);
ALTER TABLE ONLY todos._ixc_members
    ADD CONSTRAINT _ixc_members_pkey PRIMARY KEY (stream, client);
CREATE INDEX dead_letters_client_resolved_at_idx ON etl.dead_letters USING btree (client, resolved_at) WHERE (resolved_at IS NOT NULL);
CREATE UNIQUE INDEX dead_letters_client_stream_key_idx ON etl.dead_letters USING btree (client, stream, key) WHERE (resolved_at IS NULL);
CREATE INDEX dead_letters_client_stream_key_value_idx ON etl.dead_letters USING btree (client, stream, key_value) WHERE (resolved_at IS NULL);
CREATE INDEX dead_letters_run_id_idx ON etl.dead_letters USING btree (run_id);
CREATE INDEX stream_runs_client_stream_id_idx ON etl.stream_runs USING btree (client, stream, id);
CREATE INDEX stream_runs_run_id_idx ON etl.stream_runs USING btree (run_id);
CREATE INDEX cidades__synced_at_idx ON ixc.cidades USING btree (_synced_at);
CREATE INDEX cidades_rescued ON ixc.cidades USING btree (id) WHERE (_rescued IS NOT NULL);
CREATE INDEX contratos__synced_at_idx ON ixc.contratos USING btree (_synced_at);
CREATE INDEX contratos_acrescimos__synced_at_idx ON ixc.contratos_acrescimos USING btree (_synced_at);
CREATE INDEX contratos_acrescimos_id_contrato_idx ON ixc.contratos_acrescimos USING btree (id_contrato);
CREATE INDEX contratos_acrescimos_rescued ON ixc.contratos_acrescimos USING btree (id) WHERE (_rescued IS NOT NULL);
CREATE INDEX contratos_descontos__synced_at_idx ON ixc.contratos_descontos USING btree (_synced_at);
CREATE INDEX contratos_descontos_id_contrato_idx ON ixc.contratos_descontos USING btree (id_contrato);
CREATE INDEX contratos_descontos_rescued ON ixc.contratos_descontos USING btree (id) WHERE (_rescued IS NOT NULL);
CREATE INDEX contratos_rescued ON ixc.contratos USING btree (id) WHERE (_rescued IS NOT NULL);
CREATE INDEX funcionarios__synced_at_idx ON ixc.funcionarios USING btree (_synced_at);
CREATE INDEX funcionarios_rescued ON ixc.funcionarios USING btree (id) WHERE (_rescued IS NOT NULL);
CREATE INDEX ordens_servico__synced_at_idx ON ixc.ordens_servico USING btree (_synced_at);
CREATE INDEX ordens_servico_rescued ON ixc.ordens_servico USING btree (id) WHERE (_rescued IS NOT NULL);
CREATE INDEX planos__synced_at_idx ON ixc.planos USING btree (_synced_at);
CREATE INDEX planos_produtos__synced_at_idx ON ixc.planos_produtos USING btree (_synced_at);
CREATE INDEX planos_produtos_rescued ON ixc.planos_produtos USING btree (id) WHERE (_rescued IS NOT NULL);
CREATE INDEX planos_rescued ON ixc.planos USING btree (id) WHERE (_rescued IS NOT NULL);
CREATE INDEX recebimentos__synced_at_idx ON ixc.recebimentos USING btree (_synced_at);
CREATE INDEX recebimentos_rescued ON ixc.recebimentos USING btree (id) WHERE (_rescued IS NOT NULL);
CREATE INDEX titulos__synced_at_idx ON ixc.titulos USING btree (_synced_at);
CREATE INDEX titulos_history_coalesce_idx ON ixc.titulos_history USING btree (COALESCE(_valid_to, _valid_from));
CREATE UNIQUE INDEX titulos_history_id_idx ON ixc.titulos_history USING btree (id) WHERE (_valid_to IS NULL);
CREATE INDEX titulos_id_contrato_idx ON ixc.titulos USING btree (id_contrato);
CREATE INDEX titulos_rescued ON ixc.titulos USING btree (id) WHERE (_rescued IS NOT NULL);
CREATE INDEX vendas__synced_at_idx ON ixc.vendas USING btree (_synced_at);
CREATE INDEX vendas_rescued ON ixc.vendas USING btree (id) WHERE (_rescued IS NOT NULL);
CREATE INDEX _ixc_staging_db17e65ba4f1e36a_7a03351e_id_idx ON norte._ixc_staging_db17e65ba4f1e36a_7a03351e USING btree (id) WHERE (_rescued IS NOT NULL);
CREATE INDEX titulos__synced_at_idx ON oeste.titulos USING btree (_synced_at);
CREATE INDEX titulos_id_contrato_idx ON oeste.titulos USING btree (id_contrato);
CREATE INDEX titulos_rescued ON oeste.titulos USING btree (id) WHERE (_rescued IS NOT NULL);
CREATE INDEX titulos__synced_at_idx ON sul.titulos USING btree (_synced_at);
CREATE INDEX titulos_id_contrato_idx ON sul.titulos USING btree (id_contrato);
CREATE INDEX titulos_rescued ON sul.titulos USING btree (id) WHERE (_rescued IS NOT NULL);
ALTER TABLE ONLY etl.dead_letters
    ADD CONSTRAINT dead_letters_run_id_fkey FOREIGN KEY (run_id) REFERENCES etl.pipeline_runs(id);
ALTER TABLE ONLY etl.stream_runs
    ADD CONSTRAINT stream_runs_run_id_fkey FOREIGN KEY (run_id) REFERENCES etl.pipeline_runs(id) ON DELETE CASCADE;
CREATE POLICY filial_1 ON ixc.titulos FOR SELECT TO bi USING ((filial_id = 1));
ALTER TABLE ixc.titulos ENABLE ROW LEVEL SECURITY;
GRANT USAGE ON SCHEMA etl TO ixc_reader_minha_empresa_2b17f015;
GRANT USAGE ON SCHEMA etl TO bi;
GRANT USAGE ON SCHEMA ixc TO ixc_reader_minha_empresa_2b17f015;
GRANT USAGE ON SCHEMA ixc TO bi;
GRANT SELECT ON SEQUENCE etl.reader_mark TO ixc_reader_minha_empresa_2b17f015;
GRANT SELECT ON SEQUENCE etl.reader_mark TO bi;
GRANT SELECT ON TABLE etl.stream_health TO ixc_reader_minha_empresa_2b17f015;
GRANT SELECT ON TABLE etl.stream_health TO bi;
GRANT SELECT ON TABLE ixc.cidades TO ixc_reader_minha_empresa_2b17f015;
GRANT SELECT ON TABLE ixc.cidades TO bi;
GRANT SELECT ON TABLE ixc.contratos TO ixc_reader_minha_empresa_2b17f015;
GRANT SELECT ON TABLE ixc.contratos TO bi;
GRANT SELECT ON TABLE ixc.contratos_acrescimos TO ixc_reader_minha_empresa_2b17f015;
GRANT SELECT ON TABLE ixc.contratos_acrescimos TO bi;
GRANT SELECT ON TABLE ixc.contratos_descontos TO ixc_reader_minha_empresa_2b17f015;
GRANT SELECT ON TABLE ixc.contratos_descontos TO bi;
GRANT SELECT ON TABLE ixc.funcionarios TO ixc_reader_minha_empresa_2b17f015;
GRANT SELECT ON TABLE ixc.funcionarios TO bi;
GRANT SELECT ON TABLE ixc.kpi_contratos TO ixc_reader_minha_empresa_2b17f015;
GRANT SELECT ON TABLE ixc.kpi_contratos TO bi;
GRANT SELECT ON TABLE ixc.kpi_inadimplencia TO ixc_reader_minha_empresa_2b17f015;
GRANT SELECT ON TABLE ixc.kpi_inadimplencia TO bi;
GRANT SELECT ON TABLE ixc.kpi_mrr TO ixc_reader_minha_empresa_2b17f015;
GRANT SELECT ON TABLE ixc.kpi_mrr TO bi;
GRANT SELECT ON TABLE ixc.kpi_ordens_servico TO ixc_reader_minha_empresa_2b17f015;
GRANT SELECT ON TABLE ixc.kpi_ordens_servico TO bi;
GRANT SELECT ON TABLE ixc.ordens_servico TO ixc_reader_minha_empresa_2b17f015;
GRANT SELECT ON TABLE ixc.ordens_servico TO bi;
GRANT SELECT ON TABLE ixc.planos TO ixc_reader_minha_empresa_2b17f015;
GRANT SELECT ON TABLE ixc.planos TO bi;
GRANT SELECT ON TABLE ixc.planos_produtos TO ixc_reader_minha_empresa_2b17f015;
GRANT SELECT ON TABLE ixc.planos_produtos TO bi;
GRANT SELECT ON TABLE ixc.recebimentos TO ixc_reader_minha_empresa_2b17f015;
GRANT SELECT ON TABLE ixc.recebimentos TO bi;
GRANT SELECT ON TABLE ixc.titulos TO ixc_reader_minha_empresa_2b17f015;
GRANT SELECT ON TABLE ixc.titulos TO bi;
GRANT SELECT ON TABLE ixc.titulos_history TO ixc_reader_minha_empresa_2b17f015;
GRANT SELECT ON TABLE ixc.titulos_history TO bi;
GRANT SELECT ON TABLE ixc.vendas TO ixc_reader_minha_empresa_2b17f015;
GRANT SELECT ON TABLE ixc.vendas TO bi;
