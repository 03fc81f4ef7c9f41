"""This month's figures against the last. A change is shown only between values that are comparable."""

from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal

from ixc_assets.metrics.report import formats
from ixc_assets.metrics.report.data import ClientData, MetricData, Value
from ixc_assets.metrics.report.formats import COUNT, MONEY, RATE, Unit
from ixc_assets.metrics.report.months import last_day, month_of
from ixc_assets.metrics.report.page import Card, CardGroup, Cell, Change

_Comparison = tuple[Change | None, list[tuple[str, Cell]]]


@dataclass(frozen=True)
class Headline:
    title: str
    metric: str
    column: str
    unit: Unit
    is_level: bool = False
    """A level is measured on one day. Any other figure adds up over the month."""
    is_arrears: bool = False
    """Less is better. It follows the due dates, so it is compared with the same day of last month."""


ACTIVE = Headline("Contratos ativos", "kpi_contratos", "ativos", COUNT, is_level=True)
BLOCKED = Headline(
    "Bloqueados", "kpi_mrr", "contratos_bloqueados", COUNT, is_level=True, is_arrears=True
)
MRR = Headline("Receita mensal recorrente (MRR)", "kpi_mrr", "mrr", MONEY, is_level=True)
OVERDUE = Headline(
    "Valor em atraso", "kpi_inadimplencia", "valor", MONEY, is_level=True, is_arrears=True
)
RECEIVED = Headline("Valor recebido", "kpi_recebimentos", "valor", MONEY)
ACTIVATIONS = Headline("Ativações", "kpi_contratos", "ativacoes", COUNT)
CANCELLATIONS = Headline("Cancelamentos", "kpi_contratos", "cancelamentos", COUNT)
CHURN_RATE = Headline("Taxa de churn", "kpi_contratos", "taxa_churn", RATE)
ORDERS = Headline("Ordens fechadas", "kpi_ordens_servico", "ordens", COUNT)


def card_groups(client: ClientData, today: date) -> list[CardGroup]:
    this, last = formats.month_name(today), formats.month_name(month_of(today, -1))
    levels = (ACTIVE, BLOCKED, MRR, OVERDUE)
    flows = (RECEIVED, ACTIVATIONS, CANCELLATIONS, CHURN_RATE, ORDERS)
    return [
        CardGroup("Situação atual", "", [_card(each, client[each.metric]) for each in levels]),
        CardGroup(
            f"{this.capitalize()} até agora",
            f"O mês ainda não terminou. Os números de {this} são parciais, e não devem ser "
            f"comparados diretamente com os de {last} inteiro.",
            [_card(each, client[each.metric]) for each in flows],
        ),
    ]


def month_cell(headline: Headline, data: MetricData, month: date) -> Cell:
    """The month's figure, with the day that it is from or that it goes up to."""
    value = data.in_month(headline.column, month)
    if value.amount is None:
        return value.cell(headline.unit)
    if headline.is_level:
        day = data.last_snapshot_in(month) if data.metric.is_snapshot else None
        period = f"em {formats.day(day or min(last_day(month), data.through))}"
    elif data.is_partial(month):
        # A past month could seem whole, although its last day was read before that day ended.
        period = f"até {formats.day(data.through)}"
        period = f"parcial, {period}" if month < month_of(data.today) else period
    else:
        period = ""
    return value.cell(headline.unit, period)


def _card(headline: Headline, data: MetricData) -> Card:
    compare = _compare_levels if headline.is_level else _compare_totals
    change, comparison = compare(headline, data) if data.rows else (None, [])
    month = data.month_of_levels if headline.is_level else month_of(data.today)
    return Card(
        headline.title,
        headline.metric,
        month_cell(headline, data, month),
        change,
        comparison,
        is_wide=headline.unit is MONEY,
        is_stale=data.is_stale,
    )


def _compare_levels(headline: Headline, data: MetricData) -> _Comparison:
    this, last = data.month_of_levels, month_of(data.month_of_levels, -1)
    before, cell = data.in_month(headline.column, last), month_cell(headline, data, last)
    same_day = last.replace(day=min(data.through.day, last_day(last).day))
    if headline.is_arrears and same_day in data.by_day:
        before = data.total(headline.column, data.by_day[same_day], same_day)
        cell = before.cell(headline.unit, f"em {formats.day(same_day)}")
    label = (cell.detail or formats.month_name(last)).capitalize()
    return _change(headline, before, data.in_month(headline.column, this)), [(label, cell)]


def _compare_totals(headline: Headline, data: MetricData) -> _Comparison:
    """Only a daily table has a fair comparison with a partial month: the same days of the last."""
    this, last = month_of(data.today), month_of(data.today, -1)
    cell = month_cell(headline, data, last)
    label = f"{formats.month_name(last).capitalize()} {cell.detail or 'inteiro'}"
    whole_month = label, cell
    if data.metric.period != "dia" or not (days := _whole_days_in_both_months(data)):
        return None, [whole_month]
    now, before = (data.between(headline.column, m, m.replace(day=days)) for m in (this, last))
    if not (change := _change(headline, before, now, " nos mesmos dias")):
        return None, [whole_month]
    span = "1º" if days == 1 else f"1º a {days}"
    return change, [
        (f"{span} de {formats.month_name(this)}", now.cell(headline.unit)),
        (f"{span} de {formats.month_name(last)}", before.cell(headline.unit)),
        whole_month,
    ]


def _whole_days_in_both_months(data: MetricData) -> int:
    """The day of the sync is left out, because it had not ended."""
    end = data.through - timedelta(1)
    if month_of(end) != month_of(data.today):
        return 0
    return min(end.day, last_day(month_of(end, -1)).day)


def _change(headline: Headline, before: Value, now: Value, scope: str = "") -> Change | None:
    # A distortion that only one side has would look like a real change.
    if before.amount is None or now.amount is None or before.doubts != now.doubts:
        return None
    if not (difference := Decimal(now.amount - before.amount)):
        return Change(f"Sem variação{scope}", None)
    text = f"{'▲' if difference > 0 else '▼'} {headline.unit.text(abs(difference))}"
    if before.amount > 0:
        text += f" ({formats.percent(abs(difference) / before.amount, 1)})"
    return Change(text + scope, (difference > 0) != headline.is_arrears)
