"""Reads what may have changed: new keys, the cursor's window, `recheck` and a `where` that moved."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime, timedelta

from ixc_assets.errors import TransientError
from ixc_assets.keys import EVERY_KEY, Span
from ixc_assets.records.sanitize import as_timestamps
from ixc_assets.sources.protocol import Filter, Page
from ixc_assets.sync.extract import recheck
from ixc_assets.sync.extract.extraction import Extraction
from ixc_assets.sync.planning import filters
from ixc_assets.sync.planning.delete_limits import DeletedRows
from ixc_assets.sync.planning.plan import Refresh, Window
from ixc_assets.warehouse.etl.checkpoints import VerifiedWindow

_FIRST_UNDONE_EDITS = 20
_MOST_UNDONE_EDITS = 50_000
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
    window = refresh.window and _widened(run, refresh.window)
    if refresh.where_moved:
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
        _read_undone_edits(run, window.latest_edits)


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


def _widened(run: Extraction, window: Window) -> Window:
    """If IXC went back, the window starts earlier, and stored rows that are now in its future are read."""
    if not (back := window.rewind):
        return window
    run.candidates.add(run.stored.keys_within(run.updated(">", back.held_after)))
    # An edit made since the clock was corrected is later than the newest stored row in IXC's past.
    if back.clock_went_back and (newest := run.stored.newest_timestamp(run.plan.position.clock)):
        return replace(window, since=min(window.since, newest - run.stream.lookback))
    return window


def _read_undone_edits(run: Extraction, latest_edits: Mapping[int, datetime]) -> None:
    """A restore of IXC undoes the latest edits, so this reads them again until one has stayed as it was."""
    if not _is_any_undone(run, latest_edits):
        return
    step, read = _FIRST_UNDONE_EDITS, 0
    while edits := run.stored.latest(read, step, run.plan.position.clock):
        run.candidates.add_unstaged(run.candidates.as_query(edits))
        run.look_up_candidates()
        oldest = min(edits, key=edits.__getitem__)
        if run.stored.timestamps_of([oldest], run.staging.rows) == {oldest: edits[oldest]}:
            return
        if run.plan.delete_limits.objection(DeletedRows(run.candidates.rows_to_delete())):
            return  # Blocked deletes hold the cursor, so a later run continues from here.
        read, step = read + step, min(4 * step, _MOST_UNDONE_EDITS)


def _is_any_undone(run: Extraction, edits: Mapping[int, datetime]) -> bool:
    """Whether one of these rows is gone, or has an older update timestamp than it had."""
    now = run.stored.timestamps_of(list(edits), run.staging.rows)
    unseen = sorted(edits.keys() - now.keys())
    if not unseen:
        # If every one has a new timestamp, their keys may have been given out again.
        return bool(edits) and not any(now[key] == str(time) for key, time in edits.items())
    still_there = Filter(since=min(edits[key] for key in unseen), keys=unseen)
    return run.source.count(EVERY_KEY, still_there) < len(unseen)
