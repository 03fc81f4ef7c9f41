"""What a metric declares about its SQL file: the columns that it reads, and those that it gives."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Literal

from ixc_assets.catalog.metrics.panels import Presentation

NOTES, AS_OF = "_notes", "_as_of"


@dataclass(frozen=True)
class MetricColumn:
    type: str
    comment: str
    label: str = ""
    """Its heading in the report, in Portuguese."""
    unit: Literal["count", "money", "rate", "hours"] | None = None
    """Only a figure has one."""
    phrase: str = ""
    """What a sentence of the report calls it, if that is not the label."""


MONTH = MetricColumn("date", "The first day of the month. The current month is not complete.")
SNAPSHOT_DAY = MetricColumn("date", "The day of the snapshot, in the client's time zone.")
_BOOKKEEPING = {
    NOTES: MetricColumn(
        "jsonb", "Why a figure is null or may be wrong. Null if there is no reason."
    ),
    AS_OF: MetricColumn(
        "timestamp with time zone", "When the least recent of the figures' streams was synced."
    ),
    "_synced_at": MetricColumn("timestamp with time zone", "When this row was written."),
}


@dataclass(frozen=True)
class Input:
    """One stream, as a metric reads it."""

    name: str
    """Its name in the catalog, and in the SQL file."""
    reads: Mapping[str, Collection[str]]
    """Each column, with the metric's columns that are null without it. A fallback has none."""
    filters: Collection[str] = ()
    """The columns that only leave rows out, and that some versions of IXC do not list."""
    is_required: bool = True
    names: Collection[str] = ()
    """The metric's columns that hold names copied from this stream."""

    @classmethod
    def of_names(cls, name: str, column: str, copy: str) -> "Input":
        return cls(name, {column: [copy]}, is_required=False, names=[copy])

    @property
    def feeds(self) -> set[str]:
        return {name for fed in self.reads.values() for name in fed}


@dataclass(frozen=True, kw_only=True)
class Metric:
    name: str
    description: str
    own_columns: Mapping[str, MetricColumn]
    """The first is the month, `mes`, or the day, `dia`."""
    inputs: tuple[Input, ...]
    """The first is the stream whose rows are counted."""
    checks: Mapping[str, Collection[str]] = field(default_factory=dict)
    """Extra columns of the SQL file, which count the rows that deserve a note.

    Each is named after the note's code, and has the figures that the note concerns.
    """
    is_snapshot: bool = False
    report: Presentation

    @property
    def sql(self) -> str:
        return (files(__package__) / f"{self.name}.sql").read_text("utf-8")

    @property
    def period(self) -> str:
        return next(iter(self.own_columns))

    @property
    def columns(self) -> dict[str, MetricColumn]:
        return {**self.own_columns, **_BOOKKEEPING}

    @property
    def types(self) -> dict[str, str]:
        return {name: column.type for name, column in self.columns.items()}

    @property
    def figures(self) -> set[str]:
        return {name for name, column in self.own_columns.items() if column.unit}

    def describe(self, column: str) -> str | None:
        """The comment of a column, or of the table when given ''."""
        found = self.columns.get(column)
        return found.comment if found else None if column else self.description

    def in_order(self, columns: Collection[str]) -> tuple[str, ...]:
        return tuple(name for name in self.own_columns if name in columns)

    def gives_figures(self, source: Input) -> bool:
        """False for a stream that only gives names."""
        return bool(source.feeds & self.figures)

    def needs(self, source: Input) -> bool:
        """Whether the metric is not built when this stream fails."""
        return source.is_required or (self.is_snapshot and self.gives_figures(source))
