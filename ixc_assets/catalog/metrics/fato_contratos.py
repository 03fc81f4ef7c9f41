from ixc_assets.catalog.metrics import common
from ixc_assets.catalog.metrics.common import FLAG, copied, each_feeds, lookup, money, state
from ixc_assets.catalog.metrics.metric import Expectation, Input, Metric, RowCheck

_PRICE = ("valor_mensal", "mrr", "preco_incompleto")
_DEBT = ("valor_em_atraso", "dias_atraso")
_PERIOD = ("situacao", "assinante", "data_encerramento")
_COUNTED = ("assinante", "ativo", "mrr")
_IXC_CHART = ("ativacao_no_ixc", "churn_no_ixc")
_ADJUSTMENT = each_feeds(
    "id_contrato id_vd_contrato_produtos valor data_validade", *_PRICE
) | each_feeds("percentual")
_HAS_AMOUNT = Expectation(
    "valor", "(valor <> 0 OR percentual <> 0)", "(valor IS NULL OR percentual IS NOT NULL)"
)
_OF_A_PRODUCT = (
    "repetir tipo_desconto valor_desconto_produto desconto_percentual "
    "qtde_repeticoes_desconto_produto"
)

METRIC = Metric(
    name="fato_contratos",
    description="Contracts as they are today, with one row for each.",
    key=("id",),
    own_columns={
        "id": common.KEY,
        "situacao": common.situation(
            "Active today: Ativo, Bloqueado, Isento, Suspenso or Situação desconhecida. Not active: "
            "Cancelado, Negativado or Ativação futura. In no month: Pré-contrato, Desistiu, Nunca "
            "instalado, Sem data de ativação or Sem data de encerramento."
        ),
        "ativo": state("boolean", "Whether it is a subscriber today, even if blocked or exempt."),
        "assinante": state("boolean", "Whether its dates give it a period as a subscriber."),
        "bloqueado": state("boolean", "Whether it is active, with its internet access blocked."),
        **common.CUSTOMER,
        **common.BRANCH,
        **common.CITY,
        **common.PLAN,
        "id_vendedor": common.reference("vendedores"),
        "vendedor": common.name_of("seller"),
        "data_ativacao": state("date", "The day on which it was activated."),
        "data_encerramento": state("date", "The day on which it ends. Null if it has not ended."),
        "data_desativacao": state("date", "IXC's data_acesso_desativado, if it has ended."),
        "data_cancelamento": state("date", "IXC's data_cancelamento, if it has ended."),
        "data_negativacao": state("date", "When it was reported to a credit bureau, if it is."),
        **common.REASON,
        "mrr": money("Its monthly recurring revenue. It is 0 if it is not active or not billed."),
        "valor_mensal": money("What it is billed for a month in which it is active."),
        "preco_incompleto": state("boolean", "Whether it has no product, or a value is missing."),
        "faturado_mensal": money(
            "What it was invoiced for an average month, of the last three whole months. Compare it "
            "with mrr. Null if the contract is not active, or is too new."
        ),
        "valor_em_atraso": money("What remains to be paid of its overdue invoices."),
        "dias_atraso": state("integer", "The age of its oldest overdue invoice. 0 if it has none."),
        "ativacao_no_ixc": state("boolean", "Whether IXC's own chart counts its activation."),
        "churn_no_ixc": state("boolean", "Whether that chart counts it as churn."),
    },
    inputs=(
        Input(
            "contratos",
            {
                "status": [*_PERIOD, *_COUNTED, *_IXC_CHART, "bloqueado", "data_negativacao"],
                "status_internet": ["bloqueado"],
                "data_ativacao": ["data_ativacao", "assinante", "ativacao_no_ixc"],
                "data_acesso_desativado": [*_PERIOD, "data_desativacao", "churn_no_ixc"],
                "data_cancelamento": [*_PERIOD, "data_cancelamento"],
                "data_negativacao": ["data_negativacao"],
                "motivo_cancelamento": ["id_motivo", "motivo", "churn_no_ixc"],
                **each_feeds("isentar_contrato contrato_suspenso", "valor_mensal", "mrr"),
                "id_vd_contrato": ["id_plano", "plano", *_PRICE],
                **copied("id_cliente"),
                "id_filial": ["id_filial", "filial"],
                **each_feeds("cidade endereco_padrao_cliente", *common.CITY),
                "id_vendedor": ["id_vendedor", "vendedor"],
            },
            extras=[
                *("data_acesso_desativado", "data_cancelamento"),
                *("isentar_contrato", "contrato_suspenso", "cidade", "endereco_padrao_cliente"),
            ],
            codes={"status": "A I N P D", "status_internet": "A D CA CM CE FA AA"}
            | dict.fromkeys(["isentar_contrato", "contrato_suspenso"], FLAG),
            expects=[
                Expectation("status", "status IS NOT NULL"),
                Expectation("status_internet", "status_internet IS NOT NULL", "status = 'A'"),
                Expectation("data_ativacao", "data_ativacao IS NOT NULL", "status = 'A'"),
                Expectation(
                    "data_acesso_desativado",
                    "coalesce(data_acesso_desativado, data_cancelamento) IS NOT NULL",
                    "status = 'I' AND data_ativacao IS NOT NULL",
                    fewest_rows=10,
                ),
            ],
        ),
        Input(
            "planos_produtos",
            each_feeds(f"id_vd_contrato id_contrato qtde valor_unit {_OF_A_PRODUCT}", *_PRICE),
            "optional",
            extras=_OF_A_PRODUCT.split(),
            codes={"repetir": "S V", "tipo_desconto": "V P"},
            expects=[
                Expectation("valor_unit", "valor_unit <> 0", rows=None),
                Expectation("qtde", "qtde <> 0"),
            ],
        ),
        Input("contratos_descontos", _ADJUSTMENT, "optional", expects=[_HAS_AMOUNT]),
        Input(
            "contratos_acrescimos",
            _ADJUSTMENT | {"ativo": _PRICE},
            "optional",
            extras=["ativo"],
            codes={"ativo": FLAG},
            expects=[_HAS_AMOUNT],
        ),
        Input(
            "contratos_servicos",
            each_feeds("id_contrato status repetir tipo_acres_desc valor_total", *_PRICE)
            | each_feeds("valor_unitario quantidade"),
            "supplement",
            extras=["id_contrato", "status", "repetir", "tipo_acres_desc", "valor_total"],
            codes={"status": "A I CA", "repetir": "S V", "tipo_acres_desc": "A D"},
            expects=[
                Expectation(
                    "valor_total",
                    "(valor_total <> 0 OR valor_unitario * quantidade <> 0)",
                    "status = 'A' AND repetir = 'S'",
                )
            ],
        ),
        Input(
            "fato_titulos",
            {
                "id_contrato": [*_DEBT, "faturado_mensal"],
                **copied("valor_em_atraso dias_atraso"),
                **each_feeds("data_vencimento valor_faturado proporcional", "faturado_mensal"),
            },
            "optional",
        ),
        Input(
            "motivos_cancelamento",
            {"motivo": ["motivo"], "considerar_churn": ["churn_no_ixc"]},
            "optional",
            codes={"considerar_churn": FLAG},
        ),
        Input("clientes", {"cidade": list(common.CITY)}, "lookup"),
        lookup("vendedores", "nome", "vendedor"),
        common.PLAN_NAMES,
        common.BRANCH_NAMES,
        *common.CITY_NAMES,
    ),
    checks=[
        RowCheck("unknown_status", "situacao = 'Situação desconhecida'", _COUNTED, "status"),
        RowCheck("undated_rows", "situacao = 'Sem data de ativação'", _COUNTED, "data_ativacao"),
        RowCheck(
            "undated_rows",
            "situacao = 'Sem data de encerramento'",
            ["assinante"],
            "data_acesso_desativado",
        ),
        RowCheck("unpriced_contracts", "ativo AND preco_incompleto", ["valor_mensal", "mrr"]),
    ],
)
