"""The rules of the cursor. Pure. Times with no zone are IXC's wall clock."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from ixc_assets.keys import BEFORE_FIRST
from ixc_assets.warehouse.etl.checkpoints import DailyPosition, SourcePosition

ZONE_SPREAD = timedelta(hours=3)
"""Brazil's zones span three hours, so a timestamp this near may be from this moment."""

_CLOCK_JITTER = timedelta(minutes=1)
_KEYS_THAT_MAY_BE_LATE = 5_000


@dataclass(frozen=True)
class Rewind:
    """IXC's clock or its newest update timestamp is earlier than what a past run saw."""

    cursor: datetime
    held_after: datetime
    """The stored rows with a later update timestamp are read again."""
    clock_went_back: bool


def next_cursor(
    newest: datetime | None, source_now: datetime, lookback: timedelta
) -> datetime | None:
    """How far the cursor may go, given IXC's newest update timestamp before the extraction."""
    if newest and source_now - newest <= ZONE_SPREAD + lookback:
        return newest - lookback
    return newest


def first_position(cursor: datetime | None, top_key: int) -> DailyPosition:
    """For a stream with no earlier day to say which keys are recent."""
    return DailyPosition(cursor, top_key, max(BEFORE_FIRST, top_key - _KEYS_THAT_MAY_BE_LATE))


def rewind(
    cursor: datetime, then: SourcePosition | None, now: SourcePosition, lookback: timedelta
) -> Rewind | None:
    reached = max(cursor, then.newest or cursor) if then else cursor
    # However IXC's clock was set back, it has since shown no time earlier than this.
    earliest = now.clock - (now.at - then.at) if then else now.clock
    clock_went_back = earliest + _CLOCK_JITTER < cursor or now.clock < reached
    newest_went_back = now.newest is not None and now.newest < reached
    if not (clock_went_back or newest_went_back):
        return None
    held_after = now.newest or now.clock
    limits = [cursor, next_cursor(now.newest, now.clock, lookback) or cursor]
    if clock_went_back:
        limits.append(earliest - lookback)
    return Rewind(min(limits).replace(microsecond=0), held_after, clock_went_back)
