from collections.abc import Collection, Iterable
from typing import Any

import dagster as dg

from ixc_assets.config import ClientConfig
from ixc_assets.config.endpoints import REPORT_MAIL
from ixc_assets.defs import names
from ixc_assets.defs.metrics import keys_with_metrics
from ixc_assets.monitoring.slots import Weight

PRIORITY_TAG = "dagster/priority"
FULL_CONFIG = {"resources": {names.OPTIONS: {"config": {"full": True}}}}


def client_jobs(client: ClientConfig) -> list[Any]:
    """One job that follows each stream's strategy, and one that reads everything."""
    return [
        dg.define_asset_job(
            names.job_name(client.name),
            _assets([client]),
            description="Syncs each stream by its strategy.",
            run_tags={names.CLIENT_TAG: client.name},
            executor_def=dg.in_process_executor,
        ),
        dg.define_asset_job(
            names.job_name(client.name, full=True),
            _assets([client]),
            description="Reads every row again, to also find edits that kept their update timestamp.",
            config=FULL_CONFIG,
            # A run that is launched by hand lets the scheduled runs go first.
            run_tags={names.CLIENT_TAG: client.name, names.FULL_TAG: "true", PRIORITY_TAG: "-1"}
            | Weight.BULK.tags,
            executor_def=dg.in_process_executor,
        ),
    ]


def catch_up_job(name: str, clients: Collection[ClientConfig]) -> Any:
    """A schedule can launch only one job, so the watch's has every client's streams and mail."""
    mail = (dg.AssetKey([client.name, REPORT_MAIL]) for client in clients if client.metrics)
    return dg.define_asset_job(
        name,
        _assets(clients) | dg.AssetSelection.assets(*mail),
        description="Retries failed syncs, runs missed ones and mails reports. The watch launches it.",
        executor_def=dg.in_process_executor,
    )


def _assets(clients: Iterable[ClientConfig]) -> dg.AssetSelection:
    keys = (
        key
        for client in clients
        for key in keys_with_metrics(client, [stream.name for stream in client.streams])
    )
    return dg.AssetSelection.assets(*keys)
