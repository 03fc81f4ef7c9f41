-- Activations, returns, cancellations, churn and active contracts, by month.

WITH events AS (
    SELECT day, kind FROM {fato_contratos_periodos} p, LATERAL (VALUES
        (CASE periodo WHEN 1 THEN 'activation' ELSE 'return' END, inicio),
        ('cancellation', fim),
        ('churn', CASE WHEN churn THEN fim END),
        ('report', data_negativacao)
    ) event (kind, day)
    UNION ALL
    SELECT day, kind FROM {fato_contratos} c, LATERAL (VALUES
        ('activation in IXC', CASE WHEN ativacao_no_ixc THEN data_ativacao END),
        ('churn in IXC', CASE WHEN churn_no_ixc THEN data_desativacao END)
    ) event (kind, day)
    UNION ALL
    SELECT data_negativacao, 'report' FROM {fato_contratos} c
    WHERE NOT EXISTS (SELECT FROM {fato_contratos_periodos} p WHERE id_contrato = c.id)
), counts AS (
    SELECT date_trunc('month', day::timestamp)::date AS mes, kind, count(*) AS n
    FROM events WHERE day <= {today} GROUP BY 1, 2
), months AS (
    SELECT generate_series(least(min(mes), date_trunc('month', {today}::timestamp)),
                           {today}::timestamp, '1 month')::date AS mes
    FROM counts
), flows AS (
    SELECT mes,
           coalesce(sum(n) FILTER (WHERE kind = 'activation'), 0) AS ativacoes,
           coalesce(sum(n) FILTER (WHERE kind = 'return'), 0) AS reativacoes,
           coalesce(sum(n) FILTER (WHERE kind = 'cancellation'), 0) AS cancelamentos,
           coalesce(sum(n) FILTER (WHERE kind = 'churn'), 0) AS churn,
           coalesce(sum(n) FILTER (WHERE kind = 'report'), 0) AS negativados,
           coalesce(sum(n) FILTER (WHERE kind = 'activation in IXC'), 0) AS ativacoes_no_ixc,
           coalesce(sum(n) FILTER (WHERE kind = 'churn in IXC'), 0) AS churn_no_ixc
    FROM months LEFT JOIN counts USING (mes)
    GROUP BY mes
), levels AS (
    SELECT *, sum(ativacoes + reativacoes - cancelamentos) OVER (ORDER BY mes) AS ativos FROM flows
)
SELECT *, round(churn / nullif(lag(ativos) OVER (ORDER BY mes), 0), 6) AS taxa_churn FROM levels
