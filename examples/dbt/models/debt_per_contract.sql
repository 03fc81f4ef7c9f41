-- Each ISP's overdue debt for each active contract, on every day that has a snapshot.
--
-- It builds on the metrics, and defines no figure again. It assumes that a month's number of active
-- contracts, which is that of its last day, is good for all its days.

select d._client, d.dia, sum(d.valor_contratos_ativos) / nullif(c.ativos, 0) as debt_per_contract
from {{ source('todos', 'kpi_inadimplencia') }} d
join {{ source('todos', 'kpi_contratos') }} c
  on (c._client, c.mes) = (d._client, date_trunc('month', d.dia::timestamp)::date)
group by d._client, d.dia, c.ativos
