"""The figures that the report adds up, and the ways in which it splits them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ixc_assets.metrics.report import formats
from ixc_assets.metrics.report.values import Unit


@dataclass(frozen=True)
class Figure:
    """A column of a query."""

    query: str
    needs: str
    """The columns whose notes concern it. Those of another table than the query's have its name."""
    unit: Unit = formats.number
    span: Literal["month", "end", "today"] = "month"
    """Whether it adds up over the month, is measured at its end, or is known only for today."""
    frozen: str = ""
    """Its column in a month's close."""


_PERIODS = "situacao inicio fim"
_CLOSED = "finalizada data_fechamento"
_DEBT = "valor_em_atraso dias_atraso"
_PAID = "data_vencimento valor_quitado pago_em_dia"
_CASH = Figure("cash", "recebido dia valor_liquido", formats.money)
MOVEMENTS = ("novos", "reativados", "aumentos", "reducoes", "perdidos")

FIGURES = {
    "ativos": Figure("active", "situacao", span="end"),
    "mrr": Figure("active", "situacao mrr", formats.money, "end", "mrr"),
    "atraso": Figure("active", "situacao valor_em_atraso", formats.money, "end", "valor_em_atraso"),
    **dict.fromkeys(["ativacoes", "reativacoes", "cancelamentos"], Figure("events", _PERIODS)),
    "churn": Figure("events", f"{_PERIODS} churn"),
    "por_inadimplencia": Figure("events", f"{_PERIODS} churn por_inadimplencia"),
    **dict.fromkeys(MOVEMENTS, Figure("movement", "situacao mrr", formats.money, "end", "mrr")),
    "bloqueados": Figure("contracts", "bloqueado", span="today"),
    "ativacoes_no_ixc": Figure("contracts", "ativacao_no_ixc data_ativacao"),
    "churn_no_ixc": Figure("contracts", "churn_no_ixc data_desativacao"),
    "faturado": Figure("billing", "data_vencimento valor_faturado", formats.money),
    **dict.fromkeys(["pago_em_dia", "pago_com_atraso"], Figure("billing", _PAID, formats.money)),
    **dict.fromkeys(
        ["vencido", "a_vencer"], Figure("billing", "valor_aberto valor_em_atraso", formats.money)
    ),
    "divida": Figure("debt", _DEBT, formats.money, "today"),
    "divida_de_ativos": Figure(
        "debt", f"{_DEBT} id_contrato fato_contratos.ativo", formats.money, "today"
    ),
    "caixa": _CASH,
    "caixa_nos_mesmos_dias": _CASH,
    "ordens": Figure("orders", _CLOSED),
    "retornos": Figure("orders", f"{_CLOSED} retorno"),
    "horas": Figure("orders", f"{_CLOSED} horas", formats.hours, "end"),
    "abertas": Figure("backlog", f"situacao data_abertura {_CLOSED}", span="end"),
}


class Dimension(NamedTuple):
    noun: str
    key: str
    name: str
    queries: Mapping[str, str]
    """Each query that it splits, with the query that has the split rows."""
    size: str
    """The figure that puts its parts in order."""


_BY_PLACE = {"active": "active", "events": "events"}
DIMENSIONS = {
    "branch": Dimension("filial", "id_filial", "filial", _BY_PLACE, "ativos"),
    "city": Dimension("cidade", "id_cidade", "cidade", _BY_PLACE, "ativos"),
    "plan": Dimension("plano", "id_plano", "plano", {"active": "plans"}, "ativos"),
    "reason": Dimension("motivo", "id_motivo", "motivo", {"events": "reasons"}, "cancelamentos"),
    "means": Dimension("forma", "forma", "forma", {"cash": "cash"}, "caixa"),
    "subject": Dimension("assunto", "id_assunto", "assunto", {"orders": "subjects"}, "ordens"),
    "technician": Dimension(
        "técnico", "id_tecnico", "tecnico", {"orders": "technicians"}, "ordens"
    ),
}
