-- Each invoice, with what was billed, paid and is overdue.
--
-- Assumes that:
-- * an invoice is not billed if it is cancelled (status C), hidden (liberado = 'N'), reversed
--   (estornado = 'S') or replaced by a renegotiation (titulo_renegociado = 'S');
-- * it is overdue if its status is A (open) or P (partly paid), its valor_aberto is above zero, and
--   its due date is before today. valor_aberto has no fines or interest;
-- * status R settles all of it, whatever discount or interest the payment had;
-- * it was paid on time if pagamento_data is no later than the due date, or than the next Monday if
--   that is a weekend. Holidays are not known;
-- * its contract is the first that is not zero of id_contrato, id_contrato_avulso and
--   id_contrato_principal.

WITH invoices AS (
    SELECT *, CASE WHEN status = 'C' THEN 'Cancelado'
                   WHEN liberado = 'N' THEN 'Não liberado'
                   WHEN estornado = 'S' THEN 'Estornado'
                   WHEN titulo_renegociado = 'S' THEN 'Renegociado'
                   WHEN status IS NULL THEN 'Situação desconhecida' END AS why_not_billed
    FROM {titulos} t
    OFFSET 0  -- So that each expression is calculated once, and not at each use.
), amounts AS (
    SELECT *, why_not_billed IS NULL AND (status <> 'A' OR valor_aberto < valor) AS is_paid,
           why_not_billed IS NULL AND status <> 'R' AND valor_aberto > 0
               AND data_vencimento < {today} AS is_overdue,
           CASE WHEN why_not_billed IS NULL THEN round(valor, 2) ELSE 0.00 END AS billed,
           CASE WHEN why_not_billed IS NOT NULL OR status = 'R' OR valor_aberto < 0 THEN 0.00
                ELSE round(valor_aberto, 2) END AS owed
    FROM invoices
    OFFSET 0
)
SELECT t.id,
       CASE WHEN why_not_billed IS NOT NULL THEN why_not_billed
            WHEN status = 'R' THEN 'Pago'
            WHEN owed IS NULL THEN 'Sem valor'
            WHEN owed = 0 THEN 'Sem saldo'
            WHEN data_vencimento IS NULL THEN 'Sem vencimento'
            WHEN is_overdue THEN 'Vencido' ELSE 'A vencer' END AS situacao,
       coalesce(nullif(id_contrato, 0), nullif(id_contrato_avulso, 0), nullif(id_contrato_principal, 0))
           AS id_contrato,
       nullif(id_cliente, 0) AS id_cliente,
       nullif(filial_id, 0) AS id_filial, coalesce(f.fantasia, f.razao) AS filial,
       data_vencimento,
       CASE WHEN is_paid THEN pagamento_data END AS data_pagamento,
       billed AS valor_faturado,
       round(coalesce(valor_recebido, 0), 2) AS valor_pago,
       CASE WHEN is_paid IS NOT TRUE OR owed > billed THEN 0.00 ELSE billed - owed END AS valor_quitado,
       owed AS valor_aberto,
       CASE WHEN is_overdue THEN owed ELSE 0.00 END AS valor_em_atraso,
       CASE WHEN is_overdue THEN {today} - data_vencimento ELSE 0 END AS dias_atraso,
       CASE WHEN is_paid THEN pagamento_data <= data_vencimento
           + CASE date_part('isodow', data_vencimento) WHEN 6 THEN 2 WHEN 7 THEN 1 ELSE 0 END
       END AS pago_em_dia,
       parcela_proporcional IS NOT DISTINCT FROM 'S' AS proporcional
FROM amounts t
LEFT JOIN {filiais} f ON f.id = t.filial_id
