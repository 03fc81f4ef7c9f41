from ixc_assets.catalog.metrics import common
from ixc_assets.catalog.metrics.common import copied, each_feeds, money, reference
from ixc_assets.catalog.metrics.metric import NOTES, NOTES_COLUMN, Input, Metric, MetricColumn

CLOSED_ON = MetricColumn("date", "The day on which the month was closed. Null if it was not.")

METRIC = Metric(
    name="memoria_fechamentos",
    description="Each contract's price, debt, plan and place at the close of each month. IXC forgets "
    "them, so keep a backup. For the contracts that count, read fato_contratos_mes.",
    key=("mes", "id_contrato"),
    own_columns={
        "mes": common.MONTH,
        "id_contrato": MetricColumn("bigint", "References contratos."),
        "fechado_em": CLOSED_ON,
        "mrr": money("What the contract was billed for a month."),
        "valor_em_atraso": money("What remained to be paid of its overdue invoices."),
        "id_plano": reference("planos"),
        "id_filial": reference("filiais"),
        "id_cidade": reference("cidades"),
        NOTES: NOTES_COLUMN,
    },
    inputs=(
        Input(
            "fato_contratos",
            each_feeds("assinante valor_mensal", "mrr")
            | each_feeds("data_encerramento")
            | copied("valor_em_atraso id_plano id_filial id_cidade"),
            only_if_fresh=["valor_em_atraso"],
        ),
    ),
    needs_fresh=("contratos", *common.PRICE_STREAMS),
    is_memory=True,
)
