-- Today's monthly recurring revenue and contracts, by plan, before taxes.
--
-- Assumes that:
-- * a contract with status A is a subscriber, even if it is blocked (status_internet CA or CM),
--   and is billed every month;
-- * it pays for its plan's products and for its own. Each is worth
--   max(0, valor_unit * qtde - discounts) + surcharges;
-- * a discount or surcharge is worth its valor or, if it has none, its percentual of the price. It
--   applies up to and including data_validade, or always if it has no such date;
-- * one that names no product applies in the same way to the contract's total. One that names a
--   product that the contract no longer has does not apply;
-- * a product, discount or surcharge whose value is not known is worth zero, and gives a note;
-- * extra services (contratos_servicos) and discounts for paying on time are not part of MRR.

WITH contracts AS (
    SELECT id, nullif(id_vd_contrato, 0) AS id_plano, status_internet IN ('CA', 'CM') AS is_blocked
    FROM {contratos} c WHERE status = 'A'
), products AS (
    SELECT c.id AS contract, p.id AS product, p.valor_unit * p.qtde AS price
    FROM contracts c JOIN {planos_produtos} p ON p.id_vd_contrato = c.id_plano
    WHERE coalesce(p.id_contrato, 0) = 0
    UNION ALL
    SELECT c.id, p.id, p.valor_unit * p.qtde
    FROM contracts c JOIN {planos_produtos} p ON p.id_contrato = c.id
), adjustments AS (
    SELECT id_contrato AS contract, coalesce(id_vd_contrato_produtos, 0) AS product,
           sum(valor) FILTER (WHERE is_discount) AS discount,
           sum(valor) FILTER (WHERE NOT is_discount) AS surcharge,
           sum(percentual / 100) FILTER (WHERE is_discount AND coalesce(valor, 0) = 0) AS discount_rate,
           sum(percentual / 100) FILTER (WHERE NOT is_discount AND coalesce(valor, 0) = 0) AS surcharge_rate,
           bool_or(coalesce(nullif(valor, 0), percentual) IS NULL) AS is_unknown
    FROM (SELECT *, true AS is_discount FROM {contratos_descontos} d
          UNION ALL
          SELECT *, false FROM {contratos_acrescimos} s) both_kinds
    WHERE data_validade IS NULL OR data_validade >= {today}
    GROUP BY 1, 2
), subtotals AS (
    SELECT contract,
           sum(greatest(0, price - coalesce(discount, 0) - price * coalesce(discount_rate, 0))
               + coalesce(surcharge, 0) + coalesce(price * surcharge_rate, 0)) AS price,
           bool_or(price IS NULL OR is_unknown) AS is_unknown
    FROM products LEFT JOIN adjustments USING (contract, product)
    GROUP BY contract
), totals AS (
    SELECT s.contract,
           round(greatest(0, price - coalesce(discount, 0) - price * coalesce(discount_rate, 0))
                 + coalesce(surcharge, 0) + price * coalesce(surcharge_rate, 0), 2) AS mrr,
           s.is_unknown OR a.is_unknown AS is_unknown
    FROM subtotals s LEFT JOIN adjustments a ON (a.contract, a.product) = (s.contract, 0)
)
SELECT {today} AS dia, c.id_plano, p.nome AS plano,
       count(*) AS contratos,
       coalesce(sum(mrr), 0.00) AS mrr,
       count(*) FILTER (WHERE is_blocked) AS contratos_bloqueados,
       coalesce(sum(mrr) FILTER (WHERE is_blocked), 0.00) AS mrr_bloqueado,
       sum(count(*) FILTER (WHERE mrr IS NULL OR is_unknown)) OVER () AS unpriced_contracts
FROM contracts c
LEFT JOIN totals t ON t.contract = c.id
LEFT JOIN {planos} p ON p.id = c.id_plano
GROUP BY 2, 3
