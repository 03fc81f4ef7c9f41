-- Today's values for the month in progress and, on the first run after a month ends, for its close.
--
-- Assumes that:
-- * only the latest month can close, and only if it has rows from while it was in progress;
-- * the periods decide later which of these contracts count, so it stores all that may;
-- * the invoices may be synced after the contracts. So a close that lacks the debt gets it on the
--   same day or the next.

WITH today AS (
    SELECT date_trunc('month', {today}::timestamp)::date AS this_month,
           (date_trunc('month', {today}::timestamp) - interval '1 month')::date AS last_month
), recent AS (
    SELECT * FROM {previous} p WHERE mes >= (SELECT last_month FROM today)
), months AS (
    SELECT this_month AS mes, NULL::date AS fechado_em FROM today
    -- A clock that was set back must not open a closed month again.
    WHERE NOT EXISTS (SELECT FROM recent WHERE mes = this_month AND fechado_em IS NOT NULL)
    UNION ALL
    SELECT last_month, {today} FROM today
    WHERE EXISTS (SELECT FROM recent WHERE mes = last_month AND fechado_em IS NULL)
)
SELECT m.mes, c.id AS id_contrato, m.fechado_em, c.valor_mensal AS mrr, c.valor_em_atraso,
       c.id_plano, coalesce(c.id_filial, p.id_filial) AS id_filial,
       coalesce(c.id_cidade, p.id_cidade) AS id_cidade, {notes} AS _notes
FROM months m
CROSS JOIN {fato_contratos} c
LEFT JOIN recent p ON (p.mes, p.id_contrato) = (m.mes, c.id)
-- After a return, IXC may show the end of an earlier period. So a contract that the month had stays.
WHERE p.mes IS NOT NULL OR (c.assinante AND coalesce(c.data_encerramento, m.mes) >= m.mes)
UNION ALL
SELECT p.mes, p.id_contrato, p.fechado_em, p.mrr, coalesce(p.valor_em_atraso, c.valor_em_atraso),
       p.id_plano, p.id_filial, p.id_cidade, p._notes
FROM recent p
LEFT JOIN {fato_contratos} c ON c.id = p.id_contrato
WHERE p.mes = (SELECT last_month FROM today) AND {today} <= p.fechado_em + 1
