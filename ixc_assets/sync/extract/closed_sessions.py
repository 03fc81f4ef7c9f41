"""For sessions, which have no update timestamp and no weekly full run: reads closed ones again."""

from datetime import datetime

from ixc_assets.config.conditions import Condition, Conditions
from ixc_assets.errors import HeavyQueryError, IgnoredFilterError
from ixc_assets.keys import Span
from ixc_assets.sources.protocol import Filter
from ixc_assets.sync.bisection import RangeCount, find_differences
from ixc_assets.sync.events import Warned
from ixc_assets.sync.extract.extraction import Extraction
from ixc_assets.sync.planning.plan import ClosedSessions
from ixc_assets.warehouse.staging.known_keys import KnownKeys

# Later than a zero date, which IXC may list for a session that is open.
_EARLIEST = datetime(1971, 1, 1)


def read_closed_sessions(run: Extraction, sessions: ClosedSessions, loaded: Span) -> None:
    """Call it after the cursor's reading, and look up the candidates afterwards."""
    # The cursor's reading has listed these, unless they are open again.
    just_ended = Condition(sessions.ended, ">=", (str(sessions.ended_before),))
    run.candidates.add_unstaged(run.stored.keys_within((just_ended,)))
    if sessions.ended_since:
        ended = _ended(sessions, sessions.ended_since)
        run.candidates.add_unstaged(run.stored.keys_within(ended))
        run.fetcher.read([loaded], Filter(conditions=ended))
    try:
        if sessions.modified:
            _read_modified(run, sessions, loaded)
    except (HeavyQueryError, IgnoredFilterError) as error:
        message = (
            f"IXC could not filter by `{sessions.modified[0].column}`, so changes to closed sessions "
            f"wait for the weekly reading of the last ten days. {error.cause}"
        )
        run.fetcher.emit(Warned(message))


def _read_modified(run: Extraction, sessions: ClosedSessions, loaded: Span) -> None:
    """IXC has no index on that column, so every request is limited to recent keys."""
    fetcher, recent, ended = run.fetcher, _recent_keys(run, sessions, loaded), _ended(sessions)
    if recent.after >= recent.through:
        return
    fetcher.read([recent], Filter(conditions=(*sessions.modified, *ended)))
    # No filter finds a session that was reopened, but the count of closed sessions shows it.
    closed = KnownKeys.meeting(run.stored, run.staging, ended)

    def count(span: Span) -> int:
        return run.source.count(span, Filter(conditions=ended))

    whole = RangeCount(recent, count(recent), closed.count(recent))
    if whole.difference:
        sizes = run.stream.page_size, run.plan.source.request_cost
        spans = find_differences(whole, *sizes, count, closed.count, closed.nth)
        fetcher.read(spans, Filter(conditions=sessions.modified))


def _recent_keys(run: Extraction, sessions: ClosedSessions, loaded: Span) -> Span:
    """By the number of older sessions, so that one with a wrong date cannot move the bound far."""
    stored, too_old = run.stored, Condition(sessions.ended, "<", (str(sessions.recent_since),))
    old_rows = KnownKeys.of(run.db, stored.keys_within((too_old,))).count(loaded)
    last_old = old_rows and KnownKeys.of(run.db, stored.every_key).nth(loaded, old_rows)
    return Span(last_old or loaded.after, loaded.through)


def _ended(sessions: ClosedSessions, since: datetime = _EARLIEST) -> Conditions:
    """Leaves out the sessions that the cursor has just fetched."""
    column, before = sessions.ended, sessions.ended_before
    return Condition(column, ">=", (str(since),)), Condition(column, "<", (str(before),))
