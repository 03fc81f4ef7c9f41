"""What each strategy reads, and how far that lets the cursor move."""

from dataclasses import dataclass
from datetime import datetime

from ixc_assets.errors import SourceError
from ixc_assets.ixc.listing import MAX_KEYS_A_REQUEST, Filter, Page
from ixc_assets.keys import LAST, Span, gaps
from ixc_assets.records.schema import schema_fingerprint
from ixc_assets.sync.cursor import next_cursor
from ixc_assets.sync.extractor import Extractor
from ixc_assets.sync.guard import Guard
from ixc_assets.sync.reconcile import Reconciler
from ixc_assets.sync.report import Comparison
from ixc_assets.warehouse import dead_letters
from ixc_assets.warehouse.holdings import Holdings

_WINDOW_ATTEMPTS = 3


@dataclass(frozen=True)
class Reading:
    cursor: datetime | None
    comparison: Comparison | None


def read_full(extractor: Extractor, guard: Guard, stored: datetime | None) -> Reading:
    staging = extractor.staging
    # Keys above the staged ones may have been created since an earlier attempt passed them.
    greatest = Holdings.after(staging).greatest()
    done = [Span(span.after, min(span.through, greatest)) for span in staging.progress.done]
    extractor.read(gaps(done), first_pass=True)
    comparison = Reconciler(extractor, guard).finish_full()
    cursor = next_cursor(stored, staging.progress.greatest_stamp, staging.progress.ceiling)
    return _reading(stored, cursor, comparison)


def read_delta(extractor: Extractor, guard: Guard, stored: datetime) -> Reading:
    target = extractor.staging.target
    loaded = Span(through=Holdings.published(target).greatest())
    cursor = _read_window(extractor, loaded, stored)
    reconciler = Reconciler(extractor, guard)
    schema_changed = target.layout.schema != schema_fingerprint(target.stream.model)
    # A few letters cost one request, so they are always tried. Many wait for a new schema.
    if schema_changed or dead_letters.count_open(target.db) <= MAX_KEYS_A_REQUEST:
        reconciler.refetch_letters()
    return _reading(stored, cursor, reconciler.finish_delta())


def _reading(
    stored: datetime | None, cursor: datetime | None, comparison: Comparison | None
) -> Reading:
    # Rows that IXC hides now may hold edits, which a moved cursor would skip for good.
    return Reading(stored if comparison and comparison.problem else cursor, comparison)


def _read_window(extractor: Extractor, loaded: Span, stored: datetime) -> datetime | None:
    """Reads the loaded keys stamped since the cursor, and all newer keys, stamped or not."""
    listing, staging = extractor.listing, extractor.staging
    top_key = extractor.survey.top_key
    if top_key is None or top_key > loaded.through:
        extractor.read([Span(loaded.through, LAST)], first_pass=True)
    if loaded.through < 0:
        return next_cursor(stored, staging.progress.greatest_stamp, staging.progress.ceiling)
    # Edits from now on are stamped above the ceiling, so this part of the window only shrinks.
    settled = Filter(since=stored, until=max(stored, staging.progress.ceiling or stored))
    until = str(settled.until)
    read: list[int] = []

    def count_settled(page: Page) -> None:
        read.append(sum(stamp <= until for stamp in listing.stamps(page.rows)))

    for attempt in range(_WINDOW_ATTEMPTS):
        read.clear()
        extractor.read([loaded], Filter(stored), first_pass=not attempt, on_staged=count_settled)
        cursor = next_cursor(stored, staging.progress.greatest_stamp, staging.progress.ceiling)
        # A count of zero after rows were read may be one more false empty reply.
        if cursor == stored or min(1, sum(read)) <= listing.count(loaded, settled) <= sum(read):
            return cursor
    raise SourceError(
        f"IXC counts more rows changed since {stored} than it lists, so edits could be missed. "
        "Nothing was changed. Run `ixc-assets check`, or use `strategy: full`."
    )
