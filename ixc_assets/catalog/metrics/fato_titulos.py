from ixc_assets.catalog.metrics import common
from ixc_assets.catalog.metrics.common import FLAG, copied, each_feeds, money, state
from ixc_assets.catalog.metrics.metric import Expectation, Input, Metric, RowCheck

_NOT_BILLED = "liberado estornado titulo_renegociado"
_OVERDUE = ("valor_em_atraso", "dias_atraso")
_AMOUNTS = ("valor_faturado", "valor_quitado", "valor_aberto", *_OVERDUE)
_IS_OPEN = "status IN ('A', 'P')"

METRIC = Metric(
    name="fato_titulos",
    description="Invoices, with one row for each.",
    key=("id",),
    own_columns={
        "id": common.KEY,
        "situacao": common.situation(
            "Billed: Pago, A vencer, Vencido, Sem saldo, Sem vencimento or Sem valor. Not billed: "
            "Cancelado, Não liberado, Estornado, Renegociado or Situação desconhecida."
        ),
        "id_contrato": common.reference("contratos"),
        **common.CUSTOMER,
        **common.BRANCH,
        "data_vencimento": state("date", "The due date."),
        "data_pagamento": state("date", "The day of the payment. Null if nothing was paid."),
        "valor_faturado": money("What was billed. It is 0 if the invoice is not billed."),
        "valor_pago": money("What IXC says that it received, with interest and discounts."),
        "valor_quitado": money("The part of valor_faturado that is no longer owed."),
        "valor_aberto": money("What remains to be paid, without fines or interest."),
        "valor_em_atraso": money("The same, if the invoice was due before today. Otherwise 0."),
        "dias_atraso": state("integer", "Calendar days since the due date. 0 if not overdue."),
        "pago_em_dia": state("boolean", "Whether it was paid on time. Null if nothing was paid."),
        "proporcional": state("boolean", "Whether it bills only a part of a month."),
    },
    inputs=(
        Input(
            "titulos",
            {
                **each_feeds(f"status {_NOT_BILLED}", "situacao", "pago_em_dia", *_AMOUNTS),
                **each_feeds("id_contrato id_contrato_avulso id_contrato_principal", "id_contrato"),
                **copied("id_cliente"),
                "filial_id": ["id_filial", "filial"],
                "data_vencimento": ["data_vencimento", "pago_em_dia", *_OVERDUE],
                "pagamento_data": ["data_pagamento", "pago_em_dia"],
                "valor": ["valor_faturado", "valor_quitado"],
                "valor_recebido": ["valor_pago"],
                "valor_aberto": ["valor_aberto", "valor_quitado", *_OVERDUE],
                "parcela_proporcional": ["proporcional"],
            },
            filters=_NOT_BILLED.split(),
            extras=["id_contrato_avulso", "id_contrato_principal", "parcela_proporcional"],
            codes={"status": "A P R C"}
            | dict.fromkeys([*_NOT_BILLED.split(), "parcela_proporcional"], FLAG),
            expects=[
                Expectation("status", "status IS NOT NULL"),
                Expectation("data_vencimento", "data_vencimento IS NOT NULL"),
                Expectation("valor", "valor <> 0"),
                Expectation("valor_aberto", "valor_aberto <> 0", _IS_OPEN),
                Expectation("valor_recebido", "valor_recebido <> 0", "status = 'R'"),
                Expectation("pagamento_data", "pagamento_data IS NOT NULL", "status = 'R'"),
            ],
        ),
        common.BRANCH_NAMES,
    ),
    checks=[
        RowCheck("unknown_status", "situacao = 'Situação desconhecida'", _AMOUNTS, "status"),
        RowCheck("undated_rows", "situacao = 'Sem vencimento'", _OVERDUE, "data_vencimento"),
        RowCheck(
            "undated_rows",
            "data_vencimento IS NULL AND valor_faturado > 0",
            ["valor_faturado"],
            "data_vencimento",
        ),
        RowCheck(
            "undated_rows",
            "data_pagamento IS NULL AND valor_quitado > 0",
            ["pago_em_dia"],
            "pagamento_data",
        ),
        RowCheck("empty_amounts", "valor_faturado IS NULL", ["valor_faturado"], "valor"),
        RowCheck(
            "empty_amounts", "situacao = 'Sem valor'", ["valor_aberto", *_OVERDUE], "valor_aberto"
        ),
    ],
)
