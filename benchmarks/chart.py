from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

from benchmarks.report import OURS, Panel


def draw(panels: list[Panel], path: Path) -> None:
    matplotlib.use("agg")
    figure = Figure(figsize=(8, 1.6 * len(panels)), layout="constrained")
    for axes, panel in zip(figure.subplots(len(panels), squeeze=False)[:, 0], panels, strict=True):
        lengths, labels = zip(*panel.bars.values(), strict=True)
        colours = ["#4f43dd" if name == OURS else "#a8a8b3" for name in panel.bars]
        axes.bar_label(axes.barh(list(panel.bars), lengths, color=colours), labels, padding=4)
        axes.set_title(panel.title, loc="left", fontsize=10, fontweight="bold")
        axes.invert_yaxis()
        axes.set_xlim(0, 1.8 * max(lengths))
        axes.set_xticks([])
        axes.spines[["top", "right", "bottom"]].set_visible(False)
    figure.savefig(path, dpi=110)
