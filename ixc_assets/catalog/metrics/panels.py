"""How a metric asks to be shown in the report. The texts are in Portuguese."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Dimension:
    """What splits a figure, such as the plan. `key` and `name` are columns of the metric."""

    title: str
    key: str
    name: str = ""
    others: str = ""
    """As in "Outros {} planos"."""
    fixed: Mapping[str, str] = field(default_factory=dict)
    """The label of each key, if all of them are always shown, in this order."""


@dataclass(frozen=True)
class OverTime:
    """Charts of one or two figures, by their titles, and a table with a row for each month."""

    charts: Mapping[str, Sequence[str]]
    table: Sequence[str]


@dataclass(frozen=True)
class Breakdown:
    """One figure in the last twelve months, split by a dimension."""

    dimension: Dimension
    figure: str
    part: str = ""
    """A figure that counts some of the same rows. It is shown where it is smaller."""


@dataclass(frozen=True)
class LatestSnapshot:
    title: str
    dimension: Dimension
    amounts: Mapping[str, str]
    """Each sum of money, with the figure that counts its rows. The chart shows the first."""
    noun: str
    """What those figures count, in the singular."""


@dataclass(frozen=True)
class Medians:
    """Of this month and the last, for the pairs with the largest `count`."""

    title: str
    pair: tuple[Dimension, Dimension]
    count: str
    median: str


MetricPanel = OverTime | Breakdown | LatestSnapshot | Medians


@dataclass(frozen=True)
class Presentation:
    title: str
    panels: Sequence[MetricPanel]
    method: Sequence[str]
    """Paragraphs on how it is counted. Keep them in step with the SQL file's assumptions."""
