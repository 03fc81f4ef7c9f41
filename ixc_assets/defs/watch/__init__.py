"""One schedule that looks after every client each minute. Its tick needs no run slot."""

from ixc_assets.defs.watch.schedule import watch_definitions

__all__ = ["watch_definitions"]
