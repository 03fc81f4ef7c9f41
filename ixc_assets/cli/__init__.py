"""The `ixc-assets` command."""
