"""Why a figure is null or may be wrong. Notes are a stored format: they are kept in `_notes`."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum
from typing import Any

import msgspec

from ixc_assets.catalog.metrics.metric import Metric
from ixc_assets.errors import quoted


class NoteCode(StrEnum):
    STREAM_MISSING = "stream_missing"
    NEVER_SYNCED = "never_synced"
    NOT_READY = "not_ready"
    NOT_BUILT = "not_built"
    COLUMN_MISSING = "column_missing"
    COLUMN_EXCLUDED = "column_excluded"
    COLUMN_HASHED = "column_hashed"
    COLUMN_UNLISTED = "column_unlisted"
    COLUMN_UNREADABLE = "column_unreadable"
    COLUMN_EMPTY = "column_empty"
    WHERE = "where"
    STREAM_IGNORED = "stream_ignored"
    COLUMN_IGNORED = "column_ignored"
    DEAD_LETTERS = "dead_letters"
    UNREADABLE_VALUES = "unreadable_values"
    FILTER_MISSING = "filter_missing"
    UNDATED_ROWS = "undated_rows"
    FUTURE_ROWS = "future_rows"
    EMPTY_AMOUNTS = "empty_amounts"
    UNKNOWN_STATUS = "unknown_status"
    NO_CHURN_REASON = "no_churn_reason"
    UNPRICED_CONTRACTS = "unpriced_contracts"
    NOT_RECONCILED = "not_reconciled"
    STALE = "stale"
    DIFFERS = "differs"
    DIFFERS_FROM_INVOICES = "differs_from_invoices"
    LATE_CLOSE = "late_close"
    EARLIER_RULES = "earlier_rules"

    @property
    def makes_null(self) -> bool:
        return self in _NULL


# The cause and the fix of each.
_NULL = {
    NoteCode.STREAM_MISSING: ("The client has no stream `{stream}`.", "Add it to `endpoints`."),
    NoteCode.NEVER_SYNCED: ("`{stream}` has not been synced.", "Sync it."),
    NoteCode.NOT_READY: (
        "`{stream}` is paused, has failed or is overdue.",
        "They return after its next successful sync.",
    ),
    NoteCode.NOT_BUILT: ("`{stream}` has not been built.", "Sync its streams."),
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
        "No value of `{column}` in `{stream}` has the expected type, or is one of IXC's codes.",
        "Check the stream's `types` and its validation schema.",
    ),
    NoteCode.COLUMN_EMPTY: (
        "No row of `{stream}` that needs `{column}` has a usable value in it.",
        "Check that column in IXC, and the stream's validation schema.",
    ),
}
_DISTORTED = {
    NoteCode.WHERE: ("`{stream}` has a `where`, so some of IXC's rows are not counted.", ""),
    NoteCode.STREAM_IGNORED: (
        "`{stream}` is not in the config, or has not been synced, so its rows are not counted.",
        "Add it to `endpoints`, and sync it.",
    ),
    NoteCode.COLUMN_IGNORED: (
        "The settings of `{stream}` leave out `{column}`, so its effect is not counted.",
        "Change them if you need it.",
    ),
    NoteCode.DEAD_LETTERS: (
        "`{stream}` has dead letters ({count:,}), whose rows are missing or out of date.",
        "Run `ixc-assets dead-letters` to see them.",
    ),
    NoteCode.UNREADABLE_VALUES: (
        "Some values of `{column}` in `{stream}` ({count:,}) do not have the expected type or code.",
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
    NoteCode.FUTURE_ROWS: (
        "Some rows of `{stream}` ({count:,}) have a future date in `{column}`, so they are not counted.",
        "",
    ),
    NoteCode.EMPTY_AMOUNTS: (
        "Some rows of `{stream}` ({count:,}) have no amount in `{column}`, so they add nothing.",
        "",
    ),
    NoteCode.UNKNOWN_STATUS: (
        "Some rows of `{stream}` ({count:,}) have an empty or unknown `{column}`.",
        "Their `situacao` is Situação desconhecida.",
    ),
    NoteCode.NO_CHURN_REASON: (
        "No row of `{stream}` has `{column}` = 'S', so every cancellation counts as churn.",
        "Mark the reasons in IXC.",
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
    NoteCode.DIFFERS_FROM_INVOICES: (
        "The total is too far from what the invoices in `{stream}` show.",
        'To find the rows, see "Checking against the invoices" in docs/metrics.md.',
    ),
    NoteCode.LATE_CLOSE: (
        "The month was closed {count} days late, with the prices and debt of that day.",
        "",
    ),
    NoteCode.EARLIER_RULES: (
        "This was calculated with the rules of version 0.3.0, so do not compare it with later days.",
        "",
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
    amount: Decimal | None = None
    invoiced: Decimal | None = None
    """With `amount`, the two sums that a check against the invoices compared."""
    advice: str | None = None
    """A further fix, which depends on the client's config."""

    def with_advice(self, *, may_be_in_the_table: bool, has_not_churn: bool) -> "Note":
        fixes = []
        if may_be_in_the_table and self.code in (NoteCode.COLUMN_MISSING, NoteCode.FILTER_MISSING):
            fixes.append("IXC's table may have it, so set `source: mariadb` on this stream.")
        if self.column == "considerar_churn" and not has_not_churn:
            fixes.append(
                "You can name the reasons that do not count in `metrics: {not_churn: [3]}`."
            )
        return replace(self, advice=" ".join(fixes) or None)

    @property
    def makes_null(self) -> bool:
        return self.code.makes_null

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
        sums = ""
        if self.invoiced is not None:
            sums = f"It is {self.amount:,.2f}, and they show {self.invoiced:,.2f}."
        return " ".join(filter(None, [cause.format(**vars(self)), sums, effect, fix, self.advice]))


def null_columns(notes: Iterable[Note]) -> set[str]:
    return {name for note in notes if note.makes_null for name in note.figures}


def once_each(notes: Iterable[tuple[Metric, Note]]) -> list[str]:
    """A cause reaches every table that is made from its stream. A `kpi_` table is the most familiar."""
    messages: dict[str, str] = {}
    for metric, note in sorted(notes, key=lambda each: bool(each[0].key)):
        messages.setdefault(note.reason, f"{metric.name}: {note.message}")
    return list(messages.values())


def notes_to_json(notes: Iterable[Note]) -> str | None:
    stored = [
        {k: v for k, v in vars(note).items() if v is not None or k in ("column", "count")}
        | {"message": note.message}
        for note in notes
    ]
    return msgspec.json.encode(stored).decode() if stored else None


def notes_from_json(value: Any) -> list[Note]:
    return msgspec.convert(value or [], list[Note])
