-- Today's overdue debt, by age in calendar days.

WITH overdue AS (
    SELECT t.valor_em_atraso, t.dias_atraso, c.ativo
    FROM {fato_titulos} t
    LEFT JOIN {fato_contratos} c ON c.id = t.id_contrato
    WHERE t.dias_atraso > 0
), ages (faixa, days) AS (
    VALUES ('01-30', int4range(1, 30, '[]')), ('31-60', int4range(31, 60, '[]')),
           ('61-90', int4range(61, 90, '[]')), ('91+', int4range(91, NULL))
)
SELECT {today} AS dia, faixa,
       count(valor_em_atraso) AS titulos,
       coalesce(sum(valor_em_atraso), 0.00) AS valor,
       count(*) FILTER (WHERE ativo) AS titulos_contratos_ativos,
       coalesce(sum(valor_em_atraso) FILTER (WHERE ativo), 0.00) AS valor_contratos_ativos
FROM ages LEFT JOIN overdue ON dias_atraso <@ ages.days
GROUP BY faixa
