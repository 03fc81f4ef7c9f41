-- Cash received, by day and means of payment.
--
-- The receipts are checked against what their invoices received, with a tolerance of 5%. The last 90
-- days are also compared alone, because years of good receipts would hide a new difference.

WITH receipts AS NOT MATERIALIZED (
    SELECT * FROM {fato_recebimentos} r WHERE recebido
), by_invoice AS (
    -- With about one group for each row, sorting is three times as fast as hashing.
    SELECT id_titulo, max(dia) AS dia, sum(cash) AS cash
    FROM (SELECT id_titulo, dia, coalesce(valor_liquido, valor) AS cash FROM receipts ORDER BY 1) sorted
    GROUP BY 1
), sums AS (
    SELECT r.dia > {today} - 90 AS is_recent, sum(cash) AS ours, sum(valor_pago) AS invoices
    FROM by_invoice r JOIN {fato_titulos} t ON t.id = r.id_titulo
    GROUP BY 1
), witness AS (
    SELECT * FROM (SELECT false AS is_recent, sum(ours) AS ours, sum(invoices) AS invoices FROM sums
                   UNION ALL SELECT * FROM sums WHERE is_recent) spans
    WHERE abs(ours - invoices) > 0.05 * invoices
    ORDER BY is_recent LIMIT 1
)
SELECT dia, tipo_recebimento, forma,
       count(*) AS recebimentos, sum(valor) AS valor, sum(valor_liquido) AS valor_liquido,
       (SELECT ARRAY[ours, invoices] FROM witness) AS differs_from_invoices
FROM receipts
GROUP BY 1, 2, 3
