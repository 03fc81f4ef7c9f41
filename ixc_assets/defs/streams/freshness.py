import dagster as dg

from ixc_assets.config import ClientConfig, StreamConfig
from ixc_assets.config.cron import overdue_after


def policy(client: ClientConfig, stream: StreamConfig) -> dg.FreshnessPolicy | None:
    """One window, the widest that the overdue rule allows: Dagster's cron policy has no grace."""
    cron = stream.enabled and (stream.schedule or stream.full_schedule)
    hours = client.hours_of(stream)
    return dg.FreshnessPolicy.time_window(overdue_after(cron, hours)) if cron else None
