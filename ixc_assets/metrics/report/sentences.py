"""The summary: what changed most, and where.

A rise in churn comes first. The other notable changes follow, by how many times they exceed their
limit, and plain statements complete it. A figure that is missing or doubtful gets no sentence.
"""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from ixc_assets.metrics.report import formats
from ixc_assets.metrics.report.changes import SMALL_BASE, Change, since_last_month
from ixc_assets.metrics.report.figures import Figures
from ixc_assets.metrics.report.formats import Number, contracts, money, number, percent

_FEWEST, _MOST = 3, 5
_FEW_EVENTS = 5
_SMALL_PLACE = 30
# A change of this share of last month's figure is worth a sentence.
_NOTABLE = {
    "taxa_churn": Decimal("0.25"),
    "ativos": Decimal("0.02"),
    "mrr": Decimal("0.02"),
    "atraso": Decimal("0.15"),
    "caixa": Decimal("0.10"),
    "taxa_retorno": Decimal("0.25"),
}
_FIRST = Decimal("Infinity")
_CAUSES = {
    "novos": "os contratos novos",
    "reativados": "as reativações",
    "aumentos": "os aumentos de mensalidade",
    "reducoes": "as reduções, isenções e suspensões",
    "perdidos": "os cancelamentos",
    "transferidos": "as transferências entre filiais",
}


class _Sentence(NamedTuple):
    text: str
    weight: Number = 0
    """1 or more is notable."""


def sentences(figures: Figures) -> list[str]:
    rules = (_base, _revenue, _churn, _place, _debt, _cash, _repeat_visits)
    found = [sentence for rule in rules for sentence in rule(figures)]
    notable = sorted((each for each in found if each.weight >= 1), key=lambda each: -each.weight)
    chosen = [*notable, *(each for each in found if each.weight < 1)]
    texts = [each.text for each in chosen[: min(_MOST, max(_FEWEST, len(notable) + 1))]]
    if len(texts) < _FEWEST:
        texts.append("Os números que faltam ou têm ressalva ficaram fora deste resumo.")
    return texts


def _is_large(figures: Figures) -> bool:
    return (figures.ago(1)["ativos"].amount or 0) >= SMALL_BASE


def _weight(figures: Figures, change: Change, events: str = "") -> Number:
    """Zero for a change that is unknown or doubtful, or that a few contracts or orders could make."""
    if not change.difference or change.now.doubts or not _is_large(figures):
        return 0
    if events and abs(int((figures[events] - figures.ago(1)[events]).amount or 0)) < _FEW_EVENTS:
        return 0
    return change.share / _NOTABLE[change.figure] if change.share else 1


def _rose(change: Change) -> str:
    return "subiu" if (change.difference or 0) > 0 else "caiu"


def _last_month(figures: Figures) -> str:
    return formats.month_name(figures.ago(1).month)


def _flows(figures: Figures) -> str:
    came, left = figures["entradas"].amount or 0, figures["cancelamentos"].amount or 0
    words = ((came, "entrada", "nenhuma"), (left, "cancelamento", "nenhum"))
    return " e ".join(
        f"{number(n) if n else no} {word}{'s' if n > 1 else ''}" for n, word, no in words
    )


def _base(figures: Figures) -> Iterator[_Sentence]:
    change = since_last_month(figures, "ativos")
    if (active := change.now.sure) is None or figures["saldo"].sure is None:
        return
    flows = _flows(figures) + (" até agora" if figures.is_open else "")
    if figures.branch and change.difference not in (None, figures["saldo"].amount):
        flows += ", além de transferências entre filiais"
    if difference := change.difference:
        verb = "ganhou" if difference > 0 else "perdeu"
        text = f"A base {verb} {contracts(abs(difference))} ({flows}) e ficou em {number(active)}."
    else:
        text = f"A base ficou em {contracts(active)} ({flows})."
    yield _Sentence(text, _weight(figures, change, "ativos"))


def _revenue(figures: Figures) -> Iterator[_Sentence]:
    change = since_last_month(figures, "mrr")
    if change.now.sure is None:
        return
    if not (difference := change.difference):
        yield _Sentence(f"A receita recorrente ficou em {change.now} por mês.")
        return
    moves = {name: (value.amount or 0) * difference for name, value in figures.movement().items()}
    yield _Sentence(
        f"A receita recorrente {_rose(change)} {money(abs(difference))}. O que mais pesou foram "
        f"{_CAUSES[max(_CAUSES, key=moves.__getitem__)]}.",
        _weight(figures, change),
    )


def _churn(figures: Figures) -> Iterator[_Sentence]:
    change, unpaid = since_last_month(figures, "taxa_churn"), figures["por_inadimplencia"].sure
    weight = _weight(figures, change, "churn")
    if change.now.sure is None or not (lost := figures["churn"].sure):
        if weight >= 1:
            yield _Sentence(f"O churn caiu de {change.before} para zero.", weight)
        return
    detail = contracts(lost)
    if unpaid:
        detail += f", {number(unpaid) if unpaid > 1 else 'um'} deles" if unpaid < lost else ""
        detail += " por falta de pagamento"
    if weight >= 1:
        text = f"O churn {_rose(change)} de {change.before} para {change.now}, com a perda de {detail}."
        yield _Sentence(text, weight if change.is_good else _FIRST)
    else:
        verb = "até agora é" if figures.is_open else "foi"
        rate = f"{change.now}, com a perda de " if _is_large(figures) else ""
        yield _Sentence(f"O churn {verb} de {rate}{detail}.")


def _place(figures: Figures) -> Iterator[_Sentence]:
    """The city that lost most, or else the branch. If none lost, the one that gained most."""
    for sign, verb in ((-1, "perdeu"), (1, "ganhou")):
        for dimension, noun in (("city", "cidade"), ("branch", "filial")):
            places = [each for each in figures.split(dimension) if each.is_named]
            moved = [sign * (each["saldo"].sure or 0) for each in places]
            if len(places) < 2 or (most := max(moved)) < _FEW_EVENTS or moved.count(most) > 1:
                continue
            place = places[moved.index(most)]
            if (base := place.ago(1)["ativos"].amount or 0) >= _SMALL_PLACE:
                yield _Sentence(
                    f"{place.name} foi a {noun} que mais {verb} contratos: {_flows(place)}.",
                    max(Decimal(1), -sign * most / Decimal(base) / _NOTABLE["ativos"]),
                )
                return


def _debt(figures: Figures) -> Iterator[_Sentence]:
    change = since_last_month(figures, "atraso")
    if figures["atraso"].sure is None:
        return
    if (weight := _weight(figures, change)) >= 1:
        since = f", em {change.when}," if figures.is_open else ""
        text = f"{_rose(change)} de {change.before}{since} para {change.now}"
        yield _Sentence(f"O atraso dos contratos ativos {text}.", weight)
    else:
        yield _Sentence(f"O atraso dos contratos ativos ficou em {change.now}.")


def _cash(figures: Figures) -> Iterator[_Sentence]:
    change = since_last_month(figures, "caixa")
    if figures["caixa"].sure is None:
        return
    if (weight := _weight(figures, change)) >= 1 and change.share:
        start = f"No{'s' if 'dias' in change.days else ''} {change.days}, o" if change.days else "O"
        than = "no mesmo período de" if change.days else "em"
        yield _Sentence(
            f"{start} caixa recebeu {change.now}, {percent(change.share)} a "
            f"{'mais' if change.is_good else 'menos'} que {than} {_last_month(figures)}.",
            weight,
        )
    else:
        so_far = " até agora" if figures.is_open else ""
        yield _Sentence(f"O caixa recebeu {figures['caixa']}{so_far}.")


def _repeat_visits(figures: Figures) -> Iterator[_Sentence]:
    change = since_last_month(figures, "taxa_retorno")
    orders = min(each["ordens"].amount or 0 for each in (figures, figures.ago(1)))
    if orders >= SMALL_BASE and (weight := _weight(figures, change, "retornos")) >= 1:
        text = f"{_rose(change)} de {change.before} para {change.now} das ordens de serviço"
        yield _Sentence(f"A taxa de retorno ao mesmo cliente {text}.", weight)
