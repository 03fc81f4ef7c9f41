import dagster as dg
from pydantic import Field

from ixc_assets.defs import names
from ixc_assets.sync.report import Options


class RunOptions(dg.ConfigurableResource[None]):
    """Choices for one run. They show in the Launchpad."""

    full: bool = Field(default=False, description="Read every row, whatever the stream's strategy.")
    allow_mass_delete: bool = Field(
        default=False,
        description="Remove the rows that IXC no longer lists, however many they are.",
    )
    accept_new_base_url: bool = Field(
        default=False, description="Confirm that a changed base_url is the same IXC."
    )
    accept_new_hash_key: bool = Field(
        default=False, description="Erase the hashes made with an earlier key, and load new ones."
    )

    def for_sync(self) -> Options:
        return Options(**self.model_dump())


def run_config(options: Options) -> dict[str, object]:
    return {"resources": {names.OPTIONS: {"config": vars(options)}}}
