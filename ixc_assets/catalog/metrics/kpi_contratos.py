from ixc_assets.catalog.metrics.common import MONTH, each_feeds
from ixc_assets.catalog.metrics.metric import Input, Metric, MetricColumn

CANCELLATIONS = MetricColumn(
    "bigint", "Contracts that were cancelled, for any reason.", unit="count"
)
CHURN = MetricColumn(
    "bigint", "The cancellations, except those whose reason does not count.", unit="count"
)
_COUNTS = ("ativacoes", "reativacoes", "cancelamentos", "churn", "ativos", "taxa_churn")

METRIC = Metric(
    name="kpi_contratos",
    description="Activations, cancellations, churn and active contracts, with one row for each month.",
    own_columns={
        "mes": MONTH,
        "ativacoes": MetricColumn("bigint", "Contracts that were activated.", unit="count"),
        "cancelamentos": CANCELLATIONS,
        "churn": CHURN,
        "negativados": MetricColumn(
            "bigint", "Contracts that were reported to a credit bureau.", unit="count"
        ),
        "ativos": MetricColumn(
            "bigint", "Contracts that were active at the end of the month.", unit="count"
        ),
        "taxa_churn": MetricColumn(
            "numeric",
            "Churn divided by the contracts active at the month's start. 0.02 is 2%.",
            unit="rate",
        ),
        "reativacoes": MetricColumn("bigint", "Cancelled contracts that returned.", unit="count"),
        "ativacoes_no_ixc": MetricColumn(
            "bigint",
            "Activations as IXC's own chart counts them: only contracts that have status A or I today.",
            unit="count",
        ),
        "churn_no_ixc": MetricColumn(
            "bigint",
            "Churn as that chart counts it: only contracts that have status I today, by "
            "data_acesso_desativado, whose reason has considerar_churn = 'S'.",
            unit="count",
        ),
    },
    inputs=(
        Input(
            "fato_contratos_periodos",
            each_feeds("situacao inicio fim", *_COUNTS)
            | {"churn": ["churn", "taxa_churn"], "data_negativacao": ["negativados"]},
        ),
        Input(
            "fato_contratos",
            each_feeds("ativacao_no_ixc data_ativacao", "ativacoes_no_ixc")
            | each_feeds("churn_no_ixc data_desativacao", "churn_no_ixc")
            | {"data_negativacao": ["negativados"]},
        ),
    ),
)
