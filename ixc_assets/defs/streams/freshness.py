import dagster as dg

from ixc_assets.config import StreamConfig
from ixc_assets.config.cron import overdue_after


def policy(stream: StreamConfig) -> dg.FreshnessPolicy | None:
    """One window, the widest that the overdue rule allows: Dagster's cron policy has no grace."""
    cron = stream.enabled and (stream.schedule or stream.full_schedule)
    return dg.FreshnessPolicy.time_window(overdue_after(cron)) if cron else None
