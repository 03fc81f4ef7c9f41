"""Why a figure is null or may be wrong. Notes are a stored format: they are kept in `_notes`."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import msgspec

from ixc_assets.errors import quoted


class NoteCode(StrEnum):
    STREAM_MISSING = "stream_missing"
    NEVER_SYNCED = "never_synced"
    COLUMN_MISSING = "column_missing"
    COLUMN_EXCLUDED = "column_excluded"
    COLUMN_HASHED = "column_hashed"
    COLUMN_UNLISTED = "column_unlisted"
    COLUMN_UNREADABLE = "column_unreadable"
    WHERE = "where"
    DEAD_LETTERS = "dead_letters"
    UNREADABLE_VALUES = "unreadable_values"
    FILTER_MISSING = "filter_missing"
    UNDATED_ROWS = "undated_rows"
    UNDATED_CHURN = "undated_churn"
    UNPRICED_CONTRACTS = "unpriced_contracts"
    NOT_RECONCILED = "not_reconciled"
    STALE = "stale"
    DIFFERS = "differs"


# The cause and the fix of each.
_NULL = {
    NoteCode.STREAM_MISSING: ("The client has no stream `{stream}`.", "Add it to `endpoints`."),
    NoteCode.NEVER_SYNCED: ("`{stream}` has not been synced.", "Sync it."),
    NoteCode.COLUMN_MISSING: ("IXC does not list `{column}` in `{stream}`.", ""),
    NoteCode.COLUMN_EXCLUDED: (
        "The settings of `{stream}` leave out `{column}`.",
        "Change them if you need it.",
    ),
    NoteCode.COLUMN_HASHED: (
        "`{column}` is hashed in `{stream}`.",
        "Remove it from `hash` if you need it.",
    ),
    NoteCode.COLUMN_UNLISTED: ("IXC no longer lists `{column}` in `{stream}`.", ""),
    NoteCode.COLUMN_UNREADABLE: (
        "No value of `{column}` in `{stream}` has the expected type.",
        "Check the stream's `types`.",
    ),
}
_DISTORTED = {
    NoteCode.WHERE: ("`{stream}` has a `where`, so some of IXC's rows are not counted.", ""),
    NoteCode.DEAD_LETTERS: (
        "`{stream}` has dead letters ({count:,}), whose rows are missing or out of date.",
        "Run `ixc-assets dead-letters` to see them.",
    ),
    NoteCode.UNREADABLE_VALUES: (
        "Some values of `{column}` in `{stream}` ({count:,}) do not have the expected type.",
        "",
    ),
    NoteCode.FILTER_MISSING: (
        "IXC does not list `{column}` in `{stream}`, so the rows that it would leave out are counted.",
        "",
    ),
    NoteCode.UNDATED_ROWS: (
        "Some rows of `{stream}` ({count:,}) have no date in `{column}`, so they are not counted.",
        "",
    ),
    NoteCode.UNDATED_CHURN: (
        "Some cancelled contracts ({count:,}) have a reason that counts as churn, but no date in "
        "`data_acesso_desativado`. They count as cancellations, and not as churn.",
        "",
    ),
    NoteCode.UNPRICED_CONTRACTS: (
        "Some active contracts ({count:,}) have no product, or have a product, a discount or a "
        "surcharge with no value. Those count as zero.",
        "",
    ),
    NoteCode.NOT_RECONCILED: (
        "`{stream}` does not have as many rows as IXC counts, and it has `reconcile: false`.",
        "Turn `reconcile` on, or wait for the next full run.",
    ),
    NoteCode.STALE: (
        "`{stream}` is not up to date.",
        "It needs a successful sync today that reads IXC's edits.",
    ),
    NoteCode.DIFFERS: (
        "`{stream}` differs from IXC, or was changed after its last sync.",
        "Sync it, and run `ixc-assets status` if that does not help.",
    ),
}


@dataclass(frozen=True)
class Note:
    code: NoteCode
    stream: str
    column: str | None = None
    figures: tuple[str, ...] = ()
    """The metric's columns that it concerns."""
    count: int | None = None

    @property
    def makes_null(self) -> bool:
        return self.code in _NULL

    @property
    def reason(self) -> str:
        """The cause and the fix, without the figures."""
        return self._worded("")

    @property
    def message(self) -> str:
        effect = "These columns are null" if self.makes_null else "These figures may be wrong"
        return self._worded(f"{effect}: {quoted(self.figures)}.")

    def _worded(self, effect: str) -> str:
        cause, fix = (_NULL | _DISTORTED)[self.code]
        return " ".join(filter(None, [cause.format(**vars(self)), effect, fix]))


def null_columns(notes: Iterable[Note]) -> set[str]:
    return {name for note in notes if note.makes_null for name in note.figures}


def notes_to_json(notes: Iterable[Note]) -> str | None:
    stored = [vars(note) | {"message": note.message} for note in notes]
    return msgspec.json.encode(stored).decode() if stored else None


def notes_from_json(value: Any) -> list[Note]:
    return msgspec.convert(value or [], list[Note])
