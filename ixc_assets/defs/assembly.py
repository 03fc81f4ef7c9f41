from collections.abc import Mapping
from pathlib import Path

import dagster as dg

from ixc_assets.config import ClientConfig, load_config
from ixc_assets.defs import names
from ixc_assets.defs.assets import ObserverFactory, stream_asset
from ixc_assets.defs.broken import broken_client
from ixc_assets.defs.dashboard import health_spec
from ixc_assets.defs.hooks import client_hooks
from ixc_assets.defs.io_manager import PostgresIOManager
from ixc_assets.defs.jobs import client_jobs
from ixc_assets.defs.options import RunOptions
from ixc_assets.defs.schedules import client_schedules
from ixc_assets.errors import ConfigError


def build_definitions(config: Path | str | None = None) -> dg.Definitions:
    """Everything for the clients in a `clients.yml`. It calls neither IXC nor a database."""
    loaded = load_config(config)
    parts = [broken_client(name, error) for name, error in loaded.broken.items()]
    for client in loaded.clients.values():
        try:
            parts += [dg.Definitions(schedules=client_schedules(client)), _assets_and_jobs(client)]
        except dg.DagsterInvalidDefinitionError as error:
            # Dagster knows fewer of cron's rarer forms than the config lets through.
            parts.append(broken_client(client.name, ConfigError(f"{loaded.path}: {error}")))
    return dg.Definitions.merge(_resources(loaded.clients), *parts)


def build_job(client: ClientConfig, observe: ObserverFactory, *, full: bool) -> dg.JobDefinition:
    """One of the jobs that the UI shows, with someone watching its streams."""
    parts = _resources({client.name: client}), _assets_and_jobs(client, observe)
    return dg.Definitions.merge(*parts).resolve_job_def(names.job_name(client.name, full=full))


def _assets_and_jobs(
    client: ClientConfig, observe: ObserverFactory | None = None
) -> dg.Definitions:
    hooks = client_hooks(client)
    assets = [stream_asset(client, stream, hooks, observe) for stream in client.streams]
    return dg.Definitions(assets=[*assets, health_spec(client)], jobs=client_jobs(client))


def _resources(clients: Mapping[str, ClientConfig]) -> dg.Definitions:
    return dg.Definitions(
        resources={names.IO_MANAGER: PostgresIOManager(clients), names.OPTIONS: RunOptions()}
    )
