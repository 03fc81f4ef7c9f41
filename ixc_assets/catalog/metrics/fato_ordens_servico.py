from ixc_assets.catalog.metrics import common
from ixc_assets.catalog.metrics.common import lookup, name_of, reference, state
from ixc_assets.catalog.metrics.metric import Expectation, Input, Metric, MetricColumn, RowCheck

_TIME = ("horas", "no_prazo")
SUBJECT_AND_TECHNICIAN = {
    "id_assunto": reference("assuntos"),
    "assunto": name_of("subject"),
    "id_tecnico": reference("funcionarios"),
    "tecnico": name_of("technician"),
}

METRIC = Metric(
    name="fato_ordens_servico",
    description="Service orders, open or closed, with one row for each.",
    key=("id",),
    own_columns={
        "id": common.KEY,
        "situacao": common.situation(
            "Aberta, Finalizada, Sem data de fechamento, Data futura or Situação desconhecida."
        ),
        "finalizada": state("boolean", "Whether it counts as closed."),
        **common.CUSTOMER,
        **common.BRANCH,
        **common.CITY,
        **SUBJECT_AND_TECHNICIAN,
        "data_abertura": state("timestamp", "When it was opened, by IXC's clock."),
        "data_fechamento": state("timestamp", "When it was closed. Null if it is open."),
        "horas": MetricColumn(
            "numeric", "Hours from opening to closing, with nights and weekends.", unit="hours"
        ),
        "no_prazo": state("boolean", "Whether it met its subject's target. Null without one."),
        "retorno": state(
            "boolean",
            "Whether it is a repeat visit: it was opened within 30 days after an order for the same "
            "customer and subject was closed.",
        ),
    },
    inputs=(
        Input(
            "ordens_servico",
            {
                "status": ["situacao", "finalizada", "data_fechamento", "retorno", *_TIME],
                "data_fechamento": ["finalizada", "data_fechamento", "retorno", *_TIME],
                "data_abertura": ["data_abertura", "retorno", *_TIME],
                "id_cliente": ["id_cliente", "retorno"],
                "tipo": ["retorno"],
                "id_assunto": ["id_assunto", "assunto", "no_prazo", "retorno"],
                "id_tecnico": ["id_tecnico", "tecnico"],
                "id_filial": ["id_filial", "filial"],
                "id_cidade": list(common.CITY),
            },
            extras=["tipo", "id_cidade"],
            codes={"status": "A AN EN AS AG DS EX F RAG", "tipo": "C E"},
            expects=[
                Expectation("status", "status IS NOT NULL"),
                Expectation("data_abertura", "data_abertura IS NOT NULL"),
                Expectation("data_fechamento", "data_fechamento IS NOT NULL", "status = 'F'"),
            ],
        ),
        Input(
            "assuntos",
            {"assunto": ["assunto"], "meta_horas_abertura": ["no_prazo"]},
            "lookup",
            extras=["meta_horas_abertura"],
        ),
        lookup("funcionarios", "funcionario", "tecnico"),
        common.BRANCH_NAMES,
        *common.CITY_NAMES,
    ),
    checks=[
        RowCheck(code, f"situacao = '{label}'", ["finalizada", "horas"], column)
        for code, label, column in (
            ("unknown_status", "Situação desconhecida", "status"),
            ("undated_rows", "Sem data de fechamento", "data_fechamento"),
            ("future_rows", "Data futura", "data_fechamento"),
        )
    ],
)
