"""Proves every value: compares IXC's checksums with the copy's, repairs, and compares again."""

from collections.abc import Collection, Mapping
from contextlib import closing
from typing import TypeVar

from ixc_assets.checksums import NO_ROWS, UNKNOWN, BlockSum, block_of, span_of
from ixc_assets.keys import Span, merged
from ixc_assets.sync.extract.extraction import Extraction

T = TypeVar("T")

_BLOCKS_AT_ONCE = 64
_REPAIRS = 3
"""More than one, because IXC may change a row and change it back around one reading."""


class ChecksumProof:
    def __init__(self, run: Extraction) -> None:
        assert run.source.checksums and run.staging.checksums
        self._run = run
        self._source = run.source.checksums
        self._held = run.staging.checksums
        # A checksum stays when its row is removed by hand, so the keys are compared too.
        self._keys = run.candidates.remaining_keys

    def repair(self) -> list[Span]:
        """Stages the rows that differ. Returns the spans that still differ, though IXC left them alone."""
        self._run.fetcher.read_keyless()  # They are in no block.
        whole_blocks = Span(through=span_of(block_of(self._run.existing_keys.through)).through)
        differing: dict[int, BlockSum] = {}
        with closing(self._source.of_blocks(whole_blocks)) as parts:
            for part, sums in parts:
                differing |= self._sums_that_differ(sums, [part])
        blocks, lasting = sorted(differing), set[int]()
        for start in range(0, len(blocks), _BLOCKS_AT_ONCE):
            some = blocks[start : start + _BLOCKS_AT_ONCE]
            lasting |= self._repair_blocks({block: differing[block] for block in some})
        return _spans(lasting)

    def _repair_blocks(self, first_sums: Mapping[int, BlockSum]) -> set[int]:
        """If IXC's checksum of a row has changed since the first comparison, that explains a difference."""
        blocks = set(first_sums)
        rows, _ = self._rows_that_differ(blocks)
        unchanged_rows, unchanged_sums = rows, first_sums
        for _ in range(_REPAIRS):
            self._run.look_up(rows)
            sums = self._sums_that_differ(self._source.sums_of(sorted(blocks)), _spans(blocks))
            rows, unknown = self._rows_that_differ(sums)
            unchanged_rows = _in_both(unchanged_rows, rows)
            unchanged_sums = _in_both(unchanged_sums, sums)
            blocks = set(map(block_of, unchanged_rows.keys() - unknown))
            blocks |= unchanged_sums.keys() - map(block_of, rows)
            if not blocks:
                break
        return blocks

    def _sums_that_differ(
        self, in_ixc: Mapping[int, BlockSum], spans: list[Span]
    ) -> dict[int, BlockSum]:
        """With IXC's sums."""
        totals, keys = self._held.totals(spans), self._keys.by_block(spans)
        return {
            block: in_ixc.get(block, NO_ROWS)
            for block in {*in_ixc, *totals, *keys}
            if in_ixc.get(block, NO_ROWS) != (*keys.get(block, (0, 0)), totals.get(block, 0))
        }

    def _rows_that_differ(self, blocks: Collection[int]) -> tuple[dict[int, int | None], set[int]]:
        """IXC's checksum of each, by key. Then the rows that both have, and only a reading can prove."""
        in_ixc, held = self._source.of_rows(sorted(blocks)), self._held.of_rows(blocks)
        keys = self._keys.within(_spans(blocks))
        differing = {key for key, _ in in_ixc.items() ^ held.items()} | (in_ixc.keys() ^ keys)
        unknown = {key for key in in_ixc.keys() & keys if held.get(key) == UNKNOWN}
        return {key: in_ixc.get(key) for key in differing}, unknown


def _spans(blocks: Collection[int]) -> list[Span]:
    return merged(map(span_of, blocks))


def _in_both(before: Mapping[int, T], now: Mapping[int, T]) -> dict[int, T]:
    return dict(before.items() & now.items())
