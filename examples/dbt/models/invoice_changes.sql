-- The latest state of every invoice, written only when it changed. A deleted invoice stays as a
-- key with `is_gone`, so one watermark covers updates and deletes, and one statement reads both.
--
-- Assumes that it runs at least once in `retention_days`, which is how long deletes are logged.
-- After a longer gap, or after dropping or restoring a client's table, use --full-refresh.

{{ config(
    materialized='incremental',
    incremental_strategy='delete+insert',
    unique_key=['_client', 'id'],
    indexes=[{'columns': ['_client', 'id'], 'unique': true}, {'columns': ['_client', '_synced_at']}],
    post_hook="""
        delete from {{ this }} where _client in (
            select _client from (select distinct _client from {{ this }}) loaded
            where not exists (
                select from {{ source('todos', 'titulos') }} t where t._client = loaded._client))"""
) }}

-- Clients sync at different times, so each has its own watermark. The hook above removes a client
-- that is no longer in the union view.
with watermarks as (
    {% if is_incremental() %}
    select _client, max(_synced_at) as watermark from {{ this }} group by 1
    {% else %}
    select null::text as _client, null::timestamptz as watermark
    {% endif %}
)

select t._client, t.id, t.id_contrato, t.status, t.liberado, t.data_vencimento, t.valor_aberto,
       t._deleted_at is not null as is_gone, -- Archived by `keep_deleted`.
       t._synced_at
from {{ source('todos', 'titulos') }} t
left join watermarks using (_client)
where t._synced_at > coalesce(watermark, '-infinity')

union all

select d.client, d.key, null, null, null, null, null, true, max(d.deleted_at)
from {{ source('etl', 'deleted_rows') }} d
join watermarks on _client = d.client
where d.stream = 'titulos' and d.deleted_at > watermark
  -- A row that has returned, or was archived, is already selected by the first query.
  and not exists (
      select from {{ source('todos', 'titulos') }} t where t._client = d.client and t.id = d.key)
group by 1, 2
