-- Today's monthly recurring revenue and contracts, by plan, before taxes.
--
-- It is checked against what the same contracts were invoiced. Installation fees, price changes and
-- booklets make single contracts differ, so only the totals are compared, with a tolerance of 10%.

WITH witness AS (
    SELECT sum(mrr) AS ours, sum(faturado_mensal) AS invoices
    FROM {fato_contratos} c WHERE faturado_mensal IS NOT NULL
    HAVING abs(sum(mrr) - sum(faturado_mensal)) > 0.10 * sum(faturado_mensal)
)
SELECT {today} AS dia, id_plano, plano,
       count(*) AS contratos,
       sum(mrr) AS mrr,
       count(*) FILTER (WHERE bloqueado) AS contratos_bloqueados,
       coalesce(sum(mrr) FILTER (WHERE bloqueado), 0.00) AS mrr_bloqueado,
       (SELECT ARRAY[ours, invoices] FROM witness) AS differs_from_invoices
FROM {fato_contratos} c
WHERE ativo
GROUP BY 2, 3
