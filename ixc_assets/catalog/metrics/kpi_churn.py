from ixc_assets.catalog.metrics import common
from ixc_assets.catalog.metrics.common import MONTH, copied, each_feeds
from ixc_assets.catalog.metrics.kpi_contratos import CANCELLATIONS, CHURN
from ixc_assets.catalog.metrics.metric import Input, Metric
from ixc_assets.catalog.metrics.panels import Breakdown, Dimension, Presentation

_REASON = Dimension("Motivo", "id_motivo", "motivo", "Outros {} motivos")

METRIC = Metric(
    name="kpi_churn",
    description="Cancellations and churn, with one row for each month and reason.",
    own_columns={
        "mes": MONTH,
        **common.REASON,
        "cancelamentos": CANCELLATIONS,
        "churn": CHURN,
    },
    inputs=(
        Input(
            "fato_contratos_periodos",
            each_feeds("situacao fim", "cancelamentos", "churn") | copied("id_motivo motivo churn"),
        ),
    ),
    also_requires=["motivos_cancelamento"],
    report=Presentation(
        "Motivos de cancelamento",
        [Breakdown(_REASON, "cancelamentos", part="churn")],
        (
            "Todos os cancelamentos, pelo motivo registrado no IXC. Só não contam como churn os "
            "motivos marcados para isso.",
        ),
    ),
)
