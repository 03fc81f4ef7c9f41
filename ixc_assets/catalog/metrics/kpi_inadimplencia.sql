-- Today's overdue debt, by age.
--
-- Assumes that:
-- * an invoice is overdue if its status is A (open) or P (partly paid), its valor_aberto is above
--   zero, and its due date is before today;
-- * it does not count if IXC hides it (liberado = 'N'), if it was reversed (estornado = 'S'), or if
--   a renegotiation replaced it (titulo_renegociado = 'S');
-- * valor_aberto is what remains to be paid, without fines or interest;
-- * its age is in calendar days;
-- * its contract is the one in id_contrato, and is active if its status is A, blocked or not.

WITH unpaid AS (
    SELECT t.valor_aberto, {today} - t.data_vencimento AS days, c.status = 'A' AS is_active
    FROM {titulos} t
    LEFT JOIN {contratos} c ON c.id = t.id_contrato
    WHERE t.status IN ('A', 'P') AND t.valor_aberto > 0
      AND t.liberado IS DISTINCT FROM 'N'
      AND t.estornado IS DISTINCT FROM 'S'
      AND t.titulo_renegociado IS DISTINCT FROM 'S'
), ages (faixa, days) AS (
    VALUES ('01-30', int4range(1, 30, '[]')), ('31-60', int4range(31, 60, '[]')),
           ('61-90', int4range(61, 90, '[]')), ('91+', int4range(91, NULL))
)
SELECT {today} AS dia, faixa,
       count(valor_aberto) AS titulos,
       round(coalesce(sum(valor_aberto), 0), 2) AS valor,
       count(*) FILTER (WHERE is_active) AS titulos_contratos_ativos,
       round(coalesce(sum(valor_aberto) FILTER (WHERE is_active), 0), 2) AS valor_contratos_ativos,
       (SELECT count(*) FROM unpaid WHERE days IS NULL) AS without_data_vencimento
FROM ages LEFT JOIN unpaid ON unpaid.days <@ ages.days
GROUP BY faixa
