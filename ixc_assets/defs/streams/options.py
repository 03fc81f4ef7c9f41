"""What a run was asked to do, from its config, its job and its selection."""

from dataclasses import asdict, replace

import dagster as dg
from pydantic import Field

from ixc_assets.config import ClientConfig
from ixc_assets.defs import names
from ixc_assets.errors import ConfigError
from ixc_assets.sync.options import Options
from ixc_assets.sync.session import Run

CLIENT_KEY = "ixc/client"
CONFIG_KEY = "ixc/config"
STREAM_KEY = "ixc/stream"
_WHERE_TAG = "ixc/where"


class RunOptions(dg.ConfigurableResource[None]):
    """Choices for one run. They show in the Launchpad."""

    full: bool = Field(default=False, description="Read every row, whatever the stream's strategy.")
    allow_mass_delete: bool = Field(
        default=False,
        description="Delete the rows that IXC no longer lists, even if there are many.",
    )
    accept_erasure: bool = Field(
        default=False,
        description="Erase the history or archived rows that the settings now exclude.",
    )
    accept_new_base_url: bool = Field(
        default=False, description="Confirm that a new address or source is the same IXC."
    )
    accept_new_columns: bool = Field(
        default=False, description="Confirm that no new column is a private column with a new name."
    )
    accept_new_hash_key: bool = Field(
        default=False, description="Erase the hashes made with an earlier key, and load new ones."
    )
    only_keys: list[int] = Field(default=[], description="Reload only the rows with these keys.")


def run_config(options: Options) -> dict[str, object]:
    """Without `where`. Dagster stores a run's config, and a condition may hold a person's data."""
    config = asdict(options)
    del config["where"]
    config["only_keys"] = list(config.pop("keys"))
    return {"resources": {names.OPTIONS: {"config": config}}}


def run_tags(options: Options) -> dict[str, str]:
    return {_WHERE_TAG: "not stored"} if options.where else {}


def client_run(
    context: dg.AssetExecutionContext, client: ClientConfig, where: tuple[str, ...]
) -> Run:
    if _WHERE_TAG in context.run.tags and not where:
        raise ConfigError(
            "This run repeats a `sync --where`, whose conditions are never stored.",
            "Run that command again.",
        )
    given: RunOptions = getattr(context.resources, names.OPTIONS)
    flags = given.model_dump(exclude={"only_keys"})
    options = Options(**flags, keys=tuple(given.only_keys), where=where)
    # A config given at launch replaces the job's own, `full` included.
    is_full_job = context.job_name == names.job_name(client.name, full=True)
    if is_full_job or context.run.tags.get(names.FULL_TAG) == "true":
        options = replace(options, full=True)
    selected = selected_tables(context)
    if options.overrides and len({name for name, _ in selected}) > 1:
        raise ConfigError(
            f"`{options.overrides[0]}` would reach several clients in this run.",
            "Select the assets of one client.",
        )
    if options.keys and options.full:
        raise ConfigError(
            "`full` and `only_keys` cannot be used together.", "Use only one of them."
        )
    enabled = {stream.name for stream in client.streams if stream.enabled}
    streams = tuple(
        stream for name, stream in selected if name == client.name and stream in enabled
    )
    return Run(context.run.run_id, streams, options)


def selected_tables(context: dg.AssetExecutionContext) -> list[tuple[str, str]]:
    """The client and the name of each stream and metric in this run."""
    layer, steps = context.job_def.asset_layer, context.run.step_keys_to_execute
    found = (layer.get(key).metadata for key in layer.selected_asset_keys)
    ours = [(each[CLIENT_KEY], each[STREAM_KEY]) for each in found if STREAM_KEY in each]
    return [pair for pair in ours if not steps or names.op_name(*pair) in steps]
