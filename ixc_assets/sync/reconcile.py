"""Proves by counts that the copy is complete, and repairs it where it is not."""

from collections import Counter

from ixc_assets.errors import MassDeleteError
from ixc_assets.ixc.listing import MAX_KEYS_A_REQUEST, Listing, Page
from ixc_assets.keys import BEFORE_FIRST, Span
from ixc_assets.sync.extractor import Extractor
from ixc_assets.sync.guard import Guard
from ixc_assets.sync.narrowing import Tally, describe, narrow
from ixc_assets.sync.report import Comparison
from ixc_assets.warehouse import dead_letters
from ixc_assets.warehouse.absences import Absences
from ixc_assets.warehouse.holdings import Holdings
from ixc_assets.warehouse.target import Target

_ROUNDS = 3


class Reconciler:
    def __init__(self, extractor: Extractor, guard: Guard) -> None:
        self._extractor = extractor
        self._listing = extractor.listing
        self._staging = extractor.staging
        self._stream = extractor.staging.target.stream
        self._guard = guard
        self._holdings = Holdings.after(self._staging)
        self._absences = Absences(self._staging)
        # Rows that IXC counts and no key stands for: repeats of a key, and keyless neighbours.
        self._surplus: Counter[int] = Counter()
        self._missing_loaded = 0

    def refetch_letters(self) -> None:
        """Gives each open letter's row, as IXC has it now, another go at the schema."""
        after = BEFORE_FIRST
        while keys := dead_letters.open_keys(self._staging.db, after, MAX_KEYS_A_REQUEST):
            after = keys[-1]
            if unread := self._staging.unstaged(keys):
                self._absences.suspect(self._extractor.look_up(unread))

    def finish_delta(self) -> Comparison | None:
        try:
            self._confirm_absences()
            return self._reconcile() if self._stream.reconcile else None
        except MassDeleteError as refusal:
            self._absences.forget()
            tally = self._tally()
            return Comparison(tally.source, tally.held, self._missing_loaded, str(refusal))

    def finish_full(self) -> Comparison | None:
        comparison = self._reconcile() if self._stream.reconcile else None
        self._absences.suspect_orphans()
        self._confirm_absences()
        if comparison or (tally := self._tally()).source <= tally.held:
            return comparison
        problem = (
            f"IXC counts {tally.source:,} rows and the load read {tally.held:,}. Run again, or turn "
            "`reconcile` on to find and repair the difference."
        )
        return Comparison(tally.source, tally.held, problem=problem)

    def _reconcile(self) -> Comparison:
        tally = self._tally()
        if tally.held > tally.source and not self._staging.full:
            # At least this many rows are gone, so the guard need not wait to know which.
            letters = dead_letters.count_open(self._staging.db) + self._staging.rejected_rows()
            self._guard.allow(max(self._guard.table_rows, tally.held - letters) - tally.source)
        spans: list[Span] = []
        repaired = False
        for _ in range(_ROUNDS):
            if not tally.difference:
                break
            spans = narrow(
                tally, self._stream.page_size, self._listing.count, self._held, self._holdings.nth
            )
            repaired = self._repair(spans, tally.span)
            tally = self._tally()
        # If the last round still found real changes, IXC is simply in use while we count.
        problem = None
        if self._surplus.total() > max(10, tally.held / 100):
            problem = (
                f"{self._surplus.total():,} rows repeat or lack a key, so `{self._stream.pk_column}` "
                "does not identify a row. Set `pk_column` to a unique column."
            )
        elif tally.difference and not repaired:
            problem = (
                f"IXC counts {tally.source:,} rows and the copy accounts for {tally.held:,}, even "
                f"after reading {describe(spans, self._stream.pk_column)} again. Run `ixc-assets "
                "check`: IXC's totals do not agree with the rows it lists."
            )
        return Comparison(tally.source, tally.held, self._missing_loaded, problem)

    def _repair(self, spans: list[Span], whole: Span) -> bool:
        """Returns whether any row turned out missing or gone."""
        before = self._held(whole) - self._surplus.total()
        gone_before = self._absences.count()
        self._surplus = Counter(
            {k: n for k, n in self._surplus.items() if not any(a < k <= b for a, b in spans)}
        )
        self._extractor.read(spans, on_staged=self._compare_page)
        self._confirm_absences()
        gone = self._absences.count() - gone_before
        missing = self._held(whole) - self._surplus.total() - before + gone
        self._missing_loaded += max(0, missing)
        return bool(gone or missing)

    def _compare_page(self, page: Page) -> None:
        self._absences.suspect_unlisted(page.covered, [k for k in page.keys if k is not None])
        previous = None
        for key in page.keys:
            if key is None or key == previous:
                self._surplus[page.covered.after + 1 if previous is None else previous] += 1
            else:
                previous = key

    def _confirm_absences(self) -> None:
        self._guard.allow(self._absences.rows_at_stake())
        after = BEFORE_FIRST
        while keys := self._absences.unconfirmed(after, MAX_KEYS_A_REQUEST):
            after = keys[-1]
            self._staging.confirm_absent(self._extractor.look_up(keys))

    def _tally(self) -> Tally:
        span = _existing_keys(self._extractor.survey.top_key, self._holdings)
        return Tally(span, self._listing.count(span), self._held(span))

    def _held(self, span: Span) -> int:
        surplus = sum(n for key, n in self._surplus.items() if span.after < key <= span.through)
        return self._holdings.count(span) - self._absences.still_held(span) + surplus


def compare_only(listing: Listing, target: Target) -> Comparison:
    """Sets the table as it stands against IXC, and writes nothing."""
    holdings = Holdings.published(target)
    span = _existing_keys(listing.survey().top_key, holdings)
    tally = Tally(span, listing.count(span), holdings.count(span))
    if not tally.difference:
        return Comparison(tally.source, tally.held)
    spans = narrow(tally, target.stream.page_size, listing.count, holdings.count, holdings.nth)
    problem = (
        f"IXC counts {tally.source:,} rows and the copy accounts for {tally.held:,}. They differ at "
        f"{describe(spans, target.stream.pk_column)}. Materialize the asset to bring it up to date."
    )
    return Comparison(tally.source, tally.held, problem=problem)


def _existing_keys(top_key: int | None, holdings: Holdings) -> Span:
    """Leaves out the rows that are created while the run goes on, unless IXC seemed empty."""
    return Span() if top_key is None else Span(through=max(top_key, holdings.greatest()))
