from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

from benchmarks.scenarios import US


def draw(races: dict[str, dict[str, float]], path: Path) -> None:
    matplotlib.use("agg")
    figure = Figure(figsize=(8, 1.7 * len(races)), layout="constrained")
    panels = figure.subplots(len(races), sharex=True, squeeze=False)[:, 0]
    for panel, (title, times) in zip(panels, races.items(), strict=True):
        colours = ["#4f43dd" if name == US else "#a8a8b3" for name in times]
        panel.bar_label(panel.barh(list(times), list(times.values()), color=colours), fmt=" %.1f s")
        panel.set_title(f"First load of {title}", loc="left", fontsize=10)
        panel.invert_yaxis()
        panel.margins(x=0.12)
        panel.spines[["top", "right"]].set_visible(False)
    panels[-1].set_xlabel("Seconds for the whole process (shorter is better)")
    figure.savefig(path, dpi=110)
