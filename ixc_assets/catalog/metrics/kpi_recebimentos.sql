-- Cash received, by day and means of payment.
--
-- Assumes that:
-- * a receipt counts on its `data`. `credito` is the amount credited, and valor_liquido_recebido
--   the net amount;
-- * IXC deletes a receipt when it is reversed;
-- * a row whose tipo_lanc is not R is another entry of the ledger, such as a transfer.

WITH receipts AS NOT MATERIALIZED (
    SELECT * FROM {recebimentos} r WHERE coalesce(tipo_lanc, 'R') = 'R'
)
SELECT data AS dia, tipo_recebimento,
       CASE tipo_recebimento
           WHEN 'B' THEN 'Boleto' WHEN 'P' THEN 'Pix' WHEN 'D' THEN 'Dinheiro' WHEN 'H' THEN 'Cheque'
           WHEN 'C' THEN 'Cartão de crédito' WHEN 'CD' THEN 'Cartão de débito'
           WHEN 'DP' THEN 'Depósito' WHEN 'T' THEN 'Transferência' WHEN 'DC' THEN 'Débito em conta'
           ELSE tipo_recebimento END AS forma,
       count(*) AS recebimentos,
       round(sum(credito), 2) AS valor,
       round(sum(valor_liquido_recebido), 2) AS valor_liquido,
       (SELECT count(*) FROM receipts WHERE data IS NULL) AS without_data
FROM receipts
WHERE data <= {today}
GROUP BY 1, 2
