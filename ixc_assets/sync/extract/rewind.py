"""Reads again what IXC has undone, after it was restored from a backup or its clock was set back."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime

from ixc_assets.keys import EVERY_KEY
from ixc_assets.sources.protocol import Filter
from ixc_assets.sync.extract.extraction import Extraction
from ixc_assets.sync.planning.delete_limits import DeletedRows
from ixc_assets.sync.planning.plan import Window

_FIRST_STEP = 20
_LONGEST_STEP = 50_000


def widened(run: Extraction, window: Window) -> Window:
    """If IXC went back, the window starts earlier, and stored rows that are now in its future are read."""
    if not (back := window.rewind):
        return window
    run.candidates.add(run.stored.keys_within(run.updated(">", back.held_after)))
    # An edit made since the clock was corrected is later than the newest stored row in IXC's past.
    if back.clock_went_back and (newest := run.stored.newest_timestamp(run.plan.position.clock)):
        return replace(window, since=min(window.since, newest - run.stream.lookback))
    return window


def read_undone_edits(run: Extraction, latest_edits: Mapping[int, datetime]) -> None:
    """A restore undoes the latest edits, so this reads them again until one has stayed as it was."""
    if not _is_any_undone(run, latest_edits):
        return
    step, read = _FIRST_STEP, 0
    while edits := run.stored.latest(read, step, run.plan.position.clock):
        run.candidates.add_unstaged(run.candidates.as_query(edits))
        run.look_up_candidates()
        oldest = min(edits, key=edits.__getitem__)
        if run.stored.timestamps_of([oldest], run.staging.rows) == {oldest: edits[oldest]}:
            return
        if run.plan.delete_limits.objection(DeletedRows(run.candidates.rows_to_delete())):
            return  # Blocked deletes hold the cursor, so a later run continues from here.
        read, step = read + step, min(4 * step, _LONGEST_STEP)


def _is_any_undone(run: Extraction, edits: Mapping[int, datetime]) -> bool:
    """Whether one of these rows is gone, or has an older update timestamp than it had."""
    now = run.stored.timestamps_of(list(edits), run.staging.rows)
    unseen = sorted(edits.keys() - now.keys())
    if not unseen:
        # If every one has a new timestamp, their keys may have been given out again.
        return bool(edits) and not any(now[key] == str(time) for key, time in edits.items())
    still_there = Filter(since=min(edits[key] for key in unseen), keys=unseen)
    return run.source.count(EVERY_KEY, still_there) < len(unseen)
