-- Each contract's periods as a subscriber, from those that were stored and from what IXC shows today.
--
-- Assumes that:
-- * IXC shows only the latest period, so a new date or reason corrects that one;
-- * after a run saw it ended, a contract has returned if it is active with no end, or was activated
--   after that end. IXC does not always say when, so it returned today;
-- * a contract that returned may keep its old dates, so only later ones can end its new period;
-- * reporting an ended contract to a credit bureau does not move its end;
-- * a contract with another customer and another activation is a new one, with a reused id.
--
-- A contract that is not in the result keeps its stored periods, in case it counts again later.

WITH stored AS (
    SELECT *, periodo = max(periodo) OVER contract AS is_latest,
           lag(fim) OVER (contract ORDER BY periodo) AS earlier_end,
           min(inicio) OVER contract AS activated
    FROM {previous} p
    WINDOW contract AS (PARTITION BY id_contrato)
), contracts AS (
    SELECT c.*, l.periodo AS latest, l.fim AS latest_end,
           (l.encerrado AND assinante
            AND (data_encerramento IS NULL OR data_ativacao BETWEEN greatest(l.fim, l.inicio + 1) AND {today})
           ) IS TRUE AS has_returned
    FROM {fato_contratos} c
    LEFT JOIN stored l ON l.id_contrato = c.id AND l.is_latest
        AND (l.id_cliente <> c.id_cliente AND data_ativacao NOT BETWEEN l.activated AND l.inicio) IS NOT TRUE
    WHERE CASE WHEN assinante THEN ativo OR data_encerramento IS NOT NULL OR l.encerrado IS NOT TRUE
               -- The dates that IXC kept from an earlier period may make a later one look invalid.
               WHEN situacao = 'Nunca instalado' THEN l.periodo > 1
               WHEN situacao = 'Sem data de encerramento' THEN l.periodo > 1 OR l.encerrado END
), periods AS (
    SELECT c.id AS id_contrato, s.periodo, is_current,
           CASE WHEN s.periodo = 1 AND ((is_current AND c.assinante) OR c.data_ativacao < s.fim)
                THEN c.data_ativacao ELSE s.inicio END AS inicio,
           CASE WHEN NOT is_current OR was_only_reported THEN s.fim
                WHEN c.assinante AND (s.periodo = 1 OR c.data_encerramento IS NULL) THEN c.data_encerramento
                WHEN c.data_encerramento >= s.inicio OR c.data_desativacao > s.earlier_end
                    THEN greatest(s.inicio, c.data_encerramento)
                ELSE greatest(s.inicio, least(
                    s.fim, {today}, CASE WHEN c.data_cancelamento >= s.inicio THEN c.data_cancelamento
                                         WHEN c.data_negativacao >= s.inicio THEN c.data_negativacao END))
           END AS fim,
           CASE WHEN NOT is_current THEN s.id_motivo
                WHEN c.data_negativacao IS NOT NULL OR NOT c.assinante THEN coalesce(c.id_motivo, s.id_motivo)
                -- If no contract has a reason, the column cannot be read today.
                WHEN s.encerrado AND NOT EXISTS (SELECT FROM {fato_contratos} f WHERE id_motivo IS NOT NULL)
                    THEN s.id_motivo
                ELSE c.id_motivo END AS id_motivo,
           CASE WHEN is_current AND (s.periodo = 1 OR c.data_negativacao >= s.inicio)
                THEN coalesce(c.data_negativacao, s.data_negativacao)
                ELSE s.data_negativacao END AS data_negativacao,
           c.id_cliente,
           CASE WHEN s.encerrado THEN coalesce(s.id_plano, c.id_plano)
                ELSE coalesce(c.id_plano, s.id_plano) END AS id_plano,
           CASE WHEN s.encerrado THEN coalesce(s.id_filial, c.id_filial)
                ELSE coalesce(c.id_filial, s.id_filial) END AS id_filial,
           CASE WHEN s.encerrado THEN coalesce(s.id_cidade, c.id_cidade)
                ELSE coalesce(c.id_cidade, s.id_cidade) END AS id_cidade,
           coalesce(s.primeiro_mrr, c.valor_mensal) AS primeiro_mrr,
           coalesce(s.primeiro_plano, c.id_plano) AS primeiro_plano,
           coalesce(s.primeira_filial, c.id_filial) AS primeira_filial,
           coalesce(s.primeira_cidade, c.id_cidade) AS primeira_cidade
    FROM contracts c
    JOIN stored s ON s.id_contrato = c.id AND c.latest IS NOT NULL
    CROSS JOIN LATERAL (
        SELECT s.is_latest AND NOT has_returned AS is_current,
               s.encerrado AND c.data_encerramento = c.data_negativacao
                   AND s.fim > c.data_ativacao AND s.data_negativacao IS DISTINCT FROM s.fim
                   AS was_only_reported
    ) change
    UNION ALL
    SELECT id, coalesce(latest, 0) + 1, true, starts,
           CASE WHEN data_encerramento < starts THEN starts ELSE data_encerramento END,
           id_motivo, data_negativacao, id_cliente, id_plano, id_filial, id_cidade,
           valor_mensal, id_plano, id_filial, id_cidade
    FROM contracts, LATERAL (
        SELECT CASE WHEN has_returned THEN greatest({today}, latest_end) ELSE data_ativacao END AS starts) new
    WHERE latest IS NULL OR has_returned
)
SELECT *, NOT is_current OR (fim <= {today}) IS TRUE AS encerrado FROM periods
