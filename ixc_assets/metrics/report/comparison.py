"""Ranks several ISPs by rates, so that an ISP's size does not decide its place."""

from collections.abc import Callable, Sequence
from statistics import median
from typing import NamedTuple

from ixc_assets.metrics.report import formats, wording
from ixc_assets.metrics.report.figures import Figures
from ixc_assets.metrics.report.values import Unit, Value

QUERIES = ("active", "events", "billing", "orders")


class Ranking(NamedTuple):
    question: str
    caption: str
    places: list[tuple[str, Value]]
    median: Value


def rankings(isps: Sequence[Figures]) -> list[Ranking]:
    return [
        _ranking(
            "Quem mais cresceu?",
            "Variação dos contratos ativos em 12 meses",
            [(each.name, _growth(_last_whole(each))) for each in isps],
        ),
        _ranking(
            "Quem perde menos clientes?",
            "Churn médio por mês, em 12 meses",
            [_year(each, "churn", lambda m: m.ago(1)["ativos"], formats.rate) for each in isps],
            less_is_better=True,
        ),
        _ranking(
            "Quem tem o maior ticket médio?",
            "Receita recorrente por contrato ativo",
            [(_dated(each), each["ticket"]) for each in isps],
        ),
        _ranking(
            "Quem tem menos atraso?",
            "Atraso dos contratos ativos, sobre a receita recorrente de um mês",
            [(_dated(each), each["atraso"].per(each["mrr"])) for each in isps],
            less_is_better=True,
        ),
        _ranking(
            "Quem mais recebe em dia?",
            "Parte do faturado que foi paga até o vencimento, em 12 meses",
            [_year(each, "pago_em_dia", lambda month: month["faturado"]) for each in isps],
        ),
        _ranking(
            "Quem volta menos ao mesmo cliente?",
            "Retornos entre as ordens de serviço finalizadas, em 12 meses",
            [_year(each, "retornos", lambda month: month["ordens"]) for each in isps],
            less_is_better=True,
        ),
    ]


def _ranking(
    question: str, caption: str, places: list[tuple[str, Value]], *, less_is_better: bool = False
) -> Ranking:
    sign = 1 if less_is_better else -1
    places.sort(key=lambda each: (each[1].amount is None, sign * (each[1].amount or 0), each[0]))
    sure = [value.sure for _, value in places if value.sure is not None]
    middle = Value(median(sure) if len(sure) > 2 else None, places[0][1].unit)  # type: ignore[type-var]
    return Ranking(question, caption, places, middle)


def _last_whole(isp: Figures) -> Figures:
    return isp.ago(1) if isp.is_open else isp


def _dated(isp: Figures) -> str:
    day = isp.through("mrr")
    is_old = isp.is_open and (isp.records.today - day).days > 1
    return f"{isp.name} (em {formats.short_day(day)})" if is_old else isp.name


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
