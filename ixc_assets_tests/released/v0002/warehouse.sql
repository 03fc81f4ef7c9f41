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
CREATE SCHEMA sul;
CREATE SCHEMA todos;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE etl._ixc_staging_1c8383f0e0b5477c_721f1b61_rejected (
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
    can_retry boolean
);
ALTER TABLE etl.pipeline_runs ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME etl.pipeline_runs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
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
    rows_changed_without_stamp bigint
);
CREATE TABLE etl.stream_states (
    client text NOT NULL,
    stream text NOT NULL,
    strategy text,
    last_full_at timestamp with time zone,
    full_asked_at timestamp with time zone,
    full_due_at timestamp with time zone,
    rechecked_at timestamp with time zone,
    counted_at timestamp with time zone
);
CREATE VIEW etl.stream_health AS
 SELECT latest.client,
    latest.stream,
    latest.status AS last_status,
    latest.started_at AS last_run_at,
    success.finished_at AS last_success_at,
    (checkpoints.metadata ->> 'replication_key_value'::text) AS cursor,
    success.table_rows,
    success.source_rows,
    success.matches_source,
    ( SELECT count(*) AS count
           FROM etl.dead_letters d
          WHERE (((d.client = latest.client) AND (d.stream = latest.stream)) AND (d.resolved_at IS NULL))) AS open_dead_letters,
    success.new_dead_letters,
    success.rescued_values,
    latest.error,
    latest.can_retry,
    state.strategy,
    state.last_full_at,
    state.full_asked_at,
    COALESCE(((state.full_asked_at IS NOT NULL) OR (state.full_due_at < now())), false) AS full_owed,
    state.rechecked_at
   FROM ((((( SELECT max(stream_runs.id) AS latest_id,
            max(stream_runs.id) FILTER (WHERE (stream_runs.status = 'success'::text)) AS success_id
           FROM etl.stream_runs
          WHERE (stream_runs.mode IS DISTINCT FROM 'rows'::text)
          GROUP BY stream_runs.client, stream_runs.stream) ids
     JOIN etl.stream_runs latest ON ((latest.id = ids.latest_id)))
     LEFT JOIN etl.stream_runs success ON ((success.id = ids.success_id)))
     LEFT JOIN etl.stream_states state ON (((state.client = latest.client) AND (state.stream = latest.stream))))
     LEFT JOIN etl.checkpoints ON (((checkpoints.client = latest.client) AND (checkpoints.pipeline = latest.stream))));
ALTER TABLE etl.stream_runs ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME etl.stream_runs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE etl.table_layouts (
    schema_name text NOT NULL,
    table_name text NOT NULL,
    layout jsonb NOT NULL
);
CREATE TABLE ixc._ixc_staging_1c8383f0e0b5477c_721f1b61 (
    id bigint NOT NULL,
    credito numeric,
    ultima_atualizacao timestamp without time zone,
    _rescued jsonb
)
WITH (autovacuum_enabled='false');
CREATE TABLE ixc.cidades (
    id bigint NOT NULL,
    nome text,
    _rescued jsonb,
    _synced_at timestamp with time zone
);
COMMENT ON TABLE ixc.cidades IS 'Cities. uf is the id of a state, not its two letters. Copied from IXC''s cidade. An absent reference is 0. Column notes are model-labelled, from: antoniosaints/ixc-manager. [ixc-assets 271d]';
COMMENT ON COLUMN ixc.cidades.id IS 'The row''s key in IXC. [ixc-assets 5614]';
COMMENT ON COLUMN ixc.cidades._rescued IS 'IXC''s values that did not fit their column''s type, by column. Null if all did. [ixc-assets 382f]';
COMMENT ON COLUMN ixc.cidades._synced_at IS 'When this row was last written here. It stays while the row is unchanged. [ixc-assets 1d1e]';
CREATE TABLE ixc.clientes (
    id bigint NOT NULL,
    razao text,
    email text,
    cnpj_cpf text,
    ultima_atualizacao timestamp without time zone,
    _rescued jsonb,
    _synced_at timestamp with time zone
);
COMMENT ON TABLE ixc.clientes IS 'Customers and prospects. Copied from IXC''s cliente. An absent reference is 0. Column notes are model-labelled, from: IXC''s Postman collection, antoniosaints/ixc-manager. [ixc-assets 4693]';
COMMENT ON COLUMN ixc.clientes.id IS 'The row''s key in IXC. [ixc-assets 5614]';
COMMENT ON COLUMN ixc.clientes.cnpj_cpf IS 'Hashed: a keyed SHA-256 digest of IXC''s value, good for joining and counting. [ixc-assets c59e]';
COMMENT ON COLUMN ixc.clientes._rescued IS 'IXC''s values that did not fit their column''s type, by column. Null if all did. [ixc-assets 382f]';
COMMENT ON COLUMN ixc.clientes._synced_at IS 'When this row was last written here. It stays while the row is unchanged. [ixc-assets 1d1e]';
CREATE TABLE ixc.clientes_history (
    id bigint NOT NULL,
    razao text,
    email text,
    cnpj_cpf text,
    ultima_atualizacao timestamp without time zone,
    _rescued jsonb,
    _valid_from timestamp with time zone NOT NULL,
    _valid_to timestamp with time zone,
    CONSTRAINT ixc_assets_9fbce7e39e5d1f36 CHECK ((_valid_to > _valid_from))
);
COMMENT ON TABLE ixc.clientes_history IS 'One row for each version that a sync saw. Customers and prospects. Copied from IXC''s cliente. An absent reference is 0. Column notes are model-labelled, from: IXC''s Postman collection, antoniosaints/ixc-manager. [ixc-assets 25da]';
COMMENT ON COLUMN ixc.clientes_history.id IS 'The row''s key in IXC. [ixc-assets 5614]';
COMMENT ON COLUMN ixc.clientes_history.cnpj_cpf IS 'Hashed: a keyed SHA-256 digest of IXC''s value, good for joining and counting. [ixc-assets c59e]';
COMMENT ON COLUMN ixc.clientes_history._rescued IS 'IXC''s values that did not fit their column''s type, by column. Null if all did. [ixc-assets 382f]';
COMMENT ON COLUMN ixc.clientes_history._valid_from IS 'When a sync first saw this version of the row. [ixc-assets a7f1]';
COMMENT ON COLUMN ixc.clientes_history._valid_to IS 'When a sync found this version changed or gone. Null for the current one. [ixc-assets 7a4d]';
COMMENT ON CONSTRAINT ixc_assets_9fbce7e39e5d1f36 ON ixc.clientes_history IS '{"key":"id","names":{"id":"id","cnpj_cpf":"cnpj_cpf","email":"email","razao":"razao","ultima_atualizacao":"ultima_atualizacao"},"stored":["cnpj_cpf","email","id","razao","ultima_atualizacao"],"hashed":["cnpj_cpf"],"hash_key":"08f8dcb050f03ded","schema":"afefa3e1c4928c35","validated":["email","id"],"settled":["cnpj_cpf","email","id","razao","ultima_atualizacao"],"tracked":["cnpj_cpf","email","id","razao","ultima_atualizacao"],"listed":["cnpj_cpf","email","id","nome_mae","razao","ultima_atualizacao"],"unlisted":[],"where":[]}';
CREATE TABLE ixc.conexoes (
    radacctid bigint NOT NULL,
    acctstoptime timestamp without time zone,
    _rescued jsonb,
    _synced_at timestamp with time zone
);
COMMENT ON TABLE ixc.conexoes IS 'RADIUS accounting sessions. Can hold tens of millions of rows. Copied from IXC''s radacct. [ixc-assets dde0]';
COMMENT ON COLUMN ixc.conexoes.radacctid IS 'The row''s key in IXC. [ixc-assets 5614]';
COMMENT ON COLUMN ixc.conexoes._rescued IS 'IXC''s values that did not fit their column''s type, by column. Null if all did. [ixc-assets 382f]';
COMMENT ON COLUMN ixc.conexoes._synced_at IS 'When this row was last written here. It stays while the row is unchanged. [ixc-assets 1d1e]';
CREATE TABLE ixc.contratos (
    id bigint NOT NULL,
    status text,
    id_cliente bigint,
    ultima_atualizacao timestamp without time zone,
    _rescued jsonb,
    _synced_at timestamp with time zone
);
COMMENT ON TABLE ixc.contratos IS 'Customer contracts. status: A active, I cancelled, P pre-contract, N blacklisted, D given up. Copied from IXC''s cliente_contrato. An absent reference is 0. Column notes are model-labelled, from: IXC''s Postman collection, antoniosaints/ixc-manager, the joins of public IXC clients. [ixc-assets 5d8b]';
COMMENT ON COLUMN ixc.contratos.id IS 'The row''s key in IXC. [ixc-assets 5614]';
COMMENT ON COLUMN ixc.contratos.status IS 'Codes: P = pre-contract; A = active; I = inactive (how a cancelled contract appears); N = reported to a credit bureau; D = customer gave up. [ixc-assets c5ea]';
COMMENT ON COLUMN ixc.contratos.id_cliente IS 'Refers to clientes.id. An absent reference is 0. [ixc-assets 62a7]';
COMMENT ON COLUMN ixc.contratos._rescued IS 'IXC''s values that did not fit their column''s type, by column. Null if all did. [ixc-assets 382f]';
COMMENT ON COLUMN ixc.contratos._synced_at IS 'When this row was last written here. It stays while the row is unchanged. [ixc-assets 1d1e]';
CREATE TABLE ixc.contratos_history (
    id bigint NOT NULL,
    status text,
    _rescued jsonb,
    _valid_from timestamp with time zone NOT NULL,
    _valid_to timestamp with time zone,
    CONSTRAINT ixc_assets_07d3efb35d24ece1 CHECK ((_valid_to > _valid_from))
);
COMMENT ON TABLE ixc.contratos_history IS 'One row for each version that a sync saw. Customer contracts. status: A active, I cancelled, P pre-contract, N blacklisted, D given up. Copied from IXC''s cliente_contrato. An absent reference is 0. Column notes are model-labelled, from: IXC''s Postman collection, antoniosaints/ixc-manager, the joins of public IXC clients. [ixc-assets 2d53]';
COMMENT ON COLUMN ixc.contratos_history.id IS 'The row''s key in IXC. [ixc-assets 5614]';
COMMENT ON COLUMN ixc.contratos_history.status IS 'Codes: P = pre-contract; A = active; I = inactive (how a cancelled contract appears); N = reported to a credit bureau; D = customer gave up. [ixc-assets c5ea]';
COMMENT ON COLUMN ixc.contratos_history._rescued IS 'IXC''s values that did not fit their column''s type, by column. Null if all did. [ixc-assets 382f]';
COMMENT ON COLUMN ixc.contratos_history._valid_from IS 'When a sync first saw this version of the row. [ixc-assets a7f1]';
COMMENT ON COLUMN ixc.contratos_history._valid_to IS 'When a sync found this version changed or gone. Null for the current one. [ixc-assets 7a4d]';
COMMENT ON CONSTRAINT ixc_assets_07d3efb35d24ece1 ON ixc.contratos_history IS '{"key":"id","names":{"id":"id","id_cliente":"id_cliente","status":"status","ultima_atualizacao":"ultima_atualizacao"},"stored":["id","id_cliente","status","ultima_atualizacao"],"hashed":[],"hash_key":null,"schema":"","validated":[],"settled":["id","id_cliente","status","ultima_atualizacao"],"tracked":["id","status"],"listed":["id","id_cliente","status","ultima_atualizacao"],"unlisted":[],"where":["status in A, I"]}';
CREATE TABLE ixc.ordens_servico (
    id bigint NOT NULL,
    status text,
    mensagem text,
    ultima_atualizacao timestamp without time zone,
    _rescued jsonb,
    _synced_at timestamp with time zone,
    _deleted_at timestamp with time zone
);
COMMENT ON TABLE ixc.ordens_servico IS 'Service orders. The contract is id_contrato_kit; status F is closed. Copied from IXC''s su_oss_chamado. An absent reference is 0. Column notes are model-labelled, from: IXC''s Postman collection, the joins of public IXC clients. [ixc-assets fe04]';
COMMENT ON COLUMN ixc.ordens_servico.id IS 'The row''s key in IXC. [ixc-assets 5614]';
COMMENT ON COLUMN ixc.ordens_servico.status IS 'Codes: A = open; AN = under analysis; EN = forwarded; AS = taken by a technician; AG = scheduled; DS = technician travelling; EX = in execution; F = finished; RAG = to be rescheduled. [ixc-assets fb2c]';
COMMENT ON COLUMN ixc.ordens_servico._rescued IS 'IXC''s values that did not fit their column''s type, by column. Null if all did. [ixc-assets 382f]';
COMMENT ON COLUMN ixc.ordens_servico._synced_at IS 'When this row was last written here. It stays while the row is unchanged. [ixc-assets 1d1e]';
COMMENT ON COLUMN ixc.ordens_servico._deleted_at IS 'When the row was found gone from IXC, if `keep_deleted` kept it. Otherwise null. [ixc-assets 2f1d]';
CREATE TABLE ixc.titulos (
    id bigint NOT NULL,
    status text,
    valor numeric,
    obs text,
    ultima_atualizacao timestamp without time zone,
    _rescued jsonb,
    _synced_at timestamp with time zone
);
COMMENT ON TABLE ixc.titulos IS 'Invoices (accounts receivable). status: A open, R paid, P partly paid, C cancelled. Copied from IXC''s fn_areceber. An absent reference is 0. Column notes are model-labelled, from: IXC''s Postman collection, antoniosaints/ixc-manager, the joins of public IXC clients. [ixc-assets fa9f]';
COMMENT ON COLUMN ixc.titulos.id IS 'The row''s key in IXC. [ixc-assets 5614]';
COMMENT ON COLUMN ixc.titulos.status IS 'Codes: A = open; R = received; P = partly received; C = cancelled. [ixc-assets 4dff]';
COMMENT ON COLUMN ixc.titulos._rescued IS 'IXC''s values that did not fit their column''s type, by column. Null if all did. [ixc-assets 382f]';
COMMENT ON COLUMN ixc.titulos._synced_at IS 'When this row was last written here. It stays while the row is unchanged. [ixc-assets 1d1e]';
CREATE TABLE ixc.vendas (
    id bigint NOT NULL,
    status text,
    ultima_atualizacao timestamp without time zone,
    _rescued jsonb,
    _synced_at timestamp with time zone
);
COMMENT ON TABLE ixc.vendas IS 'Sales and their fiscal documents. Copied from IXC''s vd_saida. An absent reference is 0. Column notes are model-labelled, from: IXC''s Postman collection, antoniosaints/ixc-manager. [ixc-assets 8f34]';
COMMENT ON COLUMN ixc.vendas.id IS 'The row''s key in IXC. [ixc-assets 5614]';
COMMENT ON COLUMN ixc.vendas.status IS 'Codes: A = open; F = finished; C = cancelled; D = denied; AP = awaiting processing; PE = processed with an error. [ixc-assets 8031]';
COMMENT ON COLUMN ixc.vendas._rescued IS 'IXC''s values that did not fit their column''s type, by column. Null if all did. [ixc-assets 382f]';
COMMENT ON COLUMN ixc.vendas._synced_at IS 'When this row was last written here. It stays while the row is unchanged. [ixc-assets 1d1e]';
CREATE TABLE sul.titulos (
    id bigint NOT NULL,
    status text,
    valor numeric,
    obs text,
    ultima_atualizacao timestamp without time zone,
    _rescued jsonb,
    _synced_at timestamp with time zone
);
COMMENT ON TABLE sul.titulos IS 'Invoices (accounts receivable). status: A open, R paid, P partly paid, C cancelled. Copied from IXC''s fn_areceber. An absent reference is 0. Column notes are model-labelled, from: IXC''s Postman collection, antoniosaints/ixc-manager, the joins of public IXC clients. [ixc-assets fa9f]';
COMMENT ON COLUMN sul.titulos.id IS 'The row''s key in IXC. [ixc-assets 5614]';
COMMENT ON COLUMN sul.titulos.status IS 'Codes: A = open; R = received; P = partly received; C = cancelled. [ixc-assets 4dff]';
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
 SELECT NULL::text AS _client,
    NULL::bigint AS id,
    NULL::text AS nome,
    NULL::jsonb AS _rescued,
    NULL::timestamp with time zone AS _synced_at,
    NULL::timestamp with time zone AS _deleted_at
   FROM todos._ixc_members
  WHERE false
UNION ALL
 SELECT 'minha-empresa'::text AS _client,
    cidades.id,
    cidades.nome,
    cidades._rescued,
    cidades._synced_at,
    NULL::timestamp with time zone AS _deleted_at
   FROM ixc.cidades;
COMMENT ON VIEW todos.cidades IS 'The rows of every client, told apart by _client. Cities. uf is the id of a state, not its two letters. Copied from IXC''s cidade. An absent reference is 0. Column notes are model-labelled, from: antoniosaints/ixc-manager. [ixc-assets f638]';
COMMENT ON COLUMN todos.cidades._client IS 'The client that the row belongs to. Keys and references hold only within one client. [ixc-assets e8a4]';
COMMENT ON COLUMN todos.cidades.id IS 'The row''s key in IXC. [ixc-assets 5614]';
COMMENT ON COLUMN todos.cidades._rescued IS 'IXC''s values that did not fit their column''s type, by column. Null if all did. [ixc-assets 382f]';
COMMENT ON COLUMN todos.cidades._synced_at IS 'When this row was last written here. It stays while the row is unchanged. [ixc-assets 1d1e]';
COMMENT ON COLUMN todos.cidades._deleted_at IS 'When the row was found gone from IXC, if `keep_deleted` kept it. Otherwise null. [ixc-assets 2f1d]';
CREATE VIEW todos.clientes AS
 SELECT NULL::text AS _client,
    NULL::bigint AS id,
    NULL::text AS razao,
    NULL::text AS email,
    NULL::text AS cnpj_cpf_hashed,
    NULL::timestamp without time zone AS ultima_atualizacao,
    NULL::jsonb AS _rescued,
    NULL::timestamp with time zone AS _synced_at,
    NULL::timestamp with time zone AS _deleted_at
   FROM todos._ixc_members
  WHERE false
UNION ALL
 SELECT 'minha-empresa'::text AS _client,
    clientes.id,
    clientes.razao,
    clientes.email,
    clientes.cnpj_cpf AS cnpj_cpf_hashed,
    clientes.ultima_atualizacao,
    clientes._rescued,
    clientes._synced_at,
    NULL::timestamp with time zone AS _deleted_at
   FROM ixc.clientes;
COMMENT ON VIEW todos.clientes IS 'The rows of every client, told apart by _client. Customers and prospects. Copied from IXC''s cliente. An absent reference is 0. Column notes are model-labelled, from: IXC''s Postman collection, antoniosaints/ixc-manager. [ixc-assets 1b36]';
COMMENT ON COLUMN todos.clientes._client IS 'The client that the row belongs to. Keys and references hold only within one client. [ixc-assets e8a4]';
COMMENT ON COLUMN todos.clientes.id IS 'The row''s key in IXC. [ixc-assets 5614]';
COMMENT ON COLUMN todos.clientes.cnpj_cpf_hashed IS 'Hashed: a keyed SHA-256 digest of IXC''s value, good for joining and counting. [ixc-assets c59e]';
COMMENT ON COLUMN todos.clientes._rescued IS 'IXC''s values that did not fit their column''s type, by column. Null if all did. [ixc-assets 382f]';
COMMENT ON COLUMN todos.clientes._synced_at IS 'When this row was last written here. It stays while the row is unchanged. [ixc-assets 1d1e]';
COMMENT ON COLUMN todos.clientes._deleted_at IS 'When the row was found gone from IXC, if `keep_deleted` kept it. Otherwise null. [ixc-assets 2f1d]';
CREATE VIEW todos.conexoes AS
 SELECT NULL::text AS _client,
    NULL::bigint AS radacctid,
    NULL::timestamp without time zone AS acctstoptime,
    NULL::jsonb AS _rescued,
    NULL::timestamp with time zone AS _synced_at,
    NULL::timestamp with time zone AS _deleted_at
   FROM todos._ixc_members
  WHERE false
UNION ALL
 SELECT 'minha-empresa'::text AS _client,
    conexoes.radacctid,
    conexoes.acctstoptime,
    conexoes._rescued,
    conexoes._synced_at,
    NULL::timestamp with time zone AS _deleted_at
   FROM ixc.conexoes;
COMMENT ON VIEW todos.conexoes IS 'The rows of every client, told apart by _client. RADIUS accounting sessions. Can hold tens of millions of rows. Copied from IXC''s radacct. [ixc-assets c548]';
COMMENT ON COLUMN todos.conexoes._client IS 'The client that the row belongs to. Keys and references hold only within one client. [ixc-assets e8a4]';
COMMENT ON COLUMN todos.conexoes.radacctid IS 'The row''s key in IXC. [ixc-assets 5614]';
COMMENT ON COLUMN todos.conexoes._rescued IS 'IXC''s values that did not fit their column''s type, by column. Null if all did. [ixc-assets 382f]';
COMMENT ON COLUMN todos.conexoes._synced_at IS 'When this row was last written here. It stays while the row is unchanged. [ixc-assets 1d1e]';
COMMENT ON COLUMN todos.conexoes._deleted_at IS 'When the row was found gone from IXC, if `keep_deleted` kept it. Otherwise null. [ixc-assets 2f1d]';
CREATE VIEW todos.contratos AS
 SELECT NULL::text AS _client,
    NULL::bigint AS id,
    NULL::text AS status,
    NULL::bigint AS id_cliente,
    NULL::timestamp without time zone AS ultima_atualizacao,
    NULL::jsonb AS _rescued,
    NULL::timestamp with time zone AS _synced_at,
    NULL::timestamp with time zone AS _deleted_at
   FROM todos._ixc_members
  WHERE false
UNION ALL
 SELECT 'minha-empresa'::text AS _client,
    contratos.id,
    contratos.status,
    contratos.id_cliente,
    contratos.ultima_atualizacao,
    contratos._rescued,
    contratos._synced_at,
    NULL::timestamp with time zone AS _deleted_at
   FROM ixc.contratos;
COMMENT ON VIEW todos.contratos IS 'The rows of every client, told apart by _client. Customer contracts. status: A active, I cancelled, P pre-contract, N blacklisted, D given up. Copied from IXC''s cliente_contrato. An absent reference is 0. Column notes are model-labelled, from: IXC''s Postman collection, antoniosaints/ixc-manager, the joins of public IXC clients. [ixc-assets 7037]';
COMMENT ON COLUMN todos.contratos._client IS 'The client that the row belongs to. Keys and references hold only within one client. [ixc-assets e8a4]';
COMMENT ON COLUMN todos.contratos.id IS 'The row''s key in IXC. [ixc-assets 5614]';
COMMENT ON COLUMN todos.contratos.status IS 'Codes: P = pre-contract; A = active; I = inactive (how a cancelled contract appears); N = reported to a credit bureau; D = customer gave up. [ixc-assets c5ea]';
COMMENT ON COLUMN todos.contratos.id_cliente IS 'Refers to clientes.id. An absent reference is 0. [ixc-assets 62a7]';
COMMENT ON COLUMN todos.contratos._rescued IS 'IXC''s values that did not fit their column''s type, by column. Null if all did. [ixc-assets 382f]';
COMMENT ON COLUMN todos.contratos._synced_at IS 'When this row was last written here. It stays while the row is unchanged. [ixc-assets 1d1e]';
COMMENT ON COLUMN todos.contratos._deleted_at IS 'When the row was found gone from IXC, if `keep_deleted` kept it. Otherwise null. [ixc-assets 2f1d]';
CREATE VIEW todos.ordens_servico AS
 SELECT NULL::text AS _client,
    NULL::bigint AS id,
    NULL::text AS status,
    NULL::text AS mensagem,
    NULL::timestamp without time zone AS ultima_atualizacao,
    NULL::jsonb AS _rescued,
    NULL::timestamp with time zone AS _synced_at,
    NULL::timestamp with time zone AS _deleted_at
   FROM todos._ixc_members
  WHERE false
UNION ALL
 SELECT 'minha-empresa'::text AS _client,
    ordens_servico.id,
    ordens_servico.status,
    ordens_servico.mensagem,
    ordens_servico.ultima_atualizacao,
    ordens_servico._rescued,
    ordens_servico._synced_at,
    ordens_servico._deleted_at
   FROM ixc.ordens_servico;
COMMENT ON VIEW todos.ordens_servico IS 'The rows of every client, told apart by _client. Service orders. The contract is id_contrato_kit; status F is closed. Copied from IXC''s su_oss_chamado. An absent reference is 0. Column notes are model-labelled, from: IXC''s Postman collection, the joins of public IXC clients. [ixc-assets c386]';
COMMENT ON COLUMN todos.ordens_servico._client IS 'The client that the row belongs to. Keys and references hold only within one client. [ixc-assets e8a4]';
COMMENT ON COLUMN todos.ordens_servico.id IS 'The row''s key in IXC. [ixc-assets 5614]';
COMMENT ON COLUMN todos.ordens_servico.status IS 'Codes: A = open; AN = under analysis; EN = forwarded; AS = taken by a technician; AG = scheduled; DS = technician travelling; EX = in execution; F = finished; RAG = to be rescheduled. [ixc-assets fb2c]';
COMMENT ON COLUMN todos.ordens_servico._rescued IS 'IXC''s values that did not fit their column''s type, by column. Null if all did. [ixc-assets 382f]';
COMMENT ON COLUMN todos.ordens_servico._synced_at IS 'When this row was last written here. It stays while the row is unchanged. [ixc-assets 1d1e]';
COMMENT ON COLUMN todos.ordens_servico._deleted_at IS 'When the row was found gone from IXC, if `keep_deleted` kept it. Otherwise null. [ixc-assets 2f1d]';
CREATE VIEW todos.titulos AS
 SELECT NULL::text AS _client,
    NULL::bigint AS id,
    NULL::text AS status,
    NULL::numeric AS valor,
    NULL::text AS obs,
    NULL::timestamp without time zone AS ultima_atualizacao,
    NULL::jsonb AS _rescued,
    NULL::timestamp with time zone AS _synced_at,
    NULL::timestamp with time zone AS _deleted_at
   FROM todos._ixc_members
  WHERE false
UNION ALL
 SELECT 'minha-empresa'::text AS _client,
    titulos.id,
    titulos.status,
    titulos.valor,
    titulos.obs,
    titulos.ultima_atualizacao,
    titulos._rescued,
    titulos._synced_at,
    NULL::timestamp with time zone AS _deleted_at
   FROM ixc.titulos
UNION ALL
 SELECT 'sul'::text AS _client,
    titulos.id,
    titulos.status,
    titulos.valor,
    titulos.obs,
    titulos.ultima_atualizacao,
    titulos._rescued,
    titulos._synced_at,
    NULL::timestamp with time zone AS _deleted_at
   FROM sul.titulos;
COMMENT ON VIEW todos.titulos IS 'The rows of every client, told apart by _client. Invoices (accounts receivable). status: A open, R paid, P partly paid, C cancelled. Copied from IXC''s fn_areceber. An absent reference is 0. Column notes are model-labelled, from: IXC''s Postman collection, antoniosaints/ixc-manager, the joins of public IXC clients. [ixc-assets 66e4]';
COMMENT ON COLUMN todos.titulos._client IS 'The client that the row belongs to. Keys and references hold only within one client. [ixc-assets e8a4]';
COMMENT ON COLUMN todos.titulos.id IS 'The row''s key in IXC. [ixc-assets 5614]';
COMMENT ON COLUMN todos.titulos.status IS 'Codes: A = open; R = received; P = partly received; C = cancelled. [ixc-assets 4dff]';
COMMENT ON COLUMN todos.titulos._rescued IS 'IXC''s values that did not fit their column''s type, by column. Null if all did. [ixc-assets 382f]';
COMMENT ON COLUMN todos.titulos._synced_at IS 'When this row was last written here. It stays while the row is unchanged. [ixc-assets 1d1e]';
COMMENT ON COLUMN todos.titulos._deleted_at IS 'When the row was found gone from IXC, if `keep_deleted` kept it. Otherwise null. [ixc-assets 2f1d]';
CREATE VIEW todos.vendas AS
 SELECT NULL::text AS _client,
    NULL::bigint AS id,
    NULL::text AS status,
    NULL::timestamp without time zone AS ultima_atualizacao,
    NULL::jsonb AS _rescued,
    NULL::timestamp with time zone AS _synced_at,
    NULL::timestamp with time zone AS _deleted_at
   FROM todos._ixc_members
  WHERE false
UNION ALL
 SELECT 'minha-empresa'::text AS _client,
    vendas.id,
    vendas.status,
    vendas.ultima_atualizacao,
    vendas._rescued,
    vendas._synced_at,
    NULL::timestamp with time zone AS _deleted_at
   FROM ixc.vendas;
COMMENT ON VIEW todos.vendas IS 'The rows of every client, told apart by _client. Sales and their fiscal documents. Copied from IXC''s vd_saida. An absent reference is 0. Column notes are model-labelled, from: IXC''s Postman collection, antoniosaints/ixc-manager. [ixc-assets 8077]';
COMMENT ON COLUMN todos.vendas._client IS 'The client that the row belongs to. Keys and references hold only within one client. [ixc-assets e8a4]';
COMMENT ON COLUMN todos.vendas.id IS 'The row''s key in IXC. [ixc-assets 5614]';
COMMENT ON COLUMN todos.vendas.status IS 'Codes: A = open; F = finished; C = cancelled; D = denied; AP = awaiting processing; PE = processed with an error. [ixc-assets 8031]';
COMMENT ON COLUMN todos.vendas._rescued IS 'IXC''s values that did not fit their column''s type, by column. Null if all did. [ixc-assets 382f]';
COMMENT ON COLUMN todos.vendas._synced_at IS 'When this row was last written here. It stays while the row is unchanged. [ixc-assets 1d1e]';
COMMENT ON COLUMN todos.vendas._deleted_at IS 'When the row was found gone from IXC, if `keep_deleted` kept it. Otherwise null. [ixc-assets 2f1d]';
INSERT INTO etl.checkpoints VALUES ('minha-empresa', 'contratos', '{"mark": {"at": "2026-12-31T14:00:45.920729Z", "clock": "2026-03-11T18:00:00", "latest": {"2": "2026-03-11T12:00:00", "17": "2026-01-18T00:00:00"}, "newest": "2026-03-11T12:00:00"}, "rows": 17, "seal": null, "shape": "75d2bc6b2c34e928", "table": {"oid": 16835, "positions": {"id": 1, "status": 2, "_rescued": 5, "_synced_at": 6, "id_cliente": 3, "ultima_atualizacao": 4}, "written_at": "2026-12-31T14:00:45.963113Z"}, "history": {"oid": 16865, "positions": {"id": 1, "status": 2, "_rescued": 3, "_valid_to": 5, "_valid_from": 4}, "written_at": "2026-12-31T14:00:45.968170Z"}, "refusal": null, "top_key": 17, "base_url": "http://127.0.0.1:18473/webservice/v1", "where_day": "2026-03-11", "changed_at": "2026-12-31T14:00:45.963113Z", "history_is_current": true, "replication_key_value": "2026-03-11 12:00:00"}', '2026-12-31 14:00:45.962659+00');
INSERT INTO etl.checkpoints VALUES ('minha-empresa', 'cidades', '{"mark": {"at": "2026-12-31T14:00:46.038622Z", "clock": "2026-03-11T18:00:00", "latest": {}, "newest": null}, "rows": 20, "seal": null, "shape": "f8b74b474071c80f", "table": {"oid": 16880, "positions": {"id": 1, "nome": 2, "_rescued": 3, "_synced_at": 4}, "written_at": "2026-12-31T14:00:43.194536Z"}, "history": {"oid": null, "positions": {}, "written_at": null}, "refusal": null, "top_key": 20, "base_url": "http://127.0.0.1:18473/webservice/v1", "where_day": "2026-03-11", "changed_at": "2026-12-31T14:00:46.078290Z", "history_is_current": false, "replication_key_value": null}', '2026-12-31 14:00:46.077766+00');
INSERT INTO etl.checkpoints VALUES ('minha-empresa', 'ordens_servico', '{"mark": {"at": "2026-12-31T14:00:46.227675Z", "clock": "2026-03-11T18:00:00", "latest": {"20": "2026-01-21T00:00:00"}, "newest": "2026-01-21T00:00:00"}, "rows": 17, "seal": null, "shape": "bca932b6d65940c9", "table": {"oid": 16935, "positions": {"id": 1, "status": 2, "_rescued": 5, "mensagem": 3, "_synced_at": 6, "_deleted_at": 7, "ultima_atualizacao": 4}, "written_at": "2026-12-31T14:00:46.286412Z"}, "history": {"oid": null, "positions": {}, "written_at": null}, "refusal": null, "top_key": 20, "base_url": "http://127.0.0.1:18473/webservice/v1", "where_day": "2026-03-11", "changed_at": "2026-12-31T14:00:46.286412Z", "history_is_current": false, "replication_key_value": "2026-01-21 00:00:00"}', '2026-12-31 14:00:46.285927+00');
INSERT INTO etl.checkpoints VALUES ('minha-empresa', 'titulos', '{"mark": {"at": "2026-12-31T14:00:46.361747Z", "clock": "2026-03-11T18:00:00", "latest": {"20": "2026-01-21T00:00:00"}, "newest": "2026-01-21T00:00:00"}, "rows": 20, "seal": null, "shape": "f45684f9e8d2eb91", "table": {"oid": 16968, "positions": {"id": 1, "obs": 4, "valor": 3, "status": 2, "_rescued": 6, "_synced_at": 7, "ultima_atualizacao": 5}, "written_at": "2026-12-31T14:00:43.568809Z"}, "history": {"oid": null, "positions": {}, "written_at": null}, "refusal": null, "top_key": 20, "base_url": "http://127.0.0.1:18473/webservice/v1", "where_day": "2026-03-11", "changed_at": "2026-12-31T14:00:46.400162Z", "history_is_current": false, "replication_key_value": "2026-01-21 00:00:00"}', '2026-12-31 14:00:46.399701+00');
INSERT INTO etl.checkpoints VALUES ('minha-empresa', 'vendas', '{"mark": {"at": "2026-12-31T14:00:43.655307Z", "clock": "2026-03-10T12:00:00", "latest": {"11": "2026-01-12T00:00:00", "12": "2026-01-13T00:00:00", "13": "2026-01-14T00:00:00", "14": "2026-01-15T00:00:00", "15": "2026-01-16T00:00:00", "16": "2026-01-17T00:00:00", "17": "2026-01-18T00:00:00", "18": "2026-01-19T00:00:00", "19": "2026-01-20T00:00:00", "20": "2026-01-21T00:00:00"}, "newest": "2026-01-21T00:00:00"}, "rows": 20, "seal": null, "shape": "2f93373ea0f123e6", "table": {"oid": 17001, "positions": {"id": 1, "status": 2, "_rescued": 4, "_synced_at": 5, "ultima_atualizacao": 3}, "written_at": "2026-12-31T14:00:43.720658Z"}, "history": {"oid": null, "positions": {}, "written_at": null}, "refusal": {"day": "2026-03-11", "tolerated": 4, "max_deletes": "Quota(rows=6, percent=0)", "owes_reload": false}, "top_key": 20, "base_url": "http://127.0.0.1:18473/webservice/v1", "where_day": "2026-03-10", "changed_at": "2026-12-31T14:00:46.525400Z", "history_is_current": false, "replication_key_value": "2026-01-21 00:00:00"}', '2026-12-31 14:00:46.524908+00');
INSERT INTO etl.checkpoints VALUES ('minha-empresa', 'conexoes', '{"mark": {"at": "2026-12-31T14:00:46.600233Z", "clock": "2026-03-11T18:00:00", "latest": {"17": "2026-01-18T00:00:00"}, "newest": "2026-01-18T00:00:00"}, "rows": 20, "seal": null, "shape": "8a0f4b2c20f08715", "table": {"oid": 17032, "positions": {"_rescued": 3, "radacctid": 1, "_synced_at": 4, "acctstoptime": 2}, "written_at": "2026-12-31T14:00:43.866197Z"}, "history": {"oid": null, "positions": {}, "written_at": null}, "refusal": null, "top_key": 20, "base_url": "http://127.0.0.1:18473/webservice/v1", "where_day": "2026-03-11", "changed_at": "2026-12-31T14:00:46.639485Z", "history_is_current": false, "replication_key_value": "2026-01-18 00:00:00"}', '2026-12-31 14:00:46.639019+00');
INSERT INTO etl.checkpoints VALUES ('minha-empresa', 'clientes', '{"mark": {"at": "2026-12-31T14:00:45.765160Z", "clock": "2026-03-11T18:00:00", "latest": {"1": "2026-03-11T12:00:00", "3": "2026-03-11T12:00:00", "20": "2026-01-21T00:00:00"}, "newest": "2026-03-11T12:00:00"}, "rows": 18, "seal": null, "shape": "a2a12fcb5a438150", "table": {"oid": 16783, "positions": {"id": 1, "email": 3, "razao": 2, "_rescued": 6, "cnpj_cpf": 4, "_synced_at": 7, "ultima_atualizacao": 5}, "written_at": "2026-12-31T14:00:45.831080Z"}, "history": {"oid": 16812, "positions": {"id": 1, "email": 3, "razao": 2, "_rescued": 6, "cnpj_cpf": 4, "_valid_to": 8, "_valid_from": 7, "ultima_atualizacao": 5}, "written_at": "2026-12-31T14:00:45.837097Z"}, "refusal": null, "top_key": 20, "base_url": "http://127.0.0.1:18473/webservice/v1", "where_day": "2026-03-11", "changed_at": "2026-12-31T14:00:45.831080Z", "history_is_current": true, "replication_key_value": "2026-03-11 12:00:00"}', '2026-12-31 14:00:45.830582+00');
INSERT INTO etl.checkpoints VALUES ('sul', 'titulos', '{"mark": {"at": "2026-12-31T14:00:46.861666Z", "clock": "2026-03-11T18:00:00", "latest": {"20": "2026-01-21T00:00:00"}, "newest": "2026-01-21T00:00:00"}, "rows": 20, "seal": null, "shape": "fe148428d3f866a3", "table": {"oid": 17065, "positions": {"id": 1, "obs": 4, "valor": 3, "status": 2, "_rescued": 6, "_synced_at": 7, "ultima_atualizacao": 5}, "written_at": "2026-12-31T14:00:44.197334Z"}, "history": {"oid": null, "positions": {}, "written_at": null}, "refusal": null, "top_key": 20, "base_url": "http://127.0.0.1:18473/webservice/v1", "where_day": "2026-03-11", "changed_at": "2026-12-31T14:00:46.899263Z", "history_is_current": false, "replication_key_value": "2026-01-21 00:00:00"}', '2026-12-31 14:00:46.898817+00');
INSERT INTO etl.dead_letters OVERRIDING SYSTEM VALUE VALUES (1, 1, 'minha-empresa', 'clientes', '3', 3, '{"id": "3", "email": "", "razao": "Cliente 3", "cnpj_cpf": "555219509b122596dba11d70780fe97345f179ba9e80bfc9f3ff5f5a1c10dfe8", "ultima_atualizacao": "2026-01-04 00:00:00"}', '[{"loc": ["email"], "msg": "Input should be a valid string", "type": "string_type"}]', '2026-12-31 14:00:42.870288+00', '2026-12-31 14:00:45.830582+00');
INSERT INTO etl.dead_letters OVERRIDING SYSTEM VALUE VALUES (2, 10, 'minha-empresa', 'clientes', '4', 4, '{"id": "4", "email": "", "razao": "Cliente 4", "cnpj_cpf": "dd42b3e16405ed81f1f4623a21cebf3f7dddbe6fba070c2be82056beffef216a", "ultima_atualizacao": "2026-01-05 00:00:00"}', '[{"loc": ["email"], "msg": "Input should be a valid string", "type": "string_type"}]', '2026-12-31 14:00:42.870288+00', NULL);
INSERT INTO etl.deleted_rows VALUES ('minha-empresa', 'clientes', 5, '2026-12-31 14:00:45.83108+00');
INSERT INTO etl.deleted_rows VALUES ('minha-empresa', 'ordens_servico', 1, '2026-12-31 14:00:46.286412+00');
INSERT INTO etl.deleted_rows VALUES ('minha-empresa', 'ordens_servico', 2, '2026-12-31 14:00:46.286412+00');
INSERT INTO etl.deleted_rows VALUES ('minha-empresa', 'ordens_servico', 3, '2026-12-31 14:00:46.286412+00');
INSERT INTO etl.ixc_assets_version VALUES ('0002');
INSERT INTO etl.pipeline_runs OVERRIDING SYSTEM VALUE VALUES (1, 'minha-empresa', '5c3574dc-ff7a-4e43-af19-d598c0aedbef', 'failed', '2026-12-31 14:00:42.739443+00', '2026-12-31 14:00:43.88222+00', 0, NULL, NULL);
INSERT INTO etl.pipeline_runs OVERRIDING SYSTEM VALUE VALUES (9, 'sul', '347b7d7d-d66c-4b8f-aa3a-9f5d695d41f4', 'success', '2026-12-31 14:00:44.128204+00', '2026-12-31 14:00:44.213765+00', 0, NULL, NULL);
INSERT INTO etl.pipeline_runs OVERRIDING SYSTEM VALUE VALUES (10, 'minha-empresa', '11bb5f9c-4479-41cc-b2f2-ec26597f3cb1', 'failed', '2026-12-31 14:00:45.710432+00', '2026-12-31 14:00:46.648325+00', 0, NULL, NULL);
INSERT INTO etl.pipeline_runs OVERRIDING SYSTEM VALUE VALUES (18, 'sul', '0fe3f096-0a4b-45a5-8ff9-d4fbaa82456f', 'success', '2026-12-31 14:00:46.85179+00', '2026-12-31 14:00:46.908075+00', 0, NULL, NULL);
INSERT INTO etl.staged_loads VALUES ('minha-empresa', 'movimentos_financeiros', 'ixc', '_ixc_staging_1c8383f0e0b5477c_721f1b61', 'dcf4e062af02622a', '{"done": [[-1, 10]], "mark": {"at": "2026-12-31T14:00:43.275562Z", "clock": "2026-03-10T12:00:00", "latest": {"16": "2026-01-17T00:00:00", "17": "2026-01-18T00:00:00", "18": "2026-01-19T00:00:00", "19": "2026-01-20T00:00:00", "20": "2026-01-21T00:00:00"}, "newest": "2026-01-21T00:00:00"}, "names": {"id": "id", "credito": "credito", "ultima_atualizacao": "ultima_atualizacao"}, "listed": ["credito", "id", "ultima_atualizacao"], "ceiling": "2026-01-21T00:00:00", "lacking": [], "repeated": 0, "extracted": 10}', '2026-12-31 14:00:43.333412+00', '2026-12-31 14:00:43.312904+00');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (18, 18, 'sul', 'titulos', 'success', 'VERIFY', 'delta', '2026-12-31 14:00:46.853512+00', '2026-12-31 14:00:46.907815+00', 6, 0, 0, 5, 0, 1, 0, 20, 20, true, 0, 1, '2026-01-21 00:00:00', '2026-01-21 00:00:00', 4, '{"load": 0.005185, "verify": 0.001578, "extract": 0.035673, "validate": 0.000234}', NULL, NULL, 0);
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (1, 1, 'minha-empresa', 'clientes', 'success', 'VERIFY', 'full', '2026-12-31 14:00:42.743017+00', '2026-12-31 14:00:42.89856+00', 20, 18, 0, 0, 2, 0, 0, 18, 20, true, 2, 0, NULL, '2026-01-21 00:00:00', 4, '{"load": 0.013424, "verify": 0.0025, "extract": 0.074347, "validate": 0.001184}', NULL, NULL, 0);
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (11, 10, 'minha-empresa', 'contratos', 'success', 'VERIFY', 'delta', '2026-12-31 14:00:45.912805+00', '2026-12-31 14:00:45.973617+00', 18, 0, 1, 16, 0, 1, 0, 17, 17, true, 0, 0, '2026-01-18 00:00:00', '2026-03-11 12:00:00', 5, '{"load": 0.00647, "verify": 0.002137, "extract": 0.043408, "validate": 0.000649}', NULL, NULL, 0);
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (2, 1, 'minha-empresa', 'contratos', 'success', 'VERIFY', 'full', '2026-12-31 14:00:42.973906+00', '2026-12-31 14:00:43.065875+00', 17, 17, 0, 0, 0, 0, 0, 17, 17, true, 0, 0, NULL, '2026-01-18 00:00:00', 5, '{"load": 0.012249, "verify": 0.002043, "extract": 0.062809, "validate": 0.00059}', NULL, NULL, 0);
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (16, 10, 'minha-empresa', 'vendas', 'success', 'VERIFY', 'delta', '2026-12-31 14:00:46.47372+00', '2026-12-31 14:00:46.534411+00', 1, 0, 0, 1, 0, 0, 0, 20, 12, false, 0, 0, '2026-01-21 00:00:00', '2026-01-21 00:00:00', 6, '{"load": 0.005476, "verify": 0.001652, "extract": 0.043881, "validate": 0.000584}', 'IXC no longer lists 8 of the table''s 20 rows, too many to remove unasked, so none was removed. If the API user lost sight of a branch, restore its access. If the rows are really gone, or you narrowed `where`, run `ixc-assets sync --client minha-empresa --stream vendas --allow-mass-delete`, or set `allow_mass_delete` in the Launchpad.', false, 0);
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (3, 1, 'minha-empresa', 'cidades', 'success', 'VERIFY', 'full', '2026-12-31 14:00:43.129882+00', '2026-12-31 14:00:43.209536+00', 20, 20, 0, 0, 0, 0, 0, 20, 20, true, 0, 0, NULL, NULL, 3, '{"load": 0.006069, "verify": 0.001714, "extract": 0.059228, "validate": 0.000255}', NULL, NULL, 0);
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (12, 10, 'minha-empresa', 'cidades', 'success', 'VERIFY', 'full', '2026-12-31 14:00:46.032087+00', '2026-12-31 14:00:46.086607+00', 20, 0, 0, 20, 0, 0, 0, 20, 20, true, 0, 0, NULL, NULL, 3, '{"load": 0.004928, "verify": 0.001499, "extract": 0.03927, "validate": 0.000277}', NULL, NULL, 0);
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (4, 1, 'minha-empresa', 'movimentos_financeiros', 'failed', 'EXTRACT', 'full', '2026-12-31 14:00:43.271772+00', '2026-12-31 14:00:43.3359+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 6, NULL, 'IXC says that the resource is not available. Check `api_endpoint`, and that the API user''s group may list it.', false, NULL);
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (13, 10, 'minha-empresa', 'movimentos_financeiros', 'failed', 'EXTRACT', 'full', '2026-12-31 14:00:46.146423+00', '2026-12-31 14:00:46.201766+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 4, NULL, 'IXC says that the resource is not available. Check `api_endpoint`, and that the API user''s group may list it.', false, NULL);
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (5, 1, 'minha-empresa', 'ordens_servico', 'success', 'VERIFY', 'full', '2026-12-31 14:00:43.356158+00', '2026-12-31 14:00:43.439063+00', 20, 20, 0, 0, 0, 0, 0, 20, 20, true, 0, 0, NULL, '2026-01-21 00:00:00', 4, '{"load": 0.007639, "verify": 0.001895, "extract": 0.059626, "validate": 0.000538}', NULL, NULL, 0);
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (17, 10, 'minha-empresa', 'conexoes', 'success', 'VERIFY', 'delta', '2026-12-31 14:00:46.593341+00', '2026-12-31 14:00:46.648073+00', 4, 0, 0, 4, 0, 0, 0, 20, 20, true, 0, 0, '2026-01-18 00:00:00', '2026-01-18 00:00:00', 4, '{"load": 0.005349, "verify": 0.001402, "extract": 0.038073, "validate": 0.000529}', NULL, NULL, 0);
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (6, 1, 'minha-empresa', 'titulos', 'success', 'VERIFY', 'full', '2026-12-31 14:00:43.500102+00', '2026-12-31 14:00:43.585204+00', 20, 20, 0, 0, 0, 0, 0, 20, 20, true, 0, 1, NULL, '2026-01-21 00:00:00', 4, '{"load": 0.007114, "verify": 0.001818, "extract": 0.062258, "validate": 0.000717}', NULL, NULL, 0);
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (14, 10, 'minha-empresa', 'ordens_servico', 'success', 'VERIFY', 'delta', '2026-12-31 14:00:46.220919+00', '2026-12-31 14:00:46.295797+00', 18, 0, 0, 17, 0, 1, 3, 17, 17, true, 0, 0, '2026-01-21 00:00:00', '2026-01-21 00:00:00', 9, '{"load": 0.005607, "verify": 0.001878, "extract": 0.058296, "validate": 0.00079}', NULL, NULL, 0);
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (7, 1, 'minha-empresa', 'vendas', 'success', 'VERIFY', 'full', '2026-12-31 14:00:43.651548+00', '2026-12-31 14:00:43.735411+00', 20, 20, 0, 0, 0, 0, 0, 20, 20, true, 0, 0, NULL, '2026-01-21 00:00:00', 4, '{"load": 0.005911, "verify": 0.001741, "extract": 0.061323, "validate": 0.000502}', NULL, NULL, 0);
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (8, 1, 'minha-empresa', 'conexoes', 'success', 'VERIFY', 'full', '2026-12-31 14:00:43.796216+00', '2026-12-31 14:00:43.881939+00', 20, 20, 0, 0, 0, 0, 0, 20, 20, true, 0, 0, NULL, '2026-01-18 00:00:00', 4, '{"load": 0.00695, "verify": 0.001735, "extract": 0.061487, "validate": 0.000472}', NULL, NULL, 0);
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (15, 10, 'minha-empresa', 'titulos', 'success', 'VERIFY', 'delta', '2026-12-31 14:00:46.355193+00', '2026-12-31 14:00:46.409078+00', 6, 0, 0, 5, 0, 1, 0, 20, 20, true, 0, 1, '2026-01-21 00:00:00', '2026-01-21 00:00:00', 4, '{"load": 0.00524, "verify": 0.001708, "extract": 0.038382, "validate": 0.000658}', NULL, NULL, 0);
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (9, 9, 'sul', 'titulos', 'success', 'VERIFY', 'full', '2026-12-31 14:00:44.130046+00', '2026-12-31 14:00:44.213485+00', 20, 20, 0, 0, 0, 0, 0, 20, 20, true, 0, 1, NULL, '2026-01-21 00:00:00', 4, '{"load": 0.005875, "verify": 0.002421, "extract": 0.058784, "validate": 0.000181}', NULL, NULL, 0);
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (10, 10, 'minha-empresa', 'clientes', 'success', 'VERIFY', 'delta', '2026-12-31 14:00:45.712634+00', '2026-12-31 14:00:45.844095+00', 23, 1, 1, 16, 1, 4, 1, 18, 19, true, 0, 0, '2026-01-21 00:00:00', '2026-03-11 12:00:00', 10, '{"load": 0.007615, "verify": 0.002136, "extract": 0.068019, "validate": 0.001732}', NULL, NULL, 0);
INSERT INTO etl.stream_states VALUES ('minha-empresa', 'clientes', 'delta', '2026-12-31 14:00:42.885512+00', NULL, '2027-01-04 23:55:00+00', '2026-03-10 15:00:00+00', '2026-03-11 21:00:00+00');
INSERT INTO etl.stream_states VALUES ('minha-empresa', 'contratos', 'delta', '2026-12-31 14:00:43.057675+00', NULL, '2027-01-04 23:55:00+00', '2026-03-11 21:00:00+00', '2026-03-11 21:00:00+00');
INSERT INTO etl.stream_states VALUES ('minha-empresa', 'cidades', 'full', '2026-12-31 14:00:46.083941+00', NULL, NULL, '2026-03-11 21:00:00+00', '2026-03-11 21:00:00+00');
INSERT INTO etl.stream_states VALUES ('minha-empresa', 'ordens_servico', 'delta', '2026-12-31 14:00:43.430553+00', NULL, '2027-01-04 23:55:00+00', '2026-03-11 21:00:00+00', '2026-03-11 21:00:00+00');
INSERT INTO etl.stream_states VALUES ('minha-empresa', 'titulos', 'delta', '2026-12-31 14:00:43.576736+00', NULL, '2027-01-04 23:55:00+00', '2026-03-11 21:00:00+00', '2026-03-11 21:00:00+00');
INSERT INTO etl.stream_states VALUES ('minha-empresa', 'vendas', 'delta', '2026-12-31 14:00:43.727375+00', NULL, '2027-01-04 23:55:00+00', '2026-03-11 21:00:00+00', NULL);
INSERT INTO etl.stream_states VALUES ('minha-empresa', 'conexoes', 'delta', '2026-12-31 14:00:43.87411+00', NULL, NULL, '2026-03-11 21:00:00+00', '2026-03-11 21:00:00+00');
INSERT INTO etl.stream_states VALUES ('sul', 'titulos', 'delta', '2026-12-31 14:00:44.204672+00', NULL, '2027-01-05 01:51:00+00', '2026-03-11 21:00:00+00', '2026-03-11 21:00:00+00');
INSERT INTO ixc._ixc_staging_1c8383f0e0b5477c_721f1b61 VALUES (1, 1.00, '2026-01-02 00:00:00', NULL);
INSERT INTO ixc._ixc_staging_1c8383f0e0b5477c_721f1b61 VALUES (2, 2.00, '2026-01-03 00:00:00', NULL);
INSERT INTO ixc._ixc_staging_1c8383f0e0b5477c_721f1b61 VALUES (3, 3.00, '2026-01-04 00:00:00', NULL);
INSERT INTO ixc._ixc_staging_1c8383f0e0b5477c_721f1b61 VALUES (4, 4.00, '2026-01-05 00:00:00', NULL);
INSERT INTO ixc._ixc_staging_1c8383f0e0b5477c_721f1b61 VALUES (5, 5.00, '2026-01-06 00:00:00', NULL);
INSERT INTO ixc._ixc_staging_1c8383f0e0b5477c_721f1b61 VALUES (6, 6.00, '2026-01-07 00:00:00', NULL);
INSERT INTO ixc._ixc_staging_1c8383f0e0b5477c_721f1b61 VALUES (7, 7.00, '2026-01-08 00:00:00', NULL);
INSERT INTO ixc._ixc_staging_1c8383f0e0b5477c_721f1b61 VALUES (8, 8.00, '2026-01-09 00:00:00', NULL);
INSERT INTO ixc._ixc_staging_1c8383f0e0b5477c_721f1b61 VALUES (9, 9.00, '2026-01-10 00:00:00', NULL);
INSERT INTO ixc._ixc_staging_1c8383f0e0b5477c_721f1b61 VALUES (10, 10.00, '2026-01-11 00:00:00', NULL);
INSERT INTO ixc.cidades VALUES (1, 'São João 1', NULL, '2026-12-31 14:00:43.194536+00');
INSERT INTO ixc.cidades VALUES (2, 'São João 2', NULL, '2026-12-31 14:00:43.194536+00');
INSERT INTO ixc.cidades VALUES (3, 'São João 3', NULL, '2026-12-31 14:00:43.194536+00');
INSERT INTO ixc.cidades VALUES (4, 'São João 4', NULL, '2026-12-31 14:00:43.194536+00');
INSERT INTO ixc.cidades VALUES (5, 'São João 5', NULL, '2026-12-31 14:00:43.194536+00');
INSERT INTO ixc.cidades VALUES (6, 'São João 6', NULL, '2026-12-31 14:00:43.194536+00');
INSERT INTO ixc.cidades VALUES (7, 'São João 7', NULL, '2026-12-31 14:00:43.194536+00');
INSERT INTO ixc.cidades VALUES (8, 'São João 8', NULL, '2026-12-31 14:00:43.194536+00');
INSERT INTO ixc.cidades VALUES (9, 'São João 9', NULL, '2026-12-31 14:00:43.194536+00');
INSERT INTO ixc.cidades VALUES (10, 'São João 10', NULL, '2026-12-31 14:00:43.194536+00');
INSERT INTO ixc.cidades VALUES (11, 'São João 11', NULL, '2026-12-31 14:00:43.194536+00');
INSERT INTO ixc.cidades VALUES (12, 'São João 12', NULL, '2026-12-31 14:00:43.194536+00');
INSERT INTO ixc.cidades VALUES (13, 'São João 13', NULL, '2026-12-31 14:00:43.194536+00');
INSERT INTO ixc.cidades VALUES (14, 'São João 14', NULL, '2026-12-31 14:00:43.194536+00');
INSERT INTO ixc.cidades VALUES (15, 'São João 15', NULL, '2026-12-31 14:00:43.194536+00');
INSERT INTO ixc.cidades VALUES (16, 'São João 16', NULL, '2026-12-31 14:00:43.194536+00');
INSERT INTO ixc.cidades VALUES (17, 'São João 17', NULL, '2026-12-31 14:00:43.194536+00');
INSERT INTO ixc.cidades VALUES (18, 'São João 18', NULL, '2026-12-31 14:00:43.194536+00');
INSERT INTO ixc.cidades VALUES (19, 'São João 19', NULL, '2026-12-31 14:00:43.194536+00');
INSERT INTO ixc.cidades VALUES (20, 'São João 20', NULL, '2026-12-31 14:00:43.194536+00');
INSERT INTO ixc.clientes VALUES (2, 'Cliente 2', 'c2@example.com', 'ba9f97d5ec43f55ac66f7fe97b09f9fb86829b1f365342beb92649068cbdf9ae', '2026-01-03 00:00:00', NULL, '2026-12-31 14:00:42.870768+00');
INSERT INTO ixc.clientes VALUES (6, 'Cliente 6', 'c6@example.com', '89768fc3cbecf00515857b0bf85c7404781a23532dcf295d5e774eec38f668bd', '2026-01-07 00:00:00', NULL, '2026-12-31 14:00:42.870768+00');
INSERT INTO ixc.clientes VALUES (7, 'Cliente 7', 'c7@example.com', 'f9a7c341c55e7ba5c30b28d7247aab1896bab1bda4c41b52b6af0061e81ad834', '2026-01-08 00:00:00', NULL, '2026-12-31 14:00:42.870768+00');
INSERT INTO ixc.clientes VALUES (8, 'Cliente 8', 'c8@example.com', '1eccd1af74d87ac5be1a2881dc03b4f0b801a1bc16ae5c67f992a8a7b9987221', '2026-01-09 00:00:00', NULL, '2026-12-31 14:00:42.870768+00');
INSERT INTO ixc.clientes VALUES (9, 'Cliente 9', 'c9@example.com', 'ee4fc92c1bc3a05c1367ec8c9c70da91d31babb3bc9d22a686160750d853e381', '2026-01-10 00:00:00', NULL, '2026-12-31 14:00:42.870768+00');
INSERT INTO ixc.clientes VALUES (10, 'Cliente 10', 'c10@example.com', '662d239abad9736f19469ce7f9d9b666873b9a990fc7bbdbfd07f6333b14c1a2', '2026-01-11 00:00:00', NULL, '2026-12-31 14:00:42.870768+00');
INSERT INTO ixc.clientes VALUES (11, 'Cliente 11', 'c11@example.com', 'd9c2d80e0295fe33eea59f469d0dea58232931a9bad5f867dff72542a5481ac7', '2026-01-12 00:00:00', NULL, '2026-12-31 14:00:42.870768+00');
INSERT INTO ixc.clientes VALUES (12, 'Cliente 12', 'c12@example.com', '66b4641b3544022ff16ccbbcce86df9079e58d4723ca8b8e721c432f9178f102', '2026-01-13 00:00:00', NULL, '2026-12-31 14:00:42.870768+00');
INSERT INTO ixc.clientes VALUES (13, 'Cliente 13', 'c13@example.com', 'bf42a2aef5a1979cb95f7c15df637585ee40a81cc6e0e22763bde806d0cac690', '2026-01-14 00:00:00', NULL, '2026-12-31 14:00:42.870768+00');
INSERT INTO ixc.clientes VALUES (14, 'Cliente 14', 'c14@example.com', 'a1a2b1e4f9cd2044befaca28c148fda029445d8a67e5a763a85ec1c7091d41aa', '2026-01-15 00:00:00', NULL, '2026-12-31 14:00:42.870768+00');
INSERT INTO ixc.clientes VALUES (15, 'Cliente 15', 'c15@example.com', 'f85533f8a0d3e7346c38d68bd3724a5959a03ab1ea2b4ae534d4854fc131234b', '2026-01-16 00:00:00', NULL, '2026-12-31 14:00:42.870768+00');
INSERT INTO ixc.clientes VALUES (16, 'Cliente 16', 'c16@example.com', '9dce7a4cba086b6b534e33c96d190eda8d12b831d88f6a83795a957a73c89cd4', '2026-01-17 00:00:00', NULL, '2026-12-31 14:00:42.870768+00');
INSERT INTO ixc.clientes VALUES (17, 'Cliente 17', 'c17@example.com', '7a1d197d43086a2ce8bcd6d084255835b631a0d010d0c6d10157b1ebb9a42f35', '2026-01-18 00:00:00', NULL, '2026-12-31 14:00:42.870768+00');
INSERT INTO ixc.clientes VALUES (18, 'Cliente 18', 'c18@example.com', '49df2573c70244b2687ed5693387f024376d6425649ed1a8cdf833a7041c6098', '2026-01-19 00:00:00', NULL, '2026-12-31 14:00:42.870768+00');
INSERT INTO ixc.clientes VALUES (19, 'Cliente 19', 'c19@example.com', '0c14aac53955cf5a9d6fe5d6d3b3d496cbc9394b75711954be2879d60df6cb4d', '2026-01-20 00:00:00', NULL, '2026-12-31 14:00:42.870768+00');
INSERT INTO ixc.clientes VALUES (20, 'Cliente 20', 'c20@example.com', '0000e344ce7b42b8cc2768582755c44cf1bd9e30027efdd41ac04bf418249527', '2026-01-21 00:00:00', NULL, '2026-12-31 14:00:42.870768+00');
INSERT INTO ixc.clientes VALUES (1, 'Cliente Um', 'c1@example.com', 'daccc5caf69132ec8ac16af8c94ab371eb21571778a7af15566b51169c9500f4', '2026-03-11 12:00:00', NULL, '2026-12-31 14:00:45.83108+00');
INSERT INTO ixc.clientes VALUES (3, 'Cliente 3', 'c3@example.com', '555219509b122596dba11d70780fe97345f179ba9e80bfc9f3ff5f5a1c10dfe8', '2026-03-11 12:00:00', NULL, '2026-12-31 14:00:45.83108+00');
INSERT INTO ixc.clientes_history VALUES (2, 'Cliente 2', 'c2@example.com', 'ba9f97d5ec43f55ac66f7fe97b09f9fb86829b1f365342beb92649068cbdf9ae', '2026-01-03 00:00:00', NULL, '2026-12-31 14:00:42.882353+00', NULL);
INSERT INTO ixc.clientes_history VALUES (6, 'Cliente 6', 'c6@example.com', '89768fc3cbecf00515857b0bf85c7404781a23532dcf295d5e774eec38f668bd', '2026-01-07 00:00:00', NULL, '2026-12-31 14:00:42.882353+00', NULL);
INSERT INTO ixc.clientes_history VALUES (7, 'Cliente 7', 'c7@example.com', 'f9a7c341c55e7ba5c30b28d7247aab1896bab1bda4c41b52b6af0061e81ad834', '2026-01-08 00:00:00', NULL, '2026-12-31 14:00:42.882353+00', NULL);
INSERT INTO ixc.clientes_history VALUES (8, 'Cliente 8', 'c8@example.com', '1eccd1af74d87ac5be1a2881dc03b4f0b801a1bc16ae5c67f992a8a7b9987221', '2026-01-09 00:00:00', NULL, '2026-12-31 14:00:42.882353+00', NULL);
INSERT INTO ixc.clientes_history VALUES (9, 'Cliente 9', 'c9@example.com', 'ee4fc92c1bc3a05c1367ec8c9c70da91d31babb3bc9d22a686160750d853e381', '2026-01-10 00:00:00', NULL, '2026-12-31 14:00:42.882353+00', NULL);
INSERT INTO ixc.clientes_history VALUES (10, 'Cliente 10', 'c10@example.com', '662d239abad9736f19469ce7f9d9b666873b9a990fc7bbdbfd07f6333b14c1a2', '2026-01-11 00:00:00', NULL, '2026-12-31 14:00:42.882353+00', NULL);
INSERT INTO ixc.clientes_history VALUES (11, 'Cliente 11', 'c11@example.com', 'd9c2d80e0295fe33eea59f469d0dea58232931a9bad5f867dff72542a5481ac7', '2026-01-12 00:00:00', NULL, '2026-12-31 14:00:42.882353+00', NULL);
INSERT INTO ixc.clientes_history VALUES (12, 'Cliente 12', 'c12@example.com', '66b4641b3544022ff16ccbbcce86df9079e58d4723ca8b8e721c432f9178f102', '2026-01-13 00:00:00', NULL, '2026-12-31 14:00:42.882353+00', NULL);
INSERT INTO ixc.clientes_history VALUES (13, 'Cliente 13', 'c13@example.com', 'bf42a2aef5a1979cb95f7c15df637585ee40a81cc6e0e22763bde806d0cac690', '2026-01-14 00:00:00', NULL, '2026-12-31 14:00:42.882353+00', NULL);
INSERT INTO ixc.clientes_history VALUES (14, 'Cliente 14', 'c14@example.com', 'a1a2b1e4f9cd2044befaca28c148fda029445d8a67e5a763a85ec1c7091d41aa', '2026-01-15 00:00:00', NULL, '2026-12-31 14:00:42.882353+00', NULL);
INSERT INTO ixc.clientes_history VALUES (15, 'Cliente 15', 'c15@example.com', 'f85533f8a0d3e7346c38d68bd3724a5959a03ab1ea2b4ae534d4854fc131234b', '2026-01-16 00:00:00', NULL, '2026-12-31 14:00:42.882353+00', NULL);
INSERT INTO ixc.clientes_history VALUES (16, 'Cliente 16', 'c16@example.com', '9dce7a4cba086b6b534e33c96d190eda8d12b831d88f6a83795a957a73c89cd4', '2026-01-17 00:00:00', NULL, '2026-12-31 14:00:42.882353+00', NULL);
INSERT INTO ixc.clientes_history VALUES (17, 'Cliente 17', 'c17@example.com', '7a1d197d43086a2ce8bcd6d084255835b631a0d010d0c6d10157b1ebb9a42f35', '2026-01-18 00:00:00', NULL, '2026-12-31 14:00:42.882353+00', NULL);
INSERT INTO ixc.clientes_history VALUES (18, 'Cliente 18', 'c18@example.com', '49df2573c70244b2687ed5693387f024376d6425649ed1a8cdf833a7041c6098', '2026-01-19 00:00:00', NULL, '2026-12-31 14:00:42.882353+00', NULL);
INSERT INTO ixc.clientes_history VALUES (19, 'Cliente 19', 'c19@example.com', '0c14aac53955cf5a9d6fe5d6d3b3d496cbc9394b75711954be2879d60df6cb4d', '2026-01-20 00:00:00', NULL, '2026-12-31 14:00:42.882353+00', NULL);
INSERT INTO ixc.clientes_history VALUES (20, 'Cliente 20', 'c20@example.com', '0000e344ce7b42b8cc2768582755c44cf1bd9e30027efdd41ac04bf418249527', '2026-01-21 00:00:00', NULL, '2026-12-31 14:00:42.882353+00', NULL);
INSERT INTO ixc.clientes_history VALUES (1, 'Cliente 1', 'c1@example.com', 'daccc5caf69132ec8ac16af8c94ab371eb21571778a7af15566b51169c9500f4', '2026-01-02 00:00:00', NULL, '2026-12-31 14:00:42.882353+00', '2026-12-31 14:00:45.837097+00');
INSERT INTO ixc.clientes_history VALUES (5, 'Cliente 5', 'c5@example.com', '806d42eb1e9f604c90d179391d23cc9368107c62e914b52e830d5b1ddea4018c', '2026-01-06 00:00:00', NULL, '2026-12-31 14:00:42.882353+00', '2026-12-31 14:00:45.837097+00');
INSERT INTO ixc.clientes_history VALUES (1, 'Cliente Um', 'c1@example.com', 'daccc5caf69132ec8ac16af8c94ab371eb21571778a7af15566b51169c9500f4', '2026-03-11 12:00:00', NULL, '2026-12-31 14:00:45.837097+00', NULL);
INSERT INTO ixc.clientes_history VALUES (3, 'Cliente 3', 'c3@example.com', '555219509b122596dba11d70780fe97345f179ba9e80bfc9f3ff5f5a1c10dfe8', '2026-03-11 12:00:00', NULL, '2026-12-31 14:00:45.837097+00', NULL);
INSERT INTO ixc.conexoes VALUES (1, '2026-01-02 00:00:00', NULL, '2026-12-31 14:00:43.866197+00');
INSERT INTO ixc.conexoes VALUES (2, '2026-01-03 00:00:00', NULL, '2026-12-31 14:00:43.866197+00');
INSERT INTO ixc.conexoes VALUES (3, '2026-01-04 00:00:00', NULL, '2026-12-31 14:00:43.866197+00');
INSERT INTO ixc.conexoes VALUES (4, '2026-01-05 00:00:00', NULL, '2026-12-31 14:00:43.866197+00');
INSERT INTO ixc.conexoes VALUES (5, '2026-01-06 00:00:00', NULL, '2026-12-31 14:00:43.866197+00');
INSERT INTO ixc.conexoes VALUES (6, '2026-01-07 00:00:00', NULL, '2026-12-31 14:00:43.866197+00');
INSERT INTO ixc.conexoes VALUES (7, '2026-01-08 00:00:00', NULL, '2026-12-31 14:00:43.866197+00');
INSERT INTO ixc.conexoes VALUES (8, '2026-01-09 00:00:00', NULL, '2026-12-31 14:00:43.866197+00');
INSERT INTO ixc.conexoes VALUES (9, '2026-01-10 00:00:00', NULL, '2026-12-31 14:00:43.866197+00');
INSERT INTO ixc.conexoes VALUES (10, '2026-01-11 00:00:00', NULL, '2026-12-31 14:00:43.866197+00');
INSERT INTO ixc.conexoes VALUES (11, '2026-01-12 00:00:00', NULL, '2026-12-31 14:00:43.866197+00');
INSERT INTO ixc.conexoes VALUES (12, '2026-01-13 00:00:00', NULL, '2026-12-31 14:00:43.866197+00');
INSERT INTO ixc.conexoes VALUES (13, '2026-01-14 00:00:00', NULL, '2026-12-31 14:00:43.866197+00');
INSERT INTO ixc.conexoes VALUES (14, '2026-01-15 00:00:00', NULL, '2026-12-31 14:00:43.866197+00');
INSERT INTO ixc.conexoes VALUES (15, '2026-01-16 00:00:00', NULL, '2026-12-31 14:00:43.866197+00');
INSERT INTO ixc.conexoes VALUES (16, '2026-01-17 00:00:00', NULL, '2026-12-31 14:00:43.866197+00');
INSERT INTO ixc.conexoes VALUES (17, '2026-01-18 00:00:00', NULL, '2026-12-31 14:00:43.866197+00');
INSERT INTO ixc.conexoes VALUES (18, NULL, NULL, '2026-12-31 14:00:43.866197+00');
INSERT INTO ixc.conexoes VALUES (19, NULL, NULL, '2026-12-31 14:00:43.866197+00');
INSERT INTO ixc.conexoes VALUES (20, NULL, NULL, '2026-12-31 14:00:43.866197+00');
INSERT INTO ixc.contratos VALUES (1, 'A', 1, '2026-01-02 00:00:00', NULL, '2026-12-31 14:00:43.044328+00');
INSERT INTO ixc.contratos VALUES (3, 'A', 3, '2026-01-04 00:00:00', NULL, '2026-12-31 14:00:43.044328+00');
INSERT INTO ixc.contratos VALUES (4, 'A', 4, '2026-01-05 00:00:00', NULL, '2026-12-31 14:00:43.044328+00');
INSERT INTO ixc.contratos VALUES (5, 'A', 5, '2026-01-06 00:00:00', NULL, '2026-12-31 14:00:43.044328+00');
INSERT INTO ixc.contratos VALUES (6, 'A', 6, '2026-01-07 00:00:00', NULL, '2026-12-31 14:00:43.044328+00');
INSERT INTO ixc.contratos VALUES (7, 'A', 7, '2026-01-08 00:00:00', NULL, '2026-12-31 14:00:43.044328+00');
INSERT INTO ixc.contratos VALUES (8, 'A', 8, '2026-01-09 00:00:00', NULL, '2026-12-31 14:00:43.044328+00');
INSERT INTO ixc.contratos VALUES (9, 'A', 9, '2026-01-10 00:00:00', NULL, '2026-12-31 14:00:43.044328+00');
INSERT INTO ixc.contratos VALUES (10, 'A', 10, '2026-01-11 00:00:00', NULL, '2026-12-31 14:00:43.044328+00');
INSERT INTO ixc.contratos VALUES (11, 'A', 11, '2026-01-12 00:00:00', NULL, '2026-12-31 14:00:43.044328+00');
INSERT INTO ixc.contratos VALUES (12, 'A', 12, '2026-01-13 00:00:00', NULL, '2026-12-31 14:00:43.044328+00');
INSERT INTO ixc.contratos VALUES (13, 'A', 13, '2026-01-14 00:00:00', NULL, '2026-12-31 14:00:43.044328+00');
INSERT INTO ixc.contratos VALUES (14, 'A', 14, '2026-01-15 00:00:00', NULL, '2026-12-31 14:00:43.044328+00');
INSERT INTO ixc.contratos VALUES (15, 'A', 15, '2026-01-16 00:00:00', NULL, '2026-12-31 14:00:43.044328+00');
INSERT INTO ixc.contratos VALUES (16, 'A', 16, '2026-01-17 00:00:00', NULL, '2026-12-31 14:00:43.044328+00');
INSERT INTO ixc.contratos VALUES (17, 'A', 17, '2026-01-18 00:00:00', NULL, '2026-12-31 14:00:43.044328+00');
INSERT INTO ixc.contratos VALUES (2, 'I', 2, '2026-03-11 12:00:00', NULL, '2026-12-31 14:00:45.963113+00');
INSERT INTO ixc.contratos_history VALUES (1, 'A', NULL, '2026-12-31 14:00:43.055052+00', NULL);
INSERT INTO ixc.contratos_history VALUES (3, 'A', NULL, '2026-12-31 14:00:43.055052+00', NULL);
INSERT INTO ixc.contratos_history VALUES (4, 'A', NULL, '2026-12-31 14:00:43.055052+00', NULL);
INSERT INTO ixc.contratos_history VALUES (5, 'A', NULL, '2026-12-31 14:00:43.055052+00', NULL);
INSERT INTO ixc.contratos_history VALUES (6, 'A', NULL, '2026-12-31 14:00:43.055052+00', NULL);
INSERT INTO ixc.contratos_history VALUES (7, 'A', NULL, '2026-12-31 14:00:43.055052+00', NULL);
INSERT INTO ixc.contratos_history VALUES (8, 'A', NULL, '2026-12-31 14:00:43.055052+00', NULL);
INSERT INTO ixc.contratos_history VALUES (9, 'A', NULL, '2026-12-31 14:00:43.055052+00', NULL);
INSERT INTO ixc.contratos_history VALUES (10, 'A', NULL, '2026-12-31 14:00:43.055052+00', NULL);
INSERT INTO ixc.contratos_history VALUES (11, 'A', NULL, '2026-12-31 14:00:43.055052+00', NULL);
INSERT INTO ixc.contratos_history VALUES (12, 'A', NULL, '2026-12-31 14:00:43.055052+00', NULL);
INSERT INTO ixc.contratos_history VALUES (13, 'A', NULL, '2026-12-31 14:00:43.055052+00', NULL);
INSERT INTO ixc.contratos_history VALUES (14, 'A', NULL, '2026-12-31 14:00:43.055052+00', NULL);
INSERT INTO ixc.contratos_history VALUES (15, 'A', NULL, '2026-12-31 14:00:43.055052+00', NULL);
INSERT INTO ixc.contratos_history VALUES (16, 'A', NULL, '2026-12-31 14:00:43.055052+00', NULL);
INSERT INTO ixc.contratos_history VALUES (17, 'A', NULL, '2026-12-31 14:00:43.055052+00', NULL);
INSERT INTO ixc.contratos_history VALUES (2, 'A', NULL, '2026-12-31 14:00:43.055052+00', '2026-12-31 14:00:45.96817+00');
INSERT INTO ixc.contratos_history VALUES (2, 'I', NULL, '2026-12-31 14:00:45.96817+00', NULL);
INSERT INTO ixc.ordens_servico VALUES (4, 'F', 'Olá 4', '2026-01-05 00:00:00', NULL, '2026-12-31 14:00:43.422003+00', NULL);
INSERT INTO ixc.ordens_servico VALUES (5, 'F', 'Olá 5', '2026-01-06 00:00:00', NULL, '2026-12-31 14:00:43.422003+00', NULL);
INSERT INTO ixc.ordens_servico VALUES (6, 'F', 'Olá 6', '2026-01-07 00:00:00', NULL, '2026-12-31 14:00:43.422003+00', NULL);
INSERT INTO ixc.ordens_servico VALUES (7, 'F', 'Olá 7', '2026-01-08 00:00:00', NULL, '2026-12-31 14:00:43.422003+00', NULL);
INSERT INTO ixc.ordens_servico VALUES (8, 'F', 'Olá 8', '2026-01-09 00:00:00', NULL, '2026-12-31 14:00:43.422003+00', NULL);
INSERT INTO ixc.ordens_servico VALUES (9, 'F', 'Olá 9', '2026-01-10 00:00:00', NULL, '2026-12-31 14:00:43.422003+00', NULL);
INSERT INTO ixc.ordens_servico VALUES (10, 'F', 'Olá 10', '2026-01-11 00:00:00', NULL, '2026-12-31 14:00:43.422003+00', NULL);
INSERT INTO ixc.ordens_servico VALUES (11, 'F', 'Olá 11', '2026-01-12 00:00:00', NULL, '2026-12-31 14:00:43.422003+00', NULL);
INSERT INTO ixc.ordens_servico VALUES (12, 'F', 'Olá 12', '2026-01-13 00:00:00', NULL, '2026-12-31 14:00:43.422003+00', NULL);
INSERT INTO ixc.ordens_servico VALUES (13, 'F', 'Olá 13', '2026-01-14 00:00:00', NULL, '2026-12-31 14:00:43.422003+00', NULL);
INSERT INTO ixc.ordens_servico VALUES (14, 'F', 'Olá 14', '2026-01-15 00:00:00', NULL, '2026-12-31 14:00:43.422003+00', NULL);
INSERT INTO ixc.ordens_servico VALUES (15, 'F', 'Olá 15', '2026-01-16 00:00:00', NULL, '2026-12-31 14:00:43.422003+00', NULL);
INSERT INTO ixc.ordens_servico VALUES (16, 'F', 'Olá 16', '2026-01-17 00:00:00', NULL, '2026-12-31 14:00:43.422003+00', NULL);
INSERT INTO ixc.ordens_servico VALUES (17, 'F', 'Olá 17', '2026-01-18 00:00:00', NULL, '2026-12-31 14:00:43.422003+00', NULL);
INSERT INTO ixc.ordens_servico VALUES (18, 'F', 'Olá 18', '2026-01-19 00:00:00', NULL, '2026-12-31 14:00:43.422003+00', NULL);
INSERT INTO ixc.ordens_servico VALUES (19, 'F', 'Olá 19', '2026-01-20 00:00:00', NULL, '2026-12-31 14:00:43.422003+00', NULL);
INSERT INTO ixc.ordens_servico VALUES (20, 'F', 'Olá 20', '2026-01-21 00:00:00', NULL, '2026-12-31 14:00:43.422003+00', NULL);
INSERT INTO ixc.ordens_servico VALUES (1, 'F', 'Olá 1', '2026-01-02 00:00:00', NULL, '2026-12-31 14:00:46.286412+00', '2026-12-31 14:00:46.286412+00');
INSERT INTO ixc.ordens_servico VALUES (2, 'F', 'Olá 2', '2026-01-03 00:00:00', NULL, '2026-12-31 14:00:46.286412+00', '2026-12-31 14:00:46.286412+00');
INSERT INTO ixc.ordens_servico VALUES (3, 'F', 'Olá 3', '2026-01-04 00:00:00', NULL, '2026-12-31 14:00:46.286412+00', '2026-12-31 14:00:46.286412+00');
INSERT INTO ixc.titulos VALUES (1, 'R', 99.90, 'Parcela 1', '2026-01-02 00:00:00', NULL, '2026-12-31 14:00:43.568809+00');
INSERT INTO ixc.titulos VALUES (2, 'R', NULL, 'Parcela 2', '2026-01-03 00:00:00', '{"valor": "1,50"}', '2026-12-31 14:00:43.568809+00');
INSERT INTO ixc.titulos VALUES (3, 'R', 99.90, 'Parcela 3', '2026-01-04 00:00:00', NULL, '2026-12-31 14:00:43.568809+00');
INSERT INTO ixc.titulos VALUES (4, 'R', 99.90, 'Parcela 4', '2026-01-05 00:00:00', NULL, '2026-12-31 14:00:43.568809+00');
INSERT INTO ixc.titulos VALUES (5, 'R', 99.90, 'Parcela 5', '2026-01-06 00:00:00', NULL, '2026-12-31 14:00:43.568809+00');
INSERT INTO ixc.titulos VALUES (6, 'R', 99.90, 'Parcela 6', '2026-01-07 00:00:00', NULL, '2026-12-31 14:00:43.568809+00');
INSERT INTO ixc.titulos VALUES (7, 'R', 99.90, 'Parcela 7', '2026-01-08 00:00:00', NULL, '2026-12-31 14:00:43.568809+00');
INSERT INTO ixc.titulos VALUES (8, 'R', 99.90, 'Parcela 8', '2026-01-09 00:00:00', NULL, '2026-12-31 14:00:43.568809+00');
INSERT INTO ixc.titulos VALUES (9, 'R', 99.90, 'Parcela 9', '2026-01-10 00:00:00', NULL, '2026-12-31 14:00:43.568809+00');
INSERT INTO ixc.titulos VALUES (10, 'R', 99.90, 'Parcela 10', '2026-01-11 00:00:00', NULL, '2026-12-31 14:00:43.568809+00');
INSERT INTO ixc.titulos VALUES (11, 'R', 99.90, 'Parcela 11', '2026-01-12 00:00:00', NULL, '2026-12-31 14:00:43.568809+00');
INSERT INTO ixc.titulos VALUES (12, 'R', 99.90, 'Parcela 12', '2026-01-13 00:00:00', NULL, '2026-12-31 14:00:43.568809+00');
INSERT INTO ixc.titulos VALUES (13, 'R', 99.90, 'Parcela 13', '2026-01-14 00:00:00', NULL, '2026-12-31 14:00:43.568809+00');
INSERT INTO ixc.titulos VALUES (14, 'R', 99.90, 'Parcela 14', '2026-01-15 00:00:00', NULL, '2026-12-31 14:00:43.568809+00');
INSERT INTO ixc.titulos VALUES (15, 'R', 99.90, 'Parcela 15', '2026-01-16 00:00:00', NULL, '2026-12-31 14:00:43.568809+00');
INSERT INTO ixc.titulos VALUES (16, 'A', 99.90, 'Parcela 16', '2026-01-17 00:00:00', NULL, '2026-12-31 14:00:43.568809+00');
INSERT INTO ixc.titulos VALUES (17, 'A', 99.90, 'Parcela 17', '2026-01-18 00:00:00', NULL, '2026-12-31 14:00:43.568809+00');
INSERT INTO ixc.titulos VALUES (18, 'A', 99.90, 'Parcela 18', '2026-01-19 00:00:00', NULL, '2026-12-31 14:00:43.568809+00');
INSERT INTO ixc.titulos VALUES (19, 'A', 99.90, 'Parcela 19', '2026-01-20 00:00:00', NULL, '2026-12-31 14:00:43.568809+00');
INSERT INTO ixc.titulos VALUES (20, 'A', 99.90, 'Parcela 20', '2026-01-21 00:00:00', NULL, '2026-12-31 14:00:43.568809+00');
INSERT INTO ixc.vendas VALUES (1, 'F', '2026-01-02 00:00:00', NULL, '2026-12-31 14:00:43.720658+00');
INSERT INTO ixc.vendas VALUES (2, 'F', '2026-01-03 00:00:00', NULL, '2026-12-31 14:00:43.720658+00');
INSERT INTO ixc.vendas VALUES (3, 'F', '2026-01-04 00:00:00', NULL, '2026-12-31 14:00:43.720658+00');
INSERT INTO ixc.vendas VALUES (4, 'F', '2026-01-05 00:00:00', NULL, '2026-12-31 14:00:43.720658+00');
INSERT INTO ixc.vendas VALUES (5, 'F', '2026-01-06 00:00:00', NULL, '2026-12-31 14:00:43.720658+00');
INSERT INTO ixc.vendas VALUES (6, 'F', '2026-01-07 00:00:00', NULL, '2026-12-31 14:00:43.720658+00');
INSERT INTO ixc.vendas VALUES (7, 'F', '2026-01-08 00:00:00', NULL, '2026-12-31 14:00:43.720658+00');
INSERT INTO ixc.vendas VALUES (8, 'F', '2026-01-09 00:00:00', NULL, '2026-12-31 14:00:43.720658+00');
INSERT INTO ixc.vendas VALUES (9, 'F', '2026-01-10 00:00:00', NULL, '2026-12-31 14:00:43.720658+00');
INSERT INTO ixc.vendas VALUES (10, 'F', '2026-01-11 00:00:00', NULL, '2026-12-31 14:00:43.720658+00');
INSERT INTO ixc.vendas VALUES (11, 'F', '2026-01-12 00:00:00', NULL, '2026-12-31 14:00:43.720658+00');
INSERT INTO ixc.vendas VALUES (12, 'F', '2026-01-13 00:00:00', NULL, '2026-12-31 14:00:43.720658+00');
INSERT INTO ixc.vendas VALUES (13, 'F', '2026-01-14 00:00:00', NULL, '2026-12-31 14:00:43.720658+00');
INSERT INTO ixc.vendas VALUES (14, 'F', '2026-01-15 00:00:00', NULL, '2026-12-31 14:00:43.720658+00');
INSERT INTO ixc.vendas VALUES (15, 'F', '2026-01-16 00:00:00', NULL, '2026-12-31 14:00:43.720658+00');
INSERT INTO ixc.vendas VALUES (16, 'F', '2026-01-17 00:00:00', NULL, '2026-12-31 14:00:43.720658+00');
INSERT INTO ixc.vendas VALUES (17, 'F', '2026-01-18 00:00:00', NULL, '2026-12-31 14:00:43.720658+00');
INSERT INTO ixc.vendas VALUES (18, 'F', '2026-01-19 00:00:00', NULL, '2026-12-31 14:00:43.720658+00');
INSERT INTO ixc.vendas VALUES (19, 'F', '2026-01-20 00:00:00', NULL, '2026-12-31 14:00:43.720658+00');
INSERT INTO ixc.vendas VALUES (20, 'F', '2026-01-21 00:00:00', NULL, '2026-12-31 14:00:43.720658+00');
INSERT INTO sul.titulos VALUES (1, 'R', 99.90, 'Parcela 1', '2026-01-02 00:00:00', NULL, '2026-12-31 14:00:44.197334+00');
INSERT INTO sul.titulos VALUES (2, 'R', NULL, 'Parcela 2', '2026-01-03 00:00:00', '{"valor": "1,50"}', '2026-12-31 14:00:44.197334+00');
INSERT INTO sul.titulos VALUES (3, 'R', 99.90, 'Parcela 3', '2026-01-04 00:00:00', NULL, '2026-12-31 14:00:44.197334+00');
INSERT INTO sul.titulos VALUES (4, 'R', 99.90, 'Parcela 4', '2026-01-05 00:00:00', NULL, '2026-12-31 14:00:44.197334+00');
INSERT INTO sul.titulos VALUES (5, 'R', 99.90, 'Parcela 5', '2026-01-06 00:00:00', NULL, '2026-12-31 14:00:44.197334+00');
INSERT INTO sul.titulos VALUES (6, 'R', 99.90, 'Parcela 6', '2026-01-07 00:00:00', NULL, '2026-12-31 14:00:44.197334+00');
INSERT INTO sul.titulos VALUES (7, 'R', 99.90, 'Parcela 7', '2026-01-08 00:00:00', NULL, '2026-12-31 14:00:44.197334+00');
INSERT INTO sul.titulos VALUES (8, 'R', 99.90, 'Parcela 8', '2026-01-09 00:00:00', NULL, '2026-12-31 14:00:44.197334+00');
INSERT INTO sul.titulos VALUES (9, 'R', 99.90, 'Parcela 9', '2026-01-10 00:00:00', NULL, '2026-12-31 14:00:44.197334+00');
INSERT INTO sul.titulos VALUES (10, 'R', 99.90, 'Parcela 10', '2026-01-11 00:00:00', NULL, '2026-12-31 14:00:44.197334+00');
INSERT INTO sul.titulos VALUES (11, 'R', 99.90, 'Parcela 11', '2026-01-12 00:00:00', NULL, '2026-12-31 14:00:44.197334+00');
INSERT INTO sul.titulos VALUES (12, 'R', 99.90, 'Parcela 12', '2026-01-13 00:00:00', NULL, '2026-12-31 14:00:44.197334+00');
INSERT INTO sul.titulos VALUES (13, 'R', 99.90, 'Parcela 13', '2026-01-14 00:00:00', NULL, '2026-12-31 14:00:44.197334+00');
INSERT INTO sul.titulos VALUES (14, 'R', 99.90, 'Parcela 14', '2026-01-15 00:00:00', NULL, '2026-12-31 14:00:44.197334+00');
INSERT INTO sul.titulos VALUES (15, 'R', 99.90, 'Parcela 15', '2026-01-16 00:00:00', NULL, '2026-12-31 14:00:44.197334+00');
INSERT INTO sul.titulos VALUES (16, 'A', 99.90, 'Parcela 16', '2026-01-17 00:00:00', NULL, '2026-12-31 14:00:44.197334+00');
INSERT INTO sul.titulos VALUES (17, 'A', 99.90, 'Parcela 17', '2026-01-18 00:00:00', NULL, '2026-12-31 14:00:44.197334+00');
INSERT INTO sul.titulos VALUES (18, 'A', 99.90, 'Parcela 18', '2026-01-19 00:00:00', NULL, '2026-12-31 14:00:44.197334+00');
INSERT INTO sul.titulos VALUES (19, 'A', 99.90, 'Parcela 19', '2026-01-20 00:00:00', NULL, '2026-12-31 14:00:44.197334+00');
INSERT INTO sul.titulos VALUES (20, 'A', 99.90, 'Parcela 20', '2026-01-21 00:00:00', NULL, '2026-12-31 14:00:44.197334+00');
INSERT INTO todos._ixc_members VALUES ('clientes', 'minha-empresa', 'ixc.clientes', '{"id": "id", "email": "email", "razao": "razao", "_rescued": "_rescued", "_synced_at": "_synced_at", "cnpj_cpf_hashed": "cnpj_cpf", "ultima_atualizacao": "ultima_atualizacao"}');
INSERT INTO todos._ixc_members VALUES ('contratos', 'minha-empresa', 'ixc.contratos', '{"id": "id", "status": "status", "_rescued": "_rescued", "_synced_at": "_synced_at", "id_cliente": "id_cliente", "ultima_atualizacao": "ultima_atualizacao"}');
INSERT INTO todos._ixc_members VALUES ('cidades', 'minha-empresa', 'ixc.cidades', '{"id": "id", "nome": "nome", "_rescued": "_rescued", "_synced_at": "_synced_at"}');
INSERT INTO todos._ixc_members VALUES ('ordens_servico', 'minha-empresa', 'ixc.ordens_servico', '{"id": "id", "status": "status", "_rescued": "_rescued", "mensagem": "mensagem", "_synced_at": "_synced_at", "_deleted_at": "_deleted_at", "ultima_atualizacao": "ultima_atualizacao"}');
INSERT INTO todos._ixc_members VALUES ('titulos', 'minha-empresa', 'ixc.titulos', '{"id": "id", "obs": "obs", "valor": "valor", "status": "status", "_rescued": "_rescued", "_synced_at": "_synced_at", "ultima_atualizacao": "ultima_atualizacao"}');
INSERT INTO todos._ixc_members VALUES ('vendas', 'minha-empresa', 'ixc.vendas', '{"id": "id", "status": "status", "_rescued": "_rescued", "_synced_at": "_synced_at", "ultima_atualizacao": "ultima_atualizacao"}');
INSERT INTO todos._ixc_members VALUES ('conexoes', 'minha-empresa', 'ixc.conexoes', '{"_rescued": "_rescued", "radacctid": "radacctid", "_synced_at": "_synced_at", "acctstoptime": "acctstoptime"}');
INSERT INTO todos._ixc_members VALUES ('titulos', 'sul', 'sul.titulos', '{"id": "id", "obs": "obs", "valor": "valor", "status": "status", "_rescued": "_rescued", "_synced_at": "_synced_at", "ultima_atualizacao": "ultima_atualizacao"}');
SELECT pg_catalog.setval('etl.dead_letters_id_seq', 3, true);
SELECT pg_catalog.setval('etl.pipeline_runs_id_seq', 18, true);
SELECT pg_catalog.setval('etl.stream_runs_id_seq', 18, true);
ALTER TABLE ONLY etl._ixc_staging_1c8383f0e0b5477c_721f1b61_rejected
    ADD CONSTRAINT _ixc_staging_1c8383f0e0b5477c_721f1b61_rejected_key_value_key UNIQUE (key_value);
ALTER TABLE ONLY etl._ixc_staging_1c8383f0e0b5477c_721f1b61_rejected
    ADD CONSTRAINT _ixc_staging_1c8383f0e0b5477c_721f1b61_rejected_pkey PRIMARY KEY (key);
ALTER TABLE ONLY etl.checkpoints
    ADD CONSTRAINT checkpoints_pkey PRIMARY KEY (client, pipeline);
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
ALTER TABLE ONLY etl.staged_loads
    ADD CONSTRAINT staged_loads_pkey PRIMARY KEY (client, stream);
ALTER TABLE ONLY etl.stream_runs
    ADD CONSTRAINT stream_runs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY etl.stream_states
    ADD CONSTRAINT stream_states_pkey PRIMARY KEY (client, stream);
ALTER TABLE ONLY etl.table_layouts
    ADD CONSTRAINT table_layouts_pkey PRIMARY KEY (schema_name, table_name);
ALTER TABLE ONLY ixc._ixc_staging_1c8383f0e0b5477c_721f1b61
    ADD CONSTRAINT _ixc_staging_1c8383f0e0b5477c_721f1b61_pkey PRIMARY KEY (id);
ALTER TABLE ONLY ixc.cidades
    ADD CONSTRAINT cidades_pkey PRIMARY KEY (id);
ALTER TABLE ONLY ixc.clientes_history
    ADD CONSTRAINT clientes_history_pkey PRIMARY KEY (id, _valid_from);
ALTER TABLE ONLY ixc.clientes
    ADD CONSTRAINT clientes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY ixc.conexoes
    ADD CONSTRAINT conexoes_pkey PRIMARY KEY (radacctid);
ALTER TABLE ONLY ixc.contratos_history
    ADD CONSTRAINT contratos_history_pkey PRIMARY KEY (id, _valid_from);
ALTER TABLE ONLY ixc.contratos
    ADD CONSTRAINT contratos_pkey PRIMARY KEY (id);
ALTER TABLE ixc.contratos
    ADD CONSTRAINT ixc_assets_07d3efb35d24ece1 CHECK (true) NOT VALID;
COMMENT ON CONSTRAINT ixc_assets_07d3efb35d24ece1 ON ixc.contratos IS '{"key":"id","names":{"id":"id","id_cliente":"id_cliente","status":"status","ultima_atualizacao":"ultima_atualizacao"},"stored":["id","id_cliente","status","ultima_atualizacao"],"hashed":[],"hash_key":null,"schema":"","validated":[],"settled":["id","id_cliente","status","ultima_atualizacao"],"tracked":["id","status"],"listed":["id","id_cliente","status","ultima_atualizacao"],"unlisted":[],"where":["status in A, I"]}';
ALTER TABLE ixc.ordens_servico
    ADD CONSTRAINT ixc_assets_0d431a01a3d1d8bb CHECK (true) NOT VALID;
COMMENT ON CONSTRAINT ixc_assets_0d431a01a3d1d8bb ON ixc.ordens_servico IS '{"key":"id","names":{"id":"id","mensagem":"mensagem","status":"status","ultima_atualizacao":"ultima_atualizacao"},"stored":["id","mensagem","status","ultima_atualizacao"],"hashed":[],"hash_key":null,"schema":"","validated":[],"settled":["id","mensagem","status","ultima_atualizacao"],"tracked":[],"listed":["id","mensagem","status","ultima_atualizacao"],"unlisted":[],"where":[]}';
ALTER TABLE ixc.cidades
    ADD CONSTRAINT ixc_assets_8900abbee14e57d3 CHECK (true) NOT VALID;
COMMENT ON CONSTRAINT ixc_assets_8900abbee14e57d3 ON ixc.cidades IS '{"key":"id","names":{"id":"id","nome":"nome"},"stored":["id","nome"],"hashed":[],"hash_key":null,"schema":"","validated":[],"settled":["id","nome"],"tracked":[],"listed":["id","nome"],"unlisted":[],"where":[]}';
ALTER TABLE ixc.vendas
    ADD CONSTRAINT ixc_assets_89a0dd495484cd6c CHECK (true) NOT VALID;
COMMENT ON CONSTRAINT ixc_assets_89a0dd495484cd6c ON ixc.vendas IS '{"key":"id","names":{"id":"id","status":"status","ultima_atualizacao":"ultima_atualizacao"},"stored":["id","status","ultima_atualizacao"],"hashed":[],"hash_key":null,"schema":"","validated":[],"settled":["id","status","ultima_atualizacao"],"tracked":[],"listed":["id","status","ultima_atualizacao"],"unlisted":[],"where":[]}';
ALTER TABLE ixc.clientes
    ADD CONSTRAINT ixc_assets_9fbce7e39e5d1f36 CHECK (true) NOT VALID;
COMMENT ON CONSTRAINT ixc_assets_9fbce7e39e5d1f36 ON ixc.clientes IS '{"key":"id","names":{"id":"id","cnpj_cpf":"cnpj_cpf","email":"email","razao":"razao","ultima_atualizacao":"ultima_atualizacao"},"stored":["cnpj_cpf","email","id","razao","ultima_atualizacao"],"hashed":["cnpj_cpf"],"hash_key":"08f8dcb050f03ded","schema":"afefa3e1c4928c35","validated":["email","id"],"settled":["cnpj_cpf","email","id","razao","ultima_atualizacao"],"tracked":["cnpj_cpf","email","id","razao","ultima_atualizacao"],"listed":["cnpj_cpf","email","id","nome_mae","razao","ultima_atualizacao"],"unlisted":[],"where":[]}';
ALTER TABLE ixc.titulos
    ADD CONSTRAINT ixc_assets_a6d29e5271c7f311 CHECK (true) NOT VALID;
COMMENT ON CONSTRAINT ixc_assets_a6d29e5271c7f311 ON ixc.titulos IS '{"key":"id","names":{"id":"id","obs":"obs","status":"status","ultima_atualizacao":"ultima_atualizacao","valor":"valor"},"stored":["id","obs","status","ultima_atualizacao","valor"],"hashed":[],"hash_key":null,"schema":"","validated":[],"settled":["id","obs","status","ultima_atualizacao","valor"],"tracked":[],"listed":["id","obs","status","ultima_atualizacao","valor"],"unlisted":[],"where":[]}';
ALTER TABLE ixc.conexoes
    ADD CONSTRAINT ixc_assets_ddd63bb8ccf6368b CHECK (true) NOT VALID;
COMMENT ON CONSTRAINT ixc_assets_ddd63bb8ccf6368b ON ixc.conexoes IS '{"key":"radacctid","names":{"radacctid":"radacctid","acctstoptime":"acctstoptime"},"stored":["acctstoptime","radacctid"],"hashed":[],"hash_key":null,"schema":"","validated":[],"settled":["acctstoptime","radacctid"],"tracked":[],"listed":["acctstoptime","radacctid"],"unlisted":[],"where":[]}';
ALTER TABLE ONLY ixc.ordens_servico
    ADD CONSTRAINT ordens_servico_pkey PRIMARY KEY (id);
ALTER TABLE ONLY ixc.titulos
    ADD CONSTRAINT titulos_pkey PRIMARY KEY (id);
ALTER TABLE ONLY ixc.vendas
    ADD CONSTRAINT vendas_pkey PRIMARY KEY (id);
ALTER TABLE sul.titulos
    ADD CONSTRAINT ixc_assets_e365aa77183ff0a2 CHECK (true) NOT VALID;
COMMENT ON CONSTRAINT ixc_assets_e365aa77183ff0a2 ON sul.titulos IS '{"key":"id","names":{"id":"id","obs":"obs","status":"status","ultima_atualizacao":"ultima_atualizacao","valor":"valor"},"stored":["id","obs","status","ultima_atualizacao","valor"],"hashed":[],"hash_key":null,"schema":"","validated":[],"settled":["id","obs","status","ultima_atualizacao","valor"],"tracked":[],"listed":["id","obs","status","ultima_atualizacao","valor"],"unlisted":[],"where":[]}';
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
CREATE INDEX _ixc_staging_1c8383f0e0b5477c_721f1b61_id_idx ON ixc._ixc_staging_1c8383f0e0b5477c_721f1b61 USING btree (id) WHERE (_rescued IS NOT NULL);
CREATE INDEX cidades__synced_at_idx ON ixc.cidades USING btree (_synced_at);
CREATE INDEX cidades_rescued ON ixc.cidades USING btree (id) WHERE (_rescued IS NOT NULL);
CREATE INDEX clientes__synced_at_idx ON ixc.clientes USING btree (_synced_at);
CREATE INDEX clientes_history_coalesce_idx ON ixc.clientes_history USING btree (COALESCE(_valid_to, _valid_from));
CREATE UNIQUE INDEX clientes_history_id_idx ON ixc.clientes_history USING btree (id) WHERE (_valid_to IS NULL);
CREATE INDEX clientes_rescued ON ixc.clientes USING btree (id) WHERE (_rescued IS NOT NULL);
CREATE INDEX conexoes__synced_at_idx ON ixc.conexoes USING btree (_synced_at);
CREATE INDEX conexoes_rescued ON ixc.conexoes USING btree (radacctid) WHERE (_rescued IS NOT NULL);
CREATE INDEX contratos__synced_at_idx ON ixc.contratos USING btree (_synced_at);
CREATE INDEX contratos_history_coalesce_idx ON ixc.contratos_history USING btree (COALESCE(_valid_to, _valid_from));
CREATE UNIQUE INDEX contratos_history_id_idx ON ixc.contratos_history USING btree (id) WHERE (_valid_to IS NULL);
CREATE INDEX contratos_id_cliente_idx ON ixc.contratos USING btree (id_cliente);
CREATE INDEX contratos_rescued ON ixc.contratos USING btree (id) WHERE (_rescued IS NOT NULL);
CREATE INDEX ordens_servico__deleted_at_idx ON ixc.ordens_servico USING btree (_deleted_at);
CREATE INDEX ordens_servico__synced_at_idx ON ixc.ordens_servico USING btree (_synced_at);
CREATE INDEX ordens_servico_rescued ON ixc.ordens_servico USING btree (id) WHERE (_rescued IS NOT NULL);
CREATE INDEX titulos__synced_at_idx ON ixc.titulos USING btree (_synced_at);
CREATE INDEX titulos_obs_idx ON ixc.titulos USING btree (obs);
CREATE INDEX titulos_rescued ON ixc.titulos USING btree (id) WHERE (_rescued IS NOT NULL);
CREATE INDEX vendas__synced_at_idx ON ixc.vendas USING btree (_synced_at);
CREATE INDEX vendas_rescued ON ixc.vendas USING btree (id) WHERE (_rescued IS NOT NULL);
CREATE INDEX titulos__synced_at_idx ON sul.titulos USING btree (_synced_at);
CREATE INDEX titulos_rescued ON sul.titulos USING btree (id) WHERE (_rescued IS NOT NULL);
ALTER TABLE ONLY etl.dead_letters
    ADD CONSTRAINT dead_letters_run_id_fkey FOREIGN KEY (run_id) REFERENCES etl.pipeline_runs(id);
ALTER TABLE ONLY etl.stream_runs
    ADD CONSTRAINT stream_runs_run_id_fkey FOREIGN KEY (run_id) REFERENCES etl.pipeline_runs(id) ON DELETE CASCADE;
