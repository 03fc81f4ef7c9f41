"""What is known of each IXC endpoint. The data is in `endpoints/`, one file per stream name."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import yaml

from ixc_assets.catalog.actions import is_action
from ixc_assets.catalog.entry import Entry, Strategy
from ixc_assets.errors import ConfigError, suggestion

__all__ = ["Entry", "Strategy", "entries", "entry_for", "is_action"]


@cache
def entries() -> Mapping[str, Entry]:
    """The catalog, by stream name."""
    paths = sorted((files(__package__) / "endpoints").iterdir(), key=lambda path: path.name)
    return {
        path.name.removesuffix(".yml"): Entry(**yaml.load(path.read_bytes(), yaml.CSafeLoader))
        for path in paths
    }


def entry_for(api_endpoint: str) -> Entry:
    """The endpoint's entry, or IXC's conventions if it is not in the catalog."""
    for entry in entries().values():
        if entry.api_endpoint == api_endpoint.lower():
            return entry
    return Entry(api_endpoint, api_endpoint, f"Rows of the {api_endpoint} listing.")


def look_up(given: str) -> tuple[str, Entry]:
    """The name and the entry of a stream, given its name or its IXC endpoint."""
    for name, entry in entries().items():
        if given.lower() in (name, entry.api_endpoint):
            return name, entry
    raise ConfigError(
        f"`{given}` is not in the catalog.{suggestion(given, entries())}",
        "Run `ixc-assets streams` to list the names.",
    )
