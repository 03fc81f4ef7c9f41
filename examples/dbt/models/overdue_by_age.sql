-- Assumes that an invoice is unpaid while its status is A (open) or P (partly paid), unless IXC hides
-- it (liberado = 'N'); that valor_aberto is what remains, without fines or interest; and that
-- renegotiated invoices were cancelled. Days are calendar days, up to the session's date.

with unpaid as (
    select _client, valor_aberto, current_date - data_vencimento as days
    from {{ ref('invoice_changes') }}
    where not is_gone and status in ('A', 'P') and liberado is distinct from 'N'
)

select _client,
       case when days <= 30 then '01-30' when days <= 60 then '31-60'
            when days <= 90 then '61-90' else '91+' end as days_overdue,
       count(*) as invoices,
       sum(valor_aberto) as amount
from unpaid
where days > 0
group by 1, 2
