"""Draws the panels that each metric declares, in one ISP's report."""

from datetime import date

from ixc_assets.catalog.metrics.panels import (
    Breakdown,
    LatestSnapshot,
    Medians,
    MetricPanel,
    OverTime,
)
from ixc_assets.metrics.report import formats
from ixc_assets.metrics.report.breakdowns import (
    CHART_ROWS,
    TABLE_ROWS,
    Group,
    label_of,
    largest,
    ranking_chart,
    yearly_breakdown,
)
from ixc_assets.metrics.report.data import ClientData, MetricData
from ixc_assets.metrics.report.formats import COUNT, MONEY
from ixc_assets.metrics.report.months import month_of
from ixc_assets.metrics.report.notices import freshness, notices
from ixc_assets.metrics.report.page import Cell, Grid, Panel, Section
from ixc_assets.metrics.report.timelines import daily_chart, monthly_chart, monthly_table


def sections(client: ClientData) -> list[Section]:
    found = []
    for name, data in client.items():
        report = data.metric.report
        assert report
        shown = [_panel(data, each) for each in report.panels] if data.rows else []
        method = report.method if data.rows else ()
        found.append(Section(name, report.title, freshness(data), [*notices(data)], shown, method))
    return found


def _panel(data: MetricData, panel: MetricPanel) -> Panel:
    match panel:
        case OverTime():
            return _over_time(data, panel)
        case Breakdown():
            return yearly_breakdown(data, panel)
        case LatestSnapshot():
            return _latest_snapshot(data, panel)
        case Medians():
            return Panel(*(_medians(data, panel, month_of(data.today, n)) for n in (0, -1)))


def _over_time(data: MetricData, panel: OverTime) -> Panel:
    draw = daily_chart if data.metric.is_snapshot else monthly_chart
    charts = [draw(data, title, *map(data.measure, of)) for title, of in panel.charts.items()]
    if data.metric.is_snapshot and data.first == data.days[-1]:
        return Panel(charts)
    return Panel(charts, [monthly_table(data, *map(data.measure, panel.table))])


def _latest_snapshot(data: MetricData, panel: LatestSnapshot) -> Panel:
    day, dimension, first = data.days[-1], panel.dimension, next(iter(panel.amounts))
    rows = data.by_day[day]

    def cell(group: Group, money: str) -> Cell:
        count = data.total(panel.amounts[money], group.rows, day).amount
        detail = "" if count is None else formats.counted(int(count), panel.noun, f"{panel.noun}s")
        return data.total(money, group.rows, day).cell(MONEY, detail)

    def cells(group: Group) -> list[Cell]:
        return [Cell(group.label), *(cell(group, money) for money in panel.amounts)]

    bars = [
        (g, data.total(first, g.rows, day)) for g in largest(rows, dimension, first, CHART_ROWS)
    ]
    table = Grid(
        [Cell(dimension.title), *(Cell(data.measure(money).label) for money in panel.amounts)],
        [cells(group) for group in largest(rows, dimension, first, TABLE_ROWS)],
        cells(Group("Total", rows)),
    )
    return Panel([ranking_chart(f"{panel.title} em {formats.day(day)}", bars, MONEY)], [table])


def _medians(data: MetricData, panel: Medians, month: date) -> list[Grid]:
    """Medians cannot be combined, so each is shown as it is stored."""
    (first, second), median = panel.pair, data.measure(panel.median)
    rows = sorted(
        data.rows_between(month, month),
        key=lambda row: (-(row[panel.count] or 0), label_of(first, row), label_of(second, row)),
    )
    cells = [
        [
            Cell(label_of(first, row), label_of(second, row)),
            data.total(panel.count, [row], month).cell(COUNT),
            data.total(panel.median, [row], month).cell(median.unit),
        ]
        for row in rows[:TABLE_ROWS]
    ]
    title = f"{panel.title} em {formats.month_name(month)}"
    title += " (parcial)" if data.is_partial(month) else ""
    counted, remark = data.phrase(panel.count), ""
    if len(rows) > TABLE_ROWS:
        remark = (
            f"Só as {TABLE_ROWS} combinações com mais {counted}, de {formats.number(len(rows))}."
        )
    headers = [f"{first.title} e {second.title.lower()}", counted.capitalize(), median.label]
    return [Grid([*map(Cell, headers)], cells, (), title, remark)] if rows else []
