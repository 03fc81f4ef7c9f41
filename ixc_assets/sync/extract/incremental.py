"""Reads what may have changed: new keys, the cursor's window, `recheck` and a `where` that slid."""

from collections import Counter
from datetime import datetime, timedelta

from ixc_assets.errors import TransientError
from ixc_assets.keys import EVERY_KEY, Span
from ixc_assets.records.sanitize import as_timestamps
from ixc_assets.sources.protocol import Filter, Page
from ixc_assets.sync.extract import recheck, rewind
from ixc_assets.sync.extract.extraction import Extraction
from ixc_assets.sync.planning import filters
from ixc_assets.sync.planning.plan import Refresh, Window
from ixc_assets.warehouse.etl.checkpoints import VerifiedWindow

_WINDOW_ATTEMPTS = 3
_SECOND = timedelta(seconds=1)


def read_changes(
    run: Extraction,
    refresh: Refresh,
    loaded: Span,
    newer: list[Span],
    recount: VerifiedWindow | None,
) -> None:
    """`newer` are read whole. `recount` is the next verified window, which was just counted."""
    window = refresh.window and rewind.widened(run, refresh.window)
    if refresh.where_slid:
        outside = run.stored.keys_outside(run.plan.sliding)
        run.candidates.add(outside, left_filter=run.plan.delete_limits.allows_leaving_filter)
    recheck.expect_open_rows(run, refresh.recheck)
    if window:
        _read_window(run, window, loaded, newer, recount)
    else:
        run.fetcher.read(newer)
    for conditions in refresh.entered:
        run.fetcher.read([loaded], Filter(conditions=conditions))
    if filters.can_be_sent(refresh.recheck):
        recheck.read_open_rows(run, refresh.recheck, loaded)
    run.look_up_candidates()
    if window and run.plan.position.newest:
        rewind.read_undone_edits(run, window.latest_edits)


def _read_window(
    run: Extraction, window: Window, loaded: Span, newer: list[Span], recount: VerifiedWindow | None
) -> None:
    if (verified := window.verified_window) and window.expected is not None:
        _read_since(run, verified.until + _SECOND, window.expected - verified.rows, loaded, newer)
        if _is_unchanged(run, verified, recount):
            return
    _read_since(run, window.since, window.expected, loaded, newer)


def _read_since(
    run: Extraction, since: datetime, expected: int | None, loaded: Span, newer: list[Span]
) -> None:
    """Counts confirm the reading, because the cursor must not pass a row that was not read."""
    fetcher, newest = run.fetcher, run.plan.position.newest or since
    # An edit from now on is later than the next cursor, so the part before it only shrinks.
    next_cursor = run.plan.next_cursor or since
    read_until: Counter[datetime] = Counter()

    def note(page: Page) -> None:
        times = as_timestamps(page.rows.column(str(run.stream.replication_key)))
        for end in {next_cursor, newest}:
            read_until[end] += sum(str(since) <= time <= str(end) for time in times)

    def count(until: datetime, *, expects_rows: bool = False) -> int:
        span = EVERY_KEY if newer else loaded
        return run.source.count(span, Filter(since, until), expects_rows=expects_rows)

    expected = count(newest) if expected is None else expected
    for _ in range(_WINDOW_ATTEMPTS):
        read_until.clear()
        fetcher.read(newer, on_staged=note)
        if loaded.through >= 0:
            fetcher.read([loaded], Filter(since), on_staged=note)
        if read_until[newest] < expected:  # Rows may have been edited again, or deleted.
            expected = count(newest, expects_rows=True)
        passed = read_until[next_cursor]
        is_whole = next_cursor <= since or min(1, passed) <= count(next_cursor) <= passed
        if is_whole and read_until[newest] >= expected:
            return
    raise TransientError(
        f"IXC counts more rows changed since {since} than it lists, so edits could be missed.",
        "Nothing was changed. Run `ixc-assets check`, or use `strategy: full`.",
    )


def _is_unchanged(
    run: Extraction, verified: VerifiedWindow, recount: VerifiedWindow | None
) -> bool:
    """Whether the window has just the rows that it had when they were read."""
    if recount and (recount.since, recount.until) == (verified.since, verified.until):
        rows = recount.rows
    else:
        rows = run.source.count(EVERY_KEY, Filter(verified.since, verified.until))
    within = (*run.updated(">=", verified.since), *run.updated("<=", verified.until))
    return rows + run.stored.count_restaged(run.staging.rows, within) == verified.rows
