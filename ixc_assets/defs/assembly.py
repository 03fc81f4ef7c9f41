from dataclasses import replace
from pathlib import Path

import dagster as dg

from ixc_assets.config import ClientConfig, config_path, load_config
from ixc_assets.config.loading import identifier
from ixc_assets.defs import dashboard, names, run_summary
from ixc_assets.defs.assets import ObserverFactory, stream_asset
from ixc_assets.defs.broken import config_error, failing_daily
from ixc_assets.defs.io_manager import PostgresIOManager
from ixc_assets.defs.jobs import client_jobs
from ixc_assets.defs.options import RunOptions
from ixc_assets.defs.schedules import client_schedules
from ixc_assets.defs.watch import watch_definitions
from ixc_assets.errors import ConfigError
from ixc_assets.sync.options import Options

# The same objects for every config, which is what lets Dagster merge two.
_RESOURCES = dg.Definitions(
    resources={
        names.IO_MANAGER: PostgresIOManager(),
        names.OPTIONS: RunOptions(),
        run_summary.RESOURCE: run_summary.run_summary,
    }
)


def build_definitions(config: Path | str | None = None) -> dg.Definitions:
    """Everything for the clients in a `clients.yml`. It calls neither IXC nor a database."""
    if config and not config_path(config).exists():
        raise ConfigError(
            f"{config_path(config)} does not exist.",
            "Correct the path given to `build_definitions`. A relative one starts from the folder "
            "that Dagster runs in.",
        )
    loaded = load_config(config)
    clients, broken, parts = dict(loaded.clients), dict(loaded.broken), []
    for client in loaded.clients.values():
        try:
            schedules = dg.Definitions(schedules=client_schedules(client, clients.values()))
            parts += [
                schedules,
                _assets_and_jobs(client),
                dashboard.definitions(client.name, client),
            ]
        except dg.DagsterInvalidDefinitionError as error:
            # Dagster knows fewer of cron's rarer forms than the config lets through.
            broken[client.name] = ConfigError(f"{loaded.path}: {error}")
            del clients[client.name]
    for name, fault in broken.items():
        outline = loaded.without_secrets.get(name)
        stand_in = (
            _assets_and_jobs(outline.client, fault=fault) if outline else config_error(name, fault)
        )
        parts += [stand_in, failing_daily(name), dashboard.definitions(name, fault)]
    # Two configs in one project have different clients, and so different names here.
    prefix = "ixc" if config is None else f"ixc_{identifier(next(iter([*clients, *broken])))}"
    parts.append(watch_definitions(replace(loaded, clients=clients, broken=broken), prefix))
    return dg.Definitions.merge(_RESOURCES, *parts)


def build_job(client: ClientConfig, observe: ObserverFactory, options: Options) -> dg.JobDefinition:
    """One of the jobs that the UI shows, with someone watching its streams."""
    parts = _RESOURCES, _assets_and_jobs(client, observe, where=options.where)
    name = names.job_name(client.name, full=options.full)
    return dg.Definitions.merge(*parts).resolve_job_def(name)


def _assets_and_jobs(
    client: ClientConfig,
    observe: ObserverFactory | None = None,
    fault: ConfigError | None = None,
    where: tuple[str, ...] = (),
) -> dg.Definitions:
    assets = [stream_asset(client, stream, observe, fault, where) for stream in client.streams]
    return dg.Definitions(assets=assets, jobs=client_jobs(client))
