import os
from itertools import dropwhile
from pathlib import Path

import dagster as dg
from pydantic import Field

from ixc_assets.defs.assembly import build_definitions
from ixc_assets.errors import ConfigError


class IxcAssets(dg.Component, dg.Model, dg.Resolvable):
    """The assets, jobs and schedules of the IXC clients in a `clients.yml`."""

    config: str = Field(
        default="clients.yml",
        description="The config's path, from this component's folder or from the project's root.",
    )

    def build_defs(self, context: dg.ComponentLoadContext) -> dg.Definitions:
        given = Path(self.config).expanduser()
        # How far up the root is depends on the project's layout, so any number of `..` reaches it.
        from_root = Path(*dropwhile(lambda part: part == "..", given.parts))
        places = [context.path / given, context.project_root / from_root]
        if found := next(filter(Path.exists, places), None):
            return build_definitions(found)
        tried = dict.fromkeys(os.path.normpath(place) for place in places)
        raise ConfigError(
            f"There is no config at {' or at '.join(tried)}.",
            f"Put it there, or correct `config` in {context.path / 'defs.yaml'}. Running "
            "`ixc-assets init` in the project's root folder writes a new one.",
        )
