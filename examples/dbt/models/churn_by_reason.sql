-- Contracts cancelled, by ISP, month and reason.
--
-- Assumes that status I with a data_cancelamento is a cancellation, whatever its reason. Filter out
-- the reasons that only mean a change of plan or holder. A reactivated contract is not counted.
-- Each ISP writes its own reasons, so map them to a common list before you sum several ISPs.

select c._client,
       date_trunc('month', c.data_cancelamento)::date as month,
       coalesce(r.motivo, '(no reason)') as reason,
       count(*) as cancellations
from {{ source('todos', 'contratos') }} c
left join {{ source('todos', 'motivos_cancelamento') }} r
       on (r._client, r.id) = (c._client, c.motivo_cancelamento)
where c.status = 'I' and c.data_cancelamento is not null and c._deleted_at is null
group by 1, 2, 3
