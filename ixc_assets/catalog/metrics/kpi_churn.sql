-- Cancellations and churn, by month and reason. A month's rows add up to its row in kpi_contratos.
--
-- Assumes that:
-- * a contract with status I was cancelled on data_acesso_desativado, as on IXC's own chart. If
--   that is empty, it was cancelled on data_cancelamento, and is not churn;
-- * churn is a cancellation whose reason has considerar_churn = 'S'.

WITH cancellations AS (
    SELECT coalesce(c.data_acesso_desativado, c.data_cancelamento) AS day,
           nullif(c.motivo_cancelamento, 0) AS id_motivo,
           m.motivo,
           m.considerar_churn = 'S' AND c.data_acesso_desativado IS NOT NULL AS is_churn,
           m.considerar_churn = 'S' AS has_churn_reason
    FROM {contratos} c
    LEFT JOIN {motivos_cancelamento} m ON m.id = c.motivo_cancelamento
    WHERE c.status = 'I'
)
SELECT date_trunc('month', day::timestamp)::date AS mes, id_motivo, motivo,
       count(*) AS cancelamentos,
       count(*) FILTER (WHERE is_churn) AS churn,
       (SELECT count(*) FROM cancellations WHERE day IS NULL) AS without_data_acesso_desativado,
       (SELECT count(*) FROM cancellations
        WHERE day IS NOT NULL AND has_churn_reason AND NOT is_churn) AS undated_churn
FROM cancellations
WHERE day <= {today}
GROUP BY 1, 2, 3
