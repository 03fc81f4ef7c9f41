from pathlib import Path

import dagster as dg

from ixc_assets.config import Config, load_config
from ixc_assets.defs import names
from ixc_assets.defs.assets import ObserverFactory, stream_asset
from ixc_assets.defs.broken import broken_client
from ixc_assets.defs.dashboard import health_spec
from ixc_assets.defs.hooks import client_hooks
from ixc_assets.defs.io_manager import PostgresIOManager
from ixc_assets.defs.jobs import client_jobs
from ixc_assets.defs.options import RunOptions
from ixc_assets.defs.schedules import client_schedules


def build_definitions(config: Path | str | None = None) -> dg.Definitions:
    """Everything for the clients in a `clients.yml`. It calls neither IXC nor a database."""
    return assemble(load_config(config))


def assemble(config: Config, observe: ObserverFactory | None = None) -> dg.Definitions:
    parts = [broken_client(name, error) for name, error in config.broken.items()]
    for client in config.clients.values():
        hooks = client_hooks(client)
        assets = [stream_asset(client, stream, hooks, observe) for stream in client.streams]
        parts.append(
            dg.Definitions(
                assets=[*assets, health_spec(client)],
                jobs=client_jobs(client),
                schedules=client_schedules(client),
            )
        )
    resources = {names.IO_MANAGER: PostgresIOManager(config), names.OPTIONS: RunOptions()}
    return dg.Definitions.merge(dg.Definitions(resources=resources), *parts)
