-- Each month's active contracts, with the values of its close.
--
-- Assumes that:
-- * the periods decide who counts, so a late or corrected date changes a closed month too;
-- * a contract that a close lacks has the first price, plan and place that a run saw;
-- * a month with no close has no price and no debt.

WITH closes AS (
    SELECT mes, max(fechado_em) AS fechado_em, count(mrr) > 0 AS has_prices
    FROM {memoria_fechamentos} k GROUP BY mes
), months AS MATERIALIZED (
    SELECT mes, fechado_em, least({today}, next_month - 1) AS last_day,
           CASE WHEN next_month > {today} THEN 'Em andamento'
                WHEN fechado_em IS NOT NULL THEN 'Fechado' ELSE 'Sem fechamento' END AS situacao,
           next_month > {today} OR fechado_em IS NOT NULL AS has_values, has_prices
    FROM (SELECT month::date AS mes, (month + interval '1 month')::date AS next_month
          FROM generate_series(
              (SELECT date_trunc('month', min(inicio)::timestamp) FROM {fato_contratos_periodos} p),
              {today}::timestamp, '1 month') month) calendar
    LEFT JOIN closes USING (mes)
), periods AS MATERIALIZED (
    SELECT id_contrato, inicio, coalesce(fim, 'infinity') AS fim,
           primeiro_mrr, primeiro_plano, primeira_filial, primeira_cidade
    FROM {fato_contratos_periodos} p JOIN {memoria_periodos} r USING (id_contrato, periodo)
), active AS (
    SELECT m.mes, p.id_contrato, m.situacao, m.fechado_em,
           CASE WHEN has_values AND has_prices THEN coalesce(k.mrr, primeiro_mrr) END AS mrr,
           CASE WHEN has_values THEN k.valor_em_atraso END AS valor_em_atraso,
           CASE WHEN k.mes IS NULL THEN primeira_filial ELSE k.id_filial END AS id_filial,
           CASE WHEN k.mes IS NULL THEN primeira_cidade ELSE k.id_cidade END AS id_cidade,
           CASE WHEN k.mes IS NULL THEN primeiro_plano ELSE k.id_plano END AS id_plano
    FROM months m
    JOIN periods p ON inicio <= last_day AND last_day < fim
    LEFT JOIN {memoria_fechamentos} k ON (k.mes, k.id_contrato) = (m.mes, p.id_contrato)
)
SELECT a.*, coalesce(f.fantasia, f.razao) AS filial, place.cidade, place.uf, p.nome AS plano
FROM active a
LEFT JOIN {planos} p ON p.id = a.id_plano
LEFT JOIN {filiais} f ON f.id = a.id_filial
LEFT JOIN (SELECT city.id, city.nome AS cidade, e.sigla AS uf
           FROM {cidades} city LEFT JOIN {estados} e ON e.id = city.uf) place ON place.id = a.id_cidade
