"""The rules of the cursor. All times are IXC's wall clock."""

from datetime import datetime, timedelta

# Brazil's zones span three hours, so a stamp this near may be from this very moment.
_RECENT = timedelta(hours=3)


def ceiling(newest: datetime | None, source_now: datetime, lookback: timedelta) -> datetime | None:
    """How far the cursor may go, given the newest stamp that IXC held before the extraction."""
    if newest and source_now - newest <= _RECENT:
        return newest - lookback
    return newest


def next_cursor(
    stored: datetime | None, greatest_seen: datetime | None, limit: datetime | None
) -> datetime | None:
    if not (greatest_seen and limit):
        return stored
    reached = min(greatest_seen, limit).replace(microsecond=0)
    return max(stored, reached) if stored else reached
