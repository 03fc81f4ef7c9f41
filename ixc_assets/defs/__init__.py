"""The Dagster layer: assets, the IO manager, checks, jobs, schedules, the watch and alerts."""

from ixc_assets.defs.assembly import build_definitions

__all__ = ["build_definitions"]
