"""For 0004: one record of each client's IXC, and `where` moved out of the public comments."""

# Each stream had its own addresses. If a client has several, each source keeps the one that it used
# last, and the next run compares them.
ADD_SOURCES = """
CREATE TABLE sources (
    client text NOT NULL,
    source text NOT NULL,
    address text NOT NULL,
    verdict text NOT NULL,
    run_id bigint,
    PRIMARY KEY (client, source)
);
INSERT INTO sources (client, source, address, verdict)
SELECT DISTINCT ON (1, 2)
       client, CASE WHEN starts_with(address, 'http') THEN 'api' ELSE 'mariadb' END, address,
       CASE WHEN min(address) OVER of_client = max(address) OVER of_client
            THEN 'same' ELSE 'unchecked' END
FROM (SELECT client, metadata ->> 'base_url', 1, updated_at FROM checkpoints
      UNION ALL SELECT client, metadata ->> 'other_source_address', 2, updated_at FROM checkpoints
      UNION ALL SELECT client, progress ->> 'base_url', 3, progressed_at FROM staged_loads
     ) used (client, address, priority, used_at)
WHERE address <> '' WINDOW of_client AS (PARTITION BY client) ORDER BY 1, 2, priority, used_at DESC;
UPDATE checkpoints SET metadata = metadata - 'other_source_address'
"""

# Another installation may use the same marker. A table is ours if its layout says so, or if it is in
# the schema of the table that our checkpoint describes. A restore changes that table's oid, and then
# a layout that names no installation is ours too. The comment on a table of another role is left
# for that role's next run.
MOVE_WHERE = """
DO $$
DECLARE marked record; layout jsonb;
BEGIN
    FOR marked IN
        SELECT m.conname, m.conrelid::regclass AS name, client, pipeline,
               obj_description(m.oid, 'pg_constraint') AS comment,
               m.connamespace = described.connamespace AS is_described,
               pg_has_role(relowner, 'USAGE') AS is_owned
        FROM pg_constraint m JOIN pg_class c ON c.oid = m.conrelid AND relpersistence <> 't'
        LEFT JOIN checkpoints ON m.conname = 'ixc_assets_'
            || left(encode(sha256(convert_to(client || '/' || pipeline, 'UTF8')), 'hex'), 16)
        LEFT JOIN pg_constraint described ON described.conname = m.conname
            AND described.conrelid::text = metadata -> 'table' ->> 'oid'
        WHERE starts_with(m.conname, 'ixc_assets_')
        -- The stream's own table comes last, so its `where` is the one that stays.
        ORDER BY m.conrelid = described.conrelid, NOT m.convalidated, c.oid
    LOOP
        BEGIN
            layout = marked.comment::jsonb;
        EXCEPTION WHEN data_exception THEN
            CONTINUE;
        END;
        CONTINUE WHEN layout -> 'where' IS NULL OR (
            layout ->> 'etl_schema' = current_schema() OR coalesce(
                marked.is_described, marked.client IS NOT NULL AND layout ->> 'etl_schema' IS NULL)
        ) IS NOT true;
        UPDATE checkpoints SET metadata = metadata || jsonb_build_object('where', layout -> 'where')
        WHERE (client, pipeline) = (marked.client, marked.pipeline);
        IF marked.is_owned THEN
            EXECUTE 'COMMENT ON CONSTRAINT ' || quote_ident(marked.conname) || ' ON ' || marked.name
                 || ' IS ' || quote_literal(layout - 'where');
        END IF;
    END LOOP;
END $$
"""
