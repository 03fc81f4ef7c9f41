from ixc_assets.catalog.metrics.kpi_contratos import CANCELLATIONS, CHURN
from ixc_assets.catalog.metrics.metric import MONTH, Input, Metric, MetricColumn
from ixc_assets.catalog.metrics.panels import Breakdown, Dimension, Presentation

_REASON = Dimension("Motivo", "id_motivo", "motivo", "Outros {} motivos")

METRIC = Metric(
    name="kpi_churn",
    description="Cancellations and churn, with one row for each month and reason.",
    own_columns={
        "mes": MONTH,
        "id_motivo": MetricColumn(
            "bigint", "References motivos_cancelamento. Null if there is no reason.", "Motivo"
        ),
        "motivo": MetricColumn("text", "The reason's name.", "Nome do motivo"),
        "cancelamentos": CANCELLATIONS,
        "churn": CHURN,
    },
    inputs=(
        Input(
            "contratos",
            {
                "status": ["cancelamentos", "churn"],
                "data_acesso_desativado": ["cancelamentos", "churn"],
                "data_cancelamento": [],
                "motivo_cancelamento": ["id_motivo", "motivo", "churn"],
            },
        ),
        Input(
            "motivos_cancelamento",
            {"considerar_churn": ["churn"], "motivo": ["motivo"]},
            names=["motivo"],
        ),
    ),
    checks={"undated_churn": ["churn"]},
    report=Presentation(
        "Motivos de cancelamento",
        [Breakdown(_REASON, "cancelamentos", part="churn")],
        (
            "Todos os contratos cancelados, pelo motivo registrado no IXC. Só contam como churn os "
            "motivos marcados para isso no IXC, e só os contratos com data de desativação do acesso.",
        ),
    ),
)
