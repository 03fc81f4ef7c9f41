"""Whether a stream's table shows IXC as it is today. Pure."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from ixc_assets.config import StreamConfig
from ixc_assets.warehouse.etl.activity import Activity

_ACROSS_MIDNIGHT = timedelta(hours=6)
"""A run may sync one stream before midnight, and reach the metrics after it."""


def every_run_sees_edits(stream: StreamConfig) -> bool:
    return stream.strategy != "append" or bool(stream.recheck)


def is_stale(stream: StreamConfig, activity: Activity, now: datetime, zone: ZoneInfo) -> bool:
    ended = activity.ended
    if not ended or ended.status != "success":
        return True
    synced_at = ended.last_seen_at if every_run_sees_edits(stream) else activity.last_full_at
    midnight = now.astimezone(zone).replace(hour=0, minute=0, second=0, microsecond=0)
    return not synced_at or synced_at < min(midnight, now - _ACROSS_MIDNIGHT)
