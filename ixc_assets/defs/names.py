"""The names under which things appear in Dagster."""

import shutil
import sys
from pathlib import Path

import dagster as dg

from ixc_assets import shell_commands
from ixc_assets.config import ClientConfig
from ixc_assets.config.endpoints import HEALTH_ASSET
from ixc_assets.config.loading import identifier

IO_MANAGER = "ixc_io_manager"
OPTIONS = "ixc_options"
OUTPUT = "table"
HEALTH_CHECK = "every_stream_is_healthy"
CLIENT_TAG = "ixc/client"
FULL_TAG = "ixc/full"
LONG_TAG = "ixc/long"
BY_HAND_TAG = "ixc/command"
STOPPED_TAG = "ixc/stopped"
"""Who stopped a run that was not terminated in the UI: `by hand`, or `to make room`."""


def health_key(client: str) -> dg.AssetKey:
    return dg.AssetKey([client, HEALTH_ASSET])


def health_step(client: str) -> str:
    """The step that Dagster makes of the dashboard's check."""
    return f"{health_key(client).to_python_identifier()}_{HEALTH_CHECK}"


def op_name(client: str, stream: str) -> str:
    return f"{identifier(client)}__{stream}"


def job_name(client: str, *, full: bool = False) -> str:
    return f"{identifier(client)}_{'full' if full else 'sync'}"


def dead_letters_command(client: ClientConfig, stream: str) -> str:
    return command(client, "dead-letters", "--client", client.name, "--stream", stream)


def command(client: ClientConfig, *arguments: str) -> str:
    """Someone who only ran `make demo` has no `ixc-assets` on their path."""
    installed = Path(sys.executable).with_name("ixc-assets")
    on_path = shutil.which("ixc-assets") == str(installed) or not installed.exists()
    return shell_commands.command(
        client, *arguments, program="ixc-assets" if on_path else str(installed)
    )
