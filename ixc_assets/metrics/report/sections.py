"""The charts and tables of each metric, in one ISP's report."""

from collections.abc import Callable, Sequence
from datetime import date

from ixc_assets.metrics.report import formats
from ixc_assets.metrics.report.breakdowns import (
    CHART_ROWS,
    MEANS,
    PLAN,
    REASON,
    SUBJECT,
    TABLE_ROWS,
    TECHNICIAN,
    Group,
    largest,
    ranking_chart,
    yearly_breakdown,
)
from ixc_assets.metrics.report.data import ClientData, MetricData
from ixc_assets.metrics.report.formats import COUNT, HOURS, MONEY, RATE
from ixc_assets.metrics.report.methods import METHODS
from ixc_assets.metrics.report.months import month_of
from ixc_assets.metrics.report.notices import freshness, notices
from ixc_assets.metrics.report.page import Cell, Panel, Section, Table
from ixc_assets.metrics.report.timelines import (
    Measure,
    daily_chart,
    monthly_chart,
    monthly_table,
)

_AGES = {
    "01-30": "1 a 30 dias",
    "31-60": "31 a 60 dias",
    "61-90": "61 a 90 dias",
    "91+": "Mais de 90 dias",
}


def _contracts(data: MetricData) -> list[Panel]:
    active, rate = Measure("Ativos", "ativos", COUNT), Measure("Taxa de churn", "taxa_churn", RATE)
    joined = Measure("Ativações", "ativacoes", COUNT)
    left = Measure("Cancelamentos", "cancelamentos", COUNT)
    churn, reported = Measure("Churn", "churn", COUNT), Measure("Negativados", "negativados", COUNT)
    return [
        Panel(
            [
                monthly_chart(data, "Contratos ativos no fim do mês", active),
                monthly_chart(data, "Ativações e cancelamentos", joined, left),
            ],
            [monthly_table(data, joined, left, active)],
        ),
        Panel(
            [monthly_chart(data, rate.label, rate)], [monthly_table(data, churn, rate, reported)]
        ),
    ]


def _reasons(data: MetricData) -> list[Panel]:
    def churn(group: Group) -> str:
        count = data.total("churn", group.rows, data.through).amount
        total = sum(row["cancelamentos"] for row in group.rows)
        if count is None or count == total:
            return ""
        share = f"churn: {formats.number(count)} de {formats.number(total)}"
        return share if count else "não conta como churn"

    return [yearly_breakdown(data, REASON, Measure("Cancelamentos", "cancelamentos", COUNT), churn)]


def _mrr(data: MetricData) -> list[Panel]:
    mrr, blocked = Measure("MRR", "mrr", MONEY), Measure("Só de bloqueados", "mrr_bloqueado", MONEY)
    day = data.days[-1]
    rows = data.by_day[day]

    def cells(group: Group) -> list[Cell]:
        return [
            Cell(group.label),
            _money_and_count(data, group, "mrr", "contratos", "contrato"),
            _money_and_count(data, group, "mrr_bloqueado", "contratos_bloqueados", "contrato"),
        ]

    plans = [(g, data.total("mrr", g.rows, day)) for g in largest(rows, PLAN, "mrr", CHART_ROWS)]
    table = Table(
        [Cell(PLAN.title), Cell(mrr.label), Cell(blocked.label)],
        [cells(group) for group in largest(rows, PLAN, "mrr", TABLE_ROWS)],
        cells(Group("Total", rows)),
    )
    return [
        Panel([ranking_chart(f"MRR por plano em {formats.day(day)}", plans, MONEY)], [table]),
        _history(data, "MRR dia a dia", mrr, blocked),
    ]


def _overdue(data: MetricData) -> list[Panel]:
    debt = Measure("Em atraso", "valor", MONEY)
    active = Measure("Só de contratos ativos", "valor_contratos_ativos", MONEY)
    day = data.days[-1]
    rows = data.by_day[day]
    ages = [Group(label, [r for r in rows if r["faixa"] == age]) for age, label in _AGES.items()]

    def cells(group: Group) -> list[Cell]:
        return [
            Cell(group.label),
            _money_and_count(data, group, debt.column, "titulos", "título"),
            _money_and_count(data, group, active.column, "titulos_contratos_ativos", "título"),
        ]

    title = f"Valor por tempo de atraso em {formats.day(day)}"
    chart = ranking_chart(title, [(age, data.total("valor", age.rows, day)) for age in ages], MONEY)
    headers = [Cell("Atraso"), Cell(debt.label), Cell(active.label)]
    return [
        Panel([chart], [Table(headers, [cells(age) for age in ages], cells(Group("Total", rows)))]),
        _history(data, "Valor em atraso dia a dia", debt, active),
    ]


def _receipts(data: MetricData) -> list[Panel]:
    received, net = Measure("Recebido", "valor", MONEY), Measure("Líquido", "valor_liquido", MONEY)
    return [
        Panel(
            [monthly_chart(data, "Recebido por mês", received)],
            [monthly_table(data, received, net)],
        ),
        yearly_breakdown(data, MEANS, received),
    ]


def _orders(data: MetricData) -> list[Panel]:
    orders = Measure("Ordens fechadas", "ordens", COUNT)
    medians = [_medians(data, month_of(data.today, offset)) for offset in (0, -1)]
    return [
        Panel(
            [monthly_chart(data, "Ordens fechadas por mês", orders)], [monthly_table(data, orders)]
        ),
        yearly_breakdown(data, SUBJECT, orders),
        yearly_breakdown(data, TECHNICIAN, orders),
        Panel(*medians),
    ]


def _medians(data: MetricData, month: date) -> list[Table]:
    """Medians cannot be combined, so each is shown as it is stored."""
    rows = sorted(
        data.rows_between(month, month),
        key=lambda row: (-(row["ordens"] or 0), SUBJECT.label(row), TECHNICIAN.label(row)),
    )
    cells = [
        [
            Cell(SUBJECT.label(row), TECHNICIAN.label(row)),
            data.total("ordens", [row], month).cell(COUNT),
            data.total("mediana_horas", [row], month).cell(HOURS),
        ]
        for row in rows[:TABLE_ROWS]
    ]
    title = (
        f"Tempo até fechar em {formats.month_name(month)}{' (parcial)' * data.is_partial(month)}"
    )
    remark = f"Só as {TABLE_ROWS} combinações com mais ordens, de {formats.number(len(rows))}."
    headers = [Cell("Assunto e técnico"), Cell("Ordens"), Cell("Mediana")]
    return [Table(headers, cells, (), title, remark * (len(rows) > TABLE_ROWS))] if rows else []


def _history(data: MetricData, title: str, *measures: Measure) -> Panel:
    chart = daily_chart(data, title, measures[0])
    return Panel([chart], [] if data.first == data.days[-1] else [monthly_table(data, *measures)])


def _money_and_count(data: MetricData, group: Group, money: str, count: str, noun: str) -> Cell:
    """In the latest snapshot."""
    amount = data.total(count, group.rows, data.days[-1]).amount
    detail = "" if amount is None else formats.counted(int(amount), noun, f"{noun}s")
    return data.total(money, group.rows, data.days[-1]).cell(MONEY, detail)


_SECTIONS: dict[str, tuple[str, Callable[[MetricData], Sequence[Panel]]]] = {
    "kpi_contratos": ("Contratos e churn", _contracts),
    "kpi_churn": ("Motivos de cancelamento", _reasons),
    "kpi_mrr": ("Receita recorrente", _mrr),
    "kpi_inadimplencia": ("Inadimplência", _overdue),
    "kpi_recebimentos": ("Recebimentos", _receipts),
    "kpi_ordens_servico": ("Ordens de serviço", _orders),
}


def sections(client: ClientData) -> list[Section]:
    found = []
    for name, data in client.items():
        title, panels = _SECTIONS[name]
        shown = panels(data) if data.rows else []
        method = METHODS[name] if data.rows else ()
        found.append(Section(name, title, freshness(data), list(notices(data)), shown, method))
    return found
