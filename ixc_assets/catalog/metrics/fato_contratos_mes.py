from ixc_assets.catalog.metrics import common
from ixc_assets.catalog.metrics.common import PLAN_AND_PLACE_IDS, copied, each_feeds, money
from ixc_assets.catalog.metrics.memoria_fechamentos import CLOSED_ON
from ixc_assets.catalog.metrics.metric import Input, Metric, MetricColumn

METRIC = Metric(
    name="fato_contratos_mes",
    description="The contracts that were active at the end of each month, with one row for each "
    "month and contract. The month in progress has those that are active today.",
    key=("mes", "id_contrato"),
    own_columns={
        "mes": common.MONTH,
        "id_contrato": MetricColumn("bigint", "References contratos."),
        "situacao": common.situation("Of the month: Fechado, Em andamento or Sem fechamento."),
        "fechado_em": CLOSED_ON,
        "mrr": money("Its monthly recurring revenue. Null in a month that has no close."),
        "valor_em_atraso": money("Its overdue debt. Null if the month's close does not have it."),
        **common.BRANCH,
        **common.CITY,
        **common.PLAN,
    },
    inputs=(
        Input("fato_contratos_periodos", each_feeds("situacao inicio fim", "situacao")),
        Input(
            "memoria_periodos",
            {
                "primeiro_mrr": ["mrr"],
                "primeiro_plano": PLAN_AND_PLACE_IDS["id_plano"],
                "primeira_filial": PLAN_AND_PLACE_IDS["id_filial"],
                "primeira_cidade": PLAN_AND_PLACE_IDS["id_cidade"],
            },
        ),
        Input(
            "memoria_fechamentos",
            copied("fechado_em mrr valor_em_atraso") | PLAN_AND_PLACE_IDS,
            "optional",
        ),
        common.PLAN_NAMES,
        common.BRANCH_NAMES,
        *common.CITY_NAMES,
    ),
)
