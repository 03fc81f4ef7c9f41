from typing import Any

import dagster as dg

from ixc_assets.config import ClientConfig
from ixc_assets.defs import names
from ixc_assets.defs.options import run_config
from ixc_assets.sync.report import Options


def client_jobs(client: ClientConfig) -> list[Any]:
    """One job that follows each stream's strategy, and one that reads everything."""
    streams = dg.AssetSelection.assets(*([client.name, stream.name] for stream in client.streams))
    return [
        dg.define_asset_job(
            names.job_name(client.name, full=full),
            streams,
            description=description,
            config=run_config(Options(full=True)) if full else None,
            run_tags={names.CLIENT_TAG: client.name} | ({names.FULL_TAG: "true"} if full else {}),
            executor_def=dg.in_process_executor,
        )
        for full, description in [
            (False, "Syncs each stream by its strategy."),
            (True, "Reads every row again, which also finds edits that moved no stamp."),
        ]
    ]
