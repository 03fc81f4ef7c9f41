-- The remembered periods that count, with their reasons and names.
--
-- Assumes that:
-- * a contract that IXC deleted never counted;
-- * a period that a run saw ended stays, unless IXC now says that the contract was never installed;
-- * every subscriber who leaves is churn, unless the reason is one that does not count. Those are
--   the ones in `not_churn` or, without that setting, the ones with considerar_churn = 'N'. If no
--   reason at all has 'S', the ISP has not set them, and all count.

WITH remembered AS (
    SELECT *, count(*) OVER (PARTITION BY id_contrato) AS periods, (fim <= {today}) IS TRUE AS has_ended
    FROM {memoria_periodos} r
)
SELECT r.id_contrato, periodo, inicio, fim, r.data_negativacao,
       CASE WHEN has_ended THEN 'Encerrado' WHEN inicio > {today} THEN 'Ativação futura' ELSE 'Ativo' END
           AS situacao,
       r.id_motivo, m.motivo,
       has_ended AND CASE WHEN {not_churn} IS NOT NULL THEN r.id_motivo = ANY({not_churn})
                          ELSE m.considerar_churn = 'N' AND EXISTS (
                              SELECT FROM {motivos_cancelamento} m WHERE considerar_churn = 'S')
                     END IS NOT TRUE AS churn,
       has_ended AND m.inadimplencia IS NOT DISTINCT FROM 'S' AS por_inadimplencia,
       c.id_cliente,
       r.id_filial, coalesce(f.fantasia, f.razao) AS filial,
       r.id_cidade, city.nome AS cidade, e.sigla AS uf,
       r.id_plano, p.nome AS plano
FROM remembered r
JOIN {fato_contratos} c ON c.id = r.id_contrato
LEFT JOIN {motivos_cancelamento} m ON m.id = r.id_motivo
LEFT JOIN {planos} p ON p.id = r.id_plano
LEFT JOIN {filiais} f ON f.id = r.id_filial
LEFT JOIN {cidades} city ON city.id = r.id_cidade
LEFT JOIN {estados} e ON e.id = city.uf
WHERE CASE WHEN c.assinante IS NULL THEN true  -- It cannot be read, so nothing changes.
           WHEN r.id_cliente <> c.id_cliente AND c.situacao IN ('Pré-contrato', 'Sem data de ativação')
               THEN false  -- The id was reused.
           WHEN encerrado THEN periods > 1 OR c.situacao NOT IN ('Desistiu', 'Nunca instalado')
           ELSE c.assinante AND (c.ativo OR inicio > {today}) END
