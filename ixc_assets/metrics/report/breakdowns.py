"""A metric split by plan, reason, subject or the like. The largest are named, and the rest added up."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ixc_assets.catalog.metrics.panels import Breakdown, Dimension
from ixc_assets.metrics.report import charts, formats
from ixc_assets.metrics.report.charts import Bar
from ixc_assets.metrics.report.data import MetricData, Row, Value
from ixc_assets.metrics.report.formats import MONEY, Unit
from ixc_assets.metrics.report.months import month_of
from ixc_assets.metrics.report.page import Cell, Chart, Grid, Panel
from ixc_assets.metrics.report.timelines import month_header, unavailable

CHART_ROWS, TABLE_ROWS = 7, 12
_REST_COLOR = "#8a97a5"


@dataclass(frozen=True)
class Group:
    label: str
    rows: Sequence[Row]
    is_rest: bool = False


def label_of(dimension: Dimension, row: Row) -> str:
    key, name, title = row[dimension.key], (row[dimension.name] or "").strip(), dimension.title
    return name or (f"{title} nº {key}" if key else f"Sem {title.lower()}")


def largest(rows: Sequence[Row], dimension: Dimension, column: str, limit: int) -> list[Group]:
    by_key: dict[Any, list[Row]] = defaultdict(list)
    for row in rows:
        by_key[row[dimension.key]].append(row)
    if dimension.fixed:
        return [Group(label, by_key[key]) for key, label in dimension.fixed.items()]
    labels = {key: label_of(dimension, of_key[-1]) for key, of_key in by_key.items()}
    uses = Counter(labels.values())
    groups = [
        Group(f"{label} (nº {key})" if key and uses[label] > 1 else label, by_key[key])
        for key, label in labels.items()
    ]
    groups.sort(key=lambda group: (-sum(row[column] or 0 for row in group.rows), group.label))
    if len(groups) <= limit:
        return groups
    named, rest = groups[: limit - 1], groups[limit - 1 :]
    label = dimension.others.format(formats.number(len(rest)))
    return [*named, Group(label, [row for group in rest for row in group.rows], is_rest=True)]


def ranking_chart(title: str, values: Sequence[tuple[Group, Value]], unit: Unit) -> Chart:
    bars = [
        Bar(group.label, amount, unit.text(amount), _REST_COLOR if group.is_rest else charts.BLUE)
        for group, value in values
        if (amount := value.amount) is not None
    ]
    if len(bars) < len(values):
        return unavailable(title, next(value for _, value in values if value.amount is None))
    return Chart(title, charts.ranking(bars), is_doubtful=any(value.doubts for _, value in values))


def yearly_breakdown(data: MetricData, panel: Breakdown) -> Panel:
    """The last 12 months in the chart, and also this month and the last in the table."""
    dimension, measure = panel.dimension, data.measure(panel.figure)
    start, column, unit = month_of(data.today, -11), measure.column, measure.unit
    title = f"{measure.label} por {dimension.title.lower()}, desde {formats.short_month(start)}"
    rows = data.rows_between(start, data.today)
    # Without the dimension's column, every row would seem to have no subject, or no technician.
    for needed in (data.between(column, start, data.today), data.total(dimension.key, [], start)):
        if needed.amount is None:
            return Panel([unavailable(title, needed)])
    if not rows:
        return Panel([Chart(title, None, remark="Não há nenhum registro neste período.")])
    months = month_of(data.today), month_of(data.today, -1)
    has_room = unit is not MONEY  # Three sums of money do not fit on a phone.

    def detail(group: Group) -> str:
        part = data.total(panel.part, group.rows, data.through).amount if panel.part else None
        if part is None or part == (total := sum(row[column] for row in group.rows)):
            return ""
        share = f"{data.phrase(panel.part)}: {formats.number(part)} de {formats.number(total)}"
        return share if part else f"não conta como {data.phrase(panel.part)}"

    def cells(group: Group) -> list[Cell]:
        keys = {row[dimension.key] for row in group.rows}
        values = [data.in_month(column, m, lambda row: row[dimension.key] in keys) for m in months]
        values += [data.total(column, group.rows, start)] if has_room else []
        return [Cell(group.label, detail(group)), *(value.cell(unit) for value in values)]

    groups = largest(rows, dimension, column, CHART_ROWS)
    headers = [Cell(dimension.title), *(month_header(data, month) for month in months)]
    headers += [Cell("Desde", formats.short_month(start))] if has_room else []
    return Panel(
        [ranking_chart(title, [(g, data.total(column, g.rows, start)) for g in groups], unit)],
        [
            Grid(
                headers,
                [cells(group) for group in largest(rows, dimension, column, TABLE_ROWS)],
                cells(Group("Total", rows)),
            )
        ],
    )
