"""Tells a chat, or any other web address, of an event."""

from ixc_assets.webhooks.delivery import send

__all__ = ["send"]
