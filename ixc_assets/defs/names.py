"""The names under which things appear in Dagster."""

import re

import dagster as dg

from ixc_assets.config.endpoints import HEALTH_ASSET
from ixc_assets.config.loading import identifier

IO_MANAGER = "ixc_io_manager"
OPTIONS = "ixc_options"
OUTPUT = "table"
CLIENT_TAG = "ixc/client"
FULL_TAG = "ixc/full"


def health_key(client: str) -> dg.AssetKey:
    return dg.AssetKey([client, HEALTH_ASSET])


def op_name(client: str, stream: str) -> str:
    return f"{identifier(client)}__{stream}"


def job_name(client: str, *, full: bool = False) -> str:
    return f"{identifier(client)}_{'full' if full else 'sync'}"


def as_markdown(text: str) -> str:
    """Keeps users' text as text. The catalog shows it unrendered, so it escapes only what it must."""
    markup = r"[\\`*\[\]<>~&]|(?<![^\W_])_|_(?![^\W_])|^[#+-]"
    return re.sub(markup, r"\\\g<0>", " ".join(text.split()))
