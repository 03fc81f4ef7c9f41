"""The report that compares several ISPs."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from datetime import date

from ixc_assets.metrics.report import charts, formats, headlines, wording
from ixc_assets.metrics.report.charts import Bar
from ixc_assets.metrics.report.data import ClientData, MetricData
from ixc_assets.metrics.report.headlines import Headline, month_cell
from ixc_assets.metrics.report.months import month_of
from ixc_assets.metrics.report.notices import flaws
from ixc_assets.metrics.report.page import Cell, Chart, Grid, Notice, Panel, Section

_CHART_ROWS = 10
_COMPARED = (
    headlines.ACTIVE,
    headlines.ACTIVATIONS,
    headlines.CANCELLATIONS,
    headlines.CHURN_RATE,
    headlines.MRR,
    headlines.OVERDUE,
    headlines.RECEIVED,
    headlines.ORDERS,
)


def comparison_sections(clients: Mapping[str, ClientData], today: date) -> list[Section]:
    sections = []
    last_of_metric = {headline.metric: headline for headline in _COMPARED}
    for headline in _COMPARED:
        metrics = {name: client[headline.metric] for name, client in clients.items()}
        report = next(iter(metrics.values())).metric.report
        method = report.method if report else ()
        section = Section(
            f"{headline.metric}-{headline.column}",
            headline.title,
            _freshness(metrics),
            _warnings(headline, metrics),
            [_panel(headline, metrics, today)],
            method if last_of_metric[headline.metric] == headline else (),
        )
        sections.append(section)
    return sections


def _freshness(metrics: Mapping[str, MetricData]) -> str:
    days = sorted({data.as_of.date() for data in metrics.values() if data.rows})
    if len(days) > 1:
        return f"Dados lidos do IXC entre {formats.day(days[0])} e {formats.day(days[-1])}"
    return f"Dados lidos do IXC em {formats.day(days[0])}" if days else ""


def _warnings(headline: Headline, metrics: Mapping[str, MetricData]) -> list[Notice]:
    """The ISPs that have the same problem share one notice."""
    names = defaultdict(list)
    for name, data in metrics.items():
        for note, label in flaws(data):
            if headline.column in note.figures and not note.makes_null:
                names[label, wording.cause(note)].append(name)
    return [
        Notice(label, f"{cause} Isso afeta: {wording.listed(affected)}.")
        for (label, cause), affected in names.items()
    ]


def _panel(headline: Headline, metrics: Mapping[str, MetricData], today: date) -> Panel:
    """A monthly total is ranked by the last whole month, which is the same period for every ISP."""
    this, last = month_of(today), month_of(today, -1)
    values = {
        name: data.in_month(headline.column, data.month_of_levels if headline.is_level else last)
        for name, data in metrics.items()
    }
    order = sorted(values, key=lambda n: (values[n].amount is None, -(values[n].amount or 0), n))
    bars = [
        Bar(name, amount, headline.unit.text(amount) + (" *" if values[name].doubts else ""))
        for name in order
        if (amount := values[name].amount) is not None and _is_comparable(headline, metrics[name])
    ]
    title = (
        "Situação atual"
        if headline.is_level
        else f"{formats.month(last).capitalize()}, mês inteiro"
    )
    remarks = []
    if len(bars) > _CHART_ROWS:
        remarks.append(f"O gráfico mostra os {_CHART_ROWS} maiores valores.")
    if left_out := len(metrics) - len(bars):
        count = formats.counted(left_out, "provedor ficou", "provedores ficaram")
        remarks.append(f"{count} fora do gráfico, por falta de dados ou por dados desatualizados.")
    chart = Chart(
        title, charts.ranking(bars[:_CHART_ROWS]) if bars else None, (), " ".join(remarks)
    )
    headers = [
        Cell("Provedor"),
        Cell(formats.short_month(this), "" if headline.is_level else "parcial"),
        Cell(formats.short_month(last)),
    ]
    rows = [
        [
            Cell(name, "desatualizado" if metrics[name].is_stale else ""),
            *(month_cell(headline, metrics[name], month) for month in (this, last)),
        ]
        for name in order
    ]
    return Panel([chart], [_with_shared_dates(headers, rows)])


def _is_comparable(headline: Headline, data: MetricData) -> bool:
    return not data.is_stale if headline.is_level else data.through >= month_of(data.today)


def _with_shared_dates(headers: list[Cell], rows: list[list[Cell]]) -> Grid:
    """The usual date of a column goes to its header, so that the other dates stand out."""
    for column in range(1, len(headers)):
        details = [row[column].detail for row in rows if not row[column].missing]
        if details and all(details):
            usual = max(sorted(set(details)), key=details.count)
            header = headers[column]
            headers[column] = replace(
                header, detail=", ".join(filter(None, [header.detail, usual]))
            )
            for row in rows:
                if row[column].detail == usual:
                    row[column] = replace(row[column], detail="")
    return Grid(headers, rows)
