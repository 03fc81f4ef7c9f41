"""The names under which things appear in Dagster."""

import dagster as dg

from ixc_assets.config.endpoints import HEALTH_ASSET
from ixc_assets.config.names import identifier

IO_MANAGER = "ixc_io_manager"
OPTIONS = "ixc_options"
OUTPUT = "table"
HEALTH_CHECK = "every_stream_is_healthy"
CLIENT_TAG = "ixc/client"
FULL_TAG = "ixc/full"
METRIC_TAG = "ixc/metric"
"""On the step of a metric."""
TICK_TAG = "ixc/tick"
"""What the watch did in the tick that launched the run."""
BY_HAND_TAG = "ixc/command"
STOPPED_TAG = "ixc/stopped"
"""Who stopped a run that was not terminated in the UI: `by hand`, or `to make room`."""
RELOAD = "After you change the config, choose Deployment and then Reload in Dagster's UI."


def health_key(client: str) -> dg.AssetKey:
    return dg.AssetKey([client, HEALTH_ASSET])


def health_step(client: str) -> str:
    """The step that Dagster makes of the dashboard's check."""
    return f"{health_key(client).to_python_identifier()}_{HEALTH_CHECK}"


def op_name(client: str, stream: str) -> str:
    return f"{identifier(client)}__{stream}"


def job_name(client: str, *, full: bool = False) -> str:
    return f"{identifier(client)}_{'full' if full else 'sync'}"
