from ixc_assets.catalog.metrics.metric import MONTH, Input, Metric, MetricColumn
from ixc_assets.catalog.metrics.panels import OverTime, Presentation

CANCELLATIONS = MetricColumn(
    "bigint", "Contracts that were cancelled, for any reason.", "Cancelamentos", "count"
)
CHURN = MetricColumn(
    "bigint", "The cancellations whose reason has considerar_churn = 'S'.", "Churn", "count"
)
_RATE = ["churn", "taxa_churn"]
_BASE = ["ativos", "taxa_churn"]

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
            "Contracts that got status N in the month. They are in no other figure.",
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
    },
    inputs=(
        Input(
            "contratos",
            {
                "status": ["ativacoes", "cancelamentos", "negativados", *_RATE, *_BASE],
                "data_ativacao": ["ativacoes", *_BASE],
                "data_acesso_desativado": ["cancelamentos", *_RATE, *_BASE],
                "data_cancelamento": [],
                "data_negativacao": ["negativados"],
                "motivo_cancelamento": _RATE,
            },
        ),
        Input("motivos_cancelamento", {"considerar_churn": _RATE}, is_required=False),
    ),
    checks={"undated_churn": _RATE},
    report=Presentation(
        "Contratos e churn",
        [
            OverTime(
                {
                    "Contratos ativos no fim do mês": ["ativos"],
                    "Ativações e cancelamentos": ["ativacoes", "cancelamentos"],
                },
                ["ativacoes", "cancelamentos", "ativos"],
            ),
            OverTime({"Taxa de churn": ["taxa_churn"]}, ["churn", "taxa_churn", "negativados"]),
        ],
        (
            "A ativação conta na data de ativação. O cancelamento conta na data em que o acesso foi "
            "desativado ou, na falta dela, na data de cancelamento. Ativo é o contrato já ativado e "
            "ainda não cancelado, mesmo que esteja bloqueado.",
            "Churn são os cancelamentos com acesso desativado cujo motivo está marcado no IXC para "
            "contar como churn. A taxa é o churn do mês dividido pelos contratos ativos no início do mês.",
            "Pré-contratos e desistências ficam de fora. Os negativados são contados à parte, no mês da "
            "negativação. O IXC guarda só a situação atual de cada contrato, então reativar ou negativar "
            "um contrato também muda os meses anteriores.",
        ),
    ),
)
