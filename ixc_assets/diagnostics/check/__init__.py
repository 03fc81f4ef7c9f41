"""Tests, on the user's own IXC, every behaviour that a sync relies on."""
