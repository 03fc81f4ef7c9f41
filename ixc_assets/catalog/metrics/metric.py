"""What a metric declares about its SQL file: the columns that it reads, and those that it gives."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Literal

NOTES, AS_OF, SYNCED_AT = "_notes", "_as_of", "_synced_at"

Unit = Literal["count", "money", "rate", "hours", "state"]
"""A state is a date, a flag or a label that a rule calculates."""


@dataclass(frozen=True)
class MetricColumn:
    type: str
    comment: str
    unit: Unit | None = None
    """Only a figure has one. The other columns are periods, ids and names."""
    when_unknown: str | None = None
    """Its value in place of null, when a note says that it cannot be calculated."""


NOTES_COLUMN = MetricColumn(
    "jsonb", "Why a figure is null or may be wrong. Null if there is no reason."
)
_AS_OF = MetricColumn(
    "timestamp with time zone", "When the least recent of the figures' streams was synced."
)
_SYNCED_AT = MetricColumn("timestamp with time zone", "When this row was written.")


@dataclass(frozen=True)
class Expectation:
    """If no row that needs a column has a value in it, the column does not mean what we assume."""

    column: str
    value: str
    """A SQL condition, which at least one of the rows must meet."""
    rows: str | None = "true"
    """A SQL condition for the rows that need it. With None, a table without rows fails too."""
    code: str = "column_empty"
    fewest_rows: int = 1
    """If fewer rows need it, they are faulty rows, and say nothing about the column."""


@dataclass(frozen=True)
class Input:
    """A stream or another metric, as a metric reads it."""

    name: str
    """Its name in the catalog, and in the SQL file."""
    reads: Mapping[str, Collection[str]]
    """Each column, with the metric's columns that depend on it."""
    role: Literal["required", "optional", "supplement", "lookup"] = "required"
    """Without an optional input, its columns are null. Without a supplement, they may be wrong.

    A lookup gives only names and places, and is also not used while it is paused or behind.
    """
    filters: Collection[str] = ()
    """The columns that only leave rows out, and that some versions of IXC do not list."""
    extras: Collection[str] = ()
    """The columns that the rules can do without, and that need no note if IXC does not list them."""
    codes: Mapping[str, str] = field(default_factory=dict)
    """The values that a column may have, separated by spaces. Any other is unreadable."""
    expects: Sequence[Expectation] = ()
    witnesses: Collection[str] = ()
    """The columns that only check a figure. They are read as null unless they are complete."""
    only_if_fresh: Collection[str] = ()
    """The columns that are read as null while their stream is out of date."""

    @property
    def feeds(self) -> set[str]:
        return self.fed_by(self.reads)

    def fed_by(self, columns: Collection[str]) -> set[str]:
        return {name for column in columns for name in self.reads.get(column, ())}


@dataclass(frozen=True)
class RowCheck:
    """Counts the rows of a `fato_` table that deserve a note."""

    code: str
    rows: str
    """A SQL condition."""
    figures: Collection[str]
    column: str | None = None
    """The column of the first stream that is at fault."""


@dataclass(frozen=True, kw_only=True)
class Metric:
    name: str
    description: str
    own_columns: Mapping[str, MetricColumn]
    inputs: tuple[Input, ...]
    """The first is the one whose rows are counted."""
    key: tuple[str, ...] = ()
    """Only a row-level table has one. In the others, the first column is `mes` or `dia`."""
    checks: Sequence[RowCheck] = ()
    also_requires: Collection[str] = ()
    """Streams that its inputs can do without, and it cannot."""
    needs_fresh: Collection[str] = ()
    """It is not built while one of these streams is out of date, or differs from IXC."""
    is_snapshot: bool = False
    is_memory: bool = False
    """It keeps what IXC forgets. A build replaces only the rows that share the first column of
    the key with a new row, and its SQL reads the stored rows as `{previous}`."""

    @property
    def required_inputs(self) -> list[str]:
        return [each.name for each in self.inputs if each.role == "required"]

    @property
    def sql(self) -> str:
        return (files(__package__) / f"{self.name}.sql").read_text("utf-8")

    @property
    def period(self) -> str:
        return next(iter(self.own_columns))

    @property
    def columns(self) -> dict[str, MetricColumn]:
        # On millions of rows, these would change at every run and make it rewrite them all.
        of_a_summary = {} if self.key else {NOTES: NOTES_COLUMN, AS_OF: _AS_OF}
        return {**self.own_columns, **of_a_summary, SYNCED_AT: _SYNCED_AT}

    @property
    def types(self) -> dict[str, str]:
        return {name: column.type for name, column in self.columns.items()}

    @property
    def figures(self) -> set[str]:
        return {name for name, column in self.own_columns.items() if column.unit}

    @property
    def is_irreplaceable(self) -> bool:
        """Whether it has rows that cannot be calculated again."""
        return self.is_snapshot or self.is_memory

    def describe(self, column: str) -> str | None:
        """The comment of a column, or of the table when given ''."""
        found = self.columns.get(column)
        return found.comment if found else None if column else self.description

    def in_order(self, columns: Collection[str]) -> tuple[str, ...]:
        return tuple(name for name in self.own_columns if name in columns)
