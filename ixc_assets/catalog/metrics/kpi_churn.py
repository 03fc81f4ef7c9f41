from ixc_assets.catalog.metrics import common
from ixc_assets.catalog.metrics.common import MONTH, copied, each_feeds
from ixc_assets.catalog.metrics.kpi_contratos import CANCELLATIONS, CHURN
from ixc_assets.catalog.metrics.metric import Input, Metric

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
)
