"""What is known of one IXC endpoint, and the comments for its table and columns."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from ixc_assets.catalog.personal import looks_personal

Strategy = Literal["full", "delta", "append"]


def types_by_name(columns: Mapping[str, list[str]]) -> dict[str, str]:
    return {name.lower(): kind for kind, names in columns.items() for name in names}


@dataclass(frozen=True)
class Entry:
    api_endpoint: str
    filter_prefix: str
    description: str
    in_database: Literal["same", "unconfirmed", "filtered", "partial", "unknown"] = "unknown"
    """How the listing relates to the table named `filter_prefix` in IXC's own database.

    `unconfirmed`: nothing public shows that they agree. `filtered`: the listing has only some of its
    rows. `partial`: IXC may keep most of the rows in Elasticsearch. `unknown`: not in the catalog.
    """
    table_rule: Mapping[Literal["always", "if_filled"], list[str]] = field(default_factory=dict)
    """For a `filtered` listing, the conditions that select its rows from the table.

    A row passes those of `if_filled` also if it has no value in that column.
    """
    pk_column: str = "id"
    replication_key: str | None = "ultima_atualizacao"
    strategy: Strategy = "full"
    recheck: list[str] = field(default_factory=list)
    """Conditions that select the rows that can still change."""
    weekly_full: bool = True
    modified_column: str | None = None
    """An unindexed update timestamp, for a table whose `replication_key` only says when a row ended."""
    large: bool = False
    """Whether it grows to hundreds of thousands of rows."""
    branches: list[str] = field(default_factory=list)
    """Columns by which IXC can limit what an API user sees."""
    indexed: list[str] = field(default_factory=list)
    """The main columns to join by."""
    fields: list[str] | None = None
    secrets: list[str] = field(default_factory=list)
    harmless: list[str] = field(default_factory=list)
    personal: list[str] = field(default_factory=list)
    columns: Mapping[str, list[str]] = field(default_factory=dict)
    """Column names as IXC spells them, by PostgreSQL type."""
    table_columns: Mapping[str, list[str]] = field(default_factory=dict)
    """More columns, known only from one ISP's database, so nothing expects an IXC to have them.

    Their types are for the API. MariaDB knows better: a `text` here may be a date there.
    """
    references: Mapping[str, str] = field(default_factory=dict)
    """The stream whose `id` each column holds."""
    codes: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """What each column's codes mean. A column may hold others, whose meaning is not public."""
    enums: Mapping[str, list[str]] = field(default_factory=dict)
    """The codes that one ISP's database allows, and that `codes` does not explain."""
    yes_or_no: list[str] = field(default_factory=list)
    """The columns that hold S or N."""
    portuguese_labels: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """IXC's own word for each code, where a public IXC client quotes it. Never a translation."""
    credit: list[str] = field(default_factory=list)
    """Where the references and codes come from."""

    @cached_property
    def column_types(self) -> dict[str, str]:
        """Of every known column, by its name in lower case."""
        return types_by_name(self.table_columns) | types_by_name(self.columns)

    def has_column(self, column: str) -> bool:
        return column.lower() in self.column_types

    def is_personal(self, column: str) -> bool:
        """A name that looks personal is enough, except for those in `columns`."""
        is_marked = self._is_marked.get(column.lower())
        return looks_personal(column) if is_marked is None else is_marked

    @cached_property
    def _is_marked(self) -> dict[str, bool]:
        unmarked = dict.fromkeys(types_by_name(self.columns), False)
        return unmarked | dict.fromkeys(map(str.lower, self.personal), True)

    @property
    def table_comment(self) -> str:
        comment = f"{self.description} Copied from IXC's {self.api_endpoint}."
        if self.references:
            comment += " An absent reference is 0."
        if self.credit:
            sources = ", ".join(self.credit)
            comment += (
                f" Column comments are model-labelled (classified by an AI model), from: {sources}."
            )
        if self.portuguese_labels:
            comment += " The Portuguese labels are IXC's own, as public IXC clients quote them."
        return comment

    def comment_on(self, column: str) -> str | None:
        """For a column's name in lower case. None if there is nothing to say."""
        if column == self.pk_column:
            return "The row's key in IXC."
        if stream := self.references.get(column):
            return f"Refers to {stream}.id. An absent reference is 0."
        if column in self.yes_or_no:
            return "Codes: S = yes; N = no."
        labels = self.portuguese_labels.get(column, {})
        codes = [
            f"{code} = {labels[code]} ({english})" if code in labels else f"{code} = {english}"
            for code, english in self.codes.get(column, {}).items()
        ]
        if others := self.enums.get(column):
            codes.append(f"{', '.join(others)} (meaning not known)")
        return f"Codes: {'; '.join(codes)}." if codes else None
