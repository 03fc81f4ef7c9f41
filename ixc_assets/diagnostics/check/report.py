"""The lines of `check --report`. They hold no host, client name, secret or row value."""

import platform
import re
from importlib.metadata import version

from ixc_assets.config import ClientConfig
from ixc_assets.diagnostics.check.results import CheckResult


def versions() -> str:
    return f"ixc-assets {version('ixc-assets')}, Python {platform.python_version()}, {platform.system()}"


def heading(number: int, client: ClientConfig) -> str:
    sources = [
        f"HTTP {client.api.method}" if client.api else "",
        "MariaDB" if client.mariadb else "",
    ]
    return f"Client {number} ({', '.join(filter(None, sources))})"


def line(result: CheckResult) -> str:
    endpoint = ""
    if stream := result.stream:
        endpoint = f"{stream.table} (MariaDB), " if stream.table else f"{stream.api_endpoint}, "
    # Hide the key at which paging stopped. It is the only row value in any message.
    detail = (
        re.sub(r"above \d+", "above a key", result.detail) if result.shareable else "(withheld)"
    )
    return f"{endpoint}{result.topic}: {detail}"
