-- Contracts cancelled, by ISP, month and reason.
--
-- Assumes that status I with a data_cancelamento is a cancellation, whatever its reason: leave out
-- those that only change plan or holder. A contract that was reactivated shows none. Each ISP words
-- its own reasons, so map them to yours before you add ISPs up.

select c._client,
       date_trunc('month', c.data_cancelamento)::date as month,
       coalesce(r.motivo, '(no reason)') as reason,
       count(*) as cancellations
from {{ source('todos', 'contratos') }} c
left join {{ source('todos', 'motivos_cancelamento') }} r
       on (r._client, r.id) = (c._client, c.motivo_cancelamento)
where c.status = 'I' and c.data_cancelamento is not null and c._deleted_at is null
group by 1, 2, 3
