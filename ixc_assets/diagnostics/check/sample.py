"""Reads some of the oldest rows and a page of the newest, and measures the speed."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from ixc_assets.config import StreamConfig
from ixc_assets.keys import EVERY_KEY, Span
from ixc_assets.rows import Rows
from ixc_assets.sources.protocol import EVERYTHING, Source, Survey

OLDEST_ROWS = 200


@dataclass(frozen=True)
class Sample:
    rows: Rows
    keys: list[int | None]
    rows_per_second: float


def take_sample(
    source: Source, stream: StreamConfig, survey: Survey, time_taken: Callable[[], timedelta]
) -> Sample:
    """`time_taken` gives the time that IXC has taken to answer since it was last called."""
    time_taken()
    pages = [source.page(EVERY_KEY, EVERYTHING, OLDEST_ROWS, keyless_too=True)]
    speed = len(pages[0].rows) / time_taken().total_seconds()
    keys, top = [key for key in pages[0].keys if key is not None], survey.top_key
    if keys and top is not None and top > keys[-1]:
        # Ask for a key range of about one page, as a load does.
        width = stream.page_size * (top - keys[0] + 1) // survey.total
        newest = Span(max(keys[-1], top - width), top)
        pages.append(source.page(newest, EVERYTHING, None, keyless_too=False))
        speed = max(speed, len(pages[1].rows) / time_taken().total_seconds())
    records = [dict(zip(page.rows.names, row, strict=True)) for page in pages for row in page.rows]
    return Sample(Rows.of(records), [key for page in pages for key in page.keys], speed)
