"""Ranks several ISPs by rates, so that an ISP's size does not decide its place."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from statistics import median
from typing import NamedTuple

from ixc_assets.metrics.report import formats, wording
from ixc_assets.metrics.report.figures import Figures
from ixc_assets.metrics.report.values import Unit, Value

QUERIES = ("active", "events", "billing", "orders")
_ENDS = 5


class Ranking(NamedTuple):
    question: str
    caption: str
    heading: str
    places: list[tuple[str, Value]]
    """In the order of the ISPs, each with its name as this ranking shows it."""
    sign: int = 1
    """-1 if less is better."""

    @property
    def shown(self) -> list[tuple[str, Value]]:
        """The best, the worst, and those with a doubt, whose direction only the chart gives."""
        known = [each for each in self.places if each[1].amount is not None]
        known.sort(key=lambda each: (-self.sign * (each[1].amount or 0), each[0]))
        middle = range(_ENDS, len(known) - _ENDS)
        return [each for at, each in enumerate(known) if at not in middle or each[1].doubts]

    @property
    def median(self) -> str:
        sure = [value for _, value in self.places if value.sure is not None]
        return sure[0].unit(median(Decimal(each.sure or 0) for each in sure)) if sure[2:] else ""


def rankings(isps: Sequence[Figures]) -> list[Ranking]:
    return [
        Ranking(
            "Quem mais cresceu?",
            "Variação dos contratos ativos em 12 meses",
            "Crescimento",
            [(each.name, _growth(_last_whole(each))) for each in isps],
        ),
        Ranking(
            "Quem perde menos clientes?",
            "Churn médio por mês, em 12 meses",
            "Churn",
            [_year(each, "churn", lambda m: m.ago(1)["ativos"], formats.rate) for each in isps],
            -1,
        ),
        Ranking(
            "Quem tem o maior ticket médio?",
            "Receita recorrente por contrato ativo",
            "Ticket",
            [(each.name, each["ticket"]) for each in isps],
        ),
        Ranking(
            "Quem tem menos atraso?",
            "Atraso dos contratos ativos, sobre a receita recorrente de um mês",
            "Atraso",
            [(each.name, each["atraso"].per(each["mrr"])) for each in isps],
            -1,
        ),
        Ranking(
            "Quem mais recebe em dia?",
            "Parte do faturado que foi paga até o vencimento, em 12 meses",
            "Pago em dia",
            [_year(each, "pago_em_dia", lambda month: month["faturado"]) for each in isps],
        ),
        Ranking(
            "Quem volta menos ao mesmo cliente?",
            "Retornos entre as ordens de serviço finalizadas, em 12 meses",
            "Retornos",
            [_year(each, "retornos", lambda month: month["ordens"]) for each in isps],
            -1,
        ),
    ]


def _last_whole(isp: Figures) -> Figures:
    return isp.ago(1) if isp.is_open else isp


def _growth(isp: Figures) -> Value:
    now, before = isp["ativos"], isp.ago(12)["ativos"]
    growth = (now - before).per(before)
    if growth.amount is None or now.is_comparable(before):
        return growth
    return Value(None, missing=wording.UNLIKE_MONTHS)


def _year(
    isp: Figures, part: str, whole: Callable[[Figures], Value], unit: Unit = formats.percent
) -> tuple[str, Value]:
    """An ISP with a shorter history has its number of months beside its name."""
    months = [_last_whole(isp).ago(months) for months in range(12)]
    known = [each for each in months if each[part].amount is not None and whole(each).amount]
    if not known:
        return isp.name, months[0][part].per(whole(months[0]))
    rate = sum((each[part] for each in known), Value(0)).per(sum(map(whole, known), Value(0)), unit)
    span = "1 mês" if len(known) == 1 else f"{len(known)} meses"
    return isp.name if len(known) == 12 else f"{isp.name} ({span})", rate
