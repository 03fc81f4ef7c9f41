"""What `ixc-assets demo` runs: its script, its config and its `Stream`."""
