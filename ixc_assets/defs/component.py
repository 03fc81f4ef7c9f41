import dagster as dg
from pydantic import Field

from ixc_assets.defs.assembly import build_definitions


class IxcAssets(dg.Component, dg.Model, dg.Resolvable):
    """The assets, jobs and schedules of the IXC clients in a `clients.yml`."""

    config: str = Field(
        default="clients.yml", description="The config's path, from this component's folder."
    )

    def build_defs(self, context: dg.ComponentLoadContext) -> dg.Definitions:
        return build_definitions(context.path / self.config)
