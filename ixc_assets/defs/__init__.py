"""The Dagster layer: assets, the IO manager, checks, jobs, schedules, the watch and alerts."""

from ixc_assets.defs.assembly import build_definitions
from ixc_assets.defs.component import IxcAssets

__all__ = ["IxcAssets", "build_definitions"]
