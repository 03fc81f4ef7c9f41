"""Commit c94e7be, release 0.3.0: `etl` version 0003."""
