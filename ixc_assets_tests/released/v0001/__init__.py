"""Commit 6a785d8: `etl` version 0001."""
