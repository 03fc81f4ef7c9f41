"""Charts that are as wide as a phone's screen. One unit of a chart is one CSS pixel there."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import groupby

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path
from matplotlib.ticker import MaxNLocator

from ixc_assets.metrics.report import formats
from ixc_assets.metrics.report.formats import Number, Unit

BLUE, ORANGE, GAP = "#1f63ad", "#d2601a", "#aab4bf"
_INK, _MUTED, _GRID = "#1b2733", "#52606d", "#cfd5dc"
_WIDTH, _HEIGHT, _FONT = 320, 176, 12
_BAR_ROW = 36
_MOST_TICKS = 5
_FEWEST_SLOTS = 6


@dataclass(frozen=True)
class Series:
    name: str
    values: Sequence[Number | None]
    """None is a gap."""
    color: str = BLUE


@dataclass(frozen=True)
class Bar:
    label: str
    value: Number
    text: str
    color: str = BLUE


def monthly_columns(
    months: Sequence[date], series: Sequence[Series], unit: Unit, partial: date | None
) -> Figure:
    figure, axes = _timeline(series, unit, len(months))
    width = 0.8 / len(series)
    for index, each in enumerate(series):
        for slot, (month, value) in enumerate(zip(months, each.values, strict=True)):
            if value:
                look = {"facecolor": each.color, "linewidth": 0}
                if month == partial:
                    look = {"facecolor": "white", "edgecolor": each.color, "linewidth": 1}
                axes.bar(slot - 0.4 + index * width, float(value), width, align="edge", **look)  # type: ignore[arg-type]
    _label_slots(axes, [f"{formats.month_name(month)[:3]}\n{month.year}" for month in months])
    return figure


def daily_line(days: Sequence[date], series: Series, unit: Unit) -> Figure:
    figure, axes = _timeline([series], unit, len(days))
    values = [math.nan if value is None else float(value) for value in series.values]
    padded = [math.nan, *values, math.nan]
    # A day between two gaps has no line, so it needs a dot.
    alone = [math.isnan(padded[at]) and math.isnan(padded[at + 2]) for at in range(len(days))]
    axes.plot(values, color=series.color, linewidth=2, marker="o", markersize=3, markevery=alone)
    _label_slots(axes, [f"{day:%d/%m}\n{day.year}" for day in days])
    return figure


def ranking(bars: Sequence[Bar]) -> Figure:
    """Each label is above its bar, so that it has the whole width."""
    figure = _figure(_BAR_ROW * len(bars))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, 1), ylim=(len(bars), 0))
    axes.set_axis_off()
    longest = max(bar.value for bar in bars)
    for row, bar in enumerate(bars):
        label = _shortened(bar.label, _WIDTH - _text_width(bar.text) - 20)
        axes.text(0, row + 0.42, label, size=_FONT, color=_INK, parse_math=False)
        axes.text(
            1,
            row + 0.42,
            bar.text,
            size=_FONT,
            color=_INK,
            parse_math=False,
            ha="right",
            weight="bold",
        )
        if bar.value > 0:
            length = max(float(bar.value / longest), 1 / _WIDTH)
            axes.barh(row + 0.7, length, 0.3, color=bar.color, linewidth=0)
    return figure


def _figure(height: int) -> Figure:
    return Figure((_WIDTH / 72, height / 72), dpi=72)


def _timeline(series: Sequence[Series], unit: Unit, slots: int) -> tuple[Figure, Axes]:
    """The scale always includes zero, so that a small change looks small."""
    known = [float(value) for each in series for value in each.values if value is not None]
    locator = MaxNLocator(4, steps=[1, 2, 2.5, 5, 10], integer=unit is formats.COUNT)
    smallest_scale = 0.01 if unit is formats.RATE else 1
    ticks = locator.tick_values(min(0, *known), max(smallest_scale, *known))
    labels = [unit.tick(Decimal(f"{tick:.6f}")) for tick in ticks]
    left, right, bottom, top = max(map(_text_width, labels)) + 8, 14, 36, 8
    figure = _figure(_HEIGHT)
    axes = figure.add_axes(
        (left / _WIDTH, bottom / _HEIGHT, 1 - (left + right) / _WIDTH, 1 - (bottom + top) / _HEIGHT)
    )
    axes.set_yticks(ticks, labels)
    axes.set(xlim=(-0.5, max(slots, _FEWEST_SLOTS) - 0.5), ylim=(ticks[0], ticks[-1]))
    axes.set_axisbelow(True)
    axes.grid(axis="y", color=_GRID, linewidth=0.7)
    axes.spines[["left", "right", "top"]].set_visible(False)
    axes.spines["bottom"].set_color(_MUTED)
    axes.tick_params(labelsize=_FONT, colors=_MUTED, left=False, pad=2)
    for is_gap, group in groupby(
        range(slots), lambda at: any(s.values[at] is None for s in series)
    ):
        if is_gap:
            gap = list(group)
            # Hatched, because a solid band would look like a tall column.
            axes.axvspan(gap[0] - 0.5, gap[-1] + 0.5, fill=False, hatch="///", color=GAP, lw=0)
    return figure, axes


def _label_slots(axes: Axes, labels: Sequence[str]) -> None:
    """The last slot always has a label."""
    slots = range(len(labels) - 1, -1, -math.ceil(len(labels) / (_MOST_TICKS + 1)))
    axes.set_xticks(slots, [labels[slot] for slot in slots])


def _shortened(label: str, width: float) -> str:
    """The table beside the chart has the whole label."""
    whole = " ".join("".join(c if c.isprintable() else " " for c in label).split())
    text, length = whole, min(len(whole), _WIDTH // 4)
    while length and (len(text) > length + 1 or _text_width(text) > width):
        length -= 1
        text = whole[:length].rstrip() + "…"
    return text


def _text_width(text: str) -> float:
    """In matplotlib's own font, which is wider than those of phones and laptops."""
    font = FontProperties(family="DejaVu Sans", size=_FONT)
    known = "".join(c if ord(c) < 0x250 else "W" for c in text)
    return float(text_to_path.get_text_width_height_descent(known, font, ismath=False)[0])
