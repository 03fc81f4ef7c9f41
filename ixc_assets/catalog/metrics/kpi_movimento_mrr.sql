-- Why MRR moved from the close of one month to the next.
--
-- Assumes that:
-- * only the two closes are compared, so a contract that starts and ends between them moves nothing;
-- * a contract that is in both, and has become exempt or suspended, is a reduction;
-- * a close is late if it was taken after the 2nd.

WITH closes AS (
    SELECT mes, max(fechado_em) - (mes + interval '1 month')::date AS days_late,
           count(mrr) > 0 AND (max(fechado_em) IS NOT NULL OR mes + interval '1 month' > {today}) AS has_prices,
           (SELECT _notes FROM {memoria_fechamentos} n WHERE n.mes = k.mes LIMIT 1) AS close_notes
    FROM {memoria_fechamentos} k GROUP BY mes
), prices AS NOT MATERIALIZED (
    SELECT mes, id_contrato, mrr FROM {fato_contratos_mes} m WHERE mes >= (SELECT min(mes) FROM closes)
), changes AS (
    SELECT mes, id_contrato, before, after
    FROM (SELECT mes, id_contrato, mrr AS after FROM prices) a
    FULL JOIN (SELECT (mes + interval '1 month')::date AS mes, id_contrato, mrr AS before FROM prices) b
        USING (mes, id_contrato)
), sums AS (
    SELECT mes, sum(before) AS inicial, sum(after) AS final,
           sum(after) FILTER (WHERE before IS NULL AND p.inicio >= mes) AS novos,
           sum(after) FILTER (WHERE before IS NULL AND p.inicio < mes) AS reativados,
           sum(after - before) FILTER (WHERE after > before) AS aumentos,
           sum(before - after) FILTER (WHERE after < before) AS reducoes,
           sum(before) FILTER (WHERE after IS NULL) AS perdidos
    FROM changes c LEFT JOIN {fato_contratos_periodos} p ON (p.id_contrato, p.periodo) = (c.id_contrato, 1)
    GROUP BY mes
), months AS (
    SELECT mes, days_late, close_notes, has_prices AS has_end, lag(has_prices) OVER (ORDER BY mes) AS has_start
    FROM (SELECT generate_series(date_trunc('month', least(min(inicio), {today})::timestamp),
                                 {today}::timestamp, '1 month')::date AS mes
          FROM {fato_contratos_periodos} p) calendar
    LEFT JOIN closes USING (mes)
)
SELECT mes,
       CASE WHEN has_start THEN coalesce(inicial, 0.00) END AS inicial,
       CASE WHEN has_start AND has_end THEN coalesce(novos, 0.00) END AS novos,
       CASE WHEN has_start AND has_end THEN coalesce(reativados, 0.00) END AS reativados,
       CASE WHEN has_start AND has_end THEN coalesce(aumentos, 0.00) END AS aumentos,
       CASE WHEN has_start AND has_end THEN coalesce(reducoes, 0.00) END AS reducoes,
       CASE WHEN has_start AND has_end THEN coalesce(perdidos, 0.00) END AS perdidos,
       CASE WHEN has_end THEN coalesce(final, 0.00) END AS final,
       CASE WHEN days_late > 1 THEN days_late END AS late_close,
       close_notes
FROM months LEFT JOIN sums USING (mes)
