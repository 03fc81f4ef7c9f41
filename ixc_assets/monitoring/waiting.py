"""When a stream only waits for its `allowed_hours`, so that it is not late."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from ixc_assets.config.allowed_hours import AllowedHours
from ixc_assets.warehouse.etl.activity import Activity

_MOST_TIME_TO_CONTINUE = timedelta(hours=4)


def is_waiting(
    activity: Activity, all_: Iterable[Activity], hours: AllowedHours, now: datetime
) -> bool:
    if not activity.postponed:
        return not activity.latest and not hours.is_open(now)
    # Less than one night, so that a run which is postponed again every night is still noticed.
    allowance = min(hours.length / 2, _MOST_TIME_TO_CONTINUE)
    is_in_time = now < hours.after(activity.postponed.last_seen_at, allowance)
    # A run takes its streams in turn.
    return is_in_time or any(other.is_loading for other in all_)
