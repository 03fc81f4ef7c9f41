-- Activations, cancellations, churn and active contracts, by month.
--
-- Assumes that:
-- * only contracts with status A (active) or I (cancelled) count. Those with status N (negativado)
--   are shown on their own. Pre-contracts (P) and those given up (D) are left out;
-- * a contract was cancelled on data_acesso_desativado, as on IXC's own chart. If that is empty, it
--   was cancelled on data_cancelamento, and is not churn;
-- * churn is a cancellation whose reason has considerar_churn = 'S';
-- * a contract is active from its activation until its cancellation, for any reason;
-- * IXC keeps only a contract's latest state, so a reactivated contract was never cancelled.

WITH contracts AS (
    SELECT c.status,
           CASE WHEN c.status IN ('A', 'I') THEN c.data_ativacao END AS activated,
           CASE c.status WHEN 'I' THEN coalesce(c.data_acesso_desativado, c.data_cancelamento) END AS cancelled,
           CASE c.status WHEN 'N' THEN c.data_negativacao END AS reported,
           m.considerar_churn = 'S' AND c.data_acesso_desativado IS NOT NULL AS is_churn,
           m.considerar_churn = 'S' AS has_churn_reason
    FROM {contratos} c
    LEFT JOIN {motivos_cancelamento} m ON m.id = c.motivo_cancelamento
), events AS (
    SELECT date_trunc('month', day::timestamp)::date AS mes, kind
    FROM contracts, LATERAL (VALUES
        ('activation', activated),
        ('cancellation', cancelled),
        ('churn', CASE WHEN is_churn THEN cancelled END),
        ('report', reported),
        -- A contract counts as active only if both ends of its period are known.
        ('start', CASE WHEN status = 'A' OR cancelled >= activated THEN activated END),
        ('end', CASE WHEN cancelled >= activated THEN cancelled END)
    ) event (kind, day)
    WHERE day <= {today}
), months AS (
    SELECT generate_series(least(min(mes), date_trunc('month', {today}::timestamp)),
                           {today}::timestamp, '1 month')::date AS mes
    FROM events
), totals AS (
    SELECT mes,
           count(*) FILTER (WHERE kind = 'activation') AS ativacoes,
           count(*) FILTER (WHERE kind = 'cancellation') AS cancelamentos,
           count(*) FILTER (WHERE kind = 'churn') AS churn,
           count(*) FILTER (WHERE kind = 'report') AS negativados,
           sum(count(*) FILTER (WHERE kind = 'start') - count(*) FILTER (WHERE kind = 'end'))
               OVER (ORDER BY mes) AS ativos
    FROM months LEFT JOIN events USING (mes)
    GROUP BY mes
)
SELECT totals.*,
       round(churn / nullif(lag(ativos) OVER (ORDER BY mes), 0), 6) AS taxa_churn,
       undated.*
FROM totals, (
    SELECT count(*) FILTER (WHERE status IN ('A', 'I') AND activated IS NULL) AS without_data_ativacao,
           count(*) FILTER (WHERE status = 'I' AND cancelled IS NULL) AS without_data_acesso_desativado,
           count(*) FILTER (WHERE cancelled IS NOT NULL AND has_churn_reason AND NOT is_churn) AS undated_churn,
           count(*) FILTER (WHERE status = 'N' AND reported IS NULL) AS without_data_negativacao
    FROM contracts
) undated
