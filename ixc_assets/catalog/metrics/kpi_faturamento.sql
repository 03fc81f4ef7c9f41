-- What was billed and how much of it was paid, by the month of the due date.

SELECT date_trunc('month', data_vencimento::timestamp)::date AS mes,
       sum(faturado) AS faturado,
       coalesce(sum(on_time), 0.00) AS pago_em_dia,
       coalesce(sum(late), 0.00) AS pago_com_atraso,
       sum(em_aberto) AS em_aberto
FROM (
    SELECT data_vencimento, sum(valor_faturado) AS faturado, sum(valor_aberto) AS em_aberto,
           sum(valor_quitado) FILTER (WHERE pago_em_dia) AS on_time,
           sum(valor_quitado) FILTER (WHERE NOT pago_em_dia) AS late
    FROM {fato_titulos} t
    WHERE data_vencimento IS NOT NULL AND valor_faturado IS DISTINCT FROM 0
    GROUP BY 1
) days
GROUP BY 1
