"""The read-only roles of `ixc-assets reader`, and what they are granted."""
