"""Decides which closed sessions a day's first run reads again. Pure. Times are IXC's wall clock."""

from collections.abc import Collection
from datetime import datetime, timedelta

from ixc_assets.config import StreamConfig
from ixc_assets.config.conditions import Condition
from ixc_assets.sync.planning.plan import Backstop

_RECENT_SESSIONS = timedelta(days=30)
_REREAD_EVERY = timedelta(days=7)
_REREAD_SESSIONS = timedelta(days=10)


def plan_backstop(
    stream: StreamConfig,
    listed: Collection[str],
    clock: datetime,
    *,
    cursor: datetime | None,
    modified_since: datetime,
    reread_at: datetime | None,
) -> Backstop | None:
    modified, ended = stream.entry.modified_column, stream.entry.replication_key
    if not (modified and ended and ended in listed):
        return None
    is_due = not reread_at or not timedelta() <= clock.date() - reread_at.date() < _REREAD_EVERY
    # After a long pause, the weekly reading goes as much further back.
    last_reread = min(reread_at or clock, clock - _REREAD_EVERY)
    return Backstop(
        ended,
        ended_before=cursor if cursor and stream.replication_key == ended else clock,
        recent_since=clock - _RECENT_SESSIONS,
        modified=(Condition(modified, ">=", (str(modified_since),)),) if modified in listed else (),
        ended_since=last_reread - (_REREAD_SESSIONS - _REREAD_EVERY) if is_due else None,
    )
