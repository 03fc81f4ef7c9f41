"""The sums that the report asks of the `fato_` tables.

Every row has `mes` and `id_filial`, so the ISP, a branch and a city are all sums of the same rows.
"""

from typing import NamedTuple


class Query(NamedTuple):
    table: str
    """The one whose rows are counted."""
    sql: str


# Grouping by names too would make PostgreSQL expect far more groups, and sort millions of rows.
_BRANCH = "id_filial, min(filial) AS filial"
_PLACE = f"{_BRANCH}, id_cidade, min(cidade) AS cidade, min(uf) AS uf"
_ACTIVE = "count(*) AS ativos, sum(mrr) AS mrr, sum(valor_em_atraso) AS atraso"


def _orders(since: str, group: str = "") -> Query:
    """Medians cannot be added up, so these rows are already limited to the branch."""
    return Query(
        "fato_ordens_servico",
        f"""SELECT date_trunc('month', data_fechamento)::date AS mes, {{branch}} AS id_filial,
                   count(*) AS ordens, count(*) FILTER (WHERE retorno) AS retornos,
                   (percentile_cont(0.5) WITHIN GROUP (ORDER BY horas))::numeric AS horas {group}
            FROM {{fato_ordens_servico}} o
            WHERE finalizada AND data_fechamento >= {since} AND data_fechamento < {{next}}
              AND ({{branch}} IS NULL OR id_filial = {{branch}})
            GROUP BY 1 {group}""",
    )


QUERIES = {
    "active": Query(
        "fato_contratos_mes",
        f"""SELECT mes, {_PLACE}, {_ACTIVE} FROM {{fato_contratos_mes}} m
            WHERE mes BETWEEN {{since}} AND {{month}} GROUP BY mes, id_filial, id_cidade""",
    ),
    "plans": Query(
        "fato_contratos_mes",
        f"""SELECT mes, id_filial, id_plano, plano, {_ACTIVE} FROM {{fato_contratos_mes}} m
            WHERE mes = {{month}} GROUP BY 1, 2, 3, 4""",
    ),
    # Older events go to the month before `since`, to show that the records had begun.
    "events": Query(
        "fato_contratos_periodos",
        f"""SELECT date_trunc('month', greatest(day, {{since}} - 1)::timestamp)::date AS mes, {_PLACE},
                   count(*) FILTER (WHERE is_start AND periodo = 1) AS ativacoes,
                   count(*) FILTER (WHERE is_start AND periodo > 1) AS reativacoes,
                   count(*) FILTER (WHERE NOT is_start) AS cancelamentos,
                   count(*) FILTER (WHERE NOT is_start AND churn) AS churn,
                   count(*) FILTER (WHERE NOT is_start AND churn AND por_inadimplencia) AS por_inadimplencia
            FROM {{fato_contratos_periodos}} p,
                 LATERAL (VALUES (true, inicio), (false, fim)) e (is_start, day)
            WHERE day <= {{through}} GROUP BY 1, id_filial, id_cidade""",
    ),
    "reasons": Query(
        "fato_contratos_periodos",
        """SELECT {month} AS mes, id_filial, id_motivo, motivo, count(*) AS cancelamentos
           FROM {fato_contratos_periodos} p
           WHERE fim >= {month} AND fim < {next} AND fim <= {through} GROUP BY 2, 3, 4""",
    ),
    "movement": Query(
        "fato_contratos_mes",
        """SELECT {month} AS mes, CASE WHEN a.mes IS NULL THEN b.id_filial ELSE a.id_filial END AS id_filial,
                  sum(CASE WHEN b.mes IS NULL AND p.inicio >= {month} THEN a.mrr ELSE 0 END) AS novos,
                  sum(CASE WHEN b.mes IS NULL AND p.inicio < {month} THEN a.mrr ELSE 0 END) AS reativados,
                  sum(greatest(a.mrr - b.mrr, 0)) AS aumentos, sum(greatest(b.mrr - a.mrr, 0)) AS reducoes,
                  sum(CASE WHEN a.mes IS NULL THEN b.mrr ELSE 0 END) AS perdidos
           FROM (SELECT * FROM {fato_contratos_mes} m WHERE mes = {month}) a
           FULL JOIN (SELECT * FROM {fato_contratos_mes} m WHERE mes = {previous}) b USING (id_contrato)
           LEFT JOIN {fato_contratos_periodos} p ON (p.id_contrato, p.periodo) = (a.id_contrato, 1)
           GROUP BY 2""",
    ),
    "contracts": Query(
        "fato_contratos",
        """SELECT {month} AS mes, id_filial, filial, count(*) FILTER (WHERE bloqueado) AS bloqueados,
                  count(*) FILTER (WHERE ativacao_no_ixc AND days @> data_ativacao) AS ativacoes_no_ixc,
                  count(*) FILTER (WHERE churn_no_ixc AND days @> data_desativacao) AS churn_no_ixc
           FROM {fato_contratos} c, daterange({month}, greatest({month}, least({next}, {through} + 1))) days
           GROUP BY 2, 3""",
    ),
    "billing": Query(
        "fato_titulos",
        f"""SELECT date_trunc('month', data_vencimento::timestamp)::date AS mes, {_BRANCH},
                  sum(valor_faturado) AS faturado,
                  coalesce(sum(valor_quitado) FILTER (WHERE pago_em_dia), 0) AS pago_em_dia,
                  coalesce(sum(valor_quitado) FILTER (WHERE NOT pago_em_dia), 0) AS pago_com_atraso,
                  sum(valor_em_atraso) AS vencido, sum(valor_aberto - valor_em_atraso) AS a_vencer
           FROM {{fato_titulos}} t WHERE data_vencimento >= {{since}} AND data_vencimento < {{next}}
           GROUP BY 1, 2""",
    ),
    # A debt belongs to its contract's branch, as it does in a close.
    "debt": Query(
        "fato_titulos",
        """SELECT {month} AS mes, coalesce(c.id_filial, t.id_filial) AS id_filial,
                  width_bucket(t.dias_atraso, ARRAY[1, 31, 61, 91]) AS faixa,
                  sum(t.valor_em_atraso) AS divida,
                  coalesce(sum(t.valor_em_atraso) FILTER (WHERE ativo), 0) AS divida_de_ativos
           FROM {fato_titulos} t LEFT JOIN {fato_contratos} c ON c.id = t.id_contrato
           WHERE t.dias_atraso > 0 GROUP BY 2, 3""",
    ),
    "cash": Query(
        "fato_recebimentos",
        f"""SELECT date_trunc('month', dia::timestamp)::date AS mes, {_BRANCH}, forma,
                  sum(valor_liquido) AS caixa,
                  coalesce(sum(valor_liquido) FILTER (WHERE date_part('day', dia) <= {{same_days}}), 0)
                      AS caixa_nos_mesmos_dias
           FROM {{fato_recebimentos}} r WHERE recebido AND dia >= {{since}} AND dia < {{next}}
           GROUP BY 1, 2, forma""",
    ),
    "orders": _orders("{since}"),
    "subjects": _orders("{month}", ", id_assunto, assunto"),
    "technicians": _orders("{month}", ", id_tecnico, tecnico"),
    "backlog": Query(
        "fato_ordens_servico",
        """SELECT month::date AS mes, id_filial, filial,
                  count(*) FILTER (WHERE NOT finalizada OR data_fechamento >= month + interval '1 month')
                      AS abertas
           FROM {fato_ordens_servico} o, generate_series(
               date_trunc('month', greatest(coalesce(data_abertura, data_fechamento, {through}), {since})),
               least(data_fechamento, {month}), '1 month') month
           WHERE situacao = 'Aberta' OR (finalizada AND data_fechamento >= {since})
           GROUP BY 1, 2, 3""",
    ),
}
