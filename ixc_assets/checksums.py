"""The checksums that prove values. A row has one, and a block of keys has the sum of its rows'."""

from typing import NamedTuple

from ixc_assets.keys import Span

BLOCK_BITS = 8
"""A block is 256 consecutive keys. This is a stored format."""

UNKNOWN = 0
"""Stored for a rejected row, and for one whose checksum is private. Every proof reads it again."""


class BlockSum(NamedTuple):
    rows: int
    keys: int
    checksums: int


NO_ROWS = BlockSum(0, 0, 0)


def block_of(key: int) -> int:
    return key >> BLOCK_BITS


def span_of(block: int) -> Span:
    return Span((block << BLOCK_BITS) - 1, ((block + 1) << BLOCK_BITS) - 1)
