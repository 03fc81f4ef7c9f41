from ixc_assets.catalog.metrics import common
from ixc_assets.catalog.metrics.common import each_feeds, money, state
from ixc_assets.catalog.metrics.metric import Expectation, Input, Metric, MetricColumn, RowCheck

_COUNTED = ("recebido", "valor", "valor_liquido")
_IS_INCOME, _HAS_INVOICE = "coalesce(tipo_lanc, 'R') = 'R'", "coalesce(id_receber, 1) > 0"
_IS_RECEIPT = f"{_IS_INCOME} AND {_HAS_INVOICE}"
MEANS = {
    "tipo_recebimento": MetricColumn("text", "IXC's code for the means of payment."),
    "forma": MetricColumn("text", "The means of payment, in Portuguese."),
}

METRIC = Metric(
    name="fato_recebimentos",
    description="Receipts, with one row for each row of the stream.",
    key=("id",),
    own_columns={
        "id": common.KEY,
        "situacao": common.situation(
            "Only Recebido is cash. The others are Cancelado, Outro lançamento, Sem título, Sem data "
            "and Data futura."
        ),
        "recebido": state("boolean", "Whether it counts as cash."),
        "id_titulo": common.reference("titulos"),
        **common.BRANCH,
        "dia": state("date", "The date of the receipt."),
        **MEANS,
        "valor": money("The amount of the invoice that it settled. It is 0 if it is not cash."),
        "valor_liquido": money(
            "The cash: valor plus interest, less discounts, before bank fees. It is 0 if it is not cash."
        ),
    },
    inputs=(
        Input(
            "recebimentos",
            {
                **each_feeds("tipo_lanc cancelamento", "situacao", *_COUNTED),
                "id_receber": ["id_titulo", "situacao", *_COUNTED],
                "data": ["dia", *_COUNTED],
                "filial_id": ["id_filial", "filial"],
                "tipo_recebimento": list(MEANS),
                "credito": ["valor"],
                "valor_liquido_recebido": ["valor_liquido"],
            },
            filters=["tipo_lanc"],
            extras=["id_receber", "cancelamento"],
            codes={"cancelamento": common.FLAG},
            expects=[
                Expectation("tipo_lanc", "tipo_lanc = 'R'", f"tipo_lanc <> '' AND {_HAS_INVOICE}"),
                Expectation("id_receber", _HAS_INVOICE, _IS_INCOME),
                Expectation("data", "data IS NOT NULL", _IS_RECEIPT),
                Expectation("credito", "credito <> 0", _IS_RECEIPT),
                Expectation("valor_liquido_recebido", "valor_liquido_recebido <> 0", _IS_RECEIPT),
            ],
        ),
        common.BRANCH_NAMES,
    ),
    checks=[
        RowCheck("undated_rows", "situacao = 'Sem data'", _COUNTED, "data"),
        RowCheck("future_rows", "situacao = 'Data futura'", _COUNTED, "data"),
        RowCheck("empty_amounts", "valor IS NULL", ["valor"], "credito"),
        RowCheck(
            "empty_amounts", "valor_liquido IS NULL", ["valor_liquido"], "valor_liquido_recebido"
        ),
    ],
)
