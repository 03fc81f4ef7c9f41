from ixc_assets.catalog.metrics import common
from ixc_assets.catalog.metrics.common import FLAG, copied, each_feeds, state
from ixc_assets.catalog.metrics.memoria_periodos import PERIOD
from ixc_assets.catalog.metrics.metric import Expectation, Input, Metric

_BY_REASON = ["id_motivo", "motivo", "churn", "por_inadimplencia"]

METRIC = Metric(
    name="fato_contratos_periodos",
    description="Periods as a subscriber, with one row for each. A contract that returned has several.",
    key=("id_contrato", "periodo"),
    own_columns={
        **PERIOD,
        "situacao": common.situation("Ativo, Encerrado or Ativação futura."),
        **common.REASON,
        "churn": state("boolean", "Whether it has ended, for a reason that counts as churn."),
        "por_inadimplencia": state("boolean", "Whether it has ended for non-payment."),
        **common.CUSTOMER,
        **common.BRANCH,
        **common.CITY,
        **common.PLAN,
    },
    inputs=(
        Input(
            "fato_contratos",
            each_feeds("situacao assinante ativo", "situacao")
            | copied("id_cliente")
            | {"id_motivo": _BY_REASON},
        ),
        Input(
            "memoria_periodos",
            copied("inicio fim data_negativacao")
            | each_feeds("id_cliente")
            | {"encerrado": ["situacao"], "id_motivo": _BY_REASON}
            | common.PLAN_AND_PLACE_IDS,
        ),
        Input(
            "motivos_cancelamento",
            {
                "motivo": ["motivo"],
                "considerar_churn": ["churn"],
                "inadimplencia": ["por_inadimplencia"],
            },
            "optional",
            codes={"considerar_churn": FLAG, "inadimplencia": FLAG},
            expects=[
                Expectation("considerar_churn", "considerar_churn = 'S'", code="no_churn_reason")
            ],
        ),
        common.PLAN_NAMES,
        common.BRANCH_NAMES,
        *common.CITY_NAMES,
    ),
)
