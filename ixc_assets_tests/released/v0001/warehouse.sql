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
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE etl._ixc_staging_1c8383f0e0b5477c_rejected (
    key text NOT NULL,
    key_value bigint,
    record jsonb,
    errors jsonb
);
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
ALTER TABLE etl.dead_letters ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME etl.dead_letters_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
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
    finished_at timestamp with time zone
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
    progressed_at timestamp with time zone DEFAULT now() NOT NULL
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
    error text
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
    latest.error
   FROM (((( SELECT max(stream_runs.id) AS latest_id,
            max(stream_runs.id) FILTER (WHERE (stream_runs.status = 'success'::text)) AS success_id
           FROM etl.stream_runs
          GROUP BY stream_runs.client, stream_runs.stream) ids
     JOIN etl.stream_runs latest ON ((latest.id = ids.latest_id)))
     LEFT JOIN etl.stream_runs success ON ((success.id = ids.success_id)))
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
CREATE TABLE ixc._ixc_staging_1c8383f0e0b5477c (
    id bigint NOT NULL,
    credito numeric,
    ultima_atualizacao timestamp without time zone,
    _rescued jsonb
)
WITH (autovacuum_enabled='false');
CREATE TABLE ixc.cidades (
    id bigint NOT NULL,
    nome text,
    _rescued jsonb
);
CREATE TABLE ixc.clientes (
    id bigint NOT NULL,
    razao text,
    email text,
    cnpj_cpf text,
    ultima_atualizacao timestamp without time zone,
    _rescued jsonb
);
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
CREATE TABLE ixc.conexoes (
    radacctid bigint NOT NULL,
    acctstoptime timestamp without time zone,
    _rescued jsonb
);
CREATE TABLE ixc.contratos (
    id bigint NOT NULL,
    status text,
    id_cliente bigint,
    ultima_atualizacao timestamp without time zone,
    _rescued jsonb
);
CREATE TABLE ixc.contratos_history (
    id bigint NOT NULL,
    status text,
    _rescued jsonb,
    _valid_from timestamp with time zone NOT NULL,
    _valid_to timestamp with time zone,
    CONSTRAINT ixc_assets_07d3efb35d24ece1 CHECK ((_valid_to > _valid_from))
);
CREATE TABLE ixc.ordens_servico_mensagens (
    id bigint NOT NULL,
    mensagem text,
    _rescued jsonb
);
CREATE TABLE ixc.titulos (
    id bigint NOT NULL,
    status text,
    valor numeric,
    ultima_atualizacao timestamp without time zone,
    _rescued jsonb
);
CREATE TABLE ixc.vendas (
    id bigint NOT NULL,
    status text,
    ultima_atualizacao text,
    _rescued jsonb
);
INSERT INTO etl.checkpoints VALUES ('minha-empresa', 'cidades', '{"shape": "f8b74b474071c80f", "base_url": "http://127.0.0.1:18471/webservice/v1", "replication_key_value": null}', '2026-12-31 08:58:39.639583+00');
INSERT INTO etl.checkpoints VALUES ('minha-empresa', 'conexoes', '{"shape": "04326ec9631470c1", "base_url": "http://127.0.0.1:18471/webservice/v1", "replication_key_value": null}', '2026-12-31 08:58:39.858916+00');
INSERT INTO etl.checkpoints VALUES ('minha-empresa', 'ordens_servico_mensagens', '{"shape": "1c4b67e64188e3f8", "base_url": "http://127.0.0.1:18471/webservice/v1", "replication_key_value": null}', '2026-12-31 08:58:40.123999+00');
INSERT INTO etl.checkpoints VALUES ('minha-empresa', 'titulos', '{"shape": "f45684f9e8d2eb91", "base_url": "http://127.0.0.1:18471/webservice/v1", "replication_key_value": "2026-01-21 00:00:00"}', '2026-12-31 08:58:40.221826+00');
INSERT INTO etl.checkpoints VALUES ('minha-empresa', 'vendas', '{"shape": "a0f74526b3dd1492", "base_url": "http://127.0.0.1:18471/webservice/v1", "replication_key_value": null}', '2026-12-31 08:58:40.319171+00');
INSERT INTO etl.checkpoints VALUES ('minha-empresa', 'clientes', '{"shape": "a2a12fcb5a438150", "base_url": "http://127.0.0.1:18471/webservice/v1", "replication_key_value": "2026-03-11 12:00:00"}', '2026-12-31 08:58:41.820956+00');
INSERT INTO etl.checkpoints VALUES ('minha-empresa', 'contratos', '{"shape": "192dedda3a69b8cc", "base_url": "http://127.0.0.1:18471/webservice/v1", "replication_key_value": "2026-03-11 12:00:00"}', '2026-12-31 08:58:42.028573+00');
INSERT INTO etl.dead_letters OVERRIDING SYSTEM VALUE VALUES (1, 1, 'minha-empresa', 'clientes', '3', 3, '{"id": "3", "email": "", "razao": "Cliente 3", "cnpj_cpf": "555219509b122596dba11d70780fe97345f179ba9e80bfc9f3ff5f5a1c10dfe8", "ultima_atualizacao": "2026-01-04 00:00:00"}', '[{"loc": ["email"], "msg": "Input should be a valid string", "type": "string_type"}]', '2026-12-31 08:58:39.752766+00', '2026-12-31 08:58:41.820956+00');
INSERT INTO etl.dead_letters OVERRIDING SYSTEM VALUE VALUES (2, 9, 'minha-empresa', 'clientes', '4', 4, '{"id": "4", "email": "", "razao": "Cliente 4", "cnpj_cpf": "dd42b3e16405ed81f1f4623a21cebf3f7dddbe6fba070c2be82056beffef216a", "ultima_atualizacao": "2026-01-05 00:00:00"}', '[{"loc": ["email"], "msg": "Input should be a valid string", "type": "string_type"}]', '2026-12-31 08:58:39.752766+00', NULL);
INSERT INTO etl.ixc_assets_version VALUES ('0001');
INSERT INTO etl.pipeline_runs OVERRIDING SYSTEM VALUE VALUES (1, 'minha-empresa', '3b02a7e9-41af-48e2-849c-dc1a582db881', 'failed', '2026-12-31 08:58:39.560015+00', '2026-12-31 08:58:40.324478+00');
INSERT INTO etl.pipeline_runs OVERRIDING SYSTEM VALUE VALUES (9, 'minha-empresa', 'ae3044af-2fc5-4fa2-8f78-4a7f3199d36c', 'failed', '2026-12-31 08:58:41.622068+00', '2026-12-31 08:58:42.386679+00');
INSERT INTO etl.staged_loads VALUES ('minha-empresa', 'movimentos_financeiros', 'ixc', '_ixc_staging_1c8383f0e0b5477c', '3ef7092605e0c58c', '{"done": [[-1, 10]], "names": {"id": "id", "credito": "credito", "ultima_atualizacao": "ultima_atualizacao"}, "ceiling": "2026-01-21T00:00:00", "repeated": 0, "extracted": 10, "greatest_stamp": "2026-01-11T00:00:00"}', '2026-12-31 08:58:40.062507+00');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (1, 1, 'minha-empresa', 'cidades', 'success', 'VERIFY', 'full', '2026-12-31 08:58:39.560015+00', '2026-12-31 08:58:39.645811+00', 20, 20, 0, 0, 0, 0, 0, 20, 20, true, 0, 0, NULL, NULL, 3, '{"load": 0.00285, "verify": 0.001002, "extract": 0.067683, "validate": 0.000207}', NULL);
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (15, 9, 'minha-empresa', 'titulos', 'success', 'VERIFY', 'full', '2026-12-31 08:58:42.249515+00', '2026-12-31 08:58:42.283556+00', 20, 0, 0, 20, 0, 0, 0, 20, 20, true, 0, 1, '2026-01-21 00:00:00', '2026-01-21 00:00:00', 4, '{"load": 0.002795, "verify": 0.001358, "extract": 0.019227, "validate": 0.000512}', NULL);
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (2, 1, 'minha-empresa', 'clientes', 'success', 'VERIFY', 'full', '2026-12-31 08:58:39.721277+00', '2026-12-31 08:58:39.762336+00', 20, 18, 0, 0, 2, 0, 0, 18, 20, true, 2, 0, NULL, '2026-01-21 00:00:00', 4, '{"load": 0.006821, "verify": 0.000925, "extract": 0.02172, "validate": 0.000982}', NULL);
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (3, 1, 'minha-empresa', 'conexoes', 'success', 'VERIFY', 'full', '2026-12-31 08:58:39.830621+00', '2026-12-31 08:58:39.864094+00', 20, 20, 0, 0, 0, 0, 0, 20, 20, true, 0, 0, NULL, NULL, 3, '{"load": 0.002534, "verify": 0.000895, "extract": 0.018314, "validate": 0.00041}', NULL);
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (4, 1, 'minha-empresa', 'contratos', 'success', 'VERIFY', 'full', '2026-12-31 08:58:39.93341+00', '2026-12-31 08:58:39.971221+00', 20, 20, 0, 0, 0, 0, 0, 20, 20, true, 0, 0, NULL, '2026-01-21 00:00:00', 4, '{"load": 0.005946, "verify": 0.000903, "extract": 0.019783, "validate": 0.000464}', NULL);
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (5, 1, 'minha-empresa', 'movimentos_financeiros', 'failed', 'EXTRACT', NULL, '2026-12-31 08:58:40.038528+00', '2026-12-31 08:58:40.063764+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 5, '{"extract": 0.019302}', 'IXC says that the resource is not available. Check `api_endpoint`, and that the API user''s group may list it.');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (16, 9, 'minha-empresa', 'vendas', 'success', 'VERIFY', 'full', '2026-12-31 08:58:42.349374+00', '2026-12-31 08:58:42.386459+00', 20, 0, 0, 20, 0, 0, 0, 20, 20, true, 0, 0, NULL, NULL, 3, '{"load": 0.002669, "verify": 0.001281, "extract": 0.019231, "validate": 0.000306}', NULL);
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (6, 1, 'minha-empresa', 'ordens_servico_mensagens', 'success', 'VERIFY', 'full', '2026-12-31 08:58:40.098698+00', '2026-12-31 08:58:40.129687+00', 20, 20, 0, 0, 0, 0, 0, 20, 20, true, 0, 0, NULL, NULL, 3, '{"load": 0.003006, "verify": 0.000894, "extract": 0.016572, "validate": 0.000094}', NULL);
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (7, 1, 'minha-empresa', 'titulos', 'success', 'VERIFY', 'full', '2026-12-31 08:58:40.194892+00', '2026-12-31 08:58:40.22691+00', 20, 20, 0, 0, 0, 0, 0, 20, 20, true, 0, 1, NULL, '2026-01-21 00:00:00', 4, '{"load": 0.00237, "verify": 0.000902, "extract": 0.018722, "validate": 0.000502}', NULL);
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (8, 1, 'minha-empresa', 'vendas', 'success', 'VERIFY', 'full', '2026-12-31 08:58:40.292986+00', '2026-12-31 08:58:40.324268+00', 20, 20, 0, 0, 0, 0, 0, 20, 20, true, 0, 0, NULL, NULL, 3, '{"load": 0.002485, "verify": 0.000894, "extract": 0.01767, "validate": 0.000328}', NULL);
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (9, 9, 'minha-empresa', 'cidades', 'success', 'VERIFY', 'full', '2026-12-31 08:58:41.622068+00', '2026-12-31 08:58:41.699925+00', 20, 0, 0, 20, 0, 0, 0, 20, 20, true, 0, 0, NULL, NULL, 3, '{"load": 0.002836, "verify": 0.001391, "extract": 0.061885, "validate": 0.000205}', NULL);
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (10, 9, 'minha-empresa', 'clientes', 'success', 'VERIFY', 'delta', '2026-12-31 08:58:41.775014+00', '2026-12-31 08:58:41.828707+00', 23, 1, 1, 16, 1, 4, 1, 18, 19, true, 0, 0, '2026-01-21 00:00:00', '2026-03-11 12:00:00', 9, '{"load": 0.005525, "verify": 0.000562, "extract": 0.036745, "validate": 0.001387}', NULL);
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (11, 9, 'minha-empresa', 'conexoes', 'success', 'VERIFY', 'full', '2026-12-31 08:58:41.900798+00', '2026-12-31 08:58:41.933689+00', 20, 0, 0, 20, 0, 0, 0, 20, 20, true, 0, 0, NULL, NULL, 3, '{"load": 0.002874, "verify": 0.001262, "extract": 0.018152, "validate": 0.000428}', NULL);
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (12, 9, 'minha-empresa', 'contratos', 'success', 'VERIFY', 'delta', '2026-12-31 08:58:41.999317+00', '2026-12-31 08:58:42.03534+00', 2, 0, 1, 1, 0, 0, 0, 20, 20, true, 0, 0, '2026-01-21 00:00:00', '2026-03-11 12:00:00', 5, '{"load": 0.004686, "verify": 0.000521, "extract": 0.019877, "validate": 0.000448}', NULL);
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (13, 9, 'minha-empresa', 'movimentos_financeiros', 'failed', 'EXTRACT', NULL, '2026-12-31 08:58:42.099233+00', '2026-12-31 08:58:42.115425+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 2, '{"extract": 0.010317}', 'IXC says that the resource is not available. Check `api_endpoint`, and that the API user''s group may list it.');
INSERT INTO etl.stream_runs OVERRIDING SYSTEM VALUE VALUES (14, 9, 'minha-empresa', 'ordens_servico_mensagens', 'success', 'VERIFY', 'full', '2026-12-31 08:58:42.146809+00', '2026-12-31 08:58:42.180662+00', 20, 0, 0, 20, 0, 0, 0, 20, 20, true, 0, 0, NULL, NULL, 3, '{"load": 0.003448, "verify": 0.001283, "extract": 0.017535, "validate": 0.000087}', NULL);
INSERT INTO etl.table_layouts VALUES ('ixc', 'cidades', '{"key": "id", "names": {"id": "id", "nome": "nome"}, "hashed": [], "schema": "", "stored": ["id", "nome"], "settled": ["id", "nome"], "tracked": [], "hash_key": null, "validated": [], "history_is_current": false}');
INSERT INTO etl.table_layouts VALUES ('ixc', 'clientes', '{"key": "id", "names": {"id": "id", "email": "email", "razao": "razao", "cnpj_cpf": "cnpj_cpf", "ultima_atualizacao": "ultima_atualizacao"}, "hashed": ["cnpj_cpf"], "schema": "afefa3e1c4928c35", "stored": ["cnpj_cpf", "email", "id", "razao", "ultima_atualizacao"], "settled": ["cnpj_cpf", "email", "id", "razao", "ultima_atualizacao"], "tracked": ["cnpj_cpf", "email", "id", "razao", "ultima_atualizacao"], "hash_key": "08f8dcb050f03ded", "validated": ["email", "id"], "history_is_current": true}');
INSERT INTO etl.table_layouts VALUES ('ixc', 'conexoes', '{"key": "radacctid", "names": {"radacctid": "radacctid", "acctstoptime": "acctstoptime"}, "hashed": [], "schema": "", "stored": ["acctstoptime", "radacctid"], "settled": ["acctstoptime", "radacctid"], "tracked": [], "hash_key": null, "validated": [], "history_is_current": false}');
INSERT INTO etl.table_layouts VALUES ('ixc', 'contratos', '{"key": "id", "names": {"id": "id", "status": "status", "id_cliente": "id_cliente", "ultima_atualizacao": "ultima_atualizacao"}, "hashed": [], "schema": "", "stored": ["id", "id_cliente", "status", "ultima_atualizacao"], "settled": ["id", "id_cliente", "status", "ultima_atualizacao"], "tracked": ["id", "status"], "hash_key": null, "validated": [], "history_is_current": true}');
INSERT INTO etl.table_layouts VALUES ('ixc', 'ordens_servico_mensagens', '{"key": "id", "names": {"id": "id", "mensagem": "mensagem"}, "hashed": [], "schema": "", "stored": ["id", "mensagem"], "settled": ["id", "mensagem"], "tracked": [], "hash_key": null, "validated": [], "history_is_current": false}');
INSERT INTO etl.table_layouts VALUES ('ixc', 'titulos', '{"key": "id", "names": {"id": "id", "valor": "valor", "status": "status", "ultima_atualizacao": "ultima_atualizacao"}, "hashed": [], "schema": "", "stored": ["id", "status", "ultima_atualizacao", "valor"], "settled": ["id", "status", "ultima_atualizacao", "valor"], "tracked": [], "hash_key": null, "validated": [], "history_is_current": false}');
INSERT INTO etl.table_layouts VALUES ('ixc', 'vendas', '{"key": "id", "names": {"id": "id", "status": "status", "ultima_atualizacao": "ultima_atualizacao"}, "hashed": [], "schema": "", "stored": ["id", "status", "ultima_atualizacao"], "settled": ["id", "status", "ultima_atualizacao"], "tracked": [], "hash_key": null, "validated": [], "history_is_current": false}');
INSERT INTO ixc._ixc_staging_1c8383f0e0b5477c VALUES (1, 1.00, '2026-01-02 00:00:00', NULL);
INSERT INTO ixc._ixc_staging_1c8383f0e0b5477c VALUES (2, 2.00, '2026-01-03 00:00:00', NULL);
INSERT INTO ixc._ixc_staging_1c8383f0e0b5477c VALUES (3, 3.00, '2026-01-04 00:00:00', NULL);
INSERT INTO ixc._ixc_staging_1c8383f0e0b5477c VALUES (4, 4.00, '2026-01-05 00:00:00', NULL);
INSERT INTO ixc._ixc_staging_1c8383f0e0b5477c VALUES (5, 5.00, '2026-01-06 00:00:00', NULL);
INSERT INTO ixc._ixc_staging_1c8383f0e0b5477c VALUES (6, 6.00, '2026-01-07 00:00:00', NULL);
INSERT INTO ixc._ixc_staging_1c8383f0e0b5477c VALUES (7, 7.00, '2026-01-08 00:00:00', NULL);
INSERT INTO ixc._ixc_staging_1c8383f0e0b5477c VALUES (8, 8.00, '2026-01-09 00:00:00', NULL);
INSERT INTO ixc._ixc_staging_1c8383f0e0b5477c VALUES (9, 9.00, '2026-01-10 00:00:00', NULL);
INSERT INTO ixc._ixc_staging_1c8383f0e0b5477c VALUES (10, 10.00, '2026-01-11 00:00:00', NULL);
INSERT INTO ixc.cidades VALUES (1, 'São João 1', NULL);
INSERT INTO ixc.cidades VALUES (2, 'São João 2', NULL);
INSERT INTO ixc.cidades VALUES (3, 'São João 3', NULL);
INSERT INTO ixc.cidades VALUES (4, 'São João 4', NULL);
INSERT INTO ixc.cidades VALUES (5, 'São João 5', NULL);
INSERT INTO ixc.cidades VALUES (6, 'São João 6', NULL);
INSERT INTO ixc.cidades VALUES (7, 'São João 7', NULL);
INSERT INTO ixc.cidades VALUES (8, 'São João 8', NULL);
INSERT INTO ixc.cidades VALUES (9, 'São João 9', NULL);
INSERT INTO ixc.cidades VALUES (10, 'São João 10', NULL);
INSERT INTO ixc.cidades VALUES (11, 'São João 11', NULL);
INSERT INTO ixc.cidades VALUES (12, 'São João 12', NULL);
INSERT INTO ixc.cidades VALUES (13, 'São João 13', NULL);
INSERT INTO ixc.cidades VALUES (14, 'São João 14', NULL);
INSERT INTO ixc.cidades VALUES (15, 'São João 15', NULL);
INSERT INTO ixc.cidades VALUES (16, 'São João 16', NULL);
INSERT INTO ixc.cidades VALUES (17, 'São João 17', NULL);
INSERT INTO ixc.cidades VALUES (18, 'São João 18', NULL);
INSERT INTO ixc.cidades VALUES (19, 'São João 19', NULL);
INSERT INTO ixc.cidades VALUES (20, 'São João 20', NULL);
INSERT INTO ixc.clientes VALUES (2, 'Cliente 2', 'c2@example.com', 'ba9f97d5ec43f55ac66f7fe97b09f9fb86829b1f365342beb92649068cbdf9ae', '2026-01-03 00:00:00', NULL);
INSERT INTO ixc.clientes VALUES (6, 'Cliente 6', 'c6@example.com', '89768fc3cbecf00515857b0bf85c7404781a23532dcf295d5e774eec38f668bd', '2026-01-07 00:00:00', NULL);
INSERT INTO ixc.clientes VALUES (7, 'Cliente 7', 'c7@example.com', 'f9a7c341c55e7ba5c30b28d7247aab1896bab1bda4c41b52b6af0061e81ad834', '2026-01-08 00:00:00', NULL);
INSERT INTO ixc.clientes VALUES (8, 'Cliente 8', 'c8@example.com', '1eccd1af74d87ac5be1a2881dc03b4f0b801a1bc16ae5c67f992a8a7b9987221', '2026-01-09 00:00:00', NULL);
INSERT INTO ixc.clientes VALUES (9, 'Cliente 9', 'c9@example.com', 'ee4fc92c1bc3a05c1367ec8c9c70da91d31babb3bc9d22a686160750d853e381', '2026-01-10 00:00:00', NULL);
INSERT INTO ixc.clientes VALUES (10, 'Cliente 10', 'c10@example.com', '662d239abad9736f19469ce7f9d9b666873b9a990fc7bbdbfd07f6333b14c1a2', '2026-01-11 00:00:00', NULL);
INSERT INTO ixc.clientes VALUES (11, 'Cliente 11', 'c11@example.com', 'd9c2d80e0295fe33eea59f469d0dea58232931a9bad5f867dff72542a5481ac7', '2026-01-12 00:00:00', NULL);
INSERT INTO ixc.clientes VALUES (12, 'Cliente 12', 'c12@example.com', '66b4641b3544022ff16ccbbcce86df9079e58d4723ca8b8e721c432f9178f102', '2026-01-13 00:00:00', NULL);
INSERT INTO ixc.clientes VALUES (13, 'Cliente 13', 'c13@example.com', 'bf42a2aef5a1979cb95f7c15df637585ee40a81cc6e0e22763bde806d0cac690', '2026-01-14 00:00:00', NULL);
INSERT INTO ixc.clientes VALUES (14, 'Cliente 14', 'c14@example.com', 'a1a2b1e4f9cd2044befaca28c148fda029445d8a67e5a763a85ec1c7091d41aa', '2026-01-15 00:00:00', NULL);
INSERT INTO ixc.clientes VALUES (15, 'Cliente 15', 'c15@example.com', 'f85533f8a0d3e7346c38d68bd3724a5959a03ab1ea2b4ae534d4854fc131234b', '2026-01-16 00:00:00', NULL);
INSERT INTO ixc.clientes VALUES (16, 'Cliente 16', 'c16@example.com', '9dce7a4cba086b6b534e33c96d190eda8d12b831d88f6a83795a957a73c89cd4', '2026-01-17 00:00:00', NULL);
INSERT INTO ixc.clientes VALUES (17, 'Cliente 17', 'c17@example.com', '7a1d197d43086a2ce8bcd6d084255835b631a0d010d0c6d10157b1ebb9a42f35', '2026-01-18 00:00:00', NULL);
INSERT INTO ixc.clientes VALUES (18, 'Cliente 18', 'c18@example.com', '49df2573c70244b2687ed5693387f024376d6425649ed1a8cdf833a7041c6098', '2026-01-19 00:00:00', NULL);
INSERT INTO ixc.clientes VALUES (19, 'Cliente 19', 'c19@example.com', '0c14aac53955cf5a9d6fe5d6d3b3d496cbc9394b75711954be2879d60df6cb4d', '2026-01-20 00:00:00', NULL);
INSERT INTO ixc.clientes VALUES (20, 'Cliente 20', 'c20@example.com', '0000e344ce7b42b8cc2768582755c44cf1bd9e30027efdd41ac04bf418249527', '2026-01-21 00:00:00', NULL);
INSERT INTO ixc.clientes VALUES (1, 'Cliente Um', 'c1@example.com', 'daccc5caf69132ec8ac16af8c94ab371eb21571778a7af15566b51169c9500f4', '2026-03-11 12:00:00', NULL);
INSERT INTO ixc.clientes VALUES (3, 'Cliente 3', 'c3@example.com', '555219509b122596dba11d70780fe97345f179ba9e80bfc9f3ff5f5a1c10dfe8', '2026-03-11 12:00:00', NULL);
INSERT INTO ixc.clientes_history VALUES (2, 'Cliente 2', 'c2@example.com', 'ba9f97d5ec43f55ac66f7fe97b09f9fb86829b1f365342beb92649068cbdf9ae', '2026-01-03 00:00:00', NULL, '2026-12-31 08:58:39.758286+00', NULL);
INSERT INTO ixc.clientes_history VALUES (6, 'Cliente 6', 'c6@example.com', '89768fc3cbecf00515857b0bf85c7404781a23532dcf295d5e774eec38f668bd', '2026-01-07 00:00:00', NULL, '2026-12-31 08:58:39.758286+00', NULL);
INSERT INTO ixc.clientes_history VALUES (7, 'Cliente 7', 'c7@example.com', 'f9a7c341c55e7ba5c30b28d7247aab1896bab1bda4c41b52b6af0061e81ad834', '2026-01-08 00:00:00', NULL, '2026-12-31 08:58:39.758286+00', NULL);
INSERT INTO ixc.clientes_history VALUES (8, 'Cliente 8', 'c8@example.com', '1eccd1af74d87ac5be1a2881dc03b4f0b801a1bc16ae5c67f992a8a7b9987221', '2026-01-09 00:00:00', NULL, '2026-12-31 08:58:39.758286+00', NULL);
INSERT INTO ixc.clientes_history VALUES (9, 'Cliente 9', 'c9@example.com', 'ee4fc92c1bc3a05c1367ec8c9c70da91d31babb3bc9d22a686160750d853e381', '2026-01-10 00:00:00', NULL, '2026-12-31 08:58:39.758286+00', NULL);
INSERT INTO ixc.clientes_history VALUES (10, 'Cliente 10', 'c10@example.com', '662d239abad9736f19469ce7f9d9b666873b9a990fc7bbdbfd07f6333b14c1a2', '2026-01-11 00:00:00', NULL, '2026-12-31 08:58:39.758286+00', NULL);
INSERT INTO ixc.clientes_history VALUES (11, 'Cliente 11', 'c11@example.com', 'd9c2d80e0295fe33eea59f469d0dea58232931a9bad5f867dff72542a5481ac7', '2026-01-12 00:00:00', NULL, '2026-12-31 08:58:39.758286+00', NULL);
INSERT INTO ixc.clientes_history VALUES (12, 'Cliente 12', 'c12@example.com', '66b4641b3544022ff16ccbbcce86df9079e58d4723ca8b8e721c432f9178f102', '2026-01-13 00:00:00', NULL, '2026-12-31 08:58:39.758286+00', NULL);
INSERT INTO ixc.clientes_history VALUES (13, 'Cliente 13', 'c13@example.com', 'bf42a2aef5a1979cb95f7c15df637585ee40a81cc6e0e22763bde806d0cac690', '2026-01-14 00:00:00', NULL, '2026-12-31 08:58:39.758286+00', NULL);
INSERT INTO ixc.clientes_history VALUES (14, 'Cliente 14', 'c14@example.com', 'a1a2b1e4f9cd2044befaca28c148fda029445d8a67e5a763a85ec1c7091d41aa', '2026-01-15 00:00:00', NULL, '2026-12-31 08:58:39.758286+00', NULL);
INSERT INTO ixc.clientes_history VALUES (15, 'Cliente 15', 'c15@example.com', 'f85533f8a0d3e7346c38d68bd3724a5959a03ab1ea2b4ae534d4854fc131234b', '2026-01-16 00:00:00', NULL, '2026-12-31 08:58:39.758286+00', NULL);
INSERT INTO ixc.clientes_history VALUES (16, 'Cliente 16', 'c16@example.com', '9dce7a4cba086b6b534e33c96d190eda8d12b831d88f6a83795a957a73c89cd4', '2026-01-17 00:00:00', NULL, '2026-12-31 08:58:39.758286+00', NULL);
INSERT INTO ixc.clientes_history VALUES (17, 'Cliente 17', 'c17@example.com', '7a1d197d43086a2ce8bcd6d084255835b631a0d010d0c6d10157b1ebb9a42f35', '2026-01-18 00:00:00', NULL, '2026-12-31 08:58:39.758286+00', NULL);
INSERT INTO ixc.clientes_history VALUES (18, 'Cliente 18', 'c18@example.com', '49df2573c70244b2687ed5693387f024376d6425649ed1a8cdf833a7041c6098', '2026-01-19 00:00:00', NULL, '2026-12-31 08:58:39.758286+00', NULL);
INSERT INTO ixc.clientes_history VALUES (19, 'Cliente 19', 'c19@example.com', '0c14aac53955cf5a9d6fe5d6d3b3d496cbc9394b75711954be2879d60df6cb4d', '2026-01-20 00:00:00', NULL, '2026-12-31 08:58:39.758286+00', NULL);
INSERT INTO ixc.clientes_history VALUES (20, 'Cliente 20', 'c20@example.com', '0000e344ce7b42b8cc2768582755c44cf1bd9e30027efdd41ac04bf418249527', '2026-01-21 00:00:00', NULL, '2026-12-31 08:58:39.758286+00', NULL);
INSERT INTO ixc.clientes_history VALUES (1, 'Cliente 1', 'c1@example.com', 'daccc5caf69132ec8ac16af8c94ab371eb21571778a7af15566b51169c9500f4', '2026-01-02 00:00:00', NULL, '2026-12-31 08:58:39.758286+00', '2026-12-31 08:58:41.825442+00');
INSERT INTO ixc.clientes_history VALUES (5, 'Cliente 5', 'c5@example.com', '806d42eb1e9f604c90d179391d23cc9368107c62e914b52e830d5b1ddea4018c', '2026-01-06 00:00:00', NULL, '2026-12-31 08:58:39.758286+00', '2026-12-31 08:58:41.825442+00');
INSERT INTO ixc.clientes_history VALUES (1, 'Cliente Um', 'c1@example.com', 'daccc5caf69132ec8ac16af8c94ab371eb21571778a7af15566b51169c9500f4', '2026-03-11 12:00:00', NULL, '2026-12-31 08:58:41.825442+00', NULL);
INSERT INTO ixc.clientes_history VALUES (3, 'Cliente 3', 'c3@example.com', '555219509b122596dba11d70780fe97345f179ba9e80bfc9f3ff5f5a1c10dfe8', '2026-03-11 12:00:00', NULL, '2026-12-31 08:58:41.825442+00', NULL);
INSERT INTO ixc.conexoes VALUES (1, '2026-01-02 00:00:00', NULL);
INSERT INTO ixc.conexoes VALUES (2, '2026-01-03 00:00:00', NULL);
INSERT INTO ixc.conexoes VALUES (3, '2026-01-04 00:00:00', NULL);
INSERT INTO ixc.conexoes VALUES (4, '2026-01-05 00:00:00', NULL);
INSERT INTO ixc.conexoes VALUES (5, '2026-01-06 00:00:00', NULL);
INSERT INTO ixc.conexoes VALUES (6, '2026-01-07 00:00:00', NULL);
INSERT INTO ixc.conexoes VALUES (7, '2026-01-08 00:00:00', NULL);
INSERT INTO ixc.conexoes VALUES (8, '2026-01-09 00:00:00', NULL);
INSERT INTO ixc.conexoes VALUES (9, '2026-01-10 00:00:00', NULL);
INSERT INTO ixc.conexoes VALUES (10, '2026-01-11 00:00:00', NULL);
INSERT INTO ixc.conexoes VALUES (11, '2026-01-12 00:00:00', NULL);
INSERT INTO ixc.conexoes VALUES (12, '2026-01-13 00:00:00', NULL);
INSERT INTO ixc.conexoes VALUES (13, '2026-01-14 00:00:00', NULL);
INSERT INTO ixc.conexoes VALUES (14, '2026-01-15 00:00:00', NULL);
INSERT INTO ixc.conexoes VALUES (15, '2026-01-16 00:00:00', NULL);
INSERT INTO ixc.conexoes VALUES (16, '2026-01-17 00:00:00', NULL);
INSERT INTO ixc.conexoes VALUES (17, '2026-01-18 00:00:00', NULL);
INSERT INTO ixc.conexoes VALUES (18, NULL, NULL);
INSERT INTO ixc.conexoes VALUES (19, NULL, NULL);
INSERT INTO ixc.conexoes VALUES (20, NULL, NULL);
INSERT INTO ixc.contratos VALUES (1, 'A', 1, '2026-01-02 00:00:00', NULL);
INSERT INTO ixc.contratos VALUES (3, 'A', 3, '2026-01-04 00:00:00', NULL);
INSERT INTO ixc.contratos VALUES (4, 'A', 4, '2026-01-05 00:00:00', NULL);
INSERT INTO ixc.contratos VALUES (5, 'A', 5, '2026-01-06 00:00:00', NULL);
INSERT INTO ixc.contratos VALUES (6, 'A', 6, '2026-01-07 00:00:00', NULL);
INSERT INTO ixc.contratos VALUES (7, 'A', 7, '2026-01-08 00:00:00', NULL);
INSERT INTO ixc.contratos VALUES (8, 'A', 8, '2026-01-09 00:00:00', NULL);
INSERT INTO ixc.contratos VALUES (9, 'A', 9, '2026-01-10 00:00:00', NULL);
INSERT INTO ixc.contratos VALUES (10, 'A', 10, '2026-01-11 00:00:00', NULL);
INSERT INTO ixc.contratos VALUES (11, 'A', 11, '2026-01-12 00:00:00', NULL);
INSERT INTO ixc.contratos VALUES (12, 'A', 12, '2026-01-13 00:00:00', NULL);
INSERT INTO ixc.contratos VALUES (13, 'A', 13, '2026-01-14 00:00:00', NULL);
INSERT INTO ixc.contratos VALUES (14, 'A', 14, '2026-01-15 00:00:00', NULL);
INSERT INTO ixc.contratos VALUES (15, 'A', 15, '2026-01-16 00:00:00', NULL);
INSERT INTO ixc.contratos VALUES (16, 'A', 16, '2026-01-17 00:00:00', NULL);
INSERT INTO ixc.contratos VALUES (17, 'A', 17, '2026-01-18 00:00:00', NULL);
INSERT INTO ixc.contratos VALUES (18, 'A', 18, '2026-01-19 00:00:00', NULL);
INSERT INTO ixc.contratos VALUES (19, 'A', 19, '2026-01-20 00:00:00', NULL);
INSERT INTO ixc.contratos VALUES (20, 'A', 20, '2026-01-21 00:00:00', NULL);
INSERT INTO ixc.contratos VALUES (2, 'I', 2, '2026-03-11 12:00:00', NULL);
INSERT INTO ixc.contratos_history VALUES (1, 'A', NULL, '2026-12-31 08:58:39.967502+00', NULL);
INSERT INTO ixc.contratos_history VALUES (3, 'A', NULL, '2026-12-31 08:58:39.967502+00', NULL);
INSERT INTO ixc.contratos_history VALUES (4, 'A', NULL, '2026-12-31 08:58:39.967502+00', NULL);
INSERT INTO ixc.contratos_history VALUES (5, 'A', NULL, '2026-12-31 08:58:39.967502+00', NULL);
INSERT INTO ixc.contratos_history VALUES (6, 'A', NULL, '2026-12-31 08:58:39.967502+00', NULL);
INSERT INTO ixc.contratos_history VALUES (7, 'A', NULL, '2026-12-31 08:58:39.967502+00', NULL);
INSERT INTO ixc.contratos_history VALUES (8, 'A', NULL, '2026-12-31 08:58:39.967502+00', NULL);
INSERT INTO ixc.contratos_history VALUES (9, 'A', NULL, '2026-12-31 08:58:39.967502+00', NULL);
INSERT INTO ixc.contratos_history VALUES (10, 'A', NULL, '2026-12-31 08:58:39.967502+00', NULL);
INSERT INTO ixc.contratos_history VALUES (11, 'A', NULL, '2026-12-31 08:58:39.967502+00', NULL);
INSERT INTO ixc.contratos_history VALUES (12, 'A', NULL, '2026-12-31 08:58:39.967502+00', NULL);
INSERT INTO ixc.contratos_history VALUES (13, 'A', NULL, '2026-12-31 08:58:39.967502+00', NULL);
INSERT INTO ixc.contratos_history VALUES (14, 'A', NULL, '2026-12-31 08:58:39.967502+00', NULL);
INSERT INTO ixc.contratos_history VALUES (15, 'A', NULL, '2026-12-31 08:58:39.967502+00', NULL);
INSERT INTO ixc.contratos_history VALUES (16, 'A', NULL, '2026-12-31 08:58:39.967502+00', NULL);
INSERT INTO ixc.contratos_history VALUES (17, 'A', NULL, '2026-12-31 08:58:39.967502+00', NULL);
INSERT INTO ixc.contratos_history VALUES (18, 'A', NULL, '2026-12-31 08:58:39.967502+00', NULL);
INSERT INTO ixc.contratos_history VALUES (19, 'A', NULL, '2026-12-31 08:58:39.967502+00', NULL);
INSERT INTO ixc.contratos_history VALUES (20, 'A', NULL, '2026-12-31 08:58:39.967502+00', NULL);
INSERT INTO ixc.contratos_history VALUES (2, 'A', NULL, '2026-12-31 08:58:39.967502+00', '2026-12-31 08:58:42.032293+00');
INSERT INTO ixc.contratos_history VALUES (2, 'I', NULL, '2026-12-31 08:58:42.032293+00', NULL);
INSERT INTO ixc.ordens_servico_mensagens VALUES (1, 'Olá 1', NULL);
INSERT INTO ixc.ordens_servico_mensagens VALUES (2, 'Olá 2', NULL);
INSERT INTO ixc.ordens_servico_mensagens VALUES (3, 'Olá 3', NULL);
INSERT INTO ixc.ordens_servico_mensagens VALUES (4, 'Olá 4', NULL);
INSERT INTO ixc.ordens_servico_mensagens VALUES (5, 'Olá 5', NULL);
INSERT INTO ixc.ordens_servico_mensagens VALUES (6, 'Olá 6', NULL);
INSERT INTO ixc.ordens_servico_mensagens VALUES (7, 'Olá 7', NULL);
INSERT INTO ixc.ordens_servico_mensagens VALUES (8, 'Olá 8', NULL);
INSERT INTO ixc.ordens_servico_mensagens VALUES (9, 'Olá 9', NULL);
INSERT INTO ixc.ordens_servico_mensagens VALUES (10, 'Olá 10', NULL);
INSERT INTO ixc.ordens_servico_mensagens VALUES (11, 'Olá 11', NULL);
INSERT INTO ixc.ordens_servico_mensagens VALUES (12, 'Olá 12', NULL);
INSERT INTO ixc.ordens_servico_mensagens VALUES (13, 'Olá 13', NULL);
INSERT INTO ixc.ordens_servico_mensagens VALUES (14, 'Olá 14', NULL);
INSERT INTO ixc.ordens_servico_mensagens VALUES (15, 'Olá 15', NULL);
INSERT INTO ixc.ordens_servico_mensagens VALUES (16, 'Olá 16', NULL);
INSERT INTO ixc.ordens_servico_mensagens VALUES (17, 'Olá 17', NULL);
INSERT INTO ixc.ordens_servico_mensagens VALUES (18, 'Olá 18', NULL);
INSERT INTO ixc.ordens_servico_mensagens VALUES (19, 'Olá 19', NULL);
INSERT INTO ixc.ordens_servico_mensagens VALUES (20, 'Olá 20', NULL);
INSERT INTO ixc.titulos VALUES (1, 'R', 99.90, '2026-01-02 00:00:00', NULL);
INSERT INTO ixc.titulos VALUES (2, 'R', NULL, '2026-01-03 00:00:00', '{"valor": "1,50"}');
INSERT INTO ixc.titulos VALUES (3, 'R', 99.90, '2026-01-04 00:00:00', NULL);
INSERT INTO ixc.titulos VALUES (4, 'R', 99.90, '2026-01-05 00:00:00', NULL);
INSERT INTO ixc.titulos VALUES (5, 'R', 99.90, '2026-01-06 00:00:00', NULL);
INSERT INTO ixc.titulos VALUES (6, 'R', 99.90, '2026-01-07 00:00:00', NULL);
INSERT INTO ixc.titulos VALUES (7, 'R', 99.90, '2026-01-08 00:00:00', NULL);
INSERT INTO ixc.titulos VALUES (8, 'R', 99.90, '2026-01-09 00:00:00', NULL);
INSERT INTO ixc.titulos VALUES (9, 'R', 99.90, '2026-01-10 00:00:00', NULL);
INSERT INTO ixc.titulos VALUES (10, 'R', 99.90, '2026-01-11 00:00:00', NULL);
INSERT INTO ixc.titulos VALUES (11, 'R', 99.90, '2026-01-12 00:00:00', NULL);
INSERT INTO ixc.titulos VALUES (12, 'R', 99.90, '2026-01-13 00:00:00', NULL);
INSERT INTO ixc.titulos VALUES (13, 'R', 99.90, '2026-01-14 00:00:00', NULL);
INSERT INTO ixc.titulos VALUES (14, 'R', 99.90, '2026-01-15 00:00:00', NULL);
INSERT INTO ixc.titulos VALUES (15, 'R', 99.90, '2026-01-16 00:00:00', NULL);
INSERT INTO ixc.titulos VALUES (16, 'A', 99.90, '2026-01-17 00:00:00', NULL);
INSERT INTO ixc.titulos VALUES (17, 'A', 99.90, '2026-01-18 00:00:00', NULL);
INSERT INTO ixc.titulos VALUES (18, 'A', 99.90, '2026-01-19 00:00:00', NULL);
INSERT INTO ixc.titulos VALUES (19, 'A', 99.90, '2026-01-20 00:00:00', NULL);
INSERT INTO ixc.titulos VALUES (20, 'A', 99.90, '2026-01-21 00:00:00', NULL);
INSERT INTO ixc.vendas VALUES (1, 'F', '2026-01-02 00:00:00', NULL);
INSERT INTO ixc.vendas VALUES (2, 'F', '2026-01-03 00:00:00', NULL);
INSERT INTO ixc.vendas VALUES (3, 'F', '2026-01-04 00:00:00', NULL);
INSERT INTO ixc.vendas VALUES (4, 'F', '2026-01-05 00:00:00', NULL);
INSERT INTO ixc.vendas VALUES (5, 'F', '2026-01-06 00:00:00', NULL);
INSERT INTO ixc.vendas VALUES (6, 'F', '2026-01-07 00:00:00', NULL);
INSERT INTO ixc.vendas VALUES (7, 'F', '2026-01-08 00:00:00', NULL);
INSERT INTO ixc.vendas VALUES (8, 'F', '2026-01-09 00:00:00', NULL);
INSERT INTO ixc.vendas VALUES (9, 'F', '2026-01-10 00:00:00', NULL);
INSERT INTO ixc.vendas VALUES (10, 'F', '2026-01-11 00:00:00', NULL);
INSERT INTO ixc.vendas VALUES (11, 'F', '2026-01-12 00:00:00', NULL);
INSERT INTO ixc.vendas VALUES (12, 'F', '2026-01-13 00:00:00', NULL);
INSERT INTO ixc.vendas VALUES (13, 'F', '2026-01-14 00:00:00', NULL);
INSERT INTO ixc.vendas VALUES (14, 'F', '2026-01-15 00:00:00', NULL);
INSERT INTO ixc.vendas VALUES (15, 'F', '2026-01-16 00:00:00', NULL);
INSERT INTO ixc.vendas VALUES (16, 'F', '2026-01-17 00:00:00', NULL);
INSERT INTO ixc.vendas VALUES (17, 'F', '2026-01-18 00:00:00', NULL);
INSERT INTO ixc.vendas VALUES (18, 'F', '2026-01-19 00:00:00', NULL);
INSERT INTO ixc.vendas VALUES (19, 'F', '2026-01-20 00:00:00', NULL);
INSERT INTO ixc.vendas VALUES (20, 'F', '2026-01-21 00:00:00', NULL);
SELECT pg_catalog.setval('etl.dead_letters_id_seq', 3, true);
SELECT pg_catalog.setval('etl.pipeline_runs_id_seq', 16, true);
SELECT pg_catalog.setval('etl.stream_runs_id_seq', 16, true);
ALTER TABLE ONLY etl._ixc_staging_1c8383f0e0b5477c_rejected
    ADD CONSTRAINT _ixc_staging_1c8383f0e0b5477c_rejected_key_value_key UNIQUE (key_value);
ALTER TABLE ONLY etl._ixc_staging_1c8383f0e0b5477c_rejected
    ADD CONSTRAINT _ixc_staging_1c8383f0e0b5477c_rejected_pkey PRIMARY KEY (key);
ALTER TABLE ONLY etl.checkpoints
    ADD CONSTRAINT checkpoints_pkey PRIMARY KEY (client, pipeline);
ALTER TABLE ONLY etl.dead_letters
    ADD CONSTRAINT dead_letters_pkey PRIMARY KEY (id);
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
ALTER TABLE ONLY etl.table_layouts
    ADD CONSTRAINT table_layouts_pkey PRIMARY KEY (schema_name, table_name);
ALTER TABLE ONLY ixc._ixc_staging_1c8383f0e0b5477c
    ADD CONSTRAINT _ixc_staging_1c8383f0e0b5477c_pkey PRIMARY KEY (id);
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
ALTER TABLE ixc.ordens_servico_mensagens
    ADD CONSTRAINT ixc_assets_304fae8e136bc9ed CHECK (true) NOT VALID;
ALTER TABLE ixc.cidades
    ADD CONSTRAINT ixc_assets_8900abbee14e57d3 CHECK (true) NOT VALID;
ALTER TABLE ixc.vendas
    ADD CONSTRAINT ixc_assets_89a0dd495484cd6c CHECK (true) NOT VALID;
ALTER TABLE ixc.clientes
    ADD CONSTRAINT ixc_assets_9fbce7e39e5d1f36 CHECK (true) NOT VALID;
ALTER TABLE ixc.titulos
    ADD CONSTRAINT ixc_assets_a6d29e5271c7f311 CHECK (true) NOT VALID;
ALTER TABLE ixc.conexoes
    ADD CONSTRAINT ixc_assets_ddd63bb8ccf6368b CHECK (true) NOT VALID;
ALTER TABLE ONLY ixc.ordens_servico_mensagens
    ADD CONSTRAINT ordens_servico_mensagens_pkey PRIMARY KEY (id);
ALTER TABLE ONLY ixc.titulos
    ADD CONSTRAINT titulos_pkey PRIMARY KEY (id);
ALTER TABLE ONLY ixc.vendas
    ADD CONSTRAINT vendas_pkey PRIMARY KEY (id);
CREATE INDEX dead_letters_client_resolved_at_idx ON etl.dead_letters USING btree (client, resolved_at) WHERE (resolved_at IS NOT NULL);
CREATE UNIQUE INDEX dead_letters_client_stream_key_idx ON etl.dead_letters USING btree (client, stream, key) WHERE (resolved_at IS NULL);
CREATE INDEX dead_letters_client_stream_key_value_idx ON etl.dead_letters USING btree (client, stream, key_value) WHERE (resolved_at IS NULL);
CREATE INDEX dead_letters_run_id_idx ON etl.dead_letters USING btree (run_id);
CREATE INDEX stream_runs_client_stream_id_idx ON etl.stream_runs USING btree (client, stream, id);
CREATE INDEX stream_runs_run_id_idx ON etl.stream_runs USING btree (run_id);
CREATE INDEX _ixc_staging_1c8383f0e0b5477c_id_idx ON ixc._ixc_staging_1c8383f0e0b5477c USING btree (id) WHERE (_rescued IS NOT NULL);
CREATE INDEX cidades_rescued ON ixc.cidades USING btree (id) WHERE (_rescued IS NOT NULL);
CREATE INDEX clientes_history_coalesce_idx ON ixc.clientes_history USING btree (COALESCE(_valid_to, _valid_from));
CREATE UNIQUE INDEX clientes_history_id_idx ON ixc.clientes_history USING btree (id) WHERE (_valid_to IS NULL);
CREATE INDEX clientes_rescued ON ixc.clientes USING btree (id) WHERE (_rescued IS NOT NULL);
CREATE INDEX conexoes_rescued ON ixc.conexoes USING btree (radacctid) WHERE (_rescued IS NOT NULL);
CREATE INDEX contratos_history_coalesce_idx ON ixc.contratos_history USING btree (COALESCE(_valid_to, _valid_from));
CREATE UNIQUE INDEX contratos_history_id_idx ON ixc.contratos_history USING btree (id) WHERE (_valid_to IS NULL);
CREATE INDEX contratos_rescued ON ixc.contratos USING btree (id) WHERE (_rescued IS NOT NULL);
CREATE INDEX ordens_servico_mensagens_rescued ON ixc.ordens_servico_mensagens USING btree (id) WHERE (_rescued IS NOT NULL);
CREATE INDEX titulos_rescued ON ixc.titulos USING btree (id) WHERE (_rescued IS NOT NULL);
CREATE INDEX vendas_rescued ON ixc.vendas USING btree (id) WHERE (_rescued IS NOT NULL);
ALTER TABLE ONLY etl.dead_letters
    ADD CONSTRAINT dead_letters_run_id_fkey FOREIGN KEY (run_id) REFERENCES etl.pipeline_runs(id);
ALTER TABLE ONLY etl.stream_runs
    ADD CONSTRAINT stream_runs_run_id_fkey FOREIGN KEY (run_id) REFERENCES etl.pipeline_runs(id) ON DELETE CASCADE;
