"""Commit c6e0c67, release 0.2.0: `etl` version 0002."""
