from dataclasses import replace
from pathlib import Path

import dagster as dg

from ixc_assets.config import ClientConfig, config_path
from ixc_assets.config.metrics import metrics_of
from ixc_assets.config.names import identifier
from ixc_assets.defs import dashboard, names, run_summary
from ixc_assets.defs.config.broken import config_error, failing_daily
from ixc_assets.defs.config.last_loaded import first_client, load_or_recall, placeholder_client
from ixc_assets.defs.config.live import LiveConfig
from ixc_assets.defs.metrics import MetricListener, metric_asset
from ixc_assets.defs.report_mail import mail_assets
from ixc_assets.defs.scheduling.schedules import client_schedules
from ixc_assets.defs.streams.assets import ObserverFactory, stream_asset
from ixc_assets.defs.streams.io_manager import PostgresIOManager
from ixc_assets.defs.streams.jobs import client_jobs
from ixc_assets.defs.streams.options import RunOptions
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
    loaded = load_or_recall(config)
    live, parts = LiveConfig(loaded), []
    clients, broken = dict(loaded.clients), dict(loaded.broken)
    for client in loaded.clients.values():
        try:
            parts += [
                dg.Definitions(schedules=client_schedules(client, live)),
                _assets_and_jobs(client),
                dg.Definitions(assets=mail_assets(client)),
                dashboard.definitions(client.name, client),
            ]
        except dg.DagsterInvalidDefinitionError as error:
            # The config accepts a few rare forms of cron that Dagster does not.
            broken[client.name] = ConfigError(f"{loaded.path}: {error}")
            del clients[client.name]
    live.loaded = replace(loaded, clients=clients, broken=broken)
    for name, mistake in broken.items():
        # Its streams keep their assets, because a host project's assets may depend on them.
        client = placeholder_client(loaded, name)
        parts += [_assets_and_jobs(client, fault=mistake)] if client.streams else []
        parts += [] if name in loaded.without_secrets else [config_error(client, mistake)]
        parts += [failing_daily(name), dashboard.definitions(name, mistake)]
    # Two configs in one project have different clients, and so different names here.
    prefix = "ixc" if config is None else f"ixc_{identifier(first_client(loaded.path))}"
    return dg.Definitions.merge(_RESOURCES, *parts, watch_definitions(live, prefix))


def build_job(
    client: ClientConfig,
    observe: ObserverFactory,
    options: Options,
    on_built: MetricListener = lambda name, event: None,
) -> dg.JobDefinition:
    """One of the jobs that the UI shows, with a listener for each of its streams."""
    parts = _RESOURCES, _assets_and_jobs(client, observe, where=options.where, on_built=on_built)
    name = names.job_name(client.name, full=options.full)
    return dg.Definitions.merge(*parts).resolve_job_def(name)


def _assets_and_jobs(
    client: ClientConfig,
    observe: ObserverFactory | None = None,
    fault: ConfigError | None = None,
    where: tuple[str, ...] = (),
    on_built: MetricListener = lambda name, event: None,
) -> dg.Definitions:
    assets = [stream_asset(client, stream, observe, fault, where) for stream in client.streams]
    assets += [metric_asset(client, each, on_built, fault, where) for each in metrics_of(client)]
    return dg.Definitions(assets=assets, jobs=client_jobs(client))
