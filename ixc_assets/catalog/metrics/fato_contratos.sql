-- Each contract as it is today, with its price before taxes, its debt and its place.
--
-- Assumes that:
-- * a contract is a subscriber from data_ativacao until it ends, unless its status is P
--   (pre-contract) or D (given up). With status A, it has not ended. Otherwise it ends on
--   data_acesso_desativado, or else on data_cancelamento, or else, with status N, on data_negativacao;
-- * one that ended, and was not activated before that day, was never installed;
-- * it pays every month for its plan's products and for its own, unless they do not repeat. Each is
--   worth max(0, valor_unit * qtde - discounts) + surcharges;
-- * a product's own discount counts unless it is limited to some months;
-- * a discount or surcharge is worth its valor or, if it has none, its percentual of the price. It
--   applies up to and including data_validade, or always if it has no such date. One that names no
--   product applies to the total of the products;
-- * an active extra service that repeats is added, or subtracted if it is a discount;
-- * a value that is not known is worth zero, and gives a note;
-- * an exempt or suspended contract is a subscriber that is billed nothing;
-- * its city is the customer's if it uses the customer's address, or has no city of its own.

WITH dated AS (
    SELECT *, status IS DISTINCT FROM 'A' AS may_have_ended,
           CASE WHEN status IS DISTINCT FROM 'A' THEN coalesce(
               data_acesso_desativado, data_cancelamento, CASE status WHEN 'N' THEN data_negativacao END
           ) END AS ends
    FROM {contratos} c
), judged AS (
    SELECT *, CASE WHEN status = 'P' THEN 'Pré-contrato'
                   WHEN status = 'D' THEN 'Desistiu'
                   WHEN data_ativacao >= ends THEN 'Nunca instalado'
                   WHEN data_ativacao IS NULL AND (status IN ('I', 'N') OR ends IS NOT NULL)
                       THEN 'Nunca instalado'
                   -- If the copy has no such dates at all, the status alone says who is active today.
                   WHEN data_ativacao IS NULL
                       AND EXISTS (SELECT FROM {contratos} c WHERE data_ativacao IS NOT NULL)
                       THEN 'Sem data de ativação'
                   WHEN status IN ('I', 'N') AND ends IS NULL THEN 'Sem data de encerramento'
              END AS why_in_no_month
    FROM dated
), contracts AS (
    SELECT *, why_in_no_month IS NULL AND daterange(data_ativacao, ends) @> {today} AS is_active,
           'S' IN (isentar_contrato, contrato_suspenso) AS is_free
    FROM judged
), products AS (
    SELECT id, id_vd_contrato, coalesce(id_contrato, 0) AS id_contrato, repetir = 'V' AS is_temporary,
           valor_unit * qtde AS price,
           CASE WHEN coalesce(qtde_repeticoes_desconto_produto, 0) = 0 THEN CASE tipo_desconto
               WHEN 'V' THEN valor_desconto_produto
               WHEN 'P' THEN valor_unit * qtde * desconto_percentual / 100 END END AS own_discount
    FROM {planos_produtos} p
), items AS (
    SELECT c.id AS contract, p.* FROM {contratos} c JOIN products p USING (id_vd_contrato)
    WHERE p.id_contrato = 0 AND id_vd_contrato <> 0
    UNION ALL
    SELECT id_contrato, * FROM products WHERE id_contrato <> 0
), adjustments AS (
    SELECT id_contrato AS contract, coalesce(id_vd_contrato_produtos, 0) AS id,
           coalesce(sum(valor) FILTER (WHERE is_discount), 0) AS discount,
           coalesce(sum(valor) FILTER (WHERE NOT is_discount), 0) AS surcharge,
           sum(percentual / 100) FILTER (WHERE is_discount AND coalesce(valor, 0) = 0) AS discount_rate,
           sum(percentual / 100) FILTER (WHERE NOT is_discount AND coalesce(valor, 0) = 0) AS surcharge_rate,
           bool_or(coalesce(nullif(valor, 0), percentual) IS NULL) AS is_unknown
    FROM (SELECT *, 'S' AS ativo, true AS is_discount FROM {contratos_descontos} d
          UNION ALL
          SELECT *, false FROM {contratos_acrescimos} s) both_kinds
    WHERE (data_validade IS NULL OR data_validade >= {today}) AND ativo IS DISTINCT FROM 'N'
    GROUP BY 1, 2
), subtotals AS (
    SELECT contract,
           coalesce(sum(greatest(0, price - coalesce(own_discount, 0) - coalesce(discount, 0)
                                    - price * coalesce(discount_rate, 0))
                        + coalesce(surcharge, 0) + coalesce(price * surcharge_rate, 0))
                    FILTER (WHERE is_temporary IS NOT TRUE), 0) AS price,
           bool_or(price IS NULL OR is_unknown) AS is_unknown
    FROM items LEFT JOIN adjustments USING (contract, id)
    GROUP BY contract
), totals AS (
    SELECT s.contract,
           greatest(0, price - coalesce(discount, 0) - price * coalesce(discount_rate, 0))
               + coalesce(surcharge, 0) + price * coalesce(surcharge_rate, 0) AS price,
           s.is_unknown OR a.is_unknown AS is_unknown
    FROM subtotals s LEFT JOIN adjustments a ON (a.contract, a.id) = (s.contract, 0)
), services AS (
    SELECT id_contrato AS contract, sum(price) AS price, bool_or(price IS NULL) AS is_unknown
    FROM {contratos_servicos} s, LATERAL (
        SELECT coalesce(nullif(valor_total, 0), valor_unitario * quantidade, valor_total)
               * CASE tipo_acres_desc WHEN 'A' THEN 1 WHEN 'D' THEN -1 END AS price) signed
    WHERE status = 'A' AND repetir = 'S'
    GROUP BY 1
), whole_months AS (
    -- The last three, or fewer if IXC's invoices start later. Their first month may be partial.
    SELECT this_month, first_month, date_part('month', age(this_month, first_month)) AS months
    FROM (SELECT date_trunc('month', {today}::timestamp) AS this_month) today, LATERAL (
        SELECT greatest(this_month - interval '3 months', least(
            this_month - interval '1 month',
            date_trunc('month', min(data_vencimento)::timestamp) + interval '1 month')) AS first_month
        FROM {fato_titulos} t WHERE valor_faturado > 0 AND NOT proporcional) first
), invoices AS (
    SELECT id_contrato AS contract, sum(valor_em_atraso) AS debt, max(dias_atraso) AS days,
           sum(valor_faturado) FILTER (WHERE is_recent AND NOT proporcional) AS billed
    FROM {fato_titulos} t, LATERAL (
        SELECT data_vencimento >= (SELECT first_month::date FROM whole_months)
               AND data_vencimento < (SELECT this_month::date FROM whole_months) AS is_recent) recent
    WHERE dias_atraso > 0 OR is_recent
    GROUP BY 1
)
SELECT c.id,
       CASE WHEN why_in_no_month IS NOT NULL THEN why_in_no_month
            WHEN data_ativacao > {today} THEN 'Ativação futura'
            WHEN NOT is_active THEN CASE status WHEN 'N' THEN 'Negativado' ELSE 'Cancelado' END
            WHEN status IS NULL THEN 'Situação desconhecida'
            WHEN contrato_suspenso = 'S' THEN 'Suspenso'
            WHEN isentar_contrato = 'S' THEN 'Isento'
            WHEN status_internet IN ('CA', 'CM') THEN 'Bloqueado' ELSE 'Ativo' END AS situacao,
       is_active AS ativo,
       why_in_no_month IS NULL AS assinante,
       is_active AND (status_internet IN ('CA', 'CM')) IS TRUE AS bloqueado,
       nullif(id_cliente, 0) AS id_cliente,
       nullif(id_filial, 0) AS id_filial, coalesce(f.fantasia, f.razao) AS filial,
       place.id_cidade, city.nome AS cidade, e.sigla AS uf,
       nullif(id_vd_contrato, 0) AS id_plano, p.nome AS plano,
       nullif(id_vendedor, 0) AS id_vendedor, v.nome AS vendedor,
       data_ativacao, ends AS data_encerramento,
       CASE WHEN may_have_ended THEN data_acesso_desativado END AS data_desativacao,
       CASE WHEN may_have_ended THEN data_cancelamento END AS data_cancelamento,
       CASE status WHEN 'N' THEN data_negativacao END AS data_negativacao,
       reason.id_motivo, m.motivo,
       CASE WHEN is_active THEN monthly.price ELSE 0.00 END AS mrr,
       monthly.price AS valor_mensal,
       is_free IS NOT TRUE AND (t.price IS NULL OR t.is_unknown OR s.is_unknown) IS TRUE
           AS preco_incompleto,
       -- A contract's first whole invoice may be due a month after it starts.
       CASE WHEN is_active AND data_ativacao < (SELECT first_month - interval '1 month' FROM whole_months)
                 AND EXISTS (SELECT FROM invoices WHERE billed > 0)
            THEN round(coalesce(i.billed, 0) / (SELECT months::numeric FROM whole_months), 2)
       END AS faturado_mensal,
       coalesce(i.debt, 0.00) AS valor_em_atraso, coalesce(i.days, 0) AS dias_atraso,
       (status IN ('A', 'I') AND data_ativacao IS NOT NULL) IS TRUE AS ativacao_no_ixc,
       (status = 'I' AND m.considerar_churn = 'S' AND data_acesso_desativado IS NOT NULL) IS TRUE
           AS churn_no_ixc
FROM contracts c
LEFT JOIN totals t ON t.contract = c.id
LEFT JOIN services s ON s.contract = c.id
LEFT JOIN invoices i ON i.contract = c.id
LEFT JOIN {clientes} customer ON customer.id = c.id_cliente
CROSS JOIN LATERAL (
    SELECT CASE WHEN is_free THEN 0.00
                ELSE round(greatest(0, coalesce(t.price, 0) + coalesce(s.price, 0)), 2) END AS price
) monthly
CROSS JOIN LATERAL (
    SELECT nullif(CASE WHEN endereco_padrao_cliente = 'S' OR coalesce(c.cidade, 0) = 0
                       THEN customer.cidade ELSE c.cidade END, 0) AS id_cidade
) place
CROSS JOIN LATERAL (SELECT CASE WHEN may_have_ended THEN nullif(motivo_cancelamento, 0) END AS id_motivo) reason
LEFT JOIN {motivos_cancelamento} m ON m.id = reason.id_motivo
LEFT JOIN {vendedores} v ON v.id = c.id_vendedor
LEFT JOIN {planos} p ON p.id = c.id_vd_contrato
LEFT JOIN {filiais} f ON f.id = c.id_filial
LEFT JOIN {cidades} city ON city.id = place.id_cidade
LEFT JOIN {estados} e ON e.id = city.uf
