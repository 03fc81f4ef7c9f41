"""Posts an event to a chat service, or to any other web address."""

from ixc_assets.webhooks.delivery import send

__all__ = ["send"]
