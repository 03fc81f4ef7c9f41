"""The sizes and labels of the charts. CSS draws them, so their text grows with the reader's zoom."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from itertools import groupby
from typing import NamedTuple

from ixc_assets.metrics.report import formats
from ixc_assets.metrics.report.figures import Figures
from ixc_assets.metrics.report.months import last_day
from ixc_assets.metrics.report.values import Value

_SCALES = ((10**6, "milhões"), (10**3, "milhares"), (1, ""))


class Column(NamedTuple):
    label: str
    text: str
    """Its value in at most four characters, on the chart's scale."""
    height: float
    """From 0 to 1."""
    part: float
    """The height of a part of it, or of a second value that is drawn below the axis."""
    part_text: str


@dataclass(frozen=True)
class Columns:
    columns: list[Column]
    scale: str
    values: list[Value]


class Bar(NamedTuple):
    label: str
    value: Value
    left: float
    width: float


def monthly(figures: Figures, name: str, part: str = "") -> Columns | None:
    """Thirteen months, without the empty ones at the start."""
    months = [figures.ago(months) for months in range(12, -1, -1)]
    while months and not (months[0][name].amount or (part and months[0][part].amount)):
        del months[0]
    return _columns(
        [formats.month_name(each.month)[:3] for each in months],
        [each[name] for each in months],
        [each[part] if part else Value(0) for each in months],
    )


def daily_debt(figures: Figures) -> tuple[Columns | None, list[str]]:
    """The month's daily snapshots, and the spans of days that have none."""
    records, table = figures.records, "kpi_inadimplencia"
    first = max(figures.month, min(records.daily[table], default=records.today))
    last = records.today if records.today in records.daily[table] else records.today - timedelta(1)
    count = (min(last, last_day(figures.month)) - first).days + 1
    days = [first + timedelta(offset) for offset in range(count)]
    values = [figures.on_day(table, "valor_contratos_ativos", d, formats.money) for d in days]
    chart = _columns([str(day.day) for day in days], values, [Value(0)] * len(days))
    return chart, list(_spans(days, values))


def extremes(parts: Sequence[Figures], name: str) -> list[tuple[str, Value]]:
    """The three that gained most, and the three that lost most."""
    items = sorted(((p.name, p[name]) for p in parts), key=lambda item: -(item[1].amount or 0))
    gains = [item for item in items if (item[1].amount or 0) > 0]
    return gains[:3] + [item for item in items if (item[1].amount or 0) < 0][-3:]


def bars(items: Sequence[tuple[str, Value]]) -> list[Bar]:
    """Positions are from 0 to 1. A negative value is drawn to the left of zero."""
    amounts = [float(value.amount or 0) for _, value in items]
    low = min([0, *amounts])
    span = max([0, *amounts]) - low or 1
    return [
        Bar(label, value, (min(0, amount) - low) / span, abs(amount) / span)
        for (label, value), amount in zip(items, amounts, strict=True)
    ]


def _columns(labels: list[str], values: list[Value], parts: list[Value]) -> Columns | None:
    top = max((each.amount or 0 for each in (*values, *parts)), default=0)
    if not top or sum(each.amount is not None for each in values) < 2:
        return None
    size, scale = next((each for each in _SCALES if top >= each[0]), _SCALES[-1])

    def text(value: Value) -> str:
        if value.amount is None:
            return str(value)
        if value.unit is formats.rate:
            return formats.number(value.amount * 100, 1)
        return formats.number(Decimal(value.amount) / size, int(size > 1 and top < 100 * size))

    def height(value: Value) -> float:
        return max(0, float((value.amount or 0) / top))

    columns = [
        Column(label, text(value), height(value), height(part), text(part))
        for label, value, part in zip(labels, values, parts, strict=True)
    ]
    return Columns(columns, scale, [*values, *parts])


def _spans(days: list[date], values: list[Value]) -> Iterator[str]:
    for is_gap, run in groupby(zip(days, values, strict=True), lambda pair: pair[1].amount is None):
        first, *others = (formats.short_day(day) for day, _ in run)
        if is_gap:
            yield f"de {first} a {others[-1]}" if others else f"em {first}"
