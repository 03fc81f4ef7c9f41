"""Proves by counts that the copy is complete, and repairs it where it is not."""

from collections import Counter
from dataclasses import replace

from ixc_assets.keys import Span
from ixc_assets.sources.protocol import Page
from ixc_assets.sync.bisection import RangeCount, find_differences, is_explained
from ixc_assets.sync.extract.extraction import Extraction
from ixc_assets.sync.verify.judgement import CountComparison

_ROUNDS_WITHOUT_PROGRESS = 3


class RowCounter:
    def __init__(self, run: Extraction) -> None:
        self._run = run
        self._known_keys = run.known_keys
        self._candidates = run.candidates
        self._counted = run.plan.counted
        # Rows that IXC counts but that have no key of their own, by the key listed before them.
        self._surplus: Counter[int] = Counter()
        self._missing_loaded = 0

    def range_count(self, surveyed: int | None = None) -> RangeCount:
        """`surveyed` is IXC's count as the run began. If the copy has as many, it is enough."""
        top_key, after = self._run.fetcher.top_key, self._counted.after
        if (
            top_key is not None
            and surveyed is not None
            and self._held(Span(after, top_key)) == surveyed
        ):
            return RangeCount(Span(after, top_key), surveyed, surveyed)
        span = self._run.existing_keys._replace(after=after)
        counted = self._run.source.count(span, expects_rows=top_key is not None)
        return RangeCount(span, counted, self._held(span))

    def count_everything(self) -> None:
        self._counted = Span()

    def comparison(self, range_count: RangeCount) -> CountComparison:
        return CountComparison(
            range_count.source,
            range_count.held,
            range_count.span,
            missing_rows_loaded=self._missing_loaded,
            repeated_rows=self._surplus.total(),
        )

    def repair(self, range_count: RangeCount) -> CountComparison:
        """Repeats the search while it makes the difference smaller."""
        spans: list[Span] = []
        before, least, idle_rounds = range_count.source, range_count.difference, 0
        while range_count.difference and idle_rounds < _ROUNDS_WITHOUT_PROGRESS:
            count = self._run.source.count
            spans = find_differences(
                range_count,
                self._run.stream.page_size,
                self._run.source.info.request_cost,
                count,
                self._held,
                self._known_keys.nth,
            )
            self._read_again(spans, range_count.span)
            before, range_count = range_count.source, self.range_count()
            if is_explained(before, range_count):
                break
            idle_rounds = 0 if range_count.difference < least else idle_rounds + 1
            least = min(least, range_count.difference)
        return replace(
            self.comparison(range_count), differing=tuple(spans), source_rows_before_repair=before
        )

    def _read_again(self, spans: list[Span], whole: Span) -> None:
        before = self._held(whole) - self._surplus.total() + self._candidates.count()
        self._surplus = Counter(
            {k: n for k, n in self._surplus.items() if not any(a < k <= b for a, b in spans)}
        )
        self._run.fetcher.read(spans, on_staged=self._compare_page)
        self._run.look_up_candidates()
        after = self._held(whole) - self._surplus.total() + self._candidates.count()
        self._missing_loaded += max(0, after - before)

    def _compare_page(self, page: Page) -> None:
        self._candidates.add_unlisted(page.covered, [k for k in page.keys if k is not None])
        previous = None
        for key in page.keys:
            if key is None or key == previous:
                self._surplus[page.covered.after + 1 if previous is None else previous] += 1
            else:
                previous = key

    def _held(self, span: Span) -> int:
        surplus = sum(n for key, n in self._surplus.items() if span.after < key <= span.through)
        return self._known_keys.count(span) - self._candidates.count_known(span) + surplus
