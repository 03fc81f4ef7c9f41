"""Charts and tables of a metric over time."""

from collections.abc import Sequence
from datetime import date, timedelta

from ixc_assets.metrics.report import charts, formats
from ixc_assets.metrics.report.charts import BLUE, GAP, ORANGE, Series
from ixc_assets.metrics.report.data import Measure, MetricData, Value
from ixc_assets.metrics.report.formats import MONEY, Unit
from ixc_assets.metrics.report.months import last_months, month_of
from ixc_assets.metrics.report.page import Cell, Chart, Grid, Key

CHART_MONTHS = 24
TABLE_MONTHS = 13
"""So that the same month of last year is there."""


def monthly_chart(data: MetricData, title: str, *measures: Measure) -> Chart:
    months = _months(data, CHART_MONTHS)
    values = [[data.in_month(each.column, month) for month in months] for each in measures]
    series = [
        Series(measure.label, [value.amount for value in of_measure], color)
        for measure, of_measure, color in zip(measures, values, (BLUE, ORANGE), strict=False)
        if any(value.amount is not None for value in of_measure)
    ]
    if not series:
        return unavailable(title, data.in_month(measures[0].column, month_of(data.through)))
    partial, unit = month_of(data.through), measures[0].unit
    legend = [Key(each.name, each.color) for each in series if len(measures) > 1]
    if partial in months:
        legend.append(Key(f"Mês parcial, até {formats.day(data.through)}", BLUE, "hollow"))
    if any(None in each.values for each in series):
        legend.append(Key("Sem dados", GAP, "hatched"))
    return Chart(
        _with_unit(title, unit),
        charts.monthly_columns(months, series, unit, partial),
        legend,
        is_doubtful=any(value.doubts for of_measure in values for value in of_measure),
    )


def daily_chart(data: MetricData, title: str, measure: Measure) -> Chart:
    """Of a snapshot. It runs until today, so that missing days are visible."""
    assert data.first
    if data.first == data.days[-1]:
        return Chart(
            title,
            None,
            remark=f"Por enquanto há uma única medição, a de {formats.day(data.first)}. O IXC só "
            "mostra a situação atual, por isso o histórico começa nesse dia e ganha uma medição "
            "por dia. O gráfico aparece quando houver duas.",
        )
    start = max(data.first, month_of(data.today, 1 - TABLE_MONTHS))
    end = data.today if data.is_stale else data.through
    days = [start + timedelta(offset) for offset in range((end - start).days + 1)]
    values = {day: data.total(measure.column, rows, day) for day, rows in data.by_day.items()}
    amounts = [values[day].amount if day in values else None for day in days]
    if (gaps := amounts.count(None)) == len(days):
        return unavailable(title, data.in_month(measure.column, month_of(data.today)))
    return Chart(
        _with_unit(title, measure.unit),
        charts.daily_line(days, Series(measure.label, amounts), measure.unit),
        [Key(formats.counted(gaps, "dia sem medição", "dias sem medição"), GAP, "hatched")]
        if gaps
        else [],
        is_doubtful=any(value.doubts for value in values.values()),
    )


def monthly_table(data: MetricData, *measures: Measure) -> Grid:
    return Grid(
        [Cell("Medição" if data.metric.is_snapshot else "Mês"), *(Cell(m.label) for m in measures)],
        [
            [_period(data, month), *(data.in_month(m.column, month).cell(m.unit) for m in measures)]
            for month in reversed(_months(data, TABLE_MONTHS))
        ],
        title="Última medição de cada mês" if data.metric.is_snapshot else "Mês a mês",
    )


def month_header(data: MetricData, month: date) -> Cell:
    detail = f"parcial, até {data.through:%d/%m}" if data.is_partial(month) else ""
    return Cell(formats.short_month(month), detail)


def unavailable(title: str, value: Value) -> Chart:
    return Chart(title, None, remark=f"Não disponível. {value.missing}")


def _period(data: MetricData, month: date) -> Cell:
    if not data.metric.is_snapshot:
        return Cell(formats.short_month(month), "parcial" if data.is_partial(month) else "")
    day = data.last_snapshot_in(month)
    return Cell(formats.day(day) if day else formats.short_month(month))


def _months(data: MetricData, count: int) -> Sequence[date]:
    first = month_of(min(data.first or data.today, data.today))
    return [month for month in last_months(data.today, count) if month >= first]


def _with_unit(title: str, unit: Unit) -> str:
    return f"{title}, em R$" if unit is MONEY else title
