from ixc_assets.catalog.metrics.common import copied, each_feeds
from ixc_assets.catalog.metrics.fato_recebimentos import MEANS
from ixc_assets.catalog.metrics.metric import Input, Metric, MetricColumn

_CASH = ["recebimentos", "valor", "valor_liquido"]

METRIC = Metric(
    name="kpi_recebimentos",
    description="Cash received, with one row for each day and means of payment.",
    own_columns={
        "dia": MetricColumn("date", "The date of the receipts."),
        **MEANS,
        "recebimentos": MetricColumn("bigint", "The number of receipts.", unit="count"),
        "valor": MetricColumn("numeric", "The amount credited.", unit="money"),
        "valor_liquido": MetricColumn("numeric", "The net amount received.", unit="money"),
    },
    inputs=(
        Input(
            "fato_recebimentos",
            each_feeds("recebido dia", *_CASH)
            | copied("tipo_recebimento forma valor valor_liquido")
            | each_feeds("id_titulo"),
        ),
        Input("fato_titulos", {}, "optional", witnesses=["valor_pago"]),
    ),
)
