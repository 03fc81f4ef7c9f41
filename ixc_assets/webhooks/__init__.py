"""Posts an event to a chat service or to any other web address, and sends heartbeats."""

from ixc_assets.webhooks.delivery import ping, send

__all__ = ["ping", "send"]
