"""Counts and pages rows by update timestamp and key together, without a scan.

The keys are divided into blocks of consecutive keys, and each block is sorted by timestamp. A query
does a binary search in each block, and filters only the first and last blocks of its key range.
"""

import heapq
from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from math import inf

_BLOCK_SIZE = 2048

_Block = list[tuple[str, int]]


@dataclass(frozen=True)
class Matches:
    """The matching positions in each block. They are valid only until the index changes."""

    runs: list[tuple[_Block, range]]

    def __len__(self) -> int:
        return sum(len(positions) for _, positions in self.runs)

    def by_key(self, descending: bool = False) -> Iterator[int]:
        for block, positions in reversed(self.runs) if descending else self.runs:
            yield from sorted((block[position][1] for position in positions), reverse=descending)

    def by_timestamp(self, descending: bool) -> Iterator[int]:
        runs = (
            map(block.__getitem__, reversed(positions) if descending else positions)
            for block, positions in self.runs
        )
        return (key for _, key in heapq.merge(*runs, reverse=descending))


class TimestampIndex:
    def __init__(self) -> None:
        self._timestamps: dict[int, str] = {}
        self._blocks: list[_Block] = [[]]
        self._first_keys: list[float] = [-inf]

    def put(self, key: int, timestamp: str) -> None:
        self.discard(key)
        self._timestamps[key] = timestamp
        number = self._block_number(key)
        block = self._blocks[number]
        insort(block, (timestamp, key))
        if len(block) >= 2 * _BLOCK_SIZE:
            self._rebuild_blocks(slice(number, number + 1), sorted(key for _, key in block))

    def put_many(self, timestamps: Mapping[int, str]) -> None:
        self._timestamps.update(timestamps)
        if self._timestamps:
            self._rebuild_blocks(slice(0, None), sorted(self._timestamps))

    def discard(self, key: int) -> None:
        if key in self._timestamps:
            block = self._blocks[self._block_number(key)]
            del block[bisect_left(block, (self._timestamps.pop(key), key))]

    def find(self, timestamps: tuple[str, str], keys: tuple[float, float]) -> Matches:
        """Both spans include their start and exclude their stop."""
        first, last = self._block_number(keys[0]), self._block_number(keys[1])
        runs = []
        for number in range(first, last + 1):
            block = self._blocks[number]
            start, stop = bisect_left(block, timestamps[:1]), bisect_left(block, timestamps[1:])
            if number in (first, last):
                block = [pair for pair in block[start:stop] if keys[0] <= pair[1] < keys[1]]
                start, stop = 0, len(block)
            if start < stop:
                runs.append((block, range(start, stop)))
        return Matches(runs)

    def _block_number(self, key: float) -> int:
        return bisect_right(self._first_keys, key) - 1

    def _rebuild_blocks(self, numbers: slice, keys: list[int]) -> None:
        pairs = zip(map(self._timestamps.__getitem__, keys), keys, strict=True)
        first_keys = [self._first_keys[numbers.start], *keys[_BLOCK_SIZE::_BLOCK_SIZE]]
        self._blocks[numbers] = [sorted(islice(pairs, _BLOCK_SIZE)) for _ in first_keys]
        self._first_keys[numbers] = first_keys
