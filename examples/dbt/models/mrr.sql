-- Monthly recurring revenue of each ISP today, under the assumptions of contract_mrr.

select _client, count(*) as contracts, sum(mrr) as mrr
from {{ ref('contract_mrr') }}
group by 1
