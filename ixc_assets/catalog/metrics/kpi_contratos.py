from ixc_assets.catalog.metrics.common import MONTH, each_feeds
from ixc_assets.catalog.metrics.metric import Input, Metric, MetricColumn
from ixc_assets.catalog.metrics.panels import OverTime, Presentation

CANCELLATIONS = MetricColumn(
    "bigint", "Contracts that were cancelled, for any reason.", "Cancelamentos", "count"
)
CHURN = MetricColumn(
    "bigint", "The cancellations, except those whose reason does not count.", "Churn", "count"
)
_COUNTS = ("ativacoes", "reativacoes", "cancelamentos", "churn", "ativos", "taxa_churn")

METRIC = Metric(
    name="kpi_contratos",
    description="Activations, cancellations, churn and active contracts, with one row for each month.",
    own_columns={
        "mes": MONTH,
        "ativacoes": MetricColumn("bigint", "Contracts that were activated.", "Ativações", "count"),
        "cancelamentos": CANCELLATIONS,
        "churn": CHURN,
        "negativados": MetricColumn(
            "bigint",
            "Contracts that were reported to a credit bureau.",
            "Negativados",
            "count",
        ),
        "ativos": MetricColumn(
            "bigint",
            "Contracts that were active at the end of the month.",
            "Ativos",
            "count",
            "contratos ativos",
        ),
        "taxa_churn": MetricColumn(
            "numeric",
            "Churn divided by the contracts active at the month's start. 0.02 is 2%.",
            "Taxa de churn",
            "rate",
        ),
        "reativacoes": MetricColumn(
            "bigint", "Cancelled contracts that returned.", "Reativações", "count"
        ),
        "ativacoes_no_ixc": MetricColumn(
            "bigint",
            "Activations as IXC's own chart counts them: only contracts that have status A or I today.",
            "Ativações no IXC",
            "count",
        ),
        "churn_no_ixc": MetricColumn(
            "bigint",
            "Churn as that chart counts it: only contracts that have status I today, by "
            "data_acesso_desativado, whose reason has considerar_churn = 'S'.",
            "Churn no IXC",
            "count",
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
    report=Presentation(
        "Contratos e churn",
        [
            OverTime(
                {
                    "Contratos ativos no fim do mês": ["ativos"],
                    "Ativações e cancelamentos": ["ativacoes", "cancelamentos"],
                },
                ["ativacoes", "reativacoes", "cancelamentos", "ativos"],
            ),
            OverTime({"Taxa de churn": ["taxa_churn"]}, ["churn", "taxa_churn", "negativados"]),
        ],
        (
            "A ativação conta na data de ativação. O cancelamento conta na data em que o acesso foi "
            "desativado ou, na falta dela, na data de cancelamento. Ativo é o contrato já ativado e "
            "ainda não cancelado, mesmo que esteja bloqueado.",
            "Churn são todos os cancelamentos, menos os de motivos marcados para não contar. A taxa é o "
            "churn do mês dividido pelos contratos ativos no início do mês.",
            "Pré-contratos, desistências e contratos nunca instalados ficam de fora. Negativar ou "
            "reativar um contrato não muda os meses anteriores.",
        ),
    ),
)
