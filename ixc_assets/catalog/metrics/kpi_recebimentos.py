from ixc_assets.catalog.metrics.common import copied, each_feeds
from ixc_assets.catalog.metrics.fato_recebimentos import MEANS
from ixc_assets.catalog.metrics.metric import Input, Metric, MetricColumn
from ixc_assets.catalog.metrics.panels import Breakdown, Dimension, OverTime, Presentation

_CASH = ["recebimentos", "valor", "valor_liquido"]
_MEANS = Dimension("Forma de pagamento", "tipo_recebimento", "forma", "Outras {} formas")

METRIC = Metric(
    name="kpi_recebimentos",
    description="Cash received, with one row for each day and means of payment.",
    own_columns={
        "dia": MetricColumn("date", "The date of the receipts."),
        **MEANS,
        "recebimentos": MetricColumn("bigint", "The number of receipts.", "Recebimentos", "count"),
        "valor": MetricColumn("numeric", "The amount credited.", "Recebido", "money", "valor"),
        "valor_liquido": MetricColumn(
            "numeric", "The net amount received.", "Líquido", "money", "valor líquido"
        ),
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
    report=Presentation(
        "Recebimentos",
        [
            OverTime({"Recebido por mês": ["valor"]}, ["valor", "valor_liquido"]),
            Breakdown(_MEANS, "valor"),
        ],
        (
            "É o valor creditado nas baixas dos títulos a receber, na data de cada baixa. O líquido é o "
            "que o IXC registra como valor líquido recebido. Estornos e transferências entre contas "
            "ficam de fora.",
        ),
    ),
)
