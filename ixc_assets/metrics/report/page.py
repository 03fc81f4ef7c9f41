"""What the template shows. Everything here is plain text, which the template escapes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from matplotlib.figure import Figure

_PHONE_CHARACTERS = 38
_NAME_CHARACTERS = 14
"""A longer name wraps."""


@dataclass(frozen=True)
class Cell:
    text: str
    detail: str = ""
    missing: str = ""
    """Why the value is not available."""
    is_doubtful: bool = False


@dataclass(frozen=True)
class Grid:
    headers: Sequence[Cell]
    rows: Sequence[Sequence[Cell]]
    total: Sequence[Cell] = ()
    title: str = ""
    remark: str = ""

    @property
    def reasons(self) -> list[str]:
        cells = (cell for row in (*self.rows, self.total) for cell in row)
        return list(dict.fromkeys(cell.missing for cell in cells if cell.missing))

    @property
    def is_crowded(self) -> bool:
        """On a phone, each row of such a table has its name above its values."""
        columns = zip(*self.rows, *filter(None, [self.total]), strict=True)
        names, *values = (max(len(c.text) + 2 * c.is_doubtful for c in cells) for cells in columns)
        return min(names, _NAME_CHARACTERS) + sum(values) > _PHONE_CHARACTERS

    @property
    def has_doubts(self) -> bool:
        return any(cell.is_doubtful for row in self.rows for cell in row)


@dataclass(frozen=True)
class Key:
    """An entry of a chart's legend."""

    name: str
    color: str
    fill: Literal["solid", "hollow", "hatched"] = "solid"


@dataclass(frozen=True)
class Chart:
    title: str
    figure: Figure | None
    legend: Sequence[Key] = ()
    remark: str = ""
    """Without a figure, it says why there is none."""
    is_doubtful: bool = False


@dataclass(frozen=True)
class Panel:
    """Two columns on a laptop and on paper, and one on a phone."""

    left: Sequence[Chart | Grid]
    right: Sequence[Chart | Grid] = ()


@dataclass(frozen=True)
class Notice:
    label: str
    text: str
    is_warning: bool = True


@dataclass(frozen=True)
class Section:
    anchor: str
    title: str
    freshness: str
    notices: Sequence[Notice]
    panels: Sequence[Panel]
    method: Sequence[str]


@dataclass(frozen=True)
class Change:
    text: str
    is_good: bool | None


@dataclass(frozen=True)
class Card:
    title: str
    anchor: str
    value: Cell
    change: Change | None
    comparison: Sequence[tuple[str, Cell]]
    is_wide: bool
    is_stale: bool


@dataclass(frozen=True)
class CardGroup:
    title: str
    remark: str
    cards: Sequence[Card]


@dataclass(frozen=True)
class ReportPage:
    kind: str
    title: str
    notices: Sequence[Notice]
    groups: Sequence[CardGroup]
    sections: Sequence[Section]
