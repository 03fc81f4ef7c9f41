"""The metrics. The rules and assumptions of each are in its file in `sql/`."""

from collections.abc import Collection

from ixc_assets.config import ClientConfig
from ixc_assets.metrics.metric import Column, Input, Metric


def _key(kind: str, comment: str) -> Column:
    return Column(kind, comment, is_figure=False)


def _names(stream: str, column: str, shown_as: str) -> Input:
    return Input(stream, {column: [shown_as]}, is_required=False)


_MONTH = _key("date", "The first day of the month. The current month is not complete.")
_SNAPSHOT_DAY = _key("date", "The day of the snapshot, in the client's time zone.")
_CANCELLATIONS = Column("bigint", "Contracts that were cancelled, for any reason.")
_CHURN = Column("bigint", "The cancellations whose reason has considerar_churn = 'S'.")

_RATE = ["churn", "taxa_churn"]
_BASE = ["ativos", "taxa_churn"]
_CONTRATOS = Metric(
    "kpi_contratos",
    "Activations, cancellations, churn and active contracts, with one row for each month.",
    "mes",
    {
        "mes": _MONTH,
        "ativacoes": Column("bigint", "Contracts that were activated."),
        "cancelamentos": _CANCELLATIONS,
        "churn": _CHURN,
        "negativados": Column(
            "bigint", "Contracts that got status N in the month. They are in no other figure."
        ),
        "ativos": Column("bigint", "Contracts that were active at the end of the month."),
        "taxa_churn": Column(
            "numeric", "Churn divided by the contracts active at the month's start. 0.02 is 2%."
        ),
    },
    (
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
)

_BY_REASON = Metric(
    "kpi_churn",
    "Cancellations and churn, with one row for each month and reason.",
    "mes",
    {
        "mes": _MONTH,
        "id_motivo": _key("bigint", "References motivos_cancelamento. Null if there is no reason."),
        "motivo": _key("text", "The reason's name."),
        "cancelamentos": _CANCELLATIONS,
        "churn": _CHURN,
    },
    (
        Input(
            "contratos",
            {
                "status": ["cancelamentos", "churn"],
                "data_acesso_desativado": ["cancelamentos", "churn"],
                "data_cancelamento": [],
                "motivo_cancelamento": ["id_motivo", "motivo", "churn"],
            },
        ),
        Input("motivos_cancelamento", {"considerar_churn": ["churn"], "motivo": ["motivo"]}),
    ),
)

_REVENUE = ["mrr", "mrr_bloqueado"]
_ADJUSTMENT: dict[str, Collection[str]] = {
    **dict.fromkeys(["id_contrato", "id_vd_contrato_produtos", "valor", "data_validade"], _REVENUE),
    "percentual": [],
}
_MRR = Metric(
    "kpi_mrr",
    "A daily snapshot of monthly recurring revenue and contracts, with one row for each plan. "
    "A day without rows has no snapshot.",
    "dia",
    {
        "dia": _SNAPSHOT_DAY,
        "id_plano": _key("bigint", "References planos. Null if the contracts have no plan."),
        "plano": _key("text", "The plan's name on that day."),
        "contratos": Column("bigint", "Active contracts, including the blocked ones."),
        "mrr": Column("numeric", "Their monthly value, after discounts and surcharges."),
        "contratos_bloqueados": Column("bigint", "The part of contratos that is blocked."),
        "mrr_bloqueado": Column("numeric", "The part of mrr that is from blocked contracts."),
    },
    (
        Input(
            "contratos",
            {
                "status": ["contratos", "contratos_bloqueados", *_REVENUE],
                "status_internet": ["contratos_bloqueados", "mrr_bloqueado"],
                "id_vd_contrato": ["id_plano", "plano", *_REVENUE],
            },
        ),
        Input(
            "planos_produtos",
            dict.fromkeys(["id_vd_contrato", "id_contrato", "qtde", "valor_unit"], _REVENUE),
        ),
        Input("contratos_descontos", _ADJUSTMENT),
        Input("contratos_acrescimos", _ADJUSTMENT),
        _names("planos", "nome", "plano"),
    ),
    is_snapshot=True,
)

_OF_ACTIVE = ["titulos_contratos_ativos", "valor_contratos_ativos"]
_DEBT = ["titulos", "valor", *_OF_ACTIVE]
_NOT_DEBT = ["liberado", "estornado", "titulo_renegociado"]
_INADIMPLENCIA = Metric(
    "kpi_inadimplencia",
    "A daily snapshot of overdue debt, with one row for each age. A day without rows has no snapshot.",
    "dia",
    {
        "dia": _SNAPSHOT_DAY,
        "faixa": _key("text", "Days since the due date: 01-30, 31-60, 61-90 or 91+."),
        "titulos": Column("bigint", "Overdue invoices."),
        "valor": Column("numeric", "What remains to be paid, without fines or interest."),
        "titulos_contratos_ativos": Column("bigint", "The part of titulos from active contracts."),
        "valor_contratos_ativos": Column("numeric", "The part of valor from active contracts."),
    },
    (
        Input(
            "titulos",
            dict.fromkeys(["status", "valor_aberto", "data_vencimento", *_NOT_DEBT], _DEBT)
            | {"id_contrato": _OF_ACTIVE},
            filters=_NOT_DEBT,
        ),
        Input("contratos", {"status": _OF_ACTIVE}, is_required=False),
    ),
    is_snapshot=True,
)

_CASH = ["recebimentos", "valor", "valor_liquido"]
_RECEBIMENTOS = Metric(
    "kpi_recebimentos",
    "Cash received, with one row for each day and means of payment.",
    "dia",
    {
        "dia": _key("date", "The date of the receipts."),
        "tipo_recebimento": _key("text", "IXC's code for the means of payment."),
        "forma": _key("text", "The means of payment, in Portuguese."),
        "recebimentos": Column("bigint", "The number of receipts."),
        "valor": Column("numeric", "The amount credited."),
        "valor_liquido": Column("numeric", "The net amount received."),
    },
    (
        Input(
            "recebimentos",
            {
                "data": _CASH,
                "tipo_lanc": _CASH,
                "tipo_recebimento": ["tipo_recebimento", "forma"],
                "credito": ["valor"],
                "valor_liquido_recebido": ["valor_liquido"],
            },
            filters=["tipo_lanc"],
        ),
    ),
)

_ORDENS_SERVICO = Metric(
    "kpi_ordens_servico",
    "Closed service orders, with one row for each month, subject and technician.",
    "mes",
    {
        "mes": _MONTH,
        "id_assunto": _key("bigint", "References assuntos. Null if there is no subject."),
        "assunto": _key("text", "The subject's name."),
        "id_tecnico": _key("bigint", "References funcionarios. Null if there is no technician."),
        "tecnico": _key("text", "The technician's name."),
        "ordens": Column("bigint", "Orders that were closed in the month."),
        "mediana_horas": Column(
            "numeric", "The median hours from opening to closing. Do not add or average medians."
        ),
    },
    (
        Input(
            "ordens_servico",
            {
                "status": ["ordens", "mediana_horas"],
                "data_fechamento": ["ordens", "mediana_horas"],
                "data_abertura": ["mediana_horas"],
                "id_assunto": ["id_assunto", "assunto"],
                "id_tecnico": ["id_tecnico", "tecnico"],
            },
        ),
        _names("assuntos", "assunto", "assunto"),
        _names("funcionarios", "funcionario", "tecnico"),
    ),
)

METRICS = (_CONTRATOS, _BY_REASON, _MRR, _INADIMPLENCIA, _RECEBIMENTOS, _ORDENS_SERVICO)


def metrics_of(client: ClientConfig) -> list[Metric]:
    """A metric whose streams are not in the config is left out."""
    return [each for each in METRICS if client.metrics and not each.missing_streams(client)]


def metrics_after(client: ClientConfig, streams: Collection[str]) -> list[Metric]:
    """The metrics to build again when these streams are synced."""
    return [
        metric
        for metric in metrics_of(client)
        if any(stream.name in streams for stream in metric.streams_of(client))
    ]
