-- Cancellations and churn, by month and reason. A month's rows add up to its row in kpi_contratos.

SELECT date_trunc('month', fim::timestamp)::date AS mes, id_motivo, motivo,
       count(*) AS cancelamentos,
       count(*) FILTER (WHERE churn) AS churn
FROM {fato_contratos_periodos} p
WHERE fim <= {today}
GROUP BY 1, 2, 3
