"""Rows that share their column names. They are msgspec structs, which decode twice as fast as dicts."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain
from operator import attrgetter
from typing import Any

from msgspec import Struct, defstruct
from msgspec.structs import astuple


class _Blank(str):
    """Empty text that marks a JSON null or a missing column.

    A dead letter needs the difference, to show the row as IXC sent it.
    """


NULL = _Blank()
_NOT_LISTED = _Blank()
_CELLS_QUICK_TO_SKIP = 8


@lru_cache(maxsize=64)
def row_type(width: int, json_names: tuple[str, ...] = (), *, nulls: bool = False) -> type[Struct]:
    """The struct type of a row.

    Fields are named by position, because IXC's column names may not be Python identifiers.
    """
    fields = [f"column_{position}" for position in range(width)]
    rename = dict(zip(fields, json_names, strict=False))
    columns = [(field, str | None if nulls else str) for field in fields]
    return defstruct("Row", columns, rename=rename, forbid_unknown_fields=True, gc=False)


def mark_nulls(structs: Sequence[Struct]) -> bool:
    """Replaces each None with NULL. Returns whether there was any."""
    nullable: list[str] = []
    for struct in structs:
        for field in nullable:
            if getattr(struct, field) is None:
                setattr(struct, field, NULL)
        try:
            "".join(astuple(struct))  # The quickest way to find a None.
        except TypeError:
            for field, value in zip(struct.__struct_fields__, astuple(struct), strict=True):
                if value is None:
                    nullable.append(field)
                    setattr(struct, field, NULL)
    return bool(nullable)


class _Lines(Sequence[Struct]):
    """Rows as lines of cells with tabs between them. Most go to COPY without ever being split."""

    def __init__(self, width: int, lines: list[str]) -> None:
        self._row = row_type(width)
        self.lines: list[str] | None = lines
        """None once the structs exist, because they can be changed."""
        self._length = len(lines)

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Struct]:
        return iter(self._structs)

    def __getitem__(self, number: Any) -> Any:
        return self._row(*self.lines[number].split("\t")) if self.lines else self._structs[number]

    @cached_property
    def _structs(self) -> list[Struct]:
        structs = [self._row(*line.split("\t")) for line in self.lines or ()]
        self.lines = None
        return structs


@dataclass(frozen=True)
class Rows:
    names: tuple[str, ...]
    structs: Sequence[Struct]

    @classmethod
    def of(cls, records: Sequence[Mapping[str, str]]) -> "Rows":
        names = tuple(dict.fromkeys(chain.from_iterable(records)))
        row = row_type(len(names))
        return cls(names, [row(*[r.get(name, _NOT_LISTED) for name in names]) for r in records])

    @classmethod
    def from_lines(cls, names: tuple[str, ...], lines: list[str]) -> "Rows":
        """Each line has one cell for each name, with tabs between them."""
        return cls(names, _Lines(len(names), lines))

    def lines(self) -> Iterable[str]:
        """Each row's values, joined by tabs."""
        return self._unsplit or map("\t".join, self)

    @property
    def _unsplit(self) -> list[str] | None:
        return self.structs.lines if isinstance(self.structs, _Lines) else None

    def __len__(self) -> int:
        return len(self.structs)

    def __iter__(self) -> Iterator[tuple[str, ...]]:
        return map(astuple, self.structs)

    def __getitem__(self, number: int) -> tuple[str, ...]:
        return astuple(self.structs[number])

    def column(self, name: str) -> list[str]:
        if name not in self.names:
            return [""] * len(self)
        position = self.names.index(name)
        if position < _CELLS_QUICK_TO_SKIP and (lines := self._unsplit):
            return [line.split("\t", position + 1)[position] for line in lines]
        return list(map(attrgetter(f"column_{position}"), self.structs))

    def joined(self, names: Iterable[str]) -> str:
        """All the values of these columns as one text, for a quick search."""
        values = attrgetter(*(f"column_{self.names.index(name)}" for name in names))
        return "".join(map("".join, map(values, self.structs)))

    def rewrite(self, name: str, change: Callable[[str], str]) -> None:
        """Changes a column's values in place."""
        field = f"column_{self.names.index(name)}"
        for struct in self.structs:
            setattr(struct, field, change(getattr(struct, field)))

    def pick(self, numbers: Iterable[int]) -> "Rows":
        return Rows(self.names, [self.structs[number] for number in numbers])

    def with_columns(self, columns: Mapping[str, Sequence[str]]) -> "Rows":
        """Returns a copy in which these columns are added, or replace those of the same name."""
        if not (columns and self.structs):
            return self
        table = {**dict(zip(self.names, zip(*self, strict=True), strict=True)), **columns}
        return Rows(tuple(table), list(map(row_type(len(table)), *table.values())))

    def record(self, number: int) -> dict[str, str | None]:
        pairs = zip(self.names, self[number], strict=True)
        return {name: None if v is NULL else v for name, v in pairs if v is not _NOT_LISTED}
