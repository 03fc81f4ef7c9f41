"""Proves every value: compares IXC's checksums with the stored ones, and reads the rows that differ."""

from contextlib import closing
from itertools import islice

from ixc_assets.sync.extract.reader import Reader
from ixc_assets.sync.verify.row_counts import existing_keys

_BLOCKS_AT_ONCE = 64


def read_rows_that_differ(reader: Reader) -> None:
    """A row that only one side has differs too. As always, a delete needs a look-up to confirm it."""
    fetcher, candidates = reader.fetcher, reader.candidates
    source, held = fetcher.source.checksums, fetcher.staging.checksums
    assert source and held
    span = existing_keys(fetcher.top_key, reader.known_keys)
    with closing(source.of_blocks(span)) as parts:
        for part, sums in parts:
            differing = iter(sorted({block for block, _ in sums.items() ^ held.sums(part).items()}))
            while blocks := list(islice(differing, _BLOCKS_AT_ONCE)):
                rows = source.of_rows(blocks).items() ^ held.of_rows(blocks).items()
                candidates.add(candidates.as_query({k for k, _ in rows if k <= span.through}))
    reader.extraction.look_up_candidates()
