-- The monthly value of each active contract today, at list price, before taxes.
--
-- Assumes that:
-- * status A is active, blocked or not, and every contract is billed monthly;
-- * a contract pays for its plan's products and its own, as qtde * valor_unit;
-- * an extra service recurs if repetir = 'S' and it is not cancelled (CA), and is a discount if
--   tipo_acres_desc = 'D';
-- * a discount or surcharge is worth its `valor` up to and including data_validade, or always
--   if it has no such date. Discounts for paying on time, and those set on a product, are left out.

with contracts as (
    select _client, id, id_vd_contrato from {{ source('todos', 'contratos') }}
    where status = 'A' and _deleted_at is null
),

products as (
    select _client, id_vd_contrato, id_contrato, qtde * valor_unit as amount
    from {{ source('todos', 'planos_produtos') }} where _deleted_at is null
),

items as (
    select c._client, c.id as id_contrato, p.amount
    from contracts c join products p using (_client, id_vd_contrato)
    where coalesce(p.id_contrato, 0) = 0 and id_vd_contrato <> 0

    union all
    select _client, id_contrato, amount from products

    union all
    select _client, id_contrato, case tipo_acres_desc when 'D' then -valor_total else valor_total end
    from {{ source('todos', 'contratos_servicos') }}
    where repetir = 'S' and status is distinct from 'CA' and _deleted_at is null

    {% for table, sign in [('contratos_acrescimos', '+'), ('contratos_descontos', '-')] %}
    union all
    select _client, id_contrato, {{ sign }}valor from {{ source('todos', table) }}
    where coalesce(data_validade, 'infinity') >= current_date and _deleted_at is null
    {% endfor %}
)

select c._client, c.id as id_contrato, coalesce(sum(i.amount), 0) as mrr
from contracts c
left join items i on (i._client, i.id_contrato) = (c._client, c.id)
group by 1, 2
