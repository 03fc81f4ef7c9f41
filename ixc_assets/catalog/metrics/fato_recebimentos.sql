-- Each row of `recebimentos`, and whether it is cash.
--
-- Assumes that:
-- * a receipt has an invoice (id_receber), has tipo_lanc R where that is listed, and does not have
--   cancelamento = 'S'. The other rows are other entries of the ledger, such as transfers;
-- * it counts on its `data`, unless that is after today;
-- * `credito` is the amount settled, and valor_liquido_recebido is the cash.

WITH receipts AS (
    SELECT *, CASE WHEN cancelamento = 'S' THEN 'Cancelado'
                   WHEN tipo_lanc <> 'R' THEN 'Outro lançamento'
                   WHEN coalesce(id_receber, 0) <= 0
                       AND EXISTS (SELECT FROM {recebimentos} r WHERE id_receber IS NOT NULL)
                       THEN 'Sem título'
                   WHEN data IS NULL THEN 'Sem data'
                   WHEN data > {today} THEN 'Data futura' END AS why_not_cash
    FROM {recebimentos} r
    OFFSET 0  -- So that the expression is calculated once, and not at each use.
)
SELECT r.id, coalesce(why_not_cash, 'Recebido') AS situacao, why_not_cash IS NULL AS recebido,
       nullif(id_receber, 0) AS id_titulo,
       nullif(filial_id, 0) AS id_filial, coalesce(f.fantasia, f.razao) AS filial,
       data AS dia, tipo_recebimento,
       CASE tipo_recebimento
           WHEN 'B' THEN 'Boleto' WHEN 'P' THEN 'Pix' WHEN 'D' THEN 'Dinheiro' WHEN 'H' THEN 'Cheque'
           WHEN 'C' THEN 'Cartão de crédito' WHEN 'CD' THEN 'Cartão de débito'
           WHEN 'DP' THEN 'Depósito' WHEN 'T' THEN 'Transferência' WHEN 'DC' THEN 'Débito em conta'
           ELSE tipo_recebimento END AS forma,
       CASE WHEN why_not_cash IS NULL THEN round(credito, 2) ELSE 0.00 END AS valor,
       CASE WHEN why_not_cash IS NULL THEN round(valor_liquido_recebido, 2) ELSE 0.00 END AS valor_liquido
FROM receipts r
LEFT JOIN {filiais} f ON f.id = r.filial_id
