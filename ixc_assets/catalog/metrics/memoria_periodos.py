from ixc_assets.catalog.metrics import common
from ixc_assets.catalog.metrics.common import copied, each_feeds, money, reference, state
from ixc_assets.catalog.metrics.metric import Input, Metric, MetricColumn

PERIOD = {
    "id_contrato": MetricColumn("bigint", "References contratos."),
    "periodo": MetricColumn("integer", "1 for the activation, 2 for the first return, and so on."),
    "inicio": state("date", "Its first day. For a return, it is the day on which we saw it."),
    "fim": state("date", "The day on which it ends. Null if it has not ended."),
    "data_negativacao": state("date", "When the contract was reported to a credit bureau."),
}

METRIC = Metric(
    name="memoria_periodos",
    description="Every period as a subscriber that a run has seen. IXC forgets them, so keep a "
    "backup. For the periods that count, read fato_contratos_periodos.",
    key=("id_contrato", "periodo"),
    own_columns={
        **PERIOD,
        "encerrado": state("boolean", "Whether a run saw the contract after this period's end."),
        **common.CUSTOMER,
        "id_motivo": reference("motivos_cancelamento"),
        "id_plano": reference("planos, as last seen in this period"),
        "id_filial": reference("filiais, as last seen in this period"),
        "id_cidade": reference("cidades, as last seen in this period"),
        "primeiro_mrr": money("The first monthly price that a run saw in this period."),
        "primeiro_plano": reference("planos, as first seen in this period"),
        "primeira_filial": reference("filiais, as first seen in this period"),
        "primeira_cidade": reference("cidades, as first seen in this period"),
    },
    inputs=(
        Input(
            "fato_contratos",
            {
                **each_feeds("assinante data_ativacao", "inicio"),
                **each_feeds(
                    "situacao ativo data_encerramento data_desativacao data_cancelamento",
                    "fim",
                    "encerrado",
                ),
                **copied("data_negativacao id_cliente id_motivo"),
                "valor_mensal": ["primeiro_mrr"],
                "id_plano": ["id_plano", "primeiro_plano"],
                "id_filial": ["id_filial", "primeira_filial"],
                "id_cidade": ["id_cidade", "primeira_cidade"],
            },
        ),
    ),
    is_memory=True,
)
